/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-tick-source.h"

G_BEGIN_DECLS

gboolean pierre_tick_source_is_emitting (PierreTickSource *self);
void pierre_tick_source_emit_unchecked (PierreTickSource *self,
                                        PierreTickKind kind,
                                        double delta_ms);
void pierre_tick_source_set_tick_number (PierreTickSource *self, gint64 tick_number);

G_END_DECLS

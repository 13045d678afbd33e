/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-tick-info.h"

void pierre_tick_info_renew (PierreTickInfo **cache,
                             PierreTickKind kind,
                             double delta_ms,
                             gint64 tick_number);

guint pierre_tick_info_signal_new (const char *name, gpointer klass, guint class_offset);

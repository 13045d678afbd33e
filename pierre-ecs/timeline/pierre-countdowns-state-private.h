/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-countdowns-private.h"

G_BEGIN_DECLS

void pierre_countdowns_save (const PierreCountdowns *self, GVariantBuilder *builder);
gboolean pierre_countdowns_load (PierreCountdowns *self, GVariant *state, GError **error);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

gint64 pierre_time_of_day_find_next (GTimeZone *zone, gint64 now_us, double interval_ms);

G_END_DECLS

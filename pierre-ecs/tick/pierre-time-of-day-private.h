/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

gint64 pierre_time_of_day_find_next (GTimeZone *zone, gint64 now_us, double interval_ms);

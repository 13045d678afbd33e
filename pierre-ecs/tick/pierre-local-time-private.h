/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-local-time.h"

GTimeZone *pierre_local_zone_new (GMainContext *context);
const char *pierre_local_zone_get_path (void);

GDateTime *pierre_date_time_new (gint64 unix_us, GTimeZone *zone);
gint64 pierre_date_time_to_us (GDateTime *time);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-local-time.h"

GTimeZone *pierre_local_zone_new (void);
const char *pierre_local_zone_get_path (void);

GDateTime *pierre_date_time_new (gint64 unix_us, GTimeZone *zone);

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* While the watch of a main context is held, a change of the local zone counts as a jump of the wall
 * clock for the alarms there. It wakes the main loop only when the system's setting is written.
 *
 * The caller keeps the context alive meanwhile. Any thread may call these functions. */
void pierre_zone_watch_hold (GMainContext *context);
void pierre_zone_watch_release (GMainContext *context);
void pierre_zone_watch_look (GMainContext *context);

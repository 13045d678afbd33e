/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* Calls a function from a main context when g_time_zone_new_local() has come to give another zone.
 * It wakes the main loop only when the system's setting is written. */
typedef struct _PierreZoneWatch PierreZoneWatch;

typedef void (*PierreZoneWatchFunc) (gpointer data);

PierreZoneWatch *pierre_zone_watch_new (GMainContext *context,
                                        PierreZoneWatchFunc changed,
                                        gpointer data);
void pierre_zone_watch_free (PierreZoneWatch *self);

/* SPDX-License-Identifier: MIT */

/* The clocks of a main context. A @context of NULL is the thread's default one. Any thread may read
 * them. */

#pragma once

#include "pierre-check-private.h"
#include "pierre-system-clock-private.h"

PIERRE_INTERNAL
gint64 pierre_clock_read_us (GMainContext *context, PierreClock clock);
gint64 pierre_clock_to_system_us (GMainContext *context, PierreClock clock, gint64 at_us);
gint64 pierre_clock_to_uptime_us (GMainContext *context, gint64 boot_us);
gboolean pierre_clocks_stand_still (GMainContext *context);
GTimeZone *pierre_clocks_ref_zone (GMainContext *context);

/* For the test clock, which stands in for the clocks of the global default main context. */
void pierre_clocks_stop_at (gint64 wall_us, GTimeZone *zone);
void pierre_clocks_pass (gint64 awake_us, gint64 asleep_us);
void pierre_clocks_release (void);

/* How far the wall clock is ahead of the monotonic one, which jumps when it is set or the
 * machine is suspended. It is a range, because the two cannot be read together. */
typedef struct
{
  gint64 min_us;
  gint64 max_us;
  gint64 read_at_us;
} PierreWallOffset;

gboolean pierre_wall_offset_has_jumped (PierreWallOffset *last, GMainContext *context);

/* SPDX-License-Identifier: MIT */

/* The one place where the library reads a clock.
 *
 * A main context has the system's clocks, but a test clock can stop those of the global default one,
 * and move them by hand. The monotonic and boot clocks never jump for that: they stop where they are,
 * and afterwards go on from where the test left them, at a fixed distance from the system's. So
 * nothing that counts on them needs to know that a test clock has come or gone. */

#include "pierre-clock-private.h"

/* A change of the wall clock is no jump if its grain explains it, which is 15.6 ms on Windows, or a
 * drift of a thousandth does. A second always is one. */
#define MAX_WALL_GRAIN_US (50 * G_TIME_SPAN_MILLISECOND)
#define MAX_WALL_DRIFT_US G_TIME_SPAN_SECOND

/* Of the global default main context. */
static struct
{
  GMutex mutex;
  int tested; /* atomic: they have been stopped at some time */

  GTimeZone *zone; /* only while they are stopped */
  gint64 boot_zero_us;

  /* What each reads while they are stopped, and otherwise how far it is ahead of the system's. */
  gint64 us[PIERRE_CLOCK_GLIB];
} clocks;

static inline gboolean
were_ever_tested (void)
{
  return G_UNLIKELY (g_atomic_int_get (&clocks.tested));
}

/* Returns FALSE, and takes no lock, if @context has the system's clocks. */
static gboolean
lock_if_tested (GMainContext *context)
{
  if (!were_ever_tested ())
    return FALSE;

  if (context == NULL)
    context = g_main_context_get_thread_default ();

  if (context != NULL && context != g_main_context_default ())
    return FALSE;

  g_mutex_lock (&clocks.mutex);

  return TRUE;
}

/* This is a function of its own, so that a program without a test clock pays nothing for it. */
G_GNUC_NO_INLINE static gint64
read_tested_us (GMainContext *context, PierreClock clock)
{
  gint64 now_us;

  if (clock == PIERRE_CLOCK_GLIB || !lock_if_tested (context))
    return pierre_system_clock_read_us (clock);

  now_us = clocks.us[clock] + (clocks.zone != NULL ? 0 : pierre_system_clock_read_us (clock));
  g_mutex_unlock (&clocks.mutex);

  return now_us;
}

gint64
pierre_clock_read_us (GMainContext *context, PierreClock clock)
{
  return were_ever_tested () ? read_tested_us (context, clock)
                             : pierre_system_clock_read_us (clock);
}

/* What the system's clock will read when that of @context reaches @at_us. For a stopped clock that is
 * 0, or never. */
gint64
pierre_clock_to_system_us (GMainContext *context, PierreClock clock, gint64 at_us)
{
  if (at_us >= PIERRE_CLOCK_AT_JUMP || clock == PIERRE_CLOCK_GLIB || !lock_if_tested (context))
    return at_us;

  if (at_us <= clocks.us[clock])
    at_us = 0;
  else
    at_us = clocks.zone != NULL ? PIERRE_CLOCK_NEVER : at_us - clocks.us[clock];

  g_mutex_unlock (&clocks.mutex);

  return at_us;
}

/* How long the machine has been up at a reading of the boot clock. For a test clock the machine starts
 * as it is installed, so that each run is the same. */
gint64
pierre_clock_to_uptime_us (GMainContext *context, gint64 boot_us)
{
  if (!lock_if_tested (context))
    return boot_us;

  boot_us = MAX (boot_us - clocks.boot_zero_us, 0);
  g_mutex_unlock (&clocks.mutex);

  return boot_us;
}

/* Returns the zone of a test clock, or NULL. */
GTimeZone *
pierre_clocks_ref_zone (GMainContext *context)
{
  GTimeZone *zone;

  if (!lock_if_tested (context))
    return NULL;

  zone = clocks.zone != NULL ? g_time_zone_ref (clocks.zone) : NULL;
  g_mutex_unlock (&clocks.mutex);

  return zone;
}

gboolean
pierre_clocks_stand_still (GMainContext *context)
{
  g_autoptr (GTimeZone) zone = pierre_clocks_ref_zone (context);

  return zone != NULL;
}

/* Stops the clocks, unless they are stopped, and sets the wall clock and the zone. */
void
pierre_clocks_stop_at (gint64 wall_us, GTimeZone *zone)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&clocks.mutex);

  if (clocks.zone == NULL)
    {
      /* In this order, a delay between the two readings cannot look like a suspend. */
      clocks.us[PIERRE_CLOCK_BOOT] += pierre_system_clock_read_us (PIERRE_CLOCK_BOOT);
      clocks.us[PIERRE_CLOCK_MONOTONIC] += pierre_system_clock_read_us (PIERRE_CLOCK_MONOTONIC);
      clocks.boot_zero_us = clocks.us[PIERRE_CLOCK_BOOT];
    }

  g_clear_pointer (&clocks.zone, g_time_zone_unref);
  clocks.zone = g_time_zone_ref (zone);
  clocks.us[PIERRE_CLOCK_WALL] = wall_us;
  g_atomic_int_set (&clocks.tested, TRUE);
}

/* For clocks that are stopped. */
void
pierre_clocks_pass (gint64 awake_us, gint64 asleep_us)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&clocks.mutex);

  clocks.us[PIERRE_CLOCK_MONOTONIC] += awake_us;
  clocks.us[PIERRE_CLOCK_BOOT] += awake_us + asleep_us;
  clocks.us[PIERRE_CLOCK_WALL] += awake_us + asleep_us;
}

/* Has clocks that are stopped go on. */
void
pierre_clocks_release (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&clocks.mutex);

  clocks.us[PIERRE_CLOCK_MONOTONIC] -= pierre_system_clock_read_us (PIERRE_CLOCK_MONOTONIC);
  clocks.us[PIERRE_CLOCK_BOOT] -= pierre_system_clock_read_us (PIERRE_CLOCK_BOOT);
  clocks.us[PIERRE_CLOCK_WALL] = 0;
  clocks.boot_zero_us = clocks.us[PIERRE_CLOCK_BOOT];
  g_clear_pointer (&clocks.zone, g_time_zone_unref);
}

static PierreWallOffset
read_wall_offset (GMainContext *context)
{
  gint64 before_us = pierre_clock_read_us (context, PIERRE_CLOCK_MONOTONIC);
  gint64 wall_us = pierre_clock_read_us (context, PIERRE_CLOCK_WALL);
  gint64 after_us = pierre_clock_read_us (context, PIERRE_CLOCK_MONOTONIC);

  return (PierreWallOffset){ wall_us - after_us, wall_us - before_us, after_us };
}

/* This brings @last up to date, so that a drift does not add up to a jump. */
gboolean
pierre_wall_offset_has_jumped (PierreWallOffset *last, GMainContext *context)
{
  PierreWallOffset now = read_wall_offset (context);
  gint64 change_us = MAX (now.min_us - last->max_us, last->min_us - now.max_us);
  gint64 drift_us = (now.read_at_us - last->read_at_us) / 1000;

  *last = now;

  return change_us >= CLAMP (drift_us, MAX_WALL_GRAIN_US, MAX_WALL_DRIFT_US);
}

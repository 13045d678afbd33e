/* SPDX-License-Identifier: MIT */

/* How long a test clock takes to pass a long time. */

#include "bench.h"

#define DAY_MS 86400000.0

/* So many @days must bring @count to @expected. */
static void
simulate (const char *what,
          PierreTestClock *clock,
          double days,
          const guint64 *count,
          guint64 expected)
{
  gint64 began_us = g_get_monotonic_time ();
  double took_ms;

  pierre_test_clock_advance (clock, days * DAY_MS);
  took_ms = (double) (g_get_monotonic_time () - began_us) / 1000;

  g_assert_cmpuint (*count, ==, expected);
  report ("< 1,000 ms", took_ms < 1000,
          "A test clock, %s | waiting for it | %.1f ms, %.1f µs an event", what, took_ms,
          took_ms * 1000 / (double) expected);
}

int
main (void)
{
  g_autoptr (GTimeZone) paris = g_time_zone_new_identifier ("Europe/Paris");
  g_autoptr (GDateTime) noon = g_date_time_new (paris, 2027, 1, 1, 12, 0, 0);
  PierreTestClock *clock = pierre_test_clock_install (noon);
  g_autoptr (PierreTimeline) group = pierre_real_time_group ();
  g_autoptr (PierreTimer) timer = pierre_timer_new (1000, PIERRE_TIMER_MODE_REPEATING);
  gpointer alarm = pierre_calendar_tick_source_new_daily (2, 30, PIERRE_WEEKDAYS_ALL);
  guint64 ticks = 0, timeouts = 0;

  count_emits (alarm, "tick", &ticks);
  pierre_tick_source_start (alarm);
  simulate ("a year of a daily alarm", clock, 365, &ticks, 365);
  stop_and_unref (alarm);

  count_emits (timer, "timeout", &timeouts);
  pierre_timeline_add (group, PIERRE_MEMBER (timer));
  simulate ("a day of a timer every second", clock, 1, &timeouts, 86400);
  pierre_member_cancel (PIERRE_MEMBER (group));
  pierre_test_clock_uninstall (clock);

  return 0;
}

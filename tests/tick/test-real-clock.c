/* SPDX-License-Identifier: MIT */

#include "support.h"

/* The time for which the machine kept the main loop from running. It is judged by the timeouts that
 * the loop asked for, so a source cannot excuse itself by sleeping too long. */
static double stalled_ms;
static int asked_ms;

static int
note_timeout (GPollFD *fds, guint n_fds, int timeout_ms)
{
  asked_ms = timeout_ms;

  return g_poll (fds, n_fds, timeout_ms);
}

static double
get_ms_since (gint64 then_us)
{
  return (double) (g_get_monotonic_time () - then_us) / 1000;
}

static void
iterate (void)
{
  gint64 began_us = g_get_monotonic_time ();
  double over_ms;

  g_main_context_iteration (NULL, TRUE);
  over_ms = get_ms_since (began_us) - asked_ms;

  if (over_ms > 2)
    stalled_ms += over_ms;
}

/* Whether a source is level with a 60 Hz grid at some time from @from_ms to @until_ms. One that
 * drifts never is. One that the machine stalls may drop that much time, and no more. */
static gboolean
keeps_sixty_hertz (double interval_ms, double from_ms, double until_ms)
{
  g_autoptr (PierreFixedIntervalTickSource) source =
      pierre_fixed_interval_tick_source_new (interval_ms);
  gint64 started_us = g_get_monotonic_time ();
  gboolean level = FALSE;
  guint ticks = 0;

  stalled_ms = 0;
  count_signal (source, "tick", &ticks);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));

  for (double now_ms = 0; !level && now_ms < until_ms;)
    {
      double excused_ms;

      iterate ();
      now_ms = get_ms_since (started_us);
      excused_ms = MIN (pierre_fixed_interval_tick_source_get_dropped_ms (source), stalled_ms);

      g_assert_cmpfloat (ticks * interval_ms, <=, now_ms + 1e-6);
      level = now_ms >= from_ms && now_ms - ticks * FRAME_MS - excused_ms < FRAME_MS;
    }

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));

  return level;
}

static void
test_sixty_hertz_for_five_seconds (void)
{
  g_assert_true (keeps_sixty_hertz (FRAME_MS, 5000, 60000));
}

static void
test_a_slower_source_is_found_out (void)
{
  g_assert_false (keeps_sixty_hertz (1000.0 / 5, 1000, 1500));
}

static void
note_wall_clock (GArray *times)
{
  gint64 now_us = g_get_real_time ();

  g_array_append_val (times, now_us);
}

/* With the kernel's own timerfd. The nth tick comes at the nth multiple, or on a busy machine later. */
static void
test_wall_clock_ticks_are_never_early (void)
{
  g_autoptr (PierreWallClockTickSource) source = pierre_wall_clock_tick_source_new (50);
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (gint64));
  gint64 started_us = g_get_real_time ();

  on (source, "tick", note_wall_clock, times);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));

  while (times->len < 10)
    g_main_context_iteration (NULL, TRUE);

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));

  for (guint i = 0; i < times->len; i++)
    g_assert_cmpint (g_array_index (times, gint64, i) / 50000, >, started_us / 50000 + i);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_main_context_set_poll_func (NULL, note_timeout);

  g_test_add_func ("/real-clock/sixty-hertz-for-five-seconds", test_sixty_hertz_for_five_seconds);
  g_test_add_func ("/real-clock/a-slower-source-is-found-out", test_a_slower_source_is_found_out);
  g_test_add_func ("/real-clock/wall-clock-ticks-are-never-early",
                   test_wall_clock_ticks_are_never_early);

  return g_test_run ();
}

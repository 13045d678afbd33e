/* SPDX-License-Identifier: MIT */

/* What many groups and sources cost the global default main context, on the real clock. The two
 * sides of a row run in turn, and the figure is the median ratio of their processor time.
 *
 * - An idle turn is one iteration that does not sleep, while each group or source waits for an hour
 *   or more.
 * - The calendar sources that are due together are daily ones, which catch up from two days ago. They
 *   are timed from the first turn to the last tick.
 * - The one-shots last 0.5 to 5 seconds, in whole milliseconds, and are timed from making the first
 *   until the last has fired. Nothing holds the groups, so that includes freeing them. */

#include "bench.h"

#define TURNS 20000
#define CROWD 10000
#define HOUR_MS 3600000

static double
time_idle_turn (void)
{
  double began_ns;

  run_idles ();
  began_ns = get_cpu_ns ();

  for (guint i = 0; i < TURNS; i++)
    g_assert_false (g_main_context_iteration (NULL, FALSE));

  return (get_cpu_ns () - began_ns) / TURNS;
}

static double
time_until_fired (const guint64 *n_fired, guint size, double began_ns)
{
  while (*n_fired < size)
    g_main_context_iteration (NULL, TRUE);

  return get_cpu_ns () - began_ns;
}

static void
end_group (gpointer group)
{
  pierre_member_cancel (group);
  g_object_unref (group);
}

static double
idle_beside_groups (guint size)
{
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (end_group);

  for (guint i = 0; i < size; i++)
    {
      g_ptr_array_add (groups, pierre_real_time_group ());
      pierre_timeline_after (groups->pdata[i], HOUR_MS + i);
    }

  return time_idle_turn ();
}

/* They are daily, and next due in about twelve hours. */
static GPtrArray *
start_calendars (guint size, GDateTime *last_due, guint64 *n_fired)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func (stop_and_unref);
  g_autoptr (GDateTime) now = pierre_now ();

  for (guint i = 0; i < size; i++)
    {
      PierreCalendarTickSource *source = pierre_calendar_tick_source_new_daily (
          (g_date_time_get_hour (now) + 12) % 24, 0, PIERRE_WEEKDAYS_ALL);

      pierre_calendar_tick_source_set_last_due (source, last_due);
      count_emits (source, "tick", n_fired);
      pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
      g_ptr_array_add (sources, source);
    }

  return sources;
}

static double
idle_beside_calendars (guint size)
{
  guint64 n_fired = 0;
  GPtrArray *sources = start_calendars (size, NULL, &n_fired);
  double turn_ns = time_idle_turn ();

  g_ptr_array_unref (sources);

  return turn_ns;
}

static double
tick_calendars (guint size)
{
  g_autoptr (GDateTime) now = pierre_now ();
  g_autoptr (GDateTime) last_due = g_date_time_add_days (now, -2);
  guint64 n_fired = 0;
  GPtrArray *sources = start_calendars (size, last_due, &n_fired);
  double spent_ns = time_until_fired (&n_fired, size, get_cpu_ns ());

  g_ptr_array_unref (sources);

  return spent_ns;
}

static void
add_group (guint ms, guint64 *n_fired)
{
  g_autoptr (PierreTimeline) group = pierre_real_time_group ();

  count_emits (pierre_timeline_after (group, ms), "timeout", n_fired);
}

static gboolean
fire (gpointer n_fired)
{
  count_due (n_fired, 0);

  return G_SOURCE_REMOVE;
}

static void
add_timeout (guint ms, guint64 *n_fired)
{
  g_timeout_add (ms, fire, n_fired);
}

static double
time_one_shots (guint size, void (*add) (guint ms, guint64 *n_fired))
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double began_ns = get_cpu_ns ();
  guint64 n_fired = 0;

  for (guint i = 0; i < size; i++)
    add ((guint) draw_interval_ms (rand), &n_fired);

  return time_until_fired (&n_fired, size, began_ns);
}

static double
fire_groups (guint size)
{
  return time_one_shots (size, add_group);
}

static double
fire_timeouts (guint size)
{
  return time_one_shots (size, add_timeout);
}

static void
report_idle_turn (const char *what, Measure measure)
{
  Comparison result = compare_measures (measure, CROWD, measure, 100);

  report ("≤ 2×", result.ratio <= 2,
          "An idle turn of the main loop, with %s %s waiting | with 100: %.0f ns | %.2f×",
          spell (CROWD), what, result.baseline_ns, result.ratio);
}

int
main (void)
{
  Comparison result;

  report_idle_turn ("groups", idle_beside_groups);
  report_idle_turn ("calendar sources", idle_beside_calendars);

  result = compare_measures (tick_calendars, 20000, tick_calendars, 2000);
  report ("≤ 15×", result.ratio <= 15,
          "20,000 calendar sources that are due together | 2,000: %.0f ms | %.1f×",
          result.baseline_ns / 1e6, result.ratio);

  result = compare_measures (fire_groups, CROWD, fire_timeouts, CROWD);
  report (
      "≤ 0.5×", result.ratio <= 0.5,
      "%s one-shots, each in a `real_time_group()` of its own | a `g_timeout_add` each: %.0f ms "
      "| %.2f×",
      spell (CROWD), result.baseline_ns / 1e6, result.ratio);

  return 0;
}

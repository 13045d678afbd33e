/* SPDX-License-Identifier: MIT */

/* On a fake clock, and in zones given by their rules, so that no zone files are needed. */

#include "fake-clock.h"
#include "support.h"

#define MINUTE_MS 60000
#define HOUR_MS 3600000
#define DAY_MS 86400000

#define UTC "UTC0"
#define BERLIN "CET-1CEST,M3.5.0,M10.5.0/3"
#define DELHI "IST-5:30"
#define LORD_HOWE "LHST-10:30LHDT-11,M10.1.0,M4.1.0"
#define SKIPS_MIDNIGHT "BRT3BRST,M10.3.0/0,M2.3.0/0"

static PierreTickSource *source;
static GPtrArray *ticks;

/* To the millisecond before, so that an early tick shows and a wake-up's lateness does not. */
static void
note_time (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *text = g_date_time_format (now, "%T");
  int ms = g_date_time_get_microsecond (now) / 1000;

  if (ms == 0)
    note ("%s", text);
  else
    note ("%s.%03d", text, ms);
}

static void
set_clock (const char *iso_8601)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (iso_8601, NULL);

  fake_clock_set_wall (g_date_time_to_unix (time) * G_USEC_PER_SEC +
                       g_date_time_get_microsecond (time));
}

static void
start (const char *zone, const char *iso_8601, double interval_ms)
{
  g_setenv ("TZ", zone, TRUE);
  set_clock (iso_8601);

  source = PIERRE_TICK_SOURCE (pierre_wall_clock_tick_source_new (interval_ms));
  ticks = keep_ticks (source, "tick");
  on (source, "tick", note_time, NULL);
  pierre_tick_source_start (source);
}

static void
run_ticks (guint count)
{
  for (guint end = ticks->len + count; ticks->len < end;)
    g_main_context_iteration (NULL, TRUE);
}

static void
finish (void)
{
  pierre_tick_source_stop (source);
  g_assert_false (has_timeout (NULL));
  g_assert_finalize_object (source);
  g_ptr_array_unref (ticks);
}

#define assert_delta(index, ms) \
  g_assert_cmpfloat_with_epsilon (pierre_tick_info_get_delta_ms (ticks->pdata[index]), ms, 0.5)

typedef struct
{
  const char *name;
  const char *zone;
  const char *start;
  double interval_ms;
  const char *expected; /* four ticks */
} Case;

static const Case cases[] = {
  { "seconds", UTC, "2024-06-01T10:00:58.25Z", 1000, "10:00:59 10:01:00 10:01:01 10:01:02" },
  { "started-on-a-multiple", UTC, "2024-06-01T10:00:00Z", MINUTE_MS,
    "10:01:00 10:02:00 10:03:00 10:04:00" },
  { "milliseconds", UTC, "2024-06-01T23:59:59.998Z", 1,
    "23:59:59.999 00:00:00 00:00:00.001 00:00:00.002" },
  { "a-third-of-a-second", UTC, "2024-06-01T23:59:59.5Z", 1000.0 / 3,
    "23:59:59.666 00:00:00 00:00:00.333 00:00:00.666" },
  { "seven-hours", BERLIN, "2024-06-01T08:00:00+02", 7 * HOUR_MS,
    "14:00:00 21:00:00 00:00:00 07:00:00" },
  { "seven-seconds", UTC, "2024-06-01T23:59:45Z", 7000, "23:59:47 23:59:54 00:00:00 00:00:07" },
  { "half-hour-zone", DELHI, "2024-06-01T22:10:00+05:30", HOUR_MS,
    "23:00:00 00:00:00 01:00:00 02:00:00" },
  { "west-of-1970", "EST5", "1970-01-01T00:30:00Z", HOUR_MS,
    "20:00:00 21:00:00 22:00:00 23:00:00" },
  { "forward/seconds", BERLIN, "2024-03-31T01:59:57.5+01", 1000,
    "01:59:58 01:59:59 03:00:00 03:00:01" },
  { "forward/over-a-multiple", BERLIN, "2024-03-30T23:00:00+01", 2.5 * HOUR_MS,
    "00:00:00 03:00:00 05:00:00 07:30:00" },
  { "forward/between-multiples", BERLIN, "2024-03-30T23:00:00+01", 6 * HOUR_MS,
    "00:00:00 06:00:00 12:00:00 18:00:00" },
  { "forward/over-midnight", SKIPS_MIDNIGHT, "2017-10-13T12:00:00-03", DAY_MS,
    "00:00:00 01:00:00 00:00:00 00:00:00" },
  { "forward/by-half-an-hour", LORD_HOWE, "2024-10-06T00:10:00+10:30", HOUR_MS,
    "01:00:00 02:30:00 03:00:00 04:00:00" },
  { "back/seconds", BERLIN, "2024-10-27T02:59:57.5+02", 1000,
    "02:59:58 02:59:59 02:00:00 02:00:01" },
  { "back/hours", BERLIN, "2024-10-27T00:30:00+02", HOUR_MS,
    "01:00:00 02:00:00 02:00:00 03:00:00" },
  { "back/short-of-a-multiple", BERLIN, "2024-10-26T23:00:00+02", 3 * HOUR_MS,
    "00:00:00 03:00:00 06:00:00 09:00:00" },
  { "back/days", BERLIN, "2024-10-25T12:00:00+02", DAY_MS, "00:00:00 00:00:00 00:00:00 00:00:00" },
};

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  guint wake_ups = fake_clock_get_wake_ups ();
  double started_ms = fake_clock_get_ms ();

  start (c->zone, c->start, c->interval_ms);
  run_ticks (4);

  assert_notes (c->expected);
  g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 4);
  g_assert_cmpint (pierre_tick_info_get_kind (ticks->pdata[0]), ==, PIERRE_TICK_KIND_VARIABLE);
  g_assert_cmpfloat_with_epsilon (sum_deltas (ticks), fake_clock_get_ms () - started_ms, 1e-3);
  finish ();
}

static void
test_a_suspend (void)
{
  start (UTC, "2024-06-01T10:00:00Z", MINUTE_MS);
  fake_clock_suspend_later (10000, 5 * MINUTE_MS);
  run_ticks (2);

  /* One too short to reach a multiple. */
  fake_clock_suspend_later (10000, 5000);
  run_ticks (2);

  assert_notes ("10:05:10 10:06:00 10:06:15 10:07:00");
  assert_delta (0, 310000);
  assert_delta (1, 50000);
  finish ();
}

static void
test_the_clock_is_set (void)
{
  start (UTC, "2024-06-01T10:00:00Z", MINUTE_MS);
  fake_clock_step_wall_later (10000, HOUR_MS);
  run_ticks (2);
  fake_clock_step_wall_later (20000, -2 * HOUR_MS);
  run_ticks (2);

  assert_notes ("11:00:10 11:01:00 09:01:20 09:02:00");
  assert_delta (0, 10000);
  assert_delta (2, 20000);
  finish ();
}

/* Without a timerfd, as on other systems, the main loop looks at the clock every second. */
static void
test_a_coarse_or_drifting_clock_is_not_set (void)
{
  static const double flaws[][2] = { { 15.6, 0 }, { 0, 30 }, { 0, -30 }, { 15.6, -200 } };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (flaws); i++)
    {
      fake_clock_refuse_timerfds (i % 2 == 0);
      fake_clock_set_wall_flaws (flaws[i / 2][0], flaws[i / 2][1]);
      start (UTC, "2024-06-01T10:10:00Z", HOUR_MS);

      for (gint64 hour = 11; hour <= 12; hour++)
        {
          run_ticks (1);
          g_assert_cmpint (g_get_real_time () % G_TIME_SPAN_DAY, >=, hour * G_TIME_SPAN_HOUR);
          g_assert_cmpint (g_get_real_time () % G_TIME_SPAN_HOUR, <, 35000);
        }

      /* A real change is still noticed. */
      fake_clock_step_wall_later (10000, -200);
      run_ticks (1);
      g_assert_cmpfloat_with_epsilon (pierre_tick_info_get_delta_ms (ticks->pdata[2]), 10500, 501);

      g_free (take_notes ());
      finish ();
    }

  fake_clock_set_wall_flaws (0, 0);
}

static void
test_a_step_of_a_second_counts_after_any_sleep (void)
{
  start (UTC, "2024-06-01T00:00:00Z", DAY_MS);
  fake_clock_step_wall_later (23 * HOUR_MS, 1000);
  run_ticks (1);

  assert_notes ("23:00:01");
  finish ();
}

static void
set_clock_back_once (void)
{
  if (ticks->len == 1)
    set_clock ("2024-06-01T10:00:30Z");
}

static void
test_the_clock_is_set_during_a_tick (void)
{
  start (UTC, "2024-06-01T10:00:00Z", MINUTE_MS);
  on (source, "tick", set_clock_back_once, NULL);
  run_ticks (4);

  assert_notes ("10:01:00 10:00:30 10:01:00 10:02:00");
  finish ();
}

static void
test_the_clock_is_set_while_stopped (void)
{
  start (UTC, "2024-06-01T10:00:00Z", MINUTE_MS);
  pierre_tick_source_stop (source);
  fake_clock_spend (HOUR_MS);
  set_clock ("2024-06-01T08:00:45Z");
  pierre_tick_source_start (source);
  run_ticks (1);

  assert_notes ("08:01:00");
  assert_delta (0, 15000);
  finish ();
}

static void
test_a_stall_brings_one_tick (void)
{
  start (UTC, "2024-06-01T10:00:00Z", 1000);
  fake_clock_spend (5500);
  run_ticks (2);

  assert_notes ("10:00:05.500 10:00:06");
  finish ();
}

static void
test_a_new_interval_and_a_new_zone (void)
{
  start (UTC, "2024-06-01T10:20:00Z", DAY_MS);
  g_object_set (source, "interval-ms", (double) HOUR_MS, NULL);
  run_ticks (1);
  g_setenv ("TZ", DELHI, TRUE);
  run_ticks (2);

  assert_notes ("11:00:00 17:30:00 18:00:00");
  finish ();
}

static void
restart_and_nest (void)
{
  guint count = ticks->len;

  pierre_tick_source_stop (source);
  pierre_tick_source_start (source);
  run_for (2500);
  g_assert_cmpuint (ticks->len, ==, count);
}

static void
test_a_nested_main_loop_brings_no_tick (void)
{
  start (UTC, "2024-06-01T10:00:00Z", 1000);
  on (source, "tick", restart_and_nest, NULL);
  run_ticks (3);

  g_free (take_notes ());
  finish ();
}

static void
test_it_keeps_itself_alive_while_running (void)
{
  start (UTC, "2024-06-01T10:00:00Z", 1000);
  g_object_add_weak_pointer (G_OBJECT (source), (gpointer *) &source);
  g_object_unref (source);
  run_ticks (1);
  on (source, "tick", pierre_tick_source_stop, source);
  run_ticks (1);

  assert_notes ("10:00:01 10:00:02");
  g_assert_null (source);
  g_ptr_array_unref (ticks);
}

static void
test_bad_intervals_are_refused (void)
{
  static const double bad_ms[] = { 0.999, DAY_MS + 1, -1, NAN, INFINITY };
  g_autoptr (PierreWallClockTickSource) clock =
      g_object_new (PIERRE_TYPE_WALL_CLOCK_TICK_SOURCE, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (bad_ms); i++)
    assert_critical ("*interval_ms*",
                     pierre_wall_clock_tick_source_set_interval_ms (clock, bad_ms[i]));

  g_assert_cmpfloat (pierre_wall_clock_tick_source_get_interval_ms (clock), ==, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/wall-clock/multiples/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }

  g_test_add_func ("/wall-clock/a-suspend", test_a_suspend);
  g_test_add_func ("/wall-clock/the-clock-is-set", test_the_clock_is_set);
  g_test_add_func ("/wall-clock/a-coarse-or-drifting-clock-is-not-set",
                   test_a_coarse_or_drifting_clock_is_not_set);
  g_test_add_func ("/wall-clock/a-step-of-a-second-counts-after-any-sleep",
                   test_a_step_of_a_second_counts_after_any_sleep);
  g_test_add_func ("/wall-clock/the-clock-is-set-during-a-tick",
                   test_the_clock_is_set_during_a_tick);
  g_test_add_func ("/wall-clock/the-clock-is-set-while-stopped",
                   test_the_clock_is_set_while_stopped);
  g_test_add_func ("/wall-clock/a-stall-brings-one-tick", test_a_stall_brings_one_tick);
  g_test_add_func ("/wall-clock/a-new-interval-and-a-new-zone", test_a_new_interval_and_a_new_zone);
  g_test_add_func ("/wall-clock/a-nested-main-loop-brings-no-tick",
                   test_a_nested_main_loop_brings_no_tick);
  g_test_add_func ("/wall-clock/it-keeps-itself-alive-while-running",
                   test_it_keeps_itself_alive_while_running);
  g_test_add_func ("/wall-clock/bad-intervals-are-refused", test_bad_intervals_are_refused);

  return g_test_run ();
}

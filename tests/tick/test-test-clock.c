/* SPDX-License-Identifier: MIT */

/* The test clock. Under it the system's clock is the fake one, so that what follows an uninstall is
 * exact too. Each test starts at noon on Friday 26 March 2027 in Paris, two days before summer time. */

#include "dot.h"
#include "fake-clock.h"
#include "support.h"

#define MINUTE_MS 60000.0
#define HOUR_MS 3600000.0
#define DAY_MS 86400000.0

#define PARIS "CET-1CEST,M3.5.0,M10.5.0/3"
#define TOKYO "JST-9"

static PierreTestClock *test_clock;
static PierreTimeline *group;
static GDateTime *noon;
static GPtrArray *sources;

static GDateTime *
date_in (const char *zone_name, int year, int day, int hour)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_identifier (zone_name);

  return g_date_time_new (zone, year, 3, day, hour, 0, 0);
}

static void
install (GDateTime *time)
{
  g_set_object (&test_clock, pierre_test_clock_install (time));
}

static void
set_time (const char *zone_name, int day, int hour)
{
  g_autoptr (GDateTime) time = date_in (zone_name, 2027, day, hour);

  pierre_test_clock_set_time (test_clock, time);
}

static void
advance (double ms)
{
  pierre_test_clock_advance (test_clock, ms);
}

static double
get_ms (void)
{
  g_autoptr (GDateTime) now = pierre_now ();

  return (double) g_date_time_difference (now, noon) / 1000;
}

static void
note_ms (const char *word)
{
  note ("%s%.10g", word, get_ms ());
}

static void
note_date (const char *format)
{
  g_autoptr (GDateTime) now = pierre_now ();
  g_autofree char *text = g_date_time_format (now, format);

  note_word (text);
}

static gpointer
timed (gpointer object, const char *signal, const char *word)
{
  on (object, signal, note_ms, (gpointer) word);

  return object;
}

#define after(timeline, ms, word) timed (pierre_timeline_after (timeline, ms), "timeout", word)
#define every(timeline, ms, word) timed (pierre_timeline_every (timeline, ms), "emit", word)

/* Takes over a new source, which is stopped at the end of the test. */
static gpointer
started (gpointer source)
{
  g_ptr_array_add (sources, source);
  pierre_tick_source_start (source);

  return source;
}

static void
stop_and_finalize (gpointer source)
{
  pierre_tick_source_stop (source);
  g_assert_finalize_object (source);
}

static PierreCalendarTickSource *
start_alarm (int hour, int minute)
{
  gpointer alarm = pierre_calendar_tick_source_new_daily (hour, minute, PIERRE_WEEKDAYS_ALL);

  on (alarm, "tick", note_date, (gpointer) "%d/%R");

  return started (alarm);
}

static void
note_slept (gpointer unused, double ms)
{
  note ("slept%.10g", ms);
}

static void
run_on_test_clock (gconstpointer test)
{
  noon = date_in (PARIS, 2027, 26, 12);
  sources = g_ptr_array_new_with_free_func (stop_and_finalize);
  install (noon);
  group = pierre_real_time_group ();

  ((GTestFunc) test) ();

  pierre_member_cancel (PIERRE_MEMBER (group));
  g_assert_finalize_object (group);
  g_ptr_array_unref (sources);
  pierre_test_clock_uninstall (test_clock);
  g_assert_finalize_object (g_steal_pointer (&test_clock));
  g_date_time_unref (noon);
  assert_notes ("");
  g_assert_false (has_timeout (NULL));
}

#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_on_test_clock)

static void
assert_on_time (PierreCalendarTickSource *alarm)
{
  g_assert_cmpfloat (pierre_calendar_tick_source_get_late_ms (alarm), ==, 0);
}

static void
test_a_week_of_alarms_into_summer_time (void)
{
  g_signal_connect (start_alarm (2, 30), "tick", G_CALLBACK (assert_on_time), NULL);
  advance (7 * DAY_MS);
  assert_notes ("27/02:30 28/03:00 29/02:30 30/02:30 31/02:30 01/02:30 02/02:30");
}

static void
test_an_hour_awake_and_an_hour_asleep (void)
{
  PierreSpawner *spawner = pierre_timeline_every (group, MINUTE_MS);

  advance (HOUR_MS);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 60);
  pierre_test_clock_suspend (test_clock, HOUR_MS);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 61);
}

static void
test_it_stands_still_while_glib_goes_on (void)
{
  PierreTimer *timer = after (group, 10, "timer");
  g_autofree char *zone_name = g_strdup (g_getenv ("TZ"));
  guint wake_ups = fake_clock_get_wake_ups ();
  double system_ms;
  guint timeouts = 0;
  guint id;

  timed (started (pierre_fixed_interval_tick_source_new (20)), "tick", "interval");
  timed (started (pierre_wall_clock_tick_source_new (1000)), "tick", "wall");
  after (group, 0, "at-once");
  run_for (5000);
  assert_notes ("at-once0");
  g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 1);
  g_assert_cmpfloat (pierre_timer_get_remaining_ms (timer), ==, 10);

  id = g_timeout_add (10, count_and_repeat, &timeouts);
  system_ms = fake_clock_get_ms ();
  advance (25);
  assert_notes ("timer10 interval20");
  g_assert_cmpuint (timeouts, ==, 0);
  g_assert_cmpfloat (fake_clock_get_ms () - system_ms, <, 1);
  g_assert_cmpstr (g_getenv ("TZ"), ==, zone_name);
  g_source_remove (id);
}

static void
start_another (void)
{
  after (group, 0, "zero");
  after (group, 0.25, "next");
}

static void
test_all_comes_in_order_and_exactly_on_time (void)
{
  g_autoptr (PierreTimeline) other = pierre_real_time_group ();

  on (after (group, 1, "a"), "timeout", start_another, NULL);
  after (group, 1.5, "b");
  after (other, 1.4, "other");
  timed (started (pierre_fixed_interval_tick_source_new (0.9)), "tick", "interval");
  timed (started (pierre_wall_clock_tick_source_new (2)), "tick", "wall");
  after (group, 2.501, "too-late");

  advance (2.5);
  assert_notes ("interval0.9 a1 zero1 next1.25 other1.4 b1.5 interval1.8 wall2");
  after (group, 0, "zero");
  advance (0);
  assert_notes ("zero2.5");
}

static void
test_fractions_of_a_microsecond_add_up (void)
{
  PierreSpawner *spawner = pierre_timeline_every (group, FRAME_MS);

  for (guint i = 1; i <= 6000; i++)
    {
      advance (FRAME_MS);
      g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, i);
    }

  g_assert_cmpfloat (get_ms (), ==, 100000);

  for (guint i = 0; i < 10; i++)
    {
      note_signal (pierre_timeline_after (group, FRAME_MS), "timeout", "timer");
      advance (FRAME_MS);
      assert_notes ("timer");
    }
}

static void
test_the_cost_grows_with_the_events (void)
{
  guint turns = 0;
  guint id = g_idle_add (count_and_repeat, &turns);

  after (group, PIERRE_MAX_DURATION_MS / 2, "half");
  advance (PIERRE_MAX_DURATION_MS);
  assert_notes ("half5e+11");

  /* A hundred each at the start, at the timer and at the end. */
  g_assert_cmpuint (turns, ==, 300);
  g_source_remove (id);
}

static gboolean
go_on_from_idle (gpointer unused)
{
  note_ms ("idle");
  after (group, 5, "second");

  return G_SOURCE_REMOVE;
}

static void
add_idle (void)
{
  g_idle_add (go_on_from_idle, NULL);
}

static void
test_ready_sources_run_in_between (void)
{
  on (after (group, 10, "first"), "timeout", add_idle, NULL);
  pierre_timeline_wait_async (group, 12, NULL, note_wait, NULL);
  advance (100);
  assert_notes ("first10 idle10 over second15");
}

static void
test_a_source_that_is_always_ready_starves_nothing (void)
{
  guint turns = 0, ticks = 0;
  guint id = g_idle_add_full (G_PRIORITY_HIGH, count_and_repeat, &turns, NULL);

  for (guint i = 0; i < 1000; i++)
    {
      count_signal (started (pierre_fixed_interval_tick_source_new (10)), "tick", &ticks);
      count_signal (started (pierre_wall_clock_tick_source_new (10)), "tick", &ticks);
    }

  advance (10);
  g_assert_cmpuint (ticks, ==, 2000);
  g_assert_cmpuint (turns, ==, 200);
  g_source_remove (id);
}

static void
ring_again_at_once (gpointer alarm)
{
  g_autoptr (GDateTime) next =
      g_date_time_add (pierre_calendar_tick_source_get_date_time (alarm), -1);

  g_object_set (alarm, "last-due", NULL, "date-time", next, NULL);
}

static void
test_handlers_that_never_rest_do_not_stop_it (void)
{
  gpointer alarm = g_object_new (PIERRE_TYPE_CALENDAR_TICK_SOURCE, "date-time", noon, NULL);

  on (started (alarm), "tick", ring_again_at_once, alarm);
  after (group, 2, "timer");
  advance (3);
  assert_notes ("timer2");
  g_assert_cmpint (pierre_tick_source_get_tick_number (alarm), >, 1000);
  g_assert_cmpfloat (get_ms (), ==, 3);
}

static void
test_a_stall (void)
{
  gpointer loop = started (pierre_real_time_loop_new ());

  on (loop, "slept", note_slept, NULL);
  timed (started (pierre_fixed_interval_tick_source_new (2000)), "tick", "interval");
  every (group, 1700, "spawner");
  advance (0);

  pierre_test_clock_stall (test_clock, 4300);
  assert_notes ("spawner4300 interval4300");
  advance (1700);
  assert_notes ("spawner5100 interval6000");
}

static void
test_a_suspend (void)
{
  gpointer awake = started (g_object_new (PIERRE_TYPE_REAL_TIME_LOOP, "count-sleep", FALSE, NULL));
  gpointer loop = started (pierre_real_time_loop_new ());

  on (loop, "slept", note_slept, NULL);
  after (pierre_real_time_loop_get_timeline (loop), 100, "timer");
  after (pierre_real_time_loop_get_timeline (awake), 200, "awake");
  timed (started (pierre_fixed_interval_tick_source_new (300)), "tick", "interval");

  pierre_test_clock_suspend (test_clock, 10000);
  assert_notes ("slept10000 timer10000");
  advance (300);
  assert_notes ("awake10200 interval10300");

  pierre_tick_source_stop (loop);
  start_alarm (7, 0);
  pierre_test_clock_suspend (test_clock, 3 * DAY_MS);
  assert_notes ("29/13:00");
}

static void
test_setting_the_time_and_the_zone (void)
{
  PierreTimer *timer = after (group, 100, "timer");
  gpointer wall = started (pierre_wall_clock_tick_source_new (DAY_MS));

  start_alarm (21, 0);
  on (wall, "tick", note_date, (gpointer) "wall%H%z");

  set_time (PARIS, 26, 12);
  assert_notes ("");
  set_time (PARIS, 26, 9);
  assert_notes ("wall09+0100");
  set_time (PARIS, 26, 14);
  assert_notes ("wall14+0100");

  /* The same instant. */
  set_time (TOKYO, 26, 22);
  assert_notes ("26/22:00 wall22+0900");
  g_assert_cmpfloat (pierre_timer_get_remaining_ms (timer), ==, 100);
}

static double
restore_after (double away_ms)
{
  g_autoptr (PierreRealTimeLoop) second = pierre_real_time_loop_new ();
  gpointer first = started (pierre_real_time_loop_new ());
  PierreTimer *timer = pierre_timeline_after (pierre_real_time_loop_get_timeline (second), 1);
  g_autoptr (GVariant) state = NULL;

  named (timer, "tea");
  named (pierre_timeline_after (pierre_real_time_loop_get_timeline (first), HOUR_MS), "tea");
  state = pierre_real_time_loop_save_state (first);
  pierre_tick_source_stop (first);

  advance (away_ms);
  g_assert_true (pierre_real_time_loop_restore_state (second, state, NULL));

  return pierre_timer_get_remaining_ms (timer);
}

static void
test_time_away (void)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);

  g_assert_cmpfloat (restore_after (MINUTE_MS), ==, 59 * MINUTE_MS);
  pierre_test_clock_set_time (test_clock, epoch);
  g_assert_cmpfloat (restore_after (MINUTE_MS), ==, 59 * MINUTE_MS);
}

static void
test_a_slack_counts_from_the_install (void)
{
  gpointer loop;

  advance (100);
  loop = started (g_object_new (PIERRE_TYPE_REAL_TIME_LOOP, "slack-ms", 777.0, NULL));
  every (pierre_real_time_loop_get_timeline (loop), 1000, "");
  advance (3100);
  assert_notes ("1554 2331 3108");

  /* And afterwards it shares the wake-ups of the whole system again. */
  pierre_test_clock_uninstall (test_clock);
  pierre_member_cancel (PIERRE_MEMBER (pierre_real_time_loop_get_timeline (loop)));
  fake_clock_align_boot (777);
  note_signal (pierre_timeline_after (pierre_real_time_loop_get_timeline (loop), 1), "timeout",
               "due");
  run_for (770);
  assert_notes ("");
  run_for (10);
  assert_notes ("due");
}

static void
test_a_tween_is_shown_sixty_times_a_second (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();

  timed (pierre_timeline_animate (group, G_OBJECT (dot), "x", 100, 1000), "ended", "ended");
  advance (2000);
  assert_notes ("ended1000");
  g_assert_cmpfloat (dot->x, ==, 100);
  g_assert_cmpuint (dot->sets, >=, 60);
  g_assert_cmpuint (dot->sets, <=, 62);
}

static void
test_polls_do_not_depend_on_the_test_before (void)
{
  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (PierreTimeline) own = pierre_real_time_group ();
      g_autoptr (TestDot) dot = test_dot_new ();

      pierre_timeline_animate (own, G_OBJECT (dot), "x", 200, 200);
      advance (70);
      assert_ms (dot->x, 4 * 16.666);
      pierre_test_clock_uninstall (test_clock);
      install (noon);
    }
}

static void
spend_a_second (void)
{
  fake_clock_spend (1000);
}

/* However slow its steps are on the machine. */
static void
test_a_game_loop_keeps_its_time_through_pauses (void)
{
  g_autoptr (PierreFixedIntervalTickSource) frames = pierre_fixed_interval_tick_source_new (40);
  PierreGameLoop *game = pierre_game_loop_new (PIERRE_TICK_SOURCE (frames), 10);

  pierre_game_loop_set_step_budget_ms (game, 5);
  on (started (game), "tick", spend_a_second, NULL);

  for (guint i = 0; i < 8; i++)
    {
      advance (25);
      pierre_game_loop_pause (game, "menu");
      advance (500);
      pierre_game_loop_resume (game, "menu");
    }

  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (game), ==, 200);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (game), ==, 0);
}

static void
test_timers_keep_their_time_as_it_comes_and_goes (void)
{
  gpointer loop = started (pierre_real_time_loop_new ());
  PierreTimeline *timeline = pierre_real_time_loop_get_timeline (loop);
  gpointer interval;

  on (loop, "slept", note_slept, NULL);
  pierre_test_clock_suspend (test_clock, 400 * DAY_MS);
  assert_notes ("slept3.456e+10");

  for (guint system_ms = 0; system_ms <= 100000; system_ms += 100000)
    {
      interval = started (pierre_fixed_interval_tick_source_new (5100));
      note_signal (interval, "tick", "interval");
      note_signal (pierre_timeline_after (timeline, 5000), "timeout", "timer");

      advance (1000);
      run_for (system_ms);
      pierre_test_clock_uninstall (test_clock);
      run_for (1000);
      install (noon);
      advance (1000);
      pierre_test_clock_uninstall (test_clock);

      run_for (1990);
      assert_notes ("");
      run_for (20);
      assert_notes ("timer");
      run_for (100);
      assert_notes ("interval");

      pierre_tick_source_stop (interval);
      install (noon);
    }
}

static void
assert_due_within_a_day (PierreCalendarTickSource *alarm)
{
  g_autoptr (GDateTime) now = pierre_now ();
  g_autoptr (GDateTime) next = pierre_calendar_tick_source_get_next_due (alarm);

  g_assert_cmpint (g_date_time_difference (next, now), >, 0);
  g_assert_cmpint (g_date_time_difference (next, now), <=, G_TIME_SPAN_DAY);
}

/* The fake system is in 2023. */
static void
test_no_source_ticks_for_the_jump (void)
{
  for (int year = 2001; year < 2100; year += 40)
    {
      g_autoptr (GDateTime) time = date_in (TOKYO, year, 1, 12);
      gpointer wall = started (pierre_wall_clock_tick_source_new (DAY_MS));
      gpointer alarm = start_alarm (7, 0);

      note_signal (wall, "tick", "wall");
      pierre_test_clock_uninstall (test_clock);
      assert_due_within_a_day (alarm);
      run_for (10);
      assert_notes ("");

      install (time);
      assert_due_within_a_day (alarm);
      advance (DAY_MS);
      assert_notes ("wall 02/07:00");
      g_ptr_array_set_size (sources, 0);
    }
}

static void
test_a_date_that_the_jump_passes_is_dropped (void)
{
  g_autoptr (GDateTime) long_ago = date_in (PARIS, 2001, 1, 12);
  g_autoptr (GDateTime) passed = date_in (PARIS, 2002, 1, 12);
  gpointer first = g_object_new (PIERRE_TYPE_CALENDAR_TICK_SOURCE, "date-time", passed, NULL);
  gpointer second = g_object_new (PIERRE_TYPE_CALENDAR_TICK_SOURCE, "date-time", noon, NULL);

  pierre_test_clock_set_time (test_clock, long_ago);
  note_signal (started (first), "tick", "passed");
  note_signal (started (second), "tick", "ahead");
  pierre_test_clock_uninstall (test_clock);
  run_for (10);
  g_assert_false (pierre_tick_source_get_running (first));
  g_assert_true (pierre_tick_source_get_running (second));
}

static void
test_another_context_keeps_the_system_s_clocks (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GDateTime) system_now = g_date_time_new_now_utc ();
  g_autoptr (GDateTime) soon = g_date_time_add_seconds (system_now, 0.3);
  gpointer loop;

  fake_clock_install (context);
  g_main_context_push_thread_default (context);
  loop = started (pierre_real_time_loop_new ());
  note_signal (started (pierre_fixed_interval_tick_source_new (200)), "tick", "interval");
  note_signal (started (g_object_new (PIERRE_TYPE_CALENDAR_TICK_SOURCE, "date-time", soon, NULL)),
               "tick", "date");
  g_main_context_pop_thread_default (context);

  note_signal (pierre_timeline_after (pierre_real_time_loop_get_timeline (loop), 100), "timeout",
               "timer");
  after (group, 50, "default");
  advance (HOUR_MS);
  pierre_test_clock_suspend (test_clock, HOUR_MS);
  assert_notes ("default50");

  g_main_context_push_thread_default (context);
  run_for (90);
  assert_notes ("");
  run_for (220);
  assert_notes ("timer interval date");
  g_main_context_pop_thread_default (context);
}

static void
stall_in_handler (void)
{
  pierre_test_clock_stall (test_clock, 300);
  note_ms ("returns");
}

static void
test_a_handler_may_be_slow (void)
{
  g_autoptr (PierreTimeline) other = pierre_real_time_group ();

  on (after (group, 100, "slow"), "timeout", stall_in_handler, NULL);
  after (other, 200, "held-up");
  after (other, 500, "on-time");
  advance (1000);
  assert_notes ("slow100 returns400 held-up400 on-time500");
  g_assert_cmpfloat (get_ms (), ==, 1000);

  on (after (group, 100, "slow"), "timeout", stall_in_handler, NULL);
  advance (200);
  assert_notes ("slow1100 returns1400");
  g_assert_cmpfloat (get_ms (), ==, 1400);
}

static void
stall_and_add_idle (void)
{
  pierre_test_clock_stall (test_clock, 150);
  add_idle ();
}

static void
test_handlers_that_cannot_keep_up_let_it_end (void)
{
  gpointer interval = pierre_fixed_interval_tick_source_new (100);

  on (timed (started (interval), "tick", "tick"), "tick", stall_and_add_idle, NULL);
  advance (300);
  assert_notes ("tick100 idle250 tick250 idle400 second400 tick400 idle550");
  g_assert_cmpfloat (get_ms (), ==, 550);
}

static void
run_nested_main_loop (void)
{
  g_autoptr (PierreTimeline) other = pierre_real_time_group ();

  after (other, 0, "nested");
  run_idles ();
}

static gboolean
run_nested_from_idle (gpointer unused)
{
  run_nested_main_loop ();
  note_ms ("returns");

  return G_SOURCE_REMOVE;
}

static void
test_what_is_due_comes_in_a_nested_main_loop (void)
{
  g_idle_add (run_nested_from_idle, NULL);
  on (after (group, 10, "timer"), "timeout", run_nested_main_loop, NULL);
  advance (20);
  assert_notes ("nested0 returns0 timer10 nested10");
}

static void
advance_in_handler (void)
{
  assert_critical ("*advance: cannot*handlers", advance (10));
}

static void
replace_clock (void)
{
  pierre_test_clock_uninstall (test_clock);
  install (noon);
}

static void
test_a_handler_may_replace_it_but_not_advance_it (void)
{
  gpointer alarm = start_alarm (13, 0);

  on (after (group, 100, "first"), "timeout", advance_in_handler, NULL);
  on (alarm, "tick", replace_clock, NULL);
  after (group, HOUR_MS + 5, "last");
  advance (DAY_MS);
  assert_notes ("first100 26/13:00");
  g_assert_cmpfloat (get_ms (), ==, 0);

  advance (5);
  assert_notes ("last5");
}

static gpointer
call_from_a_worker (gpointer unused)
{
  assert_critical ("*another thread*", advance (1));
  assert_critical ("*another thread*", pierre_test_clock_uninstall (test_clock));
  note_ms ("worker");

  return NULL;
}

static void
test_bad_calls_change_nothing (void)
{
  static const double bad_times[] = { NAN, INFINITY, -1, 1.001e12 };
  g_autoptr (PierreTestClock) stray = g_object_new (PIERRE_TYPE_TEST_CLOCK, NULL);
  g_autoptr (GDateTime) early = g_date_time_new_from_unix_utc (-1);
  g_autoptr (GDateTime) late = g_date_time_new_utc (9999, 1, 1, 0, 0, 0);
  g_autoptr (GDateTime) last_day = g_date_time_add_days (late, -1);

  for (guint i = 0; i < G_N_ELEMENTS (bad_times); i++)
    {
      assert_critical ("*advance: ms is*", advance (bad_times[i]));
      assert_critical ("*stall: ms is*", pierre_test_clock_stall (test_clock, bad_times[i]));
      assert_critical ("*suspend: ms is*", pierre_test_clock_suspend (test_clock, bad_times[i]));
    }

  assert_critical ("*installed already*", g_assert_null (pierre_test_clock_install (last_day)));
  assert_critical ("*date_time must be*", g_assert_null (pierre_test_clock_install (early)));
  assert_critical ("*date_time must be*", pierre_test_clock_set_time (test_clock, late));
  assert_critical ("*date_time*", pierre_test_clock_set_time (test_clock, NULL));
  assert_critical ("*not installed", pierre_test_clock_advance (stray, 1));
  assert_critical ("*not installed", pierre_test_clock_set_time (stray, last_day));
  pierre_test_clock_uninstall (stray);

  g_assert_true (g_main_context_acquire (NULL));
  g_thread_join (g_thread_new (NULL, call_from_a_worker, NULL));
  g_main_context_release (NULL);
  assert_notes ("worker0");

  pierre_test_clock_set_time (test_clock, last_day);
  start_alarm (7, 0);
  assert_critical ("*ms is 172800000, but must be from 0 to 86400000", advance (2 * DAY_MS));
  advance (DAY_MS);
  assert_notes ("31/07:00");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/test-clock/a-week-of-alarms-into-summer-time",
            test_a_week_of_alarms_into_summer_time);
  add_test ("/test-clock/an-hour-awake-and-an-hour-asleep", test_an_hour_awake_and_an_hour_asleep);
  add_test ("/test-clock/it-stands-still-while-glib-goes-on",
            test_it_stands_still_while_glib_goes_on);
  add_test ("/test-clock/all-comes-in-order-and-exactly-on-time",
            test_all_comes_in_order_and_exactly_on_time);
  add_test ("/test-clock/fractions-of-a-microsecond-add-up",
            test_fractions_of_a_microsecond_add_up);
  add_test ("/test-clock/the-cost-grows-with-the-events", test_the_cost_grows_with_the_events);
  add_test ("/test-clock/ready-sources-run-in-between", test_ready_sources_run_in_between);
  add_test ("/test-clock/a-source-that-is-always-ready-starves-nothing",
            test_a_source_that_is_always_ready_starves_nothing);
  add_test ("/test-clock/handlers-that-never-rest-do-not-stop-it",
            test_handlers_that_never_rest_do_not_stop_it);
  add_test ("/test-clock/a-stall", test_a_stall);
  add_test ("/test-clock/a-suspend", test_a_suspend);
  add_test ("/test-clock/setting-the-time-and-the-zone", test_setting_the_time_and_the_zone);
  add_test ("/test-clock/time-away", test_time_away);
  add_test ("/test-clock/a-slack-counts-from-the-install", test_a_slack_counts_from_the_install);
  add_test ("/test-clock/a-tween-is-shown-sixty-times-a-second",
            test_a_tween_is_shown_sixty_times_a_second);
  add_test ("/test-clock/polls-do-not-depend-on-the-test-before",
            test_polls_do_not_depend_on_the_test_before);
  add_test ("/test-clock/a-game-loop-keeps-its-time-through-pauses",
            test_a_game_loop_keeps_its_time_through_pauses);
  add_test ("/test-clock/timers-keep-their-time-as-it-comes-and-goes",
            test_timers_keep_their_time_as_it_comes_and_goes);
  add_test ("/test-clock/no-source-ticks-for-the-jump", test_no_source_ticks_for_the_jump);
  add_test ("/test-clock/a-date-that-the-jump-passes-is-dropped",
            test_a_date_that_the_jump_passes_is_dropped);
  add_test ("/test-clock/another-context-keeps-the-system-s-clocks",
            test_another_context_keeps_the_system_s_clocks);
  add_test ("/test-clock/a-handler-may-be-slow", test_a_handler_may_be_slow);
  add_test ("/test-clock/handlers-that-cannot-keep-up-let-it-end",
            test_handlers_that_cannot_keep_up_let_it_end);
  add_test ("/test-clock/what-is-due-comes-in-a-nested-main-loop",
            test_what_is_due_comes_in_a_nested_main_loop);
  add_test ("/test-clock/a-handler-may-replace-it-but-not-advance-it",
            test_a_handler_may_replace_it_but_not_advance_it);
  add_test ("/test-clock/bad-calls-change-nothing", test_bad_calls_change_nothing);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "running-loop.h"

static void
test_a_timer_counts_from_the_call (void)
{
  g_autoptr (GPtrArray) ticks = keep_ticks (loop, "tick");
  gpointer timer;

  g_assert_false (has_timeout (NULL));
  g_assert_cmpuint (count_wake_ups (900), ==, 0);

  timer = after (1000, "T");
  fake_clock_spend (250);
  assert_ms (pierre_timer_get_remaining_ms (timer), 750);
  g_assert_cmpuint (count_wake_ups (5000), ==, 1);

  assert_notes ("T1900");
  g_assert_cmpuint (ticks->len, ==, 1);
  g_assert_cmpint (pierre_tick_info_get_kind (ticks->pdata[0]), ==, PIERRE_TICK_KIND_VARIABLE);
  g_assert_cmpfloat_with_epsilon (sum_deltas (ticks), 1901, 1);
  g_assert_false (has_timeout (NULL));
}

static void
test_nothing_is_early_though_others_are_overdue (void)
{
  g_autoptr (PierreSpawner) gun = g_object_ref (every (100, "G"));

  g_object_set (gun, "active", FALSE, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, NULL);
  after (100, "T");
  run_for (10);
  fake_clock_spend (1990);
  every (300, "S");
  pierre_spawner_trigger (gun);
  run_for (350);

  assert_notes ("T2000 G2000 S2300");
  g_assert_cmpfloat (pierre_spawner_get_emit_count (gun), ==, 1);
}

static void
test_a_crowd_shares_wake_ups (void)
{
  g_autoptr (PierreTimer) last = NULL;

  for (guint i = 0; i <= 1000; i++)
    g_set_object (&last, pierre_timeline_after (timeline, 100 + i / 100.0));

  g_assert_cmpuint (count_wake_ups (200), <=, 11);
  g_assert_true (pierre_timer_get_finished (last));
}

static void
test_a_crowd_needs_no_timerfd (void)
{
  guint settings = fake_clock_get_timerfd_settings ();

  for (guint i = 0; i <= 1000; i++)
    pierre_timeline_after (timeline, 100 + i / 10.0);

  g_assert_cmpuint (count_wake_ups (300), >=, 90);
  g_assert_cmpuint (fake_clock_get_timerfd_settings () - settings, <=, 3);
}

static void
test_a_period_of_a_millisecond_is_no_crowd (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 1);

  run_for (1000);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), >=, 999);
}

static void
test_a_debounce_restarts (void)
{
  g_autoptr (PierreTimer) timer = g_object_ref (after (300, "T"));

  for (guint i = 0; i < 5; i++)
    {
      g_assert_cmpuint (count_wake_ups (200), ==, 0);
      pierre_timer_restart (timer);
    }

  run_for (1000);
  assert_notes ("T1300");
}

static void
chain (void)
{
  on (after (100, "T"), "timeout", chain, NULL);
}

static void
test_a_chain_neither_drifts_nor_bursts (void)
{
  chain ();
  run_for (99950);
  g_free (take_notes ());
  run_for (100);
  assert_notes ("T100000");

  fake_clock_spend (2000);
  run_for (250);
  assert_notes ("T102050 T102150 T102250");
}

static void
test_a_stall_ends_in_no_burst (void)
{
  gpointer timer = after (300, "T");

  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  on (timer, "timeout", note_times_finished, timer);
  noted (pierre_timeline_every (pierre_timeline_group (timeline), 450), "S");
  after (5000, "bell");
  fake_clock_spend (2000);
  run_for (270);
  assert_notes ("T2000 x6 S2000 T2100 x1 S2250");

  run_for (2700);
  g_free (take_notes ());
  run_for (50);
  assert_notes ("bell5000");
}

static void
test_periods_are_counted_once (void)
{
  gpointer timer = after (10, "T");

  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  on (timer, "timeout", note_times_finished, timer);
  on (timer, "timeout", pierre_timer_restart, timer);
  fake_clock_spend (92);
  run_for (15);
  assert_notes ("T90 x9 T100 x1");
}

static void
note_seconds_left (PierreTimer *timer)
{
  note ("%.0f", pierre_timer_get_remaining_ms (timer) / 1000);
}

static void
test_a_late_handler_reads_the_true_time (void)
{
  gpointer countdown = after (60000, "T");

  on (pierre_timeline_every (timeline, 1000), "emit", note_seconds_left, countdown);
  run_for (1010);
  fake_clock_spend (5000);
  run_for (10);
  assert_notes ("59 54");
}

static void
test_a_suspend_counts_if_asked_to (void)
{
  gpointer timer = after (900000, "T");

  fake_clock_suspend (720000);
  assert_ms (pierre_timer_get_remaining_ms (timer), 180000);

  g_object_set (loop, "count-sleep", FALSE, NULL);
  pierre_timer_restart (timer);
  fake_clock_suspend (720000);
  assert_ms (pierre_timer_get_remaining_ms (timer), 900000);

  g_object_set (loop, "count-sleep", TRUE, NULL);
  fake_clock_suspend_later (1000, 3600000);
  run_for (2000);
  assert_notes ("T1000");
}

static void
test_setting_the_wall_clock_changes_nothing (void)
{
  after (1000, "T");
  fake_clock_step_wall_later (200, 3600000);
  run_for (500);
  fake_clock_step_wall_later (200, -7200000);
  run_for (1000);
  assert_notes ("T1000");
}

static void
test_time_stands_still_when_stopped_or_paused (void)
{
  after (300, "T");
  run_for (100);
  pierre_tick_source_stop (loop);
  g_assert_cmpuint (count_wake_ups (1000), ==, 0);
  pierre_tick_source_start (loop);
  run_for (100);

  pierre_member_set_paused (PIERRE_MEMBER (timeline), TRUE);
  g_assert_cmpuint (count_wake_ups (1000), ==, 0);
  pierre_member_set_paused (PIERRE_MEMBER (timeline), FALSE);
  pierre_timeline_set_time_scale (timeline, 0.5);
  run_for (1000);
  assert_notes ("T2400");
}

static void
test_a_stop_in_a_handler_ends_the_advance (void)
{
  on (after (100, "A"), "timeout", pierre_tick_source_stop, loop);
  after (100, "B");
  run_for (500);
  assert_notes ("A100");

  pierre_tick_source_start (loop);
  run_for (10);
  assert_notes ("B500");
}

static void
test_an_advance_by_hand_skips_nothing (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 10);

  assert_critical ("*stop a real-time loop*", pierre_timeline_advance (timeline, 100));
  pierre_tick_source_stop (loop);
  after (305, "T");
  pierre_timeline_advance (timeline, 105);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 10);

  pierre_tick_source_start (loop);
  run_for (300);
  assert_notes ("T200");
}

static gboolean
agree (void)
{
  return TRUE;
}

static void
assert_polls (gpointer member, guint expected)
{
  run_for (20);
  g_assert_cmpfloat_with_epsilon (count_wake_ups (1000), expected, expected > 5 ? 3.5 : 0.5);

  pierre_member_set_paused (member, TRUE);
  g_assert_cmpuint (count_wake_ups (1000), ==, 0);
  pierre_member_cancel (member);
}

static void
test_a_playback_changes_course_from_the_call (void)
{
  gpointer lap = added (pierre_playback_new (50));
  gpointer track = added (pierre_playback_new (2010));

  on (lap, "ended", note_time, (gpointer) "lap");
  on (lap, "ended", pierre_playback_restart, lap);
  on (track, "ended", note_time, (gpointer) "track");
  pierre_playback_add_marker (track, "m", 10);
  fake_clock_spend (502);
  pierre_playback_set_speed (track, 25);
  run_for (90);
  assert_notes ("lap500 lap550 track580");
}

static void
test_a_frozen_tween_does_not_poll (void)
{
  PierreTimeline *group = pierre_timeline_group (timeline);
  gpointer tween = pierre_tween_new (0, 1, 60000);

  pierre_timeline_add (group, tween);
  g_object_unref (tween);
  pierre_timeline_set_time_scale (group, 0);
  g_assert_cmpuint (count_wake_ups (1000), ==, 0);

  pierre_timeline_set_time_scale (group, 1);
  assert_polls (tween, 60);
}

static void
test_only_four_things_make_it_poll (void)
{
  gpointer member = pierre_timeline_every (timeline, 60000);

  on (member, "query-active", agree, NULL);
  assert_polls (member, 60);
  assert_polls (pierre_timeline_every (timeline, 0), 60);
  assert_polls (
      added (g_object_new (PIERRE_TYPE_TIMER, "duration-ms", 6e4, "notify-progress", TRUE, NULL)),
      60);
  assert_polls (added (pierre_tween_new (0, 1, 60000)), 60);

  assert_polls (pierre_timeline_every (timeline, 400), 2);
  assert_polls (added (g_object_new (PIERRE_TYPE_SPAWNER, "active", FALSE, NULL)), 0);
  member = added (pierre_playback_new (700));
  pierre_playback_add_marker (member, "m", 0);
  pierre_playback_add_marker (member, "m", 300);
  g_object_ref (member);
  assert_polls (member, 2);
  g_object_unref (member);
}

static void
test_a_save_goes_on (void)
{
  g_autoptr (GVariant) state = NULL;

  pierre_member_set_member_name (after (1000, "T"), "tea");
  fake_clock_spend (400);
  state = pierre_member_save_state (PIERRE_MEMBER (timeline));
  run_for (1600);
  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (timeline), state, NULL));
  run_for (1000);
  assert_notes ("T1000 T2600");
}

static void
test_its_timeline_outlives_it (void)
{
  PierreRealTimeLoop *other = pierre_real_time_loop_new ();
  g_autoptr (PierreTimeline) kept = g_object_ref (pierre_real_time_loop_get_timeline (other));
  PierreTimer *timer = pierre_timeline_after (kept, 100);

  g_object_add_weak_pointer (G_OBJECT (other), (gpointer *) &other);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (other));
  g_object_unref (other);
  fake_clock_spend (30);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (other));
  g_assert_null (other);

  pierre_timeline_advance (kept, 20);
  assert_ms (pierre_timer_get_remaining_ms (timer), 50);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/real-time-loop/a-timer-counts-from-the-call", test_a_timer_counts_from_the_call);
  add_test ("/real-time-loop/nothing-is-early-though-others-are-overdue",
            test_nothing_is_early_though_others_are_overdue);
  add_test ("/real-time-loop/a-crowd-shares-wake-ups", test_a_crowd_shares_wake_ups);
  add_test ("/real-time-loop/a-crowd-needs-no-timerfd", test_a_crowd_needs_no_timerfd);
  add_test ("/real-time-loop/a-period-of-a-millisecond-is-no-crowd",
            test_a_period_of_a_millisecond_is_no_crowd);
  add_test ("/real-time-loop/a-debounce-restarts", test_a_debounce_restarts);
  add_test ("/real-time-loop/a-chain-neither-drifts-nor-bursts",
            test_a_chain_neither_drifts_nor_bursts);
  add_test ("/real-time-loop/a-stall-ends-in-no-burst", test_a_stall_ends_in_no_burst);
  add_test ("/real-time-loop/periods-are-counted-once", test_periods_are_counted_once);
  add_test ("/real-time-loop/a-playback-changes-course-from-the-call",
            test_a_playback_changes_course_from_the_call);
  add_test ("/real-time-loop/a-frozen-tween-does-not-poll", test_a_frozen_tween_does_not_poll);
  add_test ("/real-time-loop/a-late-handler-reads-the-true-time",
            test_a_late_handler_reads_the_true_time);
  add_test ("/real-time-loop/a-suspend-counts-if-asked-to", test_a_suspend_counts_if_asked_to);
  add_test ("/real-time-loop/setting-the-wall-clock-changes-nothing",
            test_setting_the_wall_clock_changes_nothing);
  add_test ("/real-time-loop/time-stands-still-when-stopped-or-paused",
            test_time_stands_still_when_stopped_or_paused);
  add_test ("/real-time-loop/a-stop-in-a-handler-ends-the-advance",
            test_a_stop_in_a_handler_ends_the_advance);
  add_test ("/real-time-loop/an-advance-by-hand-skips-nothing",
            test_an_advance_by_hand_skips_nothing);
  add_test ("/real-time-loop/only-four-things-make-it-poll", test_only_four_things_make_it_poll);
  add_test ("/real-time-loop/a-save-goes-on", test_a_save_goes_on);
  add_test ("/real-time-loop/its-timeline-outlives-it", test_its_timeline_outlives_it);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* What each kind of member does after a stall or a suspend, and what wakes the loop. */

#include "running-loop.h"

#define NIGHT_MS (8 * 3600 * 1000.0)

static void
stall_for_a_second (void)
{
  fake_clock_spend (1000);
}

/* Spawners */

static void
close_gate (PierreSpawner *spawner)
{
  pierre_spawner_set_active (spawner, FALSE);
}

static gboolean
open_gate (gpointer spawner)
{
  pierre_spawner_set_active (spawner, TRUE);

  return G_SOURCE_CONTINUE;
}

static gpointer
add_gun (PierreMissedMode missed_mode)
{
  return noted (
      added (g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 250.0, "active", FALSE, "gate-mode",
                           PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "missed-mode", missed_mode, NULL)),
      "G");
}

static void
test_a_throttle_keeps_its_distance (void)
{
  gpointer gun = add_gun (PIERRE_MISSED_MODE_DELAY);
  guint keys = g_timeout_add (5, open_gate, gun);

  on (gun, "emit", close_gate, gun);
  run_for (300);
  fake_clock_spend (800);
  run_for (300);
  assert_notes ("G0 G250 G1100 G1350");
  g_source_remove (keys);
}

static void
test_no_backlog_builds_behind_a_closed_gate (void)
{
  gpointer gun = add_gun (PIERRE_MISSED_MODE_CATCH_UP);

  open_gate (gun);
  run_for (100);
  close_gate (gun);
  fake_clock_spend (1000);
  open_gate (gun);
  run_for (300);
  assert_notes ("G0 G1100 G1350");
}

static void
test_a_gate_that_reopens_brings_no_burst (void)
{
  gpointer spawner = every (100, "S");

  on (spawner, "emit", close_gate, spawner);

  for (guint i = 1; i <= 5; i++)
    on (pierre_timeline_after (timeline, 100 + 10 * i), "timeout", open_gate, spawner);

  fake_clock_spend (180);
  run_for (10);
  assert_notes ("S180");
}

static void
test_every_skips_wherever_it_was_made (void)
{
  PierreTimeline *group = pierre_timeline_new (NULL);
  PierreSpawner *spawner = pierre_timeline_every (group, 1000);

  added (g_object_ref (group));
  g_assert_cmpint (pierre_spawner_get_missed_mode (spawner), ==, PIERRE_MISSED_MODE_AUTO);
  fake_clock_suspend (NIGHT_MS);
  run_for (500);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 1);

  pierre_timeline_remove (timeline, PIERRE_MEMBER (group));
  pierre_timeline_advance (group, 3000);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 4);
  g_object_unref (group);
}

static void
test_a_spawner_that_the_app_made_emits_once (void)
{
  g_autoptr (PierreTimeline) group = pierre_real_time_group ();
  g_autoptr (PierreSpawner) plain = pierre_spawner_new (1000);
  g_autoptr (PierreSpawner) income = pierre_spawner_new (1000);

  pierre_spawner_set_missed_mode (income, PIERRE_MISSED_MODE_CATCH_UP);
  pierre_timeline_add (group, PIERRE_MEMBER (plain));
  pierre_timeline_add (group, PIERRE_MEMBER (income));
  fake_clock_suspend (3600000);
  run_for (500);

  g_assert_cmpuint (pierre_spawner_get_emit_count (plain), ==, 1);
  g_assert_cmpuint (pierre_spawner_get_emit_count (income), ==, 3600);
  pierre_member_cancel (PIERRE_MEMBER (group));
}

static void
test_the_default_catches_up_on_a_stopped_loop (void)
{
  gpointer spawner = added (pierre_spawner_new (1000));

  pierre_tick_source_stop (loop);
  pierre_timeline_advance (timeline, 5000);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 5);
}

static void
test_a_restore_brings_back_each_mode (void)
{
  for (guint i = 0; i < 16; i++)
    {
      gpointer saved = added (g_object_new (PIERRE_TYPE_SPAWNER, "missed-mode", i / 4, NULL));
      gpointer restored = added (g_object_new (PIERRE_TYPE_SPAWNER, "missed-mode", i % 4, NULL));
      g_autoptr (GVariant) state = pierre_member_save_state (saved);

      g_assert_true (pierre_member_restore_state (restored, state, NULL));
      g_assert_cmpint (pierre_spawner_get_missed_mode (restored), ==, i / 4);
    }
}

/* Timer sets */

static void
note_due (PierreTimerSet *set)
{
  gsize n_due;
  const double *late_ms = pierre_timer_set_get_due_late_ms (set, &n_due);

  note ("%" G_GSIZE_FORMAT "x%.0f", n_due, floor (late_ms[n_due - 1] / 10) * 10);
}

static gpointer
add_set (guint n_ids, double period_ms)
{
  gpointer set = added (pierre_timer_set_new ());

  for (guint32 id = 0; id < n_ids; id++)
    pierre_timer_set_start_repeating (set, id, period_ms);

  on (set, "due", note_due, set);

  return set;
}

static void
test_an_id_is_listed_once (void)
{
  gpointer set = add_set (10000, 1000);

  fake_clock_suspend (NIGHT_MS + 300);
  run_for (500);
  assert_notes ("10000x28799300");
  g_assert_cmpfloat_with_epsilon (pierre_timer_set_get_remaining_ms (set, 7), 200, 1);

  run_for (500);
  assert_notes ("10000x0");
}

static void
test_a_look_at_a_set_lists_no_id_twice (void)
{
  gpointer set = add_set (3, 1000);

  for (guint i = 0; i < 3; i++)
    {
      fake_clock_spend (5000);
      g_assert_cmpuint (pierre_timer_set_get_count (set), ==, 3);
    }

  fake_clock_spend (5000);
  g_object_ref (set);
  pierre_member_cancel (set);
  g_assert_true (pierre_timer_set_contains (set, 0));
  added (set);

  run_for (500);
  assert_notes ("3x19000");
}

static void
stop_id_2 (PierreTimerSet *set)
{
  pierre_timer_set_stop (set, 2);
}

static void
stall_briefly (void)
{
  fake_clock_spend (60);
}

static void
test_a_slow_handler_lets_no_id_jump_the_queue (void)
{
  gpointer set = add_set (0, 0);

  pierre_timer_set_start (set, 1, 10);
  pierre_timer_set_start (set, 2, 50);
  on (pierre_timeline_after (timeline, 10), "timeout", stall_briefly, NULL);
  on (pierre_timeline_after (timeline, 20), "timeout", stop_id_2, set);
  run_for (100);
  assert_notes ("1x0");
}

static void
test_an_id_that_is_stopped_late_is_not_listed (void)
{
  gpointer set = add_set (3, 1000);

  fake_clock_spend (5000);
  stop_id_2 (set);
  run_for (10);
  assert_notes ("2x4000");
}

/* Playbacks */

static gpointer
animate_to_and_fro (PierreSpawner *target, guint *sets)
{
  gpointer tween = pierre_timeline_animate (timeline, G_OBJECT (target), "interval-ms", 500, 500);

  pierre_playback_set_repeat_mode (tween, PIERRE_REPEAT_MODE_ALTERNATE);
  pierre_playback_add_marker (tween, "middle", 250);
  count_signal (target, "notify::interval-ms", sets);

  return tween;
}

static void
test_a_property_is_set_once (void)
{
  g_autoptr (PierreSpawner) target = pierre_spawner_new (0);
  guint sets = 0, others = 0;

  count_signal (animate_to_and_fro (target, &sets), "marker::other", &others);
  fake_clock_suspend (NIGHT_MS + 1600);
  g_assert_cmpuint (count_wake_ups (10), ==, 0);

  g_assert_cmpuint (sets, ==, 1);
  g_assert_cmpfloat_with_epsilon (pierre_spawner_get_interval_ms (target), 400, 1);
}

static void
test_a_tween_that_plays_once_ends_on_its_value (void)
{
  g_autoptr (PierreSpawner) target = pierre_spawner_new (0);

  pierre_timeline_animate (timeline, G_OBJECT (target), "interval-ms", 7, 500);
  fake_clock_suspend (NIGHT_MS);
  run_for (10);
  assert_ms (pierre_spawner_get_interval_ms (target), 7);
}

/* Together */

static void
test_a_stall_in_a_handler_ends_in_no_burst (void)
{
  gpointer timer;

  on (pierre_timeline_after (timeline, 300), "timeout", stall_for_a_second, NULL);
  timer = after (300, "T");
  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  on (timer, "timeout", note_times_finished, timer);
  every (300, "S");
  add_set (1, 300);

  run_for (1510);
  assert_notes ("T1300 x4 S1300 1x1000 T1500 x1 S1500 1x0");
}

static void
test_a_stall_in_its_own_handler_ends_in_one_emit (void)
{
  gpointer spawner = every (300, "S");
  gulong handler = on (spawner, "emit", stall_for_a_second, NULL);

  run_for (310);
  g_signal_handler_disconnect (spawner, handler);
  run_for (210);
  assert_notes ("S300 S1300 S1500");
}

/* Wake-ups */

static gboolean
agree (void)
{
  return TRUE;
}

static void
add_all_that_polls (PierreTimeline *group)
{
  gpointer set = pierre_timer_set_new ();
  gpointer playback = pierre_playback_new (0);

  on (pierre_timeline_every (group, 60000), "query-active", agree, NULL);
  pierre_timeline_every (group, 0);
  pierre_timer_set_notify_progress (pierre_timeline_after (group, 60000), TRUE);
  pierre_timer_set_mode (pierre_timeline_after (group, 0), PIERRE_TIMER_MODE_REPEATING);

  pierre_timer_set_start_repeating (set, 1, 0);
  pierre_timeline_add (group, set);
  g_object_unref (set);

  pierre_playback_set_repeat_mode (playback, PIERRE_REPEAT_MODE_LOOP);
  pierre_timeline_add (group, playback);
  g_object_unref (playback);
}

static void
test_nothing_polls_at_a_scale_of_0 (void)
{
  PierreTimeline *group = pierre_timeline_group (timeline);
  PierreTimeline *frozen[] = { group, timeline };

  add_all_that_polls (pierre_timeline_group (group));

  for (guint i = 0; i < G_N_ELEMENTS (frozen); i++)
    {
      run_for (50);
      pierre_timeline_set_time_scale (frozen[i], 0);
      run_for (50);
      g_assert_cmpuint (count_wake_ups (1000), ==, 0);

      pierre_timeline_set_time_scale (frozen[i], 1);
      g_assert_cmpfloat_with_epsilon (count_wake_ups (1000), 60, 3);
    }
}

static void
test_a_trigger_needs_no_time (void)
{
  gpointer gun = add_gun (PIERRE_MISSED_MODE_CATCH_UP);

  pierre_timeline_set_time_scale (timeline, 0);
  run_for (100);
  pierre_spawner_trigger (gun);
  run_for (100);
  assert_notes ("G100");
}

static void
test_a_slow_root_sleeps_until_time_has_passed (void)
{
  gpointer playback;
  guint markers = 0;

  pierre_timeline_set_time_scale (timeline, 1e-9);
  playback = added (pierre_playback_new (1000));
  pierre_playback_add_marker (playback, "start", 0);
  count_signal (playback, "marker", &markers);

  g_assert_cmpuint (count_wake_ups (3000), ==, 1);
  g_assert_cmpuint (markers, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/stalls/a-throttle-keeps-its-distance", test_a_throttle_keeps_its_distance);
  add_test ("/stalls/no-backlog-builds-behind-a-closed-gate",
            test_no_backlog_builds_behind_a_closed_gate);
  add_test ("/stalls/a-gate-that-reopens-brings-no-burst",
            test_a_gate_that_reopens_brings_no_burst);
  add_test ("/stalls/every-skips-wherever-it-was-made", test_every_skips_wherever_it_was_made);
  add_test ("/stalls/a-spawner-that-the-app-made-emits-once",
            test_a_spawner_that_the_app_made_emits_once);
  add_test ("/stalls/the-default-catches-up-on-a-stopped-loop",
            test_the_default_catches_up_on_a_stopped_loop);
  add_test ("/stalls/a-restore-brings-back-each-mode", test_a_restore_brings_back_each_mode);
  add_test ("/stalls/an-id-that-is-stopped-late-is-not-listed",
            test_an_id_that_is_stopped_late_is_not_listed);
  add_test ("/stalls/an-id-is-listed-once", test_an_id_is_listed_once);
  add_test ("/stalls/a-look-at-a-set-lists-no-id-twice", test_a_look_at_a_set_lists_no_id_twice);
  add_test ("/stalls/a-slow-handler-lets-no-id-jump-the-queue",
            test_a_slow_handler_lets_no_id_jump_the_queue);
  add_test ("/stalls/a-property-is-set-once", test_a_property_is_set_once);
  add_test ("/stalls/a-tween-that-plays-once-ends-on-its-value",
            test_a_tween_that_plays_once_ends_on_its_value);
  add_test ("/stalls/a-stall-in-a-handler-ends-in-no-burst",
            test_a_stall_in_a_handler_ends_in_no_burst);
  add_test ("/stalls/a-stall-in-its-own-handler-ends-in-one-emit",
            test_a_stall_in_its_own_handler_ends_in_one_emit);
  add_test ("/stalls/nothing-polls-at-a-scale-of-0", test_nothing_polls_at_a_scale_of_0);
  add_test ("/stalls/a-trigger-needs-no-time", test_a_trigger_needs_no_time);
  add_test ("/stalls/a-slow-root-sleeps-until-time-has-passed",
            test_a_slow_root_sleeps_until_time_has_passed);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "running-loop.h"

static void
test_eight_sensors_share_their_wake_ups (void)
{
  gpointer sensors[8];
  guint emits[8] = { 0 };
  guint wake_ups;

  align_with_slack (1000);

  for (guint i = 0; i < 8; i++)
    {
      run_for (100);
      sensors[i] = pierre_timeline_every (timeline, 1000);
    }

  for (guint i = 0; i < 8; i++)
    count_signal (sensors[i], "emit", &emits[i]);

  wake_ups = count_wake_ups (5000);
  g_assert_true (wake_ups == 4 || wake_ups == 5);

  for (guint i = 0; i < 8; i++)
    g_assert_true (emits[i] == 4 || emits[i] == 5);
}

static void
test_a_wake_up_waits_for_the_next_multiple (void)
{
  gpointer timer;

  align_with_slack (500);
  after (500, "A");
  after (501, "B");
  timer = after (1200, "C");
  on (timer, "timeout", note_late, timer);

  g_assert_cmpuint (count_wake_ups (3000), ==, 3);
  assert_notes ("A500 B1000 C1500 late300");
  g_assert_false (has_timeout (NULL));
}

static void
test_loops_share_wake_ups_on_either_clock (void)
{
  PierreTickSource *others[2];

  fake_clock_suspend (12345.678);
  align_with_slack (1000);

  for (guint i = 0; i < 2; i++)
    {
      fake_clock_spend (130);
      others[i] = g_object_new (PIERRE_TYPE_REAL_TIME_LOOP, "slack-ms", 1000.0, "count-sleep",
                                i == 0, NULL);
      pierre_tick_source_start (others[i]);
      noted (pierre_timeline_after (pierre_real_time_loop_get_timeline ((gpointer) others[i]), 200),
             "T");
    }

  after (50, "T");
  g_assert_cmpuint (count_wake_ups (3000), ==, 1);
  assert_notes ("T1000 T1000 T1000");

  for (guint i = 0; i < 2; i++)
    {
      pierre_tick_source_stop (others[i]);
      g_assert_finalize_object (others[i]);
    }
}

static void
chain (void)
{
  on (after (1300, "T"), "timeout", chain, NULL);
}

static void
test_a_chain_does_not_drift (void)
{
  align_with_slack (1000);
  chain ();
  run_for (4100);
  assert_notes ("T2000 T3000 T4000");

  run_for (124000);
  g_free (take_notes ());
  run_for (2000);
  assert_notes ("T129000 T130000");
}

static void
test_lateness_counts_from_the_wake_up (void)
{
  align_with_slack (1000);
  chain ();

  /* Due at 1,300, put off to 2,000, and 90 late: the next is due at 2,600. */
  fake_clock_spend (2090);
  run_for (1000);
  assert_notes ("T2090 T3000");

  /* Due at 3,900, put off to 4,000, and 800 late: the next is due at 6,100. */
  fake_clock_spend (1710);
  run_for (2300);
  assert_notes ("T4800 T7000");
}

/* Each wake-up comes a moment after the next period of these has ended too. */
static void
test_a_period_as_long_as_the_slack_loses_none (void)
{
  guint emits = 0, timeouts = 0, reports = 0;
  gpointer timer, set;

  align_with_slack (1000);
  fake_clock_spend (0.01);
  count_signal (pierre_timeline_every (timeline, 1000), "emit", &emits);
  timer = added (pierre_timer_new (1000, PIERRE_TIMER_MODE_REPEATING));
  count_signal (timer, "timeout", &timeouts);
  set = added (pierre_timer_set_new ());
  pierre_timer_set_start_repeating (set, 1, 1000);
  count_signal (set, "due", &reports);

  run_for (21500);
  g_assert_cmpuint (emits, ==, 20);
  g_assert_cmpuint (timeouts, ==, 20);
  g_assert_cmpuint (reports, ==, 20);
}

static void
test_a_shorter_period_comes_once_in_a_wake_up (void)
{
  gpointer timer;

  align_with_slack (1000);
  every (100, "S");
  timer = noted (added (pierre_timer_new (250, PIERRE_TIMER_MODE_REPEATING)), "T");
  on (timer, "timeout", note_times_finished, timer);
  run_for (2100);
  assert_notes ("S1000 T1000 x4 S2000 T2000 x4");
}

static void
test_a_spawner_counts_from_before_its_first_wake_up (void)
{
  gpointer renamed, opened;

  align_with_slack (1000);
  fake_clock_spend (10);
  renamed = every (1200, "R");
  opened = every (1200, "O");
  pierre_spawner_set_active (opened, FALSE);
  run_for (900);
  pierre_member_set_member_name (renamed, "renamed");
  pierre_spawner_set_active (opened, TRUE);
  run_for (2200);
  assert_notes ("R2000 O3000 R3000");
}

/* Its first cycle has yet to be chosen, and a shorter one must not begin before the change. */
static void
test_a_change_before_that_counts_from_the_call (void)
{
  gpointer spawners[4];

  align_with_slack (1000);
  fake_clock_spend (10);

  for (guint i = 0; i < G_N_ELEMENTS (spawners); i++)
    spawners[i] = added (pierre_spawner_new (5000));

  fake_clock_spend (940);
  g_object_set (noted (spawners[0], "I"), "interval-ms", 600.0, NULL);
  g_object_set (noted (spawners[1], "F"), "first-interval-ms", 600.0, NULL);
  g_object_set (noted (spawners[2], "R"), "ramp-to-ms", 600.0, "ramp-duration-ms", 1.0, NULL);
  g_object_set (spawners[3], "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, NULL);
  run_for (1100);
  assert_notes ("I2000 F2000 R2000");
  g_assert_cmpfloat_with_epsilon (pierre_spawner_get_remaining_ms (spawners[3]), 3900, 2);
}

static void
quick_chain (void)
{
  on (after (300, "T"), "timeout", quick_chain, NULL);
}

/* The first tween outlasts the stall, and the second ends in it. */
static void
test_a_wake_up_that_was_not_put_off_can_be_late (void)
{
  for (guint tween_ms = 10000; tween_ms >= 100; tween_ms /= 100)
    {
      align_with_slack (60000);
      added (pierre_tween_new (0, 1, tween_ms));
      quick_chain ();
      fake_clock_spend (5000);
      run_for (100);
      assert_notes ("T5000");
      pierre_timeline_clear (timeline);
    }
}

static void
test_only_a_playing_tween_ignores_it (void)
{
  PierreTimeline *frozen = pierre_timeline_group (timeline);
  gpointer tween = pierre_tween_new (0, 1, 60000);

  align_with_slack (1000);
  pierre_timeline_set_time_scale (frozen, 0);
  pierre_timeline_add (frozen, tween);
  g_object_unref (tween);
  pierre_timeline_every (timeline, 0);
  g_assert_cmpuint (count_wake_ups (3500), <=, 4);

  on (added (pierre_tween_new (0, 1, 1000)), "ended", note_time, (gpointer) "ended");
  g_assert_cmpfloat_with_epsilon (count_wake_ups (1010), 61, 2.5);
  assert_notes ("ended4500");

  g_assert_cmpuint (count_wake_ups (3000), ==, 3);
}

static void
test_a_change_applies_to_the_pending_wake_up (void)
{
  align_with_slack (60000);
  after (300, "T");
  run_for (200);
  g_object_set (loop, "slack-ms", 250.0, NULL);
  run_for (400);
  after (100, "U");
  g_object_set (loop, "slack-ms", 0.0, NULL);
  run_for (400);
  assert_notes ("T500 U700");

  assert_critical ("*slack_ms*", pierre_real_time_loop_set_slack_ms ((gpointer) loop, 60001));
  g_assert_cmpfloat (pierre_real_time_loop_get_slack_ms ((gpointer) loop), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/slack/eight-sensors-share-their-wake-ups", test_eight_sensors_share_their_wake_ups);
  add_test ("/slack/a-wake-up-waits-for-the-next-multiple",
            test_a_wake_up_waits_for_the_next_multiple);
  add_test ("/slack/loops-share-wake-ups-on-either-clock",
            test_loops_share_wake_ups_on_either_clock);
  add_test ("/slack/a-chain-does-not-drift", test_a_chain_does_not_drift);
  add_test ("/slack/lateness-counts-from-the-wake-up", test_lateness_counts_from_the_wake_up);
  add_test ("/slack/a-period-as-long-as-the-slack-loses-none",
            test_a_period_as_long_as_the_slack_loses_none);
  add_test ("/slack/a-shorter-period-comes-once-in-a-wake-up",
            test_a_shorter_period_comes_once_in_a_wake_up);
  add_test ("/slack/a-spawner-counts-from-before-its-first-wake-up",
            test_a_spawner_counts_from_before_its_first_wake_up);
  add_test ("/slack/a-change-before-that-counts-from-the-call",
            test_a_change_before_that_counts_from_the_call);
  add_test ("/slack/a-wake-up-that-was-not-put-off-can-be-late",
            test_a_wake_up_that_was_not_put_off_can_be_late);
  add_test ("/slack/only-a-playing-tween-ignores-it", test_only_a_playing_tween_ignores_it);
  add_test ("/slack/a-change-applies-to-the-pending-wake-up",
            test_a_change_applies_to_the_pending_wake_up);

  return g_test_run ();
}

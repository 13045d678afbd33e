/* SPDX-License-Identifier: MIT */

/* What a timer and a spawner read and notify on the real clock. */

#include "running-loop.h"

#define assert_about(actual, expected) g_assert_cmpfloat_with_epsilon (actual, expected, 1)

static void
test_a_new_spawner_reads_its_interval (void)
{
  g_autoptr (PierreTimeline) group = pierre_real_time_group ();
  PierreSpawner *spawner = pierre_timeline_every (group, 5000);

  assert_about (pierre_spawner_get_remaining_ms (spawner), 5000);
  fake_clock_spend (300);
  assert_about (pierre_spawner_get_remaining_ms (spawner), 4700);
  run_for (200);
  assert_about (pierre_spawner_get_remaining_ms (spawner), 4500);
  pierre_spawner_restart (spawner);
  assert_about (pierre_spawner_get_remaining_ms (spawner), 5000);
  pierre_member_cancel (PIERRE_MEMBER (group));
}

static void
test_so_it_does_under_a_slack (void)
{
  gpointer spawner;

  align_with_slack (1000);
  run_for (100);
  spawner = every (5000, "S");
  run_for (400);
  assert_about (pierre_spawner_get_remaining_ms (spawner), 4600);
}

/* A repeating timer */

/* It is 250 into its fourth period, and the main loop has yet to find that. */
static gpointer
add_overdue_timer (void)
{
  gpointer timer = after (1000, "T");

  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  on (timer, "timeout", note_times_finished, timer);
  on (timer, "timeout", note_late, timer);
  fake_clock_spend (3250);

  return timer;
}

static void
test_an_overdue_timer_reads_its_present_period (void)
{
  gpointer timer = add_overdue_timer ();

  assert_ms (pierre_timer_get_remaining_ms (timer), 750);
  assert_ms (pierre_timer_get_fraction (timer), 0.25);

  pierre_member_set_paused (timer, TRUE);
  run_for (1000);
  assert_ms (pierre_timer_get_remaining_ms (timer), 750);
  pierre_member_set_paused (timer, FALSE);
  run_for (760);
  assert_notes ("T4250 x3 late2250 T5000 x1 late0");
}

static void
test_a_new_remaining_time_keeps_the_timeout (void)
{
  gpointer timer = add_overdue_timer ();

  pierre_timer_set_remaining_ms (timer, 5);
  pierre_timer_set_remaining_ms (timer, 1500);
  assert_ms (pierre_timer_get_remaining_ms (timer), 1500);
  fake_clock_spend (50);
  run_for (1460);
  assert_notes ("T3300 x3 late2300 T4750 x1 late0");
}

static void
test_a_second_stall_adds_no_timeout (void)
{
  pierre_timer_set_remaining_ms (add_overdue_timer (), 500);
  fake_clock_spend (2000);
  run_for (10);
  assert_notes ("T5250 x5 late4250");
}

static void
test_a_new_duration_keeps_it_too (void)
{
  gpointer timer = add_overdue_timer ();

  pierre_timer_set_duration_ms (timer, 60000);
  assert_ms (pierre_timer_get_remaining_ms (timer), 59750);
  pierre_timer_set_duration_ms (timer, 100);
  run_for (110);
  assert_notes ("T3250 x3 late2250 T3350 x1 late0");
}

static void
test_restart_and_stop_drop_it (void)
{
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (PierreMember) timer = g_object_ref (add_overdue_timer ());

      if (i / 2)
        pierre_timer_set_remaining_ms (PIERRE_TIMER (timer), 500);

      (i % 2 ? pierre_timer_restart : pierre_timer_stop) (PIERRE_TIMER (timer));
      run_for (900);
      assert_notes ("");
      pierre_member_cancel (timer);
    }
}

static void
test_a_save_keeps_it_through_the_time_away (void)
{
  gpointer timer = named (add_overdue_timer (), "round");
  g_autoptr (GVariant) state = NULL;

  pierre_timer_set_remaining_ms (timer, 5000);
  state = pierre_real_time_loop_save_state (PIERRE_REAL_TIME_LOOP (loop));
  pierre_timer_stop (timer);
  fake_clock_spend (1000);

  g_assert_true (pierre_real_time_loop_restore_state (PIERRE_REAL_TIME_LOOP (loop), state, NULL));
  assert_about (pierre_timer_get_remaining_ms (timer), 4000);
  run_for (10);
  assert_notes ("T4250 x3 late3250");
}

/* A binding */

static guint
count_turns (guint ms)
{
  gint64 end_us = g_get_monotonic_time () + ms * G_TIME_SPAN_MILLISECOND;
  guint turns = 0;

  for (; g_get_monotonic_time () < end_us; turns++)
    g_main_context_iteration (NULL, TRUE);

  return turns;
}

static void
test_looking_takes_no_turn_of_the_main_loop (void)
{
  gpointer timer = after (1000, "T");

  g_main_context_iteration (NULL, FALSE);
  pierre_timer_restart (timer);
  g_assert_cmpuint (count_turns (1000), ==, 1);
  assert_notes ("T1000");
  g_assert_cmpint (pierre_tick_source_get_tick_number (loop), ==, 0);
}

static void
test_it_polls_while_it_has_a_handler (void)
{
  g_autoptr (PierreTimeline) group = pierre_real_time_group ();
  gpointer timer = pierre_timeline_after (group, 60000);
  guint notified = 0;

  count_signal (timer, "notify::fraction", &notified);
  g_assert_cmpfloat_with_epsilon (count_wake_ups (1000), 60, 2);
  g_assert_cmpfloat_with_epsilon (notified, 60, 2);

  g_signal_handlers_disconnect_by_data (timer, &notified);
  g_assert_cmpuint (count_wake_ups (1000), <=, 1);
  pierre_member_cancel (PIERRE_MEMBER (group));
}

static void
start_bound_timer (guint *notified)
{
  count_signal (pierre_timeline_after (timeline, 500), "notify::fraction", notified);
}

static void
test_one_that_a_handler_starts_is_looked_at_too (void)
{
  guint notified = 0;

  on (pierre_timeline_after (timeline, 100), "timeout", start_bound_timer, &notified);
  run_for (1000);
  g_assert_cmpfloat_with_epsilon (notified, 31, 2);
}

static void
test_a_stopped_loop_looks_once_it_is_started (void)
{
  gpointer timer;
  guint notified = 0;

  pierre_tick_source_stop (loop);
  timer = pierre_timeline_after (timeline, 500);
  run_for (100);
  pierre_tick_source_start (loop);
  count_signal (timer, "notify::fraction", &notified);
  run_for (250);
  g_assert_cmpfloat_with_epsilon (notified, 15, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/readings-on-clock/a-new-spawner-reads-its-interval",
            test_a_new_spawner_reads_its_interval);
  add_test ("/readings-on-clock/so-it-does-under-a-slack", test_so_it_does_under_a_slack);
  add_test ("/readings-on-clock/an-overdue-timer-reads-its-present-period",
            test_an_overdue_timer_reads_its_present_period);
  add_test ("/readings-on-clock/a-new-remaining-time-keeps-the-timeout",
            test_a_new_remaining_time_keeps_the_timeout);
  add_test ("/readings-on-clock/a-second-stall-adds-no-timeout",
            test_a_second_stall_adds_no_timeout);
  add_test ("/readings-on-clock/a-new-duration-keeps-it-too", test_a_new_duration_keeps_it_too);
  add_test ("/readings-on-clock/restart-and-stop-drop-it", test_restart_and_stop_drop_it);
  add_test ("/readings-on-clock/a-save-keeps-it-through-the-time-away",
            test_a_save_keeps_it_through_the_time_away);
  add_test ("/readings-on-clock/looking-takes-no-turn-of-the-main-loop",
            test_looking_takes_no_turn_of_the_main_loop);
  add_test ("/readings-on-clock/it-polls-while-it-has-a-handler",
            test_it_polls_while_it_has_a_handler);
  add_test ("/readings-on-clock/one-that-a-handler-starts-is-looked-at-too",
            test_one_that_a_handler_starts_is_looked_at_too);
  add_test ("/readings-on-clock/a-stopped-loop-looks-once-it-is-started",
            test_a_stopped_loop_looks_once_it_is_started);

  return g_test_run ();
}

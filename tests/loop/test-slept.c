/* SPDX-License-Identifier: MIT */

#include "running-loop.h"

static void
note_slept (gpointer unused, double ms)
{
  note ("slept%.0f", ms);
  note_time ("at");
}

static void
listen (void)
{
  on (loop, "slept", note_slept, NULL);
}

static void
test_it_comes_though_nothing_is_due (void)
{
  listen ();
  note_signal (loop, "tick", "tick");

  for (int count_sleep = 0; count_sleep < 2; count_sleep++)
    {
      g_object_set (loop, "count-sleep", count_sleep, NULL);
      g_assert_false (has_timeout (NULL));
      fake_clock_suspend_later (300, 3600000);
      g_assert_cmpuint (count_wake_ups (1000), ==, 1);
    }

  pierre_member_set_paused (PIERRE_MEMBER (timeline), TRUE);
  fake_clock_suspend_later (300, 1000);
  run_for (1000);
  assert_notes ("slept3600000 at300 slept3600000 at1300 slept1000 at2300");
}

static void
test_it_comes_before_any_member (void)
{
  listen ();
  after (5000, "T");
  fake_clock_suspend_later (300, 60000);
  run_for (1000);
  assert_notes ("slept60000 at300 T300");
}

static void
test_a_slack_does_not_put_it_off (void)
{
  listen ();
  align_with_slack (1000);
  after (60100, "T");
  fake_clock_suspend_later (300, 60000);
  run_for (1100);
  assert_notes ("slept60000 at300 T1000");
}

static void
test_a_break_reminder_starts_over (void)
{
  gpointer reminder = after (5000, "T");

  on (loop, "slept", pierre_timer_restart, reminder);
  fake_clock_suspend_later (4000, 1050);
  run_for (10000);
  assert_notes ("T9000");
}

static void
test_nothing_else_is_a_suspend (void)
{
  listen ();

  for (guint i = 0; i < 3; i++)
    {
      fake_clock_suspend_later (100, 999);
      run_for (200);
    }

  fake_clock_step_wall_later (100, 3600000);
  run_for (200);
  fake_clock_spend (5000);
  run_for (10);

  pierre_tick_source_stop (loop);
  fake_clock_suspend (60000);
  pierre_tick_source_start (loop);
  after (10, "T");
  run_for (20);
  assert_notes ("T5820");
}

static void
suspend_in_a_dialog (gpointer object)
{
  g_signal_handlers_disconnect_by_func (object, suspend_in_a_dialog, object);
  fake_clock_suspend_later (100, 60000);
  run_for (500);
  note ("closed");
}

static void
test_it_waits_for_a_nested_main_loop (void)
{
  gpointer timer = pierre_timeline_after (timeline, 100);

  listen ();
  on (timer, "timeout", suspend_in_a_dialog, timer);
  after (30000, "T");
  run_for (1000);
  assert_notes ("closed slept60000 at600 T600");

  on (loop, "tick", suspend_in_a_dialog, loop);
  on (loop, "slept", suspend_in_a_dialog, loop);
  after (30000, "T");
  fake_clock_suspend (2000);
  run_for (1000);
  assert_notes ("slept2000 at1000 closed slept60000 at1500 T1500");

  on (loop, "tick", suspend_in_a_dialog, loop);
  after (100, "T");
  run_for (1000);
  assert_notes ("closed slept60000 at2600 T2600");
}

static void
test_a_stop_in_its_handler_holds_the_members (void)
{
  on (loop, "slept", pierre_tick_source_stop, loop);
  after (5000, "T");
  fake_clock_suspend (60000);
  run_for (100);
  assert_notes ("");

  pierre_tick_source_start (loop);
  run_for (10);
  assert_notes ("T100");
}

static void
test_without_a_timerfd_it_waits_for_a_wake_up (void)
{
  listen ();
  pierre_tick_source_stop (loop);
  fake_clock_refuse_timerfds (TRUE);
  pierre_tick_source_start (loop);
  g_assert_false (has_timeout (NULL));

  fake_clock_suspend_later (100, 60000);
  run_for (500);
  fake_clock_refuse_timerfds (FALSE);
  run_for (10);
  assert_notes ("slept60000 at500");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/slept/it-comes-though-nothing-is-due", test_it_comes_though_nothing_is_due);
  add_test ("/slept/it-comes-before-any-member", test_it_comes_before_any_member);
  add_test ("/slept/a-slack-does-not-put-it-off", test_a_slack_does_not_put_it_off);
  add_test ("/slept/a-break-reminder-starts-over", test_a_break_reminder_starts_over);
  add_test ("/slept/nothing-else-is-a-suspend", test_nothing_else_is_a_suspend);
  add_test ("/slept/it-waits-for-a-nested-main-loop", test_it_waits_for_a_nested_main_loop);
  add_test ("/slept/a-stop-in-its-handler-holds-the-members",
            test_a_stop_in_its_handler_holds_the_members);
  add_test ("/slept/without-a-timerfd-it-waits-for-a-wake-up",
            test_without_a_timerfd_it_waits_for_a_wake_up);

  return g_test_run ();
}

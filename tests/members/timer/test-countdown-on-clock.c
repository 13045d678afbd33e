/* SPDX-License-Identifier: MIT */

/* Timer:notify-every-ms on the real clock. */

#include "running-loop.h"

static void
note_remaining (PierreTimer *timer)
{
  double remaining_ms = pierre_timer_get_remaining_ms (timer);

  if (remaining_ms == round (remaining_ms))
    note ("%.0f", remaining_ms);
  else
    note ("~%.0f", ceil (remaining_ms / 10) * 10);
}

static gpointer
countdown (double ms, double every_ms)
{
  gpointer timer = after (ms, "T");

  pierre_timer_set_notify_every_ms (timer, every_ms);
  on (timer, "notify::remaining-ms", note_remaining, timer);

  return timer;
}

static void
test_it_wakes_for_each_multiple_alone (void)
{
  countdown (3500, 1000);
  g_assert_cmpuint (count_wake_ups (5000), ==, 4);
  assert_notes ("3000 2000 1000 0 T3500");
}

static void
test_a_stall_ends_in_one_notification (void)
{
  countdown (60000, 1000);
  fake_clock_spend (5500.5);
  run_for (600);
  assert_notes ("~54500 54000");

  /* The last of those passed is still on time. */
  fake_clock_spend (2950);
  run_for (10);
  assert_notes ("51000");

  fake_clock_suspend (3600000);
  run_for (10);
  assert_notes ("0 T9060");
}

static void
stall (void)
{
  fake_clock_spend (5500.5);
}

static void
test_so_does_a_stall_within_the_wake_up (void)
{
  on (pierre_timeline_after (timeline, 999.99), "timeout", stall, NULL);
  countdown (60000, 1000);
  run_for (7100);
  assert_notes ("~53500 53000");
}

static void
test_a_repeating_timer_shows_its_present_period (void)
{
  gpointer timer = countdown (3000, 1000);

  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  on (timer, "timeout", note_times_finished, timer);
  fake_clock_spend (10500.5);
  run_for (1600);
  assert_notes ("T10500 x3 ~1500 1000 T12000 x1 3000");
}

static void
test_a_slack_keeps_the_multiples_exact (void)
{
  align_with_slack (1000);
  fake_clock_spend (50);
  countdown (2500, 100);
  g_assert_cmpuint (count_wake_ups (4000), ==, 3);
  assert_notes ("1600 600 0 T3000");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/countdown-on-clock/it-wakes-for-each-multiple-alone",
            test_it_wakes_for_each_multiple_alone);
  add_test ("/countdown-on-clock/a-stall-ends-in-one-notification",
            test_a_stall_ends_in_one_notification);
  add_test ("/countdown-on-clock/so-does-a-stall-within-the-wake-up",
            test_so_does_a_stall_within_the_wake_up);
  add_test ("/countdown-on-clock/a-repeating-timer-shows-its-present-period",
            test_a_repeating_timer_shows_its_present_period);
  add_test ("/countdown-on-clock/a-slack-keeps-the-multiples-exact",
            test_a_slack_keeps_the_multiples_exact);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* Timer:notify-every-ms in game time. */

#include "support.h"

static PierreTimeline *timeline;

static void
note_remaining (PierreTimer *timer)
{
  note ("%.17g", pierre_timer_get_remaining_ms (timer));
}

static gpointer
noted (gpointer timer, double every_ms)
{
  pierre_timer_set_notify_every_ms (timer, every_ms);
  on (timer, "notify::remaining-ms", note_remaining, timer);
  note_signal (timer, "timeout", "timeout");

  return timer;
}

static gpointer
countdown (double ms, double every_ms)
{
  return noted (pierre_timeline_after (timeline, ms), every_ms);
}

static void
pause_timer (PierreTimer *timer)
{
  pierre_member_set_paused (PIERRE_MEMBER (timer), TRUE);
}

static void
test_through_a_pause (void)
{
  gpointer timer = countdown (3000, 1000);

  pierre_timeline_advance (timeline, 2500);
  pierre_member_set_paused (PIERRE_MEMBER (timer), TRUE);
  pierre_timeline_advance (timeline, 900);
  pierre_member_set_paused (PIERRE_MEMBER (timer), FALSE);
  pierre_timeline_advance (timeline, 500);
  assert_notes ("2000 1000 500 0 timeout");
}

static void
note_fraction (PierreTimer *timer)
{
  note ("%g", pierre_timer_get_fraction (timer));
}

static void
test_the_fraction_comes_too (void)
{
  gpointer timer = countdown (4000, 2000);

  on (timer, "notify::fraction", note_fraction, timer);
  note_signal (timer, "notify::finished", "finished");
  pierre_timeline_advance (timeline, 9000);
  assert_notes ("2000 0.5 0 1 finished timeout");
}

static void
test_in_the_order_of_the_tree (void)
{
  PierreTimeline *group;

  note_signal (pierre_timeline_every (timeline, 500), "emit", "before");
  group = pierre_timeline_group (timeline);
  pierre_timeline_set_time_scale (group, 3);
  noted (pierre_timeline_after (group, 2500), 1000);
  note_signal (pierre_timeline_every (timeline, 250), "emit", "after");

  pierre_timeline_advance (timeline, 1000);
  assert_notes ("2000 after before 1000 after after 0 timeout before after");
}

static void
test_a_change_counts_to_the_next_multiple (void)
{
  gpointer timer = countdown (3000, 1000);

  pierre_timeline_advance (timeline, 1200);
  pierre_timer_set_remaining_ms (timer, 4200);
  pierre_timeline_advance (timeline, 300);
  assert_notes ("2000 4200 4000");

  pierre_timer_set_notify_every_ms (timer, 1500);
  pierre_timeline_advance (timeline, 1000);
  assert_notes ("3900 3000");

  pierre_timer_set_notify_every_ms (timer, 0);
  pierre_timeline_advance (timeline, 3000);
  assert_notes ("2900 timeout 0");
}

static void
test_a_repeating_timer_tells_of_each_new_period (void)
{
  pierre_timer_set_mode (countdown (2500, 1000), PIERRE_TIMER_MODE_REPEATING);
  pierre_timeline_advance (timeline, 5000);
  assert_notes ("2000 1000 timeout 2500 2000 1000 timeout 2500");
}

static void
test_beside_notify_progress (void)
{
  pierre_timer_set_notify_progress (countdown (3000, 1000), TRUE);
  pierre_timeline_advance (timeline, 1500);
  pierre_timeline_advance (timeline, 500);
  pierre_timeline_advance (timeline, 1500);
  assert_notes ("2000 1500 1000 0 timeout");
}

static void
test_a_pause_at_zero_holds_the_timeout (void)
{
  g_autoptr (PierreTimer) by_hand = noted (pierre_timer_new (1000, PIERRE_TIMER_MODE_ONCE), 1000);
  gpointer timer = countdown (1000, 1000);

  on (timer, "notify::remaining-ms", pause_timer, timer);
  on (by_hand, "notify::remaining-ms", pause_timer, by_hand);
  pierre_timeline_advance (timeline, 1200);
  g_assert_cmpuint (pierre_timer_tick (by_hand, 1200), ==, 0);
  assert_notes ("0 0");

  pierre_member_set_paused (PIERRE_MEMBER (timer), FALSE);
  pierre_member_set_paused (PIERRE_MEMBER (by_hand), FALSE);
  pierre_timeline_advance (timeline, 0);
  g_assert_cmpuint (pierre_timer_tick (by_hand, 0), ==, 1);
  assert_notes ("timeout timeout");
}

static void
test_a_tick_by_hand_notifies_once (void)
{
  g_autoptr (PierreTimer) timer = noted (pierre_timer_new (9000, PIERRE_TIMER_MODE_ONCE), 1000);

  pierre_timer_tick (timer, 3500);
  pierre_timer_tick (timer, 100);
  pierre_timer_tick (timer, 7000);
  assert_notes ("5500 5400 0 timeout");
}

static void
test_no_flood_delays_the_timeout (void)
{
  const double every_ms[] = { 1, 1e-7, 1e-300 };

  for (guint i = 0; i < G_N_ELEMENTS (every_ms); i++)
    {
      countdown (1e9, every_ms[i]);
      pierre_timeline_advance (timeline, 2e9);
      assert_notes ("0 timeout");
    }

  /* What lies beyond its end is no flood. */
  countdown (3, 1);
  pierre_timeline_advance (timeline, 2e9);
  assert_notes ("2 1 0 timeout");
}

static GVariant *state;

static void
save_timeline (void)
{
  state = pierre_member_save_state (PIERRE_MEMBER (timeline));
}

static void
test_a_save_keeps_what_is_owed (void)
{
  on (pierre_timeline_after (timeline, 1000), "timeout", save_timeline, NULL);
  pierre_member_set_member_name (countdown (3000, 1000), "countdown");
  pierre_timeline_advance (timeline, 2500);
  assert_notes ("2000 1000");

  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (timeline), state, NULL));
  assert_notes ("2000");
  pierre_timeline_advance (timeline, 0);
  assert_notes ("2000 1000");
  g_variant_unref (state);
}

typedef struct
{
  PierreTimer *timer;
  double every_ms;
  guint left;
} Expected;

static void
expect_next_multiple (Expected *expected)
{
  g_assert_cmpuint (expected->left--, >, 0);
  g_assert_cmpfloat_with_epsilon (pierre_timer_get_remaining_ms (expected->timer),
                                  expected->left * expected->every_ms, 1e-12);
}

static void
test_each_multiple_comes_however_time_is_cut (void)
{
  static const double every_ms[] = { 0.1, 1, FRAME_MS, 25, 100.0 / 3 };
  static const double scales[] = { 1, 0.3, 1.0 / 3, 7 };

  for (guint i = 0; i < 500; i++)
    {
      PierreTimeline *group = pierre_timeline_group (timeline);
      Expected expected = { .every_ms = every_ms[i % G_N_ELEMENTS (every_ms)],
                            .left = g_test_rand_int_range (1, 40) };
      double short_by = g_test_rand_bit () ? 0 : g_test_rand_double_range (0, 0.99);

      pierre_timeline_set_time_scale (group, scales[i % G_N_ELEMENTS (scales)]);
      expected.timer =
          pierre_timeline_after (group, (expected.left - short_by) * expected.every_ms);
      pierre_timer_set_notify_every_ms (expected.timer, expected.every_ms);
      g_object_ref (expected.timer);
      on (expected.timer, "notify::remaining-ms", expect_next_multiple, &expected);

      while (!pierre_timer_get_finished (expected.timer))
        pierre_timeline_advance (timeline, g_test_rand_bit () ? expected.every_ms
                                                              : g_test_rand_double_range (0, 90));

      g_assert_cmpuint (expected.left, ==, 0);
      g_assert_finalize_object (expected.timer);
    }
}

#define add_test(name, test) add_timeline_test ("/countdown/" name, test, &timeline)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("through-a-pause", test_through_a_pause);
  add_test ("the-fraction-comes-too", test_the_fraction_comes_too);
  add_test ("in-the-order-of-the-tree", test_in_the_order_of_the_tree);
  add_test ("a-change-counts-to-the-next-multiple", test_a_change_counts_to_the_next_multiple);
  add_test ("a-repeating-timer-tells-of-each-new-period",
            test_a_repeating_timer_tells_of_each_new_period);
  add_test ("beside-notify-progress", test_beside_notify_progress);
  add_test ("a-pause-at-zero-holds-the-timeout", test_a_pause_at_zero_holds_the_timeout);
  add_test ("a-tick-by-hand-notifies-once", test_a_tick_by_hand_notifies_once);
  add_test ("no-flood-delays-the-timeout", test_no_flood_delays_the_timeout);
  add_test ("a-save-keeps-what-is-owed", test_a_save_keeps_what_is_owed);
  add_test ("each-multiple-comes-however-time-is-cut",
            test_each_multiple_comes_however_time_is_cut);

  return g_test_run ();
}

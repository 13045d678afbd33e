/* SPDX-License-Identifier: MIT */

#include "support.h"

#define get_remaining_ms pierre_timer_get_remaining_ms

static void
note_timeout (PierreTimer *timer)
{
  note ("%ux%g", pierre_timer_get_times_finished (timer), pierre_timer_get_late_ms (timer));
}

static PierreTimer *
new_timer (double duration_ms, PierreTimerMode mode)
{
  PierreTimer *timer = pierre_timer_new (duration_ms, mode);

  on (timer, "timeout", note_timeout, timer);

  return timer;
}

static void
test_once_clamps_and_stays_finished (void)
{
  PierreTimer *timer = new_timer (100, PIERRE_TIMER_MODE_ONCE);

  g_assert_cmpuint (pierre_timer_tick (timer, 25), ==, 0);
  g_assert_cmpfloat (pierre_timer_get_fraction (timer), ==, 0.25);
  g_assert_cmpuint (pierre_timer_tick (timer, 500), ==, 1);
  g_assert_cmpuint (pierre_timer_tick (timer, 500), ==, 0);
  assert_notes ("1x425");

  g_assert_true (pierre_timer_get_finished (timer));
  g_assert_cmpfloat (get_remaining_ms (timer), ==, 0);
  g_assert_cmpfloat (pierre_timer_get_fraction (timer), ==, 1);
  g_assert_cmpuint (pierre_timer_get_times_finished (timer), ==, 0);

  pierre_timer_restart (timer);
  g_assert_false (pierre_timer_get_finished (timer));
  g_assert_cmpfloat (get_remaining_ms (timer), ==, 100);
  g_assert_finalize_object (timer);
}

static void
test_repeating_wraps_and_signals_once (void)
{
  g_autoptr (PierreTimer) timer = new_timer (100, PIERRE_TIMER_MODE_REPEATING);

  g_assert_cmpuint (pierre_timer_tick (timer, 330), ==, 3);
  assert_notes ("3x230");
  g_assert_cmpfloat (get_remaining_ms (timer), ==, 70);
  g_assert_false (pierre_timer_get_finished (timer));
}

static void
test_the_count_saturates (void)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (0.25, PIERRE_TIMER_MODE_REPEATING);

  g_assert_cmpuint (pierre_timer_tick (timer, 1e9), ==, 4000000000);
  g_assert_cmpuint (pierre_timer_tick (timer, 1e12), ==, G_MAXUINT);
  g_assert_cmpfloat (get_remaining_ms (timer), ==, 0.25);

  pierre_timer_set_duration_ms (timer, 5e-324);
  g_assert_cmpuint (pierre_timer_tick (timer, 1e12), ==, G_MAXUINT);
}

static void
test_it_finishes_on_the_very_tick (void)
{
  static const guint64 seconds[] = { 1, 86400 };

  for (guint i = 0; i < G_N_ELEMENTS (seconds); i++)
    {
      g_autoptr (PierreTimer) timer =
          pierre_timer_new ((double) seconds[i] * 1000, PIERRE_TIMER_MODE_ONCE);
      guint ticks = 1;

      while (pierre_timer_tick (timer, FRAME_MS) == 0)
        ticks++;

      g_assert_cmpuint (ticks, ==, seconds[i] * 60);
    }
}

static void
test_a_pause_keeps_the_time (void)
{
  g_autoptr (PierreTimer) timer = new_timer (1000, PIERRE_TIMER_MODE_ONCE);

  pierre_timer_tick (timer, 400);
  pierre_member_set_paused (PIERRE_MEMBER (timer), TRUE);
  g_assert_cmpuint (pierre_timer_tick (timer, 5000), ==, 0);
  g_assert_cmpfloat (get_remaining_ms (timer), ==, 600);

  pierre_member_set_paused (PIERRE_MEMBER (timer), FALSE);
  pierre_timer_tick (timer, 600);
  assert_notes ("1x0");
}

static void
test_a_zero_duration_finishes_once_per_tick (void)
{
  g_autoptr (PierreTimer) once = new_timer (0, PIERRE_TIMER_MODE_ONCE);
  g_autoptr (PierreTimer) repeating = new_timer (0, PIERRE_TIMER_MODE_REPEATING);

  g_assert_false (pierre_timer_get_finished (once));

  for (guint i = 0; i < 2; i++)
    {
      g_assert_cmpuint (pierre_timer_tick (once, 0), ==, i == 0);
      g_assert_cmpuint (pierre_timer_tick (repeating, 16), ==, 1);
    }

  assert_notes ("1x0 1x16 1x16");
  g_assert_cmpfloat (pierre_timer_get_fraction (repeating), ==, 1);
}

static void
test_remaining_may_exceed_the_duration_and_rearms (void)
{
  g_autoptr (PierreTimer) timer = new_timer (100, PIERRE_TIMER_MODE_ONCE);

  pierre_timer_tick (timer, 100);
  pierre_timer_set_remaining_ms (timer, 250);
  g_assert_false (pierre_timer_get_finished (timer));
  g_assert_cmpfloat (pierre_timer_get_fraction (timer), ==, 0);
  pierre_timer_tick (timer, 260);
  assert_notes ("1x0 1x10");
}

static void
test_a_new_duration_keeps_the_elapsed_time (void)
{
  g_autoptr (PierreTimer) timer = new_timer (1000, PIERRE_TIMER_MODE_ONCE);

  pierre_timer_tick (timer, 400);
  pierre_timer_set_duration_ms (timer, 100);
  g_assert_cmpfloat (get_remaining_ms (timer), ==, 0);
  pierre_timer_set_duration_ms (timer, 500);
  g_assert_cmpfloat (get_remaining_ms (timer), ==, 100);

  pierre_timer_tick (timer, 100);
  pierre_timer_set_duration_ms (timer, 900);
  g_assert_true (pierre_timer_get_finished (timer));
  g_assert_cmpfloat (get_remaining_ms (timer), ==, 0);
  assert_notes ("1x0");
}

static void
test_properties_come_in_any_order (void)
{
  g_autoptr (PierreTimer) timer =
      g_object_new (PIERRE_TYPE_TIMER, "remaining-ms", 300.0, "duration-ms", 5000.0, NULL);

  g_assert_cmpfloat (get_remaining_ms (timer), ==, 300);
}

static void
test_a_tick_notifies_what_it_changed (void)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (10, PIERRE_TIMER_MODE_ONCE);

  note_notifications (timer);
  pierre_timer_tick (timer, 4);
  assert_notes ("remaining-ms fraction");
  pierre_timer_tick (timer, 0);
  assert_notes ("");
  pierre_timer_tick (timer, 30);
  assert_notes ("finished remaining-ms fraction");
  pierre_timer_tick (timer, 30);
  assert_notes ("");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/timer/once-clamps-and-stays-finished", test_once_clamps_and_stays_finished);
  g_test_add_func ("/timer/repeating-wraps-and-signals-once",
                   test_repeating_wraps_and_signals_once);
  g_test_add_func ("/timer/the-count-saturates", test_the_count_saturates);
  g_test_add_func ("/timer/it-finishes-on-the-very-tick", test_it_finishes_on_the_very_tick);
  g_test_add_func ("/timer/a-pause-keeps-the-time", test_a_pause_keeps_the_time);
  g_test_add_func ("/timer/a-zero-duration-finishes-once-per-tick",
                   test_a_zero_duration_finishes_once_per_tick);
  g_test_add_func ("/timer/remaining-may-exceed-the-duration-and-rearms",
                   test_remaining_may_exceed_the_duration_and_rearms);
  g_test_add_func ("/timer/a-new-duration-keeps-the-elapsed-time",
                   test_a_new_duration_keeps_the_elapsed_time);
  g_test_add_func ("/timer/properties-come-in-any-order", test_properties_come_in_any_order);
  g_test_add_func ("/timer/a-tick-notifies-what-it-changed", test_a_tick_notifies_what_it_changed);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* Widgets under a test clock, whose frames go on in real time. */

#include "dot.h"
#include "window.h"

static PierreTestClock *
install (void)
{
  g_autoptr (GDateTime) now = pierre_now ();

  return pierre_test_clock_install (now);
}

static void
test_a_timeline_needs_no_window (void)
{
  PierreTestClock *clock = install ();
  PierreTimeline *timeline = pierre_gtk_get_timeline (canvas);
  g_autoptr (TestDot) dot = test_dot_new ();
  PierreTween *tween = pierre_timeline_animate (timeline, G_OBJECT (dot), "x", 100, 200);

  note_signal (pierre_timeline_after (timeline, 60000), "timeout", "hint");
  pierre_test_clock_advance (clock, 50);
  g_assert_cmpfloat (pierre_tween_get_value (tween), ==, 25);
  pierre_test_clock_advance (clock, 59949);
  g_assert_cmpfloat (dot->x, ==, 100);
  assert_notes ("");
  pierre_test_clock_advance (clock, 1);
  assert_notes ("hint");
  pierre_test_clock_uninstall (clock);
}

static void
test_a_frame_shows_its_present (void)
{
  PierreTestClock *clock = install ();
  g_autoptr (TestDot) dot = test_dot_new ();

  gtk_window_present (window);
  run_until (draws > 0);
  pierre_timeline_animate (pierre_gtk_get_timeline (canvas), G_OBJECT (dot), "x", 800, 800);

  for (guint i = 1; i <= 5; i++)
    {
      double before = dot->x;

      pierre_test_clock_advance (clock, 100);
      run_until (dot->x != before);
      assert_ms (dot->x, 100.0 * i);
    }

  /* The library's clocks are now far ahead of the frame clock. */
  pierre_test_clock_suspend (clock, 1e9);
  pierre_test_clock_advance (clock, 1e9);
  pierre_test_clock_uninstall (clock);
  pierre_timeline_animate (pierre_gtk_get_timeline (canvas), G_OBJECT (dot), "y", 600000, 600000);
  run_until (dot->y > 100);
  g_assert_cmpfloat (dot->y, <, 120000);
}

/* It sleeps between its frames, by the system's clock. */
static void
test_a_widget_loop_goes_on_in_real_time (void)
{
  PierreTestClock *clock = install ();
  g_autoptr (PierreGtkWidgetLoop) loop = pierre_gtk_widget_loop_new (canvas, 10);
  PierreGameLoop *game = PIERRE_GAME_LOOP (loop);

  pierre_gtk_widget_loop_set_max_fps (loop, 10);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  gtk_window_present (window);
  run_until (pierre_game_loop_get_game_time_ms (game) > 300);

  pierre_test_clock_advance (clock, 1e9);
  pierre_game_loop_pause (game, "menu");
  pierre_game_loop_resume (game, "menu");
  pierre_test_clock_uninstall (clock);
  run_until (pierre_game_loop_get_game_time_ms (game) > 600);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (game), <, 120000);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/widget-test-clock/a-timeline-needs-no-window",
                   test_a_timeline_needs_no_window);
  add_window_test ("/widget-test-clock/a-frame-shows-its-present", test_a_frame_shows_its_present);
  add_window_test ("/widget-test-clock/a-widget-loop-goes-on-in-real-time",
                   test_a_widget_loop_goes_on_in_real_time);

  return g_test_run ();
}

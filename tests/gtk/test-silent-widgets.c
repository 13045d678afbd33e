/* SPDX-License-Identifier: MIT */

/* What describe() and G_MESSAGES_DEBUG=Pierre say when a widget is why nothing happens. */

#include "window.h"

#define ENDS " ends with its widget, and is cancelled\n"

static void
test_a_widget_that_is_not_shown (void)
{
  g_autoptr (PierreTickSource) loop = PIERRE_TICK_SOURCE (pierre_gtk_widget_loop_new (canvas, 10));
  PierreTickSource *frames = pierre_game_loop_get_frame_source (PIERRE_GAME_LOOP (loop));
  g_autoptr (PierreTimeline) on_frames = pierre_timeline_new (frames);
  PierreTimeline *timeline = pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (loop));

  g_assert_true (
      is_described_with (timeline, "its loop, a PierreGtkWidgetLoop, was never started"));
  pierre_tick_source_start (loop);
  g_assert_true (is_described_with (timeline, "is paused for “hidden”"));
  g_assert_true (is_described_with (on_frames, "has a widget that is not shown"));

  gtk_window_present (window);
  run_until (!is_described_with (timeline, "No time") && !is_described_with (on_frames, "No time"));
  pierre_timeline_set_source (on_frames, NULL);
  pierre_tick_source_stop (loop);
}

static void
test_a_window_that_has_closed (void)
{
  g_autoptr (GtkWidget) widget = g_object_ref (canvas);
  g_autoptr (PierreTimeline) group = pierre_real_time_group ();
  PierreTimeline *timeline = pierre_gtk_get_timeline (widget);

  named (pierre_timeline_after (timeline, 1e9), "hint");
  pierre_timeline_every (group, 1e9);
  pierre_gtk_cancel_with_widget (named (group, "polls"), widget);
  assert_debug_lines ("");

  gtk_window_destroy (window);
  run_idles ();
  assert_debug_lines ("PierreTimer “hint”" ENDS "PierreTimeline “polls”" ENDS "PierreSpawner" ENDS);

  g_assert_true (is_described_with (pierre_timeline_after (timeline, 1), "was cancelled"));
  run_idles ();
  assert_debug_lines (
      "PierreTimer is added to the timeline of a widget whose window has closed, so it is cancelled\n");
}

static void
test_a_loop_whose_window_has_closed (void)
{
  g_autoptr (GtkWidget) widget = g_object_ref (canvas);
  g_autoptr (PierreGameLoop) loop = PIERRE_GAME_LOOP (pierre_gtk_widget_loop_new (widget, 10));

  gtk_window_destroy (window);
  run_idles ();
  pierre_timeline_after (pierre_game_loop_get_timeline (loop), 1);
  run_idles ();
  assert_debug_lines ("PierreTimer" ENDS);
}

int
main (int argc, char **argv)
{
  collect_debug_lines ();
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/silent-widgets/a-widget-that-is-not-shown", test_a_widget_that_is_not_shown);
  add_window_test ("/silent-widgets/a-window-that-has-closed", test_a_window_that_has_closed);
  add_window_test ("/silent-widgets/a-loop-whose-window-has-closed",
                   test_a_loop_whose_window_has_closed);

  return g_test_run ();
}

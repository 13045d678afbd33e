/* SPDX-License-Identifier: MIT */

/* Windows that are under construction or destroyed, and handlers that move between windows. */

#include "played-loop.h"

#define is_running(source) pierre_tick_source_get_running (PIERRE_TICK_SOURCE (source))

/* A window that does its work where Vala's `construct` does: before GTK lists it as a toplevel. */
G_DECLARE_FINAL_TYPE (TestEarlyWindow, test_early_window, TEST, EARLY_WINDOW, GtkWindow)

struct _TestEarlyWindow
{
  GtkWindow parent_instance;
};

G_DEFINE_FINAL_TYPE (TestEarlyWindow, test_early_window, GTK_TYPE_WINDOW)

static gboolean start_early;
static PierreMember *spawner;

static void
test_early_window_class_init (TestEarlyWindowClass *klass)
{
}

static void
test_early_window_init (TestEarlyWindow *self)
{
  g_autoptr (GtkWidget) moved = g_object_ref (canvas);

  gtk_stack_remove (stack, moved);
  gtk_window_set_child (GTK_WINDOW (self), moved);
  make_loop_on_canvas (10);
  spawner = PIERRE_MEMBER (pierre_timeline_every (pierre_game_loop_get_timeline (loop), 10));
  pierre_gtk_cancel_with_widget (g_object_ref (spawner), canvas);

  if (start_early)
    pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));

  /* The test's own window is the splash. */
  gtk_window_destroy (window);
  run_for (10);
}

static void
check_splash (gboolean early)
{
  GtkWindow *built;

  start_early = early;
  built = g_object_new (test_early_window_get_type (), NULL);
  g_assert_cmpint (is_running (loop), ==, early);

  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  gtk_window_present (built);
  await_more_frames (3);
  g_assert_nonnull (pierre_member_get_parent_timeline (spawner));

  g_object_ref (built);
  gtk_window_destroy (built);
  g_assert_false (is_running (loop));
  g_assert_null (pierre_member_get_parent_timeline (spawner));
  g_clear_object (&spawner);
  g_object_unref (built);
  finish_loop ();
}

static void
test_a_splash_destroyed_in_construction_allows_a_later_start (void)
{
  check_splash (FALSE);
}

static void
test_a_splash_destroyed_in_construction_stops_nothing (void)
{
  check_splash (TRUE);
}

static void
test_a_widget_taken_from_a_destroyed_window_plays_again (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWindow) kept = g_object_ref (window);
  GtkWindow *other;

  make_loop_on_canvas (10);
  gtk_window_destroy (window);
  other = move_canvas_to_new_window ();
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  await_more_frames (3);
  gtk_window_destroy (other);
  finish_loop ();
}

static GtkWindow *new_home;

static void
await_frame_of (GtkWindow *shown)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (shown));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
  run_until (gdk_frame_clock_get_frame_counter (clock) > frame);
}

/* GDK holds events back during a frame, so a window shown in a handler would have no frames. */
static void
open_new_home (void)
{
  new_home = GTK_WINDOW (gtk_window_new ());
  gtk_window_present (new_home);
  await_frame_of (new_home);
  assert_asleep (100);
}

static void
move_and_nest (void)
{
  g_autoptr (GtkWidget) moved = g_object_ref (canvas);

  if (gtk_window_get_child (new_home) == moved)
    return;

  gtk_stack_remove (stack, moved);
  gtk_window_set_child (new_home, moved);
  run_for (100);
  await_frame_of (new_home);
}

static void
check_moving_handler (gpointer object, const char *signal, PierreTickSource *source)
{
  guint ticks = 0;

  open_new_home ();
  on (object, signal, move_and_nest, NULL);
  pierre_tick_source_start (source);
  gtk_window_present (window);
  run_until (gtk_window_get_child (new_home) == canvas);

  count_signal (source, "tick", &ticks);
  run_until (ticks > 3);
  g_signal_handlers_disconnect_by_data (source, &ticks);

  gtk_window_destroy (new_home);
  g_assert_false (is_running (source));
}

static void
check_moving_loop_handler (const char *signal, PierreGtkRedrawMode mode, double max_fps)
{
  make_loop_on_canvas (20);
  g_object_set (loop, "redraw-mode", mode, "max-fps", max_fps, "pause-when-offscreen", TRUE, NULL);
  check_moving_handler (loop, signal, PIERRE_TICK_SOURCE (loop));
  finish_loop ();
}

static void
test_a_frame_handler_moves_the_widget_and_nests (void)
{
  check_moving_loop_handler ("frame", PIERRE_GTK_REDRAW_MODE_FRAME, 0);
}

static void
test_a_step_handler_of_a_sleeping_loop_moves_the_widget_and_nests (void)
{
  check_moving_loop_handler ("tick", PIERRE_GTK_REDRAW_MODE_STEP, 20);
}

static void
test_a_source_handler_moves_the_widget_and_nests (void)
{
  g_autoptr (PierreTickSource) source =
      PIERRE_TICK_SOURCE (pierre_gtk_animation_frame_tick_source_new (canvas));

  check_moving_handler (source, "tick", source);
}

static void
test_a_handler_of_a_step_by_hand_moves_the_widget_and_nests (void)
{
  make_loop_on_canvas (10);
  open_new_home ();
  show_and_start_loop ();
  on (loop, "tick", move_and_nest, NULL);
  pierre_game_loop_step_once (loop);
  await_more_frames (3);
  gtk_window_destroy (new_home);
  finish_loop ();
}

static void
test_a_handler_of_a_tick_by_hand_moves_the_widget_and_nests (void)
{
  make_loop_on_canvas (10);
  open_new_home ();
  show_and_start_loop ();
  on (loop, "frame", move_and_nest, NULL);
  emit_frame (pierre_game_loop_get_frame_source (loop), 1);
  await_more_frames (3);
  gtk_window_destroy (new_home);
  finish_loop ();
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/window-life/a-splash-destroyed-in-construction-allows-a-later-start",
                   test_a_splash_destroyed_in_construction_allows_a_later_start);
  add_window_test ("/window-life/a-splash-destroyed-in-construction-stops-nothing",
                   test_a_splash_destroyed_in_construction_stops_nothing);
  add_window_test ("/window-life/a-widget-taken-from-a-destroyed-window-plays-again",
                   test_a_widget_taken_from_a_destroyed_window_plays_again);
  add_window_test ("/window-life/a-frame-handler-moves-the-widget-and-nests",
                   test_a_frame_handler_moves_the_widget_and_nests);
  add_window_test ("/window-life/a-step-handler-of-a-sleeping-loop-moves-the-widget-and-nests",
                   test_a_step_handler_of_a_sleeping_loop_moves_the_widget_and_nests);
  add_window_test ("/window-life/a-source-handler-moves-the-widget-and-nests",
                   test_a_source_handler_moves_the_widget_and_nests);
  add_window_test ("/window-life/a-handler-of-a-step-by-hand-moves-the-widget-and-nests",
                   test_a_handler_of_a_step_by_hand_moves_the_widget_and_nests);
  add_window_test ("/window-life/a-handler-of-a-tick-by-hand-moves-the-widget-and-nests",
                   test_a_handler_of_a_tick_by_hand_moves_the_widget_and_nests);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "handlers.h"
#include "window.h"

static void
await_frames (gpointer source)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));

  /* Enough frames, and enough time, for the slowest loop to step. */
  for (guint i = 0; i < 4; i++)
    {
      gint64 frame = gdk_frame_clock_get_frame_counter (clock);

      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
      run_until (gdk_frame_clock_get_frame_counter (clock) > frame);
    }
}

static void
hide_and_show (gpointer source)
{
  gtk_widget_set_visible (canvas, FALSE);
  gtk_widget_set_visible (canvas, TRUE);
  gtk_stack_set_visible_child (stack, canvas);
}

static void
drive (gpointer source)
{
  hide_and_show (NULL);
  await_frames (NULL);
}

static gpointer
make_source (void)
{
  gpointer source = pierre_gtk_animation_frame_tick_source_new (canvas);

  start_source (source);

  return source;
}

static gpointer
make_loop (void)
{
  gpointer loop = pierre_gtk_widget_loop_new (canvas, 1);

  start_source (loop);

  return loop;
}

static void
revive_source (gpointer source)
{
  pierre_gtk_animation_frame_tick_source_set_max_fps (source, 0);
  start_source (source);
}

static gpointer
make_sleeping_loop (void)
{
  gpointer loop = make_loop ();

  g_object_set (loop, "redraw-mode", PIERRE_GTK_REDRAW_MODE_STEP, "max-fps", 100.0,
                "pause-when-offscreen", TRUE, NULL);

  return loop;
}

static void
revive_loop (gpointer loop)
{
  pierre_gtk_widget_loop_set_pause_when_unfocused (loop, FALSE);
  pierre_gtk_widget_loop_set_max_fps (loop, 0);
  revive_game_loop (loop);
}

int
main (int argc, char **argv)
{
  const Subject subjects[] = {
    { "frame-source", make_source, drive, revive_source, stop_source,
      SIGNALS ("tick", "notify::suspended"), ACTIONS (ACTION (start_source), ACTION (stop_source)),
      NULL },
    { "widget-loop", make_loop, drive, revive_loop, stop_source, SIGNALS ("tick", "frame"),
      game_loop_methods, game_loop_reentries },
    { "sleeping-widget-loop", make_sleeping_loop, drive, revive_loop, stop_source,
      SIGNALS ("tick", "frame"), game_loop_methods, game_loop_reentries },
    { "widget-loop-pause", make_loop, drive, revive_loop, stop_source, SIGNALS ("notify::paused"),
      game_loop_methods, NULL },
    { "hiding-the-widget", make_loop, await_frames, revive_loop, stop_source, SIGNALS ("tick"),
      ACTIONS (ACTION (hide_and_show)), NULL },
  };
  int status;

  gtk_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    add_handler_tests (&subjects[i]);

  open_window ();
  gtk_window_present (window);
  run_until (draws > 0);
  status = g_test_run ();
  close_window ();

  return status;
}

/* SPDX-License-Identifier: MIT */

/* Runs a spawner on the frame clock of a window. */

#include <pierre-ecs/pierre-ecs-gtk.h>

static void
on_exhausted (PierreSpawner *spawner, GtkWindow *window)
{
  g_print ("%u emits in %.0f ms\n", pierre_spawner_get_emit_count (spawner),
           pierre_spawner_get_elapsed_ms (spawner));
  gtk_window_destroy (window);
}

int
main (void)
{
  gtk_init ();

  GtkWidget *window = gtk_window_new ();
  GtkWidget *canvas = gtk_drawing_area_new ();
  g_autoptr (PierreGtkWidgetLoop) loop = pierre_gtk_widget_loop_new (canvas, 10);
  PierreTimeline *timeline = pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (loop));
  PierreSpawner *spawner = pierre_timeline_every (timeline, 25);

  pierre_spawner_set_emit_limit (spawner, 4);
  g_signal_connect (spawner, "exhausted", G_CALLBACK (on_exhausted), window);

  gtk_window_set_child (GTK_WINDOW (window), canvas);
  gtk_window_present (GTK_WINDOW (window));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  while (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)))
    g_main_context_iteration (NULL, TRUE);

  return 0;
}

/* SPDX-License-Identifier: MIT */

/* Needs GTK 4.12. The test displays never suspend a toplevel, so this program stands in for the
 * compositor: its gdk_toplevel_get_state() is the one that the library calls. */

#include <pierre-ecs/pierre-ecs-gtk.h>

static GdkToplevelState state;

GdkToplevelState
gdk_toplevel_get_state (GdkToplevel *toplevel)
{
  return state;
}

static void
set_state (GtkWidget *window, GdkToplevelState new_state)
{
  state = new_state;
  g_object_notify (G_OBJECT (gtk_native_get_surface (GTK_NATIVE (window))), "state");
}

static void
await_tick (PierreTickSource *source)
{
  gint64 before = pierre_tick_source_get_tick_number (source);

  while (pierre_tick_source_get_tick_number (source) == before)
    g_main_context_iteration (NULL, TRUE);
}

static void
assert_no_ticks (PierreTickSource *source)
{
  g_autoptr (GMainLoop) wait = g_main_loop_new (NULL, FALSE);
  gint64 before = pierre_tick_source_get_tick_number (source);

  g_timeout_add_once (200, (GSourceOnceFunc) g_main_loop_quit, wait);
  g_main_loop_run (wait);
  g_assert_cmpint (pierre_tick_source_get_tick_number (source), ==, before);
}

int
main (void)
{
  gtk_init ();

  GtkWidget *window = gtk_window_new ();
  g_autoptr (PierreGtkWidgetLoop) loop = pierre_gtk_widget_loop_new (window, 10);
  PierreTickSource *source = PIERRE_TICK_SOURCE (loop);

  gtk_window_present (GTK_WINDOW (window));
  pierre_tick_source_start (source);
  await_tick (source);

  set_state (window, GDK_TOPLEVEL_STATE_SUSPENDED);
  g_assert_true (pierre_game_loop_is_paused_for (PIERRE_GAME_LOOP (loop), "hidden"));
  assert_no_ticks (source);

  set_state (window, 0);
  await_tick (source);

  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}

/* SPDX-License-Identifier: MIT */

/* Needs libadwaita 1.4, whose layouts take children out and put them back at a breakpoint. */

#include <adwaita.h>
#include <pierre-ecs/pierre-ecs-gtk.h>

static void
count (guint *counter)
{
  ++*counter;
}

static void
count_signal (gpointer object, const char *signal, guint *counter)
{
  g_signal_connect_swapped (object, signal, G_CALLBACK (count), counter);
}

static void
await_more (const guint *counter)
{
  for (guint goal = *counter + 5; *counter < goal;)
    g_main_context_iteration (NULL, TRUE);
}

int
main (void)
{
  adw_init ();

  GtkWidget *window = adw_window_new ();
  GtkWidget *canvas = gtk_drawing_area_new ();
  AdwNavigationSplitView *view =
      g_object_new (ADW_TYPE_NAVIGATION_SPLIT_VIEW, "sidebar",
                    adw_navigation_page_new (gtk_label_new (NULL), "Levels"), "content",
                    adw_navigation_page_new (canvas, "Game"), "show-content", TRUE, NULL);
  AdwBreakpoint *narrow = adw_breakpoint_new (adw_breakpoint_condition_parse ("max-width: 500px"));
  g_autoptr (PierreGtkWidgetLoop) loop = pierre_gtk_widget_loop_new (canvas, 10);
  g_autoptr (PierreTimeline) tied = pierre_real_time_group ();
  PierreTimeline *timelines[] = { pierre_gtk_get_timeline (canvas), tied,
                                  pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (loop)) };
  guint emits[G_N_ELEMENTS (timelines)] = { 0 };
  guint moves = 0;

  adw_breakpoint_add_setters (narrow, G_OBJECT (view), "collapsed", TRUE, NULL);
  adw_window_add_breakpoint (ADW_WINDOW (window), narrow);
  adw_window_set_content (ADW_WINDOW (window), GTK_WIDGET (view));
  gtk_window_set_default_size (GTK_WINDOW (window), 700, 300);

  for (guint i = 0; i < G_N_ELEMENTS (timelines); i++)
    count_signal (pierre_timeline_every (timelines[i], 20), "emit", &emits[i]);

  pierre_gtk_cancel_with_widget (PIERRE_MEMBER (tied), canvas);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  gtk_window_present (GTK_WINDOW (window));
  await_more (&emits[2]);
  count_signal (canvas, "notify::root", &moves);

  for (guint round = 0; round < 4; round++)
    {
      gboolean collapsed = round % 2 == 0;

      moves = 0;
      gtk_window_set_default_size (GTK_WINDOW (window), collapsed ? 400 : 700, 300);

      while (adw_navigation_split_view_get_collapsed (view) != collapsed)
        g_main_context_iteration (NULL, TRUE);

      g_assert_cmpuint (moves, >, 0);

      for (guint i = 0; i < G_N_ELEMENTS (timelines); i++)
        await_more (&emits[i]);
    }

  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}

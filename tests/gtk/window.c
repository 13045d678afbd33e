/* SPDX-License-Identifier: MIT */

#include "window.h"

GtkWindow *window;
GtkStack *stack;
GtkWidget *canvas;
guint draws;
gulong draw_ms;

/* What a script might still hold after the window has gone. */
static GObject *kept;

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  draws++;
  g_usleep (draw_ms * 1000);
}

void
open_window (void)
{
  g_set_weak_pointer (&window, GTK_WINDOW (gtk_window_new ()));
  g_set_weak_pointer (&stack, GTK_STACK (gtk_stack_new ()));
  g_set_weak_pointer (&canvas, gtk_drawing_area_new ());

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (canvas), draw, NULL, NULL);
  gtk_stack_add_named (stack, canvas, "canvas");
  gtk_stack_add_named (stack, gtk_drawing_area_new (), "other");
  gtk_window_set_child (window, GTK_WIDGET (stack));
  gtk_window_set_default_size (window, 160, 120);
  draws = 0;
  draw_ms = 0;
}

void
close_window (void)
{
  if (window != NULL)
    gtk_window_destroy (window);

  g_clear_object (&kept);
  run_until (window == NULL && canvas == NULL);
}

gboolean
has_window_manager (void)
{
  /* A headless weston has no seat, so no focus, and Wayland does not tell of minimizing. */
  return g_strcmp0 (g_getenv ("GDK_BACKEND"), "x11") == 0;
}

GtkWindow *
move_canvas_to_new_window (void)
{
  GtkWindow *other = GTK_WINDOW (gtk_window_new ());
  g_autoptr (GtkWidget) moved = g_object_ref (canvas);

  if (gtk_widget_get_parent (moved) != NULL)
    gtk_stack_remove (stack, moved);

  gtk_window_set_child (other, moved);
  gtk_window_present (other);

  return other;
}

/* Waits for GTK's own business to end. After that nothing may ask for a frame or a timeout. */
void
assert_asleep (guint ms)
{
  gboolean quiet = FALSE;

  for (guint tries = 0; tries < 20 && !quiet; tries++)
    {
      GdkFrameClock *clock =
          window != NULL ? gtk_widget_get_frame_clock (GTK_WIDGET (window)) : NULL;
      gint64 frame = clock != NULL ? gdk_frame_clock_get_frame_counter (clock) : 0;

      run_for (ms);
      quiet = !has_timeout (NULL) &&
              (clock == NULL || gdk_frame_clock_get_frame_counter (clock) == frame);
    }

  g_assert_true (quiet);
}

static guint sleeps;

static int
count_and_poll (GPollFD *fds, guint n_fds, int timeout_ms)
{
  sleeps += timeout_ms != 0;

  return g_poll (fds, n_fds, timeout_ms);
}

void
begin_counting_wake_ups (void)
{
  sleeps = 0;
  g_main_context_set_poll_func (NULL, count_and_poll);
}

guint
end_counting_wake_ups (void)
{
  g_main_context_set_poll_func (NULL, NULL);

  return sleeps;
}

/* Runs the main loop, and returns how often it was woken before the time was up. */
guint
count_wake_ups (guint ms)
{
  guint wake_ups;

  begin_counting_wake_ups ();
  run_for (ms);
  wake_ups = end_counting_wake_ups ();

  return MAX (wake_ups, 1) - 1;
}

static void
run_plain (gconstpointer test)
{
  open_window ();
  ((GTestFunc) test) ();
  close_window ();
}

void
add_window_test (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_plain);
}

typedef struct
{
  void (*test) (gconstpointer variant);
  gconstpointer variant;
} Variant;

static void
run_variant (gconstpointer data)
{
  const Variant *variant = data;

  open_window ();
  variant->test (variant->variant);
  close_window ();
}

static void
add_variant (const char *prefix, const char *name, GCallback test, gconstpointer data)
{
  g_autofree char *path = g_strdup_printf ("%s/%s", prefix, name);
  Variant variant = { (void (*) (gconstpointer)) test, data };

  g_test_add_data_func_full (path, g_memdup2 (&variant, sizeof variant), run_variant, g_free);
}

static void
hide_canvas (void)
{
  gtk_widget_set_visible (canvas, FALSE);
}

static void
show_canvas (void)
{
  gtk_widget_set_visible (canvas, TRUE);
  gtk_stack_set_visible_child (stack, canvas);
}

static void
turn_page (void)
{
  gtk_stack_set_visible_child_name (stack, "other");
}

static void
hide_window (void)
{
  gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
}

static void
show_window (void)
{
  gtk_window_present (window);
}

static void
take_canvas_out (void)
{
  kept = g_object_ref (G_OBJECT (canvas));
  gtk_stack_remove (stack, canvas);
}

static void
put_canvas_back (void)
{
  gtk_stack_add_named (stack, canvas, "canvas");
  show_canvas ();
}

static void
minimize (void)
{
  gtk_window_minimize (window);
}

static void
unminimize (void)
{
  gtk_window_unminimize (window);
  gtk_window_present (window);
}

void
add_hiding_tests (const char *prefix, void (*test) (const Hiding *hiding))
{
  static const Hiding hidings[] = {
    { "widget", hide_canvas, show_canvas }, { "stack-page", turn_page, show_canvas },
    { "window", hide_window, show_window }, { "unparented", take_canvas_out, put_canvas_back },
    { "minimized", minimize, unminimize },
  };

  for (guint i = 0; i < G_N_ELEMENTS (hidings); i++)
    if (hidings[i].hide != minimize || has_window_manager ())
      add_variant (prefix, hidings[i].name, G_CALLBACK (test), &hidings[i]);
}

static void
dispose_canvas (void)
{
  gtk_stack_remove (stack, canvas);
}

static void
destroy_window (void)
{
  gtk_window_destroy (window);
}

static void
destroy_window_keeping_canvas (void)
{
  kept = g_object_ref (G_OBJECT (canvas));
  destroy_window ();
}

static void
destroy_window_keeping_it (void)
{
  kept = g_object_ref (G_OBJECT (window));
  destroy_window ();
}

void
add_ending_tests (const char *prefix, void (*test) (void (*end) (void)))
{
  add_variant (prefix, "widget-disposed", G_CALLBACK (test), (gconstpointer) dispose_canvas);
  add_variant (prefix, "window-destroyed", G_CALLBACK (test), (gconstpointer) destroy_window);
  add_variant (prefix, "widget-outlives-window", G_CALLBACK (test),
               (gconstpointer) destroy_window_keeping_canvas);
  add_variant (prefix, "window-still-referenced", G_CALLBACK (test),
               (gconstpointer) destroy_window_keeping_it);
}

void
set_animations (gboolean enabled)
{
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", enabled, NULL);
}

/* Waits for GTK's own business to end. A timer that is far off may be pending. */
void
assert_quiet (void)
{
  guint tries = 0;

  while (count_wake_ups (150) > 0)
    g_assert_cmpuint (++tries, <, 40);
}

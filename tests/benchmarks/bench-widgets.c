/* SPDX-License-Identifier: MIT */

/* What it costs to give each of many widgets a timeline, or a loop.
 *
 * The widgets are shown in one window first. The processor time is that of starting a tween on each,
 * of the window's next 10 frames, and of closing it until the main loop has nothing left to do. The two
 * sizes run in turn, and the figure is their median ratio. */

#include "bench.h"
#include "dot.h"
#include "window.h"

#define FRAMES 10
#define FEW 400
#define MANY 4000
#define COLUMNS 80
#define LONG_MS 600000

static void
await_frames (GtkWidget *shown, guint count)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (shown);
  gint64 goal = gdk_frame_clock_get_frame_counter (clock) + count;

  gdk_frame_clock_begin_updating (clock);

  while (gdk_frame_clock_get_frame_counter (clock) < goal)
    g_main_context_iteration (NULL, TRUE);

  gdk_frame_clock_end_updating (clock);
}

static double
time_widgets (guint size, PierreTimeline *(*start) (GtkWidget *widget))
{
  g_autoptr (GPtrArray) dots = g_ptr_array_new_with_free_func (g_object_unref);
  GtkWidget *shown = gtk_window_new ();
  GtkWidget *board = gtk_fixed_new ();
  GtkWidget *widget;
  double began_ns;

  for (guint i = 0; i < size; i++)
    {
      guint row = i / COLUMNS;

      widget = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 4, "content-height", 4, NULL);
      gtk_fixed_put (GTK_FIXED (board), widget, 4 * (i % COLUMNS), 4 * row);
      g_ptr_array_add (dots, test_dot_new ());
    }

  gtk_window_set_child (GTK_WINDOW (shown), board);
  gtk_window_present (GTK_WINDOW (shown));
  await_frames (shown, 3);

  began_ns = get_cpu_ns ();
  widget = gtk_widget_get_first_child (board);

  for (guint i = 0; i < size; i++, widget = gtk_widget_get_next_sibling (widget))
    pierre_timeline_animate (start (widget), dots->pdata[i], "x", 1, LONG_MS);

  await_frames (shown, FRAMES);
  g_assert_cmpfloat (TEST_DOT (dots->pdata[size - 1])->x, >, 0);
  gtk_window_destroy (GTK_WINDOW (shown));
  run_idles ();

  return get_cpu_ns () - began_ns;
}

/* The loop holds itself until its window closes. */
static PierreTimeline *
start_loop (GtkWidget *widget)
{
  g_autoptr (PierreTickSource) loop = g_object_new (PIERRE_GTK_TYPE_WIDGET_LOOP, "widget", widget,
                                                    "pause-when-offscreen", TRUE, NULL);

  pierre_tick_source_start (loop);

  return pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (loop));
}

static double
time_timelines (guint size)
{
  return time_widgets (size, pierre_gtk_get_timeline);
}

static double
time_loops (guint size)
{
  return time_widgets (size, start_loop);
}

static void
report_scaling (const char *what, Measure measure)
{
  Comparison result = compare_measures (measure, MANY, measure, FEW);

  report (
      "≤ 15", result.ratio <= 15,
      "Starting, playing and closing 4,000 widgets with a %s each | 400 of them: %.0f ms | %.1f",
      what, result.baseline_ns / 1e6, result.ratio);
}

int
main (void)
{
  gtk_init ();
  report_scaling ("timeline", time_timelines);
  report_scaling ("`WidgetLoop`", time_loops);

  return 0;
}

/* SPDX-License-Identifier: MIT */

/* Starvation, frame rates and wake-ups in a real window. */

#include "bench.h"
#include "window.h"

#define BUSY_MS 2000
#define ASLEEP_MS 1000
#define PACED_MS 6000

typedef struct
{
  double ticks;
  double draws;
} Rates;

static gulong handler_ms;

static gboolean
on_tick (gpointer ticks)
{
  ++*(guint *) ticks;
  g_usleep (handler_ms * 1000);
  gtk_widget_queue_draw (canvas);

  return G_SOURCE_CONTINUE;
}

static Rates
measure_rates (gboolean ours)
{
  g_autoptr (PierreFixedIntervalTickSource) source = pierre_fixed_interval_tick_source_new (16);
  guint ticks = 0;
  guint timeout_id = ours ? 0 : g_timeout_add (16, on_tick, &ticks);
  gint64 began_us = g_get_monotonic_time ();
  double seconds;

  on (source, "tick", on_tick, &ticks);

  if (ours)
    pierre_tick_source_start (PIERRE_TICK_SOURCE (source));

  draws = 0;
  run_for (BUSY_MS);
  seconds = (double) (g_get_monotonic_time () - began_us) / G_USEC_PER_SEC;

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  g_clear_handle_id (&timeout_id, g_source_remove);

  return (Rates){ ticks / seconds, draws / seconds };
}

static void
report_starvation (const char *what)
{
  Rates theirs = measure_rates (FALSE);
  Rates ours = measure_rates (TRUE);

  report (
      "≥ 30 ticks, ≥ 15 draws", ours.ticks >= 30 && ours.draws >= 15,
      "A 25 ms %s at 16 ms, %s | `g_timeout_add`: %.0f ticks, %.0f draws a second | %.0f ticks, %.0f draws",
      what, g_getenv ("GDK_BACKEND"), theirs.ticks, theirs.draws, ours.ticks, ours.draws);
}

static int
measure_wake_ups (void)
{
  run_for (300);

  return (int) count_wake_ups (ASLEEP_MS);
}

static gboolean
keep_ticking (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  return G_SOURCE_CONTINUE;
}

static gboolean
keep_drawing (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_draw (widget);

  return G_SOURCE_CONTINUE;
}

/* Each of these is for one second. */
typedef struct
{
  double draws;
  double wake_ups;
  double cpu_ms;
} Pace;

static void
await_draw (void)
{
  for (guint before = draws; draws == before;)
    g_main_context_iteration (NULL, TRUE);
}

/* It measures from one draw to another, so that a part of a frame does not skew the rate. */
static Pace
measure_pace (void)
{
  gint64 began_us;
  double began_ns, seconds;

  run_for (300);
  await_draw ();
  draws = 0;
  began_us = g_get_monotonic_time ();
  began_ns = get_cpu_ns ();
  begin_counting_wake_ups ();

  while (g_get_monotonic_time () - began_us < PACED_MS * G_TIME_SPAN_MILLISECOND)
    await_draw ();

  seconds = (double) (g_get_monotonic_time () - began_us) / G_USEC_PER_SEC;

  return (Pace){ draws / seconds, end_counting_wake_ups () / seconds,
                 (get_cpu_ns () - began_ns) / 1e6 / seconds };
}

static Pace
measure_loop (double fixed_dt_ms, double max_fps, PierreGtkRedrawMode mode)
{
  g_autoptr (PierreTickSource) loop =
      g_object_new (PIERRE_GTK_TYPE_WIDGET_LOOP, "widget", canvas, "fixed-dt-ms", fixed_dt_ms,
                    "max-fps", max_fps, "redraw-mode", mode, NULL);
  Pace pace;

  pierre_tick_source_start (loop);
  pace = measure_pace ();
  pierre_tick_source_stop (loop);

  return pace;
}

static char *
describe (Pace pace)
{
  return g_strdup_printf ("%.2f draws, %.1f wake-ups, %.1f ms of CPU a second", pace.draws,
                          pace.wake_ups, pace.cpu_ms);
}

static void
report_pace (const char *target, gboolean met, const char *what, Pace theirs, Pace ours)
{
  g_autofree char *baseline = describe (theirs);
  g_autofree char *measured = describe (ours);

  report (target, met, "%s, %s | a tick callback that redraws: %s | %s", what,
          g_getenv ("GDK_BACKEND"), baseline, measured);
}

static void
report_cap (double max_fps, Pace theirs)
{
  g_autofree char *what = g_strdup_printf ("`max-fps` %.0f", max_fps);
  Pace ours = measure_loop (FRAME_MS, max_fps, PIERRE_GTK_REDRAW_MODE_FRAME);

  report_pace ("the rate within 2%, ≤ 3 wake-ups a frame",
               fabs (ours.draws / max_fps - 1) <= 0.02 && ours.wake_ups <= 3 * ours.draws, what,
               theirs, ours);
}

static void
report_pacing (void)
{
  guint callback_id = gtk_widget_add_tick_callback (canvas, keep_drawing, NULL, NULL);
  Pace theirs = measure_pace ();
  Pace ours;

  gtk_widget_remove_tick_callback (canvas, callback_id);
  report_cap (5, theirs);
  report_cap (30, theirs);

  ours = measure_loop (1000, 0, PIERRE_GTK_REDRAW_MODE_STEP);
  report_pace ("1 draw, ≤ 4 wake-ups a second", fabs (ours.draws - 1) <= 0.02 && ours.wake_ups <= 4,
               "`redraw-mode` `STEP` at one step a second", theirs, ours);
}

static void
report_wake_ups (void)
{
  g_autoptr (PierreGameLoop) loop =
      PIERRE_GAME_LOOP (pierre_gtk_widget_loop_new (canvas, FRAME_MS));
  int idle, paused, hidden, theirs;

  idle = measure_wake_ups ();

  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  run_for (100);
  pierre_game_loop_pause (loop, "menu");
  paused = measure_wake_ups () - idle;

  pierre_game_loop_resume (loop, "menu");
  gtk_stack_set_visible_child_name (stack, "other");
  hidden = measure_wake_ups () - idle;
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));

  gtk_widget_add_tick_callback (canvas, keep_ticking, NULL, NULL);
  theirs = measure_wake_ups () - idle;

  report (
      "0", paused == 0 && hidden == 0,
      "Wake-ups a second, paused and hidden, %s | a hidden widget's tick callback: %d | %d and %d",
      g_getenv ("GDK_BACKEND"), theirs, paused, hidden);
}

int
main (void)
{
  gtk_init ();
  open_window ();
  gtk_window_present (window);
  run_until (draws > 0);

  handler_ms = 25;
  report_starvation ("handler");
  handler_ms = 0;
  draw_ms = 25;
  report_starvation ("draw");
  draw_ms = 0;
  report_pacing ();
  report_wake_ups ();

  close_window ();

  return 0;
}

/* SPDX-License-Identifier: MIT */

/* Starvation and wake-ups in a real window. */

#include "bench.h"
#include "window.h"

#define BUSY_MS 2000
#define ASLEEP_MS 1000

typedef struct
{
  double ticks;
  double draws;
} Rates;

static gulong handler_ms;
static guint wake_ups;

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
count_wake_ups (GPollFD *fds, guint n_fds, int timeout_ms)
{
  wake_ups += timeout_ms != 0;

  return g_poll (fds, n_fds, timeout_ms);
}

/* The wake-ups of a run that sleeps throughout are those of run_for() itself. */
static int
measure_wake_ups (void)
{
  run_for (300);
  wake_ups = 0;
  run_for (ASLEEP_MS);

  return (int) wake_ups;
}

static gboolean
keep_ticking (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  return G_SOURCE_CONTINUE;
}

static void
report_wake_ups (void)
{
  g_autoptr (PierreGameLoop) loop =
      PIERRE_GAME_LOOP (pierre_gtk_widget_loop_new (canvas, FRAME_MS));
  int idle, paused, hidden, theirs;

  g_main_context_set_poll_func (NULL, count_wake_ups);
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
  report_wake_ups ();

  close_window ();

  return 0;
}

/* SPDX-License-Identifier: MIT */

/* The rate of the interval source beside a repeating timeout, each in a thread of its own at the
 * same time. A timeout takes whole milliseconds, so its error has two causes: the rounding of its
 * interval, and drift. At 50 and 1,000 Hz there is only drift.
 *
 * The lateness of every tick goes to the file named by the argument, one line for each: the side,
 * the rate, the time and the lateness. */

#include "bench.h"

#define RUN_MS 5000

typedef struct
{
  double interval_ms;
  gboolean ours;
  gint64 started_us;
  GArray *lateness; /* of each tick, against the grid */
  guint wake_ups;
  gboolean done;
} Run;

static _Thread_local Run *current;

static guint
get_timeout_ms (const Run *run)
{
  return (guint) round (run->interval_ms);
}

static int
count_wake_ups (GPollFD *fds, guint n_fds, int timeout_ms)
{
  gint64 began_us = g_get_monotonic_time ();
  int n_ready = g_poll (fds, n_fds, timeout_ms);

  /* A poll that returns at once has not slept. */
  current->wake_ups +=
      timeout_ms != 0 && (n_ready == 0 || g_get_monotonic_time () - began_us > 100);

  return n_ready;
}

static gboolean
on_tick (gpointer data)
{
  Run *run = data;
  double now_ms = (double) (g_get_monotonic_time () - run->started_us) / 1000;
  double late_ms = now_ms - (run->lateness->len + 1) * run->interval_ms;

  g_array_append_val (run->lateness, late_ms);
  run->done = now_ms >= RUN_MS;

  return G_SOURCE_CONTINUE;
}

static gpointer
play (gpointer data)
{
  Run *run = current = data;
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (PierreFixedIntervalTickSource) source =
      pierre_fixed_interval_tick_source_new (run->interval_ms);
  g_autoptr (GSource) timeout = g_timeout_source_new (get_timeout_ms (run));

  g_main_context_set_poll_func (context, count_wake_ups);
  g_main_context_push_thread_default (context);
  g_source_set_callback (timeout, on_tick, run, NULL);
  on (source, "tick", on_tick, run);
  run->started_us = g_get_monotonic_time ();

  if (run->ours)
    pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  else
    g_source_attach (timeout, context);

  while (!run->done)
    g_main_context_iteration (context, TRUE);

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  g_main_context_pop_thread_default (context);

  return NULL;
}

static double
get_error_percent (const Run *run)
{
  double late_ms = g_array_index (run->lateness, double, run->lateness->len - 1);

  return -100 * late_ms / (run->lateness->len * run->interval_ms + late_ms);
}

static void
append_lateness (GString *text, const Run *runs, guint hertz)
{
  for (const Run *run = runs; run < runs + 2; run++)
    for (guint i = 0; i < run->lateness->len; i++)
      {
        double late_ms = g_array_index (run->lateness, double, i);

        g_string_append_printf (text, "%s %u %.3f %.3f\n", run->ours ? "ours" : "timeout", hertz,
                                (i + 1) * run->interval_ms + late_ms, late_ms);
      }
}

static void
measure (guint hertz, GString *lateness)
{
  g_autoptr (GArray) our_lateness = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) their_lateness = g_array_new (FALSE, FALSE, sizeof (double));
  Run runs[] = {
    { .interval_ms = 1000.0 / hertz, .ours = TRUE, .lateness = our_lateness },
    { .interval_ms = 1000.0 / hertz, .ours = FALSE, .lateness = their_lateness },
  };
  GThread *thread = g_thread_new ("timeout", play, &runs[1]);
  double error, wake_ups, median_ms, rounding;

  play (&runs[0]);
  g_thread_join (thread);
  append_lateness (lateness, runs, hertz);

  error = get_error_percent (&runs[0]);
  wake_ups = (double) runs[0].wake_ups / our_lateness->len;
  median_ms = get_median (our_lateness);
  rounding = 100 * (runs[1].interval_ms / get_timeout_ms (&runs[1]) - 1);

  report (
      "≤ 0.1% or a tick; 1 wake-up; ≤ 0.75 ms",
      fabs (error) <= MAX (0.1, 100.0 / our_lateness->len) && wake_ups <= 1 && median_ms <= 0.75,
      "Rate error at %u Hz | A repeating `g_timeout_add (%u)`: %+.1f%%, of which rounding is %+.1f | %+.3f%%; %.2f wake-ups a tick; median lateness %.2f ms",
      hertz, get_timeout_ms (&runs[1]), get_error_percent (&runs[1]), rounding, error, wake_ups,
      median_ms);
}

int
main (int argc, char **argv)
{
  g_autoptr (GString) lateness = g_string_new (NULL);

  measure (50, lateness);
  measure (60, lateness);
  measure (144, lateness);
  measure (1000, lateness);

  if (argc > 1)
    g_assert_true (g_file_set_contents (argv[1], lateness->str, -1, NULL));

  return 0;
}

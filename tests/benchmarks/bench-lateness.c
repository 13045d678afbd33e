/* SPDX-License-Identifier: MIT */

/* How late the interval source ticks at 60 Hz on the global default main context. The baseline is a
 * bare source whose ready time is set to each deadline, which is as punctual as GLib can be. The two
 * run in turn, a second at a time, and the figures are the medians over all their ticks. */

#include "bench.h"

#define ROUNDS 5
#define HERTZ 60

typedef struct
{
  GArray *lateness;
  gint64 started_us;
  guint ticks; /* since then */
} Run;

static gint64
get_deadline_us (const Run *run)
{
  return run->started_us + (gint64) ceil ((run->ticks + 1) * 1e6 / HERTZ);
}

static gboolean
on_tick (gpointer data)
{
  Run *run = data;
  double late_us = (double) (g_get_monotonic_time () - get_deadline_us (run));

  g_array_append_val (run->lateness, late_us);
  run->ticks++;

  return G_SOURCE_CONTINUE;
}

static void
begin_round (Run *run)
{
  run->started_us = g_get_monotonic_time ();
  run->ticks = 0;
}

static void
finish_round (const Run *run)
{
  while (run->ticks < HERTZ)
    g_main_context_iteration (NULL, TRUE);
}

static void
play_ours (Run *run)
{
  g_autoptr (PierreFixedIntervalTickSource) source =
      pierre_fixed_interval_tick_source_new (1000.0 / HERTZ);

  on (source, "tick", on_tick, run);
  begin_round (run);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  finish_round (run);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
}

static gboolean
dispatch_and_aim (GSource *source, GSourceFunc callback, gpointer run)
{
  callback (run);
  g_source_set_ready_time (source, get_deadline_us (run));

  return G_SOURCE_CONTINUE;
}

static void
play_baseline (Run *run)
{
  static GSourceFuncs funcs = { .dispatch = dispatch_and_aim };
  g_autoptr (GSource) source = g_source_new (&funcs, sizeof (GSource));

  g_source_set_callback (source, on_tick, run, NULL);
  begin_round (run);
  g_source_set_ready_time (source, get_deadline_us (run));
  g_source_attach (source, NULL);
  finish_round (run);
  g_source_destroy (source);
}

int
main (void)
{
  g_autoptr (GArray) our_lateness = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) their_lateness = g_array_new (FALSE, FALSE, sizeof (double));
  double ratio;

  for (guint i = 0; i < ROUNDS; i++)
    {
      play_ours (&(Run){ .lateness = our_lateness });
      play_baseline (&(Run){ .lateness = their_lateness });
    }

  ratio = get_median (our_lateness) / get_median (their_lateness);
  report ("≤ 2×", ratio <= 2,
          "Median lateness at 60 Hz, on GLib %u.%u | a source with a ready time: %.0f us | %.2f×",
          glib_major_version, glib_minor_version, get_median (their_lateness), ratio);

  return 0;
}

/* SPDX-License-Identifier: MIT */

#include "bench.h"

#include <stdio.h>
#include <time.h>

guint bare_emit_signal;
guint bare_tick_signal;

void
report (const char *target, gboolean met, const char *format, ...)
{
  g_autofree char *cells = NULL;
  va_list args;

  va_start (args, format);
  cells = g_strdup_vprintf (format, args);
  va_end (args);

  printf ("| %s | %s | %s |\n", cells, target, met ? "met" : "**missed**");
  g_assert_cmpint (fflush (stdout), ==, 0);
}

double
get_cpu_ns (void)
{
  return (double) clock () * 1e9 / CLOCKS_PER_SEC;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
get_median (GArray *doubles)
{
  g_array_sort (doubles, compare_doubles);

  return g_array_index (doubles, double, doubles->len / 2);
}

static double
time_side (Side side, guint64 *emits, GArray *times)
{
  double began_ns = get_cpu_ns ();
  double spent_ns;

  *emits = side.run (side.data);
  spent_ns = get_cpu_ns () - began_ns;
  g_array_append_val (times, spent_ns);

  return spent_ns;
}

/* Runs the sides in turn, checks that they did the same work, and takes medians over the rounds. */
Comparison
compare (Side ours, Side baseline, guint rounds)
{
  g_autoptr (GArray) our_times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) baseline_times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < rounds; i++)
    {
      guint64 our_emits, baseline_emits;
      double ratio = time_side (ours, &our_emits, our_times);

      ratio /= time_side (baseline, &baseline_emits, baseline_times);
      g_assert_cmpuint (our_emits, ==, baseline_emits);
      g_array_append_val (ratios, ratio);
    }

  return (Comparison){ get_median (our_times), get_median (baseline_times), get_median (ratios) };
}

GObject *
bare_new (void)
{
  static GType type;

  if (type == 0)
    {
      type = g_type_register_static_simple (G_TYPE_OBJECT, "Bare", sizeof (GObjectClass), NULL,
                                            sizeof (GObject), NULL, 0);
      bare_emit_signal =
          g_signal_new ("emit", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
      bare_tick_signal = g_signal_new ("tick", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                       G_TYPE_NONE, 1, PIERRE_TYPE_TICK_INFO);
    }

  return g_object_new (type, NULL);
}

static void
increment (guint64 *count)
{
  ++*count;
}

void
count_emits (gpointer object, const char *signal, guint64 *count)
{
  on (object, signal, increment, count);
}

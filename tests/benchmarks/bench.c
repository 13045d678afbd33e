/* SPDX-License-Identifier: MIT */

#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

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

  if (target != NULL)
    printf ("| %s | %s | %s |\n", cells, target, met ? "met" : "**missed**");
  else
    printf ("| %s | none | |\n", cells);

  g_assert_cmpint (fflush (stdout), ==, 0);
}

const char *
spell (guint size)
{
  static const char *const sizes[] = { "1,000", "10,000", "100,000", "1,000,000" };
  guint i = 0;

  for (guint power = 1000; power != size; power *= 10)
    g_assert_cmpuint (++i, <, G_N_ELEMENTS (sizes));

  return sizes[i];
}

double
draw_interval_ms (GRand *rand)
{
  return g_rand_double_range (rand, 500, 5000);
}

double
get_heap_bytes (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return (double) (info.uordblks + info.hblkhd);
}

/* For memory, since GLib keeps the tables and the slices of earlier objects. */
double
measure_in_new_process (double (*measure) (guint size), guint size)
{
  double figure = 0;
  int ends[2];

  g_assert_no_errno (pipe (ends));

  if (fork () == 0)
    {
      figure = measure (size);
      _exit (write (ends[1], &figure, sizeof figure) != sizeof figure);
    }

  close (ends[1]);
  g_assert_cmpint (read (ends[0], &figure, sizeof figure), ==, sizeof figure);
  close (ends[0]);
  wait (NULL);

  return figure;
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

void
count_due (guint64 *count, guint32 id)
{
  ++*count;
}

static void
count_all_due (PierreTimerSet *set, guint64 *count)
{
  /* Through a pointer, or the compiler would make this call cheaper than a baseline's. */
  void (*volatile call) (guint64 *, guint32) = count_due;
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_due);

  for (gsize i = 0; i < n_due; i++)
    call (count, ids[i]);
}

PierreTimerSet *
counted_set_new (guint64 *count)
{
  PierreTimerSet *set = pierre_timer_set_new ();

  g_signal_connect (set, "due", G_CALLBACK (count_all_due), count);

  return set;
}

#define MEASURE_ROUNDS 5

Comparison
compare_measures (Measure ours, guint our_size, Measure baseline, guint baseline_size)
{
  g_autoptr (GArray) baseline_times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < MEASURE_ROUNDS; i++)
    {
      double baseline_ns = baseline (baseline_size);
      double ratio = ours (our_size) / baseline_ns;

      g_array_append_val (baseline_times, baseline_ns);
      g_array_append_val (ratios, ratio);
    }

  return (Comparison){ .baseline_ns = get_median (baseline_times), .ratio = get_median (ratios) };
}

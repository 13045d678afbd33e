/* SPDX-License-Identifier: MIT */

/* What a timer set costs apart from its usual frame, which is in bench-frames.c. Ids are sparse.
 *
 * - Stopping and starting: a timer among 100,000 of 0.5 to 5 seconds on a timeline is stopped and
 *   started again. It is picked at random, either from a thousand of them, which the processor's
 *   cache holds, or from all, when both sides mostly wait for memory. One baseline removes a Timer
 *   and makes another with after(); the other removes it and adds it again. Neither has a handler.
 * - Memory is the growth of the heap, in a new process for each figure: the most seen after any
 *   frame of ten seconds. Then that goes on for a minute, with each timer replaced by one of a new
 *   id every three seconds or so, and the last ten seconds are compared with the first ten of
 *   those.
 * - A small set is one of a thousand that each held 1,000 timers, and then stopped all but ten.
 * - For patterns of ids, a set is filled with 65,536 multiples of each of several numbers, and the
 *   slowest counts.
 * - The awkward cases fill a set and run it. The baseline is a set of a tenth of the size. Ten of
 *   those are filled and run side by side, so that they have no more of the cache than the large
 *   one, and their time is divided by ten. The target is the ratio that n log n would give.
 *
 * Times are the median ratio of processor time over rounds in turn, with equal counts checked. */

#include "bench.h"

#define CROWD 100000
#define RESTARTS 100000

typedef struct
{
  PierreTimeline *timeline;
  PierreTimerSet *set;
  PierreTimer **timers;
  const guint *picks;
  const double *intervals;
  guint64 restarts;
} Crowd;

static guint64
stop_and_start (gpointer data)
{
  Crowd *crowd = data;

  for (guint i = 0; i < RESTARTS; i++, crowd->restarts++)
    {
      guint32 id = get_sparse_id (crowd->picks[i]);

      pierre_timer_set_stop (crowd->set, id);
      pierre_timer_set_start (crowd->set, id, crowd->intervals[i]);
    }

  return crowd->restarts;
}

static guint64
cancel_and_make (gpointer data)
{
  Crowd *crowd = data;

  for (guint i = 0; i < RESTARTS; i++, crowd->restarts++)
    {
      PierreTimer **timer = &crowd->timers[crowd->picks[i]];

      pierre_timeline_remove (crowd->timeline, PIERRE_MEMBER (*timer));
      *timer = pierre_timeline_after (crowd->timeline, crowd->intervals[i]);
    }

  return crowd->restarts;
}

static guint64
remove_and_add (gpointer data)
{
  Crowd *crowd = data;

  for (guint i = 0; i < RESTARTS; i++, crowd->restarts++)
    {
      g_autoptr (PierreTimer) timer = g_object_ref (crowd->timers[crowd->picks[i]]);

      pierre_timeline_remove (crowd->timeline, PIERRE_MEMBER (timer));
      pierre_timeline_add (crowd->timeline, PIERRE_MEMBER (timer));
    }

  return crowd->restarts;
}

static void
report_restarts (guint n_picked, guint64 (*baseline) (gpointer), const char *baseline_name)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (PierreTimeline) our_timeline = pierre_timeline_new (NULL);
  g_autoptr (PierreTimeline) their_timeline = pierre_timeline_new (NULL);
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  g_autofree PierreTimer **timers = g_new (PierreTimer *, CROWD);
  g_autofree guint *picks = g_new (guint, RESTARTS);
  g_autofree double *intervals = g_new (double, RESTARTS);
  Crowd ours = { our_timeline, set, NULL, picks, intervals, 0 };
  Crowd theirs = { their_timeline, NULL, timers, picks, intervals, 0 };
  Comparison result;

  pierre_timeline_add (our_timeline, PIERRE_MEMBER (set));

  for (guint i = 0; i < CROWD; i++)
    {
      double interval_ms = draw_interval_ms (rand);

      pierre_timer_set_start (set, get_sparse_id (i), interval_ms);
      timers[i] = pierre_timeline_after (their_timeline, interval_ms);
    }

  for (guint i = 0; i < RESTARTS; i++)
    {
      picks[i] = g_rand_int_range (rand, 0, (gint32) n_picked) * (CROWD / n_picked);
      intervals[i] = draw_interval_ms (rand);
    }

  result = compare ((Side){ stop_and_start, &ours }, (Side){ baseline, &theirs }, 15);
  g_assert_cmpuint (pierre_timer_set_get_count (set), ==, CROWD);

  report ("≥ 5× faster", result.ratio <= 0.2,
          "TimerSet's `stop()` and `start()`, on %s of %s | %s: %.0f ns | %.1f× faster",
          n_picked < CROWD ? spell (n_picked) : "any", spell (CROWD), baseline_name,
          result.baseline_ns / RESTARTS, 1 / result.ratio);
}

typedef struct
{
  PierreTimerSet *set;
  GRand *rand;
  guint oldest; /* the numbers of the running timers begin here */
  guint next;
  guint64 n_due;
  double heap_before;
} Population;

static void
start_next (Population *population)
{
  pierre_timer_set_start_repeating (population->set, get_sparse_id (population->next++),
                                    draw_interval_ms (population->rand));
}

static void
populate (Population *population, guint size)
{
  *population = (Population){ .rand = g_rand_new_with_seed (1) };
  population->set = counted_set_new (&population->n_due);
  population->heap_before = get_heap_bytes ();

  while (population->next < size)
    start_next (population);
}

/* Returns the most bytes that a timer took. */
static double
live (Population *population, guint seconds, guint replaced_each_frame)
{
  double most = 0;

  for (guint frame = 0; frame < seconds * 60; frame++)
    {
      for (guint i = 0; i < replaced_each_frame; i++)
        {
          pierre_timer_set_stop (population->set, get_sparse_id (population->oldest++));
          start_next (population);
        }

      pierre_timer_set_tick (population->set, FRAME_MS);
      most = fmax (most, get_heap_bytes () - population->heap_before);
    }

  return most / pierre_timer_set_get_count (population->set);
}

static double
count_bytes_each (guint size)
{
  Population population;

  populate (&population, size);

  return live (&population, 10, 0);
}

static double
measure_growth (guint size)
{
  Population population;
  double at_first;

  populate (&population, size);
  at_first = live (&population, 10, size / 200);
  live (&population, 40, size / 200);

  return live (&population, 10, size / 200) / at_first;
}

static void
report_memory (guint size)
{
  double bytes = measure_in_new_process (count_bytes_each, size);
  double growth = measure_in_new_process (measure_growth, size);

  report (
      "≤ 96 bytes; flat", bytes <= 96 && growth <= 1.02,
      "Memory of a timer in a TimerSet, among %s | | %.0f bytes; %+.1f%% after 15 restarts of each",
      spell (size), bytes, (growth - 1) * 100);
}

static double
count_bytes_of_small_set (guint size)
{
  double before = get_heap_bytes ();

  for (guint n = 0; n < 1000; n++)
    {
      PierreTimerSet *set = pierre_timer_set_new ();

      for (guint i = 0; size > 0 && i < 1000; i++)
        pierre_timer_set_start (set, get_sparse_id (i), 500 + i);

      for (guint i = size; i < 1000; i++)
        pierre_timer_set_stop (set, get_sparse_id (i));
    }

  return (get_heap_bytes () - before) / 1000;
}

static guint64
fill_with_multiples (gpointer stride)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();

  for (guint32 i = 0; i < 65536; i++)
    pierre_timer_set_start (set, i * GPOINTER_TO_UINT (stride), 1000);

  return pierre_timer_set_get_count (set);
}

static void
report_patterns (void)
{
  /* Powers of two, their neighbours, a prime that GHashTable uses, and a Fibonacci number. */
  static const guint32 strides[] = { 1, 256, 4096, 65535, 65536, 65537, 131071, 46368 };
  Side scattered = { fill_with_multiples, GUINT_TO_POINTER (get_sparse_id (1)) };
  Comparison worst = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (strides); i++)
    {
      Comparison result =
          compare ((Side){ fill_with_multiples, GUINT_TO_POINTER (strides[i]) }, scattered, 5);

      if (result.ratio > worst.ratio)
        worst = result;
    }

  report ("≤ 2×", worst.ratio <= 2,
          "Filling a TimerSet with the worst pattern of ids | scattered ids: %.0f ns each | %.2f×",
          worst.baseline_ns / 65536, worst.ratio);
}

typedef struct
{
  const char *name;
  guint size;
  double period_ms;
  double spread_ms; /* each period is longer by up to this much */
  guint frames;
} Case;

typedef struct
{
  const Case *what;
  guint n_sets;
  guint64 count; /* of the timers started, and of those due */
} Run;

static guint64
run_case (gpointer data)
{
  Run *run = data;
  const Case *what = run->what;
  g_autoptr (GPtrArray) sets = g_ptr_array_new_with_free_func (g_object_unref);

  g_assert_cmpuint (run->n_sets, >, 0);

  for (guint i = 0; i < run->n_sets; i++)
    g_ptr_array_add (sets, counted_set_new (&run->count));

  for (guint i = 0; i < what->size; i++, run->count++)
    pierre_timer_set_start_repeating (sets->pdata[i % run->n_sets], get_sparse_id (i),
                                      what->period_ms +
                                          get_sparse_id (i) * 0x1p-32 * what->spread_ms);

  for (guint i = 0; i < what->frames * run->n_sets; i++)
    pierre_timer_set_tick (sets->pdata[i % run->n_sets], FRAME_MS);

  return run->count;
}

static void
report_case (const Case *what)
{
  Run whole = { what, 1, 0 }, tenths = { what, 10, 0 };
  Comparison result = compare ((Side){ run_case, &whole }, (Side){ run_case, &tenths }, 5);
  double limit = 10 * log (what->size) / log (what->size / 10.0);
  g_autofree char *target = g_strdup_printf ("n log n: ≤ %.1f×", limit);

  report (target, 10 * result.ratio <= limit,
          "TimerSet of %s, %s | one of ten sets of %s: %.1f ms | %.1f×", spell (what->size),
          what->name, spell (what->size / 10), result.baseline_ns / 10 / 1e6, 10 * result.ratio);
}

int
main (void)
{
  static const Case cases[] = {
    { "all due at one instant, for 4 seconds", 1000000, 1000, 0, 240 },
    { "all an hour away, for a minute", 1000000, 3600000, 1000, 3600 },
    { "all with a period of 1 ms, for 3 frames", 100000, 1, 0, 3 },
  };

  report_memory (100000);
  report_memory (1000000);
  report (NULL, TRUE, "Memory of a TimerSet | new: %.0f bytes | shrunk to ten timers: %.0f bytes",
          measure_in_new_process (count_bytes_of_small_set, 0),
          measure_in_new_process (count_bytes_of_small_set, 10));
  report_patterns ();

  for (guint n_picked = 1000; n_picked <= CROWD; n_picked *= 100)
    {
      report_restarts (n_picked, cancel_and_make, "removing a Timer and making another");
      report_restarts (n_picked, remove_and_add, "removing a Timer and adding it again");
    }

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    report_case (&cases[i]);

  return 0;
}

/* SPDX-License-Identifier: MIT */

/* What a member costs to hold, to add and to remove.
 *
 * Memory is the growth of the heap, in a new process for each figure, for spawners on a timeline
 * with one handler each. For adding and removing, a thousand timers among the others are taken off
 * their timeline and put back, at random. */

#include "bench.h"

#define CHURN 1000

typedef struct
{
  PierreTimeline *timeline;
  GPtrArray *timers;
  GRand *rand;
  guint64 moves;
} Crowd;

static double
count_bytes_each (guint size, gboolean ours)
{
  PierreTimeline *timeline = pierre_timeline_new (NULL);
  guint64 emits = 0;
  double before;

  g_object_unref (pierre_spawner_new (1));
  g_object_unref (bare_new ());
  before = get_heap_bytes ();

  for (guint i = 0; i < size; i++)
    count_emits (ours ? (gpointer) pierre_timeline_every (timeline, 500 + i % 4500) : bare_new (),
                 "emit", &emits);

  pierre_timeline_advance (timeline, FRAME_MS);

  return (get_heap_bytes () - before) / size;
}

static double
count_member_bytes (guint size)
{
  return count_bytes_each (size, TRUE);
}

static double
count_bare_bytes (guint size)
{
  return count_bytes_each (size, FALSE);
}

/* Waits of up to twenty seconds, so that both the wheel and the heap hold members. */
static Crowd
crowd_new (guint size)
{
  Crowd crowd = { pierre_timeline_new (NULL), g_ptr_array_new_with_free_func (g_object_unref),
                  g_rand_new_with_seed (1), 0 };

  for (guint i = 0; i < size; i++)
    g_ptr_array_add (crowd.timers,
                     g_object_ref (pierre_timeline_after (
                         crowd.timeline, g_rand_double_range (crowd.rand, 500, 20000))));

  return crowd;
}

/* The same number of members in either crowd, so that the processor's cache does not decide. */
static guint64
churn (gpointer data)
{
  Crowd *crowd = data;

  for (guint i = 0; i < 100 * CHURN; i++, crowd->moves++)
    {
      guint index = g_rand_int_range (crowd->rand, 0, CHURN) * (crowd->timers->len / CHURN);

      pierre_timeline_remove (crowd->timeline, crowd->timers->pdata[index]);
      pierre_timeline_add (crowd->timeline, crowd->timers->pdata[index]);
    }

  return crowd->moves;
}

int
main (void)
{
  Crowd small, large;
  Comparison result;

  for (guint size = 10000; size <= 1000000; size *= 10)
    {
      double ours = measure_in_new_process (count_member_bytes, size);
      double theirs = measure_in_new_process (count_bare_bytes, size);

      report ("≤ 1.75×", ours <= 1.75 * theirs,
              "Memory of a member with a handler, among %s | a bare GObject with one: %.0f bytes | "
              "%.0f bytes, %.2f×",
              spell (size), theirs, ours, ours / theirs);
    }

  small = crowd_new (1000);
  large = crowd_new (1000000);
  result = compare ((Side){ churn, &large }, (Side){ churn, &small }, 15);
  report ("near constant: ≤ 3×", result.ratio <= 3,
          "Removing and adding, among 1,000,000 | among 1,000: %.0f ns | %.2f×",
          result.baseline_ns / (100 * CHURN), result.ratio);

  return 0;
}

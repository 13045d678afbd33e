/* SPDX-License-Identifier: MIT */

/* What a member costs to hold, to add and to remove. */

#define _POSIX_C_SOURCE 200809L

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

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
get_heap_bytes (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return (double) (info.uordblks + info.hblkhd);
}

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

/* In a process of its own, since GLib keeps the tables and the slices of earlier objects. */
static double
measure_bytes_each (guint size, gboolean ours)
{
  double bytes = 0;
  int ends[2];

  g_assert_no_errno (pipe (ends));

  if (fork () == 0)
    {
      bytes = count_bytes_each (size, ours);
      _exit (write (ends[1], &bytes, sizeof bytes) != sizeof bytes);
    }

  close (ends[1]);
  g_assert_cmpint (read (ends[0], &bytes, sizeof bytes), ==, sizeof bytes);
  close (ends[0]);
  wait (NULL);

  return bytes;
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

      pierre_timeline_remove_timer (crowd->timeline, crowd->timers->pdata[index]);
      pierre_timeline_add_timer (crowd->timeline, crowd->timers->pdata[index]);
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
      double ours = measure_bytes_each (size, TRUE);
      double theirs = measure_bytes_each (size, FALSE);

      report (
          "≤ 1.75×", ours <= 1.75 * theirs,
          "Memory of a member with a handler, among %s | a bare GObject with one: %.0f bytes | %.0f bytes, %.2f×",
          size == 10000    ? "10,000"
          : size == 100000 ? "100,000"
                           : "1,000,000",
          theirs, ours, ours / theirs);
    }

  small = crowd_new (1000);
  large = crowd_new (1000000);
  result = compare ((Side){ churn, &large }, (Side){ churn, &small }, 15);
  report ("near constant: ≤ 3×", result.ratio <= 3,
          "Removing and adding, among 1,000,000 | among 1,000: %.0f ns | %.2f×",
          result.baseline_ns / (100 * CHURN), result.ratio);

  return 0;
}

/* SPDX-License-Identifier: MIT */

/* A timeline of many spawners, beside the two ways that people do without one. */

#include "bench.h"
#include "fake-clock.h"

/* Long enough for every spawner to have emitted, and the emits to have spread out. */
#define WARM_UP_FRAMES 300

typedef struct
{
  guint size;
  guint frames; /* in each run */
  guint64 emits;
  double *intervals;

  PierreTimeline *timeline;

  GPtrArray *objects;
  double *remaining;

  GMainContext *context;
} Crowd;

/* From 0.5 to 5 seconds, in multiples of @grain_ms if that is not 0. */
static Crowd *
crowd_new (guint size, double grain_ms)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (size);
  Crowd *crowd = g_new0 (Crowd, 1);

  crowd->size = size;
  crowd->intervals = g_new (double, size);
  crowd->objects = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < size; i++)
    {
      double interval_ms = g_rand_double_range (rand, 500, 5000);

      crowd->intervals[i] = grain_ms > 0 ? round (interval_ms / grain_ms) * grain_ms : interval_ms;
    }

  return crowd;
}

static void
crowd_free (Crowd *crowd)
{
  g_clear_object (&crowd->timeline);
  g_clear_pointer (&crowd->context, g_main_context_unref);
  g_ptr_array_unref (crowd->objects);
  g_free (crowd->remaining);
  g_free (crowd->intervals);
  g_free (crowd);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Crowd, crowd_free)

static guint64
run_timeline (gpointer data)
{
  Crowd *crowd = data;

  for (guint frame = 0; frame < crowd->frames; frame++)
    pierre_timeline_advance (crowd->timeline, FRAME_MS);

  return crowd->emits;
}

static Side
on_a_timeline (Crowd *crowd)
{
  crowd->timeline = pierre_timeline_new (NULL);

  for (guint i = 0; i < crowd->size; i++)
    count_emits (pierre_timeline_every (crowd->timeline, crowd->intervals[i]), "emit",
                 &crowd->emits);

  return (Side){ run_timeline, crowd };
}

static guint64
run_array (gpointer data)
{
  Crowd *crowd = data;
  double *remaining = crowd->remaining;
  guint size = crowd->size;

  for (guint frame = 0; frame < crowd->frames; frame++)
    for (guint i = 0; i < size; i++)
      if ((remaining[i] -= FRAME_MS) < 1e-6)
        {
          remaining[i] += crowd->intervals[i];
          g_signal_emit (crowd->objects->pdata[i], bare_emit_signal, 0);
        }

  return crowd->emits;
}

static Side
in_an_array (Crowd *crowd)
{
  crowd->remaining = g_memdup2 (crowd->intervals, crowd->size * sizeof (double));

  for (guint i = 0; i < crowd->size; i++)
    {
      g_ptr_array_add (crowd->objects, bare_new ());
      count_emits (crowd->objects->pdata[i], "emit", &crowd->emits);
    }

  return (Side){ run_array, crowd };
}

static gboolean
on_timeout (gpointer emits)
{
  ++*(guint64 *) emits;

  return G_SOURCE_CONTINUE;
}

/* One iteration a frame, on a fake clock. */
static guint64
run_timeouts (gpointer data)
{
  Crowd *crowd = data;

  for (guint frame = 0; frame < crowd->frames; frame++)
    {
      fake_clock_spend (FRAME_MS);
      g_main_context_iteration (crowd->context, FALSE);
    }

  return crowd->emits;
}

static Side
as_timeouts (Crowd *crowd)
{
  crowd->context = g_main_context_new ();

  for (guint i = 0; i < crowd->size; i++)
    {
      g_autoptr (GSource) timeout = g_timeout_source_new ((guint) (crowd->intervals[i] - 1));

      g_source_set_callback (timeout, on_timeout, &crowd->emits, NULL);
      g_source_attach (timeout, crowd->context);
    }

  return (Side){ run_timeouts, crowd };
}

/* Returns the times for one frame. */
static Comparison
race (guint size, Side (*set_up_baseline) (Crowd *), double grain_ms, guint frames, guint rounds)
{
  g_autoptr (Crowd) ours = crowd_new (size, grain_ms);
  g_autoptr (Crowd) theirs = crowd_new (size, grain_ms);
  Side our_side = on_a_timeline (ours);
  Side their_side = set_up_baseline (theirs);
  Comparison result;

  ours->frames = theirs->frames = WARM_UP_FRAMES;
  compare (our_side, their_side, 1);

  ours->frames = theirs->frames = frames;
  result = compare (our_side, their_side, rounds);

  return (Comparison){ result.ours_ns / frames, result.baseline_ns / frames, result.ratio };
}

static Side
with_nothing_due (Crowd *crowd)
{
  Side side;

  for (guint i = 0; i < crowd->size; i++)
    crowd->intervals[i] *= 1e6;

  side = on_a_timeline (crowd);
  crowd->frames = 200000;
  run_timeline (crowd);

  return side;
}

static void
report_nothing_due (void)
{
  g_autoptr (Crowd) large = crowd_new (1000000, 0);
  g_autoptr (Crowd) small = crowd_new (1000, 0);
  Comparison result = compare (with_nothing_due (large), with_nothing_due (small), 15);

  report ("≤ 2×", result.ratio <= 2,
          "Timeline of 1,000,000 with nothing due | of 1,000: %.0f ns | %.2f×",
          result.baseline_ns / small->frames, result.ratio);
}

static void
report_against_array (guint size)
{
  Comparison result = race (size, in_an_array, 0, 12000000 / size, 21);

  report (size < 100000 ? "≤ 1.0×" : "≤ 1.25×", result.ratio <= (size < 100000 ? 1 : 1.25),
          "Timeline of %u,000 | scanning a C array: %.1f µs a frame | %.2f×", size / 1000,
          result.baseline_ns / 1000, result.ratio);
}

/* A repeating timeout drifts, and would emit less, unless it falls due just before a frame. */
static void
report_against_timeouts (guint size)
{
  Comparison result = race (size, as_timeouts, FRAME_MS, 6000000 / size, 7);

  report ("≥ 10× faster", result.ratio <= 0.1,
          "Timeline of %u,000 | a `g_timeout_add` each: %.0f µs a frame | %.1f× faster",
          size / 1000, result.baseline_ns / 1000, 1 / result.ratio);
}

/* One row for each process, or both sides would be built in memory that the last had shuffled. */
int
main (int argc, char **argv)
{
  guint size = argc > 2 ? (guint) g_ascii_strtoull (argv[2], NULL, 10) : 0;

  if (size == 0)
    report_nothing_due ();
  else if (g_str_equal (argv[1], "array"))
    report_against_array (size);
  else
    report_against_timeouts (size);

  return 0;
}

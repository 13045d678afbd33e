/* SPDX-License-Identifier: MIT */

/* What a frame at 60 Hz costs with many repeating timers of 0.5 to 5 seconds: ours, in a timer set
 * or as spawners on a timeline, beside the ways that people do without them.
 *
 * - The set has sparse ids, and its handler makes a plain call for each that is due.
 * - Each spawner has one handler.
 * - An array holds the time left of each timer, and is scanned in every frame. For one that is due
 *   it makes the same plain call as the set's handler, or else emits a signal on a GObject of that
 *   timer's own, as a spawner does. It keeps no order.
 * - Timeouts call a plain function, on a fake clock, with one turn of the main loop for each frame.
 *
 * The two sides run in turn for several rounds, and must have counted the same after each. The
 * figure is the median of the rounds' ratios of processor time. */

#include "bench.h"
#include "fake-clock.h"

/* Long enough for every timer to have been due, and their times to have spread out. */
#define WARM_UP_FRAMES 300

typedef struct
{
  guint size;
  guint frames; /* in each run */
  guint64 emits;
  double *intervals;

  PierreTimeline *timeline;
  PierreTimerSet *set;

  GPtrArray *objects;
  double *remaining;

  GMainContext *context;
} Crowd;

typedef Side (*SetUp) (Crowd *crowd);

/* The intervals are multiples of @grain_ms if that is not 0. */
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
      double interval_ms = draw_interval_ms (rand);

      crowd->intervals[i] = grain_ms > 0 ? round (interval_ms / grain_ms) * grain_ms : interval_ms;
    }

  return crowd;
}

static void
crowd_free (Crowd *crowd)
{
  g_clear_object (&crowd->timeline);
  g_clear_object (&crowd->set);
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
as_spawners (Crowd *crowd)
{
  crowd->timeline = pierre_timeline_new (NULL);

  for (guint i = 0; i < crowd->size; i++)
    count_emits (pierre_timeline_every (crowd->timeline, crowd->intervals[i]), "emit",
                 &crowd->emits);

  return (Side){ run_timeline, crowd };
}

static guint64
run_set (gpointer data)
{
  Crowd *crowd = data;

  for (guint frame = 0; frame < crowd->frames; frame++)
    pierre_timer_set_tick (crowd->set, FRAME_MS);

  return crowd->emits;
}

static Side
in_a_set (Crowd *crowd)
{
  crowd->set = counted_set_new (&crowd->emits);

  for (guint i = 0; i < crowd->size; i++)
    pierre_timer_set_start_repeating (crowd->set, get_sparse_id (i), crowd->intervals[i]);

  return (Side){ run_set, crowd };
}

static Side
in_a_set_on_a_timeline (Crowd *crowd)
{
  in_a_set (crowd);
  crowd->timeline = pierre_timeline_new (NULL);
  pierre_timeline_add (crowd->timeline, PIERRE_MEMBER (crowd->set));

  return (Side){ run_timeline, crowd };
}

static inline guint64
scan (Crowd *crowd, gboolean emit)
{
  double *remaining = crowd->remaining;
  guint size = crowd->size;

  for (guint frame = 0; frame < crowd->frames; frame++)
    for (guint i = 0; i < size; i++)
      if (G_UNLIKELY ((remaining[i] -= FRAME_MS) < 1e-6))
        {
          remaining[i] += crowd->intervals[i];

          if (emit)
            g_signal_emit (crowd->objects->pdata[i], bare_emit_signal, 0);
          else
            count_due (&crowd->emits, i);
        }

  return crowd->emits;
}

static guint64
scan_and_call (gpointer crowd)
{
  return scan (crowd, FALSE);
}

static guint64
scan_and_emit (gpointer crowd)
{
  return scan (crowd, TRUE);
}

static Side
in_an_array_that_calls (Crowd *crowd)
{
  crowd->remaining = g_memdup2 (crowd->intervals, crowd->size * sizeof (double));

  return (Side){ scan_and_call, crowd };
}

static Side
in_an_array_that_emits (Crowd *crowd)
{
  in_an_array_that_calls (crowd);

  for (guint i = 0; i < crowd->size; i++)
    {
      g_ptr_array_add (crowd->objects, bare_new ());
      count_emits (crowd->objects->pdata[i], "emit", &crowd->emits);
    }

  return (Side){ scan_and_emit, crowd };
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
race (guint size,
      SetUp set_up_ours,
      SetUp set_up_baseline,
      double grain_ms,
      guint frames,
      guint rounds)
{
  g_autoptr (Crowd) ours = crowd_new (size, grain_ms);
  g_autoptr (Crowd) theirs = crowd_new (size, grain_ms);
  Side our_side = set_up_ours (ours);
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

  side = as_spawners (crowd);
  crowd->frames = 200000;
  run_timeline (crowd);

  return side;
}

static void
report_nothing_due (guint size)
{
  g_autoptr (Crowd) large = crowd_new (size, 0);
  g_autoptr (Crowd) small = crowd_new (1000, 0);
  Comparison result = compare (with_nothing_due (large), with_nothing_due (small), 15);

  report ("≤ 2×", result.ratio <= 2,
          "Timeline of %s spawners with nothing due | of 1,000: %.0f ns | %.2f×", spell (size),
          result.baseline_ns / small->frames, result.ratio);
}

static void
report_spawners_against_array (guint size, SetUp set_up_array, const char *when_due)
{
  Comparison result = race (size, as_spawners, set_up_array, 0, 12000000 / size, 21);

  report (NULL, TRUE,
          "Timeline of %s spawners | scanning a C array, %s when due: %.1f µs a frame | %.2f×",
          spell (size), when_due, result.baseline_ns / 1000, result.ratio);
}

/* A repeating timeout drifts, and would emit less, unless it falls due just before a frame. */
static void
report_spawners_against_timeouts (guint size)
{
  Comparison result = race (size, as_spawners, as_timeouts, FRAME_MS, 6000000 / size, 7);

  report (NULL, TRUE,
          "Timeline of %s spawners | a `g_timeout_add` each: %.0f µs a frame | %.1f× faster",
          spell (size), result.baseline_ns / 1000, 1 / result.ratio);
}

static double
get_set_limit (guint size)
{
  if (size < 10000)
    return 0.75;

  return size < 1000000 ? 0.5 : 0.33;
}

static void
report_set (guint size, SetUp set_up, const char *driven)
{
  double limit = get_set_limit (size);
  g_autofree char *target = g_strdup_printf ("≤ %g×", limit);
  Comparison result = race (size, set_up, in_an_array_that_calls, 0, 20000000 / size, 31);

  report (target, result.ratio <= limit,
          "TimerSet of %s, %s | scanning a C array, a plain call when due: %.1f µs a frame | %.2f×",
          spell (size), driven, result.baseline_ns / 1000, result.ratio);
}

/* One row for each process, or both sides would be built in memory that the last had shuffled. */
int
main (int argc, char **argv)
{
  const char *row = argc == 3 ? argv[1] : "";
  guint size = argc == 3 ? (guint) g_ascii_strtoull (argv[2], NULL, 10) : 0;

  if (g_str_equal (row, "set"))
    report_set (size, in_a_set, "ticked by hand");
  else if (g_str_equal (row, "set-on-timeline"))
    report_set (size, in_a_set_on_a_timeline, "on a timeline");
  else if (g_str_equal (row, "calls"))
    report_spawners_against_array (size, in_an_array_that_calls, "a plain call");
  else if (g_str_equal (row, "signals"))
    report_spawners_against_array (size, in_an_array_that_emits, "a GObject signal");
  else if (g_str_equal (row, "timeouts"))
    report_spawners_against_timeouts (size);
  else if (g_str_equal (row, "nothing-due"))
    report_nothing_due (size);
  else
    g_error ("Usage: %s set|set-on-timeline|calls|signals|timeouts|nothing-due SIZE", argv[0]);

  return 0;
}

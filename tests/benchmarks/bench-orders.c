/* SPDX-License-Identifier: MIT */

/* What it costs to give orders: to aim springs anew, and to play very many sequences or clips. */

#include "bench.h"
#include "dot.h"

#define N_MOVES 10000

static guint64 allocations_timed;
static gboolean on_clock;

static void
run_frame (PierreTimeline *timeline)
{
  if (on_clock)
    run_for (20);
  else
    pierre_timeline_advance (timeline, FRAME_MS);
}

static double
time_orders (guint count, gboolean springs)
{
  g_autoptr (PierreTimeline) timeline =
      on_clock ? pierre_real_time_group () : pierre_timeline_new (NULL);
  g_autoptr (GPtrArray) dots = test_dot_new_many (count);
  double began_ns;

  for (guint i = 0; i < count && springs; i++)
    pierre_timeline_spring (timeline, dots->pdata[i], "x", 100 + i);

  for (guint frame = 0; frame < 5; frame++)
    run_frame (timeline);

  allocations = 0;
  began_ns = get_cpu_ns ();

  for (guint i = 0; i < count; i++)
    if (springs)
      pierre_timeline_spring (timeline, dots->pdata[i], "x", i % 100);
    else
      pierre_timeline_animate (timeline, dots->pdata[i], "x", i % 100, 400);

  allocations_timed = allocations;

  return get_cpu_ns () - began_ns;
}

static double
aim_springs (guint count)
{
  return time_orders (count, TRUE);
}

static double
start_tweens (guint count)
{
  return time_orders (count, FALSE);
}

static void
report_aiming (const char *where)
{
  Comparison result = compare_measures (aim_springs, N_MOVES, start_tweens, N_MOVES);
  guint64 of_tweens;

  start_tweens (N_MOVES);
  of_tweens = allocations_timed;
  aim_springs (N_MOVES);
  report ("≤ 0.3×, no allocation", result.ratio <= 0.3 && allocations_timed == 0 && of_tweens > 0,
          "Aiming 10,000 running springs anew, %s | Starting 10,000 tweens: %.0f ns each, and "
          "%" G_GUINT64_FORMAT " allocations | %.2f×, and %" G_GUINT64_FORMAT,
          where, result.baseline_ns / N_MOVES, of_tweens, result.ratio, allocations_timed);
}

/* A script's collector may hold the finished ones for long. */
static double
play_in_turn (guint count)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (TestDot) dot = test_dot_new ();
  double began_ns = get_cpu_ns ();

  for (guint i = 1; i <= count; i++)
    {
      PierreTweenSequence *sequence = g_object_ref (pierre_timeline_sequence (timeline));

      g_ptr_array_add (held, sequence);
      pierre_tween_sequence_append (sequence, G_OBJECT (dot), "x", i, 20, PIERRE_EASING_OUT_CUBIC);
      pierre_timeline_advance (timeline, FRAME_MS);
      pierre_timeline_advance (timeline, FRAME_MS);
    }

  g_assert_cmpfloat (dot->x, ==, count);

  return get_cpu_ns () - began_ns;
}

/* Each clip lasts 200 ms, and one handler hears the marker at the end of each. */
static double
play_staggered (guint count, double step_ms)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (GPtrArray) dots = test_dot_new_many (count);
  double began_ns = get_cpu_ns ();
  PierreTweenSequence *sequence = pierre_timeline_sequence (timeline);
  guint markers = 0;
  char name[16];

  count_signal (sequence, "marker", &markers);

  for (guint i = 0; i < count; i++)
    {
      g_snprintf (name, sizeof name, "m%u", i);
      pierre_tween_sequence_insert (sequence, step_ms * i, dots->pdata[i], "x", 100, 200,
                                    PIERRE_EASING_OUT_CUBIC);
      pierre_playback_add_marker (PIERRE_PLAYBACK (sequence), name, step_ms * i + 200);
    }

  while (markers < count)
    pierre_timeline_advance (timeline, FRAME_MS);

  return get_cpu_ns () - began_ns;
}

static double
play_40_at_a_time (guint count)
{
  return play_staggered (count, 5);
}

static double
play_a_20th_at_a_time (guint count)
{
  return play_staggered (count, 4000.0 / count);
}

static void
report_growth (const char *what, Measure measure)
{
  Comparison result = compare_measures (measure, 20000, measure, 2000);

  report ("≤ 15×", result.ratio <= 15, "%s | 2,000: %.1f ms | %.1f×", what,
          result.baseline_ns / 1e6, result.ratio);
}

int
main (void)
{
  report_aiming ("by hand");
  on_clock = TRUE;
  report_aiming ("on the real clock");
  report_growth ("20,000 sequences in turn on one object, the finished ones held", play_in_turn);
  report_growth ("A staggered sequence of 20,000 objects with a marker each, 40 moving at a time",
                 play_40_at_a_time);
  report_growth ("The same, with a twentieth of them moving at a time", play_a_20th_at_a_time);

  return 0;
}

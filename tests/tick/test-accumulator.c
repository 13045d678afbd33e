/* SPDX-License-Identifier: MIT */

#include "support.h"

#define advance pierre_fixed_accumulator_tick_source_advance
#define get_alpha pierre_fixed_accumulator_tick_source_get_alpha
#define get_dropped_ms pierre_fixed_accumulator_tick_source_get_dropped_ms

typedef PierreFixedAccumulatorTickSource Accumulator;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Accumulator, g_object_unref)

static void
test_a_boundary_is_not_a_step_late (void)
{
  g_autoptr (Accumulator) source = pierre_fixed_accumulator_tick_source_new (FRAME_MS);
  g_autoptr (GPtrArray) ticks = keep_ticks (source, "tick");

  g_assert_cmpuint (advance (source, 50), ==, 3);
  g_assert_cmpfloat (get_alpha (source), ==, 0);
  g_assert_cmpuint (ticks->len, ==, 3);
  g_assert_cmpint (pierre_tick_info_get_kind (ticks->pdata[2]), ==, PIERRE_TICK_KIND_FIXED);
  g_assert_cmpfloat (pierre_tick_info_get_delta_ms (ticks->pdata[2]), ==, FRAME_MS);
}

static void
test_the_cap_drops_whole_steps (void)
{
  g_autoptr (Accumulator) source = pierre_fixed_accumulator_tick_source_new (20);

  g_assert_cmpuint (advance (source, 1005), ==, 8);
  g_assert_cmpfloat (get_alpha (source), ==, 0.25);
  g_assert_cmpfloat (get_dropped_ms (source), ==, 840);
  g_assert_cmpuint (advance (source, 0), ==, 0);

  pierre_fixed_accumulator_tick_source_set_max_steps_per_frame (source, 1);
  g_assert_cmpuint (advance (source, 55), ==, 1);
  g_assert_cmpfloat (get_dropped_ms (source), ==, 880);
}

static void
test_start_and_stop_have_no_effect (void)
{
  Accumulator *source = pierre_fixed_accumulator_tick_source_new (10);

  g_assert_cmpuint (advance (source, 15), ==, 1);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  g_assert_false (has_timeout (NULL));
  g_assert_cmpuint (advance (source, 12), ==, 1);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  g_assert_cmpuint (advance (source, 3), ==, 1);
  g_assert_finalize_object (source);
}

static void
note_alpha (Accumulator *source)
{
  note ("%g", get_alpha (source));
}

static void
test_alpha_is_below_one_in_a_handler (void)
{
  g_autoptr (Accumulator) source = pierre_fixed_accumulator_tick_source_new (10);

  on (source, "tick", note_alpha, source);
  advance (source, 35);
  assert_notes ("0.5 0.5 0.5");
}

static void
halve_step (Accumulator *source)
{
  pierre_fixed_accumulator_tick_source_set_fixed_dt_ms (source, 5);
}

static void
test_a_new_step_keeps_alpha (void)
{
  g_autoptr (Accumulator) source = pierre_fixed_accumulator_tick_source_new (10);
  g_autoptr (GPtrArray) ticks = keep_ticks (source, "tick");

  on (source, "tick", halve_step, source);
  advance (source, 38);
  g_assert_cmpfloat (sum_deltas (ticks), ==, 30);
  assert_ms (get_alpha (source), 0.8);
  g_assert_cmpuint (advance (source, 1), ==, 1);
}

static void
test_reset_cancels_the_steps_owed (void)
{
  g_autoptr (Accumulator) source = pierre_fixed_accumulator_tick_source_new (10);

  on (source, "tick", pierre_fixed_accumulator_tick_source_reset, source);
  g_assert_cmpuint (advance (source, 205), ==, 1);
  g_assert_cmpfloat (get_alpha (source), ==, 0);
  g_assert_cmpfloat (get_dropped_ms (source), ==, 0);
}

static void
test_progress_is_notified (void)
{
  g_autoptr (Accumulator) source = pierre_fixed_accumulator_tick_source_new (10);

  note_signal (source, "notify::alpha", "alpha");
  note_signal (source, "notify::dropped-ms", "dropped");
  advance (source, 10);
  assert_notes ("");
  advance (source, 95);
  assert_notes ("alpha dropped");
  pierre_fixed_accumulator_tick_source_reset (source);
  assert_notes ("alpha dropped");
}

static void
test_the_largest_quotient (void)
{
  g_autoptr (Accumulator) source = pierre_fixed_accumulator_tick_source_new (0.001);

  g_assert_cmpuint (advance (source, PIERRE_MAX_DURATION_MS), ==, 8);
  g_assert_cmpfloat_with_epsilon (get_dropped_ms (source), PIERRE_MAX_DURATION_MS, 0.01);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/accumulator/a-boundary-is-not-a-step-late",
                   test_a_boundary_is_not_a_step_late);
  g_test_add_func ("/accumulator/the-cap-drops-whole-steps", test_the_cap_drops_whole_steps);
  g_test_add_func ("/accumulator/start-and-stop-have-no-effect",
                   test_start_and_stop_have_no_effect);
  g_test_add_func ("/accumulator/alpha-is-below-one-in-a-handler",
                   test_alpha_is_below_one_in_a_handler);
  g_test_add_func ("/accumulator/a-new-step-keeps-alpha", test_a_new_step_keeps_alpha);
  g_test_add_func ("/accumulator/reset-cancels-the-steps-owed", test_reset_cancels_the_steps_owed);
  g_test_add_func ("/accumulator/progress-is-notified", test_progress_is_notified);
  g_test_add_func ("/accumulator/the-largest-quotient", test_the_largest_quotient);

  return g_test_run ();
}

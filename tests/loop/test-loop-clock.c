/* SPDX-License-Identifier: MIT */

/* One loop against the clock: stalls, slow handlers, pauses and the step budget. */

#include "fake-clock.h"
#include "loops.h"

static PierreTickSource *source;
static PierreGameLoop *loop;
static double began_ms;
static double step_cost_ms;

static void
spend_on_step (void)
{
  fake_clock_spend (step_cost_ms);
}

static void
begin (PierreTickSource *frame_source, double step_ms)
{
  source = frame_source;
  loop = pierre_game_loop_new (source, step_ms);
  began_ms = fake_clock_get_ms ();
  on (loop, "tick", spend_on_step, NULL);
  start (loop);
}

static double
get_lag_ms (void)
{
  return fake_clock_get_ms () - began_ms - pierre_game_loop_get_game_time_ms (loop) -
         pierre_game_loop_get_dropped_ms (loop);
}

static void
test_a_stall_is_run_or_dropped_in_every_missed_mode (void)
{
  begin (interval_source_new (20), FRAME_MS);

  for (int mode = PIERRE_MISSED_MODE_CATCH_UP; mode <= PIERRE_MISSED_MODE_DELAY; mode++)
    {
      double dropped_ms = pierre_game_loop_get_dropped_ms (loop);

      g_object_set (source, "missed-mode", mode, NULL);
      run_for (500);
      fake_clock_spend (2015);
      run_for (500);

      g_assert_cmpfloat (get_lag_ms (), >=, 0);
      g_assert_cmpfloat (get_lag_ms (), <, 20 + FRAME_MS);
      g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop) - dropped_ms, >, 1700);
    }
}

static void
test_a_slow_handler_loses_no_time (void)
{
  begin (interval_source_new (20), FRAME_MS);
  step_cost_ms = 30;

  for (guint i = 0; i < 20; i++)
    {
      run_for (3000);
      g_assert_cmpfloat (get_lag_ms (), >=, 0);
      g_assert_cmpfloat (get_lag_ms (), <, 400);
    }
}

static void
test_pauses_more_frequent_than_frames_lose_no_time (void)
{
  g_autoptr (GPtrArray) frames = NULL;

  begin (interval_source_new (50), FRAME_MS);
  frames = keep_ticks (loop, "frame");

  for (guint i = 0; i < 75; i++)
    {
      run_for (40);
      pause_loop (loop);
      g_assert_false (has_timeout (NULL));
      fake_clock_spend (i % 2 * 33);
      resume_loop (loop);
    }

  g_assert_cmpfloat_with_epsilon (pierre_game_loop_get_game_time_ms (loop), 3000, 20);
  g_assert_cmpfloat (pierre_fixed_interval_tick_source_get_dropped_ms ((gpointer) source), ==, 0);

  for (guint i = 0; i < frames->len; i++)
    g_assert_cmpfloat (pierre_tick_info_get_delta_ms (frames->pdata[i]), ==, 50);
}

static void
test_a_stop_forgets_the_wait (void)
{
  begin (interval_source_new (50), 10);
  run_for (40);
  stop (loop);
  start (loop);
  run_for (40);
  g_assert_cmpfloat (get_accounted_ms (loop), ==, 0);
  run_for (15);
  g_assert_cmpfloat (get_accounted_ms (loop), ==, 50);
}

static void
nest_main_loop (void)
{
  g_signal_handlers_disconnect_by_func (loop, nest_main_loop, NULL);
  run_for (205);
}

static void
test_frames_that_find_the_loop_busy_are_made_up (void)
{
  begin (interval_source_new (20), 10);
  on (loop, "frame", nest_main_loop, NULL);
  pierre_game_loop_advance (loop, 0);
  g_assert_cmpfloat (get_accounted_ms (loop), ==, 0);

  run_for (20);
  g_assert_cmpfloat (get_accounted_ms (loop), ==, 220);
}

static void
assert_frame (double delta_ms, double run_ms, double dropped_ms)
{
  pierre_game_loop_reset (loop);
  emit_frame (source, delta_ms);
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, run_ms);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, dropped_ms);
}

static void
test_the_budget_drops_the_rest_of_the_steps (void)
{
  begin (test_source_new (), 10);
  step_cost_ms = 2;
  assert_frame (80, 80, 0);

  pierre_game_loop_set_step_budget_ms (loop, 6);
  note_signal (loop, "notify::dropped-ms", "dropped");
  assert_frame (85, 30, 50);
  assert_notes ("dropped");
  assert_ms (pierre_game_loop_get_alpha (loop), 0.5);

  pierre_game_loop_set_step_budget_ms (loop, 1e-9);
  assert_frame (80, 10, 70);
  g_free (take_notes ());
}

static void
test_frames_by_hand_have_no_budget (void)
{
  begin (test_source_new (), 10);
  step_cost_ms = 2;
  pierre_game_loop_set_step_budget_ms (loop, 1);
  assert_critical ("*step_budget_ms*", pierre_game_loop_set_step_budget_ms (loop, -1));

  g_assert_cmpuint (pierre_game_loop_advance (loop, 80), ==, 8);
  g_assert_cmpuint (pierre_game_loop_run_for (loop, 200), ==, 20);
}

static void
test_the_budget_keeps_fast_forward_responsive (void)
{
  begin (interval_source_new (FRAME_MS), FRAME_MS);
  step_cost_ms = 2;
  g_object_set (loop, "time-scale", 100.0, "step-budget-ms", 50.0, NULL);
  g_object_set (source, "missed-mode", PIERRE_MISSED_MODE_SKIP, NULL);
  run_for (3000);

  g_assert_cmpfloat (pierre_game_loop_get_longest_frame_ms (loop), <, 70);
  g_assert_cmpfloat_with_epsilon (pierre_game_loop_get_measured_fps (loop), 20, 1);
}

static void
run_and_clean_up (gconstpointer test)
{
  step_cost_ms = 0;
  ((GTestFunc) test) ();
  stop (loop);
  g_assert_finalize_object (loop);
  g_assert_finalize_object (source);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/loop-clock/a-stall-is-run-or-dropped-in-every-missed-mode",
            test_a_stall_is_run_or_dropped_in_every_missed_mode);
  add_test ("/loop-clock/a-slow-handler-loses-no-time", test_a_slow_handler_loses_no_time);
  add_test ("/loop-clock/pauses-more-frequent-than-frames-lose-no-time",
            test_pauses_more_frequent_than_frames_lose_no_time);
  add_test ("/loop-clock/a-stop-forgets-the-wait", test_a_stop_forgets_the_wait);
  add_test ("/loop-clock/frames-that-find-the-loop-busy-are-made-up",
            test_frames_that_find_the_loop_busy_are_made_up);
  add_test ("/loop-clock/the-budget-drops-the-rest-of-the-steps",
            test_the_budget_drops_the_rest_of_the_steps);
  add_test ("/loop-clock/frames-by-hand-have-no-budget", test_frames_by_hand_have_no_budget);
  add_test ("/loop-clock/the-budget-keeps-fast-forward-responsive",
            test_the_budget_keeps_fast_forward_responsive);

  return g_test_run ();
}

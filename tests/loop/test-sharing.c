/* SPDX-License-Identifier: MIT */

/* Several loops and runners on one source. */

#include "fake-clock.h"
#include "loops.h"

static PierreTickSource *source;
static PierreGameLoop *a;
static PierreGameLoop *b;

static void
put_two_loops_on (PierreTickSource *shared)
{
  source = shared;
  a = pierre_game_loop_new (source, 10);
  b = pierre_game_loop_new (source, 10);
}

static void
start_two_loops_on (PierreTickSource *shared)
{
  put_two_loops_on (shared);
  start (a);
  start (b);
}

static void
put_b_on_a (double interval_ms)
{
  source = interval_source_new (interval_ms);
  a = pierre_game_loop_new (source, 10);
  b = pierre_game_loop_new (PIERRE_TICK_SOURCE (a), 10);
}

static void
toggle_b (void)
{
  if (pierre_game_loop_get_paused (b))
    resume_loop (b);
  else
    pause_loop (b);
}

static void
test_a_pause_leaves_the_other_loop_running (void)
{
  start_two_loops_on (interval_source_new (10));
  pause_loop (a);
  run_for (505);
  g_assert_cmpfloat (get_accounted_ms (a), ==, 0);
  g_assert_cmpfloat (get_accounted_ms (b), ==, 500);

  pause_loop (b);
  g_assert_false (is_running (source));
  g_assert_false (has_timeout (NULL));
}

static void
test_the_last_to_stop_stops_the_source (void)
{
  put_two_loops_on (test_source_new ());
  start (source);
  start (a);
  start (b);

  pause_loop (a);
  stop (b);
  g_assert_true (is_running (source));
  stop (a);
  g_assert_false (is_running (source));
  g_assert_cmpuint (TEST_SOURCE (source)->starts, ==, 1);
}

static void
test_a_pause_leaves_a_source_that_the_app_started (void)
{
  put_two_loops_on (test_source_new ());

  start (source);
  start (a);
  pause_loop (a);
  g_assert_true (is_running (source));
  stop (a);

  start (b);
  start (source);
  pause_loop (b);
  g_assert_true (is_running (source));

  /* The app's stop takes its start back. */
  stop (source);
  resume_loop (b);
  g_assert_true (is_running (source));
  pause_loop (b);
  g_assert_false (is_running (source));
}

static void
test_a_runner_and_a_loop_leave_each_other_running (void)
{
  g_autoptr (PierreTickRunner) runner = NULL;

  put_two_loops_on (test_source_new ());
  runner = pierre_tick_runner_new (source);
  g_assert_true (pierre_tick_runner_start (runner, NULL));
  start (a);

  pause_loop (a);
  g_assert_true (is_running (source));
  resume_loop (a);
  pierre_tick_runner_stop (runner);
  g_assert_true (is_running (source));
}

static void
test_disposing_a_loop_leaves_the_other_running (void)
{
  start_two_loops_on (test_source_new ());
  g_object_run_dispose (G_OBJECT (a));
  g_assert_true (is_running (source));

  on (source, "notify::running", toggle_b, NULL);
  on (source, "notify::running", toggle_b, NULL);
  g_object_run_dispose (G_OBJECT (b));
  g_assert_false (is_running (source));
}

static void
test_a_pause_leaves_a_loop_that_the_app_started (void)
{
  put_b_on_a (10);
  start (a);
  start (b);
  run_for (105);
  pause_loop (b);
  run_for (500);
  resume_loop (b);
  run_for (100);

  g_assert_cmpfloat (get_accounted_ms (a), ==, 700);
  g_assert_cmpfloat (get_accounted_ms (b), ==, 200);
}

static void
test_a_pause_reaches_through_a_loop_as_a_pause (void)
{
  put_b_on_a (50);
  start (b);

  for (guint i = 0; i < 10; i++)
    {
      run_for (41);
      pause_loop (b);
      g_assert_false (is_running (a) || is_running (source));
      run_for (100);
      resume_loop (b);
    }

  g_assert_cmpfloat (get_accounted_ms (b), ==, 400);

  start (source);
  pause_loop (b);
  g_assert_true (is_running (source));
  stop (b);
  g_assert_false (is_running (source));
}

static void
test_only_the_unpaused_part_of_an_interval_is_delivered (void)
{
  start_two_loops_on (interval_source_new (1000));
  fake_clock_spend (300);
  pause_loop (a);
  fake_clock_spend (600);
  resume_loop (a);
  run_for (150);

  assert_ms (get_accounted_ms (a), 400);
  assert_ms (get_accounted_ms (b), 1000);
}

static void
test_a_stall_during_a_pause_is_not_delivered (void)
{
  start_two_loops_on (interval_source_new (20));
  pause_loop (a);
  fake_clock_spend (2000);
  resume_loop (a);
  run_for (110);

  assert_ms (get_accounted_ms (a), 100);
  assert_ms (get_accounted_ms (b), 2100);
}

static void
test_a_loop_that_is_paused_at_every_tick_has_frames (void)
{
  double unpaused_ms = 0;

  start_two_loops_on (interval_source_new (100));

  for (guint i = 0; i < 50; i++)
    {
      gint64 tick_number = pierre_tick_source_get_tick_number (source);
      double resumed_ms = fake_clock_get_ms ();

      resume_loop (a);
      run_for (40);
      pause_loop (a);
      unpaused_ms += fake_clock_get_ms () - resumed_ms;
      g_assert_cmpfloat (get_accounted_ms (a), <=, unpaused_ms);
      g_assert_cmpfloat (get_accounted_ms (a), >, unpaused_ms - 200);

      run_until (pierre_tick_source_get_tick_number (source) > tick_number);
    }
}

/* The tick that pauses the loop carries time from before the pause, and the one that resumes it
 * carries paused time. */
static void
test_an_earlier_handler_of_a_tick_may_pause_and_resume (void)
{
  start_two_loops_on (test_source_new ());
  on (a, "frame", toggle_b, NULL);
  emit_frame (source, 1);
  emit_frame (source, 20);
  g_signal_handlers_disconnect_by_func (a, toggle_b, NULL);
  emit_frame (source, 300);

  assert_ms (get_accounted_ms (b), 301);
}

static void
test_only_the_unpaused_part_of_a_measured_tick_is_delivered (void)
{
  start_two_loops_on (test_source_new ());
  fake_clock_spend (30);
  pause_loop (a);
  fake_clock_spend (70);
  emit_frame (source, 100);
  fake_clock_spend (900);
  resume_loop (a);
  fake_clock_spend (100);
  emit_frame (source, 1000);

  assert_ms (get_accounted_ms (a), 130);
  assert_ms (get_accounted_ms (b), 1100);
}

static void
test_a_made_up_tick_is_delivered_whole (void)
{
  start_two_loops_on (test_source_new ());
  pause_loop (a);
  emit_frame (source, 500);
  fake_clock_spend (3);
  resume_loop (a);
  emit_frame (source, 10);

  g_assert_cmpfloat (get_accounted_ms (a), ==, 10);
}

static void
run_and_clean_up (gconstpointer test)
{
  ((GTestFunc) test) ();
  stop (b);
  stop (a);
  g_assert_false (has_timeout (NULL));
  g_assert_finalize_object (b);
  g_assert_finalize_object (a);
  g_assert_finalize_object (source);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/sharing/a-pause-leaves-the-other-loop-running",
            test_a_pause_leaves_the_other_loop_running);
  add_test ("/sharing/the-last-to-stop-stops-the-source", test_the_last_to_stop_stops_the_source);
  add_test ("/sharing/a-pause-leaves-a-source-that-the-app-started",
            test_a_pause_leaves_a_source_that_the_app_started);
  add_test ("/sharing/a-runner-and-a-loop-leave-each-other-running",
            test_a_runner_and_a_loop_leave_each_other_running);
  add_test ("/sharing/disposing-a-loop-leaves-the-other-running",
            test_disposing_a_loop_leaves_the_other_running);
  add_test ("/sharing/a-pause-leaves-a-loop-that-the-app-started",
            test_a_pause_leaves_a_loop_that_the_app_started);
  add_test ("/sharing/a-pause-reaches-through-a-loop-as-a-pause",
            test_a_pause_reaches_through_a_loop_as_a_pause);
  add_test ("/sharing/only-the-unpaused-part-of-an-interval-is-delivered",
            test_only_the_unpaused_part_of_an_interval_is_delivered);
  add_test ("/sharing/a-stall-during-a-pause-is-not-delivered",
            test_a_stall_during_a_pause_is_not_delivered);
  add_test ("/sharing/a-loop-that-is-paused-at-every-tick-has-frames",
            test_a_loop_that_is_paused_at_every_tick_has_frames);
  add_test ("/sharing/an-earlier-handler-of-a-tick-may-pause-and-resume",
            test_an_earlier_handler_of_a_tick_may_pause_and_resume);
  add_test ("/sharing/only-the-unpaused-part-of-a-measured-tick-is-delivered",
            test_only_the_unpaused_part_of_a_measured_tick_is_delivered);
  add_test ("/sharing/a-made-up-tick-is-delivered-whole", test_a_made_up_tick_is_delivered_whole);

  return g_test_run ();
}

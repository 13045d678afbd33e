/* SPDX-License-Identifier: MIT */

/* A loop that sleeps between frames, as a widget loop can, on a fake clock. */

#include "fake-clock.h"
#include "loops.h"

#define STEP_MS 600

/* Exported for the GTK library, and declared in no installed header. */
void pierre_game_loop_set_sleep (PierreGameLoop *self,
                                 double planned_frame_ms,
                                 gboolean until_step);
double pierre_tick_source_get_min_delta_ms (PierreTickSource *self);

static PierreTickSource *source;
static PierreGameLoop *loop;
static GPtrArray *frames;
static guint steps;
static double last_tick_ms;

#define assert_sleeps(ms) assert_ms (pierre_tick_source_get_min_delta_ms (source), ms)

static void
begin_waiting (void)
{
  last_tick_ms = fake_clock_get_ms ();
}

static void
tick_after (double ms)
{
  double from_ms = last_tick_ms;

  fake_clock_spend (ms);
  begin_waiting ();
  emit_frame (source, last_tick_ms - from_ms);
}

/* There is no frame until @wait_ms from now, and then one with @n_steps and a delta of @delta_ms. */
static void
assert_next_frame (double wait_ms, guint n_steps, double delta_ms)
{
  g_ptr_array_set_size (frames, 0);
  steps = 0;

  if (wait_ms > 0)
    {
      assert_sleeps (fake_clock_get_ms () - last_tick_ms + wait_ms);
      tick_after (wait_ms - 1);
      g_assert_cmpuint (frames->len, ==, 0);
      assert_sleeps (1);
    }

  tick_after (MIN (wait_ms, 1));
  g_assert_cmpuint (frames->len, ==, 1);
  g_assert_cmpuint (steps, ==, n_steps);
  assert_ms (pierre_tick_info_get_delta_ms (frames->pdata[0]), delta_ms);
}

static void
test_new_settings_apply_from_when_they_are_set (void)
{
  fake_clock_spend (300);
  pierre_game_loop_set_time_scale (loop, 2);
  assert_next_frame (150, 1, 450);

  fake_clock_spend (150);
  pierre_game_loop_set_fixed_dt_ms (loop, 200);
  assert_next_frame (50, 1, 200);

  fake_clock_spend (25);
  pierre_game_loop_set_time_scale (loop, 0);
  g_assert_true (isinf (pierre_tick_source_get_min_delta_ms (source)));
  fake_clock_spend (5000);
  pierre_game_loop_set_time_scale (loop, 1);
  assert_next_frame (150, 1, 5175);
}

static void
test_a_capped_frame_keeps_its_steps_through_a_freeze (void)
{
  pierre_game_loop_set_fixed_dt_ms (loop, 10);
  pierre_game_loop_set_sleep (loop, 200, FALSE);
  fake_clock_spend (150);
  pierre_game_loop_set_time_scale (loop, 0);
  fake_clock_spend (50);
  assert_next_frame (0, 15, 200);
}

static void
test_a_planned_frame_raises_the_step_cap (void)
{
  pierre_game_loop_set_fixed_dt_ms (loop, 10);
  pierre_game_loop_set_sleep (loop, 200, FALSE);
  fake_clock_spend (1000);
  assert_next_frame (0, 8 + 20, 1000);
  g_assert_cmpuint (pierre_game_loop_advance (loop, 1000), ==, 8);

  pierre_game_loop_set_time_scale (loop, 2);
  fake_clock_spend (1000);
  assert_next_frame (0, 2 * (8 + 20), 1000);
}

static void
spend_20_ms (void)
{
  fake_clock_spend (20);
}

static void
test_a_planned_frame_raises_the_budget (void)
{
  g_object_set (loop, "fixed-dt-ms", 10.0, "step-budget-ms", 50.0, NULL);
  on (loop, "tick", spend_20_ms, NULL);
  pierre_game_loop_set_sleep (loop, 200, FALSE);
  fake_clock_spend (200);
  assert_next_frame (0, 10, 200);

  /* Those steps took 200 ms, so the next frame is as long, and was planned so. */
  pierre_game_loop_set_sleep (loop, 0, FALSE);
  assert_next_frame (0, 10, 200);
  assert_next_frame (0, 3, 200);
}

static void
test_a_change_does_not_lift_the_step_cap (void)
{
  fake_clock_spend (100 * STEP_MS);
  pierre_game_loop_set_time_scale (loop, 0.5);
  assert_next_frame (0, 8, 100 * STEP_MS);

  /* Only the wait for the first step keeps the old scale. */
  assert_ms (get_accounted_ms (loop), (1 + 99 * 0.5) * STEP_MS);
}

/* Frames come 16 ms apart, and the scale falls just before one. Returns the steps of the next 1,250. */
static guint
count_steps_after_fast_forward (gboolean until_step, double time_scale)
{
  pierre_game_loop_set_sleep (loop, 0, until_step);
  g_object_set (loop, "fixed-dt-ms", 500.0, "time-scale", time_scale, NULL);
  pierre_game_loop_reset (loop);
  tick_after (16);
  fake_clock_spend (16);
  pierre_game_loop_set_time_scale (loop, 1);
  steps = 0;

  for (guint i = 0; i < 125; i++)
    tick_after (10);

  return steps;
}

static void
test_the_end_of_a_fast_forward_brings_no_burst (void)
{
  static const double scales[] = { 1000, 333, 100, 31 };

  g_assert_cmpuint (count_steps_after_fast_forward (TRUE, 1000), ==, 2);

  for (guint i = 0; i < G_N_ELEMENTS (scales); i++)
    g_assert_cmpuint (count_steps_after_fast_forward (TRUE, scales[i]), <=,
                      count_steps_after_fast_forward (FALSE, scales[i]));
}

/* Leaves half a step over, and has dropped most of the frame. */
static void
run_a_frame_of_tiny_steps (void)
{
  pierre_game_loop_set_fixed_dt_ms (loop, 0.01);
  tick_after (16.125);
  assert_ms (pierre_game_loop_get_game_time_ms (loop), 0.08);
}

static void
lengthen_the_step (void)
{
  pierre_game_loop_set_fixed_dt_ms (loop, 1000);
}

/* The next step of 1,000 comes alone, when @slept_ms and the wait make up its time. */
static void
assert_long_step_comes_alone (double slept_ms)
{
  double dropped_ms = pierre_game_loop_get_dropped_ms (loop);

  steps = 0;
  tick_after (999 - slept_ms);
  g_assert_cmpuint (steps, ==, 0);
  tick_after (2);
  g_assert_cmpuint (steps, ==, 1);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, dropped_ms);
}

static void
test_a_long_step_after_tiny_ones_comes_alone (void)
{
  run_a_frame_of_tiny_steps ();
  fake_clock_spend (8);
  note_signal (loop, "notify::alpha", "alpha");
  lengthen_the_step ();
  assert_notes ("alpha");

  assert_long_step_comes_alone (8);
  assert_ms (get_accounted_ms (loop), 16.125 + 1001);
  g_free (take_notes ());
}

static void
test_a_handler_can_lengthen_a_tiny_step (void)
{
  const char *const signals[] = { "tick", "frame" };

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    {
      gulong handler = on (loop, signals[i], lengthen_the_step, NULL);

      pierre_game_loop_reset (loop);
      run_a_frame_of_tiny_steps ();
      assert_long_step_comes_alone (0);
      g_signal_handler_disconnect (loop, handler);
    }
}

static void
test_a_save_after_a_longer_step_owes_no_burst (void)
{
  g_autoptr (GVariant) state = NULL;

  run_a_frame_of_tiny_steps ();
  fake_clock_spend (8);
  lengthen_the_step ();
  state = pierre_game_loop_save_state (loop);

  g_assert_true (pierre_game_loop_restore_state (loop, state, NULL));
  assert_ms (get_accounted_ms (loop), 16.125 + 8);
  assert_long_step_comes_alone (8);
}

static void
test_a_longer_step_does_not_stretch_a_capped_frame (void)
{
  for (gboolean until_step = FALSE; until_step <= TRUE; until_step++)
    {
      pierre_game_loop_set_sleep (loop, 250, until_step);
      pierre_game_loop_set_fixed_dt_ms (loop, 20);
      pierre_game_loop_reset (loop);
      fake_clock_spend (210);
      lengthen_the_step ();
      assert_long_step_comes_alone (210);
    }
}

static void
test_a_longer_step_does_not_stretch_a_stall (void)
{
  fake_clock_spend (100 * STEP_MS);
  pierre_game_loop_set_fixed_dt_ms (loop, 50 * STEP_MS);
  assert_next_frame (0, 2, 100 * STEP_MS);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, 0);
}

static void
test_a_longer_step_keeps_the_share_slept (void)
{
  fake_clock_spend (STEP_MS / 2.0);
  lengthen_the_step ();
  assert_next_frame (500, 1, 800);
}

static void
test_a_shorter_step_adds_no_steps_to_the_time_slept (void)
{
  fake_clock_spend (2.5 * STEP_MS);
  pierre_game_loop_set_fixed_dt_ms (loop, 0.01);
  assert_next_frame (0, 2, 2.5 * STEP_MS);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, 0);
}

/* Each of the old settings allowed thousands of steps in a frame. */
static void
test_an_old_step_cap_is_only_for_the_time_slept (void)
{
  pierre_game_loop_set_time_scale (loop, 1000);
  fake_clock_spend (1.5);
  pierre_game_loop_set_time_scale (loop, 1);
  fake_clock_spend (100 * STEP_MS);
  assert_next_frame (0, 8, 1.5 + 100 * STEP_MS);

  pierre_game_loop_set_sleep (loop, 250, TRUE);
  pierre_game_loop_set_fixed_dt_ms (loop, 0.01);
  fake_clock_spend (100);
  lengthen_the_step ();
  fake_clock_spend (100000);
  assert_next_frame (0, 8 + 1, 100100);
}

static void
change_the_pace (GRand *rand)
{
  if (g_rand_boolean (rand))
    pierre_game_loop_set_fixed_dt_ms (loop, pow (10, g_rand_double_range (rand, -2, 3)));
  else
    pierre_game_loop_set_time_scale (loop, pow (10, g_rand_double_range (rand, -2, 1)));
}

/* A change keeps a share of one step at most, so all other game time must have passed. */
static void
test_no_change_makes_up_more_than_a_step (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);

  for (guint round = 0; round < 2000; round++)
    {
      double limit_ms = 0;

      pierre_game_loop_set_sleep (loop, round % 3 == 0 ? 100 : 0, TRUE);
      pierre_game_loop_reset (loop);

      for (guint changes = 0; changes < 2; changes++)
        {
          double wait_ms = g_rand_int_range (rand, 1, 100);

          fake_clock_spend (wait_ms);
          limit_ms += wait_ms * pierre_game_loop_get_time_scale (loop);
          change_the_pace (rand);
        }

      tick_after (0);
      g_assert_cmpfloat (get_accounted_ms (loop), <=,
                         limit_ms + pierre_game_loop_get_fixed_dt_ms (loop) + 1e-6);
    }
}

static void
test_a_pause_and_a_stop_keep_the_time_slept (void)
{
  fake_clock_spend (200);
  pause_loop (loop);
  fake_clock_spend (1000);
  pierre_game_loop_set_time_scale (loop, 2);
  resume_loop (loop);
  assert_next_frame (200, 1, 400);

  fake_clock_spend (75);
  stop (loop);
  fake_clock_spend (1000);
  start (loop);
  assert_next_frame (225, 1, 225);
}

static void
test_smoothing_holds_back_no_step (void)
{
  pierre_game_loop_set_smoothing (loop, TRUE);
  pierre_game_loop_run_for (loop, 6);
  assert_next_frame (STEP_MS - 6, 1, STEP_MS - 6);

  for (guint i = 0; i < 10; i++)
    assert_next_frame (STEP_MS, 1, STEP_MS);
}

static void
test_the_source_stays_awake_for_others (void)
{
  g_autoptr (PierreGameLoop) second = pierre_game_loop_new (source, 10);
  g_autoptr (PierreTickRunner) runner = pierre_tick_runner_new (source);

  fake_clock_spend (100);
  start (second);
  assert_sleeps (0);
  tick_after (50);
  assert_ms (get_accounted_ms (second), 50);
  stop (second);

  g_assert_true (pierre_tick_runner_start (runner, NULL));
  tick_after (50);
  assert_sleeps (0);

  pause_loop (loop);
  assert_sleeps (0);
  resume_loop (loop);
  pierre_tick_runner_stop (runner);
  tick_after (100);
  g_assert_cmpuint (frames->len, ==, 0);
  assert_next_frame (300, 1, STEP_MS);

  start (source);
  assert_sleeps (0);
}

static void
test_a_reset_discards_the_time_slept (void)
{
  fake_clock_spend (400);
  pierre_game_loop_reset (loop);
  assert_next_frame (STEP_MS, 1, 400 + STEP_MS);
}

static void
test_a_save_holds_the_time_slept (void)
{
  g_autoptr (GVariant) state = NULL;

  fake_clock_spend (150);
  state = pierre_game_loop_save_state (loop);
  assert_sleeps (STEP_MS);

  fake_clock_spend (200);
  g_assert_true (pierre_game_loop_restore_state (loop, state, NULL));
  assert_next_frame (450, 1, 800);
}

static void
save_once (GVariant **state)
{
  if (*state == NULL)
    *state = pierre_game_loop_save_state (loop);
}

static void
test_restored_steps_run_at_once (void)
{
  g_autoptr (GVariant) state = NULL;

  on (loop, "tick", save_once, &state);

  for (guint owed = 0; owed < 3; owed++)
    {
      g_clear_pointer (&state, g_variant_unref);
      tick_after ((owed + 1) * STEP_MS);
      g_assert_true (pierre_game_loop_restore_state (loop, state, NULL));
      assert_sleeps (0);
      assert_next_frame (0, owed, 0);
      assert_next_frame (STEP_MS, 1, STEP_MS);
    }
}

static void
run_and_clean_up (gconstpointer test)
{
  source = test_source_new ();
  loop = pierre_game_loop_new (source, STEP_MS);
  frames = keep_ticks (loop, "frame");
  count_signal (loop, "tick", &steps);
  on (source, "notify::running", begin_waiting, NULL);
  pierre_game_loop_set_sleep (loop, 0, TRUE);
  start (loop);

  ((GTestFunc) test) ();

  stop (loop);
  g_assert_finalize_object (loop);
  g_assert_finalize_object (source);
  g_ptr_array_unref (frames);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/loop-sleep/new-settings-apply-from-when-they-are-set",
            test_new_settings_apply_from_when_they_are_set);
  add_test ("/loop-sleep/a-capped-frame-keeps-its-steps-through-a-freeze",
            test_a_capped_frame_keeps_its_steps_through_a_freeze);
  add_test ("/loop-sleep/a-planned-frame-raises-the-step-cap",
            test_a_planned_frame_raises_the_step_cap);
  add_test ("/loop-sleep/a-planned-frame-raises-the-budget",
            test_a_planned_frame_raises_the_budget);
  add_test ("/loop-sleep/a-change-does-not-lift-the-step-cap",
            test_a_change_does_not_lift_the_step_cap);
  add_test ("/loop-sleep/the-end-of-a-fast-forward-brings-no-burst",
            test_the_end_of_a_fast_forward_brings_no_burst);
  add_test ("/loop-sleep/a-long-step-after-tiny-ones-comes-alone",
            test_a_long_step_after_tiny_ones_comes_alone);
  add_test ("/loop-sleep/a-handler-can-lengthen-a-tiny-step",
            test_a_handler_can_lengthen_a_tiny_step);
  add_test ("/loop-sleep/a-save-after-a-longer-step-owes-no-burst",
            test_a_save_after_a_longer_step_owes_no_burst);
  add_test ("/loop-sleep/a-longer-step-does-not-stretch-a-capped-frame",
            test_a_longer_step_does_not_stretch_a_capped_frame);
  add_test ("/loop-sleep/a-longer-step-does-not-stretch-a-stall",
            test_a_longer_step_does_not_stretch_a_stall);
  add_test ("/loop-sleep/a-longer-step-keeps-the-share-slept",
            test_a_longer_step_keeps_the_share_slept);
  add_test ("/loop-sleep/a-shorter-step-adds-no-steps-to-the-time-slept",
            test_a_shorter_step_adds_no_steps_to_the_time_slept);
  add_test ("/loop-sleep/an-old-step-cap-is-only-for-the-time-slept",
            test_an_old_step_cap_is_only_for_the_time_slept);
  add_test ("/loop-sleep/no-change-makes-up-more-than-a-step",
            test_no_change_makes_up_more_than_a_step);
  add_test ("/loop-sleep/a-pause-and-a-stop-keep-the-time-slept",
            test_a_pause_and_a_stop_keep_the_time_slept);
  add_test ("/loop-sleep/smoothing-holds-back-no-step", test_smoothing_holds_back_no_step);
  add_test ("/loop-sleep/the-source-stays-awake-for-others",
            test_the_source_stays_awake_for_others);
  add_test ("/loop-sleep/a-reset-discards-the-time-slept", test_a_reset_discards_the_time_slept);
  add_test ("/loop-sleep/a-save-holds-the-time-slept", test_a_save_holds_the_time_slept);
  add_test ("/loop-sleep/restored-steps-run-at-once", test_restored_steps_run_at_once);

  return g_test_run ();
}

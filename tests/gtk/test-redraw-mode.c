/* SPDX-License-Identifier: MIT */

#include "played-loop.h"

/* Most tests sleep for half of a step, change something, and see when the step comes. */
#define STEP_MS 600

/* How late a step may be at a try that counts. Each mistake that the tests look for is larger. */
#define SLACK_MS 100

static double began_ms;

static void
begin (double fixed_dt_ms)
{
  make_loop_on_canvas (fixed_dt_ms);
  g_object_set (loop, "redraw-mode", PIERRE_GTK_REDRAW_MODE_STEP, NULL);
  show_and_start_loop ();
  began_ms = get_now_ms ();
}

/* Returns the share of the step that is left. The main loop does not run, so no step can come. */
static double
sleep_half_a_step (void)
{
  g_usleep (STEP_MS / 2 * G_TIME_SPAN_MILLISECOND);

  return 1 - (get_now_ms () - began_ms) / STEP_MS;
}

/* Whether the next frame has one step, and comes this long from now. */
static gboolean
steps_after (double expected_ms)
{
  double from_ms = get_now_ms ();
  guint steps_before = steps;

  await_more_frames (1);
  g_assert_cmpuint (steps, >, steps_before);

  /* The clock is read here a little apart from the loop's own reading, so early is no proof. */
  return steps == steps_before + 1 && get_now_ms () - from_ms > expected_ms - 20 &&
         get_now_ms () - from_ms < expected_ms + SLACK_MS;
}

static gboolean
test_one_draw_and_few_wake_ups_a_second (void)
{
  guint wake_ups;

  begin (1000);
  wake_ups = count_wake_ups (3300);

  g_assert_cmpuint (draws, ==, frames->len);
  g_assert_cmpuint (steps, >=, frames->len);
  g_assert_cmpfloat (steps, <=, (get_now_ms () - began_ms + 20) / 1000);

  return draws == 3 && steps == 3 && wake_ups <= 3 * 4 &&
         fabs (sum_deltas (frames) - 3000) < SLACK_MS;
}

static void
check_frame_has_step (guint *steps_seen)
{
  g_assert_cmpuint (steps, >, *steps_seen);
  *steps_seen = steps;
}

static void
test_every_frame_has_a_step (void)
{
  const double steps_ms[] = { 4, FRAME_MS, 21, 70 };
  guint steps_seen = 0;

  begin (1000);
  on (loop, "frame", check_frame_has_step, &steps_seen);

  /* GDK rounds frame times while anything else animates. */
  for (guint animating = 0; animating < 2; animating++)
    {
      g_autoptr (PierreTickSource) other =
          PIERRE_TICK_SOURCE (pierre_gtk_animation_frame_tick_source_new (GTK_WIDGET (window)));

      (animating ? pierre_tick_source_start : pierre_tick_source_stop) (other);

      for (guint i = 0; i < G_N_ELEMENTS (steps_ms); i++)
        {
          pierre_game_loop_set_fixed_dt_ms (loop, steps_ms[i]);
          await_more_frames (8);
        }

      pierre_tick_source_stop (other);
    }

  finish_loop ();
}

static gboolean
test_a_pause_keeps_the_time_slept (void)
{
  double left;

  begin (STEP_MS);
  left = sleep_half_a_step ();
  pierre_game_loop_pause (loop, "menu");
  assert_asleep (STEP_MS);
  pierre_game_loop_resume (loop, "menu");

  return steps_after (left * STEP_MS) && get_frame_delta_ms (0) < STEP_MS + SLACK_MS;
}

static gboolean
test_pauses_more_often_than_steps_lose_no_time (void)
{
  double played_ms = 0;

  begin (STEP_MS);

  while (steps == 0 && played_ms < 2 * STEP_MS)
    {
      run_for (40);
      played_ms += get_now_ms () - began_ms;
      pierre_game_loop_pause (loop, "menu");
      run_for (10);
      pierre_game_loop_resume (loop, "menu");
      began_ms = get_now_ms ();
    }

  return fabs (played_ms - STEP_MS) < SLACK_MS;
}

static gboolean
test_a_stop_keeps_the_time_slept (void)
{
  double left;

  begin (STEP_MS);
  left = sleep_half_a_step ();
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
  assert_asleep (200);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));

  return steps_after (left * STEP_MS);
}

static gboolean
check_new_setting (const char *property, double value, double new_step_ms)
{
  double left;

  begin (STEP_MS);
  left = sleep_half_a_step ();
  g_object_set (loop, property, value, NULL);

  return steps_after (left * new_step_ms) &&
         fabs (get_frame_delta_ms (0) - (get_now_ms () - began_ms)) < 50 &&
         steps_after (new_step_ms);
}

static gboolean
test_a_faster_scale_applies_to_the_rest_of_the_step (void)
{
  return check_new_setting ("time-scale", 2, STEP_MS / 2.0);
}

static gboolean
test_a_slower_scale_applies_to_the_rest_of_the_step (void)
{
  return check_new_setting ("time-scale", 0.5, STEP_MS * 2.0);
}

static gboolean
test_the_end_of_a_fast_forward_brings_no_burst (void)
{
  double changed_ms;

  begin (500);
  pierre_game_loop_set_time_scale (loop, 1000);
  await_more_frames (3);
  g_usleep (15 * G_TIME_SPAN_MILLISECOND);
  pierre_game_loop_set_time_scale (loop, 1);
  changed_ms = get_now_ms ();
  steps = 0;
  run_for (1250);

  return steps >= 2 && steps <= 3 && get_now_ms () - changed_ms < 1250 + SLACK_MS;
}

static gboolean
test_a_shorter_step_keeps_the_share_slept (void)
{
  return check_new_setting ("fixed-dt-ms", 200, 200) && pierre_game_loop_get_dropped_ms (loop) == 0;
}

static gboolean
test_a_long_step_after_tiny_ones_comes_alone (void)
{
  double dropped_ms;

  begin (0.01);
  await_more_frames (3);
  g_usleep (5 * G_TIME_SPAN_MILLISECOND);
  dropped_ms = pierre_game_loop_get_dropped_ms (loop);
  pierre_game_loop_set_fixed_dt_ms (loop, 1000);

  return steps_after (980) && pierre_game_loop_get_dropped_ms (loop) == dropped_ms;
}

static gboolean
test_a_frozen_loop_sleeps_and_keeps_the_time_slept (void)
{
  double left;

  begin (STEP_MS);
  left = sleep_half_a_step ();
  pierre_game_loop_set_time_scale (loop, 0);
  assert_asleep (STEP_MS);
  pierre_game_loop_set_time_scale (loop, 5e-309);
  assert_asleep (50);
  g_assert_cmpuint (frames->len, ==, 0);
  pierre_game_loop_set_time_scale (loop, 1);

  return steps_after (left * STEP_MS);
}

static gboolean
test_a_scale_set_in_a_pause_applies_after_it (void)
{
  double left;

  begin (STEP_MS);
  left = sleep_half_a_step ();
  pierre_game_loop_pause (loop, "menu");
  pierre_game_loop_set_time_scale (loop, 0.5);
  pierre_game_loop_resume (loop, "menu");

  return steps_after (left * STEP_MS * 2);
}

static gboolean
test_a_reset_redraws_and_begins_a_whole_step (void)
{
  gboolean on_time;

  begin (STEP_MS);
  sleep_half_a_step ();
  pierre_game_loop_reset (loop);
  on_time = steps_after (STEP_MS);

  return on_time && draws == 2;
}

static gboolean
test_a_restore_waits_for_the_rest_of_the_saved_step (void)
{
  g_autoptr (PierreGameLoop) other = pierre_game_loop_new (NULL, 500);
  g_autoptr (GVariant) state = NULL;

  pierre_game_loop_advance (other, 700);
  state = pierre_game_loop_save_state (other);

  begin (STEP_MS);
  sleep_half_a_step ();
  g_assert_true (pierre_game_loop_restore_state (loop, state, NULL));

  return steps_after (300);
}

static gboolean
test_steps_by_hand_keep_the_time_slept (void)
{
  double left;

  begin (STEP_MS);
  left = sleep_half_a_step ();
  pierre_game_loop_step_once (loop);
  pierre_game_loop_run_for (loop, 2 * STEP_MS);

  return steps_after (left * STEP_MS) && draws == 2;
}

static gboolean
test_time_given_by_hand_shortens_the_sleep (void)
{
  double left;

  begin (STEP_MS);
  left = sleep_half_a_step ();
  pierre_game_loop_advance (loop, STEP_MS + 150);

  return steps_after (left * STEP_MS - 150);
}

static gboolean
test_smoothing_keeps_the_rate (void)
{
  guint frames_before;

  begin (100);
  pierre_game_loop_set_smoothing (loop, TRUE);
  pierre_game_loop_advance (loop, 30);
  run_until (steps >= 12);
  frames_before = frames->len;
  run_until (steps >= 17);
  g_assert_cmpuint (frames->len - 1, <=, steps); /* the first was run by hand */

  return frames->len == frames_before + 5 && fabs (get_now_ms () - began_ms + 30 - 1700) < 50;
}

static gboolean
test_a_cap_gathers_steps_into_fewer_frames (void)
{
  begin (20);
  g_object_set (loop, "max-fps", 4.0, NULL);
  await_more_frames (5);
  g_assert_cmpfloat (get_now_ms () - began_ms, >, 990);

  return steps >= 50 && steps < 55 && pierre_game_loop_get_dropped_ms (loop) == 0;
}

static gboolean
test_a_cap_above_the_step_rate_adds_no_frame (void)
{
  begin (300);
  g_object_set (loop, "max-fps", 30.0, NULL);
  await_more_frames (1);

  return steps == 1 && steps_after (300);
}

static gboolean
test_the_mode_can_change_in_mid_sleep (void)
{
  double left;

  begin (STEP_MS);
  sleep_half_a_step ();
  g_object_set (loop, "redraw-mode", PIERRE_GTK_REDRAW_MODE_FRAME, NULL);
  await_more_frames (2);
  g_assert_cmpfloat (get_frame_delta_ms (0), >, STEP_MS / 2.0 - 20);

  g_object_set (loop, "redraw-mode", PIERRE_GTK_REDRAW_MODE_STEP, NULL);
  left = 1 - (get_now_ms () - began_ms) / STEP_MS;

  return steps_after (left * STEP_MS);
}

static gboolean
test_leaving_a_freeze_and_the_mode_at_once_brings_no_burst (void)
{
  begin (10);
  pierre_game_loop_set_time_scale (loop, 0);
  run_for (300);
  g_object_set (loop, "redraw-mode", PIERRE_GTK_REDRAW_MODE_FRAME, "time-scale", 1.0, NULL);
  await_more_frames (1);

  g_assert_cmpfloat (get_frame_delta_ms (0), >, 280);

  return steps * 10 < SLACK_MS;
}

static gboolean
test_a_second_loop_on_the_source_gets_every_frame (void)
{
  g_autoptr (PierreGameLoop) second = NULL;
  guint second_frames = 0, wake_ups;
  gboolean on_time;

  make_loop_on_canvas (300);
  g_object_set (loop, "redraw-mode", PIERRE_GTK_REDRAW_MODE_STEP, NULL);
  second = pierre_game_loop_new (pierre_game_loop_get_frame_source (loop), 10);
  count_signal (second, "frame", &second_frames);
  show_and_start_loop ();

  /* It joins a sleep that would never end. */
  pierre_game_loop_set_time_scale (loop, 0);
  assert_asleep (50);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (second));
  run_until (second_frames > 3);
  g_assert_cmpuint (frames->len, ==, 0);

  pierre_game_loop_set_time_scale (loop, 1);
  pierre_game_loop_reset (second);
  second_frames = 0;
  run_until (steps >= 3);
  g_assert_cmpuint (frames->len, <=, steps);
  on_time = second_frames > 15 && pierre_game_loop_get_dropped_ms (second) == 0;

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (second));
  wake_ups = count_wake_ups (900);

  return on_time && wake_ups < 20;
}

static void
test_a_source_that_the_app_started_outlasts_the_sleep (void)
{
  g_autoptr (PierreTickSource) source = NULL;

  begin (1e6);
  source = g_object_ref (pierre_game_loop_get_frame_source (loop));
  pierre_tick_source_start (source);
  run_until (pierre_tick_source_get_tick_number (source) > 0);
  pierre_game_loop_pause (loop, "menu");
  run_until (pierre_tick_source_get_tick_number (source) > 3);

  pierre_game_loop_resume (loop, "menu");
  finish_loop ();
  pierre_tick_source_start (source);
  run_until (pierre_tick_source_get_tick_number (source) > 10);
  pierre_tick_source_stop (source);
}

static void
test_a_bad_mode_is_refused (void)
{
  make_loop_on_canvas (10);
  pierre_gtk_widget_loop_set_redraw_mode (PIERRE_GTK_WIDGET_LOOP (loop),
                                          PIERRE_GTK_REDRAW_MODE_STEP);

  g_test_expect_message ("PierreGtk", G_LOG_LEVEL_CRITICAL, "*set_redraw_mode: redraw_mode is 7*");
  pierre_gtk_widget_loop_set_redraw_mode (PIERRE_GTK_WIDGET_LOOP (loop), 7);
  g_test_assert_expected_messages ();

  g_assert_cmpint (pierre_gtk_widget_loop_get_redraw_mode (PIERRE_GTK_WIDGET_LOOP (loop)), ==,
                   PIERRE_GTK_REDRAW_MODE_STEP);
  finish_loop ();
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_timed_test ("/redraw-mode/one-draw-and-few-wake-ups-a-second",
                  test_one_draw_and_few_wake_ups_a_second);
  add_window_test ("/redraw-mode/every-frame-has-a-step", test_every_frame_has_a_step);
  add_timed_test ("/redraw-mode/a-pause-keeps-the-time-slept", test_a_pause_keeps_the_time_slept);
  add_timed_test ("/redraw-mode/pauses-more-often-than-steps-lose-no-time",
                  test_pauses_more_often_than_steps_lose_no_time);
  add_timed_test ("/redraw-mode/a-stop-keeps-the-time-slept", test_a_stop_keeps_the_time_slept);
  add_timed_test ("/redraw-mode/a-faster-scale-applies-to-the-rest-of-the-step",
                  test_a_faster_scale_applies_to_the_rest_of_the_step);
  add_timed_test ("/redraw-mode/a-slower-scale-applies-to-the-rest-of-the-step",
                  test_a_slower_scale_applies_to_the_rest_of_the_step);
  add_timed_test ("/redraw-mode/the-end-of-a-fast-forward-brings-no-burst",
                  test_the_end_of_a_fast_forward_brings_no_burst);
  add_timed_test ("/redraw-mode/a-shorter-step-keeps-the-share-slept",
                  test_a_shorter_step_keeps_the_share_slept);
  add_timed_test ("/redraw-mode/a-long-step-after-tiny-ones-comes-alone",
                  test_a_long_step_after_tiny_ones_comes_alone);
  add_timed_test ("/redraw-mode/a-frozen-loop-sleeps-and-keeps-the-time-slept",
                  test_a_frozen_loop_sleeps_and_keeps_the_time_slept);
  add_timed_test ("/redraw-mode/a-scale-set-in-a-pause-applies-after-it",
                  test_a_scale_set_in_a_pause_applies_after_it);
  add_timed_test ("/redraw-mode/a-reset-redraws-and-begins-a-whole-step",
                  test_a_reset_redraws_and_begins_a_whole_step);
  add_timed_test ("/redraw-mode/a-restore-waits-for-the-rest-of-the-saved-step",
                  test_a_restore_waits_for_the_rest_of_the_saved_step);
  add_timed_test ("/redraw-mode/steps-by-hand-keep-the-time-slept",
                  test_steps_by_hand_keep_the_time_slept);
  add_timed_test ("/redraw-mode/time-given-by-hand-shortens-the-sleep",
                  test_time_given_by_hand_shortens_the_sleep);
  add_timed_test ("/redraw-mode/smoothing-keeps-the-rate", test_smoothing_keeps_the_rate);
  add_timed_test ("/redraw-mode/a-cap-gathers-steps-into-fewer-frames",
                  test_a_cap_gathers_steps_into_fewer_frames);
  add_timed_test ("/redraw-mode/a-cap-above-the-step-rate-adds-no-frame",
                  test_a_cap_above_the_step_rate_adds_no_frame);
  add_timed_test ("/redraw-mode/the-mode-can-change-in-mid-sleep",
                  test_the_mode_can_change_in_mid_sleep);
  add_timed_test ("/redraw-mode/leaving-a-freeze-and-the-mode-at-once-brings-no-burst",
                  test_leaving_a_freeze_and_the_mode_at_once_brings_no_burst);
  add_timed_test ("/redraw-mode/a-second-loop-on-the-source-gets-every-frame",
                  test_a_second_loop_on_the_source_gets_every_frame);
  add_window_test ("/redraw-mode/a-source-that-the-app-started-outlasts-the-sleep",
                   test_a_source_that_the_app_started_outlasts_the_sleep);
  add_window_test ("/redraw-mode/a-bad-mode-is-refused", test_a_bad_mode_is_refused);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "played-loop.h"

#define widget_loop() PIERRE_GTK_WIDGET_LOOP (loop)
#define frame_source() \
  PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (pierre_game_loop_get_frame_source (loop))

static void
begin (double max_fps)
{
  make_loop_on_canvas (FRAME_MS);
  pierre_gtk_widget_loop_set_max_fps (widget_loop (), max_fps);
  show_and_start_loop ();
  await_more_frames (1);
}

static gboolean
nothing_dropped (void)
{
  return pierre_game_loop_get_dropped_ms (loop) == 0;
}

static gboolean
test_five_draws_and_sixty_steps_a_second (void)
{
  double began_ms = get_now_ms (), total_ms;
  guint wake_ups;

  begin (5);
  wake_ups = count_wake_ups (2100);
  total_ms = sum_deltas (frames);

  g_assert_cmpuint (draws, ==, frames->len);
  g_assert_cmpfloat (frames->len - 1, <=, (total_ms + 8.001) / 200);
  g_assert_cmpfloat (total_ms, <=, get_now_ms () - began_ms);
  g_assert_cmpfloat_with_epsilon (steps * FRAME_MS + pierre_game_loop_get_dropped_ms (loop),
                                  total_ms, FRAME_MS);

  return draws == 11 && steps >= 119 && nothing_dropped () && wake_ups <= 3 * draws;
}

static void
test_a_cap_above_the_display_costs_no_frame (void)
{
  g_autoptr (PierreTickSource) uncapped =
      PIERRE_TICK_SOURCE (pierre_gtk_animation_frame_tick_source_new (canvas));
  g_autoptr (GPtrArray) all_frames = keep_ticks (uncapped, "tick");
  guint spaced_frames = 0, frames_before;

  begin (70);
  frames_before = frames->len;
  pierre_tick_source_start (uncapped);
  run_until (all_frames->len > 40);
  pierre_tick_source_stop (uncapped);

  /* On a busy machine a late frame can be followed at once by the next, which is rightly skipped. */
  for (guint i = 0; i < all_frames->len; i++)
    spaced_frames += pierre_tick_info_get_delta_ms (all_frames->pdata[i]) > 1000.0 / 70;

  g_assert_cmpuint (spaced_frames, >, 0);
  g_assert_cmpuint (frames->len - frames_before, >=, spaced_frames);
  finish_loop ();
}

static gboolean
test_raising_the_cap_ends_the_sleep_and_drops_nothing (void)
{
  begin (0.001);
  run_for (400);
  g_assert_cmpuint (frames->len, ==, 1);

  pierre_gtk_widget_loop_set_max_fps (widget_loop (), 0);
  await_more_frames (1);
  g_assert_cmpfloat (get_frame_delta_ms (1), >, 380);

  if (!nothing_dropped ())
    return FALSE;

  /* From then on the step cap is the usual one. */
  g_usleep (400 * G_TIME_SPAN_MILLISECOND);
  await_more_frames (2);
  g_assert_false (nothing_dropped ());

  return TRUE;
}

static gboolean
test_a_pause_keeps_the_time_slept (void)
{
  begin (1);
  run_for (300);
  pierre_game_loop_pause (loop, "menu");
  assert_asleep (400);
  pierre_game_loop_resume (loop, "menu");
  await_more_frames (1);
  g_assert_cmpfloat (get_frame_delta_ms (1), >, 280);

  return get_frame_delta_ms (1) < 400;
}

static void
test_a_reset_leaves_the_delta_true (void)
{
  begin (5);
  await_more_frames (1);
  pierre_game_loop_reset (loop);
  await_more_frames (1);
  g_assert_cmpfloat (get_frame_delta_ms (frames->len - 1), >, 90);
  finish_loop ();
}

static void
check_hiding (const Hiding *hiding)
{
  begin (5);
  hiding->hide ();
  run_until (pierre_game_loop_is_paused_for (loop, "hidden"));
  assert_asleep (50);
  hiding->show ();
  await_more_frames (2);
  finish_loop ();
}

static void
check_ending (void (*end) (void))
{
  begin (0.001);
  end ();
  g_assert_false (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)));
  assert_asleep (50);
  finish_loop ();
}

static void
test_the_loop_and_its_source_have_one_cap (void)
{
  make_loop_on_canvas (10);
  note_signal (loop, "notify::max-fps", "loop");
  note_signal (frame_source (), "notify::max-fps", "source");

  g_object_set (loop, "max-fps", 24.0, NULL);
  g_assert_cmpfloat (pierre_gtk_animation_frame_tick_source_get_max_fps (frame_source ()), ==, 24);
  assert_notes ("source loop");

  g_object_set (frame_source (), "max-fps", 24.0, NULL);
  assert_notes ("");

  g_object_set (frame_source (), "max-fps", 5e-324, NULL);
  g_assert_cmpfloat (pierre_gtk_widget_loop_get_max_fps (widget_loop ()), ==, 5e-324);
  assert_notes ("loop source");

  show_and_start_loop ();
  await_more_frames (1);
  run_for (100);
  g_assert_cmpuint (frames->len, ==, 1);
  finish_loop ();
}

static void
test_a_bad_cap_is_refused (void)
{
  const double bad[] = { -1, NAN, INFINITY };

  make_loop_on_canvas (10);
  pierre_gtk_widget_loop_set_max_fps (widget_loop (), 5);

  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_test_expect_message ("PierreGtk", G_LOG_LEVEL_CRITICAL, "*loop_set_max_fps: max_fps is*");
      g_test_expect_message ("PierreGtk", G_LOG_LEVEL_CRITICAL, "*source_set_max_fps: max_fps is*");
      pierre_gtk_widget_loop_set_max_fps (widget_loop (), bad[i]);
      pierre_gtk_animation_frame_tick_source_set_max_fps (frame_source (), bad[i]);
      g_test_assert_expected_messages ();
    }

  g_assert_cmpfloat (pierre_gtk_widget_loop_get_max_fps (widget_loop ()), ==, 5);
  finish_loop ();
}

static void
take_two_ms (void)
{
  g_usleep (2 * G_TIME_SPAN_MILLISECOND);
}

static gboolean
test_fast_forward_under_load_keeps_frames_short (void)
{
  double longest_ms = 0;

  make_loop_on_canvas (FRAME_MS);
  pierre_game_loop_set_time_scale (loop, 100);
  on (loop, "tick", take_two_ms, NULL);
  show_and_start_loop ();
  await_more_frames (8);

  /* However busy the machine is, no more than 25 such steps begin within the 50 ms. */
  g_assert_cmpfloat (steps, <=, 25.0 * (frames->len - 1));
  g_assert_false (nothing_dropped ());

  for (guint i = 0; i < frames->len; i++)
    longest_ms = MAX (longest_ms, get_frame_delta_ms (i));

  return longest_ms <= 100;
}

static void
test_the_step_budget_starts_at_50_unless_given (void)
{
  g_autoptr (PierreGameLoop) plain = g_object_new (PIERRE_GTK_TYPE_WIDGET_LOOP, NULL);
  g_autoptr (PierreGameLoop) given =
      g_object_new (PIERRE_GTK_TYPE_WIDGET_LOOP, "step-budget-ms", 0.0, NULL);

  g_assert_cmpfloat (pierre_game_loop_get_step_budget_ms (plain), ==, 50);
  g_assert_cmpfloat (pierre_game_loop_get_step_budget_ms (given), ==, 0);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  add_hiding_tests ("/max-fps/hiding", check_hiding);
  add_ending_tests ("/max-fps/ending", check_ending);

  add_timed_test ("/max-fps/five-draws-and-sixty-steps-a-second",
                  test_five_draws_and_sixty_steps_a_second);
  add_window_test ("/max-fps/a-cap-above-the-display-costs-no-frame",
                   test_a_cap_above_the_display_costs_no_frame);
  add_timed_test ("/max-fps/raising-the-cap-ends-the-sleep-and-drops-nothing",
                  test_raising_the_cap_ends_the_sleep_and_drops_nothing);
  add_timed_test ("/max-fps/a-pause-keeps-the-time-slept", test_a_pause_keeps_the_time_slept);
  add_window_test ("/max-fps/a-reset-leaves-the-delta-true", test_a_reset_leaves_the_delta_true);
  add_window_test ("/max-fps/the-loop-and-its-source-have-one-cap",
                   test_the_loop_and_its_source_have_one_cap);
  add_window_test ("/max-fps/a-bad-cap-is-refused", test_a_bad_cap_is_refused);
  add_timed_test ("/max-fps/fast-forward-under-load-keeps-frames-short",
                  test_fast_forward_under_load_keeps_frames_short);
  add_window_test ("/max-fps/the-step-budget-starts-at-50-unless-given",
                   test_the_step_budget_starts_at_50_unless_given);

  return g_test_run ();
}

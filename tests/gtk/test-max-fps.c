/* SPDX-License-Identifier: MIT */

#define _GNU_SOURCE /* NOLINT: it is reserved for this use */

#include <dlfcn.h>
#include <sys/timerfd.h>

#include "played-loop.h"

#define REAL(function) ((__typeof__ (&(function))) dlsym (RTLD_NEXT, #function))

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

/* While this is set, each frame is the next of a display of that rate, however busy the machine. */
static double fake_display_hz;
static gint64 fake_origin_us;

/* The library's calls resolve to these two definitions before GTK's. */
gint64
gdk_frame_clock_get_frame_time (GdkFrameClock *frame_clock)
{
  gint64 frame = gdk_frame_clock_get_frame_counter (frame_clock);

  if (fake_display_hz == 0)
    return REAL (gdk_frame_clock_get_frame_time) (frame_clock);

  return fake_origin_us + (gint64) ((double) frame * 1e6 / fake_display_hz) + frame % 5 * 200;
}

void
gdk_frame_clock_get_refresh_info (GdkFrameClock *frame_clock,
                                  gint64 base_time,
                                  gint64 *refresh_interval_return,
                                  gint64 *presentation_time_return)
{
  REAL (gdk_frame_clock_get_refresh_info)
  (frame_clock, base_time, refresh_interval_return, presentation_time_return);

  if (fake_display_hz > 0 && refresh_interval_return != NULL)
    *refresh_interval_return = (gint64) (1e6 / fake_display_hz);
}

/* The frame after a sleep is not tied to the display, so the source must stay awake. The display's
 * time is an hour ahead, so that a source which did sleep would never tick again. */
static void
assert_takes_every_nth_frame (double max_fps, double display_hz, guint n)
{
  make_loop_on_canvas (FRAME_MS);
  pierre_gtk_widget_loop_set_max_fps (widget_loop (), max_fps);
  show_and_start_loop ();
  fake_display_hz = display_hz;
  fake_origin_us = g_get_monotonic_time () + G_TIME_SPAN_HOUR;
  await_more_frames (12);
  fake_display_hz = 0;

  for (guint i = 1; i < frames->len; i++)
    g_assert_cmpfloat_with_epsilon (get_frame_delta_ms (i), n * 1000 / display_hz, 1);

  finish_loop ();
}

static void
test_sixty_is_every_second_frame_of_119_88 (void)
{
  assert_takes_every_nth_frame (60, 119.88, 2);
}

static void
test_twenty_is_every_third_frame_of_59_94 (void)
{
  assert_takes_every_nth_frame (20, 59.94, 3);
}

static gboolean
test_a_long_step_sleeps_under_any_cap (void)
{
  make_loop_on_canvas (60000);
  g_object_set (loop, "max-fps", 30.0, "redraw-mode", PIERRE_GTK_REDRAW_MODE_STEP, NULL);
  show_and_start_loop ();
  run_for (100);

  return count_wake_ups (500) < 5;
}

static double latest_wake_up_ms;

/* Notes when Linux may end this sleep: a timerfd is exact, but a timeout has 0.1% of slack. */
static int
note_latest_wake_up (GPollFD *fds, guint n_fds, int timeout_ms)
{
  double now_ms = get_now_ms ();
  double sleep_ms = timeout_ms < 0 ? INFINITY : timeout_ms * 1.001;
  struct itimerspec timer;

  for (guint i = 0; i < n_fds; i++)
    if (timerfd_gettime (fds[i].fd, &timer) == 0 && timer.it_value.tv_sec > 0)
      sleep_ms = MIN (sleep_ms, timer.it_value.tv_sec * 1e3 + timer.it_value.tv_nsec / 1e6);

  latest_wake_up_ms = now_ms + sleep_ms;

  return g_poll (fds, n_fds, 0);
}

static void
test_a_long_sleep_ends_on_time (void)
{
  double due_ms;

  begin (0.01);
  due_ms = get_now_ms () + 100000;
  latest_wake_up_ms = 0;

  /* Until GTK has no timeouts of its own. */
  while (latest_wake_up_ms < due_ms - 50000)
    {
      run_for (50);
      g_main_context_set_poll_func (NULL, note_latest_wake_up);
      g_main_context_iteration (NULL, TRUE);
      g_main_context_set_poll_func (NULL, NULL);
    }

  g_assert_cmpfloat (latest_wake_up_ms, <, due_ms + FRAME_MS);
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
  add_window_test ("/max-fps/sixty-is-every-second-frame-of-119.88",
                   test_sixty_is_every_second_frame_of_119_88);
  add_window_test ("/max-fps/twenty-is-every-third-frame-of-59.94",
                   test_twenty_is_every_third_frame_of_59_94);
  add_timed_test ("/max-fps/a-long-step-sleeps-under-any-cap",
                  test_a_long_step_sleeps_under_any_cap);
  add_window_test ("/max-fps/a-long-sleep-ends-on-time", test_a_long_sleep_ends_on_time);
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

/* SPDX-License-Identifier: MIT */

#include "support.h"

static PierreTickSource *frames;
static PierreGameLoop *loop;

#define advance(real_delta_ms) pierre_game_loop_advance (loop, real_delta_ms)
#define get_timeline() pierre_game_loop_get_timeline (loop)
#define get_game_time_ms() pierre_game_loop_get_game_time_ms (loop)

static void
note_tick (const char *name, PierreTickInfo *info)
{
  g_assert_cmpint (pierre_tick_info_get_kind (info), ==,
                   *name == 'T' ? PIERRE_TICK_KIND_FIXED : PIERRE_TICK_KIND_VARIABLE);
  note ("%s%g", name, pierre_tick_info_get_delta_ms (info));
}

static void
note_ticks_and_frames (void)
{
  on (loop, "tick", note_tick, (gpointer) "T");
  on (loop, "frame", note_tick, (gpointer) "F");
}

static void
note_game_time (void)
{
  note ("@%g", get_game_time_ms ());
}

static void
pause_for_menu (void)
{
  pierre_game_loop_pause (loop, "menu");
}

static void
test_a_frame_is_its_steps_and_then_frame (void)
{
  note_ticks_and_frames ();
  on (pierre_timeline_every (get_timeline (), 8), "emit", note_game_time, NULL);

  g_assert_cmpuint (advance (25), ==, 2);
  g_assert_cmpuint (advance (1), ==, 0);
  assert_notes ("T10 @8 T10 @16 F25 F1");
  assert_ms (pierre_game_loop_get_alpha (loop), 0.6);
  g_assert_cmpfloat (get_game_time_ms (), ==, 20);
}

static void
test_start_and_stop_run_the_frame_source (void)
{
  note_ticks_and_frames ();
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  emit_frame (frames, 10);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
  emit_frame (frames, 10);

  assert_notes ("T10 F10");
  g_assert_cmpuint (TEST_SOURCE (frames)->starts, ==, 1);
  g_assert_cmpuint (TEST_SOURCE (frames)->stops, ==, 1);
}

static void
test_it_is_paused_while_it_holds_any_reason (void)
{
  note_signal (loop, "notify::paused", "paused");
  pause_for_menu ();
  pause_for_menu ();
  pierre_game_loop_pause (loop, "hidden");
  pierre_game_loop_resume (loop, "hidden");
  pierre_game_loop_resume (loop, "never given");

  g_assert_true (pierre_game_loop_get_paused (loop));
  g_assert_true (pierre_game_loop_is_paused_for (loop, "menu"));
  g_assert_false (pierre_game_loop_is_paused_for (loop, "hidden"));
  assert_notes ("paused");

  pierre_game_loop_resume (loop, "menu");
  g_assert_false (pierre_game_loop_get_paused (loop));
  g_assert_false (pierre_tick_source_get_running (frames));
  assert_notes ("paused");
}

static void
test_a_pause_stops_the_frames_and_keeps_the_partial_step (void)
{
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  emit_frame (frames, 7);
  note_ticks_and_frames ();

  pause_for_menu ();
  g_assert_false (pierre_tick_source_get_running (frames));
  g_assert_true (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)));
  g_assert_cmpuint (advance (5000), ==, 0);

  pierre_game_loop_resume (loop, "menu");
  g_assert_true (pierre_tick_source_get_running (frames));
  emit_frame (frames, 3);
  assert_notes ("T10 F3");
}

static void
test_pausing_in_a_handler_cancels_the_frame (void)
{
  note_ticks_and_frames ();
  on (pierre_timeline_after (get_timeline (), 15), "timeout", pause_for_menu, NULL);
  g_assert_cmpuint (advance (55), ==, 2);
  g_assert_cmpfloat (get_game_time_ms (), ==, 20);

  pierre_game_loop_resume (loop, "menu");
  advance (5);
  assert_notes ("T10 T10 T10 F5");
}

static void
test_stopping_in_a_handler_cancels_the_steps (void)
{
  note_ticks_and_frames ();
  on (loop, "tick", pierre_tick_source_stop, loop);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  emit_frame (frames, 50);
  assert_notes ("T10 F50");
}

static void
test_the_scale_changes_the_time_and_not_the_step (void)
{
  note_ticks_and_frames ();
  pierre_game_loop_set_time_scale (loop, 0.25);
  advance (40);
  pierre_game_loop_set_time_scale (loop, 0);
  advance (40);
  assert_notes ("T10 F40 F40");
}

static void
test_fast_forward_raises_the_cap (void)
{
  pierre_game_loop_set_time_scale (loop, 16);
  g_assert_cmpuint (advance (20), ==, 32);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, 0);

  pierre_game_loop_set_time_scale (loop, 1.3);
  g_assert_cmpuint (advance (1000), ==, 11);
  pierre_game_loop_set_time_scale (loop, 0.5);
  g_assert_cmpuint (advance (1000), ==, 8);
}

static void
test_step_once_works_while_paused (void)
{
  advance (4);
  note_ticks_and_frames ();
  pause_for_menu ();
  pierre_game_loop_step_once (loop);

  assert_notes ("T10 F0");
  g_assert_cmpfloat (get_game_time_ms (), ==, 10);
  assert_ms (pierre_game_loop_get_alpha (loop), 0.4);
}

static void
test_reset_begins_a_new_game (void)
{
  on (pierre_timeline_after (get_timeline (), 85), "timeout", note_game_time, NULL);
  advance (1005);
  pierre_game_loop_reset (loop);

  g_assert_cmpfloat (get_game_time_ms (), ==, 0);
  g_assert_cmpfloat (pierre_game_loop_get_alpha (loop), ==, 0);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, 0);
  g_assert_cmpint (pierre_tick_source_get_tick_number (PIERRE_TICK_SOURCE (loop)), ==, 7);

  on (pierre_timeline_after (get_timeline (), 15), "timeout", note_game_time, NULL);
  advance (50);
  assert_notes ("@15");
}

static void
test_reset_in_a_handler_has_the_last_word (void)
{
  on (pierre_timeline_after (get_timeline (), 15), "timeout", pierre_game_loop_reset, loop);
  g_assert_cmpuint (advance (55), ==, 2);
  g_assert_cmpfloat (get_game_time_ms (), ==, 0);

  on (loop, "tick", pierre_game_loop_reset, loop);
  g_assert_cmpuint (advance (55), ==, 1);
  g_assert_cmpfloat (get_game_time_ms (), ==, 0);
}

static void
test_only_the_loop_advances_its_timeline (void)
{
  assert_critical ("*timeline_advance*game loop*", pierre_timeline_advance (get_timeline (), 10));
  assert_critical ("*set_source*game loop*", pierre_timeline_set_source (get_timeline (), NULL));
  g_assert_true (pierre_timeline_get_source (get_timeline ()) == PIERRE_TICK_SOURCE (loop));
  g_assert_cmpfloat (get_game_time_ms (), ==, 0);
}

static void
test_progress_is_notified (void)
{
  pierre_game_loop_set_max_steps_per_frame (loop, 1);
  note_notifications (loop);
  advance (25);
  assert_notes ("tick-number game-time-ms alpha dropped-ms");
}

static void
test_it_keeps_itself_alive_while_paused (void)
{
  PierreGameLoop *unowned = pierre_game_loop_new (NULL, 10);

  g_object_add_weak_pointer (G_OBJECT (unowned), (gpointer *) &unowned);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (unowned));
  pierre_game_loop_pause (unowned, "menu");
  g_object_unref (unowned);
  g_assert_nonnull (unowned);

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (unowned));
  g_assert_null (unowned);
}

static void
test_resuming_keeps_the_main_context (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (PierreFixedIntervalTickSource) source = pierre_fixed_interval_tick_source_new (10);
  g_autoptr (PierreGameLoop) other = pierre_game_loop_new (PIERRE_TICK_SOURCE (source), 10);

  g_main_context_push_thread_default (context);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (other));
  g_main_context_pop_thread_default (context);

  pierre_game_loop_pause (other, "menu");
  pierre_game_loop_resume (other, "menu");
  g_assert_true (has_timeout (context));
  g_assert_false (has_timeout (NULL));
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (other));
}

static void
test_run_for_runs_that_much_game_time (void)
{
  pierre_game_loop_set_fixed_dt_ms (loop, FRAME_MS);
  note_signal (pierre_timeline_after (get_timeline (), 500), "timeout", "timeout");
  on (loop, "frame", note_tick, (gpointer) "F");

  g_assert_cmpuint (pierre_game_loop_run_for (loop, 500), ==, 30);
  assert_notes ("timeout F0");
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, 0);
}

static void
test_run_for_ignores_the_settings_and_keeps_the_remainder (void)
{
  g_object_set (loop, "time-scale", 0.0, "max-steps-per-frame", 1, "smoothing", TRUE, NULL);
  pause_for_menu ();
  note_ticks_and_frames ();

  g_assert_cmpuint (pierre_game_loop_run_for (loop, 29), ==, 2);
  assert_ms (pierre_game_loop_get_alpha (loop), 0.9);
  g_assert_cmpuint (pierre_game_loop_run_for (loop, 1), ==, 1);
  assert_notes ("T10 T10 F0 T10 F0");
}

static void
assert_run_for_is_ended_by (GCallback action, guint expected_steps)
{
  guint n_frames = 0;

  count_signal (loop, "frame", &n_frames);
  on (pierre_timeline_after (get_timeline (), 25), "timeout", action, loop);
  g_assert_cmpuint (pierre_game_loop_run_for (loop, 1000), ==, expected_steps);
  g_assert_cmpuint (n_frames, ==, 1);
  g_assert_cmpuint (pierre_game_loop_run_for (loop, 0), ==, 0);
  g_signal_handlers_disconnect_by_data (loop, &n_frames);
}

static void
test_a_handler_can_end_run_for (void)
{
  assert_run_for_is_ended_by (G_CALLBACK (pierre_game_loop_reset), 3);
  assert_run_for_is_ended_by (G_CALLBACK (pierre_tick_source_stop), 3);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  assert_run_for_is_ended_by (G_CALLBACK (pierre_tick_source_stop), 3);

  pierre_game_loop_pause (loop, "hidden");
  assert_run_for_is_ended_by (pause_for_menu, 3);
  assert_run_for_is_ended_by (pause_for_menu, 100);
}

static void
run_for_again (void)
{
  assert_critical ("*run_for*own handlers*", pierre_game_loop_run_for (loop, 10));
}

static void
test_run_for_refuses_bad_calls (void)
{
  note_ticks_and_frames ();
  assert_critical ("*run_for*game_ms*", pierre_game_loop_run_for (loop, NAN));
  g_assert_cmpuint (pierre_game_loop_run_for (loop, -10), ==, 0);
  assert_notes ("");

  on (loop, "frame", run_for_again, NULL);
  pierre_game_loop_run_for (loop, 10);
  assert_notes ("T10 F0");
}

static void
test_a_stop_ends_a_frame_by_hand (void)
{
  note_ticks_and_frames ();
  on (loop, "tick", pierre_tick_source_stop, loop);
  g_assert_cmpuint (advance (50), ==, 1);
  assert_notes ("T10 F50");
}

static void
note_meter (void)
{
  note ("%g/%g", pierre_game_loop_get_measured_fps (loop),
        pierre_game_loop_get_longest_frame_ms (loop));
}

static void
test_frames_are_measured_every_half_second (void)
{
  on (loop, "notify::measured-fps", note_meter, NULL);
  note_signal (loop, "notify::longest-frame-ms", "longest");
  pierre_game_loop_set_time_scale (loop, 3);

  advance (0);
  advance (100);
  advance (300);
  pierre_game_loop_run_for (loop, 1000);
  note_meter ();
  advance (100);
  assert_notes ("0/0 6/300 longest");

  for (guint i = 0; i < 30; i++)
    advance (FRAME_MS);

  assert_notes ("60/16.6667 longest");

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
  assert_notes ("0/0 longest");
}

static void
test_a_pause_or_a_stop_clears_the_measurement (void)
{
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  on (loop, "notify::measured-fps", note_meter, NULL);
  emit_frame (frames, 500);
  emit_frame (frames, 400);
  pause_for_menu ();
  assert_notes ("2/500 0/0");

  pierre_game_loop_resume (loop, "menu");
  emit_frame (frames, 250);
  emit_frame (frames, 250);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
  assert_notes ("4/250 0/0");
}

static void
run_with_loop (gconstpointer test)
{
  frames = test_source_new ();
  loop = pierre_game_loop_new (frames, 10);
  ((GTestFunc) test) ();
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
  g_assert_finalize_object (g_steal_pointer (&loop));
  g_assert_finalize_object (g_steal_pointer (&frames));
}

#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_with_loop)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/game-loop/a-frame-is-its-steps-and-then-frame",
            test_a_frame_is_its_steps_and_then_frame);
  add_test ("/game-loop/start-and-stop-run-the-frame-source",
            test_start_and_stop_run_the_frame_source);
  add_test ("/game-loop/it-is-paused-while-it-holds-any-reason",
            test_it_is_paused_while_it_holds_any_reason);
  add_test ("/game-loop/a-pause-stops-the-frames-and-keeps-the-partial-step",
            test_a_pause_stops_the_frames_and_keeps_the_partial_step);
  add_test ("/game-loop/pausing-in-a-handler-cancels-the-frame",
            test_pausing_in_a_handler_cancels_the_frame);
  add_test ("/game-loop/stopping-in-a-handler-cancels-the-steps",
            test_stopping_in_a_handler_cancels_the_steps);
  add_test ("/game-loop/the-scale-changes-the-time-and-not-the-step",
            test_the_scale_changes_the_time_and_not_the_step);
  add_test ("/game-loop/fast-forward-raises-the-cap", test_fast_forward_raises_the_cap);
  add_test ("/game-loop/step-once-works-while-paused", test_step_once_works_while_paused);
  add_test ("/game-loop/reset-begins-a-new-game", test_reset_begins_a_new_game);
  add_test ("/game-loop/reset-in-a-handler-has-the-last-word",
            test_reset_in_a_handler_has_the_last_word);
  add_test ("/game-loop/only-the-loop-advances-its-timeline",
            test_only_the_loop_advances_its_timeline);
  add_test ("/game-loop/progress-is-notified", test_progress_is_notified);
  add_test ("/game-loop/it-keeps-itself-alive-while-paused",
            test_it_keeps_itself_alive_while_paused);
  add_test ("/game-loop/resuming-keeps-the-main-context", test_resuming_keeps_the_main_context);
  add_test ("/game-loop/run-for-runs-that-much-game-time", test_run_for_runs_that_much_game_time);
  add_test ("/game-loop/run-for-ignores-the-settings-and-keeps-the-remainder",
            test_run_for_ignores_the_settings_and_keeps_the_remainder);
  add_test ("/game-loop/a-handler-can-end-run-for", test_a_handler_can_end_run_for);
  add_test ("/game-loop/run-for-refuses-bad-calls", test_run_for_refuses_bad_calls);
  add_test ("/game-loop/a-stop-ends-a-frame-by-hand", test_a_stop_ends_a_frame_by_hand);
  add_test ("/game-loop/frames-are-measured-every-half-second",
            test_frames_are_measured_every_half_second);
  add_test ("/game-loop/a-pause-or-a-stop-clears-the-measurement",
            test_a_pause_or_a_stop_clears_the_measurement);

  return g_test_run ();
}

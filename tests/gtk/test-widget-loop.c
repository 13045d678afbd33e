/* SPDX-License-Identifier: MIT */

#include "window.h"

static PierreGameLoop *loop;
static GPtrArray *frames;
static guint steps;

static void
begin (void)
{
  loop = PIERRE_GAME_LOOP (pierre_gtk_widget_loop_new (canvas, 10));
  frames = keep_ticks (loop, "frame");
  steps = 0;
  count_signal (loop, "tick", &steps);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));

  g_assert_true (pierre_game_loop_is_paused_for (loop, "hidden"));
  gtk_window_present (window);
  run_until (steps > 3);
}

static void
finish (void)
{
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
  g_assert_finalize_object (g_steal_pointer (&loop));
  g_clear_pointer (&frames, g_ptr_array_unref);
}

/* The loop is paused. It sleeps, and after @resume goes on with none of that time. */
static void
check_pause (guint ms, void (*resume) (void))
{
  guint steps_before = steps, frames_before = frames->len;

  assert_asleep (ms);
  g_assert_cmpuint (steps, ==, steps_before);
  g_assert_cmpuint (frames->len, ==, frames_before);

  resume ();
  run_until (steps > steps_before);
  g_assert_cmpfloat (pierre_tick_info_get_delta_ms (frames->pdata[frames_before]), ==, 0);
}

static void
pause_for_menu (void)
{
  pierre_game_loop_pause (loop, "menu");
}

static void
resume_from_menu (void)
{
  pierre_game_loop_resume (loop, "menu");
}

static void
present (void)
{
  gtk_window_present (window);
}

static void
test_it_redraws_after_each_frame (void)
{
  guint frames_before;

  begin ();
  draws = 0;
  frames_before = frames->len;
  run_until (frames->len >= frames_before + 10);
  g_assert_cmpuint (draws, ==, frames->len - frames_before);
  g_assert_true (pierre_gtk_widget_loop_get_widget (PIERRE_GTK_WIDGET_LOOP (loop)) == canvas);
  finish ();
}

static void
pause_and_forget_draws (void)
{
  pause_for_menu ();
  draws = 0;
}

static void
test_a_pause_draws_once_and_sleeps (void)
{
  begin ();
  on (pierre_timeline_after (pierre_game_loop_get_timeline (loop), 30), "timeout",
      pause_and_forget_draws, NULL);
  run_until (pierre_game_loop_get_paused (loop) && draws > 0);

  draws = 0;
  pierre_game_loop_step_once (loop);
  run_until (draws > 0);

  check_pause (200, resume_from_menu);
  finish ();
}

static void
test_hidden_for_two_seconds (void)
{
  begin ();
  gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
  check_pause (2000, present);
  finish ();
}

static void
test_showing_does_not_undo_another_pause (void)
{
  begin ();
  pause_for_menu ();
  gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
  present ();
  run_until (!pierre_game_loop_is_paused_for (loop, "hidden"));
  check_pause (100, resume_from_menu);
  finish ();
}

static void
test_it_follows_the_widget_to_another_window (void)
{
  GtkWindow *other;

  begin ();
  other = move_canvas_to_new_window ();
  gtk_window_destroy (window);
  steps = 0;
  run_until (steps > 3);

  gtk_window_destroy (other);
  g_assert_false (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)));
  finish ();
}

static void
test_it_is_built_from_no_properties (void)
{
  g_autoptr (PierreTickSource) foreign = test_source_new ();

  g_test_expect_message ("PierreGtk", G_LOG_LEVEL_CRITICAL, "*frame-source*");
  loop = g_object_new (PIERRE_GTK_TYPE_WIDGET_LOOP, "frame-source", foreign, NULL);
  g_test_assert_expected_messages ();

  g_assert_true (
      PIERRE_GTK_IS_ANIMATION_FRAME_TICK_SOURCE (pierre_game_loop_get_frame_source (loop)));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  g_assert_true (pierre_game_loop_is_paused_for (loop, "hidden"));
  finish ();

  assert_critical ("*fixed_dt_ms is *nan*",
                   loop = PIERRE_GAME_LOOP (pierre_gtk_widget_loop_new (canvas, NAN)));
  g_assert_cmpfloat (pierre_game_loop_get_fixed_dt_ms (loop), ==, FRAME_MS);
  finish ();
}

static void
test_a_start_after_the_end_is_undone (void)
{
  g_autoptr (GtkWindow) kept = g_object_ref (window);

  begin ();
  gtk_window_destroy (window);

  for (guint round = 0; round < 2; round++)
    {
      PierreTickSource *sources[] = { PIERRE_TICK_SOURCE (loop),
                                      pierre_game_loop_get_frame_source (loop) };

      for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
        {
          pierre_tick_source_start (sources[i]);
          g_assert_false (pierre_tick_source_get_running (sources[i]));
        }

      g_clear_object (&kept);
      run_until (canvas == NULL);
    }

  finish ();
}

static void
note_fraction (GtkProgressBar *bar)
{
  note ("%.0f", gtk_progress_bar_get_fraction (bar) * 100);
}

static void
test_it_is_built_from_a_file (void)
{
  g_autofree char *text = read_data_file ("loop.ui");
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (text, -1);
  PierreGameLoop *built = PIERRE_GAME_LOOP (gtk_builder_get_object (builder, "loop"));
  PierreSpawner *spawner = PIERRE_SPAWNER (gtk_builder_get_object (builder, "spawner"));
  PierreTimer *timer = PIERRE_TIMER (gtk_builder_get_object (builder, "timer"));
  GtkProgressBar *bar = GTK_PROGRESS_BAR (gtk_builder_get_object (builder, "bar"));
  GtkWindow *built_window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  note_fraction (bar);
  on (bar, "notify::fraction", note_fraction, bar);
  pierre_timeline_add (pierre_game_loop_get_timeline (built), PIERRE_MEMBER (spawner));
  pierre_timeline_add (pierre_game_loop_get_timeline (built), PIERRE_MEMBER (timer));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (built));
  gtk_window_present (built_window);
  run_until (pierre_timer_get_finished (timer));

  assert_notes ("25 30 35 40 45 50 55 60 65 70 75 80 85 90 95 100");
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 3);
  gtk_window_destroy (built_window);
}

static void
check_focus (void)
{
  GtkWindow *other = GTK_WINDOW (gtk_window_new ());

  begin ();
  run_until (gtk_window_is_active (window));
  gtk_window_present (other);
  run_until (!gtk_window_is_active (window));
  g_assert_false (pierre_game_loop_get_paused (loop));

  g_object_set (loop, "pause-when-unfocused", TRUE, NULL);
  g_assert_true (pierre_game_loop_is_paused_for (loop, "unfocused"));
  check_pause (200, present);

  gtk_window_present (other);
  run_until (pierre_game_loop_is_paused_for (loop, "unfocused"));
  g_object_set (loop, "pause-when-unfocused", FALSE, NULL);
  g_assert_false (pierre_game_loop_get_paused (loop));

  gtk_window_destroy (other);
  finish ();
}

static void
check_hiding (const Hiding *hiding)
{
  begin ();
  hiding->hide ();
  run_until (pierre_game_loop_is_paused_for (loop, "hidden"));
  check_pause (200, hiding->show);
  finish ();
}

static void
check_ending (void (*end) (void))
{
  begin ();
  end ();
  g_assert_false (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)));
  finish ();
}

static void
check_ending_while_paused (void (*end) (void))
{
  begin ();
  pause_for_menu ();
  gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
  end ();
  g_assert_false (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)));
  finish ();
}

static void
check_ending_in_a_handler (void (*end) (void))
{
  begin ();
  on (pierre_timeline_after (pierre_game_loop_get_timeline (loop), 0), "timeout", end, NULL);
  run_until (!pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)));
  finish ();
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  add_hiding_tests ("/widget-loop/hiding", check_hiding);
  add_ending_tests ("/widget-loop/ending", check_ending);
  add_ending_tests ("/widget-loop/ending-while-paused", check_ending_while_paused);
  add_ending_tests ("/widget-loop/ending-in-a-handler", check_ending_in_a_handler);
  if (has_window_manager ())
    add_window_test ("/widget-loop/focus", check_focus);

  add_window_test ("/widget-loop/it-redraws-after-each-frame", test_it_redraws_after_each_frame);
  add_window_test ("/widget-loop/a-pause-draws-once-and-sleeps",
                   test_a_pause_draws_once_and_sleeps);
  add_window_test ("/widget-loop/hidden-for-two-seconds", test_hidden_for_two_seconds);
  add_window_test ("/widget-loop/showing-does-not-undo-another-pause",
                   test_showing_does_not_undo_another_pause);
  add_window_test ("/widget-loop/it-follows-the-widget-to-another-window",
                   test_it_follows_the_widget_to_another_window);
  add_window_test ("/widget-loop/it-is-built-from-no-properties",
                   test_it_is_built_from_no_properties);
  add_window_test ("/widget-loop/it-is-built-from-a-file", test_it_is_built_from_a_file);
  add_window_test ("/widget-loop/a-start-after-the-end-is-undone",
                   test_a_start_after_the_end_is_undone);

  return g_test_run ();
}

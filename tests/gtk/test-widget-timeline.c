/* SPDX-License-Identifier: MIT */

#include "dot.h"
#include "window.h"

#define LONG_MS 600000

/* Each test gets the timeline of the canvas, and a dot at 0. */
static PierreTimeline *timeline;
static TestDot *dot;

static void
begin (void)
{
  set_animations (TRUE);
  timeline = pierre_gtk_get_timeline (canvas);
  g_clear_object (&dot);
  dot = test_dot_new ();
  gtk_window_present (window);
  run_until (draws > 0);
  assert_quiet ();
}

static gpointer
animate (double duration_ms)
{
  return pierre_timeline_animate (timeline, G_OBJECT (dot), "x", dot->x + duration_ms, duration_ms);
}

static gint64
count_frames (void)
{
  return gdk_frame_clock_get_frame_counter (gtk_widget_get_frame_clock (canvas));
}

static void
test_it_sleeps_whenever_it_is_still (void)
{
  gint64 frames;

  begin ();
  g_assert_true (pierre_gtk_get_timeline (canvas) == timeline);
  pierre_timeline_after (timeline, LONG_MS);
  g_assert_cmpuint (count_wake_ups (1000), ==, 0);

  frames = count_frames ();
  draws = 0;
  animate (300);
  run_until (dot->x == 300);

  /* Under Wayland a frame that waits for the compositor is counted before it is drawn. */
  g_assert_cmpuint (draws, >, 0);
  g_assert_cmpint (draws, >=, count_frames () - frames - 1);
  g_assert_cmpuint (dot->sets, <=, count_frames () - frames + 1);

  assert_quiet ();
  g_assert_cmpuint (count_wake_ups (1000), ==, 0);
}

typedef struct
{
  PierreTween *tween;
  gint64 began_us;
  double x;
  gint64 frame_us;
  guint even_steps;
} Watcher;

static void
watch_frame (Watcher *self, GdkFrameClock *clock)
{
  gint64 frame_us = gdk_frame_clock_get_frame_time (clock);

  g_assert_cmpfloat (dot->x, >=, self->x);
  g_assert_cmpfloat (dot->x, <=, (double) (g_get_monotonic_time () - self->began_us) / 1000);
  g_assert_cmpfloat_with_epsilon (pierre_tween_get_frame_value (self->tween), dot->x, 1e-6);

  self->even_steps += fabs (dot->x - self->x - (double) (frame_us - self->frame_us) / 1000) < 0.05;
  self->x = dot->x;
  self->frame_us = frame_us;
}

static void
dawdle (void)
{
  g_usleep (g_test_rand_int_range (300, 3000));
}

/* However late in a frame the timeline has its turn, it shows the time of that frame. */
static void
test_it_moves_with_the_frame_clock (void)
{
  Watcher watcher = { 0 };
  GdkFrameClock *clock;

  begin ();
  clock = gtk_widget_get_frame_clock (canvas);
  on (clock, "before-paint", dawdle, &watcher);
  on (clock, "paint", watch_frame, &watcher);
  watcher.began_us = g_get_monotonic_time ();
  watcher.tween = animate (LONG_MS);
  run_until (watcher.even_steps >= 30);
  g_signal_handlers_disconnect_by_data (clock, &watcher);
}

static void
test_any_playback_asks_for_frames_while_it_plays (void)
{
  g_autoptr (PierrePlayback) playback = pierre_playback_new (LONG_MS);
  PierreTimeline *group;

  begin ();
  group = pierre_timeline_group (timeline);
  pierre_timeline_add (group, PIERRE_MEMBER (playback));

  for (guint way = 0; way < 5; way++)
    {
      gpointer objects[] = { playback, group, timeline, playback, group };
      const char *property = way == 3 ? "speed" : "time-scale";

      draws = 0;
      run_until (draws >= 3);

      if (way < 3)
        pierre_member_set_paused (objects[way], TRUE);
      else
        g_object_set (objects[way], property, 0.0, NULL);

      assert_quiet ();
      pierre_member_set_paused (objects[way], FALSE);

      if (way >= 3)
        g_object_set (objects[way], property, 1.0, NULL);
    }

  /* A slider that seeks a paused playback needs no redraw of its own. */
  pierre_member_set_paused (PIERRE_MEMBER (playback), TRUE);
  assert_quiet ();
  draws = 0;
  pierre_playback_set_position_ms (playback, 5);
  run_until (draws > 0);
}

static void
test_it_redraws_after_an_emit_alone (void)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  gboolean open = FALSE;
  PierreSpawner *spawner;

  begin ();
  pierre_timeline_add (timeline, PIERRE_MEMBER (set));

  for (guint kind = 0; kind < 3; kind++)
    {
      draws = 0;

      if (kind == 0)
        pierre_timeline_after (pierre_timeline_group (timeline), 10);
      else if (kind == 1)
        pierre_timeline_wait_async (timeline, 10, NULL, NULL, NULL);
      else
        pierre_timer_set_start (set, 1, 10);

      run_until (draws > 0);
      assert_quiet ();
    }

  spawner = pierre_timeline_every (timeline, 10);
  on (spawner, "query-active", answer_gate, &open);
  draws = 0;
  g_assert_cmpuint (count_wake_ups (300), >, 0);
  g_assert_cmpuint (draws, ==, 0);
  pierre_member_cancel (PIERRE_MEMBER (spawner));
  g_free (take_notes ());
}

static void
note_x (void)
{
  note ("%g", dot->x);
}

static void
hidden (const Hiding *hiding)
{
  gpointer tween;

  begin ();
  hiding->hide ();
  run_idles ();

  pierre_timer_set_notify_progress (pierre_timeline_after (timeline, LONG_MS), TRUE);
  pierre_timeline_animate (timeline, G_OBJECT (dot), "y", 1, LONG_MS);
  assert_quiet ();

  tween = animate (60);
  pierre_playback_add_marker (tween, "m", 30);
  on (tween, "marker", note_x, NULL);
  on (tween, "ended", note_x, NULL);
  run_until (dot->x == 60);
  assert_notes ("30 60");

  hiding->show ();
  draws = 0;
  run_until (draws >= 5);
}

/* As on another workspace: the widget is mapped, and yet no frames come. */
static void
test_ends_come_without_frames (void)
{
  GdkFrameClock *clock;
  gpointer tween;
  gulong handler;

  begin ();
  clock = gtk_widget_get_frame_clock (canvas);
  handler = g_signal_connect (clock, "update", G_CALLBACK (g_signal_stop_emission_by_name),
                              (gpointer) "update");
  tween = animate (300);
  g_object_add_weak_pointer (tween, &tween);
  run_until (tween == NULL);
  g_assert_cmpfloat (dot->x, ==, 300);
  g_assert_cmpuint (dot->sets, ==, 1);
  g_signal_handler_disconnect (clock, handler);
  assert_quiet ();
}

static void
test_with_animations_off_what_would_end_is_skipped (void)
{
  gpointer tween, endless, sequence;
  g_autoptr (PierrePlayback) recording = pierre_playback_new (LONG_MS);

  begin ();
  tween = animate (LONG_MS);
  run_until (dot->x > 0);
  set_animations (FALSE);
  pierre_playback_add_marker (tween, "m", LONG_MS - 1);
  note_signal (tween, "marker", "m");
  run_until (dot->x == LONG_MS);
  assert_notes ("m");

  endless = pierre_timeline_animate (timeline, G_OBJECT (dot), "y", 1, LONG_MS);
  pierre_playback_set_repeat_mode (endless, PIERRE_REPEAT_MODE_LOOP);
  pierre_timeline_add (timeline, PIERRE_MEMBER (recording));
  sequence = pierre_timeline_sequence (pierre_timeline_group (timeline));
  pierre_tween_sequence_append (sequence, G_OBJECT (dot), "x", 7, LONG_MS, PIERRE_EASING_EASE);
  on (dot, "notify::x", note_x, NULL);
  run_until (dot->x == 7 && dot->y > 0);
  assert_notes ("7");
  g_assert_cmpfloat (dot->y, <, 1);
  g_assert_false (pierre_playback_get_finished (recording));

  gtk_widget_set_visible (canvas, FALSE);
  pierre_playback_set_repeat_count (endless, 5);
  run_until (dot->y == 1);
}

static void
pause_timeline (void)
{
  pierre_member_set_paused (PIERRE_MEMBER (timeline), TRUE);
}

static void
test_a_pause_stops_the_skipping (void)
{
  begin ();
  set_animations (FALSE);
  on (animate (LONG_MS), "ended", pause_timeline, NULL);
  pierre_timeline_animate (timeline, G_OBJECT (dot), "y", 1, LONG_MS);
  run_until (dot->x == LONG_MS);
  assert_quiet ();
  g_assert_cmpfloat (dot->y, ==, 0);

  pierre_member_set_paused (PIERRE_MEMBER (timeline), FALSE);
  run_until (dot->y == 1);
}

static void
animate_on (void)
{
  g_assert_cmpfloat (fmod (dot->x, LONG_MS), ==, 0);
  on (animate (LONG_MS), "ended", animate_on, NULL);
}

static void
test_a_chain_of_skips_does_not_spin (void)
{
  gint64 began_us;

  begin ();
  set_animations (FALSE);
  began_us = g_get_monotonic_time ();
  animate_on ();
  run_until (dot->sets >= 30);
  g_assert_cmpint (g_get_monotonic_time () - began_us, >=, 29 * G_USEC_PER_SEC / 60);
}

static void (*get_own_setting) (GObject *, guint, GValue *, GParamSpec *);
static int reduced_motion;

static void
get_setting (GObject *settings, guint prop_id, GValue *value, GParamSpec *pspec)
{
  if (g_str_equal (pspec->name, "gtk-interface-reduced-motion"))
    g_value_set_int (value, reduced_motion);
  else
    get_own_setting (settings, prop_id, value, pspec);
}

/* A GTK that lacks the setting is given one. */
static void
test_reduced_motion_counts_too (void)
{
  GObject *settings = G_OBJECT (gtk_settings_get_default ());
  GObjectClass *klass = G_OBJECT_GET_CLASS (settings);
  gboolean is_real = g_object_class_find_property (klass, "gtk-interface-reduced-motion") != NULL;

  if (!is_real)
    {
      get_own_setting = g_steal_pointer (&klass->get_property);
      klass->get_property = get_setting;
      g_object_class_install_property (
          klass, 1000,
          g_param_spec_int ("gtk-interface-reduced-motion", NULL, NULL, 0, 1, 0, G_PARAM_READABLE));
    }

  begin ();
  animate (LONG_MS);
  run_until (dot->x > 0);

  for (reduced_motion = 1; reduced_motion >= 0; reduced_motion--)
    {
      if (is_real)
        g_object_set (settings, "gtk-interface-reduced-motion", reduced_motion, NULL);
      else
        g_signal_emit_by_name (
            settings, "notify",
            g_object_class_find_property (klass, "gtk-interface-reduced-motion"));

      run_until (dot->x == LONG_MS);
    }

  reduced_motion = 0;
}

static void
note_cancelled (GObject *tween, GAsyncResult *result, gpointer over)
{
  g_assert_false (pierre_playback_wait_finish (PIERRE_PLAYBACK (tween), result, NULL));
  *(gboolean *) over = TRUE;
}

static void
end_in_mid_animation (void (*end) (void), const char *signal)
{
  gpointer tween, timer, weak_timeline;
  gboolean over = FALSE;
  guint sets;

  begin ();
  weak_timeline = timeline;
  tween = animate (LONG_MS);
  timer = pierre_timeline_every (timeline, 10);
  g_object_add_weak_pointer (tween, &tween);
  g_object_add_weak_pointer (timer, &timer);
  g_object_add_weak_pointer (weak_timeline, &weak_timeline);
  pierre_playback_wait_async (tween, NULL, note_cancelled, &over);
  run_until (dot->x > 0);

  if (signal == NULL)
    end ();
  else
    on (g_str_equal (signal, "emit") ? timer : dot, signal, end, NULL);

  run_until (over);
  g_assert_null (tween);
  g_assert_null (timer);
  sets = dot->sets;
  assert_quiet ();
  g_assert_cmpuint (dot->sets, ==, sets);

  close_window ();
  g_assert_null (weak_timeline);
}

static void
end_between_frames (void (*end) (void))
{
  end_in_mid_animation (end, NULL);
}

static void
end_in_a_frame (void (*end) (void))
{
  end_in_mid_animation (end, "notify::x");
}

static void
end_in_an_emit (void (*end) (void))
{
  end_in_mid_animation (end, "emit");
}

static void
test_it_can_be_used_again_in_each_window (void)
{
  GtkWidget *kept = g_object_ref (canvas);
  GtkWindow *other = NULL;

  begin ();

  for (guint round = 0; round < 3; round++)
    {
      g_autoptr (PierreMember) tween = g_object_ref (PIERRE_MEMBER (animate (LONG_MS)));

      draws = 0;
      run_until (draws >= 3);

      if (other == NULL)
        {
          gtk_stack_remove (stack, canvas);
          run_idles ();
        }
      else
        {
          gtk_window_destroy (other);
        }

      other = GTK_WINDOW (gtk_window_new ());
      gtk_window_set_child (other, canvas);
      gtk_window_present (other);

      g_assert_null (pierre_member_get_parent_timeline (tween));
      g_assert_true (pierre_gtk_get_timeline (canvas) == timeline);
    }

  gtk_window_destroy (other);
  g_object_unref (kept);
}

static void
move_and_animate (GtkWindow **other)
{
  *other = move_canvas_to_new_window ();
  gtk_window_destroy (window);
  animate (LONG_MS);
}

static void
test_a_handler_may_move_the_widget (void)
{
  GtkWindow *other = NULL;

  begin ();
  on (animate (50), "ended", move_and_animate, &other);
  run_until (other != NULL);
  draws = 0;
  run_until (draws >= 10);
  gtk_window_destroy (other);
}

static void
test_it_runs_before_its_widget_has_a_window (void)
{
  GtkWidget *widget = g_object_ref_sink (gtk_drawing_area_new ());
  g_autoptr (PierreTimeline) outliving = g_object_ref (pierre_gtk_get_timeline (widget));
  g_autoptr (PierreMember) timer =
      g_object_ref (PIERRE_MEMBER (pierre_timeline_after (outliving, LONG_MS)));
  guint timeouts = 0;

  count_signal (pierre_timeline_after (outliving, 10), "timeout", &timeouts);
  run_until (timeouts == 1);
  g_assert_finalize_object (widget);
  g_assert_null (pierre_member_get_parent_timeline (timer));
  g_assert_null (pierre_timeline_get_source (outliving));
}

static void
run_dialog (void)
{
  run_for (100);
  note ("closed");
}

static void
test_a_handler_may_run_the_main_loop (void)
{
  begin ();
  on (pierre_timeline_after (timeline, 30), "timeout", run_dialog, NULL);
  note_signal (animate (60), "ended", "ended");
  run_until (dot->x == 60);
  assert_notes ("closed ended");
  assert_quiet ();
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/widget-timeline/it-sleeps-whenever-it-is-still",
                   test_it_sleeps_whenever_it_is_still);
  add_window_test ("/widget-timeline/it-moves-with-the-frame-clock",
                   test_it_moves_with_the_frame_clock);
  add_window_test ("/widget-timeline/any-playback-asks-for-frames-while-it-plays",
                   test_any_playback_asks_for_frames_while_it_plays);
  add_window_test ("/widget-timeline/it-redraws-after-an-emit-alone",
                   test_it_redraws_after_an_emit_alone);
  add_window_test ("/widget-timeline/ends-come-without-frames", test_ends_come_without_frames);
  add_window_test ("/widget-timeline/with-animations-off-what-would-end-is-skipped",
                   test_with_animations_off_what_would_end_is_skipped);
  add_window_test ("/widget-timeline/a-chain-of-skips-does-not-spin",
                   test_a_chain_of_skips_does_not_spin);
  add_window_test ("/widget-timeline/reduced-motion-counts-too", test_reduced_motion_counts_too);
  add_window_test ("/widget-timeline/it-can-be-used-again-in-each-window",
                   test_it_can_be_used_again_in_each_window);
  add_window_test ("/widget-timeline/it-runs-before-its-widget-has-a-window",
                   test_it_runs_before_its_widget_has_a_window);
  add_window_test ("/widget-timeline/a-handler-may-run-the-main-loop",
                   test_a_handler_may_run_the_main_loop);
  add_window_test ("/widget-timeline/a-handler-may-move-the-widget",
                   test_a_handler_may_move_the_widget);
  add_window_test ("/widget-timeline/a-pause-stops-the-skipping", test_a_pause_stops_the_skipping);
  add_hiding_tests ("/widget-timeline/hidden", hidden);
  add_ending_tests ("/widget-timeline/end-between-frames", end_between_frames);
  add_ending_tests ("/widget-timeline/end-in-a-frame", end_in_a_frame);
  add_ending_tests ("/widget-timeline/end-in-an-emit", end_in_an_emit);

  return g_test_run ();
}

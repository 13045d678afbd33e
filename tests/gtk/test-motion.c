/* SPDX-License-Identifier: MIT */

/* Motion on a widget's timeline: interrupted on the real clock, and with animations off. */

#include "dot.h"
#include "window.h"

#define LONG_MS 600000

/* Each test gets the timeline of the canvas, and a dot at 0. */
static PierreTimeline *timeline;
static TestDot *dot;

static void
begin (gboolean animations)
{
  set_animations (animations);
  timeline = pierre_gtk_get_timeline (canvas);
  g_clear_object (&dot);
  dot = test_dot_new ();
}

static void
begin_in_window (void)
{
  begin (TRUE);
  gtk_window_present (window);
  run_until (draws > 0);
  assert_quiet ();
}

static gpointer
insert (gpointer sequence, double start_ms, const char *property, double to, double ms)
{
  pierre_tween_sequence_insert (sequence, start_ms, G_OBJECT (dot), property, to, ms,
                                PIERRE_EASING_LINEAR);

  return sequence;
}

/* A target that goes from 0 to 1 in a second. What follows it is also worked out from the times of the
 * calls, so that a busy machine changes nothing. On an idle one, a tween comes to 0.8. */
typedef struct
{
  GObject *object;
  const char *property;
  gboolean stops_first;

  gint64 began_us;
  double last_ms, target, expected;
  guint calls;
} Chase;

static gboolean
chase (gpointer data)
{
  Chase *self = data;
  double now_ms = (double) (g_get_monotonic_time () - self->began_us) / 1000;

  if (self->stops_first)
    pierre_stop_animating (self->object, self->property);

  self->expected += (self->target - self->expected) * MIN ((now_ms - self->last_ms) / 200, 1);
  self->last_ms = now_ms;
  self->target = MIN (now_ms / 1000, 1);
  self->calls++;
  pierre_timeline_animate (timeline, self->object, self->property, self->target, 200);

  return now_ms < 1000;
}

static gboolean
chase_in_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  return chase (data);
}

static void
run_chase (Chase *self, gboolean in_frames)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (canvas);
  gint64 frames = gdk_frame_clock_get_frame_counter (clock);
  double value;

  draws = 0;
  self->began_us = g_get_monotonic_time ();

  if (in_frames)
    gtk_widget_add_tick_callback (canvas, chase_in_frame, self, NULL);
  else
    g_timeout_add (4, chase, self);

  run_until (self->last_ms >= 1000);
  frames = gdk_frame_clock_get_frame_counter (clock) - frames;
  g_assert_cmpint (frames, >, 2);
  g_assert_cmpint (draws, >=, frames - 2);

  pierre_stop_animating (self->object, self->property);
  g_object_get (self->object, self->property, &value, NULL);
  self->expected +=
      (1 - self->expected) *
      MIN (((double) (g_get_monotonic_time () - self->began_us) / 1000 - self->last_ms) / 200, 1);
  g_test_message ("%u calls, %u draws: %g, and %g was expected", self->calls, draws, value,
                  self->expected);
  g_assert_cmpfloat_with_epsilon (value, self->expected, 0.05);
  assert_quiet ();
}

static void
test_a_target_that_moves_is_followed (void)
{
  for (guint way = 0; way < 3; way++)
    {
      begin_in_window ();
      run_chase (&(Chase){ G_OBJECT (dot), "x", .stops_first = way == 2 }, way > 0);
    }
}

/* A widget keeps its opacity in a byte, so it never reads as it was set. */
static void
test_so_is_an_opacity (void)
{
  begin_in_window ();
  gtk_widget_set_opacity (GTK_WIDGET (stack), 0.1);
  run_chase (&(Chase){ G_OBJECT (stack), "opacity", .target = 0.1, .expected = 0.1 }, TRUE);
}

static gboolean
lead_spring (GtkWidget *widget, GdkFrameClock *clock, gpointer first)
{
  gpointer spring = pierre_timeline_spring (timeline, G_OBJECT (dot), "x", dot->x + 50);

  g_assert_true (spring == first || pierre_playback_get_finished (first));

  return dot->x < 200;
}

static void
test_a_spring_follows_and_comes_to_rest (void)
{
  g_autoptr (PierrePlayback) first = NULL;

  begin_in_window ();
  first =
      g_object_ref (PIERRE_PLAYBACK (pierre_timeline_spring (timeline, G_OBJECT (dot), "x", 50)));
  gtk_widget_add_tick_callback (canvas, lead_spring, first, NULL);
  run_until (dot->x >= 250);
  assert_quiet ();
}

static void
aim_spring (void)
{
  pierre_timeline_spring (timeline, G_OBJECT (dot), "x", 100);
}

static void
aim_tween (void)
{
  pierre_timeline_animate (timeline, G_OBJECT (dot), "x", 100, 100);
}

/* Each order would otherwise set a slightly later value, and call the handler again. */
static void
test_a_handler_of_the_property_may_give_orders (void)
{
  for (guint way = 0; way < 2; way++)
    {
      begin_in_window ();
      on (dot, "notify::x", way == 0 ? aim_spring : aim_tween, NULL);
      aim_spring ();
      draws = 0;
      run_until (dot->x > 50);
      g_assert_cmpuint (dot->sets, <=, 2 * draws + 2);
    }
}

static void
test_what_is_stopped_is_drawn_where_it_is (void)
{
  begin_in_window ();
  pierre_timeline_animate (timeline, G_OBJECT (dot), "x", LONG_MS, LONG_MS);
  run_until (dot->x > 0);
  pierre_stop_animating (G_OBJECT (dot), NULL);
  draws = 0;
  run_until (draws > 0);
  assert_quiet ();
}

static void
test_a_sequence_with_nothing_to_set_asks_for_no_frames (void)
{
  gpointer pulse;
  guint notifications = 0;

  begin_in_window ();
  pulse = insert (pierre_timeline_sequence (timeline), 0, "x", 1, LONG_MS);
  pierre_playback_set_repeat_mode (pulse, PIERRE_REPEAT_MODE_ALTERNATE);
  g_object_add_weak_pointer (pulse, &pulse);
  run_until (dot->x > 0);
  pierre_stop_animating (G_OBJECT (dot), "x");
  assert_quiet ();

  /* A scrubber is something to move. */
  for (guint i = 0; i < 2; i++)
    {
      count_signal (pulse, i == 0 ? "notify" : "notify::fraction", &notifications);
      pierre_playback_restart (pulse);
      pierre_stop_animating (G_OBJECT (dot), "x");
      notifications = 0;
      run_until (notifications > 30);
      g_signal_handlers_disconnect_by_data (pulse, &notifications);
    }

  g_assert_finalize_object (g_steal_pointer (&dot));
  g_assert_null (pulse);
  assert_quiet ();
}

/* Animations off. The test clock gives exact times. */

static PierreTestClock *test_clock;

static void
note_change (const char *name)
{
  note ("%s%g@%.0f", name, *name == 'x' ? dot->x : dot->y, pierre_timeline_get_now_ms (timeline));
}

static void
note_time (const char *name)
{
  note ("%s@%.0f", name, pierre_timeline_get_now_ms (timeline));
}

static gpointer
begin_without_animations (void)
{
  g_autoptr (GDateTime) now = pierre_now ();
  gpointer sequence;

  test_clock = pierre_test_clock_install (now);
  begin (FALSE);
  on (dot, "notify::x", note_change, (gpointer) "x");
  on (dot, "notify::y", note_change, (gpointer) "y");
  sequence = pierre_timeline_sequence (timeline);
  on (sequence, "ended", note_time, (gpointer) "end");

  return sequence;
}

static void
assert_plays_as (const char *expected)
{
  pierre_test_clock_advance (test_clock, 10000);
  pierre_test_clock_uninstall (test_clock);
  assert_notes (expected);
}

static void
test_a_banner_keeps_its_pause (void)
{
  insert (insert (begin_without_animations (), 0, "x", 1, 200), 1200, "x", 0, 200);
  assert_plays_as ("x1@0 x0@1000 end@1000");
}

static void
test_it_makes_no_wake_ups_in_a_pause (void)
{
  begin_in_window ();
  set_animations (FALSE);
  insert (insert (pierre_timeline_sequence (timeline), 0, "x", 1, LONG_MS), 2 * LONG_MS, "x", 0,
          200);
  draws = 0;
  run_until (dot->x == 1 && draws > 0);
  assert_quiet ();
}

/* The clips of y change nothing, and one of them is the first. */
static void
test_a_clip_that_changes_nothing_is_a_pause (void)
{
  gpointer sequence = begin_without_animations ();

  insert (insert (sequence, 0, "y", 0, 500), 500, "y", 0, 500);
  insert (insert (sequence, 300, "x", 1, 400), 800, "x", 5, 0);
  assert_plays_as ("x1@300 x5@400 end@600");
}

static void
test_clips_that_overlap_are_skipped_as_one (void)
{
  gpointer sequence = begin_without_animations ();

  insert (insert (insert (sequence, 100, "x", 1, 200), 200, "y", 1, 300), 300, "x", 2, 100);
  pierre_tween_sequence_append_pause (sequence, 50);
  pierre_playback_add_marker (sequence, "m", 250);
  pierre_playback_add_marker (sequence, "m", 520);
  g_signal_handlers_disconnect_by_data (dot, (gpointer) "y");
  on (sequence, "marker", note_time, (gpointer) "m");
  assert_plays_as ("x0.75@100 m@100 x2@100 m@120 end@150");
}

static void
test_each_pass_keeps_its_pause (void)
{
  gpointer sequence = begin_without_animations ();

  insert (insert (sequence, 0, "x", 1, 200), 700, "x", 2, 200);
  g_object_set (sequence, "repeat-mode", PIERRE_REPEAT_MODE_ALTERNATE, "repeat-count", 2, "speed",
                2.0, NULL);
  assert_plays_as ("x1@0 x2@250 end@250 x1@250 x0@500 end@500");
}

static void
test_passes_with_no_pause_are_skipped_at_once (void)
{
  gpointer sequence = insert (begin_without_animations (), 0, "x", 1, 200);

  g_signal_handlers_disconnect_by_func (sequence, note_time, (gpointer) "end");
  g_object_set (sequence, "repeat-mode", PIERRE_REPEAT_MODE_LOOP, "repeat-count", 1000000, NULL);
  assert_plays_as ("x1@0");
}

static void
test_a_spring_is_skipped_unless_it_is_essential (void)
{
  gpointer sequence = insert (begin_without_animations (), 0, "y", 1, 200);

  pierre_playback_set_essential (sequence, TRUE);
  g_signal_handlers_disconnect_by_data (dot, (gpointer) "y");
  aim_spring ();
  assert_plays_as ("x100@0 end@200");
}

static void
pause_it (gpointer member)
{
  pierre_member_set_paused (member, TRUE);
}

static void
test_a_handler_may_hold_it_in_the_motion (void)
{
  gpointer sequence = insert (begin_without_animations (), 0, "x", 4, 200);

  pierre_tween_sequence_append_pause (sequence, 300);
  pierre_playback_add_marker (sequence, "hold", 50);
  on (sequence, "marker", pause_it, sequence);
  pierre_test_clock_advance (test_clock, 1000);
  pierre_member_set_paused (sequence, FALSE);
  assert_plays_as ("x1@0 x4@1000 end@1300");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/motion/a-target-that-moves-is-followed", test_a_target_that_moves_is_followed);
  add_window_test ("/motion/so-is-an-opacity", test_so_is_an_opacity);
  add_window_test ("/motion/a-spring-follows-and-comes-to-rest",
                   test_a_spring_follows_and_comes_to_rest);
  add_window_test ("/motion/a-handler-of-the-property-may-give-orders",
                   test_a_handler_of_the_property_may_give_orders);
  add_window_test ("/motion/what-is-stopped-is-drawn-where-it-is",
                   test_what_is_stopped_is_drawn_where_it_is);
  add_window_test ("/motion/a-sequence-with-nothing-to-set-asks-for-no-frames",
                   test_a_sequence_with_nothing_to_set_asks_for_no_frames);
  add_window_test ("/motion/a-banner-keeps-its-pause", test_a_banner_keeps_its_pause);
  add_window_test ("/motion/it-makes-no-wake-ups-in-a-pause", test_it_makes_no_wake_ups_in_a_pause);
  add_window_test ("/motion/a-clip-that-changes-nothing-is-a-pause",
                   test_a_clip_that_changes_nothing_is_a_pause);
  add_window_test ("/motion/clips-that-overlap-are-skipped-as-one",
                   test_clips_that_overlap_are_skipped_as_one);
  add_window_test ("/motion/each-pass-keeps-its-pause", test_each_pass_keeps_its_pause);
  add_window_test ("/motion/passes-with-no-pause-are-skipped-at-once",
                   test_passes_with_no_pause_are_skipped_at_once);
  add_window_test ("/motion/a-spring-is-skipped-unless-it-is-essential",
                   test_a_spring_is_skipped_unless_it_is_essential);
  add_window_test ("/motion/a-handler-may-hold-it-in-the-motion",
                   test_a_handler_may_hold_it_in_the_motion);

  return g_test_run ();
}

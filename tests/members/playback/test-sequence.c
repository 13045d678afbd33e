/* SPDX-License-Identifier: MIT */

#include "dot.h"
#include "member-tree.h"

/* Each test gets a dot at (0, 0), and an empty sequence on the root. */
static TestDot *dot;
static gpointer sequence;

#define append(sequence, property, to, ms) \
  pierre_tween_sequence_append (sequence, G_OBJECT (dot), property, to, ms, PIERRE_EASING_LINEAR)
#define join(sequence, property, to, ms) \
  pierre_tween_sequence_join (sequence, G_OBJECT (dot), property, to, ms, PIERRE_EASING_LINEAR)
#define insert(sequence, start_ms, property, to, ms)                                  \
  pierre_tween_sequence_insert (sequence, start_ms, G_OBJECT (dot), property, to, ms, \
                                PIERRE_EASING_LINEAR)
#define seek(position_ms) pierre_playback_set_position_ms (sequence, position_ms)

#define assert_dot(at_x, at_y) \
  G_STMT_START                 \
  {                            \
    assert_ms (dot->x, at_x);  \
    assert_ms (dot->y, at_y);  \
  }                            \
  G_STMT_END

static void
test_clips_follow_and_join_each_other (void)
{
  append (sequence, "x", 10, 100);
  join (sequence, "y", 4, 200);
  pierre_tween_sequence_append_pause (sequence, 50);
  append (sequence, "x", 30, 100);
  g_assert_cmpfloat (pierre_playback_get_duration_ms (sequence), ==, 350);

  advance (50);
  assert_dot (5, 1);
  advance (200);
  assert_dot (10, 4);
  advance (50);
  assert_dot (20, 4);
  seek (50);
  assert_dot (5, 1);
}

static void
test_the_clip_that_started_last_rules (void)
{
  insert (sequence, 0, "x", 100, 100);
  insert (sequence, 50, "x", 0, 50);

  /* In a tie it is the one added last, which starts from where a jump has gone. */
  insert (sequence, 50, "y", 99, 500);
  insert (sequence, 50, "y", 10, 0);
  insert (sequence, 50, "y", 20, 50);

  advance (50);
  assert_dot (50, 10);
  advance (25);
  assert_dot (25, 15);
  advance (25);
  assert_dot (0, 20);
  advance (1000);
  assert_dot (0, 20);
}

static void
test_its_duration_is_0_however_it_is_built (void)
{
  g_autoptr (PierrePlayback) bare = g_object_new (PIERRE_TYPE_TWEEN_SEQUENCE, NULL);
  g_autoptr (PierrePlayback) given =
      g_object_new (PIERRE_TYPE_TWEEN_SEQUENCE, "duration-ms", 5.0, NULL);
  double duration_ms;

  g_assert_cmpfloat (pierre_playback_get_duration_ms (sequence), ==, 0);
  g_assert_cmpfloat (pierre_playback_get_duration_ms (bare), ==, 0);
  g_object_get (given, "duration-ms", &duration_ms, NULL);
  g_assert_cmpfloat (duration_ms, ==, 5);

  note_signal (sequence, "notify::duration-ms", "longer");
  append (sequence, "x", 1, 10);
  join (sequence, "y", 1, 10);
  g_object_set (sequence, "duration-ms", 20.0, NULL);
  assert_notes ("longer longer");
}

static void
test_a_property_is_set_only_when_it_changes (void)
{
  insert (sequence, 100, "x", 10, 100);
  insert (sequence, 0, "level", 2, 400);
  dot->x = 77;

  advance (50);
  advance (40);
  g_assert_cmpuint (dot->sets, ==, 0);
  dot->x = 0;
  advance (60);
  assert_dot (5, 0);
  advance (50);
  g_assert_cmpuint (dot->sets, ==, 3);

  dot->x = 77;
  advance (10);
  seek (250);
  insert (sequence, 350, "x", 0, 10);
  advance (10);
  assert_dot (77, 0);

  seek (50);
  assert_dot (0, 0);
  dot->x = 77;
  seek (20);
  advance (10);
  assert_dot (77, 0);
}

static void
test_a_restart_repeats_a_jump (void)
{
  append (sequence, "x", 5, 0);
  pierre_tween_sequence_append_pause (sequence, 10);
  advance (10);
  assert_dot (5, 0);

  dot->x = 77;
  pierre_playback_restart (sequence);
  assert_dot (5, 0);
}

static void
test_each_clip_ends_exactly_and_within_range (void)
{
  pierre_tween_sequence_append (sequence, G_OBJECT (dot), "x", 0.1, 250, PIERRE_EASING_OUT_ELASTIC);
  join (sequence, "level", 50, 250);
  append (sequence, "y", 3, 0);
  pierre_tween_sequence_append_pause (sequence, 100);

  for (guint frame = 0; frame < 15; frame++)
    advance (FRAME_MS - 1e-13);

  g_assert_cmpfloat (dot->x, ==, 0.1);
  g_assert_cmpfloat (dot->y, ==, 3);
  g_assert_cmpint (dot->level, ==, 10);
}

static void
append_once (void)
{
  g_signal_handlers_disconnect_by_func (sequence, append_once, NULL);
  append (sequence, "x", 20, 100);
}

static void
test_a_finished_sequence_that_grows_plays_on (void)
{
  append (sequence, "x", 10, 100);
  on (sequence, "ended", append_once, NULL);
  advance (150);
  assert_dot (15, 0);
  advance (1000);
  g_assert_true (pierre_playback_get_finished (sequence));

  insert (sequence, 0, "y", 1, 200);
  g_assert_true (pierre_playback_get_finished (sequence));
  append (sequence, "x", 30, 100);
  advance (50);
  assert_dot (25, 1);
}

static void
note_dot (void)
{
  note ("%g,%g", dot->x, dot->y);
}

static void
test_handlers_find_the_values_of_their_position (void)
{
  append (sequence, "x", 10, 100);
  append (sequence, "y", 10, 100);
  g_object_set (sequence, "repeat-mode", PIERRE_REPEAT_MODE_LOOP, "repeat-count", 2, NULL);
  pierre_playback_add_marker (sequence, "m", 150);
  on (sequence, "marker", note_dot, NULL);
  on (sequence, "ended", note_dot, NULL);
  advance (210);
  assert_notes ("10,5 0,0");
  pierre_playback_skip (sequence);
  assert_notes ("10,5 10,10");
}

static void
test_it_sets_once_a_frame_from_the_frame_position (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  PierreTweenSequence *smooth = pierre_timeline_sequence (pierre_game_loop_get_timeline (loop));

  append (smooth, "x", 100, 100);
  pierre_game_loop_advance (loop, 35);
  assert_dot (35, 0);
  g_assert_cmpuint (dot->sets, ==, 1);

  pierre_playback_set_in_steps (PIERRE_PLAYBACK (smooth), TRUE);
  on (loop, "tick", note_dot, NULL);
  pierre_game_loop_advance (loop, 20);
  assert_notes ("35,0 40,0");
  assert_dot (50, 0);
}

static void
test_a_disposed_object_only_loses_its_clips (void)
{
  TestDot *others[] = { test_dot_new (), test_dot_new (), test_dot_new () };

  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    pierre_tween_sequence_append (sequence, G_OBJECT (others[i]), "x", 1, 100,
                                  PIERRE_EASING_LINEAR);

  insert (sequence, 0, "x", 300, 300);
  advance (150);

  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_finalize_object (others[i]);

  advance (100);
  seek (10);
  assert_dot (10, 0);
  g_assert_cmpfloat (pierre_playback_get_duration_ms (sequence), ==, 300);
}

static void
test_a_new_clip_takes_its_property_over (void)
{
  gpointer tween = pierre_timeline_animate (root, G_OBJECT (dot), "x", -100, 100);
  gpointer later = pierre_timeline_sequence (root);

  pierre_playback_wait_async (tween, NULL, note_wait, NULL);
  pierre_playback_wait_async (sequence, NULL, note_wait, NULL);
  append (sequence, "x", 100, 100);
  join (sequence, "y", 100, 100);
  append (later, "level", 1, 20);
  advance (10);
  assert_dot (10, 10);
  assert_after_idle ("cancelled");

  join (later, "x", 30, 20);
  advance (40);
  assert_dot (30, 50);

  pierre_timeline_animate (root, G_OBJECT (dot), "y", 0, 10);
  advance (50);
  assert_dot (30, 0);
  assert_notes ("over");
}

static void
test_a_wait_is_over_even_if_the_last_value_cancels (void)
{
  append (sequence, "x", 100, 100);
  pierre_playback_wait_async (sequence, NULL, note_wait, NULL);
  on (dot, "notify::x", pierre_member_cancel, sequence);
  advance (100);
  assert_notes ("over");
}

static gpointer
make_scene (guint kind)
{
  gpointer scene = pierre_tween_sequence_new ();

  if (kind > 0)
    pierre_timeline_add (add_group (root, 1), scene);

  if (kind == 1)
    pause_member (scene);
  else if (kind == 2)
    pause_member (pierre_member_get_parent_timeline (scene));

  append (scene, "x", 50, 0);
  append (scene, "x", 60, 10);

  return scene;
}

/* On no timeline, paused, and in a group that is paused. To resume a group is no order, so there the
 * newer tween keeps the property until a restart. */
static void
test_a_scene_can_be_built_beforehand (void)
{
  for (guint kind = 0; kind < 3; kind++)
    {
      g_autoptr (PierreMember) scene = NULL;
      g_autoptr (PierreMember) tween = NULL;
      g_autoptr (GVariant) state = NULL;

      dot->x = 0;
      scene = make_scene (kind);
      tween = g_object_ref (
          PIERRE_MEMBER (pierre_timeline_animate (root, G_OBJECT (dot), "x", -100, 100)));
      g_object_unref (make_scene (kind));
      advance (10);
      assert_dot (-10, 0);

      if (kind == 0)
        pierre_timeline_add (root, scene);

      state = pierre_member_save_state (scene);
      g_assert_true (kind == 0 || pierre_member_restore_state (scene, state, NULL));
      assert_dot (-10, 0);

      resume_member (scene);
      resume_member (pierre_member_get_parent_timeline (scene));
      g_assert_cmpint (pierre_member_get_parent_timeline (tween) != NULL, ==, kind == 2);

      if (kind == 2)
        pierre_playback_restart (PIERRE_PLAYBACK (scene));

      advance (5);
      assert_dot (55, 0);
      g_assert_null (pierre_member_get_parent_timeline (tween));
      pierre_member_cancel (scene);
    }
}

static void
test_one_that_is_not_playing_keeps_its_clips (void)
{
  append (sequence, "x", 100, 100);
  advance (10);
  pause_member (sequence);
  pierre_timeline_animate (root, G_OBJECT (dot), "x", -5, 10);
  advance (10);
  resume_member (sequence);
  advance (100);
  assert_dot (100, 0);

  pierre_timeline_animate (root, G_OBJECT (dot), "x", -5, 10);
  advance (10);
  assert_dot (-5, 0);
  seek (30);
  assert_dot (30, 0);
}

static void
test_a_restore_sets_the_properties (void)
{
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariant) members = NULL;
  const char *type;

  append (named (sequence, "move"), "x", 10, 100);
  append (sequence, "y", 10, 100);
  advance (150);
  state = pierre_member_save_state (PIERRE_MEMBER (root));
  members = g_variant_lookup_value (state, "members", NULL);
  g_variant_get_child (members, 0, "(u&s&sa{sv})", NULL, NULL, &type, NULL);
  g_assert_cmpstr (type, ==, "sequence");

  advance (100);
  dot->x = 77;
  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (root), state, NULL));
  assert_dot (10, 5);
}

static void
test_a_handler_of_a_property_may_cancel_or_seek (void)
{
  gulong handler = on (dot, "notify::x", pierre_playback_skip, sequence);

  append (sequence, "x", 100, 100);
  join (sequence, "y", 100, 100);
  advance (10);
  assert_dot (100, 100);

  g_signal_handler_disconnect (dot, handler);
  pierre_playback_restart (sequence);
  on (dot, "notify::x", pierre_member_cancel, sequence);
  advance (10);
  assert_dot (10, 0);
}

static void
test_a_bad_clip_changes_nothing (void)
{
  assert_critical ("*append*“typo”*", append (sequence, "typo", 1, 1));
  assert_critical ("*join*value_to*", join (sequence, "x", NAN, 1));
  assert_critical ("*insert*start_ms*", insert (sequence, -1, "x", 1, 1));
  assert_critical ("*insert*duration_ms*", insert (sequence, PIERRE_MAX_DURATION_MS, "x", 1, 1));
  assert_critical ("*append*easing*",
                   pierre_tween_sequence_append (sequence, G_OBJECT (dot), "x", 1, 1,
                                                 PIERRE_EASING_EASE_IN_OUT + 1));
  assert_critical ("*append_pause*ms*", pierre_tween_sequence_append_pause (sequence, -1));
  dot->y = INFINITY;
  assert_critical ("*append*y is*", append (sequence, "y", 1, 1));

  advance (10);
  g_assert_cmpfloat (pierre_playback_get_duration_ms (sequence), ==, 0);
  g_assert_cmpuint (dot->sets, ==, 0);
}

static void
reset_x (void)
{
  dot->x = 0;
}

static void
test_a_skip_leaves_what_its_handlers_set (void)
{
  append (sequence, "x", 100, 100);
  on (sequence, "ended", reset_x, NULL);
  pierre_playback_skip (sequence);
  advance (10);
  assert_dot (0, 0);

  pierre_playback_restart (sequence);
  pierre_playback_add_marker (sequence, "m", 50);
  on (sequence, "marker", pierre_member_cancel, sequence);
  on (sequence, "marker", reset_x, NULL);
  pierre_playback_skip (sequence);
  assert_dot (0, 0);
}

static void
test_a_clip_ends_on_its_value_whatever_the_app_set (void)
{
  for (guint round = 0; round < 2; round++)
    {
      reset_x ();
      append (sequence, "x", 10, 100);
      advance (200);
      assert_dot (10, 0);
    }
}

static void
run_with_sequence (gconstpointer test)
{
  root = pierre_timeline_new (NULL);
  dot = test_dot_new ();
  sequence = g_object_ref (pierre_timeline_sequence (root));
  ((GTestFunc) test) ();
  assert_notes ("");
  g_assert_finalize_object (root);
  g_assert_finalize_object (sequence);
  g_assert_finalize_object (dot);
}

#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_with_sequence)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/sequence/clips-follow-and-join-each-other", test_clips_follow_and_join_each_other);
  add_test ("/sequence/the-clip-that-started-last-rules", test_the_clip_that_started_last_rules);
  add_test ("/sequence/its-duration-is-0-however-it-is-built",
            test_its_duration_is_0_however_it_is_built);
  add_test ("/sequence/a-property-is-set-only-when-it-changes",
            test_a_property_is_set_only_when_it_changes);
  add_test ("/sequence/a-restart-repeats-a-jump", test_a_restart_repeats_a_jump);
  add_test ("/sequence/each-clip-ends-exactly-and-within-range",
            test_each_clip_ends_exactly_and_within_range);
  add_test ("/sequence/a-finished-sequence-that-grows-plays-on",
            test_a_finished_sequence_that_grows_plays_on);
  add_test ("/sequence/handlers-find-the-values-of-their-position",
            test_handlers_find_the_values_of_their_position);
  add_test ("/sequence/it-sets-once-a-frame-from-the-frame-position",
            test_it_sets_once_a_frame_from_the_frame_position);
  add_test ("/sequence/a-disposed-object-only-loses-its-clips",
            test_a_disposed_object_only_loses_its_clips);
  add_test ("/sequence/a-new-clip-takes-its-property-over",
            test_a_new_clip_takes_its_property_over);
  add_test ("/sequence/a-scene-can-be-built-beforehand", test_a_scene_can_be_built_beforehand);
  add_test ("/sequence/one-that-is-not-playing-keeps-its-clips",
            test_one_that_is_not_playing_keeps_its_clips);
  add_test ("/sequence/a-restore-sets-the-properties", test_a_restore_sets_the_properties);
  add_test ("/sequence/a-handler-of-a-property-may-cancel-or-seek",
            test_a_handler_of_a_property_may_cancel_or_seek);
  add_test ("/sequence/a-bad-clip-changes-nothing", test_a_bad_clip_changes_nothing);
  add_test ("/sequence/a-skip-leaves-what-its-handlers-set",
            test_a_skip_leaves_what_its_handlers_set);
  add_test ("/sequence/a-clip-ends-on-its-value-whatever-the-app-set",
            test_a_clip_ends_on_its_value_whatever_the_app_set);
  add_test ("/sequence/a-wait-is-over-even-if-the-last-value-cancels",
            test_a_wait_is_over_even_if_the_last_value_cancels);

  return g_test_run ();
}

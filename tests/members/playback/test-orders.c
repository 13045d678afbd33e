/* SPDX-License-Identifier: MIT */

/* Who moves a property. */

#include "dot-tests.h"
#include "samples.h"

/* Notes x after each of so many advances. */
static void
follow (guint count, double ms)
{
  for (guint i = 0; i < count; i++)
    {
      advance (ms);
      note ("%g", dot->x);
    }
}

static void
test_a_sequence_keeps_its_clips (void)
{
  gpointer sequence = insert (play (0, "x", 400, 1000), 0, "y", 100, 1000);

  advance (100);
  animate ("x", 0, 50);
  follow (2, 25);
  advance (350);
  assert_notes ("20 0");
  assert_ms (dot->x, 0);
  assert_ms (dot->y, 50);

  pierre_playback_set_position_ms (sequence, 750);
  assert_ms (dot->x, 300);
}

static void
add_again (gpointer playback)
{
  g_object_ref (playback);
  pierre_timeline_remove (root, playback);
  pierre_timeline_add (root, playback);
  g_object_unref (playback);
}

static void
resume_again (gpointer playback)
{
  pause_member (playback);
  resume_member (playback);
}

static void
reverse_twice (gpointer playback)
{
  pierre_playback_set_speed (playback, -1);
  pierre_playback_set_speed (playback, 1);
}

static void
seek_here (gpointer playback)
{
  pierre_playback_set_position_ms (playback, pierre_playback_get_position_ms (playback));
}

static void
add_clip_of_x (gpointer sequence)
{
  insert (sequence, 1000, "x", 0, 10);
}

static void
change_speed (gpointer playback)
{
  pierre_playback_set_speed (playback, 2);
  pierre_playback_set_speed (playback, 1);
}

static void
resume_timeline (gpointer playback)
{
  resume_again (root);
}

static void
lengthen (gpointer sequence)
{
  pierre_tween_sequence_append_pause (sequence, 10);
}

static void
test_what_is_an_order (void)
{
  static const struct
  {
    void (*act) (gpointer sequence);
    double x, y;
  } calls[] = {
    { add_again, 200, 200 },  { resume_again, 200, 200 },      { reverse_twice, 200, 200 },
    { seek_here, 200, 200 },  { add_clip_of_x, 200, -100 },    { change_speed, -100, -100 },
    { lengthen, -100, -100 }, { resume_timeline, -100, -100 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      gpointer sequence;

      dot->x = dot->y = 0;
      sequence = insert (play (0, "x", 1000, 1000), 0, "y", 1000, 1000);
      animate ("x", -200, 400);
      animate ("y", -200, 400);
      advance (100);
      calls[i].act (sequence);
      advance (100);
      assert_ms (dot->x, calls[i].x);
      assert_ms (dot->y, calls[i].y);
      pierre_timeline_clear (root);
    }
}

static void
test_a_delayed_clip_lets_a_move_go_on (void)
{
  note_signal (animate ("x", 80, 200), "ended", "ended");
  play (200, "x", 20, 200);
  follow (4, 100);
  assert_notes ("40 ended 80 50 20");
}

/* The rival would end at 250. */
static void
test_a_clip_takes_over_at_its_instant (void)
{
  for (guint cut = 0; cut < 6; cut++)
    {
      dot->x = 0;
      note_signal (cut % 2 ? animate ("x", 250, 250) : play (0, "x", 250, 250), "ended", "ended");
      play (200, "x", 0, 200);

      for (guint i = 0; i <= cut; i++)
        advance (300.0 / (cut + 1));

      assert_ms (dot->x, 100);
      assert_notes (cut % 2 ? "" : "ended");
      pierre_timeline_clear (root);
    }
}

static void
test_a_frame_that_is_ahead_takes_nothing_over (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 100);
  PierreTimeline *game = pierre_game_loop_get_timeline (loop);

  pierre_timeline_animate (game, G_OBJECT (dot), "x", 400, 400);
  insert (pierre_timeline_sequence (game), 120, "x", 0, 120);
  pierre_game_loop_advance (loop, 150);
  assert_ms (dot->x, 150);
  pierre_game_loop_advance (loop, 50);
  assert_ms (dot->x, 40);
}

static void
test_a_newer_order_forestalls_a_clip (void)
{
  gpointer scene = pierre_tween_sequence_new ();
  gpointer tween;

  play (100, "x", 50, 100);
  animate ("x", 10, 10);
  follow (1, 300);

  play (100, "x", 50, 100);
  play (200, "x", 20, 100);
  follow (3, 100);

  /* A scene that does not play is no newer order. */
  play (100, "x", 30, 100);
  insert (scene, 0, "x", -1, 10);
  follow (1, 200);
  g_object_unref (scene);

  tween = animate ("x", 40, 200);
  play (100, "x", -1, 10);
  pierre_playback_restart (tween);
  follow (1, 200);
  assert_notes ("10 10 10 20 30 40");
}

static void
test_a_cancelled_sequence_gives_no_order (void)
{
  g_autoptr (PierrePlayback) sequence = g_object_ref (play (0, "x", 100, 100));

  advance (50);
  pierre_member_cancel (PIERRE_MEMBER (sequence));
  animate ("x", 500, 100);
  pierre_playback_restart (sequence);
  follow (1, 100);
  assert_notes ("500");
}

static void
test_a_paused_group_takes_nothing_until_it_plays (void)
{
  for (guint count = 1; count <= 5; count += 4)
    {
      gpointer group = add_group (root, 1);

      dot->x = 0;
      animate ("x", 1000, 1000);
      pause_member (group);
      insert (pierre_timeline_sequence (group), 0, "x", 0, 1000);
      follow (1, 100);
      resume_member (group);

      for (guint i = 0; i < count; i++)
        advance (500.0 / count);

      assert_notes ("100");
      assert_ms (dot->x, 50);
    }
}

/* It is before its first clip from 900 to 1,000, and the newer one takes over at 1,300. */
static void
test_a_loop_goes_on_until_a_newer_clip_is_reached (void)
{
  for (guint count = 1; count <= 140; count += 139)
    {
      gpointer loop;

      dot->x = 0;
      loop = play (100, "x", 900, 900);
      g_object_set (loop, "position-ms", 1000.0, "speed", -1.0, "repeat-mode",
                    PIERRE_REPEAT_MODE_LOOP, NULL);
      play (1300, "x", 0, 200);

      for (guint i = 0; i < count; i++)
        advance (1400.0 / count);

      assert_ms (dot->x, 300);
      pierre_timeline_clear (root);
    }
}

static void
test_by_hand_a_pause_tells_a_late_listener_its_position (void)
{
  gpointer sequence = pierre_timeline_sequence (root);

  pierre_tween_sequence_append_pause (sequence, 1000);
  advance (100);
  note_signal (sequence, "notify::position-ms", "moved");
  advance (100);
  assert_notes ("moved");
}

static void
test_a_finished_sequence_makes_a_jump_that_is_appended (void)
{
  g_autoptr (PierrePlayback) queue = g_object_ref (play (0, "y", 1, 100));

  advance (200);
  insert (queue, 100, "x", 5, 0);
  follow (1, 10);
  assert_notes ("5");
}

static void
animate_back (void)
{
  animate ("x", 0, 100);
}

static void
stop_x (void)
{
  pierre_stop_animating (G_OBJECT (dot), "x");
}

static void
test_it_takes_over_from_the_value_of_that_instant (void)
{
  for (guint way = 0; way < 4; way++)
    {
      dot->x = 0;
      way % 2 ? animate ("x", 100, 100) : play (0, "x", 100, 100);
      on (pierre_timeline_after (root, 60), "timeout", way < 2 ? animate_back : stop_x, NULL);
      advance (10);
      follow (1, 100);
      pierre_timeline_clear (root);
    }

  assert_notes ("30 30 60 60");
}

static void
set_and_animate_back (void)
{
  dot->x = 500;
  animate_back ();
}

static void
test_what_the_app_has_set_counts (void)
{
  for (guint frames = 0; frames <= 10; frames++)
    {
      animate ("x", 100, 100);
      on (pierre_timeline_after (root, 50), "timeout", set_and_animate_back, NULL);

      for (guint i = 0; i < frames; i++)
        advance (4);

      advance (100 - 4 * frames);
      assert_ms (dot->x, 250);
      pierre_timeline_clear (root);
    }
}

static void
round_x (void)
{
  dot->x = floor (dot->x / 7) * 7;
}

static void
test_a_setter_that_rounds_is_not_the_app (void)
{
  on (dot, "notify::x", round_x, NULL);
  animate ("x", 1000, 100);
  on (pierre_timeline_after (root, 70), "timeout", animate_back, NULL);

  for (guint i = 0; i < 10; i++)
    advance (5);

  advance (70);
  assert_ms (dot->x, 350);
}

static void
aim_level (void)
{
  animate ("level", 10, 200);
}

/* Each order moves it by less than a half. */
static void
test_a_whole_number_is_followed (void)
{
  on (pierre_timeline_every (root, 4), "emit", aim_level, NULL);

  for (guint i = 0; i < 60; i++)
    advance (FRAME_MS);

  g_assert_cmpint (dot->level, ==, 10);
}

static void
set_x (gpointer x)
{
  dot->x = GPOINTER_TO_INT (x);
}

static void
test_a_start_value_is_read_when_it_is_reached (void)
{
  g_autoptr (PierrePlayback) sequence = insert (pierre_tween_sequence_new (), 0, "x", 100, 1000);

  dot->x = 80;
  pierre_playback_tick (sequence, 100);
  assert_ms (dot->x, 82);
  dot->x = 5;
  pierre_playback_restart (sequence);
  assert_ms (dot->x, 80);

  play (100, "x", 0, 100);
  on (pierre_timeline_after (root, 90), "timeout", set_x, GINT_TO_POINTER (40));
  on (pierre_timeline_after (root, 110), "timeout", set_x, GINT_TO_POINTER (900));
  follow (1, 150);

  /* From what is no number, it jumps. */
  play (100, "x", 7, 100);
  advance (60);
  dot->x = NAN;
  follow (1, 60);
  assert_notes ("20 7");
}

static void
test_an_undo_gives_back_the_start_values (void)
{
  g_autoptr (PierrePlayback) move =
      g_object_ref (insert (play (0, "y", 10, 100), 100, "x", 10, 100));

  advance (200);
  animate ("x", 50, 100);
  advance (50);
  pierre_playback_set_position_ms (move, 0);
  pause_member (move);
  advance (100);
  assert_ms (dot->x, 0);
  assert_ms (dot->y, 0);

  /* It is before that clip now, and leaves the property alone. */
  animate ("x", 50, 100);
  pierre_playback_set_position_ms (move, 50);
  follow (1, 100);
  assert_notes ("50");
}

static void
test_no_duration_sets_at_once (void)
{
  animate ("x", 100, 100);
  note_signal (animate ("x", 7, 0), "ended", "ended");
  assert_ms (dot->x, 7);
  assert_notes ("");
  follow (1, 0);
  assert_notes ("ended 7");

  /* The caller can use what it is lent, whatever the handlers have done. */
  on (dot, "notify::x", pierre_timeline_clear, root);
  g_assert_null (pierre_member_get_parent_timeline (animate ("x", 8, 0)));
  run_idles ();
}

static void
test_stop_animating (void)
{
  gpointer sequence = insert (play (0, "y", 100, 100), 50, "level", 10, 10);

  pierre_playback_wait_async (animate ("x", 100, 100), NULL, note_wait, NULL);
  advance (10);
  stop_x ();
  advance (10);
  assert_after_idle ("cancelled");

  pierre_stop_animating (G_OBJECT (dot), NULL);
  advance (50);
  g_assert_true (dot->x == 10 && dot->y == 20 && dot->level == 0);
  seek_here (sequence);
  g_assert_true (dot->x == 10 && dot->y == 70 && dot->level == 10);

  assert_critical ("*stop_animating*“typo”*", pierre_stop_animating (G_OBJECT (dot), "typo"));
  pierre_stop_animating (G_OBJECT (root), NULL);
}

static void
test_an_endless_sequence_ends_with_its_objects (void)
{
  for (guint order = 0; order < 2; order++)
    {
      gpointer sequence = insert (play (0, "x", 1, 100), 0, "y", 1, 100);
      gpointer pause = pierre_timeline_sequence (root);

      pierre_tween_sequence_append_pause (pause, 100);
      pierre_playback_set_repeat_mode (pause, PIERRE_REPEAT_MODE_LOOP);
      g_object_add_weak_pointer (sequence, &sequence);
      pierre_playback_wait_async (sequence, NULL, note_wait, NULL);
      advance (10);

      if (order == 0)
        pierre_playback_set_repeat_mode (sequence, PIERRE_REPEAT_MODE_ALTERNATE);

      g_assert_finalize_object (dot);
      dot = test_dot_new ();

      if (order == 1)
        {
          pierre_playback_set_repeat_mode (sequence, PIERRE_REPEAT_MODE_ALTERNATE);
          advance (10);
        }

      assert_after_idle ("cancelled");
      g_assert_null (sequence);
      g_assert_true (pierre_member_get_parent_timeline (pause) == root);
    }
}

static void
build_diagonal (void)
{
  named (insert (play (0, "x", 100, 100), 0, "y", 100, 100), "move");
}

static void
test_losses_and_start_values_are_saved (void)
{
  dot->x = 20;
  dot->y = 60;
  build_diagonal ();
  advance (25);
  stop_x ();
  move_house (build_diagonal);
  advance (25);
  assert_ms (dot->x, 0);
  assert_ms (dot->y, 80);
  seek_here (pierre_timeline_lookup (root, "move"));
  assert_ms (dot->x, 60);
}

static void
keep_state (GVariant **state)
{
  *state = save_any (root);
}

static void
test_a_restore_to_the_instant_of_a_first_clip (void)
{
  g_autoptr (GVariant) state = NULL;

  dot->x = 20;
  on (pierre_timeline_after (root, 100), "timeout", keep_state, &state);
  named (play (100, "x", 120, 100), "move");
  advance (130);
  g_assert_true (restore_any (root, state, NULL));
  assert_ms (dot->x, 20);
  advance (20);
  assert_ms (dot->x, 70);
}

static void
build_spring (void)
{
  named (spring ("x", 100), "spring");
}

static void
test_what_was_stopped_stays_stopped (void)
{
  build_spring ();
  advance (100);
  stop_x ();
  move_house (build_spring);
  follow (1, 1000);
  assert_notes ("0");
}

static void
build_relay (void)
{
  named (play (0, "x", 400, 400), "first");
  named (play (200, "x", 0, 100), "second");
}

static void
build_relay_backwards (void)
{
  named (play (200, "x", 0, 100), "second");
  named (play (0, "x", 400, 400), "first");
}

static void
test_a_restore_keeps_who_is_newest (void)
{
  build_relay ();
  advance (100);
  move_house (build_relay_backwards);
  follow (1, 150);
  move_house (build_relay_backwards);
  follow (2, 25);
  follow (1, 100);
  assert_notes ("100 50 0 0");
}

static void
build_with_another (void)
{
  gpointer sequence = named (pierre_timeline_sequence (root), "move");
  g_autoptr (TestDot) other = test_dot_new ();

  pierre_tween_sequence_append (sequence, G_OBJECT (other), "x", 1, 1, PIERRE_EASING_LINEAR);
  insert (sequence, 0, "x", 100, 100);
}

static void
build_alone (void)
{
  named (play (0, "x", 100, 100), "move");
}

static void
test_an_object_that_is_gone_may_be_left_out (void)
{
  dot->x = 60;
  build_with_another ();
  advance (25);
  move_house (build_with_another);
  follow (1, 25);
  move_house (build_alone);
  follow (1, 25);
  assert_notes ("80 90");
}

static void
test_a_restore_undoes_what_the_app_has_not (void)
{
  gpointer sequence = insert (play (50, "x", 100, 100), 50, "y", 100, 100);
  g_autoptr (GVariant) state = save_any (sequence);

  advance (100);
  dot->y = 20;
  g_assert_true (restore_any (sequence, state, NULL));
  g_assert_true (dot->x == 0 && dot->y == 20);
  advance (100);
  g_assert_true (dot->x == 50 && dot->y == 60);
}

/* Version 1 has no start values. Its apps add the clips while each property has that value. */
static void
test_a_state_without_start_values (void)
{
  g_autoptr (GVariant) state = sample_read (SAMPLE_SEQUENCE);
  g_autoptr (PierrePlayback) sequence = insert (pierre_tween_sequence_new (), 0, "x", 40, 40);

  dot->x = 6;
  g_assert_true (restore_any (sequence, state, NULL));
  pierre_playback_tick (sequence, 4);
  assert_ms (dot->x, 10);
}

static void
test_bad_rows_are_refused (void)
{
  static const char *const rows[] = {
    "(0, 'first', true, just [0.0])",
    "(0, 'newest', true, just [0.0, 1.0])",
    "(0, 'newest', true, just [inf])",
    "(1, 'older', true, nothing), (1, 'older', true, nothing)",
  };
  gpointer sequence = play (0, "x", 100, 100);
  g_autoptr (GVariant) state = save_any (sequence);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GVariantDict) dict = g_variant_dict_new (state);
      g_autofree char *text = g_strdup_printf ("@a(usbmad) [%s]", rows[i]);

      g_variant_dict_insert_value (dict, "properties", g_variant_new_parsed (text));
      assert_restore_fails (sequence, g_variant_dict_end (dict), PIERRE_STATE_ERROR_OUT_OF_RANGE,
                            "*properties*");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_dot_test ("/orders/a-sequence-keeps-its-clips", test_a_sequence_keeps_its_clips);
  add_dot_test ("/orders/what-is-an-order", test_what_is_an_order);
  add_dot_test ("/orders/a-delayed-clip-lets-a-move-go-on", test_a_delayed_clip_lets_a_move_go_on);
  add_dot_test ("/orders/a-clip-takes-over-at-its-instant", test_a_clip_takes_over_at_its_instant);
  add_dot_test ("/orders/a-frame-that-is-ahead-takes-nothing-over",
                test_a_frame_that_is_ahead_takes_nothing_over);
  add_dot_test ("/orders/a-newer-order-forestalls-a-clip", test_a_newer_order_forestalls_a_clip);
  add_dot_test ("/orders/a-cancelled-sequence-gives-no-order",
                test_a_cancelled_sequence_gives_no_order);
  add_dot_test ("/orders/a-paused-group-takes-nothing-until-it-plays",
                test_a_paused_group_takes_nothing_until_it_plays);
  add_dot_test ("/orders/a-loop-goes-on-until-a-newer-clip-is-reached",
                test_a_loop_goes_on_until_a_newer_clip_is_reached);
  add_dot_test ("/orders/by-hand-a-pause-tells-a-late-listener-its-position",
                test_by_hand_a_pause_tells_a_late_listener_its_position);
  add_dot_test ("/orders/a-finished-sequence-makes-a-jump-that-is-appended",
                test_a_finished_sequence_makes_a_jump_that_is_appended);
  add_dot_test ("/orders/it-takes-over-from-the-value-of-that-instant",
                test_it_takes_over_from_the_value_of_that_instant);
  add_dot_test ("/orders/what-the-app-has-set-counts", test_what_the_app_has_set_counts);
  add_dot_test ("/orders/a-setter-that-rounds-is-not-the-app",
                test_a_setter_that_rounds_is_not_the_app);
  add_dot_test ("/orders/a-whole-number-is-followed", test_a_whole_number_is_followed);
  add_dot_test ("/orders/a-start-value-is-read-when-it-is-reached",
                test_a_start_value_is_read_when_it_is_reached);
  add_dot_test ("/orders/an-undo-gives-back-the-start-values",
                test_an_undo_gives_back_the_start_values);
  add_dot_test ("/orders/no-duration-sets-at-once", test_no_duration_sets_at_once);
  add_dot_test ("/orders/stop-animating", test_stop_animating);
  add_dot_test ("/orders/an-endless-sequence-ends-with-its-objects",
                test_an_endless_sequence_ends_with_its_objects);
  add_dot_test ("/orders/losses-and-start-values-are-saved",
                test_losses_and_start_values_are_saved);
  add_dot_test ("/orders/a-restore-to-the-instant-of-a-first-clip",
                test_a_restore_to_the_instant_of_a_first_clip);
  add_dot_test ("/orders/what-was-stopped-stays-stopped", test_what_was_stopped_stays_stopped);
  add_dot_test ("/orders/a-restore-keeps-who-is-newest", test_a_restore_keeps_who_is_newest);
  add_dot_test ("/orders/an-object-that-is-gone-may-be-left-out",
                test_an_object_that_is_gone_may_be_left_out);
  add_dot_test ("/orders/a-restore-undoes-what-the-app-has-not",
                test_a_restore_undoes_what_the_app_has_not);
  add_dot_test ("/orders/a-state-without-start-values", test_a_state_without_start_values);
  add_dot_test ("/orders/bad-rows-are-refused", test_bad_rows_are_refused);

  return g_test_run ();
}

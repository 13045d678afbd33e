/* SPDX-License-Identifier: MIT */

/* The lines of G_MESSAGES_DEBUG=Pierre. */

#include "dot.h"
#include "samples.h"

static PierreTimeline *timeline;

static void
test_restarting_what_was_cancelled (void)
{
  g_autoptr (PierreTimer) timer =
      g_object_ref (named (pierre_timeline_after (timeline, 1), "fuse"));
  g_autoptr (PierreSpawner) spawner = g_object_ref (pierre_timeline_every (timeline, 1));
  g_autoptr (PierrePlayback) playback = pierre_playback_new (1);

  pierre_timeline_add (timeline, PIERRE_MEMBER (playback));
  pierre_timer_restart (timer);
  pierre_spawner_restart (spawner);
  pierre_playback_restart (playback);
  assert_debug_lines ("");

#define RESTARTED " is restarted, but it or its group was cancelled, so it will not run\n"

  pierre_timeline_clear (timeline);
  pierre_timer_restart (timer);
  pierre_spawner_restart (spawner);
  pierre_spawner_reset (spawner);
  pierre_playback_restart (playback);
  assert_debug_lines ("PierreTimer “fuse”" RESTARTED "PierreSpawner" RESTARTED
                      "PierreSpawner" RESTARTED "PierrePlayback" RESTARTED);
}

static void
test_adding_to_a_cancelled_group (void)
{
  g_autoptr (PierreTimeline) group = g_object_ref (pierre_timeline_group (timeline));

  pierre_timeline_clear (group);
  pierre_timeline_after (group, 1);
  pierre_member_cancel (PIERRE_MEMBER (timeline));
  pierre_timeline_after (timeline, 1);
  assert_debug_lines ("");

  pierre_timeline_after (group, 1);
  assert_debug_lines ("PierreTimer is added to a group that was cancelled, so it will not run\n");
}

static void
test_a_take_over (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();
  g_autoptr (PierreTweenSequence) sequence = pierre_tween_sequence_new ();

  named (pierre_timeline_animate (timeline, G_OBJECT (dot), "x", 1, 10), "finished");
  pierre_timeline_advance (timeline, 10);
  named (pierre_timeline_animate (timeline, G_OBJECT (dot), "x", 2, 10), "slide");
  pierre_timeline_animate (timeline, G_OBJECT (dot), "y", 2, 10);
  assert_debug_lines ("");

  pierre_timeline_animate (timeline, G_OBJECT (dot), "x", 3, 10);
  assert_debug_lines (
      "PierreTween takes over the property “x” of a TestDot from PierreTween “slide”\n");

  pierre_tween_sequence_append (sequence, G_OBJECT (dot), "y", 5, 10, PIERRE_EASING_LINEAR);
  pierre_timeline_add (timeline, PIERRE_MEMBER (sequence));
  assert_debug_lines (
      "PierreTweenSequence takes over the property “y” of a TestDot from PierreTween\n");
}

static void
test_what_a_save_leaves_out (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  PierreTimeline *game = pierre_game_loop_get_timeline (loop);
  PierreTimeline *unnamed = pierre_timeline_group (game);

  named (pierre_timeline_after (unnamed, 1), "saved");
  g_variant_unref (save_any (loop));
  assert_debug_lines ("");

  pierre_timeline_after (game, 1);
  pierre_timeline_every (unnamed, 1);
  pierre_timeline_after (named (pierre_timeline_group (game), "named"), 1);
  g_variant_unref (save_any (loop));
  g_variant_unref (save_any (unnamed));
  assert_debug_lines (
      "A save leaves out 3 unnamed members; only those with a member-name are saved\n"
      "A save leaves out 1 unnamed member; only those with a member-name are saved\n");
}

int
main (int argc, char **argv)
{
  collect_debug_lines ();
  g_test_init (&argc, &argv, NULL);

  add_timeline_test ("/debug-lines/restarting-what-was-cancelled",
                     test_restarting_what_was_cancelled, &timeline);
  add_timeline_test ("/debug-lines/adding-to-a-cancelled-group", test_adding_to_a_cancelled_group,
                     &timeline);
  add_timeline_test ("/debug-lines/a-take-over", test_a_take_over, &timeline);
  add_timeline_test ("/debug-lines/what-a-save-leaves-out", test_what_a_save_leaves_out, &timeline);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "member-tree.h"

static void
test_the_tree_emits_in_one_order (void)
{
  every (root, 30, "A");
  every (add_group (root, 0.5), 10, "B");
  advance (60);
  assert_notes ("B20 A30 B40 A60 B60");
}

static void
test_ties_go_by_the_place_of_the_group (void)
{
  gpointer first = add_group (root, 1), inner = add_group (first, 3);

  after (root, 10, "C");
  after (add_group (root, 0.1), 1, "D");
  after (first, 10, "B");
  after (inner, 30, "A");
  advance (10);
  assert_notes ("A10 B10 C10 D10");
}

static void
note_times (PierreTimeline *idle, PierreTimer *timer)
{
  note ("%g %g late%g",
        pierre_timeline_get_now_ms (pierre_member_get_parent_timeline (PIERRE_MEMBER (timer))),
        pierre_timeline_get_now_ms (idle), pierre_timer_get_late_ms (timer));
}

static void
test_every_timeline_is_at_the_instant (void)
{
  on (after (add_group (root, 0.25), 10, "T"), "timeout", note_times, add_group (root, 2));
  advance (100);
  assert_notes ("T40 10 80 late15");
}

static void
test_a_paused_group_keeps_its_time (void)
{
  gpointer group = add_group (root, 1), timer = after (group, 100, "T");

  advance (40);
  pause_member (group);
  advance (500);
  g_assert_cmpfloat (pierre_timer_get_remaining_ms (timer), ==, 60);

  on (pierre_timeline_after (root, 10), "timeout", resume_member, group);
  advance (100);
  assert_notes ("T610");
}

static void
slow_down (PierreTimeline *timeline)
{
  pierre_timeline_set_time_scale (timeline, pierre_timeline_get_time_scale (timeline) / 3);
}

static void
test_a_change_of_scale_is_the_same_at_any_rate (void)
{
  for (guint rate = 1; rate < 300; rate += 13)
    {
      gpointer group;

      g_object_unref (root);
      root = pierre_timeline_new (NULL);
      group = add_group (root, 1);
      every (group, 100, "G");
      on (pierre_timeline_after (group, 150), "timeout", slow_down, group);
      on (pierre_timeline_after (root, 400), "timeout", slow_down, root);

      for (guint i = 0; i < rate; i++)
        advance (1000.0 / rate);

      assert_notes ("G100 G300 G600");
      assert_ms (pierre_timeline_get_now_ms (group), 300);
    }
}

static void
test_a_pause_of_the_root_ends_its_advance (void)
{
  gpointer blink = pierre_timeline_after (root, 5);

  on (blink, "timeout", pause_member, root);
  on (blink, "timeout", resume_member, root);
  on (after (root, 10, "A"), "timeout", pause_member, root);
  after (root, 10, "B");
  advance (50);
  advance (50);
  assert_notes ("A10");

  resume_member (root);
  advance (1);
  assert_notes ("B10");
  g_assert_cmpfloat (pierre_timeline_get_now_ms (root), ==, 11);
}

static void
test_extreme_scales (void)
{
  gpointer fast = root;
  guint emits = 0;

  after (add_group (root, 0), 0, "frozen");
  after (add_group (root, 0), 1e-3, "never");
  after (add_group (root, 5e-324), 1, "never");
  after (add_group (root, 1e-9), 1e-3, "slow");

  for (guint depth = 0; depth < 64; depth++)
    fast = add_group (fast, 1000);

  count_signal (pierre_timeline_every (fast, 1e12), "emit", &emits);
  advance (1e6);
  assert_notes ("frozen0 slow1e+06");
  g_assert_cmpuint (emits, ==, 10000);
  g_assert_cmpfloat (pierre_timeline_get_now_ms (fast), ==, 0x1p61);
}

static void
test_cancelling_empties_a_group_and_removing_does_not (void)
{
  g_autoptr (PierreTimeline) group = g_object_ref (add_group (root, 1));
  g_autoptr (PierreMember) timer = g_object_ref (after (add_group (group, 1), 30, "T"));

  advance (10);
  pierre_timeline_remove (root, PIERRE_MEMBER (group));
  advance (100);
  pierre_timeline_advance (group, 5);
  pierre_timeline_add (root, PIERRE_MEMBER (group));
  advance (20);
  assert_notes ("T125");

  pierre_member_cancel (PIERRE_MEMBER (group));
  g_assert_null (pierre_member_get_parent_timeline (timer));
  g_assert_null (pierre_member_get_parent_timeline (PIERRE_MEMBER (group)));
}

static void
test_what_cannot_nest_is_refused (void)
{
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_autoptr (PierreTimeline) driven = pierre_timeline_new (source);
  g_autoptr (PierreTimeline) tall = pierre_timeline_new (NULL);
  PierreTimeline *deepest = root;

  for (guint depth = 1; depth < 64; depth++)
    deepest = pierre_timeline_group (deepest);

  pierre_timeline_group (tall);
  assert_critical ("*depth is 65*", pierre_timeline_add (deepest, PIERRE_MEMBER (tall)));
  deepest = pierre_timeline_group (deepest);
  assert_critical ("*depth is 65*", g_assert_null (pierre_timeline_group (deepest)));

  assert_critical ("*cycle*", pierre_timeline_add (deepest, PIERRE_MEMBER (root)));
  assert_critical ("*cycle*", pierre_timeline_add (root, PIERRE_MEMBER (root)));
  assert_critical ("*source*", pierre_timeline_add (root, PIERRE_MEMBER (driven)));
  assert_critical ("*source*", pierre_timeline_set_source (deepest, source));
  assert_critical ("*by hand*", pierre_timeline_advance (deepest, 1));

  after (deepest, 10, "T");
  advance (10);
  assert_notes ("T10");
}

static void
test_a_game_loop_keeps_its_pause_and_scale (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  PierreTimeline *timeline = pierre_game_loop_get_timeline (loop);
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;

  note_notifications (timeline);
  assert_critical ("*paused*game loop*", pause_member (timeline));
  assert_critical ("*time_scale*game loop*", pierre_timeline_set_time_scale (timeline, 2));

  pause_member (root);
  state = pierre_member_save_state (PIERRE_MEMBER (root));
  g_assert_false (pierre_member_restore_state (PIERRE_MEMBER (timeline), state, &error));
  g_assert_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_OUT_OF_RANGE);

  pierre_game_loop_advance (loop, 10);
  assert_notes ("now-ms");
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 10);
}

static void
test_a_group_has_the_advances_of_its_root (void)
{
  gpointer group = add_group (add_group (root, 1), 2);
  gpointer gun = every (group, 10, "G");

  g_object_set (gun, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "active", FALSE, NULL);
  every (group, 0, "Z");
  on (pierre_timeline_after (group, 4), "timeout", pierre_spawner_trigger, gun);
  advance (10);
  advance (10);
  assert_notes ("Z0 G10 Z10");
}

static void
add_filled_group (guint *links)
{
  g_autoptr (PierreTimeline) group = pierre_timeline_new (NULL);

  ++*links;
  on (pierre_timeline_after (group, 0), "timeout", add_filled_group, links);
  on (pierre_timeline_after (group, 0), "timeout", add_filled_group, links);
  pierre_timeline_add (root, PIERRE_MEMBER (group));
}

static void
test_a_chain_through_new_groups_is_cut (void)
{
  guint links = 0;

  on (pierre_timeline_after (root, 5), "timeout", add_filled_group, &links);
  after (root, 7, "T");
  advance (10);
  g_assert_cmpuint (links, ==, 10000);
  assert_notes ("T7");
}

static void
move_to_group (PierreTimeline *group, PierreMember *member)
{
  g_object_ref (member);
  pierre_member_cancel (member);
  pierre_timeline_add (group, member);
  g_object_unref (member);
}

static void
test_a_move_gives_no_second_tick (void)
{
  gpointer spawner = every (root, 10, "S");

  pierre_spawner_set_missed_mode (spawner, PIERRE_MISSED_MODE_SKIP);
  on (spawner, "emit", move_to_group, add_group (root, 1));
  advance (135);
  assert_notes ("S10");
  assert_ms (pierre_spawner_get_remaining_ms (spawner), 5);
}

static void
speed_up (void)
{
  pierre_timeline_set_time_scale (root, 3);
}

static void
test_a_new_scale_at_the_end_passes_no_time (void)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();

  pierre_timeline_set_time_scale (root, 0);
  pierre_timeline_add (root, PIERRE_MEMBER (set));
  pierre_timer_set_start (set, 1, 0);
  on (set, "due", speed_up, NULL);
  advance (20);
  g_assert_cmpfloat (pierre_timeline_get_time_scale (root), ==, 3);
  g_assert_cmpfloat (pierre_timeline_get_now_ms (root), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_tree_test ("/groups/the-tree-emits-in-one-order", test_the_tree_emits_in_one_order);
  add_tree_test ("/groups/ties-go-by-the-place-of-the-group",
                 test_ties_go_by_the_place_of_the_group);
  add_tree_test ("/groups/every-timeline-is-at-the-instant", test_every_timeline_is_at_the_instant);
  add_tree_test ("/groups/a-paused-group-keeps-its-time", test_a_paused_group_keeps_its_time);
  add_tree_test ("/groups/a-change-of-scale-is-the-same-at-any-rate",
                 test_a_change_of_scale_is_the_same_at_any_rate);
  add_tree_test ("/groups/a-pause-of-the-root-ends-its-advance",
                 test_a_pause_of_the_root_ends_its_advance);
  add_tree_test ("/groups/extreme-scales", test_extreme_scales);
  add_tree_test ("/groups/cancelling-empties-a-group-and-removing-does-not",
                 test_cancelling_empties_a_group_and_removing_does_not);
  add_tree_test ("/groups/what-cannot-nest-is-refused", test_what_cannot_nest_is_refused);
  add_tree_test ("/groups/a-game-loop-keeps-its-pause-and-scale",
                 test_a_game_loop_keeps_its_pause_and_scale);
  add_tree_test ("/groups/a-group-has-the-advances-of-its-root",
                 test_a_group_has_the_advances_of_its_root);
  add_tree_test ("/groups/a-chain-through-new-groups-is-cut",
                 test_a_chain_through_new_groups_is_cut);
  add_tree_test ("/groups/a-move-gives-no-second-tick", test_a_move_gives_no_second_tick);
  add_tree_test ("/groups/a-new-scale-at-the-end-passes-no-time",
                 test_a_new_scale_at_the_end_passes_no_time);

  return g_test_run ();
}

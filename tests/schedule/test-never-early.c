/* SPDX-License-Identifier: MIT */

/* What a call counts from, on a real-time loop that is late. */

#include "running-loop.h"

static void
resume (PierreMember *member)
{
  pierre_member_set_paused (member, FALSE);
}

/* Has a handler that is due at 10 make a call, and then holds the main loop up until 90. */
static void
stall_with_overdue (gpointer call, gpointer data)
{
  on (pierre_timeline_after (timeline, 10), "timeout", call, data);
  fake_clock_spend (90);
}

static void
test_a_resume_counts_from_the_pause (void)
{
  gpointer timer = after (150, "T");

  stall_with_overdue (resume, timer);
  pierre_member_set_paused (timer, TRUE);
  run_for (300);
  assert_notes ("T150");
}

static void
test_a_restart_counts_from_the_last (void)
{
  gpointer timer = after (150, "T");

  stall_with_overdue (pierre_timer_restart, timer);
  pierre_timer_restart (timer);
  run_for (300);
  assert_notes ("T240");
}

static void
add_to_timeline (PierreMember *member)
{
  pierre_timeline_add (timeline, member);
}

static void
test_an_add_counts_from_the_cancel (void)
{
  PierreTimeline *group = pierre_timeline_group (timeline);
  g_autoptr (PierreTimer) alone = g_object_ref (after (150, "A"));
  g_autoptr (PierreTimer) inner = g_object_ref (noted (pierre_timeline_after (group, 160), "B"));

  on (pierre_timeline_after (timeline, 5), "timeout", add_to_timeline, alone);
  stall_with_overdue (add_to_timeline, inner);
  pierre_member_cancel (PIERRE_MEMBER (alone));
  pierre_member_cancel (PIERRE_MEMBER (group));
  run_for (300);
  assert_notes ("A150 B160");
}

static void
restart_and_add (PierreTimer *timer)
{
  pierre_timer_restart (timer);
  pierre_timeline_add (timeline, PIERRE_MEMBER (timer));
}

static void
test_a_change_off_the_timeline_counts (void)
{
  g_autoptr (PierreTimer) outside = g_object_ref (after (150, "outside"));
  g_autoptr (PierreTimer) inside = g_object_ref (after (150, "inside"));

  pierre_timeline_clear (timeline);
  on (pierre_timeline_after (timeline, 10), "timeout", restart_and_add, inside);
  stall_with_overdue (add_to_timeline, outside);
  pierre_timer_restart (outside);
  run_for (300);
  assert_notes ("inside160 outside240");
}

static void
add_timer_to (PierreTimeline *group)
{
  note ("at%.0f", pierre_timeline_get_now_ms (group));
  noted (pierre_timeline_after (group, 100), "T");
}

static void
test_a_group_does_not_go_back (void)
{
  PierreTimeline *group = pierre_timeline_group (timeline);

  stall_with_overdue (add_timer_to, group);
  pierre_timeline_set_time_scale (group, 2);
  run_for (300);
  assert_notes ("at90 T140");
}

static void
double_speed (PierreTimeline *scaled)
{
  pierre_timeline_set_time_scale (scaled, 2);
}

static void
test_a_scale_gives_no_time_to_a_newer_member (void)
{
  PierreTimeline *group = pierre_timeline_group (timeline);
  PierreTimerSet *set = pierre_timer_set_new ();

  pierre_timeline_add (group, PIERRE_MEMBER (set));
  g_object_unref (set);
  on (set, "due", note_time, (gpointer) "S");
  pierre_timer_set_start (set, 1, 1000);

  on (pierre_timeline_after (timeline, 5), "timeout", double_speed, group);
  stall_with_overdue (double_speed, timeline);
  pierre_timer_set_start (set, 2, 1100);
  run_for (300);
  assert_notes ("S310 S360");
}

static void
test_other_changes_make_no_chain_drift (void)
{
  gpointer other = after (1000, "other");

  stall_with_overdue (add_timer_to, timeline);
  pierre_member_cancel (other);
  after (1000, "another");
  run_for (300);
  assert_notes ("at10 T110");
}

static void
test_a_stop_and_start_is_a_change (void)
{
  stall_with_overdue (add_timer_to, timeline);
  pierre_tick_source_stop (loop);
  fake_clock_spend (1000);
  pierre_tick_source_start (loop);
  run_for (300);
  assert_notes ("at90 T1190");
}

static void
test_a_suspend_that_does_not_count_hides_no_change (void)
{
  gpointer timer;

  g_object_set (loop, "count-sleep", FALSE, NULL);
  timer = after (150, "T");
  stall_with_overdue (resume, timer);
  pierre_member_set_paused (timer, TRUE);
  fake_clock_suspend (60000);
  run_for (300);
  assert_notes ("T150");
}

static void
stall_and_pause (PierreMember *member)
{
  fake_clock_spend (80);
  pierre_member_set_paused (member, TRUE);
}

static void
test_a_suspend_that_does_not_count_moves_no_later_change (void)
{
  gpointer timer;

  g_object_set (loop, "count-sleep", FALSE, NULL);
  fake_clock_suspend (60000);
  timer = after (150, "T");
  on (pierre_timeline_after (timeline, 10), "timeout", stall_and_pause, timer);
  on (pierre_timeline_after (timeline, 20), "timeout", resume, timer);
  run_for (300);
  assert_notes ("T160");
}

static void
test_a_look_at_a_set_is_a_change (void)
{
  gpointer set = added (pierre_timer_set_new ());

  on (set, "due", note_time, (gpointer) "S");
  pierre_timer_set_start (set, 1, 200);
  stall_with_overdue (double_speed, timeline);
  g_assert_true (pierre_timer_set_contains (set, 1));
  run_for (300);
  assert_notes ("S140");
}

static void
test_the_least_scale_can_be_raised (void)
{
  run_for (100);
  pierre_timeline_set_time_scale (timeline, 1e-300);
  after (100, "T");
  run_for (10);
  on (pierre_timeline_after (timeline, 0), "timeout", double_speed, timeline);
  run_for (100);
  assert_notes ("T160");
}

static void
run_nested_loop (void)
{
  g_timeout_add_once (80, (GSourceOnceFunc) add_timer_to, timeline);
  run_for (90);
  after (200, "handler");
}

static void
test_a_nested_callback_counts_from_its_call (void)
{
  on (pierre_timeline_after (timeline, 10), "timeout", run_nested_loop, NULL);
  run_for (300);
  assert_notes ("at90 T190 handler210");
}

static void
stop_and_add (PierreTimeline *group)
{
  pierre_tick_source_stop (loop);
  noted (pierre_timeline_after (group, 100), "T");
  pierre_tick_source_start (loop);
}

static void
remove_and_add (PierreTimeline *group)
{
  g_object_ref (group);
  pierre_timeline_remove (timeline, PIERRE_MEMBER (group));
  noted (pierre_timeline_after (group, 100), "T");
  added (group);
}

static void
test_a_late_handler_may_stop_or_move_its_group (void)
{
  PierreTimeline *group = pierre_timeline_group (timeline);

  on (pierre_timeline_after (group, 10), "timeout", stop_and_add, group);
  fake_clock_spend (1000);
  run_for (1000);
  on (pierre_timeline_after (group, 10), "timeout", remove_and_add, group);
  fake_clock_spend (1000);
  run_for (1000);
  assert_notes ("T1100 T3100");
}

static void
save_timeline (GVariant **state)
{
  if (*state == NULL)
    *state = pierre_member_save_state (PIERRE_MEMBER (timeline));
}

static void
restore_timeline (GVariant *state)
{
  g_autoptr (GError) error = NULL;

  pierre_member_restore_state (PIERRE_MEMBER (timeline), state, &error);
  g_assert_no_error (error);
}

static void
test_a_save_after_a_restore_restores (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 100);
  g_autoptr (GVariant) first = NULL;
  g_autoptr (GVariant) second = NULL;

  pierre_member_set_member_name (spawner, "spawner");
  on (spawner, "emit", save_timeline, &first);
  run_for (150);

  stall_with_overdue (save_timeline, &second);
  restore_timeline (first);
  run_for (10);
  restore_timeline (second);
}

/* The rest of the advance that it was saved in is no time that has passed for them. */
static void
test_a_restore_leaves_other_members_alone (void)
{
  g_autoptr (GVariant) state = g_variant_ref_sink (
      g_variant_new_parsed ("{'version': <uint32 1>, 'now-ms': <(10.0, 0.0)>, 'time-scale': <1.0>,"
                            " 'in-advance': <true>, 'rest-of-advance-ms': <(5000.0, 0.0)>}"));

  after (300, "T");
  restore_timeline (state);
  assert_ms (pierre_timeline_get_now_ms (timeline), 5010);

  stall_with_overdue (restore_timeline, state);
  run_for (500);
  assert_notes ("T300");
}

static void
test_a_group_that_has_left_resumes_a_saved_advance (void)
{
  g_autoptr (PierreTimeline) group = g_object_ref (pierre_timeline_group (timeline));
  GVariant *state =
      g_variant_new_parsed ("{'version': <uint32 1>, 'now-ms': <(10.0, 0.0)>, 'time-scale': <1.0>,"
                            " 'in-advance': <true>, 'rest-of-advance-ms': <(90.0, 0.0)>}");

  pierre_timeline_remove (timeline, PIERRE_MEMBER (group));
  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (group), state, NULL));
  pierre_timeline_advance (group, 0);
  assert_ms (pierre_timeline_get_now_ms (group), 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/never-early/a-resume-counts-from-the-pause", test_a_resume_counts_from_the_pause);
  add_test ("/never-early/a-restart-counts-from-the-last", test_a_restart_counts_from_the_last);
  add_test ("/never-early/an-add-counts-from-the-cancel", test_an_add_counts_from_the_cancel);
  add_test ("/never-early/a-change-off-the-timeline-counts", test_a_change_off_the_timeline_counts);
  add_test ("/never-early/a-group-does-not-go-back", test_a_group_does_not_go_back);
  add_test ("/never-early/a-scale-gives-no-time-to-a-newer-member",
            test_a_scale_gives_no_time_to_a_newer_member);
  add_test ("/never-early/other-changes-make-no-chain-drift",
            test_other_changes_make_no_chain_drift);
  add_test ("/never-early/a-stop-and-start-is-a-change", test_a_stop_and_start_is_a_change);
  add_test ("/never-early/a-suspend-that-does-not-count-hides-no-change",
            test_a_suspend_that_does_not_count_hides_no_change);
  add_test ("/never-early/a-suspend-that-does-not-count-moves-no-later-change",
            test_a_suspend_that_does_not_count_moves_no_later_change);
  add_test ("/never-early/a-look-at-a-set-is-a-change", test_a_look_at_a_set_is_a_change);
  add_test ("/never-early/the-least-scale-can-be-raised", test_the_least_scale_can_be_raised);
  add_test ("/never-early/a-nested-callback-counts-from-its-call",
            test_a_nested_callback_counts_from_its_call);
  add_test ("/never-early/a-late-handler-may-stop-or-move-its-group",
            test_a_late_handler_may_stop_or_move_its_group);
  add_test ("/never-early/a-save-after-a-restore-restores", test_a_save_after_a_restore_restores);
  add_test ("/never-early/a-restore-leaves-other-members-alone",
            test_a_restore_leaves_other_members_alone);
  add_test ("/never-early/a-group-that-has-left-resumes-a-saved-advance",
            test_a_group_that_has_left_resumes_a_saved_advance);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "running-loop.h"

/* Weak, and the test holds no reference unless it takes one. */
static PierreTimeline *group;

static PierreTimeline *
make_group (void)
{
  started_ms = fake_clock_get_ms ();
  g_set_weak_pointer (&group, pierre_real_time_group ());

  return timeline = group;
}

static void
test_it_runs_on_the_global_context (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();

  g_main_context_push_thread_default (context);
  make_group ();
  after (100, "T");
  g_assert_false (has_timeout (context));
  g_main_context_pop_thread_default (context);

  run_for (200);
  assert_notes ("T100");
  g_assert_finalize_object (group);
}

static void
test_it_goes_with_its_last_timer (void)
{
  make_group ();
  after (100, "A");
  after (300, "B");
  g_object_unref (group);

  run_for (200);
  g_assert_nonnull (group);
  g_assert_cmpuint (count_wake_ups (5000), ==, 1);
  g_assert_null (group);
  assert_notes ("A100 B300");
  g_assert_false (has_timeout (NULL));
}

static void
test_it_goes_as_the_last_is_cancelled (void)
{
  gpointer spawner;

  g_assert_finalize_object (make_group ());

  make_group ();
  spawner = every (100, "S");
  g_object_unref (group);
  run_for (250);
  pierre_member_cancel (spawner);
  g_assert_null (group);
  assert_notes ("S100 S200");
}

static void
test_a_cancel_ends_its_own_members_alone (void)
{
  g_autoptr (PierreTimeline) other = pierre_real_time_group ();

  make_group ();
  every (100, "S");
  on (after (250, "T"), "timeout", pierre_member_cancel, group);
  after (400, "U");
  noted (pierre_timeline_after (other, 500), "other");
  g_object_unref (group);

  run_for (1000);
  assert_notes ("S100 S200 T250 other500");
  g_assert_null (group);
}

static void
test_one_that_is_held_can_be_used_again (void)
{
  make_group ();
  after (100, "A");
  run_for (200);
  after (100, "B");
  g_object_unref (group);
  run_for (200);
  assert_notes ("A100 B300");
  g_assert_null (group);
}

static void
test_a_timer_that_is_held_can_be_restarted (void)
{
  PierreTimer *debounce;

  make_group ();
  debounce = g_object_ref (after (100, "T"));
  g_object_unref (group);
  run_for (200);
  pierre_timer_restart (debounce);
  run_for (200);
  assert_notes ("T100 T300");

  g_assert_finalize_object (debounce);
  g_assert_null (group);
}

static void
test_what_is_paused_is_pending (void)
{
  gpointer timer;

  make_group ();
  timer = after (100, "T");
  pierre_member_set_paused (PIERRE_MEMBER (timer), TRUE);
  g_object_unref (group);
  run_for (200);
  pierre_member_set_paused (PIERRE_MEMBER (timer), FALSE);
  run_for (200);
  assert_notes ("T300");
  g_assert_null (group);
}

static void
test_names_and_groups_do_not_keep_it (void)
{
  gpointer inner, timer;

  for (int from_outside = 0; from_outside < 2; from_outside++)
    {
      pierre_timeline_group (make_group ());
      inner = pierre_timeline_group (pierre_timeline_group (group));
      timer = noted (pierre_timeline_after (inner, 300), "T");
      pierre_member_set_member_name (timer, "inner");
      pierre_member_set_member_name (after (100, "N"), "outer");
      g_object_unref (group);
      run_for (200);
      g_assert_nonnull (group);

      if (from_outside)
        pierre_timer_stop (timer);
      else
        run_for (200);

      g_assert_null (group);
    }

  assert_notes ("N100 T300 N100");
}

static void
test_clearing_an_inner_group_lets_it_go (void)
{
  PierreTimeline *inner = pierre_timeline_group (make_group ());

  pierre_timeline_every (pierre_timeline_group (inner), 100);
  g_object_unref (group);
  pierre_timeline_clear (inner);
  g_assert_null (group);
}

static void
on_waited (GObject *source, GAsyncResult *result, gpointer data)
{
  g_assert_true (pierre_timeline_wait_finish (PIERRE_TIMELINE (source), result, NULL));
  note_time ("W");
}

static void
test_a_wait_is_pending (void)
{
  pierre_timeline_wait_async (make_group (), 100, NULL, on_waited, NULL);
  g_object_unref (group);
  run_for (200);
  assert_notes ("W100");
  g_assert_null (group);
}

static void
test_an_animation_ends_with_its_object (void)
{
  gpointer target = pierre_spawner_new (0);

  pierre_timeline_animate (make_group (), target, "interval-ms", 50, 100);
  g_object_unref (group);
  run_for (200);
  g_assert_null (group);
  assert_ms (pierre_spawner_get_interval_ms (target), 50);

  pierre_timeline_animate (make_group (), target, "interval-ms", 0, 1000);
  g_object_unref (group);
  run_for (200);
  g_assert_finalize_object (target);
  g_assert_null (group);
}

static void
run_a_dialog (PierreTimeline *other)
{
  fake_clock_spend (30);
  noted (pierre_timeline_after (other, 45), "started");
  run_for (470);
  note_time ("returned");
}

static void
test_a_nested_main_loop_holds_up_no_other (void)
{
  g_autoptr (PierreTimeline) other = pierre_real_time_group ();
  guint emits = 0;

  make_group ();
  count_signal (pierre_timeline_every (other, 50), "emit", &emits);
  on (after (10, "T"), "timeout", run_a_dialog, other);
  after (100, "U");
  g_object_unref (group);
  run_for (20);
  assert_notes ("T10 started80 returned510");
  run_for (5);
  assert_notes ("U510");
  g_assert_cmpuint (emits, ==, 10);
  pierre_member_cancel (PIERRE_MEMBER (other));
  g_assert_null (group);
}

static void
show_dialog_until_it_closes_itself (void)
{
  g_autoptr (PierreTimeline) own = pierre_real_time_group ();
  g_autoptr (GMainLoop) dialog = g_main_loop_new (NULL, FALSE);

  on (pierre_timeline_after (own, 200), "timeout", g_main_loop_quit, dialog);
  g_main_loop_run (dialog);
  note_time ("closed");
}

static void
test_a_dialog_closes_itself (void)
{
  make_group ();
  on (after (100, "T"), "timeout", show_dialog_until_it_closes_itself, NULL);
  g_object_unref (group);
  run_for (400);
  assert_notes ("T100 closed300");
}

static gboolean
draw_slowly (gpointer unused)
{
  fake_clock_spend (16);

  return G_SOURCE_CONTINUE;
}

static void
run_a_long_dialog (void)
{
  run_for (3000);
}

/* The drawing keeps idle callbacks from their turn, for which the groups must not wait long. */
static void
test_others_go_on_after_a_nested_main_loop (void)
{
  guint drawing = g_idle_add_full (G_PRIORITY_HIGH_IDLE + 20, draw_slowly, NULL, NULL);
  g_autoptr (PierreTimeline) other = pierre_real_time_group ();
  guint emits = 0;

  make_group ();
  count_signal (pierre_timeline_every (other, 50), "emit", &emits);
  on (pierre_timeline_after (group, 10), "timeout", run_a_long_dialog, NULL);
  g_object_unref (group);
  run_for (5000);

  g_assert_cmpuint (emits, >=, 97);
  pierre_member_cancel (PIERRE_MEMBER (other));
  g_source_remove (drawing);
}

static void
test_after_a_stall_groups_come_by_due_time (void)
{
  static const char *const names[] = { "C", "A", "B" };
  static const double waits_ms[] = { 300, 100, 200 };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      make_group ();
      after (waits_ms[i], names[i]);
      g_object_unref (group);
    }

  fake_clock_spend (500);
  run_for (10);
  assert_notes ("A500 B500 C500");
}

static void
test_groups_poll_in_the_same_wake_ups (void)
{
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < 20; i++)
    {
      g_ptr_array_add (groups, pierre_real_time_group ());
      pierre_timeline_every (groups->pdata[i], 0);
      run_for (7);
    }

  g_assert_cmpfloat_with_epsilon (count_wake_ups (1000), 60, 1.5);
  g_ptr_array_foreach (groups, (GFunc) (GCallback) pierre_member_cancel, NULL);
}

static void
test_an_inner_group_that_is_held_works (void)
{
  for (guint depth = 1; depth <= 3; depth++)
    {
      make_group ();

      for (guint i = 0; i < depth; i++)
        timeline = pierre_timeline_group (timeline);

      g_object_ref (timeline);
      g_object_unref (group);
      named (after (30, "T"), "t");
      run_for (100);
      pierre_timer_restart (PIERRE_TIMER (pierre_timeline_lookup (timeline, "t")));
      run_for (100);
      pierre_timer_restart (PIERRE_TIMER (pierre_timeline_lookup (timeline, "t")));
      g_object_unref (timeline);
      run_for (100);

      assert_notes ("T30 T130 T230");
      g_assert_null (group);
    }
}

static void
test_a_named_timer_that_is_held_works (void)
{
  PierreTimer *timer;

  timeline = pierre_timeline_group (make_group ());
  timer = g_object_ref (named (after (100, "T"), "held"));
  named (after (50, "U"), "not held");
  g_object_unref (group);
  run_for (200);

  pierre_timer_restart (timer);
  pierre_timer_restart (PIERRE_TIMER (pierre_timeline_lookup (timeline, "not held")));
  run_for (200);
  assert_notes ("U50 T100 U250 T300");

  g_assert_finalize_object (timer);
  g_assert_null (group);
}

static void
test_it_lasts_until_the_last_hold_goes (void)
{
  PierreTimeline *outer = g_object_ref (pierre_timeline_group (make_group ()));
  PierreTimeline *inner = g_object_ref (pierre_timeline_group (outer));
  PierreTimeline *sibling = g_object_ref (pierre_timeline_group (group));

  g_object_unref (group);
  g_object_unref (outer);
  g_assert_finalize_object (sibling);
  noted (pierre_timeline_after (inner, 30), "T");
  run_for (100);
  assert_notes ("T30");

  g_assert_finalize_object (inner);
  g_assert_null (group);
}

static void
test_a_member_that_moves_is_kept_as_any_other (void)
{
  g_autoptr (PierreTimeline) game = pierre_timeline_new (NULL);
  PierreMember *inner = g_object_ref (named (pierre_timeline_group (make_group ()), "inner"));

  g_object_unref (group);
  pierre_timeline_remove (group, inner);
  g_assert_null (group);

  pierre_timeline_add (game, inner);
  g_object_unref (inner);
  g_assert_true (pierre_timeline_lookup (game, "inner") == inner);
}

static void
test_its_own_name_does_not_keep_it (void)
{
  g_assert_finalize_object (named (make_group (), "group"));
}

static void
test_a_dispose_ends_what_is_held (void)
{
  g_autoptr (PierreMember) inner =
      g_object_ref (PIERRE_MEMBER (pierre_timeline_group (make_group ())));

  g_object_run_dispose (G_OBJECT (group));
  g_assert_null (pierre_member_get_parent_timeline (inner));
  g_assert_finalize_object (timeline);
}

static PierreTimerSet *
add_set_and_let_go (void)
{
  PierreTimerSet *set;

  make_group ();
  set = added (pierre_timer_set_new ());
  on (set, "due", note_time, (gpointer) "D");
  pierre_timer_set_start (set, 1, 100);
  pierre_timer_set_start (set, 2, 300);
  g_object_unref (group);

  return set;
}

static void
test_an_empty_timer_set_is_not_pending (void)
{
  PierreTimerSet *set;

  add_set_and_let_go ();
  run_for (400);
  assert_notes ("D100 D300");
  g_assert_null (group);

  pierre_timer_set_clear (add_set_and_let_go ());
  g_assert_null (group);

  set = add_set_and_let_go ();
  pierre_timer_set_stop (set, 2);
  pierre_timer_set_stop (set, 1);
  g_assert_null (group);
}

static void
test_a_timer_set_that_is_held_works (void)
{
  PierreTimerSet *set = g_object_ref (add_set_and_let_go ());

  run_for (400);
  pierre_timer_set_start (set, 3, 100);
  g_object_unref (set);
  run_for (400);
  assert_notes ("D100 D300 D500");
  g_assert_null (group);
}

static void
on_refused (GObject *source, GAsyncResult *result, gpointer data)
{
  g_assert_false (pierre_timeline_wait_finish (PIERRE_TIMELINE (source), result, NULL));
  note ("refused");
}

static gpointer
call_from_worker (gpointer inner)
{
  assert_critical ("pierre_real_time_group: another thread*",
                   g_assert_null (pierre_real_time_group ()));
  assert_critical ("pierre_timeline_after: another thread*",
                   g_assert_null (pierre_timeline_after (inner, 0)));
  assert_critical ("pierre_timeline_wait_async: another thread*",
                   pierre_timeline_wait_async (inner, 0, NULL, on_refused, NULL));

  return NULL;
}

static void
test_another_thread_is_refused (void)
{
  PierreTimeline *inner = pierre_timeline_group (make_group ());

  g_assert_true (g_main_context_acquire (NULL));
  g_thread_join (g_thread_new ("worker", call_from_worker, inner));
  g_main_context_release (NULL);

  run_for (10);
  assert_notes ("refused");
  g_assert_finalize_object (group);
}

#undef add_test
#define add_test g_test_add_func

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/real-time-group/it-runs-on-the-global-context", test_it_runs_on_the_global_context);
  add_test ("/real-time-group/it-goes-with-its-last-timer", test_it_goes_with_its_last_timer);
  add_test ("/real-time-group/it-goes-as-the-last-is-cancelled",
            test_it_goes_as_the_last_is_cancelled);
  add_test ("/real-time-group/a-cancel-ends-its-own-members-alone",
            test_a_cancel_ends_its_own_members_alone);
  add_test ("/real-time-group/one-that-is-held-can-be-used-again",
            test_one_that_is_held_can_be_used_again);
  add_test ("/real-time-group/a-timer-that-is-held-can-be-restarted",
            test_a_timer_that_is_held_can_be_restarted);
  add_test ("/real-time-group/what-is-paused-is-pending", test_what_is_paused_is_pending);
  add_test ("/real-time-group/names-and-groups-do-not-keep-it",
            test_names_and_groups_do_not_keep_it);
  add_test ("/real-time-group/clearing-an-inner-group-lets-it-go",
            test_clearing_an_inner_group_lets_it_go);
  add_test ("/real-time-group/a-wait-is-pending", test_a_wait_is_pending);
  add_test ("/real-time-group/an-animation-ends-with-its-object",
            test_an_animation_ends_with_its_object);
  add_test ("/real-time-group/a-nested-main-loop-holds-up-no-other",
            test_a_nested_main_loop_holds_up_no_other);
  add_test ("/real-time-group/a-dialog-closes-itself", test_a_dialog_closes_itself);
  add_test ("/real-time-group/others-go-on-after-a-nested-main-loop",
            test_others_go_on_after_a_nested_main_loop);
  add_test ("/real-time-group/after-a-stall-groups-come-by-due-time",
            test_after_a_stall_groups_come_by_due_time);
  add_test ("/real-time-group/groups-poll-in-the-same-wake-ups",
            test_groups_poll_in_the_same_wake_ups);
  add_test ("/real-time-group/an-inner-group-that-is-held-works",
            test_an_inner_group_that_is_held_works);
  add_test ("/real-time-group/a-named-timer-that-is-held-works",
            test_a_named_timer_that_is_held_works);
  add_test ("/real-time-group/it-lasts-until-the-last-hold-goes",
            test_it_lasts_until_the_last_hold_goes);
  add_test ("/real-time-group/a-member-that-moves-is-kept-as-any-other",
            test_a_member_that_moves_is_kept_as_any_other);
  add_test ("/real-time-group/its-own-name-does-not-keep-it", test_its_own_name_does_not_keep_it);
  add_test ("/real-time-group/a-dispose-ends-what-is-held", test_a_dispose_ends_what_is_held);
  add_test ("/real-time-group/an-empty-timer-set-is-not-pending",
            test_an_empty_timer_set_is_not_pending);
  add_test ("/real-time-group/a-timer-set-that-is-held-works", test_a_timer_set_that_is_held_works);
  add_test ("/real-time-group/another-thread-is-refused", test_another_thread_is_refused);

  return g_test_run ();
}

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

/* This comes first, since the first call starts the shared loop. */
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

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "member-tree.h"

static void
note_result (GObject *timeline, GAsyncResult *result, gpointer name)
{
  g_autoptr (GObject) source = g_async_result_get_source_object (result);
  g_autoptr (GError) error = NULL;

  g_assert_true (source == timeline);
  g_assert_true (g_async_result_get_user_data (result) == name);

  if (pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, &error))
    {
      note_now (name);
      return;
    }

  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  note ("%s-cancelled", (char *) name);
}

static void
wait_for (PierreTimeline *timeline, double ms, GCancellable *cancellable, const char *name)
{
  pierre_timeline_wait_async (timeline, ms, cancellable, note_result, (gpointer) name);
}

static void
test_a_wait_ends_in_order_with_no_main_loop (void)
{
  g_autoptr (GPtrArray) members = NULL;

  after (root, 20, "A");
  wait_for (root, 20, NULL, "W");
  wait_for (add_group (root, 0.5), 5, NULL, "S");
  after (root, 20, "B");
  pierre_timeline_wait_async (root, 1, NULL, NULL, NULL);

  members = pierre_timeline_list_members (root);
  g_assert_cmpuint (members->len, ==, 3);

  advance (50);
  assert_notes ("S10 A20 W20 B20");
  g_assert_false (g_main_context_pending (NULL));
}

static void
test_a_cancellable_ends_it_from_an_idle (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  wait_for (root, 5, cancellable, "early");
  wait_for (root, 20, cancellable, "W");
  on (pierre_timeline_after (root, 10), "timeout", g_cancellable_cancel, cancellable);
  advance (50);
  assert_notes ("early5");
  assert_after_idle ("W-cancelled");

  wait_for (root, 0, cancellable, "late");
  advance (1);
  assert_after_idle ("late-cancelled");
}

static void
test_it_ends_once_with_its_timeline (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  gpointer group = add_group (root, 1);

  wait_for (add_group (group, 1), 10, cancellable, "inner");
  pierre_member_cancel (group);
  g_cancellable_cancel (cancellable);
  assert_after_idle ("inner-cancelled");

  wait_for (root, 10, NULL, "cleared");
  pierre_timeline_clear (root);
  advance (20);
  assert_after_idle ("cleared-cancelled");

  group = g_object_ref (add_group (root, 1));
  wait_for (add_group (group, 1), 10, NULL, "below");
  pierre_timeline_clear (root);
  assert_after_idle ("below-cancelled");
  g_object_unref (group);

  wait_for (root, 10, NULL, "dropped");
  g_clear_object (&root);
  assert_after_idle ("dropped-cancelled");
}

/* A script that awaits may learn that one wait is over only after its group has been cancelled. */
static void
test_a_cancelled_group_ends_later_waits_too (void)
{
  g_autoptr (PierreTimeline) group = g_object_ref (add_group (root, 1));
  g_autoptr (PierreTimeline) inner = g_object_ref (add_group (group, 1));

  pierre_timeline_clear (root);
  wait_for (inner, 10, NULL, "cleared");
  assert_after_idle ("cleared-cancelled");

  pierre_timeline_add (root, PIERRE_MEMBER (group));
  pierre_member_cancel (PIERRE_MEMBER (inner));
  wait_for (inner, 10, NULL, "inner");
  assert_after_idle ("inner-cancelled");

  pierre_timeline_remove (root, PIERRE_MEMBER (group));
  wait_for (group, 10, NULL, "removed");
  assert_after_idle ("");
  pierre_timeline_add (root, PIERRE_MEMBER (group));
  advance (10);
  assert_notes ("removed10");
}

static void
test_a_cancelled_handler_may_run_the_main_loop (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  wait_for (root, 10, cancellable, "W");
  on (cancellable, "cancelled", assert_after_idle, (gpointer) "W-cancelled");
  g_cancellable_cancel (cancellable);
  assert_after_idle ("");
}

static void
note_refusal (GObject *timeline, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
  note ("refused");
}

static void
test_a_refused_wait_still_calls_back (void)
{
  assert_critical ("*wait_async: ms is*",
                   pierre_timeline_wait_async (root, -1, NULL, note_refusal, NULL));
  assert_after_idle ("refused");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_tree_test ("/waits/a-wait-ends-in-order-with-no-main-loop",
                 test_a_wait_ends_in_order_with_no_main_loop);
  add_tree_test ("/waits/a-cancellable-ends-it-from-an-idle",
                 test_a_cancellable_ends_it_from_an_idle);
  add_tree_test ("/waits/it-ends-once-with-its-timeline", test_it_ends_once_with_its_timeline);
  add_tree_test ("/waits/a-cancelled-group-ends-later-waits-too",
                 test_a_cancelled_group_ends_later_waits_too);
  add_tree_test ("/waits/a-cancelled-handler-may-run-the-main-loop",
                 test_a_cancelled_handler_may_run_the_main_loop);
  add_tree_test ("/waits/a-refused-wait-still-calls-back", test_a_refused_wait_still_calls_back);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "window.h"

static PierreTimeline *timeline;

#define is_cancelled(member) (pierre_member_get_parent_timeline (member) == NULL)

/* Returns a reference to a timer on the timeline, which notes @word when it is told of leaving. */
static PierreMember *
new_tied_timer (GtkWidget *widget, const char *word)
{
  PierreMember *member = g_object_ref (PIERRE_MEMBER (pierre_timeline_after (timeline, 100)));

  note_signal (member, "notify::parent-timeline", word);
  pierre_gtk_cancel_with_widget (member, widget);

  return member;
}

static gboolean
is_watched (GtkWidget *widget)
{
  return g_signal_has_handler_pending (widget, g_signal_lookup ("destroy", GTK_TYPE_WIDGET), 0,
                                       TRUE);
}

static void
check_ending (void (*end) (void))
{
  g_autoptr (PierreMember) first = new_tied_timer (canvas, "first");
  g_autoptr (PierreMember) second = new_tied_timer (canvas, "second");

  pierre_gtk_cancel_with_widget (first, canvas);
  g_assert_false (is_cancelled (first));
  end ();
  g_assert_true (is_cancelled (first) && is_cancelled (second));

  /* A widget that is disposed before the next idle may be in a collector's hands. */
  assert_notes (window != NULL && canvas == NULL ? "" : "first second");
  g_assert_true (canvas == NULL || !is_watched (canvas));
}

/* This is the first test, and so the first use of the library. */
static void
test_a_window_destroyed_before_any_use_cancels_quietly_when_disposed (void)
{
  GtkWindow *kept = g_object_ref (window);
  g_autoptr (PierreMember) member = NULL;

  gtk_window_destroy (window);
  member = new_tied_timer (canvas, "notified");
  g_object_unref (kept);
  g_assert_true (is_cancelled (member));
  assert_notes ("");
}

static void
test_hiding_cancels_nothing (void)
{
  g_autoptr (PierreMember) member = new_tied_timer (canvas, "cancelled");

  gtk_window_present (window);
  run_until (draws > 0);
  gtk_stack_set_visible_child_name (stack, "other");
  gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
  gtk_window_destroy (GTK_WINDOW (gtk_window_new ()));
  g_assert_false (is_cancelled (member));

  gtk_window_destroy (window);
  assert_notes ("cancelled");
}

static void
test_it_waits_for_a_first_window_and_cancels_once (void)
{
  g_autoptr (GtkWidget) widget = g_object_ref_sink (gtk_drawing_area_new ());
  g_autoptr (PierreMember) member = new_tied_timer (widget, "moved");

  gtk_stack_add_child (stack, widget);
  assert_notes ("");
  gtk_stack_remove (stack, widget);
  assert_notes ("");
  run_idles ();
  assert_notes ("moved");

  pierre_timeline_add (timeline, member);
  gtk_stack_add_child (stack, widget);
  gtk_stack_remove (stack, widget);
  run_idles ();
  g_assert_false (is_cancelled (member));
  pierre_member_cancel (member);
  assert_notes ("moved moved");
}

static void
test_a_window_can_be_the_widget (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWindow) kept = g_object_ref (window);
  g_autoptr (PierreMember) member = new_tied_timer (GTK_WIDGET (window), "cancelled");

  gtk_window_destroy (window);
  g_assert_true (is_cancelled (member));
  assert_notes ("cancelled");
}

static void
test_after_the_window_is_destroyed_it_cancels_at_once (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWindow) kept = g_object_ref (window);

  /* The library is in use by now, though not on this window. */
  g_object_unref (pierre_gtk_animation_frame_tick_source_new (GTK_WIDGET (stack)));
  gtk_window_destroy (window);
  g_assert_finalize_object (new_tied_timer (canvas, "cancelled"));
  assert_notes ("cancelled");
  g_assert_false (is_watched (canvas));
}

static void
test_disposing_of_the_widget_runs_no_handler (void)
{
  GtkWidget *widget = g_object_ref_sink (gtk_drawing_area_new ());
  g_autoptr (PierreMember) member = new_tied_timer (widget, "notified");

  g_assert_finalize_object (widget);
  g_assert_true (is_cancelled (member));
  assert_notes ("");
}

static void
test_members_that_go_first_leave_nothing (void)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();

  for (guint i = 0; i < 100000; i++)
    {
      g_ptr_array_add (members, pierre_timeline_new (NULL));
      pierre_gtk_cancel_with_widget (members->pdata[i], canvas);
    }

  g_assert_true (is_watched (canvas));

  for (guint i = members->len; i > 0; i--)
    g_assert_finalize_object (members->pdata[i - 1]);

  g_assert_false (is_watched (canvas));
}

static void
test_a_member_ends_with_the_first_of_two_widgets (void)
{
  GtkWidget *other = gtk_stack_get_child_by_name (stack, "other");
  PierreMember *member = new_tied_timer (canvas, "cancelled");

  pierre_gtk_cancel_with_widget (member, other);
  gtk_stack_remove (stack, other);
  g_assert_true (is_cancelled (member));
  g_assert_finalize_object (member);
  g_assert_false (is_watched (canvas));
}

static PierreMember *later, *newer;

static void
drop_one_and_tie_another (void)
{
  g_clear_object (&later);
  newer = new_tied_timer (canvas, "newer");
}

static void
test_a_handler_may_drop_members_and_tie_more (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWidget) kept = g_object_ref (canvas);
  g_autoptr (PierreMember) first = new_tied_timer (canvas, "first");

  later = new_tied_timer (canvas, "later");
  on (first, "notify::parent-timeline", drop_one_and_tie_another, NULL);
  gtk_stack_remove (stack, canvas);
  run_idles ();
  assert_notes ("first later");

  gtk_stack_add_child (stack, canvas);
  gtk_stack_remove (stack, canvas);
  run_idles ();
  assert_notes ("newer");
  g_clear_object (&newer);
}

static void
destroy_window (void)
{
  gtk_window_destroy (window);
}

static void
test_closing_in_a_handler_cancels_the_rest_of_the_step (void)
{
  g_autoptr (PierreGameLoop) loop = PIERRE_GAME_LOOP (pierre_gtk_widget_loop_new (canvas, 10));
  PierreTimeline *own = pierre_game_loop_get_timeline (loop);

  pierre_gtk_cancel_with_widget (PIERRE_MEMBER (own), canvas);
  on (pierre_timeline_after (own, 21), "timeout", destroy_window, NULL);
  note_signal (pierre_timeline_after (pierre_timeline_group (own), 22), "timeout", "too-late");
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  gtk_window_present (window);
  run_until (window == NULL);
  assert_notes ("");
}

int
main (int argc, char **argv)
{
  int status;

  gtk_test_init (&argc, &argv, NULL);
  add_window_test (
      "/cancel-with-widget/a-window-destroyed-before-any-use-cancels-quietly-when-disposed",
      test_a_window_destroyed_before_any_use_cancels_quietly_when_disposed);
  add_window_test ("/cancel-with-widget/hiding-cancels-nothing", test_hiding_cancels_nothing);
  add_window_test ("/cancel-with-widget/it-waits-for-a-first-window-and-cancels-once",
                   test_it_waits_for_a_first_window_and_cancels_once);
  add_window_test ("/cancel-with-widget/a-window-can-be-the-widget",
                   test_a_window_can_be_the_widget);
  add_window_test ("/cancel-with-widget/after-the-window-is-destroyed-it-cancels-at-once",
                   test_after_the_window_is_destroyed_it_cancels_at_once);
  add_window_test ("/cancel-with-widget/disposing-of-the-widget-runs-no-handler",
                   test_disposing_of_the_widget_runs_no_handler);
  add_window_test ("/cancel-with-widget/members-that-go-first-leave-nothing",
                   test_members_that_go_first_leave_nothing);
  add_window_test ("/cancel-with-widget/a-member-ends-with-the-first-of-two-widgets",
                   test_a_member_ends_with_the_first_of_two_widgets);
  add_window_test ("/cancel-with-widget/a-handler-may-drop-members-and-tie-more",
                   test_a_handler_may_drop_members_and_tie_more);
  add_window_test ("/cancel-with-widget/closing-in-a-handler-cancels-the-rest-of-the-step",
                   test_closing_in_a_handler_cancels_the_rest_of_the_step);

  add_ending_tests ("/cancel-with-widget/ending", check_ending);

  timeline = pierre_timeline_new (NULL);
  status = g_test_run ();
  g_object_unref (timeline);

  return status;
}

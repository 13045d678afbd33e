/* SPDX-License-Identifier: MIT */

/* What a move and a closing do to a widget's timeline and to a widget loop, and to their saves. */

#include "dot.h"
#include "played-loop.h"
#include "samples.h"

#define LONG_MS 600000

#define get_parent(member) pierre_member_get_parent_timeline (PIERRE_MEMBER (member))
#define is_running(source) pierre_tick_source_get_running (PIERRE_TICK_SOURCE (source))

static gpointer
add_timer (gpointer timeline, const char *name)
{
  return named (pierre_timeline_after (timeline, LONG_MS), name);
}

/* The pointer is weak, so it is cleared when the timer is cancelled. */
static void
add_weak_timer (gpointer timeline, gpointer *timer)
{
  g_set_weak_pointer (timer, pierre_timeline_after (timeline, LONG_MS));
}

/* A late call */

static gboolean
use_closed_canvas (gpointer spawner)
{
  PierreTimeline *timeline = pierre_gtk_get_timeline (canvas);

  g_set_weak_pointer ((gpointer *) spawner, pierre_timeline_every (timeline, 1));
  note_signal (*(gpointer *) spawner, "emit", "emit");
  pierre_timeline_wait_async (timeline, 1, NULL, note_wait, NULL);

  return G_SOURCE_REMOVE;
}

static void
check_late_call (void)
{
  gpointer spawner = NULL;

  g_idle_add (use_closed_canvas, &spawner);
  run_idles ();
  run_for (20);
  g_assert_null (spawner);
  assert_notes ("cancelled");
}

/* This is the first test, and so the first use of the library. */
static void
test_a_late_call_may_be_the_first_use (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWindow) kept = g_object_ref (window);

  gtk_window_destroy (window);
  check_late_call ();
}

static void
check_late_first_call (void (*end) (void))
{
  end ();

  if (canvas != NULL)
    check_late_call ();
}

static void
check_late_additions (void (*end) (void))
{
  g_autoptr (PierreTimeline) timeline = g_object_ref (pierre_gtk_get_timeline (canvas));
  gpointer timer = NULL, inner = NULL;

  end ();
  add_weak_timer (timeline, &timer);
  add_weak_timer (pierre_timeline_group (timeline), &inner);
  note_signal (pierre_timeline_after (timeline, 0), "timeout", "timeout");
  pierre_timeline_wait_async (timeline, 0, NULL, note_wait, NULL);
  g_assert_null (get_parent (timer));
  run_until (timer == NULL && inner == NULL);
  run_idles ();
  assert_notes ("cancelled");
}

static void
test_a_late_wait_may_outlive_the_widget (void)
{
  GtkWidget *kept = g_object_ref (canvas);

  pierre_gtk_get_timeline (kept);
  gtk_window_destroy (window);
  pierre_timeline_wait_async (pierre_gtk_get_timeline (kept), 0, NULL, note_wait, NULL);
  g_assert_finalize_object (kept);
  run_idles ();
  assert_notes ("cancelled");
}

static void
test_an_earlier_window_does_not_end_a_widget (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWidget) kept = g_object_ref (canvas);
  gpointer timer = NULL;
  GtkWindow *other;

  pierre_gtk_get_timeline (GTK_WIDGET (stack));
  gtk_window_destroy (window);
  other = move_canvas_to_new_window ();
  gtk_window_set_child (other, NULL);
  add_weak_timer (pierre_gtk_get_timeline (canvas), &timer);
  gtk_window_set_child (other, canvas);
  run_idles ();
  g_assert_nonnull (timer);
  gtk_window_destroy (other);
}

static void
add_as_it_is_realized (guint *timeouts)
{
  count_signal (pierre_timeline_after (pierre_gtk_get_timeline (canvas), 10), "timeout", timeouts);
}

static void
test_the_timeline_works_again_in_a_living_window (void)
{
  g_autoptr (GtkWidget) kept = g_object_ref (canvas);
  PierreTimeline *timeline = pierre_gtk_get_timeline (canvas);
  GtkWindow *other = GTK_WINDOW (gtk_window_new ());
  guint timeouts = 0;

  gtk_window_present (other);
  gtk_window_destroy (window);
  note_signal (pierre_timeline_after (timeline, 0), "timeout", "late");
  on (kept, "realize", add_as_it_is_realized, &timeouts);
  gtk_window_set_child (other, kept);
  run_until (timeouts == 1);
  assert_notes ("");
  gtk_window_destroy (other);
}

/* Moves. Each returns the window that the canvas is then in. */

static GtkWindow *
move_to_a_box (void)
{
  g_autoptr (GtkWidget) moved = g_object_ref (canvas);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_window_set_child (window, box);
  gtk_widget_set_vexpand (moved, TRUE);
  gtk_box_append (GTK_BOX (box), moved);

  return window;
}

static GtkWindow *
move_and_destroy_the_old_window (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWidget) moved = g_object_ref (canvas);

  gtk_stack_remove (stack, canvas);
  gtk_window_destroy (window);

  return move_canvas_to_new_window ();
}

static void
move_from_a_timer (GtkWindow *(**move) (void) )
{
  g_set_weak_pointer (&window, (*move) ());
}

static void
check_move (GtkWindow *(*move) (void) )
{
  g_autoptr (TestDot) dot = test_dot_new ();
  g_autoptr (PierreTimeline) timers = pierre_real_time_group ();
  PierreTimeline *timeline = pierre_gtk_get_timeline (canvas);
  GtkWindow *first = window;
  gpointer tied = NULL, in_game = NULL;
  guint ends = 0;

  make_loop_on_canvas (10);
  show_and_start_loop ();
  add_weak_timer (pierre_game_loop_get_timeline (loop), &in_game);
  add_weak_timer (timers, &tied);
  pierre_gtk_cancel_with_widget (tied, canvas);

  on (pierre_timeline_after (timeline, 50), "timeout", move_from_a_timer, &move);
  count_signal (pierre_timeline_after (timeline, 150), "timeout", &ends);
  count_signal (pierre_timeline_animate (timeline, G_OBJECT (dot), "x", 1, 200), "ended", &ends);
  run_until (ends == 2);
  g_assert_cmpfloat (dot->x, ==, 1);

  if (move == move_canvas_to_new_window)
    gtk_window_destroy (first);

  await_more_frames (3);
  g_assert_true (tied != NULL && in_game != NULL);
  gtk_window_destroy (window);
  finish_loop ();
  g_assert_true (tied == NULL && in_game == NULL);
}

static void
test_a_move_to_another_box_loses_nothing (void)
{
  check_move (move_to_a_box);
}

static void
test_a_move_to_another_window_loses_nothing (void)
{
  check_move (move_canvas_to_new_window);
}

static void
test_a_move_from_a_window_that_then_goes_loses_nothing (void)
{
  check_move (move_and_destroy_the_old_window);
}

static void
test_a_move_does_not_pause_a_loop (void)
{
  make_loop_on_canvas (10);
  show_and_start_loop ();
  note_signal (loop, "notify::paused", "paused");
  move_to_a_box ();
  await_more_frames (3);
  assert_notes ("");
  finish_loop ();
  g_free (take_notes ());
}

/* Staying out, and closing */

static void
test_a_widget_that_stays_out_ends_with_its_last_window (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWidget) kept = g_object_ref (canvas);
  PierreTimeline *timeline = pierre_gtk_get_timeline (canvas);
  gpointer timer = NULL, in_game = NULL;

  make_loop_on_canvas (10);
  show_and_start_loop ();
  add_weak_timer (pierre_game_loop_get_timeline (loop), &in_game);
  add_weak_timer (timeline, &timer);

  gtk_stack_remove (stack, canvas);
  g_assert_nonnull (timer);
  run_idles ();
  g_assert_null (timer);
  g_assert_true (is_running (loop) && pierre_game_loop_is_paused_for (loop, "hidden"));

  add_weak_timer (timeline, &timer);
  gtk_window_destroy (GTK_WINDOW (gtk_window_new ()));
  run_idles ();
  g_assert_true (timer != NULL && in_game != NULL);

  gtk_window_destroy (window);
  g_assert_true (timer == NULL && !is_running (loop));
  run_idles ();
  g_assert_null (in_game);
  finish_loop ();
}

static void
check_loop_ending (void (*end) (void))
{
  PierreTimeline *timeline;
  gpointer timer = NULL;

  make_loop_on_canvas (10);
  show_and_start_loop ();
  timeline = pierre_game_loop_get_timeline (loop);

  /* The second round is that of a late callback. */
  for (guint round = 0; round < 2; round++)
    {
      add_weak_timer (pierre_timeline_group (timeline), &timer);
      pierre_timeline_wait_async (timeline, LONG_MS, NULL, note_wait, NULL);

      if (round == 0)
        end ();
      else
        pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));

      g_assert_nonnull (timer);
      run_idles ();
      g_assert_true (timer == NULL && !is_running (loop));
      assert_notes ("cancelled");
    }

  finish_loop ();
}

/* As a script's handlers can make it. */
static void
test_a_timeline_that_outlives_its_loop_ends_too (void)
{
  gpointer game = pierre_gtk_widget_loop_new (canvas, 10);
  g_autoptr (PierreTimeline) timeline = g_object_ref (pierre_game_loop_get_timeline (game));
  gpointer timer = NULL;

  add_weak_timer (timeline, &timer);
  gtk_window_destroy (window);
  g_assert_finalize_object (game);
  run_idles ();
  g_assert_null (timer);
}

static void
test_a_game_goes_on_in_a_new_window (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWidget) kept = g_object_ref (canvas);
  gpointer timer = NULL;

  make_loop_on_canvas (10);
  show_and_start_loop ();

  /* It keeps its members in the first round, and gets new ones in the second. */
  for (guint round = 0; round < 2; round++)
    {
      if (round == 0)
        add_weak_timer (pierre_game_loop_get_timeline (loop), &timer);

      gtk_window_destroy (window);

      if (round == 1)
        {
          run_until (timer == NULL);
          add_weak_timer (pierre_game_loop_get_timeline (loop), &timer);
        }

      pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
      g_set_weak_pointer (&window, move_canvas_to_new_window ());
      await_more_frames (3);
      g_assert_nonnull (timer);
    }

  finish_loop ();
}

/* Saves */

#define GAME "fuse foes >!orc >gun wave !bomb"

static void
set_up_game (PierreTimeline *timeline)
{
  gpointer foes;

  add_timer (timeline, "fuse");
  foes = named (pierre_timeline_group (timeline), "foes");
  add_timer (pierre_timeline_group (foes), "gun");
  add_timer (foes, "orc");
  named (pierre_timeline_every (pierre_timeline_group (timeline), 70), "wave");
  add_timer (timeline, "bomb");
}

static void
play_game (PierreTimeline *timeline)
{
  set_up_game (timeline);
  pierre_member_cancel (pierre_timeline_lookup (timeline, "bomb"));
  pierre_member_cancel (
      pierre_timeline_lookup (PIERRE_TIMELINE (pierre_timeline_lookup (timeline, "foes")), "orc"));
}

static void
check_game_save (void (*end) (void), gboolean tied)
{
  g_autoptr (PierreGameLoop) next = pierre_game_loop_new (NULL, 10);
  g_autoptr (GVariant) before = NULL;
  g_autoptr (GVariant) after = NULL;

  make_loop_on_canvas (10);
  play_game (pierre_game_loop_get_timeline (loop));
  pierre_game_loop_run_for (loop, 100);
  before = save_any (loop);

  if (tied)
    pierre_gtk_cancel_with_widget (PIERRE_MEMBER (pierre_game_loop_get_timeline (loop)), canvas);

  end ();
  assert_saved (loop, GAME);
  run_idles ();
  g_assert_null (pierre_timeline_lookup (pierre_game_loop_get_timeline (loop), "fuse"));
  after = save_any (loop);
  g_assert_cmpvariant (after, before);

  set_up_game (pierre_game_loop_get_timeline (next));
  g_assert_true (restore_any (next, after, NULL));
  assert_saved (next, GAME);
  finish_loop ();
}

static void
check_save_of_a_loop (void (*end) (void))
{
  check_game_save (end, FALSE);
}

static void
check_save_of_a_tied_loop (void (*end) (void))
{
  check_game_save (end, TRUE);
}

static void
check_save_of_a_timeline (void (*end) (void))
{
  g_autoptr (PierreTimeline) timeline = g_object_ref (pierre_gtk_get_timeline (canvas));
  g_autoptr (PierreTimeline) group = g_object_ref (pierre_timeline_group (timeline));

  play_game (group);
  end ();
  add_timer (timeline, "late");
  run_idles ();
  assert_saved (timeline, GAME);
  assert_saved (group, GAME);
}

static void
test_members_that_end_alone_keep_their_places (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (GVariant) before = NULL;
  g_autoptr (GVariant) after = NULL;

  play_game (timeline);
  pierre_timeline_advance (timeline, 100);
  before = save_any (timeline);
  pierre_gtk_cancel_with_widget (pierre_timeline_lookup (timeline, "foes"), canvas);
  pierre_gtk_cancel_with_widget (pierre_timeline_lookup (timeline, "fuse"), canvas);
  gtk_window_destroy (window);
  after = save_any (timeline);
  g_assert_cmpvariant (after, before);
}

/* A page has a countdown, which is on the timeline, in an unnamed group, or in a named one. */
static gpointer
open_page (PierreTimeline *timeline, guint layout, double ms)
{
  GtkWidget *page = gtk_drawing_area_new ();
  gpointer home =
      layout > 0 ? named (pierre_timeline_group (timeline), layout > 1 ? "page" : NULL) : timeline;
  gpointer countdown = named (pierre_timeline_after (home, ms), "countdown");

  pierre_gtk_cancel_with_widget (layout > 0 ? home : countdown, page);
  gtk_stack_add_named (stack, page, "page");

  return countdown;
}

static void
close_page (void)
{
  gtk_stack_remove (stack, gtk_stack_get_child_by_name (stack, "page"));
}

static void
test_a_new_page_takes_over_the_names_of_the_old (void)
{
  static const char *const saves[][2] = {
    { "countdown", "!countdown" },
    { "countdown", "!countdown" },
    { "page >countdown", "page >!countdown" },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (saves); i++)
    {
      g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
      G_GNUC_UNUSED g_autoptr (GtkWidget) old = NULL;
      g_autoptr (GVariant) state = NULL;
      guint layout = i / 2, cancelled = i % 2;
      gpointer countdown, first = NULL;

      g_set_weak_pointer (&first, open_page (timeline, layout, 100));
      old = g_object_ref (gtk_stack_get_child_by_name (stack, "page"));
      close_page ();
      countdown = open_page (timeline, layout, 200);
      run_idles ();
      g_assert_null (first);

      if (cancelled)
        pierre_member_cancel (countdown);

      close_page ();
      assert_saved (timeline, saves[layout][cancelled]);
      state = save_any (timeline);
      countdown = open_page (timeline, layout, 300);
      g_assert_true (restore_any (timeline, state, NULL));
      g_assert_cmpfloat (pierre_timer_get_remaining_ms (countdown), ==, cancelled ? 300 : 200);
      close_page ();
    }
}

static void
test_last_states_go_with_their_name_or_their_game (void)
{
  g_autoptr (PierreGameLoop) game = pierre_game_loop_new (NULL, 10);
  g_autoptr (GVariant) empty = save_any (game);
  PierreTimeline *timeline = pierre_game_loop_get_timeline (game);

  for (guint way = 0; way < 3; way++)
    {
      GtkWidget *other = gtk_window_new ();
      PierreTimeline *group;

      play_game (timeline);
      pierre_gtk_cancel_with_widget (PIERRE_MEMBER (timeline), other);
      gtk_window_destroy (GTK_WINDOW (other));

      group = pierre_timeline_group (timeline);
      pierre_timeline_remove (group, add_timer (group, "foes"));
      pierre_member_cancel (PIERRE_MEMBER (timeline));
      assert_saved (game, "fuse wave");

      if (way == 0)
        pierre_timeline_clear (timeline);
      else if (way == 1)
        pierre_game_loop_reset (game);
      else
        g_assert_true (restore_any (game, empty, NULL));

      assert_saved (game, "");
    }
}

static void
test_only_a_save_warns_of_a_shared_name (void)
{
  g_autoptr (PierreTimeline) timeline = g_object_ref (pierre_gtk_get_timeline (canvas));
  gpointer foes = named (pierre_timeline_group (timeline), "foes");

  for (guint i = 0; i < 3; i++)
    {
      gpointer foe = pierre_timeline_group (foes);

      add_timer (foe, "gun");

      if (i > 0)
        pierre_gtk_cancel_with_widget (foe, GTK_WIDGET (window));
    }

  gtk_window_destroy (window);
  g_test_expect_message ("Pierre", G_LOG_LEVEL_WARNING, "*“gun”*");
  assert_saved (timeline, "foes");
  g_test_assert_expected_messages ();
}

static void
test_what_a_restore_has_cancelled_goes_too (void)
{
  g_autoptr (PierreTimeline) timeline = g_object_ref (pierre_gtk_get_timeline (canvas));
  g_autoptr (GVariant) state = NULL;
  gpointer bomb = NULL;

  pierre_member_cancel (add_timer (timeline, "bomb"));
  state = save_any (timeline);
  g_set_weak_pointer (&bomb, add_timer (timeline, "bomb"));
  g_assert_true (restore_any (timeline, state, NULL));
  g_assert_nonnull (bomb);
  gtk_window_destroy (window);
  g_assert_null (bomb);
  assert_saved (timeline, "!bomb");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/widget-end/a-late-call-may-be-the-first-use",
                   test_a_late_call_may_be_the_first_use);
  add_window_test ("/widget-end/the-timeline-works-again-in-a-living-window",
                   test_the_timeline_works_again_in_a_living_window);
  add_window_test ("/widget-end/a-move-to-another-box-loses-nothing",
                   test_a_move_to_another_box_loses_nothing);
  add_window_test ("/widget-end/a-move-to-another-window-loses-nothing",
                   test_a_move_to_another_window_loses_nothing);
  add_window_test ("/widget-end/a-move-from-a-window-that-then-goes-loses-nothing",
                   test_a_move_from_a_window_that_then_goes_loses_nothing);
  add_window_test ("/widget-end/a-move-does-not-pause-a-loop", test_a_move_does_not_pause_a_loop);
  add_window_test ("/widget-end/a-widget-that-stays-out-ends-with-its-last-window",
                   test_a_widget_that_stays_out_ends_with_its_last_window);
  add_window_test ("/widget-end/a-timeline-that-outlives-its-loop-ends-too",
                   test_a_timeline_that_outlives_its_loop_ends_too);
  add_window_test ("/widget-end/a-game-goes-on-in-a-new-window",
                   test_a_game_goes_on_in_a_new_window);
  add_window_test ("/widget-end/members-that-end-alone-keep-their-places",
                   test_members_that_end_alone_keep_their_places);
  add_window_test ("/widget-end/last-states-go-with-their-name-or-their-game",
                   test_last_states_go_with_their_name_or_their_game);
  add_window_test ("/widget-end/only-a-save-warns-of-a-shared-name",
                   test_only_a_save_warns_of_a_shared_name);
  add_window_test ("/widget-end/what-a-restore-has-cancelled-goes-too",
                   test_what_a_restore_has_cancelled_goes_too);
  add_window_test ("/widget-end/a-late-wait-may-outlive-the-widget",
                   test_a_late_wait_may_outlive_the_widget);
  add_window_test ("/widget-end/an-earlier-window-does-not-end-a-widget",
                   test_an_earlier_window_does_not_end_a_widget);
  add_window_test ("/widget-end/a-new-page-takes-over-the-names-of-the-old",
                   test_a_new_page_takes_over_the_names_of_the_old);

  add_ending_tests ("/widget-end/late-first-call", check_late_first_call);
  add_ending_tests ("/widget-end/late-additions", check_late_additions);
  add_ending_tests ("/widget-end/loop", check_loop_ending);
  add_ending_tests ("/widget-end/save-of-a-loop", check_save_of_a_loop);
  add_ending_tests ("/widget-end/save-of-a-tied-loop", check_save_of_a_tied_loop);
  add_ending_tests ("/widget-end/save-of-a-timeline", check_save_of_a_timeline);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "played-loop.h"

#define CANVAS_SIZE 50

#define is_offscreen() pierre_game_loop_is_paused_for (loop, "offscreen")

/* A scrolled window of 100 pixels square, with @child at the start of 1000. */
static GtkWidget *
new_scroller (GtkWidget *child)
{
  GtkWidget *scroller = gtk_scrolled_window_new ();
  GtkWidget *fixed = gtk_fixed_new ();

  gtk_widget_set_size_request (scroller, 100, 100);
  gtk_widget_set_size_request (fixed, 1000, 1000);
  gtk_fixed_put (GTK_FIXED (fixed), child, 0, 0);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), fixed);

  /* Scroll bars that fade have timeouts of their own. */
  gtk_scrolled_window_set_overlay_scrolling (GTK_SCROLLED_WINDOW (scroller), FALSE);
  gtk_scrolled_window_set_policy (GTK_SCROLLED_WINDOW (scroller), GTK_POLICY_EXTERNAL,
                                  GTK_POLICY_EXTERNAL);

  return scroller;
}

static void
scroll (GtkWidget *scroller, double x, double y)
{
  gtk_adjustment_set_value (gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (scroller)),
                            x);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)),
                            y);
}

/* Returns a reference. */
static GtkWidget *
take_canvas (void)
{
  GtkWidget *taken = g_object_ref (canvas);

  gtk_stack_remove (stack, taken);
  gtk_widget_set_size_request (taken, CANVAS_SIZE, CANVAS_SIZE);

  return taken;
}

static void
begin (GtkWidget *content)
{
  gtk_window_set_child (window, content);
  make_loop_on_canvas (10);
  pierre_gtk_widget_loop_set_pause_when_offscreen (PIERRE_GTK_WIDGET_LOOP (loop), TRUE);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  gtk_window_present (window);
}

static GtkWidget *
begin_in_scroller (void)
{
  g_autoptr (GtkWidget) taken = take_canvas ();
  GtkWidget *scroller = new_scroller (taken);

  begin (scroller);
  await_more_frames (3);

  return scroller;
}

static void
assert_goes_offscreen (void)
{
  guint frames_before;

  run_until (is_offscreen ());
  frames_before = frames->len;
  assert_asleep (100);
  g_assert_cmpuint (frames->len, ==, frames_before);
}

static void
assert_plays (void)
{
  await_more_frames (4);
  g_assert_false (is_offscreen ());
}

static void
test_it_pauses_only_when_wholly_out_of_view (void)
{
  GtkWidget *scroller = begin_in_scroller ();
  guint frames_before;

  scroll (scroller, CANVAS_SIZE - 1, CANVAS_SIZE - 1);
  assert_plays ();
  scroll (scroller, 0, CANVAS_SIZE);
  assert_goes_offscreen ();

  frames_before = frames->len;
  scroll (scroller, 0, 0);
  assert_plays ();
  g_assert_cmpfloat (get_frame_delta_ms (frames_before), ==, 0);

  scroll (scroller, CANVAS_SIZE, 0);
  assert_goes_offscreen ();
  finish_loop ();
}

static void
test_the_property_takes_effect_at_once (void)
{
  scroll (begin_in_scroller (), 0, 500);
  assert_goes_offscreen ();
  note_signal (loop, "notify::pause-when-offscreen", "notified");

  g_object_set (loop, "pause-when-offscreen", FALSE, NULL);
  g_object_set (loop, "pause-when-offscreen", FALSE, NULL);
  assert_notes ("notified");
  assert_plays ();

  g_object_set (loop, "pause-when-offscreen", TRUE, NULL);
  assert_notes ("notified");
  g_assert_true (is_offscreen ());
  finish_loop ();
}

static void
test_an_apps_own_reason_of_that_name_stays (void)
{
  make_loop_on_canvas (10);
  pierre_game_loop_pause (loop, "offscreen");
  show_and_start_loop ();
  g_assert_true (is_offscreen ());
  finish_loop ();
}

static void
test_either_of_two_nested_scrollers_hides_it (void)
{
  g_autoptr (GtkWidget) taken = take_canvas ();
  GtkWidget *inner = new_scroller (taken);
  GtkWidget *outer = new_scroller (inner);

  begin (outer);
  assert_plays ();
  scroll (inner, 0, 500);
  assert_goes_offscreen ();
  scroll (inner, 0, 0);
  assert_plays ();

  /* The inner one is still partly in view, but not the part that has the canvas. */
  scroll (outer, 0, CANVAS_SIZE + 10);
  assert_goes_offscreen ();
  scroll (outer, 0, 0);
  assert_plays ();
  finish_loop ();
}

static void
test_a_bare_viewport_hides_it (void)
{
  g_autoptr (GtkWidget) taken = take_canvas ();
  GtkWidget *viewport = gtk_viewport_new (NULL, NULL);
  GtkWidget *fixed = gtk_fixed_new ();

  gtk_widget_set_size_request (fixed, 100, 100);
  gtk_fixed_put (GTK_FIXED (fixed), taken, 0, 0);
  gtk_viewport_set_child (GTK_VIEWPORT (viewport), fixed);
  begin (viewport);
  assert_plays ();

  gtk_fixed_move (GTK_FIXED (fixed), canvas, 0, -CANVAS_SIZE);
  assert_goes_offscreen ();
  finish_loop ();
}

static void
test_a_move_without_scrolling_counts (void)
{
  begin_in_scroller ();
  gtk_fixed_move (GTK_FIXED (gtk_widget_get_parent (canvas)), canvas, 0, 700);
  assert_goes_offscreen ();
  gtk_fixed_move (GTK_FIXED (gtk_widget_get_parent (canvas)), canvas, 0, 0);
  assert_plays ();
  finish_loop ();
}

static void
test_it_follows_the_widget_to_another_parent_and_window (void)
{
  g_autoptr (GtkWidget) moved = g_object_ref (canvas);
  GtkWindow *other = GTK_WINDOW (gtk_window_new ());
  GtkWidget *scroller;

  scroll (begin_in_scroller (), 0, 500);
  assert_goes_offscreen ();

  gtk_fixed_remove (GTK_FIXED (gtk_widget_get_parent (moved)), moved);
  scroller = new_scroller (moved);
  gtk_window_set_child (other, scroller);
  gtk_window_present (other);
  assert_plays ();

  scroll (scroller, 0, 500);
  assert_goes_offscreen ();
  gtk_window_destroy (other);
  finish_loop ();
}

static void
test_hiding_and_showing_out_of_view_never_resumes (void)
{
  scroll (begin_in_scroller (), 0, 500);
  assert_goes_offscreen ();
  note_signal (loop, "notify::paused", "changed");

  gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
  gtk_window_present (window);
  assert_goes_offscreen ();
  assert_notes ("");
  finish_loop ();
}

static void
test_a_widget_of_no_size_has_a_place (void)
{
  GtkWidget *scroller = begin_in_scroller ();

  gtk_widget_set_size_request (canvas, 0, 0);
  assert_plays ();
  scroll (scroller, 0, 500);
  assert_goes_offscreen ();
  finish_loop ();
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *child = gtk_list_item_get_position (item) == 0 ? canvas : gtk_drawing_area_new ();

  gtk_widget_set_size_request (child, CANVAS_SIZE, CANVAS_SIZE);
  gtk_list_item_set_child (item, child);
}

/* A list view keeps rows that are out of view. GTK 4.8 leaves them mapped, and later ones may not. */
static void
test_a_row_of_a_list_view_pauses (void)
{
  G_GNUC_UNUSED g_autoptr (GtkWidget) taken = take_canvas ();
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkStringList *rows = gtk_string_list_new (NULL);
  GtkWidget *scroller = new_scroller (gtk_drawing_area_new ());

  for (guint i = 0; i < 50; i++)
    gtk_string_list_append (rows, "");

  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  gtk_scrolled_window_set_child (
      GTK_SCROLLED_WINDOW (scroller),
      gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (rows))),
                         factory));
  begin (scroller);
  assert_plays ();

  scroll (scroller, 0, 500);
  run_until (pierre_game_loop_get_paused (loop));
  assert_asleep (100);
  scroll (scroller, 0, 0);
  assert_plays ();
  finish_loop ();
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/offscreen/it-pauses-only-when-wholly-out-of-view",
                   test_it_pauses_only_when_wholly_out_of_view);
  add_window_test ("/offscreen/the-property-takes-effect-at-once",
                   test_the_property_takes_effect_at_once);
  add_window_test ("/offscreen/an-apps-own-reason-of-that-name-stays",
                   test_an_apps_own_reason_of_that_name_stays);
  add_window_test ("/offscreen/either-of-two-nested-scrollers-hides-it",
                   test_either_of_two_nested_scrollers_hides_it);
  add_window_test ("/offscreen/a-bare-viewport-hides-it", test_a_bare_viewport_hides_it);
  add_window_test ("/offscreen/a-move-without-scrolling-counts",
                   test_a_move_without_scrolling_counts);
  add_window_test ("/offscreen/it-follows-the-widget-to-another-parent-and-window",
                   test_it_follows_the_widget_to_another_parent_and_window);
  add_window_test ("/offscreen/hiding-and-showing-out-of-view-never-resumes",
                   test_hiding_and_showing_out_of_view_never_resumes);
  add_window_test ("/offscreen/a-widget-of-no-size-has-a-place",
                   test_a_widget_of_no_size_has_a_place);
  add_window_test ("/offscreen/a-row-of-a-list-view-pauses", test_a_row_of_a_list_view_pauses);

  return g_test_run ();
}

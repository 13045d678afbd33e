/* SPDX-License-Identifier: MIT */

#include "window.h"

static PierreTickSource *source;
static GPtrArray *ticks;

#define is_suspended()                                   \
  pierre_gtk_animation_frame_tick_source_get_suspended ( \
      PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (source))
#define delta_of(index) pierre_tick_info_get_delta_ms (ticks->pdata[index])

static void
begin (void)
{
  source = PIERRE_TICK_SOURCE (pierre_gtk_animation_frame_tick_source_new (canvas));
  ticks = keep_ticks (source, "tick");
  pierre_tick_source_start (source);
}

static void
finish (void)
{
  pierre_tick_source_stop (source);
  g_assert_finalize_object (g_steal_pointer (&source));
  g_clear_pointer (&ticks, g_ptr_array_unref);
}

static void
await_ticks (guint count)
{
  guint goal = ticks->len + count;

  run_until (ticks->len >= goal);
}

static void
keep_frame_time (GArray *times)
{
  gint64 time_us = gdk_frame_clock_get_frame_time (gtk_widget_get_frame_clock (canvas));

  g_array_append_val (times, time_us);
}

static void
test_deltas_are_frame_times (void)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (gint64));

  begin ();
  on (source, "tick", keep_frame_time, times);
  g_assert_true (is_suspended ());
  gtk_window_present (window);
  await_ticks (10);

  g_assert_cmpint (pierre_tick_info_get_kind (ticks->pdata[0]), ==, PIERRE_TICK_KIND_VARIABLE);
  g_assert_cmpfloat (delta_of (0), ==, 0);

  for (guint i = 1; i < ticks->len; i++)
    assert_ms (delta_of (i),
               (double) (g_array_index (times, gint64, i) - g_array_index (times, gint64, i - 1)) /
                   1000);

  finish ();
}

static void
test_stopping_cancels_the_frame_and_forgets_the_baseline (void)
{
  guint count;

  begin ();
  pierre_tick_source_start (source);
  gtk_window_present (window);
  await_ticks (3);

  pierre_tick_source_stop (source);
  pierre_tick_source_stop (source);
  count = ticks->len;
  assert_asleep (100);
  g_assert_cmpuint (ticks->len, ==, count);

  pierre_tick_source_start (source);
  await_ticks (1);
  g_assert_cmpfloat (delta_of (count), ==, 0);
  g_assert_cmpint (pierre_tick_info_get_tick_number (ticks->pdata[count]), ==, count);
  finish ();
}

static void
test_suspended_tells_while_stopped (void)
{
  begin ();
  pierre_tick_source_stop (source);
  note_notifications (source);
  gtk_window_present (window);
  run_until (!is_suspended ());
  gtk_widget_set_visible (canvas, FALSE);
  g_assert_true (is_suspended ());
  assert_notes ("suspended suspended");
  finish ();
}

static void
test_it_follows_the_widget_to_another_window (void)
{
  GtkWindow *other;

  begin ();
  gtk_window_present (window);
  await_ticks (3);

  other = move_canvas_to_new_window ();
  gtk_window_destroy (window);
  await_ticks (5);

  for (guint i = 0; i < ticks->len; i++)
    g_assert_cmpfloat (delta_of (i), >=, 0);

  gtk_window_destroy (other);
  g_assert_false (pierre_tick_source_get_running (source));
  finish ();
}

static void
test_it_runs_on_a_window_with_no_owner_or_handler (void)
{
  PierreTickSource *unowned =
      PIERRE_TICK_SOURCE (pierre_gtk_animation_frame_tick_source_new (GTK_WIDGET (window)));

  g_object_add_weak_pointer (G_OBJECT (unowned), (gpointer *) &unowned);
  pierre_tick_source_start (unowned);
  g_object_unref (unowned);
  gtk_window_present (window);
  run_until (pierre_tick_source_get_tick_number (unowned) > 3);

  gtk_window_destroy (window);
  g_assert_null (unowned);
}

static void
test_it_outlives_a_window_that_is_its_widget (void)
{
  g_autoptr (PierreGtkAnimationFrameTickSource) held =
      pierre_gtk_animation_frame_tick_source_new (GTK_WIDGET (window));

  gtk_window_present (window);
  close_window ();
  g_assert_null (pierre_gtk_animation_frame_tick_source_get_widget (held));
}

static void
check_hiding (const Hiding *hiding)
{
  guint count;

  begin ();
  gtk_window_present (window);
  await_ticks (3);

  hiding->hide ();
  run_until (is_suspended ());
  count = ticks->len;
  assert_asleep (300);
  g_assert_cmpuint (ticks->len, ==, count);
  g_assert_true (pierre_tick_source_get_running (source));

  /* Frame time is smoothed, and may be off by a frame or two. */
  hiding->show ();
  await_ticks (1);
  g_assert_cmpfloat (delta_of (count), >, 250);
  finish ();
}

static void
check_ending (void (*end) (void))
{
  begin ();
  gtk_window_present (window);
  await_ticks (3);

  end ();
  g_assert_false (pierre_tick_source_get_running (source));
  g_assert_true (is_suspended ());
  finish ();
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  add_hiding_tests ("/frame-source/hiding", check_hiding);
  add_ending_tests ("/frame-source/ending", check_ending);

  add_window_test ("/frame-source/deltas-are-frame-times", test_deltas_are_frame_times);
  add_window_test ("/frame-source/stopping-cancels-the-frame-and-forgets-the-baseline",
                   test_stopping_cancels_the_frame_and_forgets_the_baseline);
  add_window_test ("/frame-source/suspended-tells-while-stopped",
                   test_suspended_tells_while_stopped);
  add_window_test ("/frame-source/it-follows-the-widget-to-another-window",
                   test_it_follows_the_widget_to_another_window);
  add_window_test ("/frame-source/it-runs-on-a-window-with-no-owner-or-handler",
                   test_it_runs_on_a_window_with_no_owner_or_handler);
  add_window_test ("/frame-source/it-outlives-a-window-that-is-its-widget",
                   test_it_outlives_a_window_that_is_its_widget);

  return g_test_run ();
}

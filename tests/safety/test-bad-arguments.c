/* SPDX-License-Identifier: MIT */

/* A method that refuses an argument logs a critical that names it, and loses nothing. */

#include "support.h"

static const double bad_times[] = { NAN, INFINITY, -INFINITY, -1, -5e-324, 1.001e12, 1e300 };
static const char *const bad_properties[] = { "no-such", "value", "easing", "member-name", "" };

static void
assert_n_members (PierreTimeline *timeline, guint expected)
{
  g_autoptr (GPtrArray) members = pierre_timeline_list_members (timeline);

  g_assert_cmpuint (members->len, ==, expected);
}

static void
test_timer_sets (void)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();

  pierre_timer_set_start (set, 7, 30);

  for (guint i = 0; i < G_N_ELEMENTS (bad_times); i++)
    {
      assert_critical ("*_start: ms is*", pierre_timer_set_start (set, 7, bad_times[i]));
      assert_critical ("*_start_repeating: ms is*",
                       pierre_timer_set_start_repeating (set, 7, bad_times[i]));
    }

  g_assert_cmpfloat (pierre_timer_set_get_remaining_ms (set, 7), ==, 30);
  g_assert_cmpuint (pierre_timer_set_tick (set, 100), ==, 1);
}

static void
test_markers (void)
{
  g_autoptr (PierrePlayback) playback = pierre_playback_new (PIERRE_MAX_DURATION_MS);

  for (guint i = 0; i < G_N_ELEMENTS (bad_times); i++)
    assert_critical ("*at_ms is*", pierre_playback_add_marker (playback, "bad", bad_times[i]));

  assert_critical ("*name*", pierre_playback_add_marker (playback, NULL, 1));
  assert_critical ("*name*", pierre_playback_add_marker (playback, "\xff", 1));
  assert_critical ("*name*", pierre_playback_remove_markers (playback, NULL));

  /* No signal could have these as its name, but a detail can be anything. */
  pierre_playback_add_marker (playback, "", 1);
  pierre_playback_add_marker (playback, "a::b é", 2);
  note_signal (playback, "marker", "any");
  note_signal (playback, "marker::a::b é", "detailed");
  pierre_playback_tick (playback, PIERRE_MAX_DURATION_MS);
  assert_notes ("any any detailed");
}

static void
test_animations (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (GObject) object = G_OBJECT (pierre_tween_new (0, 0, 1));

  pierre_timeline_animate (timeline, object, "value-to", 8, 10);

  for (guint i = 0; i < G_N_ELEMENTS (bad_times); i++)
    {
      double bad = bad_times[i];

      assert_critical ("*animate: duration_ms is*", g_assert_null (pierre_timeline_animate (
                                                        timeline, object, "value-to", 1, bad)));

      if (!isfinite (bad))
        assert_critical ("*animate: value_to is*", g_assert_null (pierre_timeline_animate (
                                                       timeline, object, "value-to", bad, 1)));
    }

  for (guint i = 0; i < G_N_ELEMENTS (bad_properties); i++)
    assert_critical (
        "*animate: PierreTween has no property*",
        g_assert_null (pierre_timeline_animate (timeline, object, bad_properties[i], 1, 1)));

  assert_n_members (timeline, 1);
  pierre_timeline_advance (timeline, 10);
  g_assert_cmpfloat (pierre_tween_get_value_to (PIERRE_TWEEN (object)), ==, 8);
}

static void
assert_clip_refused (gpointer sequence,
                     const char *pattern,
                     GObject *object,
                     const char *property,
                     double value_to,
                     double ms,
                     PierreEasing easing)
{
  assert_critical (pattern,
                   pierre_tween_sequence_append (sequence, object, property, value_to, ms, easing));
  assert_critical (pattern,
                   pierre_tween_sequence_join (sequence, object, property, value_to, ms, easing));
  assert_critical (
      pattern, pierre_tween_sequence_insert (sequence, 3, object, property, value_to, ms, easing));
}

/* A refused clip takes nothing over, and is not the one that the next joins. */
static void
test_clips (void)
{
  const PierreEasing linear = PIERRE_EASING_LINEAR;
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (GObject) object = G_OBJECT (pierre_tween_new (0, 0, 1));
  gpointer sequence = pierre_timeline_sequence (timeline);

  pierre_timeline_animate (timeline, object, "value-to", 8, 10);
  pierre_tween_sequence_append_pause (sequence, 20);
  note_notifications (sequence);

  for (guint i = 0; i < G_N_ELEMENTS (bad_times); i++)
    {
      double bad = bad_times[i];

      assert_clip_refused (sequence, "*: duration_ms is*", object, "value-to", 1, bad, linear);
      assert_critical (
          "*insert: start_ms is*",
          pierre_tween_sequence_insert (sequence, bad, object, "value-to", 1, 1, linear));
      assert_critical ("*append_pause: ms is*", pierre_tween_sequence_append_pause (sequence, bad));

      if (!isfinite (bad))
        assert_clip_refused (sequence, "*: value_to is*", object, "value-to", bad, 1, linear);
    }

  for (guint i = 0; i < G_N_ELEMENTS (bad_properties); i++)
    assert_clip_refused (sequence, "*PierreTween has no property*", object, bad_properties[i], 1, 1,
                         linear);

  assert_clip_refused (sequence, "*object*", NULL, "value-to", 1, 1, linear);
  assert_clip_refused (sequence, "*property*", object, NULL, 1, 1, linear);
  assert_clip_refused (sequence, "*easing is*", object, "value-to", 1, 1, 1000);

  /* These would end beyond the longest duration. */
  assert_critical ("*append: duration_ms is*",
                   pierre_tween_sequence_append (sequence, object, "value-to", 1,
                                                 PIERRE_MAX_DURATION_MS, linear));
  assert_critical ("*append_pause: ms is*",
                   pierre_tween_sequence_append_pause (sequence, PIERRE_MAX_DURATION_MS));
  assert_notes ("");

  pierre_tween_sequence_join (sequence, object, "value-from", 4, 20, linear);
  pierre_timeline_advance (timeline, 10);
  g_assert_cmpfloat (pierre_tween_get_value_to (PIERRE_TWEEN (object)), ==, 8);
  g_assert_cmpfloat (pierre_tween_get_value_from (PIERRE_TWEEN (object)), ==, 2);
  g_free (take_notes ());
}

/* The distance between the two is more than a double can hold. */
static void
test_the_widest_tween (void)
{
  g_autoptr (GEnumClass) easings = g_type_class_ref (PIERRE_TYPE_EASING);

  for (guint easing = 0; easing < easings->n_values; easing++)
    {
      g_autoptr (PierreTween) tween = pierre_tween_new (-G_MAXDOUBLE, G_MAXDOUBLE, 20);

      pierre_tween_set_easing (tween, easing);

      for (guint i = 0; i < 20; i++)
        {
          g_assert_true (isfinite (pierre_tween_get_value (tween)));
          pierre_playback_tick (PIERRE_PLAYBACK (tween), 1);
        }

      g_assert_cmpfloat (pierre_tween_get_value (tween), ==, G_MAXDOUBLE);
    }
}

static void
on_wait_over (GObject *timeline, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  if (pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, &error))
    note ("over");
  else
    note (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT) ? "refused" : "other");
}

static void
test_waits (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (PierrePlayback) playback = pierre_playback_new (1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (bad_times); i++)
    {
      assert_critical (
          "*wait_async: ms is*",
          pierre_timeline_wait_async (timeline, bad_times[i], NULL, on_wait_over, NULL));
      assert_notes ("");
      g_main_context_iteration (NULL, FALSE);
      assert_notes ("refused");
    }

  assert_critical ("*result*", g_assert_false (pierre_playback_wait_finish (
                                   playback, G_ASYNC_RESULT (task), NULL)));
  assert_critical ("*result*", g_assert_false (pierre_timeline_wait_finish (
                                   timeline, G_ASYNC_RESULT (task), NULL)));

  pierre_timeline_wait_async (timeline, 1, NULL, NULL, NULL);
  pierre_timeline_wait_async (timeline, 1, NULL, on_wait_over, NULL);
  pierre_timeline_advance (timeline, PIERRE_MAX_DURATION_MS);
  assert_notes ("over");
}

static void
test_names (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (PierreMember) outsider = g_object_new (PIERRE_TYPE_TIMER, "member-name", "a", NULL);
  gpointer first = pierre_timeline_after (timeline, 10);
  gpointer second = pierre_timeline_group (timeline);

  pierre_member_set_member_name (first, "a");
  pierre_member_set_member_name (second, "b");

  assert_critical ("*member-name*a*taken*", pierre_member_set_member_name (second, "a"));
  assert_critical ("*member_name*", pierre_member_set_member_name (second, "\xff"));
  assert_critical ("*member-name*a*taken*", pierre_timeline_add (timeline, outsider));
  assert_critical ("*name*", g_assert_null (pierre_timeline_lookup (timeline, NULL)));

  g_assert_true (pierre_timeline_lookup (timeline, "a") == first);
  g_assert_true (pierre_timeline_lookup (timeline, "b") == second);
  assert_n_members (timeline, 2);
}

static void
test_trees (void)
{
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_autoptr (PierreMember) root = PIERRE_MEMBER (pierre_timeline_new (NULL));
  g_autoptr (PierreTimeline) other = pierre_timeline_new (source);
  gpointer deepest = root;

  for (guint depth = 0; depth < 64; depth++)
    deepest = pierre_timeline_group (deepest);

  assert_critical ("*depth is 65*", g_assert_null (pierre_timeline_group (deepest)));
  assert_critical ("*depth is 65*", pierre_timeline_add (other, root));
  assert_critical ("*cycle*", pierre_timeline_add (deepest, root));
  assert_critical ("*cycle*", pierre_timeline_add (PIERRE_TIMELINE (root), root));
  assert_critical ("*source*", pierre_timeline_add (PIERRE_TIMELINE (root), PIERRE_MEMBER (other)));
  assert_critical ("*source*", pierre_timeline_set_source (deepest, source));
  assert_critical ("*already*", pierre_timeline_add (other, deepest));
  assert_critical ("*not on this*", pierre_timeline_remove (PIERRE_TIMELINE (root), deepest));
  assert_critical ("*by hand*", pierre_timeline_advance (deepest, 1));

  assert_n_members (other, 0);
  assert_n_members (PIERRE_TIMELINE (root), 1);
  note_signal (pierre_timeline_after (deepest, 10), "timeout", "timeout");
  pierre_timeline_advance (PIERRE_TIMELINE (root), 10);
  assert_notes ("timeout");
}

static void
test_calendars (void)
{
  g_autoptr (PierreCalendarTickSource) source =
      pierre_calendar_tick_source_new_daily (23, 59, PIERRE_WEEKDAYS_SUNDAY);
  g_autoptr (PierreCalendarTickSource) other = NULL;

  pierre_calendar_tick_source_set_second (source, 59);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  note_notifications (source);

  assert_critical ("*hour is -1*", pierre_calendar_tick_source_set_hour (source, -1));
  assert_critical ("*hour is 24*", pierre_calendar_tick_source_set_hour (source, 24));
  assert_critical ("*minute is -1*", pierre_calendar_tick_source_set_minute (source, -1));
  assert_critical ("*minute is 60*", pierre_calendar_tick_source_set_minute (source, 60));
  assert_critical ("*second is -1*", pierre_calendar_tick_source_set_second (source, -1));
  assert_critical ("*second is 60*", pierre_calendar_tick_source_set_second (source, 60));
  assert_critical ("*weekdays is 128*", pierre_calendar_tick_source_set_weekdays (source, 128));
  assert_critical ("*hour is 24*", other = pierre_calendar_tick_source_new_daily (24, 5, 0));

  g_assert_cmpint (pierre_calendar_tick_source_get_hour (source), ==, 23);
  g_assert_cmpint (pierre_calendar_tick_source_get_minute (source), ==, 59);
  g_assert_cmpint (pierre_calendar_tick_source_get_second (source), ==, 59);
  g_assert_cmpint (pierre_calendar_tick_source_get_weekdays (source), ==, PIERRE_WEEKDAYS_SUNDAY);
  g_assert_null (pierre_calendar_tick_source_get_date_time (source));
  g_assert_null (pierre_calendar_tick_source_get_time_zone (source));
  g_assert_cmpint (pierre_calendar_tick_source_get_hour (other), ==, 0);

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  assert_notes ("running");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/bad-arguments/timer-sets", test_timer_sets);
  g_test_add_func ("/bad-arguments/markers", test_markers);
  g_test_add_func ("/bad-arguments/animations", test_animations);
  g_test_add_func ("/bad-arguments/clips", test_clips);
  g_test_add_func ("/bad-arguments/the-widest-tween", test_the_widest_tween);
  g_test_add_func ("/bad-arguments/waits", test_waits);
  g_test_add_func ("/bad-arguments/names", test_names);
  g_test_add_func ("/bad-arguments/trees", test_trees);
  g_test_add_func ("/bad-arguments/calendars", test_calendars);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "member-tree.h"

/* Each test runs twice: with the playback ticked by hand, and with it on a timeline. */
static PierrePlayback *playback;
static gboolean by_hand;

#define get_position_ms() pierre_playback_get_position_ms (playback)
#define add_marker(name, at_ms) pierre_playback_add_marker (playback, name, at_ms)
#define set_mode(mode) pierre_playback_set_repeat_mode (playback, PIERRE_REPEAT_MODE_##mode)

static void
tick (double dt_ms)
{
  if (by_hand)
    pierre_playback_tick (playback, dt_ms);
  else
    advance (dt_ms);
}

static void
note_marker (gpointer unused, const char *name)
{
  note ("%s@%g", name, get_position_ms ());
}

static void
assert_times (const char *expected, GString *times)
{
  if (!by_hand)
    g_assert_cmpstr (times->str, ==, expected);
}

static void
append_now (GString *times)
{
  g_string_append_printf (times, "%g ", pierre_timeline_get_now_ms (root));
}

static void
test_a_loop_carries_its_overshoot (void)
{
  g_autoptr (GString) times = g_string_new (NULL);

  set_mode (LOOP);
  add_marker ("m", 30);
  on (playback, "marker::m", append_now, times);
  tick (250);

  assert_notes ("m@30 end m@30 end m@30");
  assert_times ("30 130 230 ", times);
  g_assert_cmpfloat (get_position_ms (), ==, 50);
}

static void
test_alternating_turns_round (void)
{
  g_autoptr (GString) times = g_string_new (NULL);

  set_mode (ALTERNATE);
  add_marker ("m", 30);
  add_marker ("edge", 100);
  add_marker ("beyond", 101);
  on (playback, "marker::m", append_now, times);
  note_signal (playback, "notify::speed", "turn");
  tick (250);

  assert_notes ("m@30 edge@100 end turn m@30 end turn m@30");
  assert_times ("30 170 230 ", times);
  g_assert_cmpfloat (get_position_ms (), ==, 50);
  g_assert_cmpfloat (pierre_playback_get_speed (playback), ==, 1);
}

static void
test_a_pause_holds_it_on_the_marker (void)
{
  pierre_playback_set_duration_ms (playback, 1000);
  add_marker ("a", 200);
  add_marker ("b", 200);
  on (playback, "marker::a", pause_member, playback);
  tick (500);
  assert_notes ("a@200");
  g_assert_cmpfloat (get_position_ms (), ==, 200);

  resume_member (playback);
  tick (10);
  assert_notes ("b@200");
  g_assert_cmpfloat (get_position_ms (), ==, 210);
}

static void
test_once_finishes_until_it_is_moved (void)
{
  note_signal (playback, "notify::finished", "finished");
  tick (150);
  tick (150);
  pierre_playback_set_speed (playback, 2);
  assert_notes ("end finished");
  g_assert_cmpfloat (pierre_playback_get_fraction (playback), ==, 1);

  pierre_playback_set_speed (playback, -2);
  tick (10);
  g_assert_cmpfloat (get_position_ms (), ==, 80);
  tick (40);
  assert_notes ("finished end finished");

  pierre_playback_restart (playback);
  assert_notes ("finished");
  g_assert_cmpfloat (get_position_ms (), ==, 100);
}

static void
test_a_seek_passes_no_markers (void)
{
  add_marker ("start", 0);
  add_marker ("passed", 20);
  add_marker ("there", 50);
  tick (0);
  assert_notes ("");
  tick (1);
  assert_notes ("start@0");

  pierre_playback_set_position_ms (playback, 50);
  tick (0);
  assert_notes ("");
  tick (1);
  assert_notes ("there@50");

  pierre_playback_set_position_ms (playback, 1e300);
  g_assert_cmpfloat (get_position_ms (), ==, 100);
  pierre_playback_set_position_ms (playback, -5);
  g_assert_cmpfloat (get_position_ms (), ==, 0);
}

static void
test_backwards_markers_keep_the_order_added (void)
{
  add_marker ("a", 40);
  add_marker ("gone", 40);
  add_marker ("b", 40);
  add_marker ("gone", 60);
  pierre_playback_remove_markers (playback, "gone");
  pierre_playback_set_speed (playback, -0.5);
  pierre_playback_restart (playback);
  tick (120);
  assert_notes ("a@40 b@40");

  pierre_playback_set_speed (playback, 1);
  tick (10);
  g_assert_cmpfloat (get_position_ms (), ==, 50);
}

static void
remove_marker (gpointer unused, const char *name)
{
  pierre_playback_remove_markers (playback, name);
}

static void
test_a_marker_may_remove_itself (void)
{
  set_mode (LOOP);
  add_marker ("once", 10);
  add_marker ("always", 10);
  on (playback, "marker::once", remove_marker, NULL);
  tick (120);
  assert_notes ("once@10 always@10 end always@10");
}

static void
seek_to_80 (void)
{
  pierre_playback_set_position_ms (playback, 80);
  pierre_playback_set_speed (playback, 0.5);
}

static void
test_the_rest_of_a_tick_follows_a_handler (void)
{
  add_marker ("skip", 10);
  on (playback, "marker", seek_to_80, NULL);
  tick (30);
  assert_notes ("skip@10");
  g_assert_cmpfloat (get_position_ms (), ==, 90);
}

static void
test_a_zero_duration_ends_once_a_tick (void)
{
  set_mode (LOOP);
  pierre_playback_set_duration_ms (playback, 0);
  add_marker ("m", 0);
  tick (50);
  tick (0);
  assert_notes ("m@0 end m@0 end");
}

static void
test_signals_beyond_the_cap_wait (void)
{
  guint ends = 0;

  set_mode (LOOP);
  count_signal (playback, "ended", &ends);
  tick (1500025);
  g_assert_cmpuint (ends, ==, 10000);
  tick (0);
  g_assert_cmpuint (ends, ==, 15000);
  g_assert_cmpfloat (get_position_ms (), ==, 25);
  g_free (take_notes ());
}

static void
test_no_lap_is_lost_at_any_rate (void)
{
  guint ends = 0;

  g_object_set (playback, "repeat-mode", PIERRE_REPEAT_MODE_LOOP, "speed", 1.0 / 3, NULL);
  count_signal (playback, "ended", &ends);

  for (guint frame = 1; frame <= 120 * 60; frame++)
    {
      tick (FRAME_MS);
      g_assert_cmpuint (ends, ==, frame / 18);
    }

  g_free (take_notes ());
}

static void
save_once (GVariant **state)
{
  if (*state == NULL)
    *state = pierre_member_save_state (PIERRE_MEMBER (playback));
}

static void
test_a_save_knows_which_markers_have_come (void)
{
  g_autoptr (GVariant) state = NULL;

  add_marker ("a", 20);
  add_marker ("b", 20);
  on (playback, "marker::a", save_once, &state);
  tick (30);
  assert_notes ("a@20 b@20");

  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (playback), state, NULL));
  g_assert_cmpfloat (get_position_ms (), ==, 20);
  tick (0);
  assert_notes ("b@20");

  /* On a timeline, the rest of the advance is the timeline's to save. */
  g_assert_cmpfloat (get_position_ms (), ==, by_hand ? 30 : 20);
}

static void
test_the_position_is_notified_once_a_tick (void)
{
  add_marker ("m", 5);
  note_notifications (playback);
  tick (10);
  tick (0);
  assert_notes ("m@5 position-ms fraction frame-position-ms");
}

static void
test_a_wrap_is_the_same_at_any_rate (void)
{
  set_mode (LOOP);
  add_marker ("m", 0);
  every (root, 100, "S");
  advance (100);
  advance (150);

  if (!by_hand)
    assert_notes ("m@0 end S100 m@0 end S200 m@0");
  else
    assert_notes ("S100 S200");
}

#define set_count(count) pierre_playback_set_repeat_count (playback, count)
#define get_ends() pierre_playback_get_ends_reached (playback)
#define skip() pierre_playback_skip (playback)

#define assert_finished_at(position_ms)                      \
  G_STMT_START                                               \
  {                                                          \
    g_assert_true (pierre_playback_get_finished (playback)); \
    g_assert_cmpfloat (get_position_ms (), ==, position_ms); \
  }                                                          \
  G_STMT_END

static void
test_it_finishes_at_its_repeat_count (void)
{
  set_mode (ALTERNATE);
  set_count (3);
  note_signal (playback, "notify::ends-reached", "+1");
  tick (1000);
  assert_notes ("end +1 end +1 end +1");
  assert_finished_at (100);
  g_assert_cmpuint (get_ends (), ==, 3);

  /* A seek keeps the ends, so the next is past the count. */
  set_mode (LOOP);
  pierre_playback_set_position_ms (playback, 20);
  tick (1000);
  assert_notes ("end +1");
  assert_finished_at (100);
  g_assert_cmpuint (get_ends (), ==, 4);
}

static void
test_a_restart_undoes_the_turns (void)
{
  set_mode (ALTERNATE);
  set_count (2);
  tick (130);
  pierre_playback_restart (playback);
  g_assert_cmpuint (get_ends (), ==, 0);
  tick (10);
  g_assert_cmpfloat (get_position_ms (), ==, 10);

  tick (1000);
  assert_finished_at (0);
  pierre_playback_set_speed (playback, -2);
  pierre_playback_restart (playback);
  g_assert_cmpfloat (pierre_playback_get_speed (playback), ==, 2);

  /* The app has turned it back already. */
  tick (60);
  pierre_playback_set_speed (playback, 1);
  pierre_playback_restart (playback);
  g_assert_cmpfloat (pierre_playback_get_speed (playback), ==, 1);

  set_count (0);
  tick (130);
  pierre_playback_restart (playback);
  tick (10);
  g_assert_cmpfloat (get_position_ms (), ==, 10);
  assert_notes ("end end end end end");
}

static void
test_ends_and_turns_are_saved (void)
{
  g_autoptr (GVariant) state = NULL;

  set_mode (ALTERNATE);
  tick (130);
  state = pierre_member_save_state (PIERRE_MEMBER (playback));
  pierre_playback_restart (playback);

  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (playback), state, NULL));
  g_assert_cmpuint (get_ends (), ==, 1);
  pierre_playback_restart (playback);
  g_assert_cmpfloat (get_position_ms (), ==, 0);
  assert_notes ("end");
}

static void
test_a_skip_emits_what_is_on_the_way (void)
{
  set_mode (LOOP);
  set_count (2);
  add_marker ("m", 30);
  tick (50);
  assert_notes ("m@30");
  skip ();
  assert_notes ("end m@30 end");
  assert_finished_at (100);
  skip ();
  tick (500);
  assert_notes ("");

  set_count (0);
  add_marker ("start", 0);
  pause_member (playback);
  pierre_playback_restart (playback);
  skip ();
  assert_notes ("start@0 m@30 end");
  assert_finished_at (100);
  g_assert_true (pierre_member_get_paused (PIERRE_MEMBER (playback)));
}

static void
test_a_skip_needs_no_speed_and_no_duration (void)
{
  set_mode (ALTERNATE);
  set_count (2);
  pierre_playback_set_speed (playback, 0);
  skip ();
  assert_finished_at (0);

  g_object_set (playback, "duration-ms", 0.0, "speed", 1.0, "repeat-count", 3, NULL);
  pierre_playback_restart (playback);
  skip ();
  assert_finished_at (0);
  assert_notes ("end end end end end");
}

static void
seek_to_40 (void)
{
  pierre_playback_set_position_ms (playback, 40);
}

static void
test_a_handler_stops_a_skip (void)
{
  const GCallback stops[] = { G_CALLBACK (pause_member), G_CALLBACK (pause_member), seek_to_40,
                              G_CALLBACK (pierre_playback_restart),
                              G_CALLBACK (pierre_member_cancel) };
  const double positions[] = { 30, 30, 40, 0, 30 };

  add_marker ("m", 30);

  /* The second pause finds it paused already. */
  for (guint i = 0; i < G_N_ELEMENTS (stops); i++)
    {
      gulong handler = on (playback, "marker", stops[i], playback);

      pierre_playback_restart (playback);
      skip ();
      assert_notes ("m@30");
      g_assert_cmpfloat (get_position_ms (), ==, positions[i]);
      g_assert_false (pierre_playback_get_finished (playback));
      g_signal_handler_disconnect (playback, handler);
    }
}

static void
pause_and_skip (void)
{
  pause_member (playback);
  skip ();
  note ("returned");
}

static void
test_a_skip_from_its_own_handler_waits_for_that (void)
{
  add_marker ("a", 10);
  add_marker ("b", 90);
  on (playback, "marker::a", pause_and_skip, NULL);
  tick (20);
  assert_notes ("a@10 returned b@90 end");
  assert_finished_at (100);
}

static void
test_a_skip_from_a_notification_is_not_lost (void)
{
  on (playback, "notify::position-ms", pierre_playback_skip, playback);
  tick (20);
  assert_notes ("end");
  assert_finished_at (100);
}

static void
test_a_long_skip_goes_on_in_later_ticks (void)
{
  set_mode (LOOP);
  set_count (25000);
  skip ();
  g_assert_cmpuint (get_ends (), ==, 10000);
  tick (0);
  g_assert_cmpuint (get_ends (), ==, 20000);
  tick (0);
  assert_finished_at (100);
  g_free (take_notes ());

  /* Laps that nobody hears are no emits. */
  g_signal_handler_block (playback,
                          g_signal_handler_find (playback, G_SIGNAL_MATCH_ID,
                                                 g_signal_lookup ("ended", PIERRE_TYPE_PLAYBACK), 0,
                                                 NULL, NULL, NULL));
  set_count (G_MAXUINT);
  pierre_playback_restart (playback);
  skip ();
  assert_finished_at (100);
  g_assert_cmpuint (get_ends (), ==, G_MAXUINT);
}

#define wait_for(playback, cancellable) \
  pierre_playback_wait_async (playback, cancellable, note_wait, NULL)

static void
restart_and_cancel (void)
{
  pierre_playback_restart (playback);
  pierre_member_cancel (PIERRE_MEMBER (playback));
  pause_member (playback);
}

static void
test_a_wait_follows_the_last_end (void)
{
  set_mode (LOOP);
  set_count (2);
  wait_for (playback, NULL);
  tick (150);
  assert_notes ("end");
  tick (50);
  assert_notes ("end over");

  wait_for (playback, NULL);
  assert_after_idle ("over");

  set_mode (ONCE);
  pierre_playback_restart (playback);
  on (playback, "ended", restart_and_cancel, NULL);
  wait_for (playback, NULL);
  tick (100);
  assert_notes ("end over");
  assert_after_idle ("");
}

static void
test_a_wait_ends_when_it_can_never_be_over (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PierrePlayback *freed = pierre_playback_new (100);
  g_autoptr (GVariant) finished = NULL;

  wait_for (playback, cancellable);
  g_cancellable_cancel (cancellable);
  skip ();
  assert_notes ("end");
  assert_after_idle ("cancelled");
  finished = pierre_member_save_state (PIERRE_MEMBER (playback));

  pierre_playback_restart (playback);
  wait_for (playback, NULL);
  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (playback), finished, NULL));
  assert_after_idle ("over");

  pierre_playback_restart (playback);
  wait_for (playback, NULL);

  if (by_hand)
    pierre_member_cancel (PIERRE_MEMBER (playback));
  else
    pierre_timeline_clear (root);

  assert_after_idle ("cancelled");

  /* By hand it may still be ticked, but the group that was cleared away gets no more time. */
  wait_for (playback, NULL);
  assert_after_idle (by_hand ? "" : "cancelled");
  skip ();
  assert_notes (by_hand ? "end over" : "end");

  wait_for (freed, NULL);
  g_object_add_weak_pointer (G_OBJECT (freed), (gpointer *) &freed);
  g_object_unref (freed);
  assert_after_idle ("cancelled");
  g_assert_null (freed);
}

/* Enough markers for many blocks, many of them at one position, added and removed in any order. */
static void
test_many_markers_keep_their_order (void)
{
  g_autoptr (GString) expected = g_string_new (NULL);
  guint positions[600];

  for (guint i = 0; i < G_N_ELEMENTS (positions); i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i % 200);

      positions[i] = i % 3 == 0 ? 50 : g_test_rand_int_range (1, 100);
      add_marker (name, positions[i]);
    }

  for (guint i = 0; i < 200; i += 2)
    {
      g_autofree char *name = g_strdup_printf ("%u", i * 37 % 200);

      pierre_playback_remove_markers (playback, name);
    }

  for (guint step = 0; step <= 200; step++)
    {
      for (guint i = 1; i < G_N_ELEMENTS (positions); i += 2)
        if (positions[i] == MIN (step, 200 - step))
          g_string_append_printf (expected, "%u@%u ", i % 200, positions[i]);

      g_string_append (expected, step == 100 ? "end " : step == 200 ? "end" : "");
    }

  set_mode (ALTERNATE);
  tick (200);
  assert_notes (expected->str);
}

static void
run_both_ways (gconstpointer test)
{
  for (by_hand = FALSE; by_hand <= TRUE; by_hand++)
    {
      root = pierre_timeline_new (NULL);
      playback = pierre_playback_new (100);
      on (playback, "marker", note_marker, NULL);
      note_signal (playback, "ended", "end");

      if (!by_hand)
        pierre_timeline_add (add_group (root, 1), PIERRE_MEMBER (playback));

      ((GTestFunc) test) ();
      assert_notes ("");
      g_assert_finalize_object (root);
      g_assert_finalize_object (playback);
    }
}

#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_both_ways)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/playback/a-loop-carries-its-overshoot", test_a_loop_carries_its_overshoot);
  add_test ("/playback/alternating-turns-round", test_alternating_turns_round);
  add_test ("/playback/a-pause-holds-it-on-the-marker", test_a_pause_holds_it_on_the_marker);
  add_test ("/playback/once-finishes-until-it-is-moved", test_once_finishes_until_it_is_moved);
  add_test ("/playback/a-seek-passes-no-markers", test_a_seek_passes_no_markers);
  add_test ("/playback/backwards-markers-keep-the-order-added",
            test_backwards_markers_keep_the_order_added);
  add_test ("/playback/a-marker-may-remove-itself", test_a_marker_may_remove_itself);
  add_test ("/playback/the-rest-of-a-tick-follows-a-handler",
            test_the_rest_of_a_tick_follows_a_handler);
  add_test ("/playback/a-zero-duration-ends-once-a-tick", test_a_zero_duration_ends_once_a_tick);
  add_test ("/playback/signals-beyond-the-cap-wait", test_signals_beyond_the_cap_wait);
  add_test ("/playback/no-lap-is-lost-at-any-rate", test_no_lap_is_lost_at_any_rate);
  add_test ("/playback/a-save-knows-which-markers-have-come",
            test_a_save_knows_which_markers_have_come);
  add_test ("/playback/the-position-is-notified-once-a-tick",
            test_the_position_is_notified_once_a_tick);
  add_test ("/playback/a-wrap-is-the-same-at-any-rate", test_a_wrap_is_the_same_at_any_rate);
  add_test ("/playback/it-finishes-at-its-repeat-count", test_it_finishes_at_its_repeat_count);
  add_test ("/playback/a-restart-undoes-the-turns", test_a_restart_undoes_the_turns);
  add_test ("/playback/ends-and-turns-are-saved", test_ends_and_turns_are_saved);
  add_test ("/playback/a-skip-emits-what-is-on-the-way", test_a_skip_emits_what_is_on_the_way);
  add_test ("/playback/a-skip-needs-no-speed-and-no-duration",
            test_a_skip_needs_no_speed_and_no_duration);
  add_test ("/playback/a-handler-stops-a-skip", test_a_handler_stops_a_skip);
  add_test ("/playback/a-skip-from-its-own-handler-waits-for-that",
            test_a_skip_from_its_own_handler_waits_for_that);
  add_test ("/playback/a-skip-from-a-notification-is-not-lost",
            test_a_skip_from_a_notification_is_not_lost);
  add_test ("/playback/a-long-skip-goes-on-in-later-ticks",
            test_a_long_skip_goes_on_in_later_ticks);
  add_test ("/playback/a-wait-follows-the-last-end", test_a_wait_follows_the_last_end);
  add_test ("/playback/a-wait-ends-when-it-can-never-be-over",
            test_a_wait_ends_when_it_can_never_be_over);
  add_test ("/playback/many-markers-keep-their-order", test_many_markers_keep_their_order);

  return g_test_run ();
}

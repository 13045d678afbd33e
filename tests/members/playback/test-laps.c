/* SPDX-License-Identifier: MIT */

/* A repeating playback after a stall or a suspend. */

#include "running-loop.h"

#define HOUR_MS 3600000.0

static PierrePlayback *playback;

static void
note_marker (gpointer unused, const char *name)
{
  note ("%s", name);
}

/* It is 100 into a lap of 1,000 that has a marker at 500. */
static void
play (PierreRepeatMode mode, guint count)
{
  playback = named (
      added (g_object_new (PIERRE_TYPE_PLAYBACK, "repeat-mode", mode, "repeat-count", count, NULL)),
      "laps");
  pierre_playback_add_marker (playback, "half", 500);
  on (playback, "marker", note_marker, NULL);
  note_signal (playback, "ended", "end");
  run_for (100);
}

static void
suspend (double ms)
{
  fake_clock_suspend (ms);
  run_for (5);
}

static void
assert_at (guint ends, double position_ms)
{
  g_assert_cmpuint (pierre_playback_get_ends_reached (playback), ==, ends);
  g_assert_cmpfloat_with_epsilon (pierre_playback_get_position_ms (playback), position_ms, 15);
}

static void
note_ends (void)
{
  note ("%u", pierre_playback_get_ends_reached (playback));
}

static void
test_an_hour_ends_in_one_lap (void)
{
  play (PIERRE_REPEAT_MODE_LOOP, 0);
  on (playback, "notify::ends-reached", note_ends, NULL);
  suspend (HOUR_MS);
  assert_notes ("half end 3600");
  assert_at (3600, 100);

  run_for (1000);
  assert_notes ("half end 3601");
}

static void
test_both_partial_laps_emit (void)
{
  play (PIERRE_REPEAT_MODE_LOOP, 0);
  pierre_playback_add_marker (playback, "start", 0);
  suspend (HOUR_MS + 500);
  assert_notes ("half end start half");
  assert_at (3600, 600);

  /* No lap of this is whole. */
  suspend (1300);
  assert_notes ("end start half");
  assert_at (3601, 900);
}

static void
test_to_and_fro_passes_any_number_of_laps (void)
{
  for (guint laps = 1; laps <= 4; laps++)
    {
      play (PIERRE_REPEAT_MODE_ALTERNATE, 0);
      pierre_playback_add_marker (playback, "near", 0);
      pierre_playback_add_marker (playback, "far", 1000);
      suspend (1000 * laps);
      assert_notes ("half far end");
      assert_at (laps, laps % 2 == 1 ? 900 : 100);

      run_for (1000);
      assert_notes (laps % 2 == 1 ? "half near end" : "half far end");

      pierre_playback_restart (playback);
      g_assert_cmpfloat (pierre_playback_get_speed (playback), ==, 1);
      pierre_member_cancel (PIERRE_MEMBER (playback));
    }
}

static void
test_a_last_end_still_comes (void)
{
  for (guint i = 0; i < 4; i++)
    {
      gboolean alternates = i >= 2;
      guint count = 2 + i % 2;

      play (alternates ? PIERRE_REPEAT_MODE_ALTERNATE : PIERRE_REPEAT_MODE_LOOP, count);
      pierre_playback_wait_async (playback, NULL, note_wait, NULL);
      suspend (HOUR_MS);
      assert_notes ("half end end over");
      assert_at (count, alternates && count == 2 ? 0 : 1000);
      g_assert_true (pierre_playback_get_finished (playback));
    }
}

static void
hold (gpointer member)
{
  pierre_member_set_paused (member, TRUE);
}

static void
test_a_handler_can_hold_it_at_the_first_end (void)
{
  play (PIERRE_REPEAT_MODE_LOOP, 3);
  on (playback, "ended", hold, playback);
  suspend (HOUR_MS);
  assert_notes ("half end");
  assert_at (1, 0);
}

static void
save (GVariant **state)
{
  *state = pierre_member_save_state (PIERRE_MEMBER (playback));
}

static void
test_a_save_at_that_end_plays_no_lap_again (void)
{
  g_autoptr (GVariant) state = NULL;

  play (PIERRE_REPEAT_MODE_LOOP, 0);
  on (playback, "ended", save, &state);
  suspend (HOUR_MS);
  assert_notes ("half end");

  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (playback), state, NULL));
  run_for (5);
  assert_notes ("");
  assert_at (3600, 100);
}

static void
test_a_skip_and_an_advance_by_hand_emit_every_lap (void)
{
  play (PIERRE_REPEAT_MODE_LOOP, 6);
  pierre_tick_source_stop (loop);
  pierre_timeline_advance (timeline, 3000);
  assert_notes ("half end half end half end");

  pierre_tick_source_start (loop);
  pierre_playback_skip (playback);
  assert_notes ("half end half end half end");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/laps/an-hour-ends-in-one-lap", test_an_hour_ends_in_one_lap);
  add_test ("/laps/both-partial-laps-emit", test_both_partial_laps_emit);
  add_test ("/laps/to-and-fro-passes-any-number-of-laps",
            test_to_and_fro_passes_any_number_of_laps);
  add_test ("/laps/a-last-end-still-comes", test_a_last_end_still_comes);
  add_test ("/laps/a-handler-can-hold-it-at-the-first-end",
            test_a_handler_can_hold_it_at_the_first_end);
  add_test ("/laps/a-save-at-that-end-plays-no-lap-again",
            test_a_save_at_that_end_plays_no_lap_again);
  add_test ("/laps/a-skip-and-an-advance-by-hand-emit-every-lap",
            test_a_skip_and_an_advance_by_hand_emit_every_lap);

  return g_test_run ();
}

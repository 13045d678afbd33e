/* SPDX-License-Identifier: MIT */

/* Repeat counts, skips and sequences under a real-time loop. */

#include "dot.h"
#include "running-loop.h"

#define NIGHT_MS (8 * 3600 * 1000)

static void
append (gpointer sequence, TestDot *dot, double value_to, double duration_ms)
{
  pierre_tween_sequence_append (sequence, G_OBJECT (dot), "x", value_to, duration_ms,
                                PIERRE_EASING_LINEAR);
}

static void
test_a_clip_gets_no_time_from_before_it_was_added (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();
  gpointer sequence = pierre_timeline_sequence (timeline);

  on (sequence, "ended", note_time, (gpointer) "end");
  fake_clock_spend (150);
  append (sequence, dot, 10, 50);
  run_for (20);

  /* Its end is overdue, but the main loop has yet to find that. */
  fake_clock_spend (400);
  append (sequence, dot, 20, 200);
  run_for (300);
  assert_notes ("end770");
}

static void
test_a_stall_passes_laps_up_to_the_count (void)
{
  for (guint count = 57599; count <= 57601; count++)
    {
      g_autoptr (TestDot) dot = test_dot_new ();
      g_autoptr (PierrePlayback) sequence =
          g_object_ref (PIERRE_PLAYBACK (pierre_timeline_sequence (timeline)));

      append (sequence, dot, 500, 500);
      g_object_set (sequence, "repeat-mode", PIERRE_REPEAT_MODE_ALTERNATE, "repeat-count", count,
                    NULL);
      fake_clock_suspend (NIGHT_MS + 100);
      run_until (dot->sets > 0 || pierre_playback_get_finished (sequence));

      g_assert_cmpuint (dot->sets, <=, 1);
      g_assert_cmpuint (pierre_playback_get_ends_reached (sequence), ==, MIN (count, 57600));
      g_assert_cmpint (pierre_playback_get_finished (sequence), ==, count <= 57600);
      g_assert_cmpfloat_with_epsilon (dot->x, count == 57599 ? 500 : count == 57600 ? 0 : 100, 20);
    }
}

static void
test_a_sequence_polls_only_while_it_plays (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();
  gpointer sequence = pierre_timeline_sequence (timeline);

  append (sequence, dot, 10, 60000);
  g_assert_cmpuint (count_wake_ups (1000), >=, 55);

  g_object_add_weak_pointer (sequence, &sequence);
  pierre_playback_skip (sequence);
  g_assert_cmpfloat (dot->x, ==, 10);
  g_assert_cmpuint (count_wake_ups (1000), <=, 1);
  g_assert_null (sequence);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/animation-on-clock/a-clip-gets-no-time-from-before-it-was-added",
            test_a_clip_gets_no_time_from_before_it_was_added);
  add_test ("/animation-on-clock/a-stall-passes-laps-up-to-the-count",
            test_a_stall_passes_laps_up_to_the_count);
  add_test ("/animation-on-clock/a-sequence-polls-only-while-it-plays",
            test_a_sequence_polls_only_while_it_plays);

  return g_test_run ();
}

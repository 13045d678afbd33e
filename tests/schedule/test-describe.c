/* SPDX-License-Identifier: MIT */

/* What describe() says. */

#include "dot.h"
#include "samples.h"

#define CAUSE "\nNo time reaches it: "
#define CANCELLED "was cancelled: by a call, by a take-over, or with its timeline, owner or widget"
#define BY_HAND CAUSE "a timeline above it has no source or parent, and moves only by hand"

static PierreTimeline *timeline;

#define assert_described(member, expected)                                    \
  G_STMT_START                                                                \
  {                                                                           \
    g_autofree char *text_ = pierre_member_describe (PIERRE_MEMBER (member)); \
                                                                              \
    g_assert_cmpstr (text_, ==, expected);                                    \
  }                                                                           \
  G_STMT_END

/* For a member that is no timeline. */
#define assert_causes(member, expected)                                       \
  G_STMT_START                                                                \
  {                                                                           \
    g_autofree char *text_ = pierre_member_describe (PIERRE_MEMBER (member)); \
                                                                              \
    g_assert_cmpstr (text_ + strcspn (text_, "\n"), ==, expected);            \
  }                                                                           \
  G_STMT_END

static gpointer
add_new (GType type, const char *first_property, ...)
{
  g_autoptr (GObject) member = NULL;
  va_list args;

  va_start (args, first_property);
  member = g_object_new_valist (type, first_property, args);
  va_end (args);
  pierre_timeline_add (timeline, PIERRE_MEMBER (member));

  return member;
}

static void
test_each_kind_says_how_it_stands (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();
  PierreTimeline *slow = named (pierre_timeline_group (timeline), "slow");
  gpointer set = add_new (PIERRE_TYPE_TIMER_SET, NULL);
  gpointer playback = add_new (PIERRE_TYPE_PLAYBACK, "duration-ms", 500.0, "speed", 2.0, NULL);

  pierre_timeline_set_time_scale (slow, 0.5);
  pierre_timeline_after (slow, 60);
  pierre_timer_set_start (set, 1, 900);
  pierre_timer_set_start (set, 2, 400);
  pierre_playback_add_marker (playback, "middle", 250);
  pierre_playback_add_marker (playback, "last", 500);
  pierre_playback_add_marker (playback, "never", 501);
  named (pierre_timeline_after (timeline, 10), "over");
  add_new (PIERRE_TYPE_TIMER, "duration-ms", 70.0, "mode", PIERRE_TIMER_MODE_REPEATING,
           "notify-every-ms", 5.0, NULL);
  add_new (PIERRE_TYPE_TIMER, "duration-ms", 1.0, "paused", TRUE, NULL);
  pierre_timeline_every (timeline, 65);
  add_new (PIERRE_TYPE_SPAWNER, "active", FALSE, NULL);
  add_new (PIERRE_TYPE_SPAWNER, "interval-ms", 10.0, "emit-limit", 3, "member-name", "burst", NULL);
  pierre_timeline_animate (timeline, G_OBJECT (dot), "x", 1, 1500000);
  pierre_timeline_wait_async (timeline, 250, NULL, NULL, NULL);
  pierre_timeline_advance (timeline, 100);
  pierre_timeline_every (timeline, FRAME_MS * 2);

  assert_described (
      timeline,
      "PierreTimeline: at 100 ms, due in 20 ms" CAUSE
      "it has no source or parent, and moves only by hand\n"
      "  PierreTimeline “slow”: at 50 ms, time-scale 0.5, due in 10 ms\n"
      "    PierreTimer: once after 60 ms, due in 10 ms\n"
      "  PierreTimerSet: 2 running, due in 300 ms\n"
      "  PierrePlayback: at 200 ms of 500 ms, speed 2, the marker “never” is beyond its duration, due in 25 ms\n"
      "  PierreTimer “over”: once after 10 ms, finished, nothing due\n"
      "  PierreTimer: every 70 ms, due in 40 ms\n"
      "  PierreTimer: paused, once after 1 ms, due in 1 ms\n"
      "  PierreSpawner: interval 65 ms, 1 emitted, due in 30 ms\n"
      "  PierreSpawner: interval 1000 ms, 0 emitted, not active, nothing due\n"
      "  PierreSpawner “burst”: interval 10 ms, 3 emitted, finished at its emit-limit, nothing due\n"
      "  PierreTween: sets “x” of a TestDot, at 100 ms of 1500000 ms, due in 1499900 ms\n"
      "  A wait: due in 150 ms\n"
      "  PierreSpawner: interval 33.33333333 ms, 0 emitted, due in 33.33333333 ms");

  pierre_timeline_clear (timeline);
  run_idles ();
}

static void
test_a_gate_that_is_closed (void)
{
  PierreSpawner *spawner = pierre_timeline_every (timeline, 100);
  gboolean open = FALSE;

  on (spawner, "query-active", answer_gate, &open);
  pierre_timeline_advance (timeline, 10);
  assert_described (
      spawner,
      "PierreSpawner: interval 100 ms, 0 emitted, held by query-active, nothing due" BY_HAND);
  assert_notes ("gate");
}

static void
test_off_its_timeline (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (100);
  g_autoptr (GVariant) state = NULL;

  assert_described (spawner, "PierreSpawner: interval 100 ms, 0 emitted, due in 100 ms" CAUSE
                             "it is on no timeline");
  pierre_timeline_add (timeline, named (spawner, "waves"));
  assert_causes (spawner, BY_HAND);
  pierre_timeline_remove (timeline, PIERRE_MEMBER (spawner));
  assert_causes (spawner, CAUSE "it is on no timeline");

  pierre_timeline_add (timeline, PIERRE_MEMBER (spawner));
  pierre_member_cancel (PIERRE_MEMBER (spawner));
  assert_causes (spawner, CAUSE "it " CANCELLED);

  state = save_any (timeline);
  pierre_timeline_add (timeline, PIERRE_MEMBER (spawner));
  g_assert_true (restore_any (timeline, state, NULL));
  assert_causes (spawner, CAUSE "it was cancelled by a restore");
}

static void
test_every_cause_above_it (void)
{
  g_autoptr (PierreTimeline) outer =
      g_object_ref (named (pierre_timeline_group (timeline), "world"));
  PierreTimeline *inner = pierre_timeline_group (outer);
  PierreTimer *timer = pierre_timeline_after (inner, 10);

  g_object_set (timer, "paused", TRUE, NULL);
  g_object_set (inner, "time-scale", 0.0, NULL);
  g_object_set (outer, "paused", TRUE, "time-scale", 0.0, NULL);
  assert_causes (timer, CAUSE "it is paused" CAUSE "a group above it has a time-scale of 0" CAUSE
                              "the group “world” above it is paused" CAUSE
                              "the group “world” above it has a time-scale of 0" BY_HAND);

  g_object_set (outer, "paused", FALSE, "time-scale", 1.0, NULL);
  pierre_member_cancel (PIERRE_MEMBER (outer));
  assert_causes (pierre_timeline_after (outer, 10), CAUSE "the group “world” above it " CANCELLED);
}

static void
test_a_game_loop (void)
{
  g_autoptr (PierreFixedIntervalTickSource) frames = pierre_fixed_interval_tick_source_new (10);
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (PIERRE_TICK_SOURCE (frames), 10);
  g_autoptr (PierreGameLoop) by_hand = pierre_game_loop_new (NULL, 10);
  PierreTimer *timer = pierre_timeline_after (pierre_game_loop_get_timeline (loop), 10);

#define LOOP CAUSE "its loop, a PierreGameLoop, "
#define FRAMES CAUSE "its frame source, a PierreFixedIntervalTickSource, "

  assert_causes (timer, LOOP "was never started");
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  assert_causes (timer, "");

  pierre_game_loop_pause (loop, "menu");
  pierre_game_loop_pause (loop, "dialog");
  assert_causes (timer, LOOP "is paused for “dialog”" LOOP "is paused for “menu”");
  pierre_timeline_set_source (timeline, PIERRE_TICK_SOURCE (frames));
  assert_causes (
      pierre_timeline_after (timeline, 10), CAUSE
      "its source, a PierreFixedIntervalTickSource, is stopped while the loops on it are paused");
  pierre_timeline_set_source (timeline, NULL);
  pierre_game_loop_resume (loop, "menu");
  pierre_game_loop_resume (loop, "dialog");

  g_object_set (loop, "time-scale", 0.0, NULL);
  g_object_set (frames, "paused", TRUE, NULL);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (frames));
  assert_causes (timer, LOOP "has a time-scale of 0" FRAMES "is stopped" FRAMES "is paused");

  g_object_set (loop, "time-scale", 1.0, NULL);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
  assert_causes (timer, LOOP "is stopped");

  assert_causes (pierre_timeline_after (pierre_game_loop_get_timeline (by_hand), 10),
                 LOOP "was never started" LOOP "has no frame source, and moves only by hand");
}

static void
test_sources (void)
{
  g_autoptr (PierreTickSource) manual = PIERRE_TICK_SOURCE (pierre_manual_tick_source_new ());
  g_autoptr (PierreTickSource) interval =
      PIERRE_TICK_SOURCE (pierre_fixed_interval_tick_source_new (1));
  g_autoptr (GDateTime) now = pierre_now ();
  PierreTimer *timer = pierre_timeline_after (timeline, 10);
  PierreTestClock *clock;

  pierre_timeline_set_source (timeline, manual);
  assert_causes (timer, CAUSE "its source, a PierreManualTickSource, ticks only by hand");

  pierre_timeline_set_source (timeline, interval);
  pierre_tick_source_start (interval);
  g_usleep (110000);
  g_assert_true (is_described_with (timer, "TickSource, is overdue by "));

  clock = pierre_test_clock_install (now);
  pierre_test_clock_advance (clock, 0);
  assert_causes (
      timer, CAUSE
      "its source, a PierreFixedIntervalTickSource, is on a test clock, and moves only with that");
  pierre_test_clock_uninstall (clock);
  pierre_tick_source_stop (interval);
  pierre_timeline_set_source (timeline, NULL);
}

static void
test_the_real_clock (void)
{
  g_autoptr (PierreTimeline) group = pierre_real_time_group ();
  g_autoptr (GDateTime) now = pierre_now ();
  PierreTimer *timer = pierre_timeline_after (group, 0);
  g_autofree char *text = NULL;
  PierreTestClock *clock;

  g_usleep (2000);
  text = pierre_member_describe (PIERRE_MEMBER (timer));
  g_assert_true (g_pattern_match_simple ("PierreTimer: once after 0 ms, overdue by * ms", text));

  clock = pierre_test_clock_install (now);
  assert_described (pierre_timeline_after (group, 0),
                    "PierreTimer: once after 0 ms, due now" CAUSE
                    "its loop, a PierreRealTimeLoop, is on a test clock, and moves only with that");
  pierre_test_clock_uninstall (clock);
  pierre_member_cancel (PIERRE_MEMBER (group));
}

static void
test_it_lists_a_hundred_members_of_each_timeline (void)
{
  PierreTimeline *group = pierre_timeline_group (timeline);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  for (guint i = 0; i < 100; i++)
    pierre_timeline_after (group, 5000);

  for (guint i = 0; i < 1000; i++)
    pierre_timeline_after (timeline, 2000 - i);

  text = pierre_member_describe (PIERRE_MEMBER (timeline));
  lines = g_strsplit (text, "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 2 + 100 + 100 + 1);
  g_assert_cmpstr (lines[0], ==, "PierreTimeline: at 0 ms, due in 1001 ms");
  g_assert_cmpstr (lines[202], ==, "  and 901 more");
}

static void
test_it_changes_nothing (void)
{
  for (Sample sample = 0; sample < N_SAMPLES; sample++)
    {
      g_autoptr (GObject) described = sample_new_restored (sample);
      g_autoptr (GObject) twin = sample_new_restored (sample);
      gpointer member = PIERRE_IS_GAME_LOOP (described)
                            ? (gpointer) pierre_game_loop_get_timeline ((gpointer) described)
                            : described;

      for (guint i = 0; i < 20; i++)
        {
          g_autoptr (GVariant) expected = save_any (twin);
          g_autoptr (GVariant) actual = NULL;

          g_free (pierre_member_describe (member));
          actual = save_any (described);
          g_assert_cmpvariant (actual, expected);
          tick_any (described, 37);
          tick_any (twin, 37);
        }
    }
}

static void
assert_about_to_choose (PierreSpawner *spawner)
{
  g_assert_true (is_described_with (spawner, "about to choose its next interval"));
}

static void
test_it_asks_no_provider (void)
{
  PierreSpawner *spawner = pierre_timeline_every (timeline, 100);

  act_and_answer (spawner, "next-interval", note_word, (gpointer) "asked", 10);
  assert_about_to_choose (spawner);
  assert_notes ("");

  on (spawner, "emit", assert_about_to_choose, spawner);
  pierre_timeline_advance (timeline, 12);
  assert_described (spawner, "PierreSpawner: interval 100 ms, 1 emitted, due in 8 ms" BY_HAND);
  assert_notes ("asked asked");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_timeline_test ("/describe/each-kind-says-how-it-stands", test_each_kind_says_how_it_stands,
                     &timeline);
  add_timeline_test ("/describe/a-gate-that-is-closed", test_a_gate_that_is_closed, &timeline);
  add_timeline_test ("/describe/off-its-timeline", test_off_its_timeline, &timeline);
  add_timeline_test ("/describe/every-cause-above-it", test_every_cause_above_it, &timeline);
  add_timeline_test ("/describe/a-game-loop", test_a_game_loop, &timeline);
  add_timeline_test ("/describe/sources", test_sources, &timeline);
  add_timeline_test ("/describe/the-real-clock", test_the_real_clock, &timeline);
  add_timeline_test ("/describe/it-lists-a-hundred-members-of-each-timeline",
                     test_it_lists_a_hundred_members_of_each_timeline, &timeline);
  add_timeline_test ("/describe/it-changes-nothing", test_it_changes_nothing, &timeline);
  add_timeline_test ("/describe/it-asks-no-provider", test_it_asks_no_provider, &timeline);

  return g_test_run ();
}

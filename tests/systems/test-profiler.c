/* SPDX-License-Identifier: MIT */

/* This program holds the library's own objects, and stands in for Sysprof's collector. */

#define _POSIX_C_SOURCE 200809L /* NOLINT: it is reserved for this use */

#include <sysprof-capture.h>

#include "support.h"

static gboolean recording;
static guint n_questions;
static gint64 longest_ns;

bool
sysprof_collector_is_active (void)
{
  n_questions++;

  return recording;
}

void
sysprof_collector_mark (int64_t time,
                        int64_t duration,
                        const char *group,
                        const char *mark,
                        const char *message)
{
  g_assert_cmpstr (group, ==, "Pierre");
  g_assert_cmpint (time, >, 0);
  g_assert_cmpint (duration, >=, 0);
  g_assert_cmpint (time + duration, <=, SYSPROF_CAPTURE_CURRENT_TIME);

  longest_ns = MAX (longest_ns, duration);
  note ("%s:%s", mark, message != NULL ? message : "");
}

static void
take_a_millisecond (void)
{
  g_usleep (1000);
}

static void
run_two_ticks (void)
{
  g_autoptr (PierreTickSource) source = g_object_new (PIERRE_TYPE_MANUAL_TICK_SOURCE, NULL);
  g_autoptr (PierreTickRunner) runner = pierre_tick_runner_new (source);
  const char *const names[] = { "move", "off", "draw" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (PierreSystem) system = pierre_system_new (names[i]);

      pierre_system_set_enabled (system, !g_str_equal (names[i], "off"));
      on (system, "run", take_a_millisecond, NULL);
      g_assert_true (pierre_tick_runner_add_system (runner, system, NULL));
    }

  g_assert_true (pierre_tick_runner_start (runner, NULL));
  pierre_manual_tick_source_tick (PIERRE_MANUAL_TICK_SOURCE (source));
  pierre_manual_tick_source_tick (PIERRE_MANUAL_TICK_SOURCE (source));
  pierre_tick_runner_stop (runner);
}

static void
test_each_system_that_runs_is_marked (void)
{
  recording = TRUE;
  run_two_ticks ();

  assert_notes ("system:move system:draw system:move system:draw");
  g_assert_cmpint (longest_ns, >=, 1000000);
}

static void
test_only_named_members_are_marked (void)
{
  g_autoptr (PierreTimeline) timeline = g_object_new (PIERRE_TYPE_TIMELINE, NULL);

  recording = TRUE;
  pierre_timeline_after (timeline, 10);
  pierre_member_set_member_name (PIERRE_MEMBER (pierre_timeline_after (timeline, 20)), "fuse");
  pierre_timeline_advance (timeline, 30);

  assert_notes ("member:fuse");
}

static void
test_steps_are_marked_within_their_frame (void)
{
  g_autoptr (PierreGameLoop) loop = g_object_new (PIERRE_TYPE_GAME_LOOP, "fixed-dt-ms", 10.0, NULL);

  recording = TRUE;
  pierre_game_loop_advance (loop, 25);

  assert_notes ("step: step: frame:");
}

/* The library remembers that nobody records, so this needs a process of its own. */
static void
test_the_collector_is_asked_once_when_nobody_records (void)
{
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return;
    }

  run_two_ticks ();

  assert_notes ("");
  g_assert_cmpuint (n_questions, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/profiler/each-system-that-runs-is-marked",
                   test_each_system_that_runs_is_marked);
  g_test_add_func ("/profiler/only-named-members-are-marked", test_only_named_members_are_marked);
  g_test_add_func ("/profiler/steps-are-marked-within-their-frame",
                   test_steps_are_marked_within_their_frame);
  g_test_add_func ("/profiler/the-collector-is-asked-once-when-nobody-records",
                   test_the_collector_is_asked_once_when_nobody_records);

  return g_test_run ();
}

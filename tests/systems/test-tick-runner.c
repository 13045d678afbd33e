/* SPDX-License-Identifier: MIT */

#include "support.h"

static PierreTickSource *source;
static PierreTickRunner *runner;

/* The constraints are lists of names with spaces between. */
static gboolean
try_add (const char *name, const char *after, const char *before, GError **error)
{
  g_auto (GStrv) run_after = g_strsplit (after, " ", -1);
  g_auto (GStrv) run_before = g_strsplit (before, " ", -1);
  g_autoptr (PierreSystem) system = g_object_new (PIERRE_TYPE_SYSTEM, "name", name, "run-after",
                                                  run_after, "run-before", run_before, NULL);

  note_signal (system, "run", name);

  return pierre_tick_runner_add_system (runner, system, error);
}

#define add(name, after, before) g_assert_true (try_add (name, after, before, NULL))
#define start() g_assert_true (pierre_tick_runner_start (runner, NULL))

static void
assert_refused (GError **error, PierreRunnerError code, const char *pattern)
{
  g_assert_error (*error, PIERRE_RUNNER_ERROR, (int) code);
  g_assert_true (g_pattern_match_simple (pattern, (*error)->message));
  g_clear_error (error);
}

static void
assert_order (const char *expected)
{
  g_auto (GStrv) order = pierre_tick_runner_get_order (runner);
  g_autofree char *names = g_strjoinv (" ", order);

  g_assert_cmpstr (names, ==, expected);
}

static void
test_a_tick_has_four_parts (void)
{
  g_autoptr (PierreSystem) off = pierre_system_new ("off");
  g_autoptr (GPtrArray) flushes = keep_ticks (runner, "flush");

  note_signal (runner, "tick-begin", "begin");
  note_signal (runner, "flush", "flush");
  note_signal (runner, "tick-complete", "complete");
  note_signal (off, "run", "off");
  pierre_system_set_enabled (off, FALSE);
  add ("a", "", "");
  g_assert_true (pierre_tick_runner_add_system (runner, off, NULL));
  add ("b", "", "");

  start ();
  emit_frame (source, 7);
  assert_notes ("begin a b flush complete");
  assert_order ("a off b");
  g_assert_cmpfloat (sum_deltas (flushes), ==, 7);
}

static void
test_the_earliest_added_that_can_run_is_next (void)
{
  add ("draw", "move collide", "");
  add ("sound", "", "");
  add ("collide", "move", "");
  add ("move", "", "");
  add ("input", "", "move");
  add ("log", "", "");
  assert_order ("sound input move collide draw log");
}

static void
test_a_duplicate_or_a_cycle_is_refused (void)
{
  GError *error = NULL;

  add ("bystander", "a", "");
  add ("a", "c", "");
  add ("b", "a", "");

  g_assert_false (try_add ("a", "", "", &error));
  assert_refused (&error, PIERRE_RUNNER_ERROR_DUPLICATE_NAME, "*“a”*");
  g_assert_false (try_add ("c", "b", "", &error));
  assert_refused (&error, PIERRE_RUNNER_ERROR_CYCLE, "*: a → b → c → a");
  g_assert_false (try_add ("d", "", "d", &error));
  assert_refused (&error, PIERRE_RUNNER_ERROR_CYCLE, "*: d → d");

  add ("c", "", "");
  assert_order ("c a bystander b");
}

static void
test_an_unknown_name_is_refused (void)
{
  GError *error = NULL;

  add ("a", "", "b");
  g_assert_false (pierre_tick_runner_start (runner, &error));
  assert_refused (&error, PIERRE_RUNNER_ERROR_UNKNOWN_NAME, "*“a”*“b”*");
  g_assert_false (pierre_tick_source_get_running (source));

  add ("b", "", "");
  start ();
  g_assert_false (try_add ("c", "typo", "", &error));
  assert_refused (&error, PIERRE_RUNNER_ERROR_UNKNOWN_NAME, "*“c”*“typo”*");
  assert_order ("a b");
}

static void
test_constraints_on_a_removed_system_lapse (void)
{
  add ("a", "b", "");
  add ("b", "", "");
  g_assert_true (pierre_tick_runner_remove_system (runner, "b"));
  g_assert_false (pierre_tick_runner_remove_system (runner, "b"));
  start ();
  add ("c", "", "");
  assert_order ("a c");
  add ("b", "", "");
  assert_order ("c b a");
}

static void
rearrange (void)
{
  g_signal_handlers_disconnect_by_func (runner, rearrange, NULL);
  add ("c", "", "a");
  g_assert_true (pierre_tick_runner_remove_system (runner, "b"));
  assert_order ("a b");
}

static void
test_changes_wait_for_the_end_of_the_tick (void)
{
  add ("a", "", "");
  add ("b", "", "");
  on (runner, "tick-begin", rearrange, NULL);
  start ();
  emit_frame (source, 1);
  emit_frame (source, 1);
  assert_notes ("a b c a");
}

static void
test_a_stop_waits_for_the_end_of_the_tick (void)
{
  add ("a", "", "");
  on (runner, "tick-begin", pierre_tick_runner_stop, runner);
  note_signal (runner, "tick-complete", "complete");
  start ();
  note_signal (source, "notify::running", "stopped");
  emit_frame (source, 1);
  emit_frame (source, 1);
  assert_notes ("a complete stopped");
}

static void
test_start_and_stop_are_idempotent (void)
{
  add ("a", "", "");
  emit_frame (source, 1);
  start ();
  start ();
  emit_frame (source, 1);
  pierre_tick_runner_stop (runner);
  pierre_tick_runner_stop (runner);
  emit_frame (source, 1);

  assert_notes ("a");
  g_assert_cmpuint (TEST_SOURCE (source)->starts, ==, 1);
  g_assert_cmpuint (TEST_SOURCE (source)->stops, ==, 1);
}

static void
test_it_keeps_itself_alive_while_running (void)
{
  PierreTickRunner *unowned = pierre_tick_runner_new (source);

  g_object_add_weak_pointer (G_OBJECT (unowned), (gpointer *) &unowned);
  g_assert_true (pierre_tick_runner_start (unowned, NULL));
  g_object_unref (unowned);
  g_assert_nonnull (unowned);

  on (unowned, "flush", pierre_tick_runner_stop, unowned);
  emit_frame (source, 1);
  g_assert_null (unowned);
}

static void
test_a_stop_leaves_another_runner_running (void)
{
  g_autoptr (PierreTickRunner) other = pierre_tick_runner_new (source);

  add ("a", "", "");
  note_signal (other, "flush", "other");
  start ();
  g_assert_true (pierre_tick_runner_start (other, NULL));

  pierre_tick_runner_stop (runner);
  g_assert_true (pierre_tick_source_get_running (source));
  emit_frame (source, 1);
  assert_notes ("other");

  pierre_tick_runner_stop (other);
  g_assert_false (pierre_tick_source_get_running (source));
}

static void
run_with_runner (gconstpointer test)
{
  source = test_source_new ();
  runner = pierre_tick_runner_new (source);
  ((GTestFunc) test) ();
  pierre_tick_runner_stop (runner);
  g_assert_finalize_object (g_steal_pointer (&runner));
  g_assert_finalize_object (g_steal_pointer (&source));
}

#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_with_runner)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/tick-runner/a-tick-has-four-parts", test_a_tick_has_four_parts);
  add_test ("/tick-runner/the-earliest-added-that-can-run-is-next",
            test_the_earliest_added_that_can_run_is_next);
  add_test ("/tick-runner/a-duplicate-or-a-cycle-is-refused",
            test_a_duplicate_or_a_cycle_is_refused);
  add_test ("/tick-runner/an-unknown-name-is-refused", test_an_unknown_name_is_refused);
  add_test ("/tick-runner/constraints-on-a-removed-system-lapse",
            test_constraints_on_a_removed_system_lapse);
  add_test ("/tick-runner/changes-wait-for-the-end-of-the-tick",
            test_changes_wait_for_the_end_of_the_tick);
  add_test ("/tick-runner/a-stop-waits-for-the-end-of-the-tick",
            test_a_stop_waits_for_the_end_of_the_tick);
  add_test ("/tick-runner/start-and-stop-are-idempotent", test_start_and_stop_are_idempotent);
  add_test ("/tick-runner/it-keeps-itself-alive-while-running",
            test_it_keeps_itself_alive_while_running);
  add_test ("/tick-runner/a-stop-leaves-another-runner-running",
            test_a_stop_leaves_another_runner_running);

  return g_test_run ();
}

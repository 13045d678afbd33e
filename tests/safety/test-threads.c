/* SPDX-License-Identifier: MIT */

#include "support.h"

#define N_TICKS 300

static void
on_tick (PierreGameLoop *loop)
{
  g_autoptr (PierreGameLoop) copy = pierre_game_loop_new (NULL, 1);
  g_autoptr (GVariant) state = pierre_game_loop_save_state (loop);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_main_context_is_owner (g_main_context_get_thread_default ()));
  g_assert_true (pierre_game_loop_restore_state (copy, state, NULL));
  g_assert_false (pierre_game_loop_restore_state (copy, g_variant_new_int32 (0), &error));
  pierre_timeline_after (pierre_game_loop_get_timeline (loop), 2);

  if (pierre_tick_source_get_tick_number (PIERRE_TICK_SOURCE (loop)) == N_TICKS - 1)
    pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
}

static gpointer
play (gpointer data)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (PierreFixedIntervalTickSource) frames = pierre_fixed_interval_tick_source_new (1);
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (PIERRE_TICK_SOURCE (frames), 0.5);
  g_autoptr (PierreTickRunner) runner = pierre_tick_runner_new (PIERRE_TICK_SOURCE (loop));
  g_autoptr (PierreSystem) system = pierre_system_new ("count");
  guint emits = 0, runs = 0;

  g_main_context_push_thread_default (context);

  for (guint i = 0; i < 100; i++)
    count_signal (pierre_timeline_every (pierre_game_loop_get_timeline (loop), 10), "emit", &emits);

  count_signal (system, "run", &runs);
  on (loop, "tick", on_tick, loop);
  g_assert_true (pierre_tick_runner_add_system (runner, system, NULL));
  g_assert_true (pierre_tick_runner_start (runner, NULL));

  while (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)))
    g_main_context_iteration (context, TRUE);

  pierre_tick_runner_stop (runner);
  g_main_context_pop_thread_default (context);

  g_assert_cmpuint (runs, ==, N_TICKS);
  g_assert_cmpuint (emits, ==, 100 * N_TICKS / 20);

  return NULL;
}

static void
test_two_threads_share_nothing (void)
{
  GThread *first, *second;

  /* Types are registered under locks of GLib's that ThreadSanitizer cannot see, so that is done
   * before there is a second thread. */
  play (NULL);

  first = g_thread_new ("first", play, NULL);
  second = g_thread_new ("second", play, NULL);
  g_thread_join (first);
  g_thread_join (second);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/threads/two-threads-share-nothing", test_two_threads_share_nothing);

  return g_test_run ();
}

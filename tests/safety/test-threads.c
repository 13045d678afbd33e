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
on_last_wait (GObject *timeline, GAsyncResult *result, gpointer loop)
{
  g_assert_true (pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, NULL));
  pierre_tick_source_stop (loop);
}

/* Every type that runs on the real clock, and every type of member. */
static gpointer
play_in_real_time (gpointer data)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (PierreRealTimeLoop) loop = pierre_real_time_loop_new ();
  g_autoptr (PierreWallClockTickSource) wall_clock = pierre_wall_clock_tick_source_new (2);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (PierreCalendarTickSource) calendar = pierre_calendar_tick_source_new_at (now);
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  g_autoptr (PierreTween) animated = pierre_tween_new (0, 0, 1);
  PierreTimeline *root = pierre_real_time_loop_get_timeline (loop);
  PierreTimeline *group = pierre_timeline_group (root);
  guint ticks = 0;

  g_main_context_push_thread_default (context);

  pierre_member_set_member_name (PIERRE_MEMBER (set), "set");
  pierre_timeline_add (group, PIERRE_MEMBER (set));
  pierre_timeline_animate (group, G_OBJECT (animated), "value-to", 7, 40);
  pierre_timeline_wait_async (root, 60, NULL, on_last_wait, loop);

  for (guint32 id = 0; id < 50; id++)
    pierre_timer_set_start (set, id, id);

  count_signal (wall_clock, "tick", &ticks);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (wall_clock));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (calendar));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));

  while (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (loop)) ||
         pierre_tick_source_get_running (PIERRE_TICK_SOURCE (calendar)) || ticks == 0)
    {
      g_autoptr (GVariant) state = pierre_member_save_state (PIERRE_MEMBER (set));

      g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (set), state, NULL));
      g_main_context_iteration (context, TRUE);
    }

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (wall_clock));
  g_main_context_pop_thread_default (context);

  g_assert_cmpfloat (pierre_tween_get_value_to (animated), ==, 7);
  g_assert_cmpint (pierre_tick_source_get_tick_number (PIERRE_TICK_SOURCE (calendar)), ==, 0);

  return NULL;
}

static void
play_on_two_threads (GThreadFunc game)
{
  GThread *first, *second;

  /* Types are registered under locks of GLib's that ThreadSanitizer cannot see, so that is done
   * before there is a second thread. */
  game (NULL);

  first = g_thread_new ("first", game, NULL);
  second = g_thread_new ("second", game, NULL);
  g_thread_join (first);
  g_thread_join (second);
}

static void
test_two_threads_share_nothing (void)
{
  play_on_two_threads (play);
}

static void
test_two_real_time_loops_share_nothing (void)
{
  play_on_two_threads (play_in_real_time);
}

#define N_WAITS 2000

typedef struct
{
  GCancellable *cancellable;
  GThread *thread; /* that began it */
  gboolean ended;
  gboolean elapsed;
} Wait;

static Wait waits[N_WAITS];
static guint n_ended;

static void
on_wait_over (GObject *timeline, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  Wait *wait = data;

  g_assert_true (g_thread_self () == wait->thread);
  g_assert_false (wait->ended);
  wait->ended = TRUE;
  wait->elapsed = pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, &error);
  g_assert_true (wait->elapsed || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
  n_ended++;
}

/* An atomic hands each one over, since ThreadSanitizer cannot see the lock of a GAsyncQueue. */
static gpointer
cancel_waits (gpointer data)
{
  for (guint i = 0; i < N_WAITS; i++)
    {
      g_autoptr (GCancellable) cancellable = NULL;

      while ((cancellable = g_atomic_pointer_get (&waits[i].cancellable)) == NULL)
        g_thread_yield ();

      g_cancellable_cancel (cancellable);
    }

  return NULL;
}

/* The cancellation races with the wait's due time and with a clear(). Each wait must end exactly
 * once, on its own thread. */
static void
test_another_thread_cancels_waits (void)
{
  g_autoptr (PierreTimeline) root = pierre_timeline_new (NULL);
  PierreTimeline *group = pierre_timeline_group (root);
  GThread *canceller = g_thread_new ("canceller", cancel_waits, NULL);

  for (guint i = 0; i < N_WAITS; i++)
    {
      GCancellable *cancellable = g_cancellable_new ();

      waits[i].thread = g_thread_self ();
      pierre_timeline_wait_async (group, i % 2 == 0 ? i % 7 : 1e9, cancellable, on_wait_over,
                                  &waits[i]);
      g_atomic_pointer_set (&waits[i].cancellable, cancellable);
      pierre_timeline_advance (root, 1);

      if (i % 5 == 0)
        g_main_context_iteration (NULL, FALSE);

      if (i % 97 == 0)
        pierre_timeline_clear (group);
    }

  g_thread_join (canceller);
  run_until (n_ended == N_WAITS && !g_main_context_pending (NULL));

  for (guint i = 1; i < N_WAITS; i += 2)
    g_assert_false (waits[i].elapsed);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/threads/two-threads-share-nothing", test_two_threads_share_nothing);
  g_test_add_func ("/threads/two-real-time-loops-share-nothing",
                   test_two_real_time_loops_share_nothing);
  g_test_add_func ("/threads/another-thread-cancels-waits", test_another_thread_cancels_waits);

  return g_test_run ();
}

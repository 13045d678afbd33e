/* SPDX-License-Identifier: MIT */

/* Whoever resumes a loop, its frames stay on the main context that it was started under. */

#include "loops.h"

static GMainContext *context;

static void
record_thread_default (GMainContext **seen)
{
  *seen = g_main_context_get_thread_default ();
}

static void
start_under_context (PierreGameLoop *loop)
{
  g_main_context_push_thread_default (context);
  start (loop);
  g_main_context_pop_thread_default (context);
}

static void
test_a_source_finds_it_as_the_thread_default (void)
{
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (source, 10);
  GMainContext *seen = NULL;

  start_under_context (loop);
  pause_loop (loop);
  on (source, "notify::running", record_thread_default, &seen);
  resume_loop (loop);

  g_assert_true (seen == context);
  g_assert_null (g_main_context_get_thread_default ());
  stop (loop);
}

/* Owns the context from the start, and runs it once it is told to. */
static struct
{
  GAsyncQueue *ready;
  GAsyncQueue *go;
  guint frames;
  GThread *starter; /* the last to start or stop the source at the bottom */
} worker;

static void
record_starter (void)
{
  worker.starter = g_thread_self ();
}

static gpointer
work (gpointer loop)
{
  g_main_context_push_thread_default (context);
  start (loop);
  pause_loop (loop);

  g_async_queue_push (worker.ready, loop);
  g_async_queue_pop (worker.go);

  g_assert_true (has_timeout (context));
  run_until (worker.frames > 0);

  /* Had the other thread started it, its ticks here could have raced with that. */
  g_assert_true (worker.starter == g_thread_self ());
  stop (loop);
  g_main_context_pop_thread_default (context);

  return NULL;
}

static void
resume_beside_a_worker (PierreGameLoop *loop)
{
  GThread *thread;

  worker.ready = g_async_queue_new ();
  worker.go = g_async_queue_new ();
  worker.frames = 0;
  count_signal (loop, "frame", &worker.frames);
  thread = g_thread_new ("worker", work, loop);

  g_async_queue_pop (worker.ready);
  resume_loop (loop);
  g_assert_false (has_timeout (NULL));
  g_async_queue_push (worker.go, loop);

  g_thread_join (thread);
  g_async_queue_unref (worker.ready);
  g_async_queue_unref (worker.go);
}

static void
test_another_thread_may_own_it (void)
{
  g_autoptr (PierreTickSource) source = interval_source_new (5);
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (source, 5);
  g_autoptr (PierreGameLoop) upper_loop = pierre_game_loop_new (PIERRE_TICK_SOURCE (loop), 5);

  on (source, "notify::running", record_starter, NULL);
  resume_beside_a_worker (loop);
  g_signal_handlers_disconnect_by_data (loop, &worker.frames);
  resume_beside_a_worker (upper_loop);
}

static void
run_and_clean_up (gconstpointer test)
{
  context = g_main_context_new ();
  ((GTestFunc) test) ();
  g_main_context_unref (context);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/loop-context/a-source-finds-it-as-the-thread-default",
            test_a_source_finds_it_as_the_thread_default);
  add_test ("/loop-context/another-thread-may-own-it", test_another_thread_may_own_it);

  return g_test_run ();
}

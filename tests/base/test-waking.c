/* SPDX-License-Identifier: MIT */

/* How the sources and the real-time loop end the main loop's sleep. On a fake clock. */

#include "fake-clock.h"
#include "support.h"

#define MAX_FDS 16

/* A poll's timeout is in whole milliseconds, and even that of a short wait has some slack. */
#define MAX_LATE_MS 2.1

/* Something that waits on one of the clocks. The function makes it tick every @ms from now. */
typedef struct
{
  const char *name;
  PierreTickSource *(*make) (void);
  void (*set_wait) (PierreTickSource *source, double ms);
} Waiter;

static PierreTickSource *
make_interval (void)
{
  return PIERRE_TICK_SOURCE (pierre_fixed_interval_tick_source_new (1e6));
}

static PierreTickSource *
make_wall_clock (void)
{
  fake_clock_set_wall (20000 * G_TIME_SPAN_DAY);

  return PIERRE_TICK_SOURCE (pierre_wall_clock_tick_source_new (1e6));
}

static PierreTickSource *
make_loop (void)
{
  return PIERRE_TICK_SOURCE (pierre_real_time_loop_new ());
}

static PierreTickSource *
make_loop_without_sleep (void)
{
  return g_object_new (PIERRE_TYPE_REAL_TIME_LOOP, "count-sleep", FALSE, NULL);
}

static void
set_interval (PierreTickSource *source, double ms)
{
  g_object_set (source, "interval-ms", ms, NULL);
}

static PierreTimeline *
get_timeline (PierreTickSource *loop)
{
  return pierre_real_time_loop_get_timeline (PIERRE_REAL_TIME_LOOP (loop));
}

static void
add_timer (PierreTickSource *loop, double ms)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (ms, PIERRE_TIMER_MODE_REPEATING);

  pierre_timeline_add (get_timeline (loop), PIERRE_MEMBER (timer));
}

static const Waiter waiters[] = {
  { "interval", make_interval, set_interval },
  { "wall-clock", make_wall_clock, set_interval },
  { "loop", make_loop, add_timer },
  { "loop-without-sleep", make_loop_without_sleep, add_timer },
};

static void
finish (PierreTickSource *source)
{
  pierre_tick_source_stop (source);
  g_assert_finalize_object (source);
}

/* Checks three ticks, and returns how many wake-ups they took. */
static guint
assert_punctual (const Waiter *waiter, double wait_ms)
{
  PierreTickSource *source = waiter->make ();
  double began_ms = fake_clock_get_ms ();
  guint wake_ups = fake_clock_get_wake_ups ();
  guint ticks = 0;

  count_signal (source, "tick", &ticks);
  waiter->set_wait (source, wait_ms);
  pierre_tick_source_start (source);

  for (guint n = 1; n <= 3; n++)
    {
      while (ticks < n)
        g_main_context_iteration (NULL, TRUE);

      g_assert_cmpfloat (fake_clock_get_ms () - began_ms, >=, n * wait_ms);
      g_assert_cmpfloat (fake_clock_get_ms () - began_ms, <, n * wait_ms + MAX_LATE_MS);
    }

  finish (source);

  return fake_clock_get_wake_ups () - wake_ups;
}

static const double waits_ms[] = { 5, 199, 1500, 5000, 60000, 105000, 600000 };

static void
test_any_wait_is_punctual (gconstpointer waiter)
{
  for (guint niced = 0; niced < 2; niced++)
    {
      fake_clock_set_poll_slack (niced ? FAKE_CLOCK_NICED_SLACK : FAKE_CLOCK_USUAL_SLACK);

      for (guint i = 0; i < G_N_ELEMENTS (waits_ms); i++)
        g_assert_cmpuint (assert_punctual (waiter, waits_ms[i]), ==, 3);
    }
}

static void
test_any_wait_is_punctual_without_a_timerfd (gconstpointer waiter)
{
  fake_clock_refuse_timerfds (TRUE);

  for (guint niced = 0; niced < 2; niced++)
    {
      fake_clock_set_poll_slack (niced ? FAKE_CLOCK_NICED_SLACK : FAKE_CLOCK_USUAL_SLACK);

      for (guint i = 0; i < G_N_ELEMENTS (waits_ms); i++)
        assert_punctual (waiter, waits_ms[i]);
    }

  fake_clock_refuse_timerfds (FALSE);
}

static void
test_without_a_timerfd_only_a_long_wait_wakes_twice (void)
{
  fake_clock_set_poll_slack (FAKE_CLOCK_USUAL_SLACK);
  fake_clock_refuse_timerfds (TRUE);
  g_assert_cmpuint (assert_punctual (&waiters[0], 100), ==, 3);
  g_assert_cmpuint (assert_punctual (&waiters[0], 60000), ==, 6);
  fake_clock_refuse_timerfds (FALSE);
}

static void
test_short_waits_set_no_timerfd (void)
{
  PierreTickSource *source = make_interval ();
  guint settings, wake_ups;

  fake_clock_set_poll_slack (0);

  /* The timerfd of a long wait is switched off once, and wakes nothing later. */
  set_interval (source, 2000);
  pierre_tick_source_start (source);
  run_for (1);
  settings = fake_clock_get_timerfd_settings ();
  wake_ups = fake_clock_get_wake_ups ();
  set_interval (source, 900);
  run_for (9500);

  g_assert_cmpuint (fake_clock_get_timerfd_settings () - settings, ==, 1);
  g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 11);
  finish (source);
}

static guint links;

static void
add_link (PierreTimeline *timeline)
{
  links++;
  on (pierre_timeline_after (timeline, 105000), "timeout", add_link, timeline);
}

static void
test_a_chain_of_long_timers_does_not_drift (void)
{
  PierreTickSource *loop = make_loop_without_sleep ();
  double began_ms = fake_clock_get_ms ();

  fake_clock_set_poll_slack (FAKE_CLOCK_USUAL_SLACK);
  pierre_tick_source_start (loop);
  add_link (get_timeline (loop));

  while (links <= 20)
    g_main_context_iteration (NULL, TRUE);

  g_assert_cmpfloat_with_epsilon (fake_clock_get_ms () - began_ms, 20 * 105000, MAX_LATE_MS);
  finish (loop);
}

/* The half of an iteration that another event loop runs before it sleeps, and the half after. */
typedef struct
{
  GMainContext *context;
  GPollFD fds[MAX_FDS];
  int n_fds;
  int priority;
  int timeout_ms;
} Host;

static void
host_prepare (Host *host)
{
  g_main_context_prepare (host->context, &host->priority);
  host->n_fds =
      g_main_context_query (host->context, host->priority, &host->timeout_ms, host->fds, MAX_FDS);
  g_assert_cmpint (host->n_fds, <=, MAX_FDS);
}

static gboolean
host_is_woken (Host *host)
{
  return g_poll (host->fds, host->n_fds, 0) > 0;
}

static void
host_dispatch (Host *host)
{
  if (g_main_context_check (host->context, host->priority, host->fds, host->n_fds))
    g_main_context_dispatch (host->context);
}

static void
host_run_until_asleep (Host *host)
{
  for (host_prepare (host); host_is_woken (host) || host->timeout_ms == 0; host_prepare (host))
    host_dispatch (host);
}

static void
test_a_change_wakes_an_ownerless_context (gconstpointer data)
{
  const Waiter *waiter = data;
  g_autoptr (GMainContext) context =
      g_main_context_new_with_flags (G_MAIN_CONTEXT_FLAGS_OWNERLESS_POLLING);
  Host host = { .context = context };
  PierreTickSource *source = waiter->make ();
  guint ticks = 0;

  g_main_context_push_thread_default (context);
  count_signal (source, "tick", &ticks);
  pierre_tick_source_start (source);
  host_run_until_asleep (&host);

  waiter->set_wait (source, 50);
  g_assert_true (host_is_woken (&host));
  host_run_until_asleep (&host);
  g_assert_cmpint (host.timeout_ms, ==, 50);

  /* What a tick sets is seen before the next sleep, so that needs no wake-up. */
  fake_clock_spend (50);
  host_dispatch (&host);
  g_assert_cmpuint (ticks, ==, 1);
  g_assert_false (host_is_woken (&host));

  finish (source);
  g_main_context_pop_thread_default (context);
}

static void
add_short_timer (PierreTickSource *loop)
{
  add_timer (loop, 50);
}

/* GLib skips a step of the iteration for a source that is already due. */
static void
test_a_change_in_an_overdue_tick_wakes_nothing (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  Host host = { .context = context };
  PierreTickSource *source = make_interval ();
  PierreTickSource *loop = make_loop ();

  g_main_context_push_thread_default (context);
  on (source, "tick", add_short_timer, loop);
  pierre_tick_source_start (source);
  pierre_tick_source_start (loop);
  host_run_until_asleep (&host);
  host_dispatch (&host);

  fake_clock_spend (1e6);
  host_prepare (&host);
  host_dispatch (&host);
  g_assert_cmpint (pierre_tick_source_get_tick_number (source), ==, 0);
  g_assert_false (host_is_woken (&host));

  finish (loop);
  finish (source);
  g_main_context_pop_thread_default (context);
}

static void
add_for_each_waiter (const char *prefix, GTestDataFunc test)
{
  for (guint i = 0; i < G_N_ELEMENTS (waiters); i++)
    {
      g_autofree char *path = g_strconcat (prefix, "/", waiters[i].name, NULL);

      g_test_add_data_func (path, &waiters[i], test);
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("TZ", "UTC0", TRUE);
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_for_each_waiter ("/waking/any-wait-is-punctual", test_any_wait_is_punctual);
  add_for_each_waiter ("/waking/any-wait-is-punctual-without-a-timerfd",
                       test_any_wait_is_punctual_without_a_timerfd);
  g_test_add_func ("/waking/without-a-timerfd-only-a-long-wait-wakes-twice",
                   test_without_a_timerfd_only_a_long_wait_wakes_twice);
  g_test_add_func ("/waking/short-waits-set-no-timerfd", test_short_waits_set_no_timerfd);
  g_test_add_func ("/waking/a-chain-of-long-timers-does-not-drift",
                   test_a_chain_of_long_timers_does_not_drift);
  add_for_each_waiter ("/waking/a-change-wakes-an-ownerless-context",
                       test_a_change_wakes_an_ownerless_context);
  g_test_add_func ("/waking/a-change-in-an-overdue-tick-wakes-nothing",
                   test_a_change_in_an_overdue_tick_wakes_nothing);

  return g_test_run ();
}

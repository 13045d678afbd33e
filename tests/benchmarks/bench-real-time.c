/* SPDX-License-Identifier: MIT */

/* A real-time loop beside GLib's timeouts, on the real clock. The two sides of a row run at the
 * same time, each in a thread with its own main context, and use the same waits.
 *
 * - Wake-ups are the returns from poll() in two seconds, but for the one that ends the run.
 * - For lateness, each wait begins outside any handler once the one before has ended. They run from
 *   1 to 1,000 ms, each a quarter longer than the last, in whole milliseconds.
 * - The 10,000 timers are one-shots of 0.5 to 5 seconds. The figure is the thread's processor time
 *   from making the first until the last has fired.
 * - A debounce timer is restarted among 10,000 others, with no turn of the main loop in between.
 *   These sides run in turn, and the figure is the median ratio of their processor time. */

#define _POSIX_C_SOURCE 200809L

#include <time.h>

#include "bench.h"

#define CROWD 10000
#define RESTARTS 50000
#define DEBOUNCE_MS 300

/* One side of a row. */
typedef struct
{
  GMainContext *context;
  PierreRealTimeLoop *loop; /* or NULL, to use timeouts */
  guint n_fired;
  gint64 fired_at_us;

  guint wake_ups;
  double figure;
  double least; /* of those that the figure is the median of */
} Waiter;

static _Thread_local guint n_wake_ups;

static int
count_and_poll (GPollFD *fds, guint n_fds, int timeout_ms)
{
  n_wake_ups++;

  return g_poll (fds, n_fds, timeout_ms);
}

static gboolean
fire (gpointer data)
{
  Waiter *waiter = data;

  waiter->n_fired++;
  waiter->fired_at_us = g_get_monotonic_time ();

  return G_SOURCE_REMOVE;
}

static void
add_timeout (Waiter *waiter, guint ms)
{
  g_autoptr (GSource) timeout = g_timeout_source_new (ms);

  g_source_set_callback (timeout, fire, waiter, NULL);
  g_source_attach (timeout, waiter->context);
}

static void
fire_after (Waiter *waiter, guint ms)
{
  if (waiter->loop != NULL)
    on (pierre_timeline_after (pierre_real_time_loop_get_timeline (waiter->loop), ms), "timeout",
        fire, waiter);
  else
    add_timeout (waiter, ms);
}

static void
wait_for (Waiter *waiter, guint n_fired)
{
  while (waiter->n_fired < n_fired)
    g_main_context_iteration (waiter->context, TRUE);
}

static void
count_wake_ups (Waiter *waiter)
{
  fire_after (waiter, 60000);
  add_timeout (waiter, 2000);

  /* Adding a source makes the next poll return at once. */
  g_main_context_iteration (waiter->context, FALSE);
  g_main_context_set_poll_func (waiter->context, count_and_poll);
  wait_for (waiter, 1);
  waiter->figure = n_wake_ups - 1;
}

static void
measure_lateness (Waiter *waiter)
{
  g_autoptr (GArray) lateness = g_array_new (FALSE, FALSE, sizeof (double));

  for (int power = 0; power <= 30; power++)
    {
      guint ms = (guint) round (pow (1000, power / 30.0));
      gint64 began_us = g_get_monotonic_time ();
      double late_ms;

      fire_after (waiter, ms);
      wait_for (waiter, waiter->n_fired + 1);
      late_ms = (double) (waiter->fired_at_us - began_us) / 1000 - ms;
      g_array_append_val (lateness, late_ms);
    }

  waiter->figure = get_median (lateness);
  waiter->least = g_array_index (lateness, double, 0);
}

static void
add_crowd (Waiter *waiter)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < CROWD; i++)
    fire_after (waiter, (guint) draw_interval_ms (rand));
}

static double
get_thread_cpu_ns (void)
{
  struct timespec time;

  g_assert_no_errno (clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time));

  return (double) time.tv_sec * 1e9 + (double) time.tv_nsec;
}

static void
measure_crowd (Waiter *waiter)
{
  double began_ns = get_thread_cpu_ns ();

  g_main_context_set_poll_func (waiter->context, count_and_poll);
  add_crowd (waiter);
  wait_for (waiter, CROWD);
  waiter->wake_ups = n_wake_ups;
  waiter->figure = (get_thread_cpu_ns () - began_ns) / 1e6;
}

static PierreRealTimeLoop *
running_loop_new (void)
{
  PierreRealTimeLoop *loop = pierre_real_time_loop_new ();

  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));

  return loop;
}

typedef struct
{
  void (*measure) (Waiter *waiter);
  gboolean ours;
  Waiter waiter;
} Job;

static gpointer
run_job (gpointer data)
{
  Job *job = data;
  g_autoptr (GMainContext) context = g_main_context_new ();

  g_main_context_push_thread_default (context);
  job->waiter = (Waiter){ .context = context, .loop = job->ours ? running_loop_new () : NULL };
  job->measure (&job->waiter);
  g_clear_pointer (&job->waiter.loop, stop_and_unref);
  g_main_context_pop_thread_default (context);

  return NULL;
}

static void
run_both (void (*measure) (Waiter *waiter), Waiter *ours, Waiter *theirs)
{
  Job our_job = { .measure = measure, .ours = TRUE }, their_job = { .measure = measure };
  GThread *our_thread = g_thread_new ("ours", run_job, &our_job);

  g_thread_join (g_thread_new ("theirs", run_job, &their_job));
  g_thread_join (our_thread);
  *ours = our_job.waiter;
  *theirs = their_job.waiter;
}

static guint64
restart_timer (gpointer timer)
{
  for (guint i = 0; i < RESTARTS; i++)
    pierre_timer_restart (timer);

  return RESTARTS;
}

static guint64
replace_timeout (gpointer data)
{
  guint *timeout = data;

  for (guint i = 0; i < RESTARTS; i++)
    {
      g_source_remove (*timeout);
      *timeout = g_timeout_add (DEBOUNCE_MS, fire, NULL);
    }

  return RESTARTS;
}

static void
report_debounce (void)
{
  Waiter ours = { .loop = running_loop_new () }, theirs = { .context = g_main_context_default () };
  PierreTimeline *timeline = pierre_real_time_loop_get_timeline (ours.loop);
  g_autoptr (PierreTimer) timer = NULL;
  guint timeout = g_timeout_add (DEBOUNCE_MS, fire, NULL);
  Comparison result;

  add_crowd (&ours);
  add_crowd (&theirs);
  timer = g_object_ref (pierre_timeline_after (timeline, DEBOUNCE_MS));
  result = compare ((Side){ restart_timer, timer }, (Side){ replace_timeout, &timeout }, 11);

  report ("no slower", result.ratio <= 1,
          "Restarting a debounce timer on a RealTimeLoop, among %s | removing a timeout and adding "
          "another: %.0f ns | %.2f×",
          spell (CROWD), result.baseline_ns / RESTARTS, result.ratio);
  stop_and_unref (ours.loop);
}

int
main (void)
{
  Waiter ours, theirs;

  run_both (count_wake_ups, &ours, &theirs);
  report ("0", ours.figure == 0,
          "Wake-ups of a RealTimeLoop with one timer a minute away | a timeout: %.0f | %.0f",
          theirs.figure, ours.figure);

  run_both (measure_lateness, &ours, &theirs);
  report (
      "never early; median no later", ours.least >= 0 && ours.figure <= theirs.figure,
      "Lateness of `after()` on a RealTimeLoop, 1 to 1,000 ms | a one-shot timeout: median %.2f ms "
      "| median %.2f ms; least %.2f ms",
      theirs.figure, ours.figure, ours.least);

  run_both (measure_crowd, &ours, &theirs);
  report ("≥ 5× less", theirs.figure >= 5 * ours.figure,
          "Processor time of %s timers on a RealTimeLoop | a timeout each: %.0f ms in %u "
          "wake-ups | %.1f× less, in %u",
          spell (CROWD), theirs.figure, theirs.wake_ups, theirs.figure / ours.figure,
          ours.wake_ups);

  report_debounce ();

  return 0;
}

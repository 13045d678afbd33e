/* SPDX-License-Identifier: MIT */

/* A real-time loop beside libuv and sd-event, on the real clock.
 *
 * Each side makes the same 10,000 one-shots of 0.5 to 3 seconds, waits until all have fired, and
 * frees them. The sides run in turn. A figure is the median of the rounds, and a ratio is the median
 * of the ratios within a round. With an argument, only the side of that name runs, for a profiler. */

#define _POSIX_C_SOURCE 200809L

#include <sys/resource.h>
#include <systemd/sd-event.h>
#include <uv.h>

#include "bench.h"

#define CROWD 10000
#define MIN_WAIT_MS 500
#define MAX_WAIT_MS 3000
#define ROUNDS 7

static guint waits_ms[CROWD];
static guint n_fired;

static void
fire (void)
{
  n_fired++;
}

static void
run_ours (guint slack_ms)
{
  g_autoptr (PierreRealTimeLoop) loop = pierre_real_time_loop_new ();
  PierreTimeline *timeline = pierre_real_time_loop_get_timeline (loop);

  pierre_real_time_loop_set_slack_ms (loop, slack_ms);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));

  for (guint i = 0; i < CROWD; i++)
    g_signal_connect (pierre_timeline_after (timeline, waits_ms[i]), "timeout", fire, NULL);

  while (n_fired < CROWD)
    g_main_context_iteration (NULL, TRUE);

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
}

static void
fire_and_close (uv_timer_t *timer)
{
  fire ();
  uv_close ((uv_handle_t *) timer, (uv_close_cb) g_free);
}

static void
run_libuv (guint unused)
{
  uv_loop_t loop;

  g_assert_cmpint (uv_loop_init (&loop), ==, 0);

  for (guint i = 0; i < CROWD; i++)
    {
      uv_timer_t *timer = g_new (uv_timer_t, 1);

      /* Like the others, count from the call. */
      uv_update_time (&loop);
      uv_timer_init (&loop, timer);
      uv_timer_start (timer, fire_and_close, waits_ms[i], 0);
    }

  uv_run (&loop, UV_RUN_DEFAULT);
  g_assert_cmpint (uv_loop_close (&loop), ==, 0);
}

static int
fire_and_unref (sd_event_source *source, uint64_t at_us, void *data)
{
  fire ();
  sd_event_source_unref (source);

  return 0;
}

static void
run_sd_event (guint accuracy_ms)
{
  sd_event_source *source;
  sd_event *event;

  g_assert_cmpint (sd_event_new (&event), >=, 0);

  for (guint i = 0; i < CROWD; i++)
    g_assert_cmpint (sd_event_add_time_relative (
                         event, &source, CLOCK_BOOTTIME, waits_ms[i] * G_TIME_SPAN_MILLISECOND,
                         accuracy_ms * G_TIME_SPAN_MILLISECOND, fire_and_unref, NULL),
                     >=, 0);

  while (n_fired < CROWD)
    g_assert_cmpint (sd_event_run (event, G_MAXUINT64), >=, 0);

  sd_event_unref (event);
}

/* What GLib and GObject cost by themselves: an object for each timer, with a handler, and one source
 * that emits and frees them at whole milliseconds. Sorting them takes an array and no time. */
static GSList *due_at_ms[MAX_WAIT_MS];
static gint64 done_ms;

static gboolean
emit_what_is_due (gpointer began_us)
{
  gint64 now_ms = (g_get_monotonic_time () - *(gint64 *) began_us) / 1000;

  for (; done_ms <= now_ms && done_ms < MAX_WAIT_MS; done_ms++)
    {
      for (GSList *link = due_at_ms[done_ms]; link != NULL; link = link->next)
        g_signal_emit (link->data, bare_emit_signal, 0);

      g_slist_free_full (g_steal_pointer (&due_at_ms[done_ms]), g_object_unref);
    }

  return G_SOURCE_CONTINUE;
}

static void
run_bare (guint unused)
{
  gint64 began_us = g_get_monotonic_time ();
  guint timeout;

  for (guint i = 0; i < CROWD; i++)
    {
      GObject *object = bare_new ();

      g_signal_connect (object, "emit", fire, NULL);
      due_at_ms[waits_ms[i]] = g_slist_prepend (due_at_ms[waits_ms[i]], object);
    }

  g_usleep (MAX (began_us + MIN_WAIT_MS * G_TIME_SPAN_MILLISECOND - g_get_monotonic_time (), 0));
  done_ms = 0;
  timeout = g_timeout_add (1, emit_what_is_due, &began_us);

  while (n_fired < CROWD)
    g_main_context_iteration (NULL, TRUE);

  g_source_remove (timeout);
}

typedef struct
{
  const char *name;
  void (*run) (guint ms);
  guint ms;

  GArray *cpu_ms;
  GArray *wake_ups;
} Racer;

static long
count_sleeps (void)
{
  struct rusage usage;

  g_assert_no_errno (getrusage (RUSAGE_SELF, &usage));

  return usage.ru_nvcsw;
}

static void
race (Racer *racer)
{
  long sleeps = count_sleeps ();
  double began_ns = get_cpu_ns ();
  double cpu_ms, wake_ups;

  n_fired = 0;
  racer->run (racer->ms);
  cpu_ms = (get_cpu_ns () - began_ns) / 1e6;
  wake_ups = (double) (count_sleeps () - sleeps);

  g_assert_cmpuint (n_fired, ==, CROWD);
  g_array_append_val (racer->cpu_ms, cpu_ms);
  g_array_append_val (racer->wake_ups, wake_ups);
}

/* Sorts a copy, so that the rounds stay paired. */
static double
get_typical (GArray *figures)
{
  g_autoptr (GArray) copy = g_array_copy (figures);

  return get_median (copy);
}

static void
report_race (const char *what, const char *baseline, Racer *ours, Racer *theirs, double target)
{
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree char *target_text = g_strdup_printf ("≤ %g×", target);
  double ratio;

  for (guint i = 0; i < ROUNDS; i++)
    {
      ratio = g_array_index (ours->cpu_ms, double, i) / g_array_index (theirs->cpu_ms, double, i);
      g_array_append_val (ratios, ratio);
    }

  ratio = get_median (ratios);
  report (target > 0 ? target_text : NULL, ratio <= target,
          "Processor time of %s %s | %s: %.0f ms in %.0f wake-ups | "
          "%.2f×, in %.0f",
          spell (CROWD), what, baseline, get_typical (theirs->cpu_ms),
          get_typical (theirs->wake_ups), ratio, get_typical (ours->wake_ups));
}

int
main (int argc, char **argv)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  Racer racers[] = {
    { "ours", run_ours, 0 },          { "libuv", run_libuv, 0 }, { "slack", run_ours, 50 },
    { "sd-event", run_sd_event, 50 }, { "bare", run_bare, 0 },
  };

  for (guint i = 0; i < CROWD; i++)
    waits_ms[i] = g_rand_int_range (rand, MIN_WAIT_MS, MAX_WAIT_MS);

  for (guint i = 0; i < G_N_ELEMENTS (racers); i++)
    {
      racers[i].cpu_ms = g_array_new (FALSE, FALSE, sizeof (double));
      racers[i].wake_ups = g_array_new (FALSE, FALSE, sizeof (double));
    }

  for (guint round = 0; round < ROUNDS; round++)
    for (guint i = 0; i < G_N_ELEMENTS (racers); i++)
      if (argc < 2 || g_str_equal (argv[1], racers[i].name))
        race (&racers[i]);

  if (argc < 2)
    {
      report_race ("one-shots on a RealTimeLoop", "a libuv timer each", &racers[0], &racers[1],
                   1.3);
      report_race ("bare GObjects that one timeout emits and frees", "a libuv timer each",
                   &racers[4], &racers[1], 0);
      report_race ("one-shots with a slack of 50",
                   "an sd-event source each, at an accuracy of 50 ms", &racers[2], &racers[3], 1);
    }

  return 0;
}

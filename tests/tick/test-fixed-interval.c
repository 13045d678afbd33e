/* SPDX-License-Identifier: MIT */

/* On a fake clock. The same source on the real one is in test-real-clock.c. */

#define _GNU_SOURCE /* NOLINT: it is reserved for this use */

#include <dlfcn.h>

#include "fake-clock.h"
#include "support.h"

static double started_ms;

static PierreFixedIntervalTickSource *
start_source (double interval_ms)
{
  PierreFixedIntervalTickSource *source = pierre_fixed_interval_tick_source_new (interval_ms);

  started_ms = fake_clock_get_ms ();
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));

  return source;
}

static void
finish (PierreFixedIntervalTickSource *source)
{
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  g_assert_false (has_timeout (g_main_context_get_thread_default ()));
  g_assert_finalize_object (source);
}

static gint64
count_ticks (PierreFixedIntervalTickSource *source)
{
  return pierre_tick_source_get_tick_number (PIERRE_TICK_SOURCE (source)) + 1;
}

/* To the 10 ms before, which leaves out the lateness of the wake-up. */
static void
note_time (void)
{
  note ("%g", floor ((fake_clock_get_ms () - started_ms) / 10) * 10);
}

static void
spend (const double *ms)
{
  fake_clock_spend (*ms);
}

static void
test_ticks_carry_the_nominal_interval (void)
{
  PierreFixedIntervalTickSource *source = start_source (12.5);
  g_autoptr (GPtrArray) ticks = keep_ticks (source, "tick");

  fake_clock_spend (20);
  run_for (10);

  g_assert_cmpuint (ticks->len, ==, 2);
  g_assert_cmpint (pierre_tick_info_get_kind (ticks->pdata[0]), ==, PIERRE_TICK_KIND_FIXED);
  g_assert_cmpfloat (pierre_tick_info_get_delta_ms (ticks->pdata[0]), ==, 12.5);
  g_assert_cmpfloat (pierre_tick_info_get_delta_ms (ticks->pdata[1]), ==, 12.5);
  finish (source);
}

#define STALL_MS 60

static guint last_timeout_id;

/* The library's call resolves to this definition before GLib's. */
guint
g_timeout_add_full (int priority,
                    guint interval,
                    GSourceFunc function,
                    gpointer data,
                    GDestroyNotify notify)
{
  __typeof__ (&g_timeout_add_full) real = dlsym (RTLD_NEXT, "g_timeout_add_full");

  return last_timeout_id = real (priority, interval, function, data, notify);
}

static void
assert_dispatched_by_timeout (PierreFixedIntervalTickSource *source)
{
  GSource *current = g_main_current_source ();
  double due_ms =
      (double) count_ticks (source) * pierre_fixed_interval_tick_source_get_interval_ms (source);

  g_assert_true (current->source_funcs == &g_timeout_funcs);

  if (due_ms > STALL_MS)
    g_assert_cmpfloat_with_epsilon ((double) g_source_get_ready_time (current) / 1000 - started_ms,
                                    due_ms, 0.0011);

  if (g_source_get_context (current) == g_main_context_default ())
    g_assert_cmpuint (g_source_get_id (current), ==, last_timeout_id);
}

/* After a short wait or a long one, and also while it catches up. */
static void
check_ticks_come_from_timeouts (void)
{
  static const double intervals_ms[] = { FRAME_MS, 60000 };

  for (guint i = 0; i < G_N_ELEMENTS (intervals_ms); i++)
    {
      PierreFixedIntervalTickSource *source = start_source (intervals_ms[i]);

      on (source, "tick", assert_dispatched_by_timeout, source);
      fake_clock_spend (STALL_MS);
      run_for ((guint) (10.5 * intervals_ms[i] - STALL_MS));
      g_assert_cmpint (count_ticks (source), ==, 10);
      finish (source);
    }
}

static void
test_each_tick_comes_from_a_timeout_aimed_at_it (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();

  check_ticks_come_from_timeouts ();

  fake_clock_install (context);
  g_main_context_push_thread_default (context);
  check_ticks_come_from_timeouts ();
  g_main_context_pop_thread_default (context);
}

static void
test_no_drift (void)
{
  static const guint rates[] = { 60, 144, 1000, 4000 };

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      PierreFixedIntervalTickSource *source = start_source (1000.0 / rates[i]);
      guint wake_ups = fake_clock_get_wake_ups ();
      double slack = MAX (1, rates[i] / 500);

      run_for (5000);
      g_assert_cmpfloat (fabs ((double) count_ticks (source) - 5.0 * rates[i]), <=, slack);
      g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, <=, count_ticks (source) + 1);
      finish (source);
    }
}

static void
test_a_stall_skips_and_keeps_the_grid (void)
{
  PierreFixedIntervalTickSource *source = start_source (40);

  on (source, "tick", note_time, NULL);
  fake_clock_spend (1010);
  run_for (80);

  assert_notes ("1010 1040 1080");
  g_assert_cmpint (count_ticks (source), ==, 3);
  finish (source);
}

static void
test_the_first_tick_missed_tells_a_stall (void)
{
  PierreFixedIntervalTickSource *source = start_source (200);

  on (source, "tick", note_time, NULL);
  fake_clock_spend (430);
  run_for (180);

  assert_notes ("430 600");
  finish (source);
}

static void
test_a_hitch_costs_no_tick_and_a_stall_ends_in_one (void)
{
  PierreFixedIntervalTickSource *source = start_source (FRAME_MS);

  run_for (105);
  fake_clock_spend (40);
  run_for (60);
  g_assert_cmpint (count_ticks (source), ==, 12);
  g_assert_cmpfloat (pierre_fixed_interval_tick_source_get_dropped_ms (source), ==, 0);

  fake_clock_spend (300);
  run_for (2);
  g_assert_cmpint (count_ticks (source), ==, 13);
  assert_ms (pierre_fixed_interval_tick_source_get_dropped_ms (source), 17 * FRAME_MS);
  finish (source);
}

static void
test_a_stall_in_the_handler_delivers_one_late_tick (void)
{
  PierreFixedIntervalTickSource *source = start_source (200);
  double stall_ms = 550;

  on (source, "tick", note_time, NULL);
  on (source, "tick", spend, &stall_ms);
  run_for (300);
  stall_ms = 0;
  run_for (100);

  assert_notes ("200 750 800");
  finish (source);
}

static void
test_a_new_interval_counts_the_time_waited (void)
{
  PierreFixedIntervalTickSource *source = start_source (1000);

  on (source, "tick", note_time, NULL);
  run_for (300);
  pierre_fixed_interval_tick_source_set_interval_ms (source, 500);
  g_assert_cmpfloat (pierre_fixed_interval_tick_source_get_interval_ms (source), ==, 500);
  run_for (910);
  assert_notes ("500 1000");

  /* It has waited ten of these, which is no reason for a burst. */
  pierre_fixed_interval_tick_source_set_interval_ms (source, 20);
  run_for (30);
  assert_notes ("1210 1230");
  finish (source);
}

static void
test_pausing_keeps_the_partial_interval (void)
{
  PierreFixedIntervalTickSource *source = start_source (800);

  on (source, "tick", note_time, NULL);

  for (guint i = 0; i < 7; i++)
    {
      run_for (500);
      pierre_fixed_interval_tick_source_set_paused (source, TRUE);
      g_assert_true (pierre_fixed_interval_tick_source_get_paused (source));
      g_assert_false (has_timeout (NULL));
      g_assert_true (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (source)));
      fake_clock_spend (3000);
      started_ms += 3000;
      pierre_fixed_interval_tick_source_set_paused (source, FALSE);
    }

  assert_notes ("800 1600 2400 3200");
  finish (source);
}

static void
test_stopping_forgets_the_partial_interval (void)
{
  PierreFixedIntervalTickSource *source = start_source (800);

  on (source, "tick", note_time, NULL);
  run_for (500);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  run_for (900);

  assert_notes ("1300");
  finish (source);
}

static void
test_start_twice_stop_twice (void)
{
  PierreFixedIntervalTickSource *source = pierre_fixed_interval_tick_source_new (100);

  g_assert_false (has_timeout (NULL));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  run_for (350);
  g_assert_cmpint (count_ticks (source), ==, 3);

  on (source, "tick", pierre_tick_source_stop, source);
  run_for (350);
  g_assert_cmpint (count_ticks (source), ==, 4);

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  finish (source);
}

static void
test_it_runs_on_without_handlers_or_owner (void)
{
  PierreFixedIntervalTickSource *source = start_source (10);

  g_object_add_weak_pointer (G_OBJECT (source), (gpointer *) &source);
  g_signal_handler_disconnect (source, on (source, "tick", note_time, NULL));
  g_object_unref (source);
  run_for (55);
  g_assert_cmpint (count_ticks (source), ==, 5);

  on (source, "tick", pierre_tick_source_stop, source);
  run_for (20);
  g_assert_null (source);
}

static gboolean
spend_and_repeat (gpointer data)
{
  guint *calls = data;

  ++*calls;
  fake_clock_spend (25);

  return G_SOURCE_CONTINUE;
}

static void
test_a_slow_handler_starves_no_idle (void)
{
  PierreFixedIntervalTickSource *source = start_source (16);
  double handler_ms = 25;
  guint idles = 0;
  guint id = g_idle_add (count_and_repeat, &idles);

  on (source, "tick", spend, &handler_ms);
  run_for (100);
  idles = 0;
  run_for (900);

  g_assert_cmpint (count_ticks (source), >=, 35);
  g_assert_cmpuint (idles, >=, 30);
  g_source_remove (id);
  finish (source);
}

static void
test_two_slow_sources_starve_no_idle (void)
{
  PierreFixedIntervalTickSource *sources[] = { start_source (16), start_source (16) };
  double handler_ms = 25;
  guint idles = 0;
  guint id = g_idle_add (count_and_repeat, &idles);

  on (sources[0], "tick", spend, &handler_ms);
  on (sources[1], "tick", spend, &handler_ms);
  run_for (100);
  idles = 0;
  run_for (900);

  g_assert_cmpint (MIN (count_ticks (sources[0]), count_ticks (sources[1])), >=, 15);
  g_assert_cmpuint (idles, >=, 15);
  g_source_remove (id);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (sources[1]));
  finish (sources[0]);
  finish (sources[1]);
}

static void
test_slow_drawing_starves_no_ticks (void)
{
  static const double handler_ms[] = { 0, 25 };

  for (guint i = 0; i < G_N_ELEMENTS (handler_ms); i++)
    {
      PierreFixedIntervalTickSource *source = start_source (16);
      guint draws = 0;
      guint id = g_idle_add_full (G_PRIORITY_HIGH_IDLE + 20, spend_and_repeat, &draws, NULL);

      on (source, "tick", spend, (gpointer) &handler_ms[i]);
      run_for (1000);

      g_assert_cmpint (count_ticks (source), >=, handler_ms[i] == 0 ? 60 : 19);
      g_assert_cmpuint (draws, >=, 19);
      g_source_remove (id);
      finish (source);
    }
}

static void
test_it_stays_on_the_context_it_was_started_under (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  PierreFixedIntervalTickSource *source;

  fake_clock_install (context);
  g_main_context_push_thread_default (context);
  source = start_source (10);
  g_main_context_pop_thread_default (context);

  pierre_fixed_interval_tick_source_set_interval_ms (source, 20);
  g_assert_false (has_timeout (NULL));

  g_main_context_push_thread_default (context);
  run_for (110);
  g_assert_cmpint (count_ticks (source), ==, 5);
  finish (source);
  g_main_context_pop_thread_default (context);
}

static void
test_a_wait_beyond_one_timeout (void)
{
  PierreFixedIntervalTickSource *source = start_source (3e9);

  while (count_ticks (source) == 0)
    g_main_context_iteration (NULL, TRUE);

  g_assert_cmpfloat_with_epsilon (fake_clock_get_ms () - started_ms, 3e9 + 1, 1);
  finish (source);
}

static void
restart_and_nest (PierreFixedIntervalTickSource *source)
{
  gint64 ticks = count_ticks (source);

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  run_for (50);
  g_assert_cmpint (count_ticks (source), ==, ticks);
}

static void
test_a_nested_main_loop_brings_no_tick (void)
{
  PierreFixedIntervalTickSource *source = start_source (10);

  on (source, "tick", restart_and_nest, source);
  run_for (200);
  g_assert_cmpint (count_ticks (source), >=, 3);
  finish (source);
}

static void
note_exact_time (void)
{
  note ("%g", floor (fake_clock_get_ms () - started_ms));
}

static double
get_dropped_ms (PierreFixedIntervalTickSource *source)
{
  return floor (pierre_fixed_interval_tick_source_get_dropped_ms (source));
}

static void
note_dropped (PierreFixedIntervalTickSource *source)
{
  note ("-%g", get_dropped_ms (source));
}

/* Stalls a source of 52 ms after its second tick, and runs it for 100 ms after the stall. */
static void
stall_until (PierreMissedMode mode, guint end_ms)
{
  PierreFixedIntervalTickSource *source = start_source (52);

  g_object_set (source, "missed-mode", mode, NULL);
  g_assert_cmpint (pierre_fixed_interval_tick_source_get_missed_mode (source), ==, mode);
  run_for (119);

  on (source, "tick", note_exact_time, NULL);
  on (source, "notify::dropped-ms", note_dropped, source);
  fake_clock_spend (started_ms + end_ms + 0.01 - fake_clock_get_ms ());
  run_for (100);
  finish (source);
}

static void
test_missed_modes (void)
{
  stall_until (PIERRE_MISSED_MODE_CATCH_UP, 420);
  assert_notes ("420 -156 420 420 468 520");
  stall_until (PIERRE_MISSED_MODE_SKIP, 420);
  assert_notes ("420 -260 468 520");
  stall_until (PIERRE_MISSED_MODE_DELAY, 420);
  assert_notes ("420 -264 472");

  /* Late by just under 100 ms, and by just over. */
  stall_until (PIERRE_MISSED_MODE_AUTO, 255);
  assert_notes ("255 255 260 312");
  stall_until (PIERRE_MISSED_MODE_AUTO, 257);
  assert_notes ("257 -52 260 312");

  /* Late by less than half an interval, and by more. */
  stall_until (PIERRE_MISSED_MODE_DELAY, 181);
  assert_notes ("181 208 260");
  stall_until (PIERRE_MISSED_MODE_DELAY, 183);
  assert_notes ("183 -27 235");
}

static void
test_restart_begins_the_interval_afresh (void)
{
  PierreFixedIntervalTickSource *source = pierre_fixed_interval_tick_source_new (100);

  started_ms = fake_clock_get_ms ();
  on (source, "tick", note_time, NULL);
  on (source, "notify::dropped-ms", note_dropped, source);
  note_signal (source, "notify::running", "running");

  pierre_fixed_interval_tick_source_restart (source);
  fake_clock_spend (70.1);
  pierre_fixed_interval_tick_source_restart (source);
  run_for (130);
  assert_notes ("running -70 170");

  pierre_fixed_interval_tick_source_set_paused (source, TRUE);
  pierre_fixed_interval_tick_source_restart (source);
  g_assert_false (has_timeout (NULL));
  pierre_fixed_interval_tick_source_set_paused (source, FALSE);
  run_for (110);

  finish (source);
  assert_notes ("-100 300 running");
}

typedef struct
{
  PierreFixedIntervalTickSource *source;
  GRand *rand;
  double unpaused_ms; /* as of counted_to_ms */
  double counted_to_ms;
  double carried_ms;
} Books;

static void
update_books (Books *books)
{
  if (pierre_tick_source_get_running (PIERRE_TICK_SOURCE (books->source)) &&
      !pierre_fixed_interval_tick_source_get_paused (books->source))
    books->unpaused_ms += fake_clock_get_ms () - books->counted_to_ms;

  books->counted_to_ms = fake_clock_get_ms ();
}

static double
get_unaccounted_ms (Books *books)
{
  update_books (books);

  return books->unpaused_ms - books->carried_ms -
         pierre_fixed_interval_tick_source_get_dropped_ms (books->source);
}

static void
act_at_random (Books *books)
{
  GRand *rand = books->rand;

  update_books (books);

  switch (g_rand_int_range (rand, 0, 8))
    {
    case 0:
      pierre_tick_source_stop (PIERRE_TICK_SOURCE (books->source));
      break;
    case 1:
      pierre_fixed_interval_tick_source_restart (books->source);
      break;
    case 2:
      g_object_set (books->source, "paused", g_rand_int_range (rand, 0, 3) == 0, NULL);
      break;
    case 3:
      g_object_set (books->source, "interval-ms", g_rand_double_range (rand, 0.5, 200), NULL);
      break;
    case 4:
      g_object_set (books->source, "missed-mode", g_rand_int_range (rand, 0, 4), NULL);
      break;
    default:
      fake_clock_spend (g_rand_double_range (rand, 0, 400));
    }
}

static void
book_tick (Books *books, PierreTickInfo *info)
{
  double interval_ms = pierre_tick_info_get_delta_ms (info);

  books->carried_ms += interval_ms;
  g_assert_cmpfloat (get_unaccounted_ms (books), >, -0.001);
  g_assert_cmpfloat (get_unaccounted_ms (books), <, interval_ms + 100.001);

  if (g_rand_int_range (books->rand, 0, 4) == 0)
    act_at_random (books);
}

static void
test_all_running_time_is_carried_or_dropped (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  Books books = { start_source (16), rand, .counted_to_ms = fake_clock_get_ms () };

  on (books.source, "tick", book_tick, &books);

  for (guint i = 0; i < 3000; i++)
    {
      act_at_random (&books);
      run_for (g_rand_int_range (rand, 0, 100));
    }

  update_books (&books);
  pierre_fixed_interval_tick_source_restart (books.source);

  g_assert_cmpint (count_ticks (books.source), >, 300);
  g_assert_cmpfloat_with_epsilon (get_unaccounted_ms (&books), 0, 0.001);
  finish (books.source);
}

static void
change_interval (PierreFixedIntervalTickSource *source)
{
  pierre_fixed_interval_tick_source_set_interval_ms (source, 20);
}

static void
pause_and_resume (PierreFixedIntervalTickSource *source)
{
  pierre_fixed_interval_tick_source_set_paused (source, TRUE);
  pierre_fixed_interval_tick_source_set_paused (source, FALSE);
}

static void
nest (PierreFixedIntervalTickSource *source)
{
  run_for (50);
}

static void
test_it_ticks_on_whatever_a_handler_of_emit_tick_does (void)
{
  static void (*const acts[]) (PierreFixedIntervalTickSource *) = {
    change_interval,  pause_and_resume, pierre_fixed_interval_tick_source_restart, nest,
    restart_and_nest,
  };

  for (guint i = 0; i < G_N_ELEMENTS (acts); i++)
    {
      PierreFixedIntervalTickSource *source = start_source (10);
      gulong handler = on (source, "tick", acts[i], source);

      pierre_tick_source_emit_tick (PIERRE_TICK_SOURCE (source), PIERRE_TICK_KIND_FIXED, 1);
      g_signal_handler_disconnect (source, handler);
      g_assert_cmpint (count_ticks (source), ==, 1);
      run_for (205);

      g_assert_cmpfloat (count_ticks (source) - 1, ==,
                         floor ((fake_clock_get_ms () - started_ms) /
                                pierre_fixed_interval_tick_source_get_interval_ms (source)));
      finish (source);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  g_test_add_func ("/fixed-interval/ticks-carry-the-nominal-interval",
                   test_ticks_carry_the_nominal_interval);
  g_test_add_func ("/fixed-interval/each-tick-comes-from-a-timeout-aimed-at-it",
                   test_each_tick_comes_from_a_timeout_aimed_at_it);
  g_test_add_func ("/fixed-interval/no-drift", test_no_drift);
  g_test_add_func ("/fixed-interval/a-stall-skips-and-keeps-the-grid",
                   test_a_stall_skips_and_keeps_the_grid);
  g_test_add_func ("/fixed-interval/a-stall-in-the-handler-delivers-one-late-tick",
                   test_a_stall_in_the_handler_delivers_one_late_tick);
  g_test_add_func ("/fixed-interval/a-new-interval-counts-the-time-waited",
                   test_a_new_interval_counts_the_time_waited);
  g_test_add_func ("/fixed-interval/pausing-keeps-the-partial-interval",
                   test_pausing_keeps_the_partial_interval);
  g_test_add_func ("/fixed-interval/stopping-forgets-the-partial-interval",
                   test_stopping_forgets_the_partial_interval);
  g_test_add_func ("/fixed-interval/start-twice-stop-twice", test_start_twice_stop_twice);
  g_test_add_func ("/fixed-interval/it-runs-on-without-handlers-or-owner",
                   test_it_runs_on_without_handlers_or_owner);
  g_test_add_func ("/fixed-interval/a-slow-handler-starves-no-idle",
                   test_a_slow_handler_starves_no_idle);
  g_test_add_func ("/fixed-interval/slow-drawing-starves-no-ticks",
                   test_slow_drawing_starves_no_ticks);
  g_test_add_func ("/fixed-interval/it-stays-on-the-context-it-was-started-under",
                   test_it_stays_on_the_context_it_was_started_under);
  g_test_add_func ("/fixed-interval/a-wait-beyond-one-timeout", test_a_wait_beyond_one_timeout);
  g_test_add_func ("/fixed-interval/a-nested-main-loop-brings-no-tick",
                   test_a_nested_main_loop_brings_no_tick);
  g_test_add_func ("/fixed-interval/two-slow-sources-starve-no-idle",
                   test_two_slow_sources_starve_no_idle);
  g_test_add_func ("/fixed-interval/the-first-tick-missed-tells-a-stall",
                   test_the_first_tick_missed_tells_a_stall);
  g_test_add_func ("/fixed-interval/a-hitch-costs-no-tick-and-a-stall-ends-in-one",
                   test_a_hitch_costs_no_tick_and_a_stall_ends_in_one);
  g_test_add_func ("/fixed-interval/missed-modes", test_missed_modes);
  g_test_add_func ("/fixed-interval/restart-begins-the-interval-afresh",
                   test_restart_begins_the_interval_afresh);
  g_test_add_func ("/fixed-interval/all-running-time-is-carried-or-dropped",
                   test_all_running_time_is_carried_or_dropped);
  g_test_add_func ("/fixed-interval/it-ticks-on-whatever-a-handler-of-emit-tick-does",
                   test_it_ticks_on_whatever_a_handler_of_emit_tick_does);

  return g_test_run ();
}

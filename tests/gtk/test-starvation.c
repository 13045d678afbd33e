/* SPDX-License-Identifier: MIT */

/* Each side must go on making progress. How fast is for the benchmarks to say. */

#include "window.h"

static gulong handler_ms;

static void
on_tick (guint *ticks)
{
  ++*ticks;
  g_usleep (handler_ms * 1000);
  gtk_widget_queue_draw (canvas);
}

static void
check_progress (gboolean with_idles)
{
  g_autoptr (PierreFixedIntervalTickSource) source = pierre_fixed_interval_tick_source_new (16);
  guint ticks = 0, idles = 0, idle_id;

  gtk_window_present (window);
  on (source, "tick", on_tick, &ticks);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  run_until (ticks > 5);

  draws = 0;
  idle_id = g_idle_add (count_and_repeat, &idles);
  run_until (ticks > 25 && draws > 10 && (idles > 10 || !with_idles));

  g_source_remove (idle_id);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
}

static void
test_a_slow_handler_starves_neither_draws_nor_idles (void)
{
  handler_ms = 25;
  check_progress (TRUE);
}

static void
test_slow_draws_starve_no_ticks (void)
{
  handler_ms = 0;
  draw_ms = 25;
  check_progress (FALSE);
}

static void
test_both_slow (void)
{
  handler_ms = 25;
  draw_ms = 25;
  check_progress (FALSE);
}

typedef struct
{
  guint ticks;
  guint draws;       /* as of the last tick */
  gulong undrawn_ms; /* what the handlers have been asked to take since the last draw */
  gulong longest_ms;
} Crowd;

static void
on_crowd_tick (Crowd *crowd)
{
  if (crowd->draws != draws)
    crowd->undrawn_ms = 0;

  crowd->draws = draws;
  crowd->undrawn_ms += handler_ms;
  crowd->longest_ms = MAX (crowd->longest_ms, crowd->undrawn_ms);
  on_tick (&crowd->ticks);
}

/* The gap between draws is counted in the handlers' time, which a busy machine does not stretch. */
static void
check_crowd (guint count, double interval_ms, gulong cost_ms)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_object_unref);
  Crowd crowd = { 0 };

  handler_ms = cost_ms;

  for (guint i = 0; i < count; i++)
    {
      g_ptr_array_add (sources, pierre_fixed_interval_tick_source_new (interval_ms));
      on (sources->pdata[i], "tick", on_crowd_tick, &crowd);
      pierre_tick_source_start (sources->pdata[i]);
    }

  run_until (crowd.ticks * cost_ms >= 2500);

  for (guint i = 0; i < count; i++)
    pierre_tick_source_stop (sources->pdata[i]);

  g_test_message ("%u sources: at most %lu ms between draws", count, crowd.longest_ms);
  g_assert_cmpuint (crowd.longest_ms, <=, 500);
}

static void
test_many_slow_sources_starve_no_draws (void)
{
  gtk_window_present (window);
  run_until (draws > 0);

  check_crowd (2, 200, 110);
  check_crowd (5, 16, 30);
  check_crowd (20, 100, 6);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/starvation/a-slow-handler-starves-neither-draws-nor-idles",
                   test_a_slow_handler_starves_neither_draws_nor_idles);
  add_window_test ("/starvation/slow-draws-starve-no-ticks", test_slow_draws_starve_no_ticks);
  add_window_test ("/starvation/both-slow", test_both_slow);
  add_window_test ("/starvation/many-slow-sources-starve-no-draws",
                   test_many_slow_sources_starve_no_draws);

  return g_test_run ();
}

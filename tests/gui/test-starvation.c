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

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  add_window_test ("/starvation/a-slow-handler-starves-neither-draws-nor-idles",
                   test_a_slow_handler_starves_neither_draws_nor_idles);
  add_window_test ("/starvation/slow-draws-starve-no-ticks", test_slow_draws_starve_no_ticks);
  add_window_test ("/starvation/both-slow", test_both_slow);

  return g_test_run ();
}

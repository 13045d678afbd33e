/* SPDX-License-Identifier: MIT */

#include "support.h"

typedef struct
{
  gint64 started_us;
  double last_ms;
  double stalled_ms; /* in gaps so long that ticks may have been skipped */
  guint ticks;
  gboolean caught_up;
} Run;

static void
on_tick (Run *run)
{
  double now_ms = (double) (g_get_monotonic_time () - run->started_us) / 1000;
  double behind_ms = now_ms - ++run->ticks * FRAME_MS;

  g_assert_cmpfloat (behind_ms, >=, -1e-6);

  if (behind_ms - run->stalled_ms > 100)
    run->stalled_ms += now_ms - run->last_ms;

  run->last_ms = now_ms;
  run->caught_up = now_ms >= 5000 && behind_ms - run->stalled_ms < FRAME_MS;
}

/* A source that drifted would never catch up. One that stalls for over 100 ms rightly skips. */
static void
test_sixty_hertz_for_five_seconds (void)
{
  g_autoptr (PierreFixedIntervalTickSource) source =
      pierre_fixed_interval_tick_source_new (FRAME_MS);
  Run run = { .started_us = g_get_monotonic_time () };

  on (source, "tick", on_tick, &run);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));

  while (!run.caught_up && run.last_ms < 30000)
    g_main_context_iteration (NULL, TRUE);

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  g_assert_true (run.caught_up);
  g_assert_cmpuint (run.ticks, >=, 299 - run.stalled_ms / FRAME_MS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/real-clock/sixty-hertz-for-five-seconds", test_sixty_hertz_for_five_seconds);

  return g_test_run ();
}

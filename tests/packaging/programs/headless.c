/* SPDX-License-Identifier: MIT */

/* Runs a spawner on a timeout, with the core library alone. */

#include <pierre-ecs/pierre-ecs.h>

static void
on_tick (PierreTickSource *source, PierreTickInfo *info, PierreSpawner *spawner)
{
  pierre_spawner_tick (spawner, pierre_tick_info_get_delta_ms (info));
}

int
main (void)
{
  g_autoptr (PierreFixedIntervalTickSource) source = pierre_fixed_interval_tick_source_new (10);
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (25);

  pierre_spawner_set_emit_limit (spawner, 4);
  g_signal_connect (source, "tick", G_CALLBACK (on_tick), spawner);

  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  while (!pierre_spawner_get_finished (spawner))
    g_main_context_iteration (NULL, TRUE);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));

  g_print ("%u emits in %.0f ms\n", pierre_spawner_get_emit_count (spawner),
           pierre_spawner_get_elapsed_ms (spawner));
  return 0;
}

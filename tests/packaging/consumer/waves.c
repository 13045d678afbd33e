/* SPDX-License-Identifier: MIT */

#include "waves.h"

/**
 * waves_add:
 * @loop: the loop to run on
 *
 * Returns: (transfer none): a spawner of four waves
 */
PierreSpawner *
waves_add (PierreGtkWidgetLoop *loop)
{
  PierreTimeline *timeline = pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (loop));
  PierreSpawner *spawner = pierre_timeline_every (timeline, 25);

  pierre_spawner_set_emit_limit (spawner, 4);
  return spawner;
}

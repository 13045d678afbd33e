/* SPDX-License-Identifier: MIT */

/* Plays without a display, as fast as it can. The log is for comparing runs, so it is the same in
 * every locale. */

#include "meteors-headless.h"

#include "rules/meteors-autopilot.h"

static void
log_line (MeteorsGame *game, const char *what)
{
  const MeteorsWorld *world = meteors_game_get_world (game);
  double time_ms = pierre_game_loop_get_game_time_ms (meteors_game_get_loop (game));

  g_print ("%8.0f ms  %-12s wave %u, score %u, ships %u\n", time_ms, what, world->wave,
           world->score, world->lives);
}

static void
on_happened (MeteorsGame *game, MeteorsEvents events)
{
  if (events & METEORS_EVENT_NEXT_WAVE)
    log_line (game, "next wave");

  if (events & METEORS_EVENT_SHIELD)
    log_line (game, "shield");

  if (events & METEORS_EVENT_SLOW_MOTION)
    log_line (game, "slow motion");

  if (events & METEORS_EVENT_SHIP_LOST)
    log_line (game, "ship lost");

  if (meteors_game_is_over (game))
    pierre_game_loop_pause (meteors_game_get_loop (game), "over");
}

void
meteors_play_headless (guint32 seed, guint seconds)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, METEORS_STEP_MS);
  g_autoptr (MeteorsGame) game = meteors_game_new (loop, seed);

  g_print ("Meteors on autopilot: seed %u, %u s of game time\n", seed, seconds);
  g_signal_connect (game, "happened", G_CALLBACK (on_happened), NULL);
  meteors_autopilot_engage (game);

  log_line (game, "start");
  pierre_game_loop_run_for (loop, MIN (seconds * 1e3, PIERRE_MAX_DURATION_MS));
  log_line (game, meteors_game_is_over (game) ? "game over" : "time up");
}

/* SPDX-License-Identifier: MIT */

#pragma once

#include <pierre-ecs/pierre-ecs.h>

#include "meteors-world.h"

G_BEGIN_DECLS

#define METEORS_STEP_MS (1000.0 / 60)
#define METEORS_RELOAD_MS 140.0

typedef enum
{
  METEORS_TIMER_INTERMISSION,
  METEORS_TIMER_SHIELD,
  METEORS_TIMER_SLOW_MOTION,
  METEORS_TIMER_IMPACT,
  METEORS_N_TIMERS
} MeteorsTimer;

#define METEORS_TYPE_GAME (meteors_game_get_type ())

/* The rules, on any game loop. Its signal "happened" carries MeteorsEvents. */
G_DECLARE_FINAL_TYPE (MeteorsGame, meteors_game, METEORS, GAME, GObject)

MeteorsGame *meteors_game_new (PierreGameLoop *loop, guint32 seed);
void meteors_game_restart (MeteorsGame *self, guint32 seed);

void meteors_game_add_system (MeteorsGame *self, PierreSystem *system);

void meteors_game_set_steering (MeteorsGame *self, int direction);
void meteors_game_set_firing (MeteorsGame *self, gboolean firing);

PierreGameLoop *meteors_game_get_loop (MeteorsGame *self);
const MeteorsWorld *meteors_game_get_world (MeteorsGame *self);
double meteors_game_get_share_left (MeteorsGame *self, MeteorsTimer timer);
gboolean meteors_game_is_over (MeteorsGame *self);

G_END_DECLS

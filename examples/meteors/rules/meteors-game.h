/* SPDX-License-Identifier: MIT */

#pragma once

#include <pierre-ecs/pierre-ecs.h>

#include "meteors-world.h"

G_BEGIN_DECLS

#define METEORS_STEP_MS (1000.0 / 60)
#define METEORS_RELOAD_MS 140.0

/* What lasts for a while. Each is a tween that falls from 1 to 0 as its time runs out. */
typedef enum
{
  METEORS_FADE_INTERMISSION,
  METEORS_FADE_SLOW_MOTION,
  METEORS_FADE_SHIELD,
  METEORS_FADE_IMPACT,
  METEORS_N_FADES
} MeteorsFade;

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
PierreTween *meteors_game_get_fade (MeteorsGame *self, MeteorsFade fade);
gboolean meteors_game_is_over (MeteorsGame *self);

G_END_DECLS

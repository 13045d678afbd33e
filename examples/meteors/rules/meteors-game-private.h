/* SPDX-License-Identifier: MIT */

#pragma once

#include "meteors-game.h"

G_BEGIN_DECLS

struct _MeteorsGame
{
  GObject parent_instance;

  MeteorsWorld world;
  int steering;

  PierreGameLoop *loop;
  PierreTickRunner *runner;
  PierreSpawner *shower;
  PierreSpawner *gun;
  PierreTimer *timers[METEORS_N_TIMERS];
};

void meteors_game_announce (MeteorsGame *self, MeteorsEvents events);

G_END_DECLS

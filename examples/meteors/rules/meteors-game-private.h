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
  GVariant *beginning; /* the loop's state in a new game */

  /* The game holds these, since a widget loop lets go of its members when the window closes. */
  PierreTimeline *sky;
  PierreSpawner *shower;
  PierreSpawner *gun;
  PierrePlayback *fades[METEORS_N_FADES];
};

PierrePlayback *meteors_fade_new (MeteorsFade fade, double left_ms);
void meteors_game_announce (MeteorsGame *self, MeteorsEvents events);

G_END_DECLS

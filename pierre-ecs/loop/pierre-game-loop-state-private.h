/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-game-clock-private.h"
#include "schedule/pierre-driver-private.h"

/* All that a game loop saves, beside the named members of its schedule. */
typedef struct
{
  PierreGameClock clock;
  gint64 tick_number;
  gint64 frame_number;
  PierreScheduleState schedule;
} PierreGameLoopState;

GVariant *pierre_game_loop_state_write (const PierreGameLoopState *self, PierreSchedule *schedule);

/* Whether or not reading succeeds, its clock must be cleared afterwards. */
gboolean pierre_game_loop_state_read (PierreGameLoopState *self, GVariant *dict, GError **error);

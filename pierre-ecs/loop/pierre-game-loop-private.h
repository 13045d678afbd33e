/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-check-private.h"
#include "pierre-game-loop.h"

PIERRE_INTERNAL
void pierre_game_loop_set_sleep (PierreGameLoop *self,
                                 double intended_frame_ms,
                                 gboolean until_step);

PIERRE_INTERNAL
void pierre_game_loop_set_new_game_func (PierreGameLoop *self, void (*func) (PierreGameLoop *self));

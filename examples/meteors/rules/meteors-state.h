/* SPDX-License-Identifier: MIT */

#pragma once

#include "meteors-game.h"

G_BEGIN_DECLS

GVariant *meteors_game_save_state (MeteorsGame *self);
gboolean meteors_game_restore_state (MeteorsGame *self, GVariant *state, GError **error);

G_END_DECLS

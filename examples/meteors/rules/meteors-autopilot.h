/* SPDX-License-Identifier: MIT */

#pragma once

#include "meteors-game.h"

G_BEGIN_DECLS

void meteors_autopilot_engage (MeteorsGame *game);

G_END_DECLS

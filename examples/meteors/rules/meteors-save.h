/* SPDX-License-Identifier: MIT */

#pragma once

#include "meteors-game.h"

G_BEGIN_DECLS

gboolean meteors_save_write (MeteorsGame *game, const char *path, GError **error);
gboolean meteors_save_read (MeteorsGame *game, const char *path, GError **error);
char *meteors_save_set_aside (const char *path, GError **error);

G_END_DECLS

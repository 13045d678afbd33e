/* SPDX-License-Identifier: MIT */

#pragma once

#include "meteors-game.h"

G_BEGIN_DECLS

/* A file that other instances may write too. Times are those of g_get_real_time(), or 0. */
typedef struct
{
  char *path;
  gint64 played_at; /* when this instance's game was last played; its owner keeps that current */
  gint64 known_at;  /* what that was when this instance last read or wrote the file */
} MeteorsSave;

gboolean meteors_save_write (MeteorsSave *self, MeteorsGame *game, GError **error);
gboolean meteors_save_read (MeteorsSave *self, MeteorsGame *game, GError **error);
char *meteors_save_set_aside (MeteorsSave *self, const char *why, GError **error);

G_END_DECLS

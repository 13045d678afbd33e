/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define METEORS_N_ROCKS 6

/* Square pictures, painted once, that the view then only has to place. */
typedef struct
{
  GdkTexture *ship;
  GdkTexture *tail;
  GdkTexture *shield;
  GdkTexture *slow_motion;
  GdkTexture *rocks[METEORS_N_ROCKS];
} MeteorsSprites;

void meteors_sprites_init (MeteorsSprites *self);
void meteors_sprites_clear (MeteorsSprites *self);

G_END_DECLS

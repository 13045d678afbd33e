/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

#include "rules/meteors-game.h"

G_BEGIN_DECLS

#define METEORS_TYPE_VIEW (meteors_view_get_type ())

G_DECLARE_FINAL_TYPE (MeteorsView, meteors_view, METEORS, VIEW, GtkWidget)

void meteors_view_set_game (MeteorsView *self, MeteorsGame *game);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

/* Where a window stands with GTK's list of toplevels. */
typedef enum
{
  PIERRE_GTK_WINDOW_UNSEEN, /* under construction, or destroyed before the list was first followed */
  PIERRE_GTK_WINDOW_LISTED,
  PIERRE_GTK_WINDOW_DESTROYED,
} PierreGtkWindowLife;

GListModel *pierre_gtk_toplevels_follow (void);
PierreGtkWindowLife pierre_gtk_toplevels_get_life (GtkWindow *window);

/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

#include "tick/pierre-tick-source.h"

G_BEGIN_DECLS

/* Follows a widget from window to window, holding it weakly. It lives inside a tick source, which
 * it stops when the widget is disposed, or its window is destroyed around it. */
typedef struct
{
  GtkWidget *widget;
  GtkWindow *window;   /* the root of the widget */
  GdkSurface *surface; /* of the window, while the widget is mapped */
  gboolean ended;      /* the widget is disposed, or in a window that is destroyed */

  /* The widget may have been shown or hidden, or its window focused or unfocused. */
  void (*changed) (gpointer owner);
  PierreTickSource *owner;
} PierreGtkWatch;

void pierre_gtk_watch_begin (PierreGtkWatch *self, GtkWidget *widget);
void pierre_gtk_watch_clear (PierreGtkWatch *self);

void pierre_gtk_watch_stop_if_ended (PierreGtkWatch *self);

gboolean pierre_gtk_watch_is_shown (PierreGtkWatch *self);
gboolean pierre_gtk_watch_is_focused (PierreGtkWatch *self);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

/* Follows a widget from window to window, holding it weakly. A widget has one watch, which all who
 * care about it share. Its signal "changed" says that any of the answers below may be new. */
#define PIERRE_GTK_TYPE_WATCH (pierre_gtk_watch_get_type ())
G_DECLARE_FINAL_TYPE (PierreGtkWatch, pierre_gtk_watch, PIERRE_GTK, WATCH, GObject)

PierreGtkWatch *pierre_gtk_watch_ref_for_widget (GtkWidget *widget);

GtkWidget *pierre_gtk_watch_get_widget (PierreGtkWatch *self);
GtkWindow *pierre_gtk_watch_get_window (PierreGtkWatch *self);

gboolean pierre_gtk_watch_has_ended (PierreGtkWatch *self);
gboolean pierre_gtk_watch_is_shown (PierreGtkWatch *self);
gboolean pierre_gtk_watch_is_focused (PierreGtkWatch *self);

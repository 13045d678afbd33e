/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

/* Follows one window for all its widgets, and may outlive it. Its signal "changed" says that either of
 * the answers below may be new. */
#define PIERRE_GTK_TYPE_WINDOW_WATCH (pierre_gtk_window_watch_get_type ())
G_DECLARE_FINAL_TYPE (PierreGtkWindowWatch,
                      pierre_gtk_window_watch,
                      PIERRE_GTK,
                      WINDOW_WATCH,
                      GObject)

/* That of the window which @widget is in, or was last seen in, or else NULL. */
PierreGtkWindowWatch *pierre_gtk_window_watch_find (GtkWidget *widget);

gboolean pierre_gtk_window_watch_is_destroyed (PierreGtkWindowWatch *self);
gboolean pierre_gtk_window_watch_is_active (PierreGtkWindowWatch *self);

/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>
#include <pierre-ecs/pierre-ecs.h>

/* Follows a widget from window to window, holding it weakly. A widget has one watch, which all who
 * care about it share. Its signal "changed" says that any of the answers below may be new.
 *
 * A widget that leaves its window may only be moving. So "stayed-out" comes from the next idle, if it
 * is in no living window by then. That follows the widget's end, too. */
#define PIERRE_GTK_TYPE_WATCH (pierre_gtk_watch_get_type ())
G_DECLARE_FINAL_TYPE (PierreGtkWatch, pierre_gtk_watch, PIERRE_GTK, WATCH, GObject)

PierreGtkWatch *pierre_gtk_watch_ref_for_widget (GtkWidget *widget);

GtkWidget *pierre_gtk_watch_get_widget (PierreGtkWatch *self);

/* Whether the widget is disposed, or the window that it is in or last stayed out of is destroyed. */
gboolean pierre_gtk_watch_has_ended (PierreGtkWatch *self);

/* Whether it has been taken out of its place since the last idle. The next one emits "changed". */
gboolean pierre_gtk_watch_may_be_moving (PierreGtkWatch *self);

gboolean pierre_gtk_watch_is_shown (PierreGtkWatch *self);
gboolean pierre_gtk_watch_is_focused (PierreGtkWatch *self);

/* If the widget has ended, emits both signals again from the next idle. */
void pierre_gtk_watch_repeat_end (PierreGtkWatch *self);

/* For a source that has been started, and that stops if it finds the widget ended at a "changed". */
void pierre_gtk_watch_check_start (PierreGtkWatch *self, PierreTickSource *source);

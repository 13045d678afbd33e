/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs-gtk.h> can be included directly."
#endif

#include <gtk/gtk.h>
#include <pierre-ecs/loop/pierre-game-loop.h>

G_BEGIN_DECLS

#define PIERRE_GTK_TYPE_WIDGET_LOOP (pierre_gtk_widget_loop_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreGtkWidgetLoop,
                      pierre_gtk_widget_loop,
                      PIERRE_GTK,
                      WIDGET_LOOP,
                      PierreGameLoop)

PIERRE_AVAILABLE_IN_ALL
PierreGtkWidgetLoop *pierre_gtk_widget_loop_new (GtkWidget *widget, double fixed_dt_ms);

PIERRE_AVAILABLE_IN_ALL
GtkWidget *pierre_gtk_widget_loop_get_widget (PierreGtkWidgetLoop *self);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_gtk_widget_loop_get_pause_when_unfocused (PierreGtkWidgetLoop *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_gtk_widget_loop_set_pause_when_unfocused (PierreGtkWidgetLoop *self,
                                                      gboolean pause_when_unfocused);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs-gtk.h> can be included directly."
#endif

#include <gtk/gtk.h>
#include <pierre-ecs/loop/pierre-game-loop.h>

G_BEGIN_DECLS

/**
 * PierreGtkRedrawMode:
 * @PIERRE_GTK_REDRAW_MODE_FRAME: At each frame of the display, for a drawing that moves smoothly
 *   between steps.
 * @PIERRE_GTK_REDRAW_MODE_STEP: Only when a step is owed, for a drawing that changes only in steps.
 *   The loop sleeps in between.
 *
 * When a [class@WidgetLoop] has a frame and redraws its widget.
 *
 * Since: 1.1
 */
typedef enum
{
  PIERRE_GTK_REDRAW_MODE_FRAME,
  PIERRE_GTK_REDRAW_MODE_STEP,
} PierreGtkRedrawMode;

#define PIERRE_GTK_TYPE_REDRAW_MODE (pierre_gtk_redraw_mode_get_type ())

PIERRE_AVAILABLE_IN_1_1
GType pierre_gtk_redraw_mode_get_type (void);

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

PIERRE_AVAILABLE_IN_1_1
gboolean pierre_gtk_widget_loop_get_pause_when_offscreen (PierreGtkWidgetLoop *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_gtk_widget_loop_set_pause_when_offscreen (PierreGtkWidgetLoop *self,
                                                      gboolean pause_when_offscreen);

PIERRE_AVAILABLE_IN_1_1
double pierre_gtk_widget_loop_get_max_fps (PierreGtkWidgetLoop *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_gtk_widget_loop_set_max_fps (PierreGtkWidgetLoop *self, double max_fps);

PIERRE_AVAILABLE_IN_1_1
PierreGtkRedrawMode pierre_gtk_widget_loop_get_redraw_mode (PierreGtkWidgetLoop *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_gtk_widget_loop_set_redraw_mode (PierreGtkWidgetLoop *self,
                                             PierreGtkRedrawMode redraw_mode);

G_END_DECLS

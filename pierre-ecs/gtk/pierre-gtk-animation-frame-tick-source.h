/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs-gtk.h> can be included directly."
#endif

#include <gtk/gtk.h>
#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

#define PIERRE_GTK_TYPE_ANIMATION_FRAME_TICK_SOURCE \
  (pierre_gtk_animation_frame_tick_source_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreGtkAnimationFrameTickSource,
                      pierre_gtk_animation_frame_tick_source,
                      PIERRE_GTK,
                      ANIMATION_FRAME_TICK_SOURCE,
                      PierreTickSource)

PIERRE_AVAILABLE_IN_ALL
PierreGtkAnimationFrameTickSource *pierre_gtk_animation_frame_tick_source_new (GtkWidget *widget);

PIERRE_AVAILABLE_IN_ALL
GtkWidget *pierre_gtk_animation_frame_tick_source_get_widget (
    PierreGtkAnimationFrameTickSource *self);
PIERRE_AVAILABLE_IN_ALL
gboolean pierre_gtk_animation_frame_tick_source_get_suspended (
    PierreGtkAnimationFrameTickSource *self);

PIERRE_AVAILABLE_IN_1_1
double pierre_gtk_animation_frame_tick_source_get_max_fps (PierreGtkAnimationFrameTickSource *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_gtk_animation_frame_tick_source_set_max_fps (PierreGtkAnimationFrameTickSource *self,
                                                         double max_fps);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs-gtk.h> can be included directly."
#endif

#include <gtk/gtk.h>
#include <pierre-ecs/timeline/pierre-timeline.h>

G_BEGIN_DECLS

PIERRE_AVAILABLE_IN_1_2
PierreTimeline *pierre_gtk_get_timeline (GtkWidget *widget);

G_END_DECLS

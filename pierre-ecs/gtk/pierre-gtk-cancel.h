/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs-gtk.h> can be included directly."
#endif

#include <gtk/gtk.h>
#include <pierre-ecs/schedule/pierre-member.h>

G_BEGIN_DECLS

PIERRE_AVAILABLE_IN_1_1
void pierre_gtk_cancel_with_widget (PierreMember *member, GtkWidget *widget);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

gboolean pierre_gtk_widget_is_in_view (GtkWidget *widget);

G_END_DECLS

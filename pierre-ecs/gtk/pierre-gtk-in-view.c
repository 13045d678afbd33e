/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-in-view-private.h"

static gboolean
clips_children (GtkWidget *widget)
{
  return gtk_widget_get_overflow (widget) == GTK_OVERFLOW_HIDDEN || GTK_IS_SCROLLED_WINDOW (widget);
}

/* Whether any of a mapped widget is left once each of its ancestors has clipped it. A popover has a
 * surface of its own, which the widgets around it do not clip. */
gboolean
pierre_gtk_widget_is_in_view (GtkWidget *widget)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  graphene_rect_t visible, clip;

  if (!gtk_widget_compute_bounds (widget, native, &visible))
    return TRUE;

  /* An empty rectangle intersects nothing, yet a widget of no size has a place. */
  visible.size.width = MAX (visible.size.width, 1);
  visible.size.height = MAX (visible.size.height, 1);

  for (GtkWidget *ancestor = widget; ancestor != native;)
    {
      ancestor = gtk_widget_get_parent (ancestor);

      if (clips_children (ancestor) && gtk_widget_compute_bounds (ancestor, native, &clip) &&
          !graphene_rect_intersection (&visible, &clip, &visible))
        return FALSE;
    }

  return TRUE;
}

/* SPDX-License-Identifier: MIT */

/* Tells whether a window has been destroyed.
 *
 * gtk_window_destroy() only drops GTK's reference. If a script holds another, no "destroy" signal
 * follows, and leaving the list of toplevels is the one sign there is. Being absent from the list
 * is not enough, because a window joins it only at the end of its construction. So each change of
 * the list is numbered, and each window remembers the last one that found it there. */

#include "pierre-gtk-toplevels-private.h"

static GQuark last_seen_quark;
static gsize change_number;

static void
mark_listed_windows (GListModel *toplevels)
{
  change_number++;

  for (guint i = 0; i < g_list_model_get_n_items (toplevels); i++)
    {
      g_autoptr (GObject) window = g_list_model_get_item (toplevels, i);

      g_object_set_qdata (window, last_seen_quark, GSIZE_TO_POINTER (change_number));
    }
}

/* Returns the list. A handler connected to it finds pierre_gtk_toplevels_get_life() up to date. */
GListModel *
pierre_gtk_toplevels_follow (void)
{
  GListModel *toplevels = gtk_window_get_toplevels ();

  if (last_seen_quark == 0)
    {
      last_seen_quark = g_quark_from_static_string ("pierre-gtk-last-seen");
      g_signal_connect (toplevels, "items-changed", G_CALLBACK (mark_listed_windows), NULL);
      mark_listed_windows (toplevels);
    }

  return toplevels;
}

PierreGtkWindowLife
pierre_gtk_toplevels_get_life (GtkWindow *window)
{
  gsize last_seen = GPOINTER_TO_SIZE (g_object_get_qdata (G_OBJECT (window), last_seen_quark));

  if (last_seen == 0)
    return PIERRE_GTK_WINDOW_UNSEEN;

  return last_seen == change_number ? PIERRE_GTK_WINDOW_LISTED : PIERRE_GTK_WINDOW_DESTROYED;
}

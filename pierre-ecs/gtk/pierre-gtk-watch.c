/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-watch-private.h"

static GdkToplevelState
get_hidden_states (void)
{
  /* GDK_TOPLEVEL_STATE_SUSPENDED came with GTK 4.12. It is looked up at run time, so that a build
   * for 4.8 honours it on a later GTK. */
  g_autoptr (GFlagsClass) states = g_type_class_ref (GDK_TYPE_TOPLEVEL_STATE);
  GFlagsValue *suspended = g_flags_get_value_by_nick (states, "suspended");

  return GDK_TOPLEVEL_STATE_MINIMIZED | (suspended != NULL ? suspended->value : 0);
}

static void
on_changed (PierreGtkWatch *self)
{
  self->changed (self->owner);
}

/* Moves the handler for one notification from the object in @slot to @object. */
static void
follow (PierreGtkWatch *self, gpointer slot, gpointer object, const char *signal)
{
  GObject **current = slot;

  if (*current != NULL)
    g_signal_handlers_disconnect_by_func (*current, on_changed, self);

  g_set_weak_pointer (current, object);

  if (object != NULL)
    g_signal_connect_swapped (object, signal, G_CALLBACK (on_changed), self);
}

static void
follow_widget (PierreGtkWatch *self)
{
  GtkRoot *root = self->widget != NULL ? gtk_widget_get_root (self->widget) : NULL;
  GtkWindow *window = GTK_IS_WINDOW (root) ? GTK_WINDOW (root) : NULL;
  gboolean mapped = window != NULL && gtk_widget_get_mapped (self->widget);

  self->ended &= window == self->window;
  follow (self, &self->window, window, "notify::is-active");
  follow (self, &self->surface, mapped ? gtk_native_get_surface (GTK_NATIVE (window)) : NULL,
          "notify::state");
}

static void
on_moved (PierreGtkWatch *self)
{
  follow_widget (self);
  on_changed (self);
}

/* The owner calls this on starting too, or a late start would keep it alive for ever. */
void
pierre_gtk_watch_stop_if_ended (PierreGtkWatch *self)
{
  if (self->ended)
    pierre_tick_source_stop (self->owner);
}

static gboolean
is_toplevel (GtkWindow *window)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();

  return g_list_find (toplevels, window) != NULL;
}

/* gtk_window_destroy() only drops GTK's reference. If a script holds another, no "destroy" signal
 * follows, and leaving the list of toplevels is the one sign there is. */
static void
on_toplevels_changed (PierreGtkWatch *self, guint position, guint removed, guint added)
{
  if (removed > 0 && self->window != NULL && !is_toplevel (self->window))
    {
      self->ended = TRUE;
      pierre_gtk_watch_stop_if_ended (self);
    }
}

void
pierre_gtk_watch_clear (PierreGtkWatch *self)
{
  if (self->widget == NULL)
    return;

  g_signal_handlers_disconnect_by_data (gtk_window_get_toplevels (), self);
  g_signal_handlers_disconnect_by_data (self->widget, self);
  self->widget = NULL;
  follow_widget (self);
}

static void
on_widget_disposed (PierreGtkWatch *self)
{
  g_autoptr (PierreTickSource) owner = g_object_ref (self->owner);

  pierre_gtk_watch_clear (self);
  self->ended = TRUE;
  pierre_gtk_watch_stop_if_ended (self);
  self->changed (owner);
}

void
pierre_gtk_watch_begin (PierreGtkWatch *self, GtkWidget *widget)
{
  self->widget = widget;

  if (widget != NULL)
    {
      g_signal_connect_swapped (widget, "destroy", G_CALLBACK (on_widget_disposed), self);
      g_signal_connect_data (widget, "map", G_CALLBACK (on_moved), self, NULL,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
      g_signal_connect_data (widget, "unmap", G_CALLBACK (on_moved), self, NULL,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
      g_signal_connect_swapped (widget, "notify::root", G_CALLBACK (on_moved), self);
      g_signal_connect_swapped (gtk_window_get_toplevels (), "items-changed",
                                G_CALLBACK (on_toplevels_changed), self);
    }

  on_moved (self);
}

/* Minimizing a window does not unmap its widgets. */
gboolean
pierre_gtk_watch_is_shown (PierreGtkWatch *self)
{
  if (self->widget == NULL || !gtk_widget_get_mapped (self->widget))
    return FALSE;

  return !GDK_IS_TOPLEVEL (self->surface) ||
         (gdk_toplevel_get_state (GDK_TOPLEVEL (self->surface)) & get_hidden_states ()) == 0;
}

gboolean
pierre_gtk_watch_is_focused (PierreGtkWatch *self)
{
  return self->window != NULL && gtk_window_is_active (self->window);
}

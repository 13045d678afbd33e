/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-watch-private.h"

#include "pierre-gtk-toplevels-private.h"

#define WATCH_KEY "pierre-gtk-watch"

struct _PierreGtkWatch
{
  GObject parent_instance;

  GtkWidget *widget;
  GtkWindow *window;   /* the root of the widget */
  GdkSurface *surface; /* of the window, while the widget is mapped */
  gboolean ended;      /* the widget is disposed, or in a window that is destroyed */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (PierreGtkWatch, pierre_gtk_watch, G_TYPE_OBJECT)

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
emit_changed (PierreGtkWatch *self)
{
  g_signal_emit (self, changed_signal, 0);
}

/* Moves the handler for one notification from the object in @location to @object. */
static void
follow (PierreGtkWatch *self, gpointer location, gpointer object, const char *signal)
{
  GObject **current = location;

  if (*current != NULL)
    g_signal_handlers_disconnect_by_func (*current, emit_changed, self);

  g_set_weak_pointer (current, object);

  if (object != NULL)
    g_signal_connect_swapped (object, signal, G_CALLBACK (emit_changed), self);
}

static gboolean
is_destroyed (GtkWindow *window)
{
  return window != NULL && pierre_gtk_toplevels_get_life (window) == PIERRE_GTK_WINDOW_DESTROYED;
}

static void
follow_widget (PierreGtkWatch *self)
{
  GtkRoot *root = self->widget != NULL ? gtk_widget_get_root (self->widget) : NULL;
  GtkWindow *window = GTK_IS_WINDOW (root) ? GTK_WINDOW (root) : NULL;
  gboolean mapped = window != NULL && gtk_widget_get_mapped (self->widget);

  self->ended = self->widget == NULL || is_destroyed (window);
  follow (self, &self->window, window, "notify::is-active");
  follow (self, &self->surface, mapped ? gtk_native_get_surface (GTK_NATIVE (window)) : NULL,
          "notify::state");
}

static void
on_moved (PierreGtkWatch *self)
{
  follow_widget (self);
  emit_changed (self);
}

static void
on_toplevels_changed (PierreGtkWatch *self)
{
  if (!self->ended && is_destroyed (self->window))
    on_moved (self);
}

static void
forget_widget (PierreGtkWatch *self)
{
  if (self->widget == NULL)
    return;

  g_signal_handlers_disconnect_by_data (gtk_window_get_toplevels (), self);
  g_signal_handlers_disconnect_by_data (self->widget, self);
  g_object_set_data (G_OBJECT (self->widget), WATCH_KEY, NULL);
  self->widget = NULL;
  follow_widget (self);
}

static void
on_widget_disposed (PierreGtkWatch *self)
{
  forget_widget (self);
  emit_changed (self);
}

static void
pierre_gtk_watch_dispose (GObject *object)
{
  forget_widget (PIERRE_GTK_WATCH (object));

  G_OBJECT_CLASS (pierre_gtk_watch_parent_class)->dispose (object);
}

static void
pierre_gtk_watch_class_init (PierreGtkWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = pierre_gtk_watch_dispose;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
pierre_gtk_watch_init (PierreGtkWatch *self)
{
}

/* With no widget, the watch never changes: nothing is shown, and nothing ends. */
PierreGtkWatch *
pierre_gtk_watch_ref_for_widget (GtkWidget *widget)
{
  PierreGtkWatch *self;

  if (widget == NULL)
    return g_object_new (PIERRE_GTK_TYPE_WATCH, NULL);

  self = g_object_get_data (G_OBJECT (widget), WATCH_KEY);

  if (self != NULL)
    return g_object_ref (self);

  self = g_object_new (PIERRE_GTK_TYPE_WATCH, NULL);
  self->widget = widget;
  g_object_set_data (G_OBJECT (widget), WATCH_KEY, self);

  g_signal_connect_swapped (widget, "destroy", G_CALLBACK (on_widget_disposed), self);
  g_signal_connect_data (widget, "map", G_CALLBACK (on_moved), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_data (widget, "unmap", G_CALLBACK (on_moved), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (widget, "notify::root", G_CALLBACK (on_moved), self);
  g_signal_connect_swapped (pierre_gtk_toplevels_follow (), "items-changed",
                            G_CALLBACK (on_toplevels_changed), self);
  follow_widget (self);

  return self;
}

GtkWidget *
pierre_gtk_watch_get_widget (PierreGtkWatch *self)
{
  return self->widget;
}

GtkWindow *
pierre_gtk_watch_get_window (PierreGtkWatch *self)
{
  return self->window;
}

gboolean
pierre_gtk_watch_has_ended (PierreGtkWatch *self)
{
  return self->ended;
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

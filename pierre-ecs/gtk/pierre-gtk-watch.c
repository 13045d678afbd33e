/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-watch-private.h"

#include "pierre-gtk-connection-private.h"
#include "pierre-gtk-window-watch-private.h"

#define WATCH_KEY "pierre-gtk-watch"

typedef enum
{
  OUT,
  IN_WINDOW,
  MOVING, /* it has left a living window since the main loop last idled */
  ENDED,
} Place;

struct _PierreGtkWatch
{
  GObject parent_instance;

  GtkWidget *widget;
  PierreGtkConnection window;  /* to the watch of the window that it is in, or was last in */
  PierreGtkConnection surface; /* of the window, while the widget is mapped */
  Place place;
  guint idle;
};

static guint changed_signal, stayed_out_signal;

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

/* GTK tells of a new root only after the app's own handlers have run, so this asks the widget. */
static Place
find_place (PierreGtkWatch *self)
{
  PierreGtkWindowWatch *window;
  gboolean has_root;

  if (self->widget == NULL)
    return self->place;

  window = pierre_gtk_window_watch_find (self->widget);
  has_root = gtk_widget_get_root (self->widget) != NULL;

  if (!has_root && (self->place == IN_WINDOW || self->place == MOVING))
    return MOVING;

  if (window != NULL && pierre_gtk_window_watch_is_destroyed (window))
    return ENDED;

  return has_root ? IN_WINDOW : OUT;
}

static gboolean
on_idle (gpointer data)
{
  g_autoptr (PierreGtkWatch) self = g_object_ref (data);

  self->idle = 0;

  if (self->place == MOVING)
    self->place = OUT;

  self->place = find_place (self);
  emit_changed (self);

  /* A handler may have moved the widget again. */
  if (self->place == OUT || self->place == ENDED)
    g_signal_emit (self, stayed_out_signal, 0);

  return G_SOURCE_REMOVE;
}

/* Its priority is above that of drawing, which could starve it. */
static void
await_idle (PierreGtkWatch *self)
{
  if (self->idle == 0)
    self->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_idle, self, NULL);
}

static void on_moved (PierreGtkWatch *self);

static void
follow_widget (PierreGtkWatch *self)
{
  GtkRoot *root = gtk_widget_get_root (self->widget);
  gboolean mapped = root != NULL && gtk_widget_get_mapped (self->widget);

  self->place = find_place (self);
  pierre_gtk_connection_move (&self->window, pierre_gtk_window_watch_find (self->widget), "changed",
                              G_CALLBACK (on_moved), self, G_CONNECT_DEFAULT);
  pierre_gtk_connection_move (&self->surface,
                              mapped ? gtk_native_get_surface (GTK_NATIVE (root)) : NULL,
                              "notify::state", G_CALLBACK (emit_changed), self, G_CONNECT_DEFAULT);
}

static void
on_moved (PierreGtkWatch *self)
{
  follow_widget (self);

  if (self->place == MOVING || self->place == ENDED)
    await_idle (self);

  emit_changed (self);
}

/* GTK unmaps a widget before it takes it out of its window. So this may be the start of a move,
 * unless the widget or something around it has been hidden. */
static void
on_unmapped (PierreGtkWatch *self)
{
  GtkWidget *widget = self->widget;

  while (widget != NULL && gtk_widget_get_visible (widget) && gtk_widget_get_child_visible (widget))
    widget = gtk_widget_get_parent (widget);

  if (widget == NULL)
    await_idle (self);

  on_moved (self);
}

static void
forget_widget (gpointer data)
{
  PierreGtkWatch *self = data;

  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->widget), self);
  pierre_gtk_connection_clear (&self->window);
  pierre_gtk_connection_clear (&self->surface);
  self->place = ENDED;
}

static void
on_widget_disposed (PierreGtkWatch *self)
{
  g_object_set_data (G_OBJECT (self->widget), WATCH_KEY, NULL);
  await_idle (self);
  emit_changed (self);
}

static void
pierre_gtk_watch_dispose (GObject *object)
{
  PierreGtkWatch *self = PIERRE_GTK_WATCH (object);

  if (self->widget != NULL)
    g_object_set_data (G_OBJECT (self->widget), WATCH_KEY, NULL);

  g_clear_handle_id (&self->idle, g_source_remove);

  G_OBJECT_CLASS (pierre_gtk_watch_parent_class)->dispose (object);
}

static void
pierre_gtk_watch_class_init (PierreGtkWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = pierre_gtk_watch_dispose;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  stayed_out_signal = g_signal_new ("stayed-out", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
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

  /* If the widget has been disposed already, the dropping of its data is the only sign of its
   * end. */
  g_object_set_data_full (G_OBJECT (widget), WATCH_KEY, self, forget_widget);

  g_signal_connect_swapped (widget, "destroy", G_CALLBACK (on_widget_disposed), self);
  g_signal_connect_data (widget, "map", G_CALLBACK (on_moved), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_data (widget, "unmap", G_CALLBACK (on_unmapped), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (widget, "notify::root", G_CALLBACK (on_moved), self);
  follow_widget (self);

  return self;
}

GtkWidget *
pierre_gtk_watch_get_widget (PierreGtkWatch *self)
{
  return self->widget;
}

gboolean
pierre_gtk_watch_has_ended (PierreGtkWatch *self)
{
  return find_place (self) == ENDED;
}

gboolean
pierre_gtk_watch_may_be_moving (PierreGtkWatch *self)
{
  return self->idle != 0 && self->place != ENDED;
}

/* Minimizing a window does not unmap its widgets. */
gboolean
pierre_gtk_watch_is_shown (PierreGtkWatch *self)
{
  if (self->widget == NULL || !gtk_widget_get_mapped (self->widget))
    return FALSE;

  return !GDK_IS_TOPLEVEL (self->surface.object) ||
         (gdk_toplevel_get_state (self->surface.object) & get_hidden_states ()) == 0;
}

gboolean
pierre_gtk_watch_is_focused (PierreGtkWatch *self)
{
  return self->place == IN_WINDOW && self->window.object != NULL &&
         pierre_gtk_window_watch_is_active (self->window.object);
}

void
pierre_gtk_watch_repeat_end (PierreGtkWatch *self)
{
  if (pierre_gtk_watch_has_ended (self))
    await_idle (self);
}

/* A source that is started after its widget has ended must not keep itself alive for ever. But the
 * widget may be about to get a new window, and apps start their loops before that. So the check
 * waits for the next idle. */
void
pierre_gtk_watch_check_start (PierreGtkWatch *self, PierreTickSource *source)
{
  if (self->widget != NULL && gtk_widget_get_root (self->widget) == NULL)
    pierre_gtk_watch_repeat_end (self);
  else if (pierre_gtk_watch_has_ended (self))
    pierre_tick_source_stop (source);
}

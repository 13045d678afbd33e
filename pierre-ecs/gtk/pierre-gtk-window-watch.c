/* SPDX-License-Identifier: MIT */

/* gtk_window_destroy() only drops GTK's reference. If a script holds another, no "destroy" signal
 * follows, and leaving the list of toplevels is the one sign there is. Being absent from the list
 * is not enough, because a window joins it only at the end of its construction. */

#include "pierre-gtk-window-watch-private.h"

typedef enum
{
  UNSEEN, /* under construction, or destroyed before the list was first followed */
  LISTED,
  DESTROYED,
} Life;

struct _PierreGtkWindowWatch
{
  GObject parent_instance;

  GtkWindow *window; /* weak */
  Life life;
  int main_depth; /* at which it was found unseen */
};

static guint changed_signal;

/* The watches of the windows that were in the list at its last change. */
static GHashTable *listed;

/* A widget holds the watch of its last window under this key, and a window its own. */
static G_DEFINE_QUARK (PierreGtkWindowWatch, watch);

G_DEFINE_FINAL_TYPE (PierreGtkWindowWatch, pierre_gtk_window_watch, G_TYPE_OBJECT)

static void
emit_changed (PierreGtkWindowWatch *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
pierre_gtk_window_watch_finalize (GObject *object)
{
  g_clear_weak_pointer (&PIERRE_GTK_WINDOW_WATCH (object)->window);

  G_OBJECT_CLASS (pierre_gtk_window_watch_parent_class)->finalize (object);
}

static void
pierre_gtk_window_watch_class_init (PierreGtkWindowWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pierre_gtk_window_watch_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
pierre_gtk_window_watch_init (PierreGtkWindowWatch *self)
{
}

static PierreGtkWindowWatch *
get_watch (gpointer widget)
{
  return g_object_get_qdata (widget, watch_quark ());
}

static void
on_root_changed (GtkWidget *widget)
{
  pierre_gtk_window_watch_find (widget);
}

/* From here on the widget keeps its own note of its last window up to date. */
static void
set_watch (gpointer widget, PierreGtkWindowWatch *self)
{
  if (get_watch (widget) == self)
    return;

  if (get_watch (widget) == NULL)
    g_signal_connect (widget, "notify::root", G_CALLBACK (on_root_changed), NULL);

  g_object_set_qdata_full (widget, watch_quark (), g_object_ref (self), g_object_unref);
}

static PierreGtkWindowWatch *
add_watch (GtkWindow *window)
{
  g_autoptr (PierreGtkWindowWatch) self = g_object_new (PIERRE_GTK_TYPE_WINDOW_WATCH, NULL);

  g_set_weak_pointer (&self->window, window);
  g_signal_connect_swapped (window, "notify::is-active", G_CALLBACK (emit_changed), self);
  set_watch (window, self);

  return get_watch (window);
}

/* The first call about a widget may come from a late callback, after the widget has lost its
 * window. So each widget notes its window now. */
static void
tell_widgets (PierreGtkWindowWatch *self, GtkWidget *widget) /* NOLINT(misc-no-recursion) */
{
  set_watch (widget, self);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    tell_widgets (self, child);
}

static void
set_destroyed (PierreGtkWindowWatch *self)
{
  self->life = DESTROYED;

  if (self->window != NULL)
    tell_widgets (self, GTK_WIDGET (self->window));

  emit_changed (self);
}

static void
on_toplevels_changed (GListModel *toplevels)
{
  g_autoptr (GHashTable) gone = g_steal_pointer (&listed);
  g_autoptr (GList) watches = NULL;

  listed = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);

  for (guint i = 0; i < g_list_model_get_n_items (toplevels); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (toplevels, i);
      PierreGtkWindowWatch *self = get_watch (window) ? get_watch (window) : add_watch (window);

      self->life = LISTED;
      g_hash_table_add (listed, g_object_ref (self));
      g_hash_table_remove (gone, self);
    }

  watches = g_hash_table_get_keys (gone);

  for (GList *link = watches; link != NULL; link = link->next)
    set_destroyed (link->data);
}

static void
follow_toplevels (void)
{
  if (listed != NULL)
    return;

  listed = g_hash_table_new (NULL, NULL);
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (on_toplevels_changed),
                    NULL);
  on_toplevels_changed (gtk_window_get_toplevels ());
}

/* A window that is not in the list is either under construction or destroyed. Its construction is
 * over once the callback that found it has returned, which a main loop that is nested more deeply
 * cannot know. */
static gboolean
check_unseen (gpointer data)
{
  PierreGtkWindowWatch *self = data;

  if (self->life == UNSEEN && (self->window == NULL || g_main_depth () <= self->main_depth))
    set_destroyed (self);

  return G_SOURCE_REMOVE;
}

PierreGtkWindowWatch *
pierre_gtk_window_watch_find (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  PierreGtkWindowWatch *self;

  follow_toplevels ();

  /* The icon of a drag is a root too, and has no watch. */
  if (!GTK_IS_WINDOW (root))
    return root == NULL ? get_watch (widget) : NULL;

  self = get_watch (root);

  if (self == NULL)
    {
      self = add_watch (GTK_WINDOW (root));
      self->main_depth = g_main_depth ();
      g_idle_add_full (G_PRIORITY_HIGH, check_unseen, g_object_ref (self), g_object_unref);
    }

  set_watch (widget, self);

  return self;
}

gboolean
pierre_gtk_window_watch_is_destroyed (PierreGtkWindowWatch *self)
{
  return self->life == DESTROYED;
}

gboolean
pierre_gtk_window_watch_is_active (PierreGtkWindowWatch *self)
{
  return self->window != NULL && gtk_window_is_active (self->window);
}

/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-cancel.h"

#include "pierre-gtk-toplevels-private.h"
#include "pierre-gtk-watch-private.h"
#include "schedule/pierre-member-private.h"

#define BOND_KEY "pierre-gtk-bond"

/* The members that end with one widget. It is kept on the widget's watch while it has any. */
typedef struct
{
  PierreGtkWatch *watch;
  GtkWindow *window; /* weak; the one whose leaving ends them */
  GQueue members;    /* weak, in the order given */
  GHashTable *links; /* from each member to its link in the queue */
} Bond;

static void
bond_free (Bond *bond)
{
  g_signal_handlers_disconnect_by_data (bond->watch, bond);
  g_object_set_data (G_OBJECT (bond->watch), BOND_KEY, NULL);
  g_object_unref (bond->watch);
  g_clear_weak_pointer (&bond->window);
  g_hash_table_unref (bond->links);
  g_free (bond);
}

static void
on_member_disposed (gpointer data, GObject *member)
{
  Bond *bond = data;

  g_queue_delete_link (&bond->members, g_hash_table_lookup (bond->links, member));
  g_hash_table_remove (bond->links, member);

  if (g_queue_is_empty (&bond->members))
    bond_free (bond);
}

/* The bond is gone before the first member is cancelled, so a handler may make a new one. */
static void
cancel_members (Bond *bond, void (*cancel) (PierreMember *member))
{
  g_autoptr (GPtrArray) members = g_ptr_array_new_full (bond->members.length, g_object_unref);

  while (!g_queue_is_empty (&bond->members))
    {
      GObject *member = g_queue_pop_head (&bond->members);

      g_object_weak_unref (member, on_member_disposed, bond);
      g_ptr_array_add (members, g_object_ref (member));
    }

  bond_free (bond);

  for (guint i = 0; i < members->len; i++)
    cancel (members->pdata[i]);
}

/* A script's garbage collector refuses calls into the script. It can dispose of a widget that is in
 * no window, or of a window whose destruction was missed. */
static gboolean
may_be_collecting (Bond *bond)
{
  return pierre_gtk_watch_get_widget (bond->watch) == NULL ||
         (bond->window != NULL &&
          pierre_gtk_toplevels_get_life (bond->window) == PIERRE_GTK_WINDOW_UNSEEN);
}

static void
on_widget_changed (Bond *bond)
{
  GtkWindow *window = pierre_gtk_watch_get_window (bond->watch);

  if (pierre_gtk_watch_has_ended (bond->watch) || (bond->window != NULL && bond->window != window))
    cancel_members (bond,
                    may_be_collecting (bond) ? pierre_member_cancel_quietly : pierre_member_cancel);
  else
    g_set_weak_pointer (&bond->window, window);
}

static Bond *
ensure_bond (PierreGtkWatch *watch)
{
  Bond *bond = g_object_get_data (G_OBJECT (watch), BOND_KEY);

  if (bond != NULL)
    return bond;

  bond = g_new0 (Bond, 1);
  bond->watch = g_object_ref (watch);
  bond->links = g_hash_table_new (NULL, NULL);
  g_set_weak_pointer (&bond->window, pierre_gtk_watch_get_window (watch));
  g_object_set_data (G_OBJECT (watch), BOND_KEY, bond);
  g_signal_connect_swapped (watch, "changed", G_CALLBACK (on_widget_changed), bond);

  return bond;
}

/**
 * pierre_gtk_cancel_with_widget:
 * @member: a member, such as a timer or a whole timeline
 * @widget: the widget that @member is of no use without
 *
 * Calls [method@Pierre.Member.cancel] on @member, once, when @widget is taken out of its window or
 * that window is destroyed. Hiding either of them cancels nothing.
 *
 * In Python and JavaScript, a handler on a member often refers to the widget, and the widget to the
 * loop that holds the member. The garbage collector cannot see that circle, so a closed window would
 * stay in memory. Cancelling breaks it:
 *
 * ```python
 * loop = PierreGtk.WidgetLoop.new(canvas, 1000 / 60)
 * PierreGtk.cancel_with_widget(loop.get_timeline(), canvas)
 * ```
 *
 * A widget that is in no window yet cancels @member when it leaves its first one. If it is disposed
 * before that, @member is cancelled with no notification. If its window is destroyed already, @member
 * is cancelled at once; but a window that was destroyed before this library was first used is noticed
 * only when it is disposed.
 *
 * This keeps neither @member nor @widget alive.
 *
 * Since: 1.1
 */
void
pierre_gtk_cancel_with_widget (PierreMember *member, GtkWidget *widget)
{
  g_autoptr (PierreGtkWatch) watch = NULL;
  Bond *bond;

  g_return_if_fail (PIERRE_IS_MEMBER (member));
  g_return_if_fail (GTK_IS_WIDGET (widget));

  watch = pierre_gtk_watch_ref_for_widget (widget);

  if (pierre_gtk_watch_has_ended (watch))
    {
      pierre_member_cancel (member);
      return;
    }

  bond = ensure_bond (watch);

  if (g_hash_table_contains (bond->links, member))
    return;

  g_queue_push_tail (&bond->members, member);
  g_hash_table_insert (bond->links, member, bond->members.tail);
  g_object_weak_ref (G_OBJECT (member), on_member_disposed, bond);
}

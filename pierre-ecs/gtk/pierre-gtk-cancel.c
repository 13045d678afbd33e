/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-cancel.h"

#include "pierre-gtk-cancel-private.h"
#include "schedule/pierre-member-private.h"

#define BOND_KEY "pierre-gtk-bond"
#define WATCH_KEY "pierre-gtk-watch"

/* The members that end with one widget. It is kept on the widget's watch while it has any. */
typedef struct
{
  PierreGtkWatch *watch;
  GQueue members;    /* weak, in the order given */
  GHashTable *links; /* from each member to its link in the queue */
} Bond;

/* If the widget is gone, this notifies nothing: a script's garbage collector may be disposing of
 * it, and refuses calls into the script. */
static void
end_member (PierreMember *member, PierreGtkWatch *watch)
{
  pierre_member_end_with_widget (member, pierre_gtk_watch_get_widget (watch) == NULL);
}

static void
end_member_if_ended (PierreMember *member, PierreGtkWatch *watch)
{
  if (pierre_gtk_watch_has_ended (watch))
    end_member (member, watch);
}

static PierreGtkWatch *
get_watch (PierreMember *timeline)
{
  return g_object_get_data (G_OBJECT (timeline), WATCH_KEY);
}

static void
hold_watch (PierreTimeline *timeline, PierreGtkWatch *watch, PierreAdmitFunc admits)
{
  g_object_set_data_full (G_OBJECT (timeline), WATCH_KEY, g_object_ref (watch), g_object_unref);
  pierre_member_set_admit_func (PIERRE_MEMBER (timeline), admits);
}

static gboolean
admit_unless_ended (PierreMember *timeline)
{
  return !pierre_gtk_watch_has_ended (get_watch (timeline));
}

void
pierre_gtk_end_timeline_at_once (PierreTimeline *timeline, PierreGtkWatch *watch)
{
  hold_watch (timeline, watch, admit_unless_ended);
  g_signal_connect_object (watch, "changed", G_CALLBACK (end_member_if_ended), timeline,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (watch, "stayed-out", G_CALLBACK (end_member), timeline,
                           G_CONNECT_SWAPPED);
}

/* Admits every member, since the app may be setting up a new game for a new window. If the widget
 * has still ended at the next idle, the member is cancelled then. */
static gboolean
admit_until_idle (PierreMember *timeline)
{
  pierre_gtk_watch_repeat_end (get_watch (timeline));

  return TRUE;
}

void
pierre_gtk_end_timeline_when_idle (PierreTimeline *timeline, PierreGtkWatch *watch)
{
  hold_watch (timeline, watch, admit_until_idle);
  g_signal_connect_object (watch, "stayed-out", G_CALLBACK (end_member_if_ended), timeline,
                           G_CONNECT_SWAPPED);
}

static void
bond_free (Bond *bond)
{
  g_signal_handlers_disconnect_by_data (bond->watch, bond);
  g_object_set_data (G_OBJECT (bond->watch), BOND_KEY, NULL);
  g_object_unref (bond->watch);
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
cancel_members (Bond *bond)
{
  g_autoptr (PierreGtkWatch) watch = g_object_ref (bond->watch);
  g_autoptr (GPtrArray) members = g_ptr_array_new_full (bond->members.length, g_object_unref);

  while (!g_queue_is_empty (&bond->members))
    {
      GObject *member = g_queue_pop_head (&bond->members);

      g_object_weak_unref (member, on_member_disposed, bond);
      g_ptr_array_add (members, g_object_ref (member));
    }

  bond_free (bond);

  for (guint i = 0; i < members->len; i++)
    end_member (members->pdata[i], watch);
}

static void
on_widget_changed (Bond *bond)
{
  gboolean leaving = pierre_gtk_watch_may_be_moving (bond->watch);

  if (pierre_gtk_watch_has_ended (bond->watch))
    {
      cancel_members (bond);
      return;
    }

  /* The app may be replacing this page by another whose members have the same names, so let those
   * take the names. */
  for (GList *link = bond->members.head; link != NULL; link = link->next)
    pierre_member_set_leaving (link->data, leaving);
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
  g_object_set_data (G_OBJECT (watch), BOND_KEY, bond);
  g_signal_connect_swapped (watch, "changed", G_CALLBACK (on_widget_changed), bond);
  g_signal_connect_swapped (watch, "stayed-out", G_CALLBACK (cancel_members), bond);

  return bond;
}

/**
 * pierre_gtk_cancel_with_widget:
 * @member: a member, such as a timer or a whole timeline
 * @widget: the widget that @member is of no use without
 *
 * Cancels @member, once, when the window of @widget is destroyed, or when @widget has left it and is in
 * no window by the time that the main loop idles. To move or to hide @widget cancels nothing.
 *
 * This is for members on a timeline that outlives @widget. A [class@WidgetLoop] and a widget's own
 * timeline, from [func@get_timeline], need no such call.
 *
 * ```python
 * timers = Pierre.real_time_group()
 * timers.every(5000).connect("emit", lambda _: status.refresh())
 * PierreGtk.cancel_with_widget(timers, canvas)
 * ```
 *
 * Unlike [method@Pierre.Member.cancel], it leaves the members that have a name in the save of their
 * timeline, as they last were.
 *
 * A widget that is in no window yet cancels @member when it leaves its first one. If @widget is
 * disposed, @member is cancelled with no notification. If its window is destroyed already, @member is
 * cancelled at once.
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
      end_member (member, watch);
      return;
    }

  bond = ensure_bond (watch);

  if (g_hash_table_contains (bond->links, member))
    return;

  g_queue_push_tail (&bond->members, member);
  g_hash_table_insert (bond->links, member, bond->members.tail);
  g_object_weak_ref (G_OBJECT (member), on_member_disposed, bond);
}

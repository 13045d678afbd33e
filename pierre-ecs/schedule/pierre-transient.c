/* SPDX-License-Identifier: MIT */

/* How a transient group learns that the app still holds something in it.
 *
 * A timeline has a reference to each of its groups, timer sets and named members, so it is not told
 * when the app lets go of one. A toggle reference would tell, but not beside that of a binding. So a
 * transient group that is about to go looks for members with a second reference, and makes those
 * transient too. It then stays until they have gone, and looks again. */

#include "pierre-engine-private.h"

void
pierre_schedule_make_transient (PierreSchedule *self)
{
  self->owner->transient = TRUE;
}

static gboolean
has_other_references (const PierreSeat *seat)
{
  return g_atomic_int_get (&G_OBJECT (pierre_seat_get_member (seat))->ref_count) > 1;
}

static PierreSeat *
ref_seat (PierreSeat *seat)
{
  g_object_ref (pierre_seat_get_member (seat));

  return seat;
}

/* It does not look inside a group that the app holds, which so keeps all its members. */
static void
find_held (PierreSchedule *schedule, GPtrArray *held) /* NOLINT(misc-no-recursion): it is limited */
{
  for (PierreSeat *seat = pierre_schedule_get_first (schedule); seat != NULL;
       seat = pierre_seat_get_next (seat))
    {
      if (has_other_references (seat))
        g_ptr_array_add (held, ref_seat (seat));
      else if (seat->inner != NULL)
        find_held (seat->inner, held);
    }
}

/* Nothing holds the group, so a script's collector may have emptied its handlers. Or they may be all
 * that holds one of its members. */
static void
disconnect_handlers (gpointer group)
{
  gulong id;

  while ((id = g_signal_handler_find (group, G_SIGNAL_MATCH_UNBLOCKED, 0, 0, NULL, NULL, NULL)) !=
         0)
    g_signal_handler_disconnect (group, id);
}

/* For a member that is being disposed. Returns whether its timeline has taken a new reference to it.
 * That is never so under g_object_run_dispose(), which has a reference of its own. */
gboolean
pierre_seat_stay_for_members (PierreSeat *self)
{
  GPtrArray *held;

  if (!self->transient || self->inner == NULL || has_other_references (self))
    return FALSE;

  disconnect_handlers (pierre_seat_get_member (self));
  held = g_ptr_array_new_with_free_func (pierre_seat_unref);
  find_held (self->inner, held);

  for (guint i = 0; i < held->len; i++)
    {
      PierreSeat *seat = held->pdata[i];

      seat->transient = TRUE;
      pierre_seat_replan (seat);
    }

  /* A script's wrapper that nothing else refers to may go now, and its member with it. */
  g_ptr_array_unref (held);

  return self->kept_alive;
}

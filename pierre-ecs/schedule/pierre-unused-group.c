/* SPDX-License-Identifier: MIT */

/* How a group that is freed when it is unused learns that the app still holds something in it.
 *
 * A timeline has a reference to each of its groups, timer sets and named members, so it is not told
 * when the app lets go of one. A toggle reference would tell, but does not work beside that of a
 * binding. So a group that is about to be freed searches for members with a second reference, and
 * stops keeping those alive. It then stays until they have gone, and searches again. */

#include "pierre-engine-private.h"

void
pierre_schedule_free_when_unused (PierreSchedule *self)
{
  self->owner->freed_when_unused = TRUE;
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

/* It does not search inside a group that the app holds, so that group keeps all its members. */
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

/* Nothing holds the group any more. So a script's garbage collector may have emptied its handlers,
 * or they may be all that keeps one of its members alive. */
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

  if (!self->freed_when_unused || self->inner == NULL || has_other_references (self))
    return FALSE;

  disconnect_handlers (pierre_seat_get_member (self));
  held = g_ptr_array_new_with_free_func (pierre_seat_unref);
  find_held (self->inner, held);

  for (guint i = 0; i < held->len; i++)
    {
      PierreSeat *seat = held->pdata[i];

      seat->freed_when_unused = TRUE;
      pierre_seat_replan (seat);
    }

  /* A script's wrapper that nothing else refers to may go now, and its member with it. */
  g_ptr_array_unref (held);

  return self->kept_alive;
}

/* SPDX-License-Identifier: MIT */

/* Restoring a member, and with a timeline the named members of its tree. */

#include "pierre-member-state-private.h"

struct _PierreRestore
{
  GPtrArray
      *held; /* of seats: first the restored, and then all others that it may change or empty */
  guint n_restored;
};

/* A member's own state is its pause, and what its kind adds. */
static gboolean
check_own (PierreSeat *seat, GVariant *state, GError **error)
{
  return pierre_state_open (state, error) &&
         pierre_state_read (state, pause_fields, &(gboolean){ FALSE }, error) &&
         (pierre_seat_get_class (seat)->kind == NULL ||
          pierre_seat_get_class (seat)->check (pierre_seat_get_member (seat), state, error));
}

static void
restore_own (PierreSeat *seat, GVariant *state)
{
  gboolean paused;

  pierre_state_read (state, pause_fields, &paused, NULL);
  pierre_member_change_pause (pierre_seat_get_member (seat), paused);

  if (pierre_seat_get_class (seat)->kind != NULL)
    pierre_seat_get_class (seat)->restore (pierre_seat_get_member (seat), state);
}

gboolean
pierre_schedule_check_members (PierreSchedule *self, GVariant *dict, GError **error)
{
  g_autoptr (GArray) matches = pierre_schedule_match_members (self, dict, check_own, error);

  return matches != NULL;
}

gboolean
pierre_member_check (PierreMember *self, GVariant *state, GError **error)
{
  PierreSeat *seat = pierre_member_get_seat (self);

  return check_own (seat, state, error) &&
         (seat->inner == NULL || pierre_schedule_check_members (seat->inner, state, error));
}

static void
hold (PierreRestore *self, PierreSeat *seat)
{
  g_object_freeze_notify (g_object_ref (G_OBJECT (pierre_seat_get_member (seat))));
  g_ptr_array_add (self->held, seat);
}

static void
hold_as_restored (PierreRestore *self, PierreSeat *seat)
{
  hold (self, seat);
  self->n_restored++;
}

PierreRestore *
pierre_restore_begin (PierreMember *member)
{
  PierreRestore *self = g_new0 (PierreRestore, 1);

  self->held = g_ptr_array_new_with_free_func (pierre_seat_unref);
  hold_as_restored (self, pierre_member_get_seat (member));

  return self;
}

/* The seats that have been restored, one by one, and then NULL. */
PierreSeat *
pierre_restore_get_seat (PierreRestore *self, guint index)
{
  return index < self->n_restored ? self->held->pdata[index] : NULL;
}

void
pierre_restore_end (PierreRestore *self)
{
  for (guint i = 0; i < self->held->len; i++)
    {
      PierreSeat *seat = self->held->pdata[i];

      if (i < self->n_restored)
        pierre_seat_send_event (seat, PIERRE_EVENT_RESTORED);

      g_object_thaw_notify (G_OBJECT (pierre_seat_get_member (seat)));
    }

  g_ptr_array_unref (self->held);
  g_free (self);
}

/* Cancels the members that one mark names, and returns the rank that the mark was given. */
static guint64
restore_mark (PierreRestore *self, const GPtrArray *seats, const char *name, guint64 rank)
{
  for (guint i = 0; i < seats->len; i++)
    rank = MIN (rank, pierre_seat_get_rank (seats->pdata[i]));

  for (guint i = 0; i < seats->len; i++)
    {
      PierreSeat *seat = seats->pdata[i];

      pierre_schedule_add_mark (pierre_seat_get_home (seat), name, rank);

      if (seat->schedule != NULL)
        {
          hold (self, seat);
          hold (self, seat->schedule->owner);
          pierre_seat_set_aside (seat);
        }
    }

  return rank;
}

static void
forget_former_members (PierreSchedule *schedule, gpointer unused)
{
  pierre_schedule_forget_former_members (schedule);
}

/* The marks keep their saved order. A mark for a member of the new game gets at most that member's
 * rank. So when there are too many marks, those of what a game makes at its start still outlast
 * those of what comes and goes. */
static void
restore_marks (PierreRestore *self, PierreSchedule *schedule, GVariant *state)
{
  g_autofree const char **names = NULL;
  g_autoptr (GHashTable) index = NULL;
  guint64 rank;

  pierre_schedule_foreach_unnamed (schedule, forget_former_members, NULL);

  if (!g_variant_lookup (state, PIERRE_MARKS_KEY, "^a&s", &names))
    return;

  index = pierre_schedule_index_names (schedule);
  rank = pierre_next_serial () * PIERRE_MAX_MARKS;

  for (guint i = g_strv_length ((char **) names); i-- > 0; rank--)
    {
      const GPtrArray *seats = g_hash_table_lookup (index, names[i]);

      if (seats != NULL)
        rank = restore_mark (self, seats, names[i], rank);
      else
        pierre_schedule_add_mark (schedule, names[i], rank);
    }
}

/* The unnamed groups that it is in go to the front with it. */
static void
move_to_front (PierreSeat *seat, PierreSchedule *top)
{
  do
    {
      pierre_schedule_move_to_front (seat->schedule, seat);
      pierre_seat_replan (seat);
      seat = seat->schedule->owner;
    }
  while (seat != top->owner && seat->name == NULL);
}

void
pierre_restore_members (PierreRestore *self, PierreSchedule *schedule, GVariant *dict)
{
  g_autoptr (GArray) matches = pierre_schedule_match_members (schedule, dict, NULL, NULL);

  for (guint i = 0; i < matches->len; i++)
    hold_as_restored (self, g_array_index (matches, PierreMatch, i).seat);

  restore_marks (self, schedule, dict);

  for (guint i = 0; i < matches->len; i++)
    {
      PierreMatch match = g_array_index (matches, PierreMatch, i);

      if (match.seat->schedule == NULL)
        pierre_seat_revive (match.seat);

      restore_own (match.seat, match.state);

      if (match.seat->inner != NULL)
        restore_marks (self, match.seat->inner, match.state);
    }

  for (guint i = matches->len; i-- > 0;)
    move_to_front (g_array_index (matches, PierreMatch, i).seat, schedule);
}

/* For a state that has been checked. The caller ends the restore. */
PierreRestore *
pierre_member_restore (PierreMember *self, GVariant *state)
{
  PierreSeat *seat = pierre_member_get_seat (self);
  PierreRestore *restore = pierre_restore_begin (self);

  /* First, so that a timeline and all its members are restored at one time. */
  pierre_seat_note_change (seat);
  restore_own (seat, state);

  if (seat->inner != NULL)
    pierre_restore_members (restore, seat->inner, state);

  pierre_seat_replan (seat);

  return restore;
}

/**
 * pierre_member_restore_state:
 * @self: a member
 * @state: what [method@Member.save_state] returned; it is consumed if it is floating
 * @error: return location for a [error@StateError]
 *
 * Makes @self go on exactly as the saved member would have. On failure nothing changes.
 *
 * To restore a timeline, first make its named members, with their handlers, in any order. Each gets
 * its saved state, and they take their saved order, ahead of any other members. A saved name that
 * no member has is a %PIERRE_STATE_ERROR_MISSING_KEY, and one that a member of another type has is
 * a %PIERRE_STATE_ERROR_WRONG_TYPE. A name is looked for through groups that have none.
 *
 * A member that had been cancelled before the save is cancelled now. The timeline keeps it alive, so
 * a borrowed pointer stays good, and puts it back if a later restore holds it.
 *
 * Returns: whether @state was accepted
 *
 * Since: 1.1
 */
gboolean
pierre_member_restore_state (PierreMember *self, GVariant *state, GError **error)
{
  g_autoptr (GVariant) dict = NULL;

  g_return_val_if_fail (PIERRE_IS_MEMBER (self), FALSE);
  g_return_val_if_fail (state != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  dict = g_variant_ref_sink (state);

  if (!pierre_member_check (self, dict, error))
    return FALSE;

  pierre_restore_end (pierre_member_restore (self, dict));

  return TRUE;
}

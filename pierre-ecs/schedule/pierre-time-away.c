/* SPDX-License-Identifier: MIT */

/* The time away is the time of day that passes between a save and its restore. Both act as of the
 * clock's present, even from a handler. A save reads the time of day last, and a restore first, so
 * that a delay can make a member late but never early. */

#include "base/pierre-clock-private.h"
#include "base/pierre-state-private.h"
#include "pierre-engine-private.h"

/* Not 0, where a test clock may well start. */
#define UNDATED (-1)

static const PierreField date_fields[] = {
  { .key = "saved-at-us",
    .kind = PIERRE_FIELD_INT64,
    .max = (double) G_MAXINT64,
    .optional = TRUE,
    .default_value = UNDATED },
  { NULL },
};

GVariant *
pierre_schedule_save_with_date (PierreSchedule *self)
{
  gint64 changed_us = self->changed_us;
  gint64 saved_at_us;
  GVariantBuilder builder;

  pierre_state_begin (&builder);

  /* No getter reads from before the last change. So to save as of the present, pretend that there
   * has been a change just now. */
  self->changed_us = PIERRE_THE_PRESENT;
  pierre_member_save (pierre_seat_get_member (self->owner), &builder);
  self->changed_us = changed_us;

  saved_at_us = pierre_clock_read_us (self->as_root->context, PIERRE_CLOCK_WALL);
  pierre_state_write (&builder, date_fields, &saved_at_us);

  return pierre_state_end (&builder);
}

/* How much of @away passes on @self. The rate of a timeline that is paused is 0. */
static PierreTime
scale_for (const PierreSchedule *self, PierreTime away)
{
  for (; self != NULL; self = self->owner->schedule)
    away = pierre_time_multiply (away, self->rate);

  return pierre_time_limit (away);
}

/* For a timeline only the reading moves, since it may have members that were not restored. */
static void
pass_time_away (PierreSeat *seat, PierreTime away)
{
  if (seat->inner != NULL)
    seat->inner->epoch = pierre_time_subtract (seat->inner->epoch, scale_for (seat->inner, away));
  else if (!seat->paused)
    pierre_seat_pass_time (seat, scale_for (seat->schedule, away));

  pierre_seat_replan (seat);
}

gboolean
pierre_schedule_restore_with_date (PierreSchedule *self, GVariant *state, GError **error)
{
  PierreMember *timeline = pierre_seat_get_member (self->owner);
  g_autoptr (GVariant) dict = g_variant_ref_sink (state);
  PierreRestore *restore;
  gint64 saved_at_us, away_us = 0;

  if (!pierre_member_check (timeline, dict, error) ||
      !pierre_state_read (dict, date_fields, &saved_at_us, error))
    return FALSE;

  if (saved_at_us != UNDATED)
    {
      away_us = pierre_clock_read_us (self->as_root->context, PIERRE_CLOCK_WALL) - saved_at_us;
      pierre_seat_note_present (self->owner);
    }

  restore = pierre_member_restore (timeline, dict);

  if (away_us > 0)
    {
      PierreSeat *seat;

      for (guint i = 0; (seat = pierre_restore_get_seat (restore, i)) != NULL; i++)
        pass_time_away (seat, pierre_time_from_us (away_us));

      pierre_seat_send_event (self->owner, PIERRE_EVENT_NEW_READING);
    }

  pierre_restore_end (restore);

  return TRUE;
}

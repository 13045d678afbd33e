/* SPDX-License-Identifier: MIT */

#include "pierre-member-private.h"

#include "pierre-check-private.h"
#include "pierre-member-clock-private.h"

/* The guards of a tick by hand. */
gboolean
pierre_member_check_tick (const PierreMember *self, const char *function, double *dt_ms)
{
  if (G_UNLIKELY (self->schedule != NULL))
    {
      g_critical ("%s: cannot tick a member of a timeline by hand", function);
      return FALSE;
    }

  if (G_UNLIKELY (self->busy))
    return pierre_refuse_reentry (function);

  return pierre_check_delta (function, "dt_ms", dt_ms);
}

void
pierre_member_begin_tick (PierreMember *self)
{
  self->emits = 0;

  if (G_UNLIKELY (self->resuming))
    self->resuming = FALSE;
  else
    self->funcs->begin_tick (pierre_member_get_owner (self));
}

/* On a timeline a tick is an advance, and a member learns of it when it first matters. */
void
pierre_member_catch_up (PierreMember *self)
{
  if (!pierre_member_is_advancing (self) || self->busy || self->advance == self->schedule->advance)
    return;

  self->advance = self->schedule->advance;
  pierre_member_begin_tick (self);
}

/* For saving: whether what holds for one tick holds now. */
gboolean
pierre_member_is_in_advance (PierreMember *self)
{
  pierre_member_catch_up (self);

  return pierre_member_is_advancing (self) || self->resuming;
}

/* For restoring: whether what holds for one tick is to last through the next, or the current. */
void
pierre_member_resume_advance (PierreMember *self, gboolean resume)
{
  pierre_member_catch_up (self);
  self->resuming = resume && !pierre_member_is_advancing (self);
}

/* Moves to another "now", keeping the elapsed and the remaining time. */
void
pierre_member_set_schedule (PierreMember *self, PierreSchedule *schedule)
{
  PierreTime elapsed = pierre_member_get_elapsed (self);
  PierreTime remaining = pierre_member_get_remaining (self);

  self->schedule = schedule;
  pierre_member_set_elapsed (self, elapsed);
  pierre_member_set_remaining (self, remaining, self->counting);
}

/* To be called after any change that could alter the plan. If the member is finished by it, this
 * may drop the last reference to the owner. */
void
pierre_member_changed (PierreMember *self)
{
  if (self->schedule != NULL)
    pierre_schedule_replan (self->schedule, self);
}

void
pierre_member_dispose (PierreMember *self)
{
  if (self->schedule != NULL)
    pierre_schedule_remove (self->schedule, self);
}

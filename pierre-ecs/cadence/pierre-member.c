/* SPDX-License-Identifier: MIT */

#include "pierre-member-private.h"

#include "pierre-check-private.h"
#include "pierre-schedule-private.h"
#include "tick/pierre-tick-info.h"

#define MAX_BACKLOG ((PierreTime){ (gint64) -PIERRE_MAX_DURATION_MS, 0 })

static inline PierreTime
get_now (const PierreMember *self)
{
  return self->schedule != NULL ? self->schedule->now : PIERRE_TIME_ZERO;
}

void
pierre_member_init (PierreMember *self, gpointer owner, const PierreMemberFuncs *funcs)
{
  self->owner = owner;
  self->funcs = funcs;
}

PierreTime
pierre_member_get_elapsed (const PierreMember *self)
{
  return pierre_time_min (pierre_time_subtract (get_now (self), self->origin),
                          PIERRE_TIME_MAX_TOTAL);
}

void
pierre_member_set_elapsed (PierreMember *self, PierreTime elapsed)
{
  self->origin = pierre_time_subtract (get_now (self), elapsed);
}

/* Negative when overdue. */
PierreTime
pierre_member_get_remaining (const PierreMember *self)
{
  if (!self->counting)
    return self->deadline;

  return pierre_time_max (pierre_time_subtract (self->deadline, get_now (self)), MAX_BACKLOG);
}

void
pierre_member_set_remaining (PierreMember *self, PierreTime remaining, gboolean counting)
{
  self->counting = counting;
  self->deadline = counting ? pierre_time_add (get_now (self), remaining) : remaining;
}

gboolean
pierre_member_is_due (const PierreMember *self)
{
  return self->counting && pierre_time_is_reached_by (self->deadline, get_now (self));
}

/* How far the current advance has yet to go. A tick by hand passes all its time at once. */
PierreTime
pierre_member_get_rest_of_tick (const PierreMember *self)
{
  if (self->schedule == NULL || !self->schedule->running)
    return PIERRE_TIME_ZERO;

  return pierre_time_subtract (self->schedule->end, self->schedule->now);
}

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
  self->funcs->begin_tick (self->owner);
}

/* On a timeline a tick is an advance, and a member learns of it when it first matters. */
void
pierre_member_catch_up (PierreMember *self)
{
  if (self->schedule == NULL || !self->schedule->running ||
      self->advance == self->schedule->advance)
    return;

  self->advance = self->schedule->advance;
  pierre_member_begin_tick (self);
}

void
pierre_member_pass_time (PierreMember *self, PierreTime dt)
{
  pierre_member_set_elapsed (self, pierre_time_add (pierre_member_get_elapsed (self), dt));

  if (self->counting)
    pierre_member_set_remaining (
        self, pierre_time_subtract (pierre_member_get_remaining (self), dt), TRUE);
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

/* SPDX-License-Identifier: MIT */

/* What time it is anywhere in a tree of timelines. Times are worked out from the root downwards
 * when they are asked for, so an advance need not touch a group that has nothing due. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-engine-private.h"

PierreTime
pierre_schedule_from_outer (const PierreSchedule *self, PierreTime outer)
{
  PierreTime passed =
      pierre_time_multiply (pierre_time_subtract (outer, self->outer_base), self->rate);

  return pierre_time_min (pierre_time_add (self->base, passed), PIERRE_TIME_MAX_TOTAL);
}

PierreTime
pierre_schedule_to_outer (const PierreSchedule *self, PierreTime time)
{
  if (self->rate == 0)
    return self->outer_base;

  return pierre_time_add (self->outer_base,
                          pierre_time_divide (pierre_time_subtract (time, self->base), self->rate));
}

PierreTime
pierre_schedule_get_outer_instant (const PierreSchedule *self)
{
  PierreTime own = pierre_seat_get_instant (self->owner);

  return pierre_schedule_has_real_time (self)
             ? pierre_time_add (own, self->as_root->driver->get_real_time (self->as_root->loop))
             : own;
}

PierreTime
pierre_schedule_get_instant (const PierreSchedule *self)
{
  if (G_LIKELY (self->stage != PIERRE_STAGE_IDLE))
    return self->instant;

  return pierre_schedule_from_outer (self, pierre_schedule_get_outer_instant (self));
}

PierreTime
pierre_seat_get_instant (const PierreSeat *self)
{
  if (self->schedule == NULL || self->paused)
    return pierre_time_negate (self->origin);

  return pierre_time_subtract (pierre_schedule_get_instant (self->schedule), self->origin);
}

/* What time it is further down when the root is at @root_time. */
PierreTime
pierre_schedule_get_time_at (const PierreSchedule *self, PierreTime root_time)
{
  const PierreSeat *owner = self->owner;
  PierreTime parent_time;

  if (pierre_schedule_is_root (self))
    return root_time;

  parent_time =
      owner->paused ? PIERRE_TIME_ZERO : pierre_schedule_get_time_at (owner->schedule, root_time);

  return pierre_schedule_from_outer (self, pierre_time_subtract (parent_time, owner->origin));
}

/* For a schedule that is advancing. */
PierreTime
pierre_schedule_get_end (const PierreSchedule *self)
{
  return pierre_schedule_get_time_at (self, pierre_schedule_get_root (self)->as_root->end);
}

PierreTime
pierre_seat_get_end (const PierreSeat *self)
{
  if (self->schedule == NULL || !pierre_seat_is_advancing (self))
    return pierre_seat_get_instant (self);

  return pierre_time_subtract (pierre_schedule_get_end (self->schedule), self->origin);
}

/* For a tick by hand, which passes all its time at once. So that it cannot overflow, a member's
 * time stops at twice the largest total. */
void
pierre_seat_pass_time (PierreSeat *self, PierreTime dt)
{
  if (G_LIKELY (self->origin.whole > -2 * PIERRE_TIME_MAX_TOTAL.whole))
    self->origin = pierre_time_subtract (self->origin, dt);
}

/* NOLINTEND(misc-no-recursion) */

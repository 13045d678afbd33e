/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-schedule-private.h"
#include "tick/pierre-tick-info.h"

G_BEGIN_DECLS

/* The arithmetic of a member's clock and countdown. Every emit goes through it, so it is inline. */

#define PIERRE_TIME_MAX_BACKLOG ((PierreTime){ (gint64) -PIERRE_MAX_DURATION_MS, 0 })

static inline PierreTime
pierre_member_get_now (const PierreMember *self)
{
  return self->schedule != NULL ? self->schedule->now : PIERRE_TIME_ZERO;
}

static inline PierreTime
pierre_member_get_elapsed (const PierreMember *self)
{
  return pierre_time_min (pierre_time_subtract (pierre_member_get_now (self), self->origin),
                          PIERRE_TIME_MAX_TOTAL);
}

static inline void
pierre_member_set_elapsed (PierreMember *self, PierreTime elapsed)
{
  self->origin = pierre_time_subtract (pierre_member_get_now (self), elapsed);
}

/* Negative when overdue. */
static inline PierreTime
pierre_member_get_remaining (const PierreMember *self)
{
  PierreTime now = self->counting ? pierre_member_get_now (self) : PIERRE_TIME_ZERO;

  return pierre_time_max (pierre_time_subtract (self->deadline, now), PIERRE_TIME_MAX_BACKLOG);
}

static inline void
pierre_member_set_remaining (PierreMember *self, PierreTime remaining, gboolean counting)
{
  self->counting = counting;
  self->deadline = counting ? pierre_time_add (pierre_member_get_now (self), remaining) : remaining;
}

static inline gboolean
pierre_member_is_due (const PierreMember *self)
{
  return self->counting && pierre_time_is_reached_by (self->deadline, pierre_member_get_now (self));
}

static inline gboolean
pierre_member_is_advancing (const PierreMember *self)
{
  return self->schedule != NULL && self->schedule->running;
}

/* How far the current advance has yet to go. A tick by hand passes all its time at once. */
static inline PierreTime
pierre_member_get_rest_of_tick (const PierreMember *self)
{
  if (!pierre_member_is_advancing (self))
    return PIERRE_TIME_ZERO;

  return pierre_time_subtract (self->schedule->end, self->schedule->now);
}

static inline void
pierre_member_pass_time (PierreMember *self, PierreTime dt)
{
  pierre_member_set_elapsed (self, pierre_time_add (pierre_member_get_elapsed (self), dt));

  if (self->counting)
    pierre_member_set_remaining (
        self, pierre_time_subtract (pierre_member_get_remaining (self), dt), TRUE);
}

G_END_DECLS

/* SPDX-License-Identifier: MIT */

/* What time it is anywhere in a tree of timelines. Times are worked out from the root downwards
 * when they are asked for, so an advance need not touch a group that has nothing due. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-tree-time-private.h"

/* A handler of a real-time loop that is later than this counts from its calls, or a chain of timers
 * would race through a stall. */
#define MAX_LATE ((PierreTime){ 100, 0 })

static inline gboolean
has_real_time (const PierreSchedule *self)
{
  return self->driver != NULL && self->driver->get_real_time != NULL;
}

static inline PierreTime
from_outer (const PierreSchedule *self, PierreTime outer)
{
  PierreTime passed =
      pierre_time_multiply (pierre_time_subtract (outer, self->outer_base), self->rate);

  return pierre_time_min (pierre_time_add (self->base, passed), PIERRE_TIME_MAX_TOTAL);
}

static PierreTime
to_outer (const PierreSchedule *self, PierreTime time)
{
  if (self->rate == 0)
    return self->outer_base;

  return pierre_time_add (self->outer_base,
                          pierre_time_divide (pierre_time_subtract (time, self->base), self->rate));
}

static inline PierreTime
get_outer_instant (const PierreSchedule *self)
{
  PierreTime own = pierre_seat_get_instant (self->owner);

  return has_real_time (self) ? pierre_time_add (own, self->driver->get_real_time (self->loop))
                              : own;
}

PierreTime
pierre_schedule_work_out_instant (const PierreSchedule *self)
{
  return from_outer (self, get_outer_instant (self));
}

static PierreTime seat_time_at (const PierreSeat *self, PierreTime root_time);

/* These two tell what time it is further down when the root is at @root_time. */
static inline PierreTime
schedule_time_at (const PierreSchedule *self, PierreTime root_time)
{
  return self->owner->schedule == NULL ? root_time
                                       : from_outer (self, seat_time_at (self->owner, root_time));
}

static PierreTime
seat_time_at (const PierreSeat *self, PierreTime root_time)
{
  if (self->paused)
    return pierre_time_negate (self->origin);

  return pierre_time_subtract (schedule_time_at (self->schedule, root_time), self->origin);
}

static inline gboolean
is_far_behind (const PierreSchedule *root)
{
  return root->by_real_time && root->stage != PIERRE_STAGE_IDLE &&
         pierre_time_less (pierre_time_add (to_outer (root, root->now), MAX_LATE),
                           get_outer_instant (root));
}

PierreTime
pierre_schedule_get_now (PierreSchedule *self)
{
  PierreSchedule *root = pierre_schedule_get_root (self);

  if (G_UNLIKELY (is_far_behind (root)))
    return schedule_time_at (self, pierre_schedule_work_out_instant (root));

  return pierre_schedule_get_instant (self);
}

PierreTime
pierre_schedule_work_out_end (PierreSchedule *self)
{
  return schedule_time_at (self, pierre_schedule_get_root (self)->end);
}

PierreTime
pierre_seat_get_frame_time (const PierreSeat *self)
{
  PierreSchedule *root = self->schedule != NULL ? pierre_schedule_get_root (self->schedule) : NULL;

  if (root == NULL || root->driver == NULL || root->driver->get_partial_step == NULL)
    return pierre_seat_get_now (self);

  return seat_time_at (self, pierre_time_add (pierre_schedule_get_instant (root),
                                              root->driver->get_partial_step (root->loop)));
}

/* Whether the tree of @self belongs to a real-time loop. */
gboolean
pierre_schedule_has_real_time (PierreSchedule *self)
{
  return has_real_time (pierre_schedule_get_root (self));
}

/* Whether "now" is read from the real clock, and so may be past what has yet to be visited. */
gboolean
pierre_seat_reads_real_time (const PierreSeat *self)
{
  PierreSchedule *root = self->schedule != NULL ? pierre_schedule_get_root (self->schedule) : NULL;

  return root != NULL && has_real_time (root) &&
         (root->stage == PIERRE_STAGE_IDLE || is_far_behind (root));
}

PierrePacing
pierre_seat_get_pacing (const PierreSeat *self)
{
  if (self->schedule == NULL || !pierre_schedule_has_real_time (self->schedule))
    return PIERRE_PACING_AS_SET;

  return pierre_schedule_get_root (self->schedule)->by_real_time ? PIERRE_PACING_REAL_TIME
                                                                 : PIERRE_PACING_EXACT;
}

/* Finds the outer time at which @self reaches @due, and returns FALSE if it never will. */
gboolean
pierre_schedule_to_outer (const PierreSchedule *self, PierreTime due, PierreTime *outer)
{
  if (!pierre_time_is_reached_by (due, PIERRE_TIME_MAX_TOTAL))
    return FALSE;

  *outer = to_outer (self, due);

  if (self->rate == 1)
    return TRUE;

  /* What is due already must not wait for a slow group to cover the last bit of rounding. */
  if (!pierre_time_is_reached_by (due, pierre_schedule_get_instant (self)))
    return self->rate > 0;

  *outer = self->rate > 0 ? pierre_time_min (*outer, get_outer_instant (self))
                          : get_outer_instant (self);

  return TRUE;
}

static gboolean
is_root_in_advance (const PierreSchedule *self)
{
  return self->stage != PIERRE_STAGE_IDLE && self->stage != PIERRE_STAGE_VISITED;
}

/* In the middle of an advance, the rest of it passes at the new rate. */
void
pierre_schedule_set_rate (PierreSchedule *self, double rate)
{
  if (is_root_in_advance (self) && !is_far_behind (self))
    {
      self->outer_base = to_outer (self, self->now);
      self->base = self->now;
    }
  else
    {
      PierreTime outer =
          has_real_time (self) ? get_outer_instant (self) : pierre_seat_get_now (self->owner);

      self->base = from_outer (self, outer);
      self->outer_base = outer;
    }

  self->rate = rate;

  if (is_root_in_advance (self))
    self->end = from_outer (self, self->outer_end);
}

void
pierre_schedule_set_driver (PierreSchedule *self, const PierreDriver *driver, gpointer loop)
{
  PierreTime before = get_outer_instant (self);

  self->driver = driver;
  self->loop = loop;
  self->outer_base =
      pierre_time_add (self->outer_base, pierre_time_subtract (get_outer_instant (self), before));
}

PierreAdvance
pierre_schedule_get_advance (const PierreSchedule *self)
{
  if (!is_root_in_advance (self))
    return (PierreAdvance){ 0 };

  if (self->stage == PIERRE_STAGE_ENDING || self->stage == PIERRE_STAGE_ANNOUNCED_END)
    return (PierreAdvance){ .under_way = TRUE, .ending = TRUE };

  return (PierreAdvance){
    .under_way = TRUE,
    .rest = pierre_time_max (pierre_time_subtract (self->outer_end, to_outer (self, self->now)),
                             pierre_time_negate (PIERRE_TIME_NANOSECOND)),
  };
}

/* Announces the next advance of a root. From a visit, it sets how much further the current one
 * goes. */
void
pierre_schedule_set_advance (PierreSchedule *self, PierreAdvance advance)
{
  self->outer_end = get_outer_instant (self);

  if (self->stage == PIERRE_STAGE_IDLE)
    self->now = from_outer (self, self->outer_end);

  self->base = self->now;
  self->outer_base =
      pierre_time_subtract (self->outer_end, advance.under_way ? advance.rest : PIERRE_TIME_ZERO);
  self->end = from_outer (self, self->outer_end);

  if (self->stage == PIERRE_STAGE_RUNNING)
    return;

  self->by_real_time = FALSE;

  if (!advance.under_way)
    self->stage = PIERRE_STAGE_IDLE;
  else
    self->stage = advance.ending ? PIERRE_STAGE_ANNOUNCED_END : PIERRE_STAGE_ANNOUNCED;
}

/* Announces an advance from where the last one ended to the real time of the driver. */
void
pierre_schedule_aim_at_real_time (PierreSchedule *self)
{
  self->outer_end = get_outer_instant (self);
  self->end = from_outer (self, self->outer_end);
  self->stage = PIERRE_STAGE_ANNOUNCED;
  self->by_real_time = TRUE;
}

/* Passes the last of an advance, so that no new rate can apply to any of it. */
void
pierre_schedule_reach_end (PierreSchedule *self)
{
  self->base = self->now = self->end;
  self->outer_base = self->outer_end;
  self->stage = PIERRE_STAGE_ENDING;
}

/* NOLINTEND(misc-no-recursion) */

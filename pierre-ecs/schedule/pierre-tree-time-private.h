/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-seat-private.h"

G_BEGIN_DECLS

/* Every member has a time of its own. It follows the timeline that the member is on, stands still
 * in a pause, and goes on without a jump through any move. So the rules of a member keep their
 * deadlines in that time, and need not know about pauses, scales or timelines.
 *
 * Three readings of it matter, and a schedule has the same three:
 *
 * - "now" is for a getter to read, and for a change to count from.
 * - The instant is for a visit to act at. It differs from now only under a real-time loop, where a
 *   visit still happens at the due time, however late. A call counts from that instant too, unless it
 *   is very late, or comes from a nested main loop, or the member has been changed since.
 * - The end is where the advance under way will stop. At other times it is the instant.
 *
 * Every emit reads them, so the usual cases are inline. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

PierreTime pierre_schedule_get_now (PierreSchedule *self, gint64 changed_us);
PierreTime pierre_schedule_get_due_time (PierreSchedule *self, gint64 changed_us);
PierreTime pierre_schedule_work_out_instant (const PierreSchedule *self);
PierreTime pierre_schedule_work_out_end (PierreSchedule *self);

static inline PierreTime
pierre_schedule_get_instant (const PierreSchedule *self)
{
  return self->stage != PIERRE_STAGE_IDLE ? self->now : pierre_schedule_work_out_instant (self);
}

/* For a schedule that is advancing. */
static inline PierreTime
pierre_schedule_get_end (PierreSchedule *self)
{
  return self->owner->schedule == NULL ? self->end : pierre_schedule_work_out_end (self);
}

static inline gboolean
pierre_seat_follows_schedule (const PierreSeat *self)
{
  return self->schedule != NULL && !self->paused;
}

/* Whether the root is in an advance, and no pause keeps that from @self. */
static inline gboolean
pierre_seat_is_advancing (const PierreSeat *self)
{
  const PierreSchedule *top = NULL;

  for (; pierre_seat_follows_schedule (self); self = top->owner)
    top = self->schedule;

  return top != NULL && !self->paused && pierre_schedule_is_running (top);
}

static inline PierreTime
pierre_seat_get_now (const PierreSeat *self)
{
  if (!pierre_seat_follows_schedule (self))
    return pierre_time_negate (self->origin);

  return pierre_time_subtract (pierre_schedule_get_now (self->schedule, self->changed_us),
                               self->origin);
}

static inline PierreTime
pierre_seat_get_instant (const PierreSeat *self)
{
  if (!pierre_seat_follows_schedule (self))
    return pierre_time_negate (self->origin);

  return pierre_time_subtract (pierre_schedule_get_instant (self->schedule), self->origin);
}

static inline PierreTime
pierre_seat_get_end (const PierreSeat *self)
{
  if (self->schedule == NULL || !pierre_seat_is_advancing (self))
    return pierre_seat_get_instant (self);

  return pierre_time_subtract (pierre_schedule_get_end (self->schedule), self->origin);
}

/* NOLINTEND(misc-no-recursion) */

/* Changes what the member's own time reads, from here on. */
static inline void
pierre_seat_set_now (PierreSeat *self, PierreTime now)
{
  self->origin = PIERRE_TIME_ZERO;
  self->origin = pierre_time_subtract (pierre_seat_get_now (self), now);
}

/* For a tick by hand, which passes all its time at once. The time stops well beyond any total that
 * it can be restored to. */
static inline void
pierre_seat_pass_time (PierreSeat *self, PierreTime dt)
{
  if (G_LIKELY (self->origin.whole > -2 * PIERRE_TIME_MAX_TOTAL.whole))
    self->origin = pierre_time_subtract (self->origin, dt);
}

/* Keep later calls from counting from before a change, or from before the real clock's present. */
void pierre_seat_note_change (PierreSeat *self);
void pierre_seat_note_present (PierreSeat *self);

PierreTime pierre_seat_get_present (const PierreSeat *self);

/* The time to draw: under a game loop, now and the partial step. */
PierreTime pierre_seat_get_frame_time (const PierreSeat *self);

/* What a member that repeats does about the periods that an advance has passed. */
typedef enum
{
  PIERRE_PACING_AS_SET,
  PIERRE_PACING_REAL_TIME, /* its latest time came from a real-time loop, which wants no burst */
  PIERRE_PACING_EXACT,     /* a test is advancing that loop's timeline, and wants them all */
} PierrePacing;

PierrePacing pierre_seat_get_pacing (const PierreSeat *self);

gboolean pierre_seat_has_real_time (const PierreSeat *self);
gboolean pierre_schedule_has_real_time (PierreSchedule *self);
gboolean pierre_schedule_follows_clock (const PierreSchedule *self);
gboolean pierre_schedule_to_outer (const PierreSchedule *self, PierreTime due, PierreTime *outer);

void pierre_schedule_set_rate (PierreSchedule *self, double rate);
void pierre_schedule_set_driver (PierreSchedule *self, const PierreDriver *driver, gpointer loop);
void pierre_schedule_set_boot_origin (PierreSchedule *self, gint64 boot_origin_us);

/* What is left of the advance of a root. All zeroes is no advance. */
typedef struct
{
  gboolean under_way;
  gboolean ending; /* every visit has been made */
  PierreTime rest; /* the outer time that it has yet to pass */
} PierreAdvance;

/* For restoring: an advance can only be ending once all its time has passed. */
static inline gboolean
pierre_advance_can_be (const PierreAdvance *self)
{
  return !self->ending || pierre_time_is_reached (self->rest);
}

PierreAdvance pierre_schedule_get_advance (const PierreSchedule *self);
void pierre_schedule_set_advance (PierreSchedule *self, PierreAdvance advance);
void pierre_schedule_advance_to_real_time (PierreSchedule *self,
                                           void (*run) (PierreTimeline *timeline));
void pierre_schedule_reach_end (PierreSchedule *self);

G_END_DECLS

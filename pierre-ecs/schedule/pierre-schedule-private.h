/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-tree-time-private.h"

G_BEGIN_DECLS

/* When a member next needs a call. Nothing about it changes before then, but that time passes. */
typedef struct _PierrePlan
{
  /* A visit when the member's own time reaches "due". With as_time_passes it comes after all else
   * that is due at that instant, and only in an advance that goes beyond it. */
  gboolean timed;
  PierreTime due;
  gboolean as_time_passes;

  /* The rosters. If it is still, one more show_frame() is enough. */
  gboolean resuming;
  gboolean next_advance;
  gboolean each_advance;
  gboolean end_of_advance;
  gboolean each_frame;
  gboolean polling; /* which each_advance implies */
  gboolean still;

  /* It gives way to a sibling of the same name, and once it needs no call, is not kept alive. */
  gboolean finished;
} PierrePlan;

/* For a member that was saved in the middle of a visit. By being as overdue as can be, the rest of
 * that visit comes before whatever its handlers have made due. */
static inline void
pierre_plan_rest_of_visit (PierrePlan *plan, const PierreSeat *seat)
{
  plan->timed = TRUE;
  plan->due = pierre_time_subtract (pierre_seat_get_instant (seat), PIERRE_TIME_MAX_DURATION);
}

/* A schedule keeps seats in order. It never calls a member: pierre-visit.c does. */

void pierre_schedule_init (PierreSchedule *self, PierreSeat *owner);
void pierre_schedule_free_memory (PierreSchedule *self);

void pierre_schedule_add (PierreSchedule *self, PierreSeat *seat);
void pierre_schedule_remove (PierreSchedule *self, PierreSeat *seat);
void pierre_schedule_move_to_front (PierreSchedule *self, PierreSeat *seat);

PierreSeat *pierre_schedule_get_first (PierreSchedule *self);
PierreSeat *pierre_seat_get_next (PierreSeat *seat);

PierreSeat *pierre_schedule_lookup (PierreSchedule *self, const char *name);
void pierre_seat_set_name (PierreSeat *seat, const char *name);

void pierre_schedule_place (PierreSchedule *self, PierreSeat *seat, const PierrePlan *plan);
void pierre_schedule_make_plan (PierreSchedule *self, PierrePlan *plan);

void pierre_schedule_queue_first_visits (PierreSchedule *self);
PierreSeat *pierre_schedule_take_next (PierreSchedule *self);
void pierre_schedule_put_off (PierreSchedule *self, PierreSeat *seat);
PierreSeat *pierre_schedule_take_from_roster (PierreSchedule *self, PierreRoster roster);
GPtrArray *pierre_schedule_list_roster (PierreSchedule *self, PierreRoster roster);

static inline gboolean
pierre_schedule_has_roster (const PierreSchedule *self, PierreRoster roster)
{
  return (self->filled_rosters & 1U << roster) != 0;
}

gboolean pierre_seat_is_queued_now (const PierreSeat *seat);
gboolean pierre_seat_is_queued_for (const PierreSeat *seat, const PierrePlan *plan);

G_END_DECLS

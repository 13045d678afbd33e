/* SPDX-License-Identifier: MIT */

/* When a spawner on a timeline next needs a call. */

#include "pierre-spawner-cycle-private.h"

static void
plan_countdown (const PierreSpawner *self, PierrePlan *plan)
{
  plan->timed = !is_unjudged (self);
  plan->due = self->state.deadline;

  /* The gate has been closed, which zeroes the countdown as soon as time moves on. */
  if (!is_passable (self) && self->settings.gate_mode == PIERRE_SPAWNER_GATE_MODE_RESET)
    {
      PierreTime soon =
          pierre_time_add (pierre_seat_get_now (get_seat (self)), PIERRE_TIME_TWO_NANOSECONDS);

      plan->timed = TRUE;
      plan->due = pierre_time_min (plan->due, soon);
      plan->rosters |= PIERRE_ROSTER_BIT (NEXT_ADVANCE);
    }
}

/* A backlog keeps its place among what is overdue. */
static void
plan_visit_at_once (const PierreSpawner *self, PierrePlan *plan)
{
  PierreTime now = pierre_seat_get_now (get_seat (self));

  plan->timed = TRUE;

  if (self->state.phase == PIERRE_PHASE_NEW)
    plan->due = get_start (self, now);
  else
    plan->due = is_counting (self) ? pierre_time_min (now, self->state.deadline) : now;
}

/* A spawner that has finished needs a visit only to say so. */
static void
plan_finish (const PierreSpawner *self, PierrePlan *plan)
{
  if (self->state.finish == PIERRE_FINISH_SAID)
    return;

  if (is_after_emit (self))
    pierre_seat_plan_rest_of_visit (get_seat (self), plan);
  else
    plan_visit_at_once (self, plan);
}

static void
plan_cycle (const PierreSpawner *self, PierrePlan *plan)
{
  if (self->state.has_gate || (self->state.capped && is_open (self)))
    plan->rosters |= PIERRE_ROSTER_BIT (EACH_ADVANCE);

  if (self->state.phase == PIERRE_PHASE_COUNTING)
    plan_countdown (self, plan);
  else if (self->state.phase != PIERRE_PHASE_READY || (is_passable (self) && !self->state.capped))
    plan_visit_at_once (self, plan);
}

void
pierre_spawner_plan (const PierreMember *member, PierrePlan *plan)
{
  const PierreSpawner *self = (const PierreSpawner *) member;

  plan->finished = pierre_spawner_is_finished (self);
  plan->rosters =
      PIERRE_ON_ROSTER (NEXT_ADVANCE, self->state.trigger_next || self->state.trigger_now) |
      PIERRE_ON_ROSTER (END_OF_ADVANCE, pierre_gate_is_trigger_running_out (self));

  /* Even if it waits for a visit: an advance that is restored at its end makes none. */
  plan->rosters |= PIERRE_ON_ROSTER (END_OF_ADVANCE, !plan->finished && is_unjudged (self));

  if (plan->finished)
    plan_finish (self, plan);
  else if ((self->state.has_gate || self->state.trigger_now) &&
           self->state.gate == PIERRE_GATE_UNASKED)
    plan_visit_at_once (self, plan);
  else
    plan_cycle (self, plan);
}

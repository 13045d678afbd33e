/* SPDX-License-Identifier: MIT */

/* How a spawner comes to emit. A tick by hand and a visit on a timeline are both made of the same
 * three parts: prepare(), emit_once() and pierre_finish_announce(). */

#include "pierre-spawner-cycle-private.h"

guint pierre_spawner_emit_signal;

/* Notes the due time and the lateness of the cycle that has run out. */
static inline void
enter_emit (PierreSpawner *self, PierreTime now)
{
  PierreSpawnerCall *call = self->state.call;
  PierreTime end = self->settings.missed_mode == PIERRE_MISSED_MODE_CATCH_UP
                       ? pierre_seat_get_end (get_seat (self))
                       : pierre_seat_get_present (get_seat (self));

  call->in_emit = TRUE;
  call->due = pierre_time_add (now, get_remaining (self, now));
  call->late = pierre_time_subtract (end, call->due);
}

/* What follows the handlers of an emit. */
static inline void
leave_emit (PierreSpawner *self)
{
  PierreSpawnerCall *call = self->state.call;
  gboolean let_through = self->state.phase == PIERRE_PHASE_LET_THROUGH;

  /* The phase has moved on if a handler rescheduled the spawner. */
  if (is_between (self) && pierre_spawner_is_finished (self))
    self->state.phase = PIERRE_PHASE_BETWEEN;
  else if (is_between (self))
    pierre_interval_begin_cycle (self);

  if (G_UNLIKELY (pierre_seat_is_paused (get_seat (self))))
    {
      pierre_seat_pass_time (get_seat (self), pierre_time_negate (get_time_to_give_back (self)));
      call->passed = PIERRE_TIME_ZERO;
    }

  /* If it was saved in that emit and this is a later tick, the gate of this one has no say. */
  if (let_through && (!is_open (self) || !has_emitted_in_tick (self)) && !call->overruled &&
      self->state.phase == PIERRE_PHASE_COUNTING)
    pierre_gate_wait (self);

  call->in_emit = FALSE;
}

static inline void
emit_once (PierreSpawner *self)
{
  PierreTime now = pierre_seat_get_instant (get_seat (self));

  enter_emit (self, now);
  pierre_seat_count_emit (get_seat (self));
  self->state.trigger_now = FALSE;
  self->state.emit_count += self->state.emit_count < G_MAXUINT;
  set_phase (self, is_open (self) ? PIERRE_PHASE_EMITTED : PIERRE_PHASE_LET_THROUGH, now,
             pierre_time_subtract (self->state.call->due, now));

  g_signal_emit (self, pierre_spawner_emit_signal, 0);

  if (pierre_spawner_is_finished (self))
    g_object_notify (G_OBJECT (self), "finished");

  leave_emit (self);
}

/* Takes up a cycle that has no interval yet: it was saved in a handler, or its limit was raised. */
static void
resume_cycle (PierreSpawner *self)
{
  enter_emit (self, pierre_seat_get_instant (get_seat (self)));

  /* That emit does not stand for the periods since the save. */
  if (is_after_emit (self) && pierre_seat_is_on_clock (get_seat (self)))
    self->state.call->late = pierre_time_from_ms (get_extra (self).late_ms);

  leave_emit (self);

  if (!has_emitted_in_tick (self))
    pierre_missed_judge (self);
}

static inline gboolean
may_go_on (const PierreSpawner *self)
{
  return !self->state.call->overruled && !pierre_spawner_is_finished (self) &&
         !pierre_seat_is_paused (get_seat (self));
}

static inline gboolean
can_emit (const PierreSpawner *self)
{
  return self->state.phase == PIERRE_PHASE_COUNTING && is_passable (self) && !is_unjudged (self) &&
         is_due (self) && may_go_on (self);
}

/* The usual state, which needs nothing prepared: it counts down, and no handler has a say. */
static inline gboolean
is_running_freely (PierreSpawner *self)
{
  if (self->state.phase != PIERRE_PHASE_COUNTING || pierre_spawner_is_finished (self) ||
      !is_open (self) || self->state.trigger_now || self->state.has_gate || is_unjudged (self) ||
      get_extra (self).unspent_ms > 0)
    return FALSE;

  return self->state.gate == PIERRE_GATE_OPEN || !pierre_gate_has_handler (self);
}

/* Looks at the gate, and starts the countdown if it may run. */
static void
prepare (PierreSpawner *self)
{
  if (self->state.gate == PIERRE_GATE_UNASKED && may_go_on (self))
    pierre_gate_ask (self);

  if (!may_go_on (self))
    return;

  if (self->state.phase == PIERRE_PHASE_NEW)
    pierre_interval_begin_first_cycle (self);
  else if (is_between (self))
    resume_cycle (self);

  if (!self->state.call->overruled)
    pierre_gate_apply (self);
}

void
pierre_spawner_begin_tick (PierreMember *member)
{
  PierreSpawner *self = (PierreSpawner *) member;

  /* A pause or a move may have kept it from the end of the last. */
  pierre_missed_judge (self);

  /* The handler may have been disconnected, and a restore only supposes that there is one. A visit
   * just to find none would zero the countdown of an inactive spawner too early. */
  if (self->state.has_gate && self->state.gate != PIERRE_GATE_UNASKED)
    self->state.has_gate = pierre_gate_has_handler (self);

  self->state.gate = PIERRE_GATE_UNASKED;
  self->state.trigger_now |= self->state.trigger_next;
  self->state.trigger_next = FALSE;
  self->state.capped = FALSE;
}

void
pierre_spawner_end_tick (PierreMember *member)
{
  PierreSpawner *self = (PierreSpawner *) member;

  pierre_missed_judge (self);

  if (pierre_gate_is_trigger_running_out (self))
    self->state.trigger_now = FALSE;
}

/* On a timeline */

/* Returns whether the visit is to emit. */
static gboolean
prepare_visit (PierreSpawner *self)
{
  /* If it was saved in the middle of a visit, only the rest of that is left to do. */
  if (is_between (self) && self->state.gate != PIERRE_GATE_UNASKED && may_go_on (self))
    resume_cycle (self);
  else
    prepare (self);

  /* The gate or the provider may have cancelled the spawner, or paused its group. */
  return can_emit (self) && pierre_seat_is_advancing (get_seat (self));
}

/* Returns whether it has emitted. */
gboolean
pierre_spawner_run_visit (PierreSpawner *self)
{
  PierreSpawnerCall call = { 0 };
  gboolean is_free = is_running_freely (self);
  gboolean emits;

  self->state.call = &call;

  if (G_LIKELY (is_free))
    self->state.gate = PIERRE_GATE_OPEN;

  emits = is_free ? is_due (self) : prepare_visit (self);

  if (emits)
    emit_once (self);

  if (pierre_spawner_is_finished (self) && !pierre_seat_is_interrupted (get_seat (self)))
    pierre_finish_announce (self);

  self->state.call = NULL;

  return emits;
}

/* By hand */

static inline void
pass_time (PierreSpawner *self)
{
  PierreSpawnerCall *call = self->state.call;

  call->passed = pierre_seat_is_paused (get_seat (self)) ? PIERRE_TIME_ZERO : call->ahead;
  call->ahead = call->late = PIERRE_TIME_ZERO;

  /* What a handler has set is what remains after the tick, and a restart leaves nothing elapsed. */
  if (call->overruled && self->state.phase == PIERRE_PHASE_NEW)
    return;

  if (call->overruled && is_counting (self))
    self->state.deadline = pierre_time_add (self->state.deadline, call->passed);

  pierre_seat_pass_time (get_seat (self), call->passed);
}

/* All that comes once the time of a tick has passed. Returns @emits, counted on. */
static inline guint
emit_what_is_due (PierreSpawner *self, guint emits)
{
  for (;
       can_emit (self) && emits < PIERRE_MAX_EMITS && !pierre_seat_is_on_timeline (get_seat (self));
       emits++)
    emit_once (self);

  self->state.call->passed = PIERRE_TIME_ZERO;
  pierre_spawner_end_tick (&self->parent_instance);

  /* No backlog builds up behind a closed gate. */
  if (!is_open (self) && !self->state.call->overruled && is_due (self))
    wait_at_zero (self);

  if (pierre_spawner_is_finished (self))
    pierre_finish_announce (self);

  return emits;
}

/* A spawner that was saved in an emit completes that tick before it begins this one, which may find
 * another gate, or a trigger. */
static guint
complete_saved_tick (PierreSpawner *self, PierreTime dt)
{
  PierreSpawnerCall call = { .ahead = dt, .was_saved = TRUE };
  guint emits;

  self->state.call = &call;
  pierre_gate_put_off_trigger (self);
  self->state.gate =
      self->state.phase == PIERRE_PHASE_LET_THROUGH ? PIERRE_GATE_CLOSED : PIERRE_GATE_OPEN;
  pierre_seat_count_emit (get_seat (self)); /* the one that it was saved in */

  enter_emit (self, pierre_seat_get_instant (get_seat (self)));
  call.passed = call.late;
  leave_emit (self);
  emits = emit_what_is_due (self, 0);
  self->state.call = NULL;

  if (!pierre_seat_is_paused (get_seat (self)))
    pierre_seat_begin_tick (get_seat (self));

  return emits;
}

/* Most ticks by hand find a spawner running freely, with its emit still to come. Then this passes
 * @dt, which changes only the remaining and the elapsed time, and returns TRUE. */
gboolean
pierre_spawner_count_down (PierreSpawner *self, PierreTime dt)
{
  PierreTime end = pierre_time_add (pierre_seat_get_instant (get_seat (self)), dt);

  if (pierre_time_is_reached_by (self->state.deadline, end) || !is_running_freely (self))
    return FALSE;

  pierre_seat_pass_time (get_seat (self), dt);

  return TRUE;
}

/* Any other tick by hand. Returns the number of emits. */
guint
pierre_spawner_run_tick (PierreSpawner *self, PierreTime dt)
{
  PierreSpawnerCall call = { .ahead = dt };
  double unspent_ms = get_extra (self).unspent_ms;
  guint emits = 0;

  if (G_UNLIKELY (unspent_ms > 0))
    {
      call.ahead = pierre_time_limit (pierre_time_add (dt, pierre_time_from_ms (unspent_ms)));
      edit_extra (self)->unspent_ms = 0;
    }

  if (G_UNLIKELY (is_after_emit (self) && !has_emitted_in_tick (self)))
    emits = complete_saved_tick (self, call.ahead);

  self->state.call = &call;
  prepare (self);
  pass_time (self);
  emits = emit_what_is_due (self, emits);
  self->state.call = NULL;

  return emits;
}

/* SPDX-License-Identifier: MIT */

/* What the rules of a spawner share among themselves: chiefly the countdown of one cycle. */

#pragma once

#include "pierre-spawner-rules-private.h"

/* One call of the rules that may run handlers: a tick by hand, a visit or a reset. Every visit
 * clears one of these, which takes much longer above a size of 80 bytes. */
typedef struct _PierreSpawnerCall
{
  /* By hand: the time of the tick that has yet to pass, and that which has. */
  PierreTime ahead;
  PierreTime passed;

  /* The latest emit. While it is handled and rescheduled, getters tell of its due time. */
  PierreTime due;
  PierreTime late;
  guint8 in_emit;

  guint8 in_provider;
  guint8 overruled; /* a handler has rescheduled the spawner, and has the last word */
  guint8 was_saved; /* this is the rest of a saved tick, and all that is ahead is the next one */
} PierreSpawnerCall;

static inline PierreSeat *
get_seat (const PierreSpawner *self)
{
  return pierre_member_get_seat (self);
}

static inline PierreSpawnerExtra
get_extra (const PierreSpawner *self)
{
  return self->state.extra != NULL ? *self->state.extra : (PierreSpawnerExtra){ 0 };
}

static inline PierreSpawnerExtra *
edit_extra (PierreSpawner *self)
{
  if (self->state.extra == NULL)
    self->state.extra = g_new0 (PierreSpawnerExtra, 1);

  return self->state.extra;
}

static inline gboolean
is_open (const PierreSpawner *self)
{
  return self->settings.active && self->state.gate != PIERRE_GATE_CLOSED;
}

/* Whether an emit that is due can get through the gate. */
static inline gboolean
is_passable (const PierreSpawner *self)
{
  return is_open (self) || self->state.trigger_now;
}

static inline gboolean
is_unjudged (const PierreSpawner *self)
{
  return get_extra (self).unjudged_ms > 0;
}

/* If not, a cycle that has no interval yet was left so by an earlier tick. */
static inline gboolean
has_emitted_in_tick (const PierreSpawner *self)
{
  return pierre_seat_get_emits (get_seat (self)) > 0;
}

static inline gboolean
is_after_emit (const PierreSpawner *self)
{
  return self->state.phase == PIERRE_PHASE_EMITTED || self->state.phase == PIERRE_PHASE_LET_THROUGH;
}

static inline gboolean
is_between (const PierreSpawner *self)
{
  return self->state.phase == PIERRE_PHASE_BETWEEN || is_after_emit (self);
}

static inline gboolean
is_counting (const PierreSpawner *self)
{
  return (self->state.phase == PIERRE_PHASE_COUNTING || is_between (self)) &&
         !pierre_spawner_is_finished (self);
}

static inline gboolean
is_due (const PierreSpawner *self)
{
  return is_counting (self) && pierre_time_is_reached_by (
                                   self->state.deadline, pierre_seat_get_instant (get_seat (self)));
}

static inline PierreTime
get_remaining (const PierreSpawner *self, PierreTime now)
{
  if (G_UNLIKELY (self->state.phase == PIERRE_PHASE_NEW))
    return PIERRE_TIME_ZERO;

  return pierre_time_limit (is_counting (self) ? pierre_time_subtract (self->state.deadline, now)
                                               : self->state.deadline);
}

static inline void
set_phase (PierreSpawner *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  self->state.phase = phase;
  self->state.deadline = is_counting (self) ? pierre_time_add (now, remaining) : remaining;
}

/* When the first cycle of a new spawner begins, if it is visited at @now. Under a real-time loop it
 * may have been given time before that, by a slack or a restore. */
static inline PierreTime
get_start (const PierreSpawner *self, PierreTime now)
{
  return pierre_seat_has_real_time (get_seat (self)) ? pierre_time_min (self->state.deadline, now)
                                                     : now;
}

/* Ends the cycle, or begins one that has nothing to do with the last emit. */
static inline void
replace_cycle (PierreSpawner *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  if (is_unjudged (self))
    edit_extra (self)->unjudged_ms = 0;

  set_phase (self, phase, now, remaining);
}

static inline void
wait_at_zero (PierreSpawner *self)
{
  replace_cycle (self, PIERRE_PHASE_READY, PIERRE_TIME_ZERO, PIERRE_TIME_ZERO);
}

/* When an emit handler pauses the spawner, the rest of a tick by hand is given back. */
static inline PierreTime
get_time_to_give_back (const PierreSpawner *self)
{
  const PierreSpawnerCall *call = self->state.call;

  if (call == NULL || call->overruled || !pierre_seat_is_paused (get_seat (self)))
    return PIERRE_TIME_ZERO;

  return pierre_time_min (call->late, call->passed);
}

gboolean pierre_gate_has_handler (PierreSpawner *self);
void pierre_gate_ask (PierreSpawner *self);
void pierre_gate_apply (PierreSpawner *self);
void pierre_gate_wait (PierreSpawner *self);
gboolean pierre_gate_is_trigger_running_out (const PierreSpawner *self);

PierreTime pierre_interval_foresee_first_cycle (PierreSpawner *self, PierreTime now);
void pierre_interval_begin_first_cycle (PierreSpawner *self);
void pierre_interval_begin_cycle (PierreSpawner *self);

gboolean pierre_missed_applies (const PierreSpawner *self);
void pierre_missed_follow_emit (PierreSpawner *self, double interval_ms);
PierreTime pierre_missed_get_remaining (const PierreSpawner *self, PierreTime now);
void pierre_missed_judge (PierreSpawner *self);

void pierre_finish_announce (PierreSpawner *self);

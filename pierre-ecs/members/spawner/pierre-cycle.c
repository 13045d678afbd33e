/* SPDX-License-Identifier: MIT */

#include "pierre-cycle-private.h"

#include "tick/pierre-missed-mode-private.h"

guint pierre_spawner_emit_signal;
guint pierre_spawner_exhausted_signal;
guint pierre_spawner_next_interval_signal;

/* The countdown */

static inline gboolean
is_drop_pending (const PierreSpawner *self)
{
  return get_extra (self).drop_interval_ms > 0;
}

static inline gboolean
is_between (const PierreSpawner *self)
{
  return self->phase == PIERRE_PHASE_BETWEEN || is_after_emit (self);
}

static inline gboolean
is_counting (const PierreSpawner *self)
{
  return (self->phase == PIERRE_PHASE_COUNTING || is_between (self)) &&
         !pierre_spawner_is_finished (self);
}

static inline gboolean
is_due (const PierreSpawner *self)
{
  return is_counting (self) &&
         pierre_time_is_reached_by (self->deadline, pierre_seat_get_instant (get_seat (self)));
}

PierreTime
pierre_cycle_get_remaining (const PierreSpawner *self, PierreTime now)
{
  if (G_UNLIKELY (self->phase == PIERRE_PHASE_NEW))
    return PIERRE_TIME_ZERO;

  return pierre_time_limit (is_counting (self) ? pierre_time_subtract (self->deadline, now)
                                               : self->deadline);
}

static inline void
set_phase (PierreSpawner *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  self->phase = phase;
  self->deadline = is_counting (self) ? pierre_time_add (now, remaining) : remaining;
}

/* When the first cycle of a new spawner begins, if it is visited at @now. Under a real-time loop it
 * may have been given time before that, by a slack or a restore. */
PierreTime
pierre_cycle_get_start (const PierreSpawner *self, PierreTime now)
{
  return pierre_seat_has_real_time (get_seat (self)) ? pierre_time_min (self->deadline, now) : now;
}

/* Ends the cycle, or begins an unrelated one. Either makes a pending drop pointless. */
static inline void
replace_cycle (PierreSpawner *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  if (is_drop_pending (self))
    edit_extra (self)->drop_interval_ms = 0;

  set_phase (self, phase, now, remaining);
}

static inline void
wait_at_zero (PierreSpawner *self)
{
  replace_cycle (self, PIERRE_PHASE_READY, PIERRE_TIME_ZERO, PIERRE_TIME_ZERO);
}

/* When an emit handler pauses the spawner, the rest of a tick by hand is given back. */
PierreTime
pierre_cycle_get_time_to_give_back (const PierreSpawner *self)
{
  const PierreSpawnerCall *call = self->call;

  if (call == NULL || call->overruled || !pierre_seat_is_paused (get_seat (self)))
    return PIERRE_TIME_ZERO;

  return pierre_time_min (call->late, call->passed);
}

/* The missed mode, by which SKIP and DELAY drop the emits that are overdue after a late one */

/* What AUTO stands for, or else the mode that is set. */
static PierreMissedMode
get_missed_mode (const PierreSpawner *self)
{
  if (self->missed_mode != PIERRE_MISSED_MODE_AUTO)
    return self->missed_mode;

  return pierre_seat_is_on_clock (get_seat (self)) ? PIERRE_MISSED_MODE_SKIP
                                                   : PIERRE_MISSED_MODE_CATCH_UP;
}

/* None is dropped while a test advances a real-time loop's timeline by hand. */
static gboolean
drops_missed_emits (const PierreSpawner *self)
{
  return get_missed_mode (self) != PIERRE_MISSED_MODE_CATCH_UP &&
         (pierre_seat_is_on_clock (get_seat (self)) ||
          !pierre_seat_has_real_time (get_seat (self)));
}

/* On the real clock the drop is made at once. It goes by the lateness of the emit, or by less if
 * a handler has paused the spawner. */
static void
drop_missed_by_clock (PierreSpawner *self, PierreTime interval)
{
  const PierreSpawnerCall *call = self->call;
  PierreTime emitted = pierre_time_min (pierre_time_add (call->due, call->late),
                                        pierre_seat_get_present (get_seat (self)));
  PierreTime dropped = pierre_missed_mode_get_dropped (
      get_missed_mode (self), pierre_time_subtract (emitted, self->deadline), interval);

  if (pierre_time_equal (dropped, PIERRE_TIME_ZERO))
    return;

  self->deadline = pierre_time_add (self->deadline, dropped);
  pierre_seat_note_present (get_seat (self));
}

/* In game time the drop waits for the end of the tick, since a handler may yet pause the spawner or
 * change its speed. */
static void
follow_missed_mode (PierreSpawner *self, double interval_ms)
{
  if (!drops_missed_emits (self))
    return;

  if (pierre_seat_is_on_clock (get_seat (self)))
    drop_missed_by_clock (self, pierre_time_from_ms (interval_ms));
  else
    edit_extra (self)->drop_interval_ms = interval_ms;
}

/* What will remain after the pending drop, if the tick ends at @now. */
static PierreTime
get_remaining_after_drop (const PierreSpawner *self, PierreTime now)
{
  PierreTime remaining = pierre_cycle_get_remaining (self, now);
  PierreTime interval = pierre_time_from_ms (get_extra (self).drop_interval_ms);
  PierreTime late = pierre_time_subtract (interval, remaining);

  return pierre_time_add (remaining,
                          pierre_missed_mode_get_dropped (get_missed_mode (self), late, interval));
}

static void
drop_missed (PierreSpawner *self)
{
  if (is_drop_pending (self))
    {
      PierreTime now = pierre_seat_get_instant (get_seat (self));

      replace_cycle (self, self->phase, now, get_remaining_after_drop (self, now));
    }
}

/* Beginning a cycle */

/* What the ramp goes by. In an emit, and in the provider after it, that is the emit's due time. */
double
pierre_cycle_get_elapsed_ms (const PierreSpawner *self)
{
  const PierreSpawnerCall *call = self->call;
  PierreTime elapsed =
      call != NULL && call->in_emit ? call->due : pierre_seat_get_now (get_seat (self));

  return pierre_time_to_positive_ms (pierre_time_min (elapsed, PIERRE_TIME_MAX_TOTAL));
}

/* Only a ramp needs it, and it takes time to work out. */
static inline double
get_elapsed_ms_for_ramp (const PierreSpawner *self)
{
  const PierreVariation *variation = self->intervals.variation;

  return variation != NULL && variation->ramp_duration_ms > 0 ? pierre_cycle_get_elapsed_ms (self)
                                                              : 0;
}

static inline gboolean
has_provider (PierreSpawner *self)
{
  return g_signal_has_handler_pending (self, pierre_spawner_next_interval_signal, 0, FALSE);
}

static double
ask_interval (PierreSpawner *self)
{
  double interval_ms = 0;

  if (!has_provider (self))
    return pierre_intervals_take (&self->intervals, get_elapsed_ms_for_ramp (self));

  self->call->in_provider = TRUE;
  g_signal_emit (self, pierre_spawner_next_interval_signal, 0, &interval_ms);
  self->call->in_provider = FALSE;

  return interval_ms;
}

/* Begins the next cycle where the last one ended, which carries the overshoot. */
static void
begin_cycle (PierreSpawner *self)
{
  double interval_ms = ask_interval (self);

  /* The provider has rescheduled the spawner itself. */
  if (!is_between (self))
    return;

  if (!(interval_ms > 0))
    {
      self->done_for_tick = has_emitted_in_tick (self);
      wait_at_zero (self);
      return;
    }

  interval_ms = MIN (interval_ms, PIERRE_MAX_DURATION_MS);

  if (is_after_emit (self))
    follow_missed_mode (self, interval_ms);

  self->deadline = pierre_time_add (self->deadline, pierre_time_from_ms (interval_ms));
  self->phase = PIERRE_PHASE_COUNTING;
}

/* What would remain at @now of the first cycle of a new spawner, if that began as things stand. It is
 * 0 where only a provider can tell. */
static PierreTime
foresee_first_cycle (PierreSpawner *self, PierreTime now)
{
  double ms = pierre_intervals_get_variation (&self->intervals)->first_interval_ms;

  if (ms < 0 && self->gate.active && self->gate.mode == PIERRE_SPAWNER_GATE_MODE_RESET &&
      !has_provider (self))
    ms = MIN (pierre_intervals_peek (&self->intervals, get_elapsed_ms_for_ramp (self)),
              PIERRE_MAX_DURATION_MS);

  if (ms <= 0)
    return PIERRE_TIME_ZERO;

  return pierre_time_limit (pierre_time_subtract (
      pierre_time_add (pierre_cycle_get_start (self, now), pierre_time_from_ms (ms)), now));
}

/* Without a first interval, a spawner in the mode COOLDOWN or behind a closed gate starts ready. */
static void
begin_first_cycle (PierreSpawner *self)
{
  double first_ms = pierre_intervals_get_variation (&self->intervals)->first_interval_ms;
  PierreTime start = pierre_cycle_get_start (self, pierre_seat_get_instant (get_seat (self)));

  if (first_ms < 0 && !pierre_gate_is_open (&self->gate))
    return;

  if (first_ms >= 0 || self->gate.mode == PIERRE_SPAWNER_GATE_MODE_COOLDOWN)
    {
      set_phase (self, PIERRE_PHASE_COUNTING, start, pierre_time_from_ms (MAX (first_ms, 0)));
    }
  else
    {
      set_phase (self, PIERRE_PHASE_BETWEEN, start, PIERRE_TIME_ZERO);
      begin_cycle (self);
    }
}

/* What the gate and the limit do to the countdown */

/* Behind a closed gate the countdown is at zero: at once, or when a cooldown is over. */
static void
wait_at_gate (PierreSpawner *self)
{
  if (self->gate.mode == PIERRE_SPAWNER_GATE_MODE_COOLDOWN &&
      self->phase == PIERRE_PHASE_COUNTING && (!is_due (self) || is_drop_pending (self)))
    return;

  /* However soon the gate opens again, a missed mode allows one emit in a tick. */
  self->done_for_tick |= has_emitted_in_tick (self) && drops_missed_emits (self);
  wait_at_zero (self);
}

/* Stops the countdown or lets it run, as the gate now is. */
static void
obey_gate (PierreSpawner *self)
{
  PierreSeat *seat = get_seat (self);

  /* A trigger is only good for an emit that is due by the end of this tick. */
  if (self->gate.trigger_now)
    self->gate.trigger_now = pierre_time_is_reached (pierre_cycle_get_remaining (
        self, pierre_time_add (pierre_seat_get_end (seat), self->call->ahead)));

  if (!pierre_gate_is_passable (&self->gate))
    wait_at_gate (self);
  else if (self->phase != PIERRE_PHASE_COUNTING && !self->done_for_tick)
    set_phase (self, PIERRE_PHASE_COUNTING, pierre_seat_get_instant (seat), PIERRE_TIME_ZERO);
}

/* A trigger that lets nothing through is used up by the end of its tick. It lasts into the next if the
 * spawner is paused before that end, or if the gate has not been asked since it came. */
static gboolean
is_trigger_running_out (const PierreSpawner *self)
{
  return self->gate.trigger_now &&
         (self->gate.answer != PIERRE_GATE_UNASKED || pierre_spawner_is_finished (self));
}

/* For a spawner that has finished. A remaining time that a handler has set is kept. */
static void
announce_finish (PierreSpawner *self)
{
  gboolean rescheduled = self->call->overruled || self->finish == PIERRE_FINISH_RESCHEDULED;

  if (self->finish == PIERRE_FINISH_ANNOUNCED || pierre_seat_is_paused (get_seat (self)))
    return;

  if (is_between (self) || !rescheduled)
    replace_cycle (self, PIERRE_PHASE_BETWEEN, PIERRE_TIME_ZERO, PIERRE_TIME_ZERO);

  self->finish = PIERRE_FINISH_ANNOUNCED;
  g_signal_emit (self, pierre_spawner_exhausted_signal, 0);
}

/* Emitting. A tick by hand and a visit on a timeline are both made of the same three parts:
 * prepare(), emit_once() and announce_finish(). */

/* Notes the due time and the lateness of the cycle that has run out. */
static inline void
enter_emit (PierreSpawner *self, PierreTime now)
{
  PierreSpawnerCall *call = self->call;
  PierreTime end = self->missed_mode == PIERRE_MISSED_MODE_CATCH_UP
                       ? pierre_seat_get_end (get_seat (self))
                       : pierre_seat_get_present (get_seat (self));

  call->in_emit = TRUE;
  call->due = pierre_time_add (now, pierre_cycle_get_remaining (self, now));
  call->late = pierre_time_subtract (end, call->due);
}

/* What follows the handlers of an emit. */
static inline void
leave_emit (PierreSpawner *self)
{
  PierreSpawnerCall *call = self->call;
  gboolean let_through = self->phase == PIERRE_PHASE_LET_THROUGH;

  /* The phase has moved on if a handler rescheduled the spawner. */
  if (is_between (self) && pierre_spawner_is_finished (self))
    self->phase = PIERRE_PHASE_BETWEEN;
  else if (is_between (self))
    begin_cycle (self);

  if (G_UNLIKELY (pierre_seat_is_paused (get_seat (self))))
    {
      pierre_seat_pass_time (get_seat (self),
                             pierre_time_negate (pierre_cycle_get_time_to_give_back (self)));
      call->passed = PIERRE_TIME_ZERO;
    }

  /* After a triggered emit it waits behind the closed gate. It does so too if it was saved in that
   * emit and this is a later tick, whatever the gate is now. */
  if (let_through && (!pierre_gate_is_open (&self->gate) || !has_emitted_in_tick (self)) &&
      !call->overruled && self->phase == PIERRE_PHASE_COUNTING)
    wait_at_gate (self);

  call->in_emit = FALSE;
}

static inline void
emit_once (PierreSpawner *self)
{
  PierreTime now = pierre_seat_get_instant (get_seat (self));

  enter_emit (self, now);
  pierre_seat_count_emit (get_seat (self));
  self->gate.trigger_now = FALSE;
  self->emit_count += self->emit_count < G_MAXUINT;
  set_phase (self,
             pierre_gate_is_open (&self->gate) ? PIERRE_PHASE_EMITTED : PIERRE_PHASE_LET_THROUGH,
             now, pierre_time_subtract (self->call->due, now));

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

  /* The emit came before the save, so the periods since then are still owed one. */
  if (is_after_emit (self) && pierre_seat_is_on_clock (get_seat (self)))
    self->call->late = pierre_time_from_ms (get_extra (self).late_ms);

  leave_emit (self);

  if (!has_emitted_in_tick (self))
    drop_missed (self);
}

static inline gboolean
may_go_on (const PierreSpawner *self)
{
  return !self->call->overruled && !pierre_spawner_is_finished (self) &&
         !pierre_seat_is_paused (get_seat (self));
}

static inline gboolean
can_emit (const PierreSpawner *self)
{
  return self->phase == PIERRE_PHASE_COUNTING && pierre_gate_is_passable (&self->gate) &&
         !is_drop_pending (self) && is_due (self) && may_go_on (self);
}

/* The usual state, which needs nothing prepared: it counts down, and no handler has a say. */
static inline gboolean
is_running_freely (PierreSpawner *self)
{
  if (self->phase != PIERRE_PHASE_COUNTING || pierre_spawner_is_finished (self) ||
      !pierre_gate_is_open (&self->gate) || self->gate.trigger_now || self->gate.must_ask ||
      is_drop_pending (self) || get_extra (self).unspent_ms > 0)
    return FALSE;

  return self->gate.answer == PIERRE_GATE_OPEN || !pierre_gate_has_handler (self);
}

/* Asks the gate, and starts the countdown if it may run. */
static void
prepare (PierreSpawner *self)
{
  if (self->gate.answer == PIERRE_GATE_UNASKED && may_go_on (self))
    pierre_gate_ask (&self->gate, self);

  if (!may_go_on (self))
    return;

  if (self->phase == PIERRE_PHASE_NEW)
    begin_first_cycle (self);
  else if (is_between (self))
    resume_cycle (self);

  if (!self->call->overruled)
    obey_gate (self);
}

void
pierre_cycle_begin_tick (PierreMember *member)
{
  PierreSpawner *self = (PierreSpawner *) member;

  /* A pause or a move may have made it miss the end of the last tick. */
  drop_missed (self);

  pierre_gate_begin_tick (&self->gate, self);
  self->done_for_tick = FALSE;
}

void
pierre_cycle_end_tick (PierreMember *member)
{
  PierreSpawner *self = (PierreSpawner *) member;

  drop_missed (self);

  if (is_trigger_running_out (self))
    self->gate.trigger_now = FALSE;
}

/* On a timeline */

/* Returns whether the visit is to emit. */
static gboolean
prepare_visit (PierreSpawner *self)
{
  /* If it was saved in the middle of a visit, only the rest of that is left to do. */
  if (is_between (self) && self->gate.answer != PIERRE_GATE_UNASKED && may_go_on (self))
    resume_cycle (self);
  else
    prepare (self);

  /* The gate or the provider may have cancelled the spawner, or paused its group. */
  return can_emit (self) && pierre_seat_is_advancing (get_seat (self));
}

/* Returns whether it has emitted. */
gboolean
pierre_cycle_run_visit (PierreSpawner *self)
{
  PierreSpawnerCall call = { 0 };
  gboolean is_free = is_running_freely (self);
  gboolean emits;

  self->call = &call;

  if (G_LIKELY (is_free))
    self->gate.answer = PIERRE_GATE_OPEN;

  emits = is_free ? is_due (self) : prepare_visit (self);

  if (emits)
    emit_once (self);

  if (pierre_spawner_is_finished (self) && !pierre_seat_is_interrupted (get_seat (self)))
    announce_finish (self);

  self->call = NULL;

  return emits;
}

/* By hand */

static inline void
pass_time (PierreSpawner *self)
{
  PierreSpawnerCall *call = self->call;

  call->passed = pierre_seat_is_paused (get_seat (self)) ? PIERRE_TIME_ZERO : call->ahead;
  call->ahead = call->late = PIERRE_TIME_ZERO;

  /* A remaining time that a handler has set counts from the end of the tick. After a restart no
   * time passes at all. */
  if (call->overruled && self->phase == PIERRE_PHASE_NEW)
    return;

  if (call->overruled && is_counting (self))
    self->deadline = pierre_time_add (self->deadline, call->passed);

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

  self->call->passed = PIERRE_TIME_ZERO;
  pierre_cycle_end_tick (&self->parent_instance);

  /* No backlog builds up behind a closed gate. */
  if (!pierre_gate_is_open (&self->gate) && !self->call->overruled && is_due (self))
    wait_at_zero (self);

  if (pierre_spawner_is_finished (self))
    announce_finish (self);

  return emits;
}

/* A spawner that was saved in an emit completes that tick before it begins this one, which may find
 * another gate, or a trigger. */
static guint
complete_saved_tick (PierreSpawner *self, PierreTime dt)
{
  PierreSpawnerCall call = { .ahead = dt, .was_saved = TRUE };
  guint emits;

  self->call = &call;
  pierre_gate_put_off_trigger (&self->gate);
  self->gate.answer =
      self->phase == PIERRE_PHASE_LET_THROUGH ? PIERRE_GATE_CLOSED : PIERRE_GATE_OPEN;
  pierre_seat_count_emit (get_seat (self)); /* the one that it was saved in */

  enter_emit (self, pierre_seat_get_instant (get_seat (self)));
  call.passed = call.late;
  leave_emit (self);
  emits = emit_what_is_due (self, 0);
  self->call = NULL;

  if (!pierre_seat_is_paused (get_seat (self)))
    pierre_seat_begin_tick (get_seat (self));

  return emits;
}

/* Most ticks by hand find a spawner running freely, with its emit still to come. Then this passes
 * @dt, which changes only the remaining and the elapsed time, and returns TRUE. */
gboolean
pierre_cycle_count_down (PierreSpawner *self, PierreTime dt)
{
  PierreTime end = pierre_time_add (pierre_seat_get_instant (get_seat (self)), dt);

  if (pierre_time_is_reached_by (self->deadline, end) || !is_running_freely (self))
    return FALSE;

  pierre_seat_pass_time (get_seat (self), dt);

  return TRUE;
}

/* Any other tick by hand. Returns the number of emits. */
guint
pierre_cycle_run_tick (PierreSpawner *self, PierreTime dt)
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

  self->call = &call;
  prepare (self);
  pass_time (self);
  emits = emit_what_is_due (self, emits);
  self->call = NULL;

  return emits;
}

/* When it next needs a call on a timeline */

static void
plan_countdown (const PierreSpawner *self, PierrePlan *plan)
{
  plan->timed = !is_drop_pending (self);
  plan->due = self->deadline;

  /* The gate has been closed, which zeroes the countdown as soon as time moves on. */
  if (!pierre_gate_is_passable (&self->gate) && self->gate.mode == PIERRE_SPAWNER_GATE_MODE_RESET)
    {
      PierreTime soon =
          pierre_time_add (pierre_seat_get_now (get_seat (self)), PIERRE_TIME_TWO_NANOSECONDS);

      plan->timed = TRUE;
      plan->due = pierre_time_min (plan->due, soon);
      plan->call_lists |= PIERRE_CALL_BIT (NEXT_ADVANCE);
    }
}

/* An overdue spawner keeps its due time, and so its place in the order. */
static void
plan_visit_at_once (const PierreSpawner *self, PierrePlan *plan)
{
  PierreTime now = pierre_seat_get_now (get_seat (self));

  plan->timed = TRUE;

  if (self->phase == PIERRE_PHASE_NEW)
    plan->due = pierre_cycle_get_start (self, now);
  else
    plan->due = is_counting (self) ? pierre_time_min (now, self->deadline) : now;
}

/* A spawner that has finished needs a visit only to say so. */
static void
plan_finish (const PierreSpawner *self, PierrePlan *plan)
{
  if (self->finish == PIERRE_FINISH_ANNOUNCED)
    return;

  if (is_after_emit (self))
    pierre_seat_plan_rest_of_visit (get_seat (self), plan);
  else
    plan_visit_at_once (self, plan);
}

static void
plan_cycle (const PierreSpawner *self, PierrePlan *plan)
{
  if (self->gate.must_ask || (self->done_for_tick && pierre_gate_is_open (&self->gate)))
    plan->call_lists |= PIERRE_CALL_BIT (EACH_ADVANCE);

  if (self->phase == PIERRE_PHASE_COUNTING)
    plan_countdown (self, plan);
  else if (self->phase != PIERRE_PHASE_READY ||
           (pierre_gate_is_passable (&self->gate) && !self->done_for_tick))
    plan_visit_at_once (self, plan);
}

void
pierre_cycle_plan (const PierreMember *member, PierrePlan *plan)
{
  const PierreSpawner *self = (const PierreSpawner *) member;

  plan->finished = pierre_spawner_is_finished (self);
  plan->call_lists =
      PIERRE_CALL_IF (NEXT_ADVANCE, self->gate.trigger_next || self->gate.trigger_now) |
      PIERRE_CALL_IF (END_OF_ADVANCE, is_trigger_running_out (self));

  /* Also if it plans a visit, since an advance that was saved at its end makes no more visits. */
  plan->call_lists |= PIERRE_CALL_IF (END_OF_ADVANCE, !plan->finished && is_drop_pending (self));

  if (plan->finished)
    plan_finish (self, plan);
  else if ((self->gate.must_ask || self->gate.trigger_now) &&
           self->gate.answer == PIERRE_GATE_UNASKED)
    plan_visit_at_once (self, plan);
  else
    plan_cycle (self, plan);
}

/* Readings and changes by the app */

/* A pending drop is counted already if no more time will pass before it is made. */
PierreSpawnerProgress
pierre_cycle_get_progress_at (const PierreSpawner *self, PierreTime now)
{
  gboolean dropped = is_drop_pending (self) && !pierre_seat_is_in_saved_advance (get_seat (self)) &&
                     pierre_time_is_reached_by (pierre_seat_get_end (get_seat (self)), now);

  return (PierreSpawnerProgress){
    .phase = self->phase,
    .remaining =
        dropped ? get_remaining_after_drop (self, now) : pierre_cycle_get_remaining (self, now),
    .elapsed = pierre_time_min (now, PIERRE_TIME_MAX_TOTAL),
    .emit_count = self->emit_count,
  };
}

PierreSpawnerProgress
pierre_cycle_get_progress (PierreSpawner *self)
{
  PierreTime now = pierre_seat_get_now (get_seat (self));
  PierreSpawnerProgress progress = pierre_cycle_get_progress_at (self, now);

  if (G_UNLIKELY (progress.phase == PIERRE_PHASE_NEW) &&
      pierre_seat_is_on_timeline (get_seat (self)))
    progress.remaining = foresee_first_cycle (self, now);

  return progress;
}

double
pierre_cycle_get_late_ms (const PierreSpawner *self)
{
  const PierreSpawnerCall *call = self->call;

  if (call == NULL || !call->in_emit)
    return 0;

  return pierre_time_to_positive_ms (call->was_saved ? pierre_time_add (call->late, call->ahead)
                                                     : call->late);
}

void
pierre_cycle_overrule (PierreSpawner *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  if (self->call != NULL)
    self->call->overruled = TRUE;

  replace_cycle (self, phase, now, remaining);
}

/* Returns FALSE if the provider itself has called: the answer that it is about to give is then the
 * fresh interval. */
gboolean
pierre_cycle_reset (PierreSpawner *self)
{
  PierreSpawnerCall own_call = { 0 };
  PierreSpawnerCall *outer_call = self->call;
  gboolean was_in_handler = pierre_seat_is_in_handler (get_seat (self));

  pierre_cycle_overrule (self, PIERRE_PHASE_BETWEEN, pierre_seat_get_now (get_seat (self)),
                         PIERRE_TIME_ZERO);

  if (outer_call != NULL && outer_call->in_provider)
    return FALSE;

  self->call = outer_call != NULL ? outer_call : &own_call;
  pierre_seat_set_in_handler (get_seat (self), TRUE);
  begin_cycle (self);
  pierre_seat_set_in_handler (get_seat (self), was_in_handler);
  self->call = outer_call;

  return TRUE;
}

/* A new spawner may wait long for its first visit, as under a slack. A change to what decides its
 * first cycle must not act on the time before the call. */
void
pierre_cycle_put_off_start (PierreSpawner *self)
{
  if (self->phase != PIERRE_PHASE_NEW)
    return;

  self->deadline = pierre_seat_get_now (get_seat (self));

  if (pierre_seat_has_real_time (get_seat (self)))
    pierre_seat_replan (get_seat (self));
}

/* A real-time loop that is late may not have seen that the cooldown is over. End it here, or the
 * time behind the closed gate would count as a backlog. */
void
pierre_cycle_set_active (PierreSpawner *self, gboolean active)
{
  PierreSeat *seat = get_seat (self);

  if (active && self->phase == PIERRE_PHASE_COUNTING && is_counting (self) &&
      pierre_seat_is_on_clock (seat) &&
      pierre_time_is_reached_by (self->deadline, pierre_seat_get_now (seat)))
    wait_at_zero (self);
  else if (active)
    pierre_cycle_put_off_start (self);

  self->gate.active = active;
}

/* A timeline searches for a query-active handler on the spawner's first tick there. Leaving ends a
 * tick, and so uses up its trigger. */
void
pierre_cycle_follow_move (PierreMember *member, PierreMember *old_parent)
{
  PierreSpawner *self = (PierreSpawner *) member;

  if (old_parent != NULL)
    {
      self->gate.trigger_now &= pierre_seat_is_in_handler (get_seat (self)) ||
                                !pierre_seat_is_tree_running (pierre_member_get_seat (old_parent));
      return;
    }

  self->gate.must_ask = TRUE;

  if (!pierre_seat_is_in_saved_advance (get_seat (self)))
    self->gate.answer = PIERRE_GATE_UNASKED;
}

void
pierre_cycle_set_limit (PierreSpawner *self, guint emit_limit)
{
  PierreTime now = pierre_seat_get_now (get_seat (self));
  PierreTime remaining = pierre_cycle_get_remaining (self, now);

  self->emit_limit = emit_limit;
  set_phase (self, self->phase, now, remaining);

  if (!pierre_spawner_is_finished (self))
    self->finish = PIERRE_FINISH_UNANNOUNCED;
}

void
pierre_cycle_describe (PierreMember *member, PierreDescription *description)
{
  PierreSpawner *self = (PierreSpawner *) member;
  PierreTime now = pierre_seat_get_now (get_seat (self));
  gboolean is_new = self->phase == PIERRE_PHASE_NEW;

  pierre_description_add_fact (description, "interval " PIERRE_MS ", %u emitted",
                               self->intervals.interval_ms, self->emit_count);

  if (pierre_spawner_is_finished (self))
    pierre_description_add_fact (description, "finished at its emit-limit");
  else if (!pierre_gate_is_passable (&self->gate) && !self->gate.trigger_next)
    pierre_description_add_fact (description,
                                 self->gate.active ? "held by query-active" : "not active");
  else if (is_new)
    description->due_ms = pierre_time_to_ms (foresee_first_cycle (self, now));
  else if (is_between (self))
    description->due_ms = 0;
  else
    description->due_ms = pierre_time_to_ms (pierre_cycle_get_progress_at (self, now).remaining);

  if (description->due_ms == 0 && (is_new || is_between (self)))
    pierre_description_add_fact (description, "about to choose its next interval");
}

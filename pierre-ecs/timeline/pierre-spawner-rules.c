/* SPDX-License-Identifier: MIT */

/* The rules of a spawner. A tick by hand and a visit on a timeline are both made of the same three
 * parts: prepare(), emit_once() and announce_end(). */

#include "pierre-spawner-rules-private.h"

#include "tick/pierre-missed-mode-private.h"

/* Every visit clears one of these, which takes much longer above a size of 80 bytes. */
struct _PierreSpawnerTurn
{
  const PierreSpawnerHooks *hooks;

  /* By hand: the time of the tick that has yet to pass, and that which has. */
  PierreTime ahead;
  PierreTime behind;

  /* The latest emit. While it is handled and rescheduled, getters tell of its due time. */
  PierreTime due;
  PierreTime late;
  guint8 in_emit;

  guint8 in_provider;
  guint8 overruled; /* a handler has rescheduled the spawner, and has the last word */
  guint8 was_saved; /* this is the rest of a saved tick, and all that is ahead is the next one */
};

/* The countdown */

static inline gboolean
is_after_emit (const PierreSpawnerRules *self)
{
  return self->phase == PIERRE_PHASE_EMITTED || self->phase == PIERRE_PHASE_LET_THROUGH;
}

/* If not, a cycle that is still open was left so by an earlier tick. */
static inline gboolean
has_emitted_in_tick (const PierreSpawnerRules *self)
{
  return self->seat->emits > 0;
}

static inline gboolean
is_between (const PierreSpawnerRules *self)
{
  return self->phase == PIERRE_PHASE_BETWEEN || is_after_emit (self);
}

static inline gboolean
is_counting (const PierreSpawnerRules *self)
{
  return (self->phase == PIERRE_PHASE_COUNTING || is_between (self)) &&
         !pierre_spawner_rules_is_finished (self);
}

static inline PierreTime
get_remaining (const PierreSpawnerRules *self, PierreTime now)
{
  return pierre_time_limit (is_counting (self) ? pierre_time_subtract (self->deadline, now)
                                               : self->deadline);
}

static inline void
set_phase (PierreSpawnerRules *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  self->phase = phase;
  self->deadline = is_counting (self) ? pierre_time_add (now, remaining) : remaining;
}

static inline gboolean
is_unjudged (const PierreSpawnerRules *self)
{
  return self->pace != NULL && self->pace->unjudged_ms > 0;
}

/* Ends the cycle, or begins one that has nothing to do with the last emit. */
static void
replace_cycle (PierreSpawnerRules *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  if (self->pace != NULL)
    self->pace->unjudged_ms = 0;

  set_phase (self, phase, now, remaining);
}

static void
hold_at_zero (PierreSpawnerRules *self)
{
  replace_cycle (self, PIERRE_PHASE_READY, PIERRE_TIME_ZERO, PIERRE_TIME_ZERO);
}

static inline gboolean
is_due (const PierreSpawnerRules *self)
{
  return is_counting (self) &&
         pierre_time_is_reached_by (self->deadline, pierre_seat_get_instant (self->seat));
}

/* The missed mode */

PierreMissedMode
pierre_spawner_rules_get_missed_mode (const PierreSpawnerRules *self)
{
  if (self->missed_mode != PIERRE_MISSED_MODE_UNSET)
    return self->missed_mode;

  return pierre_seat_has_real_time (self->seat) ? PIERRE_MISSED_MODE_SKIP
                                                : PIERRE_MISSED_MODE_CATCH_UP;
}

/* For a spawner that catches up, the pacing is exact wherever it is. */
static inline PierrePacing
get_pacing (const PierreSpawnerRules *self)
{
  PierrePacing pacing;

  if (self->missed_mode == PIERRE_MISSED_MODE_CATCH_UP)
    return PIERRE_PACING_EXACT;

  pacing = pierre_seat_get_pacing (self->seat);

  return pacing == PIERRE_PACING_AS_SET && self->missed_mode == PIERRE_MISSED_MODE_UNSET
             ? PIERRE_PACING_EXACT
             : pacing;
}

/* For an emit that is to be judged. */
static PierreTime
get_dropped (const PierreSpawnerRules *self, PierreTime late, PierreTime interval)
{
  gboolean unset = self->missed_mode == PIERRE_MISSED_MODE_UNSET;

  return pierre_missed_mode_get_dropped (unset ? PIERRE_MISSED_MODE_SKIP : self->missed_mode, late,
                                         interval);
}

/* What remains if the tick ends at @now, once the missed mode has judged how late the emit was. */
static PierreTime
get_judged_remaining (const PierreSpawnerRules *self, PierreTime now)
{
  PierreTime remaining = get_remaining (self, now);
  PierreTime interval = pierre_time_from_ms (self->pace->unjudged_ms);
  PierreTime late = pierre_time_subtract (interval, remaining);

  return pierre_time_add (remaining, get_dropped (self, late, interval));
}

/* Judging has to wait for this, since a handler may yet pause the spawner or change its speed. */
static inline void
judge (PierreSpawnerRules *self)
{
  if (is_unjudged (self))
    {
      PierreTime now = pierre_seat_get_instant (self->seat);

      replace_cycle (self, self->phase, now, get_judged_remaining (self, now));
    }
}

/* The real clock tells at once how late the emit was. Only its own handlers can have made that
 * less, by a pause. */
static void
judge_by_clock (PierreSpawnerRules *self, PierreTime interval)
{
  PierreTime emitted = pierre_time_min (pierre_time_add (self->turn->due, self->turn->late),
                                        pierre_seat_get_present (self->seat));
  PierreTime dropped = get_dropped (self, pierre_time_subtract (emitted, self->deadline), interval);

  if (pierre_time_equal (dropped, PIERRE_TIME_ZERO))
    return;

  self->deadline = pierre_time_add (self->deadline, dropped);
  pierre_seat_note_present (self->seat);
}

/* The gate */

static inline gboolean
is_open (const PierreSpawnerRules *self)
{
  return self->active && self->tick.gate != PIERRE_GATE_CLOSED;
}

static void
ask_gate (PierreSpawnerRules *self)
{
  PierreMember *spawner = pierre_seat_get_member (self->seat);

  self->has_gate = self->turn->hooks->has_gate (spawner);
  self->tick.gate = !self->has_gate || self->turn->hooks->ask_gate (spawner) ? PIERRE_GATE_OPEN
                                                                             : PIERRE_GATE_CLOSED;
}

static void
wait_behind_gate (PierreSpawnerRules *self)
{
  gboolean cooling = self->gate_mode == PIERRE_SPAWNER_GATE_MODE_COOLDOWN &&
                     self->phase == PIERRE_PHASE_COUNTING && (!is_due (self) || is_unjudged (self));

  if (cooling)
    return;

  /* However soon the gate opens again, a missed mode allows one emit in a tick. */
  self->tick.stalled |= has_emitted_in_tick (self) && get_pacing (self) != PIERRE_PACING_EXACT;
  hold_at_zero (self);
}

/* A cycle */

static double
ask_interval (PierreSpawnerRules *self)
{
  double interval_ms = 0;
  gboolean provided;

  self->turn->in_provider = TRUE;
  provided = self->turn->hooks->ask_provider (pierre_seat_get_member (self->seat), &interval_ms);
  self->turn->in_provider = FALSE;

  if (provided)
    return interval_ms;

  if (self->pace == NULL)
    return self->interval_ms;

  return pierre_pace_next_interval (self->pace, self->interval_ms, self->seed,
                                    pierre_spawner_rules_get_elapsed_ms (self));
}

/* Begins the next cycle where the last one ended, which carries the overshoot. */
static inline void
begin_cycle (PierreSpawnerRules *self)
{
  double interval_ms = ask_interval (self);
  PierrePacing pacing;

  /* The provider has rescheduled the spawner itself. */
  if (!is_between (self))
    return;

  if (!(interval_ms > 0))
    {
      self->tick.stalled = has_emitted_in_tick (self);
      hold_at_zero (self);
      return;
    }

  interval_ms = MIN (interval_ms, PIERRE_MAX_DURATION_MS);
  pacing = is_after_emit (self) ? get_pacing (self) : PIERRE_PACING_EXACT;

  if (pacing == PIERRE_PACING_AS_SET)
    pierre_pace_edit (&self->pace)->unjudged_ms = interval_ms;
  else if (pacing == PIERRE_PACING_REAL_TIME)
    judge_by_clock (self, pierre_time_from_ms (interval_ms));

  self->deadline = pierre_time_add (self->deadline, pierre_time_from_ms (interval_ms));
  self->phase = PIERRE_PHASE_COUNTING;
}

static void
begin_first_cycle (PierreSpawnerRules *self)
{
  double first_ms = pierre_pace_get (self->pace)->first_interval_ms;
  PierreTime now = pierre_seat_get_instant (self->seat);

  if (first_ms >= 0)
    {
      set_phase (self, PIERRE_PHASE_COUNTING, now, pierre_time_from_ms (first_ms));
    }
  else if (self->gate_mode == PIERRE_SPAWNER_GATE_MODE_RESET && is_open (self))
    {
      set_phase (self, PIERRE_PHASE_BETWEEN, now, PIERRE_TIME_ZERO);
      begin_cycle (self);
    }
}

/* Notes the due time and the lateness of the cycle that has run out. */
static inline void
enter_emit (PierreSpawnerRules *self, PierreTime now)
{
  PierreTime end = get_pacing (self) == PIERRE_PACING_REAL_TIME
                       ? pierre_seat_get_present (self->seat)
                       : pierre_seat_get_end (self->seat);

  self->turn->in_emit = TRUE;
  self->turn->due = pierre_time_add (now, get_remaining (self, now));
  self->turn->late = pierre_time_subtract (end, self->turn->due);
}

/* When an emit handler pauses the spawner, the rest of a tick by hand is given back. */
static PierreTime
get_time_to_give_back (const PierreSpawnerRules *self)
{
  const PierreSpawnerTurn *turn = self->turn;

  if (turn == NULL || !self->seat->paused || turn->overruled)
    return PIERRE_TIME_ZERO;

  return pierre_time_min (turn->late, turn->behind);
}

/* What follows the handlers of an emit. */
static inline void
leave_emit (PierreSpawnerRules *self)
{
  gboolean let_through = self->phase == PIERRE_PHASE_LET_THROUGH;

  /* The phase has moved on if a handler rescheduled the spawner. */
  if (is_between (self) && pierre_spawner_rules_is_finished (self))
    self->phase = PIERRE_PHASE_BETWEEN;
  else if (is_between (self))
    begin_cycle (self);

  if (G_UNLIKELY (self->seat->paused))
    {
      pierre_seat_pass_time (self->seat, pierre_time_negate (get_time_to_give_back (self)));
      self->turn->behind = PIERRE_TIME_ZERO;
    }

  /* If it was saved in that emit and this is a later tick, the gate of this one has no say. */
  if (let_through && (!is_open (self) || !has_emitted_in_tick (self)) && !self->turn->overruled &&
      self->phase == PIERRE_PHASE_COUNTING)
    wait_behind_gate (self);

  self->turn->in_emit = FALSE;
}

/* Takes up a cycle that was left open: by saving in a handler, or by an emit limit since raised. */
static void
resume_cycle (PierreSpawnerRules *self)
{
  enter_emit (self, pierre_seat_get_instant (self->seat));
  leave_emit (self);

  if (!has_emitted_in_tick (self))
    judge (self);
}

/* A turn */

static inline gboolean
may_go_on (const PierreSpawnerRules *self)
{
  return !self->turn->overruled && !self->seat->paused && !pierre_spawner_rules_is_finished (self);
}

/* The usual state, which needs nothing prepared: it counts down, and no handler has a say. */
static inline gboolean
is_running_freely (const PierreSpawnerRules *self, const PierreSpawnerHooks *hooks)
{
  if (self->phase != PIERRE_PHASE_COUNTING || pierre_spawner_rules_is_finished (self) ||
      !is_open (self) || self->tick.pass || self->has_gate)
    return FALSE;

  if (self->pace != NULL && (self->pace->unjudged_ms > 0 || self->pace->unspent_ms > 0))
    return FALSE;

  return self->tick.gate == PIERRE_GATE_OPEN ||
         !hooks->has_gate (pierre_seat_get_member (self->seat));
}

/* Looks at the gate, and starts the countdown if it may run. */
static void
prepare (PierreSpawnerRules *self)
{
  if (may_go_on (self) && self->tick.gate == PIERRE_GATE_UNASKED)
    ask_gate (self);

  if (!may_go_on (self))
    return;

  if (self->phase == PIERRE_PHASE_NEW)
    begin_first_cycle (self);
  else if (is_between (self))
    resume_cycle (self);

  if (self->turn->overruled)
    return;

  /* A trigger is only good for an emit that is due by the end of this tick. */
  if (self->tick.pass)
    self->tick.pass = pierre_time_is_reached (get_remaining (
        self, pierre_time_add (pierre_seat_get_end (self->seat), self->turn->ahead)));

  if (!is_open (self) && !self->tick.pass)
    wait_behind_gate (self);
  else if (self->phase != PIERRE_PHASE_COUNTING && !self->tick.stalled)
    set_phase (self, PIERRE_PHASE_COUNTING, pierre_seat_get_instant (self->seat), PIERRE_TIME_ZERO);
}

static inline gboolean
can_emit (const PierreSpawnerRules *self)
{
  return may_go_on (self) && self->phase == PIERRE_PHASE_COUNTING &&
         (is_open (self) || self->tick.pass) && is_due (self) && !is_unjudged (self);
}

static inline void
emit_once (PierreSpawnerRules *self)
{
  PierreTime now = pierre_seat_get_instant (self->seat);

  enter_emit (self, now);
  self->tick.pass = FALSE;
  self->seat->emits++;
  self->emit_count += self->emit_count < G_MAXUINT;
  set_phase (self, is_open (self) ? PIERRE_PHASE_EMITTED : PIERRE_PHASE_LET_THROUGH, now,
             pierre_time_subtract (self->turn->due, now));

  self->turn->hooks->emit (pierre_seat_get_member (self->seat));
  leave_emit (self);
}

static void
announce_end (PierreSpawnerRules *self)
{
  if (!pierre_spawner_rules_is_finished (self) || self->end == PIERRE_END_SAID ||
      self->seat->paused)
    return;

  if (is_between (self) || (!self->turn->overruled && self->end != PIERRE_END_RESCHEDULED))
    replace_cycle (self, PIERRE_PHASE_BETWEEN, PIERRE_TIME_ZERO, PIERRE_TIME_ZERO);

  self->end = PIERRE_END_SAID;
  self->turn->hooks->exhaust (pierre_seat_get_member (self->seat));
}

/* A trigger that lets nothing through is used up by the end of its tick. It lasts into the next if a
 * pause keeps the spawner from that end, or if it came too late for a look at the gate. */
static inline gboolean
is_pass_running_out (const PierreSpawnerRules *self)
{
  return self->tick.pass &&
         (self->tick.gate != PIERRE_GATE_UNASKED || pierre_spawner_rules_is_finished (self));
}

void
pierre_spawner_rules_begin_tick (PierreSpawnerRules *self)
{
  /* A pause or a move may have kept it from the end of the last. */
  judge (self);

  self->tick.gate = PIERRE_GATE_UNASKED;
  self->tick.pass |= self->triggered;
  self->tick.stalled = FALSE;
  self->triggered = FALSE;
}

void
pierre_spawner_rules_end_tick (PierreSpawnerRules *self)
{
  judge (self);

  if (is_pass_running_out (self))
    self->tick.pass = FALSE;
}

/* Leaves for the next tick a trigger that has yet to let its emit through. */
void
pierre_spawner_rules_put_off_trigger (PierreSpawnerRules *self)
{
  self->triggered |= self->tick.pass;
  self->tick.pass = FALSE;
}

/* By hand */

static inline void
pass_time (PierreSpawnerRules *self)
{
  PierreSpawnerTurn *turn = self->turn;

  turn->behind = self->seat->paused ? PIERRE_TIME_ZERO : turn->ahead;
  turn->ahead = turn->late = PIERRE_TIME_ZERO;

  /* What a handler has set is what remains after the tick, and a restart leaves nothing elapsed. */
  if (turn->overruled && self->phase == PIERRE_PHASE_NEW)
    return;

  if (turn->overruled && is_counting (self))
    self->deadline = pierre_time_add (self->deadline, turn->behind);

  pierre_seat_pass_time (self->seat, turn->behind);
}

/* All that comes once the time of a tick has passed. Returns @emits, counted on. */
static inline guint
finish_tick (PierreSpawnerRules *self, guint emits)
{
  for (; can_emit (self) && emits < PIERRE_MAX_EMITS && self->seat->schedule == NULL; emits++)
    emit_once (self);

  self->turn->behind = PIERRE_TIME_ZERO;
  pierre_spawner_rules_end_tick (self);

  /* No backlog builds up behind a closed gate. */
  if (!is_open (self) && !self->turn->overruled && is_due (self))
    hold_at_zero (self);

  announce_end (self);

  return emits;
}

/* A spawner that was saved in an emit finishes that tick before it begins this one, which may find
 * another gate, or a trigger. */
static guint
finish_saved_tick (PierreSpawnerRules *self, const PierreSpawnerHooks *hooks, PierreTime dt)
{
  PierreSpawnerTurn turn = { .hooks = hooks, .ahead = dt, .was_saved = TRUE };
  guint emits;

  self->turn = &turn;
  pierre_spawner_rules_put_off_trigger (self);
  self->tick.gate = self->phase == PIERRE_PHASE_LET_THROUGH ? PIERRE_GATE_CLOSED : PIERRE_GATE_OPEN;
  self->seat->emits = 1; /* the one that it was saved in */

  enter_emit (self, pierre_seat_get_instant (self->seat));
  turn.behind = turn.late;
  leave_emit (self);
  emits = finish_tick (self, 0);
  self->turn = NULL;

  if (!self->seat->paused)
    pierre_seat_begin_tick (self->seat);

  return emits;
}

/* Most ticks by hand find a spawner running freely, with its emit still to come. Then
 * this passes @dt, which changes only the remaining and the elapsed time, and returns TRUE. */
gboolean
pierre_spawner_rules_count_down (PierreSpawnerRules *self,
                                 const PierreSpawnerHooks *hooks,
                                 PierreTime dt)
{
  PierreTime left = pierre_time_subtract (self->deadline, pierre_seat_get_instant (self->seat));

  if (pierre_time_is_reached_by (left, dt) || !is_running_freely (self, hooks))
    return FALSE;

  pierre_seat_pass_time (self->seat, dt);

  return TRUE;
}

guint
pierre_spawner_rules_tick (PierreSpawnerRules *self, const PierreSpawnerHooks *hooks, PierreTime dt)
{
  PierreSpawnerTurn turn = { .hooks = hooks, .ahead = dt };
  guint emits = 0;

  if (G_UNLIKELY (self->pace != NULL && self->pace->unspent_ms > 0))
    {
      turn.ahead =
          pierre_time_limit (pierre_time_add (dt, pierre_time_from_ms (self->pace->unspent_ms)));
      self->pace->unspent_ms = 0;
    }

  if (G_UNLIKELY (is_after_emit (self) && !has_emitted_in_tick (self)))
    emits = finish_saved_tick (self, hooks, turn.ahead);

  self->turn = &turn;
  prepare (self);
  pass_time (self);
  emits = finish_tick (self, emits);
  self->turn = NULL;

  return emits;
}

/* On a timeline */

/* Whether a handler of this visit has paused or removed a timeline above the spawner. */
static inline gboolean
is_held_up (const PierreSpawnerRules *self)
{
  PierreSeat *seat = self->seat;

  return seat->schedule != NULL && seat->schedule->visited == seat &&
         !pierre_seat_is_advancing (seat);
}

/* Returns whether the visit is to emit. */
static gboolean
prepare_visit (PierreSpawnerRules *self)
{
  /* If it was saved in the middle of a visit, only the rest of that is left to do. */
  if (is_between (self) && self->tick.gate != PIERRE_GATE_UNASKED && may_go_on (self))
    resume_cycle (self);
  else
    prepare (self);

  /* The gate or the provider may have cancelled the spawner, or paused its group. */
  return can_emit (self) && pierre_seat_is_advancing (self->seat);
}

void
pierre_spawner_rules_visit (PierreSpawnerRules *self, const PierreSpawnerHooks *hooks)
{
  PierreSpawnerTurn turn = { .hooks = hooks };
  gboolean is_free = is_running_freely (self, hooks);

  self->turn = &turn;

  if (G_LIKELY (is_free))
    self->tick.gate = PIERRE_GATE_OPEN;

  if (is_free ? is_due (self) : prepare_visit (self))
    emit_once (self);

  if (pierre_spawner_rules_is_finished (self) && !is_held_up (self))
    announce_end (self);

  self->turn = NULL;
}

static void
plan_countdown (const PierreSpawnerRules *self, PierrePlan *plan)
{
  gboolean closed = !is_open (self) && !self->tick.pass;

  plan->end_of_advance |= is_unjudged (self);
  plan->timed = !is_unjudged (self);
  plan->due = self->deadline;

  /* The gate has been closed, which zeroes the countdown as soon as time moves on. */
  if (closed && self->gate_mode == PIERRE_SPAWNER_GATE_MODE_RESET)
    {
      PierreTime soon =
          pierre_time_add (pierre_seat_get_now (self->seat), PIERRE_TIME_TWO_NANOSECONDS);

      plan->timed = TRUE;
      plan->due = pierre_time_min (plan->due, soon);
      plan->next_advance = TRUE;
    }
}

/* A backlog keeps its place among what is overdue. */
static void
plan_visit_at_once (const PierreSpawnerRules *self, PierrePlan *plan)
{
  PierreTime now = pierre_seat_get_now (self->seat);

  plan->timed = TRUE;
  plan->due = is_counting (self) ? pierre_time_min (now, self->deadline) : now;
}

/* A spawner that has finished needs a visit only to say so. */
static void
plan_end (const PierreSpawnerRules *self, PierrePlan *plan)
{
  if (self->end == PIERRE_END_SAID)
    return;

  if (is_after_emit (self))
    pierre_plan_rest_of_visit (plan, self->seat);
  else
    plan_visit_at_once (self, plan);
}

void
pierre_spawner_rules_plan (const PierreSpawnerRules *self, PierrePlan *plan)
{
  plan->finished = pierre_spawner_rules_is_finished (self);
  plan->next_advance = self->triggered || self->tick.pass;
  plan->end_of_advance = is_pass_running_out (self);

  if (plan->finished)
    {
      plan_end (self, plan);
    }
  else if (self->has_gate && self->tick.gate == PIERRE_GATE_UNASKED)
    {
      plan_visit_at_once (self, plan);
    }
  else
    {
      plan->each_advance = self->has_gate || (self->tick.stalled && is_open (self));

      if (self->phase == PIERRE_PHASE_COUNTING)
        plan_countdown (self, plan);
      else if (self->phase != PIERRE_PHASE_READY ||
               ((is_open (self) || self->tick.pass) && !self->tick.stalled))
        plan_visit_at_once (self, plan);
    }
}

/* Calls from outside, and from handlers */

/* Whether the emit has yet to be judged, and no more time will pass before it is. */
static inline gboolean
is_as_good_as_judged (const PierreSpawnerRules *self, PierreTime now)
{
  return is_unjudged (self) && !self->seat->resuming &&
         pierre_time_is_reached_by (pierre_seat_get_end (self->seat), now);
}

static inline PierreSpawnerProgress
get_progress_at (const PierreSpawnerRules *self, PierreTime now)
{
  return (PierreSpawnerProgress){
    .phase = self->phase,
    .remaining = is_as_good_as_judged (self, now) ? get_judged_remaining (self, now)
                                                  : get_remaining (self, now),
    .elapsed = pierre_time_min (now, PIERRE_TIME_MAX_TOTAL),
    .emit_count = self->emit_count,
  };
}

PierreSpawnerProgress
pierre_spawner_rules_get_progress (const PierreSpawnerRules *self)
{
  return get_progress_at (self, pierre_seat_get_now (self->seat));
}

/* The handlers of an emit may have opened the gate, or by a pause left nothing of it to finish. */
static PierrePhase
get_phase_after_handlers (const PierreSpawnerRules *self)
{
  if (pierre_spawner_rules_is_finished (self) && (self->seat->paused || is_held_up (self)))
    return PIERRE_PHASE_BETWEEN;

  if (self->seat->schedule == NULL && self->seat->paused && is_open (self))
    return PIERRE_PHASE_BETWEEN;

  return is_open (self) ? PIERRE_PHASE_EMITTED : self->phase;
}

PierreSpawnerOutcome
pierre_spawner_rules_get_outcome (const PierreSpawnerRules *self, gboolean in_advance)
{
  const PierreSpawnerTurn *turn = self->turn;
  PierreTime now =
      pierre_time_subtract (pierre_seat_get_now (self->seat), get_time_to_give_back (self));
  PierreSpawnerOutcome outcome = {
    .progress = get_progress_at (self, now),
    .unspent_ms = pierre_pace_get (self->pace)->unspent_ms,
    .triggered = self->triggered || (self->tick.pass && !in_advance),
    .rescheduled = self->end == PIERRE_END_RESCHEDULED,
  };

  if (is_unjudged (self) && in_advance)
    {
      outcome.progress.remaining = get_remaining (self, now);
      outcome.unjudged_ms = self->pace->unjudged_ms;
    }

  if (turn == NULL)
    return outcome;

  if (is_after_emit (self))
    outcome.progress.phase = get_phase_after_handlers (self);

  if (turn->overruled)
    outcome.rescheduled = pierre_spawner_rules_is_finished (self) && self->end != PIERRE_END_SAID;
  else if (!self->seat->paused)
    outcome.unspent_ms = pierre_time_to_ms (turn->ahead);

  return outcome;
}

double
pierre_spawner_rules_get_elapsed_ms (const PierreSpawnerRules *self)
{
  gboolean in_emit = self->turn != NULL && self->turn->in_emit;

  return pierre_time_to_positive_ms (pierre_time_min (
      in_emit ? self->turn->due : pierre_seat_get_now (self->seat), PIERRE_TIME_MAX_TOTAL));
}

double
pierre_spawner_rules_get_late_ms (const PierreSpawnerRules *self)
{
  const PierreSpawnerTurn *turn = self->turn;

  if (turn == NULL || !turn->in_emit)
    return 0;

  return pierre_time_to_positive_ms (turn->was_saved ? pierre_time_add (turn->late, turn->ahead)
                                                     : turn->late);
}

static void
overrule (PierreSpawnerRules *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  if (self->turn != NULL)
    self->turn->overruled = TRUE;

  replace_cycle (self, phase, now, remaining);
}

void
pierre_spawner_rules_set_progress (PierreSpawnerRules *self, const PierreSpawnerProgress *progress)
{
  if (self->pace != NULL)
    self->pace->unspent_ms = 0;

  self->tick.stalled = FALSE;
  self->emit_count = progress->emit_count;
  self->end = pierre_spawner_rules_is_finished (self) ? self->end : PIERRE_END_UNSAID;

  pierre_seat_set_now (self->seat, progress->elapsed);
  overrule (self, progress->phase, progress->elapsed, progress->remaining);

  if (self->turn != NULL)
    self->turn->due = progress->elapsed;
}

void
pierre_spawner_rules_set_remaining (PierreSpawnerRules *self, PierreTime remaining)
{
  overrule (self, PIERRE_PHASE_COUNTING, pierre_seat_get_now (self->seat), remaining);
}

/* A real-time loop that is late has yet to find a cooldown over, but no backlog has built up behind
 * the closed gate. */
void
pierre_spawner_rules_set_active (PierreSpawnerRules *self, gboolean active)
{
  if (active && self->phase == PIERRE_PHASE_COUNTING && is_counting (self) &&
      pierre_seat_get_pacing (self->seat) == PIERRE_PACING_REAL_TIME &&
      pierre_time_is_reached_by (self->deadline, pierre_seat_get_now (self->seat)))
    hold_at_zero (self);

  self->active = active;
}

void
pierre_spawner_rules_set_limit (PierreSpawnerRules *self, guint emit_limit)
{
  PierreTime now = pierre_seat_get_now (self->seat);
  PierreTime remaining = get_remaining (self, now);

  self->emit_limit = emit_limit;
  self->end = pierre_spawner_rules_is_finished (self) ? self->end : PIERRE_END_UNSAID;
  set_phase (self, self->phase, now, remaining);
}

void
pierre_spawner_rules_restart (PierreSpawnerRules *self)
{
  self->triggered = FALSE;
  self->tick.pass = FALSE;
  pierre_pace_set_draws (&self->pace, 0);
  pierre_spawner_rules_set_progress (self, &(PierreSpawnerProgress){ .phase = PIERRE_PHASE_NEW });
}

/* Returns FALSE if the provider itself has called: the answer that it is about to give is then the
 * fresh interval. */
gboolean
pierre_spawner_rules_reset (PierreSpawnerRules *self, const PierreSpawnerHooks *hooks)
{
  PierreSpawnerTurn own_turn = { .hooks = hooks };
  PierreSpawnerTurn *outer_turn = self->turn;
  gboolean was_busy = self->seat->busy;

  overrule (self, PIERRE_PHASE_BETWEEN, pierre_seat_get_now (self->seat), PIERRE_TIME_ZERO);

  if (outer_turn != NULL && outer_turn->in_provider)
    return FALSE;

  self->turn = outer_turn != NULL ? outer_turn : &own_turn;
  self->seat->busy = TRUE;
  begin_cycle (self);
  self->seat->busy = was_busy;
  self->turn = outer_turn;

  return TRUE;
}

/* SPDX-License-Identifier: MIT */

/* The rules of a spawner. A tick by hand and a visit on a timeline are both made of prepare(),
 * emit_once() and announce_end(). */

#include "pierre-spawner-private.h"
#include "tick/pierre-tick-info.h"

static inline gboolean
is_open (const PierreSpawner *self)
{
  return self->active && !self->vetoed;
}

static inline gboolean
can_emit (const PierreSpawner *self)
{
  return self->phase == PIERRE_PHASE_COUNTING && !self->overruled &&
         (is_open (self) || self->pass) && pierre_member_is_due (&self->member);
}

void
pierre_spawner_set_phase (PierreSpawner *self, PierrePhase phase, PierreTime remaining)
{
  self->phase = phase;
  pierre_member_set_remaining (&self->member, remaining,
                               phase == PIERRE_PHASE_COUNTING &&
                                   !pierre_spawner_is_finished (self));
}

static void
hold_at_zero (PierreSpawner *self)
{
  pierre_spawner_set_phase (self, PIERRE_PHASE_READY, PIERRE_TIME_ZERO);
}

static void
begin_tick (gpointer owner)
{
  PierreSpawner *self = owner;

  self->pass = self->triggered;
  self->triggered = FALSE;
  self->asked = FALSE;
  self->stalled = FALSE;
}

static void
ask_gate (PierreSpawner *self)
{
  guint signal = pierre_spawner_signals.query_active;
  gboolean agreed = TRUE;

  /* A blocked handler counts, so that a timeline sees it being unblocked. */
  self->polled = g_signal_has_handler_pending (self, signal, 0, TRUE);
  self->asked = TRUE;

  if (self->polled && g_signal_has_handler_pending (self, signal, 0, FALSE))
    g_signal_emit (self, signal, 0, &agreed);

  self->vetoed = !agreed;
}

static double
ask_interval (PierreSpawner *self)
{
  guint signal = pierre_spawner_signals.next_interval;
  double interval_ms = 0;

  if (!g_signal_has_handler_pending (self, signal, 0, FALSE))
    return pierre_pace_next_interval (&self->pace, self->seed,
                                      pierre_spawner_read_elapsed_ms (self));

  self->asking = TRUE;
  g_signal_emit (self, signal, 0, &interval_ms);
  self->asking = FALSE;

  return interval_ms;
}

/* Begins the next cycle where the last one ended, which carries the overshoot. */
static void
begin_cycle (PierreSpawner *self)
{
  double interval_ms = ask_interval (self);

  /* The provider has rescheduled the spawner itself. */
  if (self->phase != PIERRE_PHASE_BETWEEN)
    return;

  if (interval_ms > 0)
    {
      PierreTime interval = pierre_time_from_ms (MIN (interval_ms, PIERRE_MAX_DURATION_MS));

      pierre_spawner_set_phase (
          self, PIERRE_PHASE_COUNTING,
          pierre_time_add (pierre_member_get_remaining (&self->member), interval));
    }
  else
    {
      hold_at_zero (self);
      self->stalled = self->member.emits > 0;
    }
}

/* What an emit that is due now, or was due before, tells its handlers. */
static PierreEmit
describe_emit (const PierreSpawner *self)
{
  PierreTime remaining = pierre_member_get_remaining (&self->member);

  return (PierreEmit){
    .elapsed = pierre_time_add (pierre_member_get_elapsed (&self->member), remaining),
    .late = pierre_time_subtract (pierre_member_get_rest_of_tick (&self->member), remaining),
  };
}

/* Takes up a cycle that was left open: by saving in a handler, or by an emit limit since raised. */
static void
resume_cycle (PierreSpawner *self)
{
  PierreEmit emit = describe_emit (self);

  self->emit = &emit;
  begin_cycle (self);
  self->emit = NULL;
}

static void
wait_behind_gate (PierreSpawner *self)
{
  gboolean cooling = self->gate_mode == PIERRE_SPAWNER_GATE_MODE_COOLDOWN &&
                     self->phase == PIERRE_PHASE_COUNTING && !pierre_member_is_due (&self->member);

  if (!cooling)
    hold_at_zero (self);
}

/* Looks at the gate, and starts the countdown if it may run. The tick has @rest still to go. */
static void
prepare (PierreSpawner *self, PierreTime rest)
{
  self->overruled = FALSE;

  if (!self->asked && !pierre_spawner_is_finished (self))
    ask_gate (self);

  if (pierre_spawner_is_finished (self))
    return;

  if (self->phase == PIERRE_PHASE_NEW && self->gate_mode == PIERRE_SPAWNER_GATE_MODE_RESET &&
      is_open (self) && !self->overruled)
    {
      self->phase = PIERRE_PHASE_BETWEEN;
      begin_cycle (self);
    }
  else if (self->phase == PIERRE_PHASE_BETWEEN && !self->overruled)
    {
      resume_cycle (self);
    }

  if (self->overruled)
    return;

  if (self->pass)
    self->pass = pierre_time_is_reached_by (pierre_member_get_remaining (&self->member), rest);

  if (!is_open (self) && !self->pass)
    wait_behind_gate (self);
  else if (self->phase != PIERRE_PHASE_COUNTING && !self->stalled)
    pierre_spawner_set_phase (self, PIERRE_PHASE_COUNTING, PIERRE_TIME_ZERO);
}

static void
emit_once (PierreSpawner *self)
{
  PierreEmit emit = describe_emit (self);
  gboolean was_open = is_open (self);

  self->phase = PIERRE_PHASE_BETWEEN;
  self->pass = FALSE;
  self->emit_count += self->emit_count < G_MAXUINT;
  self->member.emits++;
  self->emit = &emit;

  g_signal_emit (self, pierre_spawner_signals.emit, 0);

  if (pierre_spawner_is_finished (self))
    PIERRE_SPAWNER_NOTIFY (self, FINISHED);

  /* The phase has moved on if a handler rescheduled the spawner. */
  if (self->phase == PIERRE_PHASE_BETWEEN && !pierre_spawner_is_finished (self))
    begin_cycle (self);

  if (!was_open && !is_open (self) && !self->overruled && self->phase == PIERRE_PHASE_COUNTING)
    wait_behind_gate (self);

  self->emit = NULL;
}

static void
announce_end (PierreSpawner *self)
{
  if (!pierre_spawner_is_finished (self) || self->exhausted)
    return;

  if (self->phase == PIERRE_PHASE_BETWEEN || !self->overruled)
    pierre_spawner_set_phase (self, PIERRE_PHASE_BETWEEN, PIERRE_TIME_ZERO);

  self->exhausted = TRUE;
  g_signal_emit (self, pierre_spawner_signals.exhausted, 0);
}

static void
visit (gpointer owner)
{
  PierreSpawner *self = owner;

  prepare (self, pierre_member_get_rest_of_tick (&self->member));

  if (can_emit (self))
    emit_once (self);

  announce_end (self);
}

static void
plan (gpointer owner, PierrePlan *plan)
{
  PierreSpawner *self = owner;
  gboolean may_emit = is_open (self) || self->pass;
  gboolean must_ask = self->polled && !self->asked;

  if (pierre_spawner_is_finished (self))
    {
      plan->timed = !self->exhausted;
      plan->next_advance = self->triggered || self->pass;
      plan->finished = self->exhausted;
      return;
    }

  plan->next_advance = self->polled || self->triggered || self->pass || self->stalled;
  plan->timed = must_ask || self->phase != PIERRE_PHASE_READY || (may_emit && !self->stalled);

  if (must_ask || self->phase != PIERRE_PHASE_COUNTING)
    return;

  plan->wait = pierre_member_get_remaining (&self->member);

  /* The gate has been closed, which zeroes the countdown as soon as time moves on. */
  if (!may_emit && self->gate_mode == PIERRE_SPAWNER_GATE_MODE_RESET)
    {
      plan->wait = pierre_time_min (
          plan->wait, pierre_time_add (PIERRE_TIME_NANOSECOND, PIERRE_TIME_NANOSECOND));
      plan->next_advance = TRUE;
    }
}

const PierreMemberFuncs pierre_spawner_member_funcs = { begin_tick, visit, plan };

/* Has a timeline look for a query-active handler on the spawner's first tick there. */
void
pierre_spawner_expect_gate (PierreSpawner *self)
{
  self->polled = TRUE;
  self->asked = FALSE;
}

static guint
tick_by_hand (PierreSpawner *self, PierreTime dt)
{
  PierreMember *member = &self->member;

  pierre_member_begin_tick (member);
  prepare (self, dt);

  if (!self->overruled)
    pierre_member_pass_time (member, dt);
  else if (self->phase != PIERRE_PHASE_NEW)
    pierre_member_set_elapsed (member, pierre_time_add (pierre_member_get_elapsed (member), dt));

  while (can_emit (self) && member->emits < PIERRE_MAX_EMITS && member->schedule == NULL)
    emit_once (self);

  /* No backlog builds up behind a closed gate. */
  if (!is_open (self) && !self->overruled && pierre_member_is_due (member))
    hold_at_zero (self);

  announce_end (self);

  return member->emits;
}

/* What time and emits change, for telling afterwards what to notify. */
typedef struct
{
  PierreTime remaining;
  PierreTime elapsed;
  guint emit_count;
} Progress;

static inline Progress
get_progress (const PierreSpawner *self)
{
  return (Progress){ pierre_member_get_remaining (&self->member),
                     pierre_member_get_elapsed (&self->member), self->emit_count };
}

/* The caller holds a reference. */
static void
notify_progress (PierreSpawner *self, const Progress *before)
{
  Progress after = get_progress (self);

  if (!pierre_time_equal (before->remaining, after.remaining))
    PIERRE_SPAWNER_NOTIFY (self, REMAINING_MS);

  if (!pierre_time_equal (before->elapsed, after.elapsed))
    PIERRE_SPAWNER_NOTIFY (self, ELAPSED_MS);

  if (before->emit_count != after.emit_count)
    PIERRE_SPAWNER_NOTIFY (self, EMIT_COUNT);
}

/* Replaces all progress, and has the last word over the tick that may be under way. */
void
pierre_spawner_set_progress (PierreSpawner *self,
                             PierrePhase phase,
                             PierreTime remaining,
                             PierreTime elapsed,
                             guint emit_count)
{
  Progress before = get_progress (self);
  gboolean was_finished = pierre_spawner_is_finished (self);

  g_object_ref (self);

  self->overruled = TRUE;
  self->stalled = FALSE;
  self->emit_count = emit_count;
  self->exhausted &= pierre_spawner_is_finished (self);
  pierre_spawner_set_phase (self, phase, remaining);
  pierre_member_set_elapsed (&self->member, elapsed);
  pierre_member_changed (&self->member);

  if (self->emit != NULL)
    self->emit->elapsed = elapsed;

  if (was_finished != pierre_spawner_is_finished (self))
    PIERRE_SPAWNER_NOTIFY (self, FINISHED);

  notify_progress (self, &before);
  g_object_unref (self);
}

/**
 * pierre_spawner_tick:
 * @self: a spawner that is on no timeline
 * @dt_ms: the time that has passed
 *
 * Advances @self, and emits [signal@Spawner::emit] once for each interval that has elapsed.
 *
 * One tick emits at most 10,000 times. The rest stays as a negative
 * [property@Spawner:remaining-ms], for later ticks.
 *
 * Returns: the number of emits
 */
guint
pierre_spawner_tick (PierreSpawner *self, double dt_ms)
{
  Progress before;
  guint emits;

  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  if (!pierre_member_check_tick (&self->member, G_STRFUNC, &dt_ms))
    return 0;

  g_object_ref (self);
  self->member.busy = TRUE;

  before = get_progress (self);
  emits = tick_by_hand (self, pierre_time_from_ms (dt_ms));
  notify_progress (self, &before);

  self->member.busy = FALSE;
  pierre_member_changed (&self->member);
  g_object_unref (self);

  return emits;
}

/**
 * pierre_spawner_trigger:
 * @self: a spawner
 *
 * Lets one emit through a closed gate on the next tick, if one is due by the end of that tick.
 *
 * Call it when a key goes down, so that a tap between two ticks is not lost.
 */
void
pierre_spawner_trigger (PierreSpawner *self)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  /* An advance that is under way is not the next tick. */
  pierre_member_catch_up (&self->member);

  self->triggered = TRUE;
  pierre_member_changed (&self->member);
}

/**
 * pierre_spawner_reset:
 * @self: a spawner
 *
 * Reschedules @self with a fresh interval. To choose the time, set
 * [property@Spawner:remaining-ms].
 */
void
pierre_spawner_reset (PierreSpawner *self)
{
  Progress before;

  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  g_object_ref (self);
  pierre_member_catch_up (&self->member);
  before = get_progress (self);

  self->overruled = TRUE;
  pierre_spawner_set_phase (self, PIERRE_PHASE_BETWEEN, PIERRE_TIME_ZERO);

  /* When the provider itself resets, the answer it is about to give is the fresh interval. */
  if (!self->asking)
    {
      gboolean was_busy = self->member.busy;

      self->member.busy = TRUE;
      begin_cycle (self);
      self->member.busy = was_busy;

      pierre_member_changed (&self->member);
      notify_progress (self, &before);
    }

  g_object_unref (self);
}

/**
 * pierre_spawner_restart:
 * @self: a spawner
 *
 * Makes @self as new, keeping its configuration: unscheduled, with no emits, no elapsed time and
 * no trigger, and with its jitter sequence at the start.
 */
void
pierre_spawner_restart (PierreSpawner *self)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  self->pace.draws = 0;
  self->triggered = FALSE;
  self->pass = FALSE;
  pierre_spawner_set_progress (self, PIERRE_PHASE_NEW, PIERRE_TIME_ZERO, PIERRE_TIME_ZERO, 0);
}

/* SPDX-License-Identifier: MIT */

#include "pierre-game-clock-private.h"

#include <math.h>

#include "base/pierre-time.h"

#define USUAL_REFRESH_MS (1000.0 / 60)

/* In one frame. */
#define MAX_RESTORED_STEPS 10000

void
pierre_game_clock_init (PierreGameClock *self)
{
  *self = (PierreGameClock){
    .stepper = PIERRE_STEPPER_INIT,
    .time_scale = 1,
    .requests = g_array_new (FALSE, FALSE, sizeof (PierreFrameRequest)),
  };
}

void
pierre_game_clock_clear (PierreGameClock *self)
{
  g_clear_pointer (&self->requests, g_array_unref);
}

/* Fast-forward needs more steps in a frame, or the cap would cancel it. So do frames that are far
 * apart on purpose. A higher cap of earlier settings is only for the steps slept under them. */
static guint
get_step_cap (const PierreGameClock *self, PierreFrameCause cause)
{
  double cap = ceil (self->stepper.max_steps * MAX (self->time_scale, 1));

  if (cause == PIERRE_FRAME_FROM_SOURCE)
    {
      cap += ceil (self->intended_frame_ms * self->time_scale / self->stepper.step_ms);
      cap = MAX (cap, MIN (self->slept.step_cap, cap + floor (self->slept.steps)));
    }

  return (guint) MIN (cap, G_MAXUINT);
}

static gint64
get_budget_end_us (const PierreGameClock *self, PierreFrameCause cause)
{
  double intended_ms = MAX (self->intended_frame_ms, self->slept.intended_frame_ms);

  if (cause != PIERRE_FRAME_FROM_SOURCE || self->step_budget_ms == 0)
    return 0;

  return pierre_tick_source_read_us (self->source) +
         (gint64) ceil (MAX (self->step_budget_ms, intended_ms) * 1000);
}

static gboolean
is_over_budget (const PierreGameClock *self)
{
  return self->frame.budget_ends_us != 0 &&
         pierre_tick_source_read_us (self->source) >= self->frame.budget_ends_us;
}

static guint
count_requests (const PierreGameClock *self)
{
  return self->requests->len - self->next_request;
}

static void
forget_requests (PierreGameClock *self)
{
  g_array_set_size (self->requests, 0);
  self->next_request = 0;
}

void
pierre_game_clock_begin_frame (PierreGameClock *self, PierreFrameCause cause, double ms)
{
  PierreFrameRequest request = { cause, ms };

  if (cause == PIERRE_FRAME_FROM_SOURCE)
    {
      request.ms = MAX (ms - self->slept.real_ms, 0);
      self->slept.real_ms = 0;
    }

  /* A damaged count of steps must not freeze the game. */
  if (self->cap_restored_steps)
    pierre_stepper_drop_steps_beyond (&self->stepper, get_step_cap (self, cause));

  self->cap_restored_steps = FALSE;
  g_array_append_val (self->requests, request);

  self->frame.phase = PIERRE_FRAME_STEPPING;
  self->frame.cause = cause;
  self->frame.steps_run = 0;
  self->frame.budget_ends_us = get_budget_end_us (self, cause);
}

/* Smoothing would hold back a step that the loop has woken for. */
static void
add_source_frame (PierreGameClock *self, double real_ms)
{
  double game_ms = self->slept.steps * self->stepper.step_ms + real_ms * self->time_scale;
  guint cap = get_step_cap (self, PIERRE_FRAME_FROM_SOURCE);

  self->slept = (PierreSleptTime){ .real_ms = self->slept.real_ms };
  game_ms = MIN (game_ms, PIERRE_MAX_DURATION_MS * PIERRE_MAX_TIME_SCALE);

  if (self->sleeps_until_step)
    pierre_stepper_add_exactly (&self->stepper, game_ms, cap);
  else
    pierre_stepper_add_frame (&self->stepper, game_ms, cap);
}

static void
cut_into_steps (PierreGameClock *self, PierreFrameRequest request)
{
  if (request.cause == PIERRE_FRAME_STEP_ONCE)
    pierre_stepper_add_one_step (&self->stepper);
  else if (request.cause == PIERRE_FRAME_RUN_FOR)
    pierre_stepper_add_exactly (&self->stepper, request.ms, G_MAXUINT);
  else if (request.cause == PIERRE_FRAME_FROM_SOURCE)
    add_source_frame (self, request.ms);
  else
    pierre_stepper_add_frame (&self->stepper, request.ms * self->time_scale,
                              get_step_cap (self, request.cause));
}

/* Turns the oldest request into steps. Returns whether there was one. */
static gboolean
take_request (PierreGameClock *self)
{
  if (count_requests (self) == 0)
    return FALSE;

  cut_into_steps (self, g_array_index (self->requests, PierreFrameRequest, self->next_request++));

  if (count_requests (self) == 0)
    forget_requests (self);

  return TRUE;
}

/* Drops the steps of the frame that is under way. Its request is the last, so whatever is owed ahead
 * of that is restored work, and stays. */
static void
drop_own_steps (PierreGameClock *self)
{
  PierreOwedSteps restored = { 0 };

  if (count_requests (self) > 0)
    {
      guint last = self->requests->len - 1;

      restored = self->stepper.frame;
      cut_into_steps (self, g_array_index (self->requests, PierreFrameRequest, last));
      g_array_set_size (self->requests, last);
    }

  pierre_stepper_drop_steps_beyond (&self->stepper, 0);
  self->stepper.frame = restored;
}

/* Restored steps come first in a frame, for as long as its own request waits behind them. */
static gboolean
has_too_many_restored_steps (const PierreGameClock *self)
{
  return self->frame.steps_run >= MAX_RESTORED_STEPS && count_requests (self) > 0 &&
         self->stepper.frame.steps_owed > 0;
}

/* Every frame gets somewhere: by a step, or by a restored request that is too short for one. */
static gboolean
find_step (PierreGameClock *self)
{
  gboolean may_end = self->frame.steps_run > 0;

  if (self->frame.cause == PIERRE_FRAME_STEP_ONCE && may_end)
    return FALSE;

  while (!(may_end && is_over_budget (self)) && !has_too_many_restored_steps (self))
    {
      if (pierre_stepper_take_step (&self->stepper))
        return TRUE;

      if (!take_request (self))
        return FALSE;

      may_end = self->stepper.frame.steps_owed == 0 && count_requests (self) > 1;
    }

  /* The game time of run_for() is never dropped, so it joins what is owed. */
  if (self->frame.cause != PIERRE_FRAME_RUN_FOR)
    drop_own_steps (self);

  return FALSE;
}

static void
stop_stepping (PierreGameClock *self)
{
  if (self->frame.phase == PIERRE_FRAME_STEPPING)
    self->frame.phase = PIERRE_FRAME_CLOSING;
}

/* Returns whether the frame under way has another step to run. */
gboolean
pierre_game_clock_take_step (PierreGameClock *self, double *step_ms)
{
  if (self->frame.phase != PIERRE_FRAME_STEPPING || !find_step (self))
    {
      stop_stepping (self);
      return FALSE;
    }

  self->frame.steps_run += self->frame.steps_run < G_MAXUINT;
  *step_ms = self->stepper.frame.step_ms;

  return TRUE;
}

/* Cancels the rest of the frame under way. Restored steps that no frame has begun to run stay. */
void
pierre_game_clock_cancel_steps (PierreGameClock *self)
{
  if (self->frame.phase != PIERRE_FRAME_STEPPING)
    return;

  pierre_stepper_cancel_steps (&self->stepper);
  forget_requests (self);
  stop_stepping (self);
}

/* Returns how many steps the frame ran. */
guint
pierre_game_clock_end_frame (PierreGameClock *self)
{
  self->frame.phase = PIERRE_FRAME_NONE;

  return self->frame.steps_run;
}

gboolean
pierre_game_clock_sleeps (const PierreGameClock *self)
{
  return self->sleeps_until_step || self->intended_frame_ms > 0;
}

static gboolean
owes_steps (const PierreGameClock *self)
{
  return self->stepper.frame.steps_owed > 0 || count_requests (self) > 0;
}

/* Values, under the present settings, the first @pending_ms of the source's next frame. */
void
pierre_game_clock_count_slept (PierreGameClock *self, double pending_ms)
{
  PierreSleptTime *slept = &self->slept;

  if (pending_ms <= slept->real_ms)
    return;

  slept->steps += (pending_ms - slept->real_ms) * self->time_scale / self->stepper.step_ms;
  slept->real_ms = pending_ms;
  slept->step_cap = get_step_cap (self, PIERRE_FRAME_FROM_SOURCE);
  slept->intended_frame_ms = MAX (slept->intended_frame_ms, self->intended_frame_ms);
}

static gboolean
steps_outpace_frames (const PierreGameClock *self)
{
  return self->stepper.step_ms < MAX (self->intended_frame_ms, USUAL_REFRESH_MS) * self->time_scale;
}

/* Whether the loop is part of the way through a step that it has to wait for. If steps come faster
 * than frames, the share of a step that is left over is mere chance. */
static gboolean
waits_for_step (const PierreGameClock *self)
{
  return !steps_outpace_frames (self) &&
         pierre_stepper_get_alpha (&self->stepper) + self->slept.steps < 1;
}

/* Time that no step has used keeps its share of a step. But stretching whole steps to a greater
 * length would make up time, so then it keeps its milliseconds. */
void
pierre_game_clock_set_step_ms (PierreGameClock *self, double step_ms)
{
  gboolean keeps_ms = step_ms > self->stepper.step_ms && !waits_for_step (self);
  PierreTime partial = self->stepper.partial;

  if (keeps_ms)
    self->slept.steps *= self->stepper.step_ms / step_ms;

  pierre_stepper_set_step_ms (&self->stepper, step_ms);

  /* A loop that draws between its steps keeps alpha, or the picture would jump. */
  if (keeps_ms && self->sleeps_until_step)
    self->stepper.partial = partial;
}

/* A loop that is awake gives all the time since its last frame the new scale. One that sleeps until a
 * step must run no more steps than that. So only its wait for a step keeps an old scale that was
 * higher, and not the time in which it was waiting for a frame. */
void
pierre_game_clock_set_time_scale (PierreGameClock *self, double time_scale)
{
  if (self->sleeps_until_step && self->intended_frame_ms == 0 && time_scale < self->time_scale)
    {
      double wait = steps_outpace_frames (self) ? 0 : 1 - pierre_stepper_get_alpha (&self->stepper);

      self->slept.steps -= MAX (self->slept.steps - wait, 0) * (1 - time_scale / self->time_scale);
    }

  self->time_scale = time_scale;
}

/* For a copy that is to be saved: turns the time slept into steps owed and a partial step. */
void
pierre_game_clock_cut_slept (PierreGameClock *self)
{
  if (self->slept.steps == 0 || owes_steps (self))
    return;

  add_source_frame (self, 0);
  self->cap_restored_steps = FALSE;
}

/* The least that a frame from the source must carry to be wanted. It is infinite if the loop sleeps
 * until a step, and game time stands still. */
double
pierre_game_clock_get_min_frame_ms (const PierreGameClock *self)
{
  const PierreStepper *stepper = &self->stepper;
  double lacking_ms;

  if (!self->sleeps_until_step || owes_steps (self))
    return 0;

  lacking_ms = (1 - self->slept.steps) * stepper->step_ms - pierre_time_to_ms (stepper->partial);

  if (lacking_ms <= 0)
    return 0;

  return lacking_ms <= PIERRE_MAX_DURATION_MS * self->time_scale
             ? self->slept.real_ms + lacking_ms / self->time_scale
             : INFINITY;
}

/* The time slept belongs to the game that ends, so it is worth nothing. */
void
pierre_game_clock_reset (PierreGameClock *self)
{
  self->slept.steps = 0;
  pierre_stepper_reset (&self->stepper);
  forget_requests (self);
  stop_stepping (self);
}

/* Takes over all that saved state holds. What @saved owes is left for the next frame. */
void
pierre_game_clock_restore (PierreGameClock *self, const PierreGameClock *saved)
{
  pierre_game_clock_reset (self);

  self->stepper = saved->stepper;
  self->time_scale = saved->time_scale;
  self->cap_restored_steps = saved->cap_restored_steps;
  g_array_append_vals (self->requests, saved->requests->data, saved->requests->len);
}

/* Whether more steps are rightly owed than the cap allows: in run_for(), or after a handler has
 * lowered the cap or the time scale. */
gboolean
pierre_game_clock_owes_beyond_cap (const PierreGameClock *self)
{
  return !self->cap_restored_steps &&
         self->stepper.frame.steps_owed > get_step_cap (self, PIERRE_FRAME_ADVANCE);
}

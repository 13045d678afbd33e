/* SPDX-License-Identifier: MIT */

#include "pierre-game-clock-private.h"

#include <math.h>

#include "base/pierre-time.h"

/* The most steps from a restored state that one frame runs. */
#define MAX_RESTORED_STEPS 10000

void
pierre_game_clock_init (PierreGameClock *self)
{
  *self = (PierreGameClock){ .stepper = PIERRE_STEPPER_INIT, .time_scale = 1 };
  pierre_frame_queue_init (&self->requests);
}

void
pierre_game_clock_clear (PierreGameClock *self)
{
  pierre_frame_queue_clear (&self->requests);
}

/* Fast-forward needs more steps in a frame, or the cap would cancel it. */
static double
get_scaled_cap (const PierreGameClock *self)
{
  return ceil (self->stepper.max_steps * MAX (self->time_scale, 1));
}

static guint
get_step_cap (const PierreGameClock *self, PierreFrameCause cause)
{
  double cap = get_scaled_cap (self);

  if (cause == PIERRE_FRAME_FROM_SOURCE)
    cap = pierre_frame_sleep_raise_step_cap (&self->sleep, &self->stepper, self->time_scale, cap);

  return (guint) MIN (cap, G_MAXUINT);
}

static gint64
get_budget_end_us (const PierreGameClock *self, PierreFrameCause cause)
{
  if (cause != PIERRE_FRAME_FROM_SOURCE || self->step_budget_ms == 0)
    return 0;

  return pierre_tick_source_read_us (self->source) +
         (gint64) ceil (pierre_frame_sleep_raise_budget_ms (&self->sleep, self->step_budget_ms) *
                        1000);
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
  return pierre_frame_queue_get_length (&self->requests);
}

void
pierre_game_clock_begin_frame (PierreGameClock *self, PierreFrameCause cause, double ms)
{
  if (cause == PIERRE_FRAME_FROM_SOURCE)
    ms = pierre_frame_sleep_deduct (&self->sleep, ms);

  /* A damaged count of steps must not freeze the game. */
  if (self->cap_restored_steps)
    pierre_stepper_drop_steps_beyond (&self->stepper, get_step_cap (self, cause));

  self->cap_restored_steps = FALSE;
  pierre_frame_queue_push (&self->requests, (PierreFrameRequest){ cause, ms });

  self->frame.phase = PIERRE_FRAME_STEPPING;
  self->frame.cause = cause;
  self->frame.steps_run = 0;
  self->frame.budget_ends_us = get_budget_end_us (self, cause);
}

/* A loop that sleeps until a step does not smooth, or it could hold back the very step that it woke
 * for. */
static void
add_source_frame (PierreGameClock *self, double real_ms)
{
  guint cap = get_step_cap (self, PIERRE_FRAME_FROM_SOURCE);
  double game_ms = pierre_frame_sleep_take_steps (&self->sleep) * self->stepper.step_ms +
                   real_ms * self->time_scale;

  game_ms = MIN (game_ms, PIERRE_MAX_DURATION_MS * PIERRE_MAX_TIME_SCALE);

  if (self->sleep.until_step)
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

/* Drops the steps of the frame that is under way. Its request is the last, so whatever is owed ahead
 * of that is restored work, and stays. */
static void
drop_own_steps (PierreGameClock *self)
{
  PierreOwedSteps restored = { 0 };

  if (count_requests (self) > 0)
    {
      restored = self->stepper.frame;
      cut_into_steps (self, pierre_frame_queue_pop_newest (&self->requests));
    }

  pierre_stepper_drop_steps_beyond (&self->stepper, 0);
  self->stepper.frame = restored;
}

/* The steps owed are restored ones for as long as the frame's own request is still in the queue. */
static gboolean
has_too_many_restored_steps (const PierreGameClock *self)
{
  return self->frame.steps_run >= MAX_RESTORED_STEPS && count_requests (self) > 0 &&
         self->stepper.frame.steps_owed > 0;
}

/* Even over its budget, a frame runs one step, or uses up one restored request that is too short for
 * a step. Otherwise a slow machine would never get through them. */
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

      if (count_requests (self) == 0)
        return FALSE;

      cut_into_steps (self, pierre_frame_queue_pop_oldest (&self->requests));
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
  pierre_frame_queue_remove_all (&self->requests);
  stop_stepping (self);
}

/* Returns how many steps the frame ran. */
guint
pierre_game_clock_end_frame (PierreGameClock *self)
{
  self->frame.phase = PIERRE_FRAME_NONE;

  return self->frame.steps_run;
}

static gboolean
owes_steps (const PierreGameClock *self)
{
  return self->stepper.frame.steps_owed > 0 || count_requests (self) > 0;
}

/* Comes before a change of settings, for a loop that has slept for @pending_ms since its last frame. */
void
pierre_game_clock_count_slept (PierreGameClock *self, double pending_ms)
{
  pierre_frame_sleep_count (&self->sleep, &self->stepper, self->time_scale, pending_ms,
                            get_scaled_cap (self));
}

void
pierre_game_clock_set_step_ms (PierreGameClock *self, double step_ms)
{
  pierre_frame_sleep_change_step (&self->sleep, &self->stepper, self->time_scale, step_ms);
}

void
pierre_game_clock_set_time_scale (PierreGameClock *self, double time_scale)
{
  pierre_frame_sleep_change_scale (&self->sleep, &self->stepper, self->time_scale, time_scale);
  self->time_scale = time_scale;
}

/* For a copy that is to be saved: turns the time slept into steps owed and a partial step. */
void
pierre_game_clock_cut_slept (PierreGameClock *self)
{
  if (self->sleep.slept.steps == 0 || owes_steps (self))
    return;

  add_source_frame (self, 0);
  self->cap_restored_steps = FALSE;
}

/* The least time that a frame from the source must carry to be wanted. */
double
pierre_game_clock_get_min_frame_ms (const PierreGameClock *self)
{
  if (!self->sleep.until_step || owes_steps (self))
    return 0;

  return pierre_frame_sleep_get_min_frame_ms (&self->sleep, &self->stepper, self->time_scale);
}

/* The time slept belongs to the game that ends, so it is worth nothing. */
void
pierre_game_clock_reset (PierreGameClock *self)
{
  self->sleep.slept.steps = 0;
  pierre_stepper_reset (&self->stepper);
  pierre_frame_queue_remove_all (&self->requests);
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
  pierre_frame_queue_push_all (&self->requests, &saved->requests);
}

/* Whether more steps are rightly owed than the cap allows: in run_for(), or after a handler has
 * lowered the cap or the time scale. */
gboolean
pierre_game_clock_owes_beyond_cap (const PierreGameClock *self)
{
  return !self->cap_restored_steps &&
         self->stepper.frame.steps_owed > get_step_cap (self, PIERRE_FRAME_ADVANCE);
}

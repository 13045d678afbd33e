/* SPDX-License-Identifier: MIT */

#include "pierre-frame-sleep-private.h"

#include <math.h>

#include "base/pierre-time.h"

#define USUAL_REFRESH_MS (1000.0 / 60)

gboolean
pierre_frame_sleep_is_on (const PierreFrameSleep *self)
{
  return self->until_step || self->intended_frame_ms > 0;
}

/* Frames that are far apart on purpose need more steps each than @cap. If the old settings had a
 * higher cap, that is only for the steps that were slept under them. */
double
pierre_frame_sleep_raise_step_cap (const PierreFrameSleep *self,
                                   const PierreStepper *stepper,
                                   double time_scale,
                                   double cap)
{
  cap += ceil (self->intended_frame_ms * time_scale / stepper->step_ms);

  return MAX (cap, MIN (self->slept.step_cap, cap + floor (self->slept.steps)));
}

/* A frame may spend as long on its steps as the frames are meant to be apart. */
double
pierre_frame_sleep_raise_budget_ms (const PierreFrameSleep *self, double budget_ms)
{
  return MAX (budget_ms, MAX (self->intended_frame_ms, self->slept.intended_frame_ms));
}

/* Returns the part of a frame's time that has not been turned into steps already. */
double
pierre_frame_sleep_deduct (PierreFrameSleep *self, double frame_ms)
{
  double rest_ms = MAX (frame_ms - self->slept.real_ms, 0);

  self->slept.real_ms = 0;

  return rest_ms;
}

/* Returns those steps, and forgets them. */
double
pierre_frame_sleep_take_steps (PierreFrameSleep *self)
{
  double steps = self->slept.steps;

  self->slept.steps = self->slept.intended_frame_ms = 0;
  self->slept.step_cap = 0;

  return steps;
}

/* The least time that the next frame must carry to complete a step. It is infinite if game time
 * stands still. */
double
pierre_frame_sleep_get_min_frame_ms (const PierreFrameSleep *self,
                                     const PierreStepper *stepper,
                                     double time_scale)
{
  double lacking_ms =
      (1 - self->slept.steps) * stepper->step_ms - pierre_time_to_ms (stepper->partial);

  if (lacking_ms <= 0)
    return 0;

  return lacking_ms <= PIERRE_MAX_DURATION_MS * time_scale
             ? self->slept.real_ms + lacking_ms / time_scale
             : INFINITY;
}

/* Turns the first @pending_ms of the next frame into steps, under the present settings, of which @cap
 * is the step cap. */
void
pierre_frame_sleep_count (PierreFrameSleep *self,
                          const PierreStepper *stepper,
                          double time_scale,
                          double pending_ms,
                          double cap)
{
  if (pending_ms <= self->slept.real_ms)
    return;

  self->slept.steps += (pending_ms - self->slept.real_ms) * time_scale / stepper->step_ms;
  self->slept.real_ms = pending_ms;
  self->slept.step_cap =
      (guint) MIN (pierre_frame_sleep_raise_step_cap (self, stepper, time_scale, cap), G_MAXUINT);
  self->slept.intended_frame_ms = MAX (self->slept.intended_frame_ms, self->intended_frame_ms);
}

/* The share of a step that the loop has yet to wait for. That is none if steps come faster than
 * frames, since it then waits for a frame, and the partial step is mere chance. */
static double
get_share_to_wait (const PierreFrameSleep *self, const PierreStepper *stepper, double time_scale)
{
  if (stepper->step_ms < MAX (self->intended_frame_ms, USUAL_REFRESH_MS) * time_scale)
    return 0;

  return 1 - pierre_stepper_get_alpha (stepper);
}

/* Gives @stepper a new length of step. Time that no step has used stays the same share of a step. But
 * to stretch whole steps to a greater length would make up time, so those keep their milliseconds. */
void
pierre_frame_sleep_change_step (PierreFrameSleep *self,
                                PierreStepper *stepper,
                                double time_scale,
                                double step_ms)
{
  gboolean waits_for_step = get_share_to_wait (self, stepper, time_scale) > 0 &&
                            pierre_stepper_get_alpha (stepper) + self->slept.steps < 1;
  gboolean keeps_ms = step_ms > stepper->step_ms && !waits_for_step;
  PierreTime partial = stepper->partial;

  if (keeps_ms)
    self->slept.steps *= stepper->step_ms / step_ms;

  pierre_stepper_set_step_ms (stepper, step_ms);

  /* A loop that draws between its steps keeps alpha, or the picture would jump. */
  if (keeps_ms && self->until_step)
    stepper->partial = partial;
}

/* A loop that is awake gives all the time since its last frame the new scale, and one that sleeps until
 * a step must run no more steps than that one would. So when the scale drops, the old one counts only
 * up to the next step. */
void
pierre_frame_sleep_change_scale (PierreFrameSleep *self,
                                 const PierreStepper *stepper,
                                 double time_scale,
                                 double new_scale)
{
  if (self->until_step && self->intended_frame_ms == 0 && new_scale < time_scale)
    self->slept.steps -=
        MAX (self->slept.steps - get_share_to_wait (self, stepper, time_scale), 0) *
        (1 - new_scale / time_scale);
}

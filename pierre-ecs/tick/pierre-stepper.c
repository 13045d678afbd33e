/* SPDX-License-Identifier: MIT */

#include "pierre-stepper-private.h"

static void
owe_steps (PierreStepper *self, guint64 steps, guint cap)
{
  self->frame.steps_owed = (guint) MIN (steps, cap);

  if (steps > cap)
    {
      double excess_ms = (double) (steps - cap) * self->frame.step_ms;
      PierreTime excess = pierre_time_from_ms (MIN (excess_ms, PIERRE_MAX_TOTAL_MS));

      self->dropped =
          pierre_time_min (pierre_time_add (self->dropped, excess), PIERRE_TIME_MAX_TOTAL);
    }
}

static void
cut_into_steps (PierreStepper *self, PierreTime time, guint cap)
{
  PierreTime step = pierre_time_from_ms (self->step_ms);

  self->partial = pierre_time_add (self->partial, time);
  self->frame.step_ms = self->step_ms;
  owe_steps (self, pierre_time_take_periods (&self->partial, step), cap);
}

/* Adds measured time, which may be smoothed, and drops the steps beyond @cap. */
void
pierre_stepper_add_frame (PierreStepper *self, double delta_ms, guint cap)
{
  PierreTime delta = self->smoothing
                         ? pierre_smoother_filter (&self->smoother, delta_ms, self->step_ms)
                         : pierre_smoother_bypass (&self->smoother, delta_ms);

  cut_into_steps (self, delta, cap);
}

/* Adds time that is never smoothed, and drops the steps beyond @cap. */
void
pierre_stepper_add_exactly (PierreStepper *self, double ms, guint cap)
{
  cut_into_steps (self, pierre_time_from_ms (ms), cap);
}

void
pierre_stepper_add_one_step (PierreStepper *self)
{
  self->frame.step_ms = self->step_ms;
  self->frame.steps_owed = 1;
}

/* Returns whether a step was owed. Its length is that of the frame's steps. */
gboolean
pierre_stepper_take_step (PierreStepper *self)
{
  if (self->frame.steps_owed == 0)
    return FALSE;

  self->frame.steps_owed--;

  return TRUE;
}

void
pierre_stepper_drop_steps_beyond (PierreStepper *self, guint cap)
{
  owe_steps (self, self->frame.steps_owed, cap);
}

/* Unlike dropped steps, cancelled ones are counted nowhere. */
void
pierre_stepper_cancel_steps (PierreStepper *self)
{
  self->frame.steps_owed = 0;
}

/* Keeps the settings, and forgets all else. */
void
pierre_stepper_reset (PierreStepper *self)
{
  *self = (PierreStepper){
    .step_ms = self->step_ms,
    .max_steps = self->max_steps,
    .smoothing = self->smoothing,
  };
}

/* What is left over keeps its share of a step, so that the picture does not jump. */
void
pierre_stepper_set_step_ms (PierreStepper *self, double step_ms)
{
  double bank_in_steps = pierre_time_to_ms (self->smoother.bank) / self->step_ms;

  self->partial = pierre_time_from_ms (pierre_stepper_get_alpha (self) * step_ms);
  self->smoother.bank = pierre_time_from_ms (bank_in_steps * step_ms);
  self->step_ms = step_ms;
}

double
pierre_stepper_get_alpha (const PierreStepper *self)
{
  double alpha = pierre_time_to_positive_ms (self->partial) / self->step_ms;

  return MIN (alpha, PIERRE_MAX_ALPHA);
}

PierreStepperReading
pierre_stepper_read (const PierreStepper *self)
{
  return (PierreStepperReading){ pierre_stepper_get_alpha (self), self->dropped };
}

/* Notifies those of the owner's two properties that differ from @before. The caller holds a
 * reference to @owner. */
void
pierre_stepper_notify_changes (const PierreStepper *self,
                               PierreStepperReading before,
                               gpointer owner,
                               GParamSpec *alpha,
                               GParamSpec *dropped)
{
  if (before.alpha != pierre_stepper_get_alpha (self))
    g_object_notify_by_pspec (owner, alpha);

  if (!pierre_time_equal (before.dropped, self->dropped))
    g_object_notify_by_pspec (owner, dropped);
}

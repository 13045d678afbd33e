/* SPDX-License-Identifier: MIT */

#pragma once

#include "tick/pierre-stepper-private.h"

/* How a game loop sleeps between the frames of its source, as under a max-fps.
 *
 * Its settings may change in the middle of a long sleep. The time before the change is then turned
 * into steps under the old settings, and taken off the next frame, which carries the whole sleep. */
typedef struct
{
  double intended_frame_ms; /* how far apart the frames are on purpose, or 0 */
  gboolean until_step;      /* a frame comes only when a step is owed */

  /* The time before the last change of settings. */
  struct
  {
    double real_ms;
    double steps; /* what it is worth, with any fraction of a step */

    /* The most that the old settings allowed a frame. */
    guint step_cap;
    double intended_frame_ms;
  } slept;
} PierreFrameSleep;

gboolean pierre_frame_sleep_is_on (const PierreFrameSleep *self);

/* For a frame from the source. In each call, @stepper and @time_scale are the loop's. */
double pierre_frame_sleep_raise_step_cap (const PierreFrameSleep *self,
                                          const PierreStepper *stepper,
                                          double time_scale,
                                          double cap);
double pierre_frame_sleep_raise_budget_ms (const PierreFrameSleep *self, double budget_ms);
double pierre_frame_sleep_deduct (PierreFrameSleep *self, double frame_ms);
double pierre_frame_sleep_take_steps (PierreFrameSleep *self);
double pierre_frame_sleep_get_min_frame_ms (const PierreFrameSleep *self,
                                            const PierreStepper *stepper,
                                            double time_scale);

/* For a change of settings. */
void pierre_frame_sleep_count (PierreFrameSleep *self,
                               const PierreStepper *stepper,
                               double time_scale,
                               double pending_ms,
                               double cap);
void pierre_frame_sleep_change_step (PierreFrameSleep *self,
                                     PierreStepper *stepper,
                                     double time_scale,
                                     double step_ms);
void pierre_frame_sleep_change_scale (PierreFrameSleep *self,
                                      const PierreStepper *stepper,
                                      double time_scale,
                                      double new_scale);

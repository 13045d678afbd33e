/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>

#include "pierre-smoother-private.h"

#define PIERRE_DEFAULT_MAX_STEPS 8
#define PIERRE_MAX_ALPHA (1 - DBL_EPSILON / 2)

/* Steps keep the length that they were cut to. */
typedef struct
{
  guint steps_owed;
  double step_ms;
} PierreOwedSteps;

/* Cuts time into steps of one length. Its owner adds a frame's time, and then takes the steps one
 * by one. All of them are cut before the first is taken, so handlers see the final alpha. */
typedef struct
{
  double step_ms;
  guint max_steps;
  gboolean smoothing;

  PierreTime partial; /* the time that is left over, short of a step */
  PierreTime dropped;
  PierreSmoother smoother;

  PierreOwedSteps frame; /* of the frame under way */
} PierreStepper;

#define PIERRE_STEPPER_INIT \
  ((PierreStepper){ .step_ms = PIERRE_DEFAULT_STEP_MS, .max_steps = PIERRE_DEFAULT_MAX_STEPS })

/* Each of these begins a frame, so no steps may be owed. */
void pierre_stepper_add_frame (PierreStepper *self, double delta_ms, guint cap);
void pierre_stepper_add_exactly (PierreStepper *self, double ms, guint cap);
void pierre_stepper_add_one_step (PierreStepper *self);

gboolean pierre_stepper_take_step (PierreStepper *self);
void pierre_stepper_drop_steps_beyond (PierreStepper *self, guint cap);
void pierre_stepper_cancel_steps (PierreStepper *self);
void pierre_stepper_reset (PierreStepper *self);

void pierre_stepper_set_step_ms (PierreStepper *self, double step_ms);
double pierre_stepper_get_alpha (const PierreStepper *self);

/* The values of the two properties that change as a stepper works. */
typedef struct
{
  double alpha;
  PierreTime dropped;
} PierreStepperReading;

PierreStepperReading pierre_stepper_read (const PierreStepper *self);
void pierre_stepper_notify_changes (const PierreStepper *self,
                                    PierreStepperReading before,
                                    gpointer owner,
                                    GParamSpec *alpha,
                                    GParamSpec *dropped);

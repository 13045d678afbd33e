/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* For values and velocities. It leaves room for any product of one and the rates of a swing. */
#define PIERRE_MAX_SWING 1e100

/* The motion of a damped spring from one moment on, as a closed formula of the time since. */
typedef struct
{
  double value_from;
  double velocity_from; /* in units a second */
  double value_to;
  double response_ms;
  double damping_ratio;

  /* pierre_swing_solve() works these out, by the millisecond. */
  double decay;     /* the slowest rate at which it dies away */
  double frequency; /* of its swings; if it is overdamped, half the gap to its faster rate */
  double push;      /* what the second solution is multiplied by, for the distance */
  double pull;      /* and for the velocity */
} PierreSwing;

static inline double
pierre_swing_limit (double number)
{
  return CLAMP (number, -PIERRE_MAX_SWING, PIERRE_MAX_SWING);
}

void pierre_swing_solve (PierreSwing *self);
double pierre_swing_get_value (const PierreSwing *self, double time_ms, double *velocity);
double pierre_swing_get_duration_ms (const PierreSwing *self);

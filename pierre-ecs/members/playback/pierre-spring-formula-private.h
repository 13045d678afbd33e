/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* The limit of values and velocities. It leaves room to multiply one by any rate in the formula. */
#define PIERRE_MAX_SPRING_VALUE 1e100

/* The motion of a damped spring from one moment on, as a closed formula of the time since. */
typedef struct
{
  double value_from;
  double velocity_from; /* in units a second */
  double value_to;
  double response_ms;
  double damping_ratio;

  /* pierre_spring_formula_solve() works these out, by the millisecond. */
  double decay;     /* the slowest rate at which it dies away */
  double frequency; /* of its oscillation; if it is overdamped, half the gap to its faster rate */
  double push;      /* what the second solution is multiplied by, for the distance */
  double pull;      /* and for the velocity */
} PierreSpringFormula;

static inline double
pierre_spring_formula_limit (double number)
{
  return CLAMP (number, -PIERRE_MAX_SPRING_VALUE, PIERRE_MAX_SPRING_VALUE);
}

void pierre_spring_formula_solve (PierreSpringFormula *self);
double pierre_spring_formula_get_value (const PierreSpringFormula *self,
                                        double time_ms,
                                        double *velocity);
double pierre_spring_formula_get_duration_ms (const PierreSpringFormula *self);

/* SPDX-License-Identifier: MIT */

/* With d the distance from where it will rest, a spring obeys d'' = -ω² d - 2 ζ ω d'. Every motion
 * is a sum of two solutions: the first starts at 1, and the second at 0 with a slope of 1. Written
 * that way, the formulas below, at and above ζ = 1 meet, and none loses its precision near there. */

#include "pierre-spring-formula-private.h"

#include <math.h>

/* The share of its farthest distance within which it has come to rest. */
#define REST 1e-4

void
pierre_spring_formula_solve (PierreSpringFormula *self)
{
  double omega = 2 * G_PI / self->response_ms, zeta = self->damping_ratio;
  double root = sqrt (fabs ((1 - zeta) * (1 + zeta)));
  double distance = self->value_from - self->value_to, velocity = self->velocity_from / 1000;

  self->decay = zeta > 1 ? omega / (zeta + root) : omega * zeta;
  self->frequency = omega * root;
  self->push = velocity + zeta * omega * distance;
  self->pull = omega * (zeta * velocity + omega * distance);
}

static inline void
get_solutions (const PierreSpringFormula *self, double time_ms, double *first, double *second)
{
  double fade = exp (-self->decay * time_ms);
  double angle = self->frequency * time_ms;

  if (self->damping_ratio == 1)
    {
      *first = fade;
      *second = fade * time_ms;
    }
  else if (self->damping_ratio < 1)
    {
      *first = fade * cos (angle);
      *second = fade / self->frequency * sin (angle);
    }
  else
    {
      /* The hyperbolic sine and cosine, without the growth that would overflow. */
      double gap = -expm1 (-2 * angle) / 2;

      *first = fade * (1 - gap);
      *second = fade * gap / self->frequency;
    }
}

/* At a time of 0 it gives exactly what it started with. */
double
pierre_spring_formula_get_value (const PierreSpringFormula *self, double time_ms, double *velocity)
{
  double first, second;

  if (time_ms == 0)
    {
      *velocity = self->velocity_from;
      return self->value_from;
    }

  get_solutions (self, time_ms, &first, &second);
  *velocity =
      pierre_spring_formula_limit (self->velocity_from * first - 1000 * self->pull * second);

  return pierre_spring_formula_limit (self->value_to + (self->value_from - self->value_to) * first +
                                      self->push * second);
}

/* When it first turns round after its start, or 0 if it never does. */
static double
find_turn_ms (const PierreSpringFormula *self)
{
  double critical_ms = self->velocity_from / 1000 / self->pull;
  double tangent = self->frequency * critical_ms;

  if (self->damping_ratio < 1 && !isnan (tangent))
    return (atan (tangent) + (tangent < 0 ? G_PI : 0)) / self->frequency;

  if (!(critical_ms > 0 && tangent < 1))
    return 0;

  return self->damping_ratio == 1 ? critical_ms : atanh (tangent) / self->frequency;
}

/* Each of the next two functions finds when an upper bound on the distance has shrunk to 1. The
 * first bound is tight near ζ = 1, where the second solution is at most the time. The other is
 * tight everywhere else. */

static double
bound_by_time (const PierreSpringFormula *self, double distance, double push)
{
  const double guess = 11;
  double slope = fabs (push) / self->decay, bound = fabs (distance) + slope * guess;

  /* One step of Newton's method, for the number of lifetimes, is close enough. */
  return (guess + (log (bound) - guess) * bound / (bound - slope)) / self->decay;
}

static double
bound_by_rates (const PierreSpringFormula *self, double distance, double push)
{
  double amplitude = push / self->frequency;

  if (self->damping_ratio < 1)
    return log (hypot (distance, amplitude)) / self->decay;

  /* The distance is the sum of a slow and a fast decay. Allow the slow one nine tenths of what may
   * be left, and the fast one a tenth. */
  return fmax (log (fabs (distance + amplitude) / 2 / 0.9) / self->decay,
               log (fabs (distance - amplitude) / 2 / 0.1) / (self->decay + 2 * self->frequency));
}

/* The time after which it stays at rest. */
double
pierre_spring_formula_get_duration_ms (const PierreSpringFormula *self)
{
  double distance = self->value_from - self->value_to;
  double turn_ms = find_turn_ms (self);
  double first = 1, second = 0, farthest, scale, push, duration_ms;

  if (turn_ms > 0)
    get_solutions (self, turn_ms, &first, &second);

  farthest = MAX (fabs (distance), fabs (distance * first + self->push * second));
  scale = 1 / (farthest * REST);

  if (!isfinite (scale))
    return 0;

  distance *= scale;
  push = self->push * scale;
  duration_ms = bound_by_time (self, distance, push);

  if (self->damping_ratio != 1)
    duration_ms = fmin (duration_ms, bound_by_rates (self, distance, push));

  /* Whole microseconds, so that it seldom depends on the last digit of a logarithm. */
  return ceil (duration_ms * 1000) / 1000;
}

/* SPDX-License-Identifier: MIT */

#pragma once

#include <math.h>

#include "pierre-easing.h"

#define PIERRE_LAST_EASING PIERRE_EASING_EASE_IN_OUT

/* The share may be beyond 0 or 1. The result is always finite. */
static inline double
pierre_mix (double from, double to, double share)
{
  double value =
      isfinite (to - from) ? from + (to - from) * share : from * (1 - share) + to * share;

  return CLAMP (value, -G_MAXDOUBLE, G_MAXDOUBLE);
}

double pierre_easing_interpolate (PierreEasing easing, double from, double to, double fraction);

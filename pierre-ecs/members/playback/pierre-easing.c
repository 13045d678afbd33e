/* SPDX-License-Identifier: MIT */

#include "pierre-playback-private.h"

#include <math.h>

G_DEFINE_ENUM_TYPE (PierreEasing,
                    pierre_easing,
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_LINEAR, "linear"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_QUAD, "in-quad"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_QUAD, "out-quad"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_QUAD, "in-out-quad"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_CUBIC, "in-cubic"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_CUBIC, "out-cubic"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_CUBIC, "in-out-cubic"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_SINE, "in-sine"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_SINE, "out-sine"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_SINE, "in-out-sine"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_EXPO, "in-expo"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_EXPO, "out-expo"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_EXPO, "in-out-expo"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_BACK, "in-back"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_BACK, "out-back"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_BACK, "in-out-back"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_ELASTIC, "in-elastic"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_ELASTIC, "out-elastic"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_ELASTIC, "in-out-elastic"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_BOUNCE, "in-bounce"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_BOUNCE, "out-bounce"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_BOUNCE, "in-out-bounce"))

/* Each curve is given as it eases in. Easing out is that turned round, and easing in and out is one
 * after the other. There, by convention, two of the curves are a little wider. */
typedef double (*Curve) (double t, gboolean paired);

static double
quad (double t, gboolean paired)
{
  return t * t;
}

static double
cubic (double t, gboolean paired)
{
  return t * t * t;
}

static double
sine (double t, gboolean paired)
{
  return 1 - cos (t * G_PI_2);
}

static double
expo (double t, gboolean paired)
{
  return exp2 (10 * (t - 1));
}

/* These amounts take it a tenth of the whole way back. */
static double
back (double t, gboolean paired)
{
  double amount = paired ? 1.70158 * 1.525 : 1.70158;

  return t * t * ((amount + 1) * t - amount);
}

static double
elastic (double t, gboolean paired)
{
  double period = paired ? 0.45 : 0.3;

  return expo (t, paired) * cos (2 * G_PI * (t - 1) / period);
}

/* Four arcs of one parabola, each half as wide as the next and so a quarter as high. Going back from
 * the end, the first is a half arc that is 4 elevenths wide. */
static double
bounce (double t, gboolean paired)
{
  double from_end = (1 - t) * 11 / 4;
  double peak = 0, half_width = 1;

  for (int arc = 1; arc < 4 && from_end > peak + half_width; arc++)
    {
      peak += 1.5 * half_width;
      half_width /= 2;
    }

  return half_width * half_width - (from_end - peak) * (from_end - peak);
}

static double
ease (PierreEasing easing, double t)
{
  static const Curve curves[] = { quad, cubic, sine, expo, back, elastic, bounce };
  Curve curve;

  if (easing == PIERRE_EASING_LINEAR)
    return t;

  curve = curves[(easing - PIERRE_EASING_IN_QUAD) / 3];

  switch (PIERRE_EASING_IN_QUAD + (easing - PIERRE_EASING_IN_QUAD) % 3)
    {
    case PIERRE_EASING_IN_QUAD:
      return curve (t, FALSE);
    case PIERRE_EASING_OUT_QUAD:
      return 1 - curve (1 - t, FALSE);
    default:
      return t < 0.5 ? curve (2 * t, TRUE) / 2 : 1 - curve (2 - 2 * t, TRUE) / 2;
    }
}

/* Gives exactly @from at a fraction of 0, exactly @to at 1, and always a finite number. */
double
pierre_easing_interpolate (PierreEasing easing, double from, double to, double fraction)
{
  double share, value;

  if (fraction <= 0 || fraction >= 1)
    return fraction <= 0 ? from : to;

  share = ease (easing, fraction);
  value = isfinite (to - from) ? from + (to - from) * share : from * (1 - share) + to * share;

  return CLAMP (value, -G_MAXDOUBLE, G_MAXDOUBLE);
}

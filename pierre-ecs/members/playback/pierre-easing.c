/* SPDX-License-Identifier: MIT */

#include "pierre-easing-private.h"

#include "base/pierre-check-private.h"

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
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_BOUNCE, "in-out-bounce"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_QUART, "in-quart"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_QUART, "out-quart"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_QUART, "in-out-quart"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_QUINT, "in-quint"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_QUINT, "out-quint"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_QUINT, "in-out-quint"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_CIRC, "in-circ"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_OUT_CIRC, "out-circ"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_IN_OUT_CIRC, "in-out-circ"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_EASE, "ease"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_EASE_IN, "ease-in"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_EASE_OUT, "ease-out"),
                    G_DEFINE_ENUM_VALUE (PIERRE_EASING_EASE_IN_OUT, "ease-in-out"))

/* Four arcs of one parabola, each half as wide as the next and so a quarter as high. Going back from
 * the end, the first is a half arc that is 4 elevenths wide. */
static double
bounce (double t)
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

/* Each curve is given as it eases in. Easing out is that turned round, and easing in and out is one
 * after the other. There, by convention, two of the curves are a little wider. */
static double
ease_in (PierreEasing curve, double t, gboolean paired)
{
  /* These amounts take it a tenth of the whole way back. */
  double back = paired ? 1.70158 * 1.525 : 1.70158;

  switch (curve)
    {
    case PIERRE_EASING_IN_QUAD:
      return t * t;
    case PIERRE_EASING_IN_CUBIC:
      return t * t * t;
    case PIERRE_EASING_IN_QUART:
      return t * t * t * t;
    case PIERRE_EASING_IN_QUINT:
      return t * t * t * t * t;
    case PIERRE_EASING_IN_SINE:
      return 1 - cos (t * G_PI_2);
    case PIERRE_EASING_IN_CIRC:
      return 1 - sqrt (1 - t * t);
    case PIERRE_EASING_IN_EXPO:
      return exp2 (10 * (t - 1));
    case PIERRE_EASING_IN_ELASTIC:
      return exp2 (10 * (t - 1)) * cos (2 * G_PI * (t - 1) / (paired ? 0.45 : 0.3));
    case PIERRE_EASING_IN_BACK:
      return t * t * ((back + 1) * t - back);
    default:
      return bounce (t);
    }
}

/* One coordinate of a cubic Bézier curve from 0 to 1, with the control points @p and @q. */
static double
bezier (double p, double q, double s)
{
  return s * (3 * (1 - s) * (p * (1 - s) + q * s) + s * s);
}

/* Each curve of CSS is a Bézier curve in the plane of time and value. */
static double
css (PierreEasing easing, double t)
{
  static const struct
  {
    double x1, y1, x2, y2;
  } curves[] = {
    { 0.25, 0.1, 0.25, 1 }, { 0.42, 0, 1, 1 }, { 0, 0, 0.58, 1 }, { 0.42, 0, 0.58, 1 }
  };
  guint index = easing - PIERRE_EASING_EASE;
  double p = curves[index].x1, q = curves[index].x2;
  double s = t, miss;

  /* Newton's method finds where the curve is at that time, within the bounds of 0 and 1. */
  for (int round = 0; round < 50 && fabs (miss = bezier (p, q, s) - t) > 1e-13; round++)
    {
      double next =
          s - miss / (3 * (p * (1 - s) * (1 - s) + 2 * (q - p) * s * (1 - s) + (1 - q) * s * s));

      s = next <= 0 ? s / 2 : next >= 1 ? (s + 1) / 2 : next;
    }

  return bezier (curves[index].y1, curves[index].y2, s);
}

static double
ease (PierreEasing easing, double t)
{
  /* The enum lists each curve in three ways: in, out, and both. */
  guint way = (easing - PIERRE_EASING_IN_QUAD) % 3;
  PierreEasing curve = easing - way;

  if (easing == PIERRE_EASING_LINEAR)
    return t;

  if (easing >= PIERRE_EASING_EASE)
    return css (easing, t);

  if (way < 2)
    return way == 0 ? ease_in (curve, t, FALSE) : 1 - ease_in (curve, 1 - t, FALSE);

  return t < 0.5 ? ease_in (curve, 2 * t, TRUE) / 2 : 1 - ease_in (curve, 2 - 2 * t, TRUE) / 2;
}

/* Gives exactly @from at a fraction of 0, exactly @to at 1, and always a finite number. */
double
pierre_easing_interpolate (PierreEasing easing, double from, double to, double fraction)
{
  if (fraction <= 0 || fraction >= 1)
    return fraction <= 0 ? from : to;

  return pierre_mix (from, to, ease (easing, fraction));
}

/**
 * pierre_easing_ease:
 * @self: an easing
 * @fraction: how much of the time has passed; beyond 0 or 1 it counts as that
 *
 * Gets the value of a curve, for an app that blends values of its own, such as whole arrays.
 *
 * Returns: how much of the way has been covered. That is exactly 0 at the start and 1 at the end,
 *   and some easings go beyond those in between
 *
 * Since: 1.3
 */
double
pierre_easing_ease (PierreEasing self, double fraction)
{
  if (!pierre_check_range (G_STRFUNC, "easing", self, PIERRE_EASING_LINEAR, PIERRE_LAST_EASING) ||
      !PIERRE_CHECK_RANGE (fraction, -G_MAXDOUBLE, G_MAXDOUBLE))
    return 0;

  return pierre_easing_interpolate (self, 0, 1, fraction);
}

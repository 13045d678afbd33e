/* SPDX-License-Identifier: MIT */

#include "pierre-time-private.h"

#include <math.h>

static PierreTime
halve (PierreTime time)
{
  return (PierreTime){ time.whole / 2, (guint64) time.whole << 63 | time.fraction >> 1 };
}

/* Removes from @time every whole @period whose end it has reached, and returns how many those
 * were, saturating. What is left may be negative by less than a nanosecond.
 *
 * This is long division, so it takes at most one round per bit, whatever the quotient. */
guint64
pierre_time_take_periods (PierreTime *time, PierreTime period)
{
  guint64 count = 0;
  int doublings = 0;

  g_assert (pierre_time_less (PIERRE_TIME_ZERO, period));

  for (; pierre_time_is_reached_by (period, *time); doublings++)
    period = pierre_time_add (period, period);

  for (; doublings > 0; doublings--)
    {
      gboolean fits;

      period = halve (period);
      fits = pierre_time_is_reached_by (period, *time);

      if (fits)
        *time = pierre_time_subtract (*time, period);

      count = count > G_MAXUINT64 / 2 ? G_MAXUINT64 : count * 2 + fits;
    }

  return count;
}

/* The first microsecond that has reached @time, or 0 if that is past. Half of the nanosecond that a
 * deadline may be early is taken off, so that the error in a double does not add a microsecond. */
gint64
pierre_time_round_up_to_us (PierreTime time)
{
  if (time.whole < 0)
    return 0;

  return MIN (time.whole, G_MAXINT64 / 4000) * 1000 +
         (gint64) ceil (pierre_time_to_ms ((PierreTime){ 0, time.fraction }) * 1000 - 0.0005);
}

/* A time has more bits than a double. This returns the nearest one, and the difference in @rest. */
double
pierre_time_split (PierreTime time, double *rest)
{
  double nearest = pierre_time_to_ms (time);

  *rest = pierre_time_to_ms (pierre_time_subtract (time, pierre_time_from_ms (nearest)));

  return nearest;
}

/* A time is scaled as its two doubles, and fma() recovers what the larger product loses to
 * rounding. Results stop at the largest total. */

static PierreTime
join (double nearest, double rest)
{
  if (fabs (nearest) >= PIERRE_MAX_TOTAL_MS)
    return pierre_time_from_ms (copysign (PIERRE_MAX_TOTAL_MS, nearest));

  return pierre_time_add (pierre_time_from_ms (nearest), pierre_time_from_ms (rest));
}

PierreTime
pierre_time_get_product (PierreTime time, double factor)
{
  double rest;
  double nearest = pierre_time_split (time, &rest);
  double product = nearest * factor;

  return join (product, fma (nearest, factor, -product) + rest * factor);
}

PierreTime
pierre_time_get_quotient (PierreTime time, double divisor)
{
  double rest;
  double nearest = pierre_time_split (time, &rest);
  double quotient = nearest / divisor;

  return join (quotient, (fma (-quotient, divisor, nearest) + rest) / divisor);
}

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-time.h"

#define PIERRE_MIN_STEP_MS 0.001
#define PIERRE_DEFAULT_STEP_MS (1000.0 / 60.0)
#define PIERRE_MAX_TIME_SCALE 1000.0

/* Totals stop here, after 73 million years, which leaves room to add any two of them. */
#define PIERRE_MAX_TOTAL_MS 0x1p61

/* Milliseconds in fixed point, worth whole + fraction / 2^64.
 *
 * It holds every double from PIERRE_MIN_STEP_MS up exactly, and sums never round, so a total does
 * not depend on how it was cut into ticks. The only error left is the one in the caller's own
 * doubles, such as 1000.0 / 60, and the tolerance of pierre_time_is_reached() absorbs that. */
typedef struct _PierreTime
{
  gint64 whole;
  guint64 fraction;
} PierreTime;

#define PIERRE_TIME_ZERO ((PierreTime){ 0, 0 })
#define PIERRE_TIME_NANOSECOND ((PierreTime){ 0, (guint64) (1e-6 * 0x1p63) << 1 })
#define PIERRE_TIME_TWO_NANOSECONDS ((PierreTime){ 0, (guint64) (1e-6 * 0x1p63) << 2 })
#define PIERRE_TIME_MAX_DURATION ((PierreTime){ (gint64) PIERRE_MAX_DURATION_MS, 0 })
#define PIERRE_TIME_MAX_TOTAL ((PierreTime){ (gint64) PIERRE_MAX_TOTAL_MS, 0 })

static inline PierreTime
pierre_time_add (PierreTime a, PierreTime b)
{
  guint64 fraction = a.fraction + b.fraction;

  return (PierreTime){ a.whole + b.whole + (fraction < a.fraction), fraction };
}

static inline PierreTime
pierre_time_subtract (PierreTime a, PierreTime b)
{
  return (PierreTime){ a.whole - b.whole - (a.fraction < b.fraction), a.fraction - b.fraction };
}

static inline PierreTime
pierre_time_negate (PierreTime time)
{
  return pierre_time_subtract (PIERRE_TIME_ZERO, time);
}

static inline gboolean
pierre_time_less (PierreTime a, PierreTime b)
{
  return pierre_time_subtract (a, b).whole < 0;
}

static inline gboolean
pierre_time_equal (PierreTime a, PierreTime b)
{
  return a.whole == b.whole && a.fraction == b.fraction;
}

static inline PierreTime
pierre_time_min (PierreTime a, PierreTime b)
{
  return pierre_time_less (a, b) ? a : b;
}

static inline PierreTime
pierre_time_max (PierreTime a, PierreTime b)
{
  return pierre_time_less (a, b) ? b : a;
}

/* A deadline less than a nanosecond away has been reached. */
static inline gboolean
pierre_time_is_reached (PierreTime remaining)
{
  return pierre_time_less (remaining, PIERRE_TIME_NANOSECOND);
}

static inline gboolean
pierre_time_is_reached_by (PierreTime deadline, PierreTime now)
{
  return pierre_time_is_reached (pierre_time_subtract (deadline, now));
}

/* The two conversions work on the magnitude, so that a double of either sign survives the round
 * trip. They use 63 bits of the fraction, because processors convert signed integers in one
 * instruction. */

static inline PierreTime
pierre_time_from_ms (double ms)
{
  double magnitude = ABS (ms);
  gint64 whole = (gint64) magnitude;
  PierreTime time = { whole, (guint64) (gint64) ((magnitude - (double) whole) * 0x1p63) << 1 };

  /* However small, a positive period must not turn into a zero one. */
  if (G_UNLIKELY (magnitude < 0x1p-63 && magnitude > 0))
    time.fraction = 2;

  return ms < 0 ? pierre_time_negate (time) : time;
}

/* For a time that is not negative. The whole milliseconds go apart, or a long time would cost the
 * rest its precision. */
static inline PierreTime
pierre_time_from_us (gint64 us)
{
  return pierre_time_add ((PierreTime){ us / 1000, 0 },
                          pierre_time_from_ms ((double) (us % 1000) / 1000));
}

static inline double
pierre_time_to_ms (PierreTime time)
{
  PierreTime magnitude = time.whole < 0 ? pierre_time_negate (time) : time;
  double ms = (double) magnitude.whole + (double) (gint64) (magnitude.fraction >> 1) * 0x1p-63;

  return time.whole < 0 ? -ms : ms;
}

/* For what cannot be negative, except by the nanosecond that a deadline may be early. */
static inline double
pierre_time_to_positive_ms (PierreTime time)
{
  return time.whole < 0 ? 0 : pierre_time_to_ms (time);
}

/* Holds a remaining time to the longest duration, either way. */
static inline PierreTime
pierre_time_limit (PierreTime remaining)
{
  if (G_UNLIKELY (remaining.whole >= PIERRE_TIME_MAX_DURATION.whole))
    return PIERRE_TIME_MAX_DURATION;

  if (G_UNLIKELY (remaining.whole < -PIERRE_TIME_MAX_DURATION.whole))
    return pierre_time_negate (PIERRE_TIME_MAX_DURATION);

  return remaining;
}

double pierre_time_split (PierreTime time, double *rest);
gint64 pierre_time_round_up_to_us (PierreTime time);
guint64 pierre_time_take_periods (PierreTime *time, PierreTime period);
PierreTime pierre_time_get_product (PierreTime time, double factor);
PierreTime pierre_time_get_quotient (PierreTime time, double divisor);

/* Most scales are 1. */

static inline PierreTime
pierre_time_multiply (PierreTime time, double factor)
{
  return G_LIKELY (factor == 1) ? time : pierre_time_get_product (time, factor);
}

/* The divisor is not 0. */
static inline PierreTime
pierre_time_divide (PierreTime time, double divisor)
{
  return G_LIKELY (divisor == 1) ? time : pierre_time_get_quotient (time, divisor);
}

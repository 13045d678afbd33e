/* SPDX-License-Identifier: MIT */

#include "pierre-time-private.h"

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

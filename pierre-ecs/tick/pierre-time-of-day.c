/* SPDX-License-Identifier: MIT */

/* Times here are in microseconds since 1970. A local time is the time in UTC plus the offset that
 * the zone has then. */

#include "pierre-time-of-day-private.h"

#include <math.h>

static gint64
get_offset_us (GTimeZone *zone, gint64 utc_us)
{
  int zone_interval =
      g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, utc_us / G_USEC_PER_SEC);

  return g_time_zone_get_offset (zone, zone_interval) * G_TIME_SPAN_SECOND;
}

/* Finds when the offset changes. It does so once after @before_us, and by @after_us. */
static gint64
find_change_us (GTimeZone *zone, gint64 before_us, gint64 after_us)
{
  gint64 old_offset_us = get_offset_us (zone, before_us);

  while (after_us - before_us > 1)
    {
      gint64 middle_us = before_us + (after_us - before_us) / 2;

      if (get_offset_us (zone, middle_us) == old_offset_us)
        before_us = middle_us;
      else
        after_us = middle_us;
    }

  return after_us;
}

/* Rounds up to a microsecond, except for the error in a double such as 1000.0 / 60. */
static gint64
get_multiple_us (gint64 n, double interval_ms)
{
  return (gint64) ceil ((double) n * interval_ms * 1000 - 0.001);
}

/* The first local time, from @local_us on, at which the time of day is a multiple of the interval.
 * Midnight always is. */
static gint64
round_up (gint64 local_us, double interval_ms)
{
  gint64 of_day_us = (local_us % G_TIME_SPAN_DAY + G_TIME_SPAN_DAY) % G_TIME_SPAN_DAY;
  gint64 n = (gint64) ((double) of_day_us / 1000 / interval_ms);

  while (get_multiple_us (n, interval_ms) < of_day_us)
    n++;

  return local_us - of_day_us + MIN (get_multiple_us (n, interval_ms), G_TIME_SPAN_DAY);
}

/* The first time in UTC, after @now_us, at which the time of day in @zone reaches a multiple of
 * @interval_ms, which is at most a day. */
gint64
pierre_time_of_day_find_next (GTimeZone *zone, gint64 now_us, double interval_ms)
{
  gint64 offset_us = get_offset_us (zone, now_us);
  gint64 next_us = round_up (now_us + 1 + offset_us, interval_ms) - offset_us;
  gint64 new_offset_us = get_offset_us (zone, next_us);
  gint64 change_us;

  if (new_offset_us == offset_us)
    return next_us;

  /* Daylight saving begins or ends first. Going back, the clock meets some multiples again. Going
   * forward it may jump over one, which is then reached at the change. */
  change_us = find_change_us (zone, now_us, next_us);
  next_us = round_up (change_us + MIN (offset_us, new_offset_us), interval_ms) - new_offset_us;

  return MAX (next_us, change_us);
}

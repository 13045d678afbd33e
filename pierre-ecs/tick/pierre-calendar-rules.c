/* SPDX-License-Identifier: MIT */

#include "pierre-calendar-rules-private.h"

#define SECONDS_PER_DAY (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

/* A week, and a day by which the local date may be behind that of UTC. */
#define DAYS_TO_LOOK_BACK 8

/* A last-due that is far ahead of the clock is ignored, since the clock was wrong then or is wrong
 * now. */
gboolean
pierre_calendar_last_due_counts (gint64 last_due_us, gint64 now_us)
{
  return last_due_us != PIERRE_CALENDAR_NO_LAST_DUE && last_due_us <= now_us + G_TIME_SPAN_DAY;
}

/* Whether last-due rules out a tick for @at_us. That is decided by what the clock will read at the
 * tick. */
gboolean
pierre_calendar_is_spent (gint64 at_us, gint64 last_due_us, gint64 now_us)
{
  return at_us <= last_due_us && pierre_calendar_last_due_counts (last_due_us, MAX (at_us, now_us));
}

static gint64
get_offset_s (GTimeZone *zone, gint64 utc_s)
{
  return g_time_zone_get_offset (zone,
                                 g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, utc_s));
}

/* When the clocks of @zone first reach @local_s. GLib moves a time that they skip to the end of the
 * gap. But of a time that comes twice it picks by the flag for daylight saving, which does not say
 * which is first: Ireland sets it in winter. So the offset of the day before is tried first. */
static gint64
to_utc_s (GTimeZone *zone, gint64 local_s)
{
  gint64 old_offset_s = get_offset_s (zone, local_s - SECONDS_PER_DAY);
  int interval;

  if (get_offset_s (zone, local_s - old_offset_s) == old_offset_s)
    return local_s - old_offset_s;

  interval = g_time_zone_adjust_time (zone, G_TIME_TYPE_STANDARD, &local_s);

  return local_s - g_time_zone_get_offset (zone, interval);
}

/* Day 0 was a Thursday. */
static gboolean
is_chosen (const PierreDailyTime *daily, gint64 day)
{
  return (daily->weekdays & 1 << (day % 7 + 7 + 3) % 7) != 0;
}

/* The occurrence that the next tick is for. That is the latest that has passed, if it is on
 * @first_owed_day or after, and otherwise the first to come. Those that last-due rules out do not
 * count. */
PierreOccurrence
pierre_calendar_find_due (const PierreDailyTime *daily,
                          GTimeZone *zone,
                          gint64 first_owed_day,
                          gint64 last_due_us,
                          gint64 now_us)
{
  int of_day_s = (daily->hour * 60 + daily->minute) * 60 + daily->second;
  PierreOccurrence owed = { PIERRE_CLOCK_NEVER, PIERRE_CALENDAR_NO_DAY };

  if (daily->weekdays == 0)
    return owed;

  for (gint64 day = now_us / G_TIME_SPAN_DAY - DAYS_TO_LOOK_BACK;; day++)
    {
      PierreOccurrence it = { to_utc_s (zone, day * SECONDS_PER_DAY + of_day_s) * G_USEC_PER_SEC,
                              day };

      if (!is_chosen (daily, day) || pierre_calendar_is_spent (it.at_us, last_due_us, now_us))
        continue;

      if (it.at_us > now_us)
        return owed.at_us != PIERRE_CLOCK_NEVER ? owed : it;

      if (day >= first_owed_day)
        owed = it;
    }
}

/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-clock-private.h"

/* Instants are in microseconds since 1970 in UTC. Days are local dates, counted from 1 January
 * 1970. An occurrence is the instant at which the chosen time of day comes on a chosen day. */

#define PIERRE_CALENDAR_NO_LAST_DUE G_MININT64

/* In place of the first day that a source owes a tick for. */
#define PIERRE_CALENDAR_ANY_DAY G_MININT64
#define PIERRE_CALENDAR_NO_DAY G_MAXINT64

typedef struct
{
  int hour;
  int minute;
  int second;
  int weekdays; /* the lowest bit is Monday */
} PierreDailyTime;

typedef struct
{
  gint64 at_us; /* PIERRE_CLOCK_NEVER if there is none */
  gint64 day;
} PierreOccurrence;

gboolean pierre_calendar_last_due_counts (gint64 last_due_us, gint64 now_us);
gboolean pierre_calendar_is_spent (gint64 at_us, gint64 last_due_us, gint64 now_us);
PierreOccurrence pierre_calendar_find_due (const PierreDailyTime *daily,
                                           GTimeZone *zone,
                                           gint64 first_owed_day,
                                           gint64 last_due_us,
                                           gint64 now_us);

/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

/**
 * PierreWeekdays:
 * @PIERRE_WEEKDAYS_MONDAY: Monday.
 * @PIERRE_WEEKDAYS_TUESDAY: Tuesday.
 * @PIERRE_WEEKDAYS_WEDNESDAY: Wednesday.
 * @PIERRE_WEEKDAYS_THURSDAY: Thursday.
 * @PIERRE_WEEKDAYS_FRIDAY: Friday.
 * @PIERRE_WEEKDAYS_SATURDAY: Saturday.
 * @PIERRE_WEEKDAYS_SUNDAY: Sunday.
 * @PIERRE_WEEKDAYS_ALL: Every day.
 *
 * A set of days of the week.
 *
 * The flag for a `GDateTime` is `1 << (g_date_time_get_day_of_week (date_time) - 1)`.
 *
 * Since: 1.2
 */
typedef enum
{
  PIERRE_WEEKDAYS_MONDAY = 1 << 0,
  PIERRE_WEEKDAYS_TUESDAY = 1 << 1,
  PIERRE_WEEKDAYS_WEDNESDAY = 1 << 2,
  PIERRE_WEEKDAYS_THURSDAY = 1 << 3,
  PIERRE_WEEKDAYS_FRIDAY = 1 << 4,
  PIERRE_WEEKDAYS_SATURDAY = 1 << 5,
  PIERRE_WEEKDAYS_SUNDAY = 1 << 6,
  PIERRE_WEEKDAYS_ALL = (1 << 7) - 1,
} PierreWeekdays;

#define PIERRE_TYPE_WEEKDAYS (pierre_weekdays_get_type ())

PIERRE_AVAILABLE_IN_1_2
GType pierre_weekdays_get_type (void);

#define PIERRE_TYPE_CALENDAR_TICK_SOURCE (pierre_calendar_tick_source_get_type ())

PIERRE_AVAILABLE_IN_1_2
G_DECLARE_FINAL_TYPE (PierreCalendarTickSource,
                      pierre_calendar_tick_source,
                      PIERRE,
                      CALENDAR_TICK_SOURCE,
                      PierreTickSource)

PIERRE_AVAILABLE_IN_1_2
PierreCalendarTickSource *pierre_calendar_tick_source_new_at (GDateTime *date_time);
PIERRE_AVAILABLE_IN_1_2
PierreCalendarTickSource *pierre_calendar_tick_source_new_daily (int hour,
                                                                 int minute,
                                                                 PierreWeekdays weekdays);

PIERRE_AVAILABLE_IN_1_2
GDateTime *pierre_calendar_tick_source_get_date_time (PierreCalendarTickSource *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_calendar_tick_source_set_date_time (PierreCalendarTickSource *self,
                                                GDateTime *date_time);

PIERRE_AVAILABLE_IN_1_2
int pierre_calendar_tick_source_get_hour (PierreCalendarTickSource *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_calendar_tick_source_set_hour (PierreCalendarTickSource *self, int hour);

PIERRE_AVAILABLE_IN_1_2
int pierre_calendar_tick_source_get_minute (PierreCalendarTickSource *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_calendar_tick_source_set_minute (PierreCalendarTickSource *self, int minute);

PIERRE_AVAILABLE_IN_1_2
int pierre_calendar_tick_source_get_second (PierreCalendarTickSource *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_calendar_tick_source_set_second (PierreCalendarTickSource *self, int second);

PIERRE_AVAILABLE_IN_1_2
PierreWeekdays pierre_calendar_tick_source_get_weekdays (PierreCalendarTickSource *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_calendar_tick_source_set_weekdays (PierreCalendarTickSource *self,
                                               PierreWeekdays weekdays);

PIERRE_AVAILABLE_IN_1_2
GTimeZone *pierre_calendar_tick_source_get_time_zone (PierreCalendarTickSource *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_calendar_tick_source_set_time_zone (PierreCalendarTickSource *self,
                                                GTimeZone *time_zone);

PIERRE_AVAILABLE_IN_1_2
GDateTime *pierre_calendar_tick_source_get_last_due (PierreCalendarTickSource *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_calendar_tick_source_set_last_due (PierreCalendarTickSource *self, GDateTime *last_due);

PIERRE_AVAILABLE_IN_1_2
GDateTime *pierre_calendar_tick_source_get_next_due (PierreCalendarTickSource *self);
PIERRE_AVAILABLE_IN_1_2
double pierre_calendar_tick_source_get_late_ms (PierreCalendarTickSource *self);

G_END_DECLS

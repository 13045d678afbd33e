/* SPDX-License-Identifier: MIT */

#include "pierre-calendar-tick-source.h"

#include "base/pierre-check-private.h"
#include "pierre-calendar-rules-private.h"
#include "pierre-local-time-private.h"
#include "pierre-tick-source-private.h"
#include "pierre-wall-wait-private.h"

/**
 * PierreCalendarTickSource:
 *
 * A source that ticks at a date, or at a time of day on chosen weekdays, for alarms and reminders.
 *
 * With a [property@CalendarTickSource:date-time] it ticks once. Without one it is a *daily* source:
 *
 * ```python
 * def ring(source, info):
 *     print("Missed" if source.get_late_ms() > 60_000 else "Wake up")
 *
 * weekend = Pierre.Weekdays.SATURDAY | Pierre.Weekdays.SUNDAY
 * source = Pierre.CalendarTickSource.new_daily(9, 30, weekend)
 * source.connect("tick", ring)
 * source.start()
 * ```
 *
 * It never ticks early by the system's clock, and sleeps until it is due. If a suspend, a change of
 * the clock or a busy main loop carries it past one due time or several, it ticks once, for the
 * latest. It does not wake a suspended machine. To catch up with what passed while the app was not
 * running, store [property@CalendarTickSource:last-due].
 *
 * A time of day that daylight saving skips comes when the gap ends. One that comes twice ticks the
 * first time only.
 *
 * Unless you have set `last-due` to catch up, starting a daily source moves it up to the present, so
 * an alarm that is switched on does not ring for the past. So does changing the time, the weekdays or
 * the zone of a running daily source, or making a running source daily: an alarm that is moved to an
 * earlier hour does not ring now. A tick that was overdue at the change still comes, for its old time.
 * While the source is stopped, a setter changes only its own property and `next-due`.
 *
 * Ticks are of the kind [enum@Pierre.TickKind.DISCRETE], and come from the main loop, never from
 * within a call such as [method@TickSource.start]. The source runs on the main context that was the
 * thread's default when it was started, and holds a reference to itself until it is stopped.
 *
 * Since: 1.2
 */

#define MAX_HOUR 23
#define MAX_MINUTE 59
#define MAX_SECOND 59

struct _PierreCalendarTickSource
{
  PierreTickSource parent_instance;

  GDateTime *date_time;
  PierreDailyTime daily;
  GTimeZone *time_zone;
  GDateTime *last_due;
  gboolean catches_up; /* the app has set last-due since the source last ran */

  /* While it is running. */
  PierreWallWait wait;
  PierreOccurrence awaited;
  GDateTime *overdue; /* the tick that the settings before a change still owe, or NULL */

  /* During a tick. */
  GDateTime *ticking_for;
  double late_ms;
};

enum
{
  PROP_DATE_TIME = 1,
  PROP_HOUR,
  PROP_MINUTE,
  PROP_SECOND,
  PROP_WEEKDAYS,
  PROP_TIME_ZONE,
  PROP_LAST_DUE,
  PROP_NEXT_DUE,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FLAGS_TYPE (PierreWeekdays,
                     pierre_weekdays,
                     G_DEFINE_ENUM_VALUE (PIERRE_WEEKDAYS_MONDAY, "monday"),
                     G_DEFINE_ENUM_VALUE (PIERRE_WEEKDAYS_TUESDAY, "tuesday"),
                     G_DEFINE_ENUM_VALUE (PIERRE_WEEKDAYS_WEDNESDAY, "wednesday"),
                     G_DEFINE_ENUM_VALUE (PIERRE_WEEKDAYS_THURSDAY, "thursday"),
                     G_DEFINE_ENUM_VALUE (PIERRE_WEEKDAYS_FRIDAY, "friday"),
                     G_DEFINE_ENUM_VALUE (PIERRE_WEEKDAYS_SATURDAY, "saturday"),
                     G_DEFINE_ENUM_VALUE (PIERRE_WEEKDAYS_SUNDAY, "sunday"),
                     G_DEFINE_ENUM_VALUE (PIERRE_WEEKDAYS_ALL, "all"))

G_DEFINE_FINAL_TYPE (PierreCalendarTickSource, pierre_calendar_tick_source, PIERRE_TYPE_TICK_SOURCE)

static gboolean
is_running (PierreCalendarTickSource *self)
{
  return pierre_tick_source_get_running (PIERRE_TICK_SOURCE (self));
}

static gint64
read_now_us (PierreCalendarTickSource *self)
{
  return pierre_clock_read_us (pierre_tick_source_get_clock_context (PIERRE_TICK_SOURCE (self)),
                               PIERRE_CLOCK_WALL);
}

static gint64
get_last_due_us (PierreCalendarTickSource *self)
{
  return self->last_due != NULL ? pierre_date_time_to_us (self->last_due)
                                : PIERRE_CALENDAR_NO_LAST_DUE;
}

static GTimeZone *
ref_zone (PierreCalendarTickSource *self)
{
  if (self->time_zone != NULL)
    return g_time_zone_ref (self->time_zone);

  return pierre_local_zone_new (pierre_tick_source_get_clock_context (PIERRE_TICK_SOURCE (self)));
}

static const char *
get_zone_name (GTimeZone *zone)
{
  return zone != NULL ? g_time_zone_get_identifier (zone) : NULL;
}

static gboolean
is_same_time (GDateTime *a, GDateTime *b)
{
  return a == b || (a != NULL && b != NULL && g_date_time_equal (a, b));
}

/* Returns whether @time is another instant than the one in @field, which it then replaces. */
static gboolean
replace_time (GDateTime **field, GDateTime *time)
{
  if (is_same_time (*field, time))
    return FALSE;

  g_clear_pointer (field, g_date_time_unref);
  *field = time != NULL ? g_date_time_ref (time) : NULL;

  return TRUE;
}

/* For a source that is starting, or has been given a last-due. */
static gint64
get_first_owed_day (PierreCalendarTickSource *self, gboolean catches_up, gint64 now_us)
{
  return catches_up && pierre_calendar_last_due_counts (get_last_due_us (self), now_us)
             ? PIERRE_CALENDAR_ANY_DAY
             : PIERRE_CALENDAR_NO_DAY;
}

static PierreOccurrence
find_due (PierreCalendarTickSource *self, gint64 first_owed_day, gint64 now_us)
{
  gint64 last_due_us = get_last_due_us (self);
  g_autoptr (GTimeZone) zone = NULL;

  if (self->date_time != NULL)
    {
      gint64 at_us = pierre_date_time_to_us (self->date_time);
      gboolean spent = pierre_calendar_is_spent (at_us, last_due_us, now_us);

      return (PierreOccurrence){ .at_us = spent ? PIERRE_CLOCK_NEVER : at_us };
    }

  zone = ref_zone (self);

  return pierre_calendar_find_due (&self->daily, zone, first_owed_day, last_due_us, now_us);
}

static GDateTime *
to_date_time (PierreCalendarTickSource *self, gint64 at_us)
{
  g_autoptr (GTimeZone) zone = ref_zone (self);

  return pierre_date_time_new (at_us, zone);
}

/* The time that the next tick is for, or NULL, when @due is what the present settings give. */
static GDateTime *
choose_next (PierreCalendarTickSource *self,
             GDateTime *overdue,
             PierreOccurrence due,
             gint64 now_us)
{
  gint64 overdue_us = overdue != NULL ? pierre_date_time_to_us (overdue) : PIERRE_CLOCK_NEVER;

  /* If both have passed, there is one tick, for the later. */
  if (overdue_us <= now_us && (due.at_us > now_us || due.at_us < overdue_us))
    return g_date_time_ref (overdue);

  if (due.at_us == PIERRE_CLOCK_NEVER)
    return NULL;

  return self->date_time != NULL ? g_date_time_ref (self->date_time)
                                 : to_date_time (self, due.at_us);
}

/* A running source owes no tick for a day before the one that it awaits. Otherwise a change of zone
 * at noon, which moves this morning's occurrence to after last-due, would make it ring again. */
static GDateTime *
find_next (PierreCalendarTickSource *self, gint64 now_us)
{
  gint64 first_owed_day =
      is_running (self) ? self->awaited.day : get_first_owed_day (self, self->catches_up, now_us);

  return choose_next (self, self->overdue, find_due (self, first_owed_day, now_us), now_us);
}

static gboolean
has_spent_date (PierreCalendarTickSource *self)
{
  return self->date_time != NULL && self->awaited.at_us == PIERRE_CLOCK_NEVER;
}

/* A source whose date has had its tick wakes at once, in order to stop. */
static void
aim (PierreCalendarTickSource *self, gint64 first_owed_day, gint64 now_us)
{
  self->awaited = find_due (self, first_owed_day, now_us);
  pierre_wall_wait_until (&self->wait,
                          self->overdue != NULL || has_spent_date (self) ? 0 : self->awaited.at_us);
}

/* After this, neither this source nor one in a later run of the app catches up with what has
 * passed. */
static void
move_last_due_to_present (PierreCalendarTickSource *self, gint64 now_us)
{
  g_autoptr (GDateTime) now = to_date_time (self, now_us);

  if (replace_time (&self->last_due, now))
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_LAST_DUE]);
}

static void
pass_over_what_is_due (PierreCalendarTickSource *self, gint64 now_us)
{
  if (find_due (self, PIERRE_CALENDAR_ANY_DAY, now_us).at_us <= now_us)
    move_last_due_to_present (self, now_us);
}

static void
tick (PierreCalendarTickSource *self, GDateTime *due, gint64 now_us)
{
  gboolean is_of_old_settings = pierre_date_time_to_us (due) != self->awaited.at_us;

  self->ticking_for = due;
  replace_time (&self->last_due, due);
  aim (self, self->awaited.day, now_us);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_LAST_DUE]);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_NEXT_DUE]);

  self->late_ms = (double) (now_us - pierre_date_time_to_us (due)) / 1000;
  pierre_tick_source_emit_unchecked (PIERRE_TICK_SOURCE (self), PIERRE_TICK_KIND_DISCRETE, 0);
  self->late_ms = 0;
  self->ticking_for = NULL;

  /* Test the date itself and not last-due, which a handler may have cleared. Otherwise it would
   * tick for the same date for ever. */
  if (self->date_time != NULL && g_date_time_equal (self->date_time, due))
    pierre_tick_source_stop (PIERRE_TICK_SOURCE (self));

  /* This tick was overdue when the settings changed, so last-due was not moved up then. Do it now,
   * or the new settings could ring for a time before the change. */
  if (is_of_old_settings && self->date_time == NULL && self->last_due == due)
    pass_over_what_is_due (self, now_us);
}

static void
wake (PierreTickSource *source)
{
  PierreCalendarTickSource *self = PIERRE_CALENDAR_TICK_SOURCE (source);
  gint64 now_us = read_now_us (self);
  g_autoptr (GDateTime) overdue = g_steal_pointer (&self->overdue);
  gint64 awaited_us = overdue != NULL ? pierre_date_time_to_us (overdue) : self->awaited.at_us;
  g_autoptr (GDateTime) next = NULL;

  aim (self, self->awaited.day, now_us);
  next = choose_next (self, overdue, self->awaited, now_us);

  if (next != NULL && pierre_date_time_to_us (next) <= now_us)
    tick (self, next, now_us);
  else if (has_spent_date (self))
    pierre_tick_source_stop (source);
  else if (self->awaited.at_us != awaited_us)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_NEXT_DUE]);
}

static void
realign (PierreTickSource *source)
{
  PierreCalendarTickSource *self = PIERRE_CALENDAR_TICK_SOURCE (source);
  gint64 now_us = read_now_us (self);

  g_clear_pointer (&self->overdue, g_date_time_unref);
  pass_over_what_is_due (self, now_us);
  aim (self, PIERRE_CALENDAR_NO_DAY, now_us);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_NEXT_DUE]);
}

/* Comes before a setting is changed, and returns the time of that change. */
static gint64
begin_change (PierreCalendarTickSource *self)
{
  gint64 now_us = read_now_us (self);
  g_autoptr (GDateTime) next = is_running (self) ? find_next (self, now_us) : NULL;

  g_clear_pointer (&self->overdue, g_date_time_unref);

  /* A date is not overdue in its own tick, even if a handler has cleared last-due. */
  if (next != NULL && pierre_date_time_to_us (next) <= now_us &&
      !is_same_time (next, self->ticking_for))
    self->overdue = g_steal_pointer (&next);

  return now_us;
}

static void
end_change (PierreCalendarTickSource *self, guint prop_id, gint64 now_us)
{
  g_object_freeze_notify (G_OBJECT (self));

  if (is_running (self) && self->date_time == NULL && self->overdue == NULL &&
      !pierre_calendar_is_spent (now_us, get_last_due_us (self), now_us))
    move_last_due_to_present (self, now_us);

  if (is_running (self))
    aim (self, PIERRE_CALENDAR_NO_DAY, now_us);

  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_NEXT_DUE]);
  g_object_notify_by_pspec (G_OBJECT (self), props[prop_id]);
  g_object_thaw_notify (G_OBJECT (self));
}

static void
change_number (PierreCalendarTickSource *self, guint prop_id, int *field, int value)
{
  gint64 now_us;

  if (*field == value)
    return;

  now_us = begin_change (self);
  *field = value;
  end_change (self, prop_id, now_us);
}

static void
pierre_calendar_tick_source_start (PierreTickSource *source)
{
  static const PierreWallWaitFuncs funcs = { wake, realign };
  PierreCalendarTickSource *self = PIERRE_CALENDAR_TICK_SOURCE (source);
  gint64 now_us;

  pierre_wall_wait_start (&self->wait, source, &funcs);
  now_us = read_now_us (self);
  aim (self, get_first_owed_day (self, self->catches_up, now_us), now_us);

  if (self->date_time == NULL && !self->catches_up && get_last_due_us (self) < now_us)
    move_last_due_to_present (self, now_us);
}

static void
pierre_calendar_tick_source_stop (PierreTickSource *source)
{
  PierreCalendarTickSource *self = PIERRE_CALENDAR_TICK_SOURCE (source);

  self->catches_up = FALSE;
  g_clear_pointer (&self->overdue, g_date_time_unref);
  pierre_wall_wait_stop (&self->wait);
}

static void
pierre_calendar_tick_source_get_property (GObject *object,
                                          guint prop_id,
                                          GValue *value,
                                          GParamSpec *pspec)
{
  PierreCalendarTickSource *self = PIERRE_CALENDAR_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_DATE_TIME:
      g_value_set_boxed (value, self->date_time);
      break;
    case PROP_HOUR:
      g_value_set_int (value, self->daily.hour);
      break;
    case PROP_MINUTE:
      g_value_set_int (value, self->daily.minute);
      break;
    case PROP_SECOND:
      g_value_set_int (value, self->daily.second);
      break;
    case PROP_WEEKDAYS:
      g_value_set_flags (value, (guint) self->daily.weekdays);
      break;
    case PROP_TIME_ZONE:
      g_value_set_boxed (value, self->time_zone);
      break;
    case PROP_LAST_DUE:
      g_value_set_boxed (value, self->last_due);
      break;
    case PROP_NEXT_DUE:
      g_value_take_boxed (value, pierre_calendar_tick_source_get_next_due (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_calendar_tick_source_set_property (GObject *object,
                                          guint prop_id,
                                          const GValue *value,
                                          GParamSpec *pspec)
{
  PierreCalendarTickSource *self = PIERRE_CALENDAR_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_DATE_TIME:
      pierre_calendar_tick_source_set_date_time (self, g_value_get_boxed (value));
      break;
    case PROP_HOUR:
      pierre_calendar_tick_source_set_hour (self, g_value_get_int (value));
      break;
    case PROP_MINUTE:
      pierre_calendar_tick_source_set_minute (self, g_value_get_int (value));
      break;
    case PROP_SECOND:
      pierre_calendar_tick_source_set_second (self, g_value_get_int (value));
      break;
    case PROP_WEEKDAYS:
      pierre_calendar_tick_source_set_weekdays (self, g_value_get_flags (value));
      break;
    case PROP_TIME_ZONE:
      pierre_calendar_tick_source_set_time_zone (self, g_value_get_boxed (value));
      break;
    case PROP_LAST_DUE:
      pierre_calendar_tick_source_set_last_due (self, g_value_get_boxed (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_calendar_tick_source_finalize (GObject *object)
{
  PierreCalendarTickSource *self = PIERRE_CALENDAR_TICK_SOURCE (object);

  g_clear_pointer (&self->date_time, g_date_time_unref);
  g_clear_pointer (&self->time_zone, g_time_zone_unref);
  g_clear_pointer (&self->last_due, g_date_time_unref);

  G_OBJECT_CLASS (pierre_calendar_tick_source_parent_class)->finalize (object);
}

static void
pierre_calendar_tick_source_class_init (PierreCalendarTickSourceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);

  object_class->get_property = pierre_calendar_tick_source_get_property;
  object_class->set_property = pierre_calendar_tick_source_set_property;
  object_class->finalize = pierre_calendar_tick_source_finalize;

  source_class->start = pierre_calendar_tick_source_start;
  source_class->stop = pierre_calendar_tick_source_stop;

  /**
   * PierreCalendarTickSource:date-time:
   *
   * The one instant to tick at, or `NULL` for a daily source.
   *
   * If it has passed, the tick comes at once. The source then stops, unless a handler has set
   * another date, as a snooze does. If [property@CalendarTickSource:last-due] rules the date out,
   * the source stops without a tick, when the main loop next runs.
   *
   * Since: 1.2
   */
  props[PROP_DATE_TIME] =
      g_param_spec_boxed ("date-time", NULL, NULL, G_TYPE_DATE_TIME, PIERRE_PARAM_READWRITE);

  /**
   * PierreCalendarTickSource:hour:
   *
   * The hour at which a daily source ticks, from 0 to 23.
   *
   * Since: 1.2
   */
  props[PROP_HOUR] = g_param_spec_int ("hour", NULL, NULL, 0, MAX_HOUR, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreCalendarTickSource:minute:
   *
   * The minute at which a daily source ticks, from 0 to 59.
   *
   * Since: 1.2
   */
  props[PROP_MINUTE] =
      g_param_spec_int ("minute", NULL, NULL, 0, MAX_MINUTE, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreCalendarTickSource:second:
   *
   * The second at which a daily source ticks, from 0 to 59.
   *
   * Since: 1.2
   */
  props[PROP_SECOND] =
      g_param_spec_int ("second", NULL, NULL, 0, MAX_SECOND, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreCalendarTickSource:weekdays:
   *
   * The days on which a daily source ticks. With none, it goes on running but never ticks.
   *
   * Since: 1.2
   */
  props[PROP_WEEKDAYS] = g_param_spec_flags ("weekdays", NULL, NULL, PIERRE_TYPE_WEEKDAYS,
                                             PIERRE_WEEKDAYS_ALL, PIERRE_PARAM_READWRITE);

  /**
   * PierreCalendarTickSource:time-zone:
   *
   * The zone of a daily source's time and weekdays, or `NULL` for the local one.
   *
   * The source follows changes of the local zone, which it learns of as a
   * [class@WallClockTickSource] does. If such a change puts the local time forward over the time
   * that the source awaits, it ticks at once.
   *
   * Since: 1.2
   */
  props[PROP_TIME_ZONE] =
      g_param_spec_boxed ("time-zone", NULL, NULL, G_TYPE_TIME_ZONE, PIERRE_PARAM_READWRITE);

  /**
   * PierreCalendarTickSource:last-due:
   *
   * The time up to which the source has dealt with what fell due, or `NULL` at first.
   *
   * Each tick sets it to the time that the tick is for. It is notified before the tick, which then
   * comes even if a handler of the notification stops the source. Starting or changing a daily
   * source moves it up to the present.
   *
   * Store it whenever it is notified, and set it again before starting the source. That start leaves
   * it as it is, and if a due time after it has passed, the source ticks at once. A daily source
   * catches up in this way only if you have set this property since it last ran.
   *
   * The source never ticks for an instant at or before this one, so setting the clock back does not
   * repeat a tick. The exception is while this is more than a day ahead of the clock: it is then
   * taken for the work of a wrong clock, and ignored.
   *
   * Since: 1.2
   */
  props[PROP_LAST_DUE] =
      g_param_spec_boxed ("last-due", NULL, NULL, G_TYPE_DATE_TIME, PIERRE_PARAM_READWRITE);

  /**
   * PierreCalendarTickSource:next-due:
   *
   * The time that the next tick is for, or `NULL` if there is none.
   *
   * It is in the past if that tick is overdue. For a stopped source, it is what starting now would
   * give. It is notified at a tick, when another property is changed, and when a change of the
   * clock or the zone moves it while the source runs.
   *
   * Since: 1.2
   */
  props[PROP_NEXT_DUE] =
      g_param_spec_boxed ("next-due", NULL, NULL, G_TYPE_DATE_TIME, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_calendar_tick_source_init (PierreCalendarTickSource *self)
{
  self->daily.weekdays = PIERRE_WEEKDAYS_ALL;
  pierre_tick_source_init_self_ticking (
      PIERRE_TICK_SOURCE (self),
      (PierreSourceHooks){ .disposed = pierre_calendar_tick_source_stop });
}

/**
 * pierre_calendar_tick_source_new_at:
 * @date_time: (nullable): the instant to tick at, or `NULL` for a daily source
 *
 * Creates a source that ticks once. It is not yet running.
 *
 * Returns: (transfer full): the new source
 *
 * Since: 1.2
 */
PierreCalendarTickSource *
pierre_calendar_tick_source_new_at (GDateTime *date_time)
{
  return g_object_new (PIERRE_TYPE_CALENDAR_TICK_SOURCE, "date-time", date_time, NULL);
}

/**
 * pierre_calendar_tick_source_new_daily:
 * @hour: the hour, from 0 to 23
 * @minute: the minute, from 0 to 59
 * @weekdays: the days to tick on
 *
 * Creates a source that ticks at a local time of day. It is not yet running.
 *
 * Returns: (transfer full): the new source
 *
 * Since: 1.2
 */
PierreCalendarTickSource *
pierre_calendar_tick_source_new_daily (int hour, int minute, PierreWeekdays weekdays)
{
  PierreCalendarTickSource *self = g_object_new (PIERRE_TYPE_CALENDAR_TICK_SOURCE, NULL);

  pierre_calendar_tick_source_set_hour (self, hour);
  pierre_calendar_tick_source_set_minute (self, minute);
  pierre_calendar_tick_source_set_weekdays (self, weekdays);

  return self;
}

/**
 * pierre_calendar_tick_source_get_date_time:
 * @self: a calendar source
 *
 * Gets [property@CalendarTickSource:date-time].
 *
 * Returns: (transfer none) (nullable): the instant to tick at, or `NULL` for a daily source
 *
 * Since: 1.2
 */
GDateTime *
pierre_calendar_tick_source_get_date_time (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), NULL);

  return self->date_time;
}

/**
 * pierre_calendar_tick_source_set_date_time:
 * @self: a calendar source
 * @date_time: (nullable): the instant to tick at, or `NULL` for a daily source
 *
 * Sets [property@CalendarTickSource:date-time].
 *
 * Since: 1.2
 */
void
pierre_calendar_tick_source_set_date_time (PierreCalendarTickSource *self, GDateTime *date_time)
{
  gint64 now_us;

  g_return_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self));

  if (is_same_time (self->date_time, date_time))
    return;

  now_us = begin_change (self);
  replace_time (&self->date_time, date_time);
  end_change (self, PROP_DATE_TIME, now_us);
}

/**
 * pierre_calendar_tick_source_get_hour:
 * @self: a calendar source
 *
 * Gets [property@CalendarTickSource:hour].
 *
 * Returns: the hour, from 0 to 23
 *
 * Since: 1.2
 */
int
pierre_calendar_tick_source_get_hour (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), 0);

  return self->daily.hour;
}

/**
 * pierre_calendar_tick_source_set_hour:
 * @self: a calendar source
 * @hour: the hour, from 0 to 23
 *
 * Sets [property@CalendarTickSource:hour].
 *
 * Since: 1.2
 */
void
pierre_calendar_tick_source_set_hour (PierreCalendarTickSource *self, int hour)
{
  g_return_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self));

  if (PIERRE_CHECK_RANGE (hour, 0, MAX_HOUR))
    change_number (self, PROP_HOUR, &self->daily.hour, hour);
}

/**
 * pierre_calendar_tick_source_get_minute:
 * @self: a calendar source
 *
 * Gets [property@CalendarTickSource:minute].
 *
 * Returns: the minute, from 0 to 59
 *
 * Since: 1.2
 */
int
pierre_calendar_tick_source_get_minute (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), 0);

  return self->daily.minute;
}

/**
 * pierre_calendar_tick_source_set_minute:
 * @self: a calendar source
 * @minute: the minute, from 0 to 59
 *
 * Sets [property@CalendarTickSource:minute].
 *
 * Since: 1.2
 */
void
pierre_calendar_tick_source_set_minute (PierreCalendarTickSource *self, int minute)
{
  g_return_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self));

  if (PIERRE_CHECK_RANGE (minute, 0, MAX_MINUTE))
    change_number (self, PROP_MINUTE, &self->daily.minute, minute);
}

/**
 * pierre_calendar_tick_source_get_second:
 * @self: a calendar source
 *
 * Gets [property@CalendarTickSource:second].
 *
 * Returns: the second, from 0 to 59
 *
 * Since: 1.2
 */
int
pierre_calendar_tick_source_get_second (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), 0);

  return self->daily.second;
}

/**
 * pierre_calendar_tick_source_set_second:
 * @self: a calendar source
 * @second: the second, from 0 to 59
 *
 * Sets [property@CalendarTickSource:second].
 *
 * Since: 1.2
 */
void
pierre_calendar_tick_source_set_second (PierreCalendarTickSource *self, int second)
{
  g_return_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self));

  if (PIERRE_CHECK_RANGE (second, 0, MAX_SECOND))
    change_number (self, PROP_SECOND, &self->daily.second, second);
}

/**
 * pierre_calendar_tick_source_get_weekdays:
 * @self: a calendar source
 *
 * Gets [property@CalendarTickSource:weekdays].
 *
 * Returns: the days to tick on
 *
 * Since: 1.2
 */
PierreWeekdays
pierre_calendar_tick_source_get_weekdays (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), 0);

  return (PierreWeekdays) self->daily.weekdays;
}

/**
 * pierre_calendar_tick_source_set_weekdays:
 * @self: a calendar source
 * @weekdays: the days to tick on
 *
 * Sets [property@CalendarTickSource:weekdays].
 *
 * Since: 1.2
 */
void
pierre_calendar_tick_source_set_weekdays (PierreCalendarTickSource *self, PierreWeekdays weekdays)
{
  g_return_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self));

  if (PIERRE_CHECK_RANGE (weekdays, 0, PIERRE_WEEKDAYS_ALL))
    change_number (self, PROP_WEEKDAYS, &self->daily.weekdays, (int) weekdays);
}

/**
 * pierre_calendar_tick_source_get_time_zone:
 * @self: a calendar source
 *
 * Gets [property@CalendarTickSource:time-zone].
 *
 * Returns: (transfer none) (nullable): the zone, or `NULL` for the local one
 *
 * Since: 1.2
 */
GTimeZone *
pierre_calendar_tick_source_get_time_zone (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), NULL);

  return self->time_zone;
}

/**
 * pierre_calendar_tick_source_set_time_zone:
 * @self: a calendar source
 * @time_zone: (nullable): the zone, or `NULL` for the local one
 *
 * Sets [property@CalendarTickSource:time-zone].
 *
 * Since: 1.2
 */
void
pierre_calendar_tick_source_set_time_zone (PierreCalendarTickSource *self, GTimeZone *time_zone)
{
  gint64 now_us;

  g_return_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self));

  if (g_strcmp0 (get_zone_name (self->time_zone), get_zone_name (time_zone)) == 0)
    return;

  now_us = begin_change (self);
  g_clear_pointer (&self->time_zone, g_time_zone_unref);
  self->time_zone = time_zone != NULL ? g_time_zone_ref (time_zone) : NULL;
  end_change (self, PROP_TIME_ZONE, now_us);
}

/**
 * pierre_calendar_tick_source_get_last_due:
 * @self: a calendar source
 *
 * Gets [property@CalendarTickSource:last-due].
 *
 * Returns: (transfer none) (nullable): the time up to which ticks are dealt with
 *
 * Since: 1.2
 */
GDateTime *
pierre_calendar_tick_source_get_last_due (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), NULL);

  return self->last_due;
}

/**
 * pierre_calendar_tick_source_set_last_due:
 * @self: a calendar source
 * @last_due: (nullable): the time up to which ticks are dealt with
 *
 * Sets [property@CalendarTickSource:last-due].
 *
 * Since: 1.2
 */
void
pierre_calendar_tick_source_set_last_due (PierreCalendarTickSource *self, GDateTime *last_due)
{
  gboolean changed, newly_catches_up;

  g_return_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self));

  changed = replace_time (&self->last_due, last_due);
  newly_catches_up = last_due != NULL && !self->catches_up && !is_running (self);
  self->catches_up = last_due != NULL;

  if (changed && is_running (self))
    {
      gint64 now_us = read_now_us (self);

      g_clear_pointer (&self->overdue, g_date_time_unref);
      aim (self, get_first_owed_day (self, TRUE, now_us), now_us);
    }

  g_object_freeze_notify (G_OBJECT (self));

  if (changed || newly_catches_up)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_NEXT_DUE]);

  if (changed)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_LAST_DUE]);

  g_object_thaw_notify (G_OBJECT (self));
}

/**
 * pierre_calendar_tick_source_get_next_due:
 * @self: a calendar source
 *
 * Gets [property@CalendarTickSource:next-due].
 *
 * Returns: (transfer full) (nullable): the time that the next tick is for
 *
 * Since: 1.2
 */
GDateTime *
pierre_calendar_tick_source_get_next_due (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), NULL);

  return find_next (self, read_now_us (self));
}

/**
 * pierre_calendar_tick_source_get_late_ms:
 * @self: a calendar source
 *
 * Gets how long after its due time this tick came, so that an app can report an alarm as missed
 * rather than ring it.
 *
 * Returns: the lateness in a [signal@TickSource::tick] handler, and 0 elsewhere
 *
 * Since: 1.2
 */
double
pierre_calendar_tick_source_get_late_ms (PierreCalendarTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_CALENDAR_TICK_SOURCE (self), 0);

  return self->late_ms;
}

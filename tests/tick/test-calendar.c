/* SPDX-License-Identifier: MIT */

/* On a fake clock, and in zones given by their rules, so that no zone files are needed. Times are
 * in 2027 and in UTC unless they say otherwise. 1 March is a Monday. */

#include "fake-clock.h"
#include "handlers.h"

#define MINUTE_MS 60000
#define HOUR_MS 3600000
#define DAY_MS 86400000

#define UTC "UTC0"
#define PARIS "CET-1CEST,M3.5.0,M10.5.0/3"
#define SAVES_IN_WINTER "SUM-2WIN-1,M10.5.0,M3.5.0/1" /* as Ireland does */
#define LORD_HOWE "LHST-10:30LHDT-11,M10.1.0,M4.1.0"
#define SKIPS_MIDNIGHT "BRT3BRST,M10.3.0/0,M2.3.0/0"

#define ALL PIERRE_WEEKDAYS_ALL
#define WORKDAYS (ALL & ~(PIERRE_WEEKDAYS_SATURDAY | PIERRE_WEEKDAYS_SUNDAY))

static PierreCalendarTickSource *source;
static guint ticks;

static GDateTime *
parse (const char *text)
{
  g_autofree char *iso_8601 = g_strconcat (text[2] == '-' ? "2027-" : "", text, NULL);
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  GDateTime *time = g_date_time_new_from_iso8601 (iso_8601, utc);

  g_assert_nonnull (time);

  return time;
}

static char *
describe (GDateTime *time)
{
  g_autofree char *text = time != NULL ? g_date_time_format_iso8601 (time) : g_strdup ("none");

  return g_strdelimit (g_strdup (text + (g_str_has_prefix (text, "2027-") ? 5 : 0)), "Z", '\0');
}

static void
set_clock (const char *text)
{
  g_autoptr (GDateTime) time = parse (text);

  fake_clock_set_wall (g_date_time_to_unix (time) * G_USEC_PER_SEC);
}

static void
set_time (const char *property, const char *text)
{
  g_autoptr (GDateTime) time = text != NULL ? parse (text) : NULL;

  g_object_set (source, property, time, NULL);
}

static char *
get_time (const char *property)
{
  g_autoptr (GDateTime) time = NULL;

  g_object_get (source, property, &time, NULL);

  return describe (time);
}

#define assert_time(property, expected)            \
  G_STMT_START                                     \
  {                                                \
    g_autofree char *actual = get_time (property); \
    g_assert_cmpstr (actual, ==, expected);        \
  }                                                \
  G_STMT_END

/* Notes what the tick is for, and its lateness if that is a whole millisecond or more. */
static void
on_tick (gpointer unused, PierreTickInfo *info)
{
  g_autofree char *due = get_time ("last-due");
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  GTimeSpan late_us =
      g_date_time_difference (now, pierre_calendar_tick_source_get_last_due (source));

  g_assert_cmpint (late_us, >=, 0);
  g_assert_cmpfloat_with_epsilon (pierre_calendar_tick_source_get_late_ms (source),
                                  (double) late_us / 1000, 0.1);
  g_assert_cmpint (pierre_tick_info_get_kind (info), ==, PIERRE_TICK_KIND_DISCRETE);
  g_assert_cmpfloat (pierre_tick_info_get_delta_ms (info), ==, 0);
  note ("%s", due);
  ticks++;

  if (late_us >= 1000)
    note ("(%" G_GINT64_FORMAT " late)", late_us / 1000);
}

static void
adopt (const char *now, PierreCalendarTickSource *new_source)
{
  g_setenv ("TZ", UTC, TRUE);
  set_clock (now);
  source = new_source;
  ticks = 0;
  on (source, "tick", on_tick, NULL);
}

static void
make_at_seven (const char *now, PierreWeekdays weekdays)
{
  adopt (now, pierre_calendar_tick_source_new_daily (7, 0, weekdays));
}

static void
make_once (const char *now, const char *text)
{
  g_autoptr (GDateTime) time = parse (text);

  adopt (now, pierre_calendar_tick_source_new_at (time));
}

static void
run_ticks (guint count)
{
  for (guint end = ticks + count, turns = 0; ticks < end; turns++)
    {
      g_assert_cmpuint (turns, <, 100);
      g_main_context_iteration (NULL, TRUE);
    }
}

static gboolean
is_running (void)
{
  return pierre_tick_source_get_running (PIERRE_TICK_SOURCE (source));
}

static void
finish (const char *expected)
{
  assert_notes (expected);
  g_assert_cmpfloat (pierre_calendar_tick_source_get_late_ms (source), ==, 0);
  stop_source (source);
  g_assert_false (has_timeout (NULL));
  g_assert_finalize_object (source);
}

typedef struct
{
  const char *name;
  const char *zone;
  const char *start;
  int hour, minute, second;
  PierreWeekdays weekdays;
  const char *expected; /* three ticks */
} Case;

static const Case cases[] = {
  { "every-day", UTC, "03-01T06:00:00", 7, 8, 9, ALL,
    "03-01T07:08:09 03-02T07:08:09 03-03T07:08:09" },
  { "started-on-the-time", UTC, "03-01T07:00:00", 7, 0, 0, ALL,
    "03-02T07:00:00 03-03T07:00:00 03-04T07:00:00" },
  { "workdays", UTC, "03-04T08:00:00", 7, 0, 0, WORKDAYS,
    "03-05T07:00:00 03-08T07:00:00 03-09T07:00:00" },
  { "weekly-in-the-east", "EAST-14", "03-01T00:00:00", 0, 0, 0, PIERRE_WEEKDAYS_MONDAY,
    "03-08T00:00:00+14 03-15T00:00:00+14 03-22T00:00:00+14" },
  { "weekly-in-the-west", "WEST12", "03-01T00:00:00", 23, 59, 59, PIERRE_WEEKDAYS_SUNDAY,
    "02-28T23:59:59-12 03-07T23:59:59-12 03-14T23:59:59-12" },
  { "west-of-1970", "EST5", "1970-01-01T00:30:00", 20, 0, 0, PIERRE_WEEKDAYS_WEDNESDAY,
    "1969-12-31T20:00:00-05 1970-01-07T20:00:00-05 1970-01-14T20:00:00-05" },
  { "skipped", PARIS, "03-27T00:00:00", 2, 30, 0, ALL,
    "03-27T02:30:00+01 03-28T03:00:00+02 03-29T02:30:00+02" },
  { "skipped/half-an-hour", LORD_HOWE, "10-01T00:00:00", 2, 15, 15, ALL,
    "10-02T02:15:15+10:30 10-03T02:30:00+11 10-04T02:15:15+11" },
  { "skipped/midnight", SKIPS_MIDNIGHT, "10-15T12:00:00", 0, 0, 0, ALL,
    "10-16T00:00:00-03 10-17T01:00:00-02 10-18T00:00:00-02" },
  { "repeated", PARIS, "10-30T00:00:00", 2, 30, 0, ALL,
    "10-30T02:30:00+02 10-31T02:30:00+02 11-01T02:30:00+01" },
  { "repeated/started-in-between", PARIS, "10-31T02:10:00+01", 2, 30, 0, ALL,
    "11-01T02:30:00+01 11-02T02:30:00+01 11-03T02:30:00+01" },
  { "repeated/just-after", PARIS, "10-30T00:00:00", 3, 0, 0, ALL,
    "10-30T03:00:00+02 10-31T03:00:00+01 11-01T03:00:00+01" },
  { "repeated/saving-in-winter", SAVES_IN_WINTER, "10-29T12:00:00", 1, 30, 0, ALL,
    "10-30T01:30:00+02 10-31T01:30:00+02 11-01T01:30:00+01" },
};

/* In the local zone, and then in a zone that the source is given. */
static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GTimeZone) zone = g_time_zone_new_identifier (c->zone);

  for (guint is_given = 0; is_given <= 1; is_given++)
    {
      guint wake_ups = fake_clock_get_wake_ups ();

      adopt (c->start, pierre_calendar_tick_source_new_daily (c->hour, c->minute, c->weekdays));
      g_object_set (source, "second", c->second, "time-zone", is_given ? zone : NULL, NULL);
      g_setenv ("TZ", is_given ? UTC : c->zone, TRUE);
      start_source (source);

      for (guint i = 0; i < 3; i++)
        {
          g_autofree char *next_due = get_time ("next-due");

          run_ticks (1);
          assert_time ("last-due", next_due);
        }

      g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 3);
      finish (c->expected);
    }
}

static void
test_the_clock_is_set_forward (void)
{
  make_at_seven ("03-01T06:00:00", ALL);
  start_source (source);
  fake_clock_step_wall_later (1000, 30 * MINUTE_MS);
  run_ticks (1);
  finish ("03-01T07:00:00");

  make_at_seven ("03-01T06:00:00", ALL);
  start_source (source);
  fake_clock_step_wall_later (1000, 90 * MINUTE_MS - 1000);
  run_ticks (2);
  finish ("03-01T07:00:00 (1800000 late) 03-02T07:00:00");
}

static void
test_a_suspend_or_a_stall_brings_one_tick (void)
{
  make_at_seven ("03-01T06:00:00", ALL);
  start_source (source);
  fake_clock_suspend_later (30 * MINUTE_MS, 20.0 * DAY_MS);
  run_ticks (2);
  assert_notes ("03-20T07:00:00 (84600000 late) 03-21T07:00:00");

  fake_clock_spend (3.0 * DAY_MS + 500);
  assert_time ("next-due", "03-24T07:00:00");
  run_ticks (2);
  finish ("03-24T07:00:00 (500 late) 03-25T07:00:00");
}

static void
test_the_clock_is_set_back (void)
{
  static const struct
  {
    const char *to;
    const char *expected;
  } steps[] = {
    { "03-10T06:00:00", "03-11T07:00:00" },
    { "03-09T08:00:00", "03-11T07:00:00" },
    /* By 07:00 on the 9th, last-due is no longer more than a day ahead. */
    { "03-09T06:00:00", "03-11T07:00:00" },
    { "03-08T06:00:00", "03-08T07:00:00" },
    { "03-02T08:00:00", "03-03T07:00:00" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      make_at_seven ("03-10T06:00:00", ALL);
      start_source (source);
      run_ticks (1);
      assert_notes ("03-10T07:00:00");

      set_clock (steps[i].to);
      assert_time ("next-due", steps[i].expected);
      run_ticks (1);
      finish (steps[i].expected);
    }
}

/* The start has dealt with all before it, as a tick would have. */
static void
test_the_clock_is_set_back_before_any_tick (void)
{
  make_at_seven ("03-10T06:30:00", ALL);
  start_source (source);
  set_clock ("03-10T06:00:00");
  run_ticks (1);
  finish ("03-10T07:00:00");

  make_at_seven ("03-10T08:00:00", ALL);
  start_source (source);
  set_clock ("03-10T06:00:00");
  run_ticks (1);
  finish ("03-11T07:00:00");
}

/* As on a machine that learns the date from the network. */
static void
test_a_wrong_clock_is_put_right (void)
{
  make_at_seven ("1970-01-02T08:00:00", ALL);
  set_time ("last-due", "03-10T07:00:00");
  start_source (source);
  run_for (1000);
  set_clock ("03-10T08:00:00");
  run_ticks (1);
  finish ("03-11T07:00:00");
}

static void
test_it_catches_up_from_last_due (void)
{
  make_at_seven ("03-07T07:00:00", WORKDAYS);
  set_time ("last-due", "03-03T07:00:00");
  assert_time ("next-due", "03-05T07:00:00");
  start_source (source);
  assert_notes ("");
  run_ticks (1);
  assert_time ("next-due", "03-08T07:00:00");
  finish ("03-05T07:00:00 (172800000 late)");
}

/* The local date is a day behind that of UTC. */
static void
test_it_catches_up_with_a_week_ago (void)
{
  make_at_seven ("03-08T06:00:00-12", PIERRE_WEEKDAYS_MONDAY);
  g_setenv ("TZ", "WEST12", TRUE);
  g_object_set (source, "hour", 23, NULL);
  set_time ("last-due", "01-01T00:00:00");
  set_clock ("03-08T22:00:00-12");
  assert_time ("next-due", "03-01T23:00:00-12");
  finish ("");
}

static void
test_last_due_is_set_while_running (void)
{
  make_at_seven ("03-02T08:00:00", ALL);
  start_source (source);
  set_time ("last-due", "03-01T07:00:00");
  run_ticks (1);
  set_time ("last-due", NULL);
  run_ticks (1);
  set_time ("last-due", "03-04T07:00:00");
  run_ticks (1);
  finish ("03-02T07:00:00 (3600000 late) 03-03T07:00:00 03-05T07:00:00");
}

static void
store_last_due (char **stored)
{
  g_free (*stored);
  *stored = get_time ("last-due");
}

static void
test_a_new_alarm_survives_a_restart (void)
{
  g_autofree char *stored = NULL;

  make_at_seven ("03-01T22:00:00", ALL);
  on (source, "notify::last-due", store_last_due, &stored);
  start_source (source);
  g_assert_cmpstr (stored, ==, "03-01T22:00:00");
  finish ("");

  make_at_seven ("03-02T07:05:00", ALL);
  set_time ("last-due", stored);
  start_source (source);
  run_for (HOUR_MS);
  finish ("03-02T07:00:00 (300000 late)");
}

static void
ring_once_and_stop (void)
{
  make_at_seven ("03-01T06:00:00", ALL);
  start_source (source);
  run_ticks (1);
  stop_source (source);
  assert_notes ("03-01T07:00:00");
}

static void
test_switched_off_and_on (void)
{
  ring_once_and_stop ();
  set_clock ("03-04T22:00:00");
  assert_time ("next-due", "03-05T07:00:00");
  start_source (source);
  assert_time ("last-due", "03-04T22:00:00");
  run_ticks (1);
  finish ("03-05T07:00:00");
}

static void
test_setting_the_same_last_due_catches_up (void)
{
  ring_once_and_stop ();
  set_clock ("03-04T22:00:00");
  note_notifications (source);
  set_time ("last-due", "03-01T07:00:00");
  set_time ("last-due", "03-01T07:00:00");
  stop_source (source);
  assert_time ("next-due", "03-04T07:00:00");
  start_source (source);
  assert_notes ("next-due running");
  run_ticks (1);
  stop_source (source);
  finish ("last-due next-due 03-04T07:00:00 (54000000 late) tick-number running");
}

static void
test_only_the_next_start_catches_up (void)
{
  make_at_seven ("03-01T08:00:00", ALL);
  set_time ("last-due", "03-01T07:00:00");
  start_source (source);
  set_time ("last-due", "03-01T07:30:00");
  stop_source (source);
  set_clock ("03-02T08:00:00");
  start_source (source);
  assert_time ("next-due", "03-03T07:00:00");
  stop_source (source);

  set_time ("last-due", "03-01T07:00:00");
  set_time ("last-due", NULL);
  start_source (source);
  assert_time ("last-due", "03-02T08:00:00");
  run_ticks (1);
  finish ("03-03T07:00:00");
}

static void
restart_source (void)
{
  stop_source (source);
  start_source (source);
}

static void
clear_sunday (void)
{
  pierre_calendar_tick_source_set_weekdays (source, ALL & ~PIERRE_WEEKDAYS_SUNDAY);
}

static void
test_it_rings_once_though_the_clock_is_set_back (gconstpointer act)
{
  make_at_seven ("03-01T06:00:00", ALL);
  start_source (source);
  run_ticks (1);
  set_clock ("03-01T06:50:00");
  ((GTestFunc) act) ();
  assert_time ("last-due", "03-01T07:00:00");
  run_ticks (1);
  finish ("03-01T07:00:00 03-02T07:00:00");
}

static void
test_a_change_replaces_a_wrong_last_due (void)
{
  make_at_seven ("03-01T06:00:00", ALL);
  set_time ("last-due", "2099-01-01T07:00:00");
  start_source (source);
  restart_source ();
  assert_time ("last-due", "2099-01-01T07:00:00");
  clear_sunday ();
  assert_time ("last-due", "03-01T06:00:00");
  finish ("");
}

/* It is 07:30, and the main loop has been blocked since 06:00. */
static void
make_overdue (void)
{
  make_at_seven ("03-01T06:00:00", ALL);
  start_source (source);
  fake_clock_spend (90 * MINUTE_MS);
}

static void
test_a_change_keeps_an_overdue_tick (void)
{
  static const struct
  {
    int minute;
    PierreWeekdays weekdays;
    const char *last_due; /* after that tick */
    const char *next_due;
  } changes[] = {
    { 0, WORKDAYS, "03-01T07:00:00", "03-02T07:00:00" },
    { 0, PIERRE_WEEKDAYS_FRIDAY, "03-01T07:00:00", "03-05T07:00:00" },
    { 45, ALL, "03-01T07:00:00", "03-01T07:45:00" },
    /* From a last-due of 07:00, the app's next run would ring for 07:15. */
    { 15, WORKDAYS, "03-01T07:30:00", "03-02T07:15:00" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autofree char *last_due = NULL;

      make_overdue ();
      g_object_set (source, "minute", changes[i].minute, "weekdays", changes[i].weekdays, NULL);
      assert_time ("last-due", "03-01T06:00:00");
      assert_time ("next-due", "03-01T07:00:00");
      run_for (MINUTE_MS);

      last_due = get_time ("last-due");
      g_assert_true (g_str_has_prefix (last_due, changes[i].last_due));
      assert_time ("next-due", changes[i].next_due);
      finish ("03-01T07:00:00 (1800000 late)");
    }
}

static void
test_an_overdue_tick_gives_way (void)
{
  make_overdue ();
  clear_sunday ();
  fake_clock_spend (DAY_MS);
  run_for (MINUTE_MS);
  finish ("03-02T07:00:00 (1800000 late)");

  make_overdue ();
  clear_sunday ();
  restart_source ();
  run_for (MINUTE_MS);
  finish ("");

  make_overdue ();
  clear_sunday ();
  set_time ("last-due", "03-01T07:10:00");
  run_for (MINUTE_MS);
  finish ("");
}

static void
test_a_new_date_keeps_an_overdue_tick (void)
{
  make_once ("03-01T06:00:00", "03-01T05:00:00");
  start_source (source);
  set_time ("date-time", "03-01T07:00:00");
  run_ticks (2);
  g_assert_false (is_running ());
  finish ("03-01T05:00:00 (3600000 late) 03-01T07:00:00");

  make_overdue ();
  set_time ("date-time", "03-01T06:30:00");
  run_for (MINUTE_MS);
  g_assert_false (is_running ());
  finish ("03-01T07:00:00 (1800000 late)");
}

static void
test_a_handler_undoes_the_start (void)
{
  make_at_seven ("03-01T06:00:00", ALL);
  on (source, "notify::last-due", stop_source, source);
  start_source (source);
  g_assert_false (is_running ());
  finish ("");
}

static void
test_a_change_does_not_ring_now (void)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_identifier ("EAST-1");

  make_at_seven ("03-02T06:30:00", PIERRE_WEEKDAYS_MONDAY);
  set_time ("last-due", "03-01T07:00:00");
  start_source (source);

  g_object_set (source, "weekdays", ALL, NULL);
  assert_time ("last-due", "03-02T06:30:00");
  assert_time ("next-due", "03-02T07:00:00");
  set_clock ("03-02T06:40:00");
  g_object_set (source, "time-zone", zone, NULL);
  assert_time ("last-due", "03-02T07:40:00+01");
  set_clock ("03-02T06:50:00");
  g_object_set (source, "hour", 5, NULL);
  assert_time ("last-due", "03-02T07:50:00+01");
  run_ticks (1);
  finish ("03-03T05:00:00+01");
}

static void
test_a_stopped_source_is_only_configured (void)
{
  make_at_seven ("03-02T06:30:00", ALL);
  set_time ("last-due", "03-01T07:00:00");
  g_object_set (source, "hour", 6, NULL);
  assert_time ("last-due", "03-01T07:00:00");
  g_assert_false (has_timeout (NULL));
  start_source (source);
  run_ticks (1);
  finish ("03-02T06:00:00 (1800000 late)");
}

static void
test_no_weekdays (void)
{
  guint wake_ups = fake_clock_get_wake_ups ();

  make_at_seven ("03-01T06:00:00", 0);
  set_time ("last-due", "01-01T07:00:00");
  start_source (source);
  run_for (10 * DAY_MS);
  assert_time ("next-due", "none");
  g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 1);

  g_object_set (source, "weekdays", ALL, NULL);
  run_ticks (1);
  finish ("03-11T07:00:00");
}

static void
test_notifications (void)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_offset (0);
  g_autoptr (GTimeZone) same_zone = g_time_zone_new_offset (0);

  make_at_seven ("03-01T06:00:00", ALL);
  note_notifications (source);
  pierre_calendar_tick_source_set_time_zone (source, zone);
  pierre_calendar_tick_source_set_time_zone (source, same_zone);
  set_time ("last-due", "03-01T05:00:00");
  set_time ("last-due", "03-01T06:00:00+01");
  start_source (source);
  assert_notes ("time-zone next-due last-due next-due running");

  pierre_calendar_tick_source_set_minute (source, 5);
  pierre_calendar_tick_source_set_minute (source, 5);
  assert_notes ("minute next-due last-due");

  fake_clock_suspend_later (1000, MINUTE_MS);
  run_ticks (1);
  assert_notes ("last-due next-due 03-01T07:05:00 tick-number");

  set_clock ("02-01T06:00:00");
  run_for (10);
  stop_source (source);
  finish ("next-due running");
}

static void
test_once (void)
{
  guint wake_ups = fake_clock_get_wake_ups ();

  make_once ("03-01T06:00:00", "03-09T12:00:00.25+02");
  g_object_set (source, "weekdays", 0, NULL);
  start_source (source);
  g_object_set (source, "hour", 3, NULL);
  assert_time ("last-due", "none");
  assert_time ("next-due", "03-09T12:00:00.250000+02");
  run_ticks (1);

  g_assert_false (is_running ());
  g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 1);
  assert_time ("next-due", "none");
  finish ("03-09T12:00:00.250000+02");
}

static void
test_once_in_the_past (void)
{
  make_once ("03-01T06:00:00", "03-01T05:00:00");
  start_source (source);
  assert_notes ("");
  run_ticks (1);
  g_assert_false (is_running ());
  finish ("03-01T05:00:00 (3600000 late)");
}

static void
test_a_spent_date_stops_it (void)
{
  static const char *const dates[] = { "02-01T00:00:00", "03-01T06:30:00", "03-01T07:00:00" };

  for (guint i = 0; i < G_N_ELEMENTS (dates); i++)
    {
      make_once ("03-01T06:00:00", dates[i]);
      set_time ("last-due", "03-01T07:00:00");
      assert_time ("next-due", "none");
      start_source (source);
      run_for (1);
      g_assert_false (is_running ());
      finish ("");
    }
}

static void
test_the_ends_of_time (void)
{
  make_once ("03-01T06:00:00", "0001-01-01T00:00:00");
  set_time ("last-due", "9999-12-31T23:59:59");
  start_source (source);
  run_ticks (1);
  g_assert_false (is_running ());
  g_free (take_notes ());
  g_assert_cmpint (g_date_time_get_year (pierre_calendar_tick_source_get_last_due (source)), ==, 1);

  set_time ("date-time", "9999-12-31T23:59:59-12");
  start_source (source);
  run_for (DAY_MS);
  assert_time ("next-due", "9999-12-31T23:59:59-12");
  stop_source (source);

  set_time ("date-time", NULL);
  set_time ("last-due", "0001-01-01T00:00:00");
  assert_time ("next-due", "03-02T00:00:00");
  set_time ("last-due", "9999-12-31T23:59:59-12");
  assert_time ("next-due", "03-03T00:00:00");
  finish ("");
}

static void
set_date_at_first_tick (const char *text)
{
  if (ticks == 1)
    set_time ("date-time", text);
}

static void
test_a_snooze (void)
{
  make_once ("03-01T06:00:00", "03-01T07:00:00");
  on (source, "tick", set_date_at_first_tick, (gpointer) "03-01T07:09:00");
  start_source (source);
  run_ticks (2);
  g_assert_false (is_running ());
  finish ("03-01T07:00:00 03-01T07:09:00");

  make_once ("03-01T06:00:00", "03-01T07:00:00");
  on (source, "tick", set_date_at_first_tick, (gpointer) "03-01T06:59:00");
  start_source (source);
  run_for (2 * HOUR_MS);
  g_assert_false (is_running ());
  finish ("03-01T07:00:00");
}

static void
snooze_twice_in_a_dialog (void)
{
  set_date_at_first_tick ("03-01T07:01:00");
  fake_clock_spend (ticks == 1 ? 2 * MINUTE_MS : 0);
  set_date_at_first_tick ("03-01T09:00:00");
}

static void
test_a_date_that_passes_in_a_handler_is_overdue (void)
{
  make_once ("03-01T06:00:00", "03-01T07:00:00");
  on (source, "tick", snooze_twice_in_a_dialog, NULL);
  start_source (source);
  run_ticks (3);
  finish ("03-01T07:00:00 03-01T07:01:00 (60000 late) 03-01T09:00:00");
}

static void
test_from_daily_to_once_and_back (void)
{
  make_at_seven ("03-01T05:00:00", ALL);
  start_source (source);
  set_time ("date-time", "03-01T08:00:00");
  on (source, "tick", set_date_at_first_tick, NULL);
  run_ticks (2);
  g_assert_true (is_running ());
  finish ("03-01T08:00:00 03-02T07:00:00");
}

static void
clear_last_due (void)
{
  set_time ("last-due", NULL);
}

static void
test_once_is_once_without_last_due (void)
{
  make_once ("03-01T06:00:00", "03-01T07:00:00");
  on (source, "tick", clear_last_due, NULL);
  start_source (source);
  run_for (2 * HOUR_MS);
  g_assert_false (is_running ());
  finish ("03-01T07:00:00");

  make_once ("03-01T06:00:00", "03-01T07:00:00");
  on (source, "tick", clear_last_due, NULL);
  on (source, "tick", set_date_at_first_tick, (gpointer) "03-01T07:09:00");
  start_source (source);
  run_for (2 * HOUR_MS);
  finish ("03-01T07:00:00 03-01T07:09:00");
}

static void
restart_and_nest (guint *calls)
{
  if (++*calls > 1)
    return;

  set_time ("date-time", "03-01T07:00:01");
  stop_source (source);
  start_source (source);
  run_for (2000);
  note ("returned");
}

static void
test_a_nested_main_loop_brings_no_tick (void)
{
  static const char *const signals[] = { "tick", "notify::last-due" };

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    {
      guint calls = 0;

      make_once ("03-01T06:00:00", "03-01T07:00:00");
      g_signal_handlers_disconnect_by_func (source, on_tick, NULL);
      on (source, signals[i], restart_and_nest, &calls);
      note_signal (source, "tick", "tick");
      start_source (source);
      run_for (2 * HOUR_MS);
      g_assert_false (is_running ());
      finish ("returned tick tick");
    }
}

static void
test_it_keeps_itself_alive_until_it_stops (void)
{
  make_once ("03-01T06:00:00", "03-01T07:00:00");
  start_source (source);
  g_object_add_weak_pointer (G_OBJECT (source), (gpointer *) &source);
  g_object_unref (source);
  run_ticks (1);

  assert_notes ("03-01T07:00:00");
  g_assert_null (source);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/calendar/daily/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }

  g_test_add_func ("/calendar/the-clock-is-set-forward", test_the_clock_is_set_forward);
  g_test_add_func ("/calendar/a-suspend-or-a-stall-brings-one-tick",
                   test_a_suspend_or_a_stall_brings_one_tick);
  g_test_add_func ("/calendar/the-clock-is-set-back", test_the_clock_is_set_back);
  g_test_add_func ("/calendar/the-clock-is-set-back-before-any-tick",
                   test_the_clock_is_set_back_before_any_tick);
  g_test_add_func ("/calendar/a-wrong-clock-is-put-right", test_a_wrong_clock_is_put_right);
  g_test_add_func ("/calendar/it-catches-up-from-last-due", test_it_catches_up_from_last_due);
  g_test_add_func ("/calendar/it-catches-up-with-a-week-ago", test_it_catches_up_with_a_week_ago);
  g_test_add_func ("/calendar/last-due-is-set-while-running", test_last_due_is_set_while_running);
  g_test_add_func ("/calendar/a-new-alarm-survives-a-restart", test_a_new_alarm_survives_a_restart);
  g_test_add_func ("/calendar/switched-off-and-on", test_switched_off_and_on);
  g_test_add_func ("/calendar/setting-the-same-last-due-catches-up",
                   test_setting_the_same_last_due_catches_up);
  g_test_add_func ("/calendar/only-the-next-start-catches-up", test_only_the_next_start_catches_up);
  g_test_add_func ("/calendar/a-handler-undoes-the-start", test_a_handler_undoes_the_start);
  g_test_add_func ("/calendar/a-change-replaces-a-wrong-last-due",
                   test_a_change_replaces_a_wrong_last_due);
  g_test_add_func ("/calendar/a-change-keeps-an-overdue-tick", test_a_change_keeps_an_overdue_tick);
  g_test_add_func ("/calendar/a-new-date-keeps-an-overdue-tick",
                   test_a_new_date_keeps_an_overdue_tick);
  g_test_add_func ("/calendar/a-date-that-passes-in-a-handler-is-overdue",
                   test_a_date_that_passes_in_a_handler_is_overdue);
  g_test_add_func ("/calendar/an-overdue-tick-gives-way", test_an_overdue_tick_gives_way);
  g_test_add_data_func ("/calendar/it-rings-once-though-the-clock-is-set-back/edited",
                        (gconstpointer) clear_sunday,
                        test_it_rings_once_though_the_clock_is_set_back);
  g_test_add_data_func ("/calendar/it-rings-once-though-the-clock-is-set-back/restarted",
                        (gconstpointer) restart_source,
                        test_it_rings_once_though_the_clock_is_set_back);
  g_test_add_func ("/calendar/a-change-does-not-ring-now", test_a_change_does_not_ring_now);
  g_test_add_func ("/calendar/a-stopped-source-is-only-configured",
                   test_a_stopped_source_is_only_configured);
  g_test_add_func ("/calendar/no-weekdays", test_no_weekdays);
  g_test_add_func ("/calendar/notifications", test_notifications);
  g_test_add_func ("/calendar/once", test_once);
  g_test_add_func ("/calendar/once-in-the-past", test_once_in_the_past);
  g_test_add_func ("/calendar/a-spent-date-stops-it", test_a_spent_date_stops_it);
  g_test_add_func ("/calendar/the-ends-of-time", test_the_ends_of_time);
  g_test_add_func ("/calendar/a-snooze", test_a_snooze);
  g_test_add_func ("/calendar/from-daily-to-once-and-back", test_from_daily_to_once_and_back);
  g_test_add_func ("/calendar/once-is-once-without-last-due", test_once_is_once_without_last_due);
  g_test_add_func ("/calendar/a-nested-main-loop-brings-no-tick",
                   test_a_nested_main_loop_brings_no_tick);
  g_test_add_func ("/calendar/it-keeps-itself-alive-until-it-stops",
                   test_it_keeps_itself_alive_until_it_stops);

  return g_test_run ();
}

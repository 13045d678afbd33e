/* SPDX-License-Identifier: MIT */

/* A link in a folder of this program's own stands in for /etc/localtime, and GIO really watches it.
 * The zone itself comes from TZ, and the clock is fake. For the tests of Flatpak, a file there stands
 * in for the one in which that names the host's zone. */

#define _GNU_SOURCE /* NOLINT: it is reserved for this use */

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "fake-clock.h"
#include "support.h"

#define HOUR_MS 3600000

#define UTC "UTC0"
#define DELHI "IST-5:30"

#define FLATPAK_PATH "/run/host/monitor/timezone"

static char *zone_path;
static char *flatpak_path;
static gboolean in_flatpak;
static GFileMonitor *monitor; /* the latest, held weakly */
static guint events;

static const char *
redirect (const char *path)
{
  return g_str_equal (path, FLATPAK_PATH) ? flatpak_path : path;
}

/* The library's calls resolve to these three definitions before GLib's. */

gboolean
g_file_test (const char *filename, GFileTest test)
{
  __typeof__ (&g_file_test) real = dlsym (RTLD_NEXT, "g_file_test");

  return real (redirect (filename), test);
}

gboolean
g_file_get_contents (const char *filename, char **contents, gsize *length, GError **error)
{
  __typeof__ (&g_file_get_contents) real = dlsym (RTLD_NEXT, "g_file_get_contents");

  return real (redirect (filename), contents, length, error);
}

GFileMonitor *
g_file_monitor_file (GFile *file,
                     GFileMonitorFlags flags,
                     GCancellable *cancellable,
                     GError **error)
{
  __typeof__ (&g_file_monitor_file) real = dlsym (RTLD_NEXT, "g_file_monitor_file");
  g_autoptr (GFile) stand_in =
      g_vfs_get_file_for_path (g_vfs_get_local (), in_flatpak ? flatpak_path : zone_path);

  g_assert_cmpstr (g_file_peek_path (file), ==, in_flatpak ? FLATPAK_PATH : "/etc/localtime");
  g_assert_null (monitor);
  monitor = real (stand_in, flags, cancellable, error);
  g_object_add_weak_pointer (G_OBJECT (monitor), (gpointer *) &monitor);
  count_signal (monitor, "changed", &events);

  return monitor;
}

/* Replaces the link in one step, as systemd does, or the file, as Flatpak's session helper does. */
static void
write_zone (const char *zone)
{
  g_autofree char *new_path = g_strconcat (zone_path, ".new", NULL);

  if (in_flatpak)
    {
      g_autofree char *line = g_strconcat (zone, "\n", NULL);

      g_assert_true (g_file_set_contents (flatpak_path, line, -1, NULL));
      return;
    }

  g_setenv ("TZ", zone, TRUE);
  g_assert_no_errno (symlink (zone, new_path));
  g_assert_no_errno (g_rename (new_path, zone_path));
}

/* The events come from a thread of GLib's, in real time. */
static void
change_zone (GMainContext *context, const char *zone)
{
  guint events_before = events;

  write_zone (zone);

  for (guint waited_ms = 0; events == events_before; waited_ms++)
    {
      g_assert_cmpuint (waited_ms, <, 60000);
      g_usleep (1000);
      fake_clock_spend (1);
      g_main_context_iteration (context, FALSE);
    }

  while (g_main_context_iteration (context, FALSE))
    ;
}

static guint ticks;

static void
note_time (void)
{
  g_autoptr (GDateTime) now = pierre_now ();
  g_autofree char *text = g_date_time_format (now, "%R");

  note ("%s", text);
  ticks++;
}

/* At 10:10 in UTC. */
static PierreTickSource *
make_hourly_source (void)
{
  PierreTickSource *source = PIERRE_TICK_SOURCE (pierre_wall_clock_tick_source_new (HOUR_MS));

  write_zone (UTC);
  fake_clock_set_wall (20000 * G_TIME_SPAN_DAY + 610 * G_TIME_SPAN_MINUTE);
  on (source, "tick", note_time, NULL);

  return source;
}

static void
run_to_tick (GMainContext *context)
{
  for (guint before = ticks; ticks == before;)
    g_main_context_iteration (context, TRUE);
}

static void
await_watch (GMainContext *context)
{
  g_main_context_iteration (context, FALSE);
  g_assert_nonnull (monitor);
}

static void
finish (PierreTickSource *source, GMainContext *context)
{
  pierre_tick_source_stop (source);
  g_assert_null (monitor);
  g_assert_false (has_timeout (context));
  g_assert_finalize_object (source);
}

static void
test_a_change_ticks_and_realigns (void)
{
  PierreTickSource *source = make_hourly_source ();

  pierre_tick_source_start (source);
  await_watch (NULL);
  change_zone (NULL, DELHI);
  assert_notes ("15:40");
  run_to_tick (NULL);
  change_zone (NULL, "WST0:45");
  run_to_tick (NULL);

  assert_notes ("16:00 09:45 10:00");
  finish (source, NULL);
}

static void
test_another_name_is_another_zone (void)
{
  PierreTickSource *source = make_hourly_source ();

  pierre_tick_source_start (source);
  await_watch (NULL);
  change_zone (NULL, "GMT0");

  assert_notes ("10:10");
  finish (source, NULL);
}

static void
test_the_same_zone_is_no_change (void)
{
  PierreTickSource *source = make_hourly_source ();

  pierre_tick_source_start (source);
  await_watch (NULL);
  change_zone (NULL, UTC);
  run_to_tick (NULL);

  assert_notes ("11:00");
  finish (source, NULL);
}

static void
test_a_change_before_the_main_loop_runs (void)
{
  PierreTickSource *source = make_hourly_source ();

  pierre_tick_source_start (source);
  write_zone (DELHI);
  run_to_tick (NULL);
  run_to_tick (NULL);

  assert_notes ("15:40 16:00");
  finish (source, NULL);
}

static void
test_it_is_watched_on_the_context_of_the_source (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  PierreTickSource *source = make_hourly_source ();

  g_main_context_push_thread_default (context);
  pierre_tick_source_start (source);
  g_main_context_pop_thread_default (context);
  await_watch (context);
  change_zone (context, DELHI);

  assert_notes ("15:40");
  finish (source, context);
}

static void
test_a_handler_stops_the_source (void)
{
  PierreTickSource *source = make_hourly_source ();

  on (source, "tick", pierre_tick_source_stop, source);
  pierre_tick_source_start (source);
  await_watch (NULL);
  change_zone (NULL, DELHI);

  assert_notes ("15:40");
  finish (source, NULL);
}

static void
test_a_stop_before_the_main_loop_runs (void)
{
  PierreTickSource *source = make_hourly_source ();

  pierre_tick_source_start (source);
  finish (source, NULL);
}

/* At 10:10 in UTC, having ticked for the last occurrence. */
static PierreTickSource *
start_daily_source (int hour)
{
  PierreCalendarTickSource *calendar =
      pierre_calendar_tick_source_new_daily (hour, 0, PIERRE_WEEKDAYS_ALL);
  g_autoptr (GDateTime) last_due = g_date_time_new_utc (2024, 10, hour <= 10 ? 4 : 3, hour, 0, 0);

  write_zone (UTC);
  fake_clock_set_wall (20000 * G_TIME_SPAN_DAY + 610 * G_TIME_SPAN_MINUTE);
  pierre_calendar_tick_source_set_last_due (calendar, last_due);
  on (calendar, "tick", note_time, NULL);
  note_signal (calendar, "notify::next-due", "next-due");
  pierre_tick_source_start (PIERRE_TICK_SOURCE (calendar));
  await_watch (NULL);

  return PIERRE_TICK_SOURCE (calendar);
}

static void
test_a_calendar_follows (void)
{
  PierreTickSource *source = start_daily_source (17);

  change_zone (NULL, DELHI);
  assert_notes ("next-due");
  run_to_tick (NULL);

  assert_notes ("next-due 17:00");
  finish (source, NULL);
}

static void
test_a_calendar_ticks_for_a_time_that_is_jumped_over (void)
{
  PierreTickSource *source = start_daily_source (12);

  change_zone (NULL, DELHI);
  assert_notes ("next-due 15:40");
  run_to_tick (NULL);

  assert_notes ("next-due 12:00");
  finish (source, NULL);
}

/* In the new zone, 07:00 today is after last-due, and has passed. */
static void
test_a_calendar_does_not_repeat_this_morning (void)
{
  PierreTickSource *source = start_daily_source (7);

  change_zone (NULL, "WST1");
  assert_notes ("next-due");
  run_to_tick (NULL);

  assert_notes ("next-due 07:00");
  finish (source, NULL);
}

static void
test_a_calendar_keeps_its_own_zone (void)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  PierreTickSource *source = start_daily_source (12);

  g_object_set (source, "time-zone", utc, NULL);
  assert_notes ("next-due");
  change_zone (NULL, DELHI);
  run_to_tick (NULL);

  assert_notes ("next-due 17:30");
  finish (source, NULL);
}

static void
test_sources_share_a_monitor (void)
{
  PierreTickSource *first = make_hourly_source ();
  PierreTickSource *second = make_hourly_source ();

  pierre_tick_source_start (first);
  await_watch (NULL);

  /* The second starts in the new zone, so that is no change for it. */
  write_zone (DELHI);
  pierre_tick_source_start (second);
  await_watch (NULL);
  assert_notes ("15:40");

  pierre_tick_source_stop (first);
  g_assert_finalize_object (first);
  run_to_tick (NULL);
  assert_notes ("16:00");
  finish (second, NULL);
}

static void
assert_zone (const char *expected)
{
  g_autoptr (GDateTime) now = pierre_now ();

  g_assert_cmpstr (g_time_zone_get_identifier (g_date_time_get_timezone (now)), ==, expected);
  g_assert_cmpint (g_date_time_to_unix (now) * G_USEC_PER_SEC + g_date_time_get_microsecond (now),
                   ==, g_get_real_time ());
}

static void
test_now_has_the_zone_of_the_host (void)
{
  static const char *const unusable[] = { "", "Nowhere/Atlantis" };
  g_autoptr (GTimeZone) at_launch = g_time_zone_new_local ();

  write_zone ("Asia/Tokyo");
  assert_zone ("Asia/Tokyo");
  write_zone ("Europe/Paris");
  assert_zone ("Europe/Paris");

  for (guint i = 0; i < G_N_ELEMENTS (unusable); i++)
    {
      write_zone (unusable[i]);
      assert_zone (g_time_zone_get_identifier (at_launch));
    }

  write_zone ("Asia/Tokyo");
  g_setenv ("TZ", DELHI, TRUE);
  assert_zone (DELHI);
}

static void
run_in_flatpak (gconstpointer test)
{
  in_flatpak = TRUE;
  g_unsetenv ("TZ");
  ((GTestFunc) test) ();
  g_assert_no_errno (unlink (flatpak_path));
  in_flatpak = FALSE;
}

#define add_flatpak_test(name, test) \
  g_test_add_data_func ("/time-zone/flatpak/" name, (gconstpointer) (test), run_in_flatpak)

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("pierre-zone-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "localtime", NULL);
  g_autofree char *other_path = g_build_filename (folder, "timezone", NULL);
  int status;

  zone_path = path;
  flatpak_path = other_path;
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  g_test_add_func ("/time-zone/a-change-ticks-and-realigns", test_a_change_ticks_and_realigns);
  g_test_add_func ("/time-zone/another-name-is-another-zone", test_another_name_is_another_zone);
  g_test_add_func ("/time-zone/the-same-zone-is-no-change", test_the_same_zone_is_no_change);
  g_test_add_func ("/time-zone/a-change-before-the-main-loop-runs",
                   test_a_change_before_the_main_loop_runs);
  g_test_add_func ("/time-zone/it-is-watched-on-the-context-of-the-source",
                   test_it_is_watched_on_the_context_of_the_source);
  g_test_add_func ("/time-zone/a-handler-stops-the-source", test_a_handler_stops_the_source);
  g_test_add_func ("/time-zone/a-stop-before-the-main-loop-runs",
                   test_a_stop_before_the_main_loop_runs);
  g_test_add_func ("/time-zone/a-calendar-follows", test_a_calendar_follows);
  g_test_add_func ("/time-zone/a-calendar-ticks-for-a-time-that-is-jumped-over",
                   test_a_calendar_ticks_for_a_time_that_is_jumped_over);
  g_test_add_func ("/time-zone/a-calendar-does-not-repeat-this-morning",
                   test_a_calendar_does_not_repeat_this_morning);
  g_test_add_func ("/time-zone/a-calendar-keeps-its-own-zone", test_a_calendar_keeps_its_own_zone);
  g_test_add_func ("/time-zone/sources-share-a-monitor", test_sources_share_a_monitor);
  add_flatpak_test ("now-has-the-zone-of-the-host", test_now_has_the_zone_of_the_host);
  add_flatpak_test ("a-change-ticks-and-realigns", test_a_change_ticks_and_realigns);
  add_flatpak_test ("the-same-zone-is-no-change", test_the_same_zone_is_no_change);
  add_flatpak_test ("a-calendar-follows", test_a_calendar_follows);
  status = g_test_run ();

  unlink (zone_path);
  rmdir (folder);

  return status;
}

/* SPDX-License-Identifier: MIT */

#include "pierre-local-time-private.h"

#include "base/pierre-clock-private.h"

/* Flatpak fixes a sandbox's /etc/localtime at launch, but keeps the name of the host's zone here. */
#define FLATPAK_ZONE_PATH "/run/host/monitor/timezone"

/* A @context of NULL is the thread's default one. */
GTimeZone *
pierre_local_zone_new (GMainContext *context)
{
  g_autofree char *name = NULL;
  GTimeZone *zone = pierre_clocks_ref_zone (context);

  if (zone == NULL && g_getenv ("TZ") == NULL &&
      g_file_get_contents (FLATPAK_ZONE_PATH, &name, NULL, NULL))
    zone = g_time_zone_new_identifier (g_strstrip (name));

  return zone != NULL ? zone : g_time_zone_new_local ();
}

/* The file that is written when the system's zone changes. */
const char *
pierre_local_zone_get_path (void)
{
  return g_file_test (FLATPAK_ZONE_PATH, G_FILE_TEST_EXISTS) ? FLATPAK_ZONE_PATH : "/etc/localtime";
}

GDateTime *
pierre_date_time_new (gint64 unix_us, GTimeZone *zone)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);
  g_autoptr (GDateTime) utc = g_date_time_add (epoch, unix_us);

  return g_date_time_to_timezone (utc, zone);
}

gint64
pierre_date_time_to_us (GDateTime *time)
{
  return g_date_time_to_unix (time) * G_USEC_PER_SEC + g_date_time_get_microsecond (time);
}

/**
 * pierre_now:
 *
 * Gets the present in the local time zone, as [class@WallClockTickSource] and
 * [class@CalendarTickSource] see it.
 *
 * Use it in place of `g_date_time_new_now_local()`, which inside Flatpak keeps the zone that the app
 * was launched in. This follows the host's zone there, unless `TZ` is set.
 *
 * While a [class@TestClock] is installed, it gives the time and the zone of that.
 *
 * Returns: (transfer full): the present
 *
 * Since: 1.3
 */
GDateTime *
pierre_now (void)
{
  GMainContext *context = g_main_context_default ();
  g_autoptr (GTimeZone) zone = pierre_local_zone_new (context);

  return pierre_date_time_new (pierre_clock_read_us (context, PIERRE_CLOCK_WALL), zone);
}

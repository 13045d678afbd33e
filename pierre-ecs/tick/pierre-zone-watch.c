/* SPDX-License-Identifier: MIT */

/* Nothing tells a process that the time zone has changed, so this watches the file that sets it. */

#include "pierre-zone-watch-private.h"

#include <gio/gio.h>

struct _PierreZoneWatch
{
  PierreZoneWatchFunc changed;
  gpointer data;

  GTimeZone *zone;
  GSource *starter;
  GFileMonitor *monitor; /* once the starter has run */
};

/* One change of the file brings several events, and if TZ is set it changes nothing. GLib reads the
 * file again only when it links to another zone, so the names are all that can differ. */
static void
look_at_zone (PierreZoneWatch *self)
{
  g_autoptr (GTimeZone) old_zone = self->zone;

  self->zone = g_time_zone_new_local ();

  if (!g_str_equal (g_time_zone_get_identifier (old_zone), g_time_zone_get_identifier (self->zone)))
    self->changed (self->data);
}

/* A monitor reports to the thread's default context, and only the thread that runs a context is
 * sure to be able to make it that. */
static gboolean
start_monitor (gpointer data)
{
  PierreZoneWatch *self = data;
  GMainContext *context = g_source_get_context (self->starter);
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), "/etc/localtime");

  g_main_context_push_thread_default (context);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  g_main_context_pop_thread_default (context);

  if (self->monitor != NULL)
    g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (look_at_zone), self);

  look_at_zone (self);

  return G_SOURCE_REMOVE;
}

/* The caller keeps @context alive for as long as the watch. */
PierreZoneWatch *
pierre_zone_watch_new (GMainContext *context, PierreZoneWatchFunc changed, gpointer data)
{
  PierreZoneWatch *self = g_new (PierreZoneWatch, 1);

  *self = (PierreZoneWatch){
    .changed = changed,
    .data = data,
    .zone = g_time_zone_new_local (),
    .starter = g_idle_source_new (),
  };

  g_source_set_static_name (self->starter, "[pierre] zone watch");
  g_source_set_priority (self->starter, G_PRIORITY_DEFAULT);
  g_source_set_callback (self->starter, start_monitor, self, NULL);
  g_source_attach (self->starter, context);

  return self;
}

void
pierre_zone_watch_free (PierreZoneWatch *self)
{
  if (self->monitor != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->monitor, self);
      g_object_unref (self->monitor);
    }

  g_source_destroy (self->starter);
  g_source_unref (self->starter);
  g_time_zone_unref (self->zone);
  g_free (self);
}

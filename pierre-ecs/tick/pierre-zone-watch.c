/* SPDX-License-Identifier: MIT */

/* Nothing tells a process that the time zone has changed, so this watches the file that sets it. A
 * monitor is a source, which every turn of the main loop looks at, so a context has only one. */

#include "pierre-zone-watch-private.h"

#include <gio/gio.h>

#include "base/pierre-alarm-private.h"
#include "pierre-local-time-private.h"

typedef struct
{
  guint holds;
  GTimeZone *zone;
  GSource *starter;
  GFileMonitor *monitor; /* once the starter has run */
} Watch;

/* Guards every watch. A callback finds its watch anew, since another thread may have released it. */
G_LOCK_DEFINE_STATIC (watches);
static G_DEFINE_QUARK (PierreZoneWatch, watch);

/* One change of the file brings several events, and if TZ is set it changes nothing. GLib reads the
 * file again only when it links to another zone, so the names are all that can differ. */
static void
look_at_zone (Watch *self, GMainContext *context)
{
  g_autoptr (GTimeZone) old_zone = self->zone;

  self->zone = pierre_local_zone_new (context);

  if (!g_str_equal (g_time_zone_get_identifier (old_zone), g_time_zone_get_identifier (self->zone)))
    pierre_alarms_count_jump (context);
}

/* For when the zone may have changed. */
void
pierre_zone_watch_look (GMainContext *context)
{
  Watch *self;

  G_LOCK (watches);
  self = g_dataset_id_get_data (context, watch_quark ());

  if (self != NULL)
    look_at_zone (self, context);

  G_UNLOCK (watches);
}

/* A GFileMonitor reports to the thread's default main context. Only the thread that runs a context
 * is sure to be able to make it the default, so the monitor is made from a source on it. */
static gboolean
start_monitor (gpointer context)
{
  g_autoptr (GFile) file =
      g_vfs_get_file_for_path (g_vfs_get_local (), pierre_local_zone_get_path ());
  Watch *self;

  G_LOCK (watches);
  self = g_dataset_id_get_data (context, watch_quark ());

  if (self != NULL && self->monitor == NULL)
    {
      g_main_context_push_thread_default (context);
      self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
      g_main_context_pop_thread_default (context);

      if (self->monitor != NULL)
        g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (pierre_zone_watch_look),
                                  context);

      look_at_zone (self, context);
    }

  G_UNLOCK (watches);

  return G_SOURCE_REMOVE;
}

static void
free_watch (gpointer data)
{
  Watch *self = data;

  g_clear_object (&self->monitor);
  g_source_destroy (self->starter);
  g_source_unref (self->starter);
  g_time_zone_unref (self->zone);
  g_free (self);
}

static Watch *
make_watch (GMainContext *context)
{
  Watch *self = g_new (Watch, 1);

  *self = (Watch){ .zone = pierre_local_zone_new (context), .starter = g_idle_source_new () };
  g_dataset_id_set_data_full (context, watch_quark (), self, free_watch);

  g_source_set_static_name (self->starter, "[pierre] zone watch");
  g_source_set_priority (self->starter, G_PRIORITY_DEFAULT);
  g_source_set_callback (self->starter, start_monitor, context, NULL);
  g_source_attach (self->starter, context);

  return self;
}

/* A change from before this call is no jump for an alarm that is made after it. */
void
pierre_zone_watch_hold (GMainContext *context)
{
  Watch *self;

  G_LOCK (watches);
  self = g_dataset_id_get_data (context, watch_quark ());

  if (self == NULL)
    self = make_watch (context);
  else
    look_at_zone (self, context);

  self->holds++;
  G_UNLOCK (watches);
}

void
pierre_zone_watch_release (GMainContext *context)
{
  Watch *self;

  G_LOCK (watches);
  self = g_dataset_id_get_data (context, watch_quark ());

  if (--self->holds == 0)
    g_dataset_id_remove_data (context, watch_quark ());

  G_UNLOCK (watches);
}

/* SPDX-License-Identifier: MIT */

#include "pierre-wall-wait-private.h"

#include "pierre-tick-source-private.h"
#include "pierre-zone-watch-private.h"

static void
on_alarm (gpointer data)
{
  PierreWallWait *self = data;

  /* No alarm rings within its own ring, but a handler that restarts the source makes a new one. */
  if (self->waking || pierre_tick_source_is_emitting (self->source))
    {
      pierre_alarm_snooze (self->alarm);
      return;
    }

  g_object_ref (self->source);
  self->waking = TRUE;
  self->wake (self->source);
  self->waking = FALSE;
  g_object_unref (self->source);
}

/* For the source's start vfunc. There is no deadline yet. */
void
pierre_wall_wait_start (PierreWallWait *self, PierreTickSource *source, PierreWallWaitFunc wake)
{
  GMainContext *context = pierre_tick_source_get_context (source);

  self->source = source;
  self->wake = wake;
  pierre_zone_watch_hold (context);
  self->alarm = pierre_alarm_new (context, PIERRE_CLOCK_WALL, on_alarm, self);
}

/* For the source's stop vfunc, which may be called again. */
void
pierre_wall_wait_stop (PierreWallWait *self)
{
  if (self->alarm != NULL)
    pierre_zone_watch_release (pierre_tick_source_get_context (self->source));

  g_clear_pointer (&self->alarm, pierre_alarm_free);
}

/* Replaces the deadline, which each wake uses up. It does nothing while the source is stopped. */
void
pierre_wall_wait_until (PierreWallWait *self, gint64 at_us)
{
  if (self->alarm != NULL)
    pierre_alarm_set (self->alarm, at_us);
}

/* SPDX-License-Identifier: MIT */

#include "pierre-wall-wait-private.h"

#include "pierre-tick-source-private.h"
#include "pierre-zone-watch-private.h"

G_LOCK_DEFINE_STATIC (running);
static GQueue running;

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
  self->funcs->wake (self->source);
  self->waking = FALSE;
  g_object_unref (self->source);
}

/* For the source's start vfunc. There is no deadline yet. */
void
pierre_wall_wait_start (PierreWallWait *self,
                        PierreTickSource *source,
                        const PierreWallWaitFuncs *funcs)
{
  GMainContext *context = pierre_tick_source_get_context (source);

  self->source = source;
  self->funcs = funcs;
  pierre_zone_watch_hold (context);
  self->alarm = pierre_alarm_new (context, PIERRE_CLOCK_WALL, on_alarm, self);

  G_LOCK (running);
  self->link.data = self;
  g_queue_push_tail_link (&running, &self->link);
  G_UNLOCK (running);
}

/* For the source's stop vfunc, which may be called again. */
void
pierre_wall_wait_stop (PierreWallWait *self)
{
  if (self->alarm == NULL)
    return;

  G_LOCK (running);
  g_queue_unlink (&running, &self->link);
  G_UNLOCK (running);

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

static void
thaw_and_unref (gpointer data)
{
  GObject *source = G_OBJECT (((PierreWallWait *) data)->source);

  g_object_thaw_notify (source);
  g_object_unref (source);
}

/* For when the wall clock of @context has been replaced. No handler runs until all are realigned. */
void
pierre_wall_waits_realign (GMainContext *context)
{
  g_autoptr (GPtrArray) waits = g_ptr_array_new_with_free_func (thaw_and_unref);

  G_LOCK (running);

  for (GList *link = running.head; link != NULL; link = link->next)
    {
      PierreWallWait *self = link->data;

      if (pierre_tick_source_get_context (self->source) == context)
        {
          g_object_freeze_notify (g_object_ref (G_OBJECT (self->source)));
          g_ptr_array_add (waits, self);
        }
    }

  G_UNLOCK (running);

  for (guint i = 0; i < waits->len; i++)
    {
      PierreWallWait *self = waits->pdata[i];

      /* A new alarm does not ring for an earlier jump. */
      pierre_wall_wait_stop (self);
      pierre_wall_wait_start (self, self->source, self->funcs);
      self->funcs->realign (self->source);
    }
}

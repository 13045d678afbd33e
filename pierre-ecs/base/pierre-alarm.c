/* SPDX-License-Identifier: MIT */

#include "pierre-alarm-private.h"

#include "pierre-turn-private.h"

/* Earlier than every deadline. */
#define AT_ONCE G_MININT64

#define SNOOZE_US (10 * G_TIME_SPAN_MILLISECOND)

/* The one source that rings all the alarms of a main context. Being fair to the rest of the main
 * loop takes knowing what they cost together. It lasts as long as they do. */
typedef struct
{
  GSource source;

  GMainContext *context;
  PierreTurn *turns[PIERRE_N_TURNS];

  /* Guards what follows, and the alarms. It is not held during a ring. */
  GMutex mutex;
  GQueue alarms;  /* the one that has waited longest for a chance to ring is first */
  GQueue callers; /* the alarms that have a call to make before the main loop sleeps */
  PierreWaker wakers[PIERRE_N_CLOCKS];

  /* On each clock, the deadline that the main loop is sleeping for, or AT_ONCE if it is awake. */
  gint64 awaited_us[PIERRE_N_CLOCKS];
} Ringer;

typedef enum
{
  ALARM_QUIET,
  ALARM_RINGING,
  ALARM_FREED_WHILE_RINGING,
} AlarmState;

struct _PierreAlarm
{
  Ringer *ringer;
  GList link;

  PierreClock clock;
  PierreAlarmFunc ring;
  gpointer data;

  PierreAlarmFunc before_sleep; /* or NULL */
  GList caller_link;

  AlarmState state;
  gint64 at_us;
  PierreWallOffset wall_offset; /* from before any jump that it has yet to ring for */
};

/* Held to find, make or destroy the ringer of a context, before that ringer's own mutex. */
G_LOCK_DEFINE_STATIC (ringers);

static gint64
get_deadline_us (PierreAlarm *self)
{
  if (self->state != ALARM_QUIET || self->at_us == PIERRE_CLOCK_NEVER)
    return PIERRE_CLOCK_NEVER;

  if (self->clock == PIERRE_CLOCK_WALL && pierre_wall_offset_has_jumped (&self->wall_offset))
    return AT_ONCE;

  return self->at_us;
}

static gboolean
is_due (gint64 deadline_us, PierreClock clock)
{
  return deadline_us != PIERRE_CLOCK_NEVER && deadline_us <= pierre_clock_read_us (clock);
}

static void
find_first_deadlines (Ringer *ringer, gint64 first_us[PIERRE_N_CLOCKS])
{
  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    first_us[clock] = PIERRE_CLOCK_NEVER;

  for (GList *link = ringer->alarms.head; link != NULL; link = link->next)
    {
      PierreAlarm *alarm = link->data;
      gint64 deadline_us = get_deadline_us (alarm);

      first_us[alarm->clock] = MIN (first_us[alarm->clock], deadline_us);
    }
}

static gboolean
owes_a_turn (Ringer *ringer)
{
  return pierre_turn_is_owed (ringer->turns[PIERRE_TURN_DRAWING]) ||
         pierre_turn_is_owed (ringer->turns[PIERRE_TURN_IDLE]);
}

static int
to_poll_timeout (gint64 sleep_us)
{
  if (sleep_us == PIERRE_CLOCK_NEVER)
    return -1;

  return (int) MIN (sleep_us / 1000 + (sleep_us % 1000 != 0), G_MAXINT);
}

/* The caller holds the mutex, which this lets go of meanwhile. */
static void
make_calls (Ringer *ringer)
{
  while (ringer->callers.head != NULL)
    {
      PierreAlarm *alarm = g_queue_pop_head_link (&ringer->callers)->data;
      PierreAlarmFunc func = alarm->before_sleep;
      gpointer data = alarm->data;

      alarm->before_sleep = NULL;
      g_mutex_unlock (&ringer->mutex);
      func (data);
      g_mutex_lock (&ringer->mutex);
    }
}

static gboolean
ringer_prepare (GSource *source, int *timeout_ms)
{
  Ringer *ringer = (Ringer *) source;
  gint64 sleep_us = PIERRE_CLOCK_NEVER;

  g_mutex_lock (&ringer->mutex);
  make_calls (ringer);
  find_first_deadlines (ringer, ringer->awaited_us);

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      gint64 limit_us = pierre_waker_prepare (&ringer->wakers[clock], ringer->awaited_us[clock]);

      sleep_us = MIN (sleep_us, limit_us);
    }

  g_mutex_unlock (&ringer->mutex);

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    {
      if (sleep_us == PIERRE_CLOCK_NEVER)
        pierre_turn_reset (ringer->turns[i]);
      else
        pierre_turn_prepare (ringer->turns[i]);
    }

  *timeout_ms = to_poll_timeout (sleep_us);

  return sleep_us == 0 && !owes_a_turn (ringer);
}

static gboolean
ringer_check (GSource *source)
{
  Ringer *ringer = (Ringer *) source;
  gint64 first_us[PIERRE_N_CLOCKS];
  gboolean any_due = FALSE;

  g_mutex_lock (&ringer->mutex);
  find_first_deadlines (ringer, first_us);

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      pierre_waker_check (&ringer->wakers[clock]);
      ringer->awaited_us[clock] = AT_ONCE;
      any_due |= is_due (first_us[clock], clock);
    }

  g_mutex_unlock (&ringer->mutex);

  return any_due && !owes_a_turn (ringer);
}

/* The caller holds the mutex. */
static void
remove_alarm (Ringer *ringer, PierreAlarm *alarm)
{
  if (alarm->before_sleep != NULL)
    g_queue_unlink (&ringer->callers, &alarm->caller_link);

  g_queue_unlink (&ringer->alarms, &alarm->link);
  pierre_waker_remove_user (&ringer->wakers[alarm->clock]);
  g_free (alarm);
}

/* The caller holds a reference, and not the mutex. */
static void
destroy_if_unused (Ringer *ringer)
{
  gboolean unused;

  G_LOCK (ringers);

  g_mutex_lock (&ringer->mutex);
  unused = g_queue_is_empty (&ringer->alarms);
  g_mutex_unlock (&ringer->mutex);

  if (unused)
    g_source_destroy (&ringer->source);

  G_UNLOCK (ringers);
}

/* The caller holds the mutex, which this lets go of meanwhile. */
static void
ring_alarm (Ringer *ringer, PierreAlarm *alarm)
{
  gint64 began_us = g_get_monotonic_time ();
  gint64 spent_us;

  alarm->state = ALARM_RINGING;
  alarm->at_us = PIERRE_CLOCK_NEVER;
  pierre_waker_expire (&ringer->wakers[alarm->clock]);

  if (alarm->clock == PIERRE_CLOCK_WALL)
    alarm->wall_offset = pierre_wall_offset_read ();

  g_mutex_unlock (&ringer->mutex);
  alarm->ring (alarm->data);
  spent_us = g_get_monotonic_time () - began_us;
  g_mutex_lock (&ringer->mutex);

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    pierre_turn_charge (ringer->turns[i], spent_us);

  if (alarm->state == ALARM_FREED_WHILE_RINGING)
    remove_alarm (ringer, alarm);
  else
    alarm->state = ALARM_QUIET;
}

/* Goes once round the alarms. If a turn cuts that short, the next dispatch goes on from there. */
static gboolean
ringer_dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  Ringer *ringer = (Ringer *) source;
  gboolean unused;

  g_mutex_lock (&ringer->mutex);

  /* GLib does not check a source that was ready when it was prepared. */
  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    ringer->awaited_us[clock] = AT_ONCE;

  for (guint n = ringer->alarms.length; n > 0 && ringer->alarms.length > 0 && !owes_a_turn (ringer);
       n--)
    {
      PierreAlarm *alarm = g_queue_pop_head_link (&ringer->alarms)->data;

      g_queue_push_tail_link (&ringer->alarms, &alarm->link);

      if (is_due (get_deadline_us (alarm), alarm->clock))
        ring_alarm (ringer, alarm);
    }

  unused = g_queue_is_empty (&ringer->alarms);
  g_mutex_unlock (&ringer->mutex);

  if (unused)
    destroy_if_unused (ringer);

  return G_SOURCE_CONTINUE;
}

static void
ringer_finalize (GSource *source)
{
  Ringer *ringer = (Ringer *) source;

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    pierre_turn_free (ringer->turns[i]);

  g_mutex_clear (&ringer->mutex);
}

/* The caller holds the lock on ringers. The context owns the result. */
static Ringer *
ensure_ringer (GMainContext *context)
{
  static GSourceFuncs funcs = { ringer_prepare, ringer_check, ringer_dispatch, ringer_finalize };
  GSource *source = g_main_context_find_source_by_funcs_user_data (context, &funcs, NULL);
  Ringer *ringer;

  if (source != NULL)
    return (Ringer *) source;

  source = g_source_new (&funcs, sizeof (Ringer));
  ringer = (Ringer *) source;
  ringer->context = context;
  g_mutex_init (&ringer->mutex);

  for (PierreTurnKind kind = 0; kind < PIERRE_N_TURNS; kind++)
    ringer->turns[kind] = pierre_turn_new (context, kind);

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      ringer->wakers[clock] = (PierreWaker){ .clock = clock, .source = source };
      ringer->awaited_us[clock] = AT_ONCE;
    }

  /* GLib finds only a source that has been given a callback, even a null one. */
  g_source_set_callback (source, NULL, NULL, NULL);
  g_source_set_static_name (source, "[pierre] alarms");
  g_source_set_can_recurse (source, TRUE);
  g_source_attach (source, context);
  g_source_unref (source);

  return ringer;
}

/* Makes an alarm that is unset, and holds a reference to @context, which must not be NULL. */
PierreAlarm *
pierre_alarm_new (GMainContext *context, PierreClock clock, PierreAlarmFunc ring, gpointer data)
{
  PierreAlarm *self = g_new (PierreAlarm, 1);

  *self = (PierreAlarm){
    .link.data = self,
    .caller_link.data = self,
    .clock = clock,
    .ring = ring,
    .data = data,
    .at_us = PIERRE_CLOCK_NEVER,
    .wall_offset = pierre_wall_offset_read (),
  };

  G_LOCK (ringers);
  self->ringer = ensure_ringer (g_main_context_ref (context));

  g_mutex_lock (&self->ringer->mutex);
  g_queue_push_tail_link (&self->ringer->alarms, &self->link);
  pierre_waker_add_user (&self->ringer->wakers[clock]);
  g_mutex_unlock (&self->ringer->mutex);

  G_UNLOCK (ringers);

  return self;
}

void
pierre_alarm_free (PierreAlarm *self)
{
  Ringer *ringer = (Ringer *) g_source_ref (&self->ringer->source);
  GMainContext *context = ringer->context;

  g_mutex_lock (&ringer->mutex);

  if (self->state == ALARM_RINGING)
    self->state = ALARM_FREED_WHILE_RINGING;
  else
    remove_alarm (ringer, self);

  g_mutex_unlock (&ringer->mutex);

  destroy_if_unused (ringer);
  g_source_unref (&ringer->source);
  g_main_context_unref (context);
}

/* Replaces the deadline with @at_us, a reading of the alarm's clock, which may be past. This makes
 * no system call, unless the main loop is sleeping for a later deadline. That can be so even on its
 * own thread, if another event loop does the polling. */
void
pierre_alarm_set (PierreAlarm *self, gint64 at_us)
{
  Ringer *ringer = self->ringer;

  g_mutex_lock (&ringer->mutex);
  self->at_us = at_us;

  if (get_deadline_us (self) < ringer->awaited_us[self->clock])
    {
      ringer->awaited_us[self->clock] = AT_ONCE;
      g_main_context_wakeup (ringer->context);
    }

  g_mutex_unlock (&ringer->mutex);
}

void
pierre_alarm_unset (PierreAlarm *self)
{
  pierre_alarm_set (self, PIERRE_CLOCK_NEVER);
}

/* Rings again shortly. This is for a ring that comes in a main loop nested in one of the owner's
 * handlers: the owner cannot tick there, and nothing tells it when that loop ends. */
void
pierre_alarm_snooze (PierreAlarm *self)
{
  pierre_alarm_set (self, pierre_clock_read_us (self->clock) + SNOOZE_US);
}

/* Calls @func once with the alarm's data, as the main loop next prepares to sleep. That takes no turn
 * of the main loop. @func may set the alarm, and must run no code of the app's. */
void
pierre_alarm_call_before_sleep (PierreAlarm *self, PierreAlarmFunc func)
{
  g_mutex_lock (&self->ringer->mutex);

  if (self->before_sleep == NULL)
    g_queue_push_tail_link (&self->ringer->callers, &self->caller_link);

  self->before_sleep = func;
  g_mutex_unlock (&self->ringer->mutex);
}

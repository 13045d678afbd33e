/* SPDX-License-Identifier: MIT */

/* All the alarms of a main context share one GSource, the ringer, which keeps them in a queue. So
 * an iteration of the main loop looks only at the first alarm on each clock. Those that are due
 * ring unless other work has a turn coming: see pierre-turn.c.
 *
 * The ringer dispatches most alarms itself. Those from pierre_alarm_new_on_timeouts() are
 * dispatched by a GLib timeout, which the ringer adds whenever such an alarm becomes the first on
 * the monotonic clock. */

#include "pierre-alarm-private.h"

#include "pierre-alarm-queue-private.h"
#include "pierre-timeout-private.h"
#include "pierre-turn-private.h"

/* Earlier than every deadline. */
#define AT_ONCE G_MININT64

#define SNOOZE_US (10 * G_TIME_SPAN_MILLISECOND)

/* It lives for as long as its main context has any alarm. */
typedef struct
{
  GSource source;

  GMainContext *context;
  PierreTurn *turns[PIERRE_N_TURNS];

  /* Guards what follows, and the alarms. It is not held during a ring. */
  GMutex mutex;
  PierreAlarmQueue queue;
  GQueue callers; /* the alarms that have a call to make before the main loop sleeps */

  GSource *timeout; /* or NULL */
  PierreWaker wakers[PIERRE_N_CLOCKS];

  /* On each clock, the deadline that the main loop is sleeping for, or AT_ONCE if it is awake. */
  gint64 awaited_us[PIERRE_N_CLOCKS];

  gint64 checked_us; /* when the main loop last made a turn, nested or not */
  gint64 next_poll_us[PIERRE_N_CLOCKS];
  PierreWallOffset wall_offset;
  guint jumps; /* of the wall clock; it may wrap */

  int min_depth; /* it rings only in a main loop that is nested at least so deep */
} Ringer;

typedef enum
{
  ALARM_QUIET,
  ALARM_RINGING,
  ALARM_FREED_WHILE_RINGING,
} AlarmState;

struct _PierreAlarm
{
  PierreAlarmEntry entry; /* first, so that an entry of the queue is its alarm */
  AlarmState state;
  gboolean from_timeout;

  Ringer *ringer;
  guint jumps; /* the ringer's, when it was made or last rang */
  PierreAlarmFunc ring;
  gpointer data;

  PierreAlarmFunc before_sleep; /* or NULL */
  GList caller_link;
};

/* Held to find, make or destroy the ringer of a context, before that ringer's own mutex. */
G_LOCK_DEFINE_STATIC (ringers);
static G_DEFINE_QUARK (PierreRinger, ringer);

/* From here to ring_due(), the caller holds the mutex. */

static gboolean
has_alarms (Ringer *ringer)
{
  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    if (ringer->wakers[clock].n_users > 0)
      return TRUE;

  return FALSE;
}

static void
end_sleep_by (Ringer *ringer, PierreClock clock, gint64 at_us)
{
  if (at_us < ringer->awaited_us[clock])
    {
      ringer->awaited_us[clock] = AT_ONCE;
      g_main_context_wakeup (ringer->context);
    }
}

/* For an alarm that is not in the queue. */
static void
enqueue (Ringer *ringer, PierreAlarm *alarm)
{
  PierreAlarmEntry *entry = &alarm->entry;

  if (entry->at_us == PIERRE_CLOCK_NEVER)
    return;

  if (entry->clock == PIERRE_CLOCK_WALL && alarm->jumps != ringer->jumps)
    {
      pierre_alarm_queue_join_line (&ringer->queue, entry);
      end_sleep_by (ringer, entry->clock, AT_ONCE);
    }
  else
    {
      pierre_alarm_queue_wait (&ringer->queue, entry);
      end_sleep_by (ringer, entry->clock, entry->at_us);
    }
}

static void
count_jump (Ringer *ringer)
{
  ringer->jumps++;
  pierre_alarm_queue_collect_all (&ringer->queue, PIERRE_CLOCK_WALL);
  end_sleep_by (ringer, PIERRE_CLOCK_WALL, AT_ONCE);
}

static void
look_for_jump (Ringer *ringer)
{
  if (ringer->wakers[PIERRE_CLOCK_WALL].n_users > 0 &&
      pierre_wall_offset_has_jumped (&ringer->wall_offset, ringer->context))
    count_jump (ringer);
}

static gboolean
owes_a_turn (Ringer *ringer)
{
  return pierre_turn_is_owed (ringer->turns[PIERRE_TURN_DRAWING]) ||
         pierre_turn_is_owed (ringer->turns[PIERRE_TURN_IDLE]) ||
         (ringer->min_depth > 0 && g_main_depth () < ringer->min_depth);
}

/* The first alarm in the line, if it may ring now and is for this dispatcher: the GLib timeout, or
 * else the ringer. */
static PierreAlarm *
get_next_to_ring (Ringer *ringer, gboolean from_timeout)
{
  PierreAlarm *front = (PierreAlarm *) pierre_alarm_queue_get_front (&ringer->queue);

  return front != NULL && front->from_timeout == from_timeout && !owes_a_turn (ringer) ? front
                                                                                       : NULL;
}

/* By GLib's clock. */
static gint64
find_timeout_us (Ringer *ringer)
{
  PierreAlarm *next = get_next_to_ring (ringer, TRUE);

  if (next == NULL && !owes_a_turn (ringer))
    next = (PierreAlarm *) pierre_alarm_queue_get_first (&ringer->queue, PIERRE_CLOCK_MONOTONIC);

  if (next == NULL || !next->from_timeout)
    return PIERRE_CLOCK_NEVER;

  return pierre_clock_to_system_us (ringer->context, PIERRE_CLOCK_MONOTONIC, next->entry.at_us);
}

static gboolean on_timeout (gpointer data);

static void
aim_timeout (Ringer *ringer, gint64 at_us)
{
  /* To GLib, a ready time of -1 is never. */
  at_us = MAX (at_us, 0);

  if (ringer->timeout != NULL && g_source_get_ready_time (ringer->timeout) != at_us)
    {
      g_source_destroy (ringer->timeout);
      g_clear_pointer (&ringer->timeout, g_source_unref);
    }

  if (ringer->timeout == NULL && at_us != PIERRE_CLOCK_NEVER)
    ringer->timeout =
        pierre_timeout_add (ringer->context, at_us, on_timeout, g_source_ref (&ringer->source),
                            (GDestroyNotify) g_source_unref);
}

static void
remove_alarm (Ringer *ringer, PierreAlarm *alarm)
{
  if (alarm->before_sleep != NULL)
    g_queue_unlink (&ringer->callers, &alarm->caller_link);

  pierre_alarm_entry_withdraw (&alarm->entry);
  pierre_waker_remove_user (&ringer->wakers[alarm->entry.clock]);
  g_free (alarm);
}

/* This unlocks the mutex during each call. */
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

/* This unlocks the mutex during the ring. */
static void
ring_alarm (Ringer *ringer, PierreAlarm *alarm)
{
  gint64 began_us = pierre_clock_read_us (NULL, PIERRE_CLOCK_GLIB);
  gint64 ended_us;

  pierre_alarm_entry_withdraw (&alarm->entry);
  pierre_alarm_queue_count_ring (&ringer->queue, &alarm->entry);
  alarm->entry.at_us = PIERRE_CLOCK_NEVER;
  alarm->state = ALARM_RINGING;
  pierre_waker_expire (&ringer->wakers[alarm->entry.clock]);

  if (alarm->entry.clock == PIERRE_CLOCK_WALL)
    look_for_jump (ringer);

  alarm->jumps = ringer->jumps;

  g_mutex_unlock (&ringer->mutex);
  alarm->ring (alarm->data);
  ended_us = pierre_clock_read_us (NULL, PIERRE_CLOCK_GLIB);
  g_mutex_lock (&ringer->mutex);

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    pierre_turn_charge (ringer->turns[i], ended_us - began_us,
                        ended_us - MAX (began_us, ringer->checked_us));

  if (alarm->state == ALARM_FREED_WHILE_RINGING)
    {
      remove_alarm (ringer, alarm);
      return;
    }

  alarm->state = ALARM_QUIET;
  enqueue (ringer, alarm);
}

/* What falls due meanwhile is left for the next turn of the main loop. */
static void
ring_due (Ringer *ringer, gboolean from_timeout)
{
  PierreAlarm *alarm;

  for (int n = g_tree_nnodes (ringer->queue.line);
       n > 0 && (alarm = get_next_to_ring (ringer, from_timeout)) != NULL; n--)
    ring_alarm (ringer, alarm);
}

/* The caller holds a reference and the mutex, which this lets go of. */
static void
unlock_and_destroy_if_unused (Ringer *ringer)
{
  gboolean unused = !has_alarms (ringer);

  g_mutex_unlock (&ringer->mutex);

  if (!unused)
    return;

  G_LOCK (ringers);
  g_mutex_lock (&ringer->mutex);

  if (!has_alarms (ringer) && !g_source_is_destroyed (&ringer->source))
    {
      aim_timeout (ringer, PIERRE_CLOCK_NEVER);
      g_dataset_id_remove_data (ringer->context, ringer_quark ());
      g_source_destroy (&ringer->source);
    }

  g_mutex_unlock (&ringer->mutex);
  G_UNLOCK (ringers);
}

/* The same, and it drops the reference. */
static void
unlock_ringer (Ringer *ringer)
{
  unlock_and_destroy_if_unused (ringer);
  g_source_unref (&ringer->source);
}

static gboolean
on_timeout (gpointer data)
{
  Ringer *ringer = data;

  g_mutex_lock (&ringer->mutex);
  g_clear_pointer (&ringer->timeout, g_source_unref);
  pierre_alarm_queue_collect (&ringer->queue);
  ring_due (ringer, TRUE);
  unlock_and_destroy_if_unused (ringer);

  return G_SOURCE_REMOVE;
}

static int
to_poll_timeout (gint64 sleep_us)
{
  if (sleep_us == PIERRE_CLOCK_NEVER)
    return -1;

  return (int) MIN (sleep_us / 1000 + (sleep_us % 1000 != 0), G_MAXINT);
}

/* Returns how long the main loop may sleep, as far as @clock goes. */
static gint64
prepare_waker (Ringer *ringer, PierreClock clock)
{
  gint64 *at_us = &ringer->awaited_us[clock];

  *at_us = PIERRE_CLOCK_NEVER;

  if (ringer->wakers[clock].n_users == 0)
    return PIERRE_CLOCK_NEVER;

  *at_us = pierre_alarm_queue_get_deadline_us (&ringer->queue, clock);

  return pierre_waker_prepare (&ringer->wakers[clock],
                               pierre_clock_to_system_us (ringer->context, clock, *at_us));
}

/* Never says "ready", so that GLib checks the source after each sleep. */
static gboolean
ringer_prepare (GSource *source, int *timeout_ms)
{
  Ringer *ringer = (Ringer *) source;
  gint64 sleep_us;

  g_mutex_lock (&ringer->mutex);
  make_calls (ringer);
  look_for_jump (ringer);
  sleep_us = pierre_alarm_queue_get_front (&ringer->queue) == NULL ? PIERRE_CLOCK_NEVER : 0;

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS && sleep_us > 0; clock++)
    {
      gint64 limit_us = prepare_waker (ringer, clock);

      sleep_us = MIN (sleep_us, limit_us);
    }

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    {
      if (sleep_us == PIERRE_CLOCK_NEVER)
        pierre_turn_reset (ringer->turns[i]);
      else
        pierre_turn_prepare (ringer->turns[i]);
    }

  aim_timeout (ringer, find_timeout_us (ringer));
  g_mutex_unlock (&ringer->mutex);

  *timeout_ms = to_poll_timeout (sleep_us);

  return FALSE;
}

static gboolean
ringer_check (GSource *source)
{
  Ringer *ringer = (Ringer *) source;
  gboolean ready;

  g_mutex_lock (&ringer->mutex);

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      pierre_waker_check (&ringer->wakers[clock]);
      ringer->awaited_us[clock] = AT_ONCE;
    }

  ringer->checked_us = pierre_clock_read_us (NULL, PIERRE_CLOCK_GLIB);
  look_for_jump (ringer);
  pierre_alarm_queue_collect (&ringer->queue);
  ready = get_next_to_ring (ringer, FALSE) != NULL;
  g_mutex_unlock (&ringer->mutex);

  return ready;
}

static gboolean
ringer_dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  Ringer *ringer = (Ringer *) source;

  g_mutex_lock (&ringer->mutex);
  ring_due (ringer, FALSE);
  unlock_and_destroy_if_unused (ringer);

  return G_SOURCE_CONTINUE;
}

static void
ringer_finalize (GSource *source)
{
  Ringer *ringer = (Ringer *) source;

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    pierre_turn_free (ringer->turns[i]);

  pierre_alarm_queue_clear (&ringer->queue);
  g_mutex_clear (&ringer->mutex);
}

/* The caller holds the lock on ringers. The context owns the result. */
static Ringer *
ensure_ringer (GMainContext *context)
{
  static GSourceFuncs funcs = { ringer_prepare, ringer_check, ringer_dispatch, ringer_finalize };
  Ringer *ringer = g_dataset_id_get_data (context, ringer_quark ());
  GSource *source;

  if (ringer != NULL)
    return ringer;

  source = g_source_new (&funcs, sizeof (Ringer));
  ringer = (Ringer *) source;
  ringer->context = context;
  pierre_alarm_queue_init (&ringer->queue, context);
  g_mutex_init (&ringer->mutex);

  for (PierreTurnKind kind = 0; kind < PIERRE_N_TURNS; kind++)
    ringer->turns[kind] = pierre_turn_new (context, kind);

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      ringer->wakers[clock] = (PierreWaker){ .clock = clock, .source = source };
      ringer->awaited_us[clock] = AT_ONCE;
    }

  g_dataset_id_set_data (context, ringer_quark (), ringer);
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
  Ringer *ringer;

  G_LOCK (ringers);
  ringer = ensure_ringer (g_main_context_ref (context));
  g_mutex_lock (&ringer->mutex);

  pierre_waker_add_user (&ringer->wakers[clock]);

  /* A new alarm must not ring for a jump of the wall clock from before it was made. */
  if (clock == PIERRE_CLOCK_WALL)
    look_for_jump (ringer);

  *self = (PierreAlarm){
    .entry = pierre_alarm_queue_make_entry (&ringer->queue, clock),
    .ringer = ringer,
    .jumps = ringer->jumps,
    .ring = ring,
    .data = data,
    .caller_link.data = self,
  };

  g_mutex_unlock (&ringer->mutex);
  G_UNLOCK (ringers);

  return self;
}

/* The same, for the monotonic clock. Each ring is dispatched by a GLib timeout. */
PierreAlarm *
pierre_alarm_new_on_timeouts (GMainContext *context, PierreAlarmFunc ring, gpointer data)
{
  PierreAlarm *self = pierre_alarm_new (context, PIERRE_CLOCK_MONOTONIC, ring, data);

  self->from_timeout = TRUE;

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

  unlock_ringer (ringer);
  g_main_context_unref (context);
}

/* Replaces the deadline with @at_us, a reading of the alarm's clock, which may be past. This makes
 * no system call, unless the main loop is sleeping for a later deadline. That can be so even on its
 * own thread, if another event loop does the polling. */
void
pierre_alarm_set (PierreAlarm *self, gint64 at_us)
{
  g_mutex_lock (&self->ringer->mutex);

  if (pierre_alarm_queue_keeps_place (&self->ringer->queue, &self->entry, at_us))
    {
      self->entry.at_us = at_us;
      end_sleep_by (self->ringer, self->entry.clock, at_us);
    }
  else
    {
      pierre_alarm_entry_withdraw (&self->entry);
      self->entry.at_us = at_us;

      if (self->state == ALARM_QUIET)
        enqueue (self->ringer, self);
    }

  g_mutex_unlock (&self->ringer->mutex);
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
  pierre_alarm_set (self,
                    pierre_clock_read_us (self->ringer->context, self->entry.clock) + SNOOZE_US);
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

/* For an owner that cannot tell when it is due, and so polls: when to ring after @now_us. Polls keep
 * to a grid, so that the lateness of each does not add up, and all owners wake together. */
gint64
pierre_alarm_get_next_poll_us (PierreAlarm *self, gint64 now_us)
{
  gint64 *next_us = &self->ringer->next_poll_us[self->entry.clock];
  gint64 at_us;

  g_mutex_lock (&self->ringer->mutex);

  if (now_us >= *next_us + PIERRE_POLL_INTERVAL_US)
    *next_us = now_us;

  if (now_us >= *next_us)
    *next_us += PIERRE_POLL_INTERVAL_US;

  at_us = *next_us;
  g_mutex_unlock (&self->ringer->mutex);

  return at_us;
}

/* Returns a reference to the ringer of @context, with its mutex held, or NULL if it has no alarms. */
static Ringer *
lock_ringer (GMainContext *context)
{
  Ringer *ringer;

  G_LOCK (ringers);
  ringer = g_dataset_id_get_data (context, ringer_quark ());

  if (ringer != NULL)
    {
      g_source_ref (&ringer->source);
      g_mutex_lock (&ringer->mutex);
    }

  G_UNLOCK (ringers);

  return ringer;
}

/* Has the wall clock's alarms on @context ring as if that clock had been set. */
void
pierre_alarms_count_jump (GMainContext *context)
{
  Ringer *ringer = lock_ringer (context);

  if (ringer != NULL)
    {
      count_jump (ringer);
      unlock_ringer (ringer);
    }
}

/* For a test clock: rings what is due, however long that takes and whatever else @context has to do.
 * Returns whether anything was. The calling thread owns @context. */
gboolean
pierre_alarms_ring_due (GMainContext *context)
{
  Ringer *ringer = lock_ringer (context);
  PierreAlarmEntry *front;
  int n_due;

  if (ringer == NULL)
    return FALSE;

  make_calls (ringer);
  look_for_jump (ringer);
  pierre_alarm_queue_collect (&ringer->queue);
  n_due = g_tree_nnodes (ringer->queue.line);

  for (int n = n_due; n > 0 && (front = pierre_alarm_queue_get_front (&ringer->queue)) != NULL; n--)
    ring_alarm (ringer, (PierreAlarm *) front);

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    pierre_turn_reset (ringer->turns[i]);

  unlock_ringer (ringer);

  return n_due > 0;
}

/* For a test clock: a turn of the main loop for all but the alarms. Returns whether any was ready. */
gboolean
pierre_alarms_run_other_sources (GMainContext *context)
{
  Ringer *ringer = lock_ringer (context);
  gboolean ready;

  if (ringer == NULL)
    return g_main_context_iteration (context, FALSE);

  ringer->min_depth = g_main_depth () + 1;
  g_mutex_unlock (&ringer->mutex);
  ready = g_main_context_iteration (context, FALSE);
  g_mutex_lock (&ringer->mutex);
  ringer->min_depth = 0;
  unlock_ringer (ringer);

  return ready;
}

/* For when a test clock has been installed or uninstalled. It resets the grid of polls, so that one
 * test does not depend on the last, and wakes any other event loop that is sleeping for the old
 * deadlines. */
void
pierre_alarms_follow_new_clocks (GMainContext *context)
{
  Ringer *ringer = lock_ringer (context);

  if (ringer == NULL)
    return;

  memset (ringer->next_poll_us, 0, sizeof ringer->next_poll_us);
  end_sleep_by (ringer, PIERRE_CLOCK_WALL, AT_ONCE);
  unlock_ringer (ringer);
}

/* For a test clock: how far it must go to the next deadline, which may be past. */
gint64
pierre_alarms_get_wait_us (GMainContext *context)
{
  Ringer *ringer = lock_ringer (context);
  gint64 wait_us;

  if (ringer == NULL)
    return PIERRE_CLOCK_NEVER;

  wait_us = pierre_alarm_queue_get_wait_us (&ringer->queue);
  unlock_ringer (ringer);

  return wait_us;
}

/* SPDX-License-Identifier: MIT */

/* The alarms of a main context share a ringer, which keeps them in order of deadline. So a turn of
 * the main loop looks only at the first on each clock.
 *
 * Those that are due form a line, and ring from the front of it whenever the rest of the main loop
 * is owed no turn. The line is in order of tickets. An alarm takes one as it joins, and another as
 * it rings, which holds until the line is next empty. So alarms ring in the order that they fell due
 * in, but in rotation while they cannot keep up.
 *
 * An alarm on the monotonic clock rings from a GLib timeout, which is added afresh for each deadline
 * as that becomes the first. A timeout cannot follow the other clocks, so the ringer is a source
 * itself, and rings those. */

#include "pierre-alarm-private.h"

#include "pierre-timeout-private.h"
#include "pierre-turn-private.h"

/* Earlier than every deadline. */
#define AT_ONCE G_MININT64

/* Lower ones are for new alarms, and only break ties between deadlines. */
#define FIRST_TICKET (G_GUINT64_CONSTANT (1) << 62)

#define SNOOZE_US (10 * G_TIME_SPAN_MILLISECOND)

/* It lasts as long as its alarms do. */
typedef struct
{
  GSource source;

  GMainContext *context;
  PierreTurn *turns[PIERRE_N_TURNS];

  /* Guards what follows, and the alarms. It is not held during a ring. */
  GMutex mutex;
  guint n_alarms;
  guint64 n_made;
  GTree *waiting[PIERRE_N_CLOCKS];
  GTree *line;
  guint64 next_ticket;
  guint64 first_valid_ticket;
  GQueue callers; /* the alarms that have a call to make before the main loop sleeps */

  GSource *timeout; /* or NULL */
  PierreWaker wakers[PIERRE_N_CLOCKS];

  /* On each clock, the deadline that the main loop is sleeping for, or AT_ONCE if it is awake. */
  gint64 awaited_us[PIERRE_N_CLOCKS];

  gint64 next_poll_us[PIERRE_N_CLOCKS];
  PierreWallOffset wall_offset;
  guint jumps; /* of the wall clock; it may wrap */
} Ringer;

typedef enum
{
  ALARM_UNSET,
  ALARM_WAITING,
  ALARM_DUE,
  ALARM_RINGING,
  ALARM_FREED_WHILE_RINGING,
} AlarmState;

struct _PierreAlarm
{
  gint64 at_us;
  guint64 ticket;
  AlarmState state;

  Ringer *ringer;
  PierreClock clock;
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

static int
compare_tickets (gconstpointer a, gconstpointer b)
{
  const PierreAlarm *first = a, *second = b;

  return (first->ticket > second->ticket) - (first->ticket < second->ticket);
}

static int
compare_deadlines (gconstpointer a, gconstpointer b)
{
  const PierreAlarm *first = a, *second = b;

  if (first->at_us == second->at_us)
    return compare_tickets (a, b);

  return first->at_us < second->at_us ? -1 : 1;
}

static PierreAlarm *
get_first (GTree *alarms)
{
  GTreeNode *node = g_tree_node_first (alarms);

  return node != NULL ? g_tree_node_key (node) : NULL;
}

static gint64
get_first_deadline_us (Ringer *ringer, PierreClock clock)
{
  PierreAlarm *first = get_first (ringer->waiting[clock]);

  return first != NULL ? first->at_us : PIERRE_CLOCK_NEVER;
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

static void
withdraw (PierreAlarm *self)
{
  if (self->state == ALARM_WAITING)
    g_tree_remove (self->ringer->waiting[self->clock], self);
  else if (self->state == ALARM_DUE)
    g_tree_remove (self->ringer->line, self);

  self->state = ALARM_UNSET;
}

static void
join_line (PierreAlarm *self)
{
  Ringer *ringer = self->ringer;

  withdraw (self);

  if (g_tree_nnodes (ringer->line) == 0)
    ringer->first_valid_ticket = ringer->next_ticket;

  if (self->ticket < ringer->first_valid_ticket)
    self->ticket = ringer->next_ticket++;

  self->state = ALARM_DUE;
  g_tree_insert (ringer->line, self, self);
  end_sleep_by (ringer, self->clock, AT_ONCE);
}

static void
wait_until (PierreAlarm *self, gint64 at_us)
{
  Ringer *ringer = self->ringer;

  withdraw (self);
  self->at_us = at_us;

  if (at_us == PIERRE_CLOCK_NEVER)
    return;

  if (self->clock == PIERRE_CLOCK_WALL && self->jumps != ringer->jumps)
    {
      join_line (self);
      return;
    }

  self->state = ALARM_WAITING;
  g_tree_insert (ringer->waiting[self->clock], self, self);
  end_sleep_by (ringer, self->clock, at_us);
}

static void
make_due (Ringer *ringer, PierreClock clock, gint64 until_us)
{
  PierreAlarm *first;

  while ((first = get_first (ringer->waiting[clock])) != NULL && first->at_us <= until_us)
    join_line (first);
}

static void
count_jump (Ringer *ringer)
{
  ringer->jumps++;
  make_due (ringer, PIERRE_CLOCK_WALL, PIERRE_CLOCK_NEVER);
}

static void
look_for_jump (Ringer *ringer)
{
  if (ringer->wakers[PIERRE_CLOCK_WALL].n_users > 0 &&
      pierre_wall_offset_has_jumped (&ringer->wall_offset))
    count_jump (ringer);
}

static void
look_at_clock (Ringer *ringer, PierreClock clock)
{
  if (g_tree_nnodes (ringer->waiting[clock]) > 0)
    make_due (ringer, clock, pierre_clock_read_us (clock));
}

static gboolean
owes_a_turn (Ringer *ringer)
{
  return pierre_turn_is_owed (ringer->turns[PIERRE_TURN_DRAWING]) ||
         pierre_turn_is_owed (ringer->turns[PIERRE_TURN_IDLE]);
}

/* The front of the line, if it may ring now from the timeout, or else from the ringer. */
static PierreAlarm *
get_next_to_ring (Ringer *ringer, gboolean from_timeout)
{
  PierreAlarm *front = get_first (ringer->line);

  if (front == NULL || owes_a_turn (ringer))
    return NULL;

  return (front->clock == PIERRE_CLOCK_MONOTONIC) == from_timeout ? front : NULL;
}

static gboolean on_timeout (gpointer data);

static void
aim_timeout (Ringer *ringer)
{
  PierreAlarm *next = get_next_to_ring (ringer, TRUE);

  if (next == NULL && !owes_a_turn (ringer))
    next = get_first (ringer->waiting[PIERRE_CLOCK_MONOTONIC]);

  if (ringer->timeout != NULL &&
      (next == NULL || g_source_get_ready_time (ringer->timeout) != MAX (next->at_us, 0)))
    {
      g_source_destroy (ringer->timeout);
      g_clear_pointer (&ringer->timeout, g_source_unref);
    }

  if (ringer->timeout == NULL && next != NULL)
    ringer->timeout =
        pierre_timeout_add (ringer->context, MAX (next->at_us, 0), on_timeout,
                            g_source_ref (&ringer->source), (GDestroyNotify) g_source_unref);
}

static void
remove_alarm (Ringer *ringer, PierreAlarm *alarm)
{
  if (alarm->before_sleep != NULL)
    g_queue_unlink (&ringer->callers, &alarm->caller_link);

  withdraw (alarm);
  pierre_waker_remove_user (&ringer->wakers[alarm->clock]);
  ringer->n_alarms--;
  g_free (alarm);
}

/* This lets go of the mutex meanwhile. */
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

/* So does this. */
static void
ring_alarm (Ringer *ringer, PierreAlarm *alarm)
{
  gint64 began_us = g_get_monotonic_time ();
  gint64 spent_us;

  withdraw (alarm);
  alarm->state = ALARM_RINGING;
  alarm->at_us = PIERRE_CLOCK_NEVER;
  alarm->ticket = ringer->next_ticket++;
  pierre_waker_expire (&ringer->wakers[alarm->clock]);

  if (alarm->clock == PIERRE_CLOCK_WALL)
    look_for_jump (ringer);

  alarm->jumps = ringer->jumps;

  g_mutex_unlock (&ringer->mutex);
  alarm->ring (alarm->data);
  spent_us = g_get_monotonic_time () - began_us;
  g_mutex_lock (&ringer->mutex);

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    pierre_turn_charge (ringer->turns[i], spent_us);

  if (alarm->state == ALARM_FREED_WHILE_RINGING)
    remove_alarm (ringer, alarm);
  else
    wait_until (alarm, alarm->at_us);
}

/* What falls due meanwhile is left for the next turn of the main loop. */
static void
ring_due (Ringer *ringer, gboolean from_timeout)
{
  PierreAlarm *alarm;

  for (int n = g_tree_nnodes (ringer->line);
       n > 0 && (alarm = get_next_to_ring (ringer, from_timeout)) != NULL; n--)
    ring_alarm (ringer, alarm);
}

/* The caller holds a reference and the mutex, which this lets go of. */
static void
unlock_and_destroy_if_unused (Ringer *ringer)
{
  gboolean unused = ringer->n_alarms == 0;

  g_mutex_unlock (&ringer->mutex);

  if (!unused)
    return;

  G_LOCK (ringers);
  g_mutex_lock (&ringer->mutex);

  if (ringer->n_alarms == 0 && !g_source_is_destroyed (&ringer->source))
    {
      aim_timeout (ringer);
      g_dataset_id_remove_data (ringer->context, ringer_quark ());
      g_source_destroy (&ringer->source);
    }

  g_mutex_unlock (&ringer->mutex);
  G_UNLOCK (ringers);
}

static gboolean
on_timeout (gpointer data)
{
  Ringer *ringer = data;

  g_mutex_lock (&ringer->mutex);
  g_clear_pointer (&ringer->timeout, g_source_unref);
  look_at_clock (ringer, PIERRE_CLOCK_MONOTONIC);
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

/* Never says "ready", so that GLib checks the source after each sleep. */
static gboolean
ringer_prepare (GSource *source, int *timeout_ms)
{
  Ringer *ringer = (Ringer *) source;
  gint64 sleep_us;

  g_mutex_lock (&ringer->mutex);
  make_calls (ringer);
  look_for_jump (ringer);
  sleep_us = g_tree_nnodes (ringer->line) == 0 ? PIERRE_CLOCK_NEVER : 0;

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS && sleep_us > 0; clock++)
    {
      gint64 limit_us;

      ringer->awaited_us[clock] = get_first_deadline_us (ringer, clock);
      limit_us = pierre_waker_prepare (&ringer->wakers[clock], ringer->awaited_us[clock]);
      sleep_us = MIN (sleep_us, limit_us);
    }

  for (guint i = 0; i < PIERRE_N_TURNS; i++)
    {
      if (sleep_us == PIERRE_CLOCK_NEVER)
        pierre_turn_reset (ringer->turns[i]);
      else
        pierre_turn_prepare (ringer->turns[i]);
    }

  aim_timeout (ringer);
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

  /* GLib dispatches the timeout after this source, so its alarms join the line last. */
  look_at_clock (ringer, PIERRE_CLOCK_BOOT);
  look_at_clock (ringer, PIERRE_CLOCK_WALL);
  look_for_jump (ringer);
  look_at_clock (ringer, PIERRE_CLOCK_MONOTONIC);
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

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    g_tree_unref (ringer->waiting[clock]);

  g_tree_unref (ringer->line);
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
  ringer->line = g_tree_new (compare_tickets);
  ringer->next_ticket = FIRST_TICKET;
  g_mutex_init (&ringer->mutex);

  for (PierreTurnKind kind = 0; kind < PIERRE_N_TURNS; kind++)
    ringer->turns[kind] = pierre_turn_new (context, kind);

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      ringer->waiting[clock] = g_tree_new (compare_deadlines);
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

  ringer->n_alarms++;
  pierre_waker_add_user (&ringer->wakers[clock]);

  /* An earlier jump is not for this alarm. */
  if (clock == PIERRE_CLOCK_WALL)
    look_for_jump (ringer);

  *self = (PierreAlarm){
    .at_us = PIERRE_CLOCK_NEVER,
    .ticket = ringer->n_made++,
    .ringer = ringer,
    .clock = clock,
    .jumps = ringer->jumps,
    .ring = ring,
    .data = data,
    .caller_link.data = self,
  };

  g_mutex_unlock (&ringer->mutex);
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

  unlock_and_destroy_if_unused (ringer);
  g_source_unref (&ringer->source);
  g_main_context_unref (context);
}

/* Replaces the deadline with @at_us, a reading of the alarm's clock, which may be past. This makes
 * no system call, unless the main loop is sleeping for a later deadline. That can be so even on its
 * own thread, if another event loop does the polling. */
void
pierre_alarm_set (PierreAlarm *self, gint64 at_us)
{
  g_mutex_lock (&self->ringer->mutex);

  if (self->state == ALARM_RINGING)
    self->at_us = at_us;
  else if (at_us != self->at_us)
    wait_until (self, at_us);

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

/* For an owner that cannot tell when it is due, and so polls: when to ring after @now_us. Polls keep
 * to a grid, so that the lateness of each does not add up, and all owners wake together. */
gint64
pierre_alarm_get_next_poll_us (PierreAlarm *self, gint64 now_us)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->ringer->mutex);
  gint64 *next_us = &self->ringer->next_poll_us[self->clock];

  if (now_us >= *next_us + PIERRE_POLL_INTERVAL_US)
    *next_us = now_us;

  if (now_us >= *next_us)
    *next_us += PIERRE_POLL_INTERVAL_US;

  return *next_us;
}

/* Has the wall clock's alarms on @context ring as if that clock had been set. */
void
pierre_alarms_count_jump (GMainContext *context)
{
  Ringer *ringer;

  G_LOCK (ringers);
  ringer = g_dataset_id_get_data (context, ringer_quark ());

  if (ringer != NULL)
    {
      g_mutex_lock (&ringer->mutex);
      count_jump (ringer);
      g_mutex_unlock (&ringer->mutex);
    }

  G_UNLOCK (ringers);
}

/* SPDX-License-Identifier: MIT */

#include "pierre-countdowns-private.h"

#include "schedule/pierre-member-private.h"
#include "tick/pierre-missed-mode-private.h"

/* As time moves, each countdown that it reaches is noted in the list of those due, in no order, and
 * then repeats or ends. The end of a tick sorts that list, and turns it into a report. */

/* Memory for this many is not worth giving back. */
#define FEW 32

/* How many countdowns ahead to ask for memory, so that it has arrived when they are reached. */
#define PREFETCH_DISTANCE 16

static inline PierreCountdown *
get_countdown (const PierreCountdowns *self, guint32 index)
{
  return &self->queue.countdowns[index];
}

/* How often it has fallen due in this tick. */
guint
pierre_countdowns_get_times_due (const PierreCountdowns *self, const PierreCountdown *countdown)
{
  return countdown->tick == self->tick ? countdown->times_due : 0;
}

/* How often it may fall due in one tick. */
guint
pierre_countdown_get_max_times_due (const PierreCountdown *countdown)
{
  return countdown->period_ms > 0 ? PIERRE_MAX_EMITS : 1;
}

/* One that has fallen due as often as it may is set aside until the next tick. */
static inline void
enqueue (PierreCountdowns *self, guint32 index)
{
  const PierreCountdown *countdown = get_countdown (self, index);

  if (G_UNLIKELY (pierre_countdowns_get_times_due (self, countdown) ==
                  pierre_countdown_get_max_times_due (countdown)))
    pierre_countdown_queue_set_aside (&self->queue, index);
  else
    pierre_countdown_queue_push (&self->queue, index);
}

/* For a repeating countdown that is due: notes its deadline, and goes on to the next. */
static inline void
note_period (PierreCountdowns *self, PierreCountdown *countdown)
{
  pierre_due_list_add (&self->due, countdown->deadline, countdown->order, countdown->id);
  countdown->deadline =
      pierre_time_add (countdown->deadline, pierre_time_from_ms (countdown->period_ms));
  countdown->times_due = pierre_countdowns_get_times_due (self, countdown) + 1;
  countdown->tick = self->tick;
}

/* For a repeating countdown that has fallen due in this tick. */
static inline gboolean
is_due_again (const PierreCountdown *countdown, PierreTime horizon)
{
  return G_UNLIKELY (pierre_time_less (countdown->deadline, horizon)) &&
         countdown->times_due < pierre_countdown_get_max_times_due (countdown);
}

static void
skip_periods (PierreCountdowns *self, PierreCountdown *countdown)
{
  PierreTime period = pierre_time_from_ms (countdown->period_ms);
  PierreTime late = pierre_time_subtract (self->now, countdown->deadline);
  PierreTime dropped = pierre_missed_mode_get_dropped (PIERRE_MISSED_MODE_SKIP, late, period);

  countdown->deadline = pierre_time_add (countdown->deadline, pierre_time_add (dropped, period));
}

/* Notes the further periods of loose countdowns that are due again. They get equal shares of the
 * repeats that the tick has room for, so the result does not depend on the order of the queue. */
static void
repeat (PierreCountdowns *self, PierreBag behind, PierreTime horizon)
{
  while (behind.length > 0)
    {
      guint share = (PIERRE_MAX_REPEATS - self->n_repeats) / behind.length;
      guint32 n_still_behind = 0;

      for (guint32 i = 0; i < behind.length; i++)
        {
          PierreCountdown *countdown = get_countdown (self, behind.indices[i]);

          for (guint n = 0; n < share && is_due_again (countdown, horizon); n++, self->n_repeats++)
            note_period (self, countdown);

          if (share == 0)
            pierre_countdown_queue_set_aside (&self->queue, behind.indices[i]);
          else if (is_due_again (countdown, horizon))
            behind.indices[n_still_behind++] = behind.indices[i];
          else
            enqueue (self, behind.indices[i]);
        }

      behind.length = n_still_behind;
    }
}

static void
finish (PierreCountdowns *self, guint32 index)
{
  const PierreCountdown *countdown = get_countdown (self, index);

  pierre_due_list_add (&self->due, countdown->deadline, countdown->order, countdown->id);
  pierre_id_map_remove (&self->ids, countdown->id);
  pierre_countdown_queue_destroy (&self->queue, index);
}

/* Deals with a loose countdown. Deadlines before @horizon have been reached. Returns FALSE, and
 * leaves it loose, if it has further periods to note. */
static inline gboolean
run_out (PierreCountdowns *self, guint32 index, PierreTime horizon, gboolean skip)
{
  PierreCountdown *countdown = get_countdown (self, index);

  if (!pierre_time_less (countdown->deadline, horizon))
    {
      pierre_countdown_queue_push (&self->queue, index);
      return TRUE;
    }

  if (countdown->period_ms < 0)
    {
      finish (self, index);
      return TRUE;
    }

  if (pierre_countdowns_get_times_due (self, countdown) == 0)
    note_period (self, countdown);

  if (is_due_again (countdown, horizon))
    {
      if (!skip)
        return FALSE;

      skip_periods (self, countdown);
    }

  enqueue (self, index);

  return TRUE;
}

static inline void
prefetch (const PierreCountdown *countdown)
{
#ifdef __GNUC__
  /* It may lie across two cache lines. */
  __builtin_prefetch (countdown);
  __builtin_prefetch ((const char *) (countdown + 1) - 1);
#endif
}

static void
collect (PierreCountdowns *self, PierreTime now, gboolean skip)
{
  PierreTime horizon = pierre_time_add (now, PIERRE_TIME_NANOSECOND);
  PierreBag taken = *pierre_countdown_queue_take (&self->queue, horizon);
  PierreBag behind = { .indices = taken.indices };

  self->now = now;

  for (guint32 i = 0; i < taken.length; i++)
    {
      if (i + PREFETCH_DISTANCE < taken.length)
        prefetch (get_countdown (self, taken.indices[i + PREFETCH_DISTANCE]));

      if (!run_out (self, taken.indices[i], horizon, skip))
        behind.indices[behind.length++] = taken.indices[i];
    }

  repeat (self, behind, horizon);
}

/* A countdown of 0 from before the tick falls due as it begins. */
void
pierre_countdowns_begin_tick (PierreCountdowns *self, gboolean skip)
{
  collect (self, self->now, skip);
}

/* Lets time pass within a tick. Nothing falls due unless some does pass, so a countdown of 0 can
 * still be stopped at the instant that it was started. */
void
pierre_countdowns_move_to (PierreCountdowns *self, PierreTime now, gboolean skip)
{
  if (pierre_time_less (self->now, now))
    collect (self, now, skip);
}

/* Adds a copy of @countdown, whose id must not be there. */
void
pierre_countdowns_add (PierreCountdowns *self, const PierreCountdown *countdown)
{
  guint32 index = pierre_countdown_queue_create (&self->queue);

  *get_countdown (self, index) = *countdown;
  pierre_id_map_insert (&self->ids, countdown->id, index);
  enqueue (self, index);
}

/* Moves the countdowns to memory that fits them. */
static void
rebuild (PierreCountdowns *self)
{
  PierreCountdownQueue old = self->queue;

  self->queue = (PierreCountdownQueue){ .present_slot = old.present_slot };
  pierre_id_map_clear (&self->ids);

  for (guint32 index = 0; index < old.length; index++)
    if (pierre_countdown_queue_exists (&old, index))
      pierre_countdowns_add (self, &old.countdowns[index]);

  pierre_countdown_queue_clear (&old);
}

/* Gives memory back once most countdowns have gone. The list of those due keeps room for the usual
 * few, but not for a burst. */
static inline void
trim (PierreCountdowns *self)
{
  if (G_UNLIKELY (self->queue.length > FEW && self->ids.count < self->queue.length / 4))
    rebuild (self);

  if (G_UNLIKELY (self->due.length == 0 && self->due.capacity > FEW + self->ids.count / 16))
    pierre_due_list_clear (&self->due);
}

/* Takes off the list what fell due before its id was stopped. */
void
pierre_countdowns_withdraw_stopped (PierreCountdowns *self)
{
  gsize n_kept = 0;

  if (G_LIKELY (self->stopped.count == 0))
    return;

  for (gsize i = 0; i < self->due.length; i++)
    {
      guint32 length_at_stop = pierre_id_map_lookup (&self->stopped, self->due.items[i].id);

      if (length_at_stop == PIERRE_NO_INDEX || i >= length_at_stop)
        self->due.items[n_kept++] = self->due.items[i];
    }

  self->due.length = n_kept;
  pierre_id_map_clear (&self->stopped);
}

/* Starting and stopping return the earliest deadline that they have added or taken away, or else
 * PIERRE_NO_DEADLINE. */

PierreTime
pierre_countdowns_start (PierreCountdowns *self, guint32 id, double wait_ms, double period_ms)
{
  guint32 index = pierre_id_map_lookup (&self->ids, id);
  PierreTime deadline = pierre_time_add (self->now, pierre_time_from_ms (wait_ms));
  PierreTime earliest = deadline;

  if (index != PIERRE_NO_INDEX)
    {
      earliest = pierre_time_min (get_countdown (self, index)->deadline, deadline);
      pierre_countdown_queue_loosen (&self->queue, index);
    }
  else
    {
      index = pierre_countdown_queue_create (&self->queue);
      pierre_id_map_insert (&self->ids, id, index);
    }

  *get_countdown (self, index) = (PierreCountdown){
    .deadline = deadline,
    .period_ms = period_ms,
    .order = self->n_started++,
    .id = id,
  };
  pierre_countdown_queue_push (&self->queue, index);

  return earliest;
}

PierreTime
pierre_countdowns_stop (PierreCountdowns *self, guint32 id)
{
  guint32 index = pierre_id_map_remove (&self->ids, id);
  PierreTime deadline;

  if (self->due.length > 0)
    {
      pierre_id_map_remove (&self->stopped, id);
      pierre_id_map_insert (&self->stopped, id, (guint32) self->due.length);
    }

  /* A set that is paused may not report for a long time, so keep the map of stopped ids from
   * growing. */
  if (self->stopped.count > self->due.length)
    pierre_countdowns_withdraw_stopped (self);

  if (index == PIERRE_NO_INDEX)
    return PIERRE_NO_DEADLINE;

  deadline = get_countdown (self, index)->deadline;
  pierre_countdown_queue_loosen (&self->queue, index);
  pierre_countdown_queue_destroy (&self->queue, index);
  trim (self);

  return deadline;
}

void
pierre_countdowns_stop_all (PierreCountdowns *self)
{
  self->due.length = 0;
  pierre_id_map_clear (&self->stopped);
  pierre_id_map_clear (&self->ids);
  pierre_countdown_queue_clear (&self->queue);
  trim (self);
}

const PierreCountdown *
pierre_countdowns_lookup (const PierreCountdowns *self, guint32 id)
{
  guint32 index = pierre_id_map_lookup (&self->ids, id);

  return index != PIERRE_NO_INDEX ? get_countdown (self, index) : NULL;
}

/* Whether any that has fallen due in this tick will have done so again at @time. */
gboolean
pierre_countdowns_repeat_by (const PierreCountdowns *self, PierreTime time)
{
  for (gsize i = 0; i < self->due.length; i++)
    {
      const PierreCountdown *countdown = pierre_countdowns_lookup (self, self->due.items[i].id);

      if (countdown != NULL && countdown->period_ms > 0 &&
          pierre_time_is_reached_by (countdown->deadline, time))
        return TRUE;
    }

  return FALSE;
}

/* Puts back the countdowns that had fallen due as often as one tick allows. They keep their
 * deadlines, except that one with a period of 0 is due as the next tick begins. */
static void
requeue_aside (PierreCountdowns *self)
{
  const PierreBag *aside = pierre_countdown_queue_take_aside (&self->queue);

  for (guint32 i = 0; i < aside->length; i++)
    {
      PierreCountdown *countdown = get_countdown (self, aside->indices[i]);
      PierreTime remaining =
          pierre_time_limit (pierre_time_subtract (countdown->deadline, self->now));

      countdown->deadline =
          countdown->period_ms > 0 ? pierre_time_add (self->now, remaining) : self->now;
      pierre_countdown_queue_push (&self->queue, aside->indices[i]);
    }
}

static PierreReport
make_report (const PierreCountdowns *self)
{
  const PierreDueList *due = &self->due;
  double *late_ms = g_malloc_n (due->length, sizeof (double) + sizeof (guint32));
  guint32 *ids = (guint32 *) (late_ms + due->length);

  for (gsize i = 0; i < due->length; i++)
    {
      ids[i] = due->items[i].id;
      late_ms[i] =
          pierre_time_to_positive_ms (pierre_time_subtract (self->now, due->items[i].deadline));
    }

  return (PierreReport){ ids, late_ms, due->length };
}

/* Ends the tick at @now, and returns what fell due in it. */
PierreReport
pierre_countdowns_end_tick (PierreCountdowns *self, PierreTime now, gboolean skip)
{
  PierreReport report = { 0 };

  collect (self, pierre_time_max (self->now, now), skip);
  pierre_countdowns_withdraw_stopped (self);
  self->n_repeats = 0;

  if (self->due.length == 0)
    return report;

  pierre_due_list_sort (&self->due);
  report = make_report (self);

  self->due.length = 0;
  self->tick++;
  requeue_aside (self);

  /* Periods that are shorter than a tick will need the same room again. */
  if (report.length <= self->queue.length)
    trim (self);

  return report;
}

/* Frees their memory, and leaves them empty at @now. */
void
pierre_countdowns_clear (PierreCountdowns *self, PierreTime now)
{
  pierre_countdowns_stop_all (self);
  pierre_due_list_clear (&self->due);
  *self = (PierreCountdowns){ 0 };
  collect (self, now, FALSE);
}

/* SPDX-License-Identifier: MIT */

/* A loop pauses and resumes between ticks, so the time of a tick can be partly the loop's and
 * partly not. The feed therefore adds what the source has waited for its next tick when the loop
 * stops listening, and takes off what it has waited when the loop listens again.
 *
 * An interval source tells exactly what it has waited. For a source whose ticks carry real time, it
 * is measured. Any other tick, such as a step of another loop, happens all at once, and belongs
 * wholly to those who are listening then. */

#include "pierre-frame-feed-private.h"

/* How long a loop that is owed a whole interval waits for the source's next tick, before it runs a
 * frame without one. */
#define PATIENCE_MS 50

/* Counts what the source has carried and dropped since it was last counted. */
static void
update_owed (PierreFrameFeed *self)
{
  const PierreLastTick *tick = pierre_tick_source_get_last_tick (self->source);
  PierreInterval interval = pierre_tick_source_read_interval (self->source);

  self->owed = pierre_time_add (self->owed, pierre_time_subtract (interval.dropped, self->dropped));
  self->dropped = interval.dropped;

  if (self->serial == tick->serial)
    return;

  self->serial = tick->serial;
  self->owed = pierre_time_add (self->owed, pierre_time_from_ms (tick->delta_ms));
  self->owed = pierre_time_min (self->owed, pierre_time_from_ms (PIERRE_MAX_DURATION_MS));

  if (tick->is_real_time && interval.length_ms == 0)
    {
      PierreTime correction = pierre_time_from_ms ((double) self->correction_us / 1000);

      self->owed = pierre_time_max (pierre_time_add (self->owed, correction), PIERRE_TIME_ZERO);
    }

  self->correction_us = 0;
}

/* The time that the next frame will carry on top of the next tick, if that carries real time. */
static double
get_owed_ms (PierreFrameFeed *self)
{
  return pierre_time_to_ms (self->owed) + (double) self->correction_us / 1000;
}

static void
let_source_sleep (PierreFrameFeed *self)
{
  double lacking_ms = self->min_frame_ms > 0 ? self->min_frame_ms - get_owed_ms (self) : 0;

  pierre_tick_source_set_min_delta_ms (self->source, MAX (lacking_ms, 0));
}

/* Runs a frame of what is owed, and of @ahead, which a later tick will carry. */
static void
deliver (PierreFrameFeed *self, PierreTime ahead)
{
  PierreTime owed = self->owed;
  PierreTime delta = pierre_time_add (owed, ahead);

  if (pierre_time_less (delta, PIERRE_TIME_ZERO))
    return;

  g_clear_pointer (&self->overdue_alarm, pierre_alarm_free);
  self->owed = pierre_time_negate (ahead);

  /* A frame that does run may free the loop, and the feed with it. */
  if (!self->run_frame (self->loop, MIN (pierre_time_to_ms (delta), PIERRE_MAX_DURATION_MS)))
    self->owed = owed;
}

static void
on_tick (PierreFrameFeed *self)
{
  update_owed (self);

  if (pierre_time_to_ms (self->owed) < self->min_frame_ms)
    let_source_sleep (self);
  else
    deliver (self, PIERRE_TIME_ZERO);
}

static void
on_overdue (gpointer data)
{
  PierreFrameFeed *self = data;
  PierreInterval interval = pierre_tick_source_read_interval (self->source);

  if (!pierre_tick_source_get_running (self->source) || interval.paused)
    return;

  update_owed (self);
  deliver (self, interval.waited);
}

/* On a shared source, a loop that happens to be paused at every tick would never get the time that
 * it is owed. This alarm then brings it a frame. */
static void
set_overdue_alarm (PierreFrameFeed *self, PierreInterval interval, GMainContext *context)
{
  double unpaused_ms = pierre_time_to_ms (pierre_time_add (self->owed, interval.waited));
  double wait_ms = interval.length_ms + PATIENCE_MS - unpaused_ms;

  self->overdue_alarm = pierre_alarm_new (context, PIERRE_CLOCK_MONOTONIC, on_overdue, self);
  pierre_alarm_set (self->overdue_alarm, pierre_clock_read_us (context, PIERRE_CLOCK_MONOTONIC) +
                                             (gint64) (wait_ms * 1000));
}

/* The source is started last: it may tick at once. */
static void
begin_listening (PierreFrameFeed *self, GMainContext *context)
{
  PierreInterval interval = pierre_tick_source_read_interval (self->source);

  self->serial = pierre_tick_source_get_last_tick (self->source)->serial;
  self->dropped = interval.dropped;
  self->owed = pierre_time_subtract (self->owed, interval.waited);
  self->correction_us -= pierre_tick_source_measure_waited_us (self->source);
  g_signal_connect_swapped (self->source, "tick", G_CALLBACK (on_tick), self);

  if (pierre_tick_source_get_running (self->source))
    context = pierre_tick_source_get_context (self->source);

  if (interval.length_ms > 0 && pierre_time_less (pierre_time_from_ms (PATIENCE_MS), self->owed))
    set_overdue_alarm (self, interval, context);

  /* A start begins the interval afresh, but the end of a pause goes on with it. */
  if (pierre_tick_source_is_resting (self->source))
    pierre_tick_source_keep_waited (self->source);

  let_source_sleep (self);
  pierre_tick_source_set_need (self->source, &self->need, PIERRE_SOURCE_NEEDED_NOW, context);
}

static void
stop_listening (PierreFrameFeed *self)
{
  g_signal_handlers_disconnect_by_func (self->source, on_tick, self);
  g_clear_pointer (&self->overdue_alarm, pierre_alarm_free);
}

static void
pause_listening (PierreFrameFeed *self)
{
  gint64 waited_us = pierre_tick_source_measure_waited_us (self->source);

  stop_listening (self);

  /* This can be a handler of a tick that has yet to reach the feed. */
  update_owed (self);
  self->owed = pierre_time_add (self->owed, pierre_tick_source_read_interval (self->source).waited);

  pierre_tick_source_set_need (self->source, &self->need, PIERRE_SOURCE_NEEDED_LATER, NULL);

  /* If that has stopped the source, its wait may be forgotten. */
  if (pierre_tick_source_keeps_wait (self->source) || self->keeps_wait)
    self->correction_us += waited_us;
}

/* If the source must be started, that is under @context. The caller holds a reference to the loop,
 * or is disposing of it. */
void
pierre_frame_feed_set_need (PierreFrameFeed *self, PierreSourceNeed need, GMainContext *context)
{
  if (self->source == NULL || self->need == need)
    return;

  if (need == PIERRE_SOURCE_NEEDED_NOW)
    {
      begin_listening (self, context);
    }
  else if (need == PIERRE_SOURCE_NEEDED_LATER && self->need == PIERRE_SOURCE_NEEDED_NOW)
    {
      pause_listening (self);
    }
  else
    {
      /* A stop forgets what was owed, and nothing is owed to a loop that starts paused. */
      stop_listening (self);
      self->owed = PIERRE_TIME_ZERO;
      self->correction_us = 0;
      pierre_tick_source_set_need (self->source, &self->need, need, NULL);
    }
}

void
pierre_frame_feed_set_min_frame_ms (PierreFrameFeed *self, double min_frame_ms)
{
  self->min_frame_ms = min_frame_ms;

  if (self->need == PIERRE_SOURCE_NEEDED_NOW)
    let_source_sleep (self);
}

/* What a frame would carry if it came now. This is for a source whose ticks carry real time. For
 * the handlers of a tick, now is the time of that tick. */
double
pierre_frame_feed_get_pending_ms (PierreFrameFeed *self)
{
  if (self->need != PIERRE_SOURCE_NEEDED_NOW)
    return get_owed_ms (self);

  update_owed (self);

  if (pierre_tick_source_is_emitting (self->source))
    return get_owed_ms (self);

  return get_owed_ms (self) + (double) pierre_tick_source_measure_waited_us (self->source) / 1000;
}

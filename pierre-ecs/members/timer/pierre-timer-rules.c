/* SPDX-License-Identifier: MIT */

#include "pierre-timer-rules-private.h"

/* Negative when it is overdue. */
PierreTime
pierre_timer_rules_get_remaining (const PierreTimerRules *self, PierreTime now)
{
  return pierre_time_limit (self->phase == PIERRE_TIMER_COUNTING
                                ? pierre_time_subtract (self->deadline, now)
                                : self->deadline);
}

double
pierre_timer_rules_get_fraction (const PierreTimerRules *self, double remaining_ms)
{
  if (remaining_ms == 0)
    return 1;

  return remaining_ms < self->duration_ms ? (self->duration_ms - remaining_ms) / self->duration_ms
                                          : 0;
}

static inline gboolean
has_reached_deadline (const PierreTimerRules *self, PierreTime now)
{
  return self->phase == PIERRE_TIMER_COUNTING && pierre_time_is_reached_by (self->deadline, now);
}

gboolean
pierre_timer_rules_is_due (const PierreTimerRules *self, PierreTime now)
{
  return self->phase == PIERRE_TIMER_COUNTING &&
         pierre_time_is_reached_by (pierre_timer_rules_get_timeout_due (self), now);
}

/* Whether a repeating timer is in a later period at @now than the one that it counts down. */
gboolean
pierre_timer_rules_is_past_period (const PierreTimerRules *self, PierreTime now)
{
  return self->mode == PIERRE_TIMER_MODE_REPEATING && self->duration_ms > 0 &&
         self->phase != PIERRE_TIMER_FINISHED &&
         pierre_time_is_reached (pierre_timer_rules_get_remaining (self, now));
}

void
pierre_timer_rules_count_from (PierreTimerRules *self, PierreTime now, PierreTime remaining)
{
  gboolean waits = self->done_for_tick && pierre_time_is_reached (remaining);

  self->phase = waits ? PIERRE_TIMER_AT_ZERO : PIERRE_TIMER_COUNTING;
  self->deadline = waits ? remaining : pierre_time_add (now, remaining);
}

/* For a timer that is past its period. Goes on by one, or with @all_periods to the one that @now is
 * in, and returns by how many. */
static guint
wrap (PierreTimerRules *self, PierreTime now, gboolean all_periods)
{
  PierreTime overshoot = pierre_time_negate (pierre_timer_rules_get_remaining (self, now));
  PierreTime duration = pierre_time_from_ms (self->duration_ms);
  guint64 more = all_periods ? pierre_time_take_periods (&overshoot, duration) : 0;

  pierre_timer_rules_count_from (self, now, pierre_time_subtract (duration, overshoot));
  self->next_notification = self->notify_every_ms > 0 ? duration : PIERRE_NO_NOTIFICATION;

  return (guint) MIN (more, G_MAXUINT - 1) + 1;
}

static inline guint
add_counts (guint a, guint b)
{
  return a + MIN (b, G_MAXUINT - a);
}

/* Comes before a change. An overdue repeating timer reads as being in a later period, so this moves
 * it there, and notes the timeout that it still owes. */
void
pierre_timer_rules_enter_period (PierreTimerRules *self, PierreTime now)
{
  if (!pierre_timer_rules_is_past_period (self, now))
    return;

  if (self->n_overdue == 0)
    self->overdue_since = pierre_time_add (now, pierre_timer_rules_get_remaining (self, now));

  self->n_overdue = add_counts (self->n_overdue, wrap (self, now, TRUE));
}

/* The remaining time as the app reads it. Rounding must not keep a countdown from reading 0. */
double
pierre_timer_rules_read_ms (const PierreTimerRules *self, PierreTime now)
{
  PierreTimerRules copy = *self;
  double ms;

  pierre_timer_rules_enter_period (&copy, now);
  ms = pierre_time_to_ms (pierre_timer_rules_get_remaining (&copy, now));

  return ms < MIN (self->duration_ms, 1) * 1e-12 ? 0 : ms;
}

void
pierre_timer_rules_finish (PierreTimerRules *self)
{
  self->phase = PIERRE_TIMER_FINISHED;
  self->deadline = PIERRE_TIME_ZERO;
  self->n_overdue = 0;
}

/* The time that has elapsed must not be cut up into a burst of new periods. So a change leaves one
 * timeout due at most, and the next period counts from the change. */
static void
leave_one_timeout (PierreTimerRules *self, PierreTime now)
{
  if (pierre_timer_rules_is_past_period (self, now))
    pierre_timer_rules_count_from (
        self, now, pierre_time_from_ms (self->n_overdue > 0 ? self->duration_ms : 0));
}

/* Keeps the time already elapsed. */
void
pierre_timer_rules_set_duration (PierreTimerRules *self, PierreTime now, double duration_ms)
{
  PierreTime growth = pierre_time_subtract (pierre_time_from_ms (duration_ms),
                                            pierre_time_from_ms (self->duration_ms));
  PierreTime remaining;

  pierre_timer_rules_enter_period (self, now);
  remaining = pierre_time_add (pierre_timer_rules_get_remaining (self, now), growth);
  self->duration_ms = duration_ms;

  if (self->phase != PIERRE_TIMER_FINISHED)
    pierre_timer_rules_count_from (self, now, pierre_time_limit (remaining));

  leave_one_timeout (self, now);
}

void
pierre_timer_rules_set_mode (PierreTimerRules *self, PierreTime now, PierreTimerMode mode)
{
  self->mode = mode;
  leave_one_timeout (self, now);
}

/* A timeout that is overdue, or else the next notification, or else the deadline. */
PierreTime
pierre_timer_rules_get_next_due (const PierreTimerRules *self)
{
  if (self->n_overdue > 0)
    return self->overdue_since;

  return pierre_time_subtract (self->deadline,
                               pierre_time_max (self->next_notification, PIERRE_TIME_ZERO));
}

gboolean
pierre_timer_rules_is_notification_due (const PierreTimerRules *self, PierreTime now)
{
  return self->next_notification.whole >= 0 && self->n_overdue == 0 &&
         has_reached_deadline (self, pierre_time_add (now, self->next_notification));
}

/* The first multiple that @now has not reached. */
static PierreTime
find_notification_after (const PierreTimerRules *self, PierreTime now)
{
  PierreTime remaining = pierre_timer_rules_get_remaining (self, now);
  PierreTime beyond, remainder;

  if (self->notify_every_ms == 0 || pierre_time_is_reached (remaining))
    return PIERRE_NO_NOTIFICATION;

  /* Take off one nanosecond for what counts as reached, and another for the same tolerance in the
   * division. */
  beyond = remainder = pierre_time_subtract (remaining, PIERRE_TIME_TWO_NANOSECONDS);
  pierre_time_take_periods (&remainder, pierre_time_from_ms (self->notify_every_ms));

  return pierre_time_subtract (beyond, remainder);
}

/* Call this when the progress as of @now is notified. */
void
pierre_timer_rules_pass_notifications (PierreTimerRules *self, PierreTime now)
{
  self->next_notification = find_notification_after (self, now);
}

/* Of the notifications that are due by @end, keeps only the last. Returns whether there were
 * others. */
gboolean
pierre_timer_rules_skip_to_last_notification (PierreTimerRules *self, PierreTime end)
{
  PierreTime unreached = find_notification_after (self, end);
  PierreTime last = unreached.whole < 0
                        ? PIERRE_TIME_ZERO
                        : pierre_time_add (unreached, pierre_time_from_ms (self->notify_every_ms));

  if (pierre_time_is_reached_by (self->next_notification, last))
    return FALSE;

  self->next_notification = last;

  return TRUE;
}

/* About how many notifications fall due between @now and @end. */
double
pierre_timer_rules_count_notifications (const PierreTimerRules *self,
                                        PierreTime now,
                                        PierreTime end)
{
  if (self->mode == PIERRE_TIMER_MODE_ONCE)
    end = pierre_time_min (end, self->deadline);

  return pierre_time_to_ms (pierre_time_subtract (end, now)) / self->notify_every_ms;
}

void
pierre_timer_rules_begin_tick (PierreTimerRules *self, PierreTime now)
{
  self->done_for_tick = FALSE;

  if (self->phase == PIERRE_TIMER_AT_ZERO)
    pierre_timer_rules_count_from (self, now, self->deadline);
}

/* For a timer that is due. Stops or wraps it if @now has reached its deadline, and returns for how many
 * periods it is to time out. */
guint
pierre_timer_rules_run_out (PierreTimerRules *self, PierreTime now, gboolean all_periods)
{
  guint times = self->n_overdue;

  self->n_overdue = 0;

  if (times > 0 && !has_reached_deadline (self, now))
    return times;

  if (self->mode == PIERRE_TIMER_MODE_REPEATING && self->duration_ms > 0)
    return add_counts (times, wrap (self, now, all_periods));

  if (self->mode == PIERRE_TIMER_MODE_ONCE)
    {
      pierre_timer_rules_finish (self);
    }
  else
    {
      self->done_for_tick = TRUE;
      pierre_timer_rules_count_from (self, now, PIERRE_TIME_ZERO);
    }

  return add_counts (times, 1);
}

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

gboolean
pierre_timer_rules_is_due (const PierreTimerRules *self, PierreTime now)
{
  return self->phase == PIERRE_TIMER_COUNTING && pierre_time_is_reached_by (self->deadline, now);
}

void
pierre_timer_rules_count_from (PierreTimerRules *self, PierreTime now, PierreTime remaining)
{
  gboolean waits = self->capped && pierre_time_is_reached (remaining);

  self->phase = waits ? PIERRE_TIMER_AT_ZERO : PIERRE_TIMER_COUNTING;
  self->deadline = waits ? remaining : pierre_time_add (now, remaining);
}

void
pierre_timer_rules_finish (PierreTimerRules *self)
{
  self->phase = PIERRE_TIMER_FINISHED;
  self->deadline = PIERRE_TIME_ZERO;
}

/* Keeps the time already elapsed. */
void
pierre_timer_rules_set_duration (PierreTimerRules *self, PierreTime now, double duration_ms)
{
  PierreTime growth = pierre_time_subtract (pierre_time_from_ms (duration_ms),
                                            pierre_time_from_ms (self->duration_ms));
  PierreTime remaining = pierre_time_add (pierre_timer_rules_get_remaining (self, now), growth);

  self->duration_ms = duration_ms;

  if (self->phase != PIERRE_TIMER_FINISHED)
    pierre_timer_rules_count_from (self, now, pierre_time_limit (remaining));
}

/* The next beat, or else the deadline. */
PierreTime
pierre_timer_rules_get_next_due (const PierreTimerRules *self)
{
  return pierre_time_subtract (self->deadline, pierre_time_max (self->next_beat, PIERRE_TIME_ZERO));
}

gboolean
pierre_timer_rules_is_beat_due (const PierreTimerRules *self, PierreTime now)
{
  return self->next_beat.whole >= 0 &&
         pierre_timer_rules_is_due (self, pierre_time_add (now, self->next_beat));
}

/* The first multiple that @now has not reached. */
static PierreTime
find_beat_after (const PierreTimerRules *self, PierreTime now)
{
  PierreTime remaining = pierre_timer_rules_get_remaining (self, now);
  PierreTime beyond, off_beat;

  if (self->beat_ms == 0 || pierre_time_is_reached (remaining))
    return PIERRE_NO_BEAT;

  /* One nanosecond is for what counts as reached, and one for the same tolerance in dividing. */
  beyond = off_beat = pierre_time_subtract (remaining, PIERRE_TIME_TWO_NANOSECONDS);
  pierre_time_take_periods (&off_beat, pierre_time_from_ms (self->beat_ms));

  return pierre_time_subtract (beyond, off_beat);
}

/* For when the progress as of @now is notified. */
void
pierre_timer_rules_pass_beats (PierreTimerRules *self, PierreTime now)
{
  self->next_beat = find_beat_after (self, now);
}

/* Of the beats that @end has reached, leaves only the last. Returns whether there were others. */
gboolean
pierre_timer_rules_skip_to_last_beat (PierreTimerRules *self, PierreTime end)
{
  PierreTime unreached = find_beat_after (self, end);
  PierreTime last = unreached.whole < 0
                        ? PIERRE_TIME_ZERO
                        : pierre_time_add (unreached, pierre_time_from_ms (self->beat_ms));

  if (pierre_time_is_reached_by (self->next_beat, last))
    return FALSE;

  self->next_beat = last;

  return TRUE;
}

/* About how many lie between @now and @end. */
double
pierre_timer_rules_count_beats (const PierreTimerRules *self, PierreTime now, PierreTime end)
{
  if (self->mode == PIERRE_TIMER_MODE_ONCE)
    end = pierre_time_min (end, self->deadline);

  return pierre_time_to_ms (pierre_time_subtract (end, now)) / self->beat_ms;
}

void
pierre_timer_rules_begin_tick (PierreTimerRules *self, PierreTime now)
{
  self->capped = FALSE;

  if (self->phase == PIERRE_TIMER_AT_ZERO)
    pierre_timer_rules_count_from (self, now, self->deadline);
}

/* Stops or wraps a timer that is due, and returns how many times it has finished: once, or with
 * @all_periods, as often as @now allows. */
guint
pierre_timer_rules_run_out (PierreTimerRules *self, PierreTime now, gboolean all_periods)
{
  PierreTime overshoot = pierre_time_negate (pierre_timer_rules_get_remaining (self, now));
  PierreTime duration = pierre_time_from_ms (self->duration_ms);
  guint64 more = 0;

  if (self->mode == PIERRE_TIMER_MODE_ONCE)
    {
      pierre_timer_rules_finish (self);
    }
  else if (self->duration_ms == 0)
    {
      self->capped = TRUE;
      pierre_timer_rules_count_from (self, now, PIERRE_TIME_ZERO);
    }
  else
    {
      more = all_periods ? pierre_time_take_periods (&overshoot, duration) : 0;
      pierre_timer_rules_count_from (self, now, pierre_time_subtract (duration, overshoot));
      self->next_beat = self->beat_ms > 0 ? duration : PIERRE_NO_BEAT;
    }

  return (guint) MIN (more, G_MAXUINT - 1) + 1;
}

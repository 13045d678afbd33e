/* SPDX-License-Identifier: MIT */

/* The rules of a timer. A tick by hand and a visit on a timeline both end in run_out(). */

#include "pierre-timer-private.h"

void
pierre_timer_count_from (PierreTimer *self, PierreTime remaining)
{
  gboolean waiting = self->stalled && pierre_time_is_reached (remaining);

  pierre_member_set_remaining (&self->member, remaining,
                               !self->paused && !self->finished && !waiting);
}

/* The caller holds a reference. */
static void
notify_progress (PierreTimer *self)
{
  double remaining_ms = pierre_timer_get_remaining_ms (self);
  double fraction = pierre_timer_get_fraction (self);
  gboolean remaining_changed = self->shown_remaining_ms != remaining_ms;
  gboolean fraction_changed = self->shown_fraction != fraction;

  self->shown_remaining_ms = remaining_ms;
  self->shown_fraction = fraction;

  if (remaining_changed)
    PIERRE_TIMER_NOTIFY (self, REMAINING_MS);

  if (fraction_changed)
    PIERRE_TIMER_NOTIFY (self, FRACTION);
}

void
pierre_timer_set_progress (PierreTimer *self, PierreTime remaining, gboolean finished)
{
  gboolean was_finished = self->finished;

  g_object_ref (self);

  /* A timeline has moved it quietly, so there is no telling what was seen last. */
  if (self->shown_remaining_ms != pierre_timer_get_remaining_ms (self))
    self->shown_remaining_ms = self->shown_fraction = -1;

  self->finished = finished;
  pierre_timer_count_from (self, remaining);
  pierre_member_changed (&self->member);

  if (was_finished != finished)
    PIERRE_TIMER_NOTIFY (self, FINISHED);

  notify_progress (self);
  g_object_unref (self);
}

/* Stops or wraps a timer that is due, and returns how many times it has finished. */
static guint
wind (PierreTimer *self)
{
  PierreTime overshoot = pierre_time_negate (pierre_member_get_remaining (&self->member));
  PierreTime duration = pierre_time_from_ms (self->duration_ms);
  guint64 more = 0;

  if (self->mode == PIERRE_TIMER_MODE_ONCE || self->duration_ms == 0)
    {
      self->finished = self->mode == PIERRE_TIMER_MODE_ONCE;
      self->stalled = !self->finished;
      pierre_timer_count_from (self, PIERRE_TIME_ZERO);
      return 1;
    }

  /* A timeline comes back for each period, to keep it in order with other members. */
  if (self->member.schedule == NULL)
    more = pierre_time_take_periods (&overshoot, duration);

  pierre_timer_count_from (self, pierre_time_subtract (duration, overshoot));

  return (guint) MIN (more, G_MAXUINT - 1) + 1;
}

static guint
run_out (PierreTimer *self)
{
  PierreMember *member = &self->member;
  guint times;

  if (!pierre_member_is_due (member))
    return 0;

  self->late_ms = pierre_time_to_positive_ms (pierre_time_subtract (
      pierre_member_get_rest_of_tick (member), pierre_member_get_remaining (member)));
  self->times_finished = times = wind (self);
  member->emits++;

  if (self->finished)
    PIERRE_TIMER_NOTIFY (self, FINISHED);

  g_signal_emit (self, pierre_timer_timeout_signal, 0);

  self->late_ms = 0;
  self->times_finished = 0;

  return times;
}

static void
begin_tick (gpointer owner)
{
  PierreTimer *self = owner;

  if (!self->stalled)
    return;

  self->stalled = FALSE;
  pierre_timer_count_from (self, pierre_member_get_remaining (&self->member));
}

static void
visit (gpointer owner)
{
  PierreTimer *self = owner;

  run_out (self);

  if (self->notify_progress &&
      (!self->member.counting ||
       pierre_time_is_reached (pierre_member_get_rest_of_tick (&self->member))))
    notify_progress (self);
}

static void
plan (gpointer owner, PierrePlan *plan)
{
  PierreTimer *self = owner;
  PierreTime rest = pierre_member_get_rest_of_tick (&self->member);

  plan->finished = self->finished;
  plan->timed = self->member.counting;
  plan->wait = pierre_member_get_remaining (&self->member);
  plan->next_advance = self->stalled || (self->notify_progress && plan->timed);

  /* Progress is notified in a visit at the very end of each advance. */
  if (self->notify_progress && (!pierre_time_is_reached (rest) ||
                                self->shown_remaining_ms != pierre_timer_get_remaining_ms (self)))
    plan->wait = pierre_time_min (plan->wait, rest);
}

const PierreMemberFuncs pierre_timer_member_funcs = { begin_tick, visit, plan };

/**
 * pierre_timer_tick:
 * @self: a timer that is on no timeline
 * @dt_ms: the time that has passed
 *
 * Advances @self, and emits [signal@Timer::timeout] once if it finished at all. This takes the
 * same time however many periods have passed.
 *
 * Returns: how many times @self finished, saturating
 */
guint
pierre_timer_tick (PierreTimer *self, double dt_ms)
{
  guint times;

  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  if (!pierre_member_check_tick (&self->member, G_STRFUNC, &dt_ms))
    return 0;

  g_object_ref (self);
  self->member.busy = TRUE;

  pierre_member_begin_tick (&self->member);
  pierre_member_pass_time (&self->member, pierre_time_from_ms (dt_ms));
  times = run_out (self);
  notify_progress (self);

  self->member.busy = FALSE;
  pierre_member_changed (&self->member);
  g_object_unref (self);

  return times;
}

/**
 * pierre_timer_restart:
 * @self: a timer
 *
 * Starts the whole duration again, even if @self has finished. A paused timer stays paused.
 */
void
pierre_timer_restart (PierreTimer *self)
{
  g_return_if_fail (PIERRE_IS_TIMER (self));

  pierre_timer_set_progress (self, pierre_time_from_ms (self->duration_ms), FALSE);
}

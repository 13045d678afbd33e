/* SPDX-License-Identifier: MIT */

/* The slack of a real-time loop, which puts each wake-up off to a multiple of it on the boot clock.
 * Every function here is for a root on the clock. */

#include "base/pierre-clock-private.h"
#include "pierre-engine-private.h"

/* The outer time counts advances by hand as well as the real time of the driver. */
gint64
pierre_schedule_to_real_us (const PierreSchedule *self, PierreTime outer)
{
  return pierre_time_round_up_to_us (
      pierre_time_subtract (outer, pierre_seat_get_instant (self->owner)));
}

PierreTime
pierre_schedule_from_real_us (const PierreSchedule *self, gint64 real_us)
{
  return pierre_time_add (pierre_seat_get_instant (self->owner),
                          pierre_time_from_us (MAX (real_us, 0)));
}

static gint64
get_since_multiple_us (const PierreSchedule *self, gint64 real_us, gint64 slack_us)
{
  return pierre_clock_to_uptime_us (self->as_root->context,
                                    self->as_root->boot_origin_us + real_us) %
         slack_us;
}

static gint64
find_next_multiple_us (const PierreSchedule *self, gint64 real_us, gint64 slack_us)
{
  return real_us + (slack_us - get_since_multiple_us (self, real_us, slack_us)) % slack_us;
}

/* The first multiple from @real_us on. */
gint64
pierre_schedule_add_slack (const PierreSchedule *self, gint64 real_us)
{
  return self->as_root->slack_us > 0
             ? find_next_multiple_us (self, real_us, self->as_root->slack_us)
             : real_us;
}

/* An advance goes by the slack of its wake-up, even if it starts or ends a tween. */
void
pierre_schedule_apply_slack (PierreSchedule *self)
{
  pierre_schedule_edit_root (self)->applied_slack_us =
      pierre_schedule_has_call_list (self, PIERRE_CALL_ANIMATING) ? 0 : self->as_root->slack_us;
}

/* The outer time at which the loop was to wake for what fell due at @due. */
PierreTime
pierre_schedule_get_wake_up_time (const PierreSchedule *self, PierreTime due)
{
  if (self->as_root->applied_slack_us == 0)
    return due;

  return pierre_schedule_from_real_us (
      self, find_next_multiple_us (self, pierre_schedule_to_real_us (self, due),
                                   self->as_root->applied_slack_us));
}

/* The outer time that an advance may go to now. That is the present, but a wake-up that is on time
 * stops at its multiple of the slack. If the few microseconds after that counted, a member whose
 * period is the slack could seem to miss every other one. */
PierreTime
pierre_schedule_get_outer_reach (const PierreSchedule *self)
{
  PierreTime present = pierre_schedule_get_outer_instant (self);
  gint64 real_us, since_us;

  if (self->as_root->applied_slack_us == 0)
    return present;

  real_us = pierre_schedule_to_real_us (self, present);
  since_us = get_since_multiple_us (self, real_us, self->as_root->applied_slack_us);

  return since_us > PIERRE_MAX_LATE_US
             ? present
             : pierre_time_max (pierre_schedule_from_real_us (self, real_us - since_us),
                                self->as_root->outer_end);
}

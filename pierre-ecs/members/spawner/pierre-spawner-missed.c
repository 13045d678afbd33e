/* SPDX-License-Identifier: MIT */

/* The missed mode of a spawner. To judge an emit is to see how late it was, and to put the next one
 * off by the time of those that SKIP or DELAY drops. */

#include "pierre-spawner-cycle-private.h"
#include "tick/pierre-missed-mode-private.h"

/* What AUTO stands for, or else the mode that is set. */
static PierreMissedMode
get_mode (const PierreSpawner *self)
{
  if (self->settings.missed_mode != PIERRE_MISSED_MODE_AUTO)
    return self->settings.missed_mode;

  return pierre_seat_is_on_clock (get_seat (self)) ? PIERRE_MISSED_MODE_SKIP
                                                   : PIERRE_MISSED_MODE_CATCH_UP;
}

/* Whether emits are judged. A test that advances a real-time loop's timeline wants them all. */
gboolean
pierre_missed_applies (const PierreSpawner *self)
{
  return get_mode (self) != PIERRE_MISSED_MODE_CATCH_UP &&
         (pierre_seat_is_on_clock (get_seat (self)) ||
          !pierre_seat_has_real_time (get_seat (self)));
}

/* The real clock tells at once how late the emit was. Only its own handlers can have made that
 * less, by a pause. */
static void
judge_by_clock (PierreSpawner *self, PierreTime interval)
{
  const PierreSpawnerCall *call = self->state.call;
  PierreTime emitted = pierre_time_min (pierre_time_add (call->due, call->late),
                                        pierre_seat_get_present (get_seat (self)));
  PierreTime dropped = pierre_missed_mode_get_dropped (
      get_mode (self), pierre_time_subtract (emitted, self->state.deadline), interval);

  if (pierre_time_equal (dropped, PIERRE_TIME_ZERO))
    return;

  self->state.deadline = pierre_time_add (self->state.deadline, dropped);
  pierre_seat_note_present (get_seat (self));
}

/* In game time, judging waits for the end of the tick, since a handler may yet pause the spawner or
 * change its speed. */
void
pierre_missed_follow_emit (PierreSpawner *self, double interval_ms)
{
  if (!pierre_missed_applies (self))
    return;

  if (pierre_seat_is_on_clock (get_seat (self)))
    judge_by_clock (self, pierre_time_from_ms (interval_ms));
  else
    edit_extra (self)->unjudged_ms = interval_ms;
}

/* What remains after an unjudged emit, if the tick ends at @now. */
PierreTime
pierre_missed_get_remaining (const PierreSpawner *self, PierreTime now)
{
  PierreTime remaining = get_remaining (self, now);
  PierreTime interval = pierre_time_from_ms (get_extra (self).unjudged_ms);
  PierreTime late = pierre_time_subtract (interval, remaining);

  return pierre_time_add (remaining,
                          pierre_missed_mode_get_dropped (get_mode (self), late, interval));
}

void
pierre_missed_judge (PierreSpawner *self)
{
  if (is_unjudged (self))
    {
      PierreTime now = pierre_seat_get_instant (get_seat (self));

      replace_cycle (self, self->state.phase, now, pierre_missed_get_remaining (self, now));
    }
}

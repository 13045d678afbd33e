/* SPDX-License-Identifier: MIT */

/* How a spawner finishes. At its emit limit the countdown stands still, and it says so once. */

#include "pierre-spawner-cycle-private.h"

guint pierre_spawner_exhausted_signal;

void
pierre_finish_set_limit (PierreSpawner *self, guint emit_limit)
{
  PierreTime now = pierre_seat_get_now (get_seat (self));
  PierreTime remaining = get_remaining (self, now);

  self->settings.emit_limit = emit_limit;
  set_phase (self, self->state.phase, now, remaining);

  if (!pierre_spawner_is_finished (self))
    self->state.finish = PIERRE_FINISH_UNSAID;
}

/* For a spawner that has finished. A remaining time that a handler has set is kept. */
void
pierre_finish_announce (PierreSpawner *self)
{
  gboolean rescheduled =
      self->state.call->overruled || self->state.finish == PIERRE_FINISH_RESCHEDULED;

  if (self->state.finish == PIERRE_FINISH_SAID || pierre_seat_is_paused (get_seat (self)))
    return;

  if (is_between (self) || !rescheduled)
    replace_cycle (self, PIERRE_PHASE_BETWEEN, PIERRE_TIME_ZERO, PIERRE_TIME_ZERO);

  self->state.finish = PIERRE_FINISH_SAID;
  g_signal_emit (self, pierre_spawner_exhausted_signal, 0);
}

/* SPDX-License-Identifier: MIT */

/* The gate of a spawner, and the trigger that lets one emit through it. */

#include "pierre-spawner-cycle-private.h"

guint pierre_spawner_query_active_signal;

/* A blocked handler counts, so that a timeline sees it being unblocked. */
gboolean
pierre_gate_has_handler (PierreSpawner *self)
{
  return g_signal_has_handler_pending (self, pierre_spawner_query_active_signal, 0, TRUE);
}

/* Looking for handlers is slow. One look is enough for a spawner that still has none, or still has
 * one that answers. */
void
pierre_gate_ask (PierreSpawner *self)
{
  gboolean agreed = TRUE;

  if (self->state.has_gate || pierre_gate_has_handler (self))
    {
      gboolean answers =
          g_signal_has_handler_pending (self, pierre_spawner_query_active_signal, 0, FALSE);

      self->state.has_gate = answers || pierre_gate_has_handler (self);

      if (answers)
        g_signal_emit (self, pierre_spawner_query_active_signal, 0, &agreed);
    }

  self->state.gate = agreed ? PIERRE_GATE_OPEN : PIERRE_GATE_CLOSED;
}

/* Behind a closed gate the countdown is at zero: at once, or when a cooldown is over. */
void
pierre_gate_wait (PierreSpawner *self)
{
  if (self->settings.gate_mode == PIERRE_SPAWNER_GATE_MODE_COOLDOWN &&
      self->state.phase == PIERRE_PHASE_COUNTING && (!is_due (self) || is_unjudged (self)))
    return;

  /* However soon the gate opens again, a missed mode allows one emit in a tick. */
  self->state.capped |= has_emitted_in_tick (self) && pierre_missed_applies (self);
  wait_at_zero (self);
}

/* Stops the countdown or lets it run, as the gate now is. */
void
pierre_gate_apply (PierreSpawner *self)
{
  PierreSeat *seat = get_seat (self);

  /* A trigger is only good for an emit that is due by the end of this tick. */
  if (self->state.trigger_now)
    self->state.trigger_now = pierre_time_is_reached (get_remaining (
        self, pierre_time_add (pierre_seat_get_end (seat), self->state.call->ahead)));

  if (!is_passable (self))
    pierre_gate_wait (self);
  else if (self->state.phase != PIERRE_PHASE_COUNTING && !self->state.capped)
    set_phase (self, PIERRE_PHASE_COUNTING, pierre_seat_get_instant (seat), PIERRE_TIME_ZERO);
}

/* A real-time loop that is late has yet to find a cooldown over, but no backlog has built up behind
 * the closed gate. */
void
pierre_gate_set_active (PierreSpawner *self, gboolean active)
{
  PierreSeat *seat = get_seat (self);

  if (active && self->state.phase == PIERRE_PHASE_COUNTING && is_counting (self) &&
      pierre_seat_is_on_clock (seat) &&
      pierre_time_is_reached_by (self->state.deadline, pierre_seat_get_now (seat)))
    wait_at_zero (self);
  else if (active)
    pierre_interval_put_off_start (self);

  self->settings.active = active;
}

void
pierre_gate_trigger (PierreSpawner *self)
{
  /* An advance that is under way is not the next tick. */
  pierre_seat_join_advance (get_seat (self));
  self->state.trigger_next = TRUE;
}

/* Leaves for the next tick a trigger that has yet to let its emit through. */
void
pierre_gate_put_off_trigger (PierreSpawner *self)
{
  self->state.trigger_next |= self->state.trigger_now;
  self->state.trigger_now = FALSE;
}

/* A trigger that lets nothing through is used up by the end of its tick. It lasts into the next if a
 * pause keeps the spawner from that end, or if it came too late for a look at the gate. */
gboolean
pierre_gate_is_trigger_running_out (const PierreSpawner *self)
{
  return self->state.trigger_now &&
         (self->state.gate != PIERRE_GATE_UNASKED || pierre_spawner_is_finished (self));
}

/* A timeline looks for a query-active handler on the spawner's first tick there. Leaving ends a
 * tick, and so uses up its trigger. */
void
pierre_gate_follow_move (PierreMember *member, PierreMember *old_parent)
{
  PierreSpawner *self = (PierreSpawner *) member;

  if (old_parent != NULL)
    {
      self->state.trigger_now &= pierre_seat_is_busy (get_seat (self)) ||
                                 !pierre_seat_is_tree_running (pierre_member_get_seat (old_parent));
      return;
    }

  self->state.has_gate = TRUE;

  if (!pierre_seat_is_resuming (get_seat (self)))
    self->state.gate = PIERRE_GATE_UNASKED;
}

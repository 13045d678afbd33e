/* SPDX-License-Identifier: MIT */

#include "pierre-gate-private.h"

guint pierre_spawner_query_active_signal;

/* A blocked handler counts, so that a timeline sees it being unblocked. */
gboolean
pierre_gate_has_handler (PierreSpawner *spawner)
{
  return g_signal_has_handler_pending (spawner, pierre_spawner_query_active_signal, 0, TRUE);
}

void
pierre_gate_begin_tick (PierreGate *self, PierreSpawner *spawner)
{
  /* The handler may have been disconnected, and a restore only supposes that there is one. Find out
   * now: a visit that is made just to ask would zero the countdown of an inactive spawner too early. */
  if (self->must_ask && self->answer != PIERRE_GATE_UNASKED)
    self->must_ask = pierre_gate_has_handler (spawner);

  self->answer = PIERRE_GATE_UNASKED;
  self->trigger_now |= self->trigger_next;
  self->trigger_next = FALSE;
}

/* Searching for handlers is slow, so this does it only once if a spawner still has none, or still has
 * one that is not blocked. */
void
pierre_gate_ask (PierreGate *self, PierreSpawner *spawner)
{
  gboolean agreed = TRUE;

  if (self->must_ask || pierre_gate_has_handler (spawner))
    {
      gboolean answers =
          g_signal_has_handler_pending (spawner, pierre_spawner_query_active_signal, 0, FALSE);

      self->must_ask = answers || pierre_gate_has_handler (spawner);

      if (answers)
        g_signal_emit (spawner, pierre_spawner_query_active_signal, 0, &agreed);
    }

  self->answer = agreed ? PIERRE_GATE_OPEN : PIERRE_GATE_CLOSED;
}

/* Keeps for the next tick a trigger that has yet to let its emit through. */
void
pierre_gate_put_off_trigger (PierreGate *self)
{
  self->trigger_next |= self->trigger_now;
  self->trigger_now = FALSE;
}

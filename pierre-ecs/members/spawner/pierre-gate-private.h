/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-spawner.h"

/* What the query-active handlers have said in this tick. */
typedef enum
{
  PIERRE_GATE_UNASKED,
  PIERRE_GATE_OPEN,
  PIERRE_GATE_CLOSED,
} PierreGateAnswer;

/* The gate of a spawner, and the trigger that lets one emit through it while it is closed. */
typedef struct
{
  guint8 active;
  guint8 mode;             /* PierreSpawnerGateMode */
  guint8 answer;           /* PierreGateAnswer */
  guint8 must_ask : 1;     /* it has a query-active handler, or has yet to search for one */
  guint8 trigger_now : 1;  /* in this tick, one emit may pass */
  guint8 trigger_next : 1; /* the same, in the next tick */
} PierreGate;

extern guint pierre_spawner_query_active_signal;

static inline gboolean
pierre_gate_is_open (const PierreGate *self)
{
  return self->active && self->answer != PIERRE_GATE_CLOSED;
}

/* Whether an emit that is due can get through. */
static inline gboolean
pierre_gate_is_passable (const PierreGate *self)
{
  return pierre_gate_is_open (self) || self->trigger_now;
}

gboolean pierre_gate_has_handler (PierreSpawner *spawner);
void pierre_gate_begin_tick (PierreGate *self, PierreSpawner *spawner);
void pierre_gate_ask (PierreGate *self, PierreSpawner *spawner);
void pierre_gate_put_off_trigger (PierreGate *self);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-member-private.h"
#include "pierre-pace-private.h"
#include "pierre-spawner.h"

G_BEGIN_DECLS

typedef enum
{
  PIERRE_PHASE_NEW,      /* never scheduled */
  PIERRE_PHASE_BETWEEN,  /* one cycle has ended, and the next has no interval yet */
  PIERRE_PHASE_COUNTING, /* towards an emit */
  PIERRE_PHASE_READY,    /* held at 0, by a closed gate or a zero interval */
} PierrePhase;

/* The emit that is being handled and rescheduled. */
typedef struct
{
  PierreTime elapsed;
  PierreTime late;
} PierreEmit;

struct _PierreSpawner
{
  GObject parent_instance;

  PierreMember member;
  PierrePace pace;
  PierreEmit *emit;

  guint emit_limit;
  guint emit_count;

  guint phase : 2;     /* PierrePhase */
  guint gate_mode : 1; /* PierreSpawnerGateMode */
  guint active : 1;
  guint triggered : 1; /* for the next tick */
  guint exhausted : 1; /* and has said so */
  guint polled : 1;    /* it has a query-active handler, or has yet to look for one */
  guint asking : 1;    /* the provider is running */
  guint overruled : 1; /* a handler has rescheduled it */

  /* These hold for one tick. */
  guint asked : 1;
  guint vetoed : 1;  /* by a query-active handler */
  guint pass : 1;    /* one emit may go through a closed gate */
  guint stalled : 1; /* a zero interval has had its emit */
};

enum
{
  PIERRE_SPAWNER_PROP_INTERVAL_MS = 1,
  PIERRE_SPAWNER_PROP_RAMP_TO_MS,
  PIERRE_SPAWNER_PROP_RAMP_DURATION_MS,
  PIERRE_SPAWNER_PROP_JITTER,
  PIERRE_SPAWNER_PROP_SEED,
  PIERRE_SPAWNER_PROP_ACTIVE,
  PIERRE_SPAWNER_PROP_GATE_MODE,
  PIERRE_SPAWNER_PROP_EMIT_LIMIT,
  PIERRE_SPAWNER_PROP_REMAINING_MS,
  PIERRE_SPAWNER_PROP_ELAPSED_MS,
  PIERRE_SPAWNER_PROP_EMIT_COUNT,
  PIERRE_SPAWNER_PROP_FINISHED,
  PIERRE_SPAWNER_N_PROPS
};

typedef struct
{
  guint emit;
  guint exhausted;
  guint next_interval;
  guint query_active;
} PierreSpawnerSignals;

extern GParamSpec *pierre_spawner_props[PIERRE_SPAWNER_N_PROPS];
extern PierreSpawnerSignals pierre_spawner_signals;
extern const PierreMemberFuncs pierre_spawner_member_funcs;

#define PIERRE_SPAWNER_NOTIFY(self, name) \
  g_object_notify_by_pspec ((GObject *) (self), pierre_spawner_props[PIERRE_SPAWNER_PROP_##name])

static inline gboolean
pierre_spawner_is_finished (const PierreSpawner *self)
{
  return self->emit_limit > 0 && self->emit_count >= self->emit_limit;
}

void pierre_spawner_expect_gate (PierreSpawner *self);
void pierre_spawner_set_phase (PierreSpawner *self, PierrePhase phase, PierreTime remaining);
void pierre_spawner_set_progress (PierreSpawner *self,
                                  PierrePhase phase,
                                  PierreTime remaining,
                                  PierreTime elapsed,
                                  guint emit_count);

G_END_DECLS

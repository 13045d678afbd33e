/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-member-clock-private.h"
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

  guint32 seed;
  guint emit_limit;
  guint emit_count;

  /* Bytes and not bits: reading a word of flags just after writing one of them stalls. */
  guint8 phase;     /* PierrePhase */
  guint8 gate_mode; /* PierreSpawnerGateMode */
  guint8 active;
  guint8 triggered; /* for the next tick */
  guint8 exhausted; /* and has said so */
  guint8 polled;    /* it has a query-active handler, or has yet to look for one */
  guint8 asking;    /* the provider is running */
  guint8 overruled; /* a handler has rescheduled it */

  /* These hold for one tick. */
  guint8 asked;
  guint8 vetoed;  /* by a query-active handler */
  guint8 pass;    /* one emit may go through a closed gate */
  guint8 stalled; /* a zero interval has had its emit */
};

G_STATIC_ASSERT (G_STRUCT_OFFSET (PierreSpawner, member) == sizeof (GObject));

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

/* While an emit is handled and rescheduled, this is its due time. */
static inline double
pierre_spawner_read_elapsed_ms (const PierreSpawner *self)
{
  return pierre_time_to_positive_ms (
      self->emit != NULL ? self->emit->elapsed : pierre_member_get_elapsed (&self->member));
}

void pierre_spawner_expect_gate (PierreSpawner *self);
void pierre_spawner_set_phase (PierreSpawner *self, PierrePhase phase, PierreTime remaining);
void pierre_spawner_set_progress (PierreSpawner *self,
                                  PierrePhase phase,
                                  PierreTime remaining,
                                  PierreTime elapsed,
                                  guint emit_count);

G_END_DECLS

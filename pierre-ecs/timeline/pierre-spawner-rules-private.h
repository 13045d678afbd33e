/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-pace-private.h"
#include "pierre-spawner.h"
#include "schedule/pierre-visit-private.h"

G_BEGIN_DECLS

/* Where a spawner is in its cycle, which is the wait for one emit. */
typedef enum
{
  PIERRE_PHASE_NEW,     /* no cycle has begun */
  PIERRE_PHASE_BETWEEN, /* a cycle was ended by a reset or by the limit; the next has no interval */
  PIERRE_PHASE_COUNTING,    /* towards an emit */
  PIERRE_PHASE_READY,       /* held at 0, by a closed gate or a zero interval */
  PIERRE_PHASE_EMITTED,     /* a cycle has ended in its emit; the next has no interval */
  PIERRE_PHASE_LET_THROUGH, /* the same, and it took a trigger to get that emit through the gate */
} PierrePhase;

/* What the query-active handlers have said in this tick. */
typedef enum
{
  PIERRE_GATE_UNASKED,
  PIERRE_GATE_OPEN,
  PIERRE_GATE_CLOSED,
} PierreGate;

/* The missed mode of a spawner from every(), until the app sets one: it follows the spawner's tree. */
#define PIERRE_MISSED_MODE_UNSET (PIERRE_MISSED_MODE_DELAY + 1)

/* For a spawner that has finished. */
typedef enum
{
  PIERRE_END_UNSAID,
  PIERRE_END_RESCHEDULED, /* unsaid, and saved after a handler had set what remains */
  PIERRE_END_SAID,        /* by the exhausted signal */
} PierreEnd;

/* The signals of the spawner. Any of them may call back into the rules. */
typedef struct
{
  gboolean (*has_gate) (PierreMember *spawner);
  gboolean (*ask_gate) (PierreMember *spawner);
  /* Returns FALSE if there is no provider. */
  gboolean (*ask_provider) (PierreMember *spawner, double *interval_ms);
  void (*emit) (PierreMember *spawner);
  void (*exhaust) (PierreMember *spawner);
} PierreSpawnerHooks;

/* One call of the rules that may run handlers: a tick by hand, a visit or a reset. */
typedef struct _PierreSpawnerTurn PierreSpawnerTurn;

/* The elapsed time of a spawner is its own time, which its seat keeps. The states are bytes, since
 * a timeline may hold a million of these. */
typedef struct
{
  PierreSeat *seat;
  PierreSpawnerTurn *turn;

  double interval_ms;
  PierrePace *pace;
  guint32 seed;
  guint emit_limit;
  guint8 gate_mode;   /* PierreSpawnerGateMode */
  guint8 missed_mode; /* PierreMissedMode, or unset */
  guint8 active;

  guint8 phase;     /* PierrePhase */
  guint8 triggered; /* for the next tick */
  guint8 end;       /* PierreEnd */
  guint8 has_gate;  /* it has a query-active handler, or has yet to look for one */

  struct
  {
    guint8 gate;    /* PierreGate */
    guint8 pass;    /* a trigger lets one emit through a closed gate */
    guint8 stalled; /* a zero interval, or a missed mode, allows no further emit */
  } tick;

  guint emit_count;
  PierreTime deadline; /* or, while the countdown stands still, the remaining time itself */
} PierreSpawnerRules;

typedef struct
{
  guint phase;
  PierreTime remaining;
  PierreTime elapsed;
  guint emit_count;
} PierreSpawnerProgress;

/* The progress to save, which allows for what the turn under way has yet to do. */
typedef struct
{
  PierreSpawnerProgress progress;
  double unspent_ms;
  double unjudged_ms;
  gboolean triggered;
  gboolean rescheduled;
} PierreSpawnerOutcome;

static inline gboolean
pierre_spawner_rules_is_finished (const PierreSpawnerRules *self)
{
  return self->emit_limit > 0 && self->emit_count >= self->emit_limit;
}

PierreMissedMode pierre_spawner_rules_get_missed_mode (const PierreSpawnerRules *self);
PierreSpawnerProgress pierre_spawner_rules_get_progress (const PierreSpawnerRules *self);
PierreSpawnerOutcome pierre_spawner_rules_get_outcome (const PierreSpawnerRules *self,
                                                       gboolean in_advance);
double pierre_spawner_rules_get_elapsed_ms (const PierreSpawnerRules *self);
double pierre_spawner_rules_get_late_ms (const PierreSpawnerRules *self);

void pierre_spawner_rules_set_progress (PierreSpawnerRules *self,
                                        const PierreSpawnerProgress *progress);
void pierre_spawner_rules_set_remaining (PierreSpawnerRules *self, PierreTime remaining);
void pierre_spawner_rules_set_active (PierreSpawnerRules *self, gboolean active);
void pierre_spawner_rules_set_limit (PierreSpawnerRules *self, guint emit_limit);
void pierre_spawner_rules_put_off_trigger (PierreSpawnerRules *self);
void pierre_spawner_rules_restart (PierreSpawnerRules *self);
gboolean pierre_spawner_rules_reset (PierreSpawnerRules *self, const PierreSpawnerHooks *hooks);

void pierre_spawner_rules_begin_tick (PierreSpawnerRules *self);
gboolean pierre_spawner_rules_count_down (PierreSpawnerRules *self,
                                          const PierreSpawnerHooks *hooks,
                                          PierreTime dt);
guint pierre_spawner_rules_tick (PierreSpawnerRules *self,
                                 const PierreSpawnerHooks *hooks,
                                 PierreTime dt);
void pierre_spawner_rules_visit (PierreSpawnerRules *self, const PierreSpawnerHooks *hooks);
void pierre_spawner_rules_end_tick (PierreSpawnerRules *self);
void pierre_spawner_rules_plan (const PierreSpawnerRules *self, PierrePlan *plan);

G_END_DECLS

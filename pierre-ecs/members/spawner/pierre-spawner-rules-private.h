/* SPDX-License-Identifier: MIT */

/* A spawner is its settings, which its properties write, and its state, which only the rules write.
 * The rules are split by job, into the files named below. */

#pragma once

#include <float.h>

#include "pierre-spawner.h"
#include "schedule/pierre-member-private.h"

#define PIERRE_MAX_JITTER (1 - DBL_EPSILON / 2)
#define PIERRE_NO_FIRST_INTERVAL (-1.0)

/* What makes the intervals differ. */
typedef struct
{
  double first_interval_ms;
  double ramp_to_ms;
  double ramp_duration_ms;
  double jitter;
} PierreVariation;

/* A timeline may hold a million spawners. So in these two structs an enumeration is a byte, and what
 * few spawners need is allocated when it is first set. */
typedef struct
{
  double interval_ms;
  PierreVariation *variation; /* or NULL */
  guint32 seed;
  guint emit_limit;
  guint8 active;
  guint8 gate_mode;   /* PierreSpawnerGateMode */
  guint8 missed_mode; /* PierreMissedMode */
} PierreSpawnerSettings;

/* Where a spawner is in its cycle, which is the wait for one emit.
 *
 *   From                            By                           To
 *   NEW                             a first interval             COUNTING
 *   NEW, under RESET                an open gate                 BETWEEN
 *   BETWEEN, EMITTED, LET_THROUGH   an interval                  COUNTING
 *   the same                        a zero interval              READY
 *   the same                        the limit                    BETWEEN
 *   NEW, READY                      an open gate, or a trigger   COUNTING, from zero
 *   COUNTING                        an emit                      EMITTED or LET_THROUGH
 *   any but a running cooldown      a closed gate                READY
 *   any                             setting remaining-ms         COUNTING
 *   any                             reset()                      BETWEEN
 *   any                             restart()                    NEW
 */
typedef enum
{
  PIERRE_PHASE_NEW,         /* no cycle has begun */
  PIERRE_PHASE_BETWEEN,     /* no cycle is under way, and the next has no interval yet */
  PIERRE_PHASE_COUNTING,    /* towards an emit */
  PIERRE_PHASE_READY,       /* waiting at zero */
  PIERRE_PHASE_EMITTED,     /* a cycle has ended in its emit; the next has no interval yet */
  PIERRE_PHASE_LET_THROUGH, /* the same, and it took a trigger to get that emit through the gate */
} PierrePhase;

/* What the query-active handlers have said in this tick. */
typedef enum
{
  PIERRE_GATE_UNASKED,
  PIERRE_GATE_OPEN,
  PIERRE_GATE_CLOSED,
} PierreGate;

/* Whether a spawner that has finished has emitted "exhausted". */
typedef enum
{
  PIERRE_FINISH_UNSAID,
  PIERRE_FINISH_RESCHEDULED, /* unsaid, and saved after a handler had set what remains */
  PIERRE_FINISH_SAID,
} PierreFinish;

typedef struct
{
  guint64 draws;      /* from the jitter sequence, so far */
  double unjudged_ms; /* the interval after an emit that the missed mode has yet to judge */
  double unspent_ms;  /* what is left of the tick by hand that it was saved in */
  double late_ms;     /* of the emit that it was saved in, at the time of the save */
} PierreSpawnerExtra;

/* The elapsed time is not here: it is the spawner's own time, which its seat keeps. */
typedef struct
{
  /* While the countdown stands still, this is the remaining time itself. In the phase NEW it is the
   * time since which the spawner has been ready to begin. */
  PierreTime deadline;
  struct _PierreSpawnerCall *call; /* the tick, visit or reset that is under way, if any */
  PierreSpawnerExtra *extra;       /* or NULL */
  guint emit_count;
  guint8 phase;            /* PierrePhase */
  guint8 gate;             /* PierreGate */
  guint8 finish;           /* PierreFinish */
  guint8 has_gate : 1;     /* it has a query-active handler, or has yet to look for one */
  guint8 trigger_now : 1;  /* in this tick, one emit may go through a closed gate */
  guint8 trigger_next : 1; /* the same, in the next */
  guint8 capped : 1;       /* a zero interval or a missed mode allows this tick no further emit */
} PierreSpawnerState;

struct _PierreSpawner
{
  PierreMember parent_instance;

  PierreSpawnerSettings settings;
  PierreSpawnerState state;
};

typedef struct
{
  guint phase;
  PierreTime remaining;
  PierreTime elapsed;
  guint emit_count;
} PierreSpawnerProgress;

/* The state as it is saved, which allows for what the call under way has yet to do. */
typedef struct
{
  PierreSpawnerProgress progress;
  PierreSpawnerExtra extra;
  double waited_ms; /* in the phase NEW, for a real-time loop to wake */
  gboolean trigger_next;
  gboolean rescheduled;
  gboolean exhausted;

  /* The rest holds only if the next tick is the rest of the advance that it was saved in. */
  gboolean in_advance;
  gboolean emitted;
  guint gate;
  gboolean trigger_now;
  gboolean capped;
} PierreSpawnerSnapshot;

static inline gboolean
pierre_spawner_is_finished (const PierreSpawner *self)
{
  return self->settings.emit_limit > 0 && self->state.emit_count >= self->settings.emit_limit;
}

/* pierre-spawner-gate.c */
extern guint pierre_spawner_query_active_signal;
void pierre_gate_set_active (PierreSpawner *self, gboolean active);
void pierre_gate_trigger (PierreSpawner *self);
void pierre_gate_put_off_trigger (PierreSpawner *self);
void pierre_gate_follow_move (PierreMember *member, PierreMember *old_parent);

/* pierre-spawner-interval.c */
extern guint pierre_spawner_next_interval_signal;
const PierreVariation *pierre_interval_get_variation (const PierreSpawner *self);
PierreVariation *pierre_interval_edit_variation (PierreSpawner *self);
void pierre_interval_put_off_start (PierreSpawner *self);
void pierre_interval_rewind_jitter (PierreSpawner *self);
double pierre_interval_get_elapsed_ms (const PierreSpawner *self);

/* pierre-spawner-finish.c */
extern guint pierre_spawner_exhausted_signal;
void pierre_finish_set_limit (PierreSpawner *self, guint emit_limit);

/* pierre-spawner-progress.c */
PierreSpawnerProgress pierre_progress_get (PierreSpawner *self);
void pierre_progress_describe (PierreMember *member, PierreDescription *description);
double pierre_progress_get_late_ms (const PierreSpawner *self);
void pierre_progress_set_remaining (PierreSpawner *self, PierreTime remaining);
gboolean pierre_progress_reset (PierreSpawner *self);
void pierre_progress_restart (PierreSpawner *self);
PierreSpawnerSnapshot pierre_progress_save (PierreSpawner *self);
void pierre_progress_restore (PierreSpawner *self, const PierreSpawnerSnapshot *snapshot);

/* pierre-spawner-emit.c, which puts the others together */
extern guint pierre_spawner_emit_signal;
void pierre_spawner_begin_tick (PierreMember *member);
gboolean pierre_spawner_count_down (PierreSpawner *self, PierreTime dt);
guint pierre_spawner_run_tick (PierreSpawner *self, PierreTime dt);
gboolean pierre_spawner_run_visit (PierreSpawner *self);
void pierre_spawner_end_tick (PierreMember *member);

/* pierre-spawner-plan.c */
void pierre_spawner_plan (const PierreMember *member, PierrePlan *plan);

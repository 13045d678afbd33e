/* SPDX-License-Identifier: MIT */

/* The rules of a spawner: when it emits. A cycle is the wait for one emit. */

#pragma once

#include "pierre-gate-private.h"
#include "pierre-intervals-private.h"
#include "schedule/pierre-member-private.h"

/* Where a spawner is in its cycle.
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

/* Whether a spawner that has finished has emitted "exhausted". */
typedef enum
{
  PIERRE_FINISH_UNANNOUNCED,
  PIERRE_FINISH_RESCHEDULED, /* not yet, and it was saved after a handler had set remaining-ms */
  PIERRE_FINISH_ANNOUNCED,
} PierreFinish;

/* What few cycles need. */
typedef struct
{
  double
      drop_interval_ms; /* if SKIP or DELAY has yet to drop missed emits: the interval of those */
  double unspent_ms;    /* what is left of the tick by hand that it was saved in */
  double late_ms;       /* of the emit that it was saved in, at the time of the save */
} PierreCycleExtra;

/* One call of the rules that may run handlers: a tick by hand, a visit or a reset. Every visit
 * clears one of these, which takes much longer above a size of 80 bytes. */
typedef struct
{
  /* By hand: the time of the tick that has yet to pass, and that which has. */
  PierreTime ahead;
  PierreTime passed;

  /* The latest emit. While it is handled and rescheduled, getters tell of its due time. */
  PierreTime due;
  PierreTime late;
  guint8 in_emit;

  guint8 in_provider;
  guint8 overruled; /* a handler has rescheduled the spawner, and the call must not undo that */
  guint8 was_saved; /* it completes a tick from before a save, and "ahead" is the next tick */
} PierreSpawnerCall;

/* A timeline may hold a million spawners, so an enumeration is a byte here. The elapsed time is the
 * member's own time, which its seat keeps. */
struct _PierreSpawner
{
  PierreMember parent_instance;

  PierreIntervals intervals;

  /* While the countdown stands still, this is the remaining time itself. In the phase NEW it is the
   * time since which the spawner has been ready to begin. */
  PierreTime deadline;
  PierreSpawnerCall *call; /* the tick, visit or reset that is under way, if any */
  PierreCycleExtra *extra; /* or NULL */
  guint emit_count;
  guint emit_limit;

  PierreGate gate;
  guint8 phase;         /* PierrePhase */
  guint8 finish;        /* PierreFinish */
  guint8 missed_mode;   /* PierreMissedMode */
  guint8 done_for_tick; /* a zero interval or the missed mode allows this tick no further emit */
};

typedef struct
{
  guint phase;
  PierreTime remaining;
  PierreTime elapsed;
  guint emit_count;
} PierreSpawnerProgress;

extern guint pierre_spawner_emit_signal;
extern guint pierre_spawner_exhausted_signal;
extern guint pierre_spawner_next_interval_signal;

static inline gboolean
pierre_spawner_is_finished (const PierreSpawner *self)
{
  return self->emit_limit > 0 && self->emit_count >= self->emit_limit;
}

static inline PierreSeat *
get_seat (const PierreSpawner *self)
{
  return pierre_member_get_seat (self);
}

static inline PierreCycleExtra
get_extra (const PierreSpawner *self)
{
  return self->extra != NULL ? *self->extra : (PierreCycleExtra){ 0 };
}

static inline PierreCycleExtra *
edit_extra (PierreSpawner *self)
{
  if (self->extra == NULL)
    self->extra = g_new0 (PierreCycleExtra, 1);

  return self->extra;
}

static inline gboolean
has_emitted_in_tick (const PierreSpawner *self)
{
  return pierre_seat_get_emits (get_seat (self)) > 0;
}

static inline gboolean
is_after_emit (const PierreSpawner *self)
{
  return self->phase == PIERRE_PHASE_EMITTED || self->phase == PIERRE_PHASE_LET_THROUGH;
}

/* Reading. */
PierreSpawnerProgress pierre_cycle_get_progress (PierreSpawner *self);
PierreSpawnerProgress pierre_cycle_get_progress_at (const PierreSpawner *self, PierreTime now);
PierreTime pierre_cycle_get_remaining (const PierreSpawner *self, PierreTime now);
PierreTime pierre_cycle_get_start (const PierreSpawner *self, PierreTime now);
PierreTime pierre_cycle_get_time_to_give_back (const PierreSpawner *self);
double pierre_cycle_get_elapsed_ms (const PierreSpawner *self);
double pierre_cycle_get_late_ms (const PierreSpawner *self);

/* Changes by the app, which may come from a handler. */
void pierre_cycle_overrule (PierreSpawner *self,
                            PierrePhase phase,
                            PierreTime now,
                            PierreTime remaining);
gboolean pierre_cycle_reset (PierreSpawner *self);
void pierre_cycle_set_active (PierreSpawner *self, gboolean active);
void pierre_cycle_set_limit (PierreSpawner *self, guint emit_limit);
void pierre_cycle_put_off_start (PierreSpawner *self);

/* For the vfuncs of a member. */
void pierre_cycle_begin_tick (PierreMember *member);
gboolean pierre_cycle_count_down (PierreSpawner *self, PierreTime dt);
guint pierre_cycle_run_tick (PierreSpawner *self, PierreTime dt);
gboolean pierre_cycle_run_visit (PierreSpawner *self);
void pierre_cycle_end_tick (PierreMember *member);
void pierre_cycle_follow_move (PierreMember *member, PierreMember *old_parent);
void pierre_cycle_describe (PierreMember *member, PierreDescription *description);
void pierre_cycle_plan (const PierreMember *member, PierrePlan *plan);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-frame-queue-private.h"
#include "pierre-frame-sleep-private.h"
#include "tick/pierre-tick-source-private.h"

typedef enum
{
  PIERRE_FRAME_NONE,
  PIERRE_FRAME_STEPPING,
  PIERRE_FRAME_CLOSING, /* it runs no more steps, but has signals left to emit */
} PierreFramePhase;

/* The rules of a game loop: which steps a frame runs.
 *
 * A loop that was saved in the middle of a frame still owes steps when it is restored. Its next
 * frame runs those first, and only then cuts its own time into steps, so that whatever their
 * handlers change applies to that time just as it did in the saved loop. Until then the time waits
 * among the requests, where another save finds it. If the step budget or the limit on restored steps
 * ends the frame first, the restored work stays owed, and the frame's own real time is dropped. */
typedef struct
{
  PierreStepper stepper;
  double time_scale;
  double step_budget_ms;
  PierreTickSource *source; /* of the frames, by whose clock the budget is spent */

  PierreFrameSleep sleep;
  PierreFrameQueue requests;

  /* The steps owed are from saved state that does not exempt them from the step cap. */
  gboolean cap_restored_steps;

  struct
  {
    PierreFramePhase phase;
    PierreFrameCause cause;
    guint steps_run;
    gint64 budget_ends_us; /* 0 if it has no budget */
  } frame;
} PierreGameClock;

void pierre_game_clock_init (PierreGameClock *self);
void pierre_game_clock_clear (PierreGameClock *self);

void pierre_game_clock_begin_frame (PierreGameClock *self, PierreFrameCause cause, double ms);
gboolean pierre_game_clock_take_step (PierreGameClock *self, double *step_ms);
void pierre_game_clock_cancel_steps (PierreGameClock *self);
guint pierre_game_clock_end_frame (PierreGameClock *self);

void pierre_game_clock_count_slept (PierreGameClock *self, double pending_ms);
void pierre_game_clock_set_step_ms (PierreGameClock *self, double step_ms);
void pierre_game_clock_set_time_scale (PierreGameClock *self, double time_scale);
void pierre_game_clock_cut_slept (PierreGameClock *self);
double pierre_game_clock_get_min_frame_ms (const PierreGameClock *self);

void pierre_game_clock_reset (PierreGameClock *self);
void pierre_game_clock_restore (PierreGameClock *self, const PierreGameClock *saved);
gboolean pierre_game_clock_owes_beyond_cap (const PierreGameClock *self);

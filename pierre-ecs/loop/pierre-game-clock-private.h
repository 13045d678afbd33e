/* SPDX-License-Identifier: MIT */

#pragma once

#include "tick/pierre-stepper-private.h"
#include "tick/pierre-tick-source-private.h"

/* What asked for a frame. That decides what its time means, and what limits its steps. */
typedef enum
{
  PIERRE_FRAME_FROM_SOURCE, /* real time, under the step cap and the step budget */
  PIERRE_FRAME_ADVANCE,     /* real time, under the step cap */
  PIERRE_FRAME_RUN_FOR,     /* game time, with no limit */
  PIERRE_FRAME_STEP_ONCE,   /* no time, and one step */
} PierreFrameCause;

typedef struct
{
  PierreFrameCause cause;
  double ms;
} PierreFrameRequest;

typedef enum
{
  PIERRE_FRAME_NONE,
  PIERRE_FRAME_STEPPING,
  PIERRE_FRAME_CLOSING, /* it runs no more steps, but has signals left to emit */
} PierreFramePhase;

/* The start of the real time that the source's next frame will carry. It passed before a change of
 * settings, so it has been valued under the old ones. */
typedef struct
{
  double real_ms;
  double steps; /* what it is worth, with any fraction of a step */

  /* The most that those settings allowed a frame. */
  guint step_cap;
  double intended_frame_ms;
} PierreSleptTime;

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

  /* How the loop sleeps between the source's frames, if it does. */
  double intended_frame_ms;
  gboolean sleeps_until_step;
  PierreSleptTime slept;

  GArray *requests;   /* of PierreFrameRequest, oldest first */
  guint next_request; /* those before it are done; a save can list too many to shift each time */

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

gboolean pierre_game_clock_sleeps (const PierreGameClock *self);
void pierre_game_clock_count_slept (PierreGameClock *self, double pending_ms);
void pierre_game_clock_set_step_ms (PierreGameClock *self, double step_ms);
void pierre_game_clock_set_time_scale (PierreGameClock *self, double time_scale);
void pierre_game_clock_cut_slept (PierreGameClock *self);
double pierre_game_clock_get_min_frame_ms (const PierreGameClock *self);

void pierre_game_clock_reset (PierreGameClock *self);
void pierre_game_clock_restore (PierreGameClock *self, const PierreGameClock *saved);
gboolean pierre_game_clock_owes_beyond_cap (const PierreGameClock *self);

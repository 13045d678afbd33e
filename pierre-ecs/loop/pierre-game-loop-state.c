/* SPDX-License-Identifier: MIT */

#include "pierre-game-loop-state-private.h"

#include "base/pierre-state-private.h"

/* A step can be taken up to a nanosecond early, which leaves a time just below 0. */
#define SLACK_MS 2e-6

#define FIELD(key, kind, field, min, max) \
  PIERRE_FIELD (key, kind, PierreGameLoopState, field, min, max)
#define STEPPER_FIELD(key, kind, field, min, max) FIELD (key, kind, clock.stepper.field, min, max)

static const PierreField fields[] = {
  STEPPER_FIELD ("fixed-dt-ms", DOUBLE, step_ms, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS),
  STEPPER_FIELD ("max-steps-per-frame", UINT, max_steps, 1, G_MAXUINT),
  STEPPER_FIELD ("smoothing", BOOLEAN, smoothing, FALSE, TRUE),
  FIELD ("time-scale", DOUBLE, clock.time_scale, 0, PIERRE_MAX_TIME_SCALE),
  FIELD ("tick-number", INT64, tick_number, -1, (double) G_MAXINT64),
  FIELD ("frame-number", INT64, frame_number, -1, (double) G_MAXINT64),
  FIELD ("game-time-ms", TIME, schedule.reading, 0, PIERRE_MAX_TOTAL_MS),
  FIELD ("in-step", BOOLEAN, schedule.in_advance, FALSE, TRUE),
  PIERRE_OPTIONAL_FLAG_FIELD ("ending", PierreGameLoopState, schedule.ending),
  FIELD ("rest-of-step-ms", TIME, schedule.rest, -SLACK_MS, PIERRE_MAX_DURATION_MS),
  STEPPER_FIELD ("steps-owed", UINT, frame.steps_owed, 0, G_MAXUINT),
  STEPPER_FIELD ("partial-step-ms", TIME, partial, -SLACK_MS, PIERRE_MAX_DURATION_MS),
  STEPPER_FIELD ("dropped-ms", TIME, dropped, 0, PIERRE_MAX_TOTAL_MS),
  STEPPER_FIELD ("smoothing-bank-ms",
                 TIME,
                 smoother.bank,
                 -PIERRE_MAX_DURATION_MS,
                 PIERRE_MAX_DURATION_MS),
  STEPPER_FIELD ("smoothing-mean-ms", DOUBLE, smoother.mean_ms, 0, 2 * PIERRE_MAX_DURATION_MS),
  STEPPER_FIELD ("smoothing-frames", UINT, smoother.frames, 0, PIERRE_SMOOTHER_WINDOW),
  STEPPER_FIELD ("smoothing-hitched", BOOLEAN, smoother.hitched, FALSE, TRUE),
  { NULL },
};

/* What only a few saves from the middle of a frame have to add. */
typedef struct
{
  double owed_step_ms; /* 0 if the steps owed have the present length */
  gboolean owed_beyond_cap;
  GVariant *requests;
} MidFrame;

static const PierreField mid_frame_fields[] = {
  PIERRE_OPTIONAL_FIELD ("owed-step-ms",
                         DOUBLE,
                         MidFrame,
                         owed_step_ms,
                         PIERRE_MIN_STEP_MS,
                         PIERRE_MAX_DURATION_MS,
                         0),
  PIERRE_OPTIONAL_FLAG_FIELD ("owed-beyond-cap", MidFrame, owed_beyond_cap),
  PIERRE_NESTED_FIELD ("frames-owed", MidFrame, requests, "a(sd)"),
  { NULL },
};

static void
write_mid_frame (GVariantBuilder *builder, const PierreGameClock *clock)
{
  const PierreStepper *stepper = &clock->stepper;
  MidFrame mid_frame = {
    .owed_beyond_cap = pierre_game_clock_owes_beyond_cap (clock),
    .requests = pierre_frame_queue_write (&clock->requests),
  };

  if (stepper->frame.steps_owed > 0 && stepper->frame.step_ms != stepper->step_ms)
    mid_frame.owed_step_ms = stepper->frame.step_ms;

  pierre_state_write (builder, mid_frame_fields, &mid_frame);
}

static gboolean
read_mid_frame (GVariant *dict, PierreGameClock *clock, GError **error)
{
  PierreStepper *stepper = &clock->stepper;
  MidFrame mid_frame = { 0 };
  gboolean valid =
      pierre_state_read (dict, mid_frame_fields, &mid_frame, error) &&
      pierre_state_check (pierre_frame_queue_read (&clock->requests, mid_frame.requests),
                          "frames-owed", error);

  stepper->frame.step_ms = mid_frame.owed_step_ms > 0 ? mid_frame.owed_step_ms : stepper->step_ms;
  clock->cap_restored_steps = !mid_frame.owed_beyond_cap;
  g_clear_pointer (&mid_frame.requests, g_variant_unref);

  return valid;
}

static gboolean
check_against_step (const PierreGameLoopState *self, GError **error)
{
  const PierreStepper *stepper = &self->clock.stepper;
  double partial_ms = pierre_time_to_ms (stepper->partial);
  double bank_ms = pierre_time_to_ms (stepper->smoother.bank);

  return pierre_state_check (partial_ms <= stepper->step_ms, "partial-step-ms", error) &&
         pierre_state_check (ABS (bank_ms) <= stepper->step_ms / 4, "smoothing-bank-ms", error) &&
         pierre_state_check (self->schedule.in_advance ||
                                 pierre_time_is_reached (self->schedule.rest),
                             "rest-of-step-ms", error);
}

GVariant *
pierre_game_loop_state_write (const PierreGameLoopState *self, PierreSchedule *schedule)
{
  GVariantBuilder builder;

  pierre_state_begin (&builder);
  pierre_state_write (&builder, fields, self);
  pierre_schedule_save_members (schedule, &builder);
  write_mid_frame (&builder, &self->clock);

  return pierre_state_end (&builder);
}

gboolean
pierre_game_loop_state_read (PierreGameLoopState *self, GVariant *dict, GError **error)
{
  pierre_game_clock_init (&self->clock);

  return pierre_state_open (dict, error) && pierre_state_read (dict, fields, self, error) &&
         check_against_step (self, error) && read_mid_frame (dict, &self->clock, error) &&
         pierre_schedule_check (&self->schedule, error);
}

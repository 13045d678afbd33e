/* SPDX-License-Identifier: MIT */

#include "cadence/pierre-state-private.h"
#include "pierre-game-loop-private.h"
#include "tick/pierre-tick-source-private.h"

typedef struct
{
  double fixed_dt_ms;
  guint max_steps_per_frame;
  gboolean smoothing;
  double time_scale;

  gint64 tick_number;
  gint64 frame_number;
  PierreTime game_time;
  gboolean in_step;
  PierreTime rest_of_step;
  PierreAccumulation accumulation;
} State;

/* A deadline can be met a nanosecond early, which leaves that much less than nothing. */
#define SLACK_MS 2e-6

static const PierreField fields[] = {
  PIERRE_FIELD ("fixed-dt-ms",
                DOUBLE,
                State,
                fixed_dt_ms,
                PIERRE_MIN_STEP_MS,
                PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("max-steps-per-frame", UINT, State, max_steps_per_frame, 1, G_MAXUINT),
  PIERRE_FLAG_FIELD ("smoothing", State, smoothing),
  PIERRE_FIELD ("time-scale", DOUBLE, State, time_scale, 0, PIERRE_MAX_TIME_SCALE),
  PIERRE_FIELD ("tick-number", INT64, State, tick_number, -1, (double) G_MAXINT64),
  PIERRE_FIELD ("frame-number", INT64, State, frame_number, -1, (double) G_MAXINT64),
  PIERRE_FIELD ("game-time-ms", TIME, State, game_time, 0, PIERRE_MAX_TOTAL_MS),
  PIERRE_FLAG_FIELD ("in-step", State, in_step),
  PIERRE_FIELD ("rest-of-step-ms", TIME, State, rest_of_step, -SLACK_MS, PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("steps-owed", UINT, State, accumulation.carried_steps, 0, G_MAXUINT),
  PIERRE_FIELD ("partial-step-ms",
                TIME,
                State,
                accumulation.leftover,
                -SLACK_MS,
                PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("dropped-ms", TIME, State, accumulation.dropped, 0, PIERRE_MAX_TOTAL_MS),
  PIERRE_FIELD ("smoothing-bank-ms",
                TIME,
                State,
                accumulation.smoother.bank,
                -PIERRE_MAX_DURATION_MS,
                PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("smoothing-mean-ms",
                DOUBLE,
                State,
                accumulation.smoother.mean_ms,
                0,
                2 * PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("smoothing-frames",
                UINT,
                State,
                accumulation.smoother.frames,
                0,
                PIERRE_SMOOTHER_WINDOW),
  PIERRE_FLAG_FIELD ("smoothing-hitched", State, accumulation.smoother.hitched),
  { NULL },
};

static gboolean
check_against_step (const State *state, GError **error)
{
  double partial_ms = pierre_time_to_ms (state->accumulation.leftover);
  double bank_ms = pierre_time_to_ms (state->accumulation.smoother.bank);

  return pierre_state_check (partial_ms <= state->fixed_dt_ms, "partial-step-ms", error) &&
         pierre_state_check (ABS (bank_ms) <= state->fixed_dt_ms / 4, "smoothing-bank-ms", error) &&
         pierre_state_check (state->in_step || pierre_time_is_reached (state->rest_of_step),
                             "rest-of-step-ms", error);
}

/**
 * pierre_game_loop_save_state:
 * @self: a game loop
 *
 * Saves the settings, the tick number, the game time and the partial step of @self. A handler may
 * call it.
 *
 * Handlers, pause reasons and the members of the timeline are not part of it.
 *
 * Returns: (transfer full): the state, of type `a{sv}`
 */
GVariant *
pierre_game_loop_save_state (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);
  State state;

  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), NULL);

  state = (State){
    .fixed_dt_ms = pierre_game_loop_get_fixed_dt_ms (self),
    .max_steps_per_frame = pierre_game_loop_get_max_steps_per_frame (self),
    .smoothing = pierre_game_loop_get_smoothing (self),
    .time_scale = priv->time_scale,
    .tick_number = pierre_tick_source_get_tick_number (PIERRE_TICK_SOURCE (self)),
    .frame_number = priv->frame_number,
    .game_time = pierre_timeline_get_now (priv->timeline),
    .in_step = priv->in_step,
    .rest_of_step = pierre_timeline_get_ahead (priv->timeline),
    .accumulation = pierre_accumulator_get_progress (priv->accumulator),
  };

  return pierre_state_write (fields, &state);
}

/**
 * pierre_game_loop_restore_state:
 * @self: a game loop
 * @state: what [method@GameLoop.save_state] returned; it is consumed if it is floating
 * @error: return location for a [error@StateError]
 *
 * Makes @self go on exactly as the saved loop would have. On failure nothing changes.
 *
 * Members of the timeline keep their remaining times. Restore each of them, and add them in the
 * order they were first added, which decides ties.
 *
 * Returns: whether @state was accepted
 */
gboolean
pierre_game_loop_restore_state (PierreGameLoop *self, GVariant *state, GError **error)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);
  State saved = { 0 };

  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), FALSE);
  g_return_val_if_fail (state != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!pierre_state_read (fields, &saved, state, error) || !check_against_step (&saved, error))
    return FALSE;

  g_object_ref (self);
  g_object_freeze_notify (G_OBJECT (self));

  pierre_game_loop_set_fixed_dt_ms (self, saved.fixed_dt_ms);
  pierre_game_loop_set_max_steps_per_frame (self, saved.max_steps_per_frame);
  pierre_game_loop_set_smoothing (self, saved.smoothing);
  pierre_game_loop_set_time_scale (self, saved.time_scale);

  priv->frame_number = saved.frame_number;
  priv->in_step = saved.in_step;
  pierre_tick_source_set_tick_number (PIERRE_TICK_SOURCE (self), saved.tick_number);
  pierre_accumulator_set_progress (priv->accumulator, &saved.accumulation);
  pierre_timeline_set_ahead (priv->timeline, saved.in_step ? saved.rest_of_step : PIERRE_TIME_ZERO);
  pierre_timeline_set_now (priv->timeline, saved.game_time);

  g_object_thaw_notify (G_OBJECT (self));
  g_object_unref (self);

  return TRUE;
}

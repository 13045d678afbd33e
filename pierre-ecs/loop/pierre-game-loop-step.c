/* SPDX-License-Identifier: MIT */

/* The rules of a game loop: what a frame and a step are made of, and when frames come. */

#include <math.h>

#include "pierre-check-private.h"
#include "pierre-game-loop-private.h"
#include "tick/pierre-tick-info-private.h"
#include "tick/pierre-tick-source-private.h"

static gboolean
is_ticking (PierreGameLoop *self)
{
  return pierre_game_loop_get_private (self)->advancing ||
         pierre_tick_source_is_emitting (PIERRE_TICK_SOURCE (self));
}

/* Also completes a step that was saved half-way and restored. */
static void
finish_step (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  if (priv->in_step)
    pierre_timeline_run (priv->timeline);

  /* A notify handler may have restored another unfinished step. */
  priv->in_step = !pierre_time_is_reached (pierre_timeline_get_ahead (priv->timeline));
}

static void
run_step (PierreGameLoop *self, double dt_ms)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  finish_step (self);

  priv->in_step = TRUE;
  pierre_timeline_set_ahead (priv->timeline, pierre_time_from_ms (dt_ms));
  pierre_tick_source_emit_unchecked (PIERRE_TICK_SOURCE (self), PIERRE_TICK_KIND_FIXED, dt_ms);

  finish_step (self);
}

void
pierre_game_loop_on_step (PierreGameLoop *self, PierreTickInfo *info)
{
  run_step (self, pierre_tick_info_get_delta_ms (info));
}

static void
emit_frame (PierreGameLoop *self, double real_delta_ms)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  priv->frame_number += priv->frame_number < G_MAXINT64;
  pierre_tick_info_renew (&priv->frame_info, PIERRE_TICK_KIND_VARIABLE, real_delta_ms,
                          priv->frame_number);
  g_signal_emit (self, pierre_game_loop_frame_signal, 0, priv->frame_info);
}

/* Fast-forward needs more steps in a frame, or the cap would cancel it. */
static guint
get_step_cap (PierreGameLoop *self)
{
  double cap = ceil (pierre_game_loop_get_max_steps_per_frame (self) *
                     MAX (pierre_game_loop_get_time_scale (self), 1));

  return (guint) MIN (cap, G_MAXUINT);
}

static guint
run_frame (PierreGameLoop *self, double real_delta_ms)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);
  guint steps = 0;

  g_object_ref (self);
  priv->advancing = TRUE;

  if (!pierre_game_loop_get_paused (self))
    finish_step (self);

  if (!pierre_game_loop_get_paused (self))
    steps = pierre_accumulator_feed (priv->accumulator, real_delta_ms * priv->time_scale,
                                     get_step_cap (self));

  if (!pierre_game_loop_get_paused (self))
    emit_frame (self, real_delta_ms);

  priv->advancing = FALSE;
  g_object_unref (self);

  return steps;
}

static void
on_frame (PierreGameLoop *self, PierreTickInfo *info)
{
  /* A frame that arrives in a handler's nested main loop is no mistake of the caller's. */
  if (!is_ticking (self))
    run_frame (self, pierre_tick_info_get_delta_ms (info));
}

/* Whoever resumes the loop, its frames stay on the main context that it was started under. */
static void
start_under (PierreTickSource *source, GMainContext *context)
{
  g_autoptr (GMainContext) current = g_main_context_ref_thread_default ();
  GMainContext *pushed = context != current ? g_main_context_ref (context) : NULL;

  if (pushed != NULL)
    g_main_context_push_thread_default (pushed);

  pierre_tick_source_start (source);

  if (pushed != NULL)
    g_main_context_pop_thread_default (pushed);

  g_clear_pointer (&pushed, g_main_context_unref);
}

/* Runs the frame source exactly while the loop is running and not paused. Stopping it for a pause
 * saves the wake-ups, and makes it forget the time that passes meanwhile. */
void
pierre_game_loop_update_frames (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);
  gboolean driving =
      priv->frame_source != NULL && priv->keep_alive != NULL && !pierre_game_loop_get_paused (self);

  if (priv->driving == driving)
    return;

  priv->driving = driving;

  if (driving)
    {
      g_signal_connect_swapped (priv->frame_source, "tick", G_CALLBACK (on_frame), self);
      start_under (priv->frame_source, priv->context);
    }
  else
    {
      g_signal_handlers_disconnect_by_func (priv->frame_source, on_frame, self);
      pierre_tick_source_stop (priv->frame_source);
    }
}

/**
 * pierre_game_loop_advance:
 * @self: a game loop
 * @real_delta_ms: the real time that has passed
 *
 * Runs one frame by hand: the steps that are owed, then [signal@GameLoop::frame]. The loop need
 * not be running. While it is paused, this does nothing.
 *
 * Returns: the number of steps
 */
guint
pierre_game_loop_advance (PierreGameLoop *self, double real_delta_ms)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  if (!PIERRE_CHECK_NOT_TICKING (is_ticking (self)) || !PIERRE_CHECK_DELTA (real_delta_ms))
    return 0;

  return run_frame (self, real_delta_ms);
}

/**
 * pierre_game_loop_step_once:
 * @self: a game loop
 *
 * Runs one step, and a frame whose delta is 0, even while @self is paused. It leaves
 * [property@GameLoop:alpha] as it is.
 */
void
pierre_game_loop_step_once (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (!PIERRE_CHECK_NOT_TICKING (is_ticking (self)))
    return;

  g_object_ref (self);
  priv->advancing = TRUE;

  run_step (self, pierre_game_loop_get_fixed_dt_ms (self));
  emit_frame (self, 0);

  priv->advancing = FALSE;
  g_object_unref (self);
}

/**
 * pierre_game_loop_reset:
 * @self: a game loop
 *
 * Begins a new game: zeroes the game time, alpha and the dropped time, and clears the timeline.
 * Tick numbers, settings and pauses stay. From a handler it cancels the rest of the frame's steps.
 */
void
pierre_game_loop_reset (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  g_object_ref (self);
  g_object_freeze_notify (G_OBJECT (self));

  priv->in_step = FALSE;
  pierre_timeline_set_ahead (priv->timeline, PIERRE_TIME_ZERO);
  pierre_fixed_accumulator_tick_source_reset (priv->accumulator);
  pierre_timeline_clear (priv->timeline);
  pierre_timeline_set_now (priv->timeline, PIERRE_TIME_ZERO);

  g_object_thaw_notify (G_OBJECT (self));
  g_object_unref (self);
}

static void
update_pause (PierreGameLoop *self)
{
  g_object_ref (self);
  pierre_game_loop_update_frames (self);
  PIERRE_GAME_LOOP_NOTIFY (self, PAUSED);
  g_object_unref (self);
}

/**
 * pierre_game_loop_pause:
 * @self: a game loop
 * @reason: why, such as `"menu"`
 *
 * Adds @reason to the set of reasons for which @self is paused.
 *
 * From a handler it lets the current step end, and cancels the rest of the frame.
 */
void
pierre_game_loop_pause (PierreGameLoop *self, const char *reason)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));
  g_return_if_fail (reason != NULL);

  pierre_accumulator_cancel_steps (priv->accumulator);

  if (g_hash_table_add (priv->pause_reasons, g_strdup (reason)) &&
      g_hash_table_size (priv->pause_reasons) == 1)
    update_pause (self);
}

/**
 * pierre_game_loop_resume:
 * @self: a game loop
 * @reason: a reason given to [method@GameLoop.pause]
 *
 * Takes @reason back, if @self holds it. The loop goes on once it holds none.
 */
void
pierre_game_loop_resume (PierreGameLoop *self, const char *reason)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));
  g_return_if_fail (reason != NULL);

  if (g_hash_table_remove (priv->pause_reasons, reason) &&
      g_hash_table_size (priv->pause_reasons) == 0)
    update_pause (self);
}

/**
 * pierre_game_loop_is_paused_for:
 * @self: a game loop
 * @reason: a reason
 *
 * Tells whether @self holds this reason to be paused.
 *
 * Returns: %TRUE if it does
 */
gboolean
pierre_game_loop_is_paused_for (PierreGameLoop *self, const char *reason)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), FALSE);
  g_return_val_if_fail (reason != NULL, FALSE);

  return g_hash_table_contains (pierre_game_loop_get_private (self)->pause_reasons, reason);
}

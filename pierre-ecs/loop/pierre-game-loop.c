/* SPDX-License-Identifier: MIT */

#include "pierre-game-loop-private.h"

#include "pierre-check-private.h"
#include "tick/pierre-tick-info-private.h"

/**
 * PierreGameLoop:
 *
 * Fixed steps, frames, game time, speed and pause, in one source that needs no display.
 *
 * Each frame runs the steps that are owed and then emits [signal@GameLoop::frame]. A step is a
 * [signal@TickSource::tick], after which the [property@GameLoop:timeline] runs through the same
 * time. Frames come from the [property@GameLoop:frame-source] while the loop is running, and from
 * [method@GameLoop.advance] at any time.
 *
 * It is paused for as long as it holds any reason, so the menu, the window and the debugger cannot
 * undo each other's pause. Paused time is never delivered later. It holds a reference to itself
 * from start to stop, paused or not.
 *
 * In a window, use `PierreGtkWidgetLoop`.
 *
 * ```python
 * loop = Pierre.GameLoop.new(Pierre.FixedIntervalTickSource.new(50), 1000 / 60)
 * loop.connect("tick", lambda _, info: world.step(info.get_delta_ms()))
 * loop.connect("frame", lambda _, info: server.broadcast(world))
 * loop.start()
 * ```
 */

GParamSpec *pierre_game_loop_props[PIERRE_GAME_LOOP_N_PROPS];
guint pierre_game_loop_frame_signal;

G_DEFINE_TYPE_WITH_PRIVATE (PierreGameLoop, pierre_game_loop, PIERRE_TYPE_TICK_SOURCE)

PierreGameLoopPrivate *
pierre_game_loop_get_private (PierreGameLoop *self)
{
  return pierre_game_loop_get_instance_private (self);
}

static void
pierre_game_loop_start (PierreTickSource *source)
{
  PierreGameLoop *self = PIERRE_GAME_LOOP (source);
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  g_set_object (&priv->keep_alive, self);
  g_clear_pointer (&priv->context, g_main_context_unref);
  priv->context = g_main_context_ref_thread_default ();
  pierre_game_loop_update_frames (self);
}

static void
pierre_game_loop_stop (PierreTickSource *source)
{
  PierreGameLoop *self = PIERRE_GAME_LOOP (source);
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);
  PierreGameLoop *keep_alive = g_steal_pointer (&priv->keep_alive);

  pierre_accumulator_cancel_steps (priv->accumulator);
  pierre_game_loop_update_frames (self);
  g_clear_object (&keep_alive);
}

static void
on_accumulator_notify (GObject *self, GParamSpec *pspec)
{
  for (guint i = 1; i < PIERRE_GAME_LOOP_N_PROPS; i++)
    if (g_str_equal (pierre_game_loop_props[i]->name, pspec->name))
      g_object_notify_by_pspec (self, pierre_game_loop_props[i]);
}

static void
on_now_notify (PierreGameLoop *self)
{
  PIERRE_GAME_LOOP_NOTIFY (self, GAME_TIME_MS);
}

static void
pierre_game_loop_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreGameLoop *self = PIERRE_GAME_LOOP (object);

  switch (prop_id)
    {
    case PIERRE_GAME_LOOP_PROP_FRAME_SOURCE:
      g_value_set_object (value, pierre_game_loop_get_frame_source (self));
      break;
    case PIERRE_GAME_LOOP_PROP_FIXED_DT_MS:
      g_value_set_double (value, pierre_game_loop_get_fixed_dt_ms (self));
      break;
    case PIERRE_GAME_LOOP_PROP_MAX_STEPS_PER_FRAME:
      g_value_set_uint (value, pierre_game_loop_get_max_steps_per_frame (self));
      break;
    case PIERRE_GAME_LOOP_PROP_SMOOTHING:
      g_value_set_boolean (value, pierre_game_loop_get_smoothing (self));
      break;
    case PIERRE_GAME_LOOP_PROP_TIME_SCALE:
      g_value_set_double (value, pierre_game_loop_get_time_scale (self));
      break;
    case PIERRE_GAME_LOOP_PROP_PAUSED:
      g_value_set_boolean (value, pierre_game_loop_get_paused (self));
      break;
    case PIERRE_GAME_LOOP_PROP_ALPHA:
      g_value_set_double (value, pierre_game_loop_get_alpha (self));
      break;
    case PIERRE_GAME_LOOP_PROP_DROPPED_MS:
      g_value_set_double (value, pierre_game_loop_get_dropped_ms (self));
      break;
    case PIERRE_GAME_LOOP_PROP_GAME_TIME_MS:
      g_value_set_double (value, pierre_game_loop_get_game_time_ms (self));
      break;
    case PIERRE_GAME_LOOP_PROP_TIMELINE:
      g_value_set_object (value, pierre_game_loop_get_timeline (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_game_loop_set_property (GObject *object,
                               guint prop_id,
                               const GValue *value,
                               GParamSpec *pspec)
{
  PierreGameLoop *self = PIERRE_GAME_LOOP (object);

  switch (prop_id)
    {
    case PIERRE_GAME_LOOP_PROP_FRAME_SOURCE:
      pierre_game_loop_get_private (self)->frame_source = g_value_dup_object (value);
      break;
    case PIERRE_GAME_LOOP_PROP_FIXED_DT_MS:
      pierre_game_loop_set_fixed_dt_ms (self, g_value_get_double (value));
      break;
    case PIERRE_GAME_LOOP_PROP_MAX_STEPS_PER_FRAME:
      pierre_game_loop_set_max_steps_per_frame (self, g_value_get_uint (value));
      break;
    case PIERRE_GAME_LOOP_PROP_SMOOTHING:
      pierre_game_loop_set_smoothing (self, g_value_get_boolean (value));
      break;
    case PIERRE_GAME_LOOP_PROP_TIME_SCALE:
      pierre_game_loop_set_time_scale (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_game_loop_dispose (GObject *object)
{
  /* Only g_object_run_dispose() finds it running, never a garbage collector. */
  pierre_game_loop_stop (PIERRE_TICK_SOURCE (object));

  G_OBJECT_CLASS (pierre_game_loop_parent_class)->dispose (object);
}

static void
pierre_game_loop_finalize (GObject *object)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (PIERRE_GAME_LOOP (object));

  g_clear_object (&priv->frame_source);
  g_clear_object (&priv->accumulator);
  g_clear_object (&priv->timeline);
  g_clear_pointer (&priv->context, g_main_context_unref);
  g_clear_pointer (&priv->pause_reasons, g_hash_table_unref);
  g_clear_pointer (&priv->frame_info, pierre_tick_info_unref);

  G_OBJECT_CLASS (pierre_game_loop_parent_class)->finalize (object);
}

static void
pierre_game_loop_class_init (PierreGameLoopClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);
  GParamSpec **props = pierre_game_loop_props;

  object_class->get_property = pierre_game_loop_get_property;
  object_class->set_property = pierre_game_loop_set_property;
  object_class->dispose = pierre_game_loop_dispose;
  object_class->finalize = pierre_game_loop_finalize;

  source_class->start = pierre_game_loop_start;
  source_class->stop = pierre_game_loop_stop;

  /**
   * PierreGameLoop:frame-source:
   *
   * The source whose ticks are the frames. The loop starts and stops it, and listens to it only
   * while it is itself running and not paused.
   */
  props[PIERRE_GAME_LOOP_PROP_FRAME_SOURCE] = g_param_spec_object (
      "frame-source", NULL, NULL, PIERRE_TYPE_TICK_SOURCE, PIERRE_PARAM_CONSTRUCT_ONLY);

  /**
   * PierreGameLoop:fixed-dt-ms:
   *
   * The length of a step. See [property@FixedAccumulatorTickSource:fixed-dt-ms].
   */
  props[PIERRE_GAME_LOOP_PROP_FIXED_DT_MS] =
      g_param_spec_double ("fixed-dt-ms", NULL, NULL, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_STEP_MS, PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:max-steps-per-frame:
   *
   * The most steps that one frame may run. A time scale above 1 multiplies it, rounding up.
   */
  props[PIERRE_GAME_LOOP_PROP_MAX_STEPS_PER_FRAME] =
      g_param_spec_uint ("max-steps-per-frame", NULL, NULL, 1, G_MAXUINT, PIERRE_DEFAULT_MAX_STEPS,
                         PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:smoothing:
   *
   * Whether to absorb timestamp noise. See [property@FixedAccumulatorTickSource:smoothing].
   */
  props[PIERRE_GAME_LOOP_PROP_SMOOTHING] =
      g_param_spec_boolean ("smoothing", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:time-scale:
   *
   * How fast game time runs, from 0 to 1000. It changes how often steps come, never their length.
   */
  props[PIERRE_GAME_LOOP_PROP_TIME_SCALE] = g_param_spec_double (
      "time-scale", NULL, NULL, 0, PIERRE_MAX_TIME_SCALE, 1, PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:paused:
   *
   * Whether the loop holds any reason to pause. It then emits nothing, makes no wake-ups, and
   * keeps its partial step.
   */
  props[PIERRE_GAME_LOOP_PROP_PAUSED] =
      g_param_spec_boolean ("paused", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:alpha:
   *
   * How far time has gone into the next step: at least 0 and below 1. Draw this far from the
   * previous state to the current one.
   */
  props[PIERRE_GAME_LOOP_PROP_ALPHA] =
      g_param_spec_double ("alpha", NULL, NULL, 0, PIERRE_MAX_ALPHA, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:dropped-ms:
   *
   * The total of the steps dropped by [property@GameLoop:max-steps-per-frame].
   */
  props[PIERRE_GAME_LOOP_PROP_DROPPED_MS] =
      g_param_spec_double ("dropped-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:game-time-ms:
   *
   * The total of the steps run, which is the time of the timeline. In a tick handler it is still
   * the start of that step.
   */
  props[PIERRE_GAME_LOOP_PROP_GAME_TIME_MS] =
      g_param_spec_double ("game-time-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:timeline:
   *
   * The timeline for spawners and timers on game time. Only the loop's steps advance it.
   */
  props[PIERRE_GAME_LOOP_PROP_TIMELINE] =
      g_param_spec_object ("timeline", NULL, NULL, PIERRE_TYPE_TIMELINE, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, PIERRE_GAME_LOOP_N_PROPS, props);

  /**
   * PierreGameLoop::frame:
   * @self: the loop
   * @info: a variable tick with the real, unscaled delta; frames are numbered apart from steps
   *
   * Emitted once for each frame, after its steps, even if there were none.
   */
  pierre_game_loop_frame_signal = pierre_tick_info_signal_new ("frame", klass, 0);
}

static void
pierre_game_loop_init (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  priv->accumulator = pierre_fixed_accumulator_tick_source_new (PIERRE_DEFAULT_STEP_MS);
  priv->timeline = pierre_timeline_new_owned (PIERRE_TICK_SOURCE (self));
  priv->pause_reasons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  priv->time_scale = 1;
  priv->frame_number = -1;

  g_signal_connect_swapped (priv->accumulator, "tick", G_CALLBACK (pierre_game_loop_on_step), self);
  g_signal_connect_swapped (priv->accumulator, "notify", G_CALLBACK (on_accumulator_notify), self);
  g_signal_connect_object (priv->timeline, "notify::now-ms", G_CALLBACK (on_now_notify), self,
                           G_CONNECT_SWAPPED);
}

/**
 * pierre_game_loop_new:
 * @frame_source: (nullable): the source whose ticks are the frames
 * @fixed_dt_ms: the length of a step
 *
 * Creates a loop that is not yet running.
 *
 * Returns: (transfer full): the new loop
 */
PierreGameLoop *
pierre_game_loop_new (PierreTickSource *frame_source, double fixed_dt_ms)
{
  PierreGameLoop *self;

  g_return_val_if_fail (frame_source == NULL || PIERRE_IS_TICK_SOURCE (frame_source), NULL);

  self = g_object_new (PIERRE_TYPE_GAME_LOOP, "frame-source", frame_source, NULL);
  pierre_game_loop_set_fixed_dt_ms (self, fixed_dt_ms);

  return self;
}

/**
 * pierre_game_loop_get_frame_source:
 * @self: a game loop
 *
 * Gets [property@GameLoop:frame-source].
 *
 * Returns: (transfer none) (nullable): the source whose ticks are the frames
 */
PierreTickSource *
pierre_game_loop_get_frame_source (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), NULL);

  return pierre_game_loop_get_private (self)->frame_source;
}

/**
 * pierre_game_loop_get_fixed_dt_ms:
 * @self: a game loop
 *
 * Gets [property@GameLoop:fixed-dt-ms].
 *
 * Returns: the length of a step
 */
double
pierre_game_loop_get_fixed_dt_ms (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_fixed_accumulator_tick_source_get_fixed_dt_ms (
      pierre_game_loop_get_private (self)->accumulator);
}

/**
 * pierre_game_loop_set_fixed_dt_ms:
 * @self: a game loop
 * @fixed_dt_ms: the length of a step
 *
 * Sets [property@GameLoop:fixed-dt-ms].
 */
void
pierre_game_loop_set_fixed_dt_ms (PierreGameLoop *self, double fixed_dt_ms)
{
  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (PIERRE_CHECK_RANGE (fixed_dt_ms, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS))
    pierre_fixed_accumulator_tick_source_set_fixed_dt_ms (
        pierre_game_loop_get_private (self)->accumulator, fixed_dt_ms);
}

/**
 * pierre_game_loop_get_max_steps_per_frame:
 * @self: a game loop
 *
 * Gets [property@GameLoop:max-steps-per-frame].
 *
 * Returns: the most steps that one frame may run
 */
guint
pierre_game_loop_get_max_steps_per_frame (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_fixed_accumulator_tick_source_get_max_steps_per_frame (
      pierre_game_loop_get_private (self)->accumulator);
}

/**
 * pierre_game_loop_set_max_steps_per_frame:
 * @self: a game loop
 * @max_steps_per_frame: the most steps that one frame may run
 *
 * Sets [property@GameLoop:max-steps-per-frame].
 */
void
pierre_game_loop_set_max_steps_per_frame (PierreGameLoop *self, guint max_steps_per_frame)
{
  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (PIERRE_CHECK_RANGE (max_steps_per_frame, 1, G_MAXUINT))
    pierre_fixed_accumulator_tick_source_set_max_steps_per_frame (
        pierre_game_loop_get_private (self)->accumulator, max_steps_per_frame);
}

/**
 * pierre_game_loop_get_smoothing:
 * @self: a game loop
 *
 * Gets [property@GameLoop:smoothing].
 *
 * Returns: whether timestamp noise is absorbed
 */
gboolean
pierre_game_loop_get_smoothing (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), FALSE);

  return pierre_fixed_accumulator_tick_source_get_smoothing (
      pierre_game_loop_get_private (self)->accumulator);
}

/**
 * pierre_game_loop_set_smoothing:
 * @self: a game loop
 * @smoothing: whether timestamp noise is absorbed
 *
 * Sets [property@GameLoop:smoothing].
 */
void
pierre_game_loop_set_smoothing (PierreGameLoop *self, gboolean smoothing)
{
  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  pierre_fixed_accumulator_tick_source_set_smoothing (
      pierre_game_loop_get_private (self)->accumulator, smoothing);
}

/**
 * pierre_game_loop_get_time_scale:
 * @self: a game loop
 *
 * Gets [property@GameLoop:time-scale].
 *
 * Returns: how fast game time runs
 */
double
pierre_game_loop_get_time_scale (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_game_loop_get_private (self)->time_scale;
}

/**
 * pierre_game_loop_set_time_scale:
 * @self: a game loop
 * @time_scale: how fast game time runs
 *
 * Sets [property@GameLoop:time-scale].
 */
void
pierre_game_loop_set_time_scale (PierreGameLoop *self, double time_scale)
{
  PierreGameLoopPrivate *priv = pierre_game_loop_get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (!PIERRE_CHECK_RANGE (time_scale, 0, PIERRE_MAX_TIME_SCALE) || priv->time_scale == time_scale)
    return;

  priv->time_scale = time_scale;
  PIERRE_GAME_LOOP_NOTIFY (self, TIME_SCALE);
}

/**
 * pierre_game_loop_get_paused:
 * @self: a game loop
 *
 * Gets [property@GameLoop:paused].
 *
 * Returns: whether @self holds any reason to pause
 */
gboolean
pierre_game_loop_get_paused (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), FALSE);

  return g_hash_table_size (pierre_game_loop_get_private (self)->pause_reasons) > 0;
}

/**
 * pierre_game_loop_get_alpha:
 * @self: a game loop
 *
 * Gets [property@GameLoop:alpha].
 *
 * Returns: how far time has gone into the next step
 */
double
pierre_game_loop_get_alpha (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_fixed_accumulator_tick_source_get_alpha (
      pierre_game_loop_get_private (self)->accumulator);
}

/**
 * pierre_game_loop_get_dropped_ms:
 * @self: a game loop
 *
 * Gets [property@GameLoop:dropped-ms].
 *
 * Returns: the total time dropped
 */
double
pierre_game_loop_get_dropped_ms (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_fixed_accumulator_tick_source_get_dropped_ms (
      pierre_game_loop_get_private (self)->accumulator);
}

/**
 * pierre_game_loop_get_game_time_ms:
 * @self: a game loop
 *
 * Gets [property@GameLoop:game-time-ms].
 *
 * Returns: the game time
 */
double
pierre_game_loop_get_game_time_ms (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_timeline_get_now_ms (pierre_game_loop_get_private (self)->timeline);
}

/**
 * pierre_game_loop_get_timeline:
 * @self: a game loop
 *
 * Gets [property@GameLoop:timeline].
 *
 * Returns: (transfer none): the timeline on game time
 */
PierreTimeline *
pierre_game_loop_get_timeline (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), NULL);

  return pierre_game_loop_get_private (self)->timeline;
}

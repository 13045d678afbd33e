/* SPDX-License-Identifier: MIT */

#include "pierre-fixed-accumulator-tick-source.h"

#include "base/pierre-check-private.h"
#include "pierre-stepper-private.h"
#include "pierre-tick-source-private.h"

/**
 * PierreFixedAccumulatorTickSource:
 *
 * A source that turns frames of any length into steps of one length.
 *
 * It owns no timer: feed it with [method@FixedAccumulatorTickSource.advance], usually from the
 * tick of another source. Starting or stopping it has no effect on its ticks. Draw with
 * [property@FixedAccumulatorTickSource:alpha] to hide that steps and frames do not line up.
 *
 * [class@GameLoop] does the same, and adds pausing, a time scale and a timeline.
 *
 * ```python
 * steps = Pierre.FixedAccumulatorTickSource.new(1000 / 120)
 * steps.connect("tick", lambda _, info: world.step(info.get_delta_ms()))
 * frames.connect("tick", lambda _, info: steps.advance(info.get_delta_ms()))
 * ```
 */
struct _PierreFixedAccumulatorTickSource
{
  PierreTickSource parent_instance;

  PierreStepper stepper;
  gboolean advancing;
};

enum
{
  PROP_FIXED_DT_MS = 1,
  PROP_MAX_STEPS_PER_FRAME,
  PROP_SMOOTHING,
  PROP_ALPHA,
  PROP_DROPPED_MS,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (PierreFixedAccumulatorTickSource,
                     pierre_fixed_accumulator_tick_source,
                     PIERRE_TYPE_TICK_SOURCE)

/* The caller holds a reference. */
static void
notify_progress (PierreFixedAccumulatorTickSource *self, PierreStepperReading before)
{
  pierre_stepper_notify_changes (&self->stepper, before, self, props[PROP_ALPHA],
                                 props[PROP_DROPPED_MS]);
}

static void
pierre_fixed_accumulator_tick_source_get_property (GObject *object,
                                                   guint prop_id,
                                                   GValue *value,
                                                   GParamSpec *pspec)
{
  PierreFixedAccumulatorTickSource *self = PIERRE_FIXED_ACCUMULATOR_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_FIXED_DT_MS:
      g_value_set_double (value, self->stepper.step_ms);
      break;
    case PROP_MAX_STEPS_PER_FRAME:
      g_value_set_uint (value, self->stepper.max_steps);
      break;
    case PROP_SMOOTHING:
      g_value_set_boolean (value, self->stepper.smoothing);
      break;
    case PROP_ALPHA:
      g_value_set_double (value, pierre_fixed_accumulator_tick_source_get_alpha (self));
      break;
    case PROP_DROPPED_MS:
      g_value_set_double (value, pierre_fixed_accumulator_tick_source_get_dropped_ms (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_fixed_accumulator_tick_source_set_property (GObject *object,
                                                   guint prop_id,
                                                   const GValue *value,
                                                   GParamSpec *pspec)
{
  PierreFixedAccumulatorTickSource *self = PIERRE_FIXED_ACCUMULATOR_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_FIXED_DT_MS:
      pierre_fixed_accumulator_tick_source_set_fixed_dt_ms (self, g_value_get_double (value));
      break;
    case PROP_MAX_STEPS_PER_FRAME:
      pierre_fixed_accumulator_tick_source_set_max_steps_per_frame (self, g_value_get_uint (value));
      break;
    case PROP_SMOOTHING:
      pierre_fixed_accumulator_tick_source_set_smoothing (self, g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_fixed_accumulator_tick_source_class_init (PierreFixedAccumulatorTickSourceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = pierre_fixed_accumulator_tick_source_get_property;
  object_class->set_property = pierre_fixed_accumulator_tick_source_set_property;

  /**
   * PierreFixedAccumulatorTickSource:fixed-dt-ms:
   *
   * The length of a step, at least 0.001.
   *
   * A change keeps [property@FixedAccumulatorTickSource:alpha]. Steps that the current frame still
   * owes keep their old length.
   */
  props[PROP_FIXED_DT_MS] =
      g_param_spec_double ("fixed-dt-ms", NULL, NULL, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_STEP_MS, PIERRE_PARAM_READWRITE);

  /**
   * PierreFixedAccumulatorTickSource:max-steps-per-frame:
   *
   * The most steps that one frame may run. Whole steps beyond it are dropped, so that a slow
   * machine runs slow and does not fall ever further behind.
   */
  props[PROP_MAX_STEPS_PER_FRAME] =
      g_param_spec_uint ("max-steps-per-frame", NULL, NULL, 1, G_MAXUINT, PIERRE_DEFAULT_MAX_STEPS,
                         PIERRE_PARAM_READWRITE);

  /**
   * PierreFixedAccumulatorTickSource:smoothing:
   *
   * Whether to absorb timestamp noise, so that a steady display gets a steady number of steps per
   * frame. Simulated time then stays within a quarter step of the time fed in, and never runs
   * backwards.
   */
  props[PROP_SMOOTHING] =
      g_param_spec_boolean ("smoothing", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreFixedAccumulatorTickSource:alpha:
   *
   * The time left over as a fraction of a step: at least 0 and below 1, in a handler too.
   */
  props[PROP_ALPHA] =
      g_param_spec_double ("alpha", NULL, NULL, 0, PIERRE_MAX_ALPHA, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreFixedAccumulatorTickSource:dropped-ms:
   *
   * The total of the steps dropped by [property@FixedAccumulatorTickSource:max-steps-per-frame].
   */
  props[PROP_DROPPED_MS] =
      g_param_spec_double ("dropped-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_fixed_accumulator_tick_source_init (PierreFixedAccumulatorTickSource *self)
{
  self->stepper = PIERRE_STEPPER_INIT;
}

/**
 * pierre_fixed_accumulator_tick_source_new:
 * @fixed_dt_ms: the length of a step
 *
 * Creates an empty accumulator.
 *
 * Returns: (transfer full): the new source
 */
PierreFixedAccumulatorTickSource *
pierre_fixed_accumulator_tick_source_new (double fixed_dt_ms)
{
  PierreFixedAccumulatorTickSource *self =
      g_object_new (PIERRE_TYPE_FIXED_ACCUMULATOR_TICK_SOURCE, NULL);

  pierre_fixed_accumulator_tick_source_set_fixed_dt_ms (self, fixed_dt_ms);

  return self;
}

/**
 * pierre_fixed_accumulator_tick_source_advance:
 * @self: an accumulator
 * @frame_delta_ms: the time that has passed
 *
 * Adds a frame's time, and emits a fixed tick for each step that is owed.
 *
 * Returns: the number of ticks emitted
 */
guint
pierre_fixed_accumulator_tick_source_advance (PierreFixedAccumulatorTickSource *self,
                                              double frame_delta_ms)
{
  PierreTickSource *source = (PierreTickSource *) self;
  PierreStepperReading before;
  guint steps = 0;

  g_return_val_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self), 0);

  if (!PIERRE_CHECK_NOT_TICKING (self->advancing || pierre_tick_source_is_emitting (source)) ||
      !PIERRE_CHECK_DELTA (frame_delta_ms))
    return 0;

  g_object_ref (self);
  self->advancing = TRUE;

  before = pierre_stepper_read (&self->stepper);
  pierre_stepper_add_frame (&self->stepper, frame_delta_ms, self->stepper.max_steps);

  for (; pierre_stepper_take_step (&self->stepper); steps++)
    pierre_tick_source_emit_unchecked (source, PIERRE_TICK_KIND_FIXED, self->stepper.frame.step_ms);

  notify_progress (self, before);

  self->advancing = FALSE;
  g_object_unref (self);

  return steps;
}

/**
 * pierre_fixed_accumulator_tick_source_reset:
 * @self: an accumulator
 *
 * Empties @self and zeroes [property@FixedAccumulatorTickSource:dropped-ms]. From a handler it
 * also cancels the steps still owed.
 */
void
pierre_fixed_accumulator_tick_source_reset (PierreFixedAccumulatorTickSource *self)
{
  PierreStepperReading before;

  g_return_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self));

  before = pierre_stepper_read (&self->stepper);
  pierre_stepper_reset (&self->stepper);

  g_object_ref (self);
  notify_progress (self, before);
  g_object_unref (self);
}

/**
 * pierre_fixed_accumulator_tick_source_get_fixed_dt_ms:
 * @self: an accumulator
 *
 * Gets [property@FixedAccumulatorTickSource:fixed-dt-ms].
 *
 * Returns: the length of a step
 */
double
pierre_fixed_accumulator_tick_source_get_fixed_dt_ms (PierreFixedAccumulatorTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self), 0);

  return self->stepper.step_ms;
}

/**
 * pierre_fixed_accumulator_tick_source_set_fixed_dt_ms:
 * @self: an accumulator
 * @fixed_dt_ms: the length of a step
 *
 * Sets [property@FixedAccumulatorTickSource:fixed-dt-ms].
 */
void
pierre_fixed_accumulator_tick_source_set_fixed_dt_ms (PierreFixedAccumulatorTickSource *self,
                                                      double fixed_dt_ms)
{
  g_return_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self));

  if (!PIERRE_CHECK_RANGE (fixed_dt_ms, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS) ||
      self->stepper.step_ms == fixed_dt_ms)
    return;

  pierre_stepper_set_step_ms (&self->stepper, fixed_dt_ms);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_FIXED_DT_MS]);
}

/**
 * pierre_fixed_accumulator_tick_source_get_max_steps_per_frame:
 * @self: an accumulator
 *
 * Gets [property@FixedAccumulatorTickSource:max-steps-per-frame].
 *
 * Returns: the most steps that one frame may run
 */
guint
pierre_fixed_accumulator_tick_source_get_max_steps_per_frame (
    PierreFixedAccumulatorTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self), 0);

  return self->stepper.max_steps;
}

/**
 * pierre_fixed_accumulator_tick_source_set_max_steps_per_frame:
 * @self: an accumulator
 * @max_steps_per_frame: the most steps that one frame may run, at least 1
 *
 * Sets [property@FixedAccumulatorTickSource:max-steps-per-frame].
 */
void
pierre_fixed_accumulator_tick_source_set_max_steps_per_frame (
    PierreFixedAccumulatorTickSource *self,
    guint max_steps_per_frame)
{
  g_return_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self));

  if (!PIERRE_CHECK_RANGE (max_steps_per_frame, 1, G_MAXUINT) ||
      self->stepper.max_steps == max_steps_per_frame)
    return;

  self->stepper.max_steps = max_steps_per_frame;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MAX_STEPS_PER_FRAME]);
}

/**
 * pierre_fixed_accumulator_tick_source_get_smoothing:
 * @self: an accumulator
 *
 * Gets [property@FixedAccumulatorTickSource:smoothing].
 *
 * Returns: whether timestamp noise is absorbed
 */
gboolean
pierre_fixed_accumulator_tick_source_get_smoothing (PierreFixedAccumulatorTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self), FALSE);

  return self->stepper.smoothing;
}

/**
 * pierre_fixed_accumulator_tick_source_set_smoothing:
 * @self: an accumulator
 * @smoothing: whether to absorb timestamp noise
 *
 * Sets [property@FixedAccumulatorTickSource:smoothing].
 */
void
pierre_fixed_accumulator_tick_source_set_smoothing (PierreFixedAccumulatorTickSource *self,
                                                    gboolean smoothing)
{
  g_return_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self));

  if (self->stepper.smoothing == !!smoothing)
    return;

  self->stepper.smoothing = !!smoothing;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_SMOOTHING]);
}

/**
 * pierre_fixed_accumulator_tick_source_get_alpha:
 * @self: an accumulator
 *
 * Gets [property@FixedAccumulatorTickSource:alpha].
 *
 * Returns: the time left over, as a fraction of a step
 */
double
pierre_fixed_accumulator_tick_source_get_alpha (PierreFixedAccumulatorTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self), 0);

  return pierre_stepper_get_alpha (&self->stepper);
}

/**
 * pierre_fixed_accumulator_tick_source_get_dropped_ms:
 * @self: an accumulator
 *
 * Gets [property@FixedAccumulatorTickSource:dropped-ms].
 *
 * Returns: the total time dropped
 */
double
pierre_fixed_accumulator_tick_source_get_dropped_ms (PierreFixedAccumulatorTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (self), 0);

  return pierre_time_to_ms (self->stepper.dropped);
}

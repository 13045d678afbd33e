/* SPDX-License-Identifier: MIT */

#include "pierre-spawner-private.h"

#include "pierre-check-private.h"
#include "tick/pierre-tick-info.h"

/**
 * PierreSpawner:
 *
 * Emits something every so many milliseconds: enemies, bullets, particles.
 *
 * It has no clock of its own. Call [method@Spawner.tick], or add it to a [class@Timeline]. The
 * first emit comes one interval after the first tick begins, and overshoot carries into the next
 * cycle, so the emits do not depend on the frame rate.
 *
 * Each interval comes from a [signal@Spawner::next-interval] handler if there is one, and from
 * [property@Spawner:interval-ms], the ramp and the jitter if not. A gate, made of
 * [property@Spawner:active] and [signal@Spawner::query-active], holds emits back.
 *
 * A handler that resets or restarts the spawner, or sets its remaining time, has the last word:
 * that tick emits no more. Neither does it after a handler has cleared `active`.
 *
 * ```python
 * waves = Pierre.Spawner(interval_ms=900, ramp_to_ms=200, ramp_duration_ms=60000, jitter=0.3)
 * waves.connect("emit", lambda spawner: world.add_enemy(age=spawner.get_late_ms()))
 * timeline.add_spawner(waves)
 * ```
 */

GParamSpec *pierre_spawner_props[PIERRE_SPAWNER_N_PROPS];
PierreSpawnerSignals pierre_spawner_signals;

G_DEFINE_ENUM_TYPE (PierreSpawnerGateMode,
                    pierre_spawner_gate_mode,
                    G_DEFINE_ENUM_VALUE (PIERRE_SPAWNER_GATE_MODE_RESET, "reset"),
                    G_DEFINE_ENUM_VALUE (PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "cooldown"))

G_DEFINE_FINAL_TYPE (PierreSpawner, pierre_spawner, G_TYPE_OBJECT)

static gboolean
accumulate_all_agree (GSignalInvocationHint *hint,
                      GValue *result,
                      const GValue *answer,
                      gpointer data)
{
  g_value_copy (answer, result);

  return g_value_get_boolean (answer);
}

static void
pierre_spawner_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreSpawner *self = PIERRE_SPAWNER (object);

  switch (prop_id)
    {
    case PIERRE_SPAWNER_PROP_INTERVAL_MS:
      g_value_set_double (value, pierre_spawner_get_interval_ms (self));
      break;
    case PIERRE_SPAWNER_PROP_RAMP_TO_MS:
      g_value_set_double (value, pierre_spawner_get_ramp_to_ms (self));
      break;
    case PIERRE_SPAWNER_PROP_RAMP_DURATION_MS:
      g_value_set_double (value, pierre_spawner_get_ramp_duration_ms (self));
      break;
    case PIERRE_SPAWNER_PROP_JITTER:
      g_value_set_double (value, pierre_spawner_get_jitter (self));
      break;
    case PIERRE_SPAWNER_PROP_SEED:
      g_value_set_uint (value, pierre_spawner_get_seed (self));
      break;
    case PIERRE_SPAWNER_PROP_ACTIVE:
      g_value_set_boolean (value, pierre_spawner_get_active (self));
      break;
    case PIERRE_SPAWNER_PROP_GATE_MODE:
      g_value_set_enum (value, pierre_spawner_get_gate_mode (self));
      break;
    case PIERRE_SPAWNER_PROP_EMIT_LIMIT:
      g_value_set_uint (value, pierre_spawner_get_emit_limit (self));
      break;
    case PIERRE_SPAWNER_PROP_REMAINING_MS:
      g_value_set_double (value, pierre_spawner_get_remaining_ms (self));
      break;
    case PIERRE_SPAWNER_PROP_ELAPSED_MS:
      g_value_set_double (value, pierre_spawner_get_elapsed_ms (self));
      break;
    case PIERRE_SPAWNER_PROP_EMIT_COUNT:
      g_value_set_uint (value, pierre_spawner_get_emit_count (self));
      break;
    case PIERRE_SPAWNER_PROP_FINISHED:
      g_value_set_boolean (value, pierre_spawner_get_finished (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_spawner_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  PierreSpawner *self = PIERRE_SPAWNER (object);

  switch (prop_id)
    {
    case PIERRE_SPAWNER_PROP_INTERVAL_MS:
      pierre_spawner_set_interval_ms (self, g_value_get_double (value));
      break;
    case PIERRE_SPAWNER_PROP_RAMP_TO_MS:
      pierre_spawner_set_ramp_to_ms (self, g_value_get_double (value));
      break;
    case PIERRE_SPAWNER_PROP_RAMP_DURATION_MS:
      pierre_spawner_set_ramp_duration_ms (self, g_value_get_double (value));
      break;
    case PIERRE_SPAWNER_PROP_JITTER:
      pierre_spawner_set_jitter (self, g_value_get_double (value));
      break;
    case PIERRE_SPAWNER_PROP_SEED:
      pierre_spawner_set_seed (self, g_value_get_uint (value));
      break;
    case PIERRE_SPAWNER_PROP_ACTIVE:
      pierre_spawner_set_active (self, g_value_get_boolean (value));
      break;
    case PIERRE_SPAWNER_PROP_GATE_MODE:
      pierre_spawner_set_gate_mode (self, g_value_get_enum (value));
      break;
    case PIERRE_SPAWNER_PROP_EMIT_LIMIT:
      pierre_spawner_set_emit_limit (self, g_value_get_uint (value));
      break;
    case PIERRE_SPAWNER_PROP_REMAINING_MS:
      pierre_spawner_set_remaining_ms (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_spawner_dispose (GObject *object)
{
  pierre_member_dispose (&PIERRE_SPAWNER (object)->member);

  G_OBJECT_CLASS (pierre_spawner_parent_class)->dispose (object);
}

static void
pierre_spawner_class_init (PierreSpawnerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamSpec **props = pierre_spawner_props;

  object_class->get_property = pierre_spawner_get_property;
  object_class->set_property = pierre_spawner_set_property;
  object_class->dispose = pierre_spawner_dispose;

  /**
   * PierreSpawner:interval-ms:
   *
   * The time between emits, or the start of the ramp. A change applies from the next cycle.
   * An interval of 0 emits once per tick.
   */
  props[PIERRE_SPAWNER_PROP_INTERVAL_MS] =
      g_param_spec_double ("interval-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_DURATION_MS, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:ramp-to-ms:
   *
   * The interval at the end of the ramp, and from then on. Set it along with the duration: a ramp
   * down to 0 ends in a burst of ever shorter intervals.
   */
  props[PIERRE_SPAWNER_PROP_RAMP_TO_MS] = g_param_spec_double (
      "ramp-to-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:ramp-duration-ms:
   *
   * The elapsed time over which the interval moves, linearly, from
   * [property@Spawner:interval-ms] to [property@Spawner:ramp-to-ms]. With 0 there is no ramp.
   */
  props[PIERRE_SPAWNER_PROP_RAMP_DURATION_MS] = g_param_spec_double (
      "ramp-duration-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:jitter:
   *
   * How much intervals vary: at least 0, and below 1.
   *
   * Each interval is scaled by 1 + jitter × (2u − 1), where u is the top 53 bits of the next
   * output of SplitMix64, over 2⁵³. An interval without jitter draws nothing.
   */
  props[PIERRE_SPAWNER_PROP_JITTER] =
      g_param_spec_double ("jitter", NULL, NULL, 0, PIERRE_MAX_JITTER, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:seed:
   *
   * The seed of the jitter. It starts random. Setting it, even to the same value, restarts the
   * sequence.
   */
  props[PIERRE_SPAWNER_PROP_SEED] =
      g_param_spec_uint ("seed", NULL, NULL, 0, G_MAXUINT32, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:active:
   *
   * Whether the gate is open, unless a [signal@Spawner::query-active] handler says otherwise.
   */
  props[PIERRE_SPAWNER_PROP_ACTIVE] =
      g_param_spec_boolean ("active", NULL, NULL, TRUE, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:gate-mode:
   *
   * What happens to the countdown while the gate is closed.
   */
  props[PIERRE_SPAWNER_PROP_GATE_MODE] =
      g_param_spec_enum ("gate-mode", NULL, NULL, PIERRE_TYPE_SPAWNER_GATE_MODE,
                         PIERRE_SPAWNER_GATE_MODE_RESET, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:emit-limit:
   *
   * How many emits finish the spawner. With 0 it never finishes. Raising the limit of a finished
   * spawner lets it go on.
   */
  props[PIERRE_SPAWNER_PROP_EMIT_LIMIT] =
      g_param_spec_uint ("emit-limit", NULL, NULL, 0, G_MAXUINT, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:remaining-ms:
   *
   * The time until the next emit. It reads 0 until the spawner is first scheduled, and is negative
   * while emits are overdue.
   */
  props[PIERRE_SPAWNER_PROP_REMAINING_MS] =
      g_param_spec_double ("remaining-ms", NULL, NULL, -PIERRE_MAX_DURATION_MS,
                           PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:elapsed-ms:
   *
   * All the time ticked, with the gate open or closed. While an emit is handled and rescheduled,
   * it is the time at which that emit fell due.
   */
  props[PIERRE_SPAWNER_PROP_ELAPSED_MS] =
      g_param_spec_double ("elapsed-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreSpawner:emit-count:
   *
   * The number of emits so far, including the one that is being handled. It saturates.
   */
  props[PIERRE_SPAWNER_PROP_EMIT_COUNT] =
      g_param_spec_uint ("emit-count", NULL, NULL, 0, G_MAXUINT, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreSpawner:finished:
   *
   * Whether the spawner has reached its [property@Spawner:emit-limit].
   */
  props[PIERRE_SPAWNER_PROP_FINISHED] =
      g_param_spec_boolean ("finished", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, PIERRE_SPAWNER_N_PROPS, props);

  /**
   * PierreSpawner::emit:
   * @self: the spawner
   *
   * Emitted once for each interval that has elapsed. See [method@Spawner.get_late_ms].
   */
  pierre_spawner_signals.emit = g_signal_new ("emit", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST,
                                              0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  /**
   * PierreSpawner::exhausted:
   * @self: the spawner
   *
   * Emitted once when the spawner has finished: after its last emit, or on the next tick if the
   * limit was lowered.
   */
  pierre_spawner_signals.exhausted =
      g_signal_new ("exhausted", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 0);

  /* A signal and not a vfunc or a callback: GJS garbles a double that either of those returns,
   * and a callback that closes over its owner is never collected. */

  /**
   * PierreSpawner::next-interval:
   * @self: the spawner
   *
   * Asks for the next interval: on the first tick with an open gate, on [method@Spawner.reset],
   * and after each emit that does not finish the spawner.
   *
   * The first handler wins, and neither ramp nor jitter is applied to its answer. An answer that
   * is not positive ends the tick's emission and leaves the remaining time at 0. A script's
   * handler that throws answers 0.
   *
   * Returns: the interval in milliseconds
   */
  pierre_spawner_signals.next_interval =
      g_signal_new ("next-interval", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                    g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_DOUBLE, 0);

  /**
   * PierreSpawner::query-active:
   * @self: the spawner
   *
   * Asks once per tick whether the gate may be open. Every handler has to agree. A script's
   * handler that throws or returns nothing closes the gate.
   *
   * A timeline notices a new handler on the spawner's first tick there, and whenever it falls due.
   *
   * Returns: %TRUE to let the spawner emit
   */
  pierre_spawner_signals.query_active =
      g_signal_new ("query-active", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                    accumulate_all_agree, NULL, NULL, G_TYPE_BOOLEAN, 0);
}

static void
pierre_spawner_init (PierreSpawner *self)
{
  self->member.funcs = &pierre_spawner_member_funcs;
  self->pace.interval_ms = PIERRE_DEFAULT_DURATION_MS;
  self->seed = g_random_int ();
  self->active = TRUE;
}

/**
 * pierre_spawner_new:
 * @interval_ms: the time between emits
 *
 * Creates a spawner.
 *
 * Returns: (transfer full): the new spawner
 */
PierreSpawner *
pierre_spawner_new (double interval_ms)
{
  PierreSpawner *self = g_object_new (PIERRE_TYPE_SPAWNER, NULL);

  pierre_spawner_set_interval_ms (self, interval_ms);

  return self;
}

/**
 * pierre_spawner_get_late_ms:
 * @self: a spawner
 *
 * Gets how long before the end of this tick the current emit fell due.
 *
 * Move what you spawn on by this much, and its spacing is even at any frame rate.
 *
 * Returns: the lateness in an [signal@Spawner::emit] handler, and 0 between emits
 */
double
pierre_spawner_get_late_ms (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->emit != NULL ? pierre_time_to_positive_ms (self->emit->late) : 0;
}

/**
 * pierre_spawner_get_interval_ms:
 * @self: a spawner
 *
 * Gets [property@Spawner:interval-ms].
 *
 * Returns: the time between emits
 */
double
pierre_spawner_get_interval_ms (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->pace.interval_ms;
}

/**
 * pierre_spawner_set_interval_ms:
 * @self: a spawner
 * @interval_ms: the time between emits
 *
 * Sets [property@Spawner:interval-ms].
 */
void
pierre_spawner_set_interval_ms (PierreSpawner *self, double interval_ms)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (!PIERRE_CHECK_RANGE (interval_ms, 0, PIERRE_MAX_DURATION_MS) ||
      self->pace.interval_ms == interval_ms)
    return;

  self->pace.interval_ms = interval_ms;
  PIERRE_SPAWNER_NOTIFY (self, INTERVAL_MS);
}

/**
 * pierre_spawner_get_ramp_to_ms:
 * @self: a spawner
 *
 * Gets [property@Spawner:ramp-to-ms].
 *
 * Returns: the interval at the end of the ramp
 */
double
pierre_spawner_get_ramp_to_ms (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->pace.ramp_to_ms;
}

/**
 * pierre_spawner_set_ramp_to_ms:
 * @self: a spawner
 * @ramp_to_ms: the interval at the end of the ramp
 *
 * Sets [property@Spawner:ramp-to-ms].
 */
void
pierre_spawner_set_ramp_to_ms (PierreSpawner *self, double ramp_to_ms)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (!PIERRE_CHECK_RANGE (ramp_to_ms, 0, PIERRE_MAX_DURATION_MS) ||
      self->pace.ramp_to_ms == ramp_to_ms)
    return;

  self->pace.ramp_to_ms = ramp_to_ms;
  PIERRE_SPAWNER_NOTIFY (self, RAMP_TO_MS);
}

/**
 * pierre_spawner_get_ramp_duration_ms:
 * @self: a spawner
 *
 * Gets [property@Spawner:ramp-duration-ms].
 *
 * Returns: the length of the ramp, or 0 for none
 */
double
pierre_spawner_get_ramp_duration_ms (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->pace.ramp_duration_ms;
}

/**
 * pierre_spawner_set_ramp_duration_ms:
 * @self: a spawner
 * @ramp_duration_ms: the length of the ramp, or 0 for none
 *
 * Sets [property@Spawner:ramp-duration-ms].
 */
void
pierre_spawner_set_ramp_duration_ms (PierreSpawner *self, double ramp_duration_ms)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (!PIERRE_CHECK_RANGE (ramp_duration_ms, 0, PIERRE_MAX_DURATION_MS) ||
      self->pace.ramp_duration_ms == ramp_duration_ms)
    return;

  self->pace.ramp_duration_ms = ramp_duration_ms;
  PIERRE_SPAWNER_NOTIFY (self, RAMP_DURATION_MS);
}

/**
 * pierre_spawner_get_jitter:
 * @self: a spawner
 *
 * Gets [property@Spawner:jitter].
 *
 * Returns: how much intervals vary
 */
double
pierre_spawner_get_jitter (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->pace.jitter;
}

/**
 * pierre_spawner_set_jitter:
 * @self: a spawner
 * @jitter: how much intervals vary
 *
 * Sets [property@Spawner:jitter].
 */
void
pierre_spawner_set_jitter (PierreSpawner *self, double jitter)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (!PIERRE_CHECK_RANGE (jitter, 0, PIERRE_MAX_JITTER) || self->pace.jitter == jitter)
    return;

  self->pace.jitter = jitter;
  PIERRE_SPAWNER_NOTIFY (self, JITTER);
}

/**
 * pierre_spawner_get_seed:
 * @self: a spawner
 *
 * Gets [property@Spawner:seed].
 *
 * Returns: the seed of the jitter
 */
guint32
pierre_spawner_get_seed (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->seed;
}

/**
 * pierre_spawner_set_seed:
 * @self: a spawner
 * @seed: the seed of the jitter
 *
 * Sets [property@Spawner:seed].
 */
void
pierre_spawner_set_seed (PierreSpawner *self, guint32 seed)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  self->pace.draws = 0;

  if (self->seed == seed)
    return;

  self->seed = seed;
  PIERRE_SPAWNER_NOTIFY (self, SEED);
}

/**
 * pierre_spawner_get_active:
 * @self: a spawner
 *
 * Gets [property@Spawner:active].
 *
 * Returns: whether the gate may be open
 */
gboolean
pierre_spawner_get_active (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), FALSE);

  return self->active;
}

/**
 * pierre_spawner_set_active:
 * @self: a spawner
 * @active: whether the gate may be open
 *
 * Sets [property@Spawner:active].
 */
void
pierre_spawner_set_active (PierreSpawner *self, gboolean active)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (self->active == !!active)
    return;

  self->active = !!active;
  pierre_member_changed (&self->member);
  PIERRE_SPAWNER_NOTIFY (self, ACTIVE);
}

/**
 * pierre_spawner_get_gate_mode:
 * @self: a spawner
 *
 * Gets [property@Spawner:gate-mode].
 *
 * Returns: what a closed gate does
 */
PierreSpawnerGateMode
pierre_spawner_get_gate_mode (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->gate_mode;
}

/**
 * pierre_spawner_set_gate_mode:
 * @self: a spawner
 * @gate_mode: what a closed gate does
 *
 * Sets [property@Spawner:gate-mode].
 */
void
pierre_spawner_set_gate_mode (PierreSpawner *self, PierreSpawnerGateMode gate_mode)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (!PIERRE_CHECK_RANGE (gate_mode, PIERRE_SPAWNER_GATE_MODE_RESET,
                           PIERRE_SPAWNER_GATE_MODE_COOLDOWN) ||
      self->gate_mode == gate_mode)
    return;

  self->gate_mode = gate_mode;
  pierre_member_changed (&self->member);
  PIERRE_SPAWNER_NOTIFY (self, GATE_MODE);
}

/**
 * pierre_spawner_get_emit_limit:
 * @self: a spawner
 *
 * Gets [property@Spawner:emit-limit].
 *
 * Returns: how many emits finish the spawner, or 0 for no limit
 */
guint
pierre_spawner_get_emit_limit (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->emit_limit;
}

/**
 * pierre_spawner_set_emit_limit:
 * @self: a spawner
 * @emit_limit: how many emits finish the spawner, or 0 for no limit
 *
 * Sets [property@Spawner:emit-limit].
 */
void
pierre_spawner_set_emit_limit (PierreSpawner *self, guint emit_limit)
{
  gboolean was_finished;

  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (self->emit_limit == emit_limit)
    return;

  g_object_ref (self);

  was_finished = pierre_spawner_is_finished (self);
  self->emit_limit = emit_limit;
  self->exhausted &= pierre_spawner_is_finished (self);
  pierre_spawner_set_phase (self, self->phase, pierre_member_get_remaining (&self->member));
  pierre_member_changed (&self->member);

  if (was_finished != pierre_spawner_is_finished (self))
    PIERRE_SPAWNER_NOTIFY (self, FINISHED);

  PIERRE_SPAWNER_NOTIFY (self, EMIT_LIMIT);
  g_object_unref (self);
}

/**
 * pierre_spawner_get_remaining_ms:
 * @self: a spawner
 *
 * Gets [property@Spawner:remaining-ms].
 *
 * Returns: the time until the next emit
 */
double
pierre_spawner_get_remaining_ms (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return pierre_time_to_ms (pierre_member_get_remaining (&self->member));
}

/**
 * pierre_spawner_set_remaining_ms:
 * @self: a spawner
 * @remaining_ms: the time until the next emit
 *
 * Sets [property@Spawner:remaining-ms].
 */
void
pierre_spawner_set_remaining_ms (PierreSpawner *self, double remaining_ms)
{
  gboolean changed;

  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (!PIERRE_CHECK_RANGE (remaining_ms, -PIERRE_MAX_DURATION_MS, PIERRE_MAX_DURATION_MS))
    return;

  /* Even the same value schedules the spawner, and overrules a tick. */
  changed = pierre_spawner_get_remaining_ms (self) != remaining_ms;
  self->overruled = TRUE;
  pierre_spawner_set_phase (self, PIERRE_PHASE_COUNTING, pierre_time_from_ms (remaining_ms));
  pierre_member_changed (&self->member);

  if (changed)
    PIERRE_SPAWNER_NOTIFY (self, REMAINING_MS);
}

/**
 * pierre_spawner_get_elapsed_ms:
 * @self: a spawner
 *
 * Gets [property@Spawner:elapsed-ms].
 *
 * Returns: all the time ticked
 */
double
pierre_spawner_get_elapsed_ms (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return pierre_spawner_read_elapsed_ms (self);
}

/**
 * pierre_spawner_get_emit_count:
 * @self: a spawner
 *
 * Gets [property@Spawner:emit-count].
 *
 * Returns: the number of emits so far
 */
guint
pierre_spawner_get_emit_count (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->emit_count;
}

/**
 * pierre_spawner_get_finished:
 * @self: a spawner
 *
 * Gets [property@Spawner:finished].
 *
 * Returns: whether @self has reached its limit
 */
gboolean
pierre_spawner_get_finished (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), FALSE);

  return pierre_spawner_is_finished (self);
}

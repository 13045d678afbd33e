/* SPDX-License-Identifier: MIT */

#include "pierre-spawner.h"

#include "pierre-spawner-save-private.h"

/**
 * PierreSpawner:
 *
 * Emits something every so many milliseconds: enemies, bullets, particles.
 *
 * It has no clock of its own. Call [method@Spawner.tick], or add it to a [class@Timeline]. The
 * first emit comes one interval after the first tick begins. Whatever part of a tick is left after
 * an emit counts towards the next, so the emits do not depend on the frame rate.
 *
 * If a handler is connected to [signal@Spawner::next-interval], it is the *provider* of each
 * interval. If not, they come from [property@Spawner:interval-ms], the ramp and the jitter.
 *
 * The *gate* holds emits back while it is closed. It is open while [property@Spawner:active] is set
 * and every handler of [signal@Spawner::query-active] agrees.
 *
 * In a tick by hand, a handler that resets or restarts the spawner, sets its remaining time or
 * clears `active` ends the emits of that tick. On a timeline the spawner goes on from the instant
 * of that handler.
 *
 * ```python
 * waves = Pierre.Spawner(interval_ms=900, ramp_to_ms=200, ramp_duration_ms=60000, jitter=0.3)
 * waves.connect("emit", lambda spawner: world.add_enemy(age=spawner.get_late_ms()))
 * timeline.add(waves)
 * ```
 */

enum
{
  PROP_INTERVAL_MS = 1,
  PROP_FIRST_INTERVAL_MS,
  PROP_RAMP_TO_MS,
  PROP_RAMP_DURATION_MS,
  PROP_JITTER,
  PROP_SEED,
  PROP_ACTIVE,
  PROP_GATE_MODE,
  PROP_MISSED_MODE,
  PROP_EMIT_LIMIT,
  PROP_REMAINING_MS,
  PROP_ELAPSED_MS,
  PROP_EMIT_COUNT,
  PROP_FINISHED,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_ENUM_TYPE (PierreSpawnerGateMode,
                    pierre_spawner_gate_mode,
                    G_DEFINE_ENUM_VALUE (PIERRE_SPAWNER_GATE_MODE_RESET, "reset"),
                    G_DEFINE_ENUM_VALUE (PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "cooldown"))

G_DEFINE_FINAL_TYPE (PierreSpawner, pierre_spawner, PIERRE_TYPE_MEMBER)

static inline void
notify (gpointer self, guint prop_id)
{
  g_object_notify_by_pspec (self, props[prop_id]);
}

/* The caller holds a reference. */
static void
notify_progress (PierreSpawner *self, const PierreSpawnerProgress *before)
{
  PierreSpawnerProgress after = pierre_cycle_get_progress (self);

  if (!pierre_time_equal (before->remaining, after.remaining))
    notify (self, PROP_REMAINING_MS);

  if (!pierre_time_equal (before->elapsed, after.elapsed))
    notify (self, PROP_ELAPSED_MS);

  if (before->emit_count != after.emit_count)
    notify (self, PROP_EMIT_COUNT);
}

/* Follows up a change that has replaced all progress. */
static void
announce_progress (PierreSpawner *self, const PierreSpawnerProgress *before, gboolean was_finished)
{
  g_object_ref (self);
  pierre_seat_replan (get_seat (self));

  if (was_finished != pierre_spawner_is_finished (self))
    notify (self, PROP_FINISHED);

  notify_progress (self, before);
  g_object_unref (self);
}

static guint
pierre_spawner_tick_by_hand (PierreMember *member, PierreTime dt)
{
  PierreSpawner *self = (PierreSpawner *) member;
  PierreSpawnerProgress before;
  guint emits;

  if (pierre_time_less (PIERRE_TIME_ZERO, dt) && pierre_cycle_count_down (self, dt))
    {
      notify (self, PROP_REMAINING_MS);
      notify (self, PROP_ELAPSED_MS);
      return 0;
    }

  before = pierre_cycle_get_progress (self);
  emits = pierre_cycle_run_tick (self, dt);
  notify_progress (self, &before);

  return emits;
}

static void
pierre_spawner_visit (PierreMember *member)
{
  if (pierre_cycle_run_visit ((PierreSpawner *) member))
    notify (member, PROP_EMIT_COUNT);
}

static void
pierre_spawner_set_paused (PierreMember *member, gboolean paused)
{
  pierre_gate_put_off_trigger (&PIERRE_SPAWNER (member)->gate);
  PIERRE_MEMBER_CLASS (pierre_spawner_parent_class)->set_paused (member, paused);
}

static gboolean
pierre_spawner_check (PierreMember *member, GVariant *state, GError **error)
{
  PierreSpawnerSave saved;

  return pierre_spawner_save_read (&saved, PIERRE_SPAWNER (member), state, error);
}

static void
pierre_spawner_restore (PierreMember *member, GVariant *state)
{
  PierreSpawner *self = PIERRE_SPAWNER (member);
  PierreSpawnerProgress before = pierre_cycle_get_progress (self);
  PierreSpawnerSave saved;
  gboolean was_finished;

  pierre_spawner_save_read (&saved, self, state, NULL);

  pierre_spawner_set_interval_ms (self, saved.interval_ms);
  pierre_spawner_set_first_interval_ms (self, saved.variation.first_interval_ms);
  pierre_spawner_set_ramp_to_ms (self, saved.variation.ramp_to_ms);
  pierre_spawner_set_ramp_duration_ms (self, saved.variation.ramp_duration_ms);
  pierre_spawner_set_jitter (self, saved.variation.jitter);
  pierre_spawner_set_seed (self, saved.seed);
  pierre_spawner_set_active (self, saved.active);
  pierre_spawner_set_gate_mode (self, saved.gate_mode);
  pierre_spawner_set_missed_mode (self, saved.missed_mode);
  pierre_spawner_set_emit_limit (self, saved.emit_limit);

  was_finished = pierre_spawner_is_finished (self);
  pierre_spawner_snapshot_restore (&saved.state, self);
  announce_progress (self, &before, was_finished);
}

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
    case PROP_INTERVAL_MS:
      g_value_set_double (value, pierre_spawner_get_interval_ms (self));
      break;
    case PROP_FIRST_INTERVAL_MS:
      g_value_set_double (value, pierre_spawner_get_first_interval_ms (self));
      break;
    case PROP_RAMP_TO_MS:
      g_value_set_double (value, pierre_spawner_get_ramp_to_ms (self));
      break;
    case PROP_RAMP_DURATION_MS:
      g_value_set_double (value, pierre_spawner_get_ramp_duration_ms (self));
      break;
    case PROP_JITTER:
      g_value_set_double (value, pierre_spawner_get_jitter (self));
      break;
    case PROP_SEED:
      g_value_set_uint (value, pierre_spawner_get_seed (self));
      break;
    case PROP_ACTIVE:
      g_value_set_boolean (value, pierre_spawner_get_active (self));
      break;
    case PROP_GATE_MODE:
      g_value_set_enum (value, pierre_spawner_get_gate_mode (self));
      break;
    case PROP_MISSED_MODE:
      g_value_set_enum (value, pierre_spawner_get_missed_mode (self));
      break;
    case PROP_EMIT_LIMIT:
      g_value_set_uint (value, pierre_spawner_get_emit_limit (self));
      break;
    case PROP_REMAINING_MS:
      g_value_set_double (value, pierre_spawner_get_remaining_ms (self));
      break;
    case PROP_ELAPSED_MS:
      g_value_set_double (value, pierre_spawner_get_elapsed_ms (self));
      break;
    case PROP_EMIT_COUNT:
      g_value_set_uint (value, pierre_spawner_get_emit_count (self));
      break;
    case PROP_FINISHED:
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
    case PROP_INTERVAL_MS:
      pierre_spawner_set_interval_ms (self, g_value_get_double (value));
      break;
    case PROP_FIRST_INTERVAL_MS:
      pierre_spawner_set_first_interval_ms (self, g_value_get_double (value));
      break;
    case PROP_RAMP_TO_MS:
      pierre_spawner_set_ramp_to_ms (self, g_value_get_double (value));
      break;
    case PROP_RAMP_DURATION_MS:
      pierre_spawner_set_ramp_duration_ms (self, g_value_get_double (value));
      break;
    case PROP_JITTER:
      pierre_spawner_set_jitter (self, g_value_get_double (value));
      break;
    case PROP_SEED:
      pierre_spawner_set_seed (self, g_value_get_uint (value));
      break;
    case PROP_ACTIVE:
      pierre_spawner_set_active (self, g_value_get_boolean (value));
      break;
    case PROP_GATE_MODE:
      pierre_spawner_set_gate_mode (self, g_value_get_enum (value));
      break;
    case PROP_MISSED_MODE:
      pierre_spawner_set_missed_mode (self, g_value_get_enum (value));
      break;
    case PROP_EMIT_LIMIT:
      pierre_spawner_set_emit_limit (self, g_value_get_uint (value));
      break;
    case PROP_REMAINING_MS:
      pierre_spawner_set_remaining_ms (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_spawner_finalize (GObject *object)
{
  pierre_intervals_clear (&PIERRE_SPAWNER (object)->intervals);
  g_free (PIERRE_SPAWNER (object)->extra);

  G_OBJECT_CLASS (pierre_spawner_parent_class)->finalize (object);
}

static void
pierre_spawner_class_init (PierreSpawnerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  object_class->get_property = pierre_spawner_get_property;
  object_class->set_property = pierre_spawner_set_property;
  object_class->finalize = pierre_spawner_finalize;

  member_class->kind = "spawner";
  member_class->plan = pierre_cycle_plan;
  member_class->describe = pierre_cycle_describe;
  member_class->begin_tick = pierre_cycle_begin_tick;
  member_class->tick = pierre_spawner_tick_by_hand;
  member_class->visit = pierre_spawner_visit;
  member_class->end_advance = pierre_cycle_end_tick;
  member_class->set_paused = pierre_spawner_set_paused;
  member_class->parent_changed = pierre_cycle_follow_move;
  member_class->save = pierre_spawner_save_write;
  member_class->check = pierre_spawner_check;
  member_class->restore = pierre_spawner_restore;

  /**
   * PierreSpawner:interval-ms:
   *
   * The time between emits, or the start of the ramp. A change applies after the next emit.
   * An interval of 0 emits once per tick.
   */
  props[PROP_INTERVAL_MS] =
      g_param_spec_double ("interval-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_DURATION_MS, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:first-interval-ms:
   *
   * The wait for the first emit of a new or restarted spawner, with 0 for at once. Neither ramp nor
   * jitter changes it. With -1 the first interval is found like any other.
   *
   * Since: 1.1
   */
  props[PROP_FIRST_INTERVAL_MS] = g_param_spec_double (
      "first-interval-ms", NULL, NULL, PIERRE_NO_FIRST_INTERVAL, PIERRE_MAX_DURATION_MS,
      PIERRE_NO_FIRST_INTERVAL, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:ramp-to-ms:
   *
   * The interval at the end of the ramp, and from then on. Set it along with the duration: a ramp
   * down to 0 ends in a burst of ever shorter intervals.
   */
  props[PROP_RAMP_TO_MS] = g_param_spec_double ("ramp-to-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
                                                0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:ramp-duration-ms:
   *
   * The elapsed time over which the interval moves, linearly, from
   * [property@Spawner:interval-ms] to [property@Spawner:ramp-to-ms]. With 0 there is no ramp.
   */
  props[PROP_RAMP_DURATION_MS] = g_param_spec_double (
      "ramp-duration-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:jitter:
   *
   * How much intervals vary: at least 0, and below 1.
   *
   * Each interval is scaled by 1 + jitter × (2u − 1), where u is the top 53 bits of the next
   * output of SplitMix64, over 2⁵³. An interval without jitter draws nothing.
   */
  props[PROP_JITTER] =
      g_param_spec_double ("jitter", NULL, NULL, 0, PIERRE_MAX_JITTER, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:seed:
   *
   * The seed of the jitter. It starts random. Setting it, even to the same value, restarts the
   * sequence.
   */
  props[PROP_SEED] =
      g_param_spec_uint ("seed", NULL, NULL, 0, G_MAXUINT32, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:active:
   *
   * Whether the gate is open, unless a [signal@Spawner::query-active] handler says otherwise.
   */
  props[PROP_ACTIVE] = g_param_spec_boolean ("active", NULL, NULL, TRUE, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:gate-mode:
   *
   * What happens to the countdown while the gate is closed.
   */
  props[PROP_GATE_MODE] =
      g_param_spec_enum ("gate-mode", NULL, NULL, PIERRE_TYPE_SPAWNER_GATE_MODE,
                         PIERRE_SPAWNER_GATE_MODE_RESET, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:missed-mode:
   *
   * What happens when a tick or an advance covers more than one interval. With
   * %PIERRE_MISSED_MODE_SKIP or %PIERRE_MISSED_MODE_DELAY the spawner emits once, asks for one
   * interval, and drops whole multiples of that. Dropped emits are not counted. This holds even if a
   * handler closes the gate.
   *
   * The default, %PIERRE_MISSED_MODE_AUTO, skips under a running [class@RealTimeLoop], and catches up
   * everywhere else.
   *
   * Since: 1.1
   */
  props[PROP_MISSED_MODE] = g_param_spec_enum ("missed-mode", NULL, NULL, PIERRE_TYPE_MISSED_MODE,
                                               PIERRE_MISSED_MODE_AUTO, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:emit-limit:
   *
   * How many emits finish the spawner. With 0 it never finishes. Raising the limit of a finished
   * spawner lets it go on.
   */
  props[PROP_EMIT_LIMIT] =
      g_param_spec_uint ("emit-limit", NULL, NULL, 0, G_MAXUINT, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:remaining-ms:
   *
   * The time until the next emit. It is negative while emits are overdue.
   *
   * On a timeline it is right from the moment that the spawner is added or restarted, and reading it
   * chooses nothing: what you set before time passes still governs the first interval. It reads 0
   * until the first tick by hand, and for as long as a provider has yet to be asked. In an
   * [signal@Spawner::emit] handler it is still that of the present emit.
   */
  props[PROP_REMAINING_MS] =
      g_param_spec_double ("remaining-ms", NULL, NULL, -PIERRE_MAX_DURATION_MS,
                           PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpawner:elapsed-ms:
   *
   * All the time that has passed for the spawner, with the gate open or closed. In an emit handler,
   * and in the provider after it, this is the time at which that emit fell due.
   */
  props[PROP_ELAPSED_MS] =
      g_param_spec_double ("elapsed-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreSpawner:emit-count:
   *
   * The number of emits so far, including the one that is being handled. It stops at
   * %G_MAXUINT.
   *
   * It is notified after each tick by hand that emits, and on a timeline after each emit.
   */
  props[PROP_EMIT_COUNT] =
      g_param_spec_uint ("emit-count", NULL, NULL, 0, G_MAXUINT, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreSpawner:finished:
   *
   * Whether the spawner has reached its [property@Spawner:emit-limit].
   */
  props[PROP_FINISHED] =
      g_param_spec_boolean ("finished", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * PierreSpawner::emit:
   * @self: the spawner
   *
   * Emitted once for each interval that has elapsed. See [method@Spawner.get_late_ms].
   */
  pierre_spawner_emit_signal = g_signal_new ("emit", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST,
                                             0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  /**
   * PierreSpawner::exhausted:
   * @self: the spawner
   *
   * Emitted once when the spawner has finished: after its last emit, or on the next tick if the
   * limit was lowered.
   */
  pierre_spawner_exhausted_signal =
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
   * is not positive ends the emits of this tick, and leaves the remaining time at 0. A script's
   * handler that throws answers 0.
   *
   * Returns: the interval in milliseconds
   */
  pierre_spawner_next_interval_signal =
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
  pierre_spawner_query_active_signal =
      g_signal_new ("query-active", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                    accumulate_all_agree, NULL, NULL, G_TYPE_BOOLEAN, 0);
}

static void
pierre_spawner_init (PierreSpawner *self)
{
  self->intervals.interval_ms = PIERRE_DEFAULT_DURATION_MS;
  self->intervals.seed = g_random_int ();
  self->gate.active = TRUE;
  self->missed_mode = PIERRE_MISSED_MODE_AUTO;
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
 * pierre_spawner_tick:
 * @self: a spawner that is on no timeline
 * @dt_ms: the time that has passed
 *
 * Advances @self, and emits [signal@Spawner::emit] once for each interval that has elapsed.
 *
 * One tick emits at most 10,000 times. The rest stays as a negative
 * [property@Spawner:remaining-ms], for later ticks.
 *
 * Returns: the number of emits
 */
guint
pierre_spawner_tick (PierreSpawner *self, double dt_ms)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return pierre_member_tick ((PierreMember *) self, G_STRFUNC, dt_ms);
}

/**
 * pierre_spawner_trigger:
 * @self: a spawner
 *
 * Lets one emit through a closed gate on the next tick, if one is due by the end of that tick.
 *
 * Call it when a key goes down, so that a tap between two ticks is not lost.
 */
void
pierre_spawner_trigger (PierreSpawner *self)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  /* An advance that is under way is not the next tick. */
  pierre_seat_join_advance (get_seat (self));
  self->gate.trigger_next = TRUE;
  pierre_seat_replan (get_seat (self));
}

/**
 * pierre_spawner_reset:
 * @self: a spawner
 *
 * Has @self wait a fresh interval for its next emit. To choose the time, set
 * [property@Spawner:remaining-ms].
 */
void
pierre_spawner_reset (PierreSpawner *self)
{
  PierreSpawnerProgress before;

  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  pierre_debug_restart (get_seat (self));
  g_object_ref (self);
  pierre_seat_join_advance (get_seat (self));
  before = pierre_cycle_get_progress (self);

  if (pierre_cycle_reset (self))
    {
      pierre_seat_replan (get_seat (self));
      notify_progress (self, &before);
    }

  g_object_unref (self);
}

/**
 * pierre_spawner_restart:
 * @self: a spawner
 *
 * Makes @self as new, keeping its settings. It then has no emits, no elapsed time and no trigger,
 * its jitter sequence is at the start, and its first interval begins with the next tick.
 */
void
pierre_spawner_restart (PierreSpawner *self)
{
  PierreSpawnerProgress before;
  gboolean was_finished;

  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  pierre_debug_restart (get_seat (self));
  before = pierre_cycle_get_progress (self);
  was_finished = pierre_spawner_is_finished (self);

  pierre_spawner_snapshot_restore_blank (self);
  announce_progress (self, &before, was_finished);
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

  return pierre_cycle_get_late_ms (self);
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

  return self->intervals.interval_ms;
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
      self->intervals.interval_ms == interval_ms)
    return;

  self->intervals.interval_ms = interval_ms;
  pierre_cycle_put_off_start (self);
  notify (self, PROP_INTERVAL_MS);
}

/**
 * pierre_spawner_get_first_interval_ms:
 * @self: a spawner
 *
 * Gets [property@Spawner:first-interval-ms].
 *
 * Returns: the wait for the first emit, or -1
 *
 * Since: 1.1
 */
double
pierre_spawner_get_first_interval_ms (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return pierre_intervals_get_variation (&self->intervals)->first_interval_ms;
}

/**
 * pierre_spawner_set_first_interval_ms:
 * @self: a spawner
 * @first_interval_ms: the wait for the first emit, or -1
 *
 * Sets [property@Spawner:first-interval-ms].
 *
 * Since: 1.1
 */
void
pierre_spawner_set_first_interval_ms (PierreSpawner *self, double first_interval_ms)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if ((first_interval_ms != PIERRE_NO_FIRST_INTERVAL &&
       !PIERRE_CHECK_RANGE (first_interval_ms, 0, PIERRE_MAX_DURATION_MS)) ||
      pierre_intervals_get_variation (&self->intervals)->first_interval_ms == first_interval_ms)
    return;

  pierre_intervals_edit_variation (&self->intervals)->first_interval_ms = first_interval_ms;
  pierre_cycle_put_off_start (self);
  notify (self, PROP_FIRST_INTERVAL_MS);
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

  return pierre_intervals_get_variation (&self->intervals)->ramp_to_ms;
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
      pierre_intervals_get_variation (&self->intervals)->ramp_to_ms == ramp_to_ms)
    return;

  pierre_intervals_edit_variation (&self->intervals)->ramp_to_ms = ramp_to_ms;
  pierre_cycle_put_off_start (self);
  notify (self, PROP_RAMP_TO_MS);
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

  return pierre_intervals_get_variation (&self->intervals)->ramp_duration_ms;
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
      pierre_intervals_get_variation (&self->intervals)->ramp_duration_ms == ramp_duration_ms)
    return;

  pierre_intervals_edit_variation (&self->intervals)->ramp_duration_ms = ramp_duration_ms;
  pierre_cycle_put_off_start (self);
  notify (self, PROP_RAMP_DURATION_MS);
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

  return pierre_intervals_get_variation (&self->intervals)->jitter;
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

  if (!PIERRE_CHECK_RANGE (jitter, 0, PIERRE_MAX_JITTER) ||
      pierre_intervals_get_variation (&self->intervals)->jitter == jitter)
    return;

  pierre_intervals_edit_variation (&self->intervals)->jitter = jitter;
  pierre_cycle_put_off_start (self);
  notify (self, PROP_JITTER);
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

  return self->intervals.seed;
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

  pierre_intervals_set_draws (&self->intervals, 0);

  if (self->intervals.seed == seed)
    return;

  self->intervals.seed = seed;
  pierre_cycle_put_off_start (self);
  notify (self, PROP_SEED);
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

  return self->gate.active;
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

  if (self->gate.active == !!active)
    return;

  pierre_cycle_set_active (self, !!active);
  pierre_seat_replan (get_seat (self));
  notify (self, PROP_ACTIVE);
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

  return self->gate.mode;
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
      self->gate.mode == gate_mode)
    return;

  self->gate.mode = gate_mode;
  pierre_cycle_put_off_start (self);
  pierre_seat_replan (get_seat (self));
  notify (self, PROP_GATE_MODE);
}

/**
 * pierre_spawner_get_missed_mode:
 * @self: a spawner
 *
 * Gets [property@Spawner:missed-mode].
 *
 * Returns: what follows a late emit
 *
 * Since: 1.1
 */
PierreMissedMode
pierre_spawner_get_missed_mode (PierreSpawner *self)
{
  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), 0);

  return self->missed_mode;
}

/**
 * pierre_spawner_set_missed_mode:
 * @self: a spawner
 * @missed_mode: what follows a late emit
 *
 * Sets [property@Spawner:missed-mode].
 *
 * Since: 1.1
 */
void
pierre_spawner_set_missed_mode (PierreSpawner *self, PierreMissedMode missed_mode)
{
  g_return_if_fail (PIERRE_IS_SPAWNER (self));

  if (!PIERRE_CHECK_RANGE (missed_mode, PIERRE_MISSED_MODE_CATCH_UP, PIERRE_MISSED_MODE_AUTO) ||
      self->missed_mode == missed_mode)
    return;

  self->missed_mode = missed_mode;
  notify (self, PROP_MISSED_MODE);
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
  pierre_cycle_set_limit (self, emit_limit);
  pierre_seat_replan (get_seat (self));

  if (was_finished != pierre_spawner_is_finished (self))
    notify (self, PROP_FINISHED);

  notify (self, PROP_EMIT_LIMIT);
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

  return pierre_time_to_ms (pierre_cycle_get_progress (self).remaining);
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

  /* No early return: even the same value starts the countdown, and ends the emits of a tick by hand. */
  changed = pierre_spawner_get_remaining_ms (self) != remaining_ms;
  pierre_cycle_overrule (self, PIERRE_PHASE_COUNTING, pierre_seat_get_now (get_seat (self)),
                         pierre_time_from_ms (remaining_ms));
  pierre_seat_replan (get_seat (self));

  if (changed)
    notify (self, PROP_REMAINING_MS);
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

  return pierre_cycle_get_elapsed_ms (self);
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

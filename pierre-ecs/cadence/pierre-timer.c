/* SPDX-License-Identifier: MIT */

#include "pierre-timer-private.h"

#include "pierre-check-private.h"
#include "tick/pierre-tick-info.h"

/**
 * PierreTimer:
 *
 * A countdown: a shield, a fuse, a player's clock.
 *
 * It has no clock of its own. Call [method@Timer.tick], or add it to a [class@Timeline]. Where a
 * [class@Spawner] emits once for every interval, a timer signals once for a tick and tells how
 * often it finished, and it has a [property@Timer:fraction] to show.
 *
 * In Vala write `Pierre.Timer`, because GLib has a `Timer` too.
 *
 * ```python
 * shield = Pierre.Timer(duration_ms=5000, notify_progress=True)
 * shield.bind_property("fraction", progress_bar, "fraction")
 * shield.connect("timeout", lambda _: ship.drop_shield())
 * timeline.add_timer(shield)
 * ```
 */

GParamSpec *pierre_timer_props[PIERRE_TIMER_N_PROPS];
guint pierre_timer_timeout_signal;

G_DEFINE_ENUM_TYPE (PierreTimerMode,
                    pierre_timer_mode,
                    G_DEFINE_ENUM_VALUE (PIERRE_TIMER_MODE_ONCE, "once"),
                    G_DEFINE_ENUM_VALUE (PIERRE_TIMER_MODE_REPEATING, "repeating"))

G_DEFINE_FINAL_TYPE (PierreTimer, pierre_timer, G_TYPE_OBJECT)

static void
pierre_timer_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreTimer *self = PIERRE_TIMER (object);

  switch (prop_id)
    {
    case PIERRE_TIMER_PROP_DURATION_MS:
      g_value_set_double (value, pierre_timer_get_duration_ms (self));
      break;
    case PIERRE_TIMER_PROP_MODE:
      g_value_set_enum (value, pierre_timer_get_mode (self));
      break;
    case PIERRE_TIMER_PROP_PAUSED:
      g_value_set_boolean (value, pierre_timer_get_paused (self));
      break;
    case PIERRE_TIMER_PROP_NOTIFY_PROGRESS:
      g_value_set_boolean (value, pierre_timer_get_notify_progress (self));
      break;
    case PIERRE_TIMER_PROP_REMAINING_MS:
      g_value_set_double (value, pierre_timer_get_remaining_ms (self));
      break;
    case PIERRE_TIMER_PROP_FRACTION:
      g_value_set_double (value, pierre_timer_get_fraction (self));
      break;
    case PIERRE_TIMER_PROP_FINISHED:
      g_value_set_boolean (value, pierre_timer_get_finished (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_timer_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  PierreTimer *self = PIERRE_TIMER (object);

  switch (prop_id)
    {
    case PIERRE_TIMER_PROP_DURATION_MS:
      pierre_timer_set_duration_ms (self, g_value_get_double (value));
      break;
    case PIERRE_TIMER_PROP_MODE:
      pierre_timer_set_mode (self, g_value_get_enum (value));
      break;
    case PIERRE_TIMER_PROP_PAUSED:
      pierre_timer_set_paused (self, g_value_get_boolean (value));
      break;
    case PIERRE_TIMER_PROP_NOTIFY_PROGRESS:
      pierre_timer_set_notify_progress (self, g_value_get_boolean (value));
      break;
    case PIERRE_TIMER_PROP_REMAINING_MS:
      pierre_timer_set_remaining_ms (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_timer_dispose (GObject *object)
{
  pierre_member_dispose (&PIERRE_TIMER (object)->member);

  G_OBJECT_CLASS (pierre_timer_parent_class)->dispose (object);
}

static void
pierre_timer_class_init (PierreTimerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamSpec **props = pierre_timer_props;

  object_class->get_property = pierre_timer_get_property;
  object_class->set_property = pierre_timer_set_property;
  object_class->dispose = pierre_timer_dispose;

  /* A construct property is set first, so it cannot shift a remaining-ms given beside it. */

  /**
   * PierreTimer:duration-ms:
   *
   * The length of the countdown. A change keeps the time already elapsed.
   *
   * A duration of 0 finishes on the next tick, and if repeating, once per tick.
   */
  props[PIERRE_TIMER_PROP_DURATION_MS] =
      g_param_spec_double ("duration-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_DURATION_MS, PIERRE_PARAM_READWRITE | G_PARAM_CONSTRUCT);

  /**
   * PierreTimer:mode:
   *
   * Whether the timer stops or wraps when it runs out. A change does not re-arm a finished timer.
   */
  props[PIERRE_TIMER_PROP_MODE] = g_param_spec_enum (
      "mode", NULL, NULL, PIERRE_TYPE_TIMER_MODE, PIERRE_TIMER_MODE_ONCE, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimer:paused:
   *
   * Whether time passes the timer by.
   */
  props[PIERRE_TIMER_PROP_PAUSED] =
      g_param_spec_boolean ("paused", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimer:notify-progress:
   *
   * Whether a timeline notifies [property@Timer:remaining-ms] and [property@Timer:fraction] as
   * they move. That costs a little on every advance. A tick by hand always notifies them.
   */
  props[PIERRE_TIMER_PROP_NOTIFY_PROGRESS] =
      g_param_spec_boolean ("notify-progress", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimer:remaining-ms:
   *
   * The time left. It may be set to more than the duration, and setting it re-arms a finished
   * timer.
   */
  props[PIERRE_TIMER_PROP_REMAINING_MS] =
      g_param_spec_double ("remaining-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_DURATION_MS, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimer:fraction:
   *
   * How much of the duration has elapsed: 0 at the start, and 1 at the end.
   */
  props[PIERRE_TIMER_PROP_FRACTION] =
      g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreTimer:finished:
   *
   * Whether the timer has run out and stopped. A repeating timer never does.
   */
  props[PIERRE_TIMER_PROP_FINISHED] =
      g_param_spec_boolean ("finished", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, PIERRE_TIMER_N_PROPS, props);

  /**
   * PierreTimer::timeout:
   * @self: the timer
   *
   * Emitted once for a tick in which the timer finished, and on a timeline once for each period.
   * See [method@Timer.get_times_finished] and [method@Timer.get_late_ms].
   */
  pierre_timer_timeout_signal = g_signal_new (
      "timeout", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pierre_timer_init (PierreTimer *self)
{
  self->member.funcs = &pierre_timer_member_funcs;
  self->duration_ms = PIERRE_DEFAULT_DURATION_MS;
  self->shown_remaining_ms = self->duration_ms;
  pierre_timer_count_from (self, pierre_time_from_ms (self->duration_ms));
}

/**
 * pierre_timer_new:
 * @duration_ms: the length of the countdown
 * @mode: whether to stop or wrap at its end
 *
 * Creates a timer with its whole duration ahead.
 *
 * Returns: (transfer full): the new timer
 */
PierreTimer *
pierre_timer_new (double duration_ms, PierreTimerMode mode)
{
  PierreTimer *self = g_object_new (PIERRE_TYPE_TIMER, NULL);

  pierre_timer_set_duration_ms (self, duration_ms);
  pierre_timer_set_mode (self, mode);

  return self;
}

/**
 * pierre_timer_get_times_finished:
 * @self: a timer
 *
 * Gets how many periods the current timeout stands for.
 *
 * Returns: the count in a [signal@Timer::timeout] handler, and 0 elsewhere
 */
guint
pierre_timer_get_times_finished (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->times_finished;
}

/**
 * pierre_timer_get_late_ms:
 * @self: a timer
 *
 * Gets how long before the end of this tick the timer first finished.
 *
 * Returns: the lateness in a [signal@Timer::timeout] handler, and 0 elsewhere
 */
double
pierre_timer_get_late_ms (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->late_ms;
}

/**
 * pierre_timer_get_duration_ms:
 * @self: a timer
 *
 * Gets [property@Timer:duration-ms].
 *
 * Returns: the length of the countdown
 */
double
pierre_timer_get_duration_ms (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->duration_ms;
}

/**
 * pierre_timer_set_duration_ms:
 * @self: a timer
 * @duration_ms: the length of the countdown
 *
 * Sets [property@Timer:duration-ms].
 */
void
pierre_timer_set_duration_ms (PierreTimer *self, double duration_ms)
{
  PierreTime limit = pierre_time_from_ms (PIERRE_MAX_DURATION_MS);
  PierreTime elapsed, remaining;

  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (!PIERRE_CHECK_RANGE (duration_ms, 0, PIERRE_MAX_DURATION_MS) ||
      self->duration_ms == duration_ms)
    return;

  elapsed = pierre_time_subtract (pierre_time_from_ms (self->duration_ms),
                                  pierre_member_get_remaining (&self->member));
  remaining = pierre_time_subtract (pierre_time_from_ms (duration_ms), elapsed);
  remaining = pierre_time_max (pierre_time_min (remaining, limit), pierre_time_negate (limit));

  g_object_ref (self);
  self->duration_ms = duration_ms;
  pierre_timer_set_progress (self, self->finished ? PIERRE_TIME_ZERO : remaining, self->finished);
  PIERRE_TIMER_NOTIFY (self, DURATION_MS);
  g_object_unref (self);
}

/**
 * pierre_timer_get_mode:
 * @self: a timer
 *
 * Gets [property@Timer:mode].
 *
 * Returns: whether to stop or wrap at the end
 */
PierreTimerMode
pierre_timer_get_mode (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->mode;
}

/**
 * pierre_timer_set_mode:
 * @self: a timer
 * @mode: whether to stop or wrap at the end
 *
 * Sets [property@Timer:mode].
 */
void
pierre_timer_set_mode (PierreTimer *self, PierreTimerMode mode)
{
  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (!PIERRE_CHECK_RANGE (mode, PIERRE_TIMER_MODE_ONCE, PIERRE_TIMER_MODE_REPEATING) ||
      self->mode == mode)
    return;

  self->mode = mode;
  PIERRE_TIMER_NOTIFY (self, MODE);
}

/**
 * pierre_timer_get_paused:
 * @self: a timer
 *
 * Gets [property@Timer:paused].
 *
 * Returns: whether the timer is paused
 */
gboolean
pierre_timer_get_paused (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), FALSE);

  return self->paused;
}

/**
 * pierre_timer_set_paused:
 * @self: a timer
 * @paused: whether the timer is paused
 *
 * Sets [property@Timer:paused].
 */
void
pierre_timer_set_paused (PierreTimer *self, gboolean paused)
{
  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (self->paused == !!paused)
    return;

  g_object_ref (self);
  self->paused = !!paused;
  pierre_timer_set_progress (self, pierre_member_get_remaining (&self->member), self->finished);
  PIERRE_TIMER_NOTIFY (self, PAUSED);
  g_object_unref (self);
}

/**
 * pierre_timer_get_notify_progress:
 * @self: a timer
 *
 * Gets [property@Timer:notify-progress].
 *
 * Returns: whether a timeline notifies progress
 */
gboolean
pierre_timer_get_notify_progress (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), FALSE);

  return self->notify_progress;
}

/**
 * pierre_timer_set_notify_progress:
 * @self: a timer
 * @notify_progress: whether a timeline notifies progress
 *
 * Sets [property@Timer:notify-progress].
 */
void
pierre_timer_set_notify_progress (PierreTimer *self, gboolean notify_progress)
{
  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (self->notify_progress == !!notify_progress)
    return;

  self->notify_progress = !!notify_progress;
  pierre_member_changed (&self->member);
  PIERRE_TIMER_NOTIFY (self, NOTIFY_PROGRESS);
}

/**
 * pierre_timer_get_remaining_ms:
 * @self: a timer
 *
 * Gets [property@Timer:remaining-ms].
 *
 * Returns: the time left
 */
double
pierre_timer_get_remaining_ms (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return pierre_time_to_positive_ms (pierre_member_get_remaining (&self->member));
}

/**
 * pierre_timer_set_remaining_ms:
 * @self: a timer
 * @remaining_ms: the time left
 *
 * Sets [property@Timer:remaining-ms].
 */
void
pierre_timer_set_remaining_ms (PierreTimer *self, double remaining_ms)
{
  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (PIERRE_CHECK_RANGE (remaining_ms, 0, PIERRE_MAX_DURATION_MS))
    pierre_timer_set_progress (self, pierre_time_from_ms (remaining_ms), FALSE);
}

/**
 * pierre_timer_get_finished:
 * @self: a timer
 *
 * Gets [property@Timer:finished].
 *
 * Returns: whether @self has run out and stopped
 */
gboolean
pierre_timer_get_finished (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), FALSE);

  return self->finished;
}

/**
 * pierre_timer_get_fraction:
 * @self: a timer
 *
 * Gets [property@Timer:fraction].
 *
 * Returns: how much of the duration has elapsed, from 0 to 1
 */
double
pierre_timer_get_fraction (PierreTimer *self)
{
  double remaining_ms;

  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  remaining_ms = pierre_timer_get_remaining_ms (self);

  if (remaining_ms == 0)
    return 1;

  return remaining_ms < self->duration_ms ? (self->duration_ms - remaining_ms) / self->duration_ms
                                          : 0;
}

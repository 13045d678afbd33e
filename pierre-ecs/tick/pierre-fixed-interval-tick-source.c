/* SPDX-License-Identifier: MIT */

#include "pierre-fixed-interval-tick-source.h"

#include "base/pierre-alarm-private.h"
#include "base/pierre-check-private.h"
#include "pierre-missed-mode-private.h"
#include "pierre-tick-source-private.h"

/**
 * PierreFixedIntervalTickSource:
 *
 * A source that ticks at a steady rate on the main loop, without drift.
 *
 * Ticks are due 1, 2, 3… intervals after [method@TickSource.start]. Each carries
 * [property@FixedIntervalTickSource:interval-ms] as its delta, however late it comes.
 *
 * It is built on `g_timeout_add()`: each tick is dispatched by a GLib timeout. A repeating timeout
 * counts from each call, and so runs slow. These come once, and each is aimed at the very time that
 * its tick is due.
 *
 * If the main loop was busy when a tick fell due, that tick comes as soon as it can, and
 * [property@FixedIntervalTickSource:missed-mode] says what becomes of the ticks that fell due
 * after it. Drawing and idle callbacks get their turn however slow the handlers are, and however
 * many sources there are. On Linux its time stands still while the machine is suspended. On
 * Windows a suspend is like a busy main loop.
 *
 * It runs on the main context that was the thread's default when it was started, and holds a
 * reference to itself until it is stopped.
 *
 * ```python
 * source = Pierre.FixedIntervalTickSource.new(1000 / 30)
 * source.connect("tick", lambda _, info: world.step(info.get_delta_ms()))
 * source.start()
 * ```
 */

/* No mode catches up with a tick that is later than this. */
#define MAX_OVERDUE_MS 100

struct _PierreFixedIntervalTickSource
{
  PierreTickSource parent_instance;

  double interval_ms;
  PierreMissedMode missed_mode;
  gboolean paused;

  PierreAlarm *alarm; /* while it is running */

  /* The running time that no tick has carried: a tick may yet carry what was waited, as of
   * read_at_us, and none will carry what was dropped. */
  PierreTime waited;
  PierreTime dropped;
  gint64 read_at_us;
  gboolean keeps_waited; /* the next start goes on with the interval */
};

enum
{
  PROP_INTERVAL_MS = 1,
  PROP_PAUSED,
  PROP_MISSED_MODE,
  PROP_DROPPED_MS,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (PierreFixedIntervalTickSource,
                     pierre_fixed_interval_tick_source,
                     PIERRE_TYPE_TICK_SOURCE)

static PierreTime
get_waited_at (PierreFixedIntervalTickSource *self, gint64 now_us)
{
  if (self->alarm == NULL || self->paused)
    return self->waited;

  return pierre_time_add (self->waited,
                          pierre_time_from_ms ((double) (now_us - self->read_at_us) / 1000));
}

static void
read_clock (PierreFixedIntervalTickSource *self)
{
  gint64 now_us = pierre_tick_source_read_us ((PierreTickSource *) self);

  self->waited = get_waited_at (self, now_us);
  self->read_at_us = now_us;
}

/* The alarm calls g_timeout_add_full() for this deadline, once none on its main context is earlier. */
static void
aim (PierreFixedIntervalTickSource *self)
{
  PierreTime wait = pierre_time_subtract (pierre_time_from_ms (self->interval_ms), self->waited);

  if (self->alarm == NULL)
    return;

  if (self->paused)
    pierre_alarm_unset (self->alarm);
  else
    pierre_alarm_set (self->alarm, self->read_at_us + pierre_time_round_up_to_us (wait));
}

/* Moves @time from what was waited to what was dropped, and returns whether that was any. */
static gboolean
drop (PierreFixedIntervalTickSource *self, PierreTime time)
{
  if (pierre_time_is_reached (time))
    return FALSE;

  self->waited = pierre_time_subtract (self->waited, time);
  self->dropped = pierre_time_add (self->dropped, time);

  return TRUE;
}

/* How much to drop after a tick that is @late. */
static PierreTime
get_missed (PierreFixedIntervalTickSource *self, PierreTime late)
{
  PierreTime interval = pierre_time_from_ms (self->interval_ms);
  PierreTime beyond_limit = pierre_time_subtract (late, pierre_time_from_ms (MAX_OVERDUE_MS));

  if (self->missed_mode == PIERRE_MISSED_MODE_CATCH_UP ||
      (self->missed_mode == PIERRE_MISSED_MODE_AUTO && pierre_time_is_reached (beyond_limit)))
    return pierre_missed_mode_get_dropped (PIERRE_MISSED_MODE_SKIP, beyond_limit, interval);

  return pierre_missed_mode_get_dropped (self->missed_mode, late, interval);
}

static void
tick_if_due (PierreFixedIntervalTickSource *self)
{
  PierreTime interval = pierre_time_from_ms (self->interval_ms);
  gboolean dropped;

  read_clock (self);

  if (!pierre_time_is_reached_by (interval, self->waited))
    return;

  self->waited = pierre_time_subtract (self->waited, interval);
  dropped = drop (self, get_missed (self, self->waited));

  pierre_tick_source_emit_unchecked (PIERRE_TICK_SOURCE (self), PIERRE_TICK_KIND_FIXED,
                                     self->interval_ms);

  if (dropped)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_DROPPED_MS]);
}

static void
on_alarm (gpointer data)
{
  g_autoptr (PierreFixedIntervalTickSource) self = g_object_ref (data);

  if (pierre_tick_source_is_emitting (PIERRE_TICK_SOURCE (self)))
    {
      pierre_alarm_snooze (self->alarm);
      return;
    }

  tick_if_due (self);
  aim (self);
}

/* The clock has just been read. */
static void
begin_interval (PierreFixedIntervalTickSource *self)
{
  gboolean dropped = drop (self, self->waited);

  aim (self);

  if (dropped)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_DROPPED_MS]);
}

static void
pierre_fixed_interval_tick_source_start (PierreTickSource *source)
{
  PierreFixedIntervalTickSource *self = PIERRE_FIXED_INTERVAL_TICK_SOURCE (source);
  GMainContext *context = pierre_tick_source_get_context (source);

  read_clock (self);
  self->alarm = pierre_alarm_new_on_timeouts (context, on_alarm, self);

  if (self->keeps_waited)
    {
      self->keeps_waited = FALSE;
      aim (self);
    }
  else
    {
      begin_interval (self);
    }
}

static void
pierre_fixed_interval_tick_source_stop (PierreTickSource *source)
{
  PierreFixedIntervalTickSource *self = PIERRE_FIXED_INTERVAL_TICK_SOURCE (source);

  read_clock (self);
  g_clear_pointer (&self->alarm, pierre_alarm_free);
}

static PierreInterval
read_interval (PierreTickSource *source)
{
  PierreFixedIntervalTickSource *self = (PierreFixedIntervalTickSource *) source;

  return (PierreInterval){ self->interval_ms, self->paused, self->dropped,
                           get_waited_at (self, pierre_tick_source_read_us (source)) };
}

static void
keep_waited (PierreTickSource *source)
{
  PIERRE_FIXED_INTERVAL_TICK_SOURCE (source)->keeps_waited = TRUE;
}

static void
explain (PierreTickSource *source, PierreDescription *description)
{
  PierreFixedIntervalTickSource *self = PIERRE_FIXED_INTERVAL_TICK_SOURCE (source);
  double late_ms = pierre_time_to_ms (read_interval (source).waited) - self->interval_ms;

  if (self->paused)
    pierre_description_add_cause (description, "is paused");
  else if (self->alarm != NULL && late_ms > MAX_OVERDUE_MS)
    pierre_description_add_cause (description, "is overdue by " PIERRE_MS, late_ms);
}

static void
pierre_fixed_interval_tick_source_get_property (GObject *object,
                                                guint prop_id,
                                                GValue *value,
                                                GParamSpec *pspec)
{
  PierreFixedIntervalTickSource *self = PIERRE_FIXED_INTERVAL_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_INTERVAL_MS:
      g_value_set_double (value, self->interval_ms);
      break;
    case PROP_PAUSED:
      g_value_set_boolean (value, self->paused);
      break;
    case PROP_MISSED_MODE:
      g_value_set_enum (value, (int) self->missed_mode);
      break;
    case PROP_DROPPED_MS:
      g_value_set_double (value, pierre_fixed_interval_tick_source_get_dropped_ms (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_fixed_interval_tick_source_set_property (GObject *object,
                                                guint prop_id,
                                                const GValue *value,
                                                GParamSpec *pspec)
{
  PierreFixedIntervalTickSource *self = PIERRE_FIXED_INTERVAL_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_INTERVAL_MS:
      pierre_fixed_interval_tick_source_set_interval_ms (self, g_value_get_double (value));
      break;
    case PROP_PAUSED:
      pierre_fixed_interval_tick_source_set_paused (self, g_value_get_boolean (value));
      break;
    case PROP_MISSED_MODE:
      pierre_fixed_interval_tick_source_set_missed_mode (self, g_value_get_enum (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_fixed_interval_tick_source_class_init (PierreFixedIntervalTickSourceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);

  object_class->get_property = pierre_fixed_interval_tick_source_get_property;
  object_class->set_property = pierre_fixed_interval_tick_source_set_property;

  source_class->start = pierre_fixed_interval_tick_source_start;
  source_class->stop = pierre_fixed_interval_tick_source_stop;

  /**
   * PierreFixedIntervalTickSource:interval-ms:
   *
   * The time between ticks, at least 0.001.
   *
   * It can change while the source runs: the time already waited counts towards the new interval.
   * If that is enough, one tick follows at once.
   */
  props[PROP_INTERVAL_MS] =
      g_param_spec_double ("interval-ms", NULL, NULL, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_STEP_MS, PIERRE_PARAM_READWRITE);

  /**
   * PierreFixedIntervalTickSource:paused:
   *
   * Whether time stands still. A paused source does not wake the main loop. When it is resumed it
   * waits only for the rest of the interval, whereas one that is stopped and started waits for a
   * whole interval.
   */
  props[PROP_PAUSED] = g_param_spec_boolean ("paused", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreFixedIntervalTickSource:missed-mode:
   *
   * What follows a tick that came late.
   *
   * With the default, [enum@Pierre.MissedMode.AUTO], a tick that is at most 100 ms late is followed
   * at once by those that are already due, so a hitch costs no time. After a later one they are
   * dropped. [enum@Pierre.MissedMode.CATCH_UP] then drops only those that are themselves more than
   * 100 ms overdue. Choose one of the other two if two ticks in quick succession would do harm.
   *
   * A dropped tick takes no number.
   *
   * Since: 1.1
   */
  props[PROP_MISSED_MODE] = g_param_spec_enum ("missed-mode", NULL, NULL, PIERRE_TYPE_MISSED_MODE,
                                               PIERRE_MISSED_MODE_AUTO, PIERRE_PARAM_READWRITE);

  /**
   * PierreFixedIntervalTickSource:dropped-ms:
   *
   * The total time that the source has run, unpaused, which no tick has carried or will carry.
   *
   * It grows when ticks are dropped or delayed after a late one, and is up to date in the handlers
   * of that late tick. It also grows by the time already waited that is thrown away by
   * [method@FixedIntervalTickSource.restart], by starting again after a stop, or by shortening the
   * interval.
   *
   * Since: 1.1
   */
  props[PROP_DROPPED_MS] =
      g_param_spec_double ("dropped-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_fixed_interval_tick_source_init (PierreFixedIntervalTickSource *self)
{
  self->interval_ms = PIERRE_DEFAULT_STEP_MS;
  self->missed_mode = PIERRE_MISSED_MODE_AUTO;
  pierre_tick_source_init_self_ticking (
      PIERRE_TICK_SOURCE (self),
      (PierreSourceHooks){ .disposed = pierre_fixed_interval_tick_source_stop,
                           .explain = explain,
                           .read_interval = read_interval,
                           .keep_waited = keep_waited });
}

/**
 * pierre_fixed_interval_tick_source_new:
 * @interval_ms: the time between ticks
 *
 * Creates a source that is not yet running.
 *
 * Returns: (transfer full): the new source
 */
PierreFixedIntervalTickSource *
pierre_fixed_interval_tick_source_new (double interval_ms)
{
  PierreFixedIntervalTickSource *self = g_object_new (PIERRE_TYPE_FIXED_INTERVAL_TICK_SOURCE, NULL);

  pierre_fixed_interval_tick_source_set_interval_ms (self, interval_ms);

  return self;
}

/**
 * pierre_fixed_interval_tick_source_get_interval_ms:
 * @self: a fixed-interval source
 *
 * Gets [property@FixedIntervalTickSource:interval-ms].
 *
 * Returns: the time between ticks
 */
double
pierre_fixed_interval_tick_source_get_interval_ms (PierreFixedIntervalTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self), 0);

  return self->interval_ms;
}

/**
 * pierre_fixed_interval_tick_source_set_interval_ms:
 * @self: a fixed-interval source
 * @interval_ms: the time between ticks
 *
 * Sets [property@FixedIntervalTickSource:interval-ms].
 */
void
pierre_fixed_interval_tick_source_set_interval_ms (PierreFixedIntervalTickSource *self,
                                                   double interval_ms)
{
  PierreTime not_overdue;
  gboolean dropped;

  g_return_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self));

  if (!PIERRE_CHECK_RANGE (interval_ms, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS) ||
      self->interval_ms == interval_ms)
    return;

  read_clock (self);

  /* A long wait must not be cut up into a burst of the new, shorter intervals. */
  not_overdue = pierre_time_min (self->waited, pierre_time_from_ms (self->interval_ms));
  dropped = drop (self, pierre_time_subtract (not_overdue, pierre_time_from_ms (interval_ms)));
  self->interval_ms = interval_ms;
  aim (self);

  g_object_freeze_notify (G_OBJECT (self));
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_INTERVAL_MS]);

  if (dropped)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_DROPPED_MS]);

  g_object_thaw_notify (G_OBJECT (self));
}

/**
 * pierre_fixed_interval_tick_source_get_paused:
 * @self: a fixed-interval source
 *
 * Gets [property@FixedIntervalTickSource:paused].
 *
 * Returns: whether @self is paused
 */
gboolean
pierre_fixed_interval_tick_source_get_paused (PierreFixedIntervalTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self), FALSE);

  return self->paused;
}

/**
 * pierre_fixed_interval_tick_source_set_paused:
 * @self: a fixed-interval source
 * @paused: whether to pause
 *
 * Sets [property@FixedIntervalTickSource:paused].
 */
void
pierre_fixed_interval_tick_source_set_paused (PierreFixedIntervalTickSource *self, gboolean paused)
{
  g_return_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self));

  if (self->paused == !!paused)
    return;

  read_clock (self);
  self->paused = !!paused;

  aim (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PAUSED]);
}

/**
 * pierre_fixed_interval_tick_source_get_missed_mode:
 * @self: a fixed-interval source
 *
 * Gets [property@FixedIntervalTickSource:missed-mode].
 *
 * Returns: what follows a late tick
 *
 * Since: 1.1
 */
PierreMissedMode
pierre_fixed_interval_tick_source_get_missed_mode (PierreFixedIntervalTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self), PIERRE_MISSED_MODE_AUTO);

  return self->missed_mode;
}

/**
 * pierre_fixed_interval_tick_source_set_missed_mode:
 * @self: a fixed-interval source
 * @missed_mode: what follows a late tick
 *
 * Sets [property@FixedIntervalTickSource:missed-mode].
 *
 * Since: 1.1
 */
void
pierre_fixed_interval_tick_source_set_missed_mode (PierreFixedIntervalTickSource *self,
                                                   PierreMissedMode missed_mode)
{
  g_return_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self));

  if (!PIERRE_CHECK_RANGE (missed_mode, PIERRE_MISSED_MODE_CATCH_UP, PIERRE_MISSED_MODE_AUTO) ||
      self->missed_mode == missed_mode)
    return;

  self->missed_mode = missed_mode;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MISSED_MODE]);
}

/**
 * pierre_fixed_interval_tick_source_get_dropped_ms:
 * @self: a fixed-interval source
 *
 * Gets [property@FixedIntervalTickSource:dropped-ms].
 *
 * Returns: the running time that no tick has carried or will carry
 *
 * Since: 1.1
 */
double
pierre_fixed_interval_tick_source_get_dropped_ms (PierreFixedIntervalTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self), 0);

  return pierre_time_to_ms (self->dropped);
}

/**
 * pierre_fixed_interval_tick_source_restart:
 * @self: a fixed-interval source
 *
 * Begins the interval afresh, so that the next tick comes a whole interval from now.
 *
 * A stopped source is started. A paused one stays paused, and waits for a whole interval once it
 * is resumed.
 *
 * Since: 1.1
 */
void
pierre_fixed_interval_tick_source_restart (PierreFixedIntervalTickSource *self)
{
  g_return_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self));

  if (self->alarm == NULL)
    {
      pierre_tick_source_start (PIERRE_TICK_SOURCE (self));
      return;
    }

  read_clock (self);
  begin_interval (self);
}

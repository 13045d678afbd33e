/* SPDX-License-Identifier: MIT */

#include "pierre-fixed-interval-tick-source.h"

#include <math.h>

#include "pierre-check-private.h"
#include "pierre-tick-source-private.h"
#include "pierre-time-private.h"

/**
 * PierreFixedIntervalTickSource:
 *
 * A source that ticks at a steady rate on the main loop, without drift.
 *
 * Ticks are due 1, 2, 3… intervals after [method@TickSource.start], and each carries the nominal
 * interval. A late tick is delivered at once. Further ticks that are more than 100 ms overdue are
 * skipped and take no number, so a stall ends in no burst. A handler that is slower than the
 * interval leaves room for drawing and for idle callbacks.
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

#define MAX_OVERDUE_MS 100

/* How long handlers may run back to back before the rest of the main loop gets a turn, and the
 * longest that turn may hold up the next tick. */
#define MAX_BUSY_MS 4
#define MAX_YIELD_MS 25

struct _PierreFixedIntervalTickSource
{
  PierreTickSource parent_instance;

  double interval_ms;
  gboolean paused;

  /* Set while running. */
  PierreTickSource *keep_alive;
  GMainContext *context;

  guint timeout_id;
  guint yield_id;

  /* The running time since the last tick was due, as of read_at_us. */
  PierreTime waited;
  gint64 read_at_us;

  /* The time spent in handlers since the source last waited. */
  gint64 busy_us;
};

enum
{
  PROP_INTERVAL_MS = 1,
  PROP_PAUSED,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (PierreFixedIntervalTickSource,
                     pierre_fixed_interval_tick_source,
                     PIERRE_TYPE_TICK_SOURCE)

static gboolean on_timeout (gpointer data);

static gboolean
is_counting (PierreFixedIntervalTickSource *self)
{
  return self->context != NULL && !self->paused;
}

static void
read_clock (PierreFixedIntervalTickSource *self)
{
  gint64 now_us = g_get_monotonic_time ();

  if (is_counting (self))
    self->waited = pierre_time_add (
        self->waited, pierre_time_from_ms ((double) (now_us - self->read_at_us) / 1000));

  self->read_at_us = now_us;
}

static guint
add_timeout (PierreFixedIntervalTickSource *self, int priority, guint wait_ms, GSourceFunc callback)
{
  g_autoptr (GSource) timeout = NULL;

  if (self->context == g_main_context_default ())
    return g_timeout_add_full (priority, wait_ms, callback, self, NULL);

  timeout = g_timeout_source_new (wait_ms);
  g_source_set_priority (timeout, priority);
  g_source_set_callback (timeout, callback, self, NULL);

  return g_source_attach (timeout, self->context);
}

static void
clear_timeout (PierreFixedIntervalTickSource *self, guint *id)
{
  if (*id != 0)
    g_source_destroy (g_main_context_find_source_by_id (self->context, *id));

  *id = 0;
}

static void
disarm (PierreFixedIntervalTickSource *self)
{
  clear_timeout (self, &self->timeout_id);
  clear_timeout (self, &self->yield_id);
}

/* At the default priority a slow handler starves drawing, and at the idle one slow drawing starves
 * the ticks. So tick once the loop is idle, or else after a fair share of time. */
static gboolean
begin_yield (gpointer data)
{
  PierreFixedIntervalTickSource *self = data;
  guint share_ms = (guint) MIN (self->busy_us / 1000, MAX_YIELD_MS);

  disarm (self);
  self->yield_id = add_timeout (self, G_PRIORITY_DEFAULT_IDLE, 1, on_timeout);
  self->timeout_id = add_timeout (self, G_PRIORITY_DEFAULT, share_ms, on_timeout);
  self->busy_us = 0;

  return G_SOURCE_REMOVE;
}

/* A repeating timeout counts from each dispatch, and so runs slow. This one is aimed afresh at
 * every deadline. */
static void
arm (PierreFixedIntervalTickSource *self)
{
  double wait_ms;

  disarm (self);

  /* While a tick is out, a nested main loop must not bring another. */
  if (!is_counting (self) || pierre_tick_source_is_emitting (PIERRE_TICK_SOURCE (self)))
    return;

  wait_ms = ceil (self->interval_ms - pierre_time_to_ms (self->waited));

  if (wait_ms > 0)
    self->busy_us = 0;

  /* A yield begins after other work of this priority, or a second slow source would use it up. */
  if (self->busy_us >= MAX_BUSY_MS * G_TIME_SPAN_MILLISECOND)
    {
      self->yield_id = add_timeout (self, G_PRIORITY_DEFAULT + 1, 0, begin_yield);
      wait_ms = MAX_OVERDUE_MS;
    }

  self->timeout_id =
      add_timeout (self, G_PRIORITY_DEFAULT, (guint) CLAMP (wait_ms, 0, G_MAXINT), on_timeout);
}

/* Takes the tick that is due, if one is, and skips those behind it that are too far overdue. */
static gboolean
take_tick (PierreFixedIntervalTickSource *self)
{
  PierreTime interval = pierre_time_from_ms (self->interval_ms);
  PierreTime allowance = pierre_time_from_ms (MAX_OVERDUE_MS);
  PierreTime excess;

  if (!pierre_time_is_reached_by (interval, self->waited))
    return FALSE;

  excess = pierre_time_subtract (pierre_time_subtract (self->waited, interval), allowance);
  pierre_time_take_periods (&excess, interval);
  self->waited = pierre_time_add (excess, allowance);

  return TRUE;
}

static gboolean
on_timeout (gpointer data)
{
  g_autoptr (PierreFixedIntervalTickSource) self = g_object_ref (data);
  PierreTickSource *source = data;

  disarm (self);
  read_clock (self);

  if (take_tick (self))
    {
      gint64 began_us = self->read_at_us;

      pierre_tick_source_emit_unchecked (source, PIERRE_TICK_KIND_FIXED, self->interval_ms);
      read_clock (self);
      self->busy_us += self->read_at_us - began_us;
    }

  arm (self);

  return G_SOURCE_REMOVE;
}

static void
pierre_fixed_interval_tick_source_start (PierreTickSource *source)
{
  PierreFixedIntervalTickSource *self = PIERRE_FIXED_INTERVAL_TICK_SOURCE (source);

  /* A script's garbage collector would otherwise silence a source that nothing refers to. */
  self->keep_alive = g_object_ref (source);
  self->context = g_main_context_ref_thread_default ();
  self->waited = PIERRE_TIME_ZERO;
  self->read_at_us = g_get_monotonic_time ();
  self->busy_us = 0;

  arm (self);
}

static void
pierre_fixed_interval_tick_source_stop (PierreTickSource *source)
{
  PierreFixedIntervalTickSource *self = PIERRE_FIXED_INTERVAL_TICK_SOURCE (source);

  disarm (self);
  g_clear_pointer (&self->context, g_main_context_unref);
  g_clear_object (&self->keep_alive);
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
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_fixed_interval_tick_source_dispose (GObject *object)
{
  pierre_fixed_interval_tick_source_stop (PIERRE_TICK_SOURCE (object));

  G_OBJECT_CLASS (pierre_fixed_interval_tick_source_parent_class)->dispose (object);
}

static void
pierre_fixed_interval_tick_source_class_init (PierreFixedIntervalTickSourceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);

  object_class->get_property = pierre_fixed_interval_tick_source_get_property;
  object_class->set_property = pierre_fixed_interval_tick_source_set_property;
  object_class->dispose = pierre_fixed_interval_tick_source_dispose;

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
   * Whether time stands still. A pause makes no wake-ups, and keeps the part of an interval
   * already waited, which stopping forgets.
   */
  props[PROP_PAUSED] = g_param_spec_boolean ("paused", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_fixed_interval_tick_source_init (PierreFixedIntervalTickSource *self)
{
  self->interval_ms = PIERRE_DEFAULT_STEP_MS;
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
  double overdue_ms;

  g_return_if_fail (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (self));

  if (!PIERRE_CHECK_RANGE (interval_ms, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS) ||
      self->interval_ms == interval_ms)
    return;

  read_clock (self);

  /* A long wait must not be cut up into a burst of the new, shorter intervals. */
  overdue_ms = MAX (pierre_time_to_ms (self->waited) - self->interval_ms, 0);
  self->waited = pierre_time_min (self->waited, pierre_time_from_ms (interval_ms + overdue_ms));
  self->interval_ms = interval_ms;

  arm (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_INTERVAL_MS]);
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

  arm (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PAUSED]);
}

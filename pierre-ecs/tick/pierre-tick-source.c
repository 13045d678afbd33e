/* SPDX-License-Identifier: MIT */

#include "pierre-tick-source-private.h"

#include "pierre-check-private.h"
#include "pierre-tick-info-private.h"

/**
 * PierreTickSource:
 *
 * Says when a tick happens, and how much time it carries.
 *
 * Connect to [signal@TickSource::tick], then call [method@TickSource.start]. A source runs until
 * it is stopped, whether or not any handler is left.
 *
 * To make a source of your own, override [vfunc@TickSource.start] and [vfunc@TickSource.stop],
 * and call [method@TickSource.emit_tick] in between:
 *
 * ```python
 * class Beats(Pierre.TickSource):
 *     def do_start(self):
 *         self.handler = metronome.connect("beat", self.on_beat)
 *
 *     def do_stop(self):
 *         metronome.disconnect(self.handler)
 *
 *     def on_beat(self, metronome):
 *         self.emit_tick(Pierre.TickKind.FIXED, 500)
 * ```
 */

typedef struct
{
  PierreTickInfo *info;
  gint64 tick_number;
  gboolean running;
  gboolean emitting;
} PierreTickSourcePrivate;

enum
{
  PROP_RUNNING = 1,
  PROP_TICK_NUMBER,
  N_PROPS
};

static GParamSpec *props[N_PROPS];
static guint tick_signal;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (PierreTickSource, pierre_tick_source, G_TYPE_OBJECT)

static void
set_running (PierreTickSource *self, gboolean running)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);
  PierreTickSourceClass *klass = PIERRE_TICK_SOURCE_GET_CLASS (self);

  if (priv->running == running)
    return;

  g_object_ref (self);

  priv->running = running;
  (running ? klass->start : klass->stop) (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_RUNNING]);

  g_object_unref (self);
}

gboolean
pierre_tick_source_is_emitting (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return priv->emitting;
}

void
pierre_tick_source_set_tick_number (PierreTickSource *self, gint64 tick_number)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  if (priv->tick_number == tick_number)
    return;

  priv->tick_number = tick_number;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_TICK_NUMBER]);
}

/* The caller holds a reference. */
void
pierre_tick_source_emit_unchecked (PierreTickSource *self, PierreTickKind kind, double delta_ms)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  priv->tick_number += priv->tick_number < G_MAXINT64;
  pierre_tick_info_renew (&priv->info, kind, delta_ms, priv->tick_number);

  priv->emitting = TRUE;
  g_signal_emit (self, tick_signal, 0, priv->info);
  g_object_notify_by_pspec ((GObject *) self, props[PROP_TICK_NUMBER]);
  priv->emitting = FALSE;
}

/* Stands in for both vfuncs, so that a subclass can always chain up. */
static void
do_nothing (PierreTickSource *self)
{
}

static void
pierre_tick_source_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreTickSource *self = PIERRE_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_RUNNING:
      g_value_set_boolean (value, pierre_tick_source_get_running (self));
      break;
    case PROP_TICK_NUMBER:
      g_value_set_int64 (value, pierre_tick_source_get_tick_number (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_tick_source_dispose (GObject *object)
{
  PierreTickSourcePrivate *priv =
      pierre_tick_source_get_instance_private (PIERRE_TICK_SOURCE (object));

  /* Not by way of stop(): GJS refuses calls into a script from its garbage collector. */
  priv->running = FALSE;

  G_OBJECT_CLASS (pierre_tick_source_parent_class)->dispose (object);
}

static void
pierre_tick_source_finalize (GObject *object)
{
  PierreTickSourcePrivate *priv =
      pierre_tick_source_get_instance_private (PIERRE_TICK_SOURCE (object));

  g_clear_pointer (&priv->info, pierre_tick_info_unref);

  G_OBJECT_CLASS (pierre_tick_source_parent_class)->finalize (object);
}

static void
pierre_tick_source_class_init (PierreTickSourceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = pierre_tick_source_get_property;
  object_class->dispose = pierre_tick_source_dispose;
  object_class->finalize = pierre_tick_source_finalize;

  klass->start = do_nothing;
  klass->stop = do_nothing;

  /**
   * PierreTickSource:running:
   *
   * Whether the source has been started and not stopped. A pause does not change it.
   */
  props[PROP_RUNNING] = g_param_spec_boolean ("running", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  /**
   * PierreTickSource:tick-number:
   *
   * The number of the last tick emitted, or -1 before the first. Stopping does not reset it.
   */
  props[PROP_TICK_NUMBER] =
      g_param_spec_int64 ("tick-number", NULL, NULL, -1, G_MAXINT64, -1, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * PierreTickSource::tick:
   * @self: the source
   * @info: the tick
   *
   * Emitted for each tick. A handler may do anything to the source, except make it tick again.
   */
  tick_signal = pierre_tick_info_signal_new ("tick", klass, 0);
}

static void
pierre_tick_source_init (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  priv->tick_number = -1;
}

/**
 * pierre_tick_source_start: (virtual start)
 * @self: a tick source
 *
 * Starts @self, unless it is running already.
 */
void
pierre_tick_source_start (PierreTickSource *self)
{
  g_return_if_fail (PIERRE_IS_TICK_SOURCE (self));

  set_running (self, TRUE);
}

/**
 * pierre_tick_source_stop: (virtual stop)
 * @self: a tick source
 *
 * Stops @self, if it is running.
 */
void
pierre_tick_source_stop (PierreTickSource *self)
{
  g_return_if_fail (PIERRE_IS_TICK_SOURCE (self));

  set_running (self, FALSE);
}

/**
 * pierre_tick_source_get_running:
 * @self: a tick source
 *
 * Gets [property@TickSource:running].
 *
 * Returns: whether @self is running
 */
gboolean
pierre_tick_source_get_running (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  g_return_val_if_fail (PIERRE_IS_TICK_SOURCE (self), FALSE);

  return priv->running;
}

/**
 * pierre_tick_source_get_tick_number:
 * @self: a tick source
 *
 * Gets [property@TickSource:tick-number].
 *
 * Returns: the number of the last tick, or -1
 */
gint64
pierre_tick_source_get_tick_number (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  g_return_val_if_fail (PIERRE_IS_TICK_SOURCE (self), -1);

  return priv->tick_number;
}

/**
 * pierre_tick_source_emit_tick:
 * @self: a tick source
 * @kind: what the delta means
 * @delta_ms: the time that the tick carries; a discrete tick carries 0 whatever this says
 *
 * Numbers a tick and emits it. This is for subclasses.
 *
 * A delta that is negative or not finite emits nothing and takes no number.
 */
void
pierre_tick_source_emit_tick (PierreTickSource *self, PierreTickKind kind, double delta_ms)
{
  g_return_if_fail (PIERRE_IS_TICK_SOURCE (self));
  g_return_if_fail ((guint) kind <= PIERRE_TICK_KIND_VARIABLE);

  if (!PIERRE_CHECK_NOT_TICKING (pierre_tick_source_is_emitting (self)) ||
      !PIERRE_CHECK_DELTA (delta_ms))
    return;

  g_object_ref (self);
  pierre_tick_source_emit_unchecked (self, kind, kind == PIERRE_TICK_KIND_DISCRETE ? 0 : delta_ms);
  g_object_unref (self);
}

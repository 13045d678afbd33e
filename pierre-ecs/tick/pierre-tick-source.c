/* SPDX-License-Identifier: MIT */

#include "pierre-tick-source-private.h"

#include "base/pierre-check-private.h"
#include "pierre-tick-info-private.h"

/**
 * PierreTickSource:
 *
 * Says when a tick happens, and how much time it carries.
 *
 * Connect to [signal@TickSource::tick], then call [method@TickSource.start]. A source runs until
 * it is stopped, whether or not any handler is left.
 *
 * Any number of loops and runners may share a source. It runs while any of them needs it, and is
 * stopped when the last of them stops. It is also stopped while all that are left are paused,
 * unless you have called [method@TickSource.start] on it yourself.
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

/* The share by which a delta may differ from the clock, and still count as real time. */
#define REAL_TIME_TOLERANCE 0.1

typedef enum
{
  STATE_STOPPED,
  STATE_RESTING, /* stopped because its users are paused */
  STATE_RUNNING_FOR_USERS,
  STATE_RUNNING_FOR_APP, /* start() was called, so a user's pause leaves it running */
} State;

typedef struct
{
  State state;
  GMainContext *context; /* of the last start */
  PierreSourceHooks hooks;

  /* The loops and runners that have started and not stopped. */
  guint active_users;
  guint paused_users;

  double min_delta_ms; /* what one of the active users has asked for */

  gboolean keeps_alive; /* it holds a reference to itself while it is running */

  PierreTickInfo *info;
  PierreLastTick last_tick;
  gint64 tick_number;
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

/* For the instance init of a source that ticks by itself. It is kept alive while it runs, or a
 * script's garbage collector would silence one that nothing refers to. */
void
pierre_tick_source_init_self_ticking (PierreTickSource *self, PierreSourceHooks hooks)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  priv->keeps_alive = TRUE;
  priv->hooks = hooks;
}

static gboolean
is_running (State state)
{
  return state == STATE_RUNNING_FOR_USERS || state == STATE_RUNNING_FOR_APP;
}

/* Returns the least time that the next tick must carry to be of use, which may be infinite. It is 0
 * unless @self runs for a single user, since any other, and the app, want every tick. */
double
pierre_tick_source_get_min_delta_ms (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return priv->state == STATE_RUNNING_FOR_USERS && priv->active_users == 1 ? priv->min_delta_ms : 0;
}

/* For an active user. It holds until it is set again, or another user comes, or any goes. */
void
pierre_tick_source_set_min_delta_ms (PierreTickSource *self, double min_delta_ms)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  priv->min_delta_ms = min_delta_ms;

  if (priv->hooks.min_delta_changed != NULL)
    priv->hooks.min_delta_changed (self);
}

/* The caller holds a reference. */
static void
mark_state (PierreTickSource *self, State state)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);
  gboolean was_running = is_running (priv->state);

  priv->state = state;

  if (priv->keeps_alive && is_running (state) && !was_running)
    g_object_ref (self);
  else if (priv->keeps_alive && !is_running (state) && was_running)
    g_object_unref (self);
}

static void
set_state (PierreTickSource *self, State state)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);
  PierreTickSourceClass *klass = PIERRE_TICK_SOURCE_GET_CLASS (self);
  gboolean was_running = is_running (priv->state);

  g_object_ref (self);
  mark_state (self, state);

  if (was_running && !is_running (state))
    priv->last_tick.before_stops_us += pierre_tick_source_read_us (self) - priv->last_tick.at_us;

  if (is_running (state) != was_running)
    {
      (was_running ? klass->stop : klass->start) (self);
      g_object_notify_by_pspec (G_OBJECT (self), props[PROP_RUNNING]);
    }
  else if (state == STATE_STOPPED && priv->hooks.stopped_again != NULL)
    {
      priv->hooks.stopped_again (self);
    }
  else if (state == STATE_RUNNING_FOR_APP)
    {
      pierre_tick_source_set_min_delta_ms (self, 0);
    }

  g_object_unref (self);
}

/* Starts a source that is not running, under @context or else the thread's default one.
 *
 * A subclass from outside the library looks for its context in the thread's default, so @context
 * is made that. It cannot be while another thread is running it. */
static void
start_under (PierreTickSource *self, State state, GMainContext *context)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);
  g_autoptr (GMainContext) current = g_main_context_ref_thread_default ();
  g_autoptr (GMainContext) wanted = g_main_context_ref (context != NULL ? context : current);
  gboolean push = wanted != current && g_main_context_acquire (wanted);

  g_clear_pointer (&priv->context, g_main_context_unref);
  priv->context = g_main_context_ref (wanted);
  priv->last_tick.at_us = pierre_tick_source_read_us (self);

  if (push)
    g_main_context_push_thread_default (wanted);

  set_state (self, state);

  if (push)
    {
      g_main_context_pop_thread_default (wanted);
      g_main_context_release (wanted);
    }
}

/* Returns the main context that @self is being started under, or last was. It is NULL before the
 * first start. */
GMainContext *
pierre_tick_source_get_context (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return priv->context;
}

/* The context whose clocks @self is on. While it is stopped that is NULL, for the thread's default one,
 * which it would start under. */
GMainContext *
pierre_tick_source_get_clock_context (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return is_running (priv->state) ? priv->context : NULL;
}

/* Reads the clock that the ticks of @self go by, or last did. */
gint64
pierre_tick_source_read_us (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return pierre_clock_read_us (priv->context, priv->hooks.clock);
}

/* Changes what one user wants of @self, which the user keeps in @need, and starts or stops @self to
 * suit all its users. A start is under @context, or if that is NULL, the thread's default one. */
void
pierre_tick_source_set_need (PierreTickSource *self,
                             PierreSourceNeed *need,
                             PierreSourceNeed new_need,
                             GMainContext *context)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  if (*need == new_need)
    return;

  priv->active_users -= *need == PIERRE_SOURCE_NEEDED_NOW;
  priv->paused_users -= *need == PIERRE_SOURCE_NEEDED_LATER;
  *need = new_need;
  priv->active_users += *need == PIERRE_SOURCE_NEEDED_NOW;
  priv->paused_users += *need == PIERRE_SOURCE_NEEDED_LATER;

  if (new_need != PIERRE_SOURCE_NEEDED_NOW || priv->active_users > 1)
    pierre_tick_source_set_min_delta_ms (self, 0);

  if (new_need == PIERRE_SOURCE_NEEDED_NOW && !is_running (priv->state))
    start_under (self, STATE_RUNNING_FOR_USERS, context);
  else if (priv->active_users == 0 && priv->paused_users == 0 && priv->state != STATE_STOPPED)
    set_state (self, STATE_STOPPED);
  else if (priv->active_users == 0 && priv->state == STATE_RUNNING_FOR_USERS)
    set_state (self, STATE_RESTING);
}

/* Whether @self is stopped only until one of its users resumes. */
gboolean
pierre_tick_source_is_resting (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return priv->state == STATE_RESTING;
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

const PierreLastTick *
pierre_tick_source_get_last_tick (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return &priv->last_tick;
}

PierreInterval
pierre_tick_source_read_interval (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return priv->hooks.read_interval != NULL ? priv->hooks.read_interval (self)
                                           : (PierreInterval){ 0 };
}

/* For a source that is about to be started: it is to go on with its interval, if it has one. */
void
pierre_tick_source_keep_waited (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  if (priv->hooks.keep_waited != NULL)
    priv->hooks.keep_waited (self);
}

/* Whether its next tick of real time will carry what it has waited so far. */
gboolean
pierre_tick_source_keeps_wait (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  return is_running (priv->state) || priv->hooks.waits_across_stops;
}

/* How much real time a tick would carry if it came now. */
gint64
pierre_tick_source_measure_waited_us (PierreTickSource *self)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);
  gint64 waited_us = priv->hooks.waits_across_stops ? priv->last_tick.before_stops_us : 0;

  if (is_running (priv->state))
    waited_us += pierre_tick_source_read_us (self) - priv->last_tick.at_us;

  return waited_us;
}

/* The library's own sources that tick by themselves put real time in their variable ticks. Any other
 * may make its deltas up, as a test or a replay does, so its ticks count as real time only if the clock
 * agrees. */
static void
record_tick (PierreTickSourcePrivate *priv, PierreTickKind kind, double delta_ms)
{
  PierreLastTick *tick = &priv->last_tick;

  tick->serial++;
  tick->delta_ms = delta_ms;
  tick->is_real_time = FALSE;

  if (kind == PIERRE_TICK_KIND_VARIABLE)
    {
      gint64 now_us = pierre_clock_read_us (priv->context, priv->hooks.clock);
      double error_ms = fabs ((double) (now_us - tick->at_us) / 1000 - delta_ms);

      tick->at_us = now_us;
      tick->before_stops_us = 0;
      tick->is_real_time = priv->keeps_alive || error_ms < REAL_TIME_TOLERANCE * delta_ms;
    }
}

/* The caller holds a reference. */
void
pierre_tick_source_emit_unchecked (PierreTickSource *self, PierreTickKind kind, double delta_ms)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  priv->tick_number += priv->tick_number < G_MAXINT64;
  pierre_tick_info_renew (&priv->info, kind, delta_ms, priv->tick_number);
  record_tick (priv, kind, delta_ms);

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

void
pierre_tick_source_explain (PierreTickSource *self,
                            const char *role,
                            PierreDescription *description)
{
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);
  g_autofree char *subject = g_strdup_printf ("its %s, a %s,", role, G_OBJECT_TYPE_NAME (self));
  PierreDescription own = { .causes = description->causes, .subject = subject };

  if (PIERRE_TICK_SOURCE_GET_CLASS (self)->start == do_nothing)
    pierre_description_add_cause (&own, "ticks only by hand");
  else if (priv->state == STATE_RESTING)
    pierre_description_add_cause (&own, "is stopped while the loops on it are paused");
  else if (priv->state == STATE_STOPPED)
    pierre_description_add_cause (&own, priv->context != NULL ? "is stopped" : "was never started");
  else if (priv->hooks.clock != PIERRE_CLOCK_GLIB && pierre_clocks_stand_still (priv->context))
    pierre_description_add_cause (&own, "is on a test clock, and moves only with that");

  if (priv->hooks.explain != NULL)
    priv->hooks.explain (self, &own);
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
  PierreTickSource *self = PIERRE_TICK_SOURCE (object);
  PierreTickSourcePrivate *priv = pierre_tick_source_get_instance_private (self);

  /* Not by way of stop(): GJS refuses calls into a script from its garbage collector. */
  if (priv->hooks.disposed != NULL)
    priv->hooks.disposed (self);

  mark_state (self, STATE_STOPPED);

  G_OBJECT_CLASS (pierre_tick_source_parent_class)->dispose (object);
}

static void
pierre_tick_source_finalize (GObject *object)
{
  PierreTickSourcePrivate *priv =
      pierre_tick_source_get_instance_private (PIERRE_TICK_SOURCE (object));

  g_clear_pointer (&priv->context, g_main_context_unref);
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
   * Whether the source has been started and not stopped. A source or a loop that is itself paused is
   * still running, but a source is stopped while all the loops that started it are paused.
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
  priv->hooks.clock = PIERRE_CLOCK_GLIB; /* an app's own source has no other */
}

/**
 * pierre_tick_source_start: (virtual start)
 * @self: a tick source
 *
 * Starts @self, unless it is running already. Either way, it then goes on when a loop that uses it
 * is paused.
 */
void
pierre_tick_source_start (PierreTickSource *self)
{
  g_return_if_fail (PIERRE_IS_TICK_SOURCE (self));

  if (pierre_tick_source_get_running (self))
    set_state (self, STATE_RUNNING_FOR_APP);
  else
    start_under (self, STATE_RUNNING_FOR_APP, NULL);
}

/**
 * pierre_tick_source_stop: (virtual stop)
 * @self: a tick source
 *
 * Stops @self, if it is running, even if loops or runners are using it.
 */
void
pierre_tick_source_stop (PierreTickSource *self)
{
  g_return_if_fail (PIERRE_IS_TICK_SOURCE (self));

  set_state (self, STATE_STOPPED);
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

  return is_running (priv->state);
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

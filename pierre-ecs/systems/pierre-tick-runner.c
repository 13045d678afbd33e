/* SPDX-License-Identifier: MIT */

#include "pierre-tick-runner.h"

#include "base/pierre-check-private.h"
#include "pierre-system-graph-private.h"
#include "pierre-system-private.h"
#include "tick/pierre-tick-info-private.h"
#include "tick/pierre-tick-source-private.h"

/**
 * PierreTickRunner:
 *
 * Runs systems, in order, on every tick of a source.
 *
 * A tick is [signal@TickRunner::tick-begin], the enabled systems, [signal@TickRunner::flush] and
 * [signal@TickRunner::tick-complete]. It is atomic: adding a system, removing one or stopping in
 * the middle of it takes effect once it is complete.
 *
 * The next system is always the earliest added whose predecessors have all run. A runner holds a
 * reference to itself while it runs.
 *
 * ```python
 * runner = Pierre.TickRunner.new(loop)
 * runner.add_system(move)
 * runner.add_system(collide)
 * runner.connect("flush", lambda _, info: world.remove_dead())
 * runner.start()
 * ```
 */
struct _PierreTickRunner
{
  GObject parent_instance;

  PierreTickSource *source;
  PierreSystemGraph *graph;

  gboolean running; /* it then holds a reference to itself */
  PierreSourceNeed need;
  GPtrArray *tick_order; /* set during a tick */
  gboolean stop_after_tick;
};

enum
{
  PROP_SOURCE = 1,
  N_PROPS
};

enum
{
  SIGNAL_TICK_BEGIN,
  SIGNAL_FLUSH,
  SIGNAL_TICK_COMPLETE,
  N_SIGNALS
};

static GParamSpec *props[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (PierreTickRunner, pierre_tick_runner, G_TYPE_OBJECT)

static void
on_tick (PierreTickRunner *self, PierreTickInfo *info)
{
  g_autoptr (GPtrArray) order = g_ptr_array_ref (pierre_system_graph_get_order (self->graph));

  g_object_ref (self);
  self->tick_order = order;

  g_signal_emit (self, signals[SIGNAL_TICK_BEGIN], 0, info);

  for (guint i = 0; i < order->len; i++)
    pierre_system_run_if_enabled (g_ptr_array_index (order, i), info);

  g_signal_emit (self, signals[SIGNAL_FLUSH], 0, info);
  g_signal_emit (self, signals[SIGNAL_TICK_COMPLETE], 0, info);

  self->tick_order = NULL;

  if (self->stop_after_tick)
    pierre_tick_runner_stop (self);

  g_object_unref (self);
}

static void
pierre_tick_runner_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, PIERRE_TICK_RUNNER (object)->source);
}

static void
pierre_tick_runner_set_property (GObject *object,
                                 guint prop_id,
                                 const GValue *value,
                                 GParamSpec *pspec)
{
  PIERRE_TICK_RUNNER (object)->source = g_value_dup_object (value);
}

static void
pierre_tick_runner_dispose (GObject *object)
{
  PierreTickRunner *self = PIERRE_TICK_RUNNER (object);
  PierreSystemGraph *graph = self->graph;

  /* Only g_object_run_dispose() finds it running, never a garbage collector. */
  pierre_tick_runner_stop (self);

  self->graph = pierre_system_graph_new ();
  pierre_system_graph_free (graph);

  G_OBJECT_CLASS (pierre_tick_runner_parent_class)->dispose (object);
}

static void
pierre_tick_runner_finalize (GObject *object)
{
  PierreTickRunner *self = PIERRE_TICK_RUNNER (object);

  pierre_system_graph_free (self->graph);
  g_clear_object (&self->source);

  G_OBJECT_CLASS (pierre_tick_runner_parent_class)->finalize (object);
}

static void
pierre_tick_runner_class_init (PierreTickRunnerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = pierre_tick_runner_get_property;
  object_class->set_property = pierre_tick_runner_set_property;
  object_class->dispose = pierre_tick_runner_dispose;
  object_class->finalize = pierre_tick_runner_finalize;

  /**
   * PierreTickRunner:source:
   *
   * The source whose ticks run the systems. Without one, nothing ticks.
   */
  props[PROP_SOURCE] = g_param_spec_object ("source", NULL, NULL, PIERRE_TYPE_TICK_SOURCE,
                                            PIERRE_PARAM_CONSTRUCT_ONLY);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * PierreTickRunner::tick-begin:
   * @self: the runner
   * @info: the tick
   *
   * Emitted before the first system runs.
   */
  signals[SIGNAL_TICK_BEGIN] = pierre_tick_info_signal_new ("tick-begin", klass, 0);

  /**
   * PierreTickRunner::flush:
   * @self: the runner
   * @info: the tick
   *
   * Emitted after the last system has run. Apply here the changes that the systems put off.
   */
  signals[SIGNAL_FLUSH] = pierre_tick_info_signal_new ("flush", klass, 0);

  /**
   * PierreTickRunner::tick-complete:
   * @self: the runner
   * @info: the tick
   *
   * Emitted last in each tick.
   */
  signals[SIGNAL_TICK_COMPLETE] = pierre_tick_info_signal_new ("tick-complete", klass, 0);
}

static void
pierre_tick_runner_init (PierreTickRunner *self)
{
  self->graph = pierre_system_graph_new ();
}

/**
 * pierre_tick_runner_new:
 * @source: the source whose ticks run the systems
 *
 * Creates a runner with no systems.
 *
 * Returns: (transfer full): the new runner
 */
PierreTickRunner *
pierre_tick_runner_new (PierreTickSource *source)
{
  g_return_val_if_fail (PIERRE_IS_TICK_SOURCE (source), NULL);

  return g_object_new (PIERRE_TYPE_TICK_RUNNER, "source", source, NULL);
}

/**
 * pierre_tick_runner_add_system:
 * @self: a runner
 * @system: the system
 * @error: return location for a [error@RunnerError]
 *
 * Adds @system, unless its name is taken or its constraints close a cycle.
 *
 * Until @self runs, a constraint may name a system that is yet to be added.
 *
 * Returns: whether @system was added
 */
gboolean
pierre_tick_runner_add_system (PierreTickRunner *self, PierreSystem *system, GError **error)
{
  g_return_val_if_fail (PIERRE_IS_TICK_RUNNER (self), FALSE);
  g_return_val_if_fail (PIERRE_IS_SYSTEM (system), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  return pierre_system_graph_add (self->graph, system, self->running, error);
}

/**
 * pierre_tick_runner_remove_system:
 * @self: a runner
 * @name: the name of a system
 *
 * Removes a system. The constraints that name it lapse, until one of that name is added again.
 *
 * Returns: whether @self had such a system
 */
gboolean
pierre_tick_runner_remove_system (PierreTickRunner *self, const char *name)
{
  g_return_val_if_fail (PIERRE_IS_TICK_RUNNER (self), FALSE);
  g_return_val_if_fail (name != NULL, FALSE);

  return pierre_system_graph_remove (self->graph, name);
}

/**
 * pierre_tick_runner_get_order:
 * @self: a runner
 *
 * Lists the systems in the order they run, disabled ones included. During a tick, that is the
 * order of this tick.
 *
 * Returns: (transfer full) (array zero-terminated=1): their names
 */
char **
pierre_tick_runner_get_order (PierreTickRunner *self)
{
  GPtrArray *order;
  char **names;

  g_return_val_if_fail (PIERRE_IS_TICK_RUNNER (self), NULL);

  order = self->tick_order != NULL ? self->tick_order : pierre_system_graph_get_order (self->graph);
  names = g_new0 (char *, order->len + 1);

  for (guint i = 0; i < order->len; i++)
    names[i] = g_strdup (pierre_system_get_name (g_ptr_array_index (order, i)));

  return names;
}

/**
 * pierre_tick_runner_start:
 * @self: a runner
 * @error: return location for a [error@RunnerError]
 *
 * Subscribes to the source and starts it, unless @self is running already. Fails if a constraint
 * names a system that was never added.
 *
 * Returns: whether @self was started, or was running
 */
gboolean
pierre_tick_runner_start (PierreTickRunner *self, GError **error)
{
  g_return_val_if_fail (PIERRE_IS_TICK_RUNNER (self), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  self->stop_after_tick = FALSE;

  if (self->running)
    return TRUE;

  if (!pierre_system_graph_check_names (self->graph, error))
    return FALSE;

  self->running = TRUE;
  g_object_ref (self);

  if (self->source != NULL)
    {
      g_signal_connect_swapped (self->source, "tick", G_CALLBACK (on_tick), self);
      pierre_tick_source_set_need (self->source, &self->need, PIERRE_SOURCE_NEEDED_NOW, NULL);
    }

  return TRUE;
}

/**
 * pierre_tick_runner_stop:
 * @self: a runner
 *
 * Unsubscribes from the source, if @self is running, and stops the source unless another runner or
 * a loop needs it.
 */
void
pierre_tick_runner_stop (PierreTickRunner *self)
{
  g_return_if_fail (PIERRE_IS_TICK_RUNNER (self));

  self->stop_after_tick = self->tick_order != NULL;

  if (self->stop_after_tick || !self->running)
    return;

  self->running = FALSE;

  if (self->source != NULL)
    {
      g_signal_handlers_disconnect_by_func (self->source, on_tick, self);
      pierre_tick_source_set_need (self->source, &self->need, PIERRE_SOURCE_NOT_NEEDED, NULL);
    }

  /* This is the reference that the start took. */
  g_object_unref (self);
}

/**
 * pierre_tick_runner_get_source:
 * @self: a runner
 *
 * Gets [property@TickRunner:source].
 *
 * Returns: (transfer none) (nullable): the source whose ticks run the systems
 */
PierreTickSource *
pierre_tick_runner_get_source (PierreTickRunner *self)
{
  g_return_val_if_fail (PIERRE_IS_TICK_RUNNER (self), NULL);

  return self->source;
}

/* SPDX-License-Identifier: MIT */

#include "pierre-system-private.h"

#include "base/pierre-check-private.h"
#include "base/pierre-profiler-private.h"
#include "tick/pierre-tick-info-private.h"

/**
 * PierreSystem:
 *
 * A named piece of work that a [class@TickRunner] does on every tick.
 *
 * Connect to [signal@System::run], or subclass it and override [vfunc@System.run]; in GJS,
 * define `on_run`. It says where it belongs by naming the systems that it runs after and before.
 *
 * ```python
 * collide = Pierre.System(name="collide", run_after=["move"])
 * collide.connect("run", lambda _, info: world.collide())
 * runner.add_system(collide)
 * ```
 */

#define DEFAULT_NAME "system"

typedef struct
{
  char *name;
  GStrv run_after;
  GStrv run_before;
  gboolean enabled;
} PierreSystemPrivate;

enum
{
  PROP_NAME = 1,
  PROP_RUN_AFTER,
  PROP_RUN_BEFORE,
  PROP_ENABLED,
  N_PROPS
};

static GParamSpec *props[N_PROPS];
static guint run_signal;

G_DEFINE_TYPE_WITH_PRIVATE (PierreSystem, pierre_system, G_TYPE_OBJECT)

void
pierre_system_run_if_enabled (PierreSystem *self, PierreTickInfo *info)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (self);
  gint64 began;

  if (!priv->enabled)
    return;

  began = pierre_profiler_begin ();
  g_signal_emit (self, run_signal, 0, info);
  pierre_profiler_end (began, "system", priv->name);
}

/* So that a subclass can always chain up. */
static void
pierre_system_real_run (PierreSystem *self, PierreTickInfo *info)
{
}

static GStrv
dup_names (const GValue *value)
{
  return g_value_get_boxed (value) != NULL ? g_value_dup_boxed (value) : g_new0 (char *, 1);
}

static void
pierre_system_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (PIERRE_SYSTEM (object));

  switch (prop_id)
    {
    case PROP_NAME:
      g_value_set_string (value, priv->name);
      break;
    case PROP_RUN_AFTER:
      g_value_set_boxed (value, priv->run_after);
      break;
    case PROP_RUN_BEFORE:
      g_value_set_boxed (value, priv->run_before);
      break;
    case PROP_ENABLED:
      g_value_set_boolean (value, priv->enabled);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_system_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  PierreSystem *self = PIERRE_SYSTEM (object);
  PierreSystemPrivate *priv = pierre_system_get_instance_private (self);

  switch (prop_id)
    {
    case PROP_NAME:
      priv->name =
          g_value_get_string (value) != NULL ? g_value_dup_string (value) : g_strdup (DEFAULT_NAME);
      break;
    case PROP_RUN_AFTER:
      priv->run_after = dup_names (value);
      break;
    case PROP_RUN_BEFORE:
      priv->run_before = dup_names (value);
      break;
    case PROP_ENABLED:
      pierre_system_set_enabled (self, g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_system_finalize (GObject *object)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (PIERRE_SYSTEM (object));

  g_free (priv->name);
  g_strfreev (priv->run_after);
  g_strfreev (priv->run_before);

  G_OBJECT_CLASS (pierre_system_parent_class)->finalize (object);
}

static void
pierre_system_class_init (PierreSystemClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = pierre_system_get_property;
  object_class->set_property = pierre_system_set_property;
  object_class->finalize = pierre_system_finalize;

  klass->run = pierre_system_real_run;

  /**
   * PierreSystem:name:
   *
   * The name by which other systems refer to this one. It is unique within a runner.
   */
  props[PROP_NAME] =
      g_param_spec_string ("name", NULL, NULL, DEFAULT_NAME, PIERRE_PARAM_CONSTRUCT_ONLY);

  /**
   * PierreSystem:run-after:
   *
   * The names of the systems that must have run before this one does.
   */
  props[PROP_RUN_AFTER] =
      g_param_spec_boxed ("run-after", NULL, NULL, G_TYPE_STRV, PIERRE_PARAM_CONSTRUCT_ONLY);

  /**
   * PierreSystem:run-before:
   *
   * The names of the systems that must wait for this one.
   */
  props[PROP_RUN_BEFORE] =
      g_param_spec_boxed ("run-before", NULL, NULL, G_TYPE_STRV, PIERRE_PARAM_CONSTRUCT_ONLY);

  /**
   * PierreSystem:enabled:
   *
   * Whether the system runs when its turn comes. A disabled system keeps its place in the order.
   */
  props[PROP_ENABLED] = g_param_spec_boolean ("enabled", NULL, NULL, TRUE, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * PierreSystem::run:
   * @self: the system
   * @info: the tick
   *
   * Emitted when it is this system's turn in a tick.
   */
  run_signal = pierre_tick_info_signal_new ("run", klass, G_STRUCT_OFFSET (PierreSystemClass, run));
}

static void
pierre_system_init (PierreSystem *self)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (self);

  priv->enabled = TRUE;
}

/**
 * pierre_system_new:
 * @name: the name
 *
 * Creates a system with no constraints. To give it some, construct it from properties.
 *
 * Returns: (transfer full): the new system
 */
PierreSystem *
pierre_system_new (const char *name)
{
  g_return_val_if_fail (name != NULL, NULL);

  return g_object_new (PIERRE_TYPE_SYSTEM, "name", name, NULL);
}

/**
 * pierre_system_get_name:
 * @self: a system
 *
 * Gets [property@System:name].
 *
 * Returns: the name
 */
const char *
pierre_system_get_name (PierreSystem *self)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (self);

  g_return_val_if_fail (PIERRE_IS_SYSTEM (self), NULL);

  return priv->name;
}

/**
 * pierre_system_get_run_after:
 * @self: a system
 *
 * Gets [property@System:run-after].
 *
 * Returns: (transfer none) (array zero-terminated=1): the names of the systems that @self runs after
 */
const char *const *
pierre_system_get_run_after (PierreSystem *self)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (self);

  g_return_val_if_fail (PIERRE_IS_SYSTEM (self), NULL);

  return (const char *const *) priv->run_after;
}

/**
 * pierre_system_get_run_before:
 * @self: a system
 *
 * Gets [property@System:run-before].
 *
 * Returns: (transfer none) (array zero-terminated=1): the names of the systems that @self runs before
 */
const char *const *
pierre_system_get_run_before (PierreSystem *self)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (self);

  g_return_val_if_fail (PIERRE_IS_SYSTEM (self), NULL);

  return (const char *const *) priv->run_before;
}

/**
 * pierre_system_get_enabled:
 * @self: a system
 *
 * Gets [property@System:enabled].
 *
 * Returns: whether the system runs
 */
gboolean
pierre_system_get_enabled (PierreSystem *self)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (self);

  g_return_val_if_fail (PIERRE_IS_SYSTEM (self), FALSE);

  return priv->enabled;
}

/**
 * pierre_system_set_enabled:
 * @self: a system
 * @enabled: whether the system runs
 *
 * Sets [property@System:enabled].
 */
void
pierre_system_set_enabled (PierreSystem *self, gboolean enabled)
{
  PierreSystemPrivate *priv = pierre_system_get_instance_private (self);

  g_return_if_fail (PIERRE_IS_SYSTEM (self));

  if (priv->enabled == !!enabled)
    return;

  priv->enabled = !!enabled;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_ENABLED]);
}

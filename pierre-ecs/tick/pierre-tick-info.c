/* SPDX-License-Identifier: MIT */

#include "pierre-tick-info-private.h"

/**
 * PierreTickInfo:
 *
 * What one tick carries: its kind, its time and its number.
 *
 * It is immutable, and has getters but no properties. A handler borrows it, and may keep it with
 * [method@TickInfo.ref]. Do so in Python too: PyGObject frees a tick that a handler has merely
 * stored, if that handler then raises an exception.
 */
struct _PierreTickInfo
{
  gatomicrefcount ref_count;
  PierreTickKind kind;
  double delta_ms;
  gint64 tick_number;
};

G_DEFINE_ENUM_TYPE (PierreTickKind,
                    pierre_tick_kind,
                    G_DEFINE_ENUM_VALUE (PIERRE_TICK_KIND_DISCRETE, "discrete"),
                    G_DEFINE_ENUM_VALUE (PIERRE_TICK_KIND_FIXED, "fixed"),
                    G_DEFINE_ENUM_VALUE (PIERRE_TICK_KIND_VARIABLE, "variable"))

G_DEFINE_BOXED_TYPE (PierreTickInfo, pierre_tick_info, pierre_tick_info_ref, pierre_tick_info_unref)

/* Describes the next tick in @cache, allocating only if a handler kept the last one. */
void
pierre_tick_info_renew (PierreTickInfo **cache,
                        PierreTickKind kind,
                        double delta_ms,
                        gint64 tick_number)
{
  PierreTickInfo *self = *cache;

  if (self == NULL || !g_atomic_ref_count_compare (&self->ref_count, 1))
    {
      g_clear_pointer (cache, pierre_tick_info_unref);
      *cache = self = g_new (PierreTickInfo, 1);
      g_atomic_ref_count_init (&self->ref_count);
    }

  self->kind = kind;
  self->delta_ms = delta_ms;
  self->tick_number = tick_number;
}

/* Registers a signal that carries a tick. It must not use G_SIGNAL_TYPE_STATIC_SCOPE, or the tick
 * that a GJS handler keeps would point at freed memory. */
guint
pierre_tick_info_signal_new (const char *name, gpointer klass, guint class_offset)
{
  return g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, class_offset, NULL, NULL,
                       NULL, G_TYPE_NONE, 1, PIERRE_TYPE_TICK_INFO);
}

/**
 * pierre_tick_info_ref:
 * @self: a tick
 *
 * Takes a reference, to keep @self beyond the handler that received it.
 *
 * Returns: (transfer full): @self
 */
PierreTickInfo *
pierre_tick_info_ref (PierreTickInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  g_atomic_ref_count_inc (&self->ref_count);

  return self;
}

/**
 * pierre_tick_info_unref:
 * @self: (transfer full): a tick
 *
 * Drops a reference, and frees @self with the last one.
 */
void
pierre_tick_info_unref (PierreTickInfo *self)
{
  g_return_if_fail (self != NULL);

  if (g_atomic_ref_count_dec (&self->ref_count))
    g_free (self);
}

/**
 * pierre_tick_info_get_kind:
 * @self: a tick
 *
 * Gets what the delta of @self means.
 *
 * Returns: the kind of tick
 */
PierreTickKind
pierre_tick_info_get_kind (PierreTickInfo *self)
{
  g_return_val_if_fail (self != NULL, PIERRE_TICK_KIND_DISCRETE);

  return self->kind;
}

/**
 * pierre_tick_info_get_delta_ms:
 * @self: a tick
 *
 * Gets the time that @self carries.
 *
 * Returns: the delta in milliseconds, which is 0 for a discrete tick
 */
double
pierre_tick_info_get_delta_ms (PierreTickInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->delta_ms;
}

/**
 * pierre_tick_info_get_tick_number:
 * @self: a tick
 *
 * Gets the place of @self among the ticks of its source.
 *
 * Returns: the number, counting from 0
 */
gint64
pierre_tick_info_get_tick_number (PierreTickInfo *self)
{
  g_return_val_if_fail (self != NULL, -1);

  return self->tick_number;
}

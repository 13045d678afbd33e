/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-tick-info.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_SYSTEM (pierre_system_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_DERIVABLE_TYPE (PierreSystem, pierre_system, PIERRE, SYSTEM, GObject)

/**
 * PierreSystemClass:
 * @parent_class: The parent class.
 * @run: Does the work of one tick. The class handler of [signal@System::run].
 *
 * What a subclass of [class@System] can override.
 */
struct _PierreSystemClass
{
  GObjectClass parent_class;

  void (*run) (PierreSystem *self, PierreTickInfo *info);

  /*< private >*/
  gpointer padding[8];
};

PIERRE_AVAILABLE_IN_ALL
PierreSystem *pierre_system_new (const char *name);

PIERRE_AVAILABLE_IN_ALL
const char *pierre_system_get_name (PierreSystem *self);
PIERRE_AVAILABLE_IN_ALL
const char *const *pierre_system_get_run_after (PierreSystem *self);
PIERRE_AVAILABLE_IN_ALL
const char *const *pierre_system_get_run_before (PierreSystem *self);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_system_get_enabled (PierreSystem *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_system_set_enabled (PierreSystem *self, gboolean enabled);

G_END_DECLS

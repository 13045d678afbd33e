/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/systems/pierre-system.h>
#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

/**
 * PierreRunnerError:
 * @PIERRE_RUNNER_ERROR_DUPLICATE_NAME: The runner already has a system of that name.
 * @PIERRE_RUNNER_ERROR_CYCLE: No order satisfies the constraints.
 * @PIERRE_RUNNER_ERROR_UNKNOWN_NAME: A constraint names a system that was never added.
 *
 * Why the systems of a [class@TickRunner] cannot be ordered. The message names them.
 */
typedef enum
{
  PIERRE_RUNNER_ERROR_DUPLICATE_NAME,
  PIERRE_RUNNER_ERROR_CYCLE,
  PIERRE_RUNNER_ERROR_UNKNOWN_NAME,
} PierreRunnerError;

#define PIERRE_RUNNER_ERROR (pierre_runner_error_quark ())
#define PIERRE_TYPE_RUNNER_ERROR (pierre_runner_error_get_type ())
#define PIERRE_TYPE_TICK_RUNNER (pierre_tick_runner_get_type ())

PIERRE_AVAILABLE_IN_ALL
GQuark pierre_runner_error_quark (void);
PIERRE_AVAILABLE_IN_ALL
GType pierre_runner_error_get_type (void);

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreTickRunner, pierre_tick_runner, PIERRE, TICK_RUNNER, GObject)

PIERRE_AVAILABLE_IN_ALL
PierreTickRunner *pierre_tick_runner_new (PierreTickSource *source);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_tick_runner_add_system (PierreTickRunner *self,
                                        PierreSystem *system,
                                        GError **error);
PIERRE_AVAILABLE_IN_ALL
gboolean pierre_tick_runner_remove_system (PierreTickRunner *self, const char *name);
PIERRE_AVAILABLE_IN_ALL
char **pierre_tick_runner_get_order (PierreTickRunner *self);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_tick_runner_start (PierreTickRunner *self, GError **error);
PIERRE_AVAILABLE_IN_ALL
void pierre_tick_runner_stop (PierreTickRunner *self);

PIERRE_AVAILABLE_IN_ALL
PierreTickSource *pierre_tick_runner_get_source (PierreTickRunner *self);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <glib-object.h>
#include <pierre-ecs/pierre-version.h>

G_BEGIN_DECLS

/**
 * PierreStateError:
 * @PIERRE_STATE_ERROR_WRONG_TYPE: The state is no `a{sv}`, or a key holds a value of another type.
 * @PIERRE_STATE_ERROR_MISSING_KEY: A key is missing.
 * @PIERRE_STATE_ERROR_OUT_OF_RANGE: A key holds a value that it cannot have.
 * @PIERRE_STATE_ERROR_NEWER_VERSION: A later version of the library saved the state.
 *
 * Why saved state was refused. The message names the key.
 */
typedef enum
{
  PIERRE_STATE_ERROR_WRONG_TYPE,
  PIERRE_STATE_ERROR_MISSING_KEY,
  PIERRE_STATE_ERROR_OUT_OF_RANGE,
  PIERRE_STATE_ERROR_NEWER_VERSION,
} PierreStateError;

#define PIERRE_STATE_ERROR (pierre_state_error_quark ())
#define PIERRE_TYPE_STATE_ERROR (pierre_state_error_get_type ())

PIERRE_AVAILABLE_IN_ALL
GQuark pierre_state_error_quark (void);
PIERRE_AVAILABLE_IN_ALL
GType pierre_state_error_get_type (void);

G_END_DECLS

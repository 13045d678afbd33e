/* SPDX-License-Identifier: MIT */

#include "pierre-tick-runner.h"

G_DEFINE_ENUM_TYPE (PierreRunnerError,
                    pierre_runner_error,
                    G_DEFINE_ENUM_VALUE (PIERRE_RUNNER_ERROR_DUPLICATE_NAME, "duplicate-name"),
                    G_DEFINE_ENUM_VALUE (PIERRE_RUNNER_ERROR_CYCLE, "cycle"),
                    G_DEFINE_ENUM_VALUE (PIERRE_RUNNER_ERROR_UNKNOWN_NAME, "unknown-name"))

/**
 * pierre_runner_error_quark:
 *
 * Gets the domain of [error@RunnerError].
 *
 * Returns: the error domain
 */
GQuark
pierre_runner_error_quark (void)
{
  return g_quark_from_static_string ("pierre-runner-error-quark");
}

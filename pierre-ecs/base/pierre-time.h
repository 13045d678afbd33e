/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/pierre-version.h>

G_BEGIN_DECLS

/**
 * PIERRE_MAX_DURATION_MS:
 *
 * The longest interval, duration or delta, in milliseconds: about 31 years.
 */
#define PIERRE_MAX_DURATION_MS 1e12

G_END_DECLS

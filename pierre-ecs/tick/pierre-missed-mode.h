/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <glib-object.h>
#include <pierre-ecs/pierre-version.h>

G_BEGIN_DECLS

/**
 * PierreMissedMode:
 * @PIERRE_MISSED_MODE_CATCH_UP: Those that are already due follow at once.
 * @PIERRE_MISSED_MODE_SKIP: Those that are already due are dropped. The next comes when it would
 *   have come anyway.
 * @PIERRE_MISSED_MODE_DELAY: Those that are already due are dropped. If the late one was late by
 *   more than half an interval, the next comes a whole interval after it.
 *
 * What happens after a tick or an emit has come late.
 *
 * Since: 1.1
 */

/**
 * PIERRE_MISSED_MODE_AUTO:
 *
 * The default, which loses no game time and ends no stall in a burst.
 *
 * A [class@Spawner] skips under a running [class@RealTimeLoop], and catches up everywhere else. A
 * [class@FixedIntervalTickSource] catches up if the late tick was at most 100 ms late, and otherwise
 * skips.
 *
 * Since: 1.3
 */
typedef enum
{
  PIERRE_MISSED_MODE_CATCH_UP,
  PIERRE_MISSED_MODE_SKIP,
  PIERRE_MISSED_MODE_DELAY,
  PIERRE_MISSED_MODE_AUTO,
} PierreMissedMode;

#define PIERRE_TYPE_MISSED_MODE (pierre_missed_mode_get_type ())

PIERRE_AVAILABLE_IN_1_1
GType pierre_missed_mode_get_type (void);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_MANUAL_TICK_SOURCE (pierre_manual_tick_source_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreManualTickSource,
                      pierre_manual_tick_source,
                      PIERRE,
                      MANUAL_TICK_SOURCE,
                      PierreTickSource)

PIERRE_AVAILABLE_IN_ALL
PierreManualTickSource *pierre_manual_tick_source_new (void);

PIERRE_AVAILABLE_IN_ALL
void pierre_manual_tick_source_tick (PierreManualTickSource *self);

G_END_DECLS

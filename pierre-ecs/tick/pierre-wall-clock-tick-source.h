/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_WALL_CLOCK_TICK_SOURCE (pierre_wall_clock_tick_source_get_type ())

PIERRE_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (PierreWallClockTickSource,
                      pierre_wall_clock_tick_source,
                      PIERRE,
                      WALL_CLOCK_TICK_SOURCE,
                      PierreTickSource)

PIERRE_AVAILABLE_IN_1_1
PierreWallClockTickSource *pierre_wall_clock_tick_source_new (double interval_ms);

PIERRE_AVAILABLE_IN_1_1
double pierre_wall_clock_tick_source_get_interval_ms (PierreWallClockTickSource *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_wall_clock_tick_source_set_interval_ms (PierreWallClockTickSource *self,
                                                    double interval_ms);

G_END_DECLS

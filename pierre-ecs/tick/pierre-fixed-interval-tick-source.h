/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-missed-mode.h>
#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_FIXED_INTERVAL_TICK_SOURCE (pierre_fixed_interval_tick_source_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreFixedIntervalTickSource,
                      pierre_fixed_interval_tick_source,
                      PIERRE,
                      FIXED_INTERVAL_TICK_SOURCE,
                      PierreTickSource)

PIERRE_AVAILABLE_IN_ALL
PierreFixedIntervalTickSource *pierre_fixed_interval_tick_source_new (double interval_ms);

PIERRE_AVAILABLE_IN_ALL
double pierre_fixed_interval_tick_source_get_interval_ms (PierreFixedIntervalTickSource *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_fixed_interval_tick_source_set_interval_ms (PierreFixedIntervalTickSource *self,
                                                        double interval_ms);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_fixed_interval_tick_source_get_paused (PierreFixedIntervalTickSource *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_fixed_interval_tick_source_set_paused (PierreFixedIntervalTickSource *self,
                                                   gboolean paused);

PIERRE_AVAILABLE_IN_1_1
PierreMissedMode pierre_fixed_interval_tick_source_get_missed_mode (
    PierreFixedIntervalTickSource *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_fixed_interval_tick_source_set_missed_mode (PierreFixedIntervalTickSource *self,
                                                        PierreMissedMode missed_mode);

PIERRE_AVAILABLE_IN_1_1
double pierre_fixed_interval_tick_source_get_dropped_ms (PierreFixedIntervalTickSource *self);

PIERRE_AVAILABLE_IN_1_1
void pierre_fixed_interval_tick_source_restart (PierreFixedIntervalTickSource *self);

G_END_DECLS

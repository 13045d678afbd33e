/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_FIXED_ACCUMULATOR_TICK_SOURCE (pierre_fixed_accumulator_tick_source_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreFixedAccumulatorTickSource,
                      pierre_fixed_accumulator_tick_source,
                      PIERRE,
                      FIXED_ACCUMULATOR_TICK_SOURCE,
                      PierreTickSource)

PIERRE_AVAILABLE_IN_ALL
PierreFixedAccumulatorTickSource *pierre_fixed_accumulator_tick_source_new (double fixed_dt_ms);

PIERRE_AVAILABLE_IN_ALL
guint pierre_fixed_accumulator_tick_source_advance (PierreFixedAccumulatorTickSource *self,
                                                    double frame_delta_ms);
PIERRE_AVAILABLE_IN_ALL
void pierre_fixed_accumulator_tick_source_reset (PierreFixedAccumulatorTickSource *self);

PIERRE_AVAILABLE_IN_ALL
double pierre_fixed_accumulator_tick_source_get_fixed_dt_ms (
    PierreFixedAccumulatorTickSource *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_fixed_accumulator_tick_source_set_fixed_dt_ms (PierreFixedAccumulatorTickSource *self,
                                                           double fixed_dt_ms);

PIERRE_AVAILABLE_IN_ALL
guint pierre_fixed_accumulator_tick_source_get_max_steps_per_frame (
    PierreFixedAccumulatorTickSource *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_fixed_accumulator_tick_source_set_max_steps_per_frame (
    PierreFixedAccumulatorTickSource *self,
    guint max_steps_per_frame);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_fixed_accumulator_tick_source_get_smoothing (
    PierreFixedAccumulatorTickSource *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_fixed_accumulator_tick_source_set_smoothing (PierreFixedAccumulatorTickSource *self,
                                                         gboolean smoothing);

PIERRE_AVAILABLE_IN_ALL
double pierre_fixed_accumulator_tick_source_get_alpha (PierreFixedAccumulatorTickSource *self);
PIERRE_AVAILABLE_IN_ALL
double pierre_fixed_accumulator_tick_source_get_dropped_ms (PierreFixedAccumulatorTickSource *self);

G_END_DECLS

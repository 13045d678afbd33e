/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/members/playback/pierre-playback.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_SPRING (pierre_spring_get_type ())

PIERRE_AVAILABLE_IN_1_3
G_DECLARE_FINAL_TYPE (PierreSpring, pierre_spring, PIERRE, SPRING, PierrePlayback)

PIERRE_AVAILABLE_IN_1_3
PierreSpring *pierre_spring_new (void);

PIERRE_AVAILABLE_IN_1_3
double pierre_spring_get_value_to (PierreSpring *self);
PIERRE_AVAILABLE_IN_1_3
void pierre_spring_set_value_to (PierreSpring *self, double value_to);

PIERRE_AVAILABLE_IN_1_3
double pierre_spring_get_response_ms (PierreSpring *self);
PIERRE_AVAILABLE_IN_1_3
void pierre_spring_set_response_ms (PierreSpring *self, double response_ms);

PIERRE_AVAILABLE_IN_1_3
double pierre_spring_get_damping_ratio (PierreSpring *self);
PIERRE_AVAILABLE_IN_1_3
void pierre_spring_set_damping_ratio (PierreSpring *self, double damping_ratio);

PIERRE_AVAILABLE_IN_1_3
double pierre_spring_get_velocity (PierreSpring *self);
PIERRE_AVAILABLE_IN_1_3
void pierre_spring_set_velocity (PierreSpring *self, double velocity);

PIERRE_AVAILABLE_IN_1_3
double pierre_spring_get_value (PierreSpring *self);
PIERRE_AVAILABLE_IN_1_3
void pierre_spring_set_value (PierreSpring *self, double value);

PIERRE_AVAILABLE_IN_1_3
double pierre_spring_get_frame_value (PierreSpring *self);

G_END_DECLS

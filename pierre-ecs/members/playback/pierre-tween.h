/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/members/playback/pierre-easing.h>
#include <pierre-ecs/members/playback/pierre-playback.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_TWEEN (pierre_tween_get_type ())

PIERRE_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (PierreTween, pierre_tween, PIERRE, TWEEN, PierrePlayback)

PIERRE_AVAILABLE_IN_1_1
PierreTween *pierre_tween_new (double value_from, double value_to, double duration_ms);

PIERRE_AVAILABLE_IN_1_1
double pierre_tween_get_value_from (PierreTween *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_tween_set_value_from (PierreTween *self, double value_from);

PIERRE_AVAILABLE_IN_1_1
double pierre_tween_get_value_to (PierreTween *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_tween_set_value_to (PierreTween *self, double value_to);

PIERRE_AVAILABLE_IN_1_1
PierreEasing pierre_tween_get_easing (PierreTween *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_tween_set_easing (PierreTween *self, PierreEasing easing);

PIERRE_AVAILABLE_IN_1_1
double pierre_tween_get_value (PierreTween *self);

PIERRE_AVAILABLE_IN_1_1
double pierre_tween_get_frame_value (PierreTween *self);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/members/playback/pierre-easing.h>
#include <pierre-ecs/members/playback/pierre-playback.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_TWEEN_SEQUENCE (pierre_tween_sequence_get_type ())

PIERRE_AVAILABLE_IN_1_2
G_DECLARE_FINAL_TYPE (PierreTweenSequence,
                      pierre_tween_sequence,
                      PIERRE,
                      TWEEN_SEQUENCE,
                      PierrePlayback)

PIERRE_AVAILABLE_IN_1_2
PierreTweenSequence *pierre_tween_sequence_new (void);

PIERRE_AVAILABLE_IN_1_2
void pierre_tween_sequence_append (PierreTweenSequence *self,
                                   GObject *object,
                                   const char *property,
                                   double value_to,
                                   double duration_ms,
                                   PierreEasing easing);
PIERRE_AVAILABLE_IN_1_2
void pierre_tween_sequence_join (PierreTweenSequence *self,
                                 GObject *object,
                                 const char *property,
                                 double value_to,
                                 double duration_ms,
                                 PierreEasing easing);
PIERRE_AVAILABLE_IN_1_2
void pierre_tween_sequence_insert (PierreTweenSequence *self,
                                   double start_ms,
                                   GObject *object,
                                   const char *property,
                                   double value_to,
                                   double duration_ms,
                                   PierreEasing easing);
PIERRE_AVAILABLE_IN_1_2
void pierre_tween_sequence_append_pause (PierreTweenSequence *self, double ms);

PIERRE_AVAILABLE_IN_1_3
void pierre_tween_sequence_append_value (PierreTweenSequence *self,
                                         GObject *object,
                                         const char *property,
                                         const GValue *value_to,
                                         double duration_ms,
                                         PierreEasing easing);
PIERRE_AVAILABLE_IN_1_3
void pierre_tween_sequence_join_value (PierreTweenSequence *self,
                                       GObject *object,
                                       const char *property,
                                       const GValue *value_to,
                                       double duration_ms,
                                       PierreEasing easing);
PIERRE_AVAILABLE_IN_1_3
void pierre_tween_sequence_insert_value (PierreTweenSequence *self,
                                         double start_ms,
                                         GObject *object,
                                         const char *property,
                                         const GValue *value_to,
                                         double duration_ms,
                                         PierreEasing easing);

G_END_DECLS

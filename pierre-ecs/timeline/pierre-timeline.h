/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <gio/gio.h>
#include <pierre-ecs/members/playback/pierre-spring.h>
#include <pierre-ecs/members/playback/pierre-tween-sequence.h>
#include <pierre-ecs/members/playback/pierre-tween.h>
#include <pierre-ecs/members/spawner/pierre-spawner.h>
#include <pierre-ecs/members/timer/pierre-timer.h>
#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_TIMELINE (pierre_timeline_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreTimeline, pierre_timeline, PIERRE, TIMELINE, PierreMember)

PIERRE_AVAILABLE_IN_ALL
PierreTimeline *pierre_timeline_new (PierreTickSource *source);

PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_advance (PierreTimeline *self, double dt_ms);

PIERRE_AVAILABLE_IN_ALL
PierreTimer *pierre_timeline_after (PierreTimeline *self, double ms);
PIERRE_AVAILABLE_IN_ALL
PierreSpawner *pierre_timeline_every (PierreTimeline *self, double ms);
PIERRE_AVAILABLE_IN_1_1
PierreTimeline *pierre_timeline_group (PierreTimeline *self);
PIERRE_AVAILABLE_IN_1_1
PierreTween *pierre_timeline_animate (PierreTimeline *self,
                                      GObject *object,
                                      const char *property,
                                      double value_to,
                                      double duration_ms);
PIERRE_AVAILABLE_IN_1_3
PierreTween *pierre_timeline_animate_value (PierreTimeline *self,
                                            GObject *object,
                                            const char *property,
                                            const GValue *value_to,
                                            double duration_ms);
PIERRE_AVAILABLE_IN_1_3
PierreSpring *pierre_timeline_spring (PierreTimeline *self,
                                      GObject *object,
                                      const char *property,
                                      double value_to);
PIERRE_AVAILABLE_IN_1_2
PierreTweenSequence *pierre_timeline_sequence (PierreTimeline *self);

PIERRE_AVAILABLE_IN_1_1
void pierre_timeline_wait_async (PierreTimeline *self,
                                 double ms,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
PIERRE_AVAILABLE_IN_1_1
gboolean pierre_timeline_wait_finish (PierreTimeline *self, GAsyncResult *result, GError **error);

PIERRE_AVAILABLE_IN_1_1
void pierre_timeline_add (PierreTimeline *self, PierreMember *member);
PIERRE_AVAILABLE_IN_1_1
void pierre_timeline_remove (PierreTimeline *self, PierreMember *member);
PIERRE_AVAILABLE_IN_1_1
GPtrArray *pierre_timeline_list_members (PierreTimeline *self);
PIERRE_AVAILABLE_IN_1_1
PierreMember *pierre_timeline_lookup (PierreTimeline *self, const char *name);

PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_clear (PierreTimeline *self);

PIERRE_AVAILABLE_IN_ALL
PierreTickSource *pierre_timeline_get_source (PierreTimeline *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_set_source (PierreTimeline *self, PierreTickSource *source);

PIERRE_AVAILABLE_IN_1_1
double pierre_timeline_get_time_scale (PierreTimeline *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_timeline_set_time_scale (PierreTimeline *self, double time_scale);

PIERRE_AVAILABLE_IN_ALL
double pierre_timeline_get_now_ms (PierreTimeline *self);

G_END_DECLS

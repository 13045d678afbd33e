/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-tick-source.h>
#include <pierre-ecs/timeline/pierre-timeline.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_REAL_TIME_LOOP (pierre_real_time_loop_get_type ())

PIERRE_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (PierreRealTimeLoop,
                      pierre_real_time_loop,
                      PIERRE,
                      REAL_TIME_LOOP,
                      PierreTickSource)

PIERRE_AVAILABLE_IN_1_1
PierreRealTimeLoop *pierre_real_time_loop_new (void);

PIERRE_AVAILABLE_IN_1_1
PierreTimeline *pierre_real_time_loop_get_timeline (PierreRealTimeLoop *self);

PIERRE_AVAILABLE_IN_1_1
gboolean pierre_real_time_loop_get_count_sleep (PierreRealTimeLoop *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_real_time_loop_set_count_sleep (PierreRealTimeLoop *self, gboolean count_sleep);

PIERRE_AVAILABLE_IN_1_2
double pierre_real_time_loop_get_slack_ms (PierreRealTimeLoop *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_real_time_loop_set_slack_ms (PierreRealTimeLoop *self, double slack_ms);

PIERRE_AVAILABLE_IN_1_2
GVariant *pierre_real_time_loop_save_state (PierreRealTimeLoop *self);
PIERRE_AVAILABLE_IN_1_2
gboolean pierre_real_time_loop_restore_state (PierreRealTimeLoop *self,
                                              GVariant *state,
                                              GError **error);

PIERRE_AVAILABLE_IN_1_2
PierreTimeline *pierre_real_time_group (void);

G_END_DECLS

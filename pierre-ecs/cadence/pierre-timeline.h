/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/cadence/pierre-spawner.h>
#include <pierre-ecs/cadence/pierre-timer.h>
#include <pierre-ecs/tick/pierre-tick-source.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_TIMELINE (pierre_timeline_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreTimeline, pierre_timeline, PIERRE, TIMELINE, GObject)

PIERRE_AVAILABLE_IN_ALL
PierreTimeline *pierre_timeline_new (PierreTickSource *source);

PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_advance (PierreTimeline *self, double dt_ms);

PIERRE_AVAILABLE_IN_ALL
PierreTimer *pierre_timeline_after (PierreTimeline *self, double ms);
PIERRE_AVAILABLE_IN_ALL
PierreSpawner *pierre_timeline_every (PierreTimeline *self, double ms);

PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_add_spawner (PierreTimeline *self, PierreSpawner *spawner);
PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_add_timer (PierreTimeline *self, PierreTimer *timer);
PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_remove_spawner (PierreTimeline *self, PierreSpawner *spawner);
PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_remove_timer (PierreTimeline *self, PierreTimer *timer);
PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_clear (PierreTimeline *self);

PIERRE_AVAILABLE_IN_ALL
PierreTickSource *pierre_timeline_get_source (PierreTimeline *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_timeline_set_source (PierreTimeline *self, PierreTickSource *source);

PIERRE_AVAILABLE_IN_ALL
double pierre_timeline_get_now_ms (PierreTimeline *self);

G_END_DECLS

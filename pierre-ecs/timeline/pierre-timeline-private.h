/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-timeline.h"
#include "schedule/pierre-seat-private.h"

G_BEGIN_DECLS

/* For a loop, which owns its timeline. The driver is called with the loop, which must take it away
 * before it is finalized. */

PierreTimeline *pierre_timeline_new_owned (PierreTickSource *owner);
void pierre_timeline_set_driver (PierreTimeline *self, const PierreDriver *driver);
PierreSchedule *pierre_timeline_get_schedule (PierreTimeline *self);

PierreTime pierre_timeline_get_now (PierreTimeline *self);
void pierre_timeline_set_now (PierreTimeline *self, PierreTime now);

/* A step of a game loop announces an advance with set_unfinished(), emits its tick, and then has
 * the timeline finish(). */

gboolean pierre_timeline_get_unfinished (PierreTimeline *self, PierreTime *rest);
void pierre_timeline_set_unfinished (PierreTimeline *self, gboolean unfinished, PierreTime rest);
void pierre_timeline_finish (PierreTimeline *self);

G_END_DECLS

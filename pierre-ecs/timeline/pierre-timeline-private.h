/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-timeline.h"
#include "schedule/pierre-tree-time-private.h"

G_BEGIN_DECLS

/* For a loop, which owns its timeline. The driver is called with the loop, which must take it away
 * before it is finalized. */

PierreTimeline *pierre_timeline_new_owned (PierreTickSource *owner);
void pierre_timeline_set_driver (PierreTimeline *self, const PierreDriver *driver);
PierreSchedule *pierre_timeline_get_schedule (PierreTimeline *self);

PierreTime pierre_timeline_get_now (PierreTimeline *self);
void pierre_timeline_set_now (PierreTimeline *self, PierreTime now);

/* A step of a game loop announces an advance to the schedule, emits its tick, and then calls this. */
void pierre_timeline_finish (PierreTimeline *self);

G_END_DECLS

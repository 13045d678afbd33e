/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-timeline.h"
#include "tick/pierre-time-private.h"

G_BEGIN_DECLS

/* For a game loop, which owns its timeline and alone advances it. It announces a step with
 * set_ahead(), emits its tick, and then has the timeline run through the step. */

PierreTimeline *pierre_timeline_new_owned (PierreTickSource *owner);

PierreTime pierre_timeline_get_now (PierreTimeline *self);
void pierre_timeline_set_now (PierreTimeline *self, PierreTime now);

PierreTime pierre_timeline_get_ahead (PierreTimeline *self);
void pierre_timeline_set_ahead (PierreTimeline *self, PierreTime ahead);
void pierre_timeline_run (PierreTimeline *self);

G_END_DECLS

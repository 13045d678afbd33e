/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-timeline.h"
#include "schedule/pierre-driver-private.h"

/* For a loop, which owns its timeline and drives the schedule of that. */
PierreTimeline *pierre_timeline_new_owned (PierreTickSource *owner, const PierreDriver *driver);
PierreSchedule *pierre_timeline_get_schedule (gconstpointer timeline);

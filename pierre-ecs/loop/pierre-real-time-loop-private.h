/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-check-private.h"
#include "pierre-real-time-loop.h"
#include "pierre-view-private.h"

/* Makes a loop that is running on the global default main context. A view, if it has one, must
 * outlive it, or be taken away by pierre_real_time_loop_close(), which also stops it. */
PIERRE_INTERNAL
PierreRealTimeLoop *pierre_real_time_loop_new_running (PierreView *view);
PIERRE_INTERNAL
void pierre_real_time_loop_close (PierreRealTimeLoop *self);

/* To be called when the view has changed one of its own fields. */
PIERRE_INTERNAL
void pierre_real_time_loop_follow_view (PierreRealTimeLoop *self);

/* A frame lasts from the first of these to the second. @frame_us is on GLib's clock. */
PIERRE_INTERNAL
void pierre_real_time_loop_begin_frame (PierreRealTimeLoop *self, gint64 frame_us);
PIERRE_INTERNAL
void pierre_real_time_loop_end_frame (PierreRealTimeLoop *self);

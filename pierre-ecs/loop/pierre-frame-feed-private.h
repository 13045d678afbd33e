/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-alarm-private.h"
#include "base/pierre-time-private.h"
#include "tick/pierre-tick-source-private.h"

/* Returns FALSE, having done nothing, if the loop cannot run a frame just now. */
typedef gboolean (*PierreFrameFunc) (gpointer loop, double delta_ms);

/* Turns the ticks of a source, which others may be using too, into the frames of one loop. The
 * deltas of those frames add up to the time that the source ran while the loop was listening. */
typedef struct
{
  PierreTickSource *source; /* may be NULL */
  PierreSourceNeed need;

  PierreFrameFunc run_frame;
  gpointer loop;

  gboolean keeps_wait; /* a pause that stops the source keeps the time since its last tick */
  double min_frame_ms; /* ticks are gathered until a frame would carry this much */

  /* Time that is the loop's and that no frame has carried. It is negative if the coming ticks will
   * carry time that is not the loop's. */
  PierreTime owed;

  /* To be added to that if the next tick turns out to carry real time. */
  gint64 correction_us;

  /* What has been counted of the source's ticks, and of the time that it dropped. */
  guint serial;
  PierreTime dropped;

  PierreAlarm *overdue_alarm; /* from a resume to the next frame, if that could be too far off */
} PierreFrameFeed;

void pierre_frame_feed_set_need (PierreFrameFeed *self,
                                 PierreSourceNeed need,
                                 GMainContext *context);
void pierre_frame_feed_set_min_frame_ms (PierreFrameFeed *self, double min_frame_ms);
double pierre_frame_feed_get_pending_ms (PierreFrameFeed *self);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"

/* Works out the frame rate and the longest frame, over one stretch of frames after another. All
 * zeroes is a new one. */
typedef struct
{
  /* Of the last stretch that was complete. */
  double fps;
  double longest_ms;

  struct
  {
    PierreTime length;
    guint64 frames;
    double longest_ms;
  } gathering;
} PierreFrameMeter;

gboolean pierre_frame_meter_add (PierreFrameMeter *self, double delta_ms);
gboolean pierre_frame_meter_reset (PierreFrameMeter *self);

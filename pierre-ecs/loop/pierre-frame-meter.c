/* SPDX-License-Identifier: MIT */

#include "pierre-frame-meter-private.h"

#define STRETCH_MS 500

/* Returns whether this frame completed a stretch, so that there are new results. */
gboolean
pierre_frame_meter_add (PierreFrameMeter *self, double delta_ms)
{
  /* The first frame after a start carries 0, which says nothing about the rate. */
  if (delta_ms == 0)
    return FALSE;

  self->gathering.length = pierre_time_add (self->gathering.length, pierre_time_from_ms (delta_ms));
  self->gathering.frames++;
  self->gathering.longest_ms = MAX (self->gathering.longest_ms, delta_ms);

  if (!pierre_time_is_reached_by (pierre_time_from_ms (STRETCH_MS), self->gathering.length))
    return FALSE;

  *self = (PierreFrameMeter){
    .fps = (double) self->gathering.frames * 1000 / pierre_time_to_ms (self->gathering.length),
    .longest_ms = self->gathering.longest_ms,
  };

  return TRUE;
}

/* Returns whether that changed the results. */
gboolean
pierre_frame_meter_reset (PierreFrameMeter *self)
{
  gboolean had_results = self->fps > 0;

  *self = (PierreFrameMeter){ 0 };

  return had_results;
}

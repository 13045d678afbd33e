/* SPDX-License-Identifier: MIT */

/* When the loop of a view wakes, and when it leaves the work to a frame. */

#include "pierre-view-private.h"

#include "base/pierre-alarm-private.h"

/* Frames can stop without a sign, as on another workspace. */
#define MAX_FRAME_GAP_US 100000

void
pierre_view_want_frames (PierreView *self, gboolean wanted, gint64 now_us)
{
  if (self->has_asked == (wanted && self->visible))
    return;

  self->has_asked = !self->has_asked;
  self->last_frame_us = now_us;
  self->lead_us = 0;
  self->ask_for_frames (self, self->has_asked);
}

/* Returns how long ago the frame is taken to have been. GDK evens out the times of frames, which
 * can put one a little in the future. All frames are moved back by the greatest such lead, so that
 * they stay even and none is early. */
gint64
pierre_view_take_frame (PierreView *self, gint64 frame_us, gint64 now_us)
{
  gint64 ahead_us = frame_us - pierre_clock_read_us (NULL, PIERRE_CLOCK_GLIB);

  self->last_frame_us = now_us;
  self->lead_us = MAX (self->lead_us, ahead_us);

  /* On a test clock, no time has passed since the frame. */
  return pierre_clocks_stand_still (g_main_context_default ()) ? 0 : self->lead_us - ahead_us;
}

/* Whether a frame is on its way, so that a wake-up need not show the members. */
gboolean
pierre_view_expects_frame (const PierreView *self, gint64 now_us)
{
  return self->has_asked && now_us - self->last_frame_us < MAX_FRAME_GAP_US;
}

/* A frame also serves the members that need polling, so the loop wakes to poll only if a frame
 * fails to come. */
gint64
pierre_view_get_poll_us (const PierreView *self, gint64 next_poll_us)
{
  if (!self->visible)
    return PIERRE_CLOCK_NEVER;

  return self->has_asked ? MAX (next_poll_us, self->last_frame_us + 2 * PIERRE_POLL_INTERVAL_US)
                         : next_poll_us;
}

/* The soonest that animations may be skipped. Handlers that keep starting new ones must not spin. */
gint64
pierre_view_get_skip_us (const PierreView *self)
{
  return self->animations_off ? self->next_skip_us : PIERRE_CLOCK_NEVER;
}

void
pierre_view_count_skip (PierreView *self, gint64 now_us)
{
  self->next_skip_us = now_us + PIERRE_POLL_INTERVAL_US + 1;
}

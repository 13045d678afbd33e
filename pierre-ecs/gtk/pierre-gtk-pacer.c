/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-pacer-private.h"

#include <math.h>

#include "base/pierre-time.h"

/* Frames fall on the display's refresh, not on our grid. Taking one that is early by up to half a
 * 60 Hz refresh picks the nearest, so that jitter never costs a whole frame. */
#define LEAD_US 8000

/* A cap that is this near to a whole fraction of the display's rate is locked to the display: it
 * takes every n-th frame. Below the least rate, a frame more or less is not worth staying awake. */
#define LOCK_TOLERANCE 0.005
#define MIN_LOCKED_FPS 20

/* The time from one tick to the next under a cap, or 0 for no cap. */
double
pierre_gtk_get_capped_frame_ms (double max_fps)
{
  return max_fps > 0 ? MIN (1000 / max_fps, PIERRE_MAX_DURATION_MS) : 0;
}

/* The n of a locked cap, or else 0. */
static double
get_locked_frames (const PierreGtkPacer *self)
{
  double refresh_us = (double) self->refresh_us;
  double n, wanted_refresh_us;

  if (self->max_fps < MIN_LOCKED_FPS || refresh_us <= 0)
    return 0;

  n = round (G_USEC_PER_SEC / self->max_fps / refresh_us);

  if (n < 2)
    return 0;

  /* GDK tells the refresh interval only to a microsecond. */
  wanted_refresh_us = G_USEC_PER_SEC / self->max_fps / n;

  return fabs (refresh_us - wanted_refresh_us) <= LOCK_TOLERANCE * wanted_refresh_us + 1 ? n : 0;
}

static double
get_interval_us (const PierreGtkPacer *self)
{
  double n = get_locked_frames (self);

  return n > 0 ? n * (double) self->refresh_us
               : pierre_gtk_get_capped_frame_ms (self->max_fps) * 1000;
}

static double
get_due_by_cap_us (const PierreGtkPacer *self)
{
  double lead_us = get_locked_frames (self) > 0 ? (double) self->refresh_us / 2 : LEAD_US;

  if (self->max_fps > 0 && self->has_slot)
    return self->slot_us + get_interval_us (self) - lead_us;

  return -INFINITY;
}

static double
get_due_by_delta_us (const PierreGtkPacer *self)
{
  if (self->min_delta_ms > 0 && self->has_baseline)
    return (double) self->baseline_us + ceil (self->min_delta_ms * 1000);

  return -INFINITY;
}

/* After a move to another window, the new frame clock can be behind the old one. The baseline never
 * goes back, so that no time is counted twice. */
static void
move_baseline (PierreGtkPacer *self, gint64 to_us)
{
  self->baseline_us = MAX (self->baseline_us, to_us);
  self->has_baseline = TRUE;
}

void
pierre_gtk_pacer_start (PierreGtkPacer *self)
{
  self->has_baseline = FALSE;
  self->has_slot = FALSE;
}

/* The first tick after a start carries 0, unless it is to wait for a minimum delta. */
void
pierre_gtk_pacer_set_min_delta_ms (PierreGtkPacer *self, double min_delta_ms, gint64 now_us)
{
  self->min_delta_ms = min_delta_ms;

  if (min_delta_ms > 0 && !self->has_baseline)
    move_baseline (self, now_us);
}

/* The earliest frame time that makes a tick: minus infinity for any, and infinity for none. */
double
pierre_gtk_pacer_get_due_us (const PierreGtkPacer *self)
{
  return fmax (get_due_by_cap_us (self), get_due_by_delta_us (self));
}

/* The first frame after a sleep is not tied to the display's refresh. So there is no sleeping while
 * the next tick waits for a locked cap. */
gboolean
pierre_gtk_pacer_wants_every_frame (const PierreGtkPacer *self)
{
  return get_locked_frames (self) > 0 && get_due_by_delta_us (self) <= get_due_by_cap_us (self);
}

/* Returns the delta of a tick for the frame at @frame_us. */
double
pierre_gtk_pacer_take_tick (PierreGtkPacer *self, gint64 frame_us, gint64 refresh_us)
{
  gint64 delta_us = self->has_baseline ? MAX (frame_us - self->baseline_us, 0) : 0;
  double interval_us = get_interval_us (self);
  double next_slot_us = self->slot_us + interval_us;
  double late_us = (double) frame_us - next_slot_us;

  /* Ticks keep to a grid, which keeps the rate. If a tick is later than a wait for the next refresh
   * could explain, there was a stall, and a new grid begins so that no burst follows. */
  gboolean on_grid =
      self->max_fps > 0 && self->has_slot && late_us <= MAX (interval_us / 2, (double) refresh_us);

  /* Under a locked cap the grid follows the frames. It moves at once for a late frame, but only a
   * little for an early one, so that early frames cannot beat the cap. */
  if (get_locked_frames (self) > 0)
    next_slot_us += MAX (late_us, -LOCK_TOLERANCE * interval_us);

  self->refresh_us = refresh_us;
  self->slot_us = on_grid ? next_slot_us : (double) frame_us;
  self->has_slot = TRUE;
  move_baseline (self, frame_us);

  return (double) delta_us / 1000;
}

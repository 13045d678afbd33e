/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-pacer-private.h"

#include <math.h>

#include "base/pierre-time.h"

/* Frames fall on the display's refresh, not on our grid. Taking one that is early by up to half a
 * 60 Hz refresh picks the nearest, so that jitter never costs a whole frame. */
#define LEAD_US 8000

/* The time from one tick to the next under a cap, or 0 for no cap. */
double
pierre_gtk_get_capped_frame_ms (double max_fps)
{
  return max_fps > 0 ? MIN (1000 / max_fps, PIERRE_MAX_DURATION_MS) : 0;
}

static double
get_interval_us (const PierreGtkPacer *self)
{
  return pierre_gtk_get_capped_frame_ms (self->max_fps) * 1000;
}

/* The clock of another window can be behind. The baseline waits, so no time counts twice. */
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
  double due_us = -INFINITY;

  if (self->min_delta_ms > 0 && self->has_baseline)
    due_us = (double) self->baseline_us + ceil (self->min_delta_ms * 1000);

  if (self->max_fps > 0 && self->has_slot)
    due_us = MAX (due_us, self->slot_us + get_interval_us (self) - LEAD_US);

  return due_us;
}

/* Returns the delta of a tick for the frame at @frame_us. */
double
pierre_gtk_pacer_take_tick (PierreGtkPacer *self, gint64 frame_us, gint64 refresh_us)
{
  gint64 delta_us = self->has_baseline ? MAX (frame_us - self->baseline_us, 0) : 0;
  double interval_us = get_interval_us (self);
  double next_slot_us = self->slot_us + interval_us;
  double late_us = (double) frame_us - next_slot_us;

  /* Keeping to the grid keeps the rate. A tick that is later than waiting for a refresh explains
   * begins a new grid, so that no burst follows a stall. */
  gboolean on_grid =
      self->max_fps > 0 && self->has_slot && late_us <= MAX (interval_us / 2, (double) refresh_us);

  self->slot_us = on_grid ? next_slot_us : (double) frame_us;
  self->has_slot = TRUE;
  move_baseline (self, frame_us);

  return (double) delta_us / 1000;
}

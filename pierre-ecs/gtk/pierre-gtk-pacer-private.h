/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* The rules of a frame source: which frames become ticks, and how much time each tick carries.
 * Times are microseconds on the monotonic clock, which frame times follow. */
typedef struct
{
  double max_fps;
  double min_delta_ms; /* the next tick waits until it has this much to carry; may be infinite */

  /* The next tick carries the time since the baseline, or 0 if there is none. */
  gboolean has_baseline;
  gint64 baseline_us;

  /* Where the last tick belonged on the grid that `max_fps` lays out. */
  gboolean has_slot;
  double slot_us;

  gint64 refresh_us; /* the display's interval at the last tick, or 0 */
} PierreGtkPacer;

double pierre_gtk_get_capped_frame_ms (double max_fps);

void pierre_gtk_pacer_start (PierreGtkPacer *self);
void pierre_gtk_pacer_set_min_delta_ms (PierreGtkPacer *self, double min_delta_ms, gint64 now_us);

double pierre_gtk_pacer_get_due_us (const PierreGtkPacer *self);
gboolean pierre_gtk_pacer_wants_every_frame (const PierreGtkPacer *self);
double pierre_gtk_pacer_take_tick (PierreGtkPacer *self, gint64 frame_us, gint64 refresh_us);

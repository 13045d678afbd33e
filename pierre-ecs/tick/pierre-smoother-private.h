/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"

/* How many frames the running mean looks back over. */
#define PIERRE_SMOOTHER_WINDOW 32

/* Takes the timestamp noise out of frame deltas. All zeroes is a new one. */
typedef struct
{
  PierreTime bank; /* fed in but not yet passed on; negative if passed on ahead of time */
  double mean_ms;
  guint frames;     /* in the mean, up to the window */
  gboolean hitched; /* the last frame was left out of the mean */
} PierreSmoother;

PierreTime pierre_smoother_filter (PierreSmoother *self, double delta_ms, double step_ms);
PierreTime pierre_smoother_bypass (PierreSmoother *self, double delta_ms);

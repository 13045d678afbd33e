/* SPDX-License-Identifier: MIT */

#include "pierre-smoother-private.h"

#include <math.h>

/* While the display's rate fits the step, each delta is snapped to a grid of whole steps, or of
 * whole fractions of a step. The difference goes into a bank, where noise cancels out. A real
 * difference in rate fills the bank instead. Beyond a quarter step it is passed on, always in the
 * same direction, so the count of steps slips once and does not go back and forth. */

#define RATE_TOLERANCE 0.02
#define BANK_LIMIT_STEPS 0.2499

/* With fewer frames than this, the mean is only used if it says one cell of the grid for each
 * frame. */
#define WARM_UP_FRAMES 8

/* The share of a grid cell that noise may add to the sum of the frames in the mean. */
#define NOISE_ALLOWANCE 0.3

/* A frame this far from the mean is a missed one. Two in a row are a new rate. */
#define HITCH_SHARE 0.45

static void
update_mean (PierreSmoother *self, double delta_ms)
{
  gboolean outlier = self->frames >= WARM_UP_FRAMES &&
                     fabs (delta_ms - self->mean_ms) > HITCH_SHARE * self->mean_ms;

  if (outlier && self->hitched)
    self->frames = 0;

  self->hitched = outlier && !self->hitched;

  if (self->hitched)
    return;

  self->frames = MIN (self->frames + 1, PIERRE_SMOOTHER_WINDOW);
  self->mean_ms += (delta_ms - self->mean_ms) / self->frames;
}

/* Leans towards the coarser grid, which the first noisy frames at 120 Hz would otherwise miss. */
static double
get_cell_ms (const PierreSmoother *self, double step_ms)
{
  double frames_per_step = step_ms / MAX (self->mean_ms, PIERRE_MIN_STEP_MS);

  return frames_per_step < 1.5 ? step_ms : step_ms / fmax (2, round (frames_per_step - 0.25));
}

static double
count_cells (double delta_ms, double cell_ms)
{
  return fmax (1, round (delta_ms / cell_ms));
}

static gboolean
keeps_time (const PierreSmoother *self, double cell_ms)
{
  double cells = count_cells (self->mean_ms, cell_ms);
  double tolerance = fmax (RATE_TOLERANCE * cells, NOISE_ALLOWANCE / self->frames);

  return fabs (self->mean_ms / cell_ms - cells) <= tolerance &&
         (cells == 1 || self->frames >= WARM_UP_FRAMES);
}

/* Returns what to pass on, as near to @wanted as a bank of at most @limit allows. */
static PierreTime
pay_out (PierreSmoother *self, PierreTime delta, PierreTime wanted, PierreTime limit)
{
  PierreTime funds = pierre_time_add (self->bank, delta);
  PierreTime paid = pierre_time_min (wanted, pierre_time_add (funds, limit));

  paid = pierre_time_max (paid, pierre_time_subtract (funds, limit));
  paid = pierre_time_max (paid, PIERRE_TIME_ZERO);
  self->bank = pierre_time_subtract (funds, paid);

  return paid;
}

/* Passes the delta on as it is, along with what is in the bank. */
PierreTime
pierre_smoother_bypass (PierreSmoother *self, double delta_ms)
{
  return pay_out (self, pierre_time_from_ms (delta_ms), PIERRE_TIME_ZERO, PIERRE_TIME_ZERO);
}

PierreTime
pierre_smoother_filter (PierreSmoother *self, double delta_ms, double step_ms)
{
  double cell_ms;

  /* The first frame after a start carries 0, which says nothing about the display. */
  if (delta_ms == 0)
    return PIERRE_TIME_ZERO;

  update_mean (self, MIN (delta_ms, PIERRE_MAX_DURATION_MS));
  cell_ms = get_cell_ms (self, step_ms);

  if (!keeps_time (self, cell_ms))
    return pierre_smoother_bypass (self, delta_ms);

  return pay_out (self, pierre_time_from_ms (delta_ms),
                  pierre_time_from_ms (count_cells (delta_ms, cell_ms) * cell_ms),
                  pierre_time_from_ms (BANK_LIMIT_STEPS * step_ms));
}

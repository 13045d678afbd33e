/* SPDX-License-Identifier: MIT */

/* The arithmetic of a spawner's ramp and jitter. */

#include "pierre-intervals-private.h"

static const PierreVariation no_variation = { .first_interval_ms = PIERRE_NO_FIRST_INTERVAL };

void
pierre_intervals_clear (PierreIntervals *self)
{
  g_clear_pointer (&self->variation, g_free);
}

const PierreVariation *
pierre_intervals_get_variation (const PierreIntervals *self)
{
  return self->variation != NULL ? self->variation : &no_variation;
}

PierreVariation *
pierre_intervals_edit_variation (PierreIntervals *self)
{
  if (self->variation == NULL)
    self->variation = g_memdup2 (&no_variation, sizeof no_variation);

  return self->variation;
}

void
pierre_intervals_set_draws (PierreIntervals *self, guint64 draws)
{
  if (pierre_intervals_get_variation (self)->draws != draws)
    pierre_intervals_edit_variation (self)->draws = draws;
}

/* The next output of SplitMix64, as a fraction below 1. The state of that generator only counts
 * up, so the seed and the number of draws are all there is to save. */
static double
get_next_draw (guint32 seed, guint64 draws)
{
  guint64 bits = seed + (draws + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  bits ^= bits >> 31;

  return (double) (bits >> 11) * 0x1p-53;
}

static double
ramp (const PierreVariation *variation, double from_ms, double elapsed_ms)
{
  if (variation->ramp_duration_ms == 0)
    return from_ms;

  if (elapsed_ms >= variation->ramp_duration_ms)
    return variation->ramp_to_ms;

  return from_ms + (variation->ramp_to_ms - from_ms) * (elapsed_ms / variation->ramp_duration_ms);
}

double
pierre_intervals_peek (const PierreIntervals *self, double elapsed_ms)
{
  const PierreVariation *variation = pierre_intervals_get_variation (self);
  double ms = ramp (variation, self->interval_ms, elapsed_ms);

  if (variation->jitter == 0)
    return ms;

  return ms * (1 + variation->jitter * (2 * get_next_draw (self->seed, variation->draws) - 1));
}

double
pierre_intervals_take (PierreIntervals *self, double elapsed_ms)
{
  double ms = pierre_intervals_peek (self, elapsed_ms);

  if (pierre_intervals_get_variation (self)->jitter > 0)
    self->variation->draws++;

  return ms;
}

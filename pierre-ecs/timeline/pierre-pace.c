/* SPDX-License-Identifier: MIT */

#include "pierre-pace-private.h"

static const PierrePace default_pace = { .first_interval_ms = PIERRE_NO_FIRST_INTERVAL };

const PierrePace *
pierre_pace_get (const PierrePace *self)
{
  return self != NULL ? self : &default_pace;
}

PierrePace *
pierre_pace_edit (PierrePace **self)
{
  if (*self == NULL)
    *self = g_memdup2 (&default_pace, sizeof default_pace);

  return *self;
}

void
pierre_pace_set_draws (PierrePace **self, guint64 draws)
{
  if (pierre_pace_get (*self)->draws != draws)
    pierre_pace_edit (self)->draws = draws;
}

/* The next output of SplitMix64, as a fraction below 1. The state of that generator only counts
 * up, so the seed and the number of draws are all there is to save. */
static double
draw (PierrePace *self, guint32 seed)
{
  guint64 bits = seed + ++self->draws * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  bits ^= bits >> 31;

  return (double) (bits >> 11) * 0x1p-53;
}

static double
ramp (const PierrePace *self, double interval_ms, double elapsed_ms)
{
  if (self->ramp_duration_ms == 0)
    return interval_ms;

  if (elapsed_ms >= self->ramp_duration_ms)
    return self->ramp_to_ms;

  return interval_ms + (self->ramp_to_ms - interval_ms) * (elapsed_ms / self->ramp_duration_ms);
}

double
pierre_pace_next_interval (PierrePace *self, double interval_ms, guint32 seed, double elapsed_ms)
{
  interval_ms = ramp (self, interval_ms, elapsed_ms);

  return self->jitter > 0 ? interval_ms * (1 + self->jitter * (2 * draw (self, seed) - 1))
                          : interval_ms;
}

/* SPDX-License-Identifier: MIT */

#include "pierre-pace-private.h"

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
ramp (const PierrePace *self, double elapsed_ms)
{
  if (self->ramp_duration_ms == 0)
    return self->interval_ms;

  if (elapsed_ms >= self->ramp_duration_ms)
    return self->ramp_to_ms;

  return self->interval_ms +
         (self->ramp_to_ms - self->interval_ms) * (elapsed_ms / self->ramp_duration_ms);
}

double
pierre_pace_next_interval (PierrePace *self, guint32 seed, double elapsed_ms)
{
  double interval_ms = ramp (self, elapsed_ms);

  return self->jitter > 0 ? interval_ms * (1 + self->jitter * (2 * draw (self, seed) - 1))
                          : interval_ms;
}

/* SPDX-License-Identifier: MIT */

#pragma once

#include <float.h>
#include <glib.h>

#define PIERRE_MAX_JITTER (1 - DBL_EPSILON / 2)
#define PIERRE_NO_FIRST_INTERVAL (-1.0)

/* What makes one interval differ from the next. */
typedef struct
{
  double first_interval_ms;
  double ramp_to_ms;
  double ramp_duration_ms;
  double jitter;
  guint64 draws; /* how many random numbers the jitter has used */
} PierreVariation;

/* The series of intervals that a spawner's properties describe. */
typedef struct
{
  double interval_ms;
  PierreVariation *variation; /* NULL until it is first set, since most spawners have none */
  guint32 seed;
} PierreIntervals;

void pierre_intervals_clear (PierreIntervals *self);

const PierreVariation *pierre_intervals_get_variation (const PierreIntervals *self);
PierreVariation *pierre_intervals_edit_variation (PierreIntervals *self);
void pierre_intervals_set_draws (PierreIntervals *self, guint64 draws);

/* The interval that begins after @elapsed_ms. Only taking it uses up a random number. */
double pierre_intervals_peek (const PierreIntervals *self, double elapsed_ms);
double pierre_intervals_take (PierreIntervals *self, double elapsed_ms);

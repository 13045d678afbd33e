/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-fixed-accumulator-tick-source.h"
#include "pierre-smoother-private.h"

G_BEGIN_DECLS

#define PIERRE_DEFAULT_MAX_STEPS 8
#define PIERRE_MAX_ALPHA (1 - DBL_EPSILON / 2)

/* All that an accumulator has made of the time fed to it. All zeroes is an empty one. */
typedef struct
{
  PierreTime leftover;
  PierreTime dropped;
  PierreSmoother smoother;
  guint carried_steps; /* still owed by the frame that it was saved in */
} PierreAccumulation;

guint pierre_accumulator_feed (PierreFixedAccumulatorTickSource *self,
                               double delta_ms,
                               guint max_steps);
void pierre_accumulator_cancel_steps (PierreFixedAccumulatorTickSource *self);

PierreAccumulation pierre_accumulator_get_progress (PierreFixedAccumulatorTickSource *self);
void pierre_accumulator_set_progress (PierreFixedAccumulatorTickSource *self,
                                      const PierreAccumulation *progress);

G_END_DECLS

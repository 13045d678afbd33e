/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define PIERRE_MAX_JITTER (1 - DBL_EPSILON / 2)

/* The intervals of a spawner that has no provider: a ramp, and jitter on top of it. */
typedef struct
{
  double interval_ms;
  double ramp_to_ms;
  double ramp_duration_ms;
  double jitter;
  guint64 draws; /* from the jitter sequence, so far */
} PierrePace;

double pierre_pace_next_interval (PierrePace *self, guint32 seed, double elapsed_ms);

G_END_DECLS

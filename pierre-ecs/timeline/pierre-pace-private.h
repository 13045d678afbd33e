/* SPDX-License-Identifier: MIT */

#pragma once

#include <float.h>
#include <glib.h>

G_BEGIN_DECLS

#define PIERRE_MAX_JITTER (1 - DBL_EPSILON / 2)
#define PIERRE_NO_FIRST_INTERVAL (-1.0)

/* What makes the intervals of a spawner differ: a first interval, a ramp, jitter, and dropping.
 * Most spawners have none of it, and so a NULL pace stands for the default one. */
typedef struct
{
  double first_interval_ms;
  double ramp_to_ms;
  double ramp_duration_ms;
  double jitter;
  guint64 draws; /* from the jitter sequence, so far */

  /* Under SKIP or DELAY, from an emit to the end of that tick: the interval that followed it. */
  double unjudged_ms;
  /* What a restored spawner has yet to pass of the tick by hand that it was saved in. */
  double unspent_ms;
} PierrePace;

const PierrePace *pierre_pace_get (const PierrePace *self);
PierrePace *pierre_pace_edit (PierrePace **self);
void pierre_pace_set_draws (PierrePace **self, guint64 draws);

double pierre_pace_next_interval (PierrePace *self,
                                  double interval_ms,
                                  guint32 seed,
                                  double elapsed_ms);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include "loops.h"

G_BEGIN_DECLS

/* A kind of source that ticks by itself, at a steady rate, for rigs to be built on. */
typedef struct
{
  const char *name;
  PierreTickSource *(*make) (double interval_ms);

  /* The time between its last tick and a stop is carried or dropped later, and not forgotten. */
  gboolean keeps_time;
} SourceKind;

const SourceKind *pick_source_kind (GRand *rand);

G_END_DECLS

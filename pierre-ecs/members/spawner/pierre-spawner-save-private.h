/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-spawner-rules-private.h"

/* What a spawner saves, but for its pause. */
typedef struct
{
  double interval_ms;
  PierreVariation variation;
  guint32 seed;
  gboolean active;
  guint gate_mode;
  guint missed_mode;
  guint emit_limit;

  PierreSpawnerSnapshot state;
} PierreSpawnerSave;

void pierre_spawner_save_write (PierreMember *member, GVariantBuilder *builder);
gboolean pierre_spawner_save_read (PierreSpawnerSave *self,
                                   const PierreSpawner *spawner,
                                   GVariant *state,
                                   GError **error);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-cycle-private.h"

/* How far a spawner has come, as it is saved. From a handler, that includes what the tick under way
 * has yet to do. */
typedef struct
{
  PierreSpawnerProgress progress;
  PierreCycleExtra extra;
  guint64 draws;
  double waited_ms; /* in the phase NEW, for a real-time loop to wake */
  gboolean trigger_next;
  gboolean rescheduled;
  gboolean exhausted;

  /* The rest holds only if the next tick is the rest of the advance that it was saved in. */
  gboolean in_advance;
  gboolean emitted;
  guint gate;
  gboolean trigger_now;
  gboolean done_for_tick;
} PierreSpawnerSnapshot;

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

void pierre_spawner_snapshot_restore (const PierreSpawnerSnapshot *snapshot, PierreSpawner *self);
void pierre_spawner_snapshot_restore_blank (PierreSpawner *self);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-spawner-rules-private.h"

G_BEGIN_DECLS

/* Who chose the saved missed mode, where restoring would otherwise guess wrong. */
typedef enum
{
  PIERRE_CHOOSER_UNSAID,
  PIERRE_CHOOSER_APP,
  PIERRE_CHOOSER_LOOP,
} PierreChooser;

/* The saved state of a spawner, but for its pause. */
typedef struct
{
  double interval_ms;
  PierrePace pace;
  guint32 seed;
  gboolean active;
  guint gate_mode;
  guint missed_mode;
  guint missed_mode_by; /* PierreChooser */
  guint emit_limit;

  PierreSpawnerOutcome outcome;
  guint after_emit;
  gboolean emitted;
  gboolean exhausted;

  gboolean in_advance;
  guint gate;
  gboolean pass;
  gboolean stalled;
} PierreSpawnerState;

void pierre_spawner_state_write (PierreSpawnerRules *rules, GVariantBuilder *builder);
gboolean pierre_spawner_state_read (PierreSpawnerState *self, GVariant *state, GError **error);
gboolean pierre_spawner_state_sets_missed_mode (const PierreSpawnerState *self,
                                                const PierreSpawnerRules *rules);
void pierre_spawner_state_restore_progress (const PierreSpawnerState *self,
                                            PierreSpawnerRules *rules);

G_END_DECLS

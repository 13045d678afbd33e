/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/schedule/pierre-member.h>
#include <pierre-ecs/tick/pierre-missed-mode.h>

G_BEGIN_DECLS

/**
 * PierreSpawnerGateMode:
 * @PIERRE_SPAWNER_GATE_MODE_RESET: A closed gate sets the remaining time to 0, so the first tick
 *   after it reopens emits. This is the mode for waves.
 * @PIERRE_SPAWNER_GATE_MODE_COOLDOWN: The spawner starts ready, and behind a closed gate counts
 *   down to 0 and waits there. This is the mode for weapons: tapping cannot outshoot holding.
 *
 * What a [class@Spawner] does while its gate is closed.
 */
typedef enum
{
  PIERRE_SPAWNER_GATE_MODE_RESET,
  PIERRE_SPAWNER_GATE_MODE_COOLDOWN,
} PierreSpawnerGateMode;

#define PIERRE_TYPE_SPAWNER_GATE_MODE (pierre_spawner_gate_mode_get_type ())
#define PIERRE_TYPE_SPAWNER (pierre_spawner_get_type ())

PIERRE_AVAILABLE_IN_ALL
GType pierre_spawner_gate_mode_get_type (void);

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreSpawner, pierre_spawner, PIERRE, SPAWNER, PierreMember)

PIERRE_AVAILABLE_IN_ALL
PierreSpawner *pierre_spawner_new (double interval_ms);

PIERRE_AVAILABLE_IN_ALL
guint pierre_spawner_tick (PierreSpawner *self, double dt_ms);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_trigger (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_reset (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_restart (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
double pierre_spawner_get_late_ms (PierreSpawner *self);

PIERRE_AVAILABLE_IN_ALL
double pierre_spawner_get_interval_ms (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_interval_ms (PierreSpawner *self, double interval_ms);

PIERRE_AVAILABLE_IN_1_1
double pierre_spawner_get_first_interval_ms (PierreSpawner *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_spawner_set_first_interval_ms (PierreSpawner *self, double first_interval_ms);

PIERRE_AVAILABLE_IN_ALL
double pierre_spawner_get_ramp_to_ms (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_ramp_to_ms (PierreSpawner *self, double ramp_to_ms);

PIERRE_AVAILABLE_IN_ALL
double pierre_spawner_get_ramp_duration_ms (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_ramp_duration_ms (PierreSpawner *self, double ramp_duration_ms);

PIERRE_AVAILABLE_IN_ALL
double pierre_spawner_get_jitter (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_jitter (PierreSpawner *self, double jitter);

PIERRE_AVAILABLE_IN_ALL
guint32 pierre_spawner_get_seed (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_seed (PierreSpawner *self, guint32 seed);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_spawner_get_active (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_active (PierreSpawner *self, gboolean active);

PIERRE_AVAILABLE_IN_ALL
PierreSpawnerGateMode pierre_spawner_get_gate_mode (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_gate_mode (PierreSpawner *self, PierreSpawnerGateMode gate_mode);

PIERRE_AVAILABLE_IN_1_1
PierreMissedMode pierre_spawner_get_missed_mode (PierreSpawner *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_spawner_set_missed_mode (PierreSpawner *self, PierreMissedMode missed_mode);

PIERRE_AVAILABLE_IN_ALL
guint pierre_spawner_get_emit_limit (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_emit_limit (PierreSpawner *self, guint emit_limit);

PIERRE_AVAILABLE_IN_ALL
double pierre_spawner_get_remaining_ms (PierreSpawner *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_spawner_set_remaining_ms (PierreSpawner *self, double remaining_ms);

PIERRE_AVAILABLE_IN_ALL
double pierre_spawner_get_elapsed_ms (PierreSpawner *self);

PIERRE_AVAILABLE_IN_ALL
guint pierre_spawner_get_emit_count (PierreSpawner *self);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_spawner_get_finished (PierreSpawner *self);

G_END_DECLS

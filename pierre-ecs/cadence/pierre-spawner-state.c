/* SPDX-License-Identifier: MIT */

#include "pierre-spawner-private.h"
#include "pierre-state-private.h"
#include "tick/pierre-tick-info.h"

typedef struct
{
  PierrePace pace;
  guint32 seed;
  gboolean active;
  guint gate_mode;
  guint emit_limit;

  guint phase;
  PierreTime remaining;
  PierreTime elapsed;
  guint emit_count;
  gboolean triggered;
  gboolean exhausted;

  gboolean in_advance;
  gboolean pass;
  gboolean stalled;
} State;

static const char *const gate_modes[] = { "reset", "cooldown", NULL };
static const char *const phases[] = { "new", "between", "counting", "ready", NULL };

static const PierreField fields[] = {
  PIERRE_FIELD ("interval-ms", DOUBLE, State, pace.interval_ms, 0, PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("ramp-to-ms", DOUBLE, State, pace.ramp_to_ms, 0, PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("ramp-duration-ms",
                DOUBLE,
                State,
                pace.ramp_duration_ms,
                0,
                PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("jitter", DOUBLE, State, pace.jitter, 0, PIERRE_MAX_JITTER),
  PIERRE_FIELD ("seed", UINT, State, seed, 0, G_MAXUINT32),
  PIERRE_FIELD ("jitter-draws", UINT64, State, pace.draws, 0, (double) G_MAXUINT64),
  PIERRE_FLAG_FIELD ("active", State, active),
  PIERRE_CHOICE_FIELD ("gate-mode", State, gate_mode, gate_modes),
  PIERRE_FIELD ("emit-limit", UINT, State, emit_limit, 0, G_MAXUINT),
  PIERRE_CHOICE_FIELD ("phase", State, phase, phases),
  PIERRE_FIELD ("remaining-ms",
                TIME,
                State,
                remaining,
                -PIERRE_MAX_DURATION_MS,
                PIERRE_MAX_DURATION_MS),
  PIERRE_FIELD ("elapsed-ms", TIME, State, elapsed, 0, PIERRE_MAX_TOTAL_MS),
  PIERRE_FIELD ("emit-count", UINT, State, emit_count, 0, G_MAXUINT),
  PIERRE_FLAG_FIELD ("triggered", State, triggered),
  PIERRE_FLAG_FIELD ("exhausted", State, exhausted),
  PIERRE_FLAG_FIELD ("in-advance", State, in_advance),
  PIERRE_FLAG_FIELD ("pass", State, pass),
  PIERRE_FLAG_FIELD ("stalled", State, stalled),
  { NULL },
};

static gboolean
remaining_fits_phase (const State *state)
{
  switch (state->phase)
    {
    case PIERRE_PHASE_COUNTING:
      return TRUE;
    case PIERRE_PHASE_BETWEEN:
      return pierre_time_is_reached (state->remaining);
    default:
      return pierre_time_equal (state->remaining, PIERRE_TIME_ZERO);
    }
}

static void
restore_tick (PierreSpawner *self, const State *state)
{
  gboolean pass = state->in_advance && state->pass;
  gboolean stalled = state->in_advance && state->stalled && state->phase == PIERRE_PHASE_READY;

  pierre_member_resume_advance (&self->member,
                                pass || stalled || (state->in_advance && state->triggered));
  self->asked &= !self->member.resuming;
  self->triggered = state->triggered;
  self->pass = pass;
  self->stalled = stalled;
  pierre_member_changed (&self->member);
}

/**
 * pierre_spawner_save_state:
 * @self: a spawner
 *
 * Saves the configuration and the progress of @self, but not its handlers. A handler may call it.
 *
 * Returns: (transfer full): the state, of type `a{sv}`
 */
GVariant *
pierre_spawner_save_state (PierreSpawner *self)
{
  gboolean in_advance, stalled;
  State state;

  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), NULL);

  in_advance = pierre_member_is_in_advance (&self->member);
  stalled = self->stalled && self->phase == PIERRE_PHASE_READY;
  in_advance &= self->triggered || self->pass || stalled;
  state = (State){
    .pace = self->pace,
    .seed = self->seed,
    .active = self->active,
    .gate_mode = self->gate_mode,
    .emit_limit = self->emit_limit,
    .phase = self->phase,
    .remaining = pierre_member_get_remaining (&self->member),
    .elapsed = pierre_time_max (pierre_member_get_elapsed (&self->member), PIERRE_TIME_ZERO),
    .emit_count = self->emit_count,
    .triggered = self->triggered,
    .exhausted = self->exhausted,
    .in_advance = in_advance,
    .pass = in_advance && self->pass,
    .stalled = in_advance && stalled,
  };

  return pierre_state_write (fields, &state);
}

/**
 * pierre_spawner_restore_state:
 * @self: a spawner
 * @state: what [method@Spawner.save_state] returned; it is consumed if it is floating
 * @error: return location for a [error@StateError]
 *
 * Makes @self go on exactly as the saved spawner would have, jitter included. On failure nothing
 * changes.
 *
 * Returns: whether @state was accepted
 */
gboolean
pierre_spawner_restore_state (PierreSpawner *self, GVariant *state, GError **error)
{
  State saved = { 0 };

  g_return_val_if_fail (PIERRE_IS_SPAWNER (self), FALSE);
  g_return_val_if_fail (state != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!pierre_state_read (fields, &saved, state, error) ||
      !pierre_state_check (remaining_fits_phase (&saved), "remaining-ms", error))
    return FALSE;

  g_object_ref (self);
  g_object_freeze_notify (G_OBJECT (self));

  pierre_spawner_set_interval_ms (self, saved.pace.interval_ms);
  pierre_spawner_set_ramp_to_ms (self, saved.pace.ramp_to_ms);
  pierre_spawner_set_ramp_duration_ms (self, saved.pace.ramp_duration_ms);
  pierre_spawner_set_jitter (self, saved.pace.jitter);
  pierre_spawner_set_seed (self, saved.seed);
  pierre_spawner_set_active (self, saved.active);
  pierre_spawner_set_gate_mode (self, saved.gate_mode);
  pierre_spawner_set_emit_limit (self, saved.emit_limit);

  self->pace.draws = saved.pace.draws;
  self->exhausted = saved.exhausted;
  pierre_spawner_set_progress (self, saved.phase, saved.remaining, saved.elapsed, saved.emit_count);
  restore_tick (self, &saved);

  g_object_thaw_notify (G_OBJECT (self));
  g_object_unref (self);

  return TRUE;
}

/* SPDX-License-Identifier: MIT */

/* The keys of a spawner's saved state. */

#include "pierre-spawner-save-private.h"

#include "base/pierre-state-private.h"

typedef PierreSpawnerSave Save;

#define MAX_MS PIERRE_MAX_DURATION_MS

static const char *const gate_modes[] = { "reset", "cooldown", NULL };
static const char *const missed_modes[] = { "catch-up", "skip", "delay", "auto", NULL };
static const char *const phases[] = { "new",     "between",     "counting", "ready",
                                      "emitted", "let-through", NULL };
static const char *const gates[] = { "unasked", "open", "closed", NULL };

static const PierreField fields[] = {
  PIERRE_FIELD ("interval-ms", DOUBLE, Save, interval_ms, 0, MAX_MS),
  PIERRE_FIELD ("ramp-to-ms", DOUBLE, Save, variation.ramp_to_ms, 0, MAX_MS),
  PIERRE_FIELD ("ramp-duration-ms", DOUBLE, Save, variation.ramp_duration_ms, 0, MAX_MS),
  PIERRE_FIELD ("jitter", DOUBLE, Save, variation.jitter, 0, PIERRE_MAX_JITTER),
  PIERRE_FIELD ("seed", UINT, Save, seed, 0, G_MAXUINT32),
  PIERRE_FIELD ("jitter-draws", UINT64, Save, state.extra.draws, 0, (double) G_MAXUINT64),
  PIERRE_FLAG_FIELD ("active", Save, active),
  PIERRE_CHOICE_FIELD ("gate-mode", Save, gate_mode, gate_modes),
  PIERRE_FIELD ("emit-limit", UINT, Save, emit_limit, 0, G_MAXUINT),
  PIERRE_CHOICE_FIELD ("phase", Save, state.progress.phase, phases),
  PIERRE_FIELD ("remaining-ms", TIME, Save, state.progress.remaining, -MAX_MS, MAX_MS),
  PIERRE_FIELD ("elapsed-ms", TIME, Save, state.progress.elapsed, 0, PIERRE_MAX_TOTAL_MS),
  PIERRE_FIELD ("emit-count", UINT, Save, state.progress.emit_count, 0, G_MAXUINT),
  PIERRE_FLAG_FIELD ("triggered", Save, state.trigger_next),
  PIERRE_FLAG_FIELD ("exhausted", Save, state.exhausted),
  PIERRE_FLAG_FIELD ("in-advance", Save, state.in_advance),
  PIERRE_FLAG_FIELD ("pass", Save, state.trigger_now),
  PIERRE_FLAG_FIELD ("stalled", Save, state.capped),
  PIERRE_OPTIONAL_FIELD ("first-interval-ms",
                         DOUBLE,
                         Save,
                         variation.first_interval_ms,
                         -1,
                         MAX_MS,
                         -1),
  PIERRE_FIELD_INIT ("missed-mode",
                     CHOICE,
                     Save,
                     missed_mode,
                     .choices = missed_modes,
                     .optional = TRUE,
                     .default_value = PIERRE_MISSED_MODE_AUTO),
  PIERRE_OPTIONAL_FLAG_FIELD ("emitted", Save, state.emitted),
  PIERRE_OPTIONAL_CHOICE_FIELD ("gate", Save, state.gate, gates),
  PIERRE_OPTIONAL_FLAG_FIELD ("rescheduled", Save, state.rescheduled),
  PIERRE_OPTIONAL_FIELD ("unspent-ms", DOUBLE, Save, state.extra.unspent_ms, 0, MAX_MS, 0),
  PIERRE_OPTIONAL_FIELD ("unjudged-ms", DOUBLE, Save, state.extra.unjudged_ms, 0, MAX_MS, 0),
  PIERRE_OPTIONAL_FIELD ("waited-ms", DOUBLE, Save, state.waited_ms, 0, MAX_MS, 0),
  { NULL },
};

void
pierre_spawner_save_write (PierreMember *member, GVariantBuilder *builder)
{
  PierreSpawner *spawner = (PierreSpawner *) member;
  Save self = {
    .interval_ms = spawner->settings.interval_ms,
    .variation = *pierre_interval_get_variation (spawner),
    .seed = spawner->settings.seed,
    .active = spawner->settings.active,
    .gate_mode = spawner->settings.gate_mode,
    .missed_mode = spawner->settings.missed_mode,
    .emit_limit = spawner->settings.emit_limit,
    .state = pierre_progress_save (spawner),
  };

  pierre_state_write (builder, fields, &self);
}

static gboolean
remaining_fits_phase (const PierreSpawnerProgress *progress)
{
  switch (progress->phase)
    {
    case PIERRE_PHASE_COUNTING:
      return TRUE;
    case PIERRE_PHASE_NEW:
    case PIERRE_PHASE_READY:
      return pierre_time_equal (progress->remaining, PIERRE_TIME_ZERO);
    default:
      return pierre_time_is_reached (progress->remaining);
    }
}

/* For a state that is to be restored into @spawner. */
gboolean
pierre_spawner_save_read (Save *self, const PierreSpawner *spawner, GVariant *state, GError **error)
{
  g_autoptr (GVariant) current = pierre_state_migrate_spawner (
      state, spawner->settings.missed_mode == PIERRE_MISSED_MODE_CATCH_UP, error);
  PierreSpawnerProgress *progress = &self->state.progress;

  return current != NULL && pierre_state_read (current, fields, self, error) &&
         pierre_state_check (remaining_fits_phase (progress), "remaining-ms", error) &&
         pierre_state_check (self->variation.first_interval_ms >= 0 ||
                                 self->variation.first_interval_ms == PIERRE_NO_FIRST_INTERVAL,
                             "first-interval-ms", error) &&
         pierre_state_check (self->state.extra.unjudged_ms == 0 ||
                                 progress->phase == PIERRE_PHASE_COUNTING,
                             "unjudged-ms", error);
}

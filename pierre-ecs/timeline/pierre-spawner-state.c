/* SPDX-License-Identifier: MIT */

#include "pierre-spawner-state-private.h"

#include "base/pierre-state-private.h"

typedef PierreSpawnerState State;

#define MAX_MS PIERRE_MAX_DURATION_MS

static const char *const gate_modes[] = { "reset", "cooldown", NULL };
static const char *const missed_modes[] = { "catch-up", "skip", "delay", NULL };
static const char *const choosers[] = { "unsaid", "app", "loop", NULL };
static const char *const phases[] = { "new", "between", "counting", "ready", NULL };
static const char *const gates[] = { "unasked", "open", "closed", NULL };

/* 1.0 knew one phase between two cycles, so a second key tells which. */
static const char *const after_emit_words[] = { "no", "gate-open", "gate-closed", NULL };
static const guint after_emit_phases[] = { PIERRE_PHASE_BETWEEN, PIERRE_PHASE_EMITTED,
                                           PIERRE_PHASE_LET_THROUGH };

static const PierreField fields[] = {
  PIERRE_FIELD ("interval-ms", DOUBLE, State, interval_ms, 0, MAX_MS),
  PIERRE_FIELD ("ramp-to-ms", DOUBLE, State, pace.ramp_to_ms, 0, MAX_MS),
  PIERRE_FIELD ("ramp-duration-ms", DOUBLE, State, pace.ramp_duration_ms, 0, MAX_MS),
  PIERRE_FIELD ("jitter", DOUBLE, State, pace.jitter, 0, PIERRE_MAX_JITTER),
  PIERRE_FIELD ("seed", UINT, State, seed, 0, G_MAXUINT32),
  PIERRE_FIELD ("jitter-draws", UINT64, State, pace.draws, 0, (double) G_MAXUINT64),
  PIERRE_FLAG_FIELD ("active", State, active),
  PIERRE_CHOICE_FIELD ("gate-mode", State, gate_mode, gate_modes),
  PIERRE_FIELD ("emit-limit", UINT, State, emit_limit, 0, G_MAXUINT),
  PIERRE_CHOICE_FIELD ("phase", State, outcome.progress.phase, phases),
  PIERRE_FIELD ("remaining-ms", TIME, State, outcome.progress.remaining, -MAX_MS, MAX_MS),
  PIERRE_FIELD ("elapsed-ms", TIME, State, outcome.progress.elapsed, 0, PIERRE_MAX_TOTAL_MS),
  PIERRE_FIELD ("emit-count", UINT, State, outcome.progress.emit_count, 0, G_MAXUINT),
  PIERRE_FLAG_FIELD ("triggered", State, outcome.triggered),
  PIERRE_FLAG_FIELD ("exhausted", State, exhausted),
  PIERRE_FLAG_FIELD ("in-advance", State, in_advance),
  PIERRE_FLAG_FIELD ("pass", State, pass),
  PIERRE_FLAG_FIELD ("stalled", State, stalled),
  PIERRE_OPTIONAL_FIELD ("first-interval-ms",
                         DOUBLE,
                         State,
                         pace.first_interval_ms,
                         -1,
                         MAX_MS,
                         -1),
  PIERRE_OPTIONAL_CHOICE_FIELD ("missed-mode", State, missed_mode, missed_modes),
  PIERRE_OPTIONAL_CHOICE_FIELD ("missed-mode-by", State, missed_mode_by, choosers),
  PIERRE_OPTIONAL_FLAG_FIELD ("emitted", State, emitted),
  PIERRE_OPTIONAL_CHOICE_FIELD ("after-emit", State, after_emit, after_emit_words),
  PIERRE_OPTIONAL_CHOICE_FIELD ("gate", State, gate, gates),
  PIERRE_OPTIONAL_FLAG_FIELD ("rescheduled", State, outcome.rescheduled),
  PIERRE_OPTIONAL_FIELD ("unspent-ms", DOUBLE, State, outcome.unspent_ms, 0, MAX_MS, 0),
  PIERRE_OPTIONAL_FIELD ("unjudged-ms", DOUBLE, State, outcome.unjudged_ms, 0, MAX_MS, 0),
  { NULL },
};

/* Whether the next tick has to be the rest of the advance that it was saved in. */
static gboolean
needs_its_advance (const State *self)
{
  return self->outcome.triggered || self->pass || self->stalled || self->emitted ||
         self->outcome.unjudged_ms > 0 || self->gate != PIERRE_GATE_UNASKED;
}

/* A spawner that is restored with its gate unasked gets a visit at once, to look for a handler. That
 * would zero the countdown of an inactive one too early, so unless it has such a visit coming
 * anyway, its gate is saved as asked. */
static PierreGate
get_gate (const PierreSpawnerRules *rules)
{
  if (rules->has_gate || rules->tick.pass)
    return rules->tick.gate;

  return !rules->active && !pierre_seat_is_queued_now (rules->seat) ? PIERRE_GATE_OPEN
                                                                    : PIERRE_GATE_UNASKED;
}

/* Elsewhere than under a real-time loop, an unset mode is the default, and any other is the app's. */
static PierreChooser
get_chooser (const PierreSpawnerRules *rules)
{
  if (!pierre_seat_has_real_time (rules->seat))
    return PIERRE_CHOOSER_UNSAID;

  if (rules->missed_mode == PIERRE_MISSED_MODE_UNSET)
    return PIERRE_CHOOSER_LOOP;

  return rules->missed_mode == PIERRE_MISSED_MODE_CATCH_UP ? PIERRE_CHOOSER_APP
                                                           : PIERRE_CHOOSER_UNSAID;
}

/* An unset mode stays unset, unless that would lose a choice of the app's. */
gboolean
pierre_spawner_state_sets_missed_mode (const State *self, const PierreSpawnerRules *rules)
{
  if (rules->missed_mode != PIERRE_MISSED_MODE_UNSET || self->missed_mode_by == PIERRE_CHOOSER_APP)
    return TRUE;

  return self->missed_mode_by == PIERRE_CHOOSER_UNSAID &&
         self->missed_mode != PIERRE_MISSED_MODE_CATCH_UP &&
         self->missed_mode != pierre_spawner_rules_get_missed_mode (rules);
}

void
pierre_spawner_state_write (PierreSpawnerRules *rules, GVariantBuilder *builder)
{
  gboolean in_advance = pierre_seat_is_in_advance (rules->seat);
  State self = {
    .interval_ms = rules->interval_ms,
    .pace = *pierre_pace_get (rules->pace),
    .seed = rules->seed,
    .active = rules->active,
    .gate_mode = rules->gate_mode,
    .missed_mode = pierre_spawner_rules_get_missed_mode (rules),
    .missed_mode_by = get_chooser (rules),
    .emit_limit = rules->emit_limit,
    .outcome = pierre_spawner_rules_get_outcome (rules, in_advance),
    .exhausted = rules->end == PIERRE_END_SAID,
    .emitted = in_advance && rules->seat->emits > 0,
    .gate = in_advance ? get_gate (rules) : PIERRE_GATE_UNASKED,
    .pass = in_advance && rules->tick.pass,
    .stalled = in_advance && rules->tick.stalled && rules->phase == PIERRE_PHASE_READY,
  };
  PierreSpawnerProgress *progress = &self.outcome.progress;

  progress->elapsed = pierre_time_max (progress->elapsed, PIERRE_TIME_ZERO);
  self.in_advance = in_advance && needs_its_advance (&self);

  for (guint i = 0; i < G_N_ELEMENTS (after_emit_phases); i++)
    if (progress->phase == after_emit_phases[i])
      {
        progress->phase = PIERRE_PHASE_BETWEEN;
        self.after_emit = i;
      }

  pierre_state_write (builder, fields, &self);
}

static gboolean
remaining_fits_phase (const PierreSpawnerProgress *progress)
{
  switch (progress->phase)
    {
    case PIERRE_PHASE_COUNTING:
      return TRUE;
    case PIERRE_PHASE_BETWEEN:
      return pierre_time_is_reached (progress->remaining);
    default:
      return pierre_time_equal (progress->remaining, PIERRE_TIME_ZERO);
    }
}

gboolean
pierre_spawner_state_read (State *self, GVariant *state, GError **error)
{
  return pierre_state_read (state, fields, self, error) &&
         pierre_state_check (remaining_fits_phase (&self->outcome.progress), "remaining-ms",
                             error) &&
         pierre_state_check (self->pace.first_interval_ms >= 0 ||
                                 self->pace.first_interval_ms == PIERRE_NO_FIRST_INTERVAL,
                             "first-interval-ms", error) &&
         pierre_state_check (self->outcome.unjudged_ms == 0 ||
                                 self->outcome.progress.phase == PIERRE_PHASE_COUNTING,
                             "unjudged-ms", error);
}

/* Restores all but the settings, which the spawner has set already. */
void
pierre_spawner_state_restore_progress (const State *self, PierreSpawnerRules *rules)
{
  PierreSpawnerProgress progress = self->outcome.progress;

  if (progress.phase == PIERRE_PHASE_BETWEEN)
    progress.phase = after_emit_phases[self->after_emit];

  pierre_seat_resume_advance (rules->seat, self->in_advance && needs_its_advance (self));
  pierre_pace_set_draws (&rules->pace, self->pace.draws);
  rules->end = self->exhausted             ? PIERRE_END_SAID
               : self->outcome.rescheduled ? PIERRE_END_RESCHEDULED
                                           : PIERRE_END_UNSAID;
  pierre_spawner_rules_set_progress (rules, &progress);

  rules->triggered = self->outcome.triggered;
  rules->tick.pass = self->in_advance && self->pass;
  rules->tick.stalled = self->in_advance && self->stalled && progress.phase == PIERRE_PHASE_READY;

  if (self->outcome.unspent_ms > 0 || self->outcome.unjudged_ms > 0)
    {
      pierre_pace_edit (&rules->pace)->unspent_ms = self->outcome.unspent_ms;
      rules->pace->unjudged_ms = self->outcome.unjudged_ms;
    }

  if (self->in_advance && self->emitted)
    rules->seat->emits = MAX (rules->seat->emits, 1);

  if (rules->seat->resuming)
    {
      rules->tick.gate = self->gate;
      rules->has_gate = TRUE;
    }
}

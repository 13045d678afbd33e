/* SPDX-License-Identifier: MIT */

/* Taking a snapshot of a spawner, putting one back, and the keys that it is saved under. */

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
  PIERRE_FIELD ("jitter-draws", UINT64, Save, state.draws, 0, (double) G_MAXUINT64),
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
  PIERRE_FLAG_FIELD ("stalled", Save, state.done_for_tick),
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
  PIERRE_OPTIONAL_FIELD ("unjudged-ms", DOUBLE, Save, state.extra.drop_interval_ms, 0, MAX_MS, 0),
  PIERRE_OPTIONAL_FIELD ("waited-ms", DOUBLE, Save, state.waited_ms, 0, MAX_MS, 0),
  { NULL },
};

/* It leaves alone the gate's answer and the seat's count of emits, which belong to the current tick. */
static void
replace_state (PierreSpawner *self, const PierreSpawnerSnapshot *with)
{
  const PierreSpawnerProgress *progress = &with->progress;

  self->emit_count = progress->emit_count;
  self->gate.trigger_next = with->trigger_next;
  self->gate.trigger_now = with->in_advance && with->trigger_now;
  self->done_for_tick =
      with->in_advance && with->done_for_tick && progress->phase == PIERRE_PHASE_READY;
  self->finish = PIERRE_FINISH_UNANNOUNCED;

  if (pierre_spawner_is_finished (self) && (with->exhausted || with->rescheduled))
    self->finish = with->exhausted ? PIERRE_FINISH_ANNOUNCED : PIERRE_FINISH_RESCHEDULED;

  pierre_seat_set_now (get_seat (self), progress->elapsed);
  pierre_cycle_overrule (self, progress->phase, progress->elapsed, progress->remaining);

  if (progress->phase == PIERRE_PHASE_NEW)
    self->deadline =
        pierre_time_subtract (progress->elapsed, pierre_time_from_ms (with->waited_ms));

  pierre_intervals_set_draws (&self->intervals, with->draws);
  g_clear_pointer (&self->extra, g_free);

  if (with->extra.drop_interval_ms > 0 || with->extra.unspent_ms > 0)
    *edit_extra (self) = with->extra;

  if (is_after_emit (self))
    edit_extra (self)->late_ms = -pierre_time_to_ms (progress->remaining);

  if (self->call != NULL)
    self->call->due = progress->elapsed;
}

/* Makes the spawner as new. */
void
pierre_spawner_snapshot_restore_blank (PierreSpawner *self)
{
  replace_state (self, &(PierreSpawnerSnapshot){ .progress.phase = PIERRE_PHASE_NEW });
}

/* Whether the next tick has to be the rest of the advance that it was saved in. */
static gboolean
needs_its_advance (const PierreSpawnerSnapshot *snapshot)
{
  return snapshot->in_advance &&
         (snapshot->trigger_next || snapshot->trigger_now || snapshot->done_for_tick ||
          snapshot->emitted || snapshot->extra.drop_interval_ms > 0 ||
          snapshot->gate != PIERRE_GATE_UNASKED);
}

void
pierre_spawner_snapshot_restore (const PierreSpawnerSnapshot *snapshot, PierreSpawner *self)
{
  pierre_seat_resume_advance (get_seat (self), needs_its_advance (snapshot));
  replace_state (self, snapshot);

  if (snapshot->in_advance && snapshot->emitted && !has_emitted_in_tick (self))
    pierre_seat_count_emit (get_seat (self));

  if (pierre_seat_is_in_saved_advance (get_seat (self)))
    {
      self->gate.answer = snapshot->gate;
      self->gate.must_ask = TRUE;
    }
}

/* A spawner that is restored with its gate unasked gets a visit at once, to search for a handler. That
 * would zero the countdown of an inactive one too early, so unless it has such a visit coming
 * anyway, its gate is saved as asked. */
static PierreGateAnswer
get_gate_to_save (const PierreSpawner *self)
{
  if (self->gate.must_ask || self->gate.trigger_now)
    return self->gate.answer;

  return self->gate.active || pierre_seat_is_queued_now (get_seat (self)) ? PIERRE_GATE_UNASKED
                                                                          : PIERRE_GATE_OPEN;
}

static void
save_advance (const PierreSpawner *self, PierreTime now, PierreSpawnerSnapshot *snapshot)
{
  snapshot->progress.remaining = pierre_cycle_get_remaining (self, now);
  snapshot->extra.drop_interval_ms = get_extra (self).drop_interval_ms;
  snapshot->emitted = has_emitted_in_tick (self);
  snapshot->gate = get_gate_to_save (self);
  snapshot->trigger_now = self->gate.trigger_now;
  snapshot->done_for_tick = self->done_for_tick && self->phase == PIERRE_PHASE_READY;
}

/* Whether a handler has left the "exhausted" of a finished spawner for a later call. */
static gboolean
is_finish_put_off (const PierreSpawner *self)
{
  return pierre_seat_is_paused (get_seat (self)) || pierre_seat_is_interrupted (get_seat (self));
}

/* The handlers of an emit may have opened the gate, or by a pause left nothing of it to complete. */
static PierrePhase
get_phase_after_handlers (const PierreSpawner *self)
{
  PierreSeat *seat = get_seat (self);
  gboolean paused = pierre_seat_is_paused (seat);

  if (pierre_spawner_is_finished (self) && is_finish_put_off (self))
    return PIERRE_PHASE_BETWEEN;

  if (!pierre_gate_is_open (&self->gate))
    return self->phase;

  return paused && !pierre_seat_is_on_timeline (seat) ? PIERRE_PHASE_BETWEEN : PIERRE_PHASE_EMITTED;
}

static void
save_call (const PierreSpawner *self, PierreSpawnerSnapshot *snapshot)
{
  if (is_after_emit (self))
    snapshot->progress.phase = get_phase_after_handlers (self);

  if (self->call->overruled)
    snapshot->rescheduled =
        pierre_spawner_is_finished (self) && !snapshot->exhausted && !is_finish_put_off (self);
  else if (!pierre_seat_is_paused (get_seat (self)))
    snapshot->extra.unspent_ms = pierre_time_to_ms (self->call->ahead);
}

static double
get_waited_ms (const PierreSpawner *self, PierreTime now)
{
  if (self->phase != PIERRE_PHASE_NEW)
    return 0;

  return pierre_time_to_ms (
      pierre_time_limit (pierre_time_subtract (now, pierre_cycle_get_start (self, now))));
}

static PierreSpawnerSnapshot
take_snapshot (PierreSpawner *self)
{
  gboolean in_advance = pierre_seat_is_in_advance (get_seat (self));
  PierreTime now = pierre_time_subtract (pierre_seat_get_now (get_seat (self)),
                                         pierre_cycle_get_time_to_give_back (self));
  PierreSpawnerSnapshot snapshot = {
    .progress = pierre_cycle_get_progress_at (self, now),
    .extra.unspent_ms = get_extra (self).unspent_ms,
    .draws = pierre_intervals_get_variation (&self->intervals)->draws,
    .waited_ms = get_waited_ms (self, now),
    .trigger_next = self->gate.trigger_next || (self->gate.trigger_now && !in_advance),
    .rescheduled = self->finish == PIERRE_FINISH_RESCHEDULED,
    .exhausted = self->finish == PIERRE_FINISH_ANNOUNCED,
    .in_advance = in_advance,
  };

  if (in_advance)
    save_advance (self, now, &snapshot);

  if (self->call != NULL)
    save_call (self, &snapshot);

  snapshot.progress.elapsed = pierre_time_max (snapshot.progress.elapsed, PIERRE_TIME_ZERO);
  snapshot.in_advance = needs_its_advance (&snapshot);

  return snapshot;
}

void
pierre_spawner_save_write (PierreMember *member, GVariantBuilder *builder)
{
  PierreSpawner *spawner = (PierreSpawner *) member;
  Save self = {
    .interval_ms = spawner->intervals.interval_ms,
    .variation = *pierre_intervals_get_variation (&spawner->intervals),
    .seed = spawner->intervals.seed,
    .active = spawner->gate.active,
    .gate_mode = spawner->gate.mode,
    .missed_mode = spawner->missed_mode,
    .emit_limit = spawner->emit_limit,
    .state = take_snapshot (spawner),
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
      state, spawner->missed_mode == PIERRE_MISSED_MODE_CATCH_UP, error);
  PierreSpawnerProgress *progress = &self->state.progress;

  return current != NULL && pierre_state_read (current, fields, self, error) &&
         pierre_state_check (remaining_fits_phase (progress), "remaining-ms", error) &&
         pierre_state_check (self->variation.first_interval_ms >= 0 ||
                                 self->variation.first_interval_ms == PIERRE_NO_FIRST_INTERVAL,
                             "first-interval-ms", error) &&
         pierre_state_check (self->state.extra.drop_interval_ms == 0 ||
                                 progress->phase == PIERRE_PHASE_COUNTING,
                             "unjudged-ms", error);
}

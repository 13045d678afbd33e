/* SPDX-License-Identifier: MIT */

/* Reading, replacing, saving and restoring the state of a spawner, which its handlers may do too. */

#include "pierre-spawner-cycle-private.h"

/* An emit is as good as judged if no more time will pass before it is. */
static inline PierreSpawnerProgress
get_progress_at (const PierreSpawner *self, PierreTime now)
{
  gboolean judged = is_unjudged (self) && !pierre_seat_is_resuming (get_seat (self)) &&
                    pierre_time_is_reached_by (pierre_seat_get_end (get_seat (self)), now);

  return (PierreSpawnerProgress){
    .phase = self->state.phase,
    .remaining = judged ? pierre_missed_get_remaining (self, now) : get_remaining (self, now),
    .elapsed = pierre_time_min (now, PIERRE_TIME_MAX_TOTAL),
    .emit_count = self->state.emit_count,
  };
}

PierreSpawnerProgress
pierre_progress_get (PierreSpawner *self)
{
  PierreTime now = pierre_seat_get_now (get_seat (self));
  PierreSpawnerProgress progress = get_progress_at (self, now);

  if (G_UNLIKELY (progress.phase == PIERRE_PHASE_NEW) &&
      pierre_seat_is_on_timeline (get_seat (self)))
    progress.remaining = pierre_interval_foresee_first_cycle (self, now);

  return progress;
}

void
pierre_progress_describe (PierreMember *member, PierreDescription *description)
{
  PierreSpawner *self = (PierreSpawner *) member;
  PierreTime now = pierre_seat_get_now (get_seat (self));
  gboolean is_new = self->state.phase == PIERRE_PHASE_NEW;

  pierre_description_add_fact (description, "interval " PIERRE_MS ", %u emitted",
                               self->settings.interval_ms, self->state.emit_count);

  if (pierre_spawner_is_finished (self))
    pierre_description_add_fact (description, "finished at its emit-limit");
  else if (!is_passable (self) && !self->state.trigger_next)
    pierre_description_add_fact (description,
                                 self->settings.active ? "held by query-active" : "not active");
  else if (is_new)
    description->due_ms = pierre_time_to_ms (pierre_interval_foresee_first_cycle (self, now));
  else if (is_between (self))
    description->due_ms = 0;
  else
    description->due_ms = pierre_time_to_ms (get_progress_at (self, now).remaining);

  if (description->due_ms == 0 && (is_new || is_between (self)))
    pierre_description_add_fact (description, "about to choose its next interval");
}

double
pierre_progress_get_late_ms (const PierreSpawner *self)
{
  const PierreSpawnerCall *call = self->state.call;

  if (call == NULL || !call->in_emit)
    return 0;

  return pierre_time_to_positive_ms (call->was_saved ? pierre_time_add (call->late, call->ahead)
                                                     : call->late);
}

static void
overrule (PierreSpawner *self, PierrePhase phase, PierreTime now, PierreTime remaining)
{
  if (self->state.call != NULL)
    self->state.call->overruled = TRUE;

  replace_cycle (self, phase, now, remaining);
}

void
pierre_progress_set_remaining (PierreSpawner *self, PierreTime remaining)
{
  overrule (self, PIERRE_PHASE_COUNTING, pierre_seat_get_now (get_seat (self)), remaining);
}

/* Returns FALSE if the provider itself has called: the answer that it is about to give is then the
 * fresh interval. */
gboolean
pierre_progress_reset (PierreSpawner *self)
{
  PierreSpawnerCall own_call = { 0 };
  PierreSpawnerCall *outer_call = self->state.call;
  gboolean was_busy = pierre_seat_is_busy (get_seat (self));

  overrule (self, PIERRE_PHASE_BETWEEN, pierre_seat_get_now (get_seat (self)), PIERRE_TIME_ZERO);

  if (outer_call != NULL && outer_call->in_provider)
    return FALSE;

  self->state.call = outer_call != NULL ? outer_call : &own_call;
  pierre_seat_set_busy (get_seat (self), TRUE);
  pierre_interval_begin_cycle (self);
  pierre_seat_set_busy (get_seat (self), was_busy);
  self->state.call = outer_call;

  return TRUE;
}

/* Replaces all but what the seat and the gate know of the current tick. */
static void
replace_state (PierreSpawner *self, const PierreSpawnerSnapshot *with)
{
  const PierreSpawnerProgress *progress = &with->progress;

  self->state.emit_count = progress->emit_count;
  self->state.trigger_next = with->trigger_next;
  self->state.trigger_now = with->in_advance && with->trigger_now;
  self->state.capped = with->in_advance && with->capped && progress->phase == PIERRE_PHASE_READY;
  self->state.finish = PIERRE_FINISH_UNSAID;

  if (pierre_spawner_is_finished (self) && (with->exhausted || with->rescheduled))
    self->state.finish = with->exhausted ? PIERRE_FINISH_SAID : PIERRE_FINISH_RESCHEDULED;

  pierre_seat_set_now (get_seat (self), progress->elapsed);
  overrule (self, progress->phase, progress->elapsed, progress->remaining);

  if (progress->phase == PIERRE_PHASE_NEW)
    self->state.deadline =
        pierre_time_subtract (progress->elapsed, pierre_time_from_ms (with->waited_ms));

  g_clear_pointer (&self->state.extra, g_free);

  if (with->extra.draws > 0 || with->extra.unjudged_ms > 0 || with->extra.unspent_ms > 0)
    *edit_extra (self) = with->extra;

  if (is_after_emit (self))
    edit_extra (self)->late_ms = -pierre_time_to_ms (progress->remaining);

  if (self->state.call != NULL)
    self->state.call->due = progress->elapsed;
}

void
pierre_progress_restart (PierreSpawner *self)
{
  replace_state (self, &(PierreSpawnerSnapshot){ .progress.phase = PIERRE_PHASE_NEW });
}

/* Whether the next tick has to be the rest of the advance that it was saved in. */
static gboolean
needs_its_advance (const PierreSpawnerSnapshot *snapshot)
{
  return snapshot->in_advance &&
         (snapshot->trigger_next || snapshot->trigger_now || snapshot->capped ||
          snapshot->emitted || snapshot->extra.unjudged_ms > 0 ||
          snapshot->gate != PIERRE_GATE_UNASKED);
}

void
pierre_progress_restore (PierreSpawner *self, const PierreSpawnerSnapshot *snapshot)
{
  pierre_seat_resume_advance (get_seat (self), needs_its_advance (snapshot));
  replace_state (self, snapshot);

  if (snapshot->in_advance && snapshot->emitted && !has_emitted_in_tick (self))
    pierre_seat_count_emit (get_seat (self));

  if (pierre_seat_is_resuming (get_seat (self)))
    {
      self->state.gate = snapshot->gate;
      self->state.has_gate = TRUE;
    }
}

/* A spawner that is restored with its gate unasked gets a visit at once, to look for a handler. That
 * would zero the countdown of an inactive one too early, so unless it has such a visit coming
 * anyway, its gate is saved as asked. */
static PierreGate
get_gate_to_save (const PierreSpawner *self)
{
  if (self->state.has_gate || self->state.trigger_now)
    return self->state.gate;

  return self->settings.active || pierre_seat_is_queued_now (get_seat (self)) ? PIERRE_GATE_UNASKED
                                                                              : PIERRE_GATE_OPEN;
}

static void
save_advance (const PierreSpawner *self, PierreTime now, PierreSpawnerSnapshot *snapshot)
{
  snapshot->progress.remaining = get_remaining (self, now);
  snapshot->extra.unjudged_ms = get_extra (self).unjudged_ms;
  snapshot->emitted = has_emitted_in_tick (self);
  snapshot->gate = get_gate_to_save (self);
  snapshot->trigger_now = self->state.trigger_now;
  snapshot->capped = self->state.capped && self->state.phase == PIERRE_PHASE_READY;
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

  if (!is_open (self))
    return self->state.phase;

  return paused && !pierre_seat_is_on_timeline (seat) ? PIERRE_PHASE_BETWEEN : PIERRE_PHASE_EMITTED;
}

static void
save_call (const PierreSpawner *self, PierreSpawnerSnapshot *snapshot)
{
  if (is_after_emit (self))
    snapshot->progress.phase = get_phase_after_handlers (self);

  if (self->state.call->overruled)
    snapshot->rescheduled =
        pierre_spawner_is_finished (self) && !snapshot->exhausted && !is_finish_put_off (self);
  else if (!pierre_seat_is_paused (get_seat (self)))
    snapshot->extra.unspent_ms = pierre_time_to_ms (self->state.call->ahead);
}

static double
get_waited_ms (const PierreSpawner *self, PierreTime now)
{
  if (self->state.phase != PIERRE_PHASE_NEW)
    return 0;

  return pierre_time_to_ms (pierre_time_limit (pierre_time_subtract (now, get_start (self, now))));
}

PierreSpawnerSnapshot
pierre_progress_save (PierreSpawner *self)
{
  gboolean in_advance = pierre_seat_is_in_advance (get_seat (self));
  PierreTime now =
      pierre_time_subtract (pierre_seat_get_now (get_seat (self)), get_time_to_give_back (self));
  PierreSpawnerSnapshot snapshot = {
    .progress = get_progress_at (self, now),
    .extra = { .draws = get_extra (self).draws, .unspent_ms = get_extra (self).unspent_ms },
    .waited_ms = get_waited_ms (self, now),
    .trigger_next = self->state.trigger_next || (self->state.trigger_now && !in_advance),
    .rescheduled = self->state.finish == PIERRE_FINISH_RESCHEDULED,
    .exhausted = self->state.finish == PIERRE_FINISH_SAID,
    .in_advance = in_advance,
  };

  if (in_advance)
    save_advance (self, now, &snapshot);

  if (self->state.call != NULL)
    save_call (self, &snapshot);

  snapshot.progress.elapsed = pierre_time_max (snapshot.progress.elapsed, PIERRE_TIME_ZERO);
  snapshot.in_advance = needs_its_advance (&snapshot);

  return snapshot;
}

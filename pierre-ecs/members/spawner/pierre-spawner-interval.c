/* SPDX-License-Identifier: MIT */

/* How long each cycle of a spawner is: by its provider, or else by its ramp and its jitter. */

#include "pierre-spawner-cycle-private.h"

guint pierre_spawner_next_interval_signal;

static const PierreVariation no_variation = { .first_interval_ms = PIERRE_NO_FIRST_INTERVAL };

const PierreVariation *
pierre_interval_get_variation (const PierreSpawner *self)
{
  return self->settings.variation != NULL ? self->settings.variation : &no_variation;
}

PierreVariation *
pierre_interval_edit_variation (PierreSpawner *self)
{
  if (self->settings.variation == NULL)
    self->settings.variation = g_memdup2 (&no_variation, sizeof no_variation);

  return self->settings.variation;
}

/* A new spawner may wait long for its first visit, as under a slack. A change to what decides its
 * first cycle must not act on the time before the call. */
void
pierre_interval_put_off_start (PierreSpawner *self)
{
  if (self->state.phase != PIERRE_PHASE_NEW)
    return;

  self->state.deadline = pierre_seat_get_now (get_seat (self));

  if (pierre_seat_has_real_time (get_seat (self)))
    pierre_seat_replan (get_seat (self));
}

void
pierre_interval_rewind_jitter (PierreSpawner *self)
{
  if (get_extra (self).draws > 0)
    edit_extra (self)->draws = 0;
}

/* The next output of SplitMix64, as a fraction below 1. The state of that generator only counts
 * up, so the seed and the number of draws are all there is to save. */
static double
get_next_draw (const PierreSpawner *self)
{
  guint64 bits =
      self->settings.seed + (get_extra (self).draws + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  bits ^= bits >> 31;

  return (double) (bits >> 11) * 0x1p-53;
}

/* What the ramp goes by. In an emit, and in the provider after it, that is the emit's due time. */
double
pierre_interval_get_elapsed_ms (const PierreSpawner *self)
{
  const PierreSpawnerCall *call = self->state.call;
  PierreTime elapsed =
      call != NULL && call->in_emit ? call->due : pierre_seat_get_now (get_seat (self));

  return pierre_time_to_positive_ms (pierre_time_min (elapsed, PIERRE_TIME_MAX_TOTAL));
}

static double
ramp (const PierreSpawner *self, const PierreVariation *variation)
{
  double from_ms = self->settings.interval_ms;
  double elapsed_ms = pierre_interval_get_elapsed_ms (self);

  if (elapsed_ms >= variation->ramp_duration_ms)
    return variation->ramp_to_ms;

  return from_ms + (variation->ramp_to_ms - from_ms) * (elapsed_ms / variation->ramp_duration_ms);
}

/* By the ramp and the jitter. This uses up no draw. */
static double
get_next_interval (const PierreSpawner *self)
{
  const PierreVariation *variation = pierre_interval_get_variation (self);
  double ms = variation->ramp_duration_ms > 0 ? ramp (self, variation) : self->settings.interval_ms;

  return variation->jitter > 0 ? ms * (1 + variation->jitter * (2 * get_next_draw (self) - 1)) : ms;
}

static inline gboolean
has_provider (PierreSpawner *self)
{
  return g_signal_has_handler_pending (self, pierre_spawner_next_interval_signal, 0, FALSE);
}

static double
ask_interval (PierreSpawner *self)
{
  double interval_ms = 0;

  if (!has_provider (self))
    {
      interval_ms = get_next_interval (self);

      if (pierre_interval_get_variation (self)->jitter > 0)
        edit_extra (self)->draws++;

      return interval_ms;
    }

  self->state.call->in_provider = TRUE;
  g_signal_emit (self, pierre_spawner_next_interval_signal, 0, &interval_ms);
  self->state.call->in_provider = FALSE;

  return interval_ms;
}

/* Begins the next cycle where the last one ended, which carries the overshoot. */
void
pierre_interval_begin_cycle (PierreSpawner *self)
{
  double interval_ms = ask_interval (self);

  /* The provider has rescheduled the spawner itself. */
  if (!is_between (self))
    return;

  if (!(interval_ms > 0))
    {
      self->state.capped = has_emitted_in_tick (self);
      wait_at_zero (self);
      return;
    }

  interval_ms = MIN (interval_ms, PIERRE_MAX_DURATION_MS);

  if (is_after_emit (self))
    pierre_missed_follow_emit (self, interval_ms);

  self->state.deadline = pierre_time_add (self->state.deadline, pierre_time_from_ms (interval_ms));
  self->state.phase = PIERRE_PHASE_COUNTING;
}

/* What would remain at @now of the first cycle of a new spawner, if that began as things stand. It is
 * 0 where only a provider can tell. */
PierreTime
pierre_interval_foresee_first_cycle (PierreSpawner *self, PierreTime now)
{
  double ms = pierre_interval_get_variation (self)->first_interval_ms;

  if (ms < 0 && self->settings.active &&
      self->settings.gate_mode == PIERRE_SPAWNER_GATE_MODE_RESET && !has_provider (self))
    ms = MIN (get_next_interval (self), PIERRE_MAX_DURATION_MS);

  if (ms <= 0)
    return PIERRE_TIME_ZERO;

  return pierre_time_limit (pierre_time_subtract (
      pierre_time_add (get_start (self, now), pierre_time_from_ms (ms)), now));
}

/* Without a first interval, a cooldown starts out over, and so does a wait behind a closed gate. */
void
pierre_interval_begin_first_cycle (PierreSpawner *self)
{
  double first_ms = pierre_interval_get_variation (self)->first_interval_ms;
  PierreTime start = get_start (self, pierre_seat_get_instant (get_seat (self)));

  if (first_ms < 0 && !is_open (self))
    return;

  if (first_ms >= 0 || self->settings.gate_mode == PIERRE_SPAWNER_GATE_MODE_COOLDOWN)
    {
      set_phase (self, PIERRE_PHASE_COUNTING, start, pierre_time_from_ms (MAX (first_ms, 0)));
    }
  else
    {
      set_phase (self, PIERRE_PHASE_BETWEEN, start, PIERRE_TIME_ZERO);
      pierre_interval_begin_cycle (self);
    }
}

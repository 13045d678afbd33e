/* SPDX-License-Identifier: MIT */

#include "pierre-state-private.h"
#include "pierre-timer-private.h"
#include "tick/pierre-tick-info.h"

typedef struct
{
  double duration_ms;
  guint mode;
  gboolean paused;
  gboolean notify_progress;

  PierreTime remaining;
  gboolean finished;
  gboolean stalled;
} State;

static const char *const modes[] = { "once", "repeating", NULL };

static const PierreField fields[] = {
  PIERRE_FIELD ("duration-ms", DOUBLE, State, duration_ms, 0, PIERRE_MAX_DURATION_MS),
  PIERRE_CHOICE_FIELD ("mode", State, mode, modes),
  PIERRE_FLAG_FIELD ("paused", State, paused),
  PIERRE_FLAG_FIELD ("notify-progress", State, notify_progress),
  PIERRE_FIELD ("remaining-ms",
                TIME,
                State,
                remaining,
                -PIERRE_MAX_DURATION_MS,
                PIERRE_MAX_DURATION_MS),
  PIERRE_FLAG_FIELD ("finished", State, finished),
  PIERRE_FLAG_FIELD ("stalled", State, stalled),
  { NULL },
};

/**
 * pierre_timer_save_state:
 * @self: a timer
 *
 * Saves the configuration and the progress of @self, but not its handlers. A handler may call it.
 *
 * Returns: (transfer full): the state, of type `a{sv}`
 */
GVariant *
pierre_timer_save_state (PierreTimer *self)
{
  gboolean in_advance;
  State state;

  g_return_val_if_fail (PIERRE_IS_TIMER (self), NULL);

  in_advance = pierre_member_is_in_advance (&self->member);
  state = (State){
    .duration_ms = self->duration_ms,
    .mode = self->mode,
    .paused = self->paused,
    .notify_progress = self->notify_progress,
    .remaining = pierre_member_get_remaining (&self->member),
    .finished = self->finished,
    .stalled = in_advance && self->stalled,
  };

  return pierre_state_write (fields, &state);
}

/**
 * pierre_timer_restore_state:
 * @self: a timer
 * @state: what [method@Timer.save_state] returned; it is consumed if it is floating
 * @error: return location for a [error@StateError]
 *
 * Makes @self go on exactly as the saved timer would have. On failure nothing changes.
 *
 * Returns: whether @state was accepted
 */
gboolean
pierre_timer_restore_state (PierreTimer *self, GVariant *state, GError **error)
{
  State saved = { 0 };

  g_return_val_if_fail (PIERRE_IS_TIMER (self), FALSE);
  g_return_val_if_fail (state != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!pierre_state_read (fields, &saved, state, error) ||
      !pierre_state_check (!saved.finished || pierre_time_equal (saved.remaining, PIERRE_TIME_ZERO),
                           "remaining-ms", error))
    return FALSE;

  g_object_ref (self);
  g_object_freeze_notify (G_OBJECT (self));

  pierre_timer_set_duration_ms (self, saved.duration_ms);
  pierre_timer_set_mode (self, saved.mode);
  pierre_timer_set_paused (self, saved.paused);
  pierre_timer_set_notify_progress (self, saved.notify_progress);

  pierre_member_resume_advance (&self->member, saved.stalled);
  self->stalled = saved.stalled;
  pierre_timer_set_progress (self, saved.remaining, saved.finished);

  g_object_thaw_notify (G_OBJECT (self));
  g_object_unref (self);

  return TRUE;
}

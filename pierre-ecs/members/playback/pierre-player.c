/* SPDX-License-Identifier: MIT */

/* How a player plays its cues, and follows the changes that the app makes. */

#include "pierre-player-private.h"

/* Waits */

/* Whether it has emitted its last "ended", so that a new wait has nothing to wait for. */
static gboolean
is_past_last_end (const PierrePlayer *self)
{
  return pierre_player_is_finished (self) && self->head.owed != PIERRE_OWED_END;
}

static void
forget_wait (gpointer self, PierreWait *wait)
{
  g_queue_remove (&((PierrePlayer *) self)->waits, wait);
  g_object_unref (wait);
}

static gboolean
is_cut_off (gpointer self)
{
  return pierre_seat_is_cut_off (((PierrePlayer *) self)->seat);
}

static void
end_waits_from_idle (PierrePlayer *self, PierreWaitOutcome outcome)
{
  while (!g_queue_is_empty (&self->waits))
    pierre_wait_end_from_idle (g_queue_pop_head (&self->waits), outcome);
}

/* Takes over the reference to @wait. */
void
pierre_player_add_wait (PierrePlayer *self, PierreWait *wait)
{
  static const PierreWaitHolder funcs = { forget_wait, is_cut_off };

  if (is_past_last_end (self))
    {
      pierre_wait_end_from_idle (wait, PIERRE_WAIT_OVER);
      return;
    }

  g_queue_push_tail (&self->waits, wait);
  pierre_wait_begin (wait, &funcs, self);
}

/* At a last end, adds its waits to @taken, which is out of the reach of handlers. */
static GList *
take_waits (PierrePlayer *self, PierreOwed owed, GList *taken)
{
  GList *waits = self->waits.head;

  if (owed != PIERRE_OWED_END || !pierre_player_is_finished (self))
    return taken;

  g_queue_init (&self->waits);

  for (GList *link = waits; link != NULL; link = link->next)
    pierre_wait_release (link->data);

  return g_list_concat (taken, waits);
}

/* Cues */

static gboolean
has_handler (const PierrePlayer *self, guint signal, const char *detail)
{
  return g_signal_has_handler_pending (self->playback, signal, 0, FALSE) ||
         g_signal_has_handler_pending (self->playback, signal, g_quark_try_string (detail), FALSE);
}

/* Sets the values of the cue that has been taken, ahead of its signal. Returns the signal that is
 * then owed, which a handler of those values may have changed by a restore. */
static PierreOwed
show_cue (PierrePlayer *self, gboolean wanted, PierreShow why)
{
  PierreOwed owed;

  if (wanted && self->output != NULL)
    {
      PierreReading reading = pierre_player_read (self);

      self->output->show (self->playback, &reading, why);
    }

  owed = self->head.owed;
  self->head.owed = PIERRE_OWED_NOTHING;

  return owed;
}

/* On the real clock, the whole laps that a stall has covered emit nothing. */
static void
pass_missed_laps (PierrePlayer *self)
{
  if (!self->head.skipping && pierre_seat_is_on_clock (self->seat) &&
      !pierre_seat_is_paused (self->seat) &&
      pierre_playhead_pass_laps (&self->head, pierre_seat_get_present (self->seat)))
    pierre_seat_note_present (self->seat);
}

/* Whether to set the values at an end. A stall or a skip passes its ends without that, except for
 * the last, and those that a handler will see. */
static gboolean
is_end_shown (const PierrePlayer *self)
{
  return pierre_player_is_finished (self) ||
         !(self->head.skipping || pierre_seat_is_on_clock (self->seat)) ||
         has_handler (self, pierre_playback_ended_signal, NULL);
}

static void
play_cue (PierrePlayer *self, const PierreCue *cue)
{
  g_autofree char *marker = g_strdup (cue->marker); /* which a handler may remove */
  gboolean shown;
  PierreOwed owed;
  GList *waits;

  pierre_playhead_take_cue (&self->head, cue);
  pierre_seat_count_emit (self->seat);

  if (marker == NULL)
    {
      self->ends_to_search -= self->ends_to_search > 0;
      self->stretch_end_ms = NAN;
    }

  waits = take_waits (self, self->head.owed, NULL);

  shown = marker != NULL ? has_handler (self, pierre_playback_marker_signal, marker)
                         : is_end_shown (self);
  owed = show_cue (self, shown, marker != NULL ? PIERRE_SHOW_MARKER : PIERRE_SHOW_END);
  waits = take_waits (self, owed, waits);

  /* A name that is no quark yet has no handler of its own. */
  if (owed == PIERRE_OWED_MARKER)
    g_signal_emit (self->playback, pierre_playback_marker_signal, g_quark_try_string (marker),
                   marker);
  else if (owed == PIERRE_OWED_END)
    g_signal_emit (self->playback, pierre_playback_ended_signal, 0);

  /* This follows the handlers, which may have ended the repeats. A skip has nothing to emit in a lap
   * with no marker and an end that is not shown. */
  if (self->head.skipping && self->ends_to_search == 0 && !shown &&
      pierre_markers_is_empty (&self->head.markers))
    pierre_playhead_pass_laps (&self->head, self->head.time);
  else if (owed == PIERRE_OWED_END)
    pass_missed_laps (self);

  pierre_player_notify_course (self);
  g_list_free_full (waits, (GDestroyNotify) pierre_wait_end);

  /* If a handler has paused it, it stays on the cue and drops the rest of the tick. If a handler
   * has moved it too, the time since that move is played first. */
  if (pierre_seat_is_paused (self->seat))
    {
      pierre_playhead_settle (&self->head, pierre_seat_get_now (self->seat));
      pierre_playhead_drop_time (&self->head, pierre_seat_get_now (self->seat));
    }
}

/* Takes one step of a skip that keeps the pauses, or returns FALSE if @cue is the next step. */
static gboolean
skip_towards (PierrePlayer *self, const PierreCue *cue)
{
  double position_ms = pierre_time_to_ms (self->head.position);
  double way_ms = pierre_time_to_ms (cue->position) - position_ms;
  double sure_ms = (self->stretch_end_ms - position_ms) * (way_ms < 0 ? -1 : 1);
  gboolean moving;
  double until_ms;

  if (way_ms == 0 || sure_ms >= fabs (way_ms))
    return FALSE;

  if (sure_ms > 0)
    {
      pierre_playhead_skip_to (&self->head, self->stretch_end_ms);
      return TRUE;
    }

  pierre_seat_count_emit (self->seat);
  moving = self->output->find_motion (self->playback, &until_ms);

  /* A handler may have ended the skip, or asked for a whole one. */
  if (self->head.skipping && self->ends_to_search > 0)
    {
      self->head.skipping = moving;
      self->stretch_end_ms = until_ms;
    }

  return TRUE;
}

/* Plays the next cue if it is due, and returns whether it was. */
static gboolean
play_due_cue (PierrePlayer *self, gboolean has_time_passed)
{
  PierreTime instant = pierre_seat_get_instant (self->seat);
  PierreCue cue;

  pierre_player_claim (self);

  if (!pierre_playhead_find_cue (&self->head, &cue))
    return FALSE;

  if (!self->head.skipping &&
      (!pierre_time_is_reached_by (cue.due, instant) ||
       (cue.waits_for_time && !has_time_passed && pierre_time_is_reached_by (instant, cue.due))))
    return FALSE;

  if (!self->head.skipping || self->ends_to_search == 0 || !skip_towards (self, &cue))
    play_cue (self, &cue);

  return TRUE;
}

/* Plays what is left of a skip, as far as the limit allows after so many @emits. Then it shows where
 * it is, unless a handler of that asks for another. */
static void
play_skip (PierrePlayer *self, guint emits)
{
  while (self->head.skipping && emits < PIERRE_MAX_EMITS)
    {
      for (; self->head.skipping && emits < PIERRE_MAX_EMITS; emits++)
        play_due_cue (self, FALSE);

      pierre_player_show (self, PIERRE_SHOW_FRAME);
    }
}

void
pierre_player_visit (PierrePlayer *self)
{
  if (!self->head.skipping)
    {
      self->stretch_end_ms = NAN;
      play_due_cue (self, TRUE);
    }

  play_skip (self, pierre_seat_get_emits (self->seat));
  pierre_playhead_leave_cue (&self->head, pierre_seat_get_instant (self->seat));
}

static gboolean
goes_on_by_hand (const PierrePlayer *self)
{
  return pierre_seat_get_emits (self->seat) < PIERRE_MAX_EMITS &&
         (self->head.skipping ||
          (!pierre_seat_is_on_timeline (self->seat) && !pierre_seat_is_paused (self->seat)));
}

void
pierre_player_tick (PierrePlayer *self, PierreTime dt)
{
  pierre_seat_pass_time (self->seat, dt);

  /* A handler of the notifications may ask for a skip. */
  do
    {
      while (goes_on_by_hand (self) && play_due_cue (self, FALSE))
        ;

      pierre_playhead_leave_cue (&self->head, pierre_seat_get_instant (self->seat));
      pierre_player_show (self, PIERRE_SHOW_FRAME);
    }
  while (self->head.skipping && goes_on_by_hand (self));
}

/* Changes */

/* A playback that was cancelled will not play, so it must not take a property from one that
 * does. */
static void
give_order (PierrePlayer *self, gboolean is_seek)
{
  self->stretch_end_ms = NAN;

  if (self->output != NULL && !pierre_seat_is_cut_off (self->seat) &&
      (is_seek || !pierre_player_is_finished (self)))
    self->output->order (self->playback, is_seek);
}

/* Returns the playhead, ready to be changed at the present position. */
PierrePlayhead *
pierre_player_settle (PierrePlayer *self)
{
  pierre_seat_join_advance (self->seat);
  pierre_playhead_settle (&self->head, pierre_seat_get_now (self->seat));
  self->stretch_end_ms = NAN;

  return &self->head;
}

/* For a seek or a new speed, which must not apply to real time that passed before the call. */
static PierrePlayhead *
settle_for_new_course (PierrePlayer *self)
{
  PierrePlayhead *head = pierre_player_settle (self);

  if (head->behind && pierre_seat_is_on_clock (self->seat))
    pierre_playhead_drop_time (head, pierre_seat_get_now (self->seat));

  return head;
}

void
pierre_player_seek (PierrePlayer *self, double position_ms)
{
  give_order (self, TRUE);
  pierre_playhead_seek (settle_for_new_course (self), position_ms);

  /* In a handler of its own, the rest of the tick plays on from the new position. */
  if (!pierre_seat_is_in_handler (self->seat) || !self->head.behind)
    pierre_playhead_drop_time (&self->head, pierre_seat_get_now (self->seat));

  pierre_player_announce (self, PIERRE_SHOW_JUMP);
}

/* Like a seek to 0 with a new duration, but from the moment at which it was last settled, and with no
 * order. */
void
pierre_player_start_over (PierrePlayer *self, double duration_ms, PierreShow why)
{
  gboolean resized = duration_ms != self->head.duration_ms;

  pierre_playhead_set_duration (&self->head, duration_ms);
  pierre_playhead_seek (&self->head, 0);

  if (self->head.behind &&
      (!pierre_seat_is_in_handler (self->seat) || pierre_seat_is_on_clock (self->seat)))
    pierre_playhead_drop_time (&self->head, pierre_seat_get_now (self->seat));

  if (why == PIERRE_SHOW_RESIZE && !self->shown_finished && !pierre_player_has_listener (self))
    {
      self->shown = (PierreReading){ 0 };
      pierre_seat_replan (self->seat);
      return;
    }

  pierre_player_announce (self, why);

  if (resized)
    PIERRE_PLAYER_NOTIFY (self, DURATION_MS);
}

void
pierre_player_set_speed (PierrePlayer *self, double speed)
{
  gboolean sets_off =
      speed != 0 && !(self->head.speed != 0 && (speed < 0) == (self->head.speed < 0));

  pierre_playhead_set_speed (settle_for_new_course (self), speed);
  pierre_seat_replan (self->seat);

  if (sets_off)
    give_order (self, FALSE);

  pierre_player_claim (self);
  pierre_player_notify_course (self);
}

void
pierre_player_set_duration (PierrePlayer *self, double duration_ms)
{
  gboolean plays_on = self->output != NULL && self->output->plays_on_as_it_grows &&
                      duration_ms > self->head.duration_ms;

  /* The added length must not be played with time from before the call, even if the old end is
   * overdue. */
  PierrePlayhead *head = plays_on ? settle_for_new_course (self) : pierre_player_settle (self);
  PierreTime position = head->position;

  if (plays_on && head->finished == PIERRE_WAY_FORWARDS)
    head->finished = PIERRE_WAY_NONE;

  pierre_playhead_set_duration (head, duration_ms);
  pierre_player_announce (self, pierre_time_equal (position, head->position) ? PIERRE_SHOW_RESIZE
                                                                             : PIERRE_SHOW_JUMP);
  PIERRE_PLAYER_NOTIFY (self, DURATION_MS);
}

void
pierre_player_skip (PierrePlayer *self, gboolean keeps_pauses)
{
  PierreSeat *seat = self->seat;

  if (pierre_player_is_finished (self))
    return;

  pierre_player_settle (self)->skipping = TRUE;
  self->ends_to_search = keeps_pauses ? 2 : 0;

  if (pierre_seat_is_in_handler (seat))
    return;

  pierre_playhead_drop_time (&self->head, pierre_seat_get_now (seat));
  pierre_seat_set_in_handler (seat, TRUE);
  play_skip (self, pierre_seat_is_advancing (seat) ? pierre_seat_get_emits (seat) : 0);

  /* On the real clock one that has finished stays on its last cue. That earns it a visit, in which
   * its timeline lets go of it; a sleeping loop would otherwise keep it. */
  if (!pierre_player_is_finished (self) || !pierre_seat_is_on_clock (seat))
    pierre_playhead_leave_cue (&self->head, pierre_seat_get_now (seat));

  pierre_seat_set_in_handler (seat, FALSE);
  pierre_seat_replan (seat);
}

/* A skip may have lasted several ticks. If it is cut short, the playback goes on from the present,
 * and does not play that time. */
static void
stop_skipping (PierrePlayer *self)
{
  if (self->head.skipping && !pierre_seat_is_in_handler (self->seat))
    pierre_playhead_drop_time (&self->head, pierre_seat_get_now (self->seat));

  self->head.skipping = FALSE;
  self->stretch_end_ms = NAN;
}

void
pierre_player_handle_event (PierrePlayer *self, PierreMemberEvent event)
{
  switch (event)
    {
    case PIERRE_EVENT_CANCEL:
      end_waits_from_idle (self, PIERRE_WAIT_CANCELLED);
      stop_skipping (self);
      break;
    case PIERRE_EVENT_PAUSE:
      stop_skipping (self);
      break;
    case PIERRE_EVENT_SET_GOING:
      give_order (self, FALSE);
      pierre_player_claim (self);
      break;
    case PIERRE_EVENT_RESTORED:
      if (is_past_last_end (self))
        end_waits_from_idle (self, PIERRE_WAIT_OVER);

      pierre_player_notify_course (self);
      pierre_player_show (self, PIERRE_SHOW_RESTORE);
      break;
    case PIERRE_EVENT_SKIP:
      if (pierre_player_is_playing (self) && !self->head.skipping)
        pierre_player_skip (self, self->output->find_motion != NULL);
      break;
    default:
      break;
    }
}

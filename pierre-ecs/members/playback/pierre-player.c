/* SPDX-License-Identifier: MIT */

#include "pierre-player-private.h"

#define NOTIFY(self, NAME)                                \
  g_object_notify_by_pspec ((GObject *) (self)->playback, \
                            pierre_playback_props[PIERRE_PLAYBACK_PROP_##NAME])

#define VELOCITY_WINDOW_MS 16

GParamSpec *pierre_playback_props[PIERRE_PLAYBACK_N_PROPS];
guint pierre_playback_marker_signal;
guint pierre_playback_ended_signal;
guint pierre_playback_notify_signal;

/* One that is on no timeline plays only during a tick by hand. */
gboolean
pierre_player_is_playing (const PierrePlayer *self)
{
  return self->head.skipping ||
         (!pierre_player_is_finished (self) && !pierre_seat_is_under_pause (self->seat) &&
          (pierre_seat_is_on_timeline (self->seat) || pierre_seat_is_busy (self->seat)));
}

/* How far the position moves in a millisecond, as seen from outside the tree. */
double
pierre_player_get_pace (const PierrePlayer *self)
{
  return pierre_player_is_finished (self) ? 0
                                          : self->head.speed * pierre_seat_get_rate (self->seat);
}

/* The mean of its last 16 ms, or of as much as has played. At the very instant, many curves would
 * give 0 or infinity. */
double
pierre_player_get_clip_velocity (const PierrePlayer *self,
                                 const PierreClip *clip,
                                 double position_ms)
{
  double earlier_ms = CLAMP (position_ms - VELOCITY_WINDOW_MS * self->head.speed, clip->start_ms,
                             clip->start_ms + clip->duration_ms);
  double change =
      pierre_clip_apply (clip, pierre_clip_get_value (clip, position_ms)).components[0] -
      pierre_clip_apply (clip, pierre_clip_get_value (clip, earlier_ms)).components[0];
  double velocity = 1000 * pierre_player_get_pace (self) * change / (position_ms - earlier_ms);

  return isfinite (velocity) ? velocity : 0;
}

static void
give_order (PierrePlayer *self, gboolean is_seek)
{
  self->surveyed_ms = NAN;

  if (self->output != NULL && (is_seek || !pierre_player_is_finished (self)))
    self->output->order (self->playback, is_seek);
}

static inline void
claim_if_playing (PierrePlayer *self)
{
  if (self->output != NULL && self->output->claim != NULL && pierre_player_is_playing (self))
    self->output->claim (self->playback);
}

/* Showing */

PierreTime
pierre_player_get_position (const PierrePlayer *self)
{
  return pierre_playhead_get_position (&self->head, pierre_seat_get_now (self->seat));
}

double
pierre_player_get_position_ms (const PierrePlayer *self)
{
  return pierre_time_to_ms (pierre_player_get_position (self));
}

PierreTime
pierre_player_get_frame_position (const PierrePlayer *self)
{
  return self->head.in_steps
             ? pierre_player_get_position (self)
             : pierre_playhead_get_position (&self->head, pierre_seat_get_frame_time (self->seat));
}

static inline PierreReading
read_at (const PierrePlayhead *head, const PierreFrame *frame)
{
  PierreTime position = pierre_playhead_get_position (head, frame->now);
  PierreReading reading = {
    .position_ms = pierre_time_to_ms (position),
    .fraction = pierre_playhead_get_fraction (head, position),
  };

  if (!head->in_steps && !pierre_time_equal (frame->time, frame->now))
    position = pierre_playhead_get_position (head, frame->time);

  reading.frame_position_ms = pierre_time_to_ms (position);
  reading.frame_fraction = pierre_playhead_get_fraction (head, position);

  return reading;
}

PierreReading
pierre_player_read (const PierrePlayer *self)
{
  PierreFrame frame = { pierre_seat_get_now (self->seat), pierre_seat_get_frame_time (self->seat) };

  return read_at (&self->head, &frame);
}

static inline void
show (PierrePlayer *self, PierreReading reading, PierreShow why)
{
  PierreReading before = self->shown;

  self->shown = reading;
  claim_if_playing (self);

  if (reading.position_ms != before.position_ms)
    NOTIFY (self, POSITION_MS);

  if (self->output != NULL)
    self->output->show (self->playback, &self->shown, why);

  if (reading.fraction != before.fraction)
    NOTIFY (self, FRACTION);

  if (reading.frame_position_ms != before.frame_position_ms ||
      reading.frame_fraction != before.frame_fraction)
    NOTIFY (self, FRAME_POSITION_MS);
}

/* Most tweens only set a property. What they leave unread counts as changed when it is next shown.
 * The types that have an output are final, so no subclass listens either. */
static inline void
show_unheard (PierrePlayer *self, const PierreFrame *frame)
{
  PierreTime time = self->head.in_steps ? frame->now : frame->time;
  PierreTime position;
  double position_ms;

  if (G_LIKELY (pierre_playhead_glance (&self->head, time, &position_ms)))
    {
      self->shown = (PierreReading){ NAN, NAN, position_ms, position_ms / self->head.duration_ms };
    }
  else
    {
      position = pierre_playhead_get_position (&self->head, time);
      self->shown = (PierreReading){ NAN, NAN, pierre_time_to_ms (position),
                                     pierre_playhead_get_fraction (&self->head, position) };
    }

  claim_if_playing (self);
  self->output->show (self->playback, &self->shown, PIERRE_SHOW_UNHEARD_FRAME);
}

static gboolean
has_listener (const PierrePlayer *self)
{
  return g_signal_handler_find (self->playback, G_SIGNAL_MATCH_ID, pierre_playback_notify_signal, 0,
                                NULL, NULL, NULL) != 0;
}

/* The class handler of "notify", for the types that come by the thousand. */
void
pierre_player_on_notify (PierrePlayback *playback, GParamSpec *pspec)
{
  PierrePlayer *self = pierre_playback_get_player (playback);

  if (self->audience == PIERRE_AUDIENCE_PROBED)
    g_signal_stop_emission (playback, pierre_playback_notify_signal,
                            g_param_spec_get_name_quark (pspec));

  self->audience = PIERRE_AUDIENCE_UNKNOWN;
}

/* To ask for a listener takes a lock and a search, which would be a seventh of a frame's work. But
 * GObject drops a notification at once if the object has never had one. So a notification serves as a
 * probe: if it is emitted at all, the class handler stops it, and from then on this asks. */
static inline gboolean
is_frame_heard (PierrePlayer *self)
{
  if (G_LIKELY (self->audience == PIERRE_AUDIENCE_NONE))
    {
      self->audience = PIERRE_AUDIENCE_PROBED;
      NOTIFY (self, FRAME_POSITION_MS);
    }

  if (G_LIKELY (self->audience == PIERRE_AUDIENCE_PROBED))
    {
      self->audience = PIERRE_AUDIENCE_NONE;
      return FALSE;
    }

  return has_listener (self);
}

gboolean
pierre_player_show_frame (PierrePlayer *self, const PierreFrame *frame)
{
  if (self->output != NULL && pierre_playhead_is_moving (&self->head) && !is_frame_heard (self))
    show_unheard (self, frame);
  else
    show (self, read_at (&self->head, frame), PIERRE_SHOW_FRAME);

  return pierre_playhead_is_moving (&self->head);
}

static void
notify_course (PierrePlayer *self)
{
  if (pierre_update_shown (&self->shown_speed, self->head.speed))
    NOTIFY (self, SPEED);

  if (self->shown_finished != pierre_player_is_finished (self))
    {
      self->shown_finished = !self->shown_finished;
      NOTIFY (self, FINISHED);
    }

  if (self->shown_ends_reached != self->head.ends_reached)
    {
      self->shown_ends_reached = self->head.ends_reached;
      NOTIFY (self, ENDS_REACHED);
    }
}

/* Follows up a change that may have moved the position at a stroke. */
static void
announce (PierrePlayer *self, PierreShow why)
{
  pierre_seat_replan (self->seat);
  notify_course (self);
  show (self, pierre_player_read (self), why);
}

/* Waits */

/* Whether no "ended" is left for a wait to follow. */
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

/* A stall or a skip sets no values on its way, except for a handler to see. */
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
      self->ends_to_survey -= self->ends_to_survey > 0;
      self->surveyed_ms = NAN;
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
  if (self->head.skipping && self->ends_to_survey == 0 && !shown &&
      pierre_markers_is_empty (&self->head.markers))
    pierre_playhead_pass_laps (&self->head, self->head.time);
  else if (owed == PIERRE_OWED_END)
    pass_missed_laps (self);

  notify_course (self);
  g_list_free_full (waits, (GDestroyNotify) pierre_wait_end);

  /* A pause costs it the time since the cue, but not what has passed since a handler moved it. */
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
  double sure_ms = (self->surveyed_ms - position_ms) * (way_ms < 0 ? -1 : 1);
  gboolean moving;
  double until_ms;

  if (way_ms == 0 || sure_ms >= fabs (way_ms))
    return FALSE;

  if (sure_ms > 0)
    {
      pierre_playhead_skip_to (&self->head, self->surveyed_ms);
      return TRUE;
    }

  pierre_seat_count_emit (self->seat);
  moving = self->output->survey (self->playback, &until_ms);

  /* A handler may have ended the skip, or asked for a whole one. */
  if (self->head.skipping && self->ends_to_survey > 0)
    {
      self->head.skipping = moving;
      self->surveyed_ms = until_ms;
    }

  return TRUE;
}

/* Plays the next cue if it is due, and returns whether it was. */
static gboolean
play_due_cue (PierrePlayer *self, gboolean has_time_passed)
{
  PierreTime instant = pierre_seat_get_instant (self->seat);
  PierreCue cue;

  claim_if_playing (self);

  if (!pierre_playhead_find_cue (&self->head, &cue))
    return FALSE;

  if (!self->head.skipping &&
      (!pierre_time_is_reached_by (cue.due, instant) ||
       (cue.waits_for_time && !has_time_passed && pierre_time_is_reached_by (instant, cue.due))))
    return FALSE;

  if (!self->head.skipping || self->ends_to_survey == 0 || !skip_towards (self, &cue))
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

      show (self, pierre_player_read (self), PIERRE_SHOW_FRAME);
    }
}

void
pierre_player_visit (PierrePlayer *self)
{
  if (!self->head.skipping)
    {
      self->surveyed_ms = NAN;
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
      show (self, pierre_player_read (self), PIERRE_SHOW_FRAME);
    }
  while (self->head.skipping && goes_on_by_hand (self));
}

/* Changes */

/* Returns the playhead, ready to be changed at the present position. */
PierrePlayhead *
pierre_player_settle (PierrePlayer *self)
{
  pierre_seat_join_advance (self->seat);
  pierre_playhead_settle (&self->head, pierre_seat_get_now (self->seat));
  self->surveyed_ms = NAN;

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
  if (!pierre_seat_is_busy (self->seat) || !self->head.behind)
    pierre_playhead_drop_time (&self->head, pierre_seat_get_now (self->seat));

  announce (self, PIERRE_SHOW_JUMP);
}

/* Like a seek to 0 with a new duration, but from the moment at which it was last settled, and with no
 * order. Returns whether anything may listen to it. */
gboolean
pierre_player_start_over (PierrePlayer *self, double duration_ms, PierreShow why)
{
  gboolean resized = duration_ms != self->head.duration_ms;

  pierre_playhead_set_duration (&self->head, duration_ms);
  pierre_playhead_seek (&self->head, 0);

  if (self->head.behind &&
      (!pierre_seat_is_busy (self->seat) || pierre_seat_is_on_clock (self->seat)))
    pierre_playhead_drop_time (&self->head, pierre_seat_get_now (self->seat));

  if (why == PIERRE_SHOW_RESIZE && !self->shown_finished && !has_listener (self))
    {
      self->shown = (PierreReading){ NAN, NAN, NAN, NAN };
      pierre_seat_replan (self->seat);
      return FALSE;
    }

  announce (self, why);

  if (resized)
    NOTIFY (self, DURATION_MS);

  return TRUE;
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

  claim_if_playing (self);
  notify_course (self);
}

void
pierre_player_set_duration (PierrePlayer *self, double duration_ms)
{
  gboolean plays_on = self->output != NULL && self->output->plays_on_as_it_grows &&
                      duration_ms > self->head.duration_ms;

  /* What is new in it gets no time from before the call, even if its old end is overdue. */
  PierrePlayhead *head = plays_on ? settle_for_new_course (self) : pierre_player_settle (self);
  PierreTime position = head->position;

  if (plays_on && head->finished == PIERRE_WAY_FORWARDS)
    head->finished = PIERRE_WAY_NONE;

  pierre_playhead_set_duration (head, duration_ms);
  announce (self,
            pierre_time_equal (position, head->position) ? PIERRE_SHOW_RESIZE : PIERRE_SHOW_JUMP);
  NOTIFY (self, DURATION_MS);
}

void
pierre_player_skip (PierrePlayer *self, gboolean keeps_pauses)
{
  PierreSeat *seat = self->seat;

  if (pierre_player_is_finished (self))
    return;

  pierre_player_settle (self)->skipping = TRUE;
  self->ends_to_survey = keeps_pauses ? 2 : 0;

  if (pierre_seat_is_busy (seat))
    return;

  pierre_playhead_drop_time (&self->head, pierre_seat_get_now (seat));
  pierre_seat_set_busy (seat, TRUE);
  play_skip (self, pierre_seat_is_advancing (seat) ? pierre_seat_get_emits (seat) : 0);

  /* One that stays behind gets a visit, without which a sleeping loop would not let go of it. */
  if (!pierre_player_is_finished (self) || !pierre_seat_is_on_clock (seat))
    pierre_playhead_leave_cue (&self->head, pierre_seat_get_now (seat));

  pierre_seat_set_busy (seat, FALSE);
  pierre_seat_replan (seat);
}

/* Whatever time it spent on a skip that is cut short, it goes on from the present. */
static void
stop_skipping (PierrePlayer *self)
{
  if (self->head.skipping && !pierre_seat_is_busy (self->seat))
    pierre_playhead_drop_time (&self->head, pierre_seat_get_now (self->seat));

  self->head.skipping = FALSE;
  self->surveyed_ms = NAN;
}

void
pierre_player_hear (PierrePlayer *self, PierreNews news)
{
  switch (news)
    {
    case PIERRE_NEWS_CANCEL:
      end_waits_from_idle (self, PIERRE_WAIT_CANCELLED);
      stop_skipping (self);
      break;
    case PIERRE_NEWS_PAUSE:
      stop_skipping (self);
      break;
    case PIERRE_NEWS_SET_GOING:
      give_order (self, FALSE);
      claim_if_playing (self);
      break;
    case PIERRE_NEWS_RESTORED:
      if (is_past_last_end (self))
        end_waits_from_idle (self, PIERRE_WAIT_OVER);

      notify_course (self);
      show (self, pierre_player_read (self), PIERRE_SHOW_RESTORE);
      break;
    case PIERRE_NEWS_SKIP:
      if (pierre_player_is_playing (self))
        pierre_player_skip (self, self->output->survey != NULL);
      break;
    default:
      break;
    }
}

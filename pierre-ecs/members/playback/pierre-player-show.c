/* SPDX-License-Identifier: MIT */

/* Where a player is, and how it shows that: to its output, and to whatever listens. */

#include "pierre-player-private.h"

#define VELOCITY_WINDOW_MS 16

GParamSpec *pierre_playback_props[PIERRE_PLAYBACK_N_PROPS];
guint pierre_playback_marker_signal;
guint pierre_playback_ended_signal;
guint pierre_playback_notify_signal;

/* Whether the app has let it play. One that is on no timeline plays only during a tick by hand. */
static inline gboolean
is_set_going (const PierrePlayer *self)
{
  return !pierre_seat_is_paused (self->seat) &&
         (pierre_seat_is_on_timeline (self->seat) || pierre_seat_is_in_handler (self->seat));
}

gboolean
pierre_player_is_playing (const PierrePlayer *self)
{
  return self->head.skipping || (is_set_going (self) && !pierre_player_is_finished (self) &&
                                 !pierre_seat_is_under_pause (self->seat));
}

/* FALSE only for one that is paused at its start, and so may never have played. */
gboolean
pierre_player_has_begun (const PierrePlayer *self)
{
  return !pierre_seat_is_under_pause (self->seat) || self->head.skipping ||
         pierre_player_is_finished (self) || pierre_player_get_position_ms (self) > 0;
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
  double change = pierre_clip_apply_at (clip, position_ms).components[0] -
                  pierre_clip_apply_at (clip, earlier_ms).components[0];
  double velocity = 1000 * pierre_player_get_pace (self) * change / (position_ms - earlier_ms);

  return isfinite (velocity) ? velocity : 0;
}

inline void
pierre_player_claim (PierrePlayer *self)
{
  if (self->output != NULL && self->output->claim != NULL &&
      (self->head.skipping || is_set_going (self)))
    self->output->claim (self->playback);
}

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
  pierre_player_claim (self);

  if (reading.position_ms != before.position_ms)
    PIERRE_PLAYER_NOTIFY (self, POSITION_MS);

  if (self->output != NULL)
    self->output->show (self->playback, &self->shown, why);

  if (reading.fraction != before.fraction)
    PIERRE_PLAYER_NOTIFY (self, FRACTION);

  if (reading.frame_position_ms != before.frame_position_ms ||
      reading.frame_fraction != before.frame_fraction)
    PIERRE_PLAYER_NOTIFY (self, FRAME_POSITION_MS);
}

void
pierre_player_show (PierrePlayer *self, PierreShow why)
{
  show (self, pierre_player_read (self), why);
}

/* The quick form of show(), for when nothing listens to the playback's own properties, as with most
 * tweens. It leaves two readings as NaN, so that they count as changed the next time. The types
 * that have an output are final, so no subclass can be listening either. */
static inline void
show_unheard (PierrePlayer *self, const PierreFrame *frame)
{
  PierreTime time = self->head.in_steps ? frame->now : frame->time;
  PierreTime position;
  double position_ms;

  if (G_LIKELY (pierre_playhead_get_position_quickly (&self->head, time, &position_ms)))
    {
      self->shown = (PierreReading){ NAN, NAN, position_ms, position_ms / self->head.duration_ms };
    }
  else
    {
      position = pierre_playhead_get_position (&self->head, time);
      self->shown = (PierreReading){ NAN, NAN, pierre_time_to_ms (position),
                                     pierre_playhead_get_fraction (&self->head, position) };
    }

  pierre_player_claim (self);
  self->output->show (self->playback, &self->shown, PIERRE_SHOW_UNHEARD_FRAME);
}

gboolean
pierre_player_has_listener (const PierrePlayer *self)
{
  return g_signal_handler_find (self->playback, G_SIGNAL_MATCH_ID, pierre_playback_notify_signal, 0,
                                NULL, NULL, NULL) != 0;
}

static gboolean
has_listener_of (const PierrePlayer *self, GQuark detail)
{
  return g_signal_handler_find (self->playback, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DETAIL,
                                pierre_playback_notify_signal, detail, NULL, NULL, NULL) != 0;
}

gboolean
pierre_player_is_heard (const PierrePlayer *self, GParamSpec *pspec)
{
  return has_listener_of (self, 0) || has_listener_of (self, g_param_spec_get_name_quark (pspec));
}

/* Tweens and springs have a class handler of "notify", which sends each notification down GObject's
 * slow path. So once one of them has had a listener, this notifies only what is listened to. */
void
pierre_player_notify (const PierrePlayer *self, GParamSpec *pspec)
{
  if (self->target == NULL || self->listeners != PIERRE_LISTENERS_UNKNOWN ||
      pierre_player_is_heard (self, pspec))
    g_object_notify_by_pspec ((GObject *) self->playback, pspec);
}

/* Whether anything listens to the playback's properties. To ask GObject takes a lock and a search,
 * which would be a seventh of a frame's work. But GObject drops a notification at once if the
 * object has never had a listener. So this sends one as a probe. If it is emitted at all, the class
 * handler in pierre-mover.c stops it, and from then on this asks in the slow way. */
static inline gboolean
is_frame_heard (PierrePlayer *self)
{
  if (G_LIKELY (self->listeners == PIERRE_LISTENERS_NONE))
    {
      self->listeners = PIERRE_LISTENERS_PROBED;
      g_object_notify_by_pspec ((GObject *) self->playback,
                                pierre_playback_props[PIERRE_PLAYBACK_PROP_FRAME_POSITION_MS]);
    }

  if (G_LIKELY (self->listeners == PIERRE_LISTENERS_PROBED))
    {
      self->listeners = PIERRE_LISTENERS_NONE;
      return FALSE;
    }

  return pierre_player_has_listener (self);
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

void
pierre_player_notify_course (PierrePlayer *self)
{
  if (pierre_update_shown (&self->shown_speed, self->head.speed))
    PIERRE_PLAYER_NOTIFY (self, SPEED);

  if (self->shown_finished != pierre_player_is_finished (self))
    {
      self->shown_finished = !self->shown_finished;
      PIERRE_PLAYER_NOTIFY (self, FINISHED);
    }

  if (self->shown_ends_reached != self->head.ends_reached)
    {
      self->shown_ends_reached = self->head.ends_reached;
      PIERRE_PLAYER_NOTIFY (self, ENDS_REACHED);
    }
}

/* Follows up a change that may have moved the position at a stroke. */
void
pierre_player_announce (PierrePlayer *self, PierreShow why)
{
  pierre_seat_replan (self->seat);
  pierre_player_notify_course (self);
  pierre_player_show (self, why);
}

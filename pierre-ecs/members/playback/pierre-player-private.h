/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-wait-private.h"
#include "pierre-playhead-private.h"
#include "pierre-target-private.h"
#include "pierre-track-private.h"
#include "schedule/pierre-member-private.h"

/* Where a playback is, and where it is drawn. */
typedef struct
{
  double position_ms;
  double fraction;
  double frame_position_ms;
  double frame_fraction;
} PierreReading;

/* Why a playback shows where it is. */
typedef enum
{
  PIERRE_SHOW_FRAME,         /* or a step, or a tick by hand */
  PIERRE_SHOW_UNHEARD_FRAME, /* nobody listens to its properties, and only the frame is read */
  PIERRE_SHOW_MARKER,
  PIERRE_SHOW_END,
  PIERRE_SHOW_JUMP,
  PIERRE_SHOW_RESTORE,
  PIERRE_SHOW_RESIZE, /* the duration has changed, and what it sets has not */
} PierreShow;

/* What a tween or a sequence adds to a playback. The class struct has no room for it. */
typedef struct
{
  /* Sets and notifies what follows from the position. A handler that moves the playback rewrites
   * @reading, unless this is for a marker or an end. */
  void (*show) (PierrePlayback *self, const PierreReading *reading, PierreShow why);
  /* The app has added, reversed or resumed it, or is about to seek. That is an order for its
   * properties. */
  void (*order) (PierrePlayback *self, gboolean is_seek);
  /* If not NULL: it has begun to play, so the orders that were pending count from now. */
  void (*claim) (PierrePlayback *self);
  /* Not NULL if it has pauses to keep while animations are off. Returns whether any property
   * changes just beyond the position, and sets @until_ms to how far that answer is sure to hold. It
   * also sets the properties that are at rest there. */
  gboolean (*find_motion) (PierrePlayback *self, double *until_ms);
  gboolean plays_on_as_it_grows;
  gboolean has_own_course; /* the app cannot set its duration, repeat it or reverse it */
} PierreOutput;

/* What a playback knows of the handlers of its "notify". */
typedef enum
{
  PIERRE_LISTENERS_UNKNOWN, /* it has to ask */
  PIERRE_LISTENERS_NONE,    /* none has been called yet */
  PIERRE_LISTENERS_PROBED,  /* the same, and it is finding out whether that still holds */
} PierreListeners;

/* The half of a playback that calls the app: it emits the markers and ends that the playhead comes
 * to. The fields that a frame reads come last, where GObject puts them next to the seat in
 * memory. */
struct _PierrePlayer
{
  GQueue waits;
  PierreTarget *target; /* of a playback that can move one property; or NULL */

  /* For when animations are off. stretch_end_ms is where the motion that it is skipping ends, or
   * else the pause that it is playing; or NaN. A skip looks for pauses until it has passed
   * ends_to_search more ends, by when it has been everywhere. */
  double stretch_end_ms;
  guint ends_to_search;

  /* The values last notified, of the properties that change as it plays. */
  guint shown_ends_reached;
  double shown_speed;
  gboolean shown_finished;
  PierreListeners listeners;
  PierreReading shown;

  PierrePlayback *playback;
  PierreSeat *seat;
  const PierreOutput *output; /* or NULL */
  PierrePlayhead head;
};

enum
{
  PIERRE_PLAYBACK_PROP_DURATION_MS = 1,
  PIERRE_PLAYBACK_PROP_POSITION_MS,
  PIERRE_PLAYBACK_PROP_SPEED,
  PIERRE_PLAYBACK_PROP_REPEAT_MODE,
  PIERRE_PLAYBACK_PROP_FRACTION,
  PIERRE_PLAYBACK_PROP_FRAME_POSITION_MS,
  PIERRE_PLAYBACK_PROP_FINISHED,
  PIERRE_PLAYBACK_PROP_REPEAT_COUNT,
  PIERRE_PLAYBACK_PROP_ENDS_REACHED,
  PIERRE_PLAYBACK_PROP_IN_STEPS,
  PIERRE_PLAYBACK_PROP_ESSENTIAL,
  PIERRE_PLAYBACK_N_PROPS
};

/* The class of Playback fills these in. */
extern GParamSpec *pierre_playback_props[PIERRE_PLAYBACK_N_PROPS];
extern guint pierre_playback_marker_signal;
extern guint pierre_playback_ended_signal;
extern guint pierre_playback_notify_signal;

#define PIERRE_PLAYER_NOTIFY(self, NAME) \
  pierre_player_notify (self, pierre_playback_props[PIERRE_PLAYBACK_PROP_##NAME])

static inline gboolean
pierre_player_is_finished (const PierrePlayer *self)
{
  return self->head.finished != PIERRE_WAY_NONE;
}

/* Whether animations are off, and it is playing a pause. */
static inline gboolean
pierre_player_is_in_kept_pause (const PierrePlayer *self)
{
  return !isnan (self->stretch_end_ms) && !self->head.skipping;
}

/* pierre-playback.c */

PierrePlayer *pierre_playback_get_player (gconstpointer playback) G_GNUC_CONST;

/* pierre-player-show.c. Here and below, where a handler may run, the caller holds the playback. */

PierreTime pierre_player_get_position (const PierrePlayer *self);
double pierre_player_get_position_ms (const PierrePlayer *self);
PierreTime pierre_player_get_frame_position (const PierrePlayer *self);
PierreReading pierre_player_read (const PierrePlayer *self);
gboolean pierre_player_is_playing (const PierrePlayer *self);
gboolean pierre_player_has_begun (const PierrePlayer *self);
double pierre_player_get_pace (const PierrePlayer *self);
double pierre_player_get_clip_velocity (const PierrePlayer *self,
                                        const PierreClip *clip,
                                        double position_ms);

gboolean pierre_player_has_listener (const PierrePlayer *self);
gboolean pierre_player_is_heard (const PierrePlayer *self, GParamSpec *pspec);
void pierre_player_notify (const PierrePlayer *self, GParamSpec *pspec);
void pierre_player_claim (PierrePlayer *self);
void pierre_player_show (PierrePlayer *self, PierreShow why);
gboolean pierre_player_show_frame (PierrePlayer *self, const PierreFrame *frame);
void pierre_player_notify_course (PierrePlayer *self);
void pierre_player_announce (PierrePlayer *self, PierreShow why);

/* pierre-player.c */

PierrePlayhead *pierre_player_settle (PierrePlayer *self);
void pierre_player_seek (PierrePlayer *self, double position_ms);
void pierre_player_set_speed (PierrePlayer *self, double speed);
void pierre_player_set_duration (PierrePlayer *self, double duration_ms);
void pierre_player_start_over (PierrePlayer *self, double duration_ms, PierreShow why);
void pierre_player_skip (PierrePlayer *self, gboolean keeps_pauses);
void pierre_player_add_wait (PierrePlayer *self, PierreWait *wait);

/* Its answers to the vfuncs of a member. */
void pierre_player_tick (PierrePlayer *self, PierreTime dt);
void pierre_player_visit (PierrePlayer *self);
void pierre_player_handle_event (PierrePlayer *self, PierreMemberEvent event);

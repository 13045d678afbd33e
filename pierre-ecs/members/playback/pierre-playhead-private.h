/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-markers-private.h"
#include "pierre-playback.h"

#define PIERRE_MAX_SPEED 1e6

typedef enum
{
  PIERRE_WAY_NONE,
  PIERRE_WAY_FORWARDS,
  PIERRE_WAY_BACKWARDS,
} PierreWay;

/* Which signal has yet to be emitted for the cue that the playhead is on. The cue's values are set
 * first, and their handlers may save the playback. */
typedef enum
{
  PIERRE_OWED_NOTHING,
  PIERRE_OWED_END,
  PIERRE_OWED_MARKER,
} PierreOwed;

/* The rules of a playback. A cue is a marker or an end; the playhead moves from cue to cue, and its
 * position in between is worked out when it is read. Times are the playback's own. */
typedef struct
{
  double duration_ms;
  double speed;
  guint repeat_mode; /* PierreRepeatMode */
  guint repeat_count;
  gboolean in_steps;
  gboolean essential;

  /* It was at this position at this time, and so many of the markers there have come. */
  PierreTime position;
  PierreTime time;
  guint markers_passed;

  guint ends_reached;
  guint turned;           /* the PierreWay that an odd number of turns has left it going */
  guint finished;         /* the PierreWay that it was going when it did */
  guint owed;             /* PierreOwed */
  gboolean skipping;      /* every cue is due at once, up to the last */
  gboolean placed;        /* here by a start, a seek or a wrap, so its cues wait for time to pass */
  gboolean behind;        /* it has stopped at a cue, and has yet to play the time since */
  gboolean done_for_tick; /* a zero duration has had its end in this tick */

  PierreMarkers markers;
} PierrePlayhead;

typedef struct
{
  const char *marker; /* or NULL for an end */
  PierreTime position;
  PierreTime due;
  gboolean waits_for_time;
} PierreCue;

static inline gboolean
pierre_playhead_is_moving (const PierrePlayhead *self)
{
  return self->finished == PIERRE_WAY_NONE && (self->speed != 0 || self->skipping);
}

/* A short cut to the position at @now, for the usual playhead: it goes forwards at a speed of 1, has no
 * markers, and is well short of its end. Returns FALSE for any other. */
static inline gboolean
pierre_playhead_get_position_quickly (const PierrePlayhead *self,
                                      PierreTime now,
                                      double *position_ms)
{
  PierreTime passed = pierre_time_subtract (now, self->time);

  *position_ms = pierre_time_to_ms (pierre_time_add (self->position, passed));

  return self->speed == 1 && pierre_markers_is_empty (&self->markers) &&
         (self->finished | self->owed | (guint) self->skipping | (guint) self->behind) == 0 &&
         !pierre_time_is_reached (passed) && *position_ms + 1 < self->duration_ms;
}

gboolean pierre_playhead_faces_backwards (const PierrePlayhead *self);
gboolean pierre_playhead_would_finish (const PierrePlayhead *self);
gboolean pierre_playhead_find_cue (const PierrePlayhead *self, PierreCue *cue);
void pierre_playhead_take_cue (PierrePlayhead *self, const PierreCue *cue);
gboolean pierre_playhead_pass_laps (PierrePlayhead *self, PierreTime now);
void pierre_playhead_leave_cue (PierrePlayhead *self, PierreTime now);
void pierre_playhead_drop_time (PierrePlayhead *self, PierreTime now);

PierreTime pierre_playhead_get_position (const PierrePlayhead *self, PierreTime now);
gboolean pierre_playhead_find_time_at (const PierrePlayhead *self,
                                       double position_ms,
                                       PierreTime *time);
double pierre_playhead_get_fraction (const PierrePlayhead *self, PierreTime position);

/* The functions after this one change the playhead where it was last settled. */
void pierre_playhead_settle (PierrePlayhead *self, PierreTime now);
void pierre_playhead_seek (PierrePlayhead *self, double position_ms);
void pierre_playhead_skip_to (PierrePlayhead *self, double position_ms);
void pierre_playhead_restart (PierrePlayhead *self);
void pierre_playhead_set_duration (PierrePlayhead *self, double duration_ms);
void pierre_playhead_set_speed (PierrePlayhead *self, double speed);
void pierre_playhead_remove_markers (PierrePlayhead *self, const char *name);

void pierre_playhead_save (const PierrePlayhead *self, PierreTime now, GVariantBuilder *builder);
gboolean pierre_playhead_read (PierrePlayhead *self,
                               PierreTime now,
                               GVariant *state,
                               GError **error);

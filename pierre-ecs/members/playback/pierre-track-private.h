/* SPDX-License-Identifier: MIT */

#pragma once

#include <float.h>

#include "pierre-easing-private.h"
#include "pierre-value-private.h"

/* A position that is less than a nanosecond short of the start or the end of a clip counts as
 * having reached it, as with a deadline. So positions are compared after this has added the
 * nanosecond. */
#define PIERRE_REACH(position_ms) ((position_ms) + 1e-6)
#define PIERRE_JUST_BEFORE(position_ms) ((position_ms) * (1 - DBL_EPSILON) - 2e-6)

typedef struct
{
  double start_ms;
  double duration_ms;
  double from; /* which the track works out */
  double to;
  PierreEasing easing;
  PierreBlend *blend; /* if the two values above are shares of that; or NULL */
} PierreClip;

typedef enum
{
  PIERRE_STRETCH_BEFORE, /* the first clip */
  PIERRE_STRETCH_MOVING,
  PIERRE_STRETCH_RESTING,
} PierreStretchKind;

/* A range of positions in which one clip moves a property, or in which the property keeps one
 * value. Compare a position with it by PIERRE_REACH(). */
typedef struct
{
  double from_ms;
  double until_ms; /* which is not one of them */
  PierreClip clip; /* that moves it, or last did */
  PierreStretchKind kind;
} PierreStretch;

/* The clips of one property, which give it a value at every position. */
typedef struct
{
  GArray *clips;
  double first_ms;    /* the earliest start of a clip */
  gboolean has_start; /* the value that the first clip starts from has been read */
  PierreValue start;  /* until then, an earlier value of the property */
  gboolean sorted;    /* by start and then in the order added, each with its value to start from */
} PierreTrack;

static inline double
pierre_clip_get_value (const PierreClip *self, double position_ms)
{
  if (PIERRE_REACH (position_ms) >= self->start_ms + self->duration_ms)
    return self->to;

  return pierre_easing_interpolate (self->easing, self->from, self->to,
                                    (position_ms - self->start_ms) / self->duration_ms);
}

/* For a value of the clip itself, which may be a share. */
static inline PierreValue
pierre_clip_apply (const PierreClip *self, double value)
{
  return self->blend != NULL ? pierre_blend_get_value (self->blend, value) : PIERRE_NUMBER (value);
}

static inline PierreValue
pierre_clip_apply_at (const PierreClip *self, double position_ms)
{
  return pierre_clip_apply (self, pierre_clip_get_value (self, position_ms));
}

static inline gboolean
pierre_track_is_reached (const PierreTrack *self, double position_ms)
{
  return PIERRE_REACH (position_ms) >= self->first_ms;
}

void pierre_track_init (PierreTrack *self, const PierreValue *guess);
void pierre_track_clear (PierreTrack *self);
void pierre_track_add (PierreTrack *self, PierreClip clip);
void pierre_track_set_start (PierreTrack *self, const PierreValue *start);
PierreValue pierre_track_get_value (const PierreTrack *self,
                                    const PierreStretch *stretch,
                                    double position_ms);
gboolean pierre_stretch_changes (const PierreStretch *self);
PierreStretch pierre_track_find_stretch (PierreTrack *self, double position_ms);

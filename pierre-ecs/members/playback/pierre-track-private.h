/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-easing-private.h"

/* A position less than a nanosecond short of the start or the end of a clip has reached it, as a
 * deadline would be. So positions are compared by their reach. */
#define PIERRE_REACH(position_ms) ((position_ms) + 1e-6)

typedef struct
{
  double start_ms;
  double duration_ms;
  double from; /* which the track works out */
  double to;
  PierreEasing easing;
} PierreClip;

typedef enum
{
  PIERRE_STRETCH_BEFORE, /* the first clip */
  PIERRE_STRETCH_MOVING,
  PIERRE_STRETCH_RESTING,
} PierreStretchKind;

/* The positions, by their reach, at which one clip moves a property, or it keeps one value. */
typedef struct
{
  double from_ms;
  double until_ms; /* which is not one of them */
  PierreClip clip; /* unless it is moving, the value is clip.to */
  PierreStretchKind kind;
} PierreStretch;

/* The clips of one property, which give it a value at every position. */
typedef struct
{
  GArray *clips;
  double start_value;
  gboolean sorted; /* by start and then in the order added, each with its value to start from */
} PierreTrack;

static inline double
pierre_clip_get_value (const PierreClip *self, double position_ms)
{
  if (PIERRE_REACH (position_ms) >= self->start_ms + self->duration_ms)
    return self->to;

  return pierre_easing_interpolate (self->easing, self->from, self->to,
                                    (position_ms - self->start_ms) / self->duration_ms);
}

void pierre_track_init (PierreTrack *self, double start_value);
void pierre_track_clear (PierreTrack *self);
void pierre_track_add (PierreTrack *self, PierreClip clip);
PierreStretch pierre_track_find_stretch (PierreTrack *self, double position_ms);

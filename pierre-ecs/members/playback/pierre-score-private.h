/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-target-private.h"
#include "pierre-track-private.h"

typedef struct _PierreScore PierreScore;

/* All the clips of a sequence, as a part for each property. A part that is moving is awake, and is
 * looked at in every frame. Any other sleeps until the position leaves its stretch, so a frame costs
 * only what plays in it. */
struct _PierreScore
{
  gpointer playback;
  gboolean (*is_playing) (gpointer playback);

  GPtrArray *awake;    /* with NULL for each that has gone since the last round */
  GArray *sleeping[2]; /* heaps, by the end of the stretch and by its start */
  GQueue unclaimed;    /* the parts with clips that have yet to take their property over */
  guint64 n_made;
  guint round; /* counts the rounds of setting, and may wrap */
};

typedef enum
{
  PIERRE_SCORE_CLAIMED_ONLY = 1 << 0, /* leave the other parts alone */
  PIERRE_SCORE_CHECK_MOVING = 1 << 1, /* the app may have set the properties that are moving */
  PIERRE_SCORE_CHECK_ALL = 1 << 2,    /* or any of them */
} PierreScoreFlags;

void pierre_score_init (PierreScore *self,
                        gpointer playback,
                        gboolean (*is_playing) (gpointer playback));
void pierre_score_clear (PierreScore *self);

gboolean pierre_score_add (PierreScore *self,
                           GObject *object,
                           GParamSpec *pspec,
                           PierreClip clip,
                           const char *function);
void pierre_score_claim (PierreScore *self);
void pierre_score_set_properties (PierreScore *self, double position_ms, PierreScoreFlags flags);
void pierre_score_stop_setting (PierreScore *self);

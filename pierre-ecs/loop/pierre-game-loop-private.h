/* SPDX-License-Identifier: MIT */

#pragma once

#include "cadence/pierre-timeline-private.h"
#include "pierre-game-loop.h"
#include "tick/pierre-fixed-accumulator-tick-source-private.h"

G_BEGIN_DECLS

#define PIERRE_MAX_TIME_SCALE 1000.0

typedef struct
{
  PierreTickSource *frame_source;
  PierreFixedAccumulatorTickSource *accumulator;
  PierreTimeline *timeline;

  double time_scale;
  GHashTable *pause_reasons;

  PierreGameLoop *keep_alive; /* set while running */
  GMainContext *context;      /* of the last start */
  gboolean driving;           /* it has started the frame source */

  PierreTickInfo *frame_info;
  gint64 frame_number;

  gboolean advancing;
  gboolean in_step; /* a tick has gone out, and the timeline has not yet run through it */
} PierreGameLoopPrivate;

enum
{
  PIERRE_GAME_LOOP_PROP_FRAME_SOURCE = 1,
  PIERRE_GAME_LOOP_PROP_FIXED_DT_MS,
  PIERRE_GAME_LOOP_PROP_MAX_STEPS_PER_FRAME,
  PIERRE_GAME_LOOP_PROP_SMOOTHING,
  PIERRE_GAME_LOOP_PROP_TIME_SCALE,
  PIERRE_GAME_LOOP_PROP_PAUSED,
  PIERRE_GAME_LOOP_PROP_ALPHA,
  PIERRE_GAME_LOOP_PROP_DROPPED_MS,
  PIERRE_GAME_LOOP_PROP_GAME_TIME_MS,
  PIERRE_GAME_LOOP_PROP_TIMELINE,
  PIERRE_GAME_LOOP_N_PROPS
};

extern GParamSpec *pierre_game_loop_props[PIERRE_GAME_LOOP_N_PROPS];
extern guint pierre_game_loop_frame_signal;

#define PIERRE_GAME_LOOP_NOTIFY(self, name)     \
  g_object_notify_by_pspec ((GObject *) (self), \
                            pierre_game_loop_props[PIERRE_GAME_LOOP_PROP_##name])

PierreGameLoopPrivate *pierre_game_loop_get_private (PierreGameLoop *self);

void pierre_game_loop_on_step (PierreGameLoop *self, PierreTickInfo *info);
void pierre_game_loop_update_frames (PierreGameLoop *self);

G_END_DECLS

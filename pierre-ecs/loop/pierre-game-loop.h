/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-tick-source.h>
#include <pierre-ecs/timeline/pierre-timeline.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_GAME_LOOP (pierre_game_loop_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_DERIVABLE_TYPE (PierreGameLoop, pierre_game_loop, PIERRE, GAME_LOOP, PierreTickSource)

/**
 * PierreGameLoopClass:
 * @parent_class: The parent class. A subclass that overrides `start` or `stop` must chain up.
 *
 * The class of [class@GameLoop].
 */
struct _PierreGameLoopClass
{
  PierreTickSourceClass parent_class;

  /*< private >*/
  gpointer padding[8];
};

PIERRE_AVAILABLE_IN_ALL
PierreGameLoop *pierre_game_loop_new (PierreTickSource *frame_source, double fixed_dt_ms);

PIERRE_AVAILABLE_IN_ALL
guint pierre_game_loop_advance (PierreGameLoop *self, double real_delta_ms);
PIERRE_AVAILABLE_IN_1_1
guint pierre_game_loop_run_for (PierreGameLoop *self, double game_ms);
PIERRE_AVAILABLE_IN_ALL
void pierre_game_loop_step_once (PierreGameLoop *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_game_loop_reset (PierreGameLoop *self);

PIERRE_AVAILABLE_IN_ALL
void pierre_game_loop_pause (PierreGameLoop *self, const char *reason);
PIERRE_AVAILABLE_IN_ALL
void pierre_game_loop_resume (PierreGameLoop *self, const char *reason);
PIERRE_AVAILABLE_IN_ALL
gboolean pierre_game_loop_is_paused_for (PierreGameLoop *self, const char *reason);

PIERRE_AVAILABLE_IN_ALL
PierreTickSource *pierre_game_loop_get_frame_source (PierreGameLoop *self);

PIERRE_AVAILABLE_IN_ALL
double pierre_game_loop_get_fixed_dt_ms (PierreGameLoop *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_game_loop_set_fixed_dt_ms (PierreGameLoop *self, double fixed_dt_ms);

PIERRE_AVAILABLE_IN_ALL
guint pierre_game_loop_get_max_steps_per_frame (PierreGameLoop *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_game_loop_set_max_steps_per_frame (PierreGameLoop *self, guint max_steps_per_frame);

PIERRE_AVAILABLE_IN_1_1
double pierre_game_loop_get_step_budget_ms (PierreGameLoop *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_game_loop_set_step_budget_ms (PierreGameLoop *self, double step_budget_ms);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_game_loop_get_smoothing (PierreGameLoop *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_game_loop_set_smoothing (PierreGameLoop *self, gboolean smoothing);

PIERRE_AVAILABLE_IN_ALL
double pierre_game_loop_get_time_scale (PierreGameLoop *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_game_loop_set_time_scale (PierreGameLoop *self, double time_scale);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_game_loop_get_paused (PierreGameLoop *self);

PIERRE_AVAILABLE_IN_ALL
double pierre_game_loop_get_alpha (PierreGameLoop *self);

PIERRE_AVAILABLE_IN_ALL
double pierre_game_loop_get_dropped_ms (PierreGameLoop *self);

PIERRE_AVAILABLE_IN_ALL
double pierre_game_loop_get_game_time_ms (PierreGameLoop *self);

PIERRE_AVAILABLE_IN_1_1
double pierre_game_loop_get_measured_fps (PierreGameLoop *self);
PIERRE_AVAILABLE_IN_1_1
double pierre_game_loop_get_longest_frame_ms (PierreGameLoop *self);

PIERRE_AVAILABLE_IN_ALL
PierreTimeline *pierre_game_loop_get_timeline (PierreGameLoop *self);

PIERRE_AVAILABLE_IN_ALL
GVariant *pierre_game_loop_save_state (PierreGameLoop *self);
PIERRE_AVAILABLE_IN_ALL
gboolean pierre_game_loop_restore_state (PierreGameLoop *self, GVariant *state, GError **error);

G_END_DECLS

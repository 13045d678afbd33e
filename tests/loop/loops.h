/* SPDX-License-Identifier: MIT */

#pragma once

#include "support.h"

G_BEGIN_DECLS

#define start(source) pierre_tick_source_start (PIERRE_TICK_SOURCE (source))
#define stop(source) pierre_tick_source_stop (PIERRE_TICK_SOURCE (source))
#define is_running(source) pierre_tick_source_get_running (PIERRE_TICK_SOURCE (source))
#define pause_loop(loop) pierre_game_loop_pause (loop, "test")
#define resume_loop(loop) pierre_game_loop_resume (loop, "test")

/* For a program that runs each of its tests by way of its own run_and_clean_up(). */
#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_and_clean_up)

static inline PierreTickSource *
interval_source_new (double interval_ms)
{
  return PIERRE_TICK_SOURCE (pierre_fixed_interval_tick_source_new (interval_ms));
}

/* All the time that frames have brought to a loop: run, dropped, or short of a step. */
static inline double
get_accounted_ms (PierreGameLoop *loop)
{
  return pierre_game_loop_get_game_time_ms (loop) + pierre_game_loop_get_dropped_ms (loop) +
         pierre_game_loop_get_alpha (loop) * pierre_game_loop_get_fixed_dt_ms (loop);
}

G_END_DECLS

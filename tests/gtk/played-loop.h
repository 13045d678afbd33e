/* SPDX-License-Identifier: MIT */

#pragma once

#include "window.h"

G_BEGIN_DECLS

/* A widget loop on the canvas, with a record of what it has emitted. */
extern PierreGameLoop *loop;
extern GPtrArray *frames;
extern guint steps;

void make_loop_on_canvas (double fixed_dt_ms);
void show_and_start_loop (void);
void finish_loop (void);

void await_more_frames (guint count);
double get_frame_delta_ms (guint index);
double get_now_ms (void);

/* A busy machine makes things late, never early. So a test asserts that nothing is early, and
 * returns whether nothing was late either. It fails if it is late at each of several tries. */
void add_timed_test (const char *path, gboolean (*test) (void));

G_END_DECLS

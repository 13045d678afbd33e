/* SPDX-License-Identifier: MIT */

#pragma once

#include "support.h"

G_BEGIN_DECLS

/* Each test gets a new root, and the members made here note its time when they emit. */
extern PierreTimeline *root;

#define advance(dt_ms) pierre_timeline_advance (root, dt_ms)

void add_tree_test (const char *path, GTestFunc test);

void note_now (const char *name);
gpointer every (PierreTimeline *timeline, double ms, const char *name);
gpointer after (PierreTimeline *timeline, double ms, const char *name);
gpointer add_group (PierreTimeline *timeline, double time_scale);

/* Nothing is noted until the main loop runs, and then this. */
void assert_after_idle (const char *expected);

void pause_member (gpointer member);
void resume_member (gpointer member);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include "fake-clock.h"
#include "support.h"

G_BEGIN_DECLS

/* Each test gets a real-time loop of its own, on the fake clock, which started at started_ms. */
extern PierreTickSource *loop;
extern PierreTimeline *timeline;
extern double started_ms;

void run_with_loop (gconstpointer test);

#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_with_loop)

void note_time (const char *name);
void note_late (PierreTimer *timer);
void note_times_finished (PierreTimer *timer);

/* Has a timer or a spawner note its name and the time whenever it emits. */
gpointer noted (gpointer member, const char *name);

#define after(ms, name) noted (pierre_timeline_after (timeline, ms), name)
#define every(ms, name) noted (pierre_timeline_every (timeline, ms), name)

/* Hands a new member over to the timeline. */
gpointer added (gpointer member);

guint count_wake_ups (guint ms);

/* Sets the slack, and moves the clock and started_ms on to a multiple of it. */
void align_with_slack (guint slack_ms);

G_END_DECLS

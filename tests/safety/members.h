/* SPDX-License-Identifier: MIT */

#pragma once

#include "handlers.h"

G_BEGIN_DECLS

/* What the tests of handlers need to know of each type of member. */

/* The member emits all the signals listed below within 45 ms, and again after revive(). */
gpointer make_member (GType type);
void revive (gpointer member);

#define SPAWNER_SIGNALS "emit", "exhausted", "next-interval", "query-active", "notify::finished"
#define TIMER_SIGNALS "timeout", "notify::remaining-ms", "notify::finished"
#define TIMER_SET_SIGNALS "due", "notify::count"
#define PLAYBACK_SIGNALS                                                                  \
  "ended", "marker", "notify::position-ms", "notify::frame-position-ms", "notify::speed", \
      "notify::finished", "notify::ends-reached"
#define SEQUENCE_SIGNALS "ended", "marker", "notify::position-ms"
#define SPRING_SIGNALS TWEEN_SIGNALS, "notify::velocity"
#define TWEEN_SIGNALS "ended", "marker", "notify::value", "notify::frame-value"

void save_and_restore (gpointer member);
void pause_and_resume (gpointer member);
void tie_to_dying_owner (gpointer member);
void describe_tree (gpointer member);

void add_markers_here (gpointer playback);
void remove_markers (gpointer playback);
void reverse (gpointer playback);
void seek_to_end (gpointer playback);
void shrink_to_nothing (gpointer playback);
void skip_three_passes (gpointer playback);

void aim_elsewhere (gpointer spring);

void add_clips (gpointer sequence);
void replace_target (gpointer sequence);
void take_target_over (gpointer sequence);
void stop_target (gpointer sequence);

void start_many (gpointer set);
void stop_the_due (gpointer set);
void clear_set (gpointer set);

#define MEMBER_METHODS                                                                 \
  ACTION (pierre_member_cancel), ACTION (save_and_restore), ACTION (pause_and_resume), \
      ACTION (tie_to_dying_owner), ACTION (describe_tree)
#define SPAWNER_METHODS \
  ACTION (pierre_spawner_reset), ACTION (pierre_spawner_restart), ACTION (pierre_spawner_trigger)
#define TIMER_METHODS ACTION (pierre_timer_restart), ACTION (pierre_timer_stop)
#define TIMER_SET_METHODS ACTION (start_many), ACTION (stop_the_due), ACTION (clear_set)
#define FORWARD_METHODS                                                                 \
  ACTION (pierre_playback_restart), ACTION (add_markers_here), ACTION (remove_markers), \
      ACTION (seek_to_end), ACTION (pierre_playback_skip), ACTION (wait_for_playback)
#define SPRING_METHODS FORWARD_METHODS, ACTION (aim_elsewhere)
#define PLAYBACK_METHODS \
  FORWARD_METHODS, ACTION (reverse), ACTION (shrink_to_nothing), ACTION (skip_three_passes)
#define SEQUENCE_METHODS                                                                    \
  PLAYBACK_METHODS, ACTION (add_clips), ACTION (replace_target), ACTION (take_target_over), \
      ACTION (stop_target)

G_END_DECLS

/* SPDX-License-Identifier: MIT */

/* All that a loop sees of the engine. A loop is the driver of its timeline's schedule. */

#pragma once

#include "base/pierre-time-private.h"
#include "pierre-member.h"

/* What the engine knows of one timeline. */
typedef struct _PierreSchedule PierreSchedule;

typedef struct
{
  /* A game loop: the game time that has passed beyond its last step. */
  PierreTime (*get_partial_step) (gpointer loop);

  /* A real-time loop: how long it has run, and a call for when it may have to wake at another time. */
  PierreTime (*get_real_time) (gpointer loop);
  void (*replanned) (gpointer loop);
} PierreDriver;

/* A loop must take its driver away before it is finalized. */
void pierre_schedule_set_driver (PierreSchedule *self, const PierreDriver *driver, gpointer loop);

/* A game loop announces a step, emits its tick, and then runs the step. */
void pierre_schedule_announce_step (PierreSchedule *self, PierreTime length);
void pierre_schedule_run_step (PierreSchedule *self);
void pierre_schedule_show_frame (PierreSchedule *self);
void pierre_schedule_reset (PierreSchedule *self);

/* When a real-time loop would next wake for each kind of member that has no due time. Each is in
 * its real time, or is PIERRE_CLOCK_NEVER. */
typedef struct
{
  gint64 advance_us; /* for those that wait for one advance */
  gint64 poll_us;
  gint64 animate_us;
  gint64 skip_us;
} PierrePollTimes;

/* A real-time loop sleeps until it is to wake up, and then advances. */
gboolean pierre_schedule_is_in_handler (const PierreSchedule *self);
void pierre_schedule_set_context (PierreSchedule *self, GMainContext *context);
void pierre_schedule_set_slack (PierreSchedule *self, gint64 slack_us);
gint64 pierre_schedule_get_wake_up_us (PierreSchedule *self, const PierrePollTimes *poll_times);
void pierre_schedule_set_boot_origin (PierreSchedule *self, gint64 boot_origin_us);
void pierre_schedule_advance_to_real_time (PierreSchedule *self,
                                           gint64 boot_origin_us,
                                           gboolean is_frame);
void pierre_schedule_stop_real_time (PierreSchedule *self);

/* Before it sleeps, it has new timers find out whether the app has bound their fraction. */
gboolean pierre_schedule_must_find_bindings (const PierreSchedule *self);
void pierre_schedule_find_bindings (PierreSchedule *self);

/* For a real-time loop that a display shows. The date of a frame is 0 between frames. */
gboolean pierre_schedule_wants_frames (const PierreSchedule *self);
void pierre_schedule_set_frame_date (PierreSchedule *self, gint64 boot_us);
gboolean pierre_schedule_take_emitted (PierreSchedule *self);
void pierre_schedule_set_animations_off (PierreSchedule *self, gboolean animations_off);
gboolean pierre_schedule_skip_animations (PierreSchedule *self);

/* The state of its timeline with the time of day, from which a restore counts the time away. */
GVariant *pierre_schedule_save_with_date (PierreSchedule *self);
gboolean pierre_schedule_restore_with_date (PierreSchedule *self, GVariant *state, GError **error);

/* For a group that is about to join a timeline. The group is then kept alive only while something
 * in it is pending, or the app holds something in it. */
void pierre_schedule_free_when_unused (PierreSchedule *self);

/* What is saved of a timeline, beside its settings. */
typedef struct
{
  PierreTime reading; /* of now-ms */
  gboolean in_advance;
  gboolean ending; /* every visit of that advance has been made */
  PierreTime rest; /* the outer time that it has yet to pass */
} PierreScheduleState;

PierreScheduleState pierre_schedule_save (PierreSchedule *self);
gboolean pierre_schedule_check (const PierreScheduleState *state, GError **error);
void pierre_schedule_restore (PierreSchedule *self, PierreScheduleState state);

/* Its named members, which add keys of their own to a state. */
void pierre_schedule_save_members (PierreSchedule *self, GVariantBuilder *builder);
gboolean pierre_schedule_check_members (PierreSchedule *self, GVariant *dict, GError **error);

/* A restore that is under way, of a state that has been checked. The notifications of its members are
 * frozen until it ends, so that no handler sees it half done. */
typedef struct _PierreRestore PierreRestore;

PierreRestore *pierre_restore_begin (PierreMember *member);
void pierre_restore_members (PierreRestore *self, PierreSchedule *schedule, GVariant *dict);
void pierre_restore_end (PierreRestore *self);

/* SPDX-License-Identifier: MIT */

/* What a timeline needs of the engine, beyond what a member and a loop do. */

#pragma once

#include "pierre-driver-private.h"
#include "pierre-member-private.h"

/* The schedule is freed with its owner, which is the seat of the timeline. */
PierreSchedule *pierre_schedule_new (PierreSeat *owner);

/* Its members. Criticals are in the name of @function. */
gboolean pierre_schedule_check_group (PierreSchedule *self,
                                      PierreSchedule *group,
                                      const char *function);
gboolean pierre_seat_join (PierreSeat *self, PierreSchedule *schedule, const char *function);
void pierre_seat_leave (PierreSeat *self);
void pierre_schedule_clear (PierreSchedule *self);
const GQueue *pierre_schedule_get_members (PierreSchedule *self);
PierreMember *pierre_schedule_lookup (PierreSchedule *self, const char *name);

/* Its time. */
PierreTime pierre_schedule_get_reading (PierreSchedule *self);
void pierre_schedule_set_rate (PierreSchedule *self, double rate);
void pierre_schedule_expect_time (PierreSchedule *self);

/* Its answers to the vfuncs of a member. */
void pierre_schedule_make_plan (PierreSchedule *self, PierrePlan *plan);
void pierre_schedule_begin_advance (PierreSchedule *self);
void pierre_schedule_advance_by_hand (PierreSchedule *self, PierreTime dt);
void pierre_schedule_visit_group (PierreSchedule *self);
gboolean pierre_schedule_end_next (PierreSchedule *self);
void pierre_schedule_break_off (PierreSchedule *self);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-schedule-private.h"

G_BEGIN_DECLS

/* For a member. */

void pierre_seat_replan (PierreSeat *self);
void pierre_seat_begin_tick (PierreSeat *self);
void pierre_seat_catch_up (PierreSeat *self);
gboolean pierre_seat_is_in_advance (PierreSeat *self);
void pierre_seat_resume_advance (PierreSeat *self, gboolean resume);

/* For a timeline. */

void pierre_schedule_replan (PierreSchedule *self);
void pierre_schedule_run (PierreSchedule *self);
void pierre_schedule_break_off (PierreSchedule *self);
void pierre_schedule_begin_advance (PierreSchedule *self);
void pierre_schedule_visit_group (PierreSchedule *self);
gboolean pierre_schedule_end_next (PierreSchedule *self);
void pierre_schedule_show_frame (PierreSchedule *self);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-schedule-private.h"

#define PIERRE_MAX_MARKS 1000

/* What a timeline's save says of a named member that is no longer on it. For a member that was
 * cancelled, that is just its name, and is called a mark. For one that ended with a widget, it is
 * its last state. */
typedef struct
{
  char *name;
  const char *kind; /* NULL for a mark */
  GVariant *state;  /* NULL for a mark too, and if two members with the name ended together */
  GPtrArray *former_members; /* for a group, those of its own; otherwise NULL */

  guint64 rank;

  /* The rest is for a last state. */
  guint64 order;   /* on this timeline, of the member or of the unnamed group that it was in */
  guint64 serial;  /* breaks ties in that */
  gint64 ended_us; /* the turn of the main loop in which it ended */
} PierreFormerMember;

typedef struct _PierreFormerMembers PierreFormerMembers;

/* Decides which marks are kept when there are too many: a member that was added earlier has a lower
 * rank. Ranks are far enough apart for a restore to fit all its marks between two. */
guint64 pierre_seat_get_rank (const PierreSeat *self);
void pierre_schedule_add_mark (PierreSchedule *self, const char *name, guint64 rank);
void pierre_seat_mark_cancelled (PierreSeat *self, PierreSchedule *schedule);

/* For a named seat that is on a timeline. It takes over the reference to @state. */
void pierre_seat_keep_last_state (PierreSeat *self, GVariant *state);

/* An unnamed group shares its former members with the timelines above it. Call the first of these
 * after a seat has joined a timeline or been renamed, and the second before it leaves or is
 * renamed. */
void pierre_seat_bring_former_members (PierreSeat *self);
void pierre_seat_withdraw_former_members (PierreSeat *self);

void pierre_schedule_forget_former_members (PierreSchedule *self);

/* Lists those that are marks, or those that are not, in order. They last until the next change. */
GPtrArray *pierre_schedule_list_former_members (PierreSchedule *self, gboolean marks);

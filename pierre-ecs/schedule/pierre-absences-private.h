/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-schedule-private.h"

#define PIERRE_MAX_MARKS 1000

/* What a timeline's save says of a named member that is no longer on it. That is either a mark, for
 * a member that was cancelled, or the last state of one that ended with a widget. */
typedef struct
{
  char *name;
  const char *kind;    /* NULL for a mark */
  GVariant *state;     /* NULL for a mark too, and if two members with the name ended together */
  GPtrArray *absences; /* for a group, those of its own members that ended; otherwise NULL */

  guint64 rank;

  /* The rest is for a last state. */
  guint64 order;   /* on this timeline, of the member or of the unnamed group that it was in */
  guint64 serial;  /* breaks ties in that */
  gint64 ended_us; /* the turn of the main loop in which it ended */
} PierreAbsence;

typedef struct _PierreAbsences PierreAbsences;

/* A member that was added earlier has a lower rank. Between two is room for a save's worth of marks. */
guint64 pierre_seat_get_rank (const PierreSeat *self);
void pierre_schedule_add_mark (PierreSchedule *self, const char *name, guint64 rank);
void pierre_seat_mark_cancelled (PierreSeat *self, PierreSchedule *schedule);

/* For a named seat that is on a timeline. It takes over the reference to @state. */
void pierre_seat_keep_last_state (PierreSeat *self, GVariant *state);

/* For a seat that has joined a timeline or been renamed, and for one that is about to leave whole or
 * be renamed. An unnamed group brings its absences along, and takes them away. */
void pierre_seat_bring_absences (PierreSeat *self);
void pierre_seat_withdraw_absences (PierreSeat *self);

void pierre_schedule_forget_absences (PierreSchedule *self);

/* Lists those that are marks, or those that are not, in order. They last until the next change. */
GPtrArray *pierre_schedule_list_absences (PierreSchedule *self, gboolean marks);

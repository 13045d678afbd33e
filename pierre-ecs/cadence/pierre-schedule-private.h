/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-member-private.h"

G_BEGIN_DECLS

/* The engine of a timeline: it visits members in order of time. All zeroes is an empty one. */
struct _PierreSchedule
{
  PierreTime now;
  PierreTime end; /* where the current or the next advance stops */

  /* Each member is in one of these, except during its visit. */
  PierreQueue queue;
  PierreEntry *waiting; /* for the next advance */
  PierreEntry *resting; /* until something changes them */

  guint64 n_added;
  guint advance; /* counts advances, and may wrap */
  gboolean running;

  PierreMember *visited;
  PierreChain *chain; /* of the current visit */
  gboolean linked;    /* the current visit has extended its chain */
};

void pierre_schedule_add (PierreSchedule *self, PierreMember *member);
void pierre_schedule_remove (PierreSchedule *self, PierreMember *member);
void pierre_schedule_replan (PierreSchedule *self, PierreMember *member);
void pierre_schedule_clear (PierreSchedule *self);

void pierre_schedule_set_length (PierreSchedule *self, PierreTime length);
void pierre_schedule_run (PierreSchedule *self);

G_END_DECLS

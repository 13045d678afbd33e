/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>

#include "pierre-queue-private.h"

G_BEGIN_DECLS

#define PIERRE_DEFAULT_DURATION_MS 1000.0

/* The most emits of one member, and the most links of one chain, in one tick. */
#define PIERRE_MAX_EMITS 10000

typedef struct _PierreSchedule PierreSchedule;
typedef struct _PierreChain PierreChain;

/* When a member needs its next visit. Nothing about it changes before then but its countdown. */
typedef struct
{
  gboolean timed; /* after this wait */
  PierreTime wait;
  gboolean next_advance; /* at the start of the next advance, if not before */
  gboolean finished;     /* it need not be kept alive */
} PierrePlan;

typedef struct
{
  /* Forgets what counted only for the last tick. Runs no handler. */
  void (*begin_tick) (gpointer owner);
  /* Does what is due at this very time, which is at most one emit. */
  void (*visit) (gpointer owner);
  void (*plan) (gpointer owner, PierrePlan *plan);
} PierreMemberFuncs;

/* The clock and the countdown of a spawner or a timer, in which it follows the GObject directly.
 *
 * Both are kept as points in time, against a "now". On a timeline, now moves and the points stand
 * still, so a member costs nothing until it is due. Off it, now is 0 and a tick moves the points.
 * The rules above this struct cannot tell the difference. */
typedef struct
{
  PierreEntry entry; /* first, so that an entry is its member */

  const PierreMemberFuncs *funcs;
  PierreSchedule *schedule;
  PierreChain *chain;

  PierreTime origin;   /* when the elapsed time was 0 */
  PierreTime deadline; /* or, while not counting, the remaining time itself */

  guint advance; /* the advance of the schedule that the current tick belongs to */
  guint16 emits; /* in the current tick */
  guint8 counting : 1;
  guint8 busy : 1;     /* one of the owner's handlers may be running */
  guint8 held : 1;     /* the schedule has a reference to the owner */
  guint8 resuming : 1; /* its next tick is the rest of the one that it was saved in */
} PierreMember;

static inline gpointer
pierre_member_get_owner (PierreMember *self)
{
  return (GObject *) self - 1;
}

gboolean pierre_member_check_tick (const PierreMember *self, const char *function, double *dt_ms);
void pierre_member_begin_tick (PierreMember *self);
void pierre_member_catch_up (PierreMember *self);
gboolean pierre_member_is_in_advance (PierreMember *self);
void pierre_member_resume_advance (PierreMember *self, gboolean resume);

void pierre_member_set_schedule (PierreMember *self, PierreSchedule *schedule);
void pierre_member_changed (PierreMember *self);
void pierre_member_dispose (PierreMember *self);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

/* All that a kind of member sees of the engine. It fills in the vfuncs of PierreMemberClass, asks
 * its seat what time it is, and calls pierre_seat_replan() after each change. */

#pragma once

#include "base/pierre-check-private.h"
#include "base/pierre-description-private.h"
#include "base/pierre-time-private.h"
#include "pierre-member.h"

#define PIERRE_DEFAULT_DURATION_MS 1000.0

/* The most emits of one member, and the most links of one chain, in one tick. */
#define PIERRE_MAX_EMITS 10000

/* What the engine knows of one member. */
typedef struct _PierreSeat PierreSeat;

/* The calls that a member can ask for, beside a visit at its due time. For each, a timeline keeps a
 * list of the members that have asked, in order. */
typedef enum
{
  PIERRE_CALL_SAVED_ADVANCE,  /* the engine's own: it joins the next advance, even if paused */
  PIERRE_CALL_NEXT_ADVANCE,   /* a visit as the next advance begins */
  PIERRE_CALL_EACH_ADVANCE,   /* the same, in every advance; implies POLLING */
  PIERRE_CALL_END_OF_ADVANCE, /* end_advance(), after all visits */
  PIERRE_CALL_FRAME,          /* show_frame(), when it is time to draw */
  PIERRE_CALL_STEP,           /* with FRAME: show_frame() after any other advance, too */
  PIERRE_CALL_POLLING,        /* regular wake-ups of a real-time loop, which otherwise sleeps */
  PIERRE_CALL_ANIMATING,      /* the same, and no slack puts them off */
  PIERRE_CALL_SKIPPABLE,      /* with ANIMATING: PIERRE_EVENT_SKIP, if animations are off */
  PIERRE_N_CALL_LISTS
} PierreCallList;

/* The bit of a call list, or 0 unless @condition holds. */
#define PIERRE_CALL_IF(name, condition) ((condition) ? 1U << PIERRE_CALL_##name : 0)
#define PIERRE_CALL_BIT(name) PIERRE_CALL_IF (name, TRUE)

/* When a member next needs a call. Until then nothing about the member changes but its time. */
typedef struct _PierrePlan
{
  /* A visit when the member's own time reaches "due". With as_time_passes it comes after all else
   * that is due at that instant, and only in an advance that goes beyond it. */
  gboolean timed;
  PierreTime due;
  gboolean as_time_passes;

  guint call_lists;       /* a bit for each that it is to be on */
  gboolean find_bindings; /* PIERRE_EVENT_FIND_BINDINGS, for which no loop wakes */
  gboolean still;         /* one more show_frame() is enough */

  /* Another object that show_frame() uses, or NULL. It is only fetched ahead, so it may be stale. */
  gpointer shown_object;

  /* A sibling may take its name, and its timeline lets go of it once it needs no call. */
  gboolean finished;

  /* It is a container with nothing pending. It has not finished, since it can be filled again. */
  gboolean empty;
} PierrePlan;

/* What show_frame() is to show: the member's "now" and its frame time, as described below. */
typedef struct _PierreFrame
{
  PierreTime now;
  PierreTime time;
} PierreFrame;

typedef enum
{
  /* What the engine tells a member, beside its visits. A member must run no handler for the first
   * three. The first two come even if the app's call changes nothing. */
  PIERRE_EVENT_PAUSE,  /* the app is pausing it */
  PIERRE_EVENT_CANCEL, /* it or a timeline above it is being cancelled, cleared or disposed */
  PIERRE_EVENT_FIND_BINDINGS, /* the app has returned to the main loop, or is about to advance */

  PIERRE_EVENT_SET_GOING,   /* it has been added to a timeline, or resumed */
  PIERRE_EVENT_RESTORED,    /* a restore is complete, and its notifications are about to thaw */
  PIERRE_EVENT_SKIP,        /* animations are off */
  PIERRE_EVENT_NEW_READING, /* an advance, a reset or a restore has changed a timeline's now-ms */
} PierreMemberEvent;

PierreSeat *pierre_member_get_seat (gconstpointer member) G_GNUC_CONST;

/* A tick by hand, with criticals in the name of @function. */
guint pierre_member_tick (PierreMember *self, const char *function, double dt_ms);

/* Cancels without a notification, for a dispose, which must run no handler. */
void pierre_member_cancel_quietly (PierreMember *self);

/* The same, but a save remembers it as cancelled, as if the app had done it. */
void pierre_member_supersede (PierreMember *self);

/* Cancels, but leaves the named members in the saves of their timelines, as they are now. */
PIERRE_INTERNAL
void pierre_member_end_with_widget (PierreMember *self, gboolean quietly);

/* Says whether its widget has left its window, so that it may be about to end. If so, a new member
 * that wants its name cancels it. */
PIERRE_INTERNAL
void pierre_member_set_leaving (PierreMember *self, gboolean leaving);

/* Has a timeline ask before it takes each new member. One that is not admitted counts as cancelled,
 * and is held until the global default main context idles. The function must run no handler. */
typedef gboolean (*PierreAdmitFunc) (PierreMember *timeline);

PIERRE_INTERNAL
void pierre_member_set_admit_func (PierreMember *timeline, PierreAdmitFunc admits);

/* The lines that G_MESSAGES_DEBUG=Pierre brings, for what is otherwise silent. */
void pierre_debug_restart (PierreSeat *seat);
void pierre_debug_take_over (PierreSeat *winner,
                             PierreSeat *loser,
                             GObject *object,
                             GParamSpec *pspec);

/* For a property that moves with time. @shown is its value as last notified; this replaces that, and
 * returns whether to notify again. */
static inline gboolean
pierre_update_shown (double *shown, double value)
{
  gboolean changed = *shown != value;

  *shown = value;

  return changed;
}

/* Every member has a time of its own. It follows the timeline that the member is on, stands still
 * in a pause, and goes on without a jump through any move. So the rules of a member keep their
 * deadlines in that time, and need not know about pauses, scales or timelines. It has these
 * readings:
 *
 * - The instant is for a visit to act at.
 * - "Now" is for a getter to read, and for a change to count from. It is the instant, except on the
 *   real clock: see pierre-now.c.
 * - The end is where the advance under way will stop. At other times it is the instant.
 * - The present is the end, or the real clock if a slow handler has let that get beyond the end.
 * - The frame time is for drawing. Under a game loop it is now and the partial step, and in a frame
 *   of a display it is the time of that frame. */
PierreTime pierre_seat_get_instant (const PierreSeat *self);
PierreTime pierre_seat_get_now (const PierreSeat *self);
PierreTime pierre_seat_get_end (const PierreSeat *self);
PierreTime pierre_seat_get_present (const PierreSeat *self);
PierreTime pierre_seat_get_frame_time (const PierreSeat *self);

/* How long it is from now until the member's own time reaches @due. */
double pierre_seat_get_ms_until (const PierreSeat *self, PierreTime due);

void pierre_seat_set_now (PierreSeat *self, PierreTime now);
void pierre_seat_pass_time (PierreSeat *self, PierreTime dt);

/* After a change. */
void pierre_seat_replan (PierreSeat *self);
void pierre_seat_replan_unchanged (PierreSeat *self);
void pierre_seat_note_change (PierreSeat *self);
void pierre_seat_note_present (PierreSeat *self);

gboolean pierre_seat_is_paused (const PierreSeat *self);
gboolean pierre_seat_is_on_timeline (const PierreSeat *self);

/* Whether it is paused, or a timeline above it is. */
gboolean pierre_seat_is_under_pause (const PierreSeat *self);
/* What the scales and pauses of its tree multiply its time by, or for a timeline, that of its members. */
double pierre_seat_get_rate (const PierreSeat *self);
/* Whether it was cancelled or cleared away, alone or in a group, and may never get time again. */
gboolean pierre_seat_is_cut_off (const PierreSeat *self);

/* Whether its tree belongs to a real-time loop, even one whose timeline a test advances by hand. */
gboolean pierre_seat_has_real_time (const PierreSeat *self);
/* Whether its latest time came from the real clock, on which a stall must end in no burst. */
gboolean pierre_seat_is_on_clock (const PierreSeat *self);

/* Whether the root is calling its members. */
gboolean pierre_seat_is_tree_running (const PierreSeat *self);
/* The same, and no pause keeps that from this one. */
gboolean pierre_seat_is_advancing (const PierreSeat *self);
/* Whether a handler of its visit has paused or removed a timeline above it. */
gboolean pierre_seat_is_interrupted (const PierreSeat *self);

/* The current tick, which on a timeline is an advance. */
void pierre_seat_join_advance (PierreSeat *self);
void pierre_seat_begin_tick (PierreSeat *self);
void pierre_seat_note_emit (PierreSeat *self);
void pierre_seat_count_emit (PierreSeat *self);
guint pierre_seat_get_emits (const PierreSeat *self);
gboolean pierre_seat_is_in_handler (const PierreSeat *self);
void pierre_seat_set_in_handler (PierreSeat *self, gboolean in_handler);

/* Saving and restoring in the middle of an advance. */
gboolean pierre_seat_is_in_advance (PierreSeat *self);
gboolean pierre_seat_is_queued_now (const PierreSeat *self);
void pierre_seat_resume_advance (PierreSeat *self, gboolean resume);
gboolean pierre_seat_is_in_saved_advance (const PierreSeat *self);
void pierre_seat_plan_rest_of_visit (const PierreSeat *self, PierrePlan *plan);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-member.h"
#include "pierre-queue-private.h"

G_BEGIN_DECLS

/* The two structs of a tree of timelines. Every member has a seat, and a timeline also has a
 * schedule, which holds the seats of its members. The schedule at the top is the root, and only a
 * root advances. Their fields may be read anywhere; the files of this folder write them. */

/* The most emits of one member, and the most links of one chain, in one tick. */
#define PIERRE_MAX_EMITS 10000

/* How many timelines may be above a timeline. */
#define PIERRE_MAX_DEPTH 64

typedef struct _PierreSchedule PierreSchedule;
typedef struct _PierreChain PierreChain;

/* The calls that a member can ask for, beside a visit at a time of its choice. */
typedef enum
{
  PIERRE_ROSTER_RESUMING,       /* to be joined to the next advance, even if it is paused */
  PIERRE_ROSTER_NEXT_ADVANCE,   /* a visit as the next advance begins */
  PIERRE_ROSTER_EACH_ADVANCE,   /* the same, by a member that will only ask again */
  PIERRE_ROSTER_END_OF_ADVANCE, /* end_advance(), after all visits */
  PIERRE_ROSTER_FRAME,          /* show_frame(), when it is time to draw */
  PIERRE_ROSTER_POLLING,        /* regular wake-ups of a real-time loop, which otherwise sleeps */
  PIERRE_N_ROSTERS
} PierreRoster;

typedef struct
{
  PierreEntry entry; /* first, so that an entry of the queue is its seat */
  GList link;        /* among its siblings; the data is the member */
  PierreSchedule *schedule;
  PierreChain *chain;
  char *name;

  /* The schedule's time when the member's own time was 0. While the member is paused, or on no
   * timeline, the schedule's time counts as 0. */
  PierreTime origin;

  /* The boot clock at the last change that counted from the real clock, or 0. For a timeline, that
   * is the last to itself or to anything in it. */
  gint64 changed_us;

  guint advance;  /* the advance of the schedule that the current tick belongs to */
  guint16 emits;  /* in the current tick; each kind of member counts its own */
  guint8 rosters; /* a bit for each that it is on */

  guint8 is_timeline : 1;
  guint8 paused : 1;
  guint8 busy : 1;       /* one of the member's handlers may be running */
  guint8 held : 1;       /* the schedule has a reference to the member */
  guint8 resuming : 1;   /* its next tick is the rest of the advance that it was saved in */
  guint8 cut_off : 1;    /* it was cancelled or cleared away, and has been given no time since */
  guint8 left_clock : 1; /* it was taken off the real clock, and has been given no time since */
} PierreSeat;

typedef enum
{
  PIERRE_STAGE_IDLE,
  PIERRE_STAGE_ANNOUNCED,     /* a root knows where its next advance will end */
  PIERRE_STAGE_ANNOUNCED_END, /* a restored root has made all the visits of that advance */
  PIERRE_STAGE_RUNNING,       /* a root is visiting members */
  PIERRE_STAGE_ENDING,        /* a root has come to the end, and is calling end_advance() */
  PIERRE_STAGE_VISITED,       /* a group is visiting one of its members */
} PierreStage;

/* The loop that owns a root. */
typedef struct
{
  /* A game loop: the game time that has passed beyond its last step. */
  PierreTime (*get_partial_step) (gpointer loop);

  /* A real-time loop: how long it has run, and a call for when it may have to wake at another time. */
  PierreTime (*get_real_time) (gpointer loop);
  void (*replanned) (gpointer loop);
} PierreDriver;

struct _PierreSchedule
{
  PierreSeat *owner; /* of the timeline itself */

  GQueue members; /* in the order added */
  guint64 first_order;
  guint64 next_order;
  GHashTable *names;
  PierreQueue queue;
  GTree *rosters[PIERRE_N_ROSTERS]; /* of seats, in order */
  guint filled_rosters;             /* a bit for each that is not empty */

  /* Its time is base + (outer time - outer_base) * rate, where the outer time is the owner's own,
   * plus the real time of a driver. Only while it is not idle does "now" stand in for that. */
  PierreTime base;
  PierreTime outer_base;
  double rate;
  PierreStage stage;
  PierreTime now;
  gint64 changed_us; /* as in its seat, but without the changes to what is in it */

  guint advance; /* counts advances, and may wrap */
  PierreSeat *visited;

  /* The rest is for a root. */
  PierreTime end; /* of the advance */
  PierreTime outer_end;
  const PierreDriver *driver;
  gpointer loop;
  gboolean by_real_time; /* the advance follows the real time of the driver */
  gint64 boot_origin_us; /* the boot clock when that real time was 0 */
  int main_depth;        /* of the handlers of that advance */
  PierreChain *chain;    /* of the current visit */
  gboolean linked;       /* the current visit has extended its chain */
};

static inline PierreMember *
pierre_seat_get_member (const PierreSeat *self)
{
  return self->link.data;
}

static inline PierreMemberClass *
pierre_seat_get_class (const PierreSeat *self)
{
  return PIERRE_MEMBER_GET_CLASS (self->link.data);
}

/* The schedule of a timeline, or NULL for any other member. */
static inline PierreSchedule *
pierre_seat_get_inner (const PierreSeat *self)
{
  return self->is_timeline ? pierre_seat_get_class (self)->get_schedule (self->link.data) : NULL;
}

static inline gboolean
pierre_schedule_is_announced (const PierreSchedule *self)
{
  return self->stage == PIERRE_STAGE_ANNOUNCED || self->stage == PIERRE_STAGE_ANNOUNCED_END;
}

/* Whether a root is calling its members. */
static inline gboolean
pierre_schedule_is_running (const PierreSchedule *self)
{
  return self->stage == PIERRE_STAGE_RUNNING || self->stage == PIERRE_STAGE_ENDING;
}

static inline PierreSchedule *
pierre_schedule_get_root (PierreSchedule *self)
{
  while (self->owner->schedule != NULL)
    self = self->owner->schedule;

  return self;
}

G_END_DECLS

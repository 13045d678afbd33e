/* SPDX-License-Identifier: MIT */

/* The inside of the engine, for the files of this folder alone.
 *
 * Every member has a seat, and a timeline also has a schedule, which holds the seats of its members.
 * The schedule at the top of a tree is the root, and only a root advances. */

#pragma once

#include "pierre-former-members-private.h"
#include "pierre-ordered-array-private.h"
#include "pierre-queue-private.h"
#include "pierre-root-private.h"
#include "pierre-schedule-private.h"

/* How many timelines may be above a timeline. */
#define PIERRE_MAX_DEPTH 64

struct _PierreSeat
{
  PierreEntry entry;        /* first, so that an entry of the queue is its seat */
  GList link;               /* among its siblings; the data is the member */
  PierreSchedule *schedule; /* that it is on */
  PierreSchedule *inner;    /* its own, if it is a timeline */
  PierreChain *chain;
  char *name;

  /* The schedule's time when the member's own time was 0. While the member is paused, or on no
   * timeline, the schedule's time counts as 0. */
  PierreTime origin;

  /* The boot clock at the last change that counted from the real clock, or 0. For a timeline, that
   * is the last to itself or to anything in it. */
  gint64 changed_us;

  guint advance; /* the advance of the schedule that the current tick belongs to */
  guint16 emits; /* in the current tick */

  guint16 call_lists : PIERRE_N_CALL_LISTS; /* a bit for each that it is on */

  guint16 paused : 1;
  guint16 in_handler : 1;       /* one of the member's handlers may be running */
  guint16 kept_alive : 1;       /* the schedule has a reference to the member */
  guint16 in_saved_advance : 1; /* its next tick is the rest of the advance that it was saved in */
  guint16 cut_off : 1;    /* it was cancelled or cleared away, and has been given no time since */
  guint16 left_clock : 1; /* it was taken off the real clock, and has been given no time since */
  guint16 in_use : 1;     /* it has something pending, or is here only because the app holds it */
  guint16 freed_when_unused : 1; /* it is kept alive only while it has something pending */
  guint16 leaving : 1;           /* its widget has left its window, and may not come back */

  guint64 added : 48; /* the serial number of its last joining */
};

/* Only pierre-advance.c changes a stage, by its table of moves. */
typedef enum
{
  PIERRE_STAGE_IDLE,
  PIERRE_STAGE_ANNOUNCED,     /* a root knows where its next advance will end */
  PIERRE_STAGE_ANNOUNCED_END, /* a restored root has made all the visits of that advance */
  PIERRE_STAGE_RUNNING,       /* a root is visiting members */
  PIERRE_STAGE_ENDING,        /* a root has come to the end, and is calling end_advance() */
  PIERRE_STAGE_VISITED,       /* a group is visiting one of its members */
} PierreStage;

struct _PierreSchedule
{
  PierreSeat *owner; /* of the timeline itself */

  GQueue members; /* in the order added */
  guint64 first_order;
  guint64 next_order;
  GHashTable *names;
  GHashTable *set_aside; /* like the names, for the members that a restore cancelled; or NULL */
  PierreFormerMembers *former_members; /* or NULL */
  PierreAdmitFunc admits;              /* or NULL */
  guint n_in_use;
  PierreQueue queue;
  GTree *call_lists[PIERRE_N_CALL_LISTS];
  PierreOrderedArray frame_array; /* a copy of the call list for frames */
  GHashTable *binding_seekers;    /* the seats whose plans ask to find bindings; or NULL */
  guint filled_call_lists;        /* a bit for each that is not empty */
  guint placings;                 /* counts the plans that it has followed, and may wrap */

  /* Its time is base + (outer time - outer_base) * rate. The outer time is the one that the
   * timeline has as a member, plus the real time of a real-time loop that drives it. In any stage
   * but IDLE, its time is "instant" instead. */
  PierreTime base;
  PierreTime outer_base;
  double rate;
  PierreStage stage;
  PierreTime instant;
  PierreTime epoch;  /* its time when now-ms read 0 */
  gint64 changed_us; /* as in its seat, but without the changes to what is in it */

  guint advance; /* counts advances, and may wrap */
  PierreSeat *visited;

  const PierreRoot *as_root; /* to write to it, call pierre_schedule_edit_root() */
};

static inline PierreMemberClass *
pierre_seat_get_class (const PierreSeat *self)
{
  return PIERRE_MEMBER_GET_CLASS (self->link.data);
}

static inline PierreMember *
pierre_seat_get_member (const PierreSeat *self)
{
  return self->link.data;
}

/* Drops a reference to the member of a seat. */
static inline void
pierre_seat_unref (gpointer self)
{
  g_object_unref (pierre_seat_get_member (self));
}

static inline void
pierre_seat_send_event (const PierreSeat *self, PierreMemberEvent event)
{
  if (pierre_seat_get_class (self)->handle_event != NULL)
    pierre_seat_get_class (self)->handle_event (pierre_seat_get_member (self), event);
}

/* The seat at the top of the tree. Its inner schedule, if it has one, is the root. */
static inline const PierreSeat *
pierre_seat_get_top (const PierreSeat *self)
{
  while (self->schedule != NULL)
    self = self->schedule->owner;

  return self;
}

static inline PierreSchedule *
pierre_schedule_get_root (const PierreSchedule *self)
{
  return pierre_seat_get_top (self->owner)->inner;
}

static inline PierreRoot *
pierre_schedule_edit_root (PierreSchedule *self)
{
  if (G_UNLIKELY (self->as_root == &pierre_blank_root))
    self->as_root = g_new0 (PierreRoot, 1);

  return (PierreRoot *) self->as_root;
}

static inline gboolean
pierre_schedule_is_root (const PierreSchedule *self)
{
  return self->owner->schedule == NULL;
}

/* Whether a root is calling its members. */
static inline gboolean
pierre_schedule_is_running (const PierreSchedule *self)
{
  return self->stage == PIERRE_STAGE_RUNNING || self->stage == PIERRE_STAGE_ENDING;
}

/* Whether a root knows where an advance will end. */
static inline gboolean
pierre_schedule_knows_end (const PierreSchedule *self)
{
  return self->stage != PIERRE_STAGE_IDLE && self->stage != PIERRE_STAGE_VISITED;
}

static inline gboolean
pierre_schedule_has_real_time (const PierreSchedule *self)
{
  return self->as_root->driver != NULL && self->as_root->driver->get_real_time != NULL;
}

/* Whether @self is the root of a real-time loop, and in no advance by hand. */
static inline gboolean
pierre_schedule_is_on_clock (const PierreSchedule *self)
{
  return pierre_schedule_has_real_time (self) &&
         (self->stage == PIERRE_STAGE_IDLE || self->as_root->by_real_time);
}

static inline gboolean
pierre_schedule_has_call_list (const PierreSchedule *self, PierreCallList call_list)
{
  return (self->filled_call_lists & 1U << call_list) != 0;
}

static inline void
pierre_seat_set_in_use (PierreSeat *self, gboolean in_use)
{
  self->schedule->n_in_use += in_use - self->in_use;
  self->in_use = in_use;
}

/* pierre-member.c */

/* The caller holds a reference, and has frozen the notifications. */
void pierre_member_change_pause (PierreMember *self, gboolean paused);

/* pierre-membership.c: joining and leaving */

/* Of the two properties that it notifies. The class of Member sets these. */
extern GParamSpec *pierre_parent_pspec, *pierre_name_pspec;

void pierre_seat_rename (PierreSeat *self, const char *new_name, const char *function);
void pierre_seat_cancel (PierreSeat *self, gboolean quietly);
void pierre_seat_dispose (PierreSeat *self);

/* For a restore, which holds the member and its timeline, and has frozen their notifications. */
void pierre_seat_set_aside (PierreSeat *self);
void pierre_seat_revive (PierreSeat *self);

/* pierre-member-save.c and pierre-member-restore.c: a state, with those of the named members */

void pierre_member_save (PierreMember *self, GVariantBuilder *builder);
gboolean pierre_member_check (PierreMember *self, GVariant *state, GError **error);
PierreRestore *pierre_member_restore (PierreMember *self, GVariant *state);
PierreSeat *pierre_restore_get_seat (PierreRestore *self, guint index);

/* pierre-set-aside.c: the members that a restore has cancelled */

PierreSchedule *pierre_seat_get_home (const PierreSeat *self);
void pierre_schedule_set_aside (PierreSchedule *self, PierreSeat *seat);
PierreSeat *pierre_schedule_find_set_aside (PierreSchedule *self, const char *name);
GList *pierre_schedule_list_set_aside (PierreSchedule *self);
PierreMember *pierre_seat_release (PierreSeat *self);

/* pierre-tree-time.c: what time it is */

PierreTime pierre_schedule_from_outer (const PierreSchedule *self, PierreTime outer);
PierreTime pierre_schedule_to_outer (const PierreSchedule *self, PierreTime time);
PierreTime pierre_schedule_get_outer_instant (const PierreSchedule *self);
PierreTime pierre_schedule_get_instant (const PierreSchedule *self);
PierreTime pierre_schedule_get_end (const PierreSchedule *self);
PierreTime pierre_schedule_get_time_at (const PierreSchedule *self, PierreTime root_time);

/* pierre-slack.c: putting wake-ups off */

/* A handler that is later than this counts from the moment of its calls, and not from its due time.
 * Otherwise a series of timers would race through a stall. */
#define PIERRE_MAX_LATE_US 100000

gint64 pierre_schedule_to_real_us (const PierreSchedule *self, PierreTime outer);
PierreTime pierre_schedule_from_real_us (const PierreSchedule *self, gint64 real_us);
gint64 pierre_schedule_add_slack (const PierreSchedule *self, gint64 real_us);
void pierre_schedule_apply_slack (PierreSchedule *self);
PierreTime pierre_schedule_get_wake_up_time (const PierreSchedule *self, PierreTime due);
PierreTime pierre_schedule_get_outer_reach (const PierreSchedule *self);

/* pierre-now.c: what time a call counts from */

/* Stands for a reading of the boot clock that is always the present one. It must not be stored in a
 * seat. */
#define PIERRE_THE_PRESENT G_MAXINT64

/* The root whose real-time advance this thread is running, if any. */
extern GPrivate pierre_running_root;

PierreTime pierre_schedule_get_now (const PierreSchedule *self, gint64 changed_us);
PierreTime pierre_schedule_get_due_time (const PierreSchedule *self, gint64 changed_us);
PierreTime pierre_schedule_get_frame_time (const PierreSchedule *self, gint64 changed_us);

/* pierre-schedule.c: who is on a timeline */

void pierre_schedule_shrink (PierreSchedule *self);
void pierre_schedule_free (PierreSchedule *self);
void pierre_schedule_add (PierreSchedule *self, PierreSeat *seat);
void pierre_schedule_remove (PierreSchedule *self, PierreSeat *seat);
void pierre_schedule_move_to_front (PierreSchedule *self, PierreSeat *seat);
PierreSeat *pierre_schedule_get_first (PierreSchedule *self);
PierreSeat *pierre_seat_get_next (PierreSeat *seat);
PierreSeat *pierre_schedule_find_seat (PierreSchedule *self, const char *name);
void pierre_seat_set_name (PierreSeat *seat, const char *name);
guint64 pierre_next_serial (void);

typedef void (*PierreSeatFunc) (PierreSeat *seat, gpointer data);
typedef void (*PierreScheduleFunc) (PierreSchedule *schedule, gpointer data);

void pierre_seat_foreach_named (PierreSeat *self, PierreSeatFunc func, gpointer data);
void pierre_schedule_foreach_named (PierreSchedule *self, PierreSeatFunc func, gpointer data);
void pierre_schedule_foreach_unnamed (PierreSchedule *self, PierreScheduleFunc func, gpointer data);

/* pierre-order.c: who is next */

guint64 pierre_seat_get_order (const PierreSeat *self);
void pierre_schedule_place (PierreSchedule *self, PierreSeat *seat, const PierrePlan *plan);
gboolean pierre_seat_is_queued_for (const PierreSeat *seat, const PierrePlan *plan);
void pierre_schedule_queue_first_visits (PierreSchedule *self);
PierreSeat *pierre_schedule_take_next (PierreSchedule *self);
void pierre_schedule_put_off (PierreSchedule *self, PierreSeat *seat);
PierreSeat *pierre_schedule_take_from_call_list (PierreSchedule *self, PierreCallList call_list);
const PierreOrderedArray *pierre_schedule_get_frame_array (PierreSchedule *self);

/* pierre-visit.c: calling members */

void pierre_schedule_replan (PierreSchedule *self);
void pierre_seat_visit (PierreSeat *self, PierreSchedule *root);

/* pierre-frame.c: showing members */

void pierre_schedule_show_step (PierreSchedule *self);

/* pierre-chain.c: cutting loops of handlers */

void pierre_chain_extend (PierreSchedule *root, PierreSeat *seat);
gboolean pierre_chain_begin_visit (PierreSchedule *root, PierreSeat *seat);

static inline void
pierre_chain_clear (PierreChain **chain)
{
  g_clear_pointer (chain, g_rc_box_release);
}

/* pierre-seat.c */

char *pierre_seat_dup_label (const PierreSeat *self);

/* pierre-debug.c: the lines that G_MESSAGES_DEBUG=Pierre brings */

void pierre_debug_join (PierreSeat *seat, PierreSchedule *schedule);
void pierre_debug_turn_away (PierreSeat *seat);
void pierre_debug_end_with_widget (PierreSeat *seat);
void pierre_debug_save (PierreSchedule *schedule);

/* pierre-unused-group.c */

gboolean pierre_seat_stay_for_members (PierreSeat *self);

/* pierre-lifetime.c */

/* Binds an object to the lifetime of an owner, which it holds weakly. When the owner is disposed the
 * bond is undone, and @expire is called. The object must unbind itself before it is finalized. */
void pierre_lifetime_bind (gpointer object, GObject *owner, void (*expire) (gpointer object));
void pierre_lifetime_unbind (gpointer object);
GObject *pierre_lifetime_get_owner (gpointer object);

/* SPDX-License-Identifier: MIT */

/* How members join a timeline, take a name on it, and leave it. Notifying a member or dropping it can
 * run any code, so that comes last, once all is in order. */

#include "pierre-engine-private.h"

GParamSpec *pierre_parent_pspec, *pierre_name_pspec;

/* Takes a member off its timeline, and returns a reference to it. */
static PierreMember *
detach (PierreSeat *self)
{
  PierreMember *member = pierre_seat_get_member (self);
  PierreMember *parent = pierre_seat_get_member (self->schedule->owner);

  pierre_seat_join_advance (self);
  pierre_schedule_remove (self->schedule, self);
  pierre_chain_clear (&self->chain);
  pierre_seat_get_class (self)->parent_changed (member, parent);

  if (!self->kept_alive)
    g_object_ref (member);

  self->kept_alive = FALSE;
  self->cut_off = TRUE;

  return member;
}

static PierreMember *
detach_and_replan (PierreSeat *self)
{
  PierreSchedule *schedule = self->schedule;
  PierreMember *member = detach (self);

  pierre_schedule_replan (schedule);

  return member;
}

/* How much of a timeline to take apart. */
typedef enum
{
  EVERYTHING,
  OWN_MEMBERS, /* and the waits in its groups, or their scripts would never hear of the end */
  WAITS,
} Reach;

/* References to members that are to be dropped. */
typedef struct
{
  GPtrArray *detached;
  GSList *released; /* these had been set aside, so they have nothing to notify */
} Loose;

static void
detach_members (PierreSeat *owner, Reach reach, Loose *loose) /* NOLINT(misc-no-recursion) */
{
  PierreSchedule *schedule = owner->inner;
  Reach below = reach == EVERYTHING ? EVERYTHING : WAITS;
  g_autoptr (GList) set_aside = NULL;
  PierreSeat *next;

  if (schedule == NULL)
    return;

  for (PierreSeat *seat = pierre_schedule_get_first (schedule); seat != NULL; seat = next)
    {
      next = pierre_seat_get_next (seat);
      pierre_seat_send_event (seat, PIERRE_EVENT_CANCEL);

      if (reach != WAITS || pierre_seat_get_class (seat)->kind == NULL)
        g_ptr_array_add (loose->detached, detach (seat));

      detach_members (seat, below, loose);
    }

  if (reach != WAITS)
    {
      set_aside = pierre_schedule_list_set_aside (schedule);
      pierre_schedule_shrink (schedule);
    }

  for (GList *link = set_aside; link != NULL; link = link->next)
    {
      loose->released = g_slist_prepend (loose->released, pierre_seat_release (link->data));
      detach_members (link->data, below, loose);
    }

  pierre_schedule_replan (schedule);
}

/* @first is a reference to drop ahead of the others, or NULL. */
static void
take_apart (PierreSeat *owner, Reach reach, GDestroyNotify drop, PierreMember *first)
{
  Loose loose = { g_ptr_array_new_with_free_func (drop) };

  if (first != NULL)
    g_ptr_array_add (loose.detached, first);

  detach_members (owner, reach, &loose);
  g_ptr_array_unref (loose.detached);
  g_slist_free_full (loose.released, g_object_unref);
}

static void
notify_and_unref (gpointer member)
{
  g_object_notify_by_pspec (member, pierre_parent_pspec);
  g_object_unref (member);
}

/* For a member that is on a timeline. A group takes its own members along. */
void
pierre_seat_leave (PierreSeat *self)
{
  PierreMember *member;

  pierre_seat_withdraw_former_members (self);
  member = detach_and_replan (self);
  self->cut_off = FALSE;
  notify_and_unref (member);
}

/* Has every member leave. */
void
pierre_schedule_clear (PierreSchedule *self)
{
  pierre_schedule_forget_former_members (self);
  take_apart (self->owner, OWN_MEMBERS, notify_and_unref, NULL);
}

static void
cancel (PierreSeat *self, Reach reach, GDestroyNotify drop)
{
  G_GNUC_UNUSED g_autoptr (PierreMember) released = pierre_seat_release (self);
  PierreMember *left = self->schedule != NULL ? detach_and_replan (self) : NULL;

  pierre_seat_send_event (self, PIERRE_EVENT_CANCEL);

  if (self->inner != NULL)
    take_apart (self, reach, drop, left);
  else if (left != NULL)
    drop (left);
}

/* If a save is to remember this, the caller must mark the name first. */
void
pierre_seat_cancel (PierreSeat *self, gboolean quietly)
{
  cancel (self, EVERYTHING, quietly ? g_object_unref : notify_and_unref);
}

void
pierre_seat_dispose (PierreSeat *self)
{
  cancel (self, OWN_MEMBERS, g_object_unref);
}

/* Completes the cancelling of a member that was refused or set aside earlier, unless it has been
 * put to use since. This ends its waits, and empties a group. */
static void
finish_cancelling (PierreSeat *self)
{
  if (self->schedule == NULL && self->cut_off)
    pierre_seat_cancel (self, FALSE);
}

/* The member that gives up a name to another, with a reference. */
typedef struct
{
  PierreSeat *seat;    /* or NULL */
  GParamSpec *changed; /* or NULL */
} Displaced;

/* Frees @name on @schedule, if that can be done. A member that has finished loses the name, one that is
 * leaving with its widget is cancelled now, and one that has been set aside is let go. */
static gboolean
claim_name (PierreSchedule *schedule, const char *name, Displaced *displaced, const char *function)
{
  PierreSeat *sibling;
  PierrePlan plan = { 0 };

  if (schedule == NULL || name == NULL)
    return TRUE;

  sibling = pierre_schedule_find_seat (schedule, name);

  if (sibling == NULL)
    {
      displaced->seat = pierre_schedule_find_set_aside (schedule, name);

      if (displaced->seat != NULL)
        pierre_seat_release (displaced->seat);

      return TRUE;
    }

  if (sibling->leaving)
    {
      *displaced = (Displaced){ sibling, pierre_parent_pspec };
      detach_and_replan (sibling);
      return TRUE;
    }

  pierre_seat_get_class (sibling)->plan (pierre_seat_get_member (sibling), &plan);

  if (!plan.finished)
    {
      g_critical ("%s: the member-name “%s” is taken by a member that has not finished", function,
                  name);
      return FALSE;
    }

  *displaced = (Displaced){ sibling, pierre_name_pspec };
  g_object_ref (pierre_seat_get_member (sibling));
  pierre_seat_set_name (sibling, NULL);
  pierre_seat_replan (sibling);

  return TRUE;
}

static void
drop_displaced (Displaced displaced)
{
  GObject *member = G_OBJECT (pierre_seat_get_member (displaced.seat));

  if (displaced.changed == pierre_parent_pspec)
    finish_cancelling (displaced.seat);

  if (displaced.changed != NULL)
    g_object_notify_by_pspec (member, displaced.changed);

  g_object_unref (member);
}

/* Ends a change that claim_name() has allowed. */
static void
announce_claim (PierreSeat *self, GParamSpec *pspec, Displaced displaced)
{
  PierreMember *member = g_object_ref (pierre_seat_get_member (self));

  pierre_seat_bring_former_members (self);
  pierre_seat_replan (self);

  if (pspec == pierre_parent_pspec)
    pierre_seat_send_event (self, PIERRE_EVENT_SET_GOING);

  g_object_notify_by_pspec (G_OBJECT (member), pspec);

  if (displaced.seat != NULL)
    drop_displaced (displaced);

  g_object_unref (member);
}

void
pierre_seat_rename (PierreSeat *self, const char *new_name, const char *function)
{
  /* The string may be the very one that a finished sibling is about to lose. */
  g_autofree char *name = g_strdup (new_name);
  G_GNUC_UNUSED g_autoptr (PierreMember) released = NULL;
  Displaced displaced = { NULL };

  if (g_strcmp0 (self->name, name) == 0 || !claim_name (self->schedule, name, &displaced, function))
    return;

  released = pierre_seat_release (self);
  pierre_seat_withdraw_former_members (self);
  pierre_seat_set_name (self, name);
  announce_claim (self, pierre_name_pspec, displaced);
}

static void
attach (PierreSeat *self, PierreSchedule *schedule)
{
  /* Have the group join the advance first. Otherwise a member that is added from its own handler
   * would seem to be in a new tick. */
  pierre_seat_join_advance (schedule->owner);
  pierre_schedule_add (schedule, self);
  pierre_seat_get_class (self)->parent_changed (pierre_seat_get_member (self), NULL);
}

static gboolean
finish_turning_away (gpointer self)
{
  finish_cancelling (self);

  return G_SOURCE_REMOVE;
}

/* Refuses a member, but keeps it alive until an idle: the caller may have only a borrowed pointer,
 * and is about to connect its handlers. */
static void
turn_away (PierreSeat *self)
{
  pierre_debug_turn_away (self);
  self->cut_off = TRUE;
  g_object_ref (pierre_seat_get_member (self));
  g_idle_add_full (G_PRIORITY_DEFAULT, finish_turning_away, self, pierre_seat_unref);
}

/* Returns whether the caller may drop its reference and still lend the member out. */
gboolean
pierre_seat_join (PierreSeat *self, PierreSchedule *schedule, const char *function)
{
  G_GNUC_UNUSED g_autoptr (PierreMember) released = NULL;
  Displaced displaced = { NULL };

  if (self->schedule != NULL)
    {
      g_critical ("%s: the %s is on a timeline already", function,
                  G_OBJECT_TYPE_NAME (pierre_seat_get_member (self)));
      return FALSE;
    }

  if (schedule->admits != NULL && !schedule->admits (pierre_seat_get_member (schedule->owner)))
    {
      turn_away (self);
      return TRUE;
    }

  pierre_debug_join (self, schedule);

  if (!claim_name (schedule, self->name, &displaced, function))
    return FALSE;

  released = pierre_seat_release (self);
  self->added = pierre_next_serial ();
  self->leaving = FALSE;
  attach (self, schedule);
  announce_claim (self, pierre_parent_pspec, displaced);

  return TRUE;
}

/* A group keeps its members, so that it can come back whole. */
void
pierre_seat_set_aside (PierreSeat *self)
{
  PierreSchedule *home = self->schedule;

  cancel (self, WAITS, notify_and_unref);
  pierre_schedule_set_aside (home, self);
}

void
pierre_seat_revive (PierreSeat *self)
{
  PierreSchedule *home = pierre_seat_get_home (self);
  PierreMember *member = pierre_seat_release (self);

  attach (self, home);
  pierre_seat_replan (self);
  notify_and_unref (member);
}

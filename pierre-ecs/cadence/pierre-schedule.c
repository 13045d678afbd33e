/* SPDX-License-Identifier: MIT */

#include "pierre-schedule-private.h"

/* A visit that makes a member due at the very same time is a link, and the members that descend
 * from one first link share a chain. Counting per chain cuts a loop that never advances, yet
 * leaves any number of unrelated short ones alone. */
struct _PierreChain
{
  guint advance;
  guint links; /* in that advance */
};

static void
clear_chain (PierreChain **chain)
{
  g_clear_pointer (chain, g_rc_box_release);
}

static void
extend_chain (PierreSchedule *self, PierreMember *member)
{
  if (self->chain == NULL)
    self->chain = g_rc_box_new0 (PierreChain);

  if (self->chain->advance != self->advance)
    *self->chain = (PierreChain){ self->advance, 0 };

  self->chain->links += !self->linked;
  self->linked = TRUE;
  member->chain = g_rc_box_acquire (self->chain);
}

static gboolean
must_wait (PierreSchedule *self, PierreMember *member)
{
  PierreChain *chain = member->chain;

  return member->busy || member->emits >= PIERRE_MAX_EMITS ||
         (chain != NULL && chain->advance == self->advance && chain->links >= PIERRE_MAX_EMITS);
}

static void
set_held (PierreMember *member, gboolean held)
{
  if (member->held == held)
    return;

  member->held = held;

  if (held)
    g_object_ref (pierre_member_get_owner (member));
  else
    g_object_unref (pierre_member_get_owner (member));
}

static void
place (PierreSchedule *self, PierreMember *member, const PierrePlan *plan)
{
  PierreEntry *entry = &member->entry;
  PierreTime due = pierre_time_add (self->now, plan->wait);
  gboolean in_this_advance =
      plan->timed && self->running && pierre_time_is_reached_by (due, self->end);
  gboolean at_once = in_this_advance && pierre_time_is_reached (plan->wait);

  /* It was due now in any case, so that is no work of the current visit. */
  if (at_once && pierre_entry_is_due_at (entry, self->now) &&
      pierre_time_is_reached_by (self->now, due))
    return;

  pierre_queue_unlink (&self->queue, entry);
  clear_chain (&member->chain);

  if (at_once)
    extend_chain (self, member);

  if (plan->next_advance && !in_this_advance)
    {
      pierre_list_add (&self->waiting, entry);
    }
  else if (plan->timed)
    {
      entry->due = due;
      pierre_queue_push (&self->queue, entry);
    }
  else
    {
      pierre_list_add (&self->resting, entry);
    }
}

/* Returns whether the member needs to be kept alive. */
static gboolean
follow_plan (PierreSchedule *self, PierreMember *member)
{
  PierrePlan plan = { 0 };

  member->funcs->plan (pierre_member_get_owner (member), &plan);
  place (self, member, &plan);

  return !plan.finished;
}

void
pierre_schedule_replan (PierreSchedule *self, PierreMember *member)
{
  /* A visit ends with a new plan in any case. */
  if (member == self->visited)
    return;

  pierre_member_catch_up (member);
  set_held (member, follow_plan (self, member));
}

void
pierre_schedule_add (PierreSchedule *self, PierreMember *member)
{
  member->entry.order = self->n_added++;

  /* A member that moves in its own handler stays in its tick, or it could dodge the cap. */
  member->advance = member->busy ? self->advance : self->advance - 1;

  pierre_member_set_schedule (member, self);
  pierre_schedule_replan (self, member);
}

static void
detach (PierreSchedule *self, PierreMember *member)
{
  pierre_member_catch_up (member);
  pierre_queue_unlink (&self->queue, &member->entry);
  clear_chain (&member->chain);
  pierre_member_set_schedule (member, NULL);

  if (member == self->visited)
    self->visited = NULL;
}

void
pierre_schedule_remove (PierreSchedule *self, PierreMember *member)
{
  detach (self, member);
  set_held (member, FALSE);
}

static void
detach_and_collect (PierreSchedule *self, PierreMember *member, GPtrArray *references)
{
  detach (self, member);

  if (member->held)
    g_ptr_array_add (references, pierre_member_get_owner (member));

  member->held = FALSE;
}

void
pierre_schedule_clear (PierreSchedule *self)
{
  /* Dropping a member can run any code, so that waits until the schedule is empty. */
  g_autoptr (GPtrArray) references = g_ptr_array_new_with_free_func (g_object_unref);

  pierre_queue_drain (&self->queue, &self->resting);

  if (self->visited != NULL)
    detach_and_collect (self, self->visited, references);

  while (self->waiting != NULL)
    detach_and_collect (self, (PierreMember *) self->waiting, references);

  while (self->resting != NULL)
    detach_and_collect (self, (PierreMember *) self->resting, references);
}

/* Sets how far the next advance goes, or how much further the current one does. */
void
pierre_schedule_set_length (PierreSchedule *self, PierreTime length)
{
  self->end = pierre_time_min (pierre_time_add (self->now, length), PIERRE_TIME_MAX_TOTAL);
}

static void
wake_waiting (PierreSchedule *self)
{
  while (self->waiting != NULL)
    {
      PierreMember *member = (PierreMember *) self->waiting;

      pierre_queue_unlink (&self->queue, &member->entry);
      member->entry.due =
          member->counting ? pierre_time_min (member->deadline, self->now) : self->now;
      pierre_queue_push (&self->queue, &member->entry);
    }
}

/* The visit takes over the schedule's reference, so a handler may remove the member, and hands it
 * back if the member stays. */
static void
visit (PierreSchedule *self, PierreMember *member)
{
  GObject *owner = pierre_member_get_owner (member);
  gboolean kept = FALSE;

  if (!member->held)
    g_object_ref (owner);

  self->visited = member;
  self->chain = g_steal_pointer (&member->chain);
  self->linked = FALSE;

  member->held = FALSE;
  member->busy = TRUE;
  member->funcs->visit (owner);
  member->busy = FALSE;

  if (g_steal_pointer (&self->visited) == NULL)
    pierre_member_changed (member);
  else
    kept = member->held = follow_plan (self, member);

  if (!kept)
    g_object_unref (owner);

  clear_chain (&self->chain);
}

void
pierre_schedule_run (PierreSchedule *self)
{
  PierreEntry *entry;

  self->running = TRUE;
  self->advance++;
  wake_waiting (self);

  while ((entry = pierre_queue_pop (&self->queue, self->end)) != NULL)
    {
      PierreMember *member = (PierreMember *) entry;

      /* A backlog is due in the past, but time does not go back for it. */
      self->now = pierre_time_max (self->now, entry->due);
      pierre_member_catch_up (member);

      if (must_wait (self, member))
        pierre_list_add (&self->waiting, entry);
      else
        visit (self, member);
    }

  self->now = self->end;
  self->running = FALSE;
}

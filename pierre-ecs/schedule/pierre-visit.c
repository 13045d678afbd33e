/* SPDX-License-Identifier: MIT */

/* Asks members for their plans, and calls them when their turn comes. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-visit-private.h"

#include "base/pierre-profiler-private.h"
#include "pierre-chain-private.h"

/* Why a member is asked for its plan. */
typedef enum
{
  AFTER_CHANGE,
  AFTER_VISIT,
  AFTER_FRAME,
} Occasion;

void
pierre_seat_begin_tick (PierreSeat *self)
{
  if (G_UNLIKELY (self->resuming))
    {
      self->resuming = FALSE;
      return;
    }

  self->emits = 0;
  pierre_seat_get_class (self)->begin_tick (pierre_seat_get_member (self));
}

static inline void
join_own_advance (PierreSeat *self)
{
  if (self->busy)
    return;

  /* An advance that is ending is too far on to resume, and a due handler that keeps restoring a
   * report that is owed would never be done. */
  if (G_UNLIKELY (self->resuming) &&
      pierre_schedule_get_root (self->schedule)->stage == PIERRE_STAGE_ENDING)
    self->resuming = FALSE;
  else if (self->advance == self->schedule->advance)
    return;

  self->advance = self->schedule->advance;
  pierre_seat_begin_tick (self);
}

/* What a restored member keeps of the advance that it was saved in counts for this one alone. So it
 * joins at once, in case a pause keeps it out. */
void
pierre_schedule_begin_advance (PierreSchedule *self)
{
  self->advance++;
  pierre_schedule_queue_first_visits (self);

  while (pierre_schedule_has_roster (self, PIERRE_ROSTER_RESUMING))
    join_own_advance (pierre_schedule_take_from_roster (self, PIERRE_ROSTER_RESUMING));
}

/* A group counts an advance of its own for each that it joins. */
static void
join_advance (PierreSeat *self)
{
  if (self->schedule->owner->schedule != NULL)
    join_advance (self->schedule->owner);

  join_own_advance (self);
}

/* On a timeline a tick is an advance, and a member learns of it when it first matters. */
void
pierre_seat_catch_up (PierreSeat *self)
{
  if (pierre_seat_is_advancing (self))
    join_advance (self);
}

static gboolean
is_tree_advancing (const PierreSeat *self)
{
  PierreSchedule *root = self->schedule != NULL ? pierre_schedule_get_root (self->schedule) : NULL;

  return root != NULL && pierre_schedule_is_running (root) && !root->owner->paused;
}

static gboolean
has_joined_advance (const PierreSeat *self)
{
  return self->schedule == NULL ||
         (self->advance == self->schedule->advance && has_joined_advance (self->schedule->owner));
}

/* For saving: whether what holds for one tick holds now. It does through a pause, which another
 * handler of the same advance may end. */
gboolean
pierre_seat_is_in_advance (PierreSeat *self)
{
  pierre_seat_catch_up (self);

  return self->resuming || (is_tree_advancing (self) && has_joined_advance (self));
}

/* For restoring: whether what holds for one tick is to last through the next, or the current. */
void
pierre_seat_resume_advance (PierreSeat *self, gboolean resume)
{
  gboolean current = is_tree_advancing (self);

  if (current)
    join_advance (self);

  self->resuming = resume && !current;

  if (self->resuming && !self->busy)
    self->emits = 0;
}

static void
place (PierreSeat *self, PierrePlan *plan, Occasion occasion)
{
  PierreSchedule *root = pierre_schedule_get_root (self->schedule);
  gboolean at_once = plan->timed && root->stage == PIERRE_STAGE_RUNNING &&
                     pierre_time_is_reached_by (plan->due, pierre_seat_get_instant (self));

  if (!at_once)
    pierre_chain_clear (&self->chain);
  else if (pierre_seat_is_queued_for (self, plan))
    plan->due = pierre_seat_get_instant (self); /* It was due in any case, so this is no link. */
  else if (occasion != AFTER_VISIT || !self->is_timeline)
    pierre_chain_extend (root, self);

  pierre_schedule_place (self->schedule, self, plan);
}

/* Returns whether the member needs to be kept alive. */
static inline gboolean
follow_plan (PierreSeat *self, Occasion occasion)
{
  PierrePlan plan = { 0 };
  gboolean needed;

  pierre_seat_get_class (self)->plan (pierre_seat_get_member (self), &plan);
  plan.resuming |= self->resuming;
  plan.polling |= plan.each_advance && !self->is_timeline;

  if (occasion == AFTER_FRAME && (plan.still || self->paused))
    plan.each_frame = FALSE;

  /* A named member is kept so that a save remembers that it has finished. */
  needed = !plan.finished || plan.timed || plan.each_frame || self->name != NULL;

  if (G_UNLIKELY (self->paused))
    plan = (PierrePlan){ .resuming = plan.resuming, .each_frame = plan.each_frame };

  place (self, &plan, occasion);

  return needed;
}

/* The plan of every timeline above a member depends on the member's. */
void
pierre_schedule_replan (PierreSchedule *self)
{
  PierreSchedule *schedule = self;

  for (; schedule->owner->schedule != NULL; schedule = schedule->owner->schedule)
    {
      /* A visit ends with a new plan in any case. */
      if (schedule->owner == schedule->owner->schedule->visited)
        return;

      pierre_seat_catch_up (schedule->owner);
      follow_plan (schedule->owner, AFTER_CHANGE);
    }

  if (schedule->driver != NULL && schedule->driver->replanned != NULL)
    schedule->driver->replanned (schedule->loop);
}

static void
replan (PierreSeat *self, Occasion occasion)
{
  gboolean was_held = self->held;

  if (self == self->schedule->visited)
    return;

  pierre_seat_catch_up (self);
  self->held = follow_plan (self, occasion);
  pierre_schedule_replan (self->schedule);

  if (self->held && !was_held)
    g_object_ref (pierre_seat_get_member (self));
  else if (!self->held && was_held)
    g_object_unref (pierre_seat_get_member (self));
}

/* To be called after any change that could alter the plan. If the change has finished the member,
 * this may drop the last reference to it. */
void
pierre_seat_replan (PierreSeat *self)
{
  if (self->schedule != NULL || self->is_timeline || self->left_clock)
    pierre_seat_note_change (self);

  if (self->schedule != NULL)
    replan (self, AFTER_CHANGE);
  else if (self->is_timeline)
    pierre_schedule_replan (pierre_seat_get_inner (self));
}

/* The call takes over the schedule's reference, so that a handler may remove the member, and hands
 * it back if the member stays. */
static inline void
call (PierreSeat *self, void (*vfunc) (PierreMember *self))
{
  PierreSchedule *schedule = self->schedule;
  PierreMember *member = pierre_seat_get_member (self);
  gint64 began = self->name != NULL ? pierre_profiler_begin () : 0;
  gboolean kept = FALSE;

  if (!self->held)
    g_object_ref (member);

  schedule->visited = self;
  self->held = FALSE;
  self->busy = TRUE;
  vfunc (member);
  self->busy = FALSE;
  pierre_profiler_end (began, "member", self->name);

  if (g_steal_pointer (&schedule->visited) == NULL)
    pierre_seat_replan (self);
  else
    kept = self->held = follow_plan (self, AFTER_VISIT);

  if (!kept)
    g_object_unref (member);
}

static void
visit (PierreSeat *self, PierreSchedule *root)
{
  join_own_advance (self);

  if (self->busy || self->emits >= PIERRE_MAX_EMITS ||
      (!self->is_timeline && !pierre_chain_begin_visit (root, self)))
    pierre_schedule_put_off (self->schedule, self);
  else
    call (self, pierre_seat_get_class (self)->visit);
}

/* A group visits one member and then queues up again in its parent, which keeps one order across
 * the whole tree. */
void
pierre_schedule_visit_group (PierreSchedule *self)
{
  PierreSeat *seat = pierre_schedule_take_next (self);

  if (seat == NULL)
    return;

  self->stage = PIERRE_STAGE_VISITED;
  visit (seat, pierre_schedule_get_root (self));

  if (self->stage == PIERRE_STAGE_VISITED)
    self->stage = PIERRE_STAGE_IDLE;
}

/* Calls the first member that waits for the end of the advance, and returns whether there was one.
 * As with visits, a group calls one member and then queues up again. */
gboolean
pierre_schedule_end_next (PierreSchedule *self)
{
  PierreSeat *seat;

  if (!pierre_schedule_has_roster (self, PIERRE_ROSTER_END_OF_ADVANCE))
    return FALSE;

  seat = pierre_schedule_take_from_roster (self, PIERRE_ROSTER_END_OF_ADVANCE);
  join_own_advance (seat);

  if (seat->busy)
    pierre_schedule_put_off (self, seat);
  else
    call (seat, pierre_seat_get_class (seat)->end_advance);

  return TRUE;
}

void
pierre_schedule_show_frame (PierreSchedule *self)
{
  g_autoptr (GPtrArray) seats = pierre_schedule_list_roster (self, PIERRE_ROSTER_FRAME);

  for (guint i = 0; seats != NULL && i < seats->len; i++)
    {
      PierreSeat *seat = g_ptr_array_index (seats, i);

      if (seat->schedule != self)
        continue;

      pierre_seat_get_class (seat)->show_frame (pierre_seat_get_member (seat));

      if (seat->schedule == self)
        replan (seat, AFTER_FRAME);
    }
}

/* A handler may end the stage by pausing the root, or by restoring it. */
static inline gboolean
goes_on (const PierreSchedule *root, PierreStage stage)
{
  return root->stage == stage && !root->owner->paused;
}

/* Runs a root through the advance that has been announced. */
void
pierre_schedule_run (PierreSchedule *self)
{
  gboolean has_visits = self->stage == PIERRE_STAGE_ANNOUNCED;
  PierreSeat *seat;

  self->stage = PIERRE_STAGE_RUNNING;
  pierre_schedule_begin_advance (self);

  while (has_visits && goes_on (self, PIERRE_STAGE_RUNNING) &&
         (seat = pierre_schedule_take_next (self)) != NULL)
    visit (seat, self);

  pierre_chain_clear (&self->chain);

  if (self->stage == PIERRE_STAGE_RUNNING)
    pierre_schedule_reach_end (self);

  while (goes_on (self, PIERRE_STAGE_ENDING) && pierre_schedule_end_next (self))
    ;

  if (self->stage == PIERRE_STAGE_ENDING)
    self->stage = PIERRE_STAGE_IDLE;
}

/* Ends the advance of a root here and now. Its time passes, and what it had yet to do is overdue. */
void
pierre_schedule_break_off (PierreSchedule *self)
{
  if (self->stage != PIERRE_STAGE_VISITED)
    self->stage = PIERRE_STAGE_IDLE;
}

/* NOLINTEND(misc-no-recursion) */

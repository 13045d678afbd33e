/* SPDX-License-Identifier: MIT */

/* Asks members for their plans, and calls them when they are due. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "base/pierre-profiler-private.h"
#include "pierre-engine-private.h"

#define SHOWN (PIERRE_CALL_BIT (FRAME) | PIERRE_CALL_BIT (STEP))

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
  if (G_UNLIKELY (self->in_saved_advance))
    {
      self->in_saved_advance = FALSE;
      return;
    }

  self->emits = 0;
  pierre_seat_get_class (self)->begin_tick (pierre_seat_get_member (self));
}

static inline void
join_own_advance (PierreSeat *self)
{
  if (self->in_handler)
    return;

  /* A member that is restored while the advance is ending does not begin another tick. Otherwise a
   * "due" handler could restore a save that asks for "due" again, for ever. */
  if (G_UNLIKELY (self->in_saved_advance) &&
      pierre_schedule_get_root (self->schedule)->stage == PIERRE_STAGE_ENDING)
    self->in_saved_advance = FALSE;
  else if (self->advance == self->schedule->advance)
    return;

  self->advance = self->schedule->advance;
  pierre_seat_begin_tick (self);
}

/* A restored member may remember things about the advance that it was saved in, such as its gate's
 * answer. Those hold for this advance alone. So each joins now, since a pause might keep it from
 * being visited. */
void
pierre_schedule_begin_advance (PierreSchedule *self)
{
  self->advance++;
  pierre_schedule_queue_first_visits (self);

  while (pierre_schedule_has_call_list (self, PIERRE_CALL_SAVED_ADVANCE))
    join_own_advance (pierre_schedule_take_from_call_list (self, PIERRE_CALL_SAVED_ADVANCE));
}

/* A group counts an advance of its own for each that it joins. */
static void
join_with_groups (PierreSeat *self)
{
  if (!pierre_schedule_is_root (self->schedule))
    join_with_groups (self->schedule->owner);

  join_own_advance (self);
}

/* On a timeline each advance is a tick. A member is told of a new one only when it is visited or
 * changed, so that the others cost nothing. */
void
pierre_seat_join_advance (PierreSeat *self)
{
  if (pierre_seat_is_advancing (self))
    join_with_groups (self);
}

static gboolean
is_tree_advancing (const PierreSeat *self)
{
  return pierre_seat_is_tree_running (self) && !pierre_seat_get_top (self)->paused;
}

static gboolean
has_joined_advance (const PierreSeat *self)
{
  return self->schedule == NULL ||
         (self->advance == self->schedule->advance && has_joined_advance (self->schedule->owner));
}

/* For saving: whether the member is in the middle of a tick, so that what it remembers about that
 * tick must be saved. A paused member is too, since another handler of the same advance may resume
 * it. */
gboolean
pierre_seat_is_in_advance (PierreSeat *self)
{
  pierre_seat_join_advance (self);

  return self->in_saved_advance || (is_tree_advancing (self) && has_joined_advance (self));
}

/* For restoring. With @resume, the member keeps what it remembers about the saved tick through the
 * advance that is under way, or else through the next. */
void
pierre_seat_resume_advance (PierreSeat *self, gboolean resume)
{
  gboolean current = is_tree_advancing (self);

  if (current)
    join_with_groups (self);

  self->in_saved_advance = resume && !current;

  if (self->in_saved_advance && !self->in_handler)
    self->emits = 0;
}

/* For a member that was saved in the middle of a visit. By being as overdue as can be, the rest of
 * that visit comes before whatever its handlers have made due. */
void
pierre_seat_plan_rest_of_visit (const PierreSeat *self, PierrePlan *plan)
{
  plan->timed = TRUE;
  plan->due = pierre_time_subtract (pierre_seat_get_instant (self), PIERRE_TIME_MAX_DURATION);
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
    plan->due = pierre_seat_get_instant (self); /* It was due now anyway, so no chain grows. */
  else if (occasion != AFTER_VISIT || self->inner == NULL)
    pierre_chain_extend (root, self);

  pierre_schedule_place (self->schedule, self, plan);
}

/* Returns whether the member needs to be kept alive. */
static inline gboolean
follow_plan (PierreSeat *self, Occasion occasion)
{
  PierrePlan plan = { 0 };
  gboolean pending, kept;

  pierre_seat_get_class (self)->plan (pierre_seat_get_member (self), &plan);
  plan.call_lists |= PIERRE_CALL_IF (SAVED_ADVANCE, self->in_saved_advance);

  if (plan.call_lists & PIERRE_CALL_BIT (EACH_ADVANCE) && self->inner == NULL)
    plan.call_lists |= PIERRE_CALL_BIT (POLLING);

  if (occasion == AFTER_FRAME && (plan.still || self->paused))
    plan.call_lists &= ~SHOWN;

  /* A named member is kept so that a save remembers that it has finished. */
  pending = !(plan.finished || plan.empty) || plan.timed || (plan.call_lists & SHOWN) != 0;
  kept = pending || (!self->freed_when_unused && (plan.empty || self->name != NULL));
  pierre_seat_set_in_use (self, pending || !kept);

  if (G_UNLIKELY (self->paused))
    plan = (PierrePlan){ .call_lists = plan.call_lists & (PIERRE_CALL_BIT (SAVED_ADVANCE) | SHOWN),
                         .shown_object = plan.shown_object };

  place (self, &plan, occasion);

  return kept;
}

static void
replan (PierreSeat *self, Occasion occasion)
{
  PierreMember *member = pierre_seat_get_member (self);
  gboolean was_kept = self->kept_alive;
  gboolean kept;

  /* A visit ends with a new plan in any case. */
  if (self == self->schedule->visited)
    return;

  pierre_seat_join_advance (self);
  kept = self->kept_alive = follow_plan (self, occasion);

  if (kept && !was_kept)
    g_object_ref (member);

  pierre_schedule_replan (self->schedule);

  if (!kept && was_kept)
    g_object_unref (member);
}

/* The plan of every timeline above a member depends on the member's. If a group that is freed when
 * unused has become empty, this may drop the last reference to it. */
void
pierre_schedule_replan (PierreSchedule *self)
{
  if (!pierre_schedule_is_root (self))
    replan (self->owner, AFTER_CHANGE);
  else if (self->as_root->driver != NULL && self->as_root->driver->replanned != NULL)
    self->as_root->driver->replanned (self->as_root->loop);
}

/* To be called after any change that could alter the plan. If the change has finished the member,
 * this may drop the last reference to it. */
void
pierre_seat_replan (PierreSeat *self)
{
  if (self->schedule != NULL || self->inner != NULL || self->left_clock)
    pierre_seat_note_change (self);

  if (self->schedule != NULL)
    replan (self, AFTER_CHANGE);
  else if (self->inner != NULL)
    pierre_schedule_replan (self->inner);
}

/* For a member of a timeline that has been shown, or has searched for bindings. Neither is a change
 * that a later call must count from. */
void
pierre_seat_replan_unchanged (PierreSeat *self)
{
  replan (self, AFTER_FRAME);
}

static void
find_bindings (gpointer key, gpointer seat, gpointer unused)
{
  if (((PierreSeat *) seat)->inner != NULL)
    pierre_schedule_find_bindings (((PierreSeat *) seat)->inner);
  else
    pierre_seat_send_event (seat, PIERRE_EVENT_FIND_BINDINGS);
}

void
pierre_schedule_find_bindings (PierreSchedule *self)
{
  g_autoptr (GHashTable) binding_seekers = g_steal_pointer (&self->binding_seekers);

  if (binding_seekers != NULL)
    g_hash_table_foreach (binding_seekers, find_bindings, NULL);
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

  if (!self->kept_alive)
    g_object_ref (member);

  schedule->visited = self;
  self->kept_alive = FALSE;
  self->in_handler = TRUE;
  vfunc (member);
  self->in_handler = FALSE;
  pierre_profiler_end (began, "member", self->name);

  if (g_steal_pointer (&schedule->visited) == NULL)
    pierre_seat_replan (self);
  else
    kept = self->kept_alive = follow_plan (self, AFTER_VISIT);

  if (!kept)
    g_object_unref (member);
}

void
pierre_seat_visit (PierreSeat *self, PierreSchedule *root)
{
  join_own_advance (self);

  if (self->in_handler || self->emits >= PIERRE_MAX_EMITS ||
      (self->inner == NULL && !pierre_chain_begin_visit (root, self)))
    pierre_schedule_put_off (self->schedule, self);
  else
    call (self, pierre_seat_get_class (self)->visit);
}

/* Calls the first member that waits for the end of the advance, and returns whether there was one.
 * As with visits, a group calls one member and then queues up again. */
gboolean
pierre_schedule_end_next (PierreSchedule *self)
{
  PierreSeat *seat;

  if (!pierre_schedule_has_call_list (self, PIERRE_CALL_END_OF_ADVANCE))
    return FALSE;

  seat = pierre_schedule_take_from_call_list (self, PIERRE_CALL_END_OF_ADVANCE);
  join_own_advance (seat);

  if (seat->in_handler)
    pierre_schedule_put_off (self, seat);
  else
    call (seat, pierre_seat_get_class (seat)->end_advance);

  return TRUE;
}

/* NOLINTEND(misc-no-recursion) */

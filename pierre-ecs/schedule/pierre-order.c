/* SPDX-License-Identifier: MIT */

/* Who is next. A schedule keeps its seats in its queue and on its call lists, as their plans say.
 * It never calls a member: pierre-visit.c does. */

#include "base/pierre-clock-private.h"
#include "pierre-engine-private.h"

/* This bit of an entry's order puts a visit with as_time_passes behind all the others of its
 * instant. */
#define AS_TIME_PASSES (G_GUINT64_CONSTANT (1) << 63)

static inline gboolean
waits_for_time (const PierreEntry *entry)
{
  return (entry->order & AS_TIME_PASSES) != 0;
}

/* Its place among its siblings. */
guint64
pierre_seat_get_order (const PierreSeat *self)
{
  return self->entry.order & ~AS_TIME_PASSES;
}

static int
compare_order (gconstpointer a, gconstpointer b)
{
  return (pierre_seat_get_order (a) > pierre_seat_get_order (b)) -
         (pierre_seat_get_order (a) < pierre_seat_get_order (b));
}

/* A call list is a tree whose keys are seats. Each value is the shown_object of the seat's plan. */
static void
set_call_lists (PierreSchedule *self, PierreSeat *seat, guint call_lists, gpointer shown_object)
{
  for (guint call_list = 0; seat->call_lists != call_lists; call_list++)
    {
      guint bit = 1U << call_list;

      if ((seat->call_lists & bit) == (call_lists & bit))
        continue;

      if (self->call_lists[call_list] == NULL)
        self->call_lists[call_list] = g_tree_new (compare_order);

      if (call_lists & bit)
        g_tree_insert (self->call_lists[call_list], seat, shown_object);
      else
        g_tree_remove (self->call_lists[call_list], seat);

      if (call_list == PIERRE_CALL_FRAME && (call_lists & bit))
        pierre_ordered_array_add (
            &self->frame_array,
            (PierreOrderedArrayEntry){ pierre_seat_get_order (seat), seat, shown_object });
      else if (call_list == PIERRE_CALL_FRAME)
        pierre_ordered_array_remove (&self->frame_array, pierre_seat_get_order (seat));

      seat->call_lists ^= bit;

      if (g_tree_nnodes (self->call_lists[call_list]) > 0)
        self->filled_call_lists |= bit;
      else
        self->filled_call_lists &= ~bit;
    }
}

/* Whether @self has a visit coming at the present instant. */
gboolean
pierre_seat_is_queued_now (const PierreSeat *self)
{
  return self->schedule != NULL &&
         pierre_entry_is_due_at (&self->entry, pierre_schedule_get_instant (self->schedule));
}

/* Whether @seat waits in the queue at the present instant, which is just where @plan puts it. */
gboolean
pierre_seat_is_queued_for (const PierreSeat *seat, const PierrePlan *plan)
{
  PierreTime now = pierre_schedule_get_instant (seat->schedule);

  return pierre_entry_is_due_at (&seat->entry, now) &&
         pierre_time_is_reached_by (now, pierre_time_add (plan->due, seat->origin)) &&
         waits_for_time (&seat->entry) == plan->as_time_passes;
}

void
pierre_schedule_place (PierreSchedule *self, PierreSeat *seat, const PierrePlan *plan)
{
  PierreEntry *entry = &seat->entry;

  self->placings++;
  pierre_queue_unlink (&self->queue, entry);
  entry->order = (entry->order & ~AS_TIME_PASSES) | (plan->as_time_passes ? AS_TIME_PASSES : 0);
  entry->due = plan->timed ? pierre_time_add (plan->due, seat->origin) : PIERRE_TIME_MAX_TOTAL;

  if (plan->timed)
    pierre_queue_push (&self->queue, entry);

  if (plan->find_bindings && self->binding_seekers == NULL)
    self->binding_seekers = g_hash_table_new (NULL, NULL);

  if (plan->find_bindings)
    g_hash_table_add (self->binding_seekers, seat);
  else if (self->binding_seekers != NULL)
    g_hash_table_remove (self->binding_seekers, seat);

  if (seat->call_lists != plan->call_lists)
    set_call_lists (self, seat, plan->call_lists, plan->shown_object);
}

/* Finds the outer time at which @self reaches @due, and returns FALSE if it never will. */
static gboolean
find_outer_due (const PierreSchedule *self, PierreTime due, PierreTime *outer)
{
  if (!pierre_time_is_reached_by (due, PIERRE_TIME_MAX_TOTAL))
    return FALSE;

  *outer = pierre_schedule_to_outer (self, due);

  if (self->rate == 1)
    return TRUE;

  /* At a slow rate, a rounding error in the due time would be a long wait. So what is due already
   * is planned for now. */
  if (!pierre_time_is_reached_by (due, pierre_schedule_get_instant (self)))
    return self->rate > 0;

  *outer = self->rate > 0 ? pierre_time_min (*outer, pierre_schedule_get_outer_instant (self))
                          : pierre_schedule_get_outer_instant (self);

  return TRUE;
}

/* Says when the first of the members is due, in the outer time of @self. */
static void
plan_first_visit (PierreSchedule *self, PierrePlan *plan)
{
  PierreEntry *first = pierre_queue_peek (&self->queue);
  PierreTime due;

  if (first != NULL && waits_for_time (first))
    first = pierre_queue_peek_tie (&self->queue);

  if (first == NULL || (waits_for_time (first) && self->rate == 0))
    return;

  /* A visit with as_time_passes needs the root to go more than a nanosecond beyond its due time. At
   * a slow rate that takes long, so plan for it. */
  due = waits_for_time (first) && pierre_schedule_is_root (self)
            ? pierre_time_add (first->due, PIERRE_TIME_TWO_NANOSECONDS)
            : first->due;

  plan->timed = find_outer_due (self, due, &plan->due);
  plan->as_time_passes = plan->timed && waits_for_time (first);
}

/* The plan of a timeline combines those of its members. Peeking at the queue may sort more of it,
 * but does not change the order of the seats. */
void
pierre_schedule_make_plan (PierreSchedule *self, PierrePlan *plan)
{
  plan_first_visit (self, plan);
  plan->call_lists = self->filled_call_lists;
  plan->find_bindings = pierre_schedule_must_find_bindings (self);
  plan->still = self->rate == 0;
  plan->empty = self->n_in_use == 0;

  if (plan->still)
    plan->call_lists &=
        ~(PIERRE_CALL_BIT (POLLING) | PIERRE_CALL_BIT (ANIMATING) | PIERRE_CALL_BIT (SKIPPABLE));
}

/* When a real-time loop is to wake up, in its real time. */
gint64
pierre_schedule_get_wake_up_us (PierreSchedule *self, const PierrePollTimes *poll_times)
{
  gint64 at_us = PIERRE_CLOCK_NEVER;
  PierrePlan plan = { 0 };

  pierre_schedule_make_plan (self, &plan);

  if (plan.timed)
    at_us = pierre_schedule_to_real_us (self, plan.due);

  if (plan.call_lists & (PIERRE_CALL_BIT (SAVED_ADVANCE) | PIERRE_CALL_BIT (NEXT_ADVANCE) |
                         PIERRE_CALL_BIT (END_OF_ADVANCE)))
    at_us = MIN (at_us, poll_times->advance_us);

  if (plan.call_lists & PIERRE_CALL_BIT (POLLING))
    at_us = MIN (at_us, poll_times->poll_us);

  if (plan.call_lists & PIERRE_CALL_BIT (SKIPPABLE))
    at_us = MIN (at_us, poll_times->skip_us);

  if (plan.call_lists & PIERRE_CALL_BIT (ANIMATING))
    return MIN (at_us, poll_times->animate_us);

  return at_us == PIERRE_CLOCK_NEVER ? at_us : pierre_schedule_add_slack (self, at_us);
}

/* When to make the visits that members have asked for "as the next advance begins". An advance on
 * the real clock begins at the end of the last, which is before they asked. So there the visits
 * come at its end, or later still for a member that has been changed since. */
static PierreTime
get_first_visit_time (PierreSchedule *self, PierreSeat *seat)
{
  if (!pierre_schedule_is_on_clock (pierre_schedule_get_root (self)))
    return pierre_schedule_get_instant (self);

  if (seat->inner != NULL)
    return pierre_schedule_get_end (self);

  return pierre_time_max (pierre_schedule_get_end (self),
                          pierre_schedule_get_due_time (self, seat->changed_us));
}

static void
queue_call_list (PierreSchedule *self, PierreCallList call_list)
{
  if (!pierre_schedule_has_call_list (self, call_list))
    return;

  for (GTreeNode *node = g_tree_node_first (self->call_lists[call_list]); node;
       node = g_tree_node_next (node))
    {
      PierreSeat *seat = g_tree_node_key (node);

      /* For a restored member this advance is the rest of the saved one, so it waits for the one
       * after. */
      if (seat->in_saved_advance)
        continue;

      pierre_queue_unlink (&self->queue, &seat->entry);

      /* The group itself is visited at once, so that it can queue the members on its own call
       * lists. */
      if (seat->inner != NULL)
        seat->entry.order &= ~AS_TIME_PASSES;

      seat->entry.due = pierre_time_min (seat->entry.due, get_first_visit_time (self, seat));
      pierre_queue_push (&self->queue, &seat->entry);
    }
}

/* Queues a visit for each member that asked for the next advance, and for each that a pause kept
 * from the end of the last. */
void
pierre_schedule_queue_first_visits (PierreSchedule *self)
{
  queue_call_list (self, PIERRE_CALL_NEXT_ADVANCE);
  queue_call_list (self, PIERRE_CALL_EACH_ADVANCE);
  queue_call_list (self, PIERRE_CALL_END_OF_ADVANCE);
}

/* A root goes on to its next due time, as far as the end of the advance. */
static PierreEntry *
take_from_root (PierreSchedule *self)
{
  PierreEntry *entry = pierre_queue_pop (&self->queue, self->as_root->end);

  if (entry == NULL || !waits_for_time (entry) ||
      !pierre_time_is_reached_by (self->as_root->end, entry->due))
    return entry;

  pierre_queue_push (&self->queue, entry);

  return NULL;
}

/* A group does not move time: it stays at the instant of its parent. What has been reached is
 * decided in the parent's time too, so that the nanosecond of tolerance is the same at any
 * scale. */
static PierreEntry *
take_from_group (PierreSchedule *self)
{
  PierrePlan plan = { 0 };

  plan_first_visit (self, &plan);

  if (!plan.timed || plan.as_time_passes != waits_for_time (&self->owner->entry) ||
      !pierre_time_is_reached_by (plan.due, pierre_seat_get_instant (self->owner)))
    return NULL;

  self->instant = pierre_schedule_get_instant (self);

  return pierre_queue_pop (&self->queue, pierre_queue_peek (&self->queue)->due);
}

/* Takes out the member whose visit is next, if one is due, and moves the instant to its due time. */
PierreSeat *
pierre_schedule_take_next (PierreSchedule *self)
{
  PierreEntry *entry =
      pierre_schedule_is_root (self) ? take_from_root (self) : take_from_group (self);

  /* A backlog is due in the past, but time does not go back for it. */
  if (entry != NULL)
    self->instant = pierre_time_max (self->instant, entry->due);

  return (PierreSeat *) entry;
}

/* Leaves the visit of a seat that has been taken for the next advance. */
void
pierre_schedule_put_off (PierreSchedule *self, PierreSeat *seat)
{
  set_call_lists (self, seat, seat->call_lists | PIERRE_CALL_BIT (NEXT_ADVANCE), NULL);
}

/* Takes the first seat off a call list that is not empty. */
PierreSeat *
pierre_schedule_take_from_call_list (PierreSchedule *self, PierreCallList call_list)
{
  PierreSeat *seat = g_tree_node_key (g_tree_node_first (self->call_lists[call_list]));

  set_call_lists (self, seat, seat->call_lists & ~(1U << call_list), NULL);

  return seat;
}

/* Returns the seats on the call list for frames, in order. */
const PierreOrderedArray *
pierre_schedule_get_frame_array (PierreSchedule *self)
{
  if (pierre_ordered_array_tidy (&self->frame_array) ||
      !pierre_schedule_has_call_list (self, PIERRE_CALL_FRAME))
    return &self->frame_array;

  for (GTreeNode *node = g_tree_node_first (self->call_lists[PIERRE_CALL_FRAME]); node;
       node = g_tree_node_next (node))
    pierre_ordered_array_add (
        &self->frame_array,
        (PierreOrderedArrayEntry){ pierre_seat_get_order (g_tree_node_key (node)),
                                   g_tree_node_key (node), g_tree_node_value (node) });

  return &self->frame_array;
}

/* SPDX-License-Identifier: MIT */

/* Who is next. A schedule keeps its seats in its queue and on its rosters, as their plans say. It
 * never calls a member: pierre-visit.c does. */

#include "base/pierre-clock-private.h"
#include "pierre-engine-private.h"

/* The top bit of an order sorts a visit that waits for time to pass behind all others of its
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

/* In a roster, the value of a seat is the shown object of the plan that put it there. */
static void
set_rosters (PierreSchedule *self, PierreSeat *seat, guint rosters, gpointer shown_object)
{
  for (guint roster = 0; seat->rosters != rosters; roster++)
    {
      guint bit = 1U << roster;

      if ((seat->rosters & bit) == (rosters & bit))
        continue;

      if (self->rosters[roster] == NULL)
        self->rosters[roster] = g_tree_new (compare_order);

      if (rosters & bit)
        g_tree_insert (self->rosters[roster], seat, shown_object);
      else
        g_tree_remove (self->rosters[roster], seat);

      if (roster == PIERRE_ROSTER_FRAME && (rosters & bit))
        pierre_lineup_add (&self->lineup,
                           (PierreLineupEntry){ pierre_seat_get_order (seat), seat, shown_object });
      else if (roster == PIERRE_ROSTER_FRAME)
        pierre_lineup_remove (&self->lineup, pierre_seat_get_order (seat));

      seat->rosters ^= bit;

      if (g_tree_nnodes (self->rosters[roster]) > 0)
        self->filled_rosters |= bit;
      else
        self->filled_rosters &= ~bit;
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

  if (plan->look && self->lookers == NULL)
    self->lookers = g_hash_table_new (NULL, NULL);

  if (plan->look)
    g_hash_table_add (self->lookers, seat);
  else if (self->lookers != NULL)
    g_hash_table_remove (self->lookers, seat);

  if (seat->rosters != plan->rosters)
    set_rosters (self, seat, plan->rosters, plan->shown_object);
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

  /* What is due already must not wait for a slow group to cover the last bit of rounding. */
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

  /* Time has passed once a root is more than a nanosecond further, which takes a slow one long. */
  due = waits_for_time (first) && pierre_schedule_is_root (self)
            ? pierre_time_add (first->due, PIERRE_TIME_TWO_NANOSECONDS)
            : first->due;

  plan->timed = find_outer_due (self, due, &plan->due);
  plan->as_time_passes = plan->timed && waits_for_time (first);
}

/* The plan of a timeline is the sum of those of its members. To look at the queue may sort more of
 * it, which moves no seat in the order. */
void
pierre_schedule_make_plan (PierreSchedule *self, PierrePlan *plan)
{
  plan_first_visit (self, plan);
  plan->rosters = self->filled_rosters;
  plan->look = pierre_schedule_wants_look (self);
  plan->still = self->rate == 0;
  plan->empty = self->n_in_use == 0;

  if (plan->still)
    plan->rosters &= ~(PIERRE_ROSTER_BIT (POLLING) | PIERRE_ROSTER_BIT (ANIMATING) |
                       PIERRE_ROSTER_BIT (SKIPPABLE));
}

/* When a real-time loop is to wake up, in its real time. */
gint64
pierre_schedule_get_wake_up_us (PierreSchedule *self, const PierreOffers *offers)
{
  gint64 at_us = PIERRE_CLOCK_NEVER;
  PierrePlan plan = { 0 };

  pierre_schedule_make_plan (self, &plan);

  if (plan.timed)
    at_us = pierre_schedule_to_real_us (self, plan.due);

  if (plan.rosters & (PIERRE_ROSTER_BIT (RESUMING) | PIERRE_ROSTER_BIT (NEXT_ADVANCE) |
                      PIERRE_ROSTER_BIT (END_OF_ADVANCE)))
    at_us = MIN (at_us, offers->advance_us);

  if (plan.rosters & PIERRE_ROSTER_BIT (POLLING))
    at_us = MIN (at_us, offers->poll_us);

  if (plan.rosters & PIERRE_ROSTER_BIT (SKIPPABLE))
    at_us = MIN (at_us, offers->skip_us);

  if (plan.rosters & PIERRE_ROSTER_BIT (ANIMATING))
    return MIN (at_us, offers->animate_us);

  return at_us == PIERRE_CLOCK_NEVER ? at_us : pierre_schedule_add_slack (self, at_us);
}

/* An advance by real time begins before the calls that it answers were made, so it makes its first
 * visits at its end, or later for a member that has been changed since. */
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
queue_roster (PierreSchedule *self, PierreRoster roster)
{
  if (!pierre_schedule_has_roster (self, roster))
    return;

  for (GTreeNode *node = g_tree_node_first (self->rosters[roster]); node;
       node = g_tree_node_next (node))
    {
      PierreSeat *seat = g_tree_node_key (node);

      /* To a member that resumes an advance, the next is the one after. */
      if (seat->resuming)
        continue;

      pierre_queue_unlink (&self->queue, &seat->entry);

      /* A group must look at its own roster, even if its first member has to wait. */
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
  queue_roster (self, PIERRE_ROSTER_NEXT_ADVANCE);
  queue_roster (self, PIERRE_ROSTER_EACH_ADVANCE);
  queue_roster (self, PIERRE_ROSTER_END_OF_ADVANCE);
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

/* A group stays at the instant of its parent, which also judges what has been reached: the
 * nanosecond of tolerance is the root's, whatever the scale. */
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
  set_rosters (self, seat, seat->rosters | PIERRE_ROSTER_BIT (NEXT_ADVANCE), NULL);
}

/* Takes the first seat off a roster that is not empty. */
PierreSeat *
pierre_schedule_take_from_roster (PierreSchedule *self, PierreRoster roster)
{
  PierreSeat *seat = g_tree_node_key (g_tree_node_first (self->rosters[roster]));

  set_rosters (self, seat, seat->rosters & ~(1U << roster), NULL);

  return seat;
}

/* Returns the seats on the frame roster, in order. */
const PierreLineup *
pierre_schedule_line_up (PierreSchedule *self)
{
  if (pierre_lineup_tidy (&self->lineup) || !pierre_schedule_has_roster (self, PIERRE_ROSTER_FRAME))
    return &self->lineup;

  for (GTreeNode *node = g_tree_node_first (self->rosters[PIERRE_ROSTER_FRAME]); node;
       node = g_tree_node_next (node))
    pierre_lineup_add (&self->lineup,
                       (PierreLineupEntry){ pierre_seat_get_order (g_tree_node_key (node)),
                                            g_tree_node_key (node), g_tree_node_value (node) });

  return &self->lineup;
}

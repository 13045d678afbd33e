/* SPDX-License-Identifier: MIT */

#include "pierre-schedule-private.h"

/* Orders start in the middle of their range, since a restore puts members in front. The top bit
 * sorts a visit that waits for time to pass behind all others of its instant. */
#define MIDDLE_ORDER (G_GUINT64_CONSTANT (1) << 62)
#define AS_TIME_PASSES (G_GUINT64_CONSTANT (1) << 63)

static inline gboolean
waits_for_time (const PierreEntry *entry)
{
  return (entry->order & AS_TIME_PASSES) != 0;
}

static inline PierreSeat *
seat_of_link (GList *link)
{
  return link != NULL ? G_STRUCT_MEMBER_P (link, -G_STRUCT_OFFSET (PierreSeat, link)) : NULL;
}

void
pierre_schedule_init (PierreSchedule *self, PierreSeat *owner)
{
  self->owner = owner;
  owner->is_timeline = TRUE;
  self->first_order = self->next_order = MIDDLE_ORDER;
  self->rate = 1;
}

/* For a schedule that has no members. It can still be used. */
void
pierre_schedule_free_memory (PierreSchedule *self)
{
  pierre_queue_clear (&self->queue);
  g_clear_pointer (&self->names, g_hash_table_unref);

  for (guint roster = 0; roster < PIERRE_N_ROSTERS; roster++)
    g_clear_pointer (&self->rosters[roster], g_tree_unref);
}

static int
compare_order (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const PierreSeat *) a)->entry.order & ~AS_TIME_PASSES;
  guint64 second = ((const PierreSeat *) b)->entry.order & ~AS_TIME_PASSES;

  return (first > second) - (first < second);
}

static void
set_rosters (PierreSchedule *self, PierreSeat *seat, guint rosters)
{
  for (guint roster = 0; seat->rosters != rosters; roster++)
    {
      guint bit = 1U << roster;

      if ((seat->rosters & bit) == (rosters & bit))
        continue;

      if (self->rosters[roster] == NULL)
        self->rosters[roster] = g_tree_new (compare_order);

      if (rosters & bit)
        g_tree_insert (self->rosters[roster], seat, NULL);
      else
        g_tree_remove (self->rosters[roster], seat);

      seat->rosters ^= bit;

      if (g_tree_nnodes (self->rosters[roster]) > 0)
        self->filled_rosters |= bit;
      else
        self->filled_rosters &= ~bit;
    }
}

static void
add_name (PierreSchedule *self, PierreSeat *seat)
{
  if (self == NULL || seat->name == NULL)
    return;

  if (self->names == NULL)
    self->names = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_insert (self->names, seat->name, seat);
}

static void
remove_name (PierreSchedule *self, PierreSeat *seat)
{
  if (self != NULL && seat->name != NULL)
    g_hash_table_remove (self->names, seat->name);
}

PierreSeat *
pierre_schedule_lookup (PierreSchedule *self, const char *name)
{
  return self->names != NULL ? g_hash_table_lookup (self->names, name) : NULL;
}

/* No sibling has that name. */
void
pierre_seat_set_name (PierreSeat *seat, const char *name)
{
  char *copy = g_strdup (name);

  remove_name (seat->schedule, seat);
  g_free (seat->name);
  seat->name = copy;
  add_name (seat->schedule, seat);
}

/* Adding and removing keep the member's own time. */
void
pierre_schedule_add (PierreSchedule *self, PierreSeat *seat)
{
  PierreTime now = pierre_seat_get_now (seat);

  seat->schedule = self;
  seat->left_clock = FALSE;
  seat->entry.order = self->next_order++;
  pierre_seat_set_now (seat, now);

  /* A member that moves in its own handler stays in its tick, or it could dodge the cap. */
  seat->advance = seat->busy ? self->advance : self->advance - 1;

  g_queue_push_tail_link (&self->members, &seat->link);
  add_name (self, seat);
}

/* A handler has taken its own group off the clock, perhaps later than the instant of the visit. */
static void
update_visits (PierreSeat *seat)
{
  while (seat != NULL && seat->is_timeline)
    {
      PierreSchedule *inner = pierre_seat_get_inner (seat);

      inner->now = pierre_time_max (inner->now, pierre_schedule_work_out_instant (inner));
      seat = inner->visited;
    }
}

void
pierre_schedule_remove (PierreSchedule *self, PierreSeat *seat)
{
  PierreTime now = pierre_seat_get_now (seat);

  pierre_seat_note_change (seat);
  seat->left_clock = pierre_seat_get_pacing (seat) == PIERRE_PACING_REAL_TIME;
  pierre_queue_unlink (&self->queue, &seat->entry);
  set_rosters (self, seat, 0);
  g_queue_unlink (&self->members, &seat->link);
  remove_name (self, seat);

  if (seat == self->visited)
    self->visited = NULL;

  seat->schedule = NULL;
  pierre_seat_set_now (seat, now);

  if (seat->left_clock && seat->busy)
    update_visits (seat);
}

/* The seat must be placed again afterwards. */
void
pierre_schedule_move_to_front (PierreSchedule *self, PierreSeat *seat)
{
  pierre_queue_unlink (&self->queue, &seat->entry);
  set_rosters (self, seat, 0);
  seat->entry.order = --self->first_order;

  g_queue_unlink (&self->members, &seat->link);
  g_queue_push_head_link (&self->members, &seat->link);
}

PierreSeat *
pierre_schedule_get_first (PierreSchedule *self)
{
  return seat_of_link (self->members.head);
}

PierreSeat *
pierre_seat_get_next (PierreSeat *seat)
{
  return seat_of_link (seat->link.next);
}

/* Whether @seat has a visit coming at the present instant. */
gboolean
pierre_seat_is_queued_now (const PierreSeat *seat)
{
  return seat->schedule != NULL &&
         pierre_entry_is_due_at (&seat->entry, pierre_schedule_get_instant (seat->schedule));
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

  pierre_queue_unlink (&self->queue, entry);
  entry->order = (entry->order & ~AS_TIME_PASSES) | (plan->as_time_passes ? AS_TIME_PASSES : 0);
  entry->due = plan->timed ? pierre_time_add (plan->due, seat->origin) : PIERRE_TIME_MAX_TOTAL;

  if (plan->timed)
    pierre_queue_push (&self->queue, entry);

  /* Most members are on no roster. */
  if (G_LIKELY (!(seat->rosters | plan->resuming | plan->next_advance | plan->each_advance |
                  plan->end_of_advance | plan->each_frame | plan->polling)))
    return;

  set_rosters (self, seat,
               (plan->resuming ? 1U << PIERRE_ROSTER_RESUMING : 0) |
                   (plan->next_advance ? 1U << PIERRE_ROSTER_NEXT_ADVANCE : 0) |
                   (plan->each_advance ? 1U << PIERRE_ROSTER_EACH_ADVANCE : 0) |
                   (plan->end_of_advance ? 1U << PIERRE_ROSTER_END_OF_ADVANCE : 0) |
                   (plan->each_frame ? 1U << PIERRE_ROSTER_FRAME : 0) |
                   (plan->polling ? 1U << PIERRE_ROSTER_POLLING : 0));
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
  due = waits_for_time (first) && self->owner->schedule == NULL
            ? pierre_time_add (first->due, PIERRE_TIME_TWO_NANOSECONDS)
            : first->due;

  plan->timed = pierre_schedule_to_outer (self, due, &plan->due);
  plan->as_time_passes = plan->timed && waits_for_time (first);
}

/* The plan of a timeline is the sum of those of its members. */
void
pierre_schedule_make_plan (PierreSchedule *self, PierrePlan *plan)
{
  plan_first_visit (self, plan);
  plan->resuming = pierre_schedule_has_roster (self, PIERRE_ROSTER_RESUMING);
  plan->next_advance = pierre_schedule_has_roster (self, PIERRE_ROSTER_NEXT_ADVANCE);
  plan->each_advance = pierre_schedule_has_roster (self, PIERRE_ROSTER_EACH_ADVANCE);
  plan->end_of_advance = pierre_schedule_has_roster (self, PIERRE_ROSTER_END_OF_ADVANCE);
  plan->each_frame = pierre_schedule_has_roster (self, PIERRE_ROSTER_FRAME);
  plan->still = self->rate == 0;
  plan->polling = !plan->still && pierre_schedule_has_roster (self, PIERRE_ROSTER_POLLING);
}

/* An advance by real time begins before the calls that it answers were made, so it makes its first
 * visits at its end, or later for a member that has been changed since. */
static PierreTime
get_first_visit_time (PierreSchedule *self, PierreSeat *seat)
{
  if (!pierre_schedule_follows_clock (pierre_schedule_get_root (self)))
    return pierre_schedule_get_instant (self);

  if (seat->is_timeline)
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
      if (seat->is_timeline)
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
  PierreEntry *entry = pierre_queue_pop (&self->queue, self->end);

  if (entry == NULL || !waits_for_time (entry) ||
      !pierre_time_is_reached_by (self->end, entry->due))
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

  self->now = pierre_schedule_get_instant (self);

  return pierre_queue_pop (&self->queue, pierre_queue_peek (&self->queue)->due);
}

/* Takes out the member whose visit is next, if one is due, and moves "now" to its due time. */
PierreSeat *
pierre_schedule_take_next (PierreSchedule *self)
{
  PierreEntry *entry =
      self->owner->schedule == NULL ? take_from_root (self) : take_from_group (self);

  /* A backlog is due in the past, but time does not go back for it. */
  if (entry != NULL)
    self->now = pierre_time_max (self->now, entry->due);

  return (PierreSeat *) entry;
}

/* Leaves the visit of a seat that has been taken for the next advance. */
void
pierre_schedule_put_off (PierreSchedule *self, PierreSeat *seat)
{
  set_rosters (self, seat, seat->rosters | 1U << PIERRE_ROSTER_NEXT_ADVANCE);
}

/* Takes the first seat off a roster that is not empty. */
PierreSeat *
pierre_schedule_take_from_roster (PierreSchedule *self, PierreRoster roster)
{
  PierreSeat *seat = g_tree_node_key (g_tree_node_first (self->rosters[roster]));

  set_rosters (self, seat, seat->rosters & ~(1U << roster));

  return seat;
}

static void
release_seat (gpointer seat)
{
  g_object_unref (pierre_seat_get_member (seat));
}

/* Lists the seats on a roster in order, holding their members. Returns NULL for none. */
GPtrArray *
pierre_schedule_list_roster (PierreSchedule *self, PierreRoster roster)
{
  GPtrArray *seats;

  if (!pierre_schedule_has_roster (self, roster))
    return NULL;

  seats = g_ptr_array_new_full (g_tree_nnodes (self->rosters[roster]), release_seat);

  for (GTreeNode *node = g_tree_node_first (self->rosters[roster]); node;
       node = g_tree_node_next (node))
    {
      g_object_ref (pierre_seat_get_member (g_tree_node_key (node)));
      g_ptr_array_add (seats, g_tree_node_key (node));
    }

  return seats;
}

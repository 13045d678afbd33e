/* SPDX-License-Identifier: MIT */

/* Who is on a timeline: the members of a schedule, their names, and how deeply groups nest. */

#include "pierre-engine-private.h"

/* Orders start in the middle of their range, since a restore puts members in front. */
#define MIDDLE_ORDER (G_GUINT64_CONSTANT (1) << 62)

static inline PierreSeat *
seat_of_link (GList *link)
{
  return link != NULL ? G_STRUCT_MEMBER_P (link, -G_STRUCT_OFFSET (PierreSeat, link)) : NULL;
}

PierreSchedule *
pierre_schedule_new (PierreSeat *owner)
{
  PierreSchedule *self = owner->inner = g_new0 (PierreSchedule, 1);

  self->owner = owner;
  self->first_order = self->next_order = MIDDLE_ORDER;
  self->rate = 1;
  self->as_root = &pierre_blank_root;

  return self;
}

void
pierre_schedule_free (PierreSchedule *self)
{
  if (self->as_root != &pierre_blank_root)
    g_free (pierre_schedule_edit_root (self));

  g_free (self);
}

/* Frees the tables of a schedule that has no members. It can still be used. */
void
pierre_schedule_shrink (PierreSchedule *self)
{
  pierre_queue_clear (&self->queue);
  pierre_ordered_array_clear (&self->frame_array);
  g_clear_pointer (&self->names, g_hash_table_unref);
  g_clear_pointer (&self->binding_seekers, g_hash_table_unref);

  for (guint call_list = 0; call_list < PIERRE_N_CALL_LISTS; call_list++)
    g_clear_pointer (&self->call_lists[call_list], g_tree_unref);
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
pierre_schedule_find_seat (PierreSchedule *self, const char *name)
{
  return self->names != NULL ? g_hash_table_lookup (self->names, name) : NULL;
}

PierreMember *
pierre_schedule_lookup (PierreSchedule *self, const char *name)
{
  PierreSeat *seat = pierre_schedule_find_seat (self, name);

  return seat != NULL ? pierre_seat_get_member (seat) : NULL;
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

/* Counts from 1, across all trees and threads. */
guint64
pierre_next_serial (void)
{
  static gsize last;

  return (guint64) (gsize) g_atomic_pointer_add (&last, 1) + 1;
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

  /* A member that is moved from its own handler stays in the same tick, or it could escape the
   * limit on emits. */
  seat->advance = seat->in_handler ? self->advance : self->advance - 1;

  g_queue_push_tail_link (&self->members, &seat->link);
  add_name (self, seat);
}

/* For when a handler has taken its own group off the real clock. The group's time is then that of
 * the call, which may be after the instant of the visit under way, so the instants move up to
 * it. */
static void
update_visits (PierreSeat *seat)
{
  for (; seat != NULL && seat->inner != NULL; seat = seat->inner->visited)
    {
      PierreSchedule *inner = seat->inner;
      PierreTime outer = pierre_schedule_get_outer_instant (inner);

      inner->instant = pierre_time_max (inner->instant, pierre_schedule_from_outer (inner, outer));
    }
}

void
pierre_schedule_remove (PierreSchedule *self, PierreSeat *seat)
{
  PierreTime now = pierre_seat_get_now (seat);

  pierre_seat_note_change (seat);
  seat->left_clock = pierre_seat_is_on_clock (seat);
  pierre_schedule_place (self, seat, &(PierrePlan){ 0 });
  pierre_seat_set_in_use (seat, FALSE);
  g_queue_unlink (&self->members, &seat->link);
  remove_name (self, seat);

  if (seat == self->visited)
    self->visited = NULL;

  seat->schedule = NULL;
  seat->freed_when_unused = FALSE;
  pierre_seat_set_now (seat, now);

  if (seat->left_clock && seat->in_handler)
    update_visits (seat);
}

/* The seat must be placed again afterwards. */
void
pierre_schedule_move_to_front (PierreSchedule *self, PierreSeat *seat)
{
  pierre_schedule_place (self, seat, &(PierrePlan){ 0 });
  seat->entry.order = --self->first_order;

  g_queue_unlink (&self->members, &seat->link);
  g_queue_push_head_link (&self->members, &seat->link);
}

const GQueue *
pierre_schedule_get_members (PierreSchedule *self)
{
  return &self->members;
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

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

/* Calls @func for @self if it has a name, or else for the named members in it, in order. It looks
 * through unnamed groups, but not into named ones. */
void
pierre_seat_foreach_named (PierreSeat *self, PierreSeatFunc func, gpointer data)
{
  if (self->name != NULL)
    func (self, data);
  else if (self->inner != NULL)
    pierre_schedule_foreach_named (self->inner, func, data);
}

void
pierre_schedule_foreach_named (PierreSchedule *self, PierreSeatFunc func, gpointer data)
{
  for (PierreSeat *seat = pierre_schedule_get_first (self); seat != NULL;
       seat = pierre_seat_get_next (seat))
    pierre_seat_foreach_named (seat, func, data);
}

/* Calls @func for @self, and for the unnamed groups that those two look through. */
void
pierre_schedule_foreach_unnamed (PierreSchedule *self, PierreScheduleFunc func, gpointer data)
{
  func (self, data);

  for (PierreSeat *seat = pierre_schedule_get_first (self); seat != NULL;
       seat = pierre_seat_get_next (seat))
    if (seat->inner != NULL && seat->name == NULL)
      pierre_schedule_foreach_unnamed (seat->inner, func, data);
}

static void raise_to_height (gpointer seat, gpointer height);

/* How many timelines deep its groups go. */
static guint
get_height (PierreSchedule *self)
{
  g_autoptr (GList) set_aside = pierre_schedule_list_set_aside (self);
  guint height = 0;

  for (PierreSeat *seat = pierre_schedule_get_first (self); seat != NULL;
       seat = pierre_seat_get_next (seat))
    raise_to_height (seat, &height);

  g_list_foreach (set_aside, raise_to_height, &height);

  return height;
}

static void
raise_to_height (gpointer seat, gpointer height)
{
  PierreSchedule *inner = ((PierreSeat *) seat)->inner;
  guint own = inner != NULL ? get_height (inner) + 1 : 0;

  *(guint *) height = MAX (*(guint *) height, own);
}

/* NOLINTEND(misc-no-recursion) */

/* Whether @group can nest in @self. A group that is set aside may come back, so it counts as well. */
gboolean
pierre_schedule_check_group (PierreSchedule *self, PierreSchedule *group, const char *function)
{
  guint depth = get_height (group);

  for (; self != NULL; self = pierre_seat_get_home (self->owner), depth++)
    if (self == group)
      {
        g_critical ("%s: a timeline cannot be inside itself, which would be a cycle", function);
        return FALSE;
      }

  return pierre_check_range (function, "the depth", depth, 0, PIERRE_MAX_DEPTH);
}

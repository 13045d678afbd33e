/* SPDX-License-Identifier: MIT */

/* What a timeline remembers of the named members that have left it.
 *
 * An unnamed group has a save of its own, and is also part of the save of the timeline above it. So
 * each entry is copied to every timeline up to the nearest named one, and a save reads one
 * table. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-engine-private.h"

struct _PierreFormerMembers
{
  GHashTable *by_name;
  GTree *sorted; /* with the marks last */
  guint n_marks;
};

static gboolean
is_mark (const PierreFormerMember *former)
{
  return former->kind == NULL;
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const PierreFormerMember *a = first, *b = second;

  if (is_mark (a) != is_mark (b))
    return is_mark (a) - is_mark (b);

  if (a->order != b->order)
    return a->order < b->order ? -1 : 1;

  if (a->serial != b->serial)
    return a->serial < b->serial ? -1 : 1;

  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;

  return strcmp (a->name, b->name);
}

static gpointer
copy_entry (gconstpointer former, gpointer unused)
{
  PierreFormerMember *copy = g_memdup2 (former, sizeof *copy);

  copy->name = g_strdup (copy->name);

  if (copy->state != NULL)
    g_variant_ref (copy->state);

  if (copy->former_members != NULL)
    g_ptr_array_ref (copy->former_members);

  return copy;
}

static void
free_entry (gpointer data)
{
  PierreFormerMember *former = data;

  g_free (former->name);
  g_clear_pointer (&former->state, g_variant_unref);
  g_clear_pointer (&former->former_members, g_ptr_array_unref);
  g_free (former);
}

static PierreFormerMembers *
ensure_table (PierreSchedule *schedule)
{
  if (schedule->former_members == NULL)
    {
      schedule->former_members = g_new0 (PierreFormerMembers, 1);
      schedule->former_members->by_name =
          g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_entry);
      schedule->former_members->sorted = g_tree_new (compare_entries);
    }

  return schedule->former_members;
}

static void
free_table (PierreFormerMembers *self)
{
  g_tree_unref (self->sorted);
  g_hash_table_unref (self->by_name);
  g_free (self);
}

static PierreFormerMember *
find (PierreFormerMembers *self, const char *name)
{
  return self != NULL ? g_hash_table_lookup (self->by_name, name) : NULL;
}

static void
drop (PierreFormerMembers *self, PierreFormerMember *former)
{
  self->n_marks -= is_mark (former);
  g_tree_remove (self->sorted, former);
  g_hash_table_remove (self->by_name, former->name);
}

/* Which of two entries with one name is kept. To use a name again drops its entry, so two meet only
 * if their members had the name at the same time, in different unnamed groups. That happens when a
 * page is built before the one that it replaces has ended. */
static gboolean
replaces (const PierreFormerMember *former, const PierreFormerMember *other)
{
  if (is_mark (other))
    return !is_mark (former) || former->rank < other->rank;

  return former->rank > other->rank;
}

static void
insert (PierreFormerMembers *self, const PierreFormerMember *former)
{
  PierreFormerMember *other = find (self, former->name);
  PierreFormerMember *copy;

  /* Two members with one name have ended together. A save from just before would have left both
   * out, so keep the state of neither. */
  if (other != NULL && !is_mark (other) && !is_mark (former) && other->ended_us == former->ended_us)
    {
      g_clear_pointer (&other->state, g_variant_unref);
      return;
    }

  if (other != NULL && !replaces (former, other))
    return;

  if (other != NULL)
    drop (self, other);

  copy = copy_entry (former, NULL);
  g_hash_table_insert (self->by_name, copy->name, copy);
  g_tree_insert (self->sorted, copy, NULL);
  self->n_marks += is_mark (copy);

  if (self->n_marks > PIERRE_MAX_MARKS)
    drop (self, g_tree_node_key (g_tree_node_last (self->sorted)));
}

/* The timeline whose save holds the named members of @self as its own, or NULL. */
static PierreSchedule *
get_sharer (const PierreSchedule *self)
{
  return self->owner->name == NULL ? self->owner->schedule : NULL;
}

static void
share (PierreSchedule *self, PierreFormerMember former)
{
  for (; get_sharer (self) != NULL; self = get_sharer (self))
    {
      former.order = is_mark (&former) ? 0 : pierre_seat_get_order (self->owner);
      insert (ensure_table (get_sharer (self)), &former);
    }
}

static void
add (PierreSchedule *self, PierreFormerMember former)
{
  insert (ensure_table (self), &former);
  share (self, former);
}

static gboolean
list_entry (gpointer former, gpointer unused, gpointer list)
{
  g_ptr_array_add (list, former);

  return FALSE;
}

static GPtrArray *
list_all (PierreSchedule *self)
{
  GPtrArray *list = g_ptr_array_new ();

  if (self->former_members != NULL)
    g_tree_foreach (self->former_members->sorted, list_entry, list);

  return list;
}

GPtrArray *
pierre_schedule_list_former_members (PierreSchedule *self, gboolean marks)
{
  GPtrArray *list = list_all (self);
  guint n_states = list->len - (self->former_members != NULL ? self->former_members->n_marks : 0);

  if (marks)
    return g_ptr_array_remove_range (list, 0, n_states);

  g_ptr_array_set_size (list, (int) n_states);

  return list;
}

guint64
pierre_seat_get_rank (const PierreSeat *self)
{
  return (guint64) self->added * PIERRE_MAX_MARKS;
}

void
pierre_schedule_add_mark (PierreSchedule *self, const char *name, guint64 rank)
{
  add (self, (PierreFormerMember){ .name = (char *) name, .rank = rank });
}

/* For a member that the app is about to cancel. @schedule gets the marks, unless it is NULL. The
 * timelines that are cancelled lose their own. */
void
pierre_seat_mark_cancelled (PierreSeat *self, PierreSchedule *schedule)
{
  if (self->name != NULL && schedule != NULL)
    pierre_schedule_add_mark (schedule, self->name, pierre_seat_get_rank (self));

  if (self->inner == NULL)
    return;

  for (PierreFormerMembers *own = self->inner->former_members; own != NULL && own->n_marks > 0;)
    drop (own, g_tree_node_key (g_tree_node_last (own->sorted)));

  for (PierreSeat *seat = pierre_schedule_get_first (self->inner); seat != NULL;
       seat = pierre_seat_get_next (seat))
    pierre_seat_mark_cancelled (seat, self->name == NULL ? schedule : NULL);
}

void
pierre_seat_keep_last_state (PierreSeat *self, GVariant *state)
{
  GSource *source = g_main_current_source ();
  PierreFormerMember former = {
    .name = self->name,
    .kind = pierre_seat_get_class (self)->kind,
    .state = state,
    .rank = pierre_seat_get_rank (self),
    .order = pierre_seat_get_order (self),
    .serial = pierre_next_serial (),
    .ended_us = source != NULL ? g_source_get_time (source) : 0,
  };

  if (self->inner != NULL)
    {
      g_autoptr (GPtrArray) list = pierre_schedule_list_former_members (self->inner, FALSE);

      former.former_members = g_ptr_array_copy (list, copy_entry, NULL);
      g_ptr_array_set_free_func (former.former_members, free_entry);
    }

  add (self->schedule, former);
  g_clear_pointer (&former.former_members, g_ptr_array_unref);
  g_variant_unref (state);
}

static void
forget_name (PierreSchedule *self, const char *name)
{
  for (; self != NULL; self = get_sharer (self))
    {
      PierreFormerMember *former = find (self->former_members, name);

      if (former != NULL)
        drop (self->former_members, former);
    }
}

static void
use_name (PierreSeat *seat, gpointer unused)
{
  forget_name (seat->schedule, seat->name);
}

/* Drops the copies of this entry from the timelines above, but no other entry of the same name. */
static void
unshare (PierreSchedule *self, const PierreFormerMember *former)
{
  while ((self = get_sharer (self)) != NULL)
    {
      PierreFormerMember *copy = find (self->former_members, former->name);

      if (copy != NULL && copy->rank == former->rank)
        drop (self->former_members, copy);
    }
}

void
pierre_seat_withdraw_former_members (PierreSeat *self)
{
  g_autoptr (GPtrArray) all = NULL;

  if (self->inner == NULL || self->inner->former_members == NULL)
    return;

  all = list_all (self->inner);

  for (guint i = 0; i < all->len; i++)
    unshare (self->inner, all->pdata[i]);
}

void
pierre_seat_bring_former_members (PierreSeat *self)
{
  g_autoptr (GPtrArray) all = NULL;

  pierre_seat_foreach_named (self, use_name, NULL);

  if (self->inner == NULL || self->inner->former_members == NULL)
    return;

  all = list_all (self->inner);

  for (guint i = 0; i < all->len; i++)
    {
      const PierreFormerMember *former = all->pdata[i];

      forget_name (get_sharer (self->inner), former->name);
      share (self->inner, *former);
    }
}

void
pierre_schedule_forget_former_members (PierreSchedule *self)
{
  pierre_seat_withdraw_former_members (self->owner);
  g_clear_pointer (&self->former_members, free_table);
}

/* NOLINTEND(misc-no-recursion) */

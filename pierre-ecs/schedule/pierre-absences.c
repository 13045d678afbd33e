/* SPDX-License-Identifier: MIT */

/* What a timeline remembers of the named members that have left it.
 *
 * An unnamed group has a save of its own, and is also part of the save of the timeline above it. So
 * each absence is copied to every timeline up to the nearest named one, and a save reads one table. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-engine-private.h"

struct _PierreAbsences
{
  GHashTable *by_name;
  GTree *sorted; /* with the marks last */
  guint n_marks;
};

static gboolean
is_mark (const PierreAbsence *absence)
{
  return absence->kind == NULL;
}

static int
compare_absences (gconstpointer first, gconstpointer second)
{
  const PierreAbsence *a = first, *b = second;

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
copy_absence (gconstpointer absence, gpointer unused)
{
  PierreAbsence *copy = g_memdup2 (absence, sizeof *copy);

  copy->name = g_strdup (copy->name);

  if (copy->state != NULL)
    g_variant_ref (copy->state);

  if (copy->absences != NULL)
    g_ptr_array_ref (copy->absences);

  return copy;
}

static void
free_absence (gpointer data)
{
  PierreAbsence *absence = data;

  g_free (absence->name);
  g_clear_pointer (&absence->state, g_variant_unref);
  g_clear_pointer (&absence->absences, g_ptr_array_unref);
  g_free (absence);
}

static PierreAbsences *
ensure_absences (PierreSchedule *schedule)
{
  if (schedule->absences == NULL)
    {
      schedule->absences = g_new0 (PierreAbsences, 1);
      schedule->absences->by_name =
          g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_absence);
      schedule->absences->sorted = g_tree_new (compare_absences);
    }

  return schedule->absences;
}

static void
free_absences (PierreAbsences *self)
{
  g_tree_unref (self->sorted);
  g_hash_table_unref (self->by_name);
  g_free (self);
}

static PierreAbsence *
find (PierreAbsences *self, const char *name)
{
  return self != NULL ? g_hash_table_lookup (self->by_name, name) : NULL;
}

static void
drop (PierreAbsences *self, PierreAbsence *absence)
{
  self->n_marks -= is_mark (absence);
  g_tree_remove (self->sorted, absence);
  g_hash_table_remove (self->by_name, absence->name);
}

/* To use a name drops its absence. So two meet only if their members had the name at once, in unnamed
 * groups, as when a page is built before the one that it replaces has ended. */
static gboolean
replaces (const PierreAbsence *absence, const PierreAbsence *other)
{
  if (is_mark (other))
    return !is_mark (absence) || absence->rank < other->rank;

  return absence->rank > other->rank;
}

static void
insert (PierreAbsences *self, const PierreAbsence *absence)
{
  PierreAbsence *other = find (self, absence->name);
  PierreAbsence *copy;

  /* A save from just before would have held neither. */
  if (other != NULL && !is_mark (other) && !is_mark (absence) &&
      other->ended_us == absence->ended_us)
    {
      g_clear_pointer (&other->state, g_variant_unref);
      return;
    }

  if (other != NULL && !replaces (absence, other))
    return;

  if (other != NULL)
    drop (self, other);

  copy = copy_absence (absence, NULL);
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
share (PierreSchedule *self, PierreAbsence absence)
{
  for (; get_sharer (self) != NULL; self = get_sharer (self))
    {
      absence.order = is_mark (&absence) ? 0 : pierre_seat_get_order (self->owner);
      insert (ensure_absences (get_sharer (self)), &absence);
    }
}

static void
add (PierreSchedule *self, PierreAbsence absence)
{
  insert (ensure_absences (self), &absence);
  share (self, absence);
}

static gboolean
list_absence (gpointer absence, gpointer unused, gpointer list)
{
  g_ptr_array_add (list, absence);

  return FALSE;
}

static GPtrArray *
list_all (PierreSchedule *self)
{
  GPtrArray *list = g_ptr_array_new ();

  if (self->absences != NULL)
    g_tree_foreach (self->absences->sorted, list_absence, list);

  return list;
}

GPtrArray *
pierre_schedule_list_absences (PierreSchedule *self, gboolean marks)
{
  GPtrArray *list = list_all (self);
  guint n_states = list->len - (self->absences != NULL ? self->absences->n_marks : 0);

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
  add (self, (PierreAbsence){ .name = (char *) name, .rank = rank });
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

  for (PierreAbsences *own = self->inner->absences; own != NULL && own->n_marks > 0;)
    drop (own, g_tree_node_key (g_tree_node_last (own->sorted)));

  for (PierreSeat *seat = pierre_schedule_get_first (self->inner); seat != NULL;
       seat = pierre_seat_get_next (seat))
    pierre_seat_mark_cancelled (seat, self->name == NULL ? schedule : NULL);
}

void
pierre_seat_keep_last_state (PierreSeat *self, GVariant *state)
{
  GSource *source = g_main_current_source ();
  PierreAbsence absence = {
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
      g_autoptr (GPtrArray) list = pierre_schedule_list_absences (self->inner, FALSE);

      absence.absences = g_ptr_array_copy (list, copy_absence, NULL);
      g_ptr_array_set_free_func (absence.absences, free_absence);
    }

  add (self->schedule, absence);
  g_clear_pointer (&absence.absences, g_ptr_array_unref);
  g_variant_unref (state);
}

static void
forget_name (PierreSchedule *self, const char *name)
{
  for (; self != NULL; self = get_sharer (self))
    {
      PierreAbsence *absence = find (self->absences, name);

      if (absence != NULL)
        drop (self->absences, absence);
    }
}

static void
use_name (PierreSeat *seat, gpointer unused)
{
  forget_name (seat->schedule, seat->name);
}

/* Only the copies of this very absence go. */
static void
unshare (PierreSchedule *self, const PierreAbsence *absence)
{
  while ((self = get_sharer (self)) != NULL)
    {
      PierreAbsence *copy = find (self->absences, absence->name);

      if (copy != NULL && copy->rank == absence->rank)
        drop (self->absences, copy);
    }
}

void
pierre_seat_withdraw_absences (PierreSeat *self)
{
  g_autoptr (GPtrArray) all = NULL;

  if (self->inner == NULL || self->inner->absences == NULL)
    return;

  all = list_all (self->inner);

  for (guint i = 0; i < all->len; i++)
    unshare (self->inner, all->pdata[i]);
}

void
pierre_seat_bring_absences (PierreSeat *self)
{
  g_autoptr (GPtrArray) all = NULL;

  pierre_seat_foreach_named (self, use_name, NULL);

  if (self->inner == NULL || self->inner->absences == NULL)
    return;

  all = list_all (self->inner);

  for (guint i = 0; i < all->len; i++)
    {
      const PierreAbsence *absence = all->pdata[i];

      forget_name (get_sharer (self->inner), absence->name);
      share (self->inner, *absence);
    }
}

void
pierre_schedule_forget_absences (PierreSchedule *self)
{
  pierre_seat_withdraw_absences (self->owner);
  g_clear_pointer (&self->absences, free_absences);
}

/* NOLINTEND(misc-no-recursion) */

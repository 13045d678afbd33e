/* SPDX-License-Identifier: MIT */

/* The members that a restore has cancelled. The app has made no call that would tell it to drop its
 * borrowed pointers, so the timeline that each was on, its home, keeps it alive. A later restore may
 * put it back. The home is object data, since most members never have one and should not pay for it. */

#include "pierre-engine-private.h"

static G_DEFINE_QUARK (PierreHome, home);

/* The schedule that a seat is on, or that has set it aside, or NULL. */
PierreSchedule *
pierre_seat_get_home (const PierreSeat *self)
{
  if (G_LIKELY (self->schedule != NULL || self->name == NULL))
    return self->schedule;

  return g_object_get_qdata (G_OBJECT (pierre_seat_get_member (self)), home_quark ());
}

/* For a named seat that has just left @self. */
void
pierre_schedule_set_aside (PierreSchedule *self, PierreSeat *seat)
{
  if (self->set_aside == NULL)
    self->set_aside = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_insert (self->set_aside, seat->name, seat);
  g_object_set_qdata (g_object_ref (G_OBJECT (pierre_seat_get_member (seat))), home_quark (), self);
}

PierreSeat *
pierre_schedule_find_set_aside (PierreSchedule *self, const char *name)
{
  return self->set_aside != NULL ? g_hash_table_lookup (self->set_aside, name) : NULL;
}

/* Returns a new list of the seats, in no order. */
GList *
pierre_schedule_list_set_aside (PierreSchedule *self)
{
  return self->set_aside != NULL ? g_hash_table_get_values (self->set_aside) : NULL;
}

/* Has the home of a seat let go of it. Returns the home's reference to the member, or NULL if that
 * was not set aside. */
PierreMember *
pierre_seat_release (PierreSeat *self)
{
  PierreSchedule *home = pierre_seat_get_home (self);

  if (G_LIKELY (home == self->schedule))
    return NULL;

  g_hash_table_remove (home->set_aside, self->name);
  g_object_set_qdata (G_OBJECT (pierre_seat_get_member (self)), home_quark (), NULL);

  if (g_hash_table_size (home->set_aside) == 0)
    g_clear_pointer (&home->set_aside, g_hash_table_unref);

  return pierre_seat_get_member (self);
}

/* SPDX-License-Identifier: MIT */

/* GObject searches its weak references one by one to remove one. So an owner gets a single weak
 * reference, and a list of its bonds, however many members it has. Both ends are object data, since
 * most members have no owner and should not pay for one. */

#include "pierre-engine-private.h"

typedef struct
{
  GList link; /* among the bonds of the owner; the data is the object */
  GObject *owner;
  void (*expire) (gpointer object);
} Bond;

static G_DEFINE_QUARK (PierreLifetimeBond, bond);
static G_DEFINE_QUARK (PierreLifetimeBonds, bonds);

static void
on_owner_disposed (gpointer data, GObject *owner)
{
  GQueue *bonds = data;

  while (bonds->head != NULL)
    {
      Bond bond = *(Bond *) bonds->head;

      pierre_lifetime_unbind (bond.link.data);
      bond.expire (bond.link.data);
    }

  g_object_set_qdata (owner, bonds_quark (), NULL);
  g_queue_free (bonds);
}

void
pierre_lifetime_bind (gpointer object, GObject *owner, void (*expire) (gpointer object))
{
  GQueue *bonds = g_object_get_qdata (owner, bonds_quark ());
  Bond *bond = g_new (Bond, 1);

  if (bonds == NULL)
    {
      bonds = g_queue_new ();
      g_object_set_qdata (owner, bonds_quark (), bonds);
      g_object_weak_ref (owner, on_owner_disposed, bonds);
    }

  *bond = (Bond){ .link.data = object, .owner = owner, .expire = expire };
  g_queue_push_tail_link (bonds, &bond->link);
  g_object_set_qdata (object, bond_quark (), bond);
}

void
pierre_lifetime_unbind (gpointer object)
{
  g_autofree Bond *bond = g_object_steal_qdata (object, bond_quark ());

  if (bond != NULL)
    g_queue_unlink (g_object_get_qdata (bond->owner, bonds_quark ()), &bond->link);
}

GObject *
pierre_lifetime_get_owner (gpointer object)
{
  Bond *bond = g_object_get_qdata (object, bond_quark ());

  return bond != NULL ? bond->owner : NULL;
}

/* SPDX-License-Identifier: MIT */

/* GObject searches its weak references one by one to remove one. So an owner gets a single weak
 * reference, and a list of its ties, however many members it has. Both ends are object data, since
 * most members have no owner and should not pay for one. */

#include "pierre-lifetime-private.h"

typedef struct
{
  GList link; /* among the ties of the owner; the data is the object */
  GObject *owner;
  void (*expire) (gpointer object);
} Tie;

static G_DEFINE_QUARK (PierreLifetimeTie, tie);
static G_DEFINE_QUARK (PierreLifetimeTies, ties);

static void
on_owner_disposed (gpointer data, GObject *owner)
{
  GQueue *ties = data;

  while (ties->head != NULL)
    {
      Tie tie = *(Tie *) ties->head;

      pierre_lifetime_untie (tie.link.data);
      tie.expire (tie.link.data);
    }

  g_object_set_qdata (owner, ties_quark (), NULL);
  g_queue_free (ties);
}

void
pierre_lifetime_tie (gpointer object, GObject *owner, void (*expire) (gpointer object))
{
  GQueue *ties = g_object_get_qdata (owner, ties_quark ());
  Tie *tie = g_new (Tie, 1);

  if (ties == NULL)
    {
      ties = g_queue_new ();
      g_object_set_qdata (owner, ties_quark (), ties);
      g_object_weak_ref (owner, on_owner_disposed, ties);
    }

  *tie = (Tie){ .link.data = object, .owner = owner, .expire = expire };
  g_queue_push_tail_link (ties, &tie->link);
  g_object_set_qdata (object, tie_quark (), tie);
}

void
pierre_lifetime_untie (gpointer object)
{
  g_autofree Tie *tie = g_object_steal_qdata (object, tie_quark ());

  if (tie != NULL)
    g_queue_unlink (g_object_get_qdata (tie->owner, ties_quark ()), &tie->link);
}

GObject *
pierre_lifetime_get_owner (gpointer object)
{
  Tie *tie = g_object_get_qdata (object, tie_quark ());

  return tie != NULL ? tie->owner : NULL;
}

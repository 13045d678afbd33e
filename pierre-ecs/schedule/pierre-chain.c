/* SPDX-License-Identifier: MIT */

/* Stops handlers that keep starting timers of zero length from looping for ever.
 *
 * A visit that makes a member due at the very same instant is a link, and all the members that
 * descend from one first link share a chain. An advance runs at most 10,000 links of each chain,
 * and leaves the rest for the next. Any number of short, unrelated chains are left alone. */

#include "pierre-engine-private.h"

struct _PierreChain
{
  guint advance;
  guint links; /* in that advance */
};

/* The current visit has made @seat due at once. */
void
pierre_chain_extend (PierreSchedule *root, PierreSeat *seat)
{
  PierreRoot *current = pierre_schedule_edit_root (root);

  if (current->chain == NULL)
    current->chain = g_rc_box_new0 (PierreChain);

  if (current->chain->advance != root->advance)
    *current->chain = (PierreChain){ root->advance, 0 };

  current->chain->links += !current->linked;
  current->linked = TRUE;

  pierre_chain_clear (&seat->chain);
  seat->chain = g_rc_box_acquire (current->chain);
}

/* Makes the chain of @seat the current one. Returns FALSE if it has had all its links for this
 * advance, and the visit must wait. */
gboolean
pierre_chain_begin_visit (PierreSchedule *root, PierreSeat *seat)
{
  PierreRoot *current = pierre_schedule_edit_root (root);

  current->linked = FALSE;

  /* A member that was put in a group before that was added belongs to the group's chain. */
  for (PierreSeat *group = seat->schedule->owner; seat->chain == NULL && group->schedule != NULL;
       group = group->schedule->owner)
    if (group->chain != NULL)
      seat->chain = g_rc_box_acquire (group->chain);

  if (seat->chain != NULL && seat->chain->advance == root->advance &&
      seat->chain->links >= PIERRE_MAX_EMITS)
    return FALSE;

  pierre_chain_clear (&current->chain);
  current->chain = g_steal_pointer (&seat->chain);

  return TRUE;
}

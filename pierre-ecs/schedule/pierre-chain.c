/* SPDX-License-Identifier: MIT */

#include "pierre-chain-private.h"

struct _PierreChain
{
  guint advance;
  guint links; /* in that advance */
};

/* The current visit has made @seat due at once. */
void
pierre_chain_extend (PierreSchedule *root, PierreSeat *seat)
{
  if (root->chain == NULL)
    root->chain = g_rc_box_new0 (PierreChain);

  if (root->chain->advance != root->advance)
    *root->chain = (PierreChain){ root->advance, 0 };

  root->chain->links += !root->linked;
  root->linked = TRUE;

  pierre_chain_clear (&seat->chain);
  seat->chain = g_rc_box_acquire (root->chain);
}

gboolean
pierre_chain_take_up (PierreSchedule *root, PierreSeat *seat)
{
  /* A group that was filled before it was added carries the chain for its members. */
  for (PierreSeat *group = seat->schedule->owner; seat->chain == NULL && group->schedule != NULL;
       group = group->schedule->owner)
    if (group->chain != NULL)
      seat->chain = g_rc_box_acquire (group->chain);

  if (seat->chain != NULL && seat->chain->advance == root->advance &&
      seat->chain->links >= PIERRE_MAX_EMITS)
    return FALSE;

  pierre_chain_clear (&root->chain);
  root->chain = g_steal_pointer (&seat->chain);

  return TRUE;
}

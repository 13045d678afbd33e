/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-seat-private.h"

G_BEGIN_DECLS

/* A visit that makes a member due at the very same instant is a link, and the members that descend
 * from one first link share a chain. Counting the links of each chain cuts a loop of handlers that
 * never lets time pass, yet leaves any number of unrelated short ones alone. */

void pierre_chain_extend (PierreSchedule *root, PierreSeat *seat);
gboolean pierre_chain_take_up (PierreSchedule *root, PierreSeat *seat);

static inline void
pierre_chain_clear (PierreChain **chain)
{
  g_clear_pointer (chain, g_rc_box_release);
}

/* Makes the chain of @seat the current one. Returns FALSE if it has had all its links for this
 * advance, and the visit must wait. Most visits have no chain before or after. */
static inline gboolean
pierre_chain_begin_visit (PierreSchedule *root, PierreSeat *seat)
{
  root->linked = FALSE;

  return (seat->schedule == root && seat->chain == NULL && root->chain == NULL) ||
         pierre_chain_take_up (root, seat);
}

G_END_DECLS

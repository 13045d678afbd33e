/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-seat-private.h"

G_BEGIN_DECLS

/* A visit that makes a member due at the very same instant is a link, and the members that descend
 * from one first link share a chain. Counting the links of each chain cuts a loop of handlers that
 * never lets time pass, yet leaves any number of unrelated short ones alone. */

void pierre_chain_extend (PierreSchedule *root, PierreSeat *seat);
gboolean pierre_chain_begin_visit (PierreSchedule *root, PierreSeat *seat);

static inline void
pierre_chain_clear (PierreChain **chain)
{
  g_clear_pointer (chain, g_rc_box_release);
}

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

typedef struct
{
  guint64 order;
  gpointer item; /* or NULL once it is removed */
  gpointer extra;
} PierreLineupEntry;

/* A copy of an ordered set as an array, in which a reader can look ahead. Adding and removing move no
 * entry, so they may happen in the middle of a reading. All zeroes is an empty lineup. */
typedef struct
{
  GArray *entries; /* or NULL */
  guint n_removed;
  gboolean incomplete; /* it could not take an item, and must be filled afresh */
} PierreLineup;

static inline guint
pierre_lineup_get_length (const PierreLineup *self)
{
  return self->entries != NULL ? self->entries->len : 0;
}

/* Beyond the end, it returns an entry with no item. */
static inline PierreLineupEntry
pierre_lineup_get (const PierreLineup *self, guint index)
{
  return index < pierre_lineup_get_length (self)
             ? g_array_index (self->entries, PierreLineupEntry, index)
             : (PierreLineupEntry){ 0 };
}

void pierre_lineup_add (PierreLineup *self, PierreLineupEntry entry);
void pierre_lineup_remove (PierreLineup *self, guint64 order);
gboolean pierre_lineup_tidy (PierreLineup *self);
void pierre_lineup_clear (PierreLineup *self);

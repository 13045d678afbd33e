/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

typedef struct
{
  guint64 order;
  gpointer item; /* or NULL once it is removed */
  gpointer extra;
} PierreOrderedArrayEntry;

/* A copy of an ordered set as an array, in which a reader can look ahead. Adding and removing move
 * no entry, so they may happen in the middle of a reading. All zeroes is an empty one. */
typedef struct
{
  GArray *entries; /* or NULL */
  guint n_removed;
  gboolean incomplete; /* it could not take an item, and must be filled afresh */
} PierreOrderedArray;

static inline guint
pierre_ordered_array_get_length (const PierreOrderedArray *self)
{
  return self->entries != NULL ? self->entries->len : 0;
}

/* Beyond the end, it returns an entry with no item. */
static inline PierreOrderedArrayEntry
pierre_ordered_array_get (const PierreOrderedArray *self, guint index)
{
  return index < pierre_ordered_array_get_length (self)
             ? g_array_index (self->entries, PierreOrderedArrayEntry, index)
             : (PierreOrderedArrayEntry){ 0 };
}

void pierre_ordered_array_add (PierreOrderedArray *self, PierreOrderedArrayEntry entry);
void pierre_ordered_array_remove (PierreOrderedArray *self, guint64 order);
gboolean pierre_ordered_array_tidy (PierreOrderedArray *self);
void pierre_ordered_array_clear (PierreOrderedArray *self);

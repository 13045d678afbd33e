/* SPDX-License-Identifier: MIT */

#include "pierre-ordered-array-private.h"

/* While nobody calls pierre_ordered_array_tidy(), the array may have a gap for each item, and this
 * many more. */
#define SPARE_GAPS 64

static inline PierreOrderedArrayEntry *
get_entry (const PierreOrderedArray *self, guint index)
{
  return &g_array_index (self->entries, PierreOrderedArrayEntry, index);
}

void
pierre_ordered_array_add (PierreOrderedArray *self, PierreOrderedArrayEntry entry)
{
  guint length = pierre_ordered_array_get_length (self);

  self->incomplete |= self->n_removed > length / 2 + SPARE_GAPS ||
                      (length > 0 && get_entry (self, length - 1)->order >= entry.order);

  if (self->incomplete)
    return;

  if (self->entries == NULL)
    self->entries = g_array_new (FALSE, FALSE, sizeof entry);

  g_array_append_val (self->entries, entry);
}

static int
compare_orders (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const PierreOrderedArrayEntry *) a)->order;
  guint64 second = ((const PierreOrderedArrayEntry *) b)->order;

  return (first > second) - (first < second);
}

void
pierre_ordered_array_remove (PierreOrderedArray *self, guint64 order)
{
  guint index;

  if (self->entries == NULL ||
      !g_array_binary_search (self->entries, &(PierreOrderedArrayEntry){ order }, compare_orders,
                              &index))
    return;

  self->n_removed += get_entry (self, index)->item != NULL;
  get_entry (self, index)->item = NULL;
}

/* Closes the gaps. Returns FALSE if the array was incomplete, and is now empty. */
gboolean
pierre_ordered_array_tidy (PierreOrderedArray *self)
{
  guint n_kept = 0;

  if (self->incomplete)
    {
      pierre_ordered_array_clear (self);
      return FALSE;
    }

  if (self->n_removed == 0)
    return TRUE;

  for (guint i = 0; i < self->entries->len; i++)
    if (get_entry (self, i)->item != NULL)
      *get_entry (self, n_kept++) = *get_entry (self, i);

  g_array_set_size (self->entries, n_kept);
  self->n_removed = 0;

  return TRUE;
}

void
pierre_ordered_array_clear (PierreOrderedArray *self)
{
  g_clear_pointer (&self->entries, g_array_unref);
  *self = (PierreOrderedArray){ 0 };
}

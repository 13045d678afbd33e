/* SPDX-License-Identifier: MIT */

#include "pierre-heap-private.h"

static inline void
put (GArray *heap, guint index, PierreHeapEntry entry)
{
  *pierre_heap_get (heap, index) = entry;
  *entry.item = index;
}

/* Moves a hole up or down to where @entry belongs, and fills it. */
static void
fill (GArray *heap, guint hole, PierreHeapEntry entry)
{
  for (; hole > 0 && entry.key < pierre_heap_get (heap, (hole - 1) / 2)->key; hole = (hole - 1) / 2)
    put (heap, hole, *pierre_heap_get (heap, (hole - 1) / 2));

  for (guint child = 2 * hole + 1; child < heap->len; hole = child, child = 2 * hole + 1)
    {
      child += child + 1 < heap->len &&
               pierre_heap_get (heap, child + 1)->key < pierre_heap_get (heap, child)->key;

      if (entry.key <= pierre_heap_get (heap, child)->key)
        break;

      put (heap, hole, *pierre_heap_get (heap, child));
    }

  put (heap, hole, entry);
}

void
pierre_heap_add (GArray *heap, guint *item, double key)
{
  PierreHeapEntry entry = { key };

  entry.item = item;
  g_array_append_val (heap, entry);
  fill (heap, heap->len - 1, entry);
}

void
pierre_heap_remove (GArray *heap, const guint *item)
{
  PierreHeapEntry last = *pierre_heap_get (heap, heap->len - 1);

  g_array_set_size (heap, heap->len - 1);

  if (last.item != item)
    fill (heap, *item, last);
}

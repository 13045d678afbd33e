/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* A heap is an array of these, with the lowest key first. The item points to a field of the
 * caller's own struct, where the heap keeps the entry's index up to date. */
typedef struct
{
  double key;
  guint *item;
} PierreHeapEntry;

#define pierre_heap_new() g_array_new (FALSE, FALSE, sizeof (PierreHeapEntry))

static inline PierreHeapEntry *
pierre_heap_get (GArray *heap, guint index)
{
  return &g_array_index (heap, PierreHeapEntry, index);
}

void pierre_heap_add (GArray *heap, guint *item, double key);
void pierre_heap_remove (GArray *heap, const guint *item);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"

#define PIERRE_CACHE_LINE 64 /* bytes */

/* Lives inside whatever is queued. It is in one queue, or in none. */
typedef struct _PierreEntry PierreEntry;
struct _PierreEntry
{
  PierreTime due;
  guint64 order; /* breaks ties */

  /*< private >*/
  PierreEntry **link; /* the pointer to this entry, while it is in the wheel */
  union
  {
    PierreEntry *next; /* while it is in the wheel */
    gsize heap_index;  /* otherwise; 0 if it is nowhere */
  };
};

/* Hands out entries by due time. Those less than a nanosecond apart are tied, and come by order.
 * All zeroes is an empty queue. */
typedef struct
{
  PierreEntry **heap; /* counts from 1 */
  gsize heap_length;
  gsize heap_capacity;

  PierreEntry **wheel;
  gint64 next_slot;        /* slots before it have been emptied into the heap */
  gint64 end_slot;         /* slots from it on are empty */
  PierreEntry *prefetched; /* in the wheel, and on its way into the processor's cache */

  /* The latest tie: entries due from its start to its end count as due at its start. */
  PierreTime tie_start;
  PierreTime tie_end;
} PierreQueue;

gboolean pierre_entry_is_due_at (const PierreEntry *entry, PierreTime time);

void pierre_queue_push (PierreQueue *self, PierreEntry *entry);
PierreEntry *pierre_queue_pop (PierreQueue *self, PierreTime until);
PierreEntry *pierre_queue_peek (PierreQueue *self);
PierreEntry *pierre_queue_peek_tie (PierreQueue *self);
void pierre_queue_unlink (PierreQueue *self, PierreEntry *entry);
void pierre_queue_clear (PierreQueue *self);

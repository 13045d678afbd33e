/* SPDX-License-Identifier: MIT */

#pragma once

#include "tick/pierre-time-private.h"

G_BEGIN_DECLS

/* Lives inside whatever is queued. It is in one place at a time: a queue, a list, or nowhere. */
typedef struct _PierreEntry PierreEntry;
struct _PierreEntry
{
  PierreTime due;
  guint64 order; /* breaks ties */

  /*< private >*/
  PierreEntry *next;
  PierreEntry **link; /* the pointer to this entry, while it is on a list */
  gsize heap_index;
};

/* Hands out entries by due time. Those less than a nanosecond apart are tied, and come by order.
 * All zeroes is an empty queue. */
typedef struct
{
  PierreEntry **heap; /* counts from 1 */
  gsize heap_length;
  gsize heap_capacity;

  PierreEntry **wheel;
  gsize n_parked;
  gint64 next_slot; /* slots before it have been emptied into the heap */

  /* The latest tie: entries due from its start to its end count as due at its start. */
  PierreTime tie_start;
  PierreTime tie_end;
} PierreQueue;

void pierre_list_add (PierreEntry **list, PierreEntry *entry);

gboolean pierre_entry_is_queued (const PierreEntry *entry);

void pierre_queue_push (PierreQueue *self, PierreEntry *entry);
PierreEntry *pierre_queue_pop (PierreQueue *self, PierreTime until);
void pierre_queue_unlink (PierreQueue *self, PierreEntry *entry);
void pierre_queue_drain (PierreQueue *self, PierreEntry **list);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#include "pierre-queue-private.h"

/* A binary heap decides the order. To keep it shallow, a timing wheel parks what falls due in the
 * next eight seconds, unsorted and in constant time, and hands over one slot at a time. What is
 * further off goes straight to the heap, so nothing is looked at before it is due. */

#define SLOT_MS 2
#define N_SLOTS 4096

/* A smaller heap is not worth the memory of a wheel. */
#define WHEEL_THRESHOLD 32

#define NOT_QUEUED 0
#define PARKED G_MAXSIZE

void
pierre_list_add (PierreEntry **list, PierreEntry *entry)
{
  entry->next = *list;
  entry->link = list;

  if (entry->next != NULL)
    entry->next->link = &entry->next;

  *list = entry;
}

static void
list_remove (PierreEntry *entry)
{
  *entry->link = entry->next;

  if (entry->next != NULL)
    entry->next->link = entry->link;

  entry->link = NULL;
}

gboolean
pierre_entry_is_queued (const PierreEntry *entry)
{
  return entry->heap_index != NOT_QUEUED;
}

static inline gboolean
comes_before (const PierreEntry *a, const PierreEntry *b)
{
  return pierre_time_equal (a->due, b->due) ? a->order < b->order
                                            : pierre_time_less (a->due, b->due);
}

static inline void
heap_put (PierreQueue *self, gsize index, PierreEntry *entry)
{
  self->heap[index] = entry;
  entry->heap_index = index;
}

static void
heap_sift_up (PierreQueue *self, gsize hole, PierreEntry *entry)
{
  for (; hole > 1 && comes_before (entry, self->heap[hole / 2]); hole /= 2)
    heap_put (self, hole, self->heap[hole / 2]);

  heap_put (self, hole, entry);
}

static void
heap_add (PierreQueue *self, PierreEntry *entry)
{
  if (++self->heap_length >= self->heap_capacity)
    {
      self->heap_capacity = 2 * self->heap_length;
      self->heap = g_renew (PierreEntry *, self->heap, self->heap_capacity);
    }

  heap_sift_up (self, self->heap_length, entry);
}

/* The hole sinks to the bottom, and the last entry, which seldom belongs far above, fills it. */
static void
heap_remove (PierreQueue *self, gsize hole)
{
  PierreEntry *last = self->heap[self->heap_length--];

  if (hole > self->heap_length)
    return;

  for (gsize child = 2 * hole; child <= self->heap_length; child = 2 * hole)
    {
      if (child < self->heap_length)
        child += comes_before (self->heap[child + 1], self->heap[child]);

      heap_put (self, hole, self->heap[child]);
      hole = child;
    }

  heap_sift_up (self, hole, last);
}

static inline gint64
slot_of (PierreTime time)
{
  return time.whole / SLOT_MS;
}

static inline PierreEntry **
get_slot (PierreQueue *self, gint64 slot)
{
  return &self->wheel[(guint64) slot % N_SLOTS];
}

static void
open_next_slot (PierreQueue *self)
{
  PierreEntry *entry = g_steal_pointer (get_slot (self, self->next_slot++));

  for (; entry != NULL; entry = entry->next)
    {
      entry->link = NULL;
      self->n_parked--;
      heap_add (self, entry);
    }
}

/* Whatever is due before this time is reached by @until, and no later than the first of the heap. */
static inline PierreTime
get_horizon (PierreQueue *self, PierreTime until)
{
  PierreTime first = self->heap_length > 0 ? pierre_time_min (self->heap[1]->due, until) : until;

  return pierre_time_add (first, PIERRE_TIME_NANOSECOND);
}

/* Moves the whole tie to one due time, which leaves the heap to sort it by order. The tied entries
 * are a subtree at the top; the walk goes through it parents first. */
static void
gather_tie (PierreQueue *self)
{
  gsize index = 2;

  while (index > 1)
    {
      PierreEntry *entry = index <= self->heap_length ? self->heap[index] : NULL;

      if (entry != NULL && pierre_time_less (entry->due, self->tie_end))
        {
          entry->due = self->tie_start;
          heap_sift_up (self, index, entry);
          index *= 2;
          continue;
        }

      while (index % 2 == 1 && index > 1)
        index /= 2;

      index += index > 1;
    }
}

void
pierre_queue_push (PierreQueue *self, PierreEntry *entry)
{
  gint64 slot;

  if (pierre_time_less (entry->due, self->tie_end))
    entry->due = pierre_time_min (entry->due, self->tie_start);

  if (G_UNLIKELY (self->wheel == NULL && self->heap_length >= WHEEL_THRESHOLD))
    self->wheel = g_new0 (PierreEntry *, N_SLOTS);

  slot = slot_of (entry->due);

  if (self->wheel == NULL || slot < self->next_slot || slot >= self->next_slot + N_SLOTS)
    {
      heap_add (self, entry);
      return;
    }

  pierre_list_add (get_slot (self, slot), entry);
  entry->heap_index = PARKED;
  self->n_parked++;
}

/* Takes out the first entry, if @until has reached it. */
PierreEntry *
pierre_queue_pop (PierreQueue *self, PierreTime until)
{
  PierreTime horizon = get_horizon (self, until);
  PierreEntry *first;

  while (self->n_parked > 0 && self->next_slot <= slot_of (horizon))
    {
      open_next_slot (self);
      horizon = get_horizon (self, until);
    }

  self->next_slot = MAX (self->next_slot, slot_of (horizon) + 1);

  if (self->heap_length == 0 || !pierre_time_less (self->heap[1]->due, horizon))
    return NULL;

  if (!pierre_time_less (self->heap[1]->due, self->tie_end))
    {
      self->tie_start = self->heap[1]->due;
      self->tie_end = horizon;
      gather_tie (self);
    }

  first = self->heap[1];
  heap_remove (self, 1);
  first->heap_index = NOT_QUEUED;

  return first;
}

/* Takes @entry out of the queue, or off the list that it is on. */
void
pierre_queue_unlink (PierreQueue *self, PierreEntry *entry)
{
  if (entry->link != NULL)
    list_remove (entry);

  if (entry->heap_index == PARKED)
    self->n_parked--;
  else if (entry->heap_index != NOT_QUEUED)
    heap_remove (self, entry->heap_index);

  entry->heap_index = NOT_QUEUED;
}

static void
move_to_list (PierreQueue *self, PierreEntry *entry, PierreEntry **list)
{
  pierre_queue_unlink (self, entry);
  pierre_list_add (list, entry);
}

/* Moves every entry to @list, and frees the memory of the queue. */
void
pierre_queue_drain (PierreQueue *self, PierreEntry **list)
{
  while (self->heap_length > 0)
    move_to_list (self, self->heap[self->heap_length], list);

  for (gsize slot = 0; self->n_parked > 0; slot++)
    while (self->wheel[slot] != NULL)
      move_to_list (self, self->wheel[slot], list);

  g_clear_pointer (&self->heap, g_free);
  g_clear_pointer (&self->wheel, g_free);
  self->heap_capacity = 0;
}

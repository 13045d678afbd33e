/* SPDX-License-Identifier: MIT */

#include "pierre-queue-private.h"

/* A binary heap decides the order. To keep it shallow, a timing wheel parks what falls due in the
 * next eight seconds, unsorted and in constant time, and hands over one slot at a time. What is
 * further off goes straight to the heap, so nothing is looked at before it is due. */

#define SLOT_MS 4
#define N_SLOTS 2048

/* A smaller heap is not worth the memory of a wheel. */
#define WHEEL_THRESHOLD 32

#define SPARE_HEAP_CAPACITY 1024

#define PREFETCH_RANGE 8 /* slots */
#define MEMBER_LINES 4   /* how many of them a member takes, from its entry on */

static void
list_add (PierreEntry **list, PierreEntry *entry)
{
  entry->next = *list;
  entry->link = list;

  if (entry->next != NULL)
    entry->next->link = &entry->next;

  *list = entry;
}

/* For a @time that the queue has come to. */
gboolean
pierre_entry_is_due_at (const PierreEntry *entry, PierreTime time)
{
  return entry->link == NULL && entry->heap_index != 0 && pierre_time_equal (entry->due, time);
}

/* Without branches, which a heap would mispredict half of the time. */
static inline gboolean
comes_before (const PierreEntry *a, const PierreEntry *b)
{
  PierreTime lead = pierre_time_subtract (a->due, b->due);

  return (lead.whole < 0) | (((lead.whole | (gint64) lead.fraction) == 0) & (a->order < b->order));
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
heap_resize (PierreQueue *self)
{
  self->heap_capacity = 2 * (self->heap_length + 1);
  self->heap = g_renew (PierreEntry *, self->heap, self->heap_capacity);
}

static void
heap_add (PierreQueue *self, PierreEntry *entry)
{
  if (G_UNLIKELY (++self->heap_length >= self->heap_capacity))
    heap_resize (self);

  heap_sift_up (self, self->heap_length, entry);
}

/* The hole sinks to the bottom, and the last entry, which seldom belongs far above, fills it. */
static void
heap_remove (PierreQueue *self, gsize hole)
{
  PierreEntry *last = self->heap[self->heap_length];

  self->heap[hole]->heap_index = 0;
  self->heap_length--;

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

/* Members lie all over memory, and waiting for them costs more than ordering them. So while one
 * slot is handed out, each call has one entry of the next slot fetched, along with the member
 * around it. */
static inline void
prefetch_next (PierreQueue *self, PierreEntry *entry)
{
  self->prefetched = entry;

#ifdef __GNUC__
  for (int line = 0; line < MEMBER_LINES && entry != NULL; line++)
    __builtin_prefetch ((const char *) entry + (gsize) line * PIERRE_CACHE_LINE);
#endif
}

static void
open_next_slot (PierreQueue *self)
{
  PierreEntry *next = g_steal_pointer (get_slot (self, self->next_slot++));
  gint64 ahead = self->next_slot;

  while (*get_slot (self, ahead) == NULL && ahead < self->next_slot + PREFETCH_RANGE)
    ahead++;

  prefetch_next (self, *get_slot (self, ahead));

  while (next != NULL)
    {
      PierreEntry *entry = next;

      next = entry->next;
      entry->link = NULL;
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

static inline gboolean
is_tied (const PierreQueue *self, gsize index)
{
  return index <= self->heap_length && pierre_time_less (self->heap[index]->due, self->tie_end);
}

/* Moves the whole tie to one due time, which leaves the heap to sort it by order. The tied entries
 * are a subtree at the top; the walk goes through it parents first. */
static void
gather_tie (PierreQueue *self)
{
  gsize index = 2;

  while (index > 1)
    {
      if (is_tied (self, index))
        {
          self->heap[index]->due = self->tie_start;
          heap_sift_up (self, index, self->heap[index]);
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

  list_add (get_slot (self, slot), entry);
  self->end_slot = MAX (self->end_slot, slot + 1);
}

/* Empties into the heap every slot that may hold the first entry, and returns the horizon. */
static inline PierreTime
open_slots (PierreQueue *self, PierreTime until)
{
  PierreTime horizon = get_horizon (self, until);

  while (self->next_slot < self->end_slot && self->next_slot <= slot_of (horizon))
    {
      if (*get_slot (self, self->next_slot) == NULL)
        {
          self->next_slot++;
          continue;
        }

      open_next_slot (self);
      horizon = get_horizon (self, until);
    }

  return horizon;
}

static inline PierreEntry *
get_first_of_tie (PierreQueue *self, PierreTime horizon)
{
  if (!pierre_time_equal (self->heap[1]->due, self->tie_start) ||
      !pierre_time_less (self->tie_start, self->tie_end))
    {
      self->tie_start = self->heap[1]->due;
      self->tie_end = horizon;

      if (is_tied (self, 2) || is_tied (self, 3))
        gather_tie (self);
    }

  return self->heap[1];
}

/* Takes out the first entry, if @until has reached it. */
PierreEntry *
pierre_queue_pop (PierreQueue *self, PierreTime until)
{
  PierreTime horizon;
  PierreEntry *first;

  if (self->prefetched != NULL)
    prefetch_next (self, self->prefetched->next);

  horizon = open_slots (self, until);
  self->next_slot = MAX (self->next_slot, slot_of (horizon) + 1);

  if (G_UNLIKELY (self->heap_capacity > SPARE_HEAP_CAPACITY + 8 * self->heap_length))
    heap_resize (self);

  if (self->heap_length == 0 || !pierre_time_less (self->heap[1]->due, horizon))
    return NULL;

  first = get_first_of_tie (self, horizon);
  heap_remove (self, 1);

  return first;
}

/* Finds the entry with the earliest due time. Another that is tied with it may come out first. */
PierreEntry *
pierre_queue_peek (PierreQueue *self)
{
  open_slots (self, PIERRE_TIME_MAX_TOTAL);

  return self->heap_length > 0 ? self->heap[1] : NULL;
}

/* Finds the very entry that comes out next, which costs a look at all those tied with it. The queue
 * is not empty. */
PierreEntry *
pierre_queue_peek_tie (PierreQueue *self)
{
  return get_first_of_tie (self, open_slots (self, PIERRE_TIME_MAX_TOTAL));
}

/* Takes @entry out of the queue, if it is in it. */
void
pierre_queue_unlink (PierreQueue *self, PierreEntry *entry)
{
  if (entry->link == NULL)
    {
      if (entry->heap_index != 0)
        heap_remove (self, entry->heap_index);

      return;
    }

  if (entry == self->prefetched)
    self->prefetched = NULL;

  *entry->link = entry->next;

  if (entry->next != NULL)
    entry->next->link = entry->link;

  entry->link = NULL;
  entry->heap_index = 0;
}

/* Frees the memory of a queue that has no entries. It can still be used. */
void
pierre_queue_clear (PierreQueue *self)
{
  g_clear_pointer (&self->heap, g_free);
  g_clear_pointer (&self->wheel, g_free);
  self->heap_capacity = 0;
  self->end_slot = self->next_slot;
}

/* SPDX-License-Identifier: MIT */

#include "pierre-countdown-queue-private.h"

/* Time is cut into slots, and a timing wheel has a bag for each slot of the next eight seconds.
 * Most countdowns go into a bag and come out with all of it, unsorted and in constant time. A
 * binary heap has the rest: those further off, those of a slot that has partly passed, and the very
 * first. */

#define SLOT_BITS 2 /* 4 ms */
#define N_SLOTS 2048

/* A smaller heap is not worth the memory of a wheel. */
#define WHEEL_THRESHOLD 256

/* A bag of this capacity keeps its memory when it empties. */
#define SMALL_BAG 32
#define FIRST_CAPACITY 4

typedef enum
{
  PLACE_UNUSED,
  PLACE_HEAP,
  PLACE_WHEEL,
  PLACE_ASIDE,
} Place;

/* Bags */

G_NO_INLINE static void
bag_resize (PierreBag *bag, guint32 capacity)
{
  bag->indices = g_renew (guint32, bag->indices, capacity);
  bag->capacity = capacity;
}

static inline void
bag_reserve (PierreBag *bag, guint32 extra)
{
  if (G_UNLIKELY (bag->length + extra > bag->capacity))
    bag_resize (bag, MAX (bag->length + extra, MAX (2 * bag->capacity, FIRST_CAPACITY)));
}

static inline void
bag_truncate (PierreBag *bag, guint32 length)
{
  bag->length = length;

  if (G_UNLIKELY (bag->capacity > SMALL_BAG && length < bag->capacity / 4))
    bag_resize (bag, 2 * length);
}

static inline void
bag_put (PierreCountdownQueue *self, PierreBag *bag, guint32 position, guint32 index)
{
  bag->indices[position] = index;
  self->countdowns[index].position = position;
}

static inline void
bag_add (PierreCountdownQueue *self, PierreBag *bag, guint32 index)
{
  bag_reserve (bag, 1);
  bag_put (self, bag, bag->length++, index);
}

static void
bag_remove (PierreCountdownQueue *self, PierreBag *bag, guint32 position)
{
  bag_put (self, bag, position, bag->indices[bag->length - 1]);
  bag_truncate (bag, bag->length - 1);
}

/* The heap */

static inline PierreTime
get_deadline (const PierreCountdownQueue *self, guint32 index)
{
  return self->countdowns[index].deadline;
}

static inline gboolean
is_earlier (const PierreCountdownQueue *self, guint32 a, guint32 b)
{
  return pierre_time_less (get_deadline (self, a), get_deadline (self, b));
}

static inline void
heap_sift_up (PierreCountdownQueue *self, guint32 hole, guint32 index)
{
  PierreBag *heap = &self->heap;

  for (; hole > 0 && is_earlier (self, index, heap->indices[(hole - 1) / 2]); hole = (hole - 1) / 2)
    bag_put (self, heap, hole, heap->indices[(hole - 1) / 2]);

  bag_put (self, heap, hole, index);
}

G_NO_INLINE static void
heap_add (PierreCountdownQueue *self, guint32 index)
{
  self->countdowns[index].place = PLACE_HEAP;
  bag_reserve (&self->heap, 1);
  heap_sift_up (self, self->heap.length++, index);

  if (G_UNLIKELY (self->wheel == NULL && self->heap.length >= WHEEL_THRESHOLD))
    self->wheel = g_new0 (PierreBag, N_SLOTS);
}

/* The hole sinks to the bottom, and the last countdown, which seldom belongs far above, fills
 * it. */
static void
heap_remove (PierreCountdownQueue *self, guint32 hole)
{
  PierreBag *heap = &self->heap;
  guint32 last = --heap->length;

  if (hole == last)
    return;

  for (guint32 child = 2 * hole + 1; child < last; child = 2 * hole + 1)
    {
      if (child + 1 < last)
        child += is_earlier (self, heap->indices[child + 1], heap->indices[child]);

      bag_put (self, heap, hole, heap->indices[child]);
      hole = child;
    }

  heap_sift_up (self, hole, heap->indices[last]);
}

/* The wheel */

static inline gint64
slot_of (PierreTime time)
{
  return time.whole >> SLOT_BITS;
}

static inline PierreBag *
get_bag (PierreCountdownQueue *self, gint64 slot)
{
  return &self->wheel[(guint64) slot % N_SLOTS];
}

static inline gboolean
wheel_has_room_for (const PierreCountdownQueue *self, gint64 slot)
{
  return self->wheel != NULL && slot > self->present_slot && slot <= self->present_slot + N_SLOTS;
}

static inline void
wheel_add (PierreCountdownQueue *self, gint64 slot, guint32 index)
{
  self->first_slot = self->n_in_wheel++ > 0 ? MIN (self->first_slot, slot) : slot;
  self->countdowns[index].place = PLACE_WHEEL;
  bag_add (self, get_bag (self, slot), index);
}

/* Returns the first bag that is not empty, or NULL if there is none up to @last_slot. */
static inline PierreBag *
find_first_bag (PierreCountdownQueue *self, gint64 last_slot)
{
  for (; self->n_in_wheel > 0 && self->first_slot <= last_slot; self->first_slot++)
    if (get_bag (self, self->first_slot)->length > 0)
      return get_bag (self, self->first_slot);

  return NULL;
}

static inline void
empty_first_bag (PierreCountdownQueue *self, PierreBag *bag)
{
  self->n_in_wheel -= bag->length;
  self->first_slot++;
  bag_truncate (bag, 0);
}

/* The queue */

/* Returns the index of a new, loose countdown for the caller to fill in. The others may move in
 * memory. */
guint32
pierre_countdown_queue_create (PierreCountdownQueue *self)
{
  guint32 index = self->first_unused;

  if (self->n_unused > 0)
    {
      self->first_unused = self->countdowns[index].position;
      self->n_unused--;
      return index;
    }

  /* They are most of a set's memory, so they grow by only a quarter. */
  if (self->length == self->capacity)
    {
      self->capacity += self->capacity / 4 + 2;
      self->countdowns = g_renew (PierreCountdown, self->countdowns, self->capacity);
    }

  return self->length++;
}

/* For a loose countdown. */
void
pierre_countdown_queue_destroy (PierreCountdownQueue *self, guint32 index)
{
  self->countdowns[index].place = PLACE_UNUSED;
  self->countdowns[index].position = self->first_unused;
  self->first_unused = index;
  self->n_unused++;
}

/* For an @index below the length, while no countdown is loose. */
gboolean
pierre_countdown_queue_exists (const PierreCountdownQueue *self, guint32 index)
{
  return self->countdowns[index].place != PLACE_UNUSED;
}

/* Queues a loose countdown by its deadline. */
void
pierre_countdown_queue_push (PierreCountdownQueue *self, guint32 index)
{
  gint64 slot = slot_of (get_deadline (self, index));

  if (wheel_has_room_for (self, slot))
    wheel_add (self, slot, index);
  else
    heap_add (self, index);
}

/* Sets a loose countdown aside, where only pierre_countdown_queue_take_aside() finds it. */
void
pierre_countdown_queue_set_aside (PierreCountdownQueue *self, guint32 index)
{
  self->countdowns[index].place = PLACE_ASIDE;
  bag_add (self, &self->aside, index);
}

/* For a countdown that is queued or set aside. */
void
pierre_countdown_queue_loosen (PierreCountdownQueue *self, guint32 index)
{
  const PierreCountdown *countdown = &self->countdowns[index];

  switch (countdown->place)
    {
    case PLACE_WHEEL:
      bag_remove (self, get_bag (self, slot_of (countdown->deadline)), countdown->position);
      self->n_in_wheel--;
      break;
    case PLACE_HEAP:
      heap_remove (self, countdown->position);
      break;
    case PLACE_ASIDE:
      bag_remove (self, &self->aside, countdown->position);
      break;
    default:
      g_assert_not_reached ();
    }
}

/* Returns the earliest deadline of those that are queued, or PIERRE_NO_DEADLINE. */
PierreTime
pierre_countdown_queue_find_first (PierreCountdownQueue *self)
{
  PierreBag *heap = &self->heap;
  PierreBag *bag = find_first_bag (
      self, heap->length > 0 ? slot_of (get_deadline (self, heap->indices[0])) : G_MAXINT64);

  if (bag != NULL)
    {
      for (guint32 i = 0; i < bag->length; i++)
        heap_add (self, bag->indices[i]);

      empty_first_bag (self, bag);
    }

  return heap->length > 0 ? get_deadline (self, heap->indices[0]) : PIERRE_NO_DEADLINE;
}

static inline gboolean
is_due (const PierreCountdownQueue *self, guint32 index, PierreTime horizon)
{
  return pierre_time_less (get_deadline (self, index), horizon);
}

static inline void
take_indices (PierreCountdownQueue *self, const guint32 *indices, guint32 length)
{
  bag_reserve (&self->taken, length);
  memcpy (self->taken.indices + self->taken.length, indices, length * sizeof *indices);
  self->taken.length += length;
}

static void
take_from_heap (PierreCountdownQueue *self, PierreTime horizon)
{
  PierreBag *heap = &self->heap;
  guint32 old_length = heap->length;

  /* Often the whole heap is due, and what is at its end can simply be cut off. */
  while (heap->length > 0 && is_due (self, heap->indices[heap->length - 1], horizon))
    heap->length--;

  if (heap->length < old_length)
    take_indices (self, heap->indices + heap->length, old_length - heap->length);

  while (heap->length > 0 && is_due (self, heap->indices[0], horizon))
    {
      take_indices (self, heap->indices, 1);
      heap_remove (self, 0);
    }
}

/* Loosens every queued countdown that is due before @horizon, and perhaps some that nearly are.
 * Returns them in no order, in a bag that lasts until the next are taken. */
const PierreBag *
pierre_countdown_queue_take (PierreCountdownQueue *self, PierreTime horizon)
{
  PierreBag *bag;

  self->taken.length = 0;
  self->present_slot = slot_of (horizon);
  take_from_heap (self, horizon);

  while ((bag = find_first_bag (self, self->present_slot)) != NULL)
    {
      take_indices (self, bag->indices, bag->length);
      empty_first_bag (self, bag);
    }

  return &self->taken;
}

/* Loosens every countdown that was set aside, and returns them likewise. */
const PierreBag *
pierre_countdown_queue_take_aside (PierreCountdownQueue *self)
{
  self->taken.length = 0;

  if (self->aside.length > 0)
    take_indices (self, self->aside.indices, self->aside.length);

  self->aside.length = 0;

  return &self->taken;
}

/* Destroys every countdown, and frees the memory. The present stays where it is. */
void
pierre_countdown_queue_clear (PierreCountdownQueue *self)
{
  for (guint slot = 0; self->wheel != NULL && slot < N_SLOTS; slot++)
    g_free (self->wheel[slot].indices);

  g_free (self->wheel);
  g_free (self->heap.indices);
  g_free (self->aside.indices);
  g_free (self->taken.indices);
  g_free (self->countdowns);

  *self = (PierreCountdownQueue){ .present_slot = self->present_slot };
}

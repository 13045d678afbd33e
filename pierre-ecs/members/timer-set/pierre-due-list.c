/* SPDX-License-Identifier: MIT */

#include "pierre-due-list-private.h"

/* A bucket sort: it deals the items into buckets of equal width, which leaves few in each, and an
 * insertion sort does the rest. A crowded bucket is dealt again. Each dealing narrows the range of
 * deadlines by a factor of at least MAX_CROWD, so the time is linear whatever they are. */

#define MAX_CROWD 24
#define MAX_BUCKETS 32768

static inline gboolean
comes_before (const PierreDue *a, const PierreDue *b)
{
  PierreTime lead = pierre_time_subtract (a->deadline, b->deadline);

  if (G_UNLIKELY (pierre_time_equal (lead, PIERRE_TIME_ZERO)))
    return a->order < b->order;

  return lead.whole < 0;
}

static gboolean
is_sorted (const PierreDue *items, gsize length)
{
  for (gsize i = 1; i < length; i++)
    if (comes_before (&items[i], &items[i - 1]))
      return FALSE;

  return TRUE;
}

/* Sorts @from into @to, which may be the same array. */
static void
insertion_sort (const PierreDue *from, PierreDue *to, gsize length)
{
  for (gsize i = 0; i < length; i++)
    {
      PierreDue item = from[i];
      PierreDue *hole = &to[i];

      for (; hole > to && comes_before (&item, hole - 1); hole--)
        hole[0] = hole[-1];

      *hole = item;
    }
}

/* For a time that is not negative. It is quicker than pierre_time_to_ms(), and only 0 gives 0. */
static inline double
to_double (PierreTime time)
{
  return (double) time.whole +
         (double) (gint64) (time.fraction >> 1 | (time.fraction & 1)) * 0x1p-63;
}

/* Chooses a bucket for each item, or returns FALSE if all have the same deadline. */
static gboolean
spread_by_deadline (PierreDue *items, gsize length, guint n_buckets)
{
  PierreTime first = items[0].deadline, last = first;
  double scale;

  for (gsize i = 1; i < length; i++)
    {
      first = pierre_time_min (items[i].deadline, first);
      last = pierre_time_max (last, items[i].deadline);
    }

  if (pierre_time_equal (first, last))
    return FALSE;

  scale = (n_buckets - 0.5) / to_double (pierre_time_subtract (last, first));

  for (gsize i = 0; i < length; i++)
    items[i].bucket =
        (guint32) (to_double (pierre_time_subtract (items[i].deadline, first)) * scale);

  return TRUE;
}

/* Likewise, for items that differ only in their order. */
static void
spread_by_order (PierreDue *items, gsize length, guint n_buckets)
{
  guint64 first = items[0].order, last = first;
  double scale;

  for (gsize i = 1; i < length; i++)
    {
      first = MIN (first, items[i].order);
      last = MAX (last, items[i].order);
    }

  scale = (n_buckets - 0.5) / (double) (last - first);

  for (gsize i = 0; i < length; i++)
    items[i].bucket = (guint32) ((double) (items[i].order - first) * scale);
}

/* Copies @from into @to, bucket by bucket, and returns whether any is crowded. */
static gboolean
deal (const PierreDue *from, PierreDue *to, gsize length, guint n_buckets)
{
  g_autofree gsize *places = g_new0 (gsize, n_buckets + 1);
  gboolean crowded = FALSE;

  /* Each bucket begins after all the items of those before it. */
  for (gsize i = 0; i < length; i++)
    crowded |= ++places[from[i].bucket + 1] > MAX_CROWD;

  for (guint bucket = 1; bucket < n_buckets; bucket++)
    places[bucket] += places[bucket - 1];

  for (gsize i = 0; i < length; i++)
    to[places[from[i].bucket]++] = from[i];

  return crowded;
}

static gsize
count_first_bucket (const PierreDue *items, gsize length)
{
  gsize size = 1;

  while (size < length && items[size].bucket == items[0].bucket)
    size++;

  return size;
}

/* Sorts by deadline and then by order, and leaves equal items as they are. It overwrites @spare. */
static void
sort (PierreDue *items, PierreDue *spare, gsize length) /* NOLINT(misc-no-recursion) */
{
  guint n_buckets = (guint) MIN (2 * length, MAX_BUCKETS);
  gboolean crowded;

  if (length <= MAX_CROWD)
    {
      insertion_sort (items, items, length);
      return;
    }

  if (is_sorted (items, length))
    return;

  if (!spread_by_deadline (items, length, n_buckets))
    spread_by_order (items, length, n_buckets);

  crowded = deal (items, spare, length, n_buckets);

  for (gsize start = 0, size; crowded && start < length; start += size)
    {
      size = count_first_bucket (spare + start, length - start);

      if (size > MAX_CROWD)
        sort (spare + start, items + start, size);
    }

  insertion_sort (spare, items, length);
}

static inline gboolean
is_tied (const PierreDue *first, const PierreDue *later)
{
  return pierre_time_is_reached_by (later->deadline, first->deadline);
}

/* Puts the tie that begins at @first in order, and returns its last item. */
static PierreDue *
order_tie (PierreDue *first, const PierreDue *end, PierreDue *spare)
{
  PierreDue *last = first;
  gboolean moved = FALSE;

  while (last + 1 < end && is_tied (first, last + 1))
    {
      last++;
      moved |= !pierre_time_equal (last->deadline, first->deadline);
      last->deadline = first->deadline;
    }

  if (moved)
    sort (first, spare, last + 1 - first);

  return last;
}

/* Sorts by deadline. Those less than a nanosecond after an earlier one are tied with it, as on a
 * timeline: they take its deadline, and come by order. */
void
pierre_due_list_sort (PierreDueList *self)
{
  PierreDue *end, *spare;

  if (self->length < 2)
    return;

  end = self->items + self->length;
  spare = self->items + self->capacity;
  sort (self->items, spare, self->length);

  for (PierreDue *item = self->items; item + 1 < end; item++)
    if (G_UNLIKELY (is_tied (item, item + 1)))
      item = order_tie (item, end, spare);
}

/* The second half of the memory is spare room for sorting. */
void
pierre_due_list_grow (PierreDueList *self)
{
  self->capacity = MAX (2 * self->capacity, 2);
  self->items = g_renew (PierreDue, self->items, 2 * self->capacity);
}

void
pierre_due_list_clear (PierreDueList *self)
{
  g_free (self->items);
  *self = (PierreDueList){ 0 };
}

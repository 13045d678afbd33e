/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"

/* One time that a timer of a timer set fell due. */
typedef struct
{
  PierreTime deadline;
  guint64 order; /* in which the timer was started */
  guint32 id;

  /*< private >*/
  guint32 bucket;
} PierreDue;

/* All zeroes is an empty list. */
typedef struct
{
  PierreDue *items;
  gsize length;
  gsize capacity;
} PierreDueList;

void pierre_due_list_grow (PierreDueList *self);
void pierre_due_list_sort (PierreDueList *self);
void pierre_due_list_clear (PierreDueList *self);

static inline void
pierre_due_list_add (PierreDueList *self, PierreTime deadline, guint64 order, guint32 id)
{
  if (G_UNLIKELY (self->length == self->capacity))
    pierre_due_list_grow (self);

  self->items[self->length++] = (PierreDue){ deadline, order, id, 0 };
}

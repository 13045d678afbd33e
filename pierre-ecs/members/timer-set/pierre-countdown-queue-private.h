/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"

/* The period of a countdown that does not repeat. */
#define PIERRE_NO_PERIOD (-1.0)

/* Later than any deadline. */
#define PIERRE_NO_DEADLINE ((PierreTime){ G_MAXINT64 / 4 * 3, 0 })

/* One timer of a timer set. */
typedef struct
{
  PierreTime deadline;
  double period_ms;
  guint64 order; /* in which it was started, which breaks ties */
  guint32 id;

  guint32 tick;      /* the last tick in which it fell due */
  guint16 times_due; /* in that tick */

  /*< private >*/
  guint16 place;    /* which part of the queue it is in */
  guint32 position; /* in that part */
} PierreCountdown;

/* Indices of countdowns, in a growing array. */
typedef struct
{
  guint32 *indices;
  guint32 length;
  guint32 capacity;
} PierreBag;

/* Stores countdowns, and finds those that are due. All zeroes is an empty queue.
 *
 * A countdown is known by its index, which it keeps from its creation until it is destroyed. In
 * between it is queued, aside, or loose. Its deadline may change only while it is loose. */
typedef struct
{
  PierreCountdown *countdowns;
  guint32 length; /* including the unused ones */
  guint32 capacity;
  guint32 n_unused;
  guint32 first_unused; /* whose position is the index of the next */

  PierreBag heap;
  PierreBag aside;
  PierreBag taken;

  PierreBag *wheel;
  guint32 n_in_wheel;
  gint64 present_slot; /* the wheel is for the slots after this one */
  gint64 first_slot;   /* those before this one are empty */
} PierreCountdownQueue;

guint32 pierre_countdown_queue_create (PierreCountdownQueue *self);
void pierre_countdown_queue_destroy (PierreCountdownQueue *self, guint32 index);
gboolean pierre_countdown_queue_exists (const PierreCountdownQueue *self, guint32 index);

void pierre_countdown_queue_push (PierreCountdownQueue *self, guint32 index);
void pierre_countdown_queue_set_aside (PierreCountdownQueue *self, guint32 index);
void pierre_countdown_queue_loosen (PierreCountdownQueue *self, guint32 index);

PierreTime pierre_countdown_queue_find_first (PierreCountdownQueue *self);
const PierreBag *pierre_countdown_queue_take (PierreCountdownQueue *self, PierreTime horizon);
const PierreBag *pierre_countdown_queue_take_aside (PierreCountdownQueue *self);

void pierre_countdown_queue_clear (PierreCountdownQueue *self);

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* What asked for a frame. That decides what its time means, and what limits its steps. */
typedef enum
{
  PIERRE_FRAME_FROM_SOURCE, /* real time, under the step cap and the step budget */
  PIERRE_FRAME_ADVANCE,     /* real time, under the step cap */
  PIERRE_FRAME_RUN_FOR,     /* game time, with no limit */
  PIERRE_FRAME_STEP_ONCE,   /* no time, and one step */
} PierreFrameCause;

typedef struct
{
  PierreFrameCause cause;
  double ms;
} PierreFrameRequest;

/* The frames whose time a game loop has yet to cut into steps, oldest first. There is more than one
 * only after a restore. */
typedef struct
{
  GArray *requests;
  guint first; /* those before it are done; a save can list too many to shift each time */
} PierreFrameQueue;

void pierre_frame_queue_init (PierreFrameQueue *self);
void pierre_frame_queue_clear (PierreFrameQueue *self);

static inline guint
pierre_frame_queue_get_length (const PierreFrameQueue *self)
{
  return self->requests->len - self->first;
}

void pierre_frame_queue_push (PierreFrameQueue *self, PierreFrameRequest request);
void pierre_frame_queue_push_all (PierreFrameQueue *self, const PierreFrameQueue *other);
void pierre_frame_queue_remove_all (PierreFrameQueue *self);

/* For a queue that is not empty. */
PierreFrameRequest pierre_frame_queue_pop_oldest (PierreFrameQueue *self);
PierreFrameRequest pierre_frame_queue_pop_newest (PierreFrameQueue *self);

/* As saved state, of type a(sd). An empty queue is NULL, and any other a floating variant. */
GVariant *pierre_frame_queue_write (const PierreFrameQueue *self);
gboolean pierre_frame_queue_read (PierreFrameQueue *self, GVariant *list);

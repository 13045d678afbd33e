/* SPDX-License-Identifier: MIT */

#pragma once

#include <gio/gio.h>

#define PIERRE_TYPE_WAIT (pierre_wait_get_type ())

/* One call of a wait_async(), and then its result.
 *
 * A holder, which knows when the wait is over, has a reference to it until it ends or releases it.
 * Up to then the wait does not keep its source object alive. */
G_DECLARE_FINAL_TYPE (PierreWait, pierre_wait, PIERRE, WAIT, GObject)

typedef enum
{
  PIERRE_WAIT_OVER,
  PIERRE_WAIT_CANCELLED,
  PIERRE_WAIT_REFUSED,
} PierreWaitOutcome;

typedef struct
{
  /* The wait is ending by itself. The holder is to forget it, and drop its reference. */
  void (*forget) (gpointer holder, PierreWait *wait);
  /* Whether the wait may never be over, as things stand. */
  gboolean (*is_hopeless) (gpointer holder);
} PierreWaitHolder;

PierreWait *pierre_wait_new (gpointer source_object,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
void pierre_wait_begin (PierreWait *self, const PierreWaitHolder *funcs, gpointer holder);
void pierre_wait_release (PierreWait *self);

/* These two release it, and take over the holder's reference. */
void pierre_wait_end (PierreWait *self);
void pierre_wait_end_from_idle (PierreWait *self, PierreWaitOutcome outcome);

gboolean pierre_wait_finish (PierreWait *self, GError **error);

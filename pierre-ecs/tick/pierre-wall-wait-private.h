/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-alarm-private.h"
#include "pierre-tick-source.h"

/* Each is called with a reference held. */
typedef struct
{
  void (*wake) (PierreTickSource *source);

  /* A test clock has come or gone: the source is to wait for its next time, and not tick for the jump. */
  void (*realign) (PierreTickSource *source);
} PierreWallWaitFuncs;

/* How a source waits for the wall clock. It is woken when that reaches a deadline, and early if the
 * clock is set, the machine has been suspended or the local time zone changes. It is never woken
 * from a main loop nested in its own handlers, but shortly after they return.
 *
 * This is a part of the source, and all zeros at first. */
typedef struct
{
  PierreTickSource *source;
  const PierreWallWaitFuncs *funcs;
  gboolean waking;
  PierreAlarm *alarm; /* while the source is running */
  GList link;         /* among all that are running */
} PierreWallWait;

void pierre_wall_wait_start (PierreWallWait *self,
                             PierreTickSource *source,
                             const PierreWallWaitFuncs *funcs);
void pierre_wall_wait_stop (PierreWallWait *self);
void pierre_wall_wait_until (PierreWallWait *self, gint64 at_us);

void pierre_wall_waits_realign (GMainContext *context);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-check-private.h"
#include "base/pierre-clock-private.h"
#include "base/pierre-description-private.h"
#include "base/pierre-time-private.h"
#include "pierre-tick-source.h"

/* How far a source with a fixed interval has come. The time that it has run unpaused is what its ticks
 * carried, plus what it dropped, plus what it has waited. A tick counts as carried in its own handlers. */
typedef struct
{
  double length_ms;
  gboolean paused;
  PierreTime dropped;
  PierreTime waited; /* for its next tick; a stop keeps this, and the next start drops it */
} PierreInterval;

/* What a source of the library's is told beyond its vfuncs. Any function may be NULL. */
typedef struct
{
  void (*disposed) (PierreTickSource *self);          /* perhaps while it is running */
  void (*stopped_again) (PierreTickSource *self);     /* while it was not running */
  void (*min_delta_changed) (PierreTickSource *self); /* other than by a start or a stop */

  /* Adds what keeps it from ticking, other than being stopped. */
  void (*explain) (PierreTickSource *self, PierreDescription *description);

  /* For a source with a fixed interval. After keep_waited(), its next start drops nothing. */
  PierreInterval (*read_interval) (PierreTickSource *self);
  void (*keep_waited) (PierreTickSource *self);

  /* Its first tick after a start also carries the time that it had waited before the stop. */
  gboolean waits_across_stops;

  PierreClock clock; /* the monotonic one, or GLib's if no test clock is to time its ticks */
} PierreSourceHooks;

PIERRE_INTERNAL
void pierre_tick_source_init_self_ticking (PierreTickSource *self, PierreSourceHooks hooks);

GMainContext *pierre_tick_source_get_context (PierreTickSource *self);
GMainContext *pierre_tick_source_get_clock_context (PierreTickSource *self);
gint64 pierre_tick_source_read_us (PierreTickSource *self);

/* Adds all that keeps @self from ticking. @role is what it is to the member, such as "loop". */
void pierre_tick_source_explain (PierreTickSource *self,
                                 const char *role,
                                 PierreDescription *description);

/* What a user of a source, which is a loop or a runner, wants of it. */
typedef enum
{
  PIERRE_SOURCE_NOT_NEEDED,   /* the user is stopped */
  PIERRE_SOURCE_NEEDED_LATER, /* it is paused */
  PIERRE_SOURCE_NEEDED_NOW,
} PierreSourceNeed;

void pierre_tick_source_set_need (PierreTickSource *self,
                                  PierreSourceNeed *need,
                                  PierreSourceNeed new_need,
                                  GMainContext *context);
gboolean pierre_tick_source_is_resting (PierreTickSource *self);

/* A user that has no use for short ticks can let its source sleep. */
void pierre_tick_source_set_min_delta_ms (PierreTickSource *self, double min_delta_ms);
PIERRE_INTERNAL
double pierre_tick_source_get_min_delta_ms (PierreTickSource *self);

/* The tick that is being emitted, or else the latest. */
typedef struct
{
  guint serial; /* changes with each tick, and unlike the tick number is never restored */
  double delta_ms;
  gboolean is_real_time; /* it is variable, and carries the time since the one before */

  gint64 at_us;           /* when the last variable tick came, or a start if that was later */
  gint64 before_stops_us; /* how long the source has run since that tick, up to its last stop */
} PierreLastTick;

const PierreLastTick *pierre_tick_source_get_last_tick (PierreTickSource *self);

/* What a source has waited for its next tick. The interval is all zeroes if it has none. */
PierreInterval pierre_tick_source_read_interval (PierreTickSource *self);
void pierre_tick_source_keep_waited (PierreTickSource *self);
gboolean pierre_tick_source_keeps_wait (PierreTickSource *self);
gint64 pierre_tick_source_measure_waited_us (PierreTickSource *self);

PIERRE_INTERNAL
gboolean pierre_tick_source_is_emitting (PierreTickSource *self);
void pierre_tick_source_emit_unchecked (PierreTickSource *self,
                                        PierreTickKind kind,
                                        double delta_ms);
void pierre_tick_source_set_tick_number (PierreTickSource *self, gint64 tick_number);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-countdown-queue-private.h"
#include "pierre-due-list-private.h"
#include "pierre-id-map-private.h"

/* The most that one report lists beyond the first of each countdown. */
#define PIERRE_MAX_REPEATS 4000000

/* The rules of a timer set. All zeroes is an empty one at time 0. */
typedef struct
{
  PierreTime now;
  guint32 tick; /* counts the ticks that ended in a report, and may wrap */
  guint64 n_started;
  guint n_repeats; /* in this tick */

  PierreIdMap ids;
  PierreCountdownQueue queue;
  PierreDueList due; /* in this tick */

  /* To search that list at each stop would take quadratic time. So this has each id that was stopped,
   * with how long the list was then, and the list is weeded later. */
  PierreIdMap stopped;
} PierreCountdowns;

/* What fell due in one tick, in order. All zeroes is an empty report. */
typedef struct
{
  guint32 *ids;
  double *late_ms; /* to be freed; the ids are in the same block */
  gsize length;
} PierreReport;

/* With @skip, a repeating countdown is listed once in a tick, and passes over its other periods. */
void pierre_countdowns_begin_tick (PierreCountdowns *self, gboolean skip);
void pierre_countdowns_move_to (PierreCountdowns *self, PierreTime now, gboolean skip);
PierreReport pierre_countdowns_end_tick (PierreCountdowns *self, PierreTime now, gboolean skip);

PierreTime pierre_countdowns_start (PierreCountdowns *self,
                                    guint32 id,
                                    double wait_ms,
                                    double period_ms);
void pierre_countdowns_add (PierreCountdowns *self, const PierreCountdown *countdown);
PierreTime pierre_countdowns_stop (PierreCountdowns *self, guint32 id);
void pierre_countdowns_stop_all (PierreCountdowns *self);
void pierre_countdowns_withdraw_stopped (PierreCountdowns *self);

const PierreCountdown *pierre_countdowns_lookup (const PierreCountdowns *self, guint32 id);
gboolean pierre_countdowns_repeat_by (const PierreCountdowns *self, PierreTime time);
guint pierre_countdowns_get_times_due (const PierreCountdowns *self,
                                       const PierreCountdown *countdown);
guint pierre_countdown_get_max_times_due (const PierreCountdown *countdown);

void pierre_countdowns_clear (PierreCountdowns *self, PierreTime now);

/* pierre-countdowns-state.c */

void pierre_countdowns_save (PierreCountdowns *self, GVariantBuilder *builder);
gboolean pierre_countdowns_load (PierreCountdowns *self, GVariant *state, GError **error);

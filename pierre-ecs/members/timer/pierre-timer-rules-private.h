/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"
#include "pierre-timer.h"

typedef enum
{
  PIERRE_TIMER_COUNTING,
  PIERRE_TIMER_AT_ZERO, /* until the next tick */
  PIERRE_TIMER_FINISHED,
} PierreTimerPhase;

/* A countdown. Times are the timer's own. */
typedef struct
{
  double duration_ms;
  PierreTime deadline; /* or, while it is not counting, the remaining time itself */
  guint8 mode;         /* PierreTimerMode */
  guint8 phase;        /* PierreTimerPhase */
  guint8 capped;       /* a repeating zero duration has had its timeout in this tick */
} PierreTimerRules;

PierreTime pierre_timer_rules_get_remaining (const PierreTimerRules *self, PierreTime now);
double pierre_timer_rules_get_fraction (const PierreTimerRules *self, double remaining_ms);
gboolean pierre_timer_rules_is_due (const PierreTimerRules *self, PierreTime now);

void pierre_timer_rules_count_from (PierreTimerRules *self, PierreTime now, PierreTime remaining);
void pierre_timer_rules_finish (PierreTimerRules *self);
void pierre_timer_rules_set_duration (PierreTimerRules *self, PierreTime now, double duration_ms);

void pierre_timer_rules_begin_tick (PierreTimerRules *self, PierreTime now);
guint pierre_timer_rules_run_out (PierreTimerRules *self, PierreTime now, gboolean all_periods);

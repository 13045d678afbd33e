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

  /* The next remaining time at which progress is to be notified, or negative if there is none. That
   * is a multiple of notify_every_ms, or the start of a new period. */
  double notify_every_ms;
  PierreTime next_notification;

  /* A repeating timer that is changed while it is overdue first goes on to its present period. It
   * still owes one timeout for so many periods, of which the first ended at that time. */
  PierreTime overdue_since;
  guint n_overdue;

  guint8 mode;          /* PierreTimerMode */
  guint8 phase;         /* PierreTimerPhase */
  guint8 done_for_tick; /* a repeating zero duration has had its timeout in this tick */
} PierreTimerRules;

#define PIERRE_NO_NOTIFICATION ((PierreTime){ -1, 0 })

static inline PierreTime
pierre_timer_rules_get_timeout_due (const PierreTimerRules *self)
{
  return self->n_overdue > 0 ? self->overdue_since : self->deadline;
}

PierreTime pierre_timer_rules_get_remaining (const PierreTimerRules *self, PierreTime now);
double pierre_timer_rules_read_ms (const PierreTimerRules *self, PierreTime now);
double pierre_timer_rules_get_fraction (const PierreTimerRules *self, double remaining_ms);
gboolean pierre_timer_rules_is_past_period (const PierreTimerRules *self, PierreTime now);
gboolean pierre_timer_rules_is_due (const PierreTimerRules *self, PierreTime now);

void pierre_timer_rules_count_from (PierreTimerRules *self, PierreTime now, PierreTime remaining);
void pierre_timer_rules_enter_period (PierreTimerRules *self, PierreTime now);
void pierre_timer_rules_finish (PierreTimerRules *self);
void pierre_timer_rules_set_duration (PierreTimerRules *self, PierreTime now, double duration_ms);
void pierre_timer_rules_set_mode (PierreTimerRules *self, PierreTime now, PierreTimerMode mode);

PierreTime pierre_timer_rules_get_next_due (const PierreTimerRules *self);
gboolean pierre_timer_rules_is_notification_due (const PierreTimerRules *self, PierreTime now);
void pierre_timer_rules_pass_notifications (PierreTimerRules *self, PierreTime now);
gboolean pierre_timer_rules_skip_to_last_notification (PierreTimerRules *self, PierreTime end);
double pierre_timer_rules_count_notifications (const PierreTimerRules *self,
                                               PierreTime now,
                                               PierreTime end);

void pierre_timer_rules_begin_tick (PierreTimerRules *self, PierreTime now);
guint pierre_timer_rules_run_out (PierreTimerRules *self, PierreTime now, gboolean all_periods);

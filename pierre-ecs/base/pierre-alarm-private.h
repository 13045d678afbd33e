/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-check-private.h"
#include "pierre-clock-private.h"

#define PIERRE_POLL_INTERVAL_US (G_TIME_SPAN_SECOND / 60)

/* Calls a function from a main context when one of its clocks reaches a deadline.
 *
 * An alarm rings once for each time that it is set, and never early. The exception is an alarm on
 * the wall clock: while it is set, it also rings if that clock has been set, or the machine
 * suspended, since the alarm was made or last rang.
 *
 * It wakes the main loop once for a deadline, and never while it is unset. It does not ring in a
 * main loop nested in its own ring, though other alarms do. However slow the rings are, drawing and
 * idle callbacks get their turn.
 *
 * Any thread may call these functions, and so may a ring. */
typedef struct _PierreAlarm PierreAlarm;

typedef void (*PierreAlarmFunc) (gpointer data);

PIERRE_INTERNAL
PierreAlarm *pierre_alarm_new (GMainContext *context,
                               PierreClock clock,
                               PierreAlarmFunc ring,
                               gpointer data);
PierreAlarm *pierre_alarm_new_on_timeouts (GMainContext *context,
                                           PierreAlarmFunc ring,
                                           gpointer data);
PIERRE_INTERNAL
void pierre_alarm_free (PierreAlarm *self);

PIERRE_INTERNAL
void pierre_alarm_set (PierreAlarm *self, gint64 at_us);
void pierre_alarm_unset (PierreAlarm *self);
void pierre_alarm_snooze (PierreAlarm *self);
void pierre_alarm_call_before_sleep (PierreAlarm *self, PierreAlarmFunc func);
gint64 pierre_alarm_get_next_poll_us (PierreAlarm *self, gint64 now_us);

void pierre_alarms_count_jump (GMainContext *context);
gboolean pierre_alarms_ring_due (GMainContext *context);
gboolean pierre_alarms_run_other_sources (GMainContext *context);
void pierre_alarms_follow_new_clocks (GMainContext *context);
gint64 pierre_alarms_get_wait_us (GMainContext *context);

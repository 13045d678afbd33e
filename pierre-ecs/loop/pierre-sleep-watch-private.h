/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-alarm-private.h"

/* Measures how long the machine is suspended, in suspends of a second or more, and calls a function
 * from a main context as it wakes from one. Only Linux has the clocks for that. */
typedef struct
{
  PierreAlarm *alarm;
  GMainContext *context; /* which the alarm holds */
  PierreAlarmFunc woke;
  gpointer data;

  gint64 total_us; /* since the machine started, as last seen */
  gint64 slept_us; /* that has been seen, and not yet taken */
} PierreSleepWatch;

void pierre_sleep_watch_start (PierreSleepWatch *self,
                               GMainContext *context,
                               PierreAlarmFunc woke,
                               gpointer data);
void pierre_sleep_watch_stop (PierreSleepWatch *self);
gint64 pierre_sleep_watch_take_us (PierreSleepWatch *self);

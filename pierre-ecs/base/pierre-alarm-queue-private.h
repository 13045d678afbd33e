/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-clock-private.h"

/* The order in which the alarms of a main context ring. On each clock they wait by deadline, and
 * those that are due form one line. */
typedef struct
{
  GMainContext *context; /* whose clocks they go by */
  GTree *waiting[PIERRE_N_CLOCKS];
  GTree *line;

  guint64 n_entries_made;
  guint64 next_ticket;
  guint64 first_valid_ticket;
} PierreAlarmQueue;

/* Lives inside an alarm. */
typedef struct
{
  gint64 at_us;
  guint64 ticket;
  GTree *tree; /* that it is in, or NULL */
  PierreClock clock;
} PierreAlarmEntry;

void pierre_alarm_queue_init (PierreAlarmQueue *self, GMainContext *context);
void pierre_alarm_queue_clear (PierreAlarmQueue *self);

PierreAlarmEntry pierre_alarm_queue_make_entry (PierreAlarmQueue *self, PierreClock clock);
void pierre_alarm_entry_withdraw (PierreAlarmEntry *entry);
gboolean pierre_alarm_queue_keeps_place (PierreAlarmQueue *self,
                                         const PierreAlarmEntry *entry,
                                         gint64 at_us);

/* These are for an entry that is in no tree. */
void pierre_alarm_queue_wait (PierreAlarmQueue *self, PierreAlarmEntry *entry);
void pierre_alarm_queue_count_ring (PierreAlarmQueue *self, PierreAlarmEntry *entry);

void pierre_alarm_queue_join_line (PierreAlarmQueue *self, PierreAlarmEntry *entry);
void pierre_alarm_queue_collect (PierreAlarmQueue *self);
void pierre_alarm_queue_collect_all (PierreAlarmQueue *self, PierreClock clock);
PierreAlarmEntry *pierre_alarm_queue_get_first (PierreAlarmQueue *self, PierreClock clock);
gint64 pierre_alarm_queue_get_deadline_us (PierreAlarmQueue *self, PierreClock clock);
gint64 pierre_alarm_queue_get_wait_us (PierreAlarmQueue *self);
PierreAlarmEntry *pierre_alarm_queue_get_front (PierreAlarmQueue *self);

/* SPDX-License-Identifier: MIT */

#include "pierre-sleep-watch-private.h"

#define MIN_REPORTED_US G_TIME_SPAN_SECOND

/* The boot clock is read first, so a delay between the two readings can only make this too small. */
static gint64
read_total_us (GMainContext *context)
{
  gint64 boot_us = pierre_clock_read_us (context, PIERRE_CLOCK_BOOT);

  return boot_us - pierre_clock_read_us (context, PIERRE_CLOCK_MONOTONIC);
}

static void
find_bindings (PierreSleepWatch *self)
{
  gint64 gain_us = MAX (read_total_us (self->context) - self->total_us, 0);

  self->total_us += gain_us;
  self->slept_us += gain_us >= MIN_REPORTED_US ? gain_us : 0;
}

/* The kernel treats waking from a suspend as a setting of the wall clock. */
static void
on_jump (gpointer data)
{
  PierreSleepWatch *self = data;

  pierre_alarm_set (self->alarm, PIERRE_CLOCK_AT_JUMP);
  find_bindings (self);

  if (self->slept_us > 0)
    self->woke (self->data);
}

void
pierre_sleep_watch_start (PierreSleepWatch *self,
                          GMainContext *context,
                          PierreAlarmFunc woke,
                          gpointer data)
{
  *self = (PierreSleepWatch){
    .alarm = pierre_alarm_new (context, PIERRE_CLOCK_WALL, on_jump, self),
    .context = context,
    .woke = woke,
    .data = data,
    .total_us = read_total_us (context),
  };

  pierre_alarm_set (self->alarm, PIERRE_CLOCK_AT_JUMP);
}

void
pierre_sleep_watch_stop (PierreSleepWatch *self)
{
  g_clear_pointer (&self->alarm, pierre_alarm_free);
}

/* Returns how long the machine has slept since the start or the last call, or 0 if it is stopped. */
gint64
pierre_sleep_watch_take_us (PierreSleepWatch *self)
{
  gint64 slept_us;

  if (self->alarm == NULL)
    return 0;

  find_bindings (self);
  slept_us = self->slept_us;
  self->slept_us = 0;

  return slept_us;
}

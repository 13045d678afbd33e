/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

typedef enum
{
  PIERRE_CLOCK_MONOTONIC, /* on Linux, stands still while the machine is suspended */
  PIERRE_CLOCK_BOOT,      /* counts a suspend */
  PIERRE_CLOCK_WALL,      /* counts from 1970 in UTC, and can be set */

  /* The monotonic clock that GLib's timeouts and GTK's frames go by. No test clock replaces it. */
  PIERRE_CLOCK_GLIB,
} PierreClock;

#define PIERRE_N_CLOCKS (PIERRE_CLOCK_GLIB + 1)

/* A time that no clock reaches. */
#define PIERRE_CLOCK_NEVER G_MAXINT64

/* No clock reaches this time either. An alarm on the wall clock is set to it to ring only when that
 * clock jumps, which needs a timerfd. */
#define PIERRE_CLOCK_AT_JUMP (G_MAXINT64 / 2)

/* For pierre-clock.c. All else reads the clocks there. */
gint64 pierre_system_clock_read_us (PierreClock clock);

/* Ends the main loop's sleep when one of the system's clocks reaches a deadline. It only wakes:
 * whether anything is due is for the clock to say. */
typedef struct
{
  PierreClock clock;
  GSource *source;
  guint n_users;

  /* A timerfd, if the tag is set. */
  int fd;
  gpointer tag;
  gint64 armed_us;
} PierreWaker;

void pierre_waker_add_user (PierreWaker *self);
void pierre_waker_remove_user (PierreWaker *self);
gint64 pierre_waker_prepare (PierreWaker *self, gint64 at_us);
void pierre_waker_check (PierreWaker *self);
void pierre_waker_expire (PierreWaker *self);

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

typedef enum
{
  PIERRE_CLOCK_MONOTONIC, /* on Linux, stands still while the machine is suspended */
  PIERRE_CLOCK_BOOT,      /* counts a suspend */
  PIERRE_CLOCK_WALL,      /* counts from 1970 in UTC, and can be set */
} PierreClock;

#define PIERRE_N_CLOCKS (PIERRE_CLOCK_WALL + 1)

/* A time that no clock reaches. */
#define PIERRE_CLOCK_NEVER G_MAXINT64

/* Nor does any reach this one. To wait for it on the wall clock is to wait for a jump alone, which
 * only a timerfd then notices. */
#define PIERRE_CLOCK_AT_JUMP (G_MAXINT64 / 2)

gint64 pierre_clock_read_us (PierreClock clock);

/* How far the wall clock is ahead of the monotonic one, which jumps when it is set or the
 * machine is suspended. It is a range, because the two cannot be read together. */
typedef struct
{
  gint64 min_us;
  gint64 max_us;
  gint64 read_at_us;
} PierreWallOffset;

gboolean pierre_wall_offset_has_jumped (PierreWallOffset *last);

/* Ends the main loop's sleep when a clock reaches a deadline. It only wakes: whether anything is
 * due is for the clock to say. */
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

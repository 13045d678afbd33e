/* SPDX-License-Identifier: MIT */

#define _POSIX_C_SOURCE 200809L /* NOLINT: it is reserved for this use */

#include "fake-clock.h"

#include <time.h>

/* A real wake-up is never on time, and no turn of the loop is free. */
#define OVERSLEEP_US 70
#define ITERATION_US 5

static gint64 now_us = G_TIME_SPAN_HOUR;
static guint wake_ups;

/* GLib's calls resolve to this definition before the C library's. */
int
clock_gettime (clockid_t clock_id, struct timespec *tp) /* NOLINT: libc's names are reserved */
{
  tp->tv_sec = now_us / G_USEC_PER_SEC;
  tp->tv_nsec = now_us % G_USEC_PER_SEC * 1000;

  return 0;
}

static int
jump (GPollFD *fds, guint n_fds, int timeout_ms)
{
  int n_ready = g_poll (fds, n_fds, 0);

  g_assert_cmpint (timeout_ms, >=, 0);
  now_us += ITERATION_US;

  if (n_ready == 0 && timeout_ms > 0)
    {
      now_us += timeout_ms * G_TIME_SPAN_MILLISECOND + OVERSLEEP_US;
      wake_ups++;
    }

  return n_ready;
}

void
fake_clock_install (GMainContext *context)
{
  g_assert_cmpint (g_get_monotonic_time (), ==, now_us);
  g_main_context_set_poll_func (context, jump);
}

void
fake_clock_spend (double ms)
{
  now_us += (gint64) (ms * 1000);
}

double
fake_clock_get_ms (void)
{
  return (double) now_us / 1000;
}

guint
fake_clock_get_wake_ups (void)
{
  return wake_ups;
}

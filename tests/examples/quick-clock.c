/* SPDX-License-Identifier: MIT */

/* desktop.py preloads this into an example, to put its clocks forward while it runs. Its standard
 * input is a file that both map. A timerfd is then late, and the poll's timeout ends the sleep. */

#define _GNU_SOURCE /* NOLINT: it is reserved for this use */

#include <dlfcn.h>
#include <glib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

typedef struct
{
  double ahead_s;
  double hurry_until_s;
} QuickClock;

static volatile QuickClock *shared;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

int
clock_gettime (clockid_t clock_id, struct timespec *tp)
{
  static __typeof__ (&clock_gettime) real;
  gint64 ns;

  if (real == NULL)
    real = (__typeof__ (real)) dlsym (RTLD_NEXT, "clock_gettime");

  if (real (clock_id, tp) != 0)
    return -1;

  ns = tp->tv_nsec + (shared != NULL ? (gint64) (shared->ahead_s * 1e9) : 0);
  tp->tv_sec += ns / 1000000000;
  tp->tv_nsec = ns % 1000000000;

  return 0;
}

/* g_get_real_time() reads the wall clock with this. */
int
gettimeofday (struct timeval *restrict tv, void *restrict tz)
{
  struct timespec now = { 0 };

  clock_gettime (CLOCK_REALTIME, &now);
  *tv = (struct timeval){ now.tv_sec, now.tv_nsec / 1000 };

  return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static int
poll_or_jump (GPollFD *fds, guint n_fds, int timeout_ms)
{
  double left_s = shared->hurry_until_s - (double) g_get_monotonic_time () / 1e6;
  int n_ready;

  /* A sleep with no end is jumped over only as far as a given instant. */
  if (left_s <= 0 || (timeout_ms < 0 && left_s > G_MAXINT))
    return g_poll (fds, n_fds, timeout_ms);

  n_ready = g_poll (fds, n_fds, 0);

  if (n_ready == 0)
    shared->ahead_s += timeout_ms < 0 ? left_s : MIN (left_s, timeout_ms / 1e3);

  return n_ready;
}

static __attribute__ ((constructor)) void
install (void)
{
  void *map = mmap (NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, STDIN_FILENO, 0);

  /* What the program itself starts may have another input. */
  if (map == MAP_FAILED)
    return;

  shared = map;
  g_main_context_set_poll_func (NULL, poll_or_jump);
}

/* SPDX-License-Identifier: MIT */

/* Calls from GLib and from the library resolve to the definitions here before the C library's. */

#define _GNU_SOURCE /* NOLINT: it is reserved for this use */

#include "fake-clock.h"

#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <time.h>

#define MAX_SLACK_US 100000

#define NEVER G_MAXINT64
#define MAX_FDS 1024

#define REAL(function) ((__typeof__ (&(function))) dlsym (RTLD_NEXT, #function))

/* A real timerfd, which stays unarmed until the fake clock reaches its deadline. */
typedef struct
{
  gboolean armed;
  gboolean cancel_on_set;
  clockid_t clock_id;
  gint64 at_us;
} Timer;

typedef struct
{
  gint64 at_us;
  gint64 boot_us;
  gint64 wall_us;
} Change;

static gint64 now_us = G_TIME_SPAN_HOUR;
static gint64 boot_offset_us = G_TIME_SPAN_MINUTE;
static gint64 wall_offset_us = G_GINT64_CONSTANT (1700000000) * G_USEC_PER_SEC;
static Change pending = { .at_us = NEVER };

/* A real wake-up is never on time, and no turn of the loop is free. */
static gint64 oversleep_us = 70;
static gint64 iteration_us = 5;

static double poll_slack;
static gint64 wall_grain_us = 1;
static double wall_drift;
static gint64 drifts_since_us;

static Timer timers[MAX_FDS];
static gboolean refuses_timerfds;
static guint timerfd_settings;
static guint wake_ups;

static gint64
get_offset_us (clockid_t clock_id)
{
  if (clock_id == CLOCK_REALTIME)
    return wall_offset_us + (gint64) ((double) (now_us - drifts_since_us) * wall_drift);

  return clock_id == CLOCK_BOOTTIME ? boot_offset_us : 0;
}

static gint64
read_us (clockid_t clock_id)
{
  gint64 time_us = now_us + get_offset_us (clock_id);

  return clock_id == CLOCK_REALTIME ? time_us - time_us % wall_grain_us : time_us;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

int
clock_gettime (clockid_t clock_id, struct timespec *tp)
{
  gint64 time_us = read_us (clock_id);

  tp->tv_sec = time_us / G_USEC_PER_SEC;
  tp->tv_nsec = time_us % G_USEC_PER_SEC * 1000;

  return 0;
}

/* g_get_real_time() reads the wall clock with this. */
int
gettimeofday (struct timeval *restrict tv, void *restrict tz)
{
  tv->tv_sec = read_us (CLOCK_REALTIME) / G_USEC_PER_SEC;
  tv->tv_usec = read_us (CLOCK_REALTIME) % G_USEC_PER_SEC;

  return 0;
}

int
timerfd_create (clockid_t clock_id, int flags)
{
  int fd;

  if (refuses_timerfds)
    {
      errno = EMFILE;
      return -1;
    }

  fd = REAL (timerfd_create) (CLOCK_MONOTONIC, flags);
  g_assert_true (fd >= 0 && fd < MAX_FDS);
  timers[fd] = (Timer){ .clock_id = clock_id };

  return fd;
}

int
timerfd_settime (int fd, int flags, const struct itimerspec *when, struct itimerspec *old)
{
  Timer *timer = &timers[fd];

  timer->at_us = (gint64) when->it_value.tv_sec * G_USEC_PER_SEC + when->it_value.tv_nsec / 1000;
  timer->armed = timer->at_us != 0;
  timer->cancel_on_set = (flags & TFD_TIMER_CANCEL_ON_SET) != 0;
  g_assert_true (!timer->armed || (flags & TFD_TIMER_ABSTIME) != 0);
  timerfd_settings++;

  return REAL (timerfd_settime) (fd, 0, &(struct itimerspec){ 0 }, old);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* Returns when @fd fires by the monotonic clock. Its number may have been reused since it was a
 * timerfd. */
static gint64
get_deadline_us (int fd)
{
  struct itimerspec unused;
  gint64 left_us;

  if (fd >= MAX_FDS || !timers[fd].armed || timerfd_gettime (fd, &unused) != 0)
    return NEVER;

  left_us = timers[fd].at_us - get_offset_us (timers[fd].clock_id) - now_us;

  if (timers[fd].clock_id == CLOCK_REALTIME)
    left_us -= (gint64) floor ((double) left_us * wall_drift / (1 + wall_drift));

  return now_us + left_us;
}

static void
fire (int fd)
{
  timers[fd].armed = FALSE;
  REAL (timerfd_settime) (fd, 0, &(struct itimerspec){ .it_value.tv_nsec = 1 }, NULL);
  g_poll (&(GPollFD){ .fd = fd, .events = G_IO_IN }, 1, -1);
}

static void
apply (Change change)
{
  boot_offset_us += change.boot_us;
  wall_offset_us += change.wall_us;

  /* As in the kernel, waking from a suspend counts as setting the wall clock. */
  for (int fd = 0; fd < MAX_FDS; fd++)
    if (timers[fd].cancel_on_set)
      timers[fd].at_us = 0;
}

static void
sleep_until (GPollFD *fds, guint n_fds, gint64 until_us)
{
  for (;;)
    {
      gint64 wake_us = until_us;

      for (guint i = 0; i < n_fds; i++)
        wake_us = MIN (wake_us, get_deadline_us (fds[i].fd));

      now_us = MAX (now_us, MIN (wake_us, pending.at_us));

      if (wake_us < pending.at_us)
        return;

      apply (pending);
      pending.at_us = NEVER;
    }
}

static int
poll_now (GPollFD *fds, guint n_fds)
{
  for (guint i = 0; i < n_fds; i++)
    if (get_deadline_us (fds[i].fd) <= now_us)
      fire (fds[i].fd);

  return g_poll (fds, n_fds, 0);
}

static int
jump (GPollFD *fds, guint n_fds, int timeout_ms)
{
  gint64 timeout_us = timeout_ms * G_TIME_SPAN_MILLISECOND;
  gint64 slack_us = MIN ((gint64) ((double) timeout_us * poll_slack), MAX_SLACK_US);
  int n_ready = poll_now (fds, n_fds);

  g_assert_cmpint (timeout_ms, >=, 0);
  now_us += iteration_us;

  if (n_ready > 0 || timeout_ms == 0)
    return n_ready;

  sleep_until (fds, n_fds, now_us + timeout_us + slack_us);
  now_us += oversleep_us;
  wake_ups++;

  return poll_now (fds, n_fds);
}

static gint64
to_us (double ms)
{
  return (gint64) (ms * 1000);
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
  now_us += to_us (ms);
}

void
fake_clock_suspend (double ms)
{
  apply ((Change){ .boot_us = to_us (ms), .wall_us = to_us (ms) });
}

void
fake_clock_set_wall (gint64 unix_us)
{
  apply ((Change){ .wall_us = unix_us - now_us - get_offset_us (CLOCK_REALTIME) });
}

void
fake_clock_suspend_later (double after_ms, double ms)
{
  pending = (Change){ now_us + to_us (after_ms), .boot_us = to_us (ms), .wall_us = to_us (ms) };
}

void
fake_clock_step_wall_later (double after_ms, double by_ms)
{
  pending = (Change){ now_us + to_us (after_ms), .wall_us = to_us (by_ms) };
}

void
fake_clock_set_poll_slack (double share)
{
  poll_slack = share;
}

void
fake_clock_set_punctual (void)
{
  oversleep_us = iteration_us = 0;
}

void
fake_clock_set_wall_flaws (double grain_ms, double drift_ppm)
{
  wall_offset_us = get_offset_us (CLOCK_REALTIME);
  wall_grain_us = MAX (to_us (grain_ms), 1);
  wall_drift = drift_ppm / 1e6;
  drifts_since_us = now_us;
}

void
fake_clock_refuse_timerfds (gboolean refuse)
{
  refuses_timerfds = refuse;
}

double
fake_clock_get_ms (void)
{
  return (double) now_us / 1000;
}

void
fake_clock_align_boot (guint ms)
{
  gint64 period_us = to_us (ms);

  now_us += period_us - read_us (CLOCK_BOOTTIME) % period_us;
}

guint
fake_clock_get_wake_ups (void)
{
  return wake_ups;
}

guint
fake_clock_get_timerfd_settings (void)
{
  return timerfd_settings;
}

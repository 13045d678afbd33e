/* SPDX-License-Identifier: MIT */

/* All that depends on the operating system's clocks.
 *
 * A poll's timeout stands still during a suspend and takes no notice when the wall clock is set, so
 * on Linux the boot and wall clocks also have a timerfd. Elsewhere, or if no timerfd can be had,
 * the main loop looks at those clocks once a second while it waits for them. Elsewhere, too, the
 * boot clock is the monotonic one, and counts a suspend only if that does.
 *
 * Linux also ends a long poll late, and a timerfd on time. So the monotonic clock gets one for its
 * long waits. If none can be had, such a wait ends early, and a short one makes up the rest. */

#define _POSIX_C_SOURCE 200809L /* NOLINT: it is reserved for this use */

#include "pierre-system-clock-private.h"

#ifdef __linux__
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>
#endif

#define FALLBACK_SLEEP_US G_TIME_SPAN_SECOND

/* Waits up to this long are the frequent ones, and a poll usually ends within a millisecond of them.
 * On the monotonic clock they do without a timerfd's system calls. */
#define MAX_SHORT_WAIT_US G_TIME_SPAN_SECOND

/* On any clock, a wait of about a millisecond does without a timerfd too. This is less than 1,000
 * to allow for the time that handlers have taken. */
#define MIN_POLL_WAIT_US 900

/* Differs from every deadline, so that the next one is passed to the kernel. */
#define EXPIRED (-1)

static inline gboolean
is_monotonic (PierreClock clock)
{
  return clock == PIERRE_CLOCK_MONOTONIC || clock == PIERRE_CLOCK_GLIB;
}

#ifdef __linux__

static const clockid_t clock_ids[PIERRE_N_CLOCKS] = {
  [PIERRE_CLOCK_MONOTONIC] = CLOCK_MONOTONIC,
  [PIERRE_CLOCK_BOOT] = CLOCK_BOOTTIME,
  [PIERRE_CLOCK_WALL] = CLOCK_REALTIME,
  [PIERRE_CLOCK_GLIB] = CLOCK_MONOTONIC,
};

gint64
pierre_system_clock_read_us (PierreClock clock)
{
  struct timespec now = { 0 };

  if (is_monotonic (clock))
    return g_get_monotonic_time ();

  clock_gettime (clock_ids[clock], &now);

  return (gint64) now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

/* How late a poll may end, in whole milliseconds: by 0.1% of its timeout, or by 0.5% in a process
 * that is niced, up to 100 ms. */
static gint64
get_poll_slack_us (gint64 sleep_us)
{
  return MIN (sleep_us / 200 / 1000, 100) * 1000;
}

static void
open_timerfd (PierreWaker *self)
{
  self->fd = timerfd_create (clock_ids[self->clock], TFD_NONBLOCK | TFD_CLOEXEC);
  self->armed_us = PIERRE_CLOCK_NEVER;

  if (self->fd >= 0)
    self->tag = g_source_add_unix_fd (self->source, self->fd, G_IO_IN);
}

static void
close_timerfd (PierreWaker *self)
{
  g_source_remove_unix_fd (self->source, g_steal_pointer (&self->tag));
  close (self->fd);
}

static void
arm_timerfd (PierreWaker *self, gint64 at_us)
{
  struct itimerspec when = { 0 };
  int flags = 0;

  if (at_us != PIERRE_CLOCK_NEVER)
    {
      gint64 max_seconds = sizeof (time_t) < sizeof (gint64) ? G_MAXINT32 : G_MAXINT64;

      when.it_value.tv_sec = (time_t) MIN (at_us / G_USEC_PER_SEC, max_seconds);
      when.it_value.tv_nsec = (long) (at_us % G_USEC_PER_SEC * 1000);
      flags = TFD_TIMER_ABSTIME | (self->clock == PIERRE_CLOCK_WALL ? TFD_TIMER_CANCEL_ON_SET : 0);
    }

  /* If this fails, the poll's timeout still ends the sleep. */
  timerfd_settime (self->fd, flags, &when, NULL);
}

static void
drain_timerfd (PierreWaker *self)
{
  guint64 expirations;

  /* The read fails if the wall clock was set, and the timerfd must then be armed anew. */
  if (g_source_query_unix_fd (self->source, self->tag) != 0 &&
      read (self->fd, &expirations, sizeof expirations) < 0)
    pierre_waker_expire (self);
}

#else

gint64
pierre_system_clock_read_us (PierreClock clock)
{
  return clock == PIERRE_CLOCK_WALL ? g_get_real_time () : g_get_monotonic_time ();
}

#define get_poll_slack_us(sleep_us) 0
#define open_timerfd(self) (void) 0
#define close_timerfd(self) g_assert_not_reached ()
#define arm_timerfd(self, at_us) g_assert_not_reached ()
#define drain_timerfd(self) g_assert_not_reached ()

#endif

void
pierre_waker_add_user (PierreWaker *self)
{
  if (self->n_users++ == 0 && !is_monotonic (self->clock))
    open_timerfd (self);
}

void
pierre_waker_remove_user (PierreWaker *self)
{
  if (--self->n_users == 0 && self->tag != NULL)
    close_timerfd (self);
}

static void
aim_timerfd (PierreWaker *self, gint64 at_us)
{
  if (self->tag != NULL && self->armed_us != at_us)
    {
      arm_timerfd (self, at_us);
      self->armed_us = at_us;
    }
}

/* For the source's prepare function. Returns how long the poll may sleep: 0 if @at_us has come,
 * and PIERRE_CLOCK_NEVER for no limit. */
gint64
pierre_waker_prepare (PierreWaker *self, gint64 at_us)
{
  gboolean monotonic = is_monotonic (self->clock);
  gint64 now_us, sleep_us;

  if (at_us >= PIERRE_CLOCK_AT_JUMP)
    {
      aim_timerfd (self, at_us);
      return PIERRE_CLOCK_NEVER;
    }

  now_us = pierre_system_clock_read_us (self->clock);

  if (at_us <= now_us)
    return 0;

  sleep_us = at_us - now_us;

  /* The timerfd stays on only for the end of a long wait. */
  if (monotonic ? sleep_us <= MAX_SHORT_WAIT_US : sleep_us >= MIN_POLL_WAIT_US && sleep_us <= 1000)
    {
      aim_timerfd (self, self->armed_us == at_us ? at_us : PIERRE_CLOCK_NEVER);
      return sleep_us;
    }

  if (monotonic && self->tag == NULL)
    open_timerfd (self);

  if (self->tag == NULL)
    {
      sleep_us -= get_poll_slack_us (sleep_us);
      return monotonic ? sleep_us : MIN (sleep_us, FALLBACK_SLEEP_US);
    }

  aim_timerfd (self, at_us);

  return sleep_us;
}

/* For the source's check function. */
void
pierre_waker_check (PierreWaker *self)
{
  if (self->tag != NULL)
    drain_timerfd (self);
}

/* Says that the deadline is over. The same one can come again, once the wall clock is set back. */
void
pierre_waker_expire (PierreWaker *self)
{
  if (self->armed_us != PIERRE_CLOCK_NEVER)
    self->armed_us = EXPIRED;
}

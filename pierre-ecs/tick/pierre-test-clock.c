/* SPDX-License-Identifier: MIT */

#include "pierre-test-clock.h"

#include "base/pierre-alarm-private.h"
#include "base/pierre-time-private.h"
#include "pierre-local-time-private.h"
#include "pierre-wall-wait-private.h"
#include "pierre-zone-watch-private.h"

/**
 * PierreTestClock:
 *
 * A clock that a test moves by hand, so that it can run an app's real timers without waiting.
 *
 * While it is installed, the library reads it and not the system's clocks. That goes for
 * [func@real_time_group], [class@RealTimeLoop] and its saves, the timelines of widgets,
 * [class@FixedIntervalTickSource], [class@WallClockTickSource], [class@CalendarTickSource] and
 * [func@now]. It stands still but for its own methods, and counts in whole microseconds.
 *
 * ```python
 * clock = Pierre.TestClock.install(GLib.DateTime.new_utc(2027, 3, 26, 12, 0, 0))
 * sync = Pierre.real_time_group().every(60_000)
 * clock.advance(3_600_000)
 * clock.suspend(3_600_000)
 * assert sync.get_emit_count() == 61
 * clock.uninstall()
 * ```
 *
 * It is for the global default main context, and for the thread that runs that. What runs on another
 * context keeps the system's clocks. So do GLib's own timeouts and GTK's frames.
 *
 * A handler that one of its methods runs may call any but [method@TestClock.advance]. The clock then
 * moves at once, as for a slow handler, and what that brings comes when the handler has returned.
 *
 * Since: 1.3
 */

/* The start of the year 9999, the last that a GDateTime has. */
#define MAX_WALL_US (G_GINT64_CONSTANT (253370764800) * G_USEC_PER_SEC)

/* About 36,000 years, which all the test clocks of a process may pass between them. */
#define MAX_BOOT_US (PIERRE_CLOCK_AT_JUMP / 4)

/* The most turns of the main loop at one instant, and the most of those and rounds of alarms
 * together. If handlers keep making more fall due, the clock goes on by a step, as a real one
 * would. */
#define MAX_TURNS 100
#define MAX_ROUNDS 1000
#define STEP_US G_TIME_SPAN_MILLISECOND

struct _PierreTestClock
{
  GObject parent_instance;

  PierreTime excess; /* how far rounding has put it ahead of the time that it was told to pass */
  gboolean delivering;
};

static PierreTestClock *installed;

G_DEFINE_FINAL_TYPE (PierreTestClock, pierre_test_clock, G_TYPE_OBJECT)

static gint64
read_us (PierreClock clock)
{
  return pierre_clock_read_us (g_main_context_default (), clock);
}

static gboolean
check_installed (PierreTestClock *self, const char *function)
{
  if (!pierre_check_main_thread (function))
    return FALSE;

  if (self != installed)
    g_critical ("%s: this test clock is not installed", function);

  return self == installed;
}

static gboolean
check_date (GDateTime *date_time, const char *function)
{
  gint64 wall_us = pierre_date_time_to_us (date_time);

  if (wall_us >= 0 && wall_us < MAX_WALL_US)
    return TRUE;

  g_critical ("%s: date_time must be in the years 1970 to 9998, by UTC", function);

  return FALSE;
}

/* Turns @ms into the @us that the clock is to pass, so that the rounding does not add up. */
static gboolean
take_time (PierreTestClock *self, double ms, gint64 *us, const char *function)
{
  gint64 room_us;
  PierreTime time;

  if (!check_installed (self, function))
    return FALSE;

  room_us =
      MIN (MAX_WALL_US - read_us (PIERRE_CLOCK_WALL), MAX_BOOT_US - read_us (PIERRE_CLOCK_BOOT));

  if (!pierre_check_range (function, "ms", ms, 0,
                           MIN ((double) room_us / 1000, PIERRE_MAX_DURATION_MS)))
    return FALSE;

  time = pierre_time_subtract (pierre_time_from_ms (ms), self->excess);
  *us = pierre_time_round_up_to_us (time);
  self->excess = pierre_time_subtract (pierre_time_from_us (*us), time);

  return TRUE;
}

/* Runs all that an idle machine would run at this instant. Alarms go first, so that a source that
 * is always ready cannot starve them. If a handler moves the clock, the alarms that this makes due
 * wait for the next instant. */
static void
settle (PierreTestClock *self, GMainContext *context, gint64 instant_us)
{
  guint turns = 0;

  for (guint round = 0; round < MAX_ROUNDS && self == installed; round++)
    {
      if (read_us (PIERRE_CLOCK_BOOT) == instant_us && pierre_alarms_ring_due (context))
        continue;

      if (turns++ == MAX_TURNS || !pierre_alarms_run_other_sources (context))
        return;
    }
}

/* Runs what is due at present, and moves the clock to the next deadline, up to @end_us. Returns
 * FALSE if there is none. If a handler has moved the clock beyond @end_us, what is due there is run
 * too. */
static gboolean
take_instant (PierreTestClock *self, GMainContext *context, gint64 end_us)
{
  gint64 instant_us = read_us (PIERRE_CLOCK_BOOT);
  gint64 wait_us;

  settle (self, context, instant_us);

  if (self != installed || instant_us > end_us)
    return FALSE;

  if (read_us (PIERRE_CLOCK_BOOT) != instant_us)
    return TRUE;

  if (instant_us == end_us)
    return FALSE;

  wait_us = pierre_alarms_get_wait_us (context);
  pierre_clocks_pass (MIN (wait_us > 0 ? wait_us : STEP_US, end_us - instant_us), 0);

  return TRUE;
}

/* Delivers what is due, and then what falls due in @us. From a handler it does nothing, since the call
 * that is running that handler goes on afterwards. */
static void
deliver (PierreTestClock *self, gint64 us)
{
  GMainContext *context = g_main_context_default ();
  gint64 end_us = read_us (PIERRE_CLOCK_BOOT) + us;

  if (self->delivering || !g_main_context_acquire (context))
    return;

  g_object_ref (self);
  self->delivering = TRUE;

  while (take_instant (self, context, end_us))
    ;

  self->delivering = FALSE;
  g_object_unref (self);
  g_main_context_release (context);
}

/* Follows an install or an uninstall. */
static void
follow_new_clocks (void)
{
  pierre_alarms_follow_new_clocks (g_main_context_default ());
  pierre_wall_waits_realign (g_main_context_default ());
}

static void
pierre_test_clock_class_init (PierreTestClockClass *klass)
{
}

static void
pierre_test_clock_init (PierreTestClock *self)
{
}

/**
 * pierre_test_clock_install:
 * @date_time: the present, in the years 1970 to 9998
 *
 * Puts a test clock in place of the system's, standing still at @date_time. The zone of that becomes
 * the library's local one. `TZ`, and GLib's own local time, stay as they are.
 *
 * Timers that are running keep their remaining time, and no source ticks for the jump. Only one test
 * clock can be installed at a time.
 *
 * Returns: (transfer none): the clock, which the library holds until [method@TestClock.uninstall]
 *
 * Since: 1.3
 */
PierreTestClock *
pierre_test_clock_install (GDateTime *date_time)
{
  g_return_val_if_fail (date_time != NULL, NULL);

  if (!pierre_check_main_thread (G_STRFUNC) || !check_date (date_time, G_STRFUNC))
    return NULL;

  if (installed != NULL)
    {
      g_critical ("%s: a test clock is installed already; uninstall that first", G_STRFUNC);
      return NULL;
    }

  installed = g_object_new (PIERRE_TYPE_TEST_CLOCK, NULL);
  pierre_clocks_stop_at (pierre_date_time_to_us (date_time), g_date_time_get_timezone (date_time));
  follow_new_clocks ();

  return installed;
}

/**
 * pierre_test_clock_uninstall:
 * @self: a test clock
 *
 * Gives the system's clocks back, unless @self has done so already, and drops the library's reference.
 *
 * Timers that are running keep their remaining time, and no source ticks for the jump. A
 * [class@CalendarTickSource] whose date has then passed stops.
 *
 * Since: 1.3
 */
void
pierre_test_clock_uninstall (PierreTestClock *self)
{
  g_return_if_fail (PIERRE_IS_TEST_CLOCK (self));

  if (!pierre_check_main_thread (G_STRFUNC) || self != installed)
    return;

  pierre_clocks_release ();
  g_clear_object (&installed);
  follow_new_clocks ();
}

/**
 * pierre_test_clock_advance:
 * @self: a test clock that is installed
 * @ms: the time to pass, from 0 to [const@MAX_DURATION_MS]
 *
 * Passes time as an idle machine would. All that falls due, up to and at the end, comes in order and
 * exactly on time. The cost grows with the number of those events, and not with @ms.
 *
 * At the start, at each due time and at the end, the main context runs its sources that are ready,
 * such as idle callbacks, for at most 100 turns.
 *
 * Since: 1.3
 */
void
pierre_test_clock_advance (PierreTestClock *self, double ms)
{
  gint64 us;

  g_return_if_fail (PIERRE_IS_TEST_CLOCK (self));

  if (!PIERRE_CHECK_NOT_TICKING (self->delivering) || !take_time (self, ms, &us, G_STRFUNC))
    return;

  g_object_ref (self);
  deliver (self, us);

  /* A timer of @ms that began with this call was rounded up, where the clock may not have been. */
  if (self == installed && us < pierre_time_round_up_to_us (pierre_time_from_ms (ms)) &&
      pierre_alarms_get_wait_us (g_main_context_default ()) == 1)
    deliver (self, 1);

  g_object_unref (self);
}

/**
 * pierre_test_clock_stall:
 * @self: a test clock that is installed
 * @ms: the time to pass, from 0 to [const@MAX_DURATION_MS]
 *
 * Passes time as if the main loop were blocked, and then delivers what is due, late.
 *
 * Since: 1.3
 */
void
pierre_test_clock_stall (PierreTestClock *self, double ms)
{
  gint64 us;

  g_return_if_fail (PIERRE_IS_TEST_CLOCK (self));

  if (!take_time (self, ms, &us, G_STRFUNC))
    return;

  pierre_clocks_pass (us, 0);
  deliver (self, 0);
}

/**
 * pierre_test_clock_suspend:
 * @self: a test clock that is installed
 * @ms: the time to pass, from 0 to [const@MAX_DURATION_MS]
 *
 * Passes time as if the machine were asleep, and then delivers what waking brings,
 * [signal@RealTimeLoop::slept] included. On any system it does so as Linux would, where no time passes
 * for a [class@FixedIntervalTickSource], nor for a loop without [property@RealTimeLoop:count-sleep].
 *
 * Since: 1.3
 */
void
pierre_test_clock_suspend (PierreTestClock *self, double ms)
{
  gint64 us;

  g_return_if_fail (PIERRE_IS_TEST_CLOCK (self));

  if (!take_time (self, ms, &us, G_STRFUNC))
    return;

  pierre_clocks_pass (0, us);
  deliver (self, 0);
}

/**
 * pierre_test_clock_set_time:
 * @self: a test clock that is installed
 * @date_time: the new present, in the years 1970 to 9998
 *
 * Sets the time of day and the local zone, as a user might, and then delivers what that brings. No
 * time passes for a timer.
 *
 * Since: 1.3
 */
void
pierre_test_clock_set_time (PierreTestClock *self, GDateTime *date_time)
{
  g_return_if_fail (PIERRE_IS_TEST_CLOCK (self));
  g_return_if_fail (date_time != NULL);

  if (!check_installed (self, G_STRFUNC) || !check_date (date_time, G_STRFUNC))
    return;

  pierre_clocks_stop_at (pierre_date_time_to_us (date_time), g_date_time_get_timezone (date_time));
  pierre_zone_watch_look (g_main_context_default ());
  deliver (self, 0);
}

/* SPDX-License-Identifier: MIT */

#include "pierre-wall-clock-tick-source.h"

#include "base/pierre-check-private.h"
#include "pierre-local-time-private.h"
#include "pierre-tick-source-private.h"
#include "pierre-time-of-day-private.h"
#include "pierre-wall-wait-private.h"

/**
 * PierreWallClockTickSource:
 *
 * A source that ticks in step with the time of day, for showing a clock.
 *
 * It ticks when the local time of day reaches a multiple of
 * [property@WallClockTickSource:interval-ms], and never before: with 60,000, as each minute turns
 * over. In between, it does not wake the main loop. Starting it brings no tick, so show the time
 * once yourself.
 *
 * ```python
 * def show_time(*_):
 *     label.set_text(Pierre.now().format("%R"))
 *
 * source = Pierre.WallClockTickSource.new(60_000)
 * source.connect("tick", show_time)
 * source.start()
 * show_time()
 * ```
 *
 * When the machine wakes from a suspend, or its clock is set, the source ticks at once, and after
 * that at the multiples again. On systems other than Linux, it takes up to a second to notice. A
 * step of a second or more always counts as setting the clock. One of less than 50 ms does not, and
 * nor does a slow drift. If the main loop is busy while several multiples pass, one late tick stands
 * for them all.
 *
 * The source follows daylight saving. If the clocks go forward over a multiple, it ticks as they
 * change; if they go back, it ticks at the repeated multiples again. When the system's time zone
 * changes, it ticks at once, and then at the multiples of the new zone. It learns of that from
 * `/etc/localtime`, or inside Flatpak from the host. Any other change of zone, as of `TZ`, takes
 * effect after the next tick.
 *
 * Ticks are of the kind [enum@Pierre.TickKind.VARIABLE]. Each carries the time that has really
 * passed since the tick before, or since the start. On Linux that includes a suspend. Setting the
 * clock does not change it, so it is never negative.
 *
 * The source runs on the main context that was the thread's default when it was started, and holds
 * a reference to itself until it is stopped.
 *
 * Since: 1.1
 */

#define MIN_INTERVAL_MS 1
#define DEFAULT_INTERVAL_MS 1000
#define MAX_INTERVAL_MS (24 * 60 * 60 * 1000)

struct _PierreWallClockTickSource
{
  PierreTickSource parent_instance;

  double interval_ms;

  PierreWallWait wait;
  gint64 carried_to_us; /* the boot clock at the last tick, or at the start */
};

enum
{
  PROP_INTERVAL_MS = 1,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (PierreWallClockTickSource,
                     pierre_wall_clock_tick_source,
                     PIERRE_TYPE_TICK_SOURCE)

static gint64
read_boot_us (PierreTickSource *source)
{
  return pierre_clock_read_us (pierre_tick_source_get_context (source), PIERRE_CLOCK_BOOT);
}

static void
aim (PierreTickSource *source)
{
  PierreWallClockTickSource *self = PIERRE_WALL_CLOCK_TICK_SOURCE (source);
  GMainContext *context = pierre_tick_source_get_context (source);
  gint64 now_us = pierre_clock_read_us (context, PIERRE_CLOCK_WALL);
  g_autoptr (GTimeZone) zone = pierre_local_zone_new (context);

  pierre_wall_wait_until (&self->wait,
                          pierre_time_of_day_find_next (zone, now_us, self->interval_ms));
}

static void
wake (PierreTickSource *source)
{
  PierreWallClockTickSource *self = PIERRE_WALL_CLOCK_TICK_SOURCE (source);
  gint64 delta_us = read_boot_us (source) - self->carried_to_us;

  /* Aim first, so that a multiple which passes during the handlers still gets its tick. */
  self->carried_to_us += delta_us;
  aim (source);
  pierre_tick_source_emit_unchecked (source, PIERRE_TICK_KIND_VARIABLE, (double) delta_us / 1000);
}

static void
pierre_wall_clock_tick_source_start (PierreTickSource *source)
{
  static const PierreWallWaitFuncs funcs = { wake, aim };
  PierreWallClockTickSource *self = PIERRE_WALL_CLOCK_TICK_SOURCE (source);

  self->carried_to_us = read_boot_us (source);
  pierre_wall_wait_start (&self->wait, source, &funcs);
  aim (source);
}

static void
pierre_wall_clock_tick_source_stop (PierreTickSource *source)
{
  pierre_wall_wait_stop (&PIERRE_WALL_CLOCK_TICK_SOURCE (source)->wait);
}

static void
pierre_wall_clock_tick_source_get_property (GObject *object,
                                            guint prop_id,
                                            GValue *value,
                                            GParamSpec *pspec)
{
  g_value_set_double (value, PIERRE_WALL_CLOCK_TICK_SOURCE (object)->interval_ms);
}

static void
pierre_wall_clock_tick_source_set_property (GObject *object,
                                            guint prop_id,
                                            const GValue *value,
                                            GParamSpec *pspec)
{
  pierre_wall_clock_tick_source_set_interval_ms (PIERRE_WALL_CLOCK_TICK_SOURCE (object),
                                                 g_value_get_double (value));
}

static void
pierre_wall_clock_tick_source_class_init (PierreWallClockTickSourceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);

  object_class->get_property = pierre_wall_clock_tick_source_get_property;
  object_class->set_property = pierre_wall_clock_tick_source_set_property;

  source_class->start = pierre_wall_clock_tick_source_start;
  source_class->stop = pierre_wall_clock_tick_source_stop;

  /**
   * PierreWallClockTickSource:interval-ms:
   *
   * The time between ticks, from 1 ms to a day.
   *
   * Its multiples count from each local midnight. If it does not divide a day, the last interval
   * of the day is shorter: with 7 hours, ticks come at 00:00, 07:00, 14:00 and 21:00.
   *
   * It can change while the source runs. The next tick then comes at a multiple of the new value.
   *
   * Since: 1.1
   */
  props[PROP_INTERVAL_MS] =
      g_param_spec_double ("interval-ms", NULL, NULL, MIN_INTERVAL_MS, MAX_INTERVAL_MS,
                           DEFAULT_INTERVAL_MS, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_wall_clock_tick_source_init (PierreWallClockTickSource *self)
{
  self->interval_ms = DEFAULT_INTERVAL_MS;
  pierre_tick_source_init_self_ticking (
      PIERRE_TICK_SOURCE (self),
      (PierreSourceHooks){ .disposed = pierre_wall_clock_tick_source_stop });
}

/**
 * pierre_wall_clock_tick_source_new:
 * @interval_ms: the time between ticks, from 1 ms to a day
 *
 * Creates a source that is not yet running.
 *
 * Returns: (transfer full): the new source
 *
 * Since: 1.1
 */
PierreWallClockTickSource *
pierre_wall_clock_tick_source_new (double interval_ms)
{
  PierreWallClockTickSource *self = g_object_new (PIERRE_TYPE_WALL_CLOCK_TICK_SOURCE, NULL);

  pierre_wall_clock_tick_source_set_interval_ms (self, interval_ms);

  return self;
}

/**
 * pierre_wall_clock_tick_source_get_interval_ms:
 * @self: a wall-clock source
 *
 * Gets [property@WallClockTickSource:interval-ms].
 *
 * Returns: the time between ticks
 *
 * Since: 1.1
 */
double
pierre_wall_clock_tick_source_get_interval_ms (PierreWallClockTickSource *self)
{
  g_return_val_if_fail (PIERRE_IS_WALL_CLOCK_TICK_SOURCE (self), 0);

  return self->interval_ms;
}

/**
 * pierre_wall_clock_tick_source_set_interval_ms:
 * @self: a wall-clock source
 * @interval_ms: the time between ticks, from 1 ms to a day
 *
 * Sets [property@WallClockTickSource:interval-ms].
 *
 * Since: 1.1
 */
void
pierre_wall_clock_tick_source_set_interval_ms (PierreWallClockTickSource *self, double interval_ms)
{
  g_return_if_fail (PIERRE_IS_WALL_CLOCK_TICK_SOURCE (self));

  if (!PIERRE_CHECK_RANGE (interval_ms, MIN_INTERVAL_MS, MAX_INTERVAL_MS) ||
      self->interval_ms == interval_ms)
    return;

  self->interval_ms = interval_ms;

  if (self->wait.alarm != NULL)
    aim (PIERRE_TICK_SOURCE (self));

  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_INTERVAL_MS]);
}

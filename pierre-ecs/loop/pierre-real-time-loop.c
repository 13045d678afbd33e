/* SPDX-License-Identifier: MIT */

#include "pierre-real-time-loop-private.h"

#include "base/pierre-alarm-private.h"
#include "pierre-sleep-watch-private.h"
#include "tick/pierre-tick-source-private.h"
#include "timeline/pierre-timeline-private.h"

/**
 * PierreRealTimeLoop:
 *
 * A timeline on the real clock, for everything that `g_timeout_add()` is used for.
 *
 * It sleeps until the next member of its [property@RealTimeLoop:timeline] is due, and makes no
 * wake-ups while nothing is pending. Each wake-up is a tick that carries the time since the last,
 * after which the timeline runs. It wakes at most once a millisecond, so members that are due closer
 * together than that share a wake-up. [property@RealTimeLoop:slack-ms] makes more of them do so.
 * If the defaults will do, [func@real_time_group] spares you making a loop.
 *
 * ```python
 * loop = Pierre.RealTimeLoop.new()
 * loop.get_timeline().after(25 * 60_000).connect("timeout", lambda _: bell.ring())
 * loop.get_timeline().every(5000).connect("emit", lambda _: status.refresh())
 * loop.start()
 * ```
 *
 * Nothing comes early. A member that is added or changed between wake-ups counts from that call. In a
 * member's handler it usually counts from the due time, so that a chain of timers does not drift.
 * [Guarantees and limits](guarantees.html) has the exact rule.
 *
 * When the main loop has been held up, no burst follows. A one-shot timer comes late. A repeating
 * timer times out once, and [method@Timer.get_times_finished] tells for how many periods. A spawner
 * emits once, unless it is set to catch up, and a [class@TimerSet] lists a repeating id once. A
 * [class@Playback] passes over the whole laps that it has missed.
 *
 * Four things cannot say when they are next due, and make it wake 60 times a second: a handler of
 * [signal@Spawner::query-active], [property@Timer:notify-progress] or a bound
 * [property@Timer:fraction], an interval of 0, and a [class@Tween], a [class@Spring] or a
 * [class@TweenSequence] that is playing. None does so under a [property@Timeline:time-scale] of 0.
 *
 * Time stands still while the loop is stopped or its timeline is paused. While it is stopped you may
 * call [method@Timeline.advance], which skips nothing. To test a running loop, use a [class@TestClock].
 *
 * It runs on the main context that was the thread's default when it was started, and holds a
 * reference to itself until it is stopped.
 *
 * Since: 1.1
 */

#define MIN_SLEEP_US 1000
#define MAX_SLACK_MS 60000

struct _PierreRealTimeLoop
{
  PierreTickSource parent_instance;

  PierreTimeline *timeline;
  PierreSchedule *schedule; /* of that */
  GMainContext *context;    /* of the last start, which the parent class holds */
  PierreClock clock;
  double slack_ms;
  PierreView *view; /* or NULL */

  /* While it is running. */
  PierreAlarm *alarm;
  PierreSleepWatch sleep_watch;

  /* Its real time is how long it has run unpaused. While that goes on, it is the clock's reading
   * less origin_us. */
  gboolean counting;
  gint64 origin_us;
  gint64 counted_us; /* while it does not go on */

  /* The rest are in that time. */
  gint64 last_tick_us;
  gint64 wake_up_us;       /* that the alarm is set for */
  gint64 first_allowed_us; /* for the next wake-up */
  gint64 next_poll_us;
};

enum
{
  PROP_TIMELINE = 1,
  PROP_COUNT_SLEEP,
  PROP_SLACK_MS,
  N_PROPS
};

static GParamSpec *props[N_PROPS];
static guint slept_signal;

G_DEFINE_FINAL_TYPE (PierreRealTimeLoop, pierre_real_time_loop, PIERRE_TYPE_TICK_SOURCE)

static gint64
read_us (PierreRealTimeLoop *self)
{
  return self->counting ? pierre_clock_read_us (self->context, self->clock) - self->origin_us
                        : self->counted_us;
}

/* What the boot clock read when the loop's real time was 0. The engine dates changes by that clock.
 * The two clocks round differently, so this errs early, which can only make a change look later. */
static gint64
find_boot_origin_us (PierreRealTimeLoop *self)
{
  gint64 boot_us;

  if (self->clock == PIERRE_CLOCK_BOOT)
    return self->origin_us;

  boot_us = pierre_clock_read_us (self->context, PIERRE_CLOCK_BOOT);

  return boot_us - read_us (self) - 1;
}

static void
set_counting (PierreRealTimeLoop *self, gboolean counting)
{
  if (self->counting == counting)
    return;

  if (counting)
    self->origin_us = pierre_clock_read_us (self->context, self->clock) - self->counted_us;
  else
    self->counted_us = read_us (self);

  self->counting = counting;
  pierre_schedule_set_boot_origin (self->schedule, find_boot_origin_us (self));
}

static PierreTime
get_real_time (gpointer self)
{
  return pierre_time_from_us (read_us (self));
}

static gint64
find_wake_up_us (PierreRealTimeLoop *self)
{
  PierrePollTimes poll_times = { self->next_poll_us, self->next_poll_us, self->next_poll_us,
                                 PIERRE_CLOCK_NEVER };

  if (self->view != NULL)
    {
      poll_times.poll_us = pierre_view_get_poll_us (self->view, self->next_poll_us);
      poll_times.animate_us = PIERRE_CLOCK_NEVER;
      poll_times.skip_us = pierre_view_get_skip_us (self->view);
    }

  return pierre_schedule_get_wake_up_us (self->schedule, &poll_times);
}

/* Between wake-ups this asks for frames but never gives them up. An app may stop one move and start
 * another in every frame, and letting go of the frame clock in between would lose it that frame. */
static void
update_frames (PierreRealTimeLoop *self, gboolean has_woken)
{
  if (self->view != NULL)
    pierre_view_want_frames (self->view,
                             self->counting && (pierre_schedule_wants_frames (self->schedule) ||
                                                (self->view->has_asked && !has_woken)),
                             read_us (self));
}

static void
find_bindings (gpointer self)
{
  pierre_schedule_find_bindings (((PierreRealTimeLoop *) self)->schedule);
}

/* Follows any change to the timeline. */
static void
aim (gpointer data)
{
  PierreRealTimeLoop *self = data;
  gint64 at_us = PIERRE_CLOCK_NEVER;

  set_counting (self,
                self->alarm != NULL && !pierre_member_get_paused ((PierreMember *) self->timeline));

  /* An advance ends by coming here again. */
  if (self->alarm == NULL || pierre_schedule_is_in_handler (self->schedule))
    return;

  update_frames (self, FALSE);

  if (pierre_schedule_must_find_bindings (self->schedule))
    pierre_alarm_call_before_sleep (self->alarm, find_bindings);

  if (self->counting)
    at_us = find_wake_up_us (self);

  /* When many members fall due close together, sleep a whole millisecond between wake-ups, which
   * needs no timerfd. A test clock has no system calls to save, and must bring each member exactly
   * on time. */
  if (at_us < self->first_allowed_us && !pierre_clocks_stand_still (self->context))
    at_us = self->last_tick_us + MIN_SLEEP_US;

  self->wake_up_us = at_us;

  if (self->sleep_watch.slept_us > 0)
    pierre_alarm_set (self->alarm, 0);
  else
    pierre_alarm_set (self->alarm, at_us == PIERRE_CLOCK_NEVER ? at_us : self->origin_us + at_us);
}

static const PierreDriver driver = { .get_real_time = get_real_time, .replanned = aim };

/* The machine may be suspended again during a handler, as in a dialog. */
static void
report_sleep (PierreRealTimeLoop *self)
{
  gint64 slept_us;

  while ((slept_us = pierre_sleep_watch_take_us (&self->sleep_watch)) > 0)
    g_signal_emit (self, slept_signal, 0, (double) slept_us / 1000);
}

/* A handler may take the view away at any point. */
static void
advance_for_view (PierreRealTimeLoop *self, gint64 now_us, gboolean is_frame)
{
  gboolean must_redraw = pierre_schedule_take_emitted (self->schedule) ||
                         (is_frame && pierre_schedule_wants_frames (self->schedule));

  if (now_us >= pierre_view_get_skip_us (self->view) &&
      pierre_schedule_skip_animations (self->schedule) && self->view != NULL)
    pierre_view_count_skip (self->view, now_us);

  if (self->view != NULL && self->counting)
    pierre_schedule_advance_to_real_time (self->schedule, find_boot_origin_us (self),
                                          is_frame ||
                                              !pierre_view_expects_frame (self->view, now_us));

  if (self->view != NULL && (pierre_schedule_take_emitted (self->schedule) || must_redraw))
    self->view->redraw (self->view);

  update_frames (self, TRUE);
}

static void
wake_up (PierreRealTimeLoop *self, gint64 now_us, gboolean is_frame)
{
  gint64 delta_us = now_us - self->last_tick_us;

  self->last_tick_us = now_us;
  self->first_allowed_us = MIN (self->wake_up_us, now_us) + MIN_SLEEP_US;

  if (now_us >= self->next_poll_us)
    self->next_poll_us =
        pierre_alarm_get_next_poll_us (self->alarm, self->origin_us + now_us) - self->origin_us;

  pierre_tick_source_emit_unchecked ((PierreTickSource *) self, PIERRE_TICK_KIND_VARIABLE,
                                     (double) delta_us / 1000);
  report_sleep (self);

  if (self->counting && self->view != NULL)
    advance_for_view (self, now_us, is_frame);
  else if (self->counting)
    pierre_schedule_advance_to_real_time (self->schedule, find_boot_origin_us (self), TRUE);
}

/* Whether this is a main loop that one of its handlers is running. */
static gboolean
is_nested (PierreRealTimeLoop *self)
{
  return pierre_tick_source_is_emitting ((PierreTickSource *) self) ||
         pierre_schedule_is_in_handler (self->schedule);
}

static void
on_alarm (gpointer data)
{
  g_autoptr (PierreRealTimeLoop) self = g_object_ref (data);
  gint64 now_us;

  if (is_nested (self))
    {
      pierre_alarm_snooze (self->alarm);
      return;
    }

  report_sleep (self);
  now_us = read_us (self);

  if (self->counting && now_us >= self->wake_up_us)
    wake_up (self, now_us, FALSE);

  aim (self);
}

static void
make_alarm (PierreRealTimeLoop *self)
{
  self->alarm = pierre_alarm_new (self->context, self->clock, on_alarm, self);
  aim (self);
}

static void
free_alarm (PierreRealTimeLoop *self)
{
  g_clear_pointer (&self->alarm, pierre_alarm_free);
  set_counting (self, FALSE);
  update_frames (self, FALSE);
}

static void
pierre_real_time_loop_start (PierreTickSource *source)
{
  PierreRealTimeLoop *self = PIERRE_REAL_TIME_LOOP (source);

  self->context = pierre_tick_source_get_context (source);
  pierre_schedule_set_context (self->schedule, self->context);
  pierre_sleep_watch_start (&self->sleep_watch, self->context, aim, self);
  make_alarm (self);
}

static void
pierre_real_time_loop_stop (PierreTickSource *source)
{
  PierreRealTimeLoop *self = PIERRE_REAL_TIME_LOOP (source);

  pierre_sleep_watch_stop (&self->sleep_watch);
  free_alarm (self);
  pierre_schedule_stop_real_time (self->schedule);
}

static void
pierre_real_time_loop_get_property (GObject *object,
                                    guint prop_id,
                                    GValue *value,
                                    GParamSpec *pspec)
{
  PierreRealTimeLoop *self = PIERRE_REAL_TIME_LOOP (object);

  switch (prop_id)
    {
    case PROP_TIMELINE:
      g_value_set_object (value, pierre_real_time_loop_get_timeline (self));
      break;
    case PROP_COUNT_SLEEP:
      g_value_set_boolean (value, pierre_real_time_loop_get_count_sleep (self));
      break;
    case PROP_SLACK_MS:
      g_value_set_double (value, pierre_real_time_loop_get_slack_ms (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_real_time_loop_set_property (GObject *object,
                                    guint prop_id,
                                    const GValue *value,
                                    GParamSpec *pspec)
{
  PierreRealTimeLoop *self = PIERRE_REAL_TIME_LOOP (object);

  switch (prop_id)
    {
    case PROP_COUNT_SLEEP:
      pierre_real_time_loop_set_count_sleep (self, g_value_get_boolean (value));
      break;
    case PROP_SLACK_MS:
      pierre_real_time_loop_set_slack_ms (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
on_disposed (PierreTickSource *source)
{
  pierre_real_time_loop_stop (source);
  pierre_schedule_set_driver (PIERRE_REAL_TIME_LOOP (source)->schedule, NULL, NULL);
}

static void
pierre_real_time_loop_finalize (GObject *object)
{
  g_object_unref (PIERRE_REAL_TIME_LOOP (object)->timeline);

  G_OBJECT_CLASS (pierre_real_time_loop_parent_class)->finalize (object);
}

static void
pierre_real_time_loop_class_init (PierreRealTimeLoopClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);

  object_class->get_property = pierre_real_time_loop_get_property;
  object_class->set_property = pierre_real_time_loop_set_property;
  object_class->finalize = pierre_real_time_loop_finalize;

  source_class->start = pierre_real_time_loop_start;
  source_class->stop = pierre_real_time_loop_stop;

  /**
   * PierreRealTimeLoop:timeline:
   *
   * The timeline on the real clock. It may be paused, scaled, saved and restored.
   *
   * Since: 1.1
   */
  props[PROP_TIMELINE] =
      g_param_spec_object ("timeline", NULL, NULL, PIERRE_TYPE_TIMELINE, PIERRE_PARAM_READABLE);

  /**
   * PierreRealTimeLoop:count-sleep:
   *
   * Whether the time that the machine spends suspended counts. If so, what fell due meanwhile comes
   * as the machine wakes. The loop never wakes the machine itself.
   *
   * Only Linux has a clock for this. Elsewhere it makes no difference, and a suspend counts if the
   * monotonic clock counts it, as that of Windows does.
   *
   * Since: 1.1
   */
  props[PROP_COUNT_SLEEP] =
      g_param_spec_boolean ("count-sleep", NULL, NULL, TRUE, PIERRE_PARAM_READWRITE);

  /**
   * PierreRealTimeLoop:slack-ms:
   *
   * How long a wake-up may be put off to save power, from 0 to a minute.
   *
   * The loop wakes only when the time since the machine started is a multiple of this. So its
   * members share wake-ups with each other, and with any loop that has the same slack. A member may
   * come late by up to the slack, but never early. That does not add up: its handler still counts
   * from the due time.
   *
   * While a tween, a spring or a sequence is playing, the loop ignores its slack.
   *
   * Since: 1.2
   */
  props[PROP_SLACK_MS] =
      g_param_spec_double ("slack-ms", NULL, NULL, 0, MAX_SLACK_MS, 0, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * PierreRealTimeLoop::slept:
   * @self: the loop
   * @ms: about how long the machine was suspended; at least a second
   *
   * Emitted by a running loop as the machine wakes from a suspend, even if nothing is due, and
   * whatever [property@RealTimeLoop:count-sleep] is.
   *
   * It comes before any member that fell due meanwhile, and what a handler restarts counts from the
   * present. So a break reminder can start over, and not ring as the lid opens.
   *
   * Only Linux tells of a suspend. Elsewhere this is never emitted.
   *
   * Since: 1.2
   */
  slept_signal = g_signal_new ("slept", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void
pierre_real_time_loop_init (PierreRealTimeLoop *self)
{
  self->clock = PIERRE_CLOCK_BOOT;
  self->timeline = pierre_timeline_new_owned (PIERRE_TICK_SOURCE (self), &driver);
  self->schedule = pierre_timeline_get_schedule (self->timeline);

  pierre_tick_source_init_self_ticking (
      PIERRE_TICK_SOURCE (self),
      (PierreSourceHooks){ .disposed = on_disposed, .waits_across_stops = TRUE });
}

/**
 * pierre_real_time_loop_new:
 *
 * Creates a loop that is not yet running.
 *
 * Returns: (transfer full): the new loop
 *
 * Since: 1.1
 */
PierreRealTimeLoop *
pierre_real_time_loop_new (void)
{
  return g_object_new (PIERRE_TYPE_REAL_TIME_LOOP, NULL);
}

PierreRealTimeLoop *
pierre_real_time_loop_new_running (PierreView *view)
{
  PierreRealTimeLoop *self = pierre_real_time_loop_new ();
  PierreSourceNeed need = PIERRE_SOURCE_NOT_NEEDED;

  self->view = view;
  pierre_tick_source_set_need (PIERRE_TICK_SOURCE (self), &need, PIERRE_SOURCE_NEEDED_NOW,
                               g_main_context_default ());

  return self;
}

void
pierre_real_time_loop_close (PierreRealTimeLoop *self)
{
  pierre_view_want_frames (g_steal_pointer (&self->view), FALSE, 0);
  pierre_schedule_set_animations_off (self->schedule, FALSE);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (self));
}

void
pierre_real_time_loop_follow_view (PierreRealTimeLoop *self)
{
  pierre_schedule_set_animations_off (self->schedule, self->view->animations_off);

  /* Even in a handler, since the next frames may be those of another window. */
  update_frames (self, FALSE);
  aim (self);
}

void
pierre_real_time_loop_begin_frame (PierreRealTimeLoop *self, gint64 frame_us)
{
  gint64 boot_us = pierre_clock_read_us (self->context, PIERRE_CLOCK_BOOT);

  if (is_nested (self))
    return;

  g_object_ref (self);
  pierre_schedule_set_frame_date (
      self->schedule, boot_us - pierre_view_take_frame (self->view, frame_us, read_us (self)));
  report_sleep (self);

  if (self->counting)
    wake_up (self, read_us (self), TRUE);

  aim (self);
  g_object_unref (self);
}

void
pierre_real_time_loop_end_frame (PierreRealTimeLoop *self)
{
  pierre_schedule_set_frame_date (self->schedule, 0);
}

/**
 * pierre_real_time_loop_get_timeline:
 * @self: a real-time loop
 *
 * Gets [property@RealTimeLoop:timeline].
 *
 * Returns: (transfer none): the timeline on the real clock
 *
 * Since: 1.1
 */
PierreTimeline *
pierre_real_time_loop_get_timeline (PierreRealTimeLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_REAL_TIME_LOOP (self), NULL);

  return self->timeline;
}

/**
 * pierre_real_time_loop_get_count_sleep:
 * @self: a real-time loop
 *
 * Gets [property@RealTimeLoop:count-sleep].
 *
 * Returns: whether a suspend counts
 *
 * Since: 1.1
 */
gboolean
pierre_real_time_loop_get_count_sleep (PierreRealTimeLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_REAL_TIME_LOOP (self), FALSE);

  return self->clock == PIERRE_CLOCK_BOOT;
}

/**
 * pierre_real_time_loop_set_count_sleep:
 * @self: a real-time loop
 * @count_sleep: whether a suspend counts
 *
 * Sets [property@RealTimeLoop:count-sleep].
 *
 * Since: 1.1
 */
void
pierre_real_time_loop_set_count_sleep (PierreRealTimeLoop *self, gboolean count_sleep)
{
  PierreClock clock = count_sleep ? PIERRE_CLOCK_BOOT : PIERRE_CLOCK_MONOTONIC;
  gboolean had_alarm;

  g_return_if_fail (PIERRE_IS_REAL_TIME_LOOP (self));

  if (self->clock == clock)
    return;

  had_alarm = self->alarm != NULL;
  free_alarm (self);
  self->clock = clock;

  if (had_alarm)
    make_alarm (self);

  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_COUNT_SLEEP]);
}

/**
 * pierre_real_time_loop_get_slack_ms:
 * @self: a real-time loop
 *
 * Gets [property@RealTimeLoop:slack-ms].
 *
 * Returns: how long a wake-up may be put off
 *
 * Since: 1.2
 */
double
pierre_real_time_loop_get_slack_ms (PierreRealTimeLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_REAL_TIME_LOOP (self), 0);

  return self->slack_ms;
}

/**
 * pierre_real_time_loop_set_slack_ms:
 * @self: a real-time loop
 * @slack_ms: how long a wake-up may be put off, from 0 to a minute
 *
 * Sets [property@RealTimeLoop:slack-ms].
 *
 * Since: 1.2
 */
void
pierre_real_time_loop_set_slack_ms (PierreRealTimeLoop *self, double slack_ms)
{
  g_return_if_fail (PIERRE_IS_REAL_TIME_LOOP (self));

  if (!PIERRE_CHECK_RANGE (slack_ms, 0, MAX_SLACK_MS) || self->slack_ms == slack_ms)
    return;

  self->slack_ms = slack_ms;
  pierre_schedule_set_slack (self->schedule,
                             pierre_time_round_up_to_us (pierre_time_from_ms (slack_ms)));
  aim (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_SLACK_MS]);
}

/**
 * pierre_real_time_loop_save_state:
 * @self: a real-time loop
 *
 * Saves the timeline of @self with its named members, as [method@Member.save_state] does. If the
 * loop is running and has [property@RealTimeLoop:count-sleep], this adds the time of day, so that
 * the time until the restore can count. To have it count, save before you stop the loop.
 *
 * The properties of the loop itself are not saved. A handler may call this.
 *
 * Returns: (transfer full): the state, of type `a{sv}`
 *
 * Since: 1.2
 */
GVariant *
pierre_real_time_loop_save_state (PierreRealTimeLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_REAL_TIME_LOOP (self), NULL);

  return self->alarm != NULL && pierre_real_time_loop_get_count_sleep (self)
             ? pierre_schedule_save_with_date (self->schedule)
             : pierre_member_save_state (PIERRE_MEMBER (self->timeline));
}

/**
 * pierre_real_time_loop_restore_state:
 * @self: a real-time loop
 * @state: what [method@RealTimeLoop.save_state] returned; it is consumed if it is floating
 * @error: return location for a [error@StateError]
 *
 * Restores the timeline of @self and its named members, as [method@Member.restore_state] does, and
 * gives those members the time that has passed since the save, as if the machine had been suspended.
 *
 * Their getters show that time at once, whether or not @self is running. What fell due in it comes
 * when the loop next wakes, with its true lateness. Members that @state does not hold get none of it.
 *
 * No time is given to what is paused, or if the clock has been set back to before the save, or if
 * @self has no [property@RealTimeLoop:count-sleep]. Nor is any given if @state has no time of day,
 * as that of a timeline has not.
 *
 * Returns: whether @state was accepted
 *
 * Since: 1.2
 */
gboolean
pierre_real_time_loop_restore_state (PierreRealTimeLoop *self, GVariant *state, GError **error)
{
  g_return_val_if_fail (PIERRE_IS_REAL_TIME_LOOP (self), FALSE);
  g_return_val_if_fail (state != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  return pierre_real_time_loop_get_count_sleep (self)
             ? pierre_schedule_restore_with_date (self->schedule, state, error)
             : pierre_member_restore_state (PIERRE_MEMBER (self->timeline), state, error);
}

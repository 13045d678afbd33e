/* SPDX-License-Identifier: MIT */

#include "pierre-game-loop-private.h"

#include "base/pierre-profiler-private.h"
#include "base/pierre-state-private.h"
#include "pierre-frame-feed-private.h"
#include "pierre-frame-meter-private.h"
#include "pierre-game-loop-state-private.h"
#include "tick/pierre-tick-info-private.h"
#include "timeline/pierre-timeline-private.h"

/**
 * PierreGameLoop:
 *
 * Fixed steps, frames, game time, speed and pause, in one source that needs no display.
 *
 * A step moves the game on by [property@GameLoop:fixed-dt-ms] of game time: the loop emits
 * [signal@TickSource::tick], and then runs its [property@GameLoop:timeline] through the same time.
 * A frame brings real time, in any amount. The loop runs as many steps as that time completes, and
 * then emits [signal@GameLoop::frame], which is the moment to draw. Frames come from the
 * [property@GameLoop:frame-source] while the loop is running, and from [method@GameLoop.advance] at
 * any time.
 *
 * Each pause is given a reason, and the loop is paused for as long as it holds any, so the menu,
 * the window and the debugger cannot undo each other's pause. Paused time is never delivered later.
 * The loop holds a reference to itself from start to stop, paused or not.
 *
 * In a window, use `PierreGtkWidgetLoop`.
 *
 * ```python
 * loop = Pierre.GameLoop.new(Pierre.FixedIntervalTickSource.new(50), 1000 / 60)
 * loop.connect("tick", lambda _, info: world.step(info.get_delta_ms()))
 * loop.connect("frame", lambda _, info: server.broadcast(world))
 * loop.start()
 * ```
 */

typedef struct
{
  PierreFrameFeed feed;
  PierreGameClock clock;
  PierreFrameMeter meter;
  PierreTimeline *timeline;
  PierreSchedule *schedule; /* of that */
  GHashTable *pause_reasons;
  PierreAlarm *resume_alarm; /* while a resume waits for the thread that runs the frames */
  void (*new_game) (PierreGameLoop *self);

  PierreTickInfo *frame_info;
  gint64 frame_number;
} PierreGameLoopPrivate;

enum
{
  PROP_FRAME_SOURCE = 1,
  PROP_FIXED_DT_MS,
  PROP_MAX_STEPS_PER_FRAME,
  PROP_STEP_BUDGET_MS,
  PROP_SMOOTHING,
  PROP_TIME_SCALE,
  PROP_PAUSED,
  PROP_ALPHA,
  PROP_DROPPED_MS,
  PROP_GAME_TIME_MS,
  PROP_MEASURED_FPS,
  PROP_LONGEST_FRAME_MS,
  PROP_TIMELINE,
  N_PROPS
};

static GParamSpec *props[N_PROPS];
static guint frame_signal;

G_DEFINE_TYPE_WITH_PRIVATE (PierreGameLoop, pierre_game_loop, PIERRE_TYPE_TICK_SOURCE)

static PierreGameLoopPrivate *
get_private (PierreGameLoop *self)
{
  return pierre_game_loop_get_instance_private (self);
}

static gboolean
is_paused (PierreGameLoop *self)
{
  return g_hash_table_size (get_private (self)->pause_reasons) > 0;
}

static gboolean
is_ticking (PierreGameLoop *self)
{
  return get_private (self)->clock.frame.phase != PIERRE_FRAME_NONE ||
         pierre_tick_source_is_emitting (PIERRE_TICK_SOURCE (self));
}

/* The caller holds a reference. */
static void
notify_progress (PierreGameLoop *self, PierreStepperReading before)
{
  pierre_stepper_notify_changes (&get_private (self)->clock.stepper, before, self,
                                 props[PROP_ALPHA], props[PROP_DROPPED_MS]);
}

/* The caller holds a reference. */
static void
notify_meter (PierreGameLoop *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MEASURED_FPS]);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_LONGEST_FRAME_MS]);
}

static void
notify_game_time (PierreGameLoop *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_GAME_TIME_MS]);
}

/* Comes before any change to what real time is worth. A loop that sleeps may by then have waited for
 * long, and the change must not apply to that time. */
static void
count_slept (PierreGameLoop *self, PierreGameClock *clock)
{
  if (pierre_frame_sleep_is_on (&clock->sleep))
    pierre_game_clock_count_slept (clock,
                                   pierre_frame_feed_get_pending_ms (&get_private (self)->feed));
}

/* Follows any change to when the next step is owed. */
static void
update_sleep (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = get_private (self);
  double min_frame_ms = pierre_game_clock_get_min_frame_ms (&priv->clock);

  /* Restored state may have left the timeline in the middle of a step. */
  if (min_frame_ms > 0 && pierre_schedule_save (priv->schedule).in_advance)
    min_frame_ms = 0;

  pierre_frame_feed_set_min_frame_ms (&priv->feed, min_frame_ms);
}

static PierreTime
get_partial_step (gpointer self)
{
  return pierre_time_max (get_private (self)->clock.stepper.partial, PIERRE_TIME_ZERO);
}

static const PierreDriver driver = { .get_partial_step = get_partial_step };

static void
run_step (PierreGameLoop *self, double step_ms)
{
  PierreSchedule *schedule = get_private (self)->schedule;
  gint64 began = pierre_profiler_begin ();

  pierre_schedule_announce_step (schedule, pierre_time_from_ms (step_ms));
  pierre_tick_source_emit_unchecked (PIERRE_TICK_SOURCE (self), PIERRE_TICK_KIND_FIXED, step_ms);
  pierre_schedule_run_step (schedule);

  pierre_profiler_end (began, "step", NULL);
}

static void
run_steps (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = get_private (self);
  double step_ms;

  /* Restored state may have left the timeline in the middle of a step. */
  pierre_schedule_run_step (priv->schedule);

  while (pierre_game_clock_take_step (&priv->clock, &step_ms))
    run_step (self, step_ms);
}

static void
emit_frame (PierreGameLoop *self, double real_delta_ms)
{
  PierreGameLoopPrivate *priv = get_private (self);

  priv->frame_number += priv->frame_number < G_MAXINT64;
  pierre_tick_info_renew (&priv->frame_info, PIERRE_TICK_KIND_VARIABLE, real_delta_ms,
                          priv->frame_number);
  g_signal_emit (self, frame_signal, 0, priv->frame_info);
}

/* Returns the number of steps. A pause holds up only the frames of real time. */
static guint
run_frame (PierreGameLoop *self, PierreFrameCause cause, double ms)
{
  PierreGameLoopPrivate *priv = get_private (self);
  PierreStepperReading before = pierre_stepper_read (&priv->clock.stepper);
  gboolean is_real_time = cause == PIERRE_FRAME_FROM_SOURCE || cause == PIERRE_FRAME_ADVANCE;
  double real_delta_ms = is_real_time ? ms : 0;
  gint64 began = pierre_profiler_begin ();
  gboolean measured;
  guint steps;

  if (is_real_time && is_paused (self))
    return 0;

  g_object_ref (self);
  measured = pierre_frame_meter_add (&priv->meter, real_delta_ms);
  pierre_game_clock_begin_frame (&priv->clock, cause, ms);

  run_steps (self);
  notify_progress (self, before);

  if (measured)
    notify_meter (self);

  pierre_schedule_show_frame (priv->schedule);

  if (!is_real_time || !is_paused (self))
    emit_frame (self, real_delta_ms);

  steps = pierre_game_clock_end_frame (&priv->clock);
  update_sleep (self);
  pierre_profiler_end (began, "frame", NULL);
  g_object_unref (self);

  return steps;
}

static gboolean
run_frame_from_source (gpointer self, double delta_ms)
{
  /* A frame that arrives in a handler's nested main loop is no mistake of the caller's. */
  if (is_ticking (self))
    return FALSE;

  run_frame (self, PIERRE_FRAME_FROM_SOURCE, delta_ms);

  return TRUE;
}

/* A loop that rests because the loops on it are paused passes their pause on to its own source. */
static PierreSourceNeed
get_need (PierreGameLoop *self)
{
  PierreTickSource *source = PIERRE_TICK_SOURCE (self);

  if (pierre_tick_source_get_running (source))
    return is_paused (self) ? PIERRE_SOURCE_NEEDED_LATER : PIERRE_SOURCE_NEEDED_NOW;

  return pierre_tick_source_is_resting (source) ? PIERRE_SOURCE_NEEDED_LATER
                                                : PIERRE_SOURCE_NOT_NEEDED;
}

/* Whoever resumes the loop, its frames stay on the main context that it was started under. */
static void
update_feed (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = get_private (self);
  PierreSourceNeed need = get_need (self);

  g_clear_pointer (&priv->resume_alarm, pierre_alarm_free);

  /* A stop makes the feed forget the time since the last frame, so turn that into steps first. */
  if (need == PIERRE_SOURCE_NOT_NEEDED)
    {
      count_slept (self, &priv->clock);
      priv->clock.sleep.slept.real_ms = 0;
      update_sleep (self);
    }

  pierre_frame_feed_set_need (&priv->feed, need,
                              pierre_tick_source_get_context (PIERRE_TICK_SOURCE (self)));
}

static void
on_resume_alarm (gpointer data)
{
  g_autoptr (PierreGameLoop) self = g_object_ref (data);

  update_feed (self);
}

/* Follows the end of a pause. If another thread is running the loop's main context, the source may
 * tick there at any moment, so the feed is left to that thread. The caller holds a reference. */
static void
resume_frames (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = get_private (self);
  g_autoptr (GMainContext) context = NULL;

  if (get_need (self) == PIERRE_SOURCE_NEEDED_NOW)
    context = g_main_context_ref (pierre_tick_source_get_context (PIERRE_TICK_SOURCE (self)));

  if (context != NULL && g_main_context_acquire (context))
    {
      update_feed (self);
      g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PAUSED]);
      g_main_context_release (context);
      return;
    }

  if (context != NULL)
    priv->resume_alarm = pierre_alarm_new (context, PIERRE_CLOCK_MONOTONIC, on_resume_alarm, self);

  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PAUSED]);

  /* A handler that pauses or stops the loop has freed it. */
  if (priv->resume_alarm != NULL)
    pierre_alarm_set (priv->resume_alarm, 0);
}

/* Follows a pause or a stop. The caller holds a reference. */
static void
cease_frames (PierreGameLoop *self)
{
  gboolean meter_changed = pierre_frame_meter_reset (&get_private (self)->meter);

  update_feed (self);

  if (meter_changed)
    notify_meter (self);
}

static void
pierre_game_loop_start (PierreTickSource *source)
{
  update_feed (PIERRE_GAME_LOOP (source));
}

/* It is also called for a loop that is not running, so that a game which a test advances by hand ends
 * as it would in a window. */
static void
pierre_game_loop_stop (PierreTickSource *source)
{
  PierreGameLoop *self = PIERRE_GAME_LOOP (source);

  pierre_game_clock_cancel_steps (&get_private (self)->clock);
  cease_frames (self);
}

static void
explain (PierreTickSource *source, PierreDescription *description)
{
  PierreGameLoopPrivate *priv = get_private (PIERRE_GAME_LOOP (source));
  g_autoptr (GList) reasons =
      g_list_sort (g_hash_table_get_keys (priv->pause_reasons), (GCompareFunc) strcmp);

  for (GList *link = reasons; link != NULL; link = link->next)
    pierre_description_add_cause (description, "is paused for “%s”", (const char *) link->data);

  if (priv->clock.time_scale == 0)
    pierre_description_add_cause (description, "has a time-scale of 0");

  if (priv->feed.source == NULL)
    pierre_description_add_cause (description, "has no frame source, and moves only by hand");
  else if (priv->feed.need == PIERRE_SOURCE_NEEDED_NOW)
    pierre_tick_source_explain (priv->feed.source, "frame source", description);
}

/* Makes the loop sleep between the frames of a source whose ticks carry real time, or with 0 and
 * FALSE stay awake.
 *
 * @intended_frame_ms says that those frames are that far apart on purpose. The steps of that much
 * real time do not count against the step cap, and a step budget is at least that long. With
 * @until_step, the source brings a frame only when a step is owed. */
void
pierre_game_loop_set_sleep (PierreGameLoop *self, double intended_frame_ms, gboolean until_step)
{
  PierreGameLoopPrivate *priv = get_private (self);

  count_slept (self, &priv->clock);
  priv->clock.sleep.intended_frame_ms = MIN (intended_frame_ms, PIERRE_MAX_DURATION_MS);
  priv->clock.sleep.until_step = until_step;
  priv->feed.keeps_wait = pierre_frame_sleep_is_on (&priv->clock.sleep);
  update_sleep (self);
}

/* Sets what to call when the loop has been reset or restored. */
void
pierre_game_loop_set_new_game_func (PierreGameLoop *self, void (*func) (PierreGameLoop *self))
{
  get_private (self)->new_game = func;
}

static void
begin_new_game (PierreGameLoop *self)
{
  update_sleep (self);

  if (get_private (self)->new_game != NULL)
    get_private (self)->new_game (self);
}

static void
pierre_game_loop_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreGameLoop *self = PIERRE_GAME_LOOP (object);

  switch (prop_id)
    {
    case PROP_FRAME_SOURCE:
      g_value_set_object (value, pierre_game_loop_get_frame_source (self));
      break;
    case PROP_FIXED_DT_MS:
      g_value_set_double (value, pierre_game_loop_get_fixed_dt_ms (self));
      break;
    case PROP_MAX_STEPS_PER_FRAME:
      g_value_set_uint (value, pierre_game_loop_get_max_steps_per_frame (self));
      break;
    case PROP_STEP_BUDGET_MS:
      g_value_set_double (value, pierre_game_loop_get_step_budget_ms (self));
      break;
    case PROP_SMOOTHING:
      g_value_set_boolean (value, pierre_game_loop_get_smoothing (self));
      break;
    case PROP_TIME_SCALE:
      g_value_set_double (value, pierre_game_loop_get_time_scale (self));
      break;
    case PROP_PAUSED:
      g_value_set_boolean (value, pierre_game_loop_get_paused (self));
      break;
    case PROP_ALPHA:
      g_value_set_double (value, pierre_game_loop_get_alpha (self));
      break;
    case PROP_DROPPED_MS:
      g_value_set_double (value, pierre_game_loop_get_dropped_ms (self));
      break;
    case PROP_GAME_TIME_MS:
      g_value_set_double (value, pierre_game_loop_get_game_time_ms (self));
      break;
    case PROP_MEASURED_FPS:
      g_value_set_double (value, pierre_game_loop_get_measured_fps (self));
      break;
    case PROP_LONGEST_FRAME_MS:
      g_value_set_double (value, pierre_game_loop_get_longest_frame_ms (self));
      break;
    case PROP_TIMELINE:
      g_value_set_object (value, pierre_game_loop_get_timeline (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_game_loop_set_property (GObject *object,
                               guint prop_id,
                               const GValue *value,
                               GParamSpec *pspec)
{
  PierreGameLoop *self = PIERRE_GAME_LOOP (object);

  switch (prop_id)
    {
    case PROP_FRAME_SOURCE:
      get_private (self)->feed.source = g_value_dup_object (value);
      get_private (self)->clock.source = g_value_get_object (value);
      break;
    case PROP_FIXED_DT_MS:
      pierre_game_loop_set_fixed_dt_ms (self, g_value_get_double (value));
      break;
    case PROP_MAX_STEPS_PER_FRAME:
      pierre_game_loop_set_max_steps_per_frame (self, g_value_get_uint (value));
      break;
    case PROP_STEP_BUDGET_MS:
      pierre_game_loop_set_step_budget_ms (self, g_value_get_double (value));
      break;
    case PROP_SMOOTHING:
      pierre_game_loop_set_smoothing (self, g_value_get_boolean (value));
      break;
    case PROP_TIME_SCALE:
      pierre_game_loop_set_time_scale (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_game_loop_dispose (GObject *object)
{
  PierreGameLoopPrivate *priv = get_private (PIERRE_GAME_LOOP (object));

  /* First, to mark the loop as stopped before the handlers of its frame source can look. */
  G_OBJECT_CLASS (pierre_game_loop_parent_class)->dispose (object);

  /* Only g_object_run_dispose() finds it running, never a garbage collector. */
  pierre_game_clock_cancel_steps (&priv->clock);
  g_clear_pointer (&priv->resume_alarm, pierre_alarm_free);
  pierre_frame_feed_set_need (&priv->feed, PIERRE_SOURCE_NOT_NEEDED, NULL);
}

static void
pierre_game_loop_finalize (GObject *object)
{
  PierreGameLoopPrivate *priv = get_private (PIERRE_GAME_LOOP (object));

  g_clear_object (&priv->feed.source);
  pierre_game_clock_clear (&priv->clock);
  pierre_schedule_set_driver (priv->schedule, NULL, NULL);
  g_clear_object (&priv->timeline);
  g_clear_pointer (&priv->pause_reasons, g_hash_table_unref);
  g_clear_pointer (&priv->frame_info, pierre_tick_info_unref);

  G_OBJECT_CLASS (pierre_game_loop_parent_class)->finalize (object);
}

static void
pierre_game_loop_class_init (PierreGameLoopClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);

  object_class->get_property = pierre_game_loop_get_property;
  object_class->set_property = pierre_game_loop_set_property;
  object_class->dispose = pierre_game_loop_dispose;
  object_class->finalize = pierre_game_loop_finalize;

  source_class->start = pierre_game_loop_start;
  source_class->stop = pierre_game_loop_stop;

  /**
   * PierreGameLoop:frame-source:
   *
   * The source whose ticks are the frames. The loop listens to it only while it is itself running
   * and not paused. It starts and stops it too, with regard for the other loops and runners that
   * use it; see [class@TickSource].
   *
   * On a [class@FixedIntervalTickSource] the loop accounts for all the real time that it runs
   * unpaused. A frame's delta is the interval, plus whatever the source dropped since the frame
   * before, and a pause keeps the part of an interval already waited. So it does on a
   * [class@RealTimeLoop]; other sources may forget the time since their last tick when a pause
   * stops them.
   *
   * A source may run on for others while the loop is paused. If it is an interval source, or its
   * variable ticks keep time with the clock, the first frame after the pause carries just the time
   * that was not paused. Of any other source, such as another loop, the loop gets whole ticks: those
   * that come while it is not paused.
   */
  props[PROP_FRAME_SOURCE] = g_param_spec_object (
      "frame-source", NULL, NULL, PIERRE_TYPE_TICK_SOURCE, PIERRE_PARAM_CONSTRUCT_ONLY);

  /**
   * PierreGameLoop:fixed-dt-ms:
   *
   * The length of a step. See [property@FixedAccumulatorTickSource:fixed-dt-ms].
   */
  props[PROP_FIXED_DT_MS] =
      g_param_spec_double ("fixed-dt-ms", NULL, NULL, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_STEP_MS, PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:max-steps-per-frame:
   *
   * The step cap: the most steps that one frame may run. Those beyond it are dropped, so that a slow
   * machine runs slow and does not fall ever further behind. A time scale above 1 multiplies it,
   * rounding up.
   */
  props[PROP_MAX_STEPS_PER_FRAME] =
      g_param_spec_uint ("max-steps-per-frame", NULL, NULL, 1, G_MAXUINT, PIERRE_DEFAULT_MAX_STEPS,
                         PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:step-budget-ms:
   *
   * How much real time a frame from the frame source may spend on steps, or 0 for no limit. Once
   * it has spent this much, its remaining steps are dropped. One step always runs.
   *
   * Work that a restored state owes comes first, and is not dropped: what does not fit stays owed,
   * for the next frame.
   *
   * It keeps a window responsive when steps are slow or the time scale is high. Frames that you
   * run by hand ignore it, and it is not part of the saved state.
   *
   * Since: 1.1
   */
  props[PROP_STEP_BUDGET_MS] = g_param_spec_double (
      "step-budget-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:smoothing:
   *
   * Whether to absorb timestamp noise. See [property@FixedAccumulatorTickSource:smoothing].
   */
  props[PROP_SMOOTHING] =
      g_param_spec_boolean ("smoothing", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:time-scale:
   *
   * How fast game time runs, from 0 to 1000. It changes how often steps come, never their length.
   */
  props[PROP_TIME_SCALE] = g_param_spec_double ("time-scale", NULL, NULL, 0, PIERRE_MAX_TIME_SCALE,
                                                1, PIERRE_PARAM_READWRITE);

  /**
   * PierreGameLoop:paused:
   *
   * Whether the loop holds any reason to pause. It then emits nothing, makes no wake-ups, and
   * keeps [property@GameLoop:alpha].
   */
  props[PROP_PAUSED] = g_param_spec_boolean ("paused", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:alpha:
   *
   * How far time has gone into the next step: at least 0 and below 1. Draw this far from the
   * previous state to the current one.
   */
  props[PROP_ALPHA] =
      g_param_spec_double ("alpha", NULL, NULL, 0, PIERRE_MAX_ALPHA, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:dropped-ms:
   *
   * The total of the steps dropped by [property@GameLoop:max-steps-per-frame] and
   * [property@GameLoop:step-budget-ms].
   */
  props[PROP_DROPPED_MS] =
      g_param_spec_double ("dropped-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:game-time-ms:
   *
   * The total of the steps run, which is the time of the timeline. In a tick handler it is still
   * the start of that step.
   */
  props[PROP_GAME_TIME_MS] =
      g_param_spec_double ("game-time-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:measured-fps:
   *
   * The frames per second. It is worked out and notified each time the deltas of the frames add up
   * to another 500 ms; frames of delta 0 do not count. It is 0 until then, and again after a pause
   * or a stop.
   *
   * Since: 1.1
   */
  props[PROP_MEASURED_FPS] =
      g_param_spec_double ("measured-fps", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:longest-frame-ms:
   *
   * The largest delta among the frames that gave [property@GameLoop:measured-fps], or 0 while that
   * is 0. It shows a stutter that the average hides.
   *
   * Since: 1.1
   */
  props[PROP_LONGEST_FRAME_MS] = g_param_spec_double ("longest-frame-ms", NULL, NULL, 0,
                                                      G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreGameLoop:timeline:
   *
   * The timeline for spawners and timers on game time. Only the loop's steps advance it.
   */
  props[PROP_TIMELINE] =
      g_param_spec_object ("timeline", NULL, NULL, PIERRE_TYPE_TIMELINE, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * PierreGameLoop::frame:
   * @self: the loop
   * @info: a variable tick with the real, unscaled delta; frames are numbered apart from steps
   *
   * Emitted once for each frame, after its steps, even if there were none.
   */
  frame_signal = pierre_tick_info_signal_new ("frame", klass, 0);
}

static void
pierre_game_loop_init (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = get_private (self);
  PierreTickSource *source = PIERRE_TICK_SOURCE (self);

  priv->feed = (PierreFrameFeed){ .run_frame = run_frame_from_source, .loop = self };
  pierre_game_clock_init (&priv->clock);
  priv->timeline = pierre_timeline_new_owned (source, &driver);
  priv->schedule = pierre_timeline_get_schedule (priv->timeline);
  priv->pause_reasons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  priv->frame_number = -1;

  pierre_tick_source_init_self_ticking (source,
                                        (PierreSourceHooks){ .stopped_again = pierre_game_loop_stop,
                                                             .explain = explain,
                                                             .clock = PIERRE_CLOCK_GLIB });
  g_signal_connect_object (priv->timeline, "notify::now-ms", G_CALLBACK (notify_game_time), self,
                           G_CONNECT_SWAPPED);
}

/**
 * pierre_game_loop_new:
 * @frame_source: (nullable): the source whose ticks are the frames
 * @fixed_dt_ms: the length of a step
 *
 * Creates a loop that is not yet running.
 *
 * Returns: (transfer full): the new loop
 */
PierreGameLoop *
pierre_game_loop_new (PierreTickSource *frame_source, double fixed_dt_ms)
{
  PierreGameLoop *self;

  g_return_val_if_fail (frame_source == NULL || PIERRE_IS_TICK_SOURCE (frame_source), NULL);

  self = g_object_new (PIERRE_TYPE_GAME_LOOP, "frame-source", frame_source, NULL);
  pierre_game_loop_set_fixed_dt_ms (self, fixed_dt_ms);

  return self;
}

/**
 * pierre_game_loop_advance:
 * @self: a game loop
 * @real_delta_ms: the real time that has passed
 *
 * Runs one frame by hand: the steps that are owed, then [signal@GameLoop::frame]. The loop need
 * not be running. While it is paused, this does nothing.
 *
 * In any frame, a handler that stops the loop cancels the remaining steps, but `frame` still comes.
 *
 * Returns: the number of steps
 */
guint
pierre_game_loop_advance (PierreGameLoop *self, double real_delta_ms)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  if (!PIERRE_CHECK_NOT_TICKING (is_ticking (self)) || !PIERRE_CHECK_DELTA (real_delta_ms))
    return 0;

  return run_frame (self, PIERRE_FRAME_ADVANCE, real_delta_ms);
}

/**
 * pierre_game_loop_run_for:
 * @self: a game loop
 * @game_ms: the game time to run
 *
 * Runs all the steps of @game_ms at once, and then one [signal@GameLoop::frame] whose delta is 0.
 * This is for tests and exports: the step cap, the time scale and a pause make no difference to
 * it, and the loop need not be running. What is left over, short of a step, counts towards the next.
 *
 * A handler ends the steps early if it pauses for a new reason, stops the loop or resets it.
 *
 * Returns: the number of steps
 *
 * Since: 1.1
 */
guint
pierre_game_loop_run_for (PierreGameLoop *self, double game_ms)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  if (!PIERRE_CHECK_NOT_TICKING (is_ticking (self)) || !PIERRE_CHECK_DELTA (game_ms))
    return 0;

  return run_frame (self, PIERRE_FRAME_RUN_FOR, game_ms);
}

/**
 * pierre_game_loop_step_once:
 * @self: a game loop
 *
 * Runs one step, and a frame whose delta is 0, even while @self is paused. It leaves
 * [property@GameLoop:alpha] as it is.
 */
void
pierre_game_loop_step_once (PierreGameLoop *self)
{
  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (PIERRE_CHECK_NOT_TICKING (is_ticking (self)))
    run_frame (self, PIERRE_FRAME_STEP_ONCE, 0);
}

/**
 * pierre_game_loop_reset:
 * @self: a game loop
 *
 * Begins a new game: zeroes the game time, alpha and the dropped time, and clears the timeline.
 * Tick numbers, settings and pauses stay. From a handler it cancels the rest of the frame's steps.
 */
void
pierre_game_loop_reset (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = get_private (self);
  PierreStepperReading before;

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  g_object_ref (self);
  g_object_freeze_notify (G_OBJECT (self));

  before = pierre_stepper_read (&priv->clock.stepper);
  count_slept (self, &priv->clock);
  pierre_game_clock_reset (&priv->clock);
  notify_progress (self, before);

  pierre_schedule_reset (priv->schedule);
  begin_new_game (self);

  g_object_thaw_notify (G_OBJECT (self));
  g_object_unref (self);
}

/**
 * pierre_game_loop_pause:
 * @self: a game loop
 * @reason: why, such as `"menu"`
 *
 * Adds @reason to the set of reasons for which @self is paused.
 *
 * From a handler it lets the current step end, and cancels the rest of the frame.
 */
void
pierre_game_loop_pause (PierreGameLoop *self, const char *reason)
{
  PierreGameLoopPrivate *priv = get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));
  g_return_if_fail (reason != NULL);

  if (!g_hash_table_add (priv->pause_reasons, g_strdup (reason)))
    return;

  pierre_game_clock_cancel_steps (&priv->clock);

  if (g_hash_table_size (priv->pause_reasons) > 1)
    return;

  g_object_ref (self);
  cease_frames (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PAUSED]);
  g_object_unref (self);
}

/**
 * pierre_game_loop_resume:
 * @self: a game loop
 * @reason: a reason given to [method@GameLoop.pause]
 *
 * Takes @reason back, if @self holds it. The loop goes on once it holds none.
 *
 * Its frames stay on the main context that it was started under. If another thread is running that
 * context, the loop goes on when that thread next attends to it.
 */
void
pierre_game_loop_resume (PierreGameLoop *self, const char *reason)
{
  PierreGameLoopPrivate *priv = get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));
  g_return_if_fail (reason != NULL);

  if (!g_hash_table_remove (priv->pause_reasons, reason) || is_paused (self))
    return;

  g_object_ref (self);
  resume_frames (self);
  g_object_unref (self);
}

/**
 * pierre_game_loop_is_paused_for:
 * @self: a game loop
 * @reason: a reason
 *
 * Tells whether @self holds this reason to be paused.
 *
 * Returns: %TRUE if it does
 */
gboolean
pierre_game_loop_is_paused_for (PierreGameLoop *self, const char *reason)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), FALSE);
  g_return_val_if_fail (reason != NULL, FALSE);

  return g_hash_table_contains (get_private (self)->pause_reasons, reason);
}

/**
 * pierre_game_loop_get_frame_source:
 * @self: a game loop
 *
 * Gets [property@GameLoop:frame-source].
 *
 * Returns: (transfer none) (nullable): the source whose ticks are the frames
 */
PierreTickSource *
pierre_game_loop_get_frame_source (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), NULL);

  return get_private (self)->feed.source;
}

/**
 * pierre_game_loop_get_fixed_dt_ms:
 * @self: a game loop
 *
 * Gets [property@GameLoop:fixed-dt-ms].
 *
 * Returns: the length of a step
 */
double
pierre_game_loop_get_fixed_dt_ms (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return get_private (self)->clock.stepper.step_ms;
}

/**
 * pierre_game_loop_set_fixed_dt_ms:
 * @self: a game loop
 * @fixed_dt_ms: the length of a step
 *
 * Sets [property@GameLoop:fixed-dt-ms].
 */
void
pierre_game_loop_set_fixed_dt_ms (PierreGameLoop *self, double fixed_dt_ms)
{
  PierreGameLoopPrivate *priv = get_private (self);
  PierreStepperReading before;

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (!PIERRE_CHECK_RANGE (fixed_dt_ms, PIERRE_MIN_STEP_MS, PIERRE_MAX_DURATION_MS) ||
      priv->clock.stepper.step_ms == fixed_dt_ms)
    return;

  g_object_ref (self);
  before = pierre_stepper_read (&priv->clock.stepper);
  count_slept (self, &priv->clock);
  pierre_game_clock_set_step_ms (&priv->clock, fixed_dt_ms);
  update_sleep (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_FIXED_DT_MS]);

  /* In other loops alpha moves only by rounding. */
  if (priv->clock.sleep.until_step)
    notify_progress (self, before);

  g_object_unref (self);
}

/**
 * pierre_game_loop_get_max_steps_per_frame:
 * @self: a game loop
 *
 * Gets [property@GameLoop:max-steps-per-frame].
 *
 * Returns: the most steps that one frame may run
 */
guint
pierre_game_loop_get_max_steps_per_frame (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return get_private (self)->clock.stepper.max_steps;
}

/**
 * pierre_game_loop_set_max_steps_per_frame:
 * @self: a game loop
 * @max_steps_per_frame: the most steps that one frame may run
 *
 * Sets [property@GameLoop:max-steps-per-frame].
 */
void
pierre_game_loop_set_max_steps_per_frame (PierreGameLoop *self, guint max_steps_per_frame)
{
  PierreGameLoopPrivate *priv = get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (!PIERRE_CHECK_RANGE (max_steps_per_frame, 1, G_MAXUINT) ||
      priv->clock.stepper.max_steps == max_steps_per_frame)
    return;

  priv->clock.stepper.max_steps = max_steps_per_frame;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MAX_STEPS_PER_FRAME]);
}

/**
 * pierre_game_loop_get_step_budget_ms:
 * @self: a game loop
 *
 * Gets [property@GameLoop:step-budget-ms].
 *
 * Returns: the real time that a frame may spend on steps, or 0 for no limit
 *
 * Since: 1.1
 */
double
pierre_game_loop_get_step_budget_ms (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return get_private (self)->clock.step_budget_ms;
}

/**
 * pierre_game_loop_set_step_budget_ms:
 * @self: a game loop
 * @step_budget_ms: the real time that a frame may spend on steps, or 0 for no limit
 *
 * Sets [property@GameLoop:step-budget-ms].
 *
 * Since: 1.1
 */
void
pierre_game_loop_set_step_budget_ms (PierreGameLoop *self, double step_budget_ms)
{
  PierreGameLoopPrivate *priv = get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (!PIERRE_CHECK_RANGE (step_budget_ms, 0, PIERRE_MAX_DURATION_MS) ||
      priv->clock.step_budget_ms == step_budget_ms)
    return;

  priv->clock.step_budget_ms = step_budget_ms;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_STEP_BUDGET_MS]);
}

/**
 * pierre_game_loop_get_smoothing:
 * @self: a game loop
 *
 * Gets [property@GameLoop:smoothing].
 *
 * Returns: whether timestamp noise is absorbed
 */
gboolean
pierre_game_loop_get_smoothing (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), FALSE);

  return get_private (self)->clock.stepper.smoothing;
}

/**
 * pierre_game_loop_set_smoothing:
 * @self: a game loop
 * @smoothing: whether timestamp noise is absorbed
 *
 * Sets [property@GameLoop:smoothing].
 */
void
pierre_game_loop_set_smoothing (PierreGameLoop *self, gboolean smoothing)
{
  PierreGameLoopPrivate *priv = get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (priv->clock.stepper.smoothing == !!smoothing)
    return;

  priv->clock.stepper.smoothing = !!smoothing;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_SMOOTHING]);
}

/**
 * pierre_game_loop_get_time_scale:
 * @self: a game loop
 *
 * Gets [property@GameLoop:time-scale].
 *
 * Returns: how fast game time runs
 */
double
pierre_game_loop_get_time_scale (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return get_private (self)->clock.time_scale;
}

/**
 * pierre_game_loop_set_time_scale:
 * @self: a game loop
 * @time_scale: how fast game time runs
 *
 * Sets [property@GameLoop:time-scale].
 */
void
pierre_game_loop_set_time_scale (PierreGameLoop *self, double time_scale)
{
  PierreGameLoopPrivate *priv = get_private (self);

  g_return_if_fail (PIERRE_IS_GAME_LOOP (self));

  if (!PIERRE_CHECK_RANGE (time_scale, 0, PIERRE_MAX_TIME_SCALE) ||
      priv->clock.time_scale == time_scale)
    return;

  count_slept (self, &priv->clock);
  pierre_game_clock_set_time_scale (&priv->clock, time_scale);
  update_sleep (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_TIME_SCALE]);
}

/**
 * pierre_game_loop_get_paused:
 * @self: a game loop
 *
 * Gets [property@GameLoop:paused].
 *
 * Returns: whether @self holds any reason to pause
 */
gboolean
pierre_game_loop_get_paused (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), FALSE);

  return is_paused (self);
}

/**
 * pierre_game_loop_get_alpha:
 * @self: a game loop
 *
 * Gets [property@GameLoop:alpha].
 *
 * Returns: how far time has gone into the next step
 */
double
pierre_game_loop_get_alpha (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_stepper_get_alpha (&get_private (self)->clock.stepper);
}

/**
 * pierre_game_loop_get_dropped_ms:
 * @self: a game loop
 *
 * Gets [property@GameLoop:dropped-ms].
 *
 * Returns: the total time dropped
 */
double
pierre_game_loop_get_dropped_ms (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_time_to_ms (get_private (self)->clock.stepper.dropped);
}

/**
 * pierre_game_loop_get_game_time_ms:
 * @self: a game loop
 *
 * Gets [property@GameLoop:game-time-ms].
 *
 * Returns: the game time
 */
double
pierre_game_loop_get_game_time_ms (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return pierre_timeline_get_now_ms (get_private (self)->timeline);
}

/**
 * pierre_game_loop_get_measured_fps:
 * @self: a game loop
 *
 * Gets [property@GameLoop:measured-fps].
 *
 * Returns: the frames per second, or 0 if there is no measurement
 *
 * Since: 1.1
 */
double
pierre_game_loop_get_measured_fps (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return get_private (self)->meter.fps;
}

/**
 * pierre_game_loop_get_longest_frame_ms:
 * @self: a game loop
 *
 * Gets [property@GameLoop:longest-frame-ms].
 *
 * Returns: the largest delta in the last measurement, or 0 if there is none
 *
 * Since: 1.1
 */
double
pierre_game_loop_get_longest_frame_ms (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), 0);

  return get_private (self)->meter.longest_ms;
}

/**
 * pierre_game_loop_get_timeline:
 * @self: a game loop
 *
 * Gets [property@GameLoop:timeline].
 *
 * Returns: (transfer none): the timeline on game time
 */
PierreTimeline *
pierre_game_loop_get_timeline (PierreGameLoop *self)
{
  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), NULL);

  return get_private (self)->timeline;
}

/**
 * pierre_game_loop_save_state:
 * @self: a game loop
 *
 * Saves the settings, the tick number, the game time and [property@GameLoop:alpha]. A handler may
 * call it: the steps that its frame has yet to run are saved too, and the restored loop runs them
 * first. One frame runs at most 10,000 of them, or what [property@GameLoop:step-budget-ms] allows.
 *
 * It includes each member of the timeline that has a [property@Member:member-name]. Handlers, pause
 * reasons, the step budget and the other members are not part of it.
 *
 * Returns: (transfer full): the state, of type `a{sv}`
 */
GVariant *
pierre_game_loop_save_state (PierreGameLoop *self)
{
  PierreGameLoopPrivate *priv = get_private (self);
  PierreGameLoopState state;

  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), NULL);

  state = (PierreGameLoopState){
    .clock = priv->clock,
    .tick_number = pierre_tick_source_get_tick_number (PIERRE_TICK_SOURCE (self)),
    .frame_number = priv->frame_number,
    .schedule = pierre_schedule_save (priv->schedule),
  };
  count_slept (self, &state.clock);
  pierre_game_clock_cut_slept (&state.clock);

  return pierre_game_loop_state_write (&state, priv->schedule);
}

/* @saved was read from @dict. The setters are called for the sake of their notifications. */
static void
restore (PierreGameLoop *self, const PierreGameLoopState *saved, GVariant *dict)
{
  PierreGameLoopPrivate *priv = get_private (self);
  PierreStepperReading before = pierre_stepper_read (&priv->clock.stepper);
  PierreRestore *members = pierre_restore_begin (PIERRE_MEMBER (priv->timeline));

  g_object_freeze_notify (g_object_ref (G_OBJECT (self)));

  count_slept (self, &priv->clock);
  pierre_game_loop_set_fixed_dt_ms (self, saved->clock.stepper.step_ms);
  pierre_game_loop_set_max_steps_per_frame (self, saved->clock.stepper.max_steps);
  pierre_game_loop_set_smoothing (self, saved->clock.stepper.smoothing);
  pierre_game_loop_set_time_scale (self, saved->clock.time_scale);
  pierre_game_clock_restore (&priv->clock, &saved->clock);
  notify_progress (self, before);

  priv->frame_number = saved->frame_number;
  pierre_tick_source_set_tick_number (PIERRE_TICK_SOURCE (self), saved->tick_number);
  pierre_schedule_restore (priv->schedule, saved->schedule);
  pierre_restore_members (members, priv->schedule, dict);
  begin_new_game (self);

  g_object_thaw_notify (G_OBJECT (self));
  pierre_restore_end (members);
  g_object_unref (self);
}

/**
 * pierre_game_loop_restore_state:
 * @self: a game loop
 * @state: what [method@GameLoop.save_state] returned; it is consumed if it is floating
 * @error: return location for a [error@StateError]
 *
 * Makes @self go on exactly as the saved loop would have. On failure nothing changes.
 *
 * First make the named members of the timeline again, with their handlers, in any order; see
 * [method@Member.restore_state]. Any other members keep their remaining times.
 *
 * Returns: whether @state was accepted
 */
gboolean
pierre_game_loop_restore_state (PierreGameLoop *self, GVariant *state, GError **error)
{
  g_autoptr (GVariant) dict = NULL;
  PierreGameLoopState saved = { 0 };
  gboolean valid;

  g_return_val_if_fail (PIERRE_IS_GAME_LOOP (self), FALSE);
  g_return_val_if_fail (state != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  dict = g_variant_ref_sink (state);
  valid = pierre_game_loop_state_read (&saved, dict, error) &&
          pierre_schedule_check_members (get_private (self)->schedule, dict, error);

  if (valid)
    restore (self, &saved, dict);

  pierre_game_clock_clear (&saved.clock);

  return valid;
}

/* SPDX-License-Identifier: MIT */

#include "pierre-timeline-private.h"

#include "pierre-check-private.h"
#include "pierre-schedule-private.h"
#include "pierre-spawner-private.h"
#include "pierre-timer-private.h"

/**
 * PierreTimeline:
 *
 * Runs many spawners and timers on one clock, at a cost that follows what falls due.
 *
 * Members emit in order of due time, and those due together in the order they were added. Each
 * behaves as if it were ticked by hand in slices that end at every due time. In a handler
 * [property@Timeline:now-ms] is the time the emit fell due, and a member added or re-armed there
 * counts from then, so a chain of timers gives the same times at any frame rate.
 *
 * Some things count per advance and not per slice: asking [signal@Spawner::query-active],
 * [method@Spawner.trigger], the one emit of a zero interval, lateness, and the limits of 10,000
 * emits for a member and of 10,000 links for a chain that never advances.
 *
 * A timeline keeps its members alive until they finish. A finished member that someone still holds
 * stays a member, and can be restarted. The moving values of members are computed when read, and
 * are not notified; see [property@Timer:notify-progress].
 *
 * ```python
 * timeline = Pierre.Timeline.new(source)
 * timeline.every(800).connect("emit", lambda _: world.add_enemy())
 * timeline.after(30000).connect("timeout", lambda _: world.add_boss())
 * ```
 */
struct _PierreTimeline
{
  GObject parent_instance;

  PierreSchedule schedule;
  PierreTime epoch; /* the schedule's time when now-ms was 0 */

  PierreTickSource *source; /* weak */
  gulong tick_handler;      /* 0 if the source is a game loop that owns the timeline */
  gboolean advancing;
};

enum
{
  PROP_SOURCE = 1,
  PROP_NOW_MS,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (PierreTimeline, pierre_timeline, G_TYPE_OBJECT)

PierreTime
pierre_timeline_get_now (PierreTimeline *self)
{
  PierreTime now = pierre_time_subtract (self->schedule.now, self->epoch);

  return pierre_time_max (pierre_time_min (now, PIERRE_TIME_MAX_TOTAL), PIERRE_TIME_ZERO);
}

/* Renames the present, so members keep their remaining times. */
void
pierre_timeline_set_now (PierreTimeline *self, PierreTime now)
{
  gboolean changed = !pierre_time_equal (now, pierre_timeline_get_now (self));

  self->epoch = pierre_time_subtract (self->schedule.now, now);

  if (changed)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_NOW_MS]);
}

PierreTime
pierre_timeline_get_ahead (PierreTimeline *self)
{
  return pierre_time_subtract (self->schedule.end, self->schedule.now);
}

void
pierre_timeline_set_ahead (PierreTimeline *self, PierreTime ahead)
{
  pierre_schedule_set_length (&self->schedule, ahead);
}

void
pierre_timeline_run (PierreTimeline *self)
{
  PierreTime before = self->schedule.now;

  g_object_ref (self);
  self->advancing = TRUE;

  pierre_schedule_run (&self->schedule);

  if (!pierre_time_equal (before, self->schedule.now))
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_NOW_MS]);

  self->advancing = FALSE;
  g_object_unref (self);
}

static gboolean
check_not_owned (PierreTimeline *self, const char *function)
{
  if (self->source == NULL || self->tick_handler != 0)
    return TRUE;

  g_critical ("%s: only the steps of a game loop advance its timeline", function);
  return FALSE;
}

static void
add_member (PierreTimeline *self, PierreMember *member, const char *function)
{
  if (member->schedule == NULL)
    pierre_schedule_add (&self->schedule, member);
  else
    g_critical ("%s: the %s is on a timeline already", function,
                G_OBJECT_TYPE_NAME (pierre_member_get_owner (member)));
}

static void
remove_member (PierreTimeline *self, PierreMember *member, const char *function)
{
  if (member->schedule == &self->schedule)
    pierre_schedule_remove (&self->schedule, member);
  else
    g_critical ("%s: the %s is not on this timeline", function,
                G_OBJECT_TYPE_NAME (pierre_member_get_owner (member)));
}

static void
on_tick (PierreTimeline *self, PierreTickInfo *info)
{
  if (pierre_tick_info_get_kind (info) != PIERRE_TICK_KIND_DISCRETE)
    pierre_timeline_advance (self, pierre_tick_info_get_delta_ms (info));
}

static void
release_timeline (gpointer self, GClosure *closure)
{
  g_object_unref (self);
}

/* The caller holds a reference, since the handler may have the only other one. */
static void
detach_source (PierreTimeline *self)
{
  PierreTickSource *source = self->source;
  gulong handler = self->tick_handler;

  g_clear_weak_pointer (&self->source);
  self->tick_handler = 0;

  /* A source that is being disposed drops its handlers before it clears weak pointers. */
  if (source != NULL && handler != 0 && g_signal_handler_is_connected (source, handler))
    g_signal_handler_disconnect (source, handler);
}

static void
pierre_timeline_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreTimeline *self = PIERRE_TIMELINE (object);

  switch (prop_id)
    {
    case PROP_SOURCE:
      g_value_set_object (value, pierre_timeline_get_source (self));
      break;
    case PROP_NOW_MS:
      g_value_set_double (value, pierre_timeline_get_now_ms (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_timeline_set_property (GObject *object,
                              guint prop_id,
                              const GValue *value,
                              GParamSpec *pspec)
{
  PierreTimeline *self = PIERRE_TIMELINE (object);

  switch (prop_id)
    {
    case PROP_SOURCE:
      pierre_timeline_set_source (self, g_value_get_object (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_timeline_dispose (GObject *object)
{
  PierreTimeline *self = PIERRE_TIMELINE (object);

  detach_source (self);
  pierre_schedule_clear (&self->schedule);

  G_OBJECT_CLASS (pierre_timeline_parent_class)->dispose (object);
}

static void
pierre_timeline_class_init (PierreTimelineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = pierre_timeline_get_property;
  object_class->set_property = pierre_timeline_set_property;
  object_class->dispose = pierre_timeline_dispose;

  /**
   * PierreTimeline:source:
   *
   * The source whose ticks advance the timeline, each after its ordinary handlers. Discrete ticks
   * carry no time, and do nothing.
   *
   * The source keeps the timeline alive, and the timeline holds the source weakly. The source of
   * a [class@GameLoop]'s timeline is the loop, and cannot be changed.
   */
  props[PROP_SOURCE] =
      g_param_spec_object ("source", NULL, NULL, PIERRE_TYPE_TICK_SOURCE, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimeline:now-ms:
   *
   * The time of the timeline. In a member's handler it is the time the emit fell due; for a
   * backlog from an earlier advance, the start of this one.
   */
  props[PROP_NOW_MS] =
      g_param_spec_double ("now-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_timeline_init (PierreTimeline *self)
{
}

/**
 * pierre_timeline_new:
 * @source: (nullable): the source whose ticks advance it
 *
 * Creates an empty timeline.
 *
 * Returns: (transfer full): the new timeline
 */
PierreTimeline *
pierre_timeline_new (PierreTickSource *source)
{
  g_return_val_if_fail (source == NULL || PIERRE_IS_TICK_SOURCE (source), NULL);

  return g_object_new (PIERRE_TYPE_TIMELINE, "source", source, NULL);
}

PierreTimeline *
pierre_timeline_new_owned (PierreTickSource *owner)
{
  PierreTimeline *self = pierre_timeline_new (NULL);

  g_set_weak_pointer (&self->source, owner);

  return self;
}

/**
 * pierre_timeline_advance:
 * @self: a timeline that does not belong to a game loop
 * @dt_ms: the time that has passed
 *
 * Moves @self on by hand, and runs what falls due.
 */
void
pierre_timeline_advance (PierreTimeline *self, double dt_ms)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));

  if (!check_not_owned (self, G_STRFUNC) || !PIERRE_CHECK_NOT_TICKING (self->advancing) ||
      !PIERRE_CHECK_DELTA (dt_ms))
    return;

  pierre_timeline_set_ahead (self, pierre_time_from_ms (dt_ms));
  pierre_timeline_run (self);
}

/**
 * pierre_timeline_after:
 * @self: a timeline
 * @ms: the duration
 *
 * Makes a one-shot timer and adds it.
 *
 * Returns: (transfer none): the timer; take a reference to use it after it has finished
 */
PierreTimer *
pierre_timeline_after (PierreTimeline *self, double ms)
{
  PierreTimer *timer;

  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);

  if (!PIERRE_CHECK_RANGE (ms, 0, PIERRE_MAX_DURATION_MS))
    return NULL;

  timer = pierre_timer_new (ms, PIERRE_TIMER_MODE_ONCE);
  pierre_timeline_add_timer (self, timer);
  g_object_unref (timer);

  return timer;
}

/**
 * pierre_timeline_every:
 * @self: a timeline
 * @ms: the interval
 *
 * Makes a spawner and adds it.
 *
 * Returns: (transfer none): the spawner
 */
PierreSpawner *
pierre_timeline_every (PierreTimeline *self, double ms)
{
  PierreSpawner *spawner;

  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);

  if (!PIERRE_CHECK_RANGE (ms, 0, PIERRE_MAX_DURATION_MS))
    return NULL;

  spawner = pierre_spawner_new (ms);
  pierre_timeline_add_spawner (self, spawner);
  g_object_unref (spawner);

  return spawner;
}

/**
 * pierre_timeline_add_spawner:
 * @self: a timeline
 * @spawner: a spawner that is on no timeline
 *
 * Makes @spawner a member. It goes on from where it was, and can no longer be ticked by hand.
 */
void
pierre_timeline_add_spawner (PierreTimeline *self, PierreSpawner *spawner)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));
  g_return_if_fail (PIERRE_IS_SPAWNER (spawner));

  if (spawner->member.schedule == NULL)
    pierre_spawner_expect_gate (spawner);

  add_member (self, &spawner->member, G_STRFUNC);
}

/**
 * pierre_timeline_add_timer:
 * @self: a timeline
 * @timer: a timer that is on no timeline
 *
 * Makes @timer a member. It goes on from where it was, and can no longer be ticked by hand.
 */
void
pierre_timeline_add_timer (PierreTimeline *self, PierreTimer *timer)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));
  g_return_if_fail (PIERRE_IS_TIMER (timer));

  add_member (self, &timer->member, G_STRFUNC);
}

/**
 * pierre_timeline_remove_spawner:
 * @self: a timeline
 * @spawner: a member of @self
 *
 * Removes @spawner, which keeps its progress.
 */
void
pierre_timeline_remove_spawner (PierreTimeline *self, PierreSpawner *spawner)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));
  g_return_if_fail (PIERRE_IS_SPAWNER (spawner));

  remove_member (self, &spawner->member, G_STRFUNC);
}

/**
 * pierre_timeline_remove_timer:
 * @self: a timeline
 * @timer: a member of @self
 *
 * Removes @timer, which keeps its progress.
 */
void
pierre_timeline_remove_timer (PierreTimeline *self, PierreTimer *timer)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));
  g_return_if_fail (PIERRE_IS_TIMER (timer));

  remove_member (self, &timer->member, G_STRFUNC);
}

/**
 * pierre_timeline_clear:
 * @self: a timeline
 *
 * Removes every member, and keeps [property@Timeline:now-ms].
 */
void
pierre_timeline_clear (PierreTimeline *self)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));

  pierre_schedule_clear (&self->schedule);
}

/**
 * pierre_timeline_get_source:
 * @self: a timeline
 *
 * Gets [property@Timeline:source].
 *
 * Returns: (transfer none) (nullable): the source whose ticks advance @self
 */
PierreTickSource *
pierre_timeline_get_source (PierreTimeline *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);

  return self->source;
}

/**
 * pierre_timeline_set_source:
 * @self: a timeline
 * @source: (nullable): the source whose ticks advance @self
 *
 * Sets [property@Timeline:source].
 */
void
pierre_timeline_set_source (PierreTimeline *self, PierreTickSource *source)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));
  g_return_if_fail (source == NULL || PIERRE_IS_TICK_SOURCE (source));

  if (self->source == source || !check_not_owned (self, G_STRFUNC))
    return;

  g_object_ref (self);
  detach_source (self);

  if (source != NULL)
    {
      g_set_weak_pointer (&self->source, source);
      self->tick_handler =
          g_signal_connect_data (source, "tick", G_CALLBACK (on_tick), g_object_ref (self),
                                 release_timeline, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    }

  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_SOURCE]);
  g_object_unref (self);
}

/**
 * pierre_timeline_get_now_ms:
 * @self: a timeline
 *
 * Gets [property@Timeline:now-ms].
 *
 * Returns: the time of @self
 */
double
pierre_timeline_get_now_ms (PierreTimeline *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), 0);

  return pierre_time_to_ms (pierre_timeline_get_now (self));
}

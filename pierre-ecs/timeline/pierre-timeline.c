/* SPDX-License-Identifier: MIT */

#include "pierre-timeline-private.h"

#include "base/pierre-state-private.h"
#include "members/playback/pierre-spring-private.h"
#include "members/playback/pierre-tween-private.h"
#include "pierre-delay-private.h"
#include "schedule/pierre-schedule-private.h"
#include "tick/pierre-tick-source-private.h"

/**
 * PierreTimeline:
 *
 * Runs many spawners, timers and other members on one clock, at a cost that follows what falls due.
 *
 * An *advance* moves the timeline on by some time. Within it, members emit in order of due time, and
 * those due together in the order they were added. In a handler [property@Timeline:now-ms] is the
 * time at which the emit fell due, and a member that is added or restarted there counts from then.
 * So a chain of timers gives the same times at any frame rate. A member that is added between two
 * advances counts from the end of the last.
 *
 * A timeline is a [class@Member] too. One that is on another is a *group*, and has a pause and a
 * [property@Timeline:time-scale] of its own. The whole tree emits in one order, with the members of
 * a group at the place of the group.
 *
 * A timeline keeps its members alive until they finish. A finished member stays on it for as long
 * as someone holds it, and can be restarted. The moving values of spawners and timers are right
 * whenever they are read. Between two emits, only a [property@Timer:fraction] that is bound is
 * notified, unless you set [property@Timer:notify-progress] or [property@Timer:notify-every-ms].
 *
 * ```python
 * timeline = Pierre.Timeline.new(source)
 * timeline.after(30000).connect("timeout", lambda _: world.add_boss())
 *
 * enemies = timeline.group()
 * enemies.every(800).connect("emit", lambda _: world.add_enemy())
 * enemies.set_time_scale(0.5)
 * ```
 */
struct _PierreTimeline
{
  PierreMember parent_instance;

  PierreSchedule *schedule;
  double time_scale;

  PierreTickSource *source; /* weak */
  gulong tick_handler;      /* 0 if the source is a loop that owns the timeline */
};

enum
{
  PROP_SOURCE = 1,
  PROP_TIME_SCALE,
  PROP_NOW_MS,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

typedef struct
{
  PierreScheduleState schedule;
  double time_scale;
} State;

#define MAX_MS PIERRE_MAX_DURATION_MS

static const PierreField fields[] = {
  PIERRE_FIELD ("now-ms", TIME, State, schedule.reading, 0, PIERRE_MAX_TOTAL_MS),
  PIERRE_FIELD ("time-scale", DOUBLE, State, time_scale, 0, PIERRE_MAX_TIME_SCALE),
  PIERRE_OPTIONAL_FLAG_FIELD ("in-advance", State, schedule.in_advance),
  PIERRE_OPTIONAL_FLAG_FIELD ("ending", State, schedule.ending),
  PIERRE_OPTIONAL_FIELD ("rest-of-advance-ms", TIME, State, schedule.rest, -2e-6, MAX_MS, 0),
  { NULL },
};

G_DEFINE_FINAL_TYPE (PierreTimeline, pierre_timeline, PIERRE_TYPE_MEMBER)

static inline gboolean
is_group (PierreTimeline *self)
{
  return pierre_seat_is_on_timeline (pierre_member_get_seat (self));
}

static gboolean
is_owned (PierreTimeline *self)
{
  return self->source != NULL && self->tick_handler == 0;
}

static gboolean
is_owned_by_game_loop (PierreTimeline *self)
{
  return is_owned (self) && !pierre_seat_has_real_time (pierre_member_get_seat (self));
}

static gboolean
refuse (const char *function, const char *reason)
{
  g_critical ("%s: %s", function, reason);

  return FALSE;
}

PierreSchedule *
pierre_timeline_get_schedule (gconstpointer timeline)
{
  return ((const PierreTimeline *) timeline)->schedule;
}

static gboolean
check_group (PierreTimeline *self, PierreTimeline *group, const char *function)
{
  if (group->source != NULL)
    return refuse (function, "a timeline that has a source cannot be on another timeline");

  return pierre_schedule_check_group (self->schedule, group->schedule, function);
}

/* Unlike g_timeout_add(), this is no way for a worker to reach the main thread. */
static gboolean
check_thread (PierreTimeline *self, const char *function)
{
  if (!pierre_seat_has_real_time (pierre_member_get_seat (self)))
    return TRUE;

  while (is_group (self))
    self = pierre_member_get_parent_timeline (PIERRE_MEMBER (self));

  return !pierre_tick_source_get_running (self->source) ||
         pierre_tick_source_get_context (self->source) != g_main_context_default () ||
         pierre_check_main_thread (function);
}

static gboolean
add_member (PierreTimeline *self, gpointer member, const char *function)
{
  return check_thread (self, function) &&
         (!PIERRE_IS_TIMELINE (member) || check_group (self, member, function)) &&
         pierre_seat_join (pierre_member_get_seat (member), self->schedule, function);
}

static gboolean
do_nothing (gpointer unused)
{
  return G_SOURCE_REMOVE;
}

/* Drops a reference to a member that the caller is about to borrow. If a handler of the property that
 * it moves has cancelled it already, it lasts until the thread's main context idles. */
static gpointer
lend (gpointer member)
{
  g_autoptr (GSource) idle = NULL;

  if (G_LIKELY (g_atomic_int_get (&G_OBJECT (member)->ref_count) > 1))
    {
      g_object_unref (member);
      return member;
    }

  idle = g_idle_source_new ();
  g_source_set_callback (idle, do_nothing, member, g_object_unref);
  g_source_attach (idle, g_main_context_get_thread_default ());

  return member;
}

/* Hands a new member over to the timeline, and returns it borrowed. */
static gpointer
adopt (PierreTimeline *self, gpointer member, const char *function)
{
  if (member != NULL && add_member (self, member, function))
    return lend (member);

  g_clear_object (&member);

  return NULL;
}

static void
update_rate (PierreTimeline *self)
{
  gboolean paused = pierre_member_get_paused (PIERRE_MEMBER (self));

  pierre_schedule_set_rate (self->schedule, paused ? 0 : self->time_scale);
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
pierre_timeline_plan (const PierreMember *member, PierrePlan *plan)
{
  pierre_schedule_make_plan (pierre_timeline_get_schedule (member), plan);
}

static void
pierre_timeline_describe (PierreMember *member, PierreDescription *description)
{
  PierreTimeline *self = PIERRE_TIMELINE (member);

  pierre_description_add_fact (description, "at " PIERRE_MS, pierre_timeline_get_now_ms (self));

  if (self->time_scale != 1)
    pierre_description_add_fact (description, "time-scale %g", self->time_scale);

  if (self->time_scale == 0)
    pierre_description_add_cause (description, "has a time-scale of 0");

  if (self->source != NULL)
    pierre_tick_source_explain (self->source, is_owned (self) ? "loop" : "source", description);
  else if (!is_group (self) && !pierre_seat_is_cut_off (pierre_member_get_seat (self)))
    pierre_description_add_cause (description, "has no source or parent, and moves only by hand");
}

static void
pierre_timeline_begin_tick (PierreMember *member)
{
  PierreTimeline *self = (PierreTimeline *) member;

  if (is_group (self))
    pierre_schedule_begin_advance (self->schedule);
}

static guint
pierre_timeline_tick (PierreMember *member, PierreTime dt)
{
  pierre_schedule_advance_by_hand (pierre_timeline_get_schedule (member), dt);

  return 0;
}

static void
pierre_timeline_visit (PierreMember *member)
{
  pierre_schedule_visit_group (pierre_timeline_get_schedule (member));
}

static void
pierre_timeline_end_advance (PierreMember *member)
{
  pierre_schedule_end_next (pierre_timeline_get_schedule (member));
}

static void
pierre_timeline_set_paused (PierreMember *member, gboolean paused)
{
  PierreTimeline *self = PIERRE_TIMELINE (member);

  if (is_owned_by_game_loop (self))
    {
      refuse ("pierre_member_set_paused",
              "the timeline of a game loop cannot be paused; pause the loop");
      return;
    }

  PIERRE_MEMBER_CLASS (pierre_timeline_parent_class)->set_paused (member, paused);
  update_rate (self);
}

static void
pierre_timeline_parent_changed (PierreMember *member, PierreMember *old_parent)
{
  if (old_parent == NULL)
    pierre_schedule_break_off (pierre_timeline_get_schedule (member));
}

static void
pierre_timeline_handle_event (PierreMember *member, guint event)
{
  if (event == PIERRE_EVENT_NEW_READING)
    g_object_notify_by_pspec (G_OBJECT (member), props[PROP_NOW_MS]);
}

static void
pierre_timeline_save (PierreMember *member, GVariantBuilder *builder)
{
  PierreTimeline *self = PIERRE_TIMELINE (member);
  State state = { pierre_schedule_save (self->schedule), self->time_scale };

  pierre_state_write (builder, fields, &state);
}

static gboolean
pierre_timeline_check (PierreMember *member, GVariant *state, GError **error)
{
  gboolean paused = FALSE;
  State saved = { 0 };

  if (!pierre_state_read (state, fields, &saved, error) ||
      !pierre_schedule_check (&saved.schedule, error))
    return FALSE;

  g_variant_lookup (state, "paused", "b", &paused);

  return !is_owned_by_game_loop (PIERRE_TIMELINE (member)) ||
         (pierre_state_check (saved.time_scale == 1, "time-scale", error) &&
          pierre_state_check (!paused, "paused", error));
}

static void
pierre_timeline_restore (PierreMember *member, GVariant *state)
{
  PierreTimeline *self = PIERRE_TIMELINE (member);
  State saved = { 0 };

  pierre_state_read (state, fields, &saved, NULL);
  pierre_timeline_set_time_scale (self, saved.time_scale);
  pierre_schedule_restore (self->schedule, saved.schedule);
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
    case PROP_TIME_SCALE:
      g_value_set_double (value, pierre_timeline_get_time_scale (self));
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
    case PROP_TIME_SCALE:
      pierre_timeline_set_time_scale (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_timeline_dispose (GObject *object)
{
  detach_source (PIERRE_TIMELINE (object));

  G_OBJECT_CLASS (pierre_timeline_parent_class)->dispose (object);
}

static void
pierre_timeline_class_init (PierreTimelineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  object_class->get_property = pierre_timeline_get_property;
  object_class->set_property = pierre_timeline_set_property;
  object_class->dispose = pierre_timeline_dispose;

  member_class->kind = "timeline";
  member_class->plan = pierre_timeline_plan;
  member_class->describe = pierre_timeline_describe;
  member_class->begin_tick = pierre_timeline_begin_tick;
  member_class->tick = pierre_timeline_tick;
  member_class->visit = pierre_timeline_visit;
  member_class->end_advance = pierre_timeline_end_advance;
  member_class->set_paused = pierre_timeline_set_paused;
  member_class->parent_changed = pierre_timeline_parent_changed;
  member_class->handle_event = pierre_timeline_handle_event;
  member_class->save = pierre_timeline_save;
  member_class->check = pierre_timeline_check;
  member_class->restore = pierre_timeline_restore;

  /**
   * PierreTimeline:source:
   *
   * The source whose ticks advance the timeline, each after its ordinary handlers. Discrete ticks
   * carry no time, and do nothing.
   *
   * The source keeps the timeline alive, and the timeline holds the source weakly. The source of
   * the timeline of a [class@GameLoop] or a [class@RealTimeLoop] is that loop, and cannot be
   * changed. A group has no source, since it gets its time from its parent.
   */
  props[PROP_SOURCE] =
      g_param_spec_object ("source", NULL, NULL, PIERRE_TYPE_TICK_SOURCE, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimeline:time-scale:
   *
   * What the time given to the timeline is multiplied by, from 0 to 1000. A change acts at once,
   * even in the middle of an advance.
   *
   * The timeline of a [class@GameLoop] refuses it: set [property@GameLoop:time-scale], or scale a
   * group.
   *
   * Since: 1.1
   */
  props[PROP_TIME_SCALE] = g_param_spec_double ("time-scale", NULL, NULL, 0, PIERRE_MAX_TIME_SCALE,
                                                1, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimeline:now-ms:
   *
   * The time that has passed on the timeline, after its scale and its pauses.
   *
   * In a member's handler it is the time at which the emit fell due. For an emit that is left over
   * from an earlier advance, it is the start of this one. Under a [class@RealTimeLoop] it is never
   * from before the last change to the timeline. It is notified after each advance, except on a
   * group.
   */
  props[PROP_NOW_MS] =
      g_param_spec_double ("now-ms", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_timeline_init (PierreTimeline *self)
{
  self->schedule = pierre_schedule_new (pierre_member_get_seat (self));
  self->time_scale = 1;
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
pierre_timeline_new_owned (PierreTickSource *owner, const PierreDriver *driver)
{
  PierreTimeline *self = pierre_timeline_new (NULL);

  g_set_weak_pointer (&self->source, owner);
  pierre_schedule_set_driver (self->schedule, driver, owner);

  return self;
}

/**
 * pierre_timeline_advance:
 * @self: a timeline
 * @dt_ms: the time that has passed
 *
 * Moves @self on by hand, and runs what falls due.
 *
 * This is refused for a group, and for the timeline of a [class@GameLoop] or of a running
 * [class@RealTimeLoop].
 */
void
pierre_timeline_advance (PierreTimeline *self, double dt_ms)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));

  if (is_owned_by_game_loop (self))
    refuse (G_STRFUNC, "only the steps of a game loop advance its timeline");
  else if (is_owned (self) && pierre_tick_source_get_running (self->source))
    refuse (G_STRFUNC, "stop a real-time loop before you advance its timeline by hand");
  else
    pierre_member_tick ((PierreMember *) self, G_STRFUNC, dt_ms);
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
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);

  if (!PIERRE_CHECK_RANGE (ms, 0, PIERRE_MAX_DURATION_MS))
    return NULL;

  return adopt (self, pierre_timer_new (ms, PIERRE_TIMER_MODE_ONCE), G_STRFUNC);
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
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);

  if (!PIERRE_CHECK_RANGE (ms, 0, PIERRE_MAX_DURATION_MS))
    return NULL;

  return adopt (self, pierre_spawner_new (ms), G_STRFUNC);
}

/**
 * pierre_timeline_group:
 * @self: a timeline
 *
 * Makes an empty timeline and adds it. @self keeps it until it is removed or cancelled.
 *
 * Put in a group what should be paused, slowed or cancelled together. A group that has nothing due
 * costs nothing. Groups nest up to 64 deep.
 *
 * Returns: (transfer none): the group
 *
 * Since: 1.1
 */
PierreTimeline *
pierre_timeline_group (PierreTimeline *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);

  return adopt (self, g_object_new (PIERRE_TYPE_TIMELINE, NULL), G_STRFUNC);
}

/**
 * pierre_timeline_animate:
 * @self: a timeline
 * @object: any object
 * @property: the name of a property of @object that is a number
 * @value_to: the value to end on
 * @duration_ms: how long it takes
 *
 * Makes a tween from the present value of a property to @value_to, and adds it.
 *
 * The tween sets the property from its [property@Tween:frame-value], rounded if need be, and kept
 * within the range of the property. By the time of [signal@Playback::ended] the final value is set.
 * @object is its [property@Member:lifetime-owner].
 *
 * It takes the property over, from the value that it has at this instant, which may be ahead of the
 * one last drawn. So you may call this at every event or frame. An earlier tween or spring of the
 * property is cancelled, and a [class@TweenSequence] stops setting it until its own next order.
 *
 * With a duration of 0 the property is set before this returns, and the tween ends in the next advance.
 *
 * Returns: (transfer none): the tween; take a reference to use it after it has finished
 *
 * Since: 1.1
 */
PierreTween *
pierre_timeline_animate (PierreTimeline *self,
                         GObject *object,
                         const char *property,
                         double value_to,
                         double duration_ms)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);
  g_return_val_if_fail (G_IS_OBJECT (object), NULL);
  g_return_val_if_fail (property != NULL, NULL);

  return adopt (
      self,
      pierre_tween_new_for_property (object, property, NULL, value_to, duration_ms, G_STRFUNC),
      G_STRFUNC);
}

/**
 * pierre_timeline_animate_value:
 * @self: a timeline
 * @object: any object
 * @property: the name of a property of @object
 * @value_to: the value to end on
 * @duration_ms: how long it takes
 *
 * Like [method@Timeline.animate], for a `GdkRGBA` of GTK 4, a `graphene_point_t`, `graphene_point3d_t`,
 * `graphene_size_t` or `graphene_rect_t`, or any number.
 *
 * Colours mix with premultiplied alpha, so a fade from transparent has no dark fringe, and they stay
 * in range. A property that holds %NULL jumps to @value_to. The tween's own [property@Tween:value]
 * goes from 0 to 1.
 *
 * Returns: (transfer none): the tween; take a reference to use it after it has finished
 *
 * Since: 1.3
 */
PierreTween *
pierre_timeline_animate_value (PierreTimeline *self,
                               GObject *object,
                               const char *property,
                               const GValue *value_to,
                               double duration_ms)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);
  g_return_val_if_fail (G_IS_OBJECT (object), NULL);
  g_return_val_if_fail (property != NULL, NULL);
  g_return_val_if_fail (G_IS_VALUE (value_to), NULL);

  return adopt (
      self, pierre_tween_new_for_property (object, property, value_to, 0, duration_ms, G_STRFUNC),
      G_STRFUNC);
}

/**
 * pierre_timeline_spring:
 * @self: a timeline
 * @object: any object
 * @property: the name of a property of @object that is a number
 * @value_to: the value to come to rest on
 *
 * Moves a property to @value_to as a spring does. It takes the property over, and sets it, as
 * [method@Timeline.animate] does.
 *
 * It starts with the velocity of whatever was moving the property. For a tween or a clip, that is the
 * mean of its last 16 ms. If it was a spring on @self, that one is aimed anew and returned, with its
 * settings, its handlers and its waits. A spring that is paused or has finished is replaced.
 *
 * Returns: (transfer none): the spring; take a reference to use it after it has finished
 *
 * Since: 1.3
 */
PierreSpring *
pierre_timeline_spring (PierreTimeline *self,
                        GObject *object,
                        const char *property,
                        double value_to)
{
  PierreSpring *spring;
  gboolean is_new;

  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);
  g_return_val_if_fail (G_IS_OBJECT (object), NULL);
  g_return_val_if_fail (property != NULL, NULL);

  if (!check_thread (self, G_STRFUNC))
    return NULL;

  spring = pierre_spring_aim_property (self, object, property, value_to, &is_new, G_STRFUNC);

  return spring == NULL || is_new ? adopt (self, spring, G_STRFUNC) : lend (spring);
}

/**
 * pierre_timeline_sequence:
 * @self: a timeline
 *
 * Makes an empty sequence and adds it. Give it its clips before @self next advances, or it will have
 * finished.
 *
 * Returns: (transfer none): the sequence; take a reference to use it after it has finished
 *
 * Since: 1.2
 */
PierreTweenSequence *
pierre_timeline_sequence (PierreTimeline *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);

  return adopt (self, pierre_tween_sequence_new (), G_STRFUNC);
}

/**
 * pierre_timeline_wait_async:
 * @self: a timeline
 * @ms: how long to wait, in the time of @self
 * @cancellable: (nullable): a way to end the wait early
 * @callback: (scope async) (nullable): what to call when the wait is over
 * @user_data: the data for @callback
 *
 * Waits for time to pass on @self, so that a script can be written from top to bottom.
 *
 * @callback is called at the due time, in order with the emits of members, and needs no main loop.
 * If @cancellable is cancelled first, or @self or a timeline above it is cancelled, cleared or
 * disposed, it is called from an idle of the thread's default main context. So it is on a group that
 * has been cancelled or cleared away already, unless that is added or advanced first. A wait does
 * not keep @self alive, and is neither listed nor saved.
 *
 * Vala's `yield` goes on at the due time. A promise or a future goes on only after the frame, so a
 * series of them runs slow; a generator that is driven from the callback is exact. In Vala, yield
 * on the wait itself: an async function of your own that starts and ends within one frame iterates
 * the main context as it ends, so other sources run in the middle of a step.
 *
 * Since: 1.1
 */
void
pierre_timeline_wait_async (PierreTimeline *self,
                            double ms,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  PierreWait *wait;

  g_return_if_fail (PIERRE_IS_TIMELINE (self));
  g_return_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable));

  wait = pierre_wait_new (self, cancellable, callback, user_data);

  if (PIERRE_CHECK_RANGE (ms, 0, PIERRE_MAX_DURATION_MS) && check_thread (self, G_STRFUNC))
    pierre_delay_begin (adopt (self, pierre_delay_new (ms, wait), G_STRFUNC));
  else
    pierre_wait_end_from_idle (wait, PIERRE_WAIT_REFUSED);
}

/**
 * pierre_timeline_wait_finish:
 * @self: a timeline
 * @result: what the callback of [method@Timeline.wait_async] was given
 * @error: return location for %G_IO_ERROR_CANCELLED, or %G_IO_ERROR_INVALID_ARGUMENT if the time to
 *   wait was out of range
 *
 * Tells how a wait ended.
 *
 * Returns: %TRUE if its time passed, and %FALSE if it was cancelled or refused
 *
 * Since: 1.1
 */
gboolean
pierre_timeline_wait_finish (PierreTimeline *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), FALSE);
  g_return_val_if_fail (PIERRE_IS_WAIT (result), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  return pierre_wait_finish (PIERRE_WAIT (result), error);
}

/**
 * pierre_timeline_add:
 * @self: a timeline
 * @member: a member that is on no timeline
 *
 * Puts @member on @self. It goes on from where it was, and can no longer be ticked by hand.
 *
 * This is refused, with a critical, if the name of @member is taken. So is a timeline that has a
 * source, that holds @self, or whose groups would then nest more than 64 deep.
 *
 * Since: 1.1
 */
void
pierre_timeline_add (PierreTimeline *self, PierreMember *member)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));
  g_return_if_fail (PIERRE_IS_MEMBER (member));

  add_member (self, member, G_STRFUNC);
}

/**
 * pierre_timeline_remove:
 * @self: a timeline
 * @member: a member of @self
 *
 * Takes @member off @self. It keeps its progress, and a group keeps its own members.
 *
 * Since: 1.1
 */
void
pierre_timeline_remove (PierreTimeline *self, PierreMember *member)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));
  g_return_if_fail (PIERRE_IS_MEMBER (member));

  if (pierre_member_get_parent_timeline (member) == self)
    pierre_seat_leave (pierre_member_get_seat (member));
  else
    g_critical ("%s: the %s is not on this timeline", G_STRFUNC, G_OBJECT_TYPE_NAME (member));
}

/**
 * pierre_timeline_list_members:
 * @self: a timeline
 *
 * Lists the members of @self in the order they were added, without those of its groups.
 *
 * Returns: (transfer container) (element-type PierreMember): the members; the array holds a
 *   reference to each
 *
 * Since: 1.1
 */
GPtrArray *
pierre_timeline_list_members (PierreTimeline *self)
{
  const GQueue *all;
  GPtrArray *members;

  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);

  all = pierre_schedule_get_members (self->schedule);
  members = g_ptr_array_new_full (all->length, g_object_unref);

  for (GList *link = all->head; link != NULL; link = link->next)
    if (!PIERRE_IS_DELAY (link->data))
      g_ptr_array_add (members, g_object_ref (link->data));

  return members;
}

/**
 * pierre_timeline_lookup:
 * @self: a timeline
 * @name: a [property@Member:member-name]
 *
 * Finds a member of @self by its name. It does not look inside groups.
 *
 * Returns: (transfer none) (nullable): the member
 *
 * Since: 1.1
 */
PierreMember *
pierre_timeline_lookup (PierreTimeline *self, const char *name)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), NULL);
  g_return_val_if_fail (name != NULL, NULL);

  return pierre_schedule_lookup (self->schedule, name);
}

/**
 * pierre_timeline_clear:
 * @self: a timeline
 *
 * Removes every member, and ends every wait, those in its groups too. It keeps
 * [property@Timeline:now-ms], and forgets which members were cancelled or ended with a widget.
 */
void
pierre_timeline_clear (PierreTimeline *self)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));

  pierre_schedule_clear (self->schedule);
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

  if (self->source == source)
    return;

  if (is_owned (self) || is_group (self))
    {
      refuse (G_STRFUNC, is_group (self) ? "a timeline that is on another cannot have a source"
                                         : "a game loop or a real-time loop owns this timeline");
      return;
    }

  g_object_ref (self);
  detach_source (self);

  if (source != NULL)
    {
      pierre_schedule_expect_time (self->schedule);
      g_set_weak_pointer (&self->source, source);
      self->tick_handler =
          g_signal_connect_data (source, "tick", G_CALLBACK (on_tick), g_object_ref (self),
                                 release_timeline, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    }

  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_SOURCE]);
  g_object_unref (self);
}

/**
 * pierre_timeline_get_time_scale:
 * @self: a timeline
 *
 * Gets [property@Timeline:time-scale].
 *
 * Returns: what its time is multiplied by
 *
 * Since: 1.1
 */
double
pierre_timeline_get_time_scale (PierreTimeline *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMELINE (self), 0);

  return self->time_scale;
}

/**
 * pierre_timeline_set_time_scale:
 * @self: a timeline
 * @time_scale: what its time is multiplied by
 *
 * Sets [property@Timeline:time-scale].
 *
 * Since: 1.1
 */
void
pierre_timeline_set_time_scale (PierreTimeline *self, double time_scale)
{
  g_return_if_fail (PIERRE_IS_TIMELINE (self));

  if (!PIERRE_CHECK_RANGE (time_scale, 0, PIERRE_MAX_TIME_SCALE) || self->time_scale == time_scale)
    return;

  if (is_owned_by_game_loop (self))
    {
      refuse (G_STRFUNC, "the timeline of a game loop has no time_scale; set that of the loop");
      return;
    }

  self->time_scale = time_scale;
  update_rate (self);
  pierre_seat_replan (pierre_member_get_seat (self));
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_TIME_SCALE]);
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

  return pierre_time_to_ms (pierre_schedule_get_reading (self->schedule));
}

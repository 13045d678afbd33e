/* SPDX-License-Identifier: MIT */

#include "pierre-player-private.h"

/**
 * PierrePlayback:
 *
 * A position that moves through a duration: for a recording, a cutscene or the script of a level.
 *
 * It has no clock of its own. Call [method@Playback.tick], or add it to a [class@Timeline]. It can
 * seek, play at any speed in either direction, and repeat. Whatever part of a tick is left at an end
 * counts towards the next lap, so no time and no lap is lost. Under a running [class@RealTimeLoop],
 * the whole laps that a stall has covered emit nothing, and only [property@Playback:ends-reached]
 * counts them.
 *
 * A *marker* is a named position. The playback emits [signal@Playback::marker] as it arrives there,
 * and in the handler its position is exactly the marker's. A handler that pauses it holds it on that
 * marker, which is how a script waits for something to happen.
 *
 * One tick emits at most 10,000 signals. The rest come in later ticks.
 *
 * ```python
 * level = Pierre.Playback.new(60000)
 * level.add_marker("boss", 45000)
 * level.connect("marker::boss", lambda level, name: world.add_boss())
 * timeline.add(level)
 * ```
 *
 * Since: 1.1
 */

typedef PierrePlayer PierrePlaybackPrivate;

static GParamSpec **const props = pierre_playback_props;

G_DEFINE_ENUM_TYPE (PierreRepeatMode,
                    pierre_repeat_mode,
                    G_DEFINE_ENUM_VALUE (PIERRE_REPEAT_MODE_ONCE, "once"),
                    G_DEFINE_ENUM_VALUE (PIERRE_REPEAT_MODE_LOOP, "loop"),
                    G_DEFINE_ENUM_VALUE (PIERRE_REPEAT_MODE_ALTERNATE, "alternate"))

G_DEFINE_TYPE_WITH_PRIVATE (PierrePlayback, pierre_playback, PIERRE_TYPE_MEMBER)

PierrePlayer *
pierre_playback_get_player (gconstpointer playback)
{
  return pierre_playback_get_instance_private ((PierrePlayback *) playback);
}

static inline PierrePlayhead *
get_head (PierrePlayback *self)
{
  return &pierre_playback_get_player (self)->head;
}

/* Follows up a change of a setting that leaves the position where it is. */
static void
announce_setting (PierrePlayback *self, guint prop_id)
{
  g_object_ref (self);
  pierre_seat_replan (pierre_member_get_seat (self));
  g_object_notify_by_pspec (G_OBJECT (self), props[prop_id]);
  g_object_unref (self);
}

/* Returns TRUE, with a critical, if it is a spring. */
static gboolean
refuses (PierrePlayback *self, const char *function, const char *what)
{
  const PierreOutput *output = pierre_playback_get_player (self)->output;

  if (output == NULL || !output->has_own_course)
    return FALSE;

  g_critical ("%s: a spring plays forwards once, for as long as it needs, so it takes no %s",
              function, what);

  return TRUE;
}

static void
pierre_playback_plan (const PierreMember *member, PierrePlan *plan)
{
  const PierrePlayer *self = pierre_playback_get_player (member);
  PierreCue cue;

  plan->timed = pierre_playhead_find_cue (&self->head, &cue);
  plan->due = cue.due;
  plan->as_time_passes = cue.waits_for_time;

  if (self->head.skipping || self->head.owed == PIERRE_OWED_END)
    {
      pierre_seat_plan_rest_of_visit (self->seat, plan);
    }
  else if (self->head.behind && !cue.waits_for_time)
    {
      PierreTime now = pierre_seat_get_instant (self->seat);

      plan->due = plan->timed ? pierre_time_min (cue.due, now) : now;
      plan->timed = TRUE;
    }

  plan->finished = pierre_player_is_finished (self);
  plan->still = !pierre_playhead_is_moving (&self->head);
  plan->shown_object = self->target != NULL ? self->target->object : NULL;
  plan->call_lists = PIERRE_CALL_IF (EACH_ADVANCE, self->head.done_for_tick) |
                     PIERRE_CALL_BIT (FRAME) | PIERRE_CALL_IF (STEP, self->head.in_steps);

  /* A tween, a spring or a sequence is there to be seen moving, so a real-time loop must wake for
   * its frames. */
  if (self->output != NULL && !plan->still)
    plan->call_lists |= PIERRE_CALL_BIT (ANIMATING) |
                        PIERRE_CALL_IF (SKIPPABLE, pierre_playhead_would_finish (&self->head) &&
                                                       !self->head.essential &&
                                                       !pierre_player_is_in_kept_pause (self));
}

static void
pierre_playback_describe (PierreMember *member, PierreDescription *description)
{
  const PierrePlayer *self = pierre_playback_get_player (member);
  const PierrePlayhead *head = &self->head;
  const PierreMarker *beyond = NULL;
  PierreCue cue;

  if (self->target != NULL && self->target->object != NULL)
    pierre_description_add_fact (description, "sets “%s” of a %s", self->target->pspec->name,
                                 G_OBJECT_TYPE_NAME (self->target->object));

  pierre_description_add_fact (description, "at " PIERRE_MS " of " PIERRE_MS,
                               pierre_player_get_position_ms (self), head->duration_ms);

  if (head->speed != 1)
    pierre_description_add_fact (description, "speed %g", head->speed);

  if (pierre_player_is_finished (self))
    pierre_description_add_fact (description, "finished");

  if (!pierre_markers_is_empty (&head->markers))
    beyond = pierre_markers_find_next (&head->markers, pierre_time_from_ms (head->duration_ms),
                                       G_MAXUINT, FALSE);

  if (beyond != NULL)
    pierre_description_add_fact (description, "the marker “%s” is beyond its duration",
                                 beyond->name);

  if (pierre_playhead_find_cue (head, &cue))
    description->due_ms = pierre_seat_get_ms_until (self->seat, cue.due);
}

static void
pierre_playback_begin_tick (PierreMember *member)
{
  PierrePlayer *self = pierre_playback_get_player (member);

  if (self->head.done_for_tick)
    pierre_playhead_drop_time (&self->head, pierre_seat_get_instant (self->seat));

  self->head.done_for_tick = FALSE;
}

static guint
pierre_playback_tick_by_hand (PierreMember *member, PierreTime dt)
{
  pierre_player_tick (pierre_playback_get_player (member), dt);

  return 0;
}

static void
pierre_playback_visit (PierreMember *member)
{
  pierre_player_visit (pierre_playback_get_player (member));
}

static gboolean
pierre_playback_show_frame (PierreMember *member, const PierreFrame *frame)
{
  return pierre_player_show_frame (pierre_playback_get_player (member), frame);
}

static void
pierre_playback_handle_event (PierreMember *member, guint event)
{
  pierre_player_handle_event (pierre_playback_get_player (member), event);
}

static void
pierre_playback_save (PierreMember *member, GVariantBuilder *builder)
{
  PierrePlayer *self = pierre_playback_get_player (member);
  gboolean in_advance = pierre_seat_is_in_advance (self->seat);
  PierreTime now = pierre_seat_get_now (self->seat);
  PierrePlayhead head = self->head;

  pierre_playhead_settle (&head, now);

  /* If a handler has paused it, it will not play the rest of this tick, so that is not saved. */
  if (head.done_for_tick ||
      (pierre_seat_is_in_handler (self->seat) && pierre_seat_is_paused (self->seat)))
    pierre_playhead_drop_time (&head, now);

  /* It will pass over the laps that it has missed once this handler returns. */
  if (pierre_seat_is_in_handler (self->seat) && pierre_seat_is_on_clock (self->seat) &&
      !head.skipping)
    pierre_playhead_pass_laps (&head, now);

  /* A skip that was only made because animations are off is not saved, since they may be on where
   * it is restored. */
  head.skipping &= self->ends_to_search == 0;
  head.done_for_tick &= in_advance;
  pierre_playhead_save (&head, now, builder);
}

static gboolean
pierre_playback_check (PierreMember *member, GVariant *state, GError **error)
{
  PierrePlayhead head;

  return pierre_playhead_read (&head, PIERRE_TIME_ZERO, state, error);
}

/* What has moved is announced once the whole restore is complete. */
static void
pierre_playback_restore (PierreMember *member, GVariant *state)
{
  PierrePlayer *self = pierre_playback_get_player (member);
  PierrePlayhead before = self->head;

  pierre_seat_join_advance (self->seat);
  pierre_playhead_read (&self->head, pierre_seat_get_now (self->seat), state, NULL);
  self->ends_to_search = 0;
  self->stretch_end_ms = NAN;
  pierre_seat_resume_advance (self->seat, self->head.done_for_tick);
  pierre_seat_replan (self->seat);

  if (before.duration_ms != self->head.duration_ms)
    g_object_notify_by_pspec (G_OBJECT (member), props[PIERRE_PLAYBACK_PROP_DURATION_MS]);

  if (before.repeat_mode != self->head.repeat_mode)
    g_object_notify_by_pspec (G_OBJECT (member), props[PIERRE_PLAYBACK_PROP_REPEAT_MODE]);

  if (before.repeat_count != self->head.repeat_count)
    g_object_notify_by_pspec (G_OBJECT (member), props[PIERRE_PLAYBACK_PROP_REPEAT_COUNT]);

  if (before.in_steps != self->head.in_steps)
    g_object_notify_by_pspec (G_OBJECT (member), props[PIERRE_PLAYBACK_PROP_IN_STEPS]);

  if (before.essential != self->head.essential)
    g_object_notify_by_pspec (G_OBJECT (member), props[PIERRE_PLAYBACK_PROP_ESSENTIAL]);
}

static void
pierre_playback_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierrePlayback *self = PIERRE_PLAYBACK (object);

  switch (prop_id)
    {
    case PIERRE_PLAYBACK_PROP_DURATION_MS:
      g_value_set_double (value, pierre_playback_get_duration_ms (self));
      break;
    case PIERRE_PLAYBACK_PROP_POSITION_MS:
      g_value_set_double (value, pierre_playback_get_position_ms (self));
      break;
    case PIERRE_PLAYBACK_PROP_SPEED:
      g_value_set_double (value, pierre_playback_get_speed (self));
      break;
    case PIERRE_PLAYBACK_PROP_REPEAT_MODE:
      g_value_set_enum (value, pierre_playback_get_repeat_mode (self));
      break;
    case PIERRE_PLAYBACK_PROP_FRACTION:
      g_value_set_double (value, pierre_playback_get_fraction (self));
      break;
    case PIERRE_PLAYBACK_PROP_FRAME_POSITION_MS:
      g_value_set_double (value, pierre_playback_get_frame_position_ms (self));
      break;
    case PIERRE_PLAYBACK_PROP_FINISHED:
      g_value_set_boolean (value, pierre_playback_get_finished (self));
      break;
    case PIERRE_PLAYBACK_PROP_REPEAT_COUNT:
      g_value_set_uint (value, pierre_playback_get_repeat_count (self));
      break;
    case PIERRE_PLAYBACK_PROP_ENDS_REACHED:
      g_value_set_uint (value, pierre_playback_get_ends_reached (self));
      break;
    case PIERRE_PLAYBACK_PROP_IN_STEPS:
      g_value_set_boolean (value, pierre_playback_get_in_steps (self));
      break;
    case PIERRE_PLAYBACK_PROP_ESSENTIAL:
      g_value_set_boolean (value, pierre_playback_get_essential (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_playback_set_property (GObject *object,
                              guint prop_id,
                              const GValue *value,
                              GParamSpec *pspec)
{
  PierrePlayback *self = PIERRE_PLAYBACK (object);

  switch (prop_id)
    {
    case PIERRE_PLAYBACK_PROP_DURATION_MS:
      pierre_playback_set_duration_ms (self, g_value_get_double (value));
      break;
    case PIERRE_PLAYBACK_PROP_POSITION_MS:
      pierre_playback_set_position_ms (self, g_value_get_double (value));
      break;
    case PIERRE_PLAYBACK_PROP_SPEED:
      pierre_playback_set_speed (self, g_value_get_double (value));
      break;
    case PIERRE_PLAYBACK_PROP_REPEAT_MODE:
      pierre_playback_set_repeat_mode (self, g_value_get_enum (value));
      break;
    case PIERRE_PLAYBACK_PROP_REPEAT_COUNT:
      pierre_playback_set_repeat_count (self, g_value_get_uint (value));
      break;
    case PIERRE_PLAYBACK_PROP_IN_STEPS:
      pierre_playback_set_in_steps (self, g_value_get_boolean (value));
      break;
    case PIERRE_PLAYBACK_PROP_ESSENTIAL:
      pierre_playback_set_essential (self, g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_playback_finalize (GObject *object)
{
  PierrePlayer *self = pierre_playback_get_player (object);

  if (self->target != NULL)
    pierre_target_unbind (self->target);

  pierre_markers_clear (&self->head.markers);

  G_OBJECT_CLASS (pierre_playback_parent_class)->finalize (object);
}

static void
pierre_playback_class_init (PierrePlaybackClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  object_class->get_property = pierre_playback_get_property;
  object_class->set_property = pierre_playback_set_property;
  object_class->finalize = pierre_playback_finalize;

  member_class->kind = "playback";
  member_class->plan = pierre_playback_plan;
  member_class->describe = pierre_playback_describe;
  member_class->begin_tick = pierre_playback_begin_tick;
  member_class->tick = pierre_playback_tick_by_hand;
  member_class->visit = pierre_playback_visit;
  member_class->show_frame = pierre_playback_show_frame;
  member_class->handle_event = pierre_playback_handle_event;
  member_class->save = pierre_playback_save;
  member_class->check = pierre_playback_check;
  member_class->restore = pierre_playback_restore;

  pierre_playback_notify_signal = g_signal_lookup ("notify", G_TYPE_OBJECT);

  /* A construct property is set first, so the default cannot clamp a position given beside it. */

  /**
   * PierrePlayback:duration-ms:
   *
   * The length of what is played. A change keeps the position, unless that is beyond the new end.
   *
   * A duration of 0 ends once in each tick.
   *
   * Since: 1.1
   */
  props[PIERRE_PLAYBACK_PROP_DURATION_MS] =
      g_param_spec_double ("duration-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_DURATION_MS, PIERRE_PARAM_READWRITE | G_PARAM_CONSTRUCT);

  /**
   * PierrePlayback:position-ms:
   *
   * Where the playback is, from 0 to the duration.
   *
   * Setting it seeks. The value is clamped, the markers on the way are not emitted, and a finished
   * playback plays again. Markers at the new position come as soon as time passes.
   *
   * As it plays, this is notified along with [property@Playback:frame-position-ms].
   *
   * Since: 1.1
   */
  props[PIERRE_PLAYBACK_PROP_POSITION_MS] = g_param_spec_double (
      "position-ms", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierrePlayback:speed:
   *
   * How far the position moves in a millisecond, up to a million either way. A negative speed plays
   * backwards. Reversing a finished playback makes it play again.
   *
   * Since: 1.1
   */
  props[PIERRE_PLAYBACK_PROP_SPEED] = g_param_spec_double (
      "speed", NULL, NULL, -PIERRE_MAX_SPEED, PIERRE_MAX_SPEED, 1, PIERRE_PARAM_READWRITE);

  /**
   * PierrePlayback:repeat-mode:
   *
   * What happens at an end. A change does not make a finished playback play again.
   *
   * Since: 1.1
   */
  props[PIERRE_PLAYBACK_PROP_REPEAT_MODE] =
      g_param_spec_enum ("repeat-mode", NULL, NULL, PIERRE_TYPE_REPEAT_MODE,
                         PIERRE_REPEAT_MODE_ONCE, PIERRE_PARAM_READWRITE);

  /**
   * PierrePlayback:fraction:
   *
   * The position as a fraction of the duration, from 0 to 1.
   *
   * Since: 1.1
   */
  props[PIERRE_PLAYBACK_PROP_FRACTION] =
      g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, PIERRE_PARAM_READABLE);

  /**
   * PierrePlayback:frame-position-ms:
   *
   * The position to draw.
   *
   * Under a [class@GameLoop] the position moves only in whole steps, which stutters in slow motion.
   * This one is ahead of it by the loop's [property@GameLoop:alpha], but never past a marker or an
   * end, and is notified once in each frame. It therefore leads by one step anything that you draw
   * between a previous and a current state.
   *
   * On a widget's timeline, during a frame, it is the position at the time of that frame.
   *
   * Anywhere else, and with [property@Playback:in-steps], it equals the position, and is notified
   * once in each tick or advance.
   *
   * Since: 1.1
   */
  props[PIERRE_PLAYBACK_PROP_FRAME_POSITION_MS] = g_param_spec_double (
      "frame-position-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READABLE);

  /**
   * PierrePlayback:finished:
   *
   * Whether it has stopped at its last end. It stays so until a seek, a reversal or
   * [method@Playback.restart].
   *
   * Since: 1.1
   */
  props[PIERRE_PLAYBACK_PROP_FINISHED] =
      g_param_spec_boolean ("finished", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  /**
   * PierrePlayback:repeat-count:
   *
   * How many passes %PIERRE_REPEAT_MODE_LOOP or %PIERRE_REPEAT_MODE_ALTERNATE plays, or 0 to repeat
   * for ever. There and back is two passes.
   *
   * The playback finishes, without wrapping or turning, at the first end that brings
   * [property@Playback:ends-reached] to this count or beyond it. A change does not make a finished
   * playback play again.
   *
   * Since: 1.2
   */
  props[PIERRE_PLAYBACK_PROP_REPEAT_COUNT] =
      g_param_spec_uint ("repeat-count", NULL, NULL, 0, G_MAXUINT, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierrePlayback:ends-reached:
   *
   * How many ends it has reached since it was made or restarted. A seek keeps the number.
   *
   * Since: 1.2
   */
  props[PIERRE_PLAYBACK_PROP_ENDS_REACHED] =
      g_param_spec_uint ("ends-reached", NULL, NULL, 0, G_MAXUINT, 0, PIERRE_PARAM_READABLE);

  /**
   * PierrePlayback:in-steps:
   *
   * Whether it belongs to the rules of a game rather than to its picture.
   *
   * [property@Playback:frame-position-ms] is then the position. It is notified, and the properties
   * that a tween or a sequence moves are set, at the end of every step instead of once a frame. So
   * each `tick` of a [class@GameLoop] reads the same values at any frame rate.
   *
   * Since: 1.2
   */
  props[PIERRE_PLAYBACK_PROP_IN_STEPS] =
      g_param_spec_boolean ("in-steps", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierrePlayback:essential:
   *
   * Whether its motion is the content, as in a chart that plays. It then plays as usual on a widget's
   * timeline even if the user has turned animations off.
   *
   * Since: 1.3
   */
  props[PIERRE_PLAYBACK_PROP_ESSENTIAL] =
      g_param_spec_boolean ("essential", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, PIERRE_PLAYBACK_N_PROPS, props);

  /**
   * PierrePlayback::marker:
   * @self: the playback
   * @name: the name of the marker, which is also the detail of the signal
   *
   * Emitted on arriving at a marker, from either direction. Markers at one position come in the
   * order they were added, and those at an end come before [signal@Playback::ended]. Turning round
   * on a marker does not repeat it.
   *
   * After a start, a seek or the wrap of a loop, the markers at that very position come as soon as
   * time passes, after whatever else is due at that instant.
   *
   * Whatever a tween or a sequence sets, and whatever is bound to [property@Tween:frame-value], has
   * the value of the marker's position by then.
   *
   * Since: 1.1
   */
  pierre_playback_marker_signal =
      g_signal_new ("marker", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0,
                    NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  /**
   * PierrePlayback::ended:
   * @self: the playback
   *
   * Emitted for each end that is reached. By then the playback has finished, wrapped or turned
   * round, as its [property@Playback:repeat-mode] says, and what it sets has the value of that
   * position.
   *
   * Since: 1.1
   */
  pierre_playback_ended_signal = g_signal_new (
      "ended", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pierre_playback_init (PierrePlayback *self)
{
  PierrePlayer *player = pierre_playback_get_player (self);

  player->playback = self;
  player->seat = pierre_member_get_seat (self);
  player->head.duration_ms = PIERRE_DEFAULT_DURATION_MS;
  player->head.speed = player->shown_speed = 1;
  player->head.placed = TRUE;
  player->stretch_end_ms = NAN;
}

/**
 * pierre_playback_new:
 * @duration_ms: the length of what is played
 *
 * Creates a playback that is at 0, and plays forwards once.
 *
 * Returns: (transfer full): the new playback
 *
 * Since: 1.1
 */
PierrePlayback *
pierre_playback_new (double duration_ms)
{
  PierrePlayback *self = g_object_new (PIERRE_TYPE_PLAYBACK, NULL);

  pierre_playback_set_duration_ms (self, duration_ms);

  return self;
}

/**
 * pierre_playback_tick:
 * @self: a playback that is on no timeline
 * @dt_ms: the time that has passed
 *
 * Plays that much time, and emits the markers and ends on the way.
 *
 * Since: 1.1
 */
void
pierre_playback_tick (PierrePlayback *self, double dt_ms)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  pierre_member_tick ((PierreMember *) self, G_STRFUNC, dt_ms);
}

/**
 * pierre_playback_restart:
 * @self: a playback
 *
 * Seeks to 0, or to the end if the speed is negative, and zeroes [property@Playback:ends-reached]. A
 * paused playback stays paused.
 *
 * It first undoes the turns that %PIERRE_REPEAT_MODE_ALTERNATE has made, so that it plays as it first
 * did.
 *
 * Since: 1.1
 */
void
pierre_playback_restart (PierrePlayback *self)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  pierre_debug_restart (pierre_member_get_seat (self));
  pierre_playhead_restart (pierre_player_settle (pierre_playback_get_player (self)));
  pierre_playback_set_position_ms (self,
                                   get_head (self)->speed < 0 ? get_head (self)->duration_ms : 0);
}

/**
 * pierre_playback_skip:
 * @self: a playback
 *
 * Goes to the last end now, paused or not, and finishes there. The markers and ends on the way are
 * emitted. For a playback that repeats for ever, the last end is that of the present pass.
 *
 * The skip stops where a handler pauses, seeks, restarts or cancels @self. If a handler of
 * [signal@Playback::marker] or [signal@Playback::ended] calls this, it acts when that returns. After
 * 10,000 signals, the rest of the skip comes in later ticks, which a paused playback gets only once
 * it is resumed.
 *
 * Since: 1.2
 */
void
pierre_playback_skip (PierrePlayback *self)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  g_object_ref (self);
  pierre_player_skip (pierre_playback_get_player (self), FALSE);
  g_object_unref (self);
}

/**
 * pierre_playback_wait_async:
 * @self: a playback
 * @cancellable: (nullable): a way to end the wait early
 * @callback: (scope async) (nullable): what to call when the wait is over
 * @user_data: the data for @callback
 *
 * Waits for @self to finish.
 *
 * @callback is called right after the [signal@Playback::ended] that found @self finished, even if a
 * handler of that restarts or cancels it, and needs no main loop. If @self is finished already, or is
 * restored to a finished state, it is called from an idle of the thread's default main context.
 *
 * The wait is cancelled, from such an idle, if @cancellable is cancelled first, or if @self or a
 * timeline above it is cancelled, cleared or disposed. That includes a tween of
 * [method@Timeline.animate] whose property is taken over. A wait does not keep @self alive, and is
 * not saved.
 *
 * Since: 1.2
 */
void
pierre_playback_wait_async (PierrePlayback *self,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));
  g_return_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable));

  pierre_player_add_wait (pierre_playback_get_player (self),
                          pierre_wait_new (self, cancellable, callback, user_data));
}

/**
 * pierre_playback_wait_finish:
 * @self: a playback
 * @result: what the callback of [method@Playback.wait_async] was given
 * @error: return location for %G_IO_ERROR_CANCELLED
 *
 * Tells how a wait ended.
 *
 * Returns: %TRUE if @self finished, and %FALSE if the wait was cancelled
 *
 * Since: 1.2
 */
gboolean
pierre_playback_wait_finish (PierrePlayback *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), FALSE);
  g_return_val_if_fail (PIERRE_IS_WAIT (result), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  return pierre_wait_finish (PIERRE_WAIT (result), error);
}

/**
 * pierre_playback_add_marker:
 * @self: a playback
 * @name: the name, which any number of markers may share
 * @at_ms: the position; a marker beyond the duration never comes
 *
 * Adds a marker, for [signal@Playback::marker].
 *
 * Like handlers, markers are not part of saved state. Add them again, in the same order.
 *
 * Since: 1.1
 */
void
pierre_playback_add_marker (PierrePlayback *self, const char *name, double at_ms)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));
  g_return_if_fail (name != NULL && g_utf8_validate (name, -1, NULL));

  if (!PIERRE_CHECK_RANGE (at_ms, 0, PIERRE_MAX_DURATION_MS))
    return;

  pierre_player_settle (pierre_playback_get_player (self));
  pierre_markers_add (&get_head (self)->markers, name, pierre_time_from_ms (at_ms));
  pierre_seat_replan (pierre_member_get_seat (self));
}

/**
 * pierre_playback_remove_markers:
 * @self: a playback
 * @name: a name
 *
 * Removes every marker of that name, if there are any.
 *
 * Since: 1.1
 */
void
pierre_playback_remove_markers (PierrePlayback *self, const char *name)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));
  g_return_if_fail (name != NULL);

  pierre_playhead_remove_markers (pierre_player_settle (pierre_playback_get_player (self)), name);
  pierre_seat_replan (pierre_member_get_seat (self));
}

/**
 * pierre_playback_get_duration_ms:
 * @self: a playback
 *
 * Gets [property@Playback:duration-ms].
 *
 * Returns: the length of what is played
 *
 * Since: 1.1
 */
double
pierre_playback_get_duration_ms (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), 0);

  return get_head (self)->duration_ms;
}

/**
 * pierre_playback_set_duration_ms:
 * @self: a playback
 * @duration_ms: the length of what is played
 *
 * Sets [property@Playback:duration-ms].
 *
 * Since: 1.1
 */
void
pierre_playback_set_duration_ms (PierrePlayback *self, double duration_ms)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  if (!PIERRE_CHECK_RANGE (duration_ms, 0, PIERRE_MAX_DURATION_MS) ||
      get_head (self)->duration_ms == duration_ms || refuses (self, G_STRFUNC, "duration_ms"))
    return;

  g_object_ref (self);
  pierre_player_set_duration (pierre_playback_get_player (self), duration_ms);
  g_object_unref (self);
}

/**
 * pierre_playback_get_position_ms:
 * @self: a playback
 *
 * Gets [property@Playback:position-ms].
 *
 * Returns: the position
 *
 * Since: 1.1
 */
double
pierre_playback_get_position_ms (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), 0);

  return pierre_player_get_position_ms (pierre_playback_get_player (self));
}

/**
 * pierre_playback_set_position_ms:
 * @self: a playback
 * @position_ms: the position to seek to
 *
 * Sets [property@Playback:position-ms].
 *
 * Since: 1.1
 */
void
pierre_playback_set_position_ms (PierrePlayback *self, double position_ms)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  if (!PIERRE_CHECK_RANGE (position_ms, -G_MAXDOUBLE, G_MAXDOUBLE))
    return;

  g_object_ref (self);
  pierre_player_seek (pierre_playback_get_player (self), position_ms);
  g_object_unref (self);
}

/**
 * pierre_playback_get_speed:
 * @self: a playback
 *
 * Gets [property@Playback:speed].
 *
 * Returns: how far the position moves in a millisecond
 *
 * Since: 1.1
 */
double
pierre_playback_get_speed (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), 0);

  return get_head (self)->speed;
}

/**
 * pierre_playback_set_speed:
 * @self: a playback
 * @speed: how far the position moves in a millisecond
 *
 * Sets [property@Playback:speed].
 *
 * Since: 1.1
 */
void
pierre_playback_set_speed (PierrePlayback *self, double speed)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  if (!PIERRE_CHECK_RANGE (speed, -PIERRE_MAX_SPEED, PIERRE_MAX_SPEED) ||
      get_head (self)->speed == speed || (speed < 0 && refuses (self, G_STRFUNC, "negative speed")))
    return;

  g_object_ref (self);
  pierre_player_set_speed (pierre_playback_get_player (self), speed);
  g_object_unref (self);
}

/**
 * pierre_playback_get_repeat_mode:
 * @self: a playback
 *
 * Gets [property@Playback:repeat-mode].
 *
 * Returns: what happens at an end
 *
 * Since: 1.1
 */
PierreRepeatMode
pierre_playback_get_repeat_mode (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), 0);

  return get_head (self)->repeat_mode;
}

/**
 * pierre_playback_set_repeat_mode:
 * @self: a playback
 * @repeat_mode: what happens at an end
 *
 * Sets [property@Playback:repeat-mode].
 *
 * Since: 1.1
 */
void
pierre_playback_set_repeat_mode (PierrePlayback *self, PierreRepeatMode repeat_mode)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  if (!PIERRE_CHECK_RANGE (repeat_mode, PIERRE_REPEAT_MODE_ONCE, PIERRE_REPEAT_MODE_ALTERNATE) ||
      get_head (self)->repeat_mode == repeat_mode || refuses (self, G_STRFUNC, "repeat_mode"))
    return;

  get_head (self)->repeat_mode = repeat_mode;
  announce_setting (self, PIERRE_PLAYBACK_PROP_REPEAT_MODE);
}

/**
 * pierre_playback_get_fraction:
 * @self: a playback
 *
 * Gets [property@Playback:fraction].
 *
 * Returns: the position as a fraction of the duration
 *
 * Since: 1.1
 */
double
pierre_playback_get_fraction (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), 0);

  return pierre_playhead_get_fraction (
      get_head (self), pierre_player_get_position (pierre_playback_get_player (self)));
}

/**
 * pierre_playback_get_frame_position_ms:
 * @self: a playback
 *
 * Gets [property@Playback:frame-position-ms].
 *
 * Returns: the position to draw
 *
 * Since: 1.1
 */
double
pierre_playback_get_frame_position_ms (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), 0);

  return pierre_time_to_ms (pierre_player_get_frame_position (pierre_playback_get_player (self)));
}

/**
 * pierre_playback_get_finished:
 * @self: a playback
 *
 * Gets [property@Playback:finished].
 *
 * Returns: whether @self has stopped at an end
 *
 * Since: 1.1
 */
gboolean
pierre_playback_get_finished (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), FALSE);

  return pierre_player_is_finished (pierre_playback_get_player (self));
}

/**
 * pierre_playback_get_repeat_count:
 * @self: a playback
 *
 * Gets [property@Playback:repeat-count].
 *
 * Returns: how many passes it plays, or 0 for no end of them
 *
 * Since: 1.2
 */
guint
pierre_playback_get_repeat_count (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), 0);

  return get_head (self)->repeat_count;
}

/**
 * pierre_playback_set_repeat_count:
 * @self: a playback
 * @repeat_count: how many passes it plays, or 0 for no end of them
 *
 * Sets [property@Playback:repeat-count].
 *
 * Since: 1.2
 */
void
pierre_playback_set_repeat_count (PierrePlayback *self, guint repeat_count)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  if (get_head (self)->repeat_count == repeat_count || refuses (self, G_STRFUNC, "repeat_count"))
    return;

  get_head (self)->repeat_count = repeat_count;
  announce_setting (self, PIERRE_PLAYBACK_PROP_REPEAT_COUNT);
}

/**
 * pierre_playback_get_ends_reached:
 * @self: a playback
 *
 * Gets [property@Playback:ends-reached].
 *
 * Returns: how many ends it has reached since it was made or restarted
 *
 * Since: 1.2
 */
guint
pierre_playback_get_ends_reached (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), 0);

  return get_head (self)->ends_reached;
}

/**
 * pierre_playback_get_in_steps:
 * @self: a playback
 *
 * Gets [property@Playback:in-steps].
 *
 * Returns: whether it shows its position in every step, and nothing in between
 *
 * Since: 1.2
 */
gboolean
pierre_playback_get_in_steps (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), FALSE);

  return get_head (self)->in_steps;
}

/**
 * pierre_playback_set_in_steps:
 * @self: a playback
 * @in_steps: whether it shows its position in every step, and nothing in between
 *
 * Sets [property@Playback:in-steps].
 *
 * Since: 1.2
 */
void
pierre_playback_set_in_steps (PierrePlayback *self, gboolean in_steps)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  if (get_head (self)->in_steps == !!in_steps)
    return;

  get_head (self)->in_steps = !!in_steps;
  announce_setting (self, PIERRE_PLAYBACK_PROP_IN_STEPS);
}

/**
 * pierre_playback_get_essential:
 * @self: a playback
 *
 * Gets [property@Playback:essential].
 *
 * Returns: whether it plays even with animations off
 *
 * Since: 1.3
 */
gboolean
pierre_playback_get_essential (PierrePlayback *self)
{
  g_return_val_if_fail (PIERRE_IS_PLAYBACK (self), FALSE);

  return get_head (self)->essential;
}

/**
 * pierre_playback_set_essential:
 * @self: a playback
 * @essential: whether it plays even with animations off
 *
 * Sets [property@Playback:essential].
 *
 * Since: 1.3
 */
void
pierre_playback_set_essential (PierrePlayback *self, gboolean essential)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  if (get_head (self)->essential == !!essential)
    return;

  get_head (self)->essential = !!essential;
  announce_setting (self, PIERRE_PLAYBACK_PROP_ESSENTIAL);
}

/**
 * pierre_stop_animating:
 * @object: any object
 * @property: (nullable): the name of a property of @object, or %NULL for all of them
 *
 * Leaves a property where it is at this instant, as when the user takes hold of what was moving.
 *
 * This is an order like any other: a tween or a spring of the property is cancelled, and a
 * [class@TweenSequence] stops setting it until its own next order.
 *
 * Since: 1.3
 */
void
pierre_stop_animating (GObject *object, const char *property)
{
  GParamSpec *pspec;

  g_return_if_fail (G_IS_OBJECT (object));

  pspec = property != NULL ? pierre_value_find_property (object, property, FALSE, G_STRFUNC) : NULL;

  if (property == NULL || pspec != NULL)
    pierre_property_stop (object, pspec);
}

/* SPDX-License-Identifier: MIT */

#include "pierre-playback-private.h"

#include "pierre-playhead-private.h"
#include "schedule/pierre-member-private.h"

/**
 * PierrePlayback:
 *
 * A position that moves through a duration: for a recording, a cutscene or the script of a level.
 *
 * It has no clock of its own. Call [method@Playback.tick], or add it to a [class@Timeline]. It can
 * seek, play at any speed in either direction, and repeat. Whatever part of a tick is left at an end
 * counts towards the next lap, so no time and no lap is lost.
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

typedef struct
{
  PierreSeat *seat;
  PierrePlayhead head;

  void (*end_func) (gpointer data);
  gpointer end_data;

  /* The values last notified, of the properties that change as it plays. */
  double shown_position_ms;
  double shown_fraction;
  double shown_frame_position_ms;
  double shown_frame_fraction;
  double shown_speed;
  gboolean shown_finished;
} PierrePlaybackPrivate;

enum
{
  PROP_DURATION_MS = 1,
  PROP_POSITION_MS,
  PROP_SPEED,
  PROP_REPEAT_MODE,
  PROP_FRACTION,
  PROP_FRAME_POSITION_MS,
  PROP_FINISHED,
  N_PROPS
};

enum
{
  SIGNAL_MARKER,
  SIGNAL_ENDED,
  N_SIGNALS
};

static GParamSpec *props[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_ENUM_TYPE (PierreRepeatMode,
                    pierre_repeat_mode,
                    G_DEFINE_ENUM_VALUE (PIERRE_REPEAT_MODE_ONCE, "once"),
                    G_DEFINE_ENUM_VALUE (PIERRE_REPEAT_MODE_LOOP, "loop"),
                    G_DEFINE_ENUM_VALUE (PIERRE_REPEAT_MODE_ALTERNATE, "alternate"))

G_DEFINE_TYPE_WITH_PRIVATE (PierrePlayback, pierre_playback, PIERRE_TYPE_MEMBER)

static inline PierrePlaybackPrivate *
get_priv (gconstpointer self)
{
  return pierre_playback_get_instance_private ((PierrePlayback *) self);
}

static PierreTime
get_position (PierrePlaybackPrivate *priv)
{
  return pierre_playhead_get_position (&priv->head, pierre_seat_get_now (priv->seat));
}

static PierreTime
get_frame_position (PierrePlaybackPrivate *priv)
{
  return pierre_playhead_get_position (&priv->head, pierre_seat_get_frame_time (priv->seat));
}

double
pierre_playback_get_frame_fraction (PierrePlayback *self)
{
  return pierre_playhead_get_fraction (&get_priv (self)->head,
                                       get_frame_position (get_priv (self)));
}

void
pierre_playback_set_end_func (PierrePlayback *self, void (*func) (gpointer data), gpointer data)
{
  get_priv (self)->end_func = func;
  get_priv (self)->end_data = data;
}

/* The caller of these two holds a reference. */
static void
notify_direction (PierrePlayback *self)
{
  PierrePlaybackPrivate *priv = get_priv (self);

  if (pierre_update_shown (&priv->shown_speed, priv->head.speed))
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_SPEED]);

  if (priv->shown_finished != pierre_playback_get_finished (self))
    {
      priv->shown_finished = !priv->shown_finished;
      g_object_notify_by_pspec (G_OBJECT (self), props[PROP_FINISHED]);
    }
}

static void
notify_position (PierrePlayback *self)
{
  PierrePlaybackPrivate *priv = get_priv (self);
  PierreTime position = get_position (priv);
  PierreTime frame_position = get_frame_position (priv);
  gboolean moved = pierre_update_shown (&priv->shown_position_ms, pierre_time_to_ms (position));
  gboolean fraction_moved = pierre_update_shown (
      &priv->shown_fraction, pierre_playhead_get_fraction (&priv->head, position));
  gboolean frame_moved =
      pierre_update_shown (&priv->shown_frame_position_ms, pierre_time_to_ms (frame_position));

  /* A tween follows this notification, and its value moves with the duration too. */
  frame_moved |= pierre_update_shown (&priv->shown_frame_fraction,
                                      pierre_playhead_get_fraction (&priv->head, frame_position));

  if (moved)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_POSITION_MS]);

  if (fraction_moved)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_FRACTION]);

  if (frame_moved)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_FRAME_POSITION_MS]);
}

/* Returns the playhead, ready to be changed at the present position. */
static PierrePlayhead *
settle (PierrePlayback *self)
{
  PierrePlaybackPrivate *priv = get_priv (self);

  pierre_seat_join_advance (priv->seat);
  pierre_playhead_settle (&priv->head, pierre_seat_get_now (priv->seat));

  return &priv->head;
}

/* For a seek or a new speed, which must not apply to real time that passed before the call. */
static PierrePlayhead *
settle_for_new_course (PierrePlayback *self)
{
  PierrePlayhead *head = settle (self);
  PierreSeat *seat = get_priv (self)->seat;

  if (head->behind && pierre_seat_is_on_clock (seat))
    pierre_playhead_skip_to (head, pierre_seat_get_now (seat));

  return head;
}

/* Follows up a change that may have moved the position at a stroke. */
static void
announce_jump (PierrePlayback *self)
{
  g_object_ref (self);
  pierre_seat_replan (get_priv (self)->seat);
  notify_direction (self);
  notify_position (self);
  g_object_unref (self);
}

static void
seek (PierrePlayback *self, double position_ms)
{
  PierrePlaybackPrivate *priv = get_priv (self);

  pierre_playhead_seek (settle_for_new_course (self), position_ms);

  /* In a handler of its own, the rest of the tick plays on from the new position. */
  if (!pierre_seat_is_busy (priv->seat) || !priv->head.behind)
    pierre_playhead_skip_to (&priv->head, pierre_seat_get_now (priv->seat));

  announce_jump (self);
}

static gboolean
has_handler (PierrePlayback *self, guint signal, const char *detail)
{
  return g_signal_has_handler_pending (self, signal, 0, FALSE) ||
         g_signal_has_handler_pending (self, signal, g_quark_try_string (detail), FALSE);
}

/* Whether a handler would hear a marker or a change of direction in the next lap. */
static gboolean
is_lap_heard (PierrePlayback *self)
{
  PierrePlayhead *head = &get_priv (self)->head;
  guint count =
      pierre_markers_count_through (head->markers, pierre_time_from_ms (head->duration_ms));

  for (guint i = 0; i < count; i++)
    if (has_handler (self, signals[SIGNAL_MARKER],
                     g_array_index (head->markers, PierreMarker, i).name))
      return TRUE;

  return head->repeat_mode == PIERRE_REPEAT_MODE_ALTERNATE &&
         has_handler (self, g_signal_lookup ("notify", G_TYPE_OBJECT), "speed");
}

/* On the real clock, the laps that a stall has covered are played only for a handler to hear. */
static void
play_end (PierrePlayback *self)
{
  PierrePlaybackPrivate *priv = get_priv (self);

  if (priv->head.ending != PIERRE_PLAYHEAD_PLAYING || !pierre_seat_is_on_clock (priv->seat) ||
      has_handler (self, signals[SIGNAL_ENDED], NULL))
    {
      if (priv->end_func != NULL)
        priv->end_func (priv->end_data);

      g_signal_emit (self, signals[SIGNAL_ENDED], 0);
    }
  else if (!is_lap_heard (self) &&
           pierre_playhead_pass_laps (&priv->head, pierre_seat_get_present (priv->seat)))
    {
      pierre_seat_note_present (priv->seat);
    }
}

static void
play_cue (PierrePlayback *self, const PierreCue *cue)
{
  PierrePlaybackPrivate *priv = get_priv (self);

  pierre_playhead_take_cue (&priv->head, cue);
  pierre_seat_count_emit (priv->seat);

  /* A name that is no quark yet has no handler of its own. */
  if (cue->marker != NULL)
    g_signal_emit (self, signals[SIGNAL_MARKER], g_quark_try_string (cue->marker), cue->marker);
  else
    play_end (self);

  notify_direction (self);

  /* A pause costs it the time since the cue, but not what has passed since a handler moved it. */
  if (pierre_seat_is_paused (priv->seat))
    {
      pierre_playhead_settle (&priv->head, pierre_seat_get_now (priv->seat));
      pierre_playhead_skip_to (&priv->head, pierre_seat_get_now (priv->seat));
    }
}

static gboolean
find_due_cue (PierrePlaybackPrivate *priv, PierreCue *cue)
{
  return pierre_playhead_find_cue (&priv->head, cue) &&
         pierre_time_is_reached_by (cue->due, pierre_seat_get_instant (priv->seat));
}

static void
pierre_playback_plan (const PierreMember *member, PierrePlan *plan)
{
  const PierrePlaybackPrivate *priv = get_priv (member);
  PierreCue cue = { 0 };

  plan->timed = pierre_playhead_find_cue (&priv->head, &cue);
  plan->due = cue.due;
  plan->as_time_passes = cue.waits_for_time;

  if (priv->head.behind && !cue.waits_for_time)
    {
      PierreTime now = pierre_seat_get_instant (priv->seat);

      plan->due = plan->timed ? pierre_time_min (cue.due, now) : now;
      plan->timed = TRUE;
    }

  plan->finished = priv->head.ending != PIERRE_PLAYHEAD_PLAYING;
  plan->still = !pierre_playhead_is_moving (&priv->head);
  plan->each_advance = priv->head.capped;
  plan->each_frame = TRUE;
}

static void
pierre_playback_begin_tick (PierreMember *member)
{
  PierrePlaybackPrivate *priv = get_priv (member);

  if (priv->head.capped)
    pierre_playhead_skip_to (&priv->head, pierre_seat_get_instant (priv->seat));

  priv->head.capped = FALSE;
}

static guint
pierre_playback_tick_by_hand (PierreMember *member, PierreTime dt)
{
  PierrePlayback *self = (PierrePlayback *) member;
  PierrePlaybackPrivate *priv = get_priv (self);
  PierreSeat *seat = priv->seat;
  PierreCue cue;

  pierre_seat_pass_time (seat, dt);

  while (
      !pierre_seat_is_on_timeline (seat) && !pierre_seat_is_paused (seat) &&
      pierre_seat_get_emits (seat) < PIERRE_MAX_EMITS && find_due_cue (priv, &cue) &&
      !(cue.waits_for_time && pierre_time_is_reached_by (pierre_seat_get_instant (seat), cue.due)))
    play_cue (self, &cue);

  pierre_playhead_leave_cue (&priv->head, pierre_seat_get_instant (seat));
  notify_position (self);

  return pierre_seat_get_emits (seat);
}

static void
pierre_playback_visit (PierreMember *member)
{
  PierrePlaybackPrivate *priv = get_priv (member);
  PierreCue cue;

  if (find_due_cue (priv, &cue))
    play_cue ((PierrePlayback *) member, &cue);

  pierre_playhead_leave_cue (&priv->head, pierre_seat_get_instant (priv->seat));
}

static void
pierre_playback_show_frame (PierreMember *member)
{
  notify_position ((PierrePlayback *) member);
}

static void
pierre_playback_save (PierreMember *member, GVariantBuilder *builder)
{
  PierrePlaybackPrivate *priv = get_priv (member);
  gboolean in_advance = pierre_seat_is_in_advance (priv->seat);
  PierreTime now = pierre_seat_get_now (priv->seat);
  PierrePlayhead head = priv->head;

  pierre_playhead_settle (&head, now);

  /* A handler has paused it, which will cost it the rest of the tick. */
  if (head.capped || (pierre_seat_is_busy (priv->seat) && pierre_seat_is_paused (priv->seat)))
    pierre_playhead_skip_to (&head, now);

  head.capped &= in_advance;
  pierre_playhead_save (&head, now, builder);
  PIERRE_MEMBER_CLASS (pierre_playback_parent_class)->save (member, builder);
}

static gboolean
pierre_playback_check (PierreMember *member, GVariant *state, GError **error)
{
  PierrePlayhead head;

  return pierre_playhead_read (&head, PIERRE_TIME_ZERO, state, error) &&
         PIERRE_MEMBER_CLASS (pierre_playback_parent_class)->check (member, state, error);
}

static void
pierre_playback_restore (PierreMember *member, GVariant *state)
{
  PierrePlaybackPrivate *priv = get_priv (member);
  PierrePlayhead before = priv->head;

  PIERRE_MEMBER_CLASS (pierre_playback_parent_class)->restore (member, state);
  pierre_seat_join_advance (priv->seat);
  pierre_playhead_read (&priv->head, pierre_seat_get_now (priv->seat), state, NULL);
  pierre_seat_resume_advance (priv->seat, priv->head.capped);

  if (before.duration_ms != priv->head.duration_ms)
    g_object_notify_by_pspec (G_OBJECT (member), props[PROP_DURATION_MS]);

  if (before.repeat_mode != priv->head.repeat_mode)
    g_object_notify_by_pspec (G_OBJECT (member), props[PROP_REPEAT_MODE]);

  announce_jump (PIERRE_PLAYBACK (member));
}

static void
pierre_playback_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierrePlayback *self = PIERRE_PLAYBACK (object);

  switch (prop_id)
    {
    case PROP_DURATION_MS:
      g_value_set_double (value, pierre_playback_get_duration_ms (self));
      break;
    case PROP_POSITION_MS:
      g_value_set_double (value, pierre_playback_get_position_ms (self));
      break;
    case PROP_SPEED:
      g_value_set_double (value, pierre_playback_get_speed (self));
      break;
    case PROP_REPEAT_MODE:
      g_value_set_enum (value, pierre_playback_get_repeat_mode (self));
      break;
    case PROP_FRACTION:
      g_value_set_double (value, pierre_playback_get_fraction (self));
      break;
    case PROP_FRAME_POSITION_MS:
      g_value_set_double (value, pierre_playback_get_frame_position_ms (self));
      break;
    case PROP_FINISHED:
      g_value_set_boolean (value, pierre_playback_get_finished (self));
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
    case PROP_DURATION_MS:
      pierre_playback_set_duration_ms (self, g_value_get_double (value));
      break;
    case PROP_POSITION_MS:
      pierre_playback_set_position_ms (self, g_value_get_double (value));
      break;
    case PROP_SPEED:
      pierre_playback_set_speed (self, g_value_get_double (value));
      break;
    case PROP_REPEAT_MODE:
      pierre_playback_set_repeat_mode (self, g_value_get_enum (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_playback_finalize (GObject *object)
{
  g_array_unref (get_priv (object)->head.markers);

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
  member_class->begin_tick = pierre_playback_begin_tick;
  member_class->tick = pierre_playback_tick_by_hand;
  member_class->visit = pierre_playback_visit;
  member_class->show_frame = pierre_playback_show_frame;
  member_class->save = pierre_playback_save;
  member_class->check = pierre_playback_check;
  member_class->restore = pierre_playback_restore;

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
  props[PROP_DURATION_MS] =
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
  props[PROP_POSITION_MS] = g_param_spec_double ("position-ms", NULL, NULL, -G_MAXDOUBLE,
                                                 G_MAXDOUBLE, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierrePlayback:speed:
   *
   * How far the position moves in a millisecond, up to a million either way. A negative speed plays
   * backwards. Reversing a finished playback makes it play again.
   *
   * Since: 1.1
   */
  props[PROP_SPEED] = g_param_spec_double ("speed", NULL, NULL, -PIERRE_MAX_SPEED, PIERRE_MAX_SPEED,
                                           1, PIERRE_PARAM_READWRITE);

  /**
   * PierrePlayback:repeat-mode:
   *
   * What happens at an end. A change does not make a finished playback play again.
   *
   * Since: 1.1
   */
  props[PROP_REPEAT_MODE] = g_param_spec_enum ("repeat-mode", NULL, NULL, PIERRE_TYPE_REPEAT_MODE,
                                               PIERRE_REPEAT_MODE_ONCE, PIERRE_PARAM_READWRITE);

  /**
   * PierrePlayback:fraction:
   *
   * The position as a fraction of the duration, from 0 to 1.
   *
   * Since: 1.1
   */
  props[PROP_FRACTION] =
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
   * Anywhere else it equals the position, and is notified once in each tick or advance.
   *
   * Since: 1.1
   */
  props[PROP_FRAME_POSITION_MS] = g_param_spec_double (
      "frame-position-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READABLE);

  /**
   * PierrePlayback:finished:
   *
   * Whether it has stopped at an end, in %PIERRE_REPEAT_MODE_ONCE. It stays so until a seek, a
   * reversal or [method@Playback.restart].
   *
   * Since: 1.1
   */
  props[PROP_FINISHED] =
      g_param_spec_boolean ("finished", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);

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
   * Since: 1.1
   */
  signals[SIGNAL_MARKER] =
      g_signal_new ("marker", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0,
                    NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  /**
   * PierrePlayback::ended:
   * @self: the playback
   *
   * Emitted for each end that is reached. By then the playback has finished, wrapped or turned
   * round, as its [property@Playback:repeat-mode] says.
   *
   * Since: 1.1
   */
  signals[SIGNAL_ENDED] = g_signal_new ("ended", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pierre_playback_init (PierrePlayback *self)
{
  PierrePlaybackPrivate *priv = get_priv (self);

  priv->seat = pierre_member_get_seat (self);
  priv->head.duration_ms = PIERRE_DEFAULT_DURATION_MS;
  priv->head.speed = priv->shown_speed = 1;
  priv->head.markers = pierre_markers_new ();
  priv->head.placed = TRUE;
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
 * Seeks to 0, or to the end if the speed is negative. A paused playback stays paused.
 *
 * Since: 1.1
 */
void
pierre_playback_restart (PierrePlayback *self)
{
  g_return_if_fail (PIERRE_IS_PLAYBACK (self));

  seek (self, get_priv (self)->head.speed < 0 ? get_priv (self)->head.duration_ms : 0);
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

  pierre_markers_add (settle (self)->markers, name, pierre_time_from_ms (at_ms));
  pierre_seat_replan (get_priv (self)->seat);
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

  pierre_playhead_remove_markers (settle (self), name);
  pierre_seat_replan (get_priv (self)->seat);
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

  return get_priv (self)->head.duration_ms;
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
      get_priv (self)->head.duration_ms == duration_ms)
    return;

  g_object_ref (self);
  pierre_playhead_set_duration (settle (self), duration_ms);
  announce_jump (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_DURATION_MS]);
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

  return pierre_time_to_ms (get_position (get_priv (self)));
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

  if (PIERRE_CHECK_RANGE (position_ms, -G_MAXDOUBLE, G_MAXDOUBLE))
    seek (self, position_ms);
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

  return get_priv (self)->head.speed;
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
      get_priv (self)->head.speed == speed)
    return;

  g_object_ref (self);
  pierre_playhead_set_speed (settle_for_new_course (self), speed);
  pierre_seat_replan (get_priv (self)->seat);
  notify_direction (self);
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

  return get_priv (self)->head.repeat_mode;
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
      get_priv (self)->head.repeat_mode == repeat_mode)
    return;

  get_priv (self)->head.repeat_mode = repeat_mode;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_REPEAT_MODE]);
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

  return pierre_playhead_get_fraction (&get_priv (self)->head, get_position (get_priv (self)));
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

  return pierre_time_to_ms (get_frame_position (get_priv (self)));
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

  return get_priv (self)->head.ending != PIERRE_PLAYHEAD_PLAYING;
}

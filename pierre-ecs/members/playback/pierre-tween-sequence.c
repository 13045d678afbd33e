/* SPDX-License-Identifier: MIT */

#include "pierre-tween-sequence.h"

#include "pierre-player-private.h"
#include "pierre-score-private.h"

/**
 * PierreTweenSequence:
 *
 * Many moves of many properties, one after another or together, that play as one.
 *
 * It is a [class@Playback] made of *clips*, each of which moves one numeric property of some object
 * to a value. What it sets depends on its position alone, so it can be paused, sought, reversed,
 * repeated, skipped, waited for and saved like any playback. Its duration grows to hold its clips,
 * and if it had finished at its end, it then plays on.
 *
 * ```python
 * move = timeline.sequence()
 * move.append(piece, "x", 120, 200, Pierre.Easing.OUT_CUBIC)
 * move.join(piece, "y", 40, 200, Pierre.Easing.OUT_CUBIC)
 * move.append_pause(100)
 * move.append(victim, "opacity", 0, 150, Pierre.Easing.LINEAR)
 * move.wait_async(None, on_move_done)
 * ```
 *
 * Of the clips of one property, the one that started last rules, and in a tie the one added last. A
 * clip starts from the value that the earlier ones give at its start, and ends exactly on its own.
 * The first starts from what the property had when the sequence was first given a clip for it. To
 * choose that value, begin with a clip of no length.
 *
 * A property is left alone until its first clip is reached, and is set only when its value changes.
 * Going back to before that clip sets the start value, once. Values are rounded if need be, and kept
 * within the range of the property. They are set from [property@Playback:frame-position-ms] once a
 * frame, and at once by a seek, a restore or [method@Playback.skip].
 *
 * A sequence is *playing* if it is on a timeline, has not finished, and is under no pause. A clip that
 * is added to it then takes its property over: a tween of [method@Timeline.animate] for that property
 * is cancelled, and any other playing sequence loses its clips for it. A sequence that is not playing
 * keeps its clips, and its new ones take nothing over until it plays. So scenes can be built
 * beforehand. A clip takes its property over only once, and not each time that it is played.
 *
 * Objects are held weakly, and one that is disposed only loses its clips. Like markers, clips are not
 * part of saved state: add them again before a restore, with each property at its start value.
 *
 * Since: 1.2
 */
struct _PierreTweenSequence
{
  PierrePlayback parent_instance;

  PierreScore score;
  double last_start_ms; /* of the clip added last */
};

enum
{
  PROP_DURATION_MS = 1,
};

G_DEFINE_FINAL_TYPE (PierreTweenSequence, pierre_tween_sequence, PIERRE_TYPE_PLAYBACK)

static gboolean
is_playing (gpointer self)
{
  return pierre_player_is_playing (pierre_playback_get_player (self));
}

static void
claim (PierrePlayback *playback)
{
  pierre_score_claim (&((PierreTweenSequence *) playback)->score);
}

/* A scene that is paused at its start may never have played, and a restore must not play it. */
static gboolean
is_waiting_scene (PierreTweenSequence *self, const PierreReading *reading)
{
  return reading->position_ms == 0 && pierre_seat_is_under_pause (pierre_member_get_seat (self));
}

static void
show (PierrePlayback *playback, const PierreReading *reading, PierreShow why)
{
  PierreTweenSequence *self = (PierreTweenSequence *) playback;
  PierreScoreFlags flags = PIERRE_SCORE_CLAIMED_ONLY;

  if (why == PIERRE_SHOW_JUMP)
    flags = PIERRE_SCORE_CHECK_MOVING;
  else if (why == PIERRE_SHOW_RESTORE)
    flags = PIERRE_SCORE_CHECK_ALL | (is_waiting_scene (self, reading) ? flags : 0);

  if (why != PIERRE_SHOW_RESIZE)
    pierre_score_set_properties (&self->score, reading->frame_position_ms, flags);
}

static double
get_duration_ms (PierreTweenSequence *self)
{
  return pierre_playback_get_player (self)->head.duration_ms;
}

static void
add_clip (PierreTweenSequence *self,
          GObject *object,
          const char *property,
          PierreClip clip,
          const char *function)
{
  GParamSpec *pspec = pierre_property_find (object, property, function);
  double end_ms = clip.start_ms + clip.duration_ms;

  if (pspec == NULL ||
      !pierre_check_range (function, "start_ms", clip.start_ms, 0, PIERRE_MAX_DURATION_MS) ||
      !pierre_check_range (function, "value_to", clip.to, -G_MAXDOUBLE, G_MAXDOUBLE) ||
      !pierre_check_range (function, "duration_ms", clip.duration_ms, 0,
                           PIERRE_MAX_DURATION_MS - clip.start_ms) ||
      !pierre_check_range (function, "easing", clip.easing, PIERRE_EASING_LINEAR,
                           PIERRE_LAST_EASING) ||
      !pierre_score_add (&self->score, object, pspec, clip, function))
    return;

  self->last_start_ms = clip.start_ms;
  g_object_ref (self);

  if (end_ms > get_duration_ms (self))
    pierre_playback_set_duration_ms (PIERRE_PLAYBACK (self), MIN (end_ms, PIERRE_MAX_DURATION_MS));
  else
    pierre_seat_replan (pierre_member_get_seat (self));

  if (is_playing (self))
    pierre_score_claim (&self->score);

  g_object_unref (self);
}

static void
pierre_tween_sequence_hear (PierreMember *member, guint news)
{
  if (news == PIERRE_NEWS_CANCEL)
    pierre_score_stop_setting (&PIERRE_TWEEN_SEQUENCE (member)->score);

  PIERRE_MEMBER_CLASS (pierre_tween_sequence_parent_class)->hear (member, news);
}

static void
pierre_tween_sequence_get_property (GObject *object,
                                    guint prop_id,
                                    GValue *value,
                                    GParamSpec *pspec)
{
  g_value_set_double (value, get_duration_ms (PIERRE_TWEEN_SEQUENCE (object)));
}

static void
pierre_tween_sequence_set_property (GObject *object,
                                    guint prop_id,
                                    const GValue *value,
                                    GParamSpec *pspec)
{
  pierre_playback_set_duration_ms (PIERRE_PLAYBACK (object), g_value_get_double (value));
}

static void
pierre_tween_sequence_finalize (GObject *object)
{
  pierre_score_clear (&PIERRE_TWEEN_SEQUENCE (object)->score);

  G_OBJECT_CLASS (pierre_tween_sequence_parent_class)->finalize (object);
}

static void
pierre_tween_sequence_class_init (PierreTweenSequenceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  object_class->get_property = pierre_tween_sequence_get_property;
  object_class->set_property = pierre_tween_sequence_set_property;
  object_class->finalize = pierre_tween_sequence_finalize;

  member_class->kind = "sequence";
  member_class->hear = pierre_tween_sequence_hear;

  /**
   * PierreTweenSequence:duration-ms: (skip)
   *
   * This is [property@Playback:duration-ms], with a default of 0.
   *
   * Since: 1.2
   */
  g_object_class_install_property (
      object_class, PROP_DURATION_MS,
      g_param_spec_double ("duration-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS, 0,
                           PIERRE_PARAM_READWRITE | G_PARAM_CONSTRUCT));
}

static void
pierre_tween_sequence_init (PierreTweenSequence *self)
{
  static const PierreOutput output = { show, claim, .plays_on_as_it_grows = TRUE };

  pierre_score_init (&self->score, self, is_playing);
  pierre_playback_get_player (self)->output = &output;
}

/**
 * pierre_tween_sequence_new:
 *
 * Creates a sequence that has no clips, and is on no timeline. [method@Timeline.sequence] makes one
 * that plays at once.
 *
 * Returns: (transfer full): the new sequence
 *
 * Since: 1.2
 */
PierreTweenSequence *
pierre_tween_sequence_new (void)
{
  return g_object_new (PIERRE_TYPE_TWEEN_SEQUENCE, NULL);
}

/**
 * pierre_tween_sequence_append:
 * @self: a sequence
 * @object: any object
 * @property: the name of a property of @object that is a number
 * @value_to: the value to end on
 * @duration_ms: how long the clip takes; 0 makes it a jump
 * @easing: how the value moves
 *
 * Adds a clip at the end of @self.
 *
 * Since: 1.2
 */
void
pierre_tween_sequence_append (PierreTweenSequence *self,
                              GObject *object,
                              const char *property,
                              double value_to,
                              double duration_ms,
                              PierreEasing easing)
{
  g_return_if_fail (PIERRE_IS_TWEEN_SEQUENCE (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);

  add_clip (self, object, property,
            (PierreClip){ get_duration_ms (self), duration_ms, .to = value_to, .easing = easing },
            G_STRFUNC);
}

/**
 * pierre_tween_sequence_join:
 * @self: a sequence
 * @object: any object
 * @property: the name of a property of @object that is a number
 * @value_to: the value to end on
 * @duration_ms: how long the clip takes; 0 makes it a jump
 * @easing: how the value moves
 *
 * Adds a clip that starts along with the one added before it, or at 0 if it is the first.
 *
 * Since: 1.2
 */
void
pierre_tween_sequence_join (PierreTweenSequence *self,
                            GObject *object,
                            const char *property,
                            double value_to,
                            double duration_ms,
                            PierreEasing easing)
{
  g_return_if_fail (PIERRE_IS_TWEEN_SEQUENCE (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);

  add_clip (self, object, property,
            (PierreClip){ self->last_start_ms, duration_ms, .to = value_to, .easing = easing },
            G_STRFUNC);
}

/**
 * pierre_tween_sequence_insert:
 * @self: a sequence
 * @start_ms: the position at which the clip starts
 * @object: any object
 * @property: the name of a property of @object that is a number
 * @value_to: the value to end on
 * @duration_ms: how long the clip takes; 0 makes it a jump
 * @easing: how the value moves
 *
 * Adds a clip at any position: for a delay, a stagger or keyframes.
 *
 * Since: 1.2
 */
void
pierre_tween_sequence_insert (PierreTweenSequence *self,
                              double start_ms,
                              GObject *object,
                              const char *property,
                              double value_to,
                              double duration_ms,
                              PierreEasing easing)
{
  g_return_if_fail (PIERRE_IS_TWEEN_SEQUENCE (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);

  add_clip (self, object, property,
            (PierreClip){ start_ms, duration_ms, .to = value_to, .easing = easing }, G_STRFUNC);
}

/**
 * pierre_tween_sequence_append_pause:
 * @self: a sequence
 * @ms: the length of the pause
 *
 * Makes @self that much longer, so that the next clip to be appended starts later.
 *
 * Since: 1.2
 */
void
pierre_tween_sequence_append_pause (PierreTweenSequence *self, double ms)
{
  g_return_if_fail (PIERRE_IS_TWEEN_SEQUENCE (self));

  if (PIERRE_CHECK_RANGE (ms, 0, PIERRE_MAX_DURATION_MS - get_duration_ms (self)))
    pierre_playback_set_duration_ms (PIERRE_PLAYBACK (self),
                                     MIN (get_duration_ms (self) + ms, PIERRE_MAX_DURATION_MS));
}

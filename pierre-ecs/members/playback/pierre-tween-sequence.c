/* SPDX-License-Identifier: MIT */

#include "pierre-tween-sequence.h"

#include "pierre-clip-set-private.h"

/**
 * PierreTweenSequence:
 *
 * Many moves of many properties, one after another or together, that play as one.
 *
 * It is a [class@Playback] made of *clips*, each of which moves one property of some object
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
 * The first starts from the *start value*, which is what the property has when the sequence first
 * reaches that clip. To choose it, begin with a clip of no length.
 *
 * A property is left alone until its first clip is reached, and is set only when its value changes.
 * Going back to before that clip sets the start value, once. Values are rounded if need be, and kept
 * within the range of the property. They are set from [property@Playback:frame-position-ms] once a
 * frame, and at once by a seek, a restore or [method@Playback.skip].
 *
 * The newest *order* for a property wins. To add, seek, restart, reverse or resume a sequence is an
 * order for all its properties, and to add a clip is one for that property. The sequence takes a
 * property over when it reaches a clip of it, unless a newer order has come. If it loses one, it keeps
 * those clips, and sets it again after its next order. While it is itself paused, or on no timeline,
 * only a seek counts as an order, so scenes can be built beforehand.
 *
 * Objects are held weakly, and one that is disposed only loses its clips. With nothing left to set,
 * a sequence on the real clock asks for no frames, unless something listens to its position by then.
 * One that repeats for ever is cancelled when its last object goes.
 *
 * Start values are saved, but clips are not. Before a restore, add them again in the same order.
 *
 * Since: 1.2
 */
struct _PierreTweenSequence
{
  PierrePlayback parent_instance;

  PierreClipSet clip_set;
  double last_start_ms; /* of the clip added last */
};

enum
{
  PROP_DURATION_MS = 1,
};

G_DEFINE_FINAL_TYPE (PierreTweenSequence, pierre_tween_sequence, PIERRE_TYPE_PLAYBACK)

/* This is called whenever a sequence that is playing is shown, and seldom has anything to do. */
static void
claim (PierrePlayback *playback)
{
  PierreClipSet *clip_set = &((PierreTweenSequence *) playback)->clip_set;

  if (G_UNLIKELY (!g_queue_is_empty (&clip_set->ranks[PIERRE_RANK_PENDING])))
    {
      pierre_clip_set_claim (clip_set, pierre_player_get_position_ms (clip_set->player));
      pierre_seat_replan (clip_set->player->seat);
    }

  if (pierre_player_has_begun (clip_set->player))
    pierre_clip_set_take_reached (clip_set);
}

/* A seek sets its properties whether or not it plays, so that order does not wait. */
static void
order (PierrePlayback *playback, gboolean is_seek)
{
  PierreClipSet *clip_set = &((PierreTweenSequence *) playback)->clip_set;

  if (is_seek && pierre_player_has_begun (clip_set->player))
    pierre_clip_set_take_reached (clip_set);

  pierre_clip_set_order (clip_set);

  if (is_seek)
    pierre_clip_set_claim (clip_set, pierre_player_get_position_ms (clip_set->player));
}

static void
show (PierrePlayback *playback, const PierreReading *reading, PierreShow why)
{
  PierreClipSet *clip_set = &((PierreTweenSequence *) playback)->clip_set;
  PierreClipSetFlags flags = 0;

  if (why == PIERRE_SHOW_RESIZE)
    return;

  if (why == PIERRE_SHOW_JUMP)
    flags = PIERRE_CLIP_SET_CHECK_MOVING;

  if (why == PIERRE_SHOW_RESTORE)
    flags = PIERRE_CLIP_SET_CHECK_ALL;

  if (why == PIERRE_SHOW_JUMP || pierre_player_has_begun (clip_set->player))
    pierre_clip_set_take_reached (clip_set);

  pierre_clip_set_apply (clip_set, reading->frame_position_ms, flags);
}

static gboolean
find_motion (PierrePlayback *playback, double *until_ms)
{
  return pierre_clip_set_find_motion (&((PierreTweenSequence *) playback)->clip_set, until_ms);
}

static gboolean
is_position_heard (PierreTweenSequence *self)
{
  static const guint ids[] = { PIERRE_PLAYBACK_PROP_POSITION_MS, PIERRE_PLAYBACK_PROP_FRACTION,
                               PIERRE_PLAYBACK_PROP_FRAME_POSITION_MS };
  gboolean heard = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    heard |= pierre_player_is_heard (self->clip_set.player, pierre_playback_props[ids[i]]);

  return heard;
}

/* Only a real-time loop saves anything by doing without frames, so under any other clock the answer
 * is yes. */
static inline gboolean
needs_frames (PierreTweenSequence *self)
{
  return !pierre_seat_has_real_time (self->clip_set.player->seat) ||
         (pierre_clip_set_has_work (&self->clip_set) &&
          !pierre_player_is_in_kept_pause (self->clip_set.player)) ||
         is_position_heard (self);
}

static double
get_duration_ms (PierreTweenSequence *self)
{
  return pierre_playback_get_player (self)->head.duration_ms;
}

/* A @value_to that is not NULL stands in for that of @clip. */
static void
add_clip (PierreTweenSequence *self,
          GObject *object,
          const char *property,
          const GValue *value_to,
          PierreClip clip,
          const char *function)
{
  GParamSpec *pspec = pierre_value_find_property (object, property, value_to == NULL, function);
  double end_ms = clip.start_ms + clip.duration_ms;
  g_autofree PierreBlend *blend = NULL;

  if (pspec == NULL ||
      !pierre_check_range (function, "start_ms", clip.start_ms, 0, PIERRE_MAX_DURATION_MS) ||
      !pierre_check_range (function, "value_to", clip.to, -G_MAXDOUBLE, G_MAXDOUBLE) ||
      !pierre_check_range (function, "duration_ms", clip.duration_ms, 0,
                           PIERRE_MAX_DURATION_MS - clip.start_ms) ||
      !pierre_check_range (function, "easing", clip.easing, PIERRE_EASING_LINEAR,
                           PIERRE_LAST_EASING) ||
      (value_to != NULL && (blend = pierre_blend_new (pspec, value_to, function)) == NULL))
    return;

  if (blend != NULL)
    {
      clip.to = blend->to.length == 1 ? blend->to.components[0] : 1;
      clip.blend = blend->to.length == 1 ? NULL : g_steal_pointer (&blend);
    }

  if (!pierre_clip_set_add (&self->clip_set, object, pspec, clip, function))
    {
      g_free (clip.blend);
      return;
    }

  self->last_start_ms = clip.start_ms;
  self->clip_set.player->stretch_end_ms = NAN;
  g_object_ref (self);

  if (end_ms > get_duration_ms (self))
    pierre_playback_set_duration_ms (PIERRE_PLAYBACK (self), MIN (end_ms, PIERRE_MAX_DURATION_MS));
  else
    pierre_seat_replan (pierre_member_get_seat (self));

  pierre_player_claim (self->clip_set.player);

  g_object_unref (self);
}

/* The visit comes after all else that is due at that instant. */
static void
plan_visit_at (const PierrePlayer *player, double position_ms, PierrePlan *plan)
{
  PierreTime due;

  if (plan->timed && pierre_playhead_find_time_at (&player->head, position_ms, &due) &&
      pierre_time_less (due, plan->due))
    {
      plan->due = due;
      plan->as_time_passes = TRUE;
    }
}

static void
pierre_tween_sequence_plan (const PierreMember *member, PierrePlan *plan)
{
  PierreTweenSequence *self = (PierreTweenSequence *) member;
  const PierrePlayer *player = self->clip_set.player;

  PIERRE_MEMBER_CLASS (pierre_tween_sequence_parent_class)->plan (member, plan);

  if (player->head.speed > 0)
    plan_visit_at (player, pierre_clip_set_get_next_take_ms (&self->clip_set), plan);

  if (pierre_player_is_in_kept_pause (player))
    plan_visit_at (player, player->stretch_end_ms, plan);

  if (!needs_frames (self))
    {
      plan->still = TRUE;
      plan->call_lists &= ~PIERRE_CALL_BIT (ANIMATING);
    }
}

static gboolean
pierre_tween_sequence_show_frame (PierreMember *member, const PierreFrame *frame)
{
  PierreTweenSequence *self = (PierreTweenSequence *) member;
  gboolean moving = pierre_player_show_frame (self->clip_set.player, frame);

  /* It may have been made to repeat after its objects went. */
  if (G_UNLIKELY (!pierre_clip_set_has_work (&self->clip_set)))
    pierre_clip_set_end_if_empty (&self->clip_set);

  return moving && needs_frames (self);
}

static void
pierre_tween_sequence_save (PierreMember *member, GVariantBuilder *builder)
{
  PIERRE_MEMBER_CLASS (pierre_tween_sequence_parent_class)->save (member, builder);
  pierre_clip_set_save (&PIERRE_TWEEN_SEQUENCE (member)->clip_set, builder);
}

static gboolean
pierre_tween_sequence_check (PierreMember *member, GVariant *state, GError **error)
{
  return PIERRE_MEMBER_CLASS (pierre_tween_sequence_parent_class)->check (member, state, error) &&
         pierre_clip_set_check (&PIERRE_TWEEN_SEQUENCE (member)->clip_set, state, error);
}

static void
pierre_tween_sequence_restore (PierreMember *member, GVariant *state)
{
  PIERRE_MEMBER_CLASS (pierre_tween_sequence_parent_class)->restore (member, state);
  pierre_clip_set_restore (&PIERRE_TWEEN_SEQUENCE (member)->clip_set, state);
  pierre_seat_replan (pierre_member_get_seat (member));
}

static void
pierre_tween_sequence_handle_event (PierreMember *member, guint event)
{
  if (event == PIERRE_EVENT_CANCEL)
    pierre_clip_set_stop_setting (&PIERRE_TWEEN_SEQUENCE (member)->clip_set);

  /* This comes first: if it was saved just as it reached a clip, it is about to read a start value. */
  if (event == PIERRE_EVENT_RESTORED)
    pierre_clip_set_end_restore (&PIERRE_TWEEN_SEQUENCE (member)->clip_set);

  PIERRE_MEMBER_CLASS (pierre_tween_sequence_parent_class)->handle_event (member, event);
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
  pierre_clip_set_clear (&PIERRE_TWEEN_SEQUENCE (object)->clip_set);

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
  member_class->plan = pierre_tween_sequence_plan;
  member_class->show_frame = pierre_tween_sequence_show_frame;
  member_class->handle_event = pierre_tween_sequence_handle_event;
  member_class->save = pierre_tween_sequence_save;
  member_class->check = pierre_tween_sequence_check;
  member_class->restore = pierre_tween_sequence_restore;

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
  static const PierreOutput output = { show, order, claim, find_motion,
                                       .plays_on_as_it_grows = TRUE };

  pierre_clip_set_init (&self->clip_set, pierre_playback_get_player (self));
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

  add_clip (self, object, property, NULL,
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

  add_clip (self, object, property, NULL,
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

  add_clip (self, object, property, NULL,
            (PierreClip){ start_ms, duration_ms, .to = value_to, .easing = easing }, G_STRFUNC);
}

/**
 * pierre_tween_sequence_append_value:
 * @self: a sequence
 * @object: any object
 * @property: the name of a property of @object
 * @value_to: the value to end on
 * @duration_ms: how long the clip takes; 0 makes it a jump
 * @easing: how the value moves
 *
 * Like [method@TweenSequence.append], for any type that [method@Timeline.animate_value] can move.
 *
 * Since: 1.3
 */
void
pierre_tween_sequence_append_value (PierreTweenSequence *self,
                                    GObject *object,
                                    const char *property,
                                    const GValue *value_to,
                                    double duration_ms,
                                    PierreEasing easing)
{
  g_return_if_fail (PIERRE_IS_TWEEN_SEQUENCE (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);
  g_return_if_fail (G_IS_VALUE (value_to));

  add_clip (self, object, property, value_to,
            (PierreClip){ get_duration_ms (self), duration_ms, .easing = easing }, G_STRFUNC);
}

/**
 * pierre_tween_sequence_join_value:
 * @self: a sequence
 * @object: any object
 * @property: the name of a property of @object
 * @value_to: the value to end on
 * @duration_ms: how long the clip takes; 0 makes it a jump
 * @easing: how the value moves
 *
 * Like [method@TweenSequence.join], for any type that [method@Timeline.animate_value] can move.
 *
 * Since: 1.3
 */
void
pierre_tween_sequence_join_value (PierreTweenSequence *self,
                                  GObject *object,
                                  const char *property,
                                  const GValue *value_to,
                                  double duration_ms,
                                  PierreEasing easing)
{
  g_return_if_fail (PIERRE_IS_TWEEN_SEQUENCE (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);
  g_return_if_fail (G_IS_VALUE (value_to));

  add_clip (self, object, property, value_to,
            (PierreClip){ self->last_start_ms, duration_ms, .easing = easing }, G_STRFUNC);
}

/**
 * pierre_tween_sequence_insert_value:
 * @self: a sequence
 * @start_ms: the position at which the clip starts
 * @object: any object
 * @property: the name of a property of @object
 * @value_to: the value to end on
 * @duration_ms: how long the clip takes; 0 makes it a jump
 * @easing: how the value moves
 *
 * Like [method@TweenSequence.insert], for any type that [method@Timeline.animate_value] can move.
 *
 * Since: 1.3
 */
void
pierre_tween_sequence_insert_value (PierreTweenSequence *self,
                                    double start_ms,
                                    GObject *object,
                                    const char *property,
                                    const GValue *value_to,
                                    double duration_ms,
                                    PierreEasing easing)
{
  g_return_if_fail (PIERRE_IS_TWEEN_SEQUENCE (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);
  g_return_if_fail (G_IS_VALUE (value_to));

  add_clip (self, object, property, value_to,
            (PierreClip){ start_ms, duration_ms, .easing = easing }, G_STRFUNC);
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

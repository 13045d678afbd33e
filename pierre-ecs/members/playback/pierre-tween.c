/* SPDX-License-Identifier: MIT */

#include "pierre-tween-private.h"

#include "base/pierre-state-private.h"
#include "pierre-mover-private.h"

/**
 * PierreTween:
 *
 * A number that moves from one value to another: a fade, a slide, a score that counts up.
 *
 * It is a [class@Playback] whose position sets a value, so it can be paused, reversed, repeated and
 * saved like one. It ends exactly on [property@Tween:value-to]. Use [property@Tween:value] in the
 * rules of a game, and [property@Tween:frame-value] to draw. To move a property of some object,
 * [method@Timeline.animate] is the short way.
 *
 * ```python
 * fade = Pierre.Tween.new(1, 0, 400)
 * fade.set_easing(Pierre.Easing.OUT_QUAD)
 * fade.bind_property("frame-value", banner, "opacity")
 * timeline.add(fade)
 * ```
 *
 * Since: 1.1
 */

typedef struct
{
  double value_from;
  double value_to;
  guint easing; /* PierreEasing */
} Curve;

struct _PierreTween
{
  PierrePlayback parent_instance;

  Curve curve;

  /* The values last notified. */
  double shown_value;
  double shown_frame_value;

  PierreBlend *blend;  /* of a tween from animate_value(), or NULL */
  PierreTarget target; /* of one from that or from animate() */
};

enum
{
  PROP_VALUE_FROM = 1,
  PROP_VALUE_TO,
  PROP_EASING,
  PROP_VALUE,
  PROP_FRAME_VALUE,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

/* Filled from the enumeration, and ends with NULL. */
static const char *easings[PIERRE_LAST_EASING + 2];

static const PierreField fields[] = {
  PIERRE_FIELD ("value-from", DOUBLE, Curve, value_from, -G_MAXDOUBLE, G_MAXDOUBLE),
  PIERRE_FIELD ("value-to", DOUBLE, Curve, value_to, -G_MAXDOUBLE, G_MAXDOUBLE),
  PIERRE_CHOICE_FIELD ("easing", Curve, easing, easings),
  { NULL },
};

static const PierreField blend_fields[] = {
  { "blend", PIERRE_FIELD_NESTED, .optional = TRUE, .type_string = "(adad)" },
  { NULL },
};

G_DEFINE_FINAL_TYPE (PierreTween, pierre_tween, PIERRE_TYPE_PLAYBACK)

static double
get_value_at (PierreTween *self, double fraction)
{
  return pierre_easing_interpolate (self->curve.easing, self->curve.value_from,
                                    self->curve.value_to, fraction);
}

static inline void
notify (PierreTween *self, guint prop_id)
{
  pierre_player_notify (pierre_playback_get_player (self), props[prop_id]);
}

static inline void
set_target (PierreTween *self)
{
  PierreValue value;

  if (G_LIKELY (self->blend == NULL))
    {
      pierre_target_set_number (&self->target, self->shown_frame_value);
      return;
    }

  value = pierre_blend_get_value (self->blend, self->shown_frame_value);
  pierre_target_set (&self->target, &value);
}

static void
show (PierrePlayback *playback, const PierreReading *reading, PierreShow why)
{
  PierreTween *self = (PierreTween *) playback;
  gboolean moved;

  if (why == PIERRE_SHOW_UNHEARD_FRAME)
    self->shown_value = NAN;
  else if (why != PIERRE_SHOW_MARKER && why != PIERRE_SHOW_END &&
           pierre_update_shown (&self->shown_value, get_value_at (self, reading->fraction)))
    notify (self, PROP_VALUE);

  moved =
      pierre_update_shown (&self->shown_frame_value, get_value_at (self, reading->frame_fraction));

  if (pierre_mover_prepare (&self->target, why, moved))
    set_target (self);

  if (moved && why != PIERRE_SHOW_UNHEARD_FRAME)
    notify (self, PROP_FRAME_VALUE);
}

static void
show_now (PierreTween *self)
{
  PierreReading reading = pierre_player_read (pierre_playback_get_player (self));

  show (PIERRE_PLAYBACK (self), &reading, PIERRE_SHOW_JUMP);
}

static void
announce_curve (PierreTween *self, guint prop_id)
{
  g_object_ref (self);
  notify (self, prop_id);
  show_now (self);
  g_object_unref (self);
}

static gboolean
get_motion (PierreTarget *target, PierreMotion *motion)
{
  const PierrePlayer *player = pierre_target_get_player (target);
  PierreTween *self = (PierreTween *) player->playback;
  PierreTime position = pierre_player_get_position (player);
  PierreClip clip = { 0,
                      player->head.duration_ms,
                      self->curve.value_from,
                      self->curve.value_to,
                      self->curve.easing,
                      self->blend };

  motion->value = pierre_clip_apply (
      &clip, get_value_at (self, pierre_playhead_get_fraction (&player->head, position)));
  motion->velocity = pierre_player_get_clip_velocity (player, &clip, pierre_time_to_ms (position));

  return pierre_seat_is_on_timeline (player->seat);
}

/* A move that has no duration, or no value to start from, sets its property as soon as it is added
 * or resumed. */
static void
pierre_tween_handle_event (PierreMember *member, guint event)
{
  PierreTween *self = (PierreTween *) member;

  PIERRE_MEMBER_CLASS (pierre_tween_parent_class)->handle_event (member, event);

  if (event == PIERRE_EVENT_SET_GOING && self->target.holds &&
      (pierre_playback_get_player (self)->head.duration_ms == 0 ||
       (self->blend != NULL && self->blend->from.length == 0)))
    show_now (self);
}

static void
pierre_tween_save (PierreMember *member, GVariantBuilder *builder)
{
  PierreTween *self = PIERRE_TWEEN (member);

  pierre_state_write (builder, fields, &self->curve);

  if (self->blend != NULL)
    g_variant_builder_add (builder, "{sv}", blend_fields->key,
                           g_variant_new ("(@ad@ad)", pierre_value_save (&self->blend->from),
                                          pierre_value_save (&self->blend->to)));

  PIERRE_MEMBER_CLASS (pierre_tween_parent_class)->save (member, builder);
}

/* A tween that has no blend has no use for one, and so @blend may be NULL. */
static gboolean
read_blend (PierreBlend *blend, GVariant *state, GError **error)
{
  g_autoptr (GVariant) saved = NULL, from = NULL, to = NULL;
  guint length;

  if (!pierre_state_read (state, blend_fields, &saved, error))
    return FALSE;

  if (blend == NULL || saved == NULL)
    return TRUE;

  length = blend->to.length;
  g_variant_get (saved, "(@ad@ad)", &from, &to);

  return pierre_state_check (pierre_value_restore (&blend->from, from, length) &&
                                 pierre_value_restore (&blend->to, to, length) &&
                                 blend->to.length == length,
                             blend_fields->key, error);
}

static gboolean
pierre_tween_check (PierreMember *member, GVariant *state, GError **error)
{
  g_autofree PierreBlend *blend = g_memdup2 (PIERRE_TWEEN (member)->blend, sizeof *blend);
  Curve saved;

  return pierre_state_read (state, fields, &saved, error) && read_blend (blend, state, error) &&
         PIERRE_MEMBER_CLASS (pierre_tween_parent_class)->check (member, state, error);
}

static void
pierre_tween_restore (PierreMember *member, GVariant *state)
{
  PierreTween *self = PIERRE_TWEEN (member);
  Curve before = self->curve;

  PIERRE_MEMBER_CLASS (pierre_tween_parent_class)->restore (member, state);
  pierre_state_read (state, fields, &self->curve, NULL);
  read_blend (self->blend, state, NULL);

  if (before.value_from != self->curve.value_from)
    notify (self, PROP_VALUE_FROM);

  if (before.value_to != self->curve.value_to)
    notify (self, PROP_VALUE_TO);

  if (before.easing != self->curve.easing)
    notify (self, PROP_EASING);
}

static void
pierre_tween_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreTween *self = PIERRE_TWEEN (object);

  switch (prop_id)
    {
    case PROP_VALUE_FROM:
      g_value_set_double (value, pierre_tween_get_value_from (self));
      break;
    case PROP_VALUE_TO:
      g_value_set_double (value, pierre_tween_get_value_to (self));
      break;
    case PROP_EASING:
      g_value_set_enum (value, pierre_tween_get_easing (self));
      break;
    case PROP_VALUE:
      g_value_set_double (value, pierre_tween_get_value (self));
      break;
    case PROP_FRAME_VALUE:
      g_value_set_double (value, pierre_tween_get_frame_value (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_tween_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  PierreTween *self = PIERRE_TWEEN (object);

  switch (prop_id)
    {
    case PROP_VALUE_FROM:
      pierre_tween_set_value_from (self, g_value_get_double (value));
      break;
    case PROP_VALUE_TO:
      pierre_tween_set_value_to (self, g_value_get_double (value));
      break;
    case PROP_EASING:
      pierre_tween_set_easing (self, g_value_get_enum (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_tween_finalize (GObject *object)
{
  g_free (PIERRE_TWEEN (object)->blend);

  G_OBJECT_CLASS (pierre_tween_parent_class)->finalize (object);
}

static void
pierre_tween_class_init (PierreTweenClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);
  GEnumClass *easing_class;

  object_class->get_property = pierre_tween_get_property;
  object_class->set_property = pierre_tween_set_property;
  object_class->finalize = pierre_tween_finalize;

  member_class->kind = "tween";
  member_class->handle_event = pierre_tween_handle_event;
  member_class->save = pierre_tween_save;
  member_class->check = pierre_tween_check;
  member_class->restore = pierre_tween_restore;
  pierre_mover_class_init (klass);

  /**
   * PierreTween:value-from:
   *
   * The value at position 0.
   *
   * Since: 1.1
   */
  props[PROP_VALUE_FROM] = g_param_spec_double ("value-from", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE,
                                                0, PIERRE_PARAM_READWRITE);

  /**
   * PierreTween:value-to:
   *
   * The value at the end of the duration.
   *
   * Since: 1.1
   */
  props[PROP_VALUE_TO] = g_param_spec_double ("value-to", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 1,
                                              PIERRE_PARAM_READWRITE);

  /**
   * PierreTween:easing:
   *
   * How the value moves between the two. Some easings take it beyond them on the way.
   *
   * Since: 1.1
   */
  props[PROP_EASING] = g_param_spec_enum ("easing", NULL, NULL, PIERRE_TYPE_EASING,
                                          PIERRE_EASING_LINEAR, PIERRE_PARAM_READWRITE);

  /**
   * PierreTween:value:
   *
   * The value at [property@Playback:position-ms].
   *
   * Since: 1.1
   */
  props[PROP_VALUE] = g_param_spec_double ("value", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0,
                                           PIERRE_PARAM_READABLE);

  /**
   * PierreTween:frame-value:
   *
   * The value to draw, which is that at [property@Playback:frame-position-ms]. It is notified along
   * with that, and also just before a [signal@Playback::marker] or [signal@Playback::ended].
   *
   * Since: 1.1
   */
  props[PROP_FRAME_VALUE] = g_param_spec_double ("frame-value", NULL, NULL, -G_MAXDOUBLE,
                                                 G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  easing_class = G_PARAM_SPEC_ENUM (props[PROP_EASING])->enum_class;

  for (guint i = 0; i < easing_class->n_values; i++)
    easings[i] = easing_class->values[i].value_nick;
}

static void
pierre_tween_init (PierreTween *self)
{
  static const PierreOutput output = { show, pierre_mover_order };

  self->curve.value_to = 1;
  pierre_mover_init (pierre_playback_get_player (self), &output, &self->target);
}

/**
 * pierre_tween_new:
 * @value_from: the value at the start
 * @value_to: the value at the end
 * @duration_ms: how long it takes
 *
 * Creates a tween that moves at a steady speed, once.
 *
 * Returns: (transfer full): the new tween
 *
 * Since: 1.1
 */
PierreTween *
pierre_tween_new (double value_from, double value_to, double duration_ms)
{
  PierreTween *self = g_object_new (PIERRE_TYPE_TWEEN, NULL);

  pierre_tween_set_value_from (self, value_from);
  pierre_tween_set_value_to (self, value_to);
  pierre_playback_set_duration_ms (PIERRE_PLAYBACK (self), duration_ms);

  return self;
}

/* Makes a tween from where a property is at this instant, to @value_to if that is not NULL, and else to
 * @number_to. Returns NULL, with a critical in the name of @function, if an argument is bad. */
PierreTween *
pierre_tween_new_for_property (GObject *object,
                               const char *property,
                               const GValue *value_to,
                               double number_to,
                               double duration_ms,
                               const char *function)
{
  static const PierreTargetFuncs funcs = { get_motion, pierre_mover_on_lost };
  GParamSpec *pspec = pierre_value_find_property (object, property, value_to == NULL, function);
  g_autofree PierreBlend *blend = NULL;
  PierreProperty *moved;
  PierreTween *self;
  PierreValue from;

  if (pspec == NULL ||
      !pierre_check_range (function, "value_to", number_to, -G_MAXDOUBLE, G_MAXDOUBLE) ||
      !pierre_check_range (function, "duration_ms", duration_ms, 0, PIERRE_MAX_DURATION_MS) ||
      (value_to != NULL && (blend = pierre_blend_new (pspec, value_to, function)) == NULL))
    return NULL;

  moved = pierre_property_get (object, pspec);
  pierre_property_catch_up (moved);
  from = pierre_property_get_motion (moved).value;

  if (!pierre_value_check (&from, property, function))
    return NULL;

  if (blend != NULL)
    blend->from = from;

  self = blend != NULL ? pierre_tween_new (0, 1, duration_ms)
                       : pierre_tween_new (from.components[0], number_to, duration_ms);
  self->blend = g_steal_pointer (&blend);
  pierre_mover_bind (pierre_playback_get_player (self), moved, &funcs);

  return self;
}

/**
 * pierre_tween_get_value_from:
 * @self: a tween
 *
 * Gets [property@Tween:value-from].
 *
 * Returns: the value at the start
 *
 * Since: 1.1
 */
double
pierre_tween_get_value_from (PierreTween *self)
{
  g_return_val_if_fail (PIERRE_IS_TWEEN (self), 0);

  return self->curve.value_from;
}

/**
 * pierre_tween_set_value_from:
 * @self: a tween
 * @value_from: the value at the start
 *
 * Sets [property@Tween:value-from].
 *
 * Since: 1.1
 */
void
pierre_tween_set_value_from (PierreTween *self, double value_from)
{
  g_return_if_fail (PIERRE_IS_TWEEN (self));

  if (!PIERRE_CHECK_RANGE (value_from, -G_MAXDOUBLE, G_MAXDOUBLE) ||
      self->curve.value_from == value_from)
    return;

  self->curve.value_from = value_from;
  announce_curve (self, PROP_VALUE_FROM);
}

/**
 * pierre_tween_get_value_to:
 * @self: a tween
 *
 * Gets [property@Tween:value-to].
 *
 * Returns: the value at the end
 *
 * Since: 1.1
 */
double
pierre_tween_get_value_to (PierreTween *self)
{
  g_return_val_if_fail (PIERRE_IS_TWEEN (self), 0);

  return self->curve.value_to;
}

/**
 * pierre_tween_set_value_to:
 * @self: a tween
 * @value_to: the value at the end
 *
 * Sets [property@Tween:value-to].
 *
 * Since: 1.1
 */
void
pierre_tween_set_value_to (PierreTween *self, double value_to)
{
  g_return_if_fail (PIERRE_IS_TWEEN (self));

  if (!PIERRE_CHECK_RANGE (value_to, -G_MAXDOUBLE, G_MAXDOUBLE) || self->curve.value_to == value_to)
    return;

  self->curve.value_to = value_to;
  announce_curve (self, PROP_VALUE_TO);
}

/**
 * pierre_tween_get_easing:
 * @self: a tween
 *
 * Gets [property@Tween:easing].
 *
 * Returns: how the value moves
 *
 * Since: 1.1
 */
PierreEasing
pierre_tween_get_easing (PierreTween *self)
{
  g_return_val_if_fail (PIERRE_IS_TWEEN (self), 0);

  return self->curve.easing;
}

/**
 * pierre_tween_set_easing:
 * @self: a tween
 * @easing: how the value moves
 *
 * Sets [property@Tween:easing].
 *
 * Since: 1.1
 */
void
pierre_tween_set_easing (PierreTween *self, PierreEasing easing)
{
  g_return_if_fail (PIERRE_IS_TWEEN (self));

  if (!PIERRE_CHECK_RANGE (easing, PIERRE_EASING_LINEAR, PIERRE_LAST_EASING) ||
      self->curve.easing == easing)
    return;

  self->curve.easing = easing;
  announce_curve (self, PROP_EASING);
}

/**
 * pierre_tween_get_value:
 * @self: a tween
 *
 * Gets [property@Tween:value].
 *
 * Returns: the value at the position
 *
 * Since: 1.1
 */
double
pierre_tween_get_value (PierreTween *self)
{
  g_return_val_if_fail (PIERRE_IS_TWEEN (self), 0);

  return get_value_at (self, pierre_playback_get_fraction ((PierrePlayback *) self));
}

/**
 * pierre_tween_get_frame_value:
 * @self: a tween
 *
 * Gets [property@Tween:frame-value].
 *
 * Returns: the value to draw
 *
 * Since: 1.1
 */
double
pierre_tween_get_frame_value (PierreTween *self)
{
  const PierrePlayer *player;

  g_return_val_if_fail (PIERRE_IS_TWEEN (self), 0);

  player = pierre_playback_get_player (self);

  return get_value_at (self, pierre_playhead_get_fraction (
                                 &player->head, pierre_player_get_frame_position (player)));
}

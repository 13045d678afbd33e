/* SPDX-License-Identifier: MIT */

#include "pierre-tween.h"

#include "base/pierre-state-private.h"
#include "pierre-playback-private.h"
#include "schedule/pierre-member-private.h"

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

/* The properties of a playback that the two values follow. */
static GParamSpec *fraction_prop;
static GParamSpec *frame_position_prop;

/* Filled from the enumeration, and ends with NULL. */
static const char *easings[PIERRE_LAST_EASING + 2];

static const PierreField fields[] = {
  PIERRE_FIELD ("value-from", DOUBLE, Curve, value_from, -G_MAXDOUBLE, G_MAXDOUBLE),
  PIERRE_FIELD ("value-to", DOUBLE, Curve, value_to, -G_MAXDOUBLE, G_MAXDOUBLE),
  PIERRE_CHOICE_FIELD ("easing", Curve, easing, easings),
  { NULL },
};

G_DEFINE_FINAL_TYPE (PierreTween, pierre_tween, PIERRE_TYPE_PLAYBACK)

static double
get_value_at (PierreTween *self, double fraction)
{
  return pierre_easing_interpolate (self->curve.easing, self->curve.value_from,
                                    self->curve.value_to, fraction);
}

static void
notify_value (PierreTween *self)
{
  if (pierre_update_shown (&self->shown_value, pierre_tween_get_value (self)))
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_VALUE]);
}

static void
notify_frame_value (PierreTween *self)
{
  if (pierre_update_shown (&self->shown_frame_value, pierre_tween_get_frame_value (self)))
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_FRAME_VALUE]);
}

static void
announce_curve (PierreTween *self, guint prop_id)
{
  g_object_ref (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[prop_id]);
  notify_value (self);
  notify_frame_value (self);
  g_object_unref (self);
}

static void
pierre_tween_notify (GObject *object, GParamSpec *pspec)
{
  if (pspec == fraction_prop)
    notify_value ((PierreTween *) object);
  else if (pspec == frame_position_prop)
    notify_frame_value ((PierreTween *) object);
}

/* A tween is there to be seen moving, so it keeps a real-time loop from sleeping until its end. */
static void
pierre_tween_plan (const PierreMember *member, PierrePlan *plan)
{
  PIERRE_MEMBER_CLASS (pierre_tween_parent_class)->plan (member, plan);
  plan->animating = !plan->still;
}

static void
pierre_tween_save (PierreMember *member, GVariantBuilder *builder)
{
  pierre_state_write (builder, fields, &PIERRE_TWEEN (member)->curve);
  PIERRE_MEMBER_CLASS (pierre_tween_parent_class)->save (member, builder);
}

static gboolean
pierre_tween_check (PierreMember *member, GVariant *state, GError **error)
{
  Curve saved;

  return pierre_state_read (state, fields, &saved, error) &&
         PIERRE_MEMBER_CLASS (pierre_tween_parent_class)->check (member, state, error);
}

static void
pierre_tween_restore (PierreMember *member, GVariant *state)
{
  PierreTween *self = PIERRE_TWEEN (member);
  Curve saved;

  PIERRE_MEMBER_CLASS (pierre_tween_parent_class)->restore (member, state);
  pierre_state_read (state, fields, &saved, NULL);

  pierre_tween_set_value_from (self, saved.value_from);
  pierre_tween_set_value_to (self, saved.value_to);
  pierre_tween_set_easing (self, saved.easing);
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
pierre_tween_class_init (PierreTweenClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);
  GEnumClass *easing_class;

  object_class->get_property = pierre_tween_get_property;
  object_class->set_property = pierre_tween_set_property;
  object_class->notify = pierre_tween_notify;

  member_class->kind = "tween";
  member_class->plan = pierre_tween_plan;
  member_class->save = pierre_tween_save;
  member_class->check = pierre_tween_check;
  member_class->restore = pierre_tween_restore;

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
   * The value to draw, which is that at [property@Playback:frame-position-ms].
   *
   * Since: 1.1
   */
  props[PROP_FRAME_VALUE] = g_param_spec_double ("frame-value", NULL, NULL, -G_MAXDOUBLE,
                                                 G_MAXDOUBLE, 0, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  fraction_prop = g_object_class_find_property (object_class, "fraction");
  frame_position_prop = g_object_class_find_property (object_class, "frame-position-ms");
  easing_class = G_PARAM_SPEC_ENUM (props[PROP_EASING])->enum_class;

  for (guint i = 0; i < easing_class->n_values; i++)
    easings[i] = easing_class->values[i].value_nick;
}

static void
pierre_tween_init (PierreTween *self)
{
  self->curve.value_to = 1;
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
  g_return_val_if_fail (PIERRE_IS_TWEEN (self), 0);

  return get_value_at (self, pierre_playback_get_frame_fraction ((PierrePlayback *) self));
}

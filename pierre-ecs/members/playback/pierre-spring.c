/* SPDX-License-Identifier: MIT */

#include "pierre-spring-private.h"

#include "base/pierre-state-private.h"
#include "pierre-mover-private.h"
#include "pierre-spring-formula-private.h"

/**
 * PierreSpring:
 *
 * A number that moves as a damped spring does: for whatever follows a pointer, is flung, or may be
 * sent elsewhere before it has arrived.
 *
 * It is a [class@Playback] whose value is a closed formula of its position. So it is the same at any
 * frame rate, and can be paused, skipped, waited for and saved. To move a property of some object,
 * use [method@Timeline.spring].
 *
 * ```python
 * spring = timeline.spring(piece, "x", 0)
 * spring.set_damping_ratio(0.7)
 * spring.set_velocity(-800)
 * ```
 *
 * To set any of its own properties is to *aim* it anew: it goes on from its present value and
 * velocity, at position 0, even if it had finished. It ends exactly on [property@Spring:value-to],
 * once it stays within about a ten-thousandth of the farthest that it has been from there since it
 * was aimed. Its duration follows from that. To set the duration, a repeat or a negative speed gets a
 * critical.
 *
 * Its values and its velocity are at most 10¹⁰⁰ either way.
 *
 * Since: 1.3
 */

#define MIN_RESPONSE_MS 1
#define MAX_RESPONSE_MS 1e6
#define MIN_DAMPING_RATIO 0.01
#define MAX_DAMPING_RATIO 100

struct _PierreSpring
{
  PierrePlayback parent_instance;

  PierreSpringFormula formula;

  /* The values last notified. */
  double shown_value;
  double shown_velocity;
  double shown_frame_value;

  PierreTarget target; /* of a spring from spring() */
};

enum
{
  PROP_VALUE_TO = 1,
  PROP_RESPONSE_MS,
  PROP_DAMPING_RATIO,
  PROP_VELOCITY,
  PROP_VALUE,
  PROP_FRAME_VALUE,
  PROP_DURATION_MS,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

/* In the order of the properties, from the first. */
static const PierreField fields[] = {
  PIERRE_FIELD ("value-to",
                DOUBLE,
                PierreSpringFormula,
                value_to,
                -PIERRE_MAX_SPRING_VALUE,
                PIERRE_MAX_SPRING_VALUE),
  PIERRE_FIELD ("response-ms",
                DOUBLE,
                PierreSpringFormula,
                response_ms,
                MIN_RESPONSE_MS,
                MAX_RESPONSE_MS),
  PIERRE_FIELD ("damping-ratio",
                DOUBLE,
                PierreSpringFormula,
                damping_ratio,
                MIN_DAMPING_RATIO,
                MAX_DAMPING_RATIO),
  PIERRE_FIELD ("velocity-from",
                DOUBLE,
                PierreSpringFormula,
                velocity_from,
                -PIERRE_MAX_SPRING_VALUE,
                PIERRE_MAX_SPRING_VALUE),
  PIERRE_FIELD ("value-from",
                DOUBLE,
                PierreSpringFormula,
                value_from,
                -PIERRE_MAX_SPRING_VALUE,
                PIERRE_MAX_SPRING_VALUE),
  { NULL },
};

#define SETTING(formula, prop_id) G_STRUCT_MEMBER (double, formula, fields[(prop_id) -1].offset)

/* class_init() calls pierre_spring_formula_solve() on it. */
static PierreSpringFormula default_formula = { .value_to = 1,
                                               .response_ms = 400,
                                               .damping_ratio = 1 };

G_DEFINE_FINAL_TYPE (PierreSpring, pierre_spring, PIERRE_TYPE_PLAYBACK)

static inline double
get_value_at (PierreSpring *self, double position_ms, double fraction, double *velocity)
{
  if (fraction < 1)
    return pierre_spring_formula_get_value (&self->formula, position_ms, velocity);

  *velocity = 0;

  return self->formula.value_to;
}

/* The velocity is by its own position, before any speed or scale. */
static PierreMotion
get_motion_at (PierreSpring *self, PierreTime position)
{
  PierreMotion motion = { PIERRE_NUMBER (0) };

  motion.value.components[0] = get_value_at (
      self, pierre_time_to_ms (position),
      pierre_playhead_get_fraction (&pierre_playback_get_player (self)->head, position),
      &motion.velocity);

  return motion;
}

static PierreMotion
get_own_motion (PierreSpring *self)
{
  return get_motion_at (self, pierre_player_get_position (pierre_playback_get_player (self)));
}

static gboolean
get_motion (PierreTarget *target, PierreMotion *motion)
{
  const PierrePlayer *player = pierre_target_get_player (target);

  *motion = get_own_motion ((PierreSpring *) player->playback);
  motion->velocity *= pierre_player_get_pace (player);

  return pierre_seat_is_on_timeline (player->seat);
}

static inline void
notify (PierreSpring *self, guint prop_id)
{
  pierre_player_notify (pierre_playback_get_player (self), props[prop_id]);
}

static void
notify_motion (PierreSpring *self, const PierreReading *reading)
{
  double velocity, value = get_value_at (self, reading->position_ms, reading->fraction, &velocity);
  gboolean has_new_velocity = pierre_update_shown (&self->shown_velocity, velocity);

  if (pierre_update_shown (&self->shown_value, value))
    notify (self, PROP_VALUE);

  if (has_new_velocity)
    notify (self, PROP_VELOCITY);
}

/* Aiming anew does not move the spring, so it leaves the property alone until the next frame.
 * Otherwise a handler of the property that aims the spring would loop for ever on the real
 * clock. */
static void
show (PierrePlayback *playback, const PierreReading *reading, PierreShow why)
{
  PierreSpring *self = (PierreSpring *) playback;
  gboolean moved;

  if (why == PIERRE_SHOW_RESIZE)
    return;

  if (why == PIERRE_SHOW_UNHEARD_FRAME)
    self->shown_value = self->shown_velocity = NAN;
  else if (why != PIERRE_SHOW_MARKER && why != PIERRE_SHOW_END)
    notify_motion (self, reading);

  moved = pierre_update_shown (
      &self->shown_frame_value,
      get_value_at (self, reading->frame_position_ms, reading->frame_fraction, &(double){ 0 }));

  if (pierre_mover_prepare (&self->target, why, moved))
    pierre_target_set_number (&self->target, self->shown_frame_value);

  if (moved && why != PIERRE_SHOW_UNHEARD_FRAME)
    notify (self, PROP_FRAME_VALUE);
}

/* Aiming */

/* The value and velocity to go on from. They are the spring's own, but if the app has set its
 * property, the value is that one. This also settles the playhead at the present. */
static PierreMotion
find_start (PierreSpring *self)
{
  PierrePlayer *player = pierre_playback_get_player (self);
  PierreProperty *property = self->target.property;
  gboolean touched = self->target.holds && pierre_seat_is_on_timeline (player->seat) &&
                     pierre_property_reread (property);
  PierreMotion motion = get_motion_at (self, pierre_player_settle (player)->position);

  if (touched && pierre_value_is_finite (&property->reading))
    motion.value = property->reading;

  return motion;
}

/* Goes on from @start, with one setting changed. The caller holds a reference. */
static void
aim (PierreSpring *self, PierreMotion start, guint prop_id, double number)
{
  PierreSpringFormula *formula = &self->formula;
  gboolean is_new;

  formula->value_from = pierre_spring_formula_limit (start.value.components[0]);
  formula->velocity_from = pierre_spring_formula_limit (start.velocity);
  is_new = SETTING (formula, prop_id) != number;
  SETTING (formula, prop_id) = number;
  pierre_spring_formula_solve (formula);

  if (prop_id == PROP_VELOCITY)
    self->shown_velocity = number;

  pierre_player_start_over (pierre_playback_get_player (self),
                            pierre_spring_formula_get_duration_ms (formula),
                            prop_id == PROP_VALUE ? PIERRE_SHOW_JUMP : PIERRE_SHOW_RESIZE);

  if (is_new && prop_id != PROP_VALUE)
    notify (self, prop_id);
}

/* The caller holds the spring, and its object. */
static void
aim_anew (PierreSpring *self, guint prop_id, double number)
{
  pierre_mover_order ((PierrePlayback *) self, TRUE);
  aim (self, find_start (self), prop_id, number);
}

static void
change (PierreSpring *self, guint prop_id, double number)
{
  G_GNUC_UNUSED g_autoptr (GObject) object =
      self->target.object != NULL ? g_object_ref (self->target.object) : NULL;

  aim_anew (g_object_ref (self), prop_id, number);
  g_object_unref (self);
}

/* The spring on @timeline that is moving a property, if one is. */
static PierreSpring *
find_running (PierreTimeline *timeline, const PierreProperty *property)
{
  const PierrePlayer *player =
      property->holder != NULL ? pierre_target_get_player (property->holder) : NULL;

  if (player == NULL || !PIERRE_IS_SPRING (player->playback) ||
      pierre_player_is_finished (player) || pierre_seat_is_paused (player->seat) ||
      pierre_member_get_parent_timeline ((PierreMember *) player->playback) != timeline)
    return NULL;

  return (PierreSpring *) player->playback;
}

/* Returns a reference to the spring that is to move the property. It is either on @timeline
 * already, or else @is_new is set and the caller is to add it. On failure it returns NULL, with a
 * critical in the name of @function. */
PierreSpring *
pierre_spring_aim_property (PierreTimeline *timeline,
                            GObject *object,
                            const char *property,
                            double value_to,
                            gboolean *is_new,
                            const char *function)
{
  static const PierreTargetFuncs funcs = { get_motion, pierre_mover_on_lost };
  GParamSpec *pspec = pierre_value_find_property (object, property, TRUE, function);
  PierreProperty *moved;
  PierreMotion start;
  PierreSpring *self;

  if (pspec == NULL || !pierre_check_range (function, "value_to", value_to,
                                            -PIERRE_MAX_SPRING_VALUE, PIERRE_MAX_SPRING_VALUE))
    return NULL;

  moved = pierre_property_get (object, pspec);
  pierre_property_catch_up (moved);
  self = find_running (timeline, moved);
  *is_new = self == NULL;

  if (self != NULL)
    {
      aim_anew (g_object_ref (self), PROP_VALUE_TO, value_to);
      return self;
    }

  start = pierre_property_get_motion (moved);

  if (!pierre_check_range (function, property, start.value.components[0], -PIERRE_MAX_SPRING_VALUE,
                           PIERRE_MAX_SPRING_VALUE))
    return NULL;

  /* On a timeline that stands still, it starts at rest. */
  start.velocity /= pierre_seat_get_rate (pierre_member_get_seat (timeline));
  start.velocity = isfinite (start.velocity) ? start.velocity : 0;

  self = pierre_spring_new ();
  aim (self, start, PROP_VALUE_TO, value_to);
  self->shown_value = self->shown_frame_value = self->formula.value_from;
  pierre_mover_bind (pierre_playback_get_player (self), moved, &funcs);

  return self;
}

static void
pierre_spring_describe (PierreMember *member, PierreDescription *description)
{
  PierreSpring *self = PIERRE_SPRING (member);

  pierre_description_add_fact (description, "value %g, aimed at %g", pierre_spring_get_value (self),
                               self->formula.value_to);
  PIERRE_MEMBER_CLASS (pierre_spring_parent_class)->describe (member, description);
}

static void
pierre_spring_save (PierreMember *member, GVariantBuilder *builder)
{
  pierre_state_write (builder, fields, &PIERRE_SPRING (member)->formula);
  PIERRE_MEMBER_CLASS (pierre_spring_parent_class)->save (member, builder);
}

/* The duration is taken as it was saved, since another machine may work out a slightly different one. */
static gboolean
pierre_spring_check (PierreMember *member, GVariant *state, GError **error)
{
  PierrePlayhead head;
  PierreSpringFormula formula;

  return pierre_state_read (state, fields, &formula, error) &&
         pierre_playhead_read (&head, PIERRE_TIME_ZERO, state, error) &&
         pierre_state_check (head.speed >= 0, "speed", error) &&
         pierre_state_check (head.repeat_mode == PIERRE_REPEAT_MODE_ONCE, "repeat-mode", error) &&
         pierre_state_check (head.repeat_count == 0, "repeat-count", error) &&
         pierre_state_check (head.turned == PIERRE_WAY_NONE, "turned", error);
}

static void
pierre_spring_restore (PierreMember *member, GVariant *state)
{
  PierreSpring *self = PIERRE_SPRING (member);
  PierreSpringFormula before = self->formula;

  PIERRE_MEMBER_CLASS (pierre_spring_parent_class)->restore (member, state);
  pierre_state_read (state, fields, &self->formula, NULL);
  pierre_spring_formula_solve (&self->formula);

  for (guint prop_id = PROP_VALUE_TO; prop_id <= PROP_DAMPING_RATIO; prop_id++)
    if (SETTING (&before, prop_id) != SETTING (&self->formula, prop_id))
      notify (self, prop_id);
}

static void
pierre_spring_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreSpring *self = PIERRE_SPRING (object);

  switch (prop_id)
    {
    case PROP_VALUE_TO:
    case PROP_RESPONSE_MS:
    case PROP_DAMPING_RATIO:
      g_value_set_double (value, SETTING (&self->formula, prop_id));
      break;
    case PROP_VELOCITY:
      g_value_set_double (value, pierre_spring_get_velocity (self));
      break;
    case PROP_VALUE:
      g_value_set_double (value, pierre_spring_get_value (self));
      break;
    case PROP_FRAME_VALUE:
      g_value_set_double (value, pierre_spring_get_frame_value (self));
      break;
    case PROP_DURATION_MS:
      g_value_set_double (value, pierre_playback_get_duration_ms (PIERRE_PLAYBACK (self)));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_spring_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  PierreSpring *self = PIERRE_SPRING (object);

  switch (prop_id)
    {
    case PROP_VALUE_TO:
      pierre_spring_set_value_to (self, g_value_get_double (value));
      break;
    case PROP_RESPONSE_MS:
      pierre_spring_set_response_ms (self, g_value_get_double (value));
      break;
    case PROP_DAMPING_RATIO:
      pierre_spring_set_damping_ratio (self, g_value_get_double (value));
      break;
    case PROP_VELOCITY:
      pierre_spring_set_velocity (self, g_value_get_double (value));
      break;
    case PROP_VALUE:
      pierre_spring_set_value (self, g_value_get_double (value));
      break;
    case PROP_DURATION_MS:
      pierre_playback_set_duration_ms (PIERRE_PLAYBACK (self), g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_spring_class_init (PierreSpringClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  object_class->get_property = pierre_spring_get_property;
  object_class->set_property = pierre_spring_set_property;

  member_class->kind = "spring";
  member_class->describe = pierre_spring_describe;
  member_class->save = pierre_spring_save;
  member_class->check = pierre_spring_check;
  member_class->restore = pierre_spring_restore;
  pierre_mover_class_init (klass);

  pierre_spring_formula_solve (&default_formula);

  /**
   * PierreSpring:value-to:
   *
   * Where it comes to rest.
   *
   * Since: 1.3
   */
  props[PROP_VALUE_TO] = g_param_spec_double ("value-to", NULL, NULL, -PIERRE_MAX_SPRING_VALUE,
                                              PIERRE_MAX_SPRING_VALUE, default_formula.value_to,
                                              PIERRE_PARAM_READWRITE);

  /**
   * PierreSpring:response-ms:
   *
   * How long one swing to and fro would take with no damping, from 1 to 1,000,000. The less it is,
   * the stiffer the spring.
   *
   * With ω = 2π / this, and ζ for [property@Spring:damping-ratio], its acceleration at a value x and
   * a velocity v is −ω² (x − value-to) − 2 ζ ω v.
   *
   * Since: 1.3
   */
  props[PROP_RESPONSE_MS] =
      g_param_spec_double ("response-ms", NULL, NULL, MIN_RESPONSE_MS, MAX_RESPONSE_MS,
                           default_formula.response_ms, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpring:damping-ratio:
   *
   * How strongly it is damped, from 0.01 to 100. At 1 it comes from rest as fast as it can without
   * overshooting. Below that it swings past, and above that it creeps.
   *
   * Since: 1.3
   */
  props[PROP_DAMPING_RATIO] =
      g_param_spec_double ("damping-ratio", NULL, NULL, MIN_DAMPING_RATIO, MAX_DAMPING_RATIO,
                           default_formula.damping_ratio, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpring:velocity:
   *
   * Its present velocity, in units a second, as GTK's gestures give it. Set it for a fling. A
   * [property@Playback:speed] or a [property@Timeline:time-scale] comes on top.
   *
   * Since: 1.3
   */
  props[PROP_VELOCITY] = g_param_spec_double ("velocity", NULL, NULL, -PIERRE_MAX_SPRING_VALUE,
                                              PIERRE_MAX_SPRING_VALUE, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpring:value:
   *
   * Where it is, at [property@Playback:position-ms].
   *
   * Since: 1.3
   */
  props[PROP_VALUE] = g_param_spec_double ("value", NULL, NULL, -PIERRE_MAX_SPRING_VALUE,
                                           PIERRE_MAX_SPRING_VALUE, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreSpring:frame-value:
   *
   * The value to draw, as with [property@Tween:frame-value].
   *
   * Since: 1.3
   */
  props[PROP_FRAME_VALUE] =
      g_param_spec_double ("frame-value", NULL, NULL, -PIERRE_MAX_SPRING_VALUE,
                           PIERRE_MAX_SPRING_VALUE, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreSpring:duration-ms: (skip)
   *
   * This is [property@Playback:duration-ms], which a spring is not given as it is constructed.
   *
   * Since: 1.3
   */
  props[PROP_DURATION_MS] = g_param_spec_double (
      "duration-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
      pierre_spring_formula_get_duration_ms (&default_formula), PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_spring_init (PierreSpring *self)
{
  static const PierreOutput output = { show, pierre_mover_order, .has_own_course = TRUE };
  PierrePlayer *player = pierre_playback_get_player (self);

  self->formula = default_formula;
  pierre_mover_init (player, &output, &self->target);
  player->head.duration_ms = G_PARAM_SPEC_DOUBLE (props[PROP_DURATION_MS])->default_value;
}

/**
 * pierre_spring_new:
 *
 * Creates a spring that goes from 0 to 1, and is on no timeline. It moves no property, so draw from
 * its [property@Spring:frame-value].
 *
 * Returns: (transfer full): the new spring
 *
 * Since: 1.3
 */
PierreSpring *
pierre_spring_new (void)
{
  return g_object_new (PIERRE_TYPE_SPRING, NULL);
}

/**
 * pierre_spring_get_value_to:
 * @self: a spring
 *
 * Gets [property@Spring:value-to].
 *
 * Returns: where it comes to rest
 *
 * Since: 1.3
 */
double
pierre_spring_get_value_to (PierreSpring *self)
{
  g_return_val_if_fail (PIERRE_IS_SPRING (self), 0);

  return self->formula.value_to;
}

/**
 * pierre_spring_set_value_to:
 * @self: a spring
 * @value_to: where it comes to rest
 *
 * Sets [property@Spring:value-to].
 *
 * Since: 1.3
 */
void
pierre_spring_set_value_to (PierreSpring *self, double value_to)
{
  g_return_if_fail (PIERRE_IS_SPRING (self));

  if (PIERRE_CHECK_RANGE (value_to, -PIERRE_MAX_SPRING_VALUE, PIERRE_MAX_SPRING_VALUE))
    change (self, PROP_VALUE_TO, value_to);
}

/**
 * pierre_spring_get_response_ms:
 * @self: a spring
 *
 * Gets [property@Spring:response-ms].
 *
 * Returns: the period of its undamped swing
 *
 * Since: 1.3
 */
double
pierre_spring_get_response_ms (PierreSpring *self)
{
  g_return_val_if_fail (PIERRE_IS_SPRING (self), 0);

  return self->formula.response_ms;
}

/**
 * pierre_spring_set_response_ms:
 * @self: a spring
 * @response_ms: the period of its undamped swing
 *
 * Sets [property@Spring:response-ms].
 *
 * Since: 1.3
 */
void
pierre_spring_set_response_ms (PierreSpring *self, double response_ms)
{
  g_return_if_fail (PIERRE_IS_SPRING (self));

  if (PIERRE_CHECK_RANGE (response_ms, MIN_RESPONSE_MS, MAX_RESPONSE_MS))
    change (self, PROP_RESPONSE_MS, response_ms);
}

/**
 * pierre_spring_get_damping_ratio:
 * @self: a spring
 *
 * Gets [property@Spring:damping-ratio].
 *
 * Returns: how strongly it is damped
 *
 * Since: 1.3
 */
double
pierre_spring_get_damping_ratio (PierreSpring *self)
{
  g_return_val_if_fail (PIERRE_IS_SPRING (self), 0);

  return self->formula.damping_ratio;
}

/**
 * pierre_spring_set_damping_ratio:
 * @self: a spring
 * @damping_ratio: how strongly it is damped
 *
 * Sets [property@Spring:damping-ratio].
 *
 * Since: 1.3
 */
void
pierre_spring_set_damping_ratio (PierreSpring *self, double damping_ratio)
{
  g_return_if_fail (PIERRE_IS_SPRING (self));

  if (PIERRE_CHECK_RANGE (damping_ratio, MIN_DAMPING_RATIO, MAX_DAMPING_RATIO))
    change (self, PROP_DAMPING_RATIO, damping_ratio);
}

/**
 * pierre_spring_get_velocity:
 * @self: a spring
 *
 * Gets [property@Spring:velocity].
 *
 * Returns: its velocity, in units a second
 *
 * Since: 1.3
 */
double
pierre_spring_get_velocity (PierreSpring *self)
{
  g_return_val_if_fail (PIERRE_IS_SPRING (self), 0);

  return get_own_motion (self).velocity;
}

/**
 * pierre_spring_set_velocity:
 * @self: a spring
 * @velocity: its velocity, in units a second
 *
 * Sets [property@Spring:velocity].
 *
 * Since: 1.3
 */
void
pierre_spring_set_velocity (PierreSpring *self, double velocity)
{
  g_return_if_fail (PIERRE_IS_SPRING (self));

  if (PIERRE_CHECK_RANGE (velocity, -PIERRE_MAX_SPRING_VALUE, PIERRE_MAX_SPRING_VALUE))
    change (self, PROP_VELOCITY, velocity);
}

/**
 * pierre_spring_get_value:
 * @self: a spring
 *
 * Gets [property@Spring:value].
 *
 * Returns: where it is
 *
 * Since: 1.3
 */
double
pierre_spring_get_value (PierreSpring *self)
{
  g_return_val_if_fail (PIERRE_IS_SPRING (self), 0);

  return get_own_motion (self).value.components[0];
}

/**
 * pierre_spring_set_value:
 * @self: a spring
 * @value: where it is
 *
 * Sets [property@Spring:value].
 *
 * Since: 1.3
 */
void
pierre_spring_set_value (PierreSpring *self, double value)
{
  g_return_if_fail (PIERRE_IS_SPRING (self));

  if (PIERRE_CHECK_RANGE (value, -PIERRE_MAX_SPRING_VALUE, PIERRE_MAX_SPRING_VALUE))
    change (self, PROP_VALUE, value);
}

/**
 * pierre_spring_get_frame_value:
 * @self: a spring
 *
 * Gets [property@Spring:frame-value].
 *
 * Returns: the value to draw
 *
 * Since: 1.3
 */
double
pierre_spring_get_frame_value (PierreSpring *self)
{
  g_return_val_if_fail (PIERRE_IS_SPRING (self), 0);

  return get_motion_at (self, pierre_player_get_frame_position (pierre_playback_get_player (self)))
      .value.components[0];
}

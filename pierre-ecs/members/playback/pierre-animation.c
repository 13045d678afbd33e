/* SPDX-License-Identifier: MIT */

/* A tween that sets a property of some object. */

#include "pierre-playback-private.h"
#include "schedule/pierre-member-private.h"

/* An animated object has data of this key: a table from each property to its animation. */
#define ANIMATIONS_KEY "pierre-animations"

typedef struct
{
  PierreTween *tween; /* which owns this */
  GObject *object;    /* for as long as this is in its table */
  GParamSpec *pspec;
  double value; /* the last that was set */
} Animation;

static gboolean
is_whole_number (GParamSpec *pspec)
{
  return G_IS_PARAM_SPEC_CHAR (pspec) || G_IS_PARAM_SPEC_UCHAR (pspec) ||
         G_IS_PARAM_SPEC_INT (pspec) || G_IS_PARAM_SPEC_UINT (pspec) ||
         G_IS_PARAM_SPEC_LONG (pspec) || G_IS_PARAM_SPEC_ULONG (pspec) ||
         G_IS_PARAM_SPEC_INT64 (pspec) || G_IS_PARAM_SPEC_UINT64 (pspec);
}

static gboolean
can_animate (GParamSpec *pspec)
{
  return (pspec->flags & (G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY)) == G_PARAM_READWRITE &&
         (G_IS_PARAM_SPEC_DOUBLE (pspec) || G_IS_PARAM_SPEC_FLOAT (pspec) ||
          is_whole_number (pspec));
}

/* Stores the nearest value that the property can have. The limits are compared as doubles but
 * stored as they are, since a double cannot hold the largest 64-bit numbers. */
static void
store (GValue *value, GParamSpec *pspec, double number)
{
#define STORE(TYPE, name, ctype)                                                       \
  if (G_IS_PARAM_SPEC_##TYPE (pspec))                                                  \
  g_value_set_##name (value, number <= (double) G_PARAM_SPEC_##TYPE (pspec)->minimum   \
                                 ? G_PARAM_SPEC_##TYPE (pspec)->minimum                \
                             : number >= (double) G_PARAM_SPEC_##TYPE (pspec)->maximum \
                                 ? G_PARAM_SPEC_##TYPE (pspec)->maximum                \
                                 : (ctype) number)

  number = is_whole_number (pspec) ? round (number) : number;

  STORE (DOUBLE, double, double);
  STORE (FLOAT, float, float);
  STORE (CHAR, schar, gint8);
  STORE (UCHAR, uchar, guint8);
  STORE (INT, int, int);
  STORE (UINT, uint, guint);
  STORE (LONG, long, long);
  STORE (ULONG, ulong, gulong);
  STORE (INT64, int64, gint64);
  STORE (UINT64, uint64, guint64);

#undef STORE
}

static void
apply (gpointer data)
{
  Animation *self = data;
  g_auto (GValue) value = G_VALUE_INIT;

  /* A notification may still come after a handler has cancelled the tween. */
  if (self->object == NULL ||
      pierre_member_get_parent_timeline (PIERRE_MEMBER (self->tween)) == NULL)
    return;

  self->value = pierre_tween_get_frame_value (self->tween);
  g_value_init (&value, self->pspec->value_type);
  store (&value, self->pspec, self->value);
  g_object_set_property (self->object, self->pspec->name, &value);
}

static void
apply_if_new (Animation *self)
{
  if (self->value != pierre_tween_get_frame_value (self->tween))
    apply (self);
}

static void
forget_object (gpointer data)
{
  Animation *self = data;

  self->object = NULL;
}

static void
on_object_disposed (gpointer animations, GObject *object)
{
  g_object_set_data (object, ANIMATIONS_KEY, NULL);
  g_hash_table_unref (animations);
}

/* The table has the only weak reference. One for each animation could not be taken back once the
 * object's dispose has begun, and that is when their tweens are cancelled. */
static GHashTable *
ensure_animations (GObject *object)
{
  GHashTable *animations = g_object_get_data (object, ANIMATIONS_KEY);

  if (animations == NULL)
    {
      animations = g_hash_table_new_full (NULL, NULL, NULL, forget_object);
      g_object_set_data (object, ANIMATIONS_KEY, animations);
      g_object_weak_ref (object, on_object_disposed, animations);
    }

  return animations;
}

static void
animation_free (gpointer data)
{
  Animation *self = data;

  if (self->object != NULL)
    g_hash_table_remove (ensure_animations (self->object), self->pspec);

  g_param_spec_unref (self->pspec);
  g_free (self);
}

/* An earlier animation loses the object too. It goes quietly, since a handler could destroy the
 * timeline that this one is about to join. */
static void
take_over (Animation *self)
{
  GHashTable *animations = ensure_animations (self->object);
  Animation *earlier = g_hash_table_lookup (animations, self->pspec);

  g_hash_table_insert (animations, self->pspec, self);

  if (earlier != NULL)
    pierre_member_cancel_quietly (PIERRE_MEMBER (earlier->tween));
}

/* Returns NULL, with a critical in the name of @function, if an argument is bad. */
PierreTween *
pierre_animation_new (GObject *object,
                      const char *property,
                      double value_to,
                      double duration_ms,
                      const char *function)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), property);
  g_auto (GValue) present = G_VALUE_INIT;
  PierreTween *tween;
  Animation *self;
  double value_from;

  if (pspec == NULL || !can_animate (pspec))
    {
      g_critical ("%s: %s has no property “%s” that is a readable and writable number", function,
                  G_OBJECT_TYPE_NAME (object), property);
      return NULL;
    }

  g_value_init (&present, G_TYPE_DOUBLE);
  g_object_get_property (object, pspec->name, &present);
  value_from = g_value_get_double (&present);

  if (!pierre_check_range (function, property, value_from, -G_MAXDOUBLE, G_MAXDOUBLE) ||
      !pierre_check_range (function, "value_to", value_to, -G_MAXDOUBLE, G_MAXDOUBLE) ||
      !pierre_check_range (function, "duration_ms", duration_ms, 0, PIERRE_MAX_DURATION_MS))
    return NULL;

  tween = pierre_tween_new (value_from, value_to, duration_ms);
  self = g_new (Animation, 1);
  *self = (Animation){ tween, object, g_param_spec_ref (pspec), value_from };
  g_object_set_data_full (G_OBJECT (tween), "pierre-animation", self, animation_free);
  pierre_member_set_lifetime_owner (PIERRE_MEMBER (tween), object);

  /* At an end it does not wait for the frame, so that what follows finds the final value. */
  g_signal_connect_swapped (tween, "notify::frame-value", G_CALLBACK (apply_if_new), self);
  pierre_playback_set_end_func (PIERRE_PLAYBACK (tween), apply, self);
  take_over (self);

  return tween;
}

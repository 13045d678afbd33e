/* SPDX-License-Identifier: MIT */

/* Which properties can be moved, and how their values are read, written and saved. */

#include "pierre-value-private.h"

#include <math.h>

#include "base/pierre-state-private.h"

#define FOR_EACH_WHOLE_TYPE(DO)              \
  DO (G_TYPE_CHAR, GParamSpecChar, gint8)    \
  DO (G_TYPE_UCHAR, GParamSpecUChar, guint8) \
  DO (G_TYPE_INT, GParamSpecInt, int)        \
  DO (G_TYPE_UINT, GParamSpecUInt, guint)    \
  DO (G_TYPE_LONG, GParamSpecLong, long)     \
  DO (G_TYPE_ULONG, GParamSpecULong, gulong) \
  DO (G_TYPE_INT64, GParamSpecInt64, gint64) \
  DO (G_TYPE_UINT64, GParamSpecUInt64, guint64)

#define FOR_EACH_REAL_TYPE(DO)                 \
  DO (G_TYPE_DOUBLE, GParamSpecDouble, double) \
  DO (G_TYPE_FLOAT, GParamSpecFloat, float)

static gboolean
is_number (GParamSpec *pspec)
{
  return G_IS_PARAM_SPEC_DOUBLE (pspec) || G_IS_PARAM_SPEC_FLOAT (pspec) ||
         G_IS_PARAM_SPEC_CHAR (pspec) || G_IS_PARAM_SPEC_UCHAR (pspec) ||
         G_IS_PARAM_SPEC_INT (pspec) || G_IS_PARAM_SPEC_UINT (pspec) ||
         G_IS_PARAM_SPEC_LONG (pspec) || G_IS_PARAM_SPEC_ULONG (pspec) ||
         G_IS_PARAM_SPEC_INT64 (pspec) || G_IS_PARAM_SPEC_UINT64 (pspec);
}

/* How many numbers make up a value of the property, or 0 if it cannot be moved. */
guint
pierre_value_get_length (GParamSpec *pspec)
{
  return is_number (pspec);
}

/* Returns NULL, with a critical in the name of @function, unless the property can be moved. */
GParamSpec *
pierre_value_find_property (GObject *object, const char *name, const char *function)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), name);

  if (pspec != NULL && is_number (pspec) &&
      (pspec->flags & (G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY)) == G_PARAM_READWRITE)
    return pspec;

  g_critical ("%s: %s has no property “%s” that is a readable and writable number", function,
              G_OBJECT_TYPE_NAME (object), name);

  return NULL;
}

PierreValue
pierre_value_read (GObject *object, GParamSpec *pspec)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_DOUBLE);
  g_object_get_property (object, pspec->name, &value);

  return PIERRE_NUMBER (g_value_get_double (&value));
}

/* Keeps a number within the range of the property, but does not round it. */
double
pierre_value_clamp (GParamSpec *pspec, double number)
{
#define RETURN_CLAMPED(TYPE, Spec, ctype) \
  if (pspec->value_type == (TYPE))        \
    return CLAMP (number, (double) ((Spec *) pspec)->minimum, (double) ((Spec *) pspec)->maximum);

  FOR_EACH_REAL_TYPE (RETURN_CLAMPED)
  FOR_EACH_WHOLE_TYPE (RETURN_CLAMPED)

  return number;
}

/* Sets the nearest value that the property can have, unless it is @known to have that already. The
 * limits are compared as doubles but set as they are, since a double cannot hold the largest 64-bit
 * numbers. A handler of the property may free @known. */
void
pierre_value_write_number (GObject *object, GParamSpec *pspec, double number, double *known)
{
#define SET_NEAREST(TYPE, Spec, ctype)                                     \
  if (pspec->value_type == (TYPE))                                         \
    {                                                                      \
      const Spec *spec = (const Spec *) pspec;                             \
      ctype nearest = number <= (double) spec->minimum   ? spec->minimum   \
                      : number >= (double) spec->maximum ? spec->maximum   \
                                                         : (ctype) number; \
                                                                           \
      if (*known == (double) nearest)                                      \
        return;                                                            \
                                                                           \
      *known = (double) nearest;                                           \
      g_object_set (object, pspec->name, nearest, NULL);                   \
      return;                                                              \
    }

  FOR_EACH_REAL_TYPE (SET_NEAREST)
  number = round (number);
  FOR_EACH_WHOLE_TYPE (SET_NEAREST)
}

gboolean
pierre_value_equal (const PierreValue *a, const PierreValue *b)
{
  gboolean equal = a->length == b->length;

  for (guint i = 0; i < a->length; i++)
    equal &= a->components[i] == b->components[i];

  return equal;
}

gboolean
pierre_value_is_finite (const PierreValue *self)
{
  gboolean finite = TRUE;

  for (guint i = 0; i < self->length; i++)
    finite &= isfinite (self->components[i]) != 0;

  return finite;
}

/* Returns a floating array of doubles. */
GVariant *
pierre_value_save (const PierreValue *self)
{
  GVariant *components[PIERRE_MAX_COMPONENTS];

  for (guint i = 0; i < self->length; i++)
    components[i] = pierre_state_new_double (self->components[i]);

  return g_variant_new_array (G_VARIANT_TYPE_DOUBLE, components, self->length);
}

/* Returns whether the array is empty, or else has @length finite numbers. */
gboolean
pierre_value_restore (PierreValue *self, GVariant *saved, guint length)
{
  if (g_variant_n_children (saved) != 0 && g_variant_n_children (saved) != length)
    return FALSE;

  self->length = (guint) g_variant_n_children (saved);

  for (guint i = 0; i < self->length; i++)
    g_variant_get_child (saved, i, "d", &self->components[i]);

  return pierre_value_is_finite (self);
}

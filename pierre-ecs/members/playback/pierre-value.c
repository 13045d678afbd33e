/* SPDX-License-Identifier: MIT */

/* Which properties can be moved, and how their values are read, mixed, written and saved. */

#include "pierre-value-private.h"

#include <gmodule.h>

#include "base/pierre-check-private.h"
#include "base/pierre-state-private.h"
#include "pierre-easing-private.h"

/* The fundamental type, its pspec, its type in C and its name in GValue's functions. */
#define FOR_EACH_WHOLE_TYPE(DO)                     \
  DO (G_TYPE_CHAR, GParamSpecChar, gint8, schar)    \
  DO (G_TYPE_UCHAR, GParamSpecUChar, guint8, uchar) \
  DO (G_TYPE_INT, GParamSpecInt, int, int)          \
  DO (G_TYPE_UINT, GParamSpecUInt, guint, uint)     \
  DO (G_TYPE_LONG, GParamSpecLong, long, long)      \
  DO (G_TYPE_ULONG, GParamSpecULong, gulong, ulong) \
  DO (G_TYPE_INT64, GParamSpecInt64, gint64, int64) \
  DO (G_TYPE_UINT64, GParamSpecUInt64, guint64, uint64)

#define FOR_EACH_REAL_TYPE(DO)                         \
  DO (G_TYPE_DOUBLE, GParamSpecDouble, double, double) \
  DO (G_TYPE_FLOAT, GParamSpecFloat, float, float)

#define COLOUR "GdkRGBA"
#define ALPHA 3

/* Structs of nothing but floats. They are known by name, so that the core links none of their libraries. */
static const struct
{
  const char *type_name;
  guint length;
} structs[] = {
  { COLOUR, 4 },         { "GraphenePoint", 2 }, { "GraphenePoint3D", 3 },
  { "GrapheneSize", 2 }, { "GrapheneRect", 4 },
};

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
  if (!G_IS_PARAM_SPEC_BOXED (pspec))
    return is_number (pspec);

  for (guint i = 0; i < G_N_ELEMENTS (structs); i++)
    if (g_str_equal (g_type_name (pspec->value_type), structs[i].type_name))
      return structs[i].length;

  return 0;
}

static gboolean
is_colour (GParamSpec *pspec)
{
  return g_str_equal (g_type_name (pspec->value_type), COLOUR);
}

/* The colour of GTK 3 has the same name, but is made of doubles. A surface is new in GTK 4. Its type
 * is registered only once it is used, and a static build need not export its symbol. */
static gboolean
has_gtk_4 (void)
{
  GModule *program;
  gboolean found;

  if (g_type_from_name ("GdkSurface") != 0)
    return TRUE;

  program = g_module_open (NULL, 0);
  found = g_module_symbol (program, "gdk_surface_get_type", &(gpointer){ NULL });
  g_module_close (program);

  return found;
}

GParamSpec *
pierre_value_find_property (GObject *object,
                            const char *name,
                            gboolean numbers_only,
                            const char *function)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), name);
  guint length = pspec != NULL ? pierre_value_get_length (pspec) : 0;

  if ((length == 1 || (length > 1 && !numbers_only && (!is_colour (pspec) || has_gtk_4 ()))) &&
      (pspec->flags & (G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY)) == G_PARAM_READWRITE)
    return pspec;

  g_critical ("%s: %s has no property “%s” that is a readable and writable number%s", function,
              G_OBJECT_TYPE_NAME (object), name,
              !numbers_only ? ", colour of GTK 4, point, size or rectangle"
              : length > 1  ? "; only the functions whose names end in “_value” move that type"
                            : "");

  return NULL;
}

gboolean
pierre_value_check (const PierreValue *self, const char *name, const char *function)
{
  for (guint i = 0; i < self->length; i++)
    if (!pierre_check_range (function, name, self->components[i], -G_MAXDOUBLE, G_MAXDOUBLE))
      return FALSE;

  return TRUE;
}

static PierreValue
unpack (GParamSpec *pspec, const float *components)
{
  PierreValue self = { components != NULL ? pierre_value_get_length (pspec) : 0 };

  for (guint i = 0; i < self.length; i++)
    self.components[i] = components[i];

  return self;
}

static gboolean
holds_number (const GValue *value)
{
#define OR_HOLDS(TYPE, Spec, ctype, word) || G_VALUE_HOLDS (value, TYPE)

  return FALSE FOR_EACH_REAL_TYPE (OR_HOLDS) FOR_EACH_WHOLE_TYPE (OR_HOLDS);
}

/* Its value to start from is left to the caller. Any type of number will do for any other. */
PierreBlend *
pierre_blend_new (GParamSpec *pspec, const GValue *value_to, const char *function)
{
  GValue number = G_VALUE_INIT;
  PierreBlend self = { .is_colour = is_colour (pspec) };

  if (is_number (pspec) && holds_number (value_to))
    {
      g_value_transform (value_to, g_value_init (&number, G_TYPE_DOUBLE));
      self.to = PIERRE_NUMBER (g_value_get_double (&number));
    }
  else if (G_VALUE_HOLDS (value_to, pspec->value_type))
    {
      self.to = unpack (pspec, g_value_get_boxed (value_to));
    }

  if (self.to.length == 0)
    g_critical ("%s: value_to holds %s, but “%s” needs a %s", function,
                G_VALUE_HOLDS (value_to, pspec->value_type) ? "NULL" : G_VALUE_TYPE_NAME (value_to),
                pspec->name, g_type_name (pspec->value_type));

  return self.to.length > 0 && pierre_value_check (&self.to, "value_to", function)
             ? g_memdup2 (&self, sizeof self)
             : NULL;
}

/* Each end of a colour counts by its alpha, so that what cannot be seen adds no tint. That is to mix
 * with premultiplied alpha. */
static double
get_colour_share (const PierreBlend *self, double share)
{
  double from = self->from.components[ALPHA], to = self->to.components[ALPHA];
  double alpha = pierre_mix (from, to, share);

  return alpha > 0 ? share * to / alpha : share;
}

/* It is exact at a share of 0 and of 1. An easing may take the share beyond those. */
PierreValue
pierre_blend_get_value (const PierreBlend *self, double share)
{
  double colour_share = self->is_colour ? get_colour_share (self, share) : share;
  double most = self->is_colour ? 1 : G_MAXFLOAT, least = self->is_colour ? 0 : -G_MAXFLOAT;
  PierreValue value = self->to;

  for (guint i = 0; i < value.length; i++)
    {
      double *component = &value.components[i];

      if (self->from.length > 0 && share != 1)
        *component =
            pierre_mix (self->from.components[i], *component, i != ALPHA ? colour_share : share);

      if (value.length > 1)
        *component = (float) CLAMP (*component, least, most);
    }

  return value;
}

PierreValue
pierre_value_read (GObject *object, GParamSpec *pspec)
{
  gboolean is_struct = G_TYPE_IS_BOXED (pspec->value_type);
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, is_struct ? pspec->value_type : G_TYPE_DOUBLE);
  g_object_get_property (object, pspec->name, &value);

  return is_struct ? unpack (pspec, g_value_get_boxed (&value))
                   : PIERRE_NUMBER (g_value_get_double (&value));
}

void
pierre_value_write_struct (GObject *object, GParamSpec *pspec, const PierreValue *value)
{
  float components[PIERRE_MAX_COMPONENTS];

  for (guint i = 0; i < value->length; i++)
    components[i] = (float) value->components[i];

  g_object_set (object, pspec->name, value->length > 0 ? components : NULL, NULL);
}

/* Keeps a number within the range of the property, but does not round it. */
double
pierre_value_clamp (GParamSpec *pspec, double number)
{
#define RETURN_CLAMPED(TYPE, Spec, ctype, word) \
  if (pspec->value_type == (TYPE))              \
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
#define SET_NEAREST(TYPE, Spec, ctype, word)                               \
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
      g_value_set_##word (&value, nearest);                                \
      g_object_setv (object, 1, &pspec->name, &value);                     \
      return;                                                              \
    }

  GValue value = { pspec->value_type }; /* which is all that g_value_init() does for a number */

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

/* Returns whether the array is empty, or else has @length numbers that such a property can hold. */
gboolean
pierre_value_restore (PierreValue *self, GVariant *saved, guint length)
{
  if (g_variant_n_children (saved) != 0 && g_variant_n_children (saved) != length)
    return FALSE;

  self->length = (guint) g_variant_n_children (saved);

  for (guint i = 0; i < self->length; i++)
    {
      g_variant_get_child (saved, i, "d", &self->components[i]);

      if (!(fabs (self->components[i]) <= (length > 1 ? G_MAXFLOAT : G_MAXDOUBLE)))
        return FALSE;
    }

  return TRUE;
}

/* SPDX-License-Identifier: MIT */

#include "pierre-state-private.h"

#include <float.h>
#include <math.h>

#include "pierre-i18n-private.h"
#include "pierre-time-private.h"

#define STATE_VERSION 2
#define MAX_FIELDS 32

static const char *const type_strings[] = {
  [PIERRE_FIELD_BOOLEAN] = "b", [PIERRE_FIELD_UINT] = "u",   [PIERRE_FIELD_INT64] = "x",
  [PIERRE_FIELD_UINT64] = "t",  [PIERRE_FIELD_DOUBLE] = "d", [PIERRE_FIELD_TIME] = "(dd)",
  [PIERRE_FIELD_CHOICE] = "s",
};

static const PierreField version_fields[] = {
  { .key = "version", .kind = PIERRE_FIELD_UINT, .min = 1, .max = G_MAXUINT },
  { NULL },
};

G_DEFINE_ENUM_TYPE (PierreStateError,
                    pierre_state_error,
                    G_DEFINE_ENUM_VALUE (PIERRE_STATE_ERROR_WRONG_TYPE, "wrong-type"),
                    G_DEFINE_ENUM_VALUE (PIERRE_STATE_ERROR_MISSING_KEY, "missing-key"),
                    G_DEFINE_ENUM_VALUE (PIERRE_STATE_ERROR_OUT_OF_RANGE, "out-of-range"),
                    G_DEFINE_ENUM_VALUE (PIERRE_STATE_ERROR_NEWER_VERSION, "newer-version"))

/**
 * pierre_state_error_quark:
 *
 * Gets the domain of [error@StateError].
 *
 * Returns: the error domain
 */
GQuark
pierre_state_error_quark (void)
{
  return g_quark_from_static_string ("pierre-state-error-quark");
}

/* A time has more bits than a double, so it is saved as the nearest one and the difference. */
static GVariant *
write_time (PierreTime time)
{
  double rest;
  double nearest = pierre_time_split (time, &rest);

  return g_variant_new ("(dd)", nearest, rest);
}

/* Returns the time as a double, or NaN if it cannot be one. */
static double
read_time (GVariant *value, PierreTime *time)
{
  double nearest, rest;

  g_variant_get (value, "(dd)", &nearest, &rest);

  if (!(fabs (nearest) <= PIERRE_MAX_TOTAL_MS && fabs (rest) <= PIERRE_MAX_TOTAL_MS))
    return NAN;

  *time = pierre_time_add (pierre_time_from_ms (nearest), pierre_time_from_ms (rest));

  return pierre_time_less (PIERRE_TIME_MAX_TOTAL, *time) ? NAN : pierre_time_to_ms (*time);
}

/* Returns 0 for one of the choices, and NaN for any other string. */
static double
read_choice (GVariant *value, const PierreField *field, guint *choice)
{
  for (*choice = 0; field->choices[*choice] != NULL; ++*choice)
    if (g_str_equal (field->choices[*choice], g_variant_get_string (value, NULL)))
      return 0;

  return NAN;
}

/* GVariant's text parser rejects subnormal doubles. The smallest normal one stands in for them, and
 * has the same effect, since anything that small counts as the shortest time there is. */
GVariant *
pierre_state_new_double (double value)
{
  return g_variant_new_double (fpclassify (value) == FP_SUBNORMAL ? copysign (DBL_MIN, value)
                                                                  : value);
}

static GVariant *
write_value (const PierreField *field, gconstpointer place)
{
  switch (field->kind)
    {
    case PIERRE_FIELD_BOOLEAN:
      return g_variant_new_boolean (*(const gboolean *) place);
    case PIERRE_FIELD_UINT:
      return g_variant_new_uint32 (*(const guint *) place);
    case PIERRE_FIELD_INT64:
      return g_variant_new_int64 (*(const gint64 *) place);
    case PIERRE_FIELD_UINT64:
      return g_variant_new_uint64 (*(const guint64 *) place);
    case PIERRE_FIELD_DOUBLE:
      return pierre_state_new_double (*(const double *) place);
    case PIERRE_FIELD_TIME:
      return write_time (*(const PierreTime *) place);
    case PIERRE_FIELD_NESTED:
      return *(GVariant *const *) place;
    case PIERRE_FIELD_CHOICE:
    default:
      return g_variant_new_string (field->choices[*(const guint *) place]);
    }
}

/* Returns what it stored as a double, for the range check. */
static double
read_value (const PierreField *field, gpointer place, GVariant *value)
{
  switch (field->kind)
    {
    case PIERRE_FIELD_BOOLEAN:
      return *(gboolean *) place = g_variant_get_boolean (value);
    case PIERRE_FIELD_UINT:
      return *(guint *) place = g_variant_get_uint32 (value);
    case PIERRE_FIELD_INT64:
      return (double) (*(gint64 *) place = g_variant_get_int64 (value));
    case PIERRE_FIELD_UINT64:
      return (double) (*(guint64 *) place = g_variant_get_uint64 (value));
    case PIERRE_FIELD_DOUBLE:
      return *(double *) place = g_variant_get_double (value);
    case PIERRE_FIELD_TIME:
      return read_time (value, place);
    case PIERRE_FIELD_NESTED:
      *(GVariant **) place = g_variant_ref (value);
      return 0;
    case PIERRE_FIELD_CHOICE:
    default:
      return read_choice (value, field, place);
    }
}

/* Stores the default of @field, and returns its size. */
static gsize
store_default (const PierreField *field, gpointer place)
{
  switch (field->kind)
    {
    case PIERRE_FIELD_INT64:
    case PIERRE_FIELD_UINT64:
      *(gint64 *) place = (gint64) field->default_value;
      return sizeof (gint64);
    case PIERRE_FIELD_DOUBLE:
      *(double *) place = field->default_value;
      return sizeof (double);
    case PIERRE_FIELD_TIME:
      *(PierreTime *) place = pierre_time_from_ms (field->default_value);
      return sizeof (PierreTime);
    case PIERRE_FIELD_NESTED:
      *(GVariant **) place = NULL;
      return sizeof (GVariant *);
    default:
      *(guint *) place = (guint) field->default_value;
      return sizeof (guint);
    }
}

static gboolean
is_default (const PierreField *field, gconstpointer place)
{
  union
  {
    guint count;
    double number;
    PierreTime time;
    GVariant *nested;
  } fallback;
  gsize size = store_default (field, &fallback);

  /* Compare doubles by value, since 0 and -0 have different bytes. */
  if (field->kind == PIERRE_FIELD_DOUBLE)
    return *(const double *) place == field->default_value;

  return memcmp (place, &fallback, size) == 0;
}

gboolean
pierre_state_check (gboolean in_range, const char *key, GError **error)
{
  if (!in_range)
    g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_OUT_OF_RANGE,
                 _("The value of “%s” in the saved state is out of range"), key);

  return in_range;
}

void
pierre_state_write (GVariantBuilder *builder, const PierreField *fields, gconstpointer record)
{
  for (const PierreField *field = fields; field->key != NULL; field++)
    {
      gconstpointer place = G_STRUCT_MEMBER_P (record, field->offset);

      if (!field->optional || !is_default (field, place))
        g_variant_builder_add_value (
            builder, g_variant_new_dict_entry (g_variant_new_string (field->key),
                                               g_variant_new_variant (write_value (field, place))));
    }
}

void
pierre_state_begin (GVariantBuilder *builder)
{
  guint version = STATE_VERSION;

  g_variant_builder_init (builder, G_VARIANT_TYPE_VARDICT);
  pierre_state_write (builder, version_fields, &version);
}

GVariant *
pierre_state_end (GVariantBuilder *builder)
{
  return g_variant_ref_sink (g_variant_builder_end (builder));
}

static gboolean
read_field (const PierreField *field, gpointer record, GVariant *value, GError **error)
{
  gpointer place = G_STRUCT_MEMBER_P (record, field->offset);
  const char *expected =
      field->kind == PIERRE_FIELD_NESTED ? field->type_string : type_strings[field->kind];
  double number;

  if (value == NULL && field->optional)
    {
      store_default (field, place);
      return TRUE;
    }

  if (value == NULL)
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY,
                   _("The saved state lacks the key “%s”"), field->key);
      return FALSE;
    }

  if (!g_str_equal (g_variant_get_type_string (value), expected))
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE,
                   _("The value of “%s” in the saved state has type “%s” instead of “%s”"),
                      field->key, g_variant_get_type_string (value), expected);
      return FALSE;
    }

  number = read_value (field, place, value);

  return pierre_state_check (number >= field->min && number <= field->max, field->key, error);
}

/* Finds the value of each field in one pass, where looking each up would take a pass of its own. Of
 * a key that is there twice, the first counts. */
static void
find_values (GVariant *state, const PierreField *fields, GVariant **values)
{
  gsize n_entries = g_variant_n_children (state);
  guint n_fields = 0, n_found = 0;

  while (fields[n_fields].key != NULL)
    n_fields++;

  g_assert (n_fields <= MAX_FIELDS);

  for (gsize i = 0; i < n_entries && n_found < n_fields; i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (state, i);
      g_autoptr (GVariant) key_value = g_variant_get_child_value (entry, 0);
      const char *key = g_variant_get_string (key_value, NULL);

      for (guint f = 0; f < n_fields; f++)
        if (values[f] == NULL && g_str_equal (fields[f].key, key))
          {
            g_autoptr (GVariant) box = g_variant_get_child_value (entry, 1);

            values[f] = g_variant_get_variant (box);
            n_found++;
          }
    }
}

/* Fills @record from a state that has been opened. On failure the record is partly filled. Either
 * way the caller owns the nested values in it, so it starts with those at NULL. */
gboolean
pierre_state_read (GVariant *state, const PierreField *fields, gpointer record, GError **error)
{
  GVariant *values[MAX_FIELDS] = { NULL };
  gboolean valid = TRUE;

  find_values (state, fields, values);

  for (guint f = 0; fields[f].key != NULL; f++)
    {
      valid = valid && read_field (&fields[f], record, values[f], error);
      g_clear_pointer (&values[f], g_variant_unref);
    }

  return valid;
}

/* Checks that @state is saved state at all, and of a version that this library reads. */
gboolean
pierre_state_open (GVariant *state, GError **error)
{
  guint version = 0;

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE_VARDICT))
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE,
                   _("The saved state has type “%s” instead of “%s”"),
                      g_variant_get_type_string (state), "a{sv}");
      return FALSE;
    }

  /* GVariant reads damaged bytes as empty values, which would pass for a list with nothing in it.
   * This comes before any key is looked for: in unchecked bytes that takes quadratic time. */
  if (!g_variant_is_normal_form (state))
    {
      g_set_error_literal (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE,
                           _("The saved state is damaged"));
      return FALSE;
    }

  if (!pierre_state_read (state, version_fields, &version, error))
    return FALSE;

  if (version > STATE_VERSION)
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_NEWER_VERSION,
                   _("The “%s” of the saved state is %u, and this library reads up to %u"),
                      version_fields->key, version, STATE_VERSION);
      return FALSE;
    }

  return TRUE;
}

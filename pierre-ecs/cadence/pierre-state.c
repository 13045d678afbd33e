/* SPDX-License-Identifier: MIT */

#include "pierre-state-private.h"

#include <math.h>

#include "pierre-i18n-private.h"
#include "tick/pierre-time-private.h"

#define STATE_VERSION 1

static const char *const type_strings[] = {
  [PIERRE_FIELD_BOOLEAN] = "b", [PIERRE_FIELD_UINT] = "u",   [PIERRE_FIELD_INT64] = "x",
  [PIERRE_FIELD_UINT64] = "t",  [PIERRE_FIELD_DOUBLE] = "d", [PIERRE_FIELD_TIME] = "(dd)",
  [PIERRE_FIELD_CHOICE] = "s",
};

static const PierreField version_field = { "version", PIERRE_FIELD_UINT, 0, 1, G_MAXUINT, NULL };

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
  double nearest = pierre_time_to_ms (time);
  double rest = pierre_time_to_ms (pierre_time_subtract (time, pierre_time_from_ms (nearest)));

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
      return g_variant_new_double (*(const double *) place);
    case PIERRE_FIELD_TIME:
      return write_time (*(const PierreTime *) place);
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
    case PIERRE_FIELD_CHOICE:
    default:
      return read_choice (value, field, place);
    }
}

gboolean
pierre_state_check (gboolean in_range, const char *key, GError **error)
{
  if (!in_range)
    g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_OUT_OF_RANGE,
                 _("The value of “%s” in the saved state is out of range"), key);

  return in_range;
}

static gboolean
read_field (const PierreField *field, gpointer record, GVariant *state, GError **error)
{
  g_autoptr (GVariant) value = g_variant_lookup_value (state, field->key, NULL);
  const char *expected = type_strings[field->kind];
  double number;

  if (value == NULL)
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY,
                   _("The saved state lacks the key “%s”"), field->key);
      return FALSE;
    }

  if (!g_variant_is_of_type (value, G_VARIANT_TYPE (expected)))
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE,
                   _("The value of “%s” in the saved state has type “%s” instead of “%s”"),
                      field->key, g_variant_get_type_string (value), expected);
      return FALSE;
    }

  number = read_value (field, G_STRUCT_MEMBER_P (record, field->offset), value);

  return pierre_state_check (number >= field->min && number <= field->max, field->key, error);
}

GVariant *
pierre_state_write (const PierreField *fields, gconstpointer record)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);
  g_variant_builder_add (&builder, "{sv}", version_field.key, g_variant_new_uint32 (STATE_VERSION));

  for (const PierreField *field = fields; field->key != NULL; field++)
    g_variant_builder_add (&builder, "{sv}", field->key,
                           write_value (field, G_STRUCT_MEMBER_P (record, field->offset)));

  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

/* Fills @record, which is scratch space on failure. Consumes @state if it is floating. */
gboolean
pierre_state_read (const PierreField *fields, gpointer record, GVariant *state, GError **error)
{
  g_autoptr (GVariant) dict = g_variant_ref_sink (state);
  guint version = 0;

  if (!g_variant_is_of_type (dict, G_VARIANT_TYPE_VARDICT))
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE,
                   _("The saved state has type “%s” instead of “%s”"),
                      g_variant_get_type_string (dict), "a{sv}");
      return FALSE;
    }

  if (!read_field (&version_field, &version, dict, error))
    return FALSE;

  if (version > STATE_VERSION)
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_NEWER_VERSION,
                   _("The “%s” of the saved state is %u, and this library reads up to %u"),
                      version_field.key, version, STATE_VERSION);
      return FALSE;
    }

  for (const PierreField *field = fields; field->key != NULL; field++)
    if (!read_field (field, record, dict, error))
      return FALSE;

  return TRUE;
}

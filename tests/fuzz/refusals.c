/* SPDX-License-Identifier: MIT */

#include "refusals.h"

#include <string.h>

static gboolean
is_named (const GError *error, const char *name)
{
  g_autofree char *quoted = g_strdup_printf ("“%s”", name);

  return strstr (error->message, quoted) != NULL;
}

/* Tells whether the error is true of the key of @sample, whose valid values are of that type. */
static gboolean
is_cause (const GError *error, GVariant *state, const SampleEntry *sample)
{
  g_autoptr (GVariant) value = NULL;

  if (!is_named (error, sample->key))
    return FALSE;

  value = g_variant_lookup_value (state, sample->key, NULL);

  if (value == NULL)
    return error->code == PIERRE_STATE_ERROR_MISSING_KEY;

  if (!g_variant_is_of_type (value, g_variant_get_type (sample->value)))
    return error->code == PIERRE_STATE_ERROR_WRONG_TYPE;

  if (g_str_equal (sample->key, "version") && g_variant_get_uint32 (value) > 2)
    return error->code == PIERRE_STATE_ERROR_NEWER_VERSION;

  return error->code == PIERRE_STATE_ERROR_OUT_OF_RANGE;
}

/* A tween has the keys of a playback, and every member can be paused. */
static gboolean
has_cause_in_keys (const GError *error, GType type, GVariant *state)
{
  const GArray *samples = get_sample_entries ();

  for (guint i = 0; i < samples->len; i++)
    {
      const SampleEntry *sample = &g_array_index (samples, SampleEntry, i);

      if ((g_type_is_a (type, sample->type) || g_str_equal (sample->key, "paused")) &&
          is_cause (error, state, sample))
        return TRUE;
    }

  return FALSE;
}

static gboolean
has_cause_in_members (const GError *error, GVariant *state)
{
  g_autoptr (GVariant) members =
      g_variant_lookup_value (state, "members", G_VARIANT_TYPE ("a(ussa{sv})"));

  for (gsize i = 0; members != NULL && i < g_variant_n_children (members); i++)
    {
      g_autoptr (GVariant) member_state = NULL;
      g_autofree char *name = NULL;
      g_autofree char *kind = NULL;

      g_variant_get_child (members, i, "(uss@a{sv})", NULL, &name, &kind, &member_state);

      if (!is_named (error, name))
        continue;

      if (strstr (error->message, "which the timeline lacks") != NULL)
        return error->code == PIERRE_STATE_ERROR_MISSING_KEY;

      if ((error->code == PIERRE_STATE_ERROR_WRONG_TYPE && is_named (error, kind)) ||
          has_cause_in_keys (error, find_member_type (kind), member_state))
        return TRUE;
    }

  return FALSE;
}

void
assert_names_cause (const GError *error, GType type, GVariant *state)
{
  g_assert_nonnull (error);
  g_assert_cmpuint (error->domain, ==, PIERRE_STATE_ERROR);
  g_assert_true (g_utf8_validate (error->message, -1, NULL));

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE_VARDICT))
    {
      g_assert_cmpint (error->code, ==, PIERRE_STATE_ERROR_WRONG_TYPE);
      g_assert_nonnull (strstr (error->message, g_variant_get_type_string (state)));
    }
  else if (!g_variant_is_normal_form (state))
    {
      g_assert_nonnull (strstr (error->message, "damaged"));
      g_assert_cmpint (error->code, ==, PIERRE_STATE_ERROR_WRONG_TYPE);
    }
  else if (!has_cause_in_keys (error, type, state) && !has_cause_in_members (error, state))
    {
      g_error ("This refusal names no true cause: %s", error->message);
    }
}

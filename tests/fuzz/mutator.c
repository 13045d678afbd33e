/* SPDX-License-Identifier: MIT */

/* Changing bytes mostly breaks a variant's framing, which tests the type checks and little else.
 * So most mutations change one entry of the dictionary, and keep its type. */

#include <float.h>
#include <math.h>
#include <string.h>

#include "subjects.h"

size_t LLVMFuzzerMutate (guint8 *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, unsigned int seed);

#define PICK(rand, array) ((array)[g_rand_int_range ((rand), 0, G_N_ELEMENTS (array))])

static gboolean
one_in (GRand *rand, int n)
{
  return g_rand_int_range (rand, 0, n) == 0;
}

static double
mutate_double (GRand *rand, double value)
{
  static const double edges[] = { 0,    DBL_TRUE_MIN, 1e-9,       1e-6, 2e-6, 0.001, 0.5,  1,
                                  5,    20,           1000. / 60, 1000, 1e4,  1e12,  2e12, 1e15,
                                  1e18, 1e300,        INFINITY,   NAN };

  switch (g_rand_int_range (rand, 0, 6))
    {
    case 0:
      return -PICK (rand, edges);
    case 1:
      return nextafter (value, g_rand_boolean (rand) ? INFINITY : -INFINITY);
    case 2:
      return value * g_rand_double_range (rand, 0, 4);
    default:
      return PICK (rand, edges);
    }
}

static GVariant *
mutate_value (GRand *rand, GVariant *value)
{
  static const guint64 counts[] = {
    0,           1,
    2,           12,
    10000,       G_MAXUINT32 - 1,
    G_MAXUINT32, G_MAXINT64 - 1,
    G_MAXINT64,  G_MAXUINT64 - 1,
    G_MAXUINT64,
  };
  static const char *const words[] = {
    "", "reset", "cooldown", "new", "between", "counting", "ready", "once", "repeating",
  };
  double nearest, rest;

  if (g_variant_is_of_type (value, G_VARIANT_TYPE ("(dd)")))
    {
      g_variant_get (value, "(dd)", &nearest, &rest);

      if (one_in (rand, 3))
        return g_variant_new ("(dd)", nearest, mutate_double (rand, rest));

      return g_variant_new ("(dd)", mutate_double (rand, nearest), 0.0);
    }

  switch (g_variant_classify (value))
    {
    case G_VARIANT_CLASS_BOOLEAN:
      return g_variant_new_boolean (!g_variant_get_boolean (value));
    case G_VARIANT_CLASS_UINT32:
      return g_variant_new_uint32 ((guint32) PICK (rand, counts));
    case G_VARIANT_CLASS_INT64:
      return g_variant_new_int64 ((gint64) PICK (rand, counts));
    case G_VARIANT_CLASS_UINT64:
      return g_variant_new_uint64 (PICK (rand, counts));
    case G_VARIANT_CLASS_DOUBLE:
      return g_variant_new_double (mutate_double (rand, g_variant_get_double (value)));
    default:
      return g_variant_new_string (PICK (rand, words));
    }
}

static void
add_mutated_entry (GRand *rand, GVariantBuilder *builder, const char *key, GVariant *value)
{
  switch (g_rand_int_range (rand, 0, 30))
    {
    case 0: /* left out */
      break;
    case 1: /* of another type */
      g_variant_builder_add (builder, "{sv}", key, g_variant_new_variant (value));
      break;
    case 2: /* twice */
      g_variant_builder_add (builder, "{sv}", key, mutate_value (rand, value));
      g_variant_builder_add (builder, "{sv}", key, value);
      break;
    default:
      g_variant_builder_add (builder, "{sv}", key, mutate_value (rand, value));
    }
}

static GVariant *
mutate_state (GRand *rand, GVariant *state)
{
  gsize n_entries = g_variant_n_children (state);
  gsize chosen = g_rand_int_range (rand, 0, MAX ((int) n_entries, 1));
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);

  for (gsize i = 0; i < n_entries; i++)
    {
      g_autofree char *key = NULL;
      g_autoptr (GVariant) value = NULL;

      g_variant_get_child (state, i, "{sv}", &key, &value);

      if (i == chosen)
        add_mutated_entry (rand, &builder, key, value);
      else
        g_variant_builder_add (&builder, "{sv}", key, value);
    }

  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, unsigned int seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariant) mutated = NULL;
  g_autoptr (GByteArray) input = NULL;

  if (size == 0 || one_in (rand, 4))
    return LLVMFuzzerMutate (data, size, max_size);

  state = input_read_state (data, size, G_VARIANT_TYPE_VARDICT);
  mutated = mutate_state (rand, state);
  input = input_new (data[0] % N_KINDS, mutated);

  if (input->len > max_size)
    return LLVMFuzzerMutate (data, size, max_size);

  memcpy (data, input->data, input->len);

  return input->len;
}

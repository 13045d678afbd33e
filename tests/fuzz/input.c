/* SPDX-License-Identifier: MIT */

#include "input.h"

/* The variant is untrusted and is not normalized, like one that is read from a file. */
GVariant *
input_read_state (const guint8 *data, gsize size, const GVariantType *type)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data + 1, size - 1);

  return g_variant_ref_sink (g_variant_new_from_bytes (type, bytes, FALSE));
}

GByteArray *
input_new (Sample kind, GVariant *state)
{
  GByteArray *input = g_byte_array_new ();
  guint8 first = kind;

  g_byte_array_append (input, &first, 1);

  if (g_variant_get_size (state) > 0)
    g_byte_array_append (input, g_variant_get_data (state), g_variant_get_size (state));

  return input;
}

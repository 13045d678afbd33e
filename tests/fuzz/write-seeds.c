/* SPDX-License-Identifier: MIT */

/* Writes real saved states into a folder, as the fuzzer's first inputs. */

#include <math.h>

#include "subjects.h"

static const char *folder;

static void
write_state (Kind kind, GVariant *state)
{
  static guint n_seeds;
  g_autoptr (GByteArray) input = input_new (kind, state);
  g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, n_seeds++);
  g_autoptr (GError) error = NULL;

  g_file_set_contents (path, (const char *) input->data, input->len, &error);
  g_assert_no_error (error);
}

static void
write_seed (GObject *subject, gpointer kind)
{
  g_autoptr (GVariant) state = subject_save (subject);

  write_state (GPOINTER_TO_UINT (kind), state);
}

static void
write_with (Kind kind, GVariant *state, const char *key, GVariant *value)
{
  g_autoptr (GVariantDict) dict = g_variant_dict_new (state);
  g_autoptr (GVariant) changed = NULL;

  g_variant_dict_insert_value (dict, key, value);
  changed = g_variant_ref_sink (g_variant_dict_end (dict));
  write_state (kind, changed);
}

/* Tries each real number at each edge, so that even a short run meets every range check. */
static void
write_edges (Kind kind, GObject *subject)
{
  static const double edges[] = { -2e12, -1e4, -1, 0, 1e-9, 1, 1e4, 1e12, 2e12, 1e19, NAN };
  g_autoptr (GVariant) state = subject_save (subject);
  GVariantIter iter;
  const char *key;
  GVariant *value;

  g_variant_iter_init (&iter, state);

  while (g_variant_iter_loop (&iter, "{&sv}", &key, &value))
    for (gsize i = 0; i < G_N_ELEMENTS (edges); i++)
      if (g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE))
        write_with (kind, state, key, g_variant_new_double (edges[i]));
      else if (g_variant_is_of_type (value, G_VARIANT_TYPE ("(dd)")))
        write_with (kind, state, key, g_variant_new ("(dd)", edges[i], 0.0));
}

static void
on_step (GObject *loop, PierreTickInfo *info, gpointer kind)
{
  write_seed (loop, kind);
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    {
      g_printerr ("Usage: write-seeds FOLDER\n");
      return 2;
    }

  folder = argv[1];

  for (Kind kind = 0; kind < N_KINDS; kind++)
    {
      g_autoptr (GObject) subject = subject_new_used (kind);
      gpointer data = GUINT_TO_POINTER (kind);

      write_seed (subject, data);
      write_edges (kind, subject);

      /* A state that is saved in a handler differs from any that is saved between ticks. */
      if (kind == KIND_GAME_LOOP)
        g_signal_connect (subject, "tick", G_CALLBACK (on_step), data);
      else
        g_signal_connect (subject, kind == KIND_SPAWNER ? "emit" : "timeout",
                          G_CALLBACK (write_seed), data);

      subject_tick (subject, 1000);
      write_seed (subject, data);
    }

  return 0;
}

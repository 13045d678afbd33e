/* SPDX-License-Identifier: MIT */

/* Writes real saved states into a folder, as the fuzzer's first inputs. */

#include "subjects.h"

static const char *folder;

static void
write_seed (GObject *subject, gpointer kind)
{
  static guint n_seeds;
  g_autoptr (GVariant) state = subject_save (subject);
  g_autoptr (GByteArray) input = input_new (GPOINTER_TO_UINT (kind), state);
  g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, n_seeds++);
  g_autoptr (GError) error = NULL;

  g_file_set_contents (path, (const char *) input->data, input->len, &error);
  g_assert_no_error (error);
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

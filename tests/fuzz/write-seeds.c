/* SPDX-License-Identifier: MIT */

/* Writes real saved states into a folder, as the fuzzer's first inputs. */

#include <math.h>

#include "input.h"

static const char *folder;
static GObject *current;

static void
write_state (Sample kind, GVariant *state)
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
  g_autoptr (GVariant) state = save_any (subject);

  write_state (GPOINTER_TO_UINT (kind), state);
}

static void
write_with (Sample kind, GVariant *state, const char *key, GVariant *value)
{
  g_autoptr (GVariantDict) dict = g_variant_dict_new (state);
  g_autoptr (GVariant) changed = NULL;

  g_variant_dict_insert_value (dict, key, value);
  changed = g_variant_ref_sink (g_variant_dict_end (dict));
  write_state (kind, changed);
}

/* Tries each real number at each edge, so that even a short run meets every range check. */
static void
write_edges (Sample kind, GVariant *state)
{
  static const double edges[] = { -2e12, -1e4, -1, 0, 1e-9, 1, 1e4, 1e12, 2e12, 1e19, NAN };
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
write_seed_of_current (gpointer kind)
{
  write_seed (current, kind);
}

static void
write_from_handlers (gpointer object, gpointer kind) /* NOLINT(misc-no-recursion): it is shallow */
{
  static const char *const signals[] = { "tick", "emit", "timeout", "ended", "due" };
  PierreTimeline *timeline = PIERRE_IS_GAME_LOOP (object)  ? pierre_game_loop_get_timeline (object)
                             : PIERRE_IS_TIMELINE (object) ? object
                                                           : NULL;
  g_autoptr (GPtrArray) members = timeline != NULL ? pierre_timeline_list_members (timeline) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    if (g_signal_lookup (signals[i], G_OBJECT_TYPE (object)) != 0)
      on (object, signals[i], write_seed_of_current, kind);

  /* These come just before an end is emitted. */
  if (PIERRE_IS_TWEEN (object) || PIERRE_IS_SPRING (object))
    on (object, "notify::frame-value", write_seed_of_current, kind);
  else if (PIERRE_IS_TWEEN_SEQUENCE (object) && get_target (object) != NULL)
    on (get_target (object), "notify::value-to", write_seed_of_current, kind);

  for (guint i = 0; members != NULL && i < members->len; i++)
    write_from_handlers (members->pdata[i], kind);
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

  for (Sample kind = 0; kind < N_SAMPLES; kind++)
    {
      g_autoptr (GObject) subject = sample_new_restored (kind);
      g_autoptr (GVariant) sample = sample_read (kind);
      gpointer data = GUINT_TO_POINTER (kind);

      write_seed (subject, data);
      write_edges (kind, sample);

      /* A state that is saved in a handler differs from any that is saved between ticks. */
      current = subject;
      write_from_handlers (subject, data);
      tick_any (subject, 1000);
      write_seed (subject, data);

      if (PIERRE_IS_PLAYBACK (subject) && !PIERRE_IS_SPRING (subject))
        {
          g_object_set (subject, "repeat-mode", PIERRE_REPEAT_MODE_ALTERNATE, "repeat-count", 2,
                        NULL);
          pierre_playback_restart (PIERRE_PLAYBACK (subject));
          pierre_playback_skip (PIERRE_PLAYBACK (subject));
        }
    }

  return 0;
}

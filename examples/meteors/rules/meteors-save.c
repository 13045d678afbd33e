/* SPDX-License-Identifier: MIT */

/* The save file: a game's state in GVariant's text form, which keeps every bit of a double. */

#include "meteors-save.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "meteors-state.h"

static void
set_error_from_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (code), g_strerror (code));
}

/* One key on each line, for whoever has to read the file. */
static char *
print_state (GVariant *state)
{
  GString *text = g_string_new ("{");
  const char *separator = "";
  const char *key;
  GVariant *value;
  GVariantIter iter;

  g_variant_iter_init (&iter, state);

  while (g_variant_iter_loop (&iter, "{&s@v}", &key, &value))
    {
      g_string_append_printf (text, "%s\n  '%s': ", separator, key);
      g_variant_print_string (value, text, TRUE);
      separator = ",";
    }

  return g_string_free (g_string_append (text, "\n}\n"), FALSE);
}

/* After a crash or a power cut, @path holds either the old game or the new one. */
gboolean
meteors_save_write (MeteorsGame *game, const char *path, GError **error)
{
  g_autoptr (GVariant) state = meteors_game_save_state (game);
  g_autofree char *text = print_state (state);
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_mkdir_with_parents (folder, 0700) != 0)
    {
      set_error_from_errno (error);
      return FALSE;
    }

  return g_file_set_contents_full (
      path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

/* On failure @game is as it was. */
gboolean
meteors_save_read (MeteorsGame *game, const char *path, GError **error)
{
  g_autoptr (GVariant) state = NULL;
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_get_contents (path, &text, &length, error))
    return FALSE;

  if (g_utf8_validate_len (text, length, NULL))
    state = g_variant_parse (G_VARIANT_TYPE_VARDICT, text, NULL, NULL, NULL);

  if (state == NULL)
    {
      g_set_error_literal (error, G_VARIANT_PARSE_ERROR, G_VARIANT_PARSE_ERROR_FAILED,
                           _("The file is incomplete, or is not a saved game"));
      return FALSE;
    }

  return meteors_game_restore_state (game, state, error);
}

/* Moves a file that could not be read out of the next save's way. Returns its new path. */
char *
meteors_save_set_aside (const char *path, GError **error)
{
  g_autofree char *aside = NULL;

  for (guint i = 1; aside == NULL || g_file_test (aside, G_FILE_TEST_EXISTS); i++)
    {
      g_free (aside);
      aside = g_strdup_printf ("%s.damaged-%u", path, i);
    }

  if (g_rename (path, aside) != 0)
    {
      set_error_from_errno (error);
      return NULL;
    }

  return g_steal_pointer (&aside);
}

/* SPDX-License-Identifier: MIT */

/* The save file: a game's state in GVariant's text form, which keeps every bit of a double. */

#include "meteors-save.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "meteors-state.h"

#ifdef G_OS_UNIX
#include <fcntl.h>
#include <sys/file.h>
#endif

static void
set_error_from_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (code), g_strerror (code));
}

/* One key on each line, for whoever has to read the file. */
static char *
print_state (GVariant *state, gint64 played_at)
{
  GString *text = g_string_new (NULL);
  const char *key;
  GVariant *value;
  GVariantIter iter;

  g_string_printf (text, "{\n  'played-at': <int64 %" G_GINT64_FORMAT ">", played_at);
  g_variant_iter_init (&iter, state);

  while (g_variant_iter_loop (&iter, "{&s@v}", &key, &value))
    {
      g_string_append_printf (text, ",\n  '%s': ", key);
      g_variant_print_string (value, text, TRUE);
    }

  return g_string_free (g_string_append (text, "\n}\n"), FALSE);
}

/* A file that does not say when it was played counts as played when it was written. */
static GVariant *
read_state (const char *path, gint64 *played_at, GError **error)
{
  GVariant *state = NULL;
  g_autofree char *text = NULL;
  gsize length;
  GStatBuf info;

  *played_at = g_stat (path, &info) == 0 ? (gint64) info.st_mtime * G_USEC_PER_SEC : 0;

  if (!g_file_get_contents (path, &text, &length, error))
    return NULL;

  if (g_utf8_validate_len (text, length, NULL))
    state = g_variant_parse (G_VARIANT_TYPE_VARDICT, text, NULL, NULL, NULL);

  if (state != NULL)
    g_variant_lookup (state, "played-at", "x", played_at);
  else
    g_set_error_literal (error, G_VARIANT_PARSE_ERROR, G_VARIANT_PARSE_ERROR_FAILED,
                         _("The file is incomplete, or is not a saved game"));

  return state;
}

static char *
find_free_path (const char *path, const char *why)
{
  for (guint i = 1;; i++)
    {
      g_autofree char *aside = g_strdup_printf ("%s.%s-%u", path, why, i);

      if (!g_file_test (aside, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&aside);
    }
}

/* After a crash or a power cut, @path holds either the old game or the new one. */
static gboolean
write_game (MeteorsSave *self, MeteorsGame *game, const char *path, GError **error)
{
  g_autoptr (GVariant) state = meteors_game_save_state (game);
  g_autofree char *text = print_state (state, self->played_at);

  return g_file_set_contents_full (
      path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

/* If another instance has saved meanwhile, the game that was played last gets the file. */
static gboolean
write_beside_others (MeteorsSave *self, MeteorsGame *game, GError **error)
{
  gint64 theirs;
  G_GNUC_UNUSED g_autoptr (GVariant) state = read_state (self->path, &theirs, NULL);
  gboolean newer = self->played_at > theirs;
  g_autofree char *aside = NULL;
  g_autofree char *name = NULL;

  if (theirs == 0 || theirs == self->known_at)
    return write_game (self, game, self->path, error);

  /* Nobody has played here, so the other game is all there is to keep. */
  if (self->played_at == self->known_at)
    return TRUE;

  aside =
      newer ? meteors_save_set_aside (self, "older", error) : find_free_path (self->path, "older");

  if (aside == NULL || !write_game (self, game, newer ? self->path : aside, error))
    return FALSE;

  name = g_filename_display_name (aside);
  g_printerr (_("Two games were open at once. The older one has been kept as “%s”.\n"), name);

  return TRUE;
}

gboolean
meteors_save_write (MeteorsSave *self, MeteorsGame *game, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  gboolean written;
  int lock = -1;

  if (g_mkdir_with_parents (folder, 0700) != 0)
    {
      set_error_from_errno (error);
      return FALSE;
    }

#ifdef G_OS_UNIX
  /* Logging out ends all instances at once, so they take turns, if the file system has locks. */
  lock = g_open (folder, O_RDONLY, 0);
  flock (lock, LOCK_EX);
#endif

  written = write_beside_others (self, game, error);

  if (written)
    self->known_at = self->played_at;

  if (lock >= 0)
    g_close (lock, NULL);

  return written;
}

/* On failure @game is as it was. */
gboolean
meteors_save_read (MeteorsSave *self, MeteorsGame *game, GError **error)
{
  gint64 played_at;
  g_autoptr (GVariant) state = read_state (self->path, &played_at, error);

  if (state == NULL || !meteors_game_restore_state (game, state, error))
    return FALSE;

  self->played_at = self->known_at = played_at;

  return TRUE;
}

/* Moves the file out of the next save's way. Returns its new path, which says @why. */
char *
meteors_save_set_aside (MeteorsSave *self, const char *why, GError **error)
{
  g_autofree char *aside = find_free_path (self->path, why);

  if (g_rename (self->path, aside) != 0)
    {
      set_error_from_errno (error);
      return NULL;
    }

  return g_steal_pointer (&aside);
}

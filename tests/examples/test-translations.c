/* SPDX-License-Identifier: MIT */

#include <libintl.h>
#include <locale.h>

#include "meteors-scene.h"

typedef struct
{
  const char *language;
  const char *library_message;
  const char *meteors_message;
} Translation;

static char *
provoke_library_error (void)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (1, PIERRE_TIMER_MODE_ONCE);
  g_autoptr (GError) error = NULL;

  g_assert_false (
      pierre_member_restore_state (PIERRE_MEMBER (timer), g_variant_new ("a{sv}", NULL), &error));

  return g_strdup (error->message);
}

static char *
provoke_meteors_error (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);
  g_autoptr (GVariant) state = meteors_game_save_state (game);
  g_autoptr (GVariant) newer = edit_state (state, "version", "uint32 99");
  g_autoptr (GError) error = NULL;

  g_assert_false (meteors_game_restore_state (game, newer, &error));

  return g_strdup (error->message);
}

static void
assert_translated (const Translation *expected)
{
  g_autofree char *library_message = NULL;
  g_autofree char *meteors_message = NULL;

  /* The library binds its domain to the installed catalogs once, at its first message. */
  g_free (provoke_library_error ());
  bindtextdomain (GETTEXT_PACKAGE, g_test_get_filename (G_TEST_BUILT, "..", "po", NULL));
  library_message = provoke_library_error ();
  g_assert_cmpstr (library_message, ==, expected->library_message);

  textdomain (GETTEXT_PACKAGE);
  meteors_message = provoke_meteors_error ();
  g_assert_cmpstr (meteors_message, ==, expected->meteors_message);
}

/* Each language gets a process, since gettext caches what it has looked up. */
static void
test_language (gconstpointer data)
{
  const Translation *translation = data;

  if (g_test_subprocess ())
    {
      g_setenv ("LANGUAGE", translation->language, TRUE);
      g_assert_nonnull (setlocale (LC_ALL, "C.UTF-8"));
      assert_translated (translation);
      return;
    }

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
}

int
main (int argc, char **argv)
{
  static const Translation french = {
    "fr",
    "Il manque la clé «\u00a0version\u00a0» dans l’état enregistré",
    "La partie a été enregistrée par une version plus récente de Météores",
  };
  static const Translation german = {
    "de",
    "Im gespeicherten Zustand fehlt der Schlüssel »version«",
    "Das Spiel wurde mit einer neueren Version von Meteore gespeichert",
  };

  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/translations/fr", &french, test_language);
  g_test_add_data_func ("/translations/de", &german, test_language);

  return g_test_run ();
}

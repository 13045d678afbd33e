/* SPDX-License-Identifier: MIT */

#include <glib/gstdio.h>
#include <string.h>

#include "meteors-scene.h"
#include "rules/meteors-save.h"

static void
remove_folder (gpointer data)
{
  g_autofree char *folder = data;
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_assert_no_errno (g_unlink (path));
    }

  g_assert_no_errno (g_rmdir (folder));
}

/* The path is in a new folder, which goes when the test ends. */
static char *
make_save_path (void)
{
  char *folder = g_dir_make_tmp ("meteors-XXXXXX", NULL);

  g_assert_nonnull (folder);
  g_test_queue_destroy (remove_folder, folder);

  return g_build_filename (folder, "game", NULL);
}

static char *
read_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);

  return text;
}

static void
save (MeteorsGame *game, const char *path)
{
  g_autoptr (GError) error = NULL;

  meteors_save_write (game, path, &error);
  g_assert_no_error (error);
}

static MeteorsGame *
resume (const char *path)
{
  MeteorsGame *game = new_game (0);
  g_autoptr (GError) error = NULL;

  meteors_save_read (game, path, &error);
  g_assert_no_error (error);

  return game;
}

static void
assert_state (MeteorsGame *game, GVariant *expected)
{
  g_autoptr (GVariant) state = meteors_game_save_state (game);

  g_assert_cmpvariant (state, expected);
}

static void
note_events (MeteorsGame *game, MeteorsEvents events, MeteorsEvents *seen)
{
  *seen |= events;
}

/* One game is played straight through. The other is saved and resumed every second or so, with
 * frames that do not fall on steps. They must never differ by a bit. */
static void
play_in_sittings (guint32 seed, MeteorsEvents *seen)
{
  g_autofree char *path = make_save_path ();
  g_autoptr (MeteorsGame) straight = new_game (seed);

  g_signal_connect (straight, "happened", G_CALLBACK (note_events), seen);
  meteors_autopilot_engage (straight);
  save (straight, path);

  for (guint sitting = 0; sitting < 60; sitting++)
    {
      g_autoptr (MeteorsGame) resumed = resume (path);
      g_autoptr (GVariant) expected = NULL;

      meteors_autopilot_engage (resumed);

      for (guint frame = 0; frame < 97; frame++)
        {
          pierre_game_loop_advance (meteors_game_get_loop (straight), 11.3);
          pierre_game_loop_advance (meteors_game_get_loop (resumed), 11.3);
        }

      expected = meteors_game_save_state (straight);
      assert_state (resumed, expected);
      save (resumed, path);
    }
}

static void
test_resumes_exactly (void)
{
  MeteorsEvents seen = 0;

  for (guint32 seed = 1; seed <= 3; seed++)
    play_in_sittings (seed, &seen);

  g_assert_cmphex (seen, ==,
                   METEORS_EVENT_NEXT_WAVE | METEORS_EVENT_SCORED | METEORS_EVENT_SHIELD |
                       METEORS_EVENT_SLOW_MOTION | METEORS_EVENT_SHIP_LOST);
}

/* Leaves out the version, and the parts that have versions of their own. */
static void
assert_contains (GVariant *state, GVariant *sample)
{
  const char *key;
  GVariant *expected;
  GVariantIter iter;

  g_variant_iter_init (&iter, sample);

  while (g_variant_iter_loop (&iter, "{&sv}", &key, &expected))
    {
      g_autoptr (GVariant) found = g_variant_lookup_value (state, key, NULL);

      if (!g_str_equal (key, "version") && !g_variant_is_of_type (expected, G_VARIANT_TYPE_VARDICT))
        g_assert_cmpvariant (found, expected);
    }
}

/* The sample stands for the files that players have. It must never be edited or made again. */
static void
test_reads_version_1 (void)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "examples", "data", "meteors-v1", NULL);
  g_autofree char *text = read_file (path);
  g_autoptr (GVariant) sample = g_variant_parse (NULL, text, NULL, NULL, NULL);
  g_autoptr (MeteorsGame) game = resume (path);
  g_autoptr (GVariant) state = meteors_game_save_state (game);
  const MeteorsWorld *world = meteors_game_get_world (game);
  const char *parts[] = {
    "loop", "shower", "gun", "intermission", "shield", "slow-motion", "impact"
  };
  guint wave = world->wave;

  assert_contains (state, sample);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autoptr (GVariant) found = g_variant_lookup_value (state, parts[i], NULL);
      g_autoptr (GVariant) expected = g_variant_lookup_value (sample, parts[i], NULL);

      assert_contains (found, expected);
    }

  meteors_autopilot_engage (game);
  run_steps (game, 1200);
  g_assert_cmpuint (world->wave, >, wave);
}

static void
test_ignores_unknown_keys (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);
  g_autoptr (GVariant) before = meteors_game_save_state (game);

  edit_game (game, "weather", "'fine'");
  assert_state (game, before);
}

static void
assert_not_a_save (MeteorsGame *game, const char *path, const char *text, gsize length)
{
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_unlink (path));
  g_assert_true (g_file_set_contents (path, text, (gssize) length, NULL));
  g_assert_false (meteors_save_read (game, path, &error));
  g_assert_error (error, G_VARIANT_PARSE_ERROR, G_VARIANT_PARSE_ERROR_FAILED);
}

static void
test_refuses_broken_files (void)
{
  g_autofree char *path = make_save_path ();
  g_autoptr (MeteorsGame) game = new_game (1);
  g_autoptr (GVariant) before = meteors_game_save_state (game);
  g_autofree char *text = NULL;

  save (game, path);
  text = g_strchomp (read_file (path));

  for (gsize length = 0; length < strlen (text); length++)
    assert_not_a_save (game, path, text, length);

  assert_not_a_save (game, path, "\x89PNG\r\n", 6);
  assert_not_a_save (game, path, "{}\0{}", 5);
  assert_not_a_save (game, path, "[1, 2]", 6);
  assert_state (game, before);
}

static void
test_refuses_bad_values (void)
{
#define RANGE PIERRE_STATE_ERROR_OUT_OF_RANGE
  static const struct
  {
    const char *path;
    const char *value;
    PierreStateError code;
    const char *named;
  } cases[] = {
    { "version", "uint32 2", PIERRE_STATE_ERROR_NEWER_VERSION, "newer version" },
    { "version", "uint32 0", RANGE, "version" },
    { "version", NULL, PIERRE_STATE_ERROR_MISSING_KEY, "version" },
    { "score", "'many'", PIERRE_STATE_ERROR_WRONG_TYPE, "score" },
    { "score", "uint32 4000000000", RANGE, "score" },
    { "score", "uint32 900000", RANGE, "best" },
    { "lives", "uint32 4", RANGE, "lives" },
    { "wave", "uint32 0", RANGE, "wave" },
    { "random", NULL, PIERRE_STATE_ERROR_MISSING_KEY, "random" },
    { "ship", THING ("meteor", 400.0, 530.0, 18.0), RANGE, "ship" },
    { "ship", THING ("ship", 400.0, 900.0, 18.0), RANGE, "ship" },
    { "things", "[" THING ("ship", 1.0, 1.0, 9.0) "]", RANGE, "things" },
    { "things", "[" THING ("comet", 1.0, 1.0, 9.0) "]", RANGE, "things" },
    { "things", "[" THING ("meteor", nan, 1.0, 9.0) "]", RANGE, "things" },
    { "things", "[" THING ("meteor", 1.0, 1e30, 9.0) "]", RANGE, "things" },
    { "things", "[" THING ("meteor", 1.0, 1.0, 1e9) "]", RANGE, "things" },
    { "loop/version", "uint32 99", PIERRE_STATE_ERROR_NEWER_VERSION, "version" },
    { "loop/fixed-dt-ms", "1e9", RANGE, "loop" },
    { "loop/time-scale", "0.0", RANGE, "loop" },
    { "shower/jitter", "7.0", RANGE, "jitter" },
    { "shower/active", "false", RANGE, "shower" },
    { "gun/interval-ms", "0.001", RANGE, "gun" },
    { "shield/paused", "true", RANGE, "shield" },
    { "impact", NULL, PIERRE_STATE_ERROR_MISSING_KEY, "impact" },
  };
#undef RANGE
  g_autoptr (MeteorsGame) saved = new_game (1);
  g_autoptr (MeteorsGame) game = new_game (2);
  g_autoptr (GVariant) before = meteors_game_save_state (game);
  g_autoptr (GVariant) state = NULL;

  run_steps (saved, 300);
  state = meteors_game_save_state (saved);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GVariant) damaged = edit_state (state, cases[i].path, cases[i].value);
      g_autoptr (GError) error = NULL;

      g_test_message ("%s = %s", cases[i].path, cases[i].value ? cases[i].value : "nothing");
      g_assert_false (meteors_game_restore_state (game, damaged, &error));
      g_assert_error (error, PIERRE_STATE_ERROR, (int) cases[i].code);
      g_assert_nonnull (strstr (error->message, cases[i].named));
      assert_state (game, before);
    }
}

static void
test_sets_aside_without_overwriting (void)
{
  g_autofree char *path = make_save_path ();
  g_autoptr (MeteorsGame) game = new_game (1);
  g_autoptr (GError) error = NULL;
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  save (game, path);
  first = meteors_save_set_aside (path, NULL);
  save (game, path);
  second = meteors_save_set_aside (path, NULL);

  g_assert_cmpstr (first, !=, second);
  g_assert_true (g_file_test (first, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (second, G_FILE_TEST_EXISTS));

  g_assert_null (meteors_save_set_aside (path, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/meteors/save/resumes-exactly", test_resumes_exactly);
  g_test_add_func ("/meteors/save/reads-version-1", test_reads_version_1);
  g_test_add_func ("/meteors/save/ignores-unknown-keys", test_ignores_unknown_keys);
  g_test_add_func ("/meteors/save/refuses-broken-files", test_refuses_broken_files);
  g_test_add_func ("/meteors/save/refuses-bad-values", test_refuses_bad_values);
  g_test_add_func ("/meteors/save/sets-aside", test_sets_aside_without_overwriting);

  return g_test_run ();
}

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
save (MeteorsGame *game, MeteorsSave *file)
{
  g_autoptr (GError) error = NULL;

  meteors_save_write (file, game, &error);
  g_assert_no_error (error);
}

static MeteorsGame *
resume (MeteorsSave *file)
{
  MeteorsGame *game = new_game (0);
  g_autoptr (GError) error = NULL;

  meteors_save_read (file, game, &error);
  g_assert_no_error (error);

  return game;
}

static void
assert_state (MeteorsGame *game, GVariant *expected)
{
  g_autoptr (GVariant) state = meteors_game_save_state (game);

  g_assert_cmpvariant (state, expected);
}

/* The library's times are pairs of doubles. In a scaled group, each restore may move their sum by
 * 1e-18 ms. */
static void
assert_same_times (GVariant *found, GVariant *expected) /* NOLINT(misc-no-recursion) */
{
  if (g_variant_is_of_type (expected, G_VARIANT_TYPE ("(dd)")))
    {
      double high[2], low[2];

      g_variant_get (found, "(dd)", &high[0], &low[0]);
      g_variant_get (expected, "(dd)", &high[1], &low[1]);
      g_assert_cmpfloat_with_epsilon (high[0] - high[1], low[1] - low[0], 1e-15);
    }
  else if (g_variant_is_container (expected))
    {
      g_assert_cmpuint (g_variant_n_children (found), ==, g_variant_n_children (expected));

      for (gsize i = 0; i < g_variant_n_children (expected); i++)
        {
          g_autoptr (GVariant) found_child = g_variant_get_child_value (found, i);
          g_autoptr (GVariant) expected_child = g_variant_get_child_value (expected, i);

          assert_same_times (found_child, expected_child);
        }
    }
  else
    {
      g_assert_cmpvariant (found, expected);
    }
}

static void
assert_same_game (MeteorsGame *game, MeteorsGame *other)
{
  g_autoptr (GVariant) found = meteors_game_save_state (game);
  g_autoptr (GVariant) expected = meteors_game_save_state (other);
  g_autoptr (GVariant) found_world = edit_state (found, "loop", NULL);
  g_autoptr (GVariant) expected_world = edit_state (expected, "loop", NULL);

  g_assert_cmpvariant (found_world, expected_world);
  assert_same_times (found, expected);
}

static void
note_events (MeteorsGame *game, MeteorsEvents events, MeteorsEvents *seen)
{
  *seen |= events;
}

/* One game is played straight through. The other is saved and resumed every second or so, with
 * frames that do not fall on steps. Their worlds must never differ by a bit. */
static void
play_in_sittings (guint32 seed, MeteorsEvents *seen)
{
  g_autofree char *path = make_save_path ();
  MeteorsSave file = { path };
  g_autoptr (MeteorsGame) straight = new_game (seed);

  g_signal_connect (straight, "happened", G_CALLBACK (note_events), seen);
  meteors_autopilot_engage (straight);
  save (straight, &file);

  for (guint sitting = 0; sitting < 60; sitting++)
    {
      g_autoptr (MeteorsGame) resumed = resume (&file);

      meteors_autopilot_engage (resumed);

      for (guint frame = 0; frame < 97; frame++)
        {
          pierre_game_loop_advance (meteors_game_get_loop (straight), 11.3);
          pierre_game_loop_advance (meteors_game_get_loop (resumed), 11.3);
        }

      assert_same_game (resumed, straight);
      save (resumed, &file);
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

/* The samples stand for the files that players have. They must never be edited or made again. */
static MeteorsGame *
resume_sample (const char *name, GVariant **sample)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "examples", "data", name, NULL);
  g_autofree char *text = read_file (path);

  g_test_message ("%s", name);
  *sample = g_variant_parse (NULL, text, NULL, NULL, NULL);

  return resume (&(MeteorsSave){ path });
}

static void
assert_keeps_version_1 (MeteorsGame *game, GVariant *sample)
{
  PierreGameLoop *loop = meteors_game_get_loop (game);
  PierreTimeline *root = pierre_game_loop_get_timeline (loop);
  const char *timers[METEORS_N_FADES] = { "intermission", "slow-motion", "shield", "impact" };
  g_autoptr (GVariant) state = meteors_game_save_state (game);
  g_autoptr (GVariant) unscaled = edit_state (sample, "loop/time-scale", "1.0");
  g_autoptr (GVariant) old_loop = g_variant_lookup_value (sample, "loop", NULL);
  g_autoptr (GVariantDict) parts = g_variant_dict_new (unscaled);
  struct
  {
    const char *key;
    GVariant *found;
  } kept[] = {
    { "loop", pierre_game_loop_save_state (loop) },
    { "shower", pierre_member_save_state (pierre_timeline_lookup (get_sky (game), "shower")) },
    { "gun", pierre_member_save_state (pierre_timeline_lookup (root, "gun")) },
  };
  double scale;

  assert_contains (state, sample);
  g_assert_true (g_variant_lookup (old_loop, "time-scale", "d", &scale));
  g_assert_cmpfloat (pierre_timeline_get_time_scale (get_sky (game)), ==, scale);

  for (gsize i = 0; i < G_N_ELEMENTS (kept); i++)
    {
      g_autoptr (GVariant) found = kept[i].found;
      g_autoptr (GVariant) expected = g_variant_dict_lookup_value (parts, kept[i].key, NULL);

      assert_contains (found, expected);
    }

  for (MeteorsFade i = 0; i < METEORS_N_FADES; i++)
    {
      PierrePlayback *fade = PIERRE_PLAYBACK (meteors_game_get_fade (game, i));
      g_autoptr (GVariant) timer = g_variant_dict_lookup_value (parts, timers[i], NULL);
      double left_ms;

      g_assert_true (g_variant_lookup (timer, "remaining-ms", "(dd)", &left_ms, NULL));
      g_assert_cmpfloat_with_epsilon (pierre_playback_get_duration_ms (fade) -
                                          pierre_playback_get_position_ms (fade),
                                      left_ms, 1e-9);
      g_assert_cmpint (pierre_playback_get_finished (fade), ==, left_ms == 0);
    }
}

static void
test_reads_version_1_in_slow_motion (void)
{
  g_autoptr (GVariant) sample = NULL;
  g_autoptr (MeteorsGame) game = resume_sample ("meteors-v1", &sample);
  const MeteorsWorld *world = meteors_game_get_world (game);
  guint wave = world->wave;

  assert_keeps_version_1 (game, sample);
  g_assert_cmpfloat (pierre_timeline_get_time_scale (get_sky (game)), ==, 0.45);

  meteors_autopilot_engage (game);
  run_steps (game, 1200);
  g_assert_cmpuint (world->wave, >, wave);
}

/* The autopilot of a release played that many steps from each sample, with that result: 1.0's for
 * version 1, and 1.2's for version 2. No run of version 1 goes on into slow motion, where the rules of
 * the two versions part. */
static void
test_goes_on_as_its_release_did (void)
{
  static const struct
  {
    const char *name;
    guint steps, score, lives;
    guint64 random;
  } runs[] = {
    { "meteors-v1-new", 601, 375, 3, 0xb9d1e768e5cf3fd },
    { "meteors-v1-intermission", 356, 835, 3, 0x65cbd0b82303060d },
    { "meteors-v1-shield", 71, 195, 3, 0x5f74de9a910b620b },
    { "meteors-v1-crash", 122, 2460, 1, 0xe9ed6c113913bc27 },
    { "meteors-v1-over", 1200, 4015, 0, 0x36fae0861d55fd0 },
    { "meteors-v2", 1200, 1695, 2, 0xaeedfa44c108529f },
    { "meteors-v2-by-1.2", 1200, 1955, 0, 0x22e36f116361ffcf },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (GVariant) sample = NULL;
      g_autoptr (MeteorsGame) game = resume_sample (runs[i].name, &sample);
      const MeteorsWorld *world = meteors_game_get_world (game);

      if (g_str_has_prefix (runs[i].name, "meteors-v1"))
        assert_keeps_version_1 (game, sample);

      meteors_autopilot_engage (game);
      run_steps (game, runs[i].steps);

      g_assert_cmpuint (world->score, ==, runs[i].score);
      g_assert_cmpuint (world->lives, ==, runs[i].lives);
      g_assert_cmphex (world->random, ==, runs[i].random);
    }
}

static void
test_reads_version_2 (void)
{
  g_autoptr (GVariant) sample = NULL;
  g_autoptr (MeteorsGame) game = resume_sample ("meteors-v2", &sample);
  g_autoptr (GVariant) without_time = edit_state (sample, "played-at", NULL);
  g_autoptr (GVariant) state = meteors_game_save_state (game);
  g_autoptr (GVariant) loop = g_variant_lookup_value (state, "loop", NULL);
  g_autoptr (GVariant) saved_loop = g_variant_lookup_value (sample, "loop", NULL);
  g_autoptr (GString) text = g_variant_print_string (saved_loop, NULL, TRUE);
  g_autoptr (GVariant) migrated_loop = NULL;

  g_string_replace (text, "'version': <uint32 1>", "'version': <uint32 2>", 0);
  migrated_loop = g_variant_parse (NULL, text->str, NULL, NULL, NULL);

  assert_contains (state, without_time);
  assert_contains (loop, migrated_loop);
  g_assert_cmpfloat (pierre_timeline_get_time_scale (get_sky (game)), ==, 0.45);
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
assert_not_a_save (MeteorsGame *game, char *path, const char *text, gsize length)
{
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_unlink (path));
  g_assert_true (g_file_set_contents (path, text, (gssize) length, NULL));
  g_assert_false (meteors_save_read (&(MeteorsSave){ path }, game, &error));
  g_assert_error (error, G_VARIANT_PARSE_ERROR, G_VARIANT_PARSE_ERROR_FAILED);
}

static void
test_refuses_broken_files (void)
{
  g_autofree char *path = make_save_path ();
  g_autoptr (MeteorsGame) game = new_game (1);
  g_autoptr (GVariant) before = meteors_game_save_state (game);
  g_autofree char *text = NULL;

  save (game, &(MeteorsSave){ path });
  text = g_strchomp (read_file (path));

  for (gsize length = 0; length < strlen (text); length++)
    assert_not_a_save (game, path, text, length);

  assert_not_a_save (game, path, "\x89PNG\r\n", 6);
  assert_not_a_save (game, path, "{}\0{}", 5);
  assert_not_a_save (game, path, "[1, 2]", 6);
  assert_state (game, before);
}

#define RANGE PIERRE_STATE_ERROR_OUT_OF_RANGE

typedef struct
{
  const char *path;
  const char *value;
  PierreStateError code;
  const char *named;
} Damage;

static void
assert_refuses (GVariant *state, const Damage *cases, gsize n_cases)
{
  g_autoptr (MeteorsGame) game = new_game (2);
  g_autoptr (GVariant) before = meteors_game_save_state (game);

  for (gsize i = 0; i < n_cases; i++)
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
test_refuses_bad_values (void)
{
  static const Damage cases[] = {
    { "version", "uint32 3", PIERRE_STATE_ERROR_NEWER_VERSION, "newer version" },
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
    { "loop/max-steps-per-frame", "uint32 4000000000", RANGE, "loop" },
    { "loop/frames-owed", "[('run-for', 1e12)]", RANGE, "loop" },
    { "loop/members", NULL, PIERRE_STATE_ERROR_MISSING_KEY, "members" },
    { "@sky/time-scale", "0.0", RANGE, "sky" },
    { "@shower/jitter", "7.0", RANGE, "jitter" },
    { "@shower/active", "false", RANGE, "shower" },
    { "@shower/first-interval-ms", "1e9", RANGE, "shower" },
    { "@gun/interval-ms", "0.001", RANGE, "gun" },
    { "@shield/paused", "true", RANGE, "shield" },
    { "@slow-motion/speed", "0.0", RANGE, "slow-motion" },
    { "@intermission/value-from", "7.0", RANGE, "intermission" },
    { "@impact", NULL, RANGE, "members" },
  };
  g_autoptr (MeteorsGame) saved = new_game (1);
  g_autoptr (GVariant) state = NULL;

  run_steps (saved, 300);
  state = meteors_game_save_state (saved);
  assert_refuses (state, cases, G_N_ELEMENTS (cases));
}

static void
test_refuses_endless_work_in_a_frame (void)
{
  static const Damage cases[] = {
    { "loop/owed-beyond-cap", "true", RANGE, "loop" },
    { "loop/owed-step-ms", "1e12", RANGE, "loop" },
    { "loop/rest-of-step-ms", "(1e12, 0.0)", RANGE, "loop" },
    { "loop/rest-of-step-ms", "(0.0, 1e12)", RANGE, "loop" },
  };
  g_autoptr (MeteorsGame) game = new_game (1);
  g_autoptr (GVariant) state = meteors_game_save_state (game);
  g_autoptr (GVariant) in_step = edit_state (state, "loop/in-step", "true");
  g_autoptr (GVariant) owing = edit_state (in_step, "loop/steps-owed", "uint32 4000000000");

  assert_refuses (owing, cases, G_N_ELEMENTS (cases));

  g_assert_true (meteors_game_restore_state (game, owing, NULL));
  g_assert_cmpuint (pierre_game_loop_advance (meteors_game_get_loop (game), 0), ==, 8);
}

static void
test_refuses_bad_values_of_version_1 (void)
{
  static const Damage cases[] = {
    { "loop/time-scale", "0.0", RANGE, "sky" },
    { "shower/jitter", "7.0", RANGE, "jitter" },
    { "shower/active", "false", RANGE, "shower" },
    { "gun/interval-ms", "0.001", RANGE, "gun" },
    { "shield/paused", "true", RANGE, "shield" },
    { "impact", NULL, PIERRE_STATE_ERROR_MISSING_KEY, "impact" },
  };
  g_autoptr (GVariant) sample = NULL;

  g_object_unref (resume_sample ("meteors-v1", &sample));
  assert_refuses (sample, cases, G_N_ELEMENTS (cases));
}

static void
test_sets_aside_without_overwriting (void)
{
  g_autofree char *path = make_save_path ();
  MeteorsSave file = { path };
  g_autoptr (MeteorsGame) game = new_game (1);
  g_autoptr (GError) error = NULL;
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  save (game, &file);
  first = meteors_save_set_aside (&file, "damaged", NULL);
  save (game, &file);
  second = meteors_save_set_aside (&file, "damaged", NULL);

  g_assert_cmpstr (first, !=, second);
  g_assert_true (g_file_test (first, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (second, G_FILE_TEST_EXISTS));

  g_assert_null (meteors_save_set_aside (&file, "damaged", &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

/* An open game. Its seed tells it from the others. */
typedef struct
{
  MeteorsSave file;
  guint32 seed;
} Instance;

/* It plays a new game at the time @seed, unless that is 0. */
static Instance
open_instance (char *path, guint32 seed)
{
  Instance instance = { .seed = seed };
  g_autoptr (MeteorsGame) game = new_game (0);

  instance.file.path = path;

  if (meteors_save_read (&instance.file, game, NULL) && seed == 0)
    instance.seed = (guint32) meteors_game_get_world (game)->random;

  if (seed != 0)
    instance.file.played_at = seed;

  return instance;
}

static gpointer
close_instance (gpointer data)
{
  Instance *instance = data;
  g_autoptr (MeteorsGame) game = new_game (instance->seed);

  save (game, &instance->file);

  return NULL;
}

/* Returns 0 if there is no such file. */
static guint
get_saved_seed (const char *path, const char *suffix)
{
  g_autofree char *whole = g_strconcat (path, suffix, NULL);

  return open_instance (whole, 0).seed;
}

static void
test_two_instances (void)
{
  static const struct
  {
    guint32 before, closed_first, closed_last, resumed, kept;
  } cases[] = {
    { 5, 20, 10, 20, 10 }, { 5, 10, 20, 20, 10 }, { 0, 20, 10, 20, 10 },
    { 0, 10, 20, 20, 10 }, { 5, 20, 0, 20, 0 },   { 5, 0, 20, 20, 0 },
    { 0, 20, 0, 20, 0 },   { 0, 0, 20, 20, 0 },   { 5, 0, 0, 5, 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = make_save_path ();
      Instance earlier = open_instance (path, cases[i].before), first, last;

      if (cases[i].before != 0)
        close_instance (&earlier);

      first = open_instance (path, cases[i].closed_first);
      last = open_instance (path, cases[i].closed_last);
      close_instance (&first);
      close_instance (&last);

      g_assert_cmpuint (get_saved_seed (path, ""), ==, cases[i].resumed);
      g_assert_cmpuint (get_saved_seed (path, ".older-1"), ==, cases[i].kept);
      g_assert_cmpuint (get_saved_seed (path, ".older-2"), ==, 0);
    }
}

static void
test_instances_that_close_at_once (void)
{
  g_autofree char *path = make_save_path ();
  Instance instances[8];
  GThread *threads[G_N_ELEMENTS (instances)];
  guint kept = 0;

  for (guint i = 0; i < G_N_ELEMENTS (instances); i++)
    instances[i] = open_instance (path, 1U << i);

  for (guint i = 0; i < G_N_ELEMENTS (instances); i++)
    threads[i] = g_thread_new ("instance", close_instance, &instances[i]);

  for (guint i = 0; i < G_N_ELEMENTS (instances); i++)
    g_thread_join (threads[i]);

  for (guint i = 1; i < G_N_ELEMENTS (instances); i++)
    {
      g_autofree char *suffix = g_strdup_printf (".older-%u", i);

      kept |= get_saved_seed (path, suffix);
    }

  g_assert_cmphex (get_saved_seed (path, ""), ==, 0x80);
  g_assert_cmphex (kept, ==, 0x7f);
}

/* Such a file does not say when it was played. */
static void
test_keeps_what_version_1_saved_meanwhile (void)
{
  const char *sample = g_test_get_filename (G_TEST_DIST, "examples", "data", "meteors-v1", NULL);
  g_autofree char *path = make_save_path ();
  g_autofree char *text = read_file (sample);
  g_autofree char *after = NULL;
  Instance instance = open_instance (path, 10);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  close_instance (&instance);
  after = read_file (path);

  g_assert_cmpstr (after, ==, text);
  g_assert_cmpuint (get_saved_seed (path, ".older-1"), ==, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/meteors/save/resumes-exactly", test_resumes_exactly);
  g_test_add_func ("/meteors/save/version-1/in-slow-motion", test_reads_version_1_in_slow_motion);
  g_test_add_func ("/meteors/save/goes-on-as-its-release-did", test_goes_on_as_its_release_did);
  g_test_add_func ("/meteors/save/version-1/bad-values", test_refuses_bad_values_of_version_1);
  g_test_add_func ("/meteors/save/version-2", test_reads_version_2);
  g_test_add_func ("/meteors/save/ignores-unknown-keys", test_ignores_unknown_keys);
  g_test_add_func ("/meteors/save/refuses-broken-files", test_refuses_broken_files);
  g_test_add_func ("/meteors/save/refuses-bad-values", test_refuses_bad_values);
  g_test_add_func ("/meteors/save/refuses-endless-work", test_refuses_endless_work_in_a_frame);
  g_test_add_func ("/meteors/save/sets-aside", test_sets_aside_without_overwriting);
  g_test_add_func ("/meteors/save/instances/two", test_two_instances);
  g_test_add_func ("/meteors/save/instances/at-once", test_instances_that_close_at_once);
  g_test_add_func ("/meteors/save/instances/version-1", test_keeps_what_version_1_saved_meanwhile);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* Saving a loop from the middle of a frame. */

#include "support.h"

static PierreGameLoop *loop;
static PierreSpawner *spawners[2];

/* The states of the loop and of its spawners, as text. */
static char *saved;

static void
note_game_time (void)
{
  note ("%g", pierre_game_loop_get_game_time_ms (loop));
}

static void
begin_game (void)
{
  loop = pierre_game_loop_new (NULL, 10);
  spawners[0] = pierre_spawner_new (0);
  spawners[1] =
      g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 7.0, "jitter", 0.9, "seed", 1, NULL);
}

static void
add_spawners (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (spawners); i++)
    pierre_timeline_add (pierre_game_loop_get_timeline (loop), PIERRE_MEMBER (spawners[i]));
}

static void
end_game (void)
{
  g_assert_finalize_object (loop);

  for (guint i = 0; i < G_N_ELEMENTS (spawners); i++)
    g_assert_finalize_object (spawners[i]);
}

static void
save_once (void)
{
  g_autoptr (GVariant) own = pierre_game_loop_save_state (loop);
  g_autoptr (GVariant) first = pierre_member_save_state (PIERRE_MEMBER (spawners[0]));
  g_autoptr (GVariant) second = pierre_member_save_state (PIERRE_MEMBER (spawners[1]));
  g_autoptr (GVariant) all = g_variant_new ("(@a{sv}@a{sv}@a{sv})", own, first, second);

  if (saved == NULL)
    saved = g_variant_print (all, TRUE);
}

/* Replaces the game with a new one that is restored from the save. */
static void
reopen_game (void)
{
  g_autofree char *text = g_steal_pointer (&saved);
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) all = g_variant_parse (NULL, text, NULL, NULL, &error);
  g_autoptr (GVariant) own = NULL;

  g_assert_no_error (error);
  end_game ();
  begin_game ();

  own = g_variant_get_child_value (all, 0);
  g_assert_true (pierre_game_loop_restore_state (loop, own, NULL));

  for (guint i = 0; i < G_N_ELEMENTS (spawners); i++)
    {
      g_autoptr (GVariant) state = g_variant_get_child_value (all, i + 1);

      g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (spawners[i]), state, NULL));
    }

  add_spawners ();
}

static void
test_from_the_notification_of_game_time (void)
{
  on (loop, "notify::game-time-ms", save_once, NULL);
  pierre_game_loop_advance (loop, 10);
  reopen_game ();

  on (spawners[0], "emit", note_game_time, NULL);
  pierre_game_loop_advance (loop, 30);
  assert_notes ("10 20 30");
}

static void
double_the_step (void)
{
  pierre_game_loop_set_fixed_dt_ms (loop, 20);
}

static void
test_steps_owed_keep_their_length (void)
{
  on (loop, "tick", double_the_step, NULL);
  on (loop, "tick", save_once, NULL);
  pierre_game_loop_advance (loop, 40);
  reopen_game ();

  g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, 3);
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 40);
  g_assert_cmpfloat (pierre_game_loop_get_fixed_dt_ms (loop), ==, 20);
}

static void
test_steps_owed_by_run_for_are_not_capped (void)
{
  on (loop, "tick", save_once, NULL);
  pierre_game_loop_run_for (loop, 1000);
  reopen_game ();

  g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, 99);
}

static void
test_steps_owed_outlast_a_pause (void)
{
  on (loop, "tick", save_once, NULL);
  pierre_game_loop_advance (loop, 40);
  reopen_game ();

  pierre_game_loop_pause (loop, "hidden");
  pierre_game_loop_step_once (loop);
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 20);

  pierre_game_loop_resume (loop, "hidden");
  pierre_game_loop_advance (loop, 0);
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 50);
}

static void
test_a_subnormal_time_scale (void)
{
  pierre_game_loop_set_time_scale (loop, 5e-309);
  pierre_game_loop_advance (loop, 10);
  save_once ();
  reopen_game ();

  g_assert_cmpfloat (pierre_game_loop_get_time_scale (loop), <, 1e-300);
  g_assert_cmpuint (pierre_game_loop_advance (loop, PIERRE_MAX_DURATION_MS), ==, 0);
}

static void
test_an_ordinary_save_has_only_the_first_keys (void)
{
  g_autoptr (GVariant) sample = read_state_file ("game-loop-1.txt");
  g_autoptr (GVariant) state = NULL;

  pierre_game_loop_set_step_budget_ms (loop, 5);
  on (loop, "tick", save_once, NULL);
  pierre_game_loop_advance (loop, 80);
  reopen_game ();

  state = pierre_game_loop_save_state (loop);
  g_assert_cmpuint (g_variant_n_children (state), ==, g_variant_n_children (sample));
}

static gboolean
restore_with (const char *key, const char *value, GError **error)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (loop);
  g_autoptr (GVariantDict) dict = g_variant_dict_new (state);

  g_variant_dict_insert_value (dict, key, g_variant_new_parsed (value));

  return pierre_game_loop_restore_state (loop, g_variant_dict_end (dict), error);
}

static void
test_damage_to_the_steps_owed_freezes_nothing (void)
{
  g_assert_true (restore_with ("steps-owed", "uint32 4000000000", NULL));
  save_once ();
  reopen_game ();

  g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, 8);
}

static void
test_the_keys_of_a_frame_are_checked (void)
{
  static const struct
  {
    const char *key;
    const char *value;
    int code;
  } cases[] = {
    { "owed-step-ms", "0.0", PIERRE_STATE_ERROR_OUT_OF_RANGE },
    { "owed-step-ms", "nan", PIERRE_STATE_ERROR_OUT_OF_RANGE },
    { "owed-beyond-cap", "1", PIERRE_STATE_ERROR_WRONG_TYPE },
    { "frames-owed", "[10.0]", PIERRE_STATE_ERROR_WRONG_TYPE },
    { "frames-owed", "[('advance', 50.0), ('leap', 1.0)]", PIERRE_STATE_ERROR_OUT_OF_RANGE },
    { "frames-owed", "[('advance', -1.0)]", PIERRE_STATE_ERROR_OUT_OF_RANGE },
    { "frames-owed", "[('run-for', nan)]", PIERRE_STATE_ERROR_OUT_OF_RANGE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (restore_with (cases[i].key, cases[i].value, &error));
      g_assert_error (error, PIERRE_STATE_ERROR, cases[i].code);
      g_assert_nonnull (strstr (error->message, cases[i].key));
      g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, 0);
    }
}

/* A relay is one game played by many loops. Each is saved at some signal or notification, and the
 * next, restored from that, takes over with the following call. */
static struct
{
  guint32 seed;
  guint signals_until_save; /* 0 for never */
  GString *log;
} relay;

static void
log_moment (const char *name)
{
  if (saved == NULL)
    g_string_append_printf (
        relay.log, "%s %a %a %a\n", name, pierre_game_loop_get_game_time_ms (loop),
        pierre_game_loop_get_alpha (loop), pierre_game_loop_get_dropped_ms (loop));
}

/* What it changes depends only on the seed and the tick. */
static void
change_a_setting (gpointer unused, PierreTickInfo *info)
{
  guint hash = (relay.seed * 977 + (guint) pierre_tick_info_get_tick_number (info)) * 2654435761U;
  guint amount = (hash >> 8) % 7 + 1;

  log_moment ("tick");

  switch (hash >> 28)
    {
    case 0:
      pierre_game_loop_set_fixed_dt_ms (loop, amount * 10.0 / 3);
      break;
    case 1:
      pierre_game_loop_set_time_scale (loop, amount * 0.4);
      break;
    case 2:
      pierre_game_loop_set_max_steps_per_frame (loop, amount);
      break;
    case 3:
      pierre_game_loop_set_smoothing (loop, amount % 2 == 0);
      break;
    default:
      break;
    }
}

static void
count_down_to_save (void)
{
  if (relay.signals_until_save > 0 && --relay.signals_until_save == 0)
    save_once ();
}

static void
join_relay (void)
{
  on (loop, "tick", change_a_setting, NULL);
  on (loop, "tick", count_down_to_save, NULL);
  on (loop, "frame", count_down_to_save, NULL);
  on (loop, "notify", count_down_to_save, NULL);
  on (pierre_game_loop_get_timeline (loop), "notify", count_down_to_save, NULL);
  on (spawners[0], "emit", log_moment, (gpointer) "zero");
  on (spawners[1], "emit", log_moment, (gpointer) "wave");
  on (spawners[0], "emit", count_down_to_save, NULL);
  on (spawners[1], "emit", count_down_to_save, NULL);
}

static void
make_a_call (GRand *rand)
{
  int choice = g_rand_int_range (rand, 0, 8);

  if (choice == 0)
    pierre_game_loop_step_once (loop);
  else if (choice == 1)
    pierre_game_loop_run_for (loop, g_rand_double_range (rand, 0, 200));
  else
    pierre_game_loop_advance (loop, g_rand_double_range (rand, 0, 70));
}

/* Returns the log. */
static char *
play (guint32 seed, gboolean with_saves)
{
  g_autoptr (GRand) calls = g_rand_new_with_seed (seed);
  g_autoptr (GRand) saves = g_rand_new_with_seed (~seed);

  relay.seed = seed;
  relay.log = g_string_new (NULL);

  end_game ();
  begin_game ();
  add_spawners ();
  join_relay ();

  for (guint i = 0; i < 25; i++)
    {
      relay.signals_until_save = with_saves ? (guint) g_rand_int_range (saves, 1, 40) : 0;
      make_a_call (calls);

      if (saved != NULL)
        {
          reopen_game ();
          join_relay ();
        }
    }

  relay.signals_until_save = 0;
  pierre_game_loop_advance (loop, 0);
  log_moment ("end");

  return g_string_free (relay.log, FALSE);
}

static void
test_a_relay_of_restored_loops_plays_the_same_game (void)
{
  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autofree char *expected = play (seed, FALSE);
      g_autofree char *actual = play (seed, TRUE);

      if (!g_str_equal (actual, expected))
        g_test_message ("Seed %u", seed);

      g_assert_cmpstr (actual, ==, expected);
    }
}

static void
run_with_game (gconstpointer test)
{
  begin_game ();
  add_spawners ();
  ((GTestFunc) test) ();
  end_game ();
}

#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_with_game)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/loop-saves/from-the-notification-of-game-time",
            test_from_the_notification_of_game_time);
  add_test ("/loop-saves/steps-owed-keep-their-length", test_steps_owed_keep_their_length);
  add_test ("/loop-saves/steps-owed-by-run-for-are-not-capped",
            test_steps_owed_by_run_for_are_not_capped);
  add_test ("/loop-saves/steps-owed-outlast-a-pause", test_steps_owed_outlast_a_pause);
  add_test ("/loop-saves/a-subnormal-time-scale", test_a_subnormal_time_scale);
  add_test ("/loop-saves/an-ordinary-save-has-only-the-first-keys",
            test_an_ordinary_save_has_only_the_first_keys);
  add_test ("/loop-saves/damage-to-the-steps-owed-freezes-nothing",
            test_damage_to_the_steps_owed_freezes_nothing);
  add_test ("/loop-saves/the-keys-of-a-frame-are-checked", test_the_keys_of_a_frame_are_checked);
  add_test ("/loop-saves/a-relay-of-restored-loops-plays-the-same-game",
            test_a_relay_of_restored_loops_plays_the_same_game);

  return g_test_run ();
}

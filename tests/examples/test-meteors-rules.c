/* SPDX-License-Identifier: MIT */

#include "meteors-scene.h"

#define METEOR_ON_SHIP THING ("meteor", 400.0, 530.0, 20.0)

static guint
count (MeteorsGame *game, MeteorsKind kind)
{
  return meteors_world_count (meteors_game_get_world (game), kind);
}

static void
test_tap_between_steps (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);

  run_steps (game, 3);
  meteors_game_set_firing (game, TRUE);
  meteors_game_set_firing (game, FALSE);
  run_steps (game, 30);

  g_assert_cmpuint (count (game, METEORS_KIND_BULLET), ==, 1);
}

static void
test_mashing (void)
{
  g_autoptr (MeteorsGame) held = new_game (1);
  g_autoptr (MeteorsGame) mashed = new_game (1);

  meteors_game_set_firing (held, TRUE);
  run_steps (held, 36);

  for (guint i = 0; i < 36; i++)
    {
      meteors_game_set_firing (mashed, TRUE);
      meteors_game_set_firing (mashed, FALSE);
      run_steps (mashed, 1);
    }

  g_assert_cmpuint (count (mashed, METEORS_KIND_BULLET), >, 1);
  g_assert_cmpuint (count (mashed, METEORS_KIND_BULLET), <=, count (held, METEORS_KIND_BULLET));
}

/* The reload time is 8.4 steps, so this holds only if lateness is used. */
static void
test_bullet_spacing (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);
  const MeteorsWorld *world = meteors_game_get_world (game);

  meteors_game_set_firing (game, TRUE);
  run_steps (game, 36);
  g_assert_cmpuint (world->things->len, ==, 5);

  for (guint i = 1; i < world->things->len; i++)
    g_assert_cmpfloat_with_epsilon (meteors_world_get_thing (world, i)->position.y -
                                        meteors_world_get_thing (world, i - 1)->position.y,
                                    METEORS_RELOAD_MS * METEORS_BULLET_SPEED, 1e-6);
}

static void
test_ship_stays_in_field (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);
  const MeteorsThing *ship = &meteors_game_get_world (game)->ship;

  meteors_game_set_steering (game, -1);
  run_steps (game, 100);
  g_assert_cmpfloat (ship->position.x, ==, METEORS_SHIP_RADIUS);

  meteors_game_set_steering (game, 1);
  run_steps (game, 140);
  g_assert_cmpfloat (ship->position.x, ==, METEORS_WIDTH - METEORS_SHIP_RADIUS);
}

static void
test_large_meteor_splits (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);

  edit_game (game, "things",
             "[" THING ("meteor", 99.0, 99.0, 40.0) "," THING ("bullet", 99.0, 99.0, 4.0) "]");
  run_steps (game, 1);

  g_assert_cmpuint (count (game, METEORS_KIND_METEOR), ==, 2);
  g_assert_cmpuint (count (game, METEORS_KIND_BULLET), ==, 0);
  g_assert_cmpuint (meteors_game_get_world (game)->score, ==, 10);

  g_assert_cmpuint (count (game, METEORS_KIND_SPARK), >, 0);
  run_steps (game, 60);
  g_assert_cmpuint (count (game, METEORS_KIND_SPARK), ==, 0);
}

static void
test_one_ship_for_one_crash (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);

  for (guint i = 0; i < 2; i++)
    {
      edit_game (game, "things", "[" METEOR_ON_SHIP "," METEOR_ON_SHIP "]");
      run_steps (game, 10);
      g_assert_cmpuint (meteors_game_get_world (game)->lives, ==, METEORS_MAX_LIVES - 1);
    }
}

static void
test_shield (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);
  const MeteorsWorld *world = meteors_game_get_world (game);

  edit_game (game, "things", "[" THING ("shield", 400.0, 530.0, 16.0) "]");
  run_steps (game, 400);
  edit_game (game, "things", "[" METEOR_ON_SHIP "]");
  run_steps (game, 30);
  g_assert_cmpuint (world->lives, ==, METEORS_MAX_LIVES);

  edit_game (game, "things", "[" METEOR_ON_SHIP "]");
  run_steps (game, 1);
  g_assert_cmpuint (world->lives, ==, METEORS_MAX_LIVES - 1);
}

static double
get_speed (MeteorsGame *game, guint index)
{
  const MeteorsThing *thing = meteors_world_get_thing (meteors_game_get_world (game), index);

  return (thing->position.y - thing->previous.y) / METEORS_STEP_MS;
}

static void
assert_meteors_fall_at (MeteorsGame *game, double scale)
{
  edit_game (game, "things",
             "[('meteor', (50.0, 9.0), (50.0, 9.0), (0.0, 0.1), 20.0, uint32 0),"
             "('bullet', (700.0, 500.0), (700.0, 500.0), (0.0, -0.8), 4.0, 0)]");
  run_steps (game, 1);

  g_assert_cmpfloat_with_epsilon (get_speed (game, 0), 0.1 * scale, 1e-9);
  g_assert_cmpfloat_with_epsilon (get_speed (game, 1), -0.8, 1e-9);
}

/* Its 2,500 ms of the sky's time are 333.3 steps. */
static void
test_slow_motion (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);

  edit_game (game, "things", "[" THING ("slow-motion", 400.0, 530.0, 16.0) "]");
  meteors_game_set_firing (game, TRUE);
  run_steps (game, 36);
  g_assert_cmpuint (count (game, METEORS_KIND_BULLET), ==, 5);

  /* The 1,800 ms before the first wave now take 240 steps. */
  run_steps (game, 200);
  g_assert_cmpuint (count (game, METEORS_KIND_METEOR), ==, 0);

  run_steps (game, 97);
  assert_meteors_fall_at (game, 0.45);
  assert_meteors_fall_at (game, 1);
}

static void
test_fades_between_steps (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);
  PierreTween *flash = meteors_game_get_fade (game, METEORS_FADE_IMPACT);

  g_assert_cmpfloat (pierre_tween_get_frame_value (flash), ==, 0);

  edit_game (game, "things", "[" METEOR_ON_SHIP "]");
  pierre_game_loop_advance (meteors_game_get_loop (game), 45);
  g_assert_cmpfloat_with_epsilon (pierre_tween_get_frame_value (flash), 0.9, 1e-9);

  meteors_game_restart (game, 2);
  g_assert_cmpfloat (pierre_tween_get_frame_value (flash), ==, 0);
}

static void
test_game_over_and_restart (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);
  g_autoptr (MeteorsGame) fresh = new_game (2);
  const MeteorsWorld *world = meteors_game_get_world (game);

  edit_game (game, "lives", "uint32 1");
  edit_game (game, "things", "[" THING ("slow-motion", 400.0, 530.0, 16.0) "," METEOR_ON_SHIP "]");
  run_steps (game, 1);
  g_assert_true (meteors_game_is_over (game));

  meteors_game_set_firing (game, TRUE);
  run_steps (game, 10);
  g_assert_cmpuint (count (game, METEORS_KIND_BULLET), ==, 0);

  meteors_game_restart (game, 2);
  g_assert_cmpuint (world->best, ==, 25);
  g_assert_cmpfloat (pierre_timeline_get_time_scale (get_sky (game)), ==, 1);

  meteors_autopilot_engage (game);
  meteors_autopilot_engage (fresh);
  run_steps (game, 1200);
  run_steps (fresh, 1200);
  g_assert_cmpuint (world->score, >, 25);
  g_assert_cmpuint (world->score, ==, meteors_game_get_world (fresh)->score);
  g_assert_cmpuint (world->random, ==, meteors_game_get_world (fresh)->random);
}

/* Returns how many meteors the wave sent. */
static guint
sweep_wave (MeteorsGame *game)
{
  guint wave = meteors_game_get_world (game)->wave;
  guint sent = 0;

  for (guint i = 0; meteors_game_get_world (game)->wave == wave; i++)
    {
      g_assert_cmpuint (i, <, 3600);
      run_steps (game, 1);
      sent += count (game, METEORS_KIND_METEOR);

      if (count (game, METEORS_KIND_METEOR) > 0)
        edit_game (game, "things", "@a(s(dd)(dd)(dd)du) []");
    }

  return sent;
}

static void
test_waves_grow (void)
{
  g_autoptr (MeteorsGame) game = new_game (1);

  g_assert_cmpuint (sweep_wave (game), ==, 16);
  g_assert_cmpuint (sweep_wave (game), ==, 22);
  g_assert_cmpuint (sweep_wave (game), ==, 28);
}

static guint64
play_at (double frame_ms)
{
  g_autoptr (MeteorsGame) game = new_game (5);
  PierreGameLoop *loop = meteors_game_get_loop (game);
  guint steps = 0;

  meteors_autopilot_engage (game);

  while (steps < 2000)
    steps += pierre_game_loop_advance (loop, frame_ms);

  run_steps (game, 2010 - steps);

  return meteors_game_get_world (game)->random;
}

static void
test_any_frame_rate (void)
{
  g_assert_cmpuint (play_at (1000.0 / 144), ==, play_at (1000.0 / 24));
}

static void
test_releases_loop (void)
{
  MeteorsGame *game = new_game (1);
  PierreGameLoop *loop = meteors_game_get_loop (game);

  g_object_add_weak_pointer (G_OBJECT (loop), (gpointer *) &loop);
  meteors_autopilot_engage (game);
  run_steps (game, 300);

  g_assert_finalize_object (game);
  g_assert_null (loop);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/meteors/gun/tap-between-steps", test_tap_between_steps);
  g_test_add_func ("/meteors/gun/mashing", test_mashing);
  g_test_add_func ("/meteors/gun/bullet-spacing", test_bullet_spacing);
  g_test_add_func ("/meteors/rules/ship-stays-in-field", test_ship_stays_in_field);
  g_test_add_func ("/meteors/rules/large-meteor-splits", test_large_meteor_splits);
  g_test_add_func ("/meteors/rules/one-ship-for-one-crash", test_one_ship_for_one_crash);
  g_test_add_func ("/meteors/rules/shield", test_shield);
  g_test_add_func ("/meteors/rules/slow-motion", test_slow_motion);
  g_test_add_func ("/meteors/rules/fades-between-steps", test_fades_between_steps);
  g_test_add_func ("/meteors/rules/game-over-and-restart", test_game_over_and_restart);
  g_test_add_func ("/meteors/rules/waves-grow", test_waves_grow);
  g_test_add_func ("/meteors/rules/any-frame-rate", test_any_frame_rate);
  g_test_add_func ("/meteors/rules/releases-loop", test_releases_loop);

  return g_test_run ();
}

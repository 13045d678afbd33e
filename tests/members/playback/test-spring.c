/* SPDX-License-Identifier: MIT */

#include "dot-tests.h"
#include "samples.h"

#define assert_near(actual, expected) g_assert_cmpfloat_with_epsilon (actual, expected, 0.005)

static void
test_it_is_aimed_anew_with_its_velocity (void)
{
  gpointer first = spring ("x", 100);

  pierre_playback_wait_async (first, NULL, note_wait, NULL);
  advance (100);
  g_assert_true (spring ("x", 0) == first);
  assert_near (dot->x, 46.56);
  g_assert_cmpfloat (pierre_spring_get_value (first), ==, dot->x);
  g_assert_cmpfloat_with_epsilon (pierre_spring_get_velocity (first), 512.9, 0.05);
  g_assert_cmpfloat (pierre_playback_get_position_ms (first), ==, 0);

  advance (100);
  assert_near (dot->x, 35.54);
  run_idles ();
  assert_notes ("");
  advance (1000);
  assert_notes ("over");
  g_assert_cmpfloat (dot->x, ==, 0);
}

static void
test_a_fling_does_not_overshoot (void)
{
  pierre_spring_set_velocity (spring ("x", 63.662), 1000);
  advance (100);
  assert_near (dot->x, 50.43);

  for (guint i = 0; i < 1000; i++)
    {
      double before = dot->x;

      advance (1);
      g_assert_true (dot->x >= before && dot->x <= 63.662);
    }

  g_assert_cmpfloat (dot->x, ==, 63.662);
}

static double
take_velocity (PierreTimeline *timeline)
{
  double velocity =
      pierre_spring_get_velocity (pierre_timeline_spring (timeline, G_OBJECT (dot), "x", 0));

  pierre_timeline_clear (root);
  dot->x = 0;

  return velocity;
}

static void
test_it_takes_the_velocity_of_what_moved_the_property (void)
{
  gpointer mover = animate ("x", 100, 100);

  /* It is at 25 after 50 ms, and was at 11.56 after 34. */
  pierre_tween_set_easing (mover, PIERRE_EASING_IN_QUAD);
  advance (50);
  assert_near (take_velocity (root), (25 - 11.56) / 0.016);

  animate ("x", 100, 100);
  advance (4);
  assert_near (take_velocity (root), 1000);

  /* A jump is no velocity, and where clips meet it is that of the first. */
  insert (play (0, "x", 500, 0), 0, "x", 400, 100);
  advance (4);
  assert_near (take_velocity (root), -1000);
  insert (play (0, "x", 100, 100), 100, "x", 0, 100);
  advance (100);
  assert_near (take_velocity (root), 1000);

  mover = play (0, "x", 100, 100);
  advance (80);
  pierre_playback_set_speed (mover, -2);
  advance (20);
  assert_near (take_velocity (root), -2000);

  mover = animate ("x", 100, 100);
  advance (50);
  pause_member (mover);
  assert_near (take_velocity (root), 0);
  pierre_tween_sequence_append_pause (play (0, "x", 100, 100), 100);
  advance (110);
  assert_near (take_velocity (root), 0);
}

static void
test_the_velocity_is_kept_between_scales (void)
{
  pierre_timeline_animate (add_group (root, 0.5), G_OBJECT (dot), "x", 100, 100);
  advance (50);
  assert_near (take_velocity (add_group (root, 2)), 250);

  pierre_playback_wait_async (spring ("x", 100), NULL, note_wait, NULL);
  advance (100);
  g_assert_cmpfloat_with_epsilon (take_velocity (add_group (root, 1)), 512.9, 0.05);
  assert_after_idle ("cancelled");

  animate ("x", 100, 100);
  advance (50);
  assert_near (take_velocity (add_group (root, 0)), 0);
}

static void
test_one_that_is_not_moving_is_replaced (void)
{
  g_autoptr (PierreMember) paused = g_object_ref (spring ("x", 100));
  g_autoptr (PierreMember) finished = NULL;

  advance (100);
  pause_member (paused);
  finished = g_object_ref (spring ("x", 10));
  g_assert_null (pierre_member_get_parent_timeline (paused));

  pierre_playback_skip (PIERRE_PLAYBACK (finished));
  g_assert_cmpfloat (dot->x, ==, 10);
  g_assert_true (spring ("x", 20) != finished);
  g_assert_null (pierre_member_get_parent_timeline (finished));
}

static void
test_it_starts_from_where_the_app_has_put_the_property (void)
{
  g_autoptr (PierreSpring) kept = g_object_ref (spring ("x", 100));

  advance (100);
  dot->x = -50;
  assert_ms (pierre_spring_get_value (spring ("x", 0)), -50);

  advance (2000);
  dot->x = 100;
  pierre_spring_set_value_to (kept, 0);
  advance (100);
  assert_near (dot->x, 53.44);

  pierre_spring_set_value (kept, 7);
  assert_ms (dot->x, 7);
}

static void
test_a_tween_takes_over_within_the_range (void)
{
  pierre_spring_set_damping_ratio (spring ("level", 10), 0.1);
  advance (200);
  g_assert_cmpint (dot->level, ==, 10);
  assert_ms (pierre_tween_get_value_from (animate ("level", 0, 100)), 10);
}

static void
test_it_notifies_what_changes (void)
{
  g_autoptr (PierreSpring) alone = pierre_spring_new ();

  note_notifications (alone);
  pierre_playback_tick (PIERRE_PLAYBACK (alone), 100);
  assert_notes ("position-ms value velocity frame-value fraction frame-position-ms");
  pierre_spring_set_value_to (alone, 5);
  assert_notes ("position-ms fraction frame-position-ms duration-ms value-to");
  pierre_spring_set_value_to (alone, 5);
  assert_notes ("");
  pierre_spring_set_velocity (alone, 0);
  assert_notes ("duration-ms velocity");
}

static void
test_the_frame_value_is_ahead_of_the_step (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 60);
  PierreSpring *moving =
      pierre_timeline_spring (pierre_game_loop_get_timeline (loop), G_OBJECT (dot), "x", 100);

  pierre_game_loop_advance (loop, 100);
  assert_near (dot->x, 46.56);
  assert_ms (pierre_spring_get_frame_value (moving), dot->x);
  assert_near (pierre_spring_get_value (moving), 24.31);
}

static void
test_one_that_is_there_ends_at_once (void)
{
  note_signal (spring ("x", 0), "ended", "ended");
  advance (0);
  assert_notes ("ended");
}

static void
test_what_it_refuses (void)
{
  gpointer moving = spring ("x", 100);
  g_autoptr (GVariant) before = save_any (moving);
  g_autoptr (GVariant) after = NULL;

  assert_critical ("*spring*duration_ms*", pierre_playback_set_duration_ms (moving, 5));
  assert_critical ("*spring*duration_ms*", g_object_set (moving, "duration-ms", 5.0, NULL));
  assert_critical ("*spring*repeat_mode*",
                   pierre_playback_set_repeat_mode (moving, PIERRE_REPEAT_MODE_LOOP));
  assert_critical ("*spring*repeat_count*", pierre_playback_set_repeat_count (moving, 2));
  assert_critical ("*spring*negative speed*", pierre_playback_set_speed (moving, -1));
  assert_critical ("*spring*“typo”*", g_assert_null (spring ("typo", 1)));
  assert_critical ("*spring*value_to*", g_assert_null (spring ("x", NAN)));
  dot->y = INFINITY;
  assert_critical ("*spring*y is*", g_assert_null (spring ("y", 1)));

  after = save_any (moving);
  g_assert_cmpvariant (after, before);
}

static void
test_a_state_cannot_make_it_do_that (void)
{
  static const char *const changes[][2] = {
    { "speed", "-1.0" },        { "repeat-mode", "'loop'" }, { "repeat-count", "uint32 2" },
    { "turned", "'forwards'" }, { "damping-ratio", "0.0" },
  };
  g_autoptr (GVariant) state = sample_read (SAMPLE_SPRING);
  g_autoptr (PierreSpring) restored = sample_new_restored (SAMPLE_SPRING);

  assert_near (pierre_spring_get_value (restored), 46.56);

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GVariantDict) dict = g_variant_dict_new (state);
      g_autofree char *pattern = g_strdup_printf ("*%s*", changes[i][0]);

      g_variant_dict_insert_value (dict, changes[i][0], g_variant_new_parsed (changes[i][1]));
      assert_restore_fails (restored, g_variant_dict_end (dict), PIERRE_STATE_ERROR_OUT_OF_RANGE,
                            pattern);
    }
}

static void
test_the_extremes_stay_finite (void)
{
  static const double numbers[] = { -1e100, -1, 0, 5e-324, 1e-300, 1e100 };
  static const double ratios[] = { 0.01, 1 - 1e-16, 1, 1 + 3e-16, 100 };

  for (guint i = 0; i < 6 * 6 * 6 * 5 * 2; i++)
    {
      g_autoptr (PierrePlayback) wild =
          g_object_new (PIERRE_TYPE_SPRING, "value", numbers[i % 6], "value-to", numbers[i / 6 % 6],
                        "velocity", numbers[i / 36 % 6], "damping-ratio", ratios[i / 216 % 5],
                        "response-ms", i < 1080 ? 1 : 1e6, NULL);
      double duration_ms = pierre_playback_get_duration_ms (wild);

      g_assert_true (duration_ms >= 0 && duration_ms < 1e9);
      pierre_playback_tick (wild, duration_ms / 50);
      g_assert_cmpfloat (fabs (pierre_spring_get_value (PIERRE_SPRING (wild))), <=, 1e100);
      g_assert_cmpfloat (fabs (pierre_spring_get_velocity (PIERRE_SPRING (wild))), <=, 1e100);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_dot_test ("/spring/it-is-aimed-anew-with-its-velocity",
                test_it_is_aimed_anew_with_its_velocity);
  add_dot_test ("/spring/a-fling-does-not-overshoot", test_a_fling_does_not_overshoot);
  add_dot_test ("/spring/it-takes-the-velocity-of-what-moved-the-property",
                test_it_takes_the_velocity_of_what_moved_the_property);
  add_dot_test ("/spring/the-velocity-is-kept-between-scales",
                test_the_velocity_is_kept_between_scales);
  add_dot_test ("/spring/one-that-is-not-moving-is-replaced",
                test_one_that_is_not_moving_is_replaced);
  add_dot_test ("/spring/it-starts-from-where-the-app-has-put-the-property",
                test_it_starts_from_where_the_app_has_put_the_property);
  add_dot_test ("/spring/a-tween-takes-over-within-the-range",
                test_a_tween_takes_over_within_the_range);
  add_dot_test ("/spring/it-notifies-what-changes", test_it_notifies_what_changes);
  add_dot_test ("/spring/the-frame-value-is-ahead-of-the-step",
                test_the_frame_value_is_ahead_of_the_step);
  add_dot_test ("/spring/one-that-is-there-ends-at-once", test_one_that_is_there_ends_at_once);
  add_dot_test ("/spring/what-it-refuses", test_what_it_refuses);
  add_dot_test ("/spring/a-state-cannot-make-it-do-that", test_a_state_cannot_make_it_do_that);
  add_dot_test ("/spring/the-extremes-stay-finite", test_the_extremes_stay_finite);

  return g_test_run ();
}

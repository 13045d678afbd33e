/* SPDX-License-Identifier: MIT */

#include "tree.h"

static double
ease (PierreEasing easing, double fraction)
{
  g_autoptr (PierreTween) tween = pierre_tween_new (0, 1, 1);

  g_object_set (tween, "easing", easing, "position-ms", fraction, NULL);

  return pierre_tween_get_value (tween);
}

static void
test_easings_have_their_usual_values (void)
{
  /* At 0.3 of the way, for IN, OUT and IN_OUT of each curve. */
  static const double values[] = {
    0.3,       0.09,     0.51,     0.18,     0.027,    0.657,     0.108,    0.108993,
    0.453990,  0.206107, 0.007813, 0.875,    0.03125,  -0.080200, 0.907132, -0.078833,
    -0.003906, 0.875,    0.023939, 0.069375, 0.680625, 0.045,
  };

  g_assert_cmpuint (G_N_ELEMENTS (values), ==, PIERRE_EASING_IN_OUT_BOUNCE + 1);

  for (guint easing = 0; easing < G_N_ELEMENTS (values); easing++)
    {
      g_assert_cmpfloat_with_epsilon (ease (easing, 0.3), values[easing], 1e-6);

      for (guint i = 0; i < 1000; i++)
        g_assert_cmpfloat_with_epsilon (ease (easing, i / 1000.0), ease (easing, (i + 1) / 1000.0),
                                        0.025);
    }
}

static void
test_it_ends_exactly (void)
{
  for (guint easing = 0; easing <= PIERRE_EASING_IN_OUT_BOUNCE; easing++)
    {
      g_autoptr (PierreTween) tween = pierre_tween_new (0.7, 0.1, 250);

      pierre_tween_set_easing (tween, easing);
      g_assert_cmpfloat (pierre_tween_get_value (tween), ==, 0.7);

      for (guint frame = 0; frame < 15; frame++)
        pierre_playback_tick (PIERRE_PLAYBACK (tween), FRAME_MS);

      g_assert_cmpfloat (pierre_tween_get_value (tween), ==, 0.1);

      g_object_set (tween, "value-from", -G_MAXDOUBLE, "value-to", G_MAXDOUBLE, "position-ms",
                    200.0, NULL);
      g_assert_true (isfinite (pierre_tween_get_frame_value (tween)));
    }
}

static void
note_values (PierreTween *tween)
{
  note ("%g/%g", pierre_tween_get_value (tween), pierre_tween_get_frame_value (tween));
}

static void
test_the_frame_value_is_smooth_in_slow_motion (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  gpointer group = add_group (pierre_game_loop_get_timeline (loop), 0.5);
  PierreTween *tween = pierre_tween_new (0, 90, 9);

  pierre_playback_add_marker (PIERRE_PLAYBACK (tween), "stop", 3);
  on (tween, "notify::frame-value", note_values, tween);
  note_signal (loop, "frame", "F");
  pierre_timeline_add (group, PIERRE_MEMBER (tween));
  g_object_add_weak_pointer (G_OBJECT (tween), (gpointer *) &tween);
  g_object_unref (tween);

  for (guint frame = 0; frame < 5; frame++)
    pierre_game_loop_advance (loop, 4);

  assert_notes ("0/20 F 0/30 F 50/60 F 50/80 F 90/90 F");
  g_assert_null (tween);
}

static void
test_animate_sets_a_property_within_its_range (void)
{
  g_autoptr (PierreSpawner) target = pierre_spawner_new (100);
  PierreTween *tween = pierre_timeline_animate (root, G_OBJECT (target), "interval-ms", -100, 100);

  pierre_timeline_animate (root, G_OBJECT (target), "emit_limit", 10, 100);
  g_assert_true (pierre_member_get_lifetime_owner (PIERRE_MEMBER (tween)) == G_OBJECT (target));

  advance (26);
  assert_ms (pierre_spawner_get_interval_ms (target), 48);
  g_assert_cmpuint (pierre_spawner_get_emit_limit (target), ==, 3);

  advance (100);
  g_assert_cmpfloat (pierre_spawner_get_interval_ms (target), ==, 0);
  g_assert_cmpuint (pierre_spawner_get_emit_limit (target), ==, 10);
}

static void
animate_back (GObject *target)
{
  pierre_timeline_animate (root, target, "interval-ms", 0, 100);
}

static void
test_an_animation_takes_over_from_the_last (void)
{
  g_autoptr (PierreSpawner) target = pierre_spawner_new (0);

  note_signal (pierre_timeline_animate (root, G_OBJECT (target), "interval-ms", 1000, 100), "ended",
               "never");
  advance (10);
  on (pierre_timeline_animate (root, G_OBJECT (target), "interval-ms", 200, 20), "ended",
      animate_back, target);
  advance (10);
  assert_ms (pierre_spawner_get_interval_ms (target), 150);
  advance (35);
  assert_ms (pierre_spawner_get_interval_ms (target), 150);
  advance (500);
  g_assert_cmpfloat (pierre_spawner_get_interval_ms (target), ==, 0);

  pierre_timeline_animate (root, G_OBJECT (target), "interval-ms", 7, 0);
  advance (0);
  g_assert_cmpfloat (pierre_spawner_get_interval_ms (target), ==, 7);
}

static void
test_an_animation_ends_with_its_object (void)
{
  gpointer target = pierre_spawner_new (0);
  PierreTween *tween = pierre_timeline_animate (root, target, "jitter", 0.5, 100);

  assert_critical ("*animate*“active”*",
                   g_assert_null (pierre_timeline_animate (root, target, "active", 1, 1)));
  assert_critical ("*animate*“elapsed-ms”*",
                   g_assert_null (pierre_timeline_animate (root, target, "elapsed-ms", 1, 1)));
  assert_critical ("*animate*“typo”*",
                   g_assert_null (pierre_timeline_animate (root, target, "typo", 1, 1)));
  assert_critical ("*animate*value_to*",
                   g_assert_null (pierre_timeline_animate (root, target, "jitter", NAN, 1)));

  pierre_timeline_animate (root, target, "interval-ms", 50, 100);
  g_object_add_weak_pointer (G_OBJECT (tween), (gpointer *) &tween);
  advance (10);
  assert_ms (pierre_spawner_get_jitter (target), 0.05);
  g_assert_finalize_object (target);
  g_assert_null (tween);
}

static void
test_an_animation_writes_last_unless_it_is_cancelled (void)
{
  g_autoptr (PierreSpawner) target = pierre_spawner_new (10);
  gpointer tween = pierre_timeline_animate (root, G_OBJECT (target), "interval-ms", 10, 100);

  on (tween, "notify::parent-timeline", note_now, (gpointer) "unseen");
  pierre_timeline_animate (root, G_OBJECT (target), "interval-ms", 10, 100);
  pierre_spawner_set_interval_ms (target, 77);
  advance (100);
  g_assert_cmpfloat (pierre_spawner_get_interval_ms (target), ==, 10);
  assert_notes ("");

  tween = pierre_timeline_animate (root, G_OBJECT (target), "interval-ms", 20, 100);
  on (tween, "notify::value", pierre_member_cancel, tween);
  advance (50);
  g_assert_cmpfloat (pierre_spawner_get_interval_ms (target), ==, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_tree_test ("/tween/easings-have-their-usual-values", test_easings_have_their_usual_values);
  add_tree_test ("/tween/it-ends-exactly", test_it_ends_exactly);
  add_tree_test ("/tween/the-frame-value-is-smooth-in-slow-motion",
                 test_the_frame_value_is_smooth_in_slow_motion);
  add_tree_test ("/tween/animate-sets-a-property-within-its-range",
                 test_animate_sets_a_property_within_its_range);
  add_tree_test ("/tween/an-animation-takes-over-from-the-last",
                 test_an_animation_takes_over_from_the_last);
  add_tree_test ("/tween/an-animation-ends-with-its-object",
                 test_an_animation_ends_with_its_object);
  add_tree_test ("/tween/an-animation-writes-last-unless-it-is-cancelled",
                 test_an_animation_writes_last_unless_it_is_cancelled);

  return g_test_run ();
}

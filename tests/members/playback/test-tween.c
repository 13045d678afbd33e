/* SPDX-License-Identifier: MIT */

#include "dot.h"
#include "member-tree.h"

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
  for (guint easing = 0; easing <= PIERRE_EASING_EASE_IN_OUT; easing++)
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

static void
test_later_easings_have_their_usual_values (void)
{
  /* At 0.3 of the way. Those of CSS were found by bisection, in exact fractions. */
  static const double values[] = { 0.0081,   0.7599,   0.0648,   0.00243, 0.83193,
                                   0.03888,  0.046061, 0.714143, 0.1,     0.513315,
                                   0.129577, 0.445186, 0.187396 };

  g_assert_cmpuint (G_N_ELEMENTS (values), ==,
                    PIERRE_EASING_EASE_IN_OUT - PIERRE_EASING_IN_OUT_BOUNCE);

  for (guint easing = PIERRE_EASING_IN_QUART; easing <= PIERRE_EASING_EASE_IN_OUT; easing++)
    {
      g_assert_cmpfloat_with_epsilon (ease (easing, 0.3), values[easing - PIERRE_EASING_IN_QUART],
                                      1e-6);
      g_assert_cmpfloat_with_epsilon (ease (easing, 1e-9), 0, 1e-4);
      g_assert_cmpfloat_with_epsilon (ease (easing, 1 - 1e-9), 1, 1e-4);

      for (guint i = 0; i < 1000; i++)
        g_assert_cmpfloat (ease (easing, i / 1000.0), <, ease (easing, (i + 1) / 1000.0));
    }
}

static void
test_a_curve_can_be_read_alone (void)
{
  for (guint easing = 0; easing <= PIERRE_EASING_EASE_IN_OUT; easing++)
    {
      g_assert_cmpfloat (pierre_easing_ease (easing, 0.3), ==, ease (easing, 0.3));
      g_assert_cmpfloat (pierre_easing_ease (easing, -2), ==, 0);
      g_assert_cmpfloat (pierre_easing_ease (easing, 1), ==, 1);
    }

  assert_critical ("*easing_ease*fraction*", pierre_easing_ease (PIERRE_EASING_EASE, NAN));
  assert_critical ("*easing_ease*easing is 35*", pierre_easing_ease (35, 0));
}

/* GTK 3 has a type of that name, which is made of doubles. This program has no GTK 4. */
static void
test_a_colour_that_is_not_gtk_4_s_is_refused (void)
{
  GType type =
      g_boxed_type_register_static ("GdkRGBA", (GBoxedCopyFunc) g_rc_box_acquire, g_rc_box_release);
  g_autoptr (GObject) object = g_object_new (
      g_type_register_static_simple (G_TYPE_OBJECT, "TestSwatch", sizeof (GObjectClass), NULL,
                                     sizeof (GObject), NULL, 0),
      NULL);
  GValue value = G_VALUE_INIT;

  G_OBJECT_GET_CLASS (object)->get_property = (gpointer) abort;
  G_OBJECT_GET_CLASS (object)->set_property = (gpointer) abort;
  g_object_class_install_property (
      G_OBJECT_GET_CLASS (object), 1,
      g_param_spec_boxed ("colour", NULL, NULL, type, G_PARAM_READWRITE));
  g_value_set_static_boxed (g_value_init (&value, type), ((double[]){ 1, 1, 1, 1 }));
  assert_critical ("*“colour”*GTK 4*",
                   pierre_timeline_animate_value (root, object, "colour", &value, 1));
}

static void
note_dot (TestDot *dot)
{
  note ("%g,%g", dot->x, dot->y);
}

static void
test_handlers_find_the_values_of_their_position (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();
  gpointer tween = pierre_timeline_animate (root, G_OBJECT (dot), "x", 100, 100);

  g_object_bind_property (tween, "frame-value", dot, "y", G_BINDING_DEFAULT);
  pierre_playback_set_repeat_mode (tween, PIERRE_REPEAT_MODE_LOOP);
  pierre_playback_set_repeat_count (tween, 2);
  pierre_playback_add_marker (tween, "m", 30);
  on (tween, "marker", note_dot, dot);
  on (tween, "ended", note_dot, dot);
  note_notifications (tween);
  advance (150);
  assert_notes ("frame-value 30,30 frame-value 0,0 ends-reached frame-value 30,30 "
                "position-ms value frame-value fraction frame-position-ms");
  g_signal_handlers_disconnect_by_func (tween, note_dot, dot);
  on (tween, "ended", note_dot, dot);
  advance (50);
  assert_notes (
      "frame-value 100,100 finished ends-reached position-ms value fraction frame-position-ms");
}

static void
note_x (TestDot *dot)
{
  note ("%g", dot->x);
}

static void
test_in_steps_every_tick_reads_the_same (void)
{
  for (guint frame_ms = 7; frame_ms <= 25; frame_ms += 18)
    {
      g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
      g_autoptr (TestDot) dot = test_dot_new ();
      gpointer tween = pierre_timeline_animate (add_group (pierre_game_loop_get_timeline (loop), 1),
                                                G_OBJECT (dot), "x", 100, 100);

      pierre_playback_set_in_steps (tween, TRUE);
      on (loop, "tick", note_x, dot);
      pierre_game_loop_advance (loop, frame_ms);
      g_assert_cmpfloat (pierre_playback_get_frame_position_ms (tween), ==,
                         pierre_playback_get_position_ms (tween));

      for (guint passed_ms = frame_ms; passed_ms < 120; passed_ms += frame_ms)
        pierre_game_loop_advance (loop, frame_ms);

      assert_notes ("0 10 20 30 40 50 60 70 80 90 100 100");
    }
}

/* Frames that nobody listens to notify nothing, which must not hide a later change. */
static void
test_a_late_listener_hears_every_property (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();
  gpointer tween = pierre_timeline_animate (root, G_OBJECT (dot), "x", 100, 100);

  advance (10);
  note_notifications (tween);
  pierre_playback_restart (tween);
  assert_notes ("position-ms value frame-value fraction frame-position-ms");
  advance (10);
  assert_notes ("position-ms value frame-value fraction frame-position-ms");
  advance (0);
}

/* The frame that first finds a listener notifies just as any other does. */
static void
test_so_does_one_that_comes_between_two_frames (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();
  gpointer tween = pierre_timeline_animate (root, G_OBJECT (dot), "x", 100, 100);

  advance (10);
  note_notifications (tween);
  advance (10);
  assert_notes ("position-ms value frame-value fraction frame-position-ms");
}

static void
test_a_wait_ends_when_the_property_is_lost (void)
{
  TestDot *dot = test_dot_new ();

  for (guint i = 0; i < 2; i++)
    pierre_playback_wait_async (
        (gpointer) pierre_timeline_animate (root, G_OBJECT (dot), "x", 1, 100), NULL, note_wait,
        NULL);

  assert_after_idle ("cancelled");
  g_assert_finalize_object (dot);
  assert_after_idle ("cancelled");
}

/* Resuming in any order, and handlers that add and cancel, must leave nobody out of a frame. */
static void
test_every_tween_is_shown_in_order (void)
{
  g_autoptr (GPtrArray) dots = g_ptr_array_new_with_free_func (g_object_unref);
  gpointer tweens[200];

  for (guint i = 0; i < G_N_ELEMENTS (tweens); i++)
    {
      g_ptr_array_add (dots, test_dot_new ());
      tweens[i] = pierre_timeline_animate (root, dots->pdata[i], "x", 100, 100);
      pause_member (tweens[i]);
    }

  advance (10);

  for (guint i = G_N_ELEMENTS (tweens); i > 0; i--)
    resume_member (tweens[i - 1]);

  note_signal (dots->pdata[7], "notify::x", "7");
  note_signal (dots->pdata[150], "notify::x", "150");

  for (guint i = 1; i < G_N_ELEMENTS (tweens); i += 2)
    if (i != 7)
      on (dots->pdata[0], "notify::x", pierre_member_cancel, tweens[i]);

  advance (10);
  assert_notes ("7 150");

  for (guint i = 0; i < G_N_ELEMENTS (tweens); i++)
    g_assert_cmpfloat (TEST_DOT (dots->pdata[i])->x, ==, i % 2 == 0 || i == 7 ? 10 : 0);
}

static void
test_it_writes_even_if_rounding_gives_the_same (void)
{
  g_autoptr (TestDot) dot = test_dot_new ();

  pierre_timeline_animate (root, G_OBJECT (dot), "level", 2, 1000);
  advance (100);
  dot->level = 9;
  advance (10);
  g_assert_cmpint (dot->level, ==, 0);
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
  add_tree_test ("/tween/later-easings-have-their-usual-values",
                 test_later_easings_have_their_usual_values);
  add_tree_test ("/tween/a-curve-can-be-read-alone", test_a_curve_can_be_read_alone);
  add_tree_test ("/tween/a-colour-that-is-not-gtk-4-s-is-refused",
                 test_a_colour_that_is_not_gtk_4_s_is_refused);
  add_tree_test ("/tween/handlers-find-the-values-of-their-position",
                 test_handlers_find_the_values_of_their_position);
  add_tree_test ("/tween/in-steps-every-tick-reads-the-same",
                 test_in_steps_every_tick_reads_the_same);
  add_tree_test ("/tween/a-late-listener-hears-every-property",
                 test_a_late_listener_hears_every_property);
  add_tree_test ("/tween/so-does-one-that-comes-between-two-frames",
                 test_so_does_one_that_comes_between_two_frames);
  add_tree_test ("/tween/a-wait-ends-when-the-property-is-lost",
                 test_a_wait_ends_when_the_property_is_lost);
  add_tree_test ("/tween/every-tween-is-shown-in-order", test_every_tween_is_shown_in_order);
  add_tree_test ("/tween/it-writes-even-if-rounding-gives-the-same",
                 test_it_writes_even_if_rounding_gives_the_same);

  return g_test_run ();
}

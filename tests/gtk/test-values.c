/* SPDX-License-Identifier: MIT */

/* Colours, points, sizes and rectangles. */

#include <graphene-gobject.h>
#include <gtk/gtk.h>

#include "samples.h"

G_DECLARE_FINAL_TYPE (TestShape, test_shape, TEST, SHAPE, GObject)

static const char *const names[] = { NULL, "colour", "point", "point3d", "size", "rect", "vector" };

/* Each of its properties is NULL at first. */
struct _TestShape
{
  GObject parent_instance;

  GValue values[G_N_ELEMENTS (names)];
};

G_DEFINE_FINAL_TYPE (TestShape, test_shape, G_TYPE_OBJECT)

static PierreTimeline *timeline;
static GObject *shape;

static void
test_shape_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  if (G_IS_VALUE (&TEST_SHAPE (object)->values[prop_id]))
    g_value_copy (&TEST_SHAPE (object)->values[prop_id], value);
}

static void
test_shape_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  GValue *own = &TEST_SHAPE (object)->values[prop_id];

  g_value_unset (own);
  g_value_copy (value, g_value_init (own, pspec->value_type));
}

static void
test_shape_finalize (GObject *object)
{
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_value_unset (&TEST_SHAPE (object)->values[i]);

  G_OBJECT_CLASS (test_shape_parent_class)->finalize (object);
}

static void
test_shape_class_init (TestShapeClass *klass)
{
  const GType types[] = { 0,
                          GDK_TYPE_RGBA,
                          GRAPHENE_TYPE_POINT,
                          graphene_point3d_get_type (),
                          GRAPHENE_TYPE_SIZE,
                          GRAPHENE_TYPE_RECT,
                          GRAPHENE_TYPE_VEC4 };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = test_shape_get_property;
  object_class->set_property = test_shape_set_property;
  object_class->finalize = test_shape_finalize;

  for (guint i = 1; i < G_N_ELEMENTS (names); i++)
    g_object_class_install_property (
        object_class, i, g_param_spec_boxed (names[i], NULL, NULL, types[i], G_PARAM_READWRITE));
}

static void
test_shape_init (TestShape *self)
{
}

#define FLOATS(...) ((const float[4]){ __VA_ARGS__ })

static void
set (const char *name, const float *floats)
{
  g_object_set (shape, name, floats, NULL);
}

/* It lasts until the next call. */
static const GValue *
wrap (const char *name, const float *floats)
{
  static GValue value;

  g_value_unset (&value);
  g_value_init (&value,
                g_object_class_find_property (G_OBJECT_GET_CLASS (shape), name)->value_type);
  g_value_set_static_boxed (&value, floats);

  return &value;
}

static gpointer
animate (const char *name, const float *to)
{
  return pierre_timeline_animate_value (timeline, shape, name, wrap (name, to), 100);
}

static const float *
peek (const char *name)
{
  guint index = 1;

  while (!g_str_equal (names[index], name))
    index++;

  return g_value_get_boxed (&TEST_SHAPE (shape)->values[index]);
}

static void
note_after (double ms, const char *name, guint length)
{
  pierre_timeline_advance (timeline, ms);

  for (guint i = 0; i < length; i++)
    note ("%.4g", peek (name)[i]);
}

static void
test_colours_mix_with_premultiplied_alpha (void)
{
  gpointer tween;

  set ("colour", FLOATS (0, 0, 0, 0));
  tween = animate ("colour", FLOATS (1, 1, 1, 1));
  note_after (50, "colour", 4);
  assert_notes ("1 1 1 0.5");
  g_assert_cmpfloat (pierre_tween_get_value (tween), ==, 0.5);

  set ("colour", FLOATS (1, 0, 0, 0.25));
  animate ("colour", FLOATS (0, 0, 1, 0.75));
  note_after (50, "colour", 4);
  assert_notes ("0.25 0 0.75 0.5");

  /* It ends exactly, even on what cannot be seen. */
  animate ("colour", FLOATS (0.1F, 0.2F, 0.3F, 0));
  note_after (50, "colour", 4);
  assert_notes ("0.25 0 0.75 0.25");
  pierre_timeline_advance (timeline, 50);
  g_assert_cmpmem (peek ("colour"), sizeof (GdkRGBA), FLOATS (0.1F, 0.2F, 0.3F, 0),
                   sizeof (GdkRGBA));
}

static void
test_colours_stay_in_range (void)
{
  for (guint easing = 0; easing <= PIERRE_EASING_EASE_IN_OUT; easing++)
    {
      set ("colour", FLOATS (0, 1, 0.5, easing % 2));
      pierre_tween_set_easing (animate ("colour", FLOATS (1, 0, 2, easing % 3 / 2.0F)), easing);

      for (guint i = 0; i < 400; i++)
        {
          pierre_timeline_advance (timeline, 0.25);
          g_assert_true (peek ("colour")[i % 4] >= 0 && peek ("colour")[i % 4] <= 1);
        }
    }
}

static void
test_each_type_of_graphene_moves (void)
{
  static const guint lengths[] = { [2] = 2, 3, 2, 4 };

  for (guint i = 2; i < G_N_ELEMENTS (lengths); i++)
    {
      set (names[i], FLOATS (0, 10, 20, 30));
      animate (names[i], FLOATS (-100, 110, 220, 330));
      note_after (25, names[i], lengths[i]);
    }

  assert_notes ("-25 35 -25 35 70 -25 35 -25 35 70 105");
}

static void
test_any_number_will_do_for_any_other (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (10);
  GValue whole = G_VALUE_INIT, real = G_VALUE_INIT;
  gpointer tween;

  g_value_set_int (g_value_init (&whole, G_TYPE_INT), 30);
  g_value_set_float (g_value_init (&real, G_TYPE_FLOAT), 8);
  tween = pierre_timeline_animate_value (timeline, G_OBJECT (spawner), "interval-ms", &whole, 100);
  pierre_tween_sequence_append_value (pierre_timeline_sequence (timeline), G_OBJECT (spawner),
                                      "emit-limit", &real, 100, PIERRE_EASING_LINEAR);
  pierre_timeline_advance (timeline, 25);
  assert_ms (pierre_tween_get_value (tween), 0.25);
  assert_ms (pierre_spawner_get_interval_ms (spawner), 15);
  g_assert_cmpuint (pierre_spawner_get_emit_limit (spawner), ==, 2);
  assert_ms (pierre_spring_get_velocity (
                 pierre_timeline_spring (timeline, G_OBJECT (spawner), "interval-ms", 0)),
             200);
}

static void
test_null_jumps_to_the_value (void)
{
  g_autoptr (PierrePlayback) sequence =
      g_object_ref (PIERRE_PLAYBACK (pierre_timeline_sequence (timeline)));

  animate ("point", FLOATS (3, 4));
  g_assert_cmpfloat (peek ("point")[1], ==, 4);

  pierre_tween_sequence_insert_value (PIERRE_TWEEN_SEQUENCE (sequence), 10, shape, "size",
                                      wrap ("size", FLOATS (5, 6)), 100, PIERRE_EASING_LINEAR);
  note_after (20, "size", 2);
  assert_notes ("5 6");
  pierre_playback_restart (sequence);
  g_assert_null (peek ("size"));
}

static void
turn_back (void)
{
  animate ("point", FLOATS (0, 0));
}

static void
stop_shape (void)
{
  pierre_stop_animating (shape, "point");
}

static void
test_they_are_taken_over_at_that_instant (void)
{
  for (guint way = 0; way < 2; way++)
    {
      set ("point", FLOATS (0, 0));
      animate ("point", FLOATS (100, -100));
      on (pierre_timeline_after (timeline, 60), "timeout", way == 0 ? turn_back : stop_shape, NULL);
      pierre_timeline_advance (timeline, 10);
      note_after (100, "point", 2);
    }

  assert_notes ("30 -30 60 -60");
}

static void
build (void)
{
  gpointer sequence = named (pierre_timeline_sequence (timeline), "sequence");

  pierre_tween_sequence_append_value (sequence, shape, "size", wrap ("size", FLOATS (10, 20)), 100,
                                      PIERRE_EASING_LINEAR);
  pierre_tween_sequence_append_value (sequence, shape, "size", wrap ("size", FLOATS (30, 0)), 100,
                                      PIERRE_EASING_LINEAR);
  pierre_tween_sequence_join_value (sequence, shape, "point", wrap ("point", FLOATS (1, 1)), 100,
                                    PIERRE_EASING_LINEAR);
  named (animate ("colour", FLOATS (1, 0, 0, 1)), "tween");
}

static void
test_a_sequence_chains_them_and_a_save_keeps_their_starts (void)
{
  g_autoptr (GVariant) state = NULL;

  set ("colour", FLOATS (0, 1, 0, 1));
  set ("size", FLOATS (2, 4));
  build ();
  note_after (25, "size", 2);
  state = save_any (timeline);

  pierre_timeline_clear (timeline);
  set ("colour", FLOATS (0, 0, 0, 0));
  set ("size", NULL);
  set ("point", FLOATS (0, 0));
  build ();
  g_assert_true (restore_any (timeline, state, NULL));
  note_after (25, "colour", 4);
  note_after (0, "size", 2);
  note_after (100, "size", 2);
  note_after (0, "point", 2);
  assert_notes ("4 8 0.5 0.5 0 1 6 12 20 10 0.5 0.5");
}

static void
test_a_saved_blend_must_be_of_its_type (void)
{
  g_autoptr (GVariant) state = read_state_file ("tween-blend-2.txt");

  assert_restore_fails (animate ("point", FLOATS (1, 1)), state, PIERRE_STATE_ERROR_OUT_OF_RANGE,
                        "*blend*");
  g_assert_true (restore_any (animate ("colour", FLOATS (0, 0, 0, 0)), state, NULL));
  note_after (0, "colour", 4);
  assert_notes ("0.5 0 0.5 1");
}

/* Gives one order to the point, and the same to the "value-to" of @twin. */
static void
give_random_order (GObject *twin)
{
  gpointer sequence = pierre_timeline_lookup (timeline, "sequence");
  float to = (float) g_test_rand_int_range (-100, 100);
  double start_ms = g_test_rand_double_range (0, 500);
  PierreEasing easing = g_test_rand_int_range (0, PIERRE_EASING_EASE_IN_OUT + 1);
  g_autoptr (GVariant) state = NULL;

  switch (g_test_rand_int_range (0, 5))
    {
    case 0:
      pierre_tween_set_easing (animate ("point", FLOATS (to, -to)), easing);
      pierre_tween_set_easing (pierre_timeline_animate (timeline, twin, "value-to", to, 100),
                               easing);
      break;
    case 1:
      pierre_tween_sequence_insert_value (sequence, start_ms, shape, "point",
                                          wrap ("point", FLOATS (to, -to)), 80, easing);
      pierre_tween_sequence_insert (sequence, start_ms, twin, "value-to", to, 80, easing);
      break;
    case 2:
      pierre_playback_set_position_ms (sequence, start_ms);
      break;
    case 3:
      stop_shape ();
      pierre_stop_animating (twin, NULL);
      break;
    default:
      state = save_any (sequence);
      g_assert_true (restore_any (sequence, state, NULL));
    }
}

static void
test_a_point_moves_as_a_number_does_whatever_the_orders (void)
{
  for (guint round = 0; round < short_or_long (200, 10000); round++)
    {
      g_autoptr (PierreTween) twin = pierre_tween_new (0, 0, 1);

      set ("point", FLOATS (0, 0));
      named (pierre_timeline_sequence (timeline), "sequence");
      on (pierre_timeline_every (timeline, 37), "emit", give_random_order, twin);

      for (guint i = 0; i < 40; i++)
        {
          pierre_timeline_advance (timeline, g_test_rand_double_range (0, 100));
          g_assert_cmpfloat_with_epsilon (peek ("point")[0], pierre_tween_get_value_to (twin),
                                          1e-3);
          g_assert_cmpfloat (peek ("point")[1], ==, -peek ("point")[0]);
        }

      pierre_timeline_clear (timeline);
    }
}

static void
test_what_is_refused (void)
{
  gpointer sequence = pierre_timeline_sequence (timeline);
  GValue text = G_VALUE_INIT;

  g_value_init (&text, G_TYPE_STRING);
  assert_critical ("*animate_value*“vector”*", g_assert_null (animate ("vector", FLOATS (0))));
  assert_critical ("*animate_value*NULL*“point”*", g_assert_null (animate ("point", NULL)));
  assert_critical ("*animate_value*value_to is*",
                   g_assert_null (animate ("point", FLOATS (0, NAN))));
  assert_critical (
      "*animate_value*GrapheneSize*“point”*GraphenePoint",
      pierre_timeline_animate_value (timeline, shape, "point", wrap ("size", FLOATS (0)), 1));
  assert_critical ("*join_value*gchararray*“speed”*",
                   pierre_tween_sequence_join_value (sequence, sequence, "speed", &text, 1, 0));
  assert_critical ("*animate:*“colour”*_value*",
                   pierre_timeline_animate (timeline, shape, "colour", 1, 1));
  assert_critical ("*spring:*“point”*", pierre_timeline_spring (timeline, shape, "point", 1));

  set ("size", FLOATS (1, INFINITY));
  assert_critical ("*append_value*size is*",
                   pierre_tween_sequence_append_value (sequence, shape, "size",
                                                       wrap ("size", FLOATS (0)), 1, 0));
  g_assert_cmpfloat (pierre_playback_get_duration_ms (sequence), ==, 0);
}

static void
run_with_shape (gconstpointer test)
{
  timeline = pierre_timeline_new (NULL);
  shape = g_object_new (test_shape_get_type (), NULL);
  ((GTestFunc) test) ();
  g_assert_finalize_object (shape);
  g_assert_finalize_object (timeline);
}

#define add_test(path, test) g_test_add_data_func (path, (gconstpointer) (test), run_with_shape)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/values/colours-mix-with-premultiplied-alpha",
            test_colours_mix_with_premultiplied_alpha);
  add_test ("/values/colours-stay-in-range", test_colours_stay_in_range);
  add_test ("/values/each-type-of-graphene-moves", test_each_type_of_graphene_moves);
  add_test ("/values/any-number-will-do-for-any-other", test_any_number_will_do_for_any_other);
  add_test ("/values/null-jumps-to-the-value", test_null_jumps_to_the_value);
  add_test ("/values/they-are-taken-over-at-that-instant",
            test_they_are_taken_over_at_that_instant);
  add_test ("/values/a-sequence-chains-them-and-a-save-keeps-their-starts",
            test_a_sequence_chains_them_and_a_save_keeps_their_starts);
  add_test ("/values/a-saved-blend-must-be-of-its-type", test_a_saved_blend_must_be_of_its_type);
  add_test ("/values/a-point-moves-as-a-number-does-whatever-the-orders",
            test_a_point_moves_as_a_number_does_whatever_the_orders);
  add_test ("/values/what-is-refused", test_what_is_refused);

  return g_test_run ();
}

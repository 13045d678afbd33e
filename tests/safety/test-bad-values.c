/* SPDX-License-Identifier: MIT */

#include "support.h"

#define MAX_MS PIERRE_MAX_DURATION_MS
#define DENORMAL 5e-324

static const double values[] = { NAN, INFINITY, -INFINITY, -1, -0.0, 0, DENORMAL, 1e300, -1e300 };

typedef struct
{
  GType (*get_type) (void);
  const char *property;
  void (*set) (gpointer object, double value);
  double min;
  double max;
} Number;

#define NUMBER(prefix, name, min, max)                                                    \
  {                                                                                       \
    prefix##_get_type, #name, (void (*) (gpointer, double)) prefix##_set_##name, min, max \
  }

static const Number numbers[] = {
  NUMBER (pierre_fixed_interval_tick_source, interval_ms, 0.001, MAX_MS),
  NUMBER (pierre_fixed_accumulator_tick_source, fixed_dt_ms, 0.001, MAX_MS),
  NUMBER (pierre_spawner, interval_ms, 0, MAX_MS),
  NUMBER (pierre_spawner, ramp_to_ms, 0, MAX_MS),
  NUMBER (pierre_spawner, ramp_duration_ms, 0, MAX_MS),
  NUMBER (pierre_spawner, jitter, 0, 0x1.fffffffffffffp-1),
  NUMBER (pierre_spawner, remaining_ms, -MAX_MS, MAX_MS),
  NUMBER (pierre_timer, duration_ms, 0, MAX_MS),
  NUMBER (pierre_timer, remaining_ms, 0, MAX_MS),
  NUMBER (pierre_game_loop, fixed_dt_ms, 0.001, MAX_MS),
  NUMBER (pierre_game_loop, time_scale, 0, 1000),
};

static double
get_double (gpointer object, const char *property)
{
  double value;

  g_object_get (object, property, &value, NULL);

  return value;
}

/* The largest delta brings something out of any object that works, and in good time. */
static void
assert_working (gpointer object)
{
  guint count = 0;

  if (PIERRE_IS_SPAWNER (object))
    count = pierre_spawner_tick (object, MAX_MS);
  else if (PIERRE_IS_TIMER (object))
    count = pierre_timer_tick (object, MAX_MS);
  else if (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (object))
    count = pierre_fixed_accumulator_tick_source_advance (object, MAX_MS);
  else if (PIERRE_IS_GAME_LOOP (object))
    count =
        pierre_game_loop_advance (object, MAX_MS) + (get_double (object, "time-scale") < 1e-300);
  else
    {
      pierre_tick_source_start (object);
      count = has_timeout (NULL);
      pierre_tick_source_stop (object);
    }

  g_assert_cmpuint (count, >, 0);
}

static void
try_number (const Number *number, double value)
{
  g_autoptr (GObject) object = g_object_new (number->get_type (), NULL);
  g_autofree char *pattern =
      g_strdup_printf ("*_set_%s: %s is *", number->property, number->property);
  double before = get_double (object, number->property);

  if (value >= number->min && value <= number->max)
    {
      number->set (object, value);
      g_assert_cmpfloat_with_epsilon (get_double (object, number->property), value, 1e-18);
    }
  else
    {
      assert_critical (pattern, number->set (object, value));

      g_assert_cmpfloat (get_double (object, number->property), ==, before);
    }

  assert_working (object);
}

/* GObject checks the range first. Its complaint became a critical in GLib 2.76. */
static void
try_property (const Number *number, double value)
{
  GLogLevelFlags level =
      glib_check_version (2, 76, 0) == NULL ? G_LOG_LEVEL_CRITICAL : G_LOG_LEVEL_WARNING;
  gboolean valid = value >= number->min && value <= number->max;
  g_autoptr (GObject) object = g_object_new (number->get_type (), NULL);
  double before = get_double (object, number->property);

  if (!valid)
    g_test_expect_message ("GLib-GObject", level, "*out of range*");

  g_object_set (object, number->property, value, NULL);
  g_test_assert_expected_messages ();
  assert_ms (get_double (object, number->property), valid ? value : before);
  assert_working (object);
}

static void
test_setters (void)
{
  for (const Number *number = numbers; number < numbers + G_N_ELEMENTS (numbers); number++)
    {
      for (guint i = 0; i < G_N_ELEMENTS (values); i++)
        {
          try_number (number, values[i]);
          try_property (number, values[i]);
        }

      try_number (number, number->min);
      try_number (number, number->max);
      try_number (number, nextafter (number->min, -INFINITY));
      try_number (number, nextafter (number->max, INFINITY));
    }
}

static void
test_whole_numbers (void)
{
  g_autoptr (PierreFixedAccumulatorTickSource) source =
      pierre_fixed_accumulator_tick_source_new (1);
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 1);
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (1);
  g_autoptr (PierreTimer) timer = pierre_timer_new (1, PIERRE_TIMER_MODE_ONCE);

  assert_critical ("*max_steps_per_frame is 0*",
                   pierre_fixed_accumulator_tick_source_set_max_steps_per_frame (source, 0));
  assert_critical ("*max_steps_per_frame is 0*",
                   pierre_game_loop_set_max_steps_per_frame (loop, 0));
  assert_critical ("*gate_mode is 3*", pierre_spawner_set_gate_mode (spawner, 3));
  assert_critical ("*mode is 3*", pierre_timer_set_mode (timer, 3));
  assert_critical ("*kind*", pierre_tick_source_emit_tick (PIERRE_TICK_SOURCE (source), 3, 1));

  g_assert_cmpuint (pierre_fixed_accumulator_tick_source_advance (source, 100), ==, 8);
  g_assert_cmpuint (pierre_game_loop_advance (loop, 100), ==, 8);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 5), ==, 5);
  g_assert_cmpuint (pierre_timer_tick (timer, 5), ==, 1);
}

static void
assert_default (gpointer object, const char *property, double expected)
{
  g_assert_cmpfloat (get_double (object, property), ==, expected);
  assert_working (object);
  g_assert_finalize_object (object);
}

static void
test_constructors (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      double value = values[i];

      assert_critical (
          "*interval_ms*",
          assert_default (pierre_fixed_interval_tick_source_new (value), "interval-ms", FRAME_MS));
      assert_critical ("*fixed_dt_ms*",
                       assert_default (pierre_fixed_accumulator_tick_source_new (value),
                                       "fixed-dt-ms", FRAME_MS));
      assert_critical ("*fixed_dt_ms*", assert_default (pierre_game_loop_new (NULL, value),
                                                        "fixed-dt-ms", FRAME_MS));

      if (value >= 0 && value <= MAX_MS)
        {
          guint timeouts = 0;

          count_signal (pierre_timeline_after (timeline, value), "timeout", &timeouts);
          pierre_timeline_every (timeline, value);
          pierre_timeline_advance (timeline, MAX_MS);
          g_assert_cmpuint (timeouts, ==, 1);
          continue;
        }

      assert_critical ("*interval_ms*",
                       assert_default (pierre_spawner_new (value), "interval-ms", 1000));
      assert_critical (
          "*duration_ms*",
          assert_default (pierre_timer_new (value, PIERRE_TIMER_MODE_ONCE), "duration-ms", 1000));
      assert_critical ("*after: ms is*", g_assert_null (pierre_timeline_after (timeline, value)));
      assert_critical ("*every: ms is*", g_assert_null (pierre_timeline_every (timeline, value)));
    }
}

/* Each feeds a delta to a new object, and returns how much time it took in, or -1 if it shows that
 * it ignored the delta. */

static double
feed_source (double delta_ms)
{
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_autoptr (GPtrArray) ticks = keep_ticks (source, "tick");

  emit_frame (source, delta_ms);

  return pierre_tick_source_get_tick_number (source) == 0 ? sum_deltas (ticks) : -1;
}

static double
feed_accumulator (double delta_ms)
{
  g_autoptr (PierreFixedAccumulatorTickSource) source =
      pierre_fixed_accumulator_tick_source_new (1);
  guint steps = pierre_fixed_accumulator_tick_source_advance (source, delta_ms);

  return steps + get_double (source, "alpha") + get_double (source, "dropped-ms");
}

static double
feed_spawner (double delta_ms)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (0);

  return pierre_spawner_tick (spawner, delta_ms) == 1 ? get_double (spawner, "elapsed-ms") : -1;
}

static double
feed_timer (double delta_ms)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (MAX_MS, PIERRE_TIMER_MODE_ONCE);

  pierre_timer_tick (timer, delta_ms);

  return MAX_MS - get_double (timer, "remaining-ms");
}

static double
feed_timeline (double delta_ms)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  PierreSpawner *spawner = pierre_timeline_every (timeline, 0);

  pierre_timeline_advance (timeline, delta_ms);

  return pierre_spawner_get_emit_count (spawner) == 1 ? get_double (timeline, "now-ms") : -1;
}

static double
feed_loop (double delta_ms)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 1);
  g_autoptr (GPtrArray) frames = keep_ticks (loop, "frame");

  pierre_game_loop_advance (loop, delta_ms);

  return frames->len == 1 ? get_double (loop, "game-time-ms") + get_double (loop, "dropped-ms")
                          : -1;
}

static void
test_deltas (void)
{
  static const struct
  {
    const char *function;
    double (*feed) (double delta_ms);
    double ignored;
  } sinks[] = {
    { "pierre_tick_source_emit_tick", feed_source, -1 },
    { "pierre_fixed_accumulator_tick_source_advance", feed_accumulator, 0 },
    { "pierre_spawner_tick", feed_spawner, -1 },
    { "pierre_timer_tick", feed_timer, 0 },
    { "pierre_timeline_advance", feed_timeline, -1 },
    { "pierre_game_loop_advance", feed_loop, -1 },
  };

  for (guint s = 0; s < G_N_ELEMENTS (sinks); s++)
    for (guint i = 0; i < G_N_ELEMENTS (values); i++)
      {
        double value = values[i];
        g_autofree char *pattern = g_strdup_printf ("%s: * of %g,*", sinks[s].function, value);

        if (!isfinite (value))
          assert_critical (pattern, assert_ms (sinks[s].feed (value), sinks[s].ignored));
        else
          assert_ms (sinks[s].feed (value), value < 0 ? sinks[s].ignored : MIN (value, MAX_MS));
      }
}

static double
provide (const double *value)
{
  return *value;
}

static void
test_providers (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autoptr (PierreSpawner) spawner = pierre_spawner_new (1);
      double value = values[i];
      guint emits = value == DENORMAL ? 10000 : value > 0 ? 0 : 1;

      on (spawner, "next-interval", provide, &value);
      g_assert_cmpuint (pierre_spawner_tick (spawner, 16), ==, emits);
      g_assert_cmpuint (pierre_spawner_tick (spawner, 16), ==, emits);
      assert_ms (pierre_spawner_get_remaining_ms (spawner), value == DENORMAL ? -32
                                                            : value > 0       ? MAX_MS - 32
                                                                              : 0);

      value = 10;
      pierre_spawner_reset (spawner);
      g_assert_cmpuint (pierre_spawner_tick (spawner, 20), ==, 2);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/bad-values/setters", test_setters);
  g_test_add_func ("/bad-values/whole-numbers", test_whole_numbers);
  g_test_add_func ("/bad-values/constructors", test_constructors);
  g_test_add_func ("/bad-values/deltas", test_deltas);
  g_test_add_func ("/bad-values/providers", test_providers);

  return g_test_run ();
}

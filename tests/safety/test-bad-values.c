/* SPDX-License-Identifier: MIT */

#include "fake-clock.h"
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
  NUMBER (pierre_timer, notify_every_ms, 0, MAX_MS),
  NUMBER (pierre_real_time_loop, slack_ms, 0, 60000),
  NUMBER (pierre_game_loop, fixed_dt_ms, 0.001, MAX_MS),
  NUMBER (pierre_game_loop, time_scale, 0, 1000),
  NUMBER (pierre_game_loop, step_budget_ms, 0, MAX_MS),
  NUMBER (pierre_wall_clock_tick_source, interval_ms, 1, 24 * 3600 * 1000),
  NUMBER (pierre_spawner, first_interval_ms, -1, MAX_MS),
  NUMBER (pierre_timeline, time_scale, 0, 1000),
  NUMBER (pierre_playback, duration_ms, 0, MAX_MS),
  NUMBER (pierre_playback, speed, -1e6, 1e6),
  { pierre_tween_sequence_get_type, "duration_ms",
    (void (*) (gpointer, double)) pierre_playback_set_duration_ms, 0, MAX_MS },
  NUMBER (pierre_tween, value_from, -G_MAXDOUBLE, G_MAXDOUBLE),
  NUMBER (pierre_tween, value_to, -G_MAXDOUBLE, G_MAXDOUBLE),
  NUMBER (pierre_spring, value_to, -1e100, 1e100),
  NUMBER (pierre_spring, response_ms, 1, 1e6),
  NUMBER (pierre_spring, damping_ratio, 0.01, 100),
  NUMBER (pierre_spring, velocity, -1e100, 1e100),
  NUMBER (pierre_spring, value, -1e100, 1e100),
};

static double
get_double (gpointer object, const char *property)
{
  double value;

  g_object_get (object, property, &value, NULL);

  return value;
}

static guint
count_ends (PierrePlayback *playback)
{
  guint ends = 0;

  count_signal (playback, "ended", &ends);
  pierre_playback_tick (playback, MAX_MS);

  return ends + (fabs (pierre_playback_get_speed (playback)) < 1e-300);
}

static guint
count_timeouts (PierreTimeline *timeline)
{
  guint timeouts = 0;

  count_signal (pierre_timeline_after (timeline, 1), "timeout", &timeouts);
  pierre_timeline_advance (timeline, MAX_MS);

  return timeouts + (pierre_timeline_get_time_scale (timeline) < 1e-300);
}

static guint
count_wall_clock_ticks (PierreTickSource *source)
{
  guint ticks = 0;

  count_signal (source, "tick", &ticks);
  on (source, "tick", pierre_tick_source_stop, source);
  pierre_tick_source_start (source);

  while (ticks == 0)
    g_main_context_iteration (NULL, TRUE);

  return ticks;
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
  else if (PIERRE_IS_PLAYBACK (object))
    count = count_ends (object);
  else if (PIERRE_IS_TIMELINE (object))
    count = count_timeouts (object);
  else if (PIERRE_IS_WALL_CLOCK_TICK_SOURCE (object))
    count = count_wall_clock_ticks (object);
  else if (PIERRE_IS_FIXED_ACCUMULATOR_TICK_SOURCE (object))
    count = pierre_fixed_accumulator_tick_source_advance (object, MAX_MS);
  else if (PIERRE_IS_GAME_LOOP (object))
    count =
        pierre_game_loop_advance (object, MAX_MS) + (get_double (object, "time-scale") < 1e-300);
  else
    {
      if (PIERRE_IS_REAL_TIME_LOOP (object))
        pierre_timeline_after (pierre_real_time_loop_get_timeline (object), MAX_MS);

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

/* A position is clamped, so only what is not finite is refused. */
static void
test_positions (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autoptr (PierrePlayback) playback = pierre_playback_new (100);
      double value = values[i];

      pierre_playback_set_position_ms (playback, 30);

      if (isfinite (value))
        pierre_playback_set_position_ms (playback, value);
      else
        assert_critical ("*position_ms is *", pierre_playback_set_position_ms (playback, value));

      assert_ms (pierre_playback_get_position_ms (playback),
                 isfinite (value) ? CLAMP (value, 0, 100) : 30);
      assert_working (playback);
    }
}

/* Below 0, only -1 has a meaning. */
static void
test_first_intervals (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (10);

  assert_critical ("*first_interval_ms is -0.5*",
                   pierre_spawner_set_first_interval_ms (spawner, -0.5));
  assert_critical ("*first_interval_ms is -0.5*",
                   g_object_set (spawner, "first-interval-ms", -0.5, NULL));
  g_assert_cmpfloat (pierre_spawner_get_first_interval_ms (spawner), ==, -1);
}

static void
test_enumerations (void)
{
  g_autoptr (PierreFixedIntervalTickSource) source = pierre_fixed_interval_tick_source_new (1);
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (1);
  g_autoptr (PierreTween) tween = pierre_tween_new (0, 1, 10);

  note_notifications (source);
  note_notifications (spawner);
  note_notifications (tween);

  assert_critical ("*missed_mode is 4*",
                   pierre_fixed_interval_tick_source_set_missed_mode (source, 4));
  assert_critical ("*missed_mode is 4*", pierre_spawner_set_missed_mode (spawner, 4));
  assert_critical ("*repeat_mode is 3*",
                   pierre_playback_set_repeat_mode (PIERRE_PLAYBACK (tween), 3));
  assert_critical ("*easing is 35*", pierre_tween_set_easing (tween, 35));
  assert_critical ("*easing is *", pierre_tween_set_easing (tween, -1));
  assert_notes ("");

  g_assert_cmpuint (pierre_spawner_tick (spawner, 5), ==, 5);
  pierre_playback_tick (PIERRE_PLAYBACK (tween), 5);
  assert_ms (pierre_tween_get_value (tween), 0.5);
  g_free (take_notes ());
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

/* With nothing to hear them, the passes of a skip take no time. */
static void
test_the_largest_repeat_count (void)
{
  for (guint mode = PIERRE_REPEAT_MODE_LOOP; mode <= PIERRE_REPEAT_MODE_ALTERNATE; mode++)
    {
      g_autoptr (PierrePlayback) playback =
          g_object_new (PIERRE_TYPE_PLAYBACK, "repeat-mode", mode, "repeat-count", G_MAXUINT, NULL);

      pierre_playback_skip (playback);
      g_assert_true (pierre_playback_get_finished (playback));
      g_assert_cmpuint (pierre_playback_get_ends_reached (playback), ==, G_MAXUINT);
      g_assert_cmpfloat (pierre_playback_get_fraction (playback), ==, 1);

      pierre_playback_set_position_ms (playback, 0);
      g_assert_cmpuint (count_ends (playback), ==, 1);
      g_assert_cmpuint (pierre_playback_get_ends_reached (playback), ==, G_MAXUINT);
    }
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

      assert_critical ("*interval_ms*", assert_default (pierre_wall_clock_tick_source_new (value),
                                                        "interval-ms", 1000));

      if (!isfinite (value))
        {
          assert_critical ("*value_from*",
                           assert_default (pierre_tween_new (value, 5, 10), "value-from", 0));
          assert_critical ("*value_to*",
                           assert_default (pierre_tween_new (5, value, 10), "value-to", 1));
        }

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
      assert_critical ("*duration_ms*",
                       assert_default (pierre_playback_new (value), "duration-ms", 1000));
      assert_critical ("*duration_ms*",
                       assert_default (pierre_tween_new (0, 1, value), "duration-ms", 1000));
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

static double
feed_run_for (double delta_ms)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, MAX_MS / 4);
  g_autoptr (GPtrArray) frames = keep_ticks (loop, "frame");

  pierre_game_loop_run_for (loop, delta_ms);

  return frames->len == 1 ? get_double (loop, "game-time-ms") : -1;
}

static double
feed_playback (double delta_ms)
{
  g_autoptr (PierrePlayback) playback = pierre_playback_new (MAX_MS);

  pierre_playback_tick (playback, delta_ms);

  return get_double (playback, "position-ms");
}

static double
feed_timer_set (double delta_ms)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();

  pierre_timer_set_start_repeating (set, 1, 0);
  pierre_timer_set_start (set, 2, MAX_MS);

  return pierre_timer_set_tick (set, delta_ms) > 0
             ? MAX_MS - pierre_timer_set_get_remaining_ms (set, 2)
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
    { "pierre_game_loop_run_for", feed_run_for, -1 },
    { "pierre_playback_tick", feed_playback, 0 },
    { "pierre_timer_set_tick", feed_timer_set, -1 },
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

/* The product of the scales is far beyond what a time can hold, one way or the other. */
static void
try_deepest_tree (double time_scale)
{
  g_autoptr (PierreTimeline) root = pierre_timeline_new (NULL);
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  g_autoptr (PierrePlayback) playback = g_object_new (PIERRE_TYPE_PLAYBACK, "speed", 1e6, NULL);
  g_autoptr (GVariant) state = NULL;
  PierreTimeline *group = root;
  guint calls = 0;

  for (guint depth = 0; depth < 64; depth++)
    {
      group = pierre_timeline_group (group);
      g_object_set (group, "time-scale", time_scale, "member-name", "group", NULL);
    }

  pierre_member_set_member_name (PIERRE_MEMBER (set), "set");
  pierre_member_set_member_name (PIERRE_MEMBER (playback), "playback");
  pierre_timeline_add (group, PIERRE_MEMBER (set));
  pierre_timeline_add (group, PIERRE_MEMBER (playback));
  pierre_timer_set_start (set, 1, MAX_MS);
  count_signal (set, "due", &calls);
  count_signal (playback, "ended", &calls);
  count_signal (pierre_timeline_after (group, MAX_MS), "timeout", &calls);

  pierre_timeline_advance (root, 1);
  pierre_timeline_advance (root, MAX_MS);
  g_assert_cmpuint (calls, ==, time_scale > 1 ? 3 : 0);

  state = pierre_member_save_state (PIERRE_MEMBER (root));
  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (root), state, NULL));
}

static void
test_extreme_scales (void)
{
  try_deepest_tree (1000);
  try_deepest_tree (0.001);
  try_deepest_tree (DENORMAL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  g_test_add_func ("/bad-values/setters", test_setters);
  g_test_add_func ("/bad-values/positions", test_positions);
  g_test_add_func ("/bad-values/first-intervals", test_first_intervals);
  g_test_add_func ("/bad-values/enumerations", test_enumerations);
  g_test_add_func ("/bad-values/extreme-scales", test_extreme_scales);
  g_test_add_func ("/bad-values/whole-numbers", test_whole_numbers);
  g_test_add_func ("/bad-values/the-largest-repeat-count", test_the_largest_repeat_count);
  g_test_add_func ("/bad-values/constructors", test_constructors);
  g_test_add_func ("/bad-values/deltas", test_deltas);
  g_test_add_func ("/bad-values/providers", test_providers);

  return g_test_run ();
}

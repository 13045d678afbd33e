/* SPDX-License-Identifier: MIT */

#include "smoothing.h"
#include "support.h"

#define N_SEEDS 20

static void
assert_share_at_most (double hertz, double noise_ms, gboolean whole_ms, double limit)
{
  double plain = 0;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GArray) deltas = make_deltas (hertz, noise_ms, whole_ms, seed);

      g_assert_cmpfloat (measure_irregular_share (deltas, TRUE), <=, limit);
      plain += measure_irregular_share (deltas, FALSE) / N_SEEDS;
    }

  g_assert_cmpfloat (plain, >, 0.01);
}

static void
assert_no_worse (GArray *deltas)
{
  g_assert_cmpfloat (measure_irregular_share (deltas, TRUE), <=,
                     measure_irregular_share (deltas, FALSE));
  g_array_unref (deltas);
}

static void
test_x11_wall_clock (void)
{
  g_autoptr (GArray) deltas = read_trace ("x11-wall-clock");

  g_assert_cmpfloat (measure_irregular_share (deltas, FALSE), >, 0.5);
  g_assert_cmpfloat (measure_irregular_share (deltas, TRUE), ==, 0);
}

static void
test_noisy_60_hertz (void)
{
  assert_share_at_most (60, 2, FALSE, 0);
}

static void
test_whole_milliseconds (void)
{
  assert_share_at_most (60, 0, TRUE, 0);
}

static void
test_noisy_120_hertz (void)
{
  assert_share_at_most (120, 1, FALSE, 0);
}

static void
test_noisy_ntsc_rate (void)
{
  assert_share_at_most (59.94, 1, FALSE, 0.0011);
}

static void
test_other_rates_are_no_worse (void)
{
  assert_no_worse (read_trace ("wayland-40hz-frame-time"));
  assert_no_worse (read_trace ("wayland-58hz-frame-time"));
  assert_no_worse (read_trace ("x11-frame-time"));
  assert_no_worse (make_deltas (144, 0, FALSE, 0));

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    assert_no_worse (make_deltas (144, 1, FALSE, seed));
}

static void
test_a_missed_frame_is_the_only_irregular_one (void)
{
  g_autoptr (GArray) deltas = make_deltas (60, 1, FALSE, 1);

  g_array_index (deltas, double, 100) += FRAME_MS;
  g_assert_cmpfloat (measure_irregular_share (deltas, TRUE), ==, 1.0 / deltas->len);
}

static void
test_it_stays_near_and_never_runs_backwards (void)
{
  static const double periods[] = { FRAME_MS,     1000 / 59.0, 1000 / 61.0, 1000 / 120.0,
                                    1000 / 144.0, 1000 / 30.0, 0.3,         100 };
  g_autoptr (PierreFixedAccumulatorTickSource) source =
      g_object_new (PIERRE_TYPE_FIXED_ACCUMULATOR_TICK_SOURCE, "max-steps-per-frame", 100, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double period_ms = 0, fed_ms = 0, last_position = 0;
  guint steps = 0;

  for (guint i = 0; i < 100000; i++)
    {
      gboolean smoothing = i % 5000 < 4900;
      double delta_ms, position;

      if (i % 200 == 0)
        period_ms = periods[g_rand_int_range (rand, 0, G_N_ELEMENTS (periods))];

      delta_ms = i % 97 == 0 ? g_rand_int_range (rand, 0, 4) * 7.0
                             : period_ms * g_rand_double_range (rand, 0.8, 1.2);
      fed_ms += delta_ms;
      pierre_fixed_accumulator_tick_source_set_smoothing (source, smoothing);
      steps += pierre_fixed_accumulator_tick_source_advance (source, delta_ms);
      position = steps + pierre_fixed_accumulator_tick_source_get_alpha (source);

      g_assert_cmpfloat (position, >=, last_position);
      g_assert_cmpfloat_with_epsilon (position, fed_ms / FRAME_MS, i % 5000 == 4999 ? 1e-6 : 0.25);
      last_position = position;
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/smoothing/x11-wall-clock", test_x11_wall_clock);
  g_test_add_func ("/smoothing/noisy-60-hertz", test_noisy_60_hertz);
  g_test_add_func ("/smoothing/whole-milliseconds", test_whole_milliseconds);
  g_test_add_func ("/smoothing/noisy-120-hertz", test_noisy_120_hertz);
  g_test_add_func ("/smoothing/noisy-ntsc-rate", test_noisy_ntsc_rate);
  g_test_add_func ("/smoothing/other-rates-are-no-worse", test_other_rates_are_no_worse);
  g_test_add_func ("/smoothing/a-missed-frame-is-the-only-irregular-one",
                   test_a_missed_frame_is_the_only_irregular_one);
  g_test_add_func ("/smoothing/it-stays-near-and-never-runs-backwards",
                   test_it_stays_near_and_never_runs_backwards);

  return g_test_run ();
}

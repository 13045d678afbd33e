/* SPDX-License-Identifier: MIT */

#include "gtk/pierre-gtk-pacer-private.h"
#include "support.h"

#define SECONDS 100

/* Shows the pacer every frame of a display, each off its time by up to @jitter_us. Returns the
 * number of ticks. */
static guint
count_ticks (double max_fps, double display_hz, int jitter_us)
{
  PierreGtkPacer pacer = { .max_fps = max_fps };
  gint64 first_us = 0, last_us = 0;
  double total_ms = 0;
  guint ticks = 0;

  for (guint frame = 0; frame < SECONDS * display_hz; frame++)
    {
      gint64 frame_us = G_USEC_PER_SEC + (gint64) (frame * 1e6 / display_hz) +
                        g_test_rand_int_range (-jitter_us, jitter_us + 1);

      if ((double) frame_us < pierre_gtk_pacer_get_due_us (&pacer))
        continue;

      total_ms += pierre_gtk_pacer_take_tick (&pacer, frame_us, (gint64) (1e6 / display_hz));
      first_us = ticks++ == 0 ? frame_us : first_us;
      last_us = frame_us;
    }

  g_assert_cmpfloat_with_epsilon (total_ms, (double) (last_us - first_us) / 1000, 1e-6);

  return ticks;
}

static const double displays_hz[] = { 30, 60, 75, 120, 144, 240 };

static void
test_a_cap_holds_on_any_display (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (displays_hz); i++)
    for (guint max_fps = 1; max_fps < displays_hz[i]; max_fps++)
      g_assert_cmpfloat_with_epsilon (count_ticks (max_fps, displays_hz[i], 500), max_fps * SECONDS,
                                      3);
}

static void
test_a_cap_from_the_display_rate_up_costs_no_frame (void)
{
  const double factors[] = { 1, 1.001, 1.02, 1.5, 2, 1e300 };

  for (guint i = 0; i < G_N_ELEMENTS (displays_hz); i++)
    for (guint j = 0; j < G_N_ELEMENTS (factors); j++)
      g_assert_cmpfloat (count_ticks (displays_hz[i] * factors[j], displays_hz[i], 1000), ==,
                         displays_hz[i] * SECONDS);
}

/* Returns how many of the gaps between ticks are not @n frames. GDK tells a display's refresh
 * interval in whole microseconds. */
static guint
count_uneven_gaps (double max_fps, double display_hz, guint n)
{
  PierreGtkPacer pacer = { .max_fps = max_fps };
  guint last = 0, uneven = 0;

  for (guint frame = 0; frame < SECONDS * display_hz; frame++)
    {
      gint64 frame_us =
          G_USEC_PER_SEC + (gint64) (frame * 1e6 / display_hz) + g_test_rand_int_range (-900, 901);

      if ((double) frame_us < pierre_gtk_pacer_get_due_us (&pacer))
        continue;

      pierre_gtk_pacer_take_tick (&pacer, frame_us, (gint64) (1e6 / display_hz));
      uneven += frame > 0 && frame - last != n;
      last = frame;
    }

  g_assert_cmpfloat (last + n + 1, >, SECONDS * display_hz);

  return uneven;
}

static void
test_a_cap_near_a_fraction_takes_every_nth_frame (void)
{
  const double rates_hz[] = { 59.94, 60, 119.88, 143.86, 165, 240 };
  const double factors[] = { 0.995, 0.999, 1, 1.001, 1.005 };

  for (guint i = 0; i < G_N_ELEMENTS (rates_hz); i++)
    for (guint j = 0; j < G_N_ELEMENTS (factors); j++)
      for (guint n = 2; rates_hz[i] / n * factors[j] >= 20; n++)
        g_assert_cmpuint (count_uneven_gaps (rates_hz[i] / n * factors[j], rates_hz[i], n), ==, 0);

  g_assert_cmpuint (count_uneven_gaps (60, 119.88, 2), ==, 0);
  g_assert_cmpuint (count_uneven_gaps (20, 59.94, 3), ==, 0);
}

static void
test_any_other_cap_keeps_its_own_rate (void)
{
  const double caps[] = { 59.6, 60.3, 15, 19.95, 119.5 };

  for (guint i = 0; i < G_N_ELEMENTS (caps); i++)
    g_assert_cmpfloat_with_epsilon (count_ticks (caps[i], 119.88, 500), caps[i] * SECONDS, 1.5);
}

static void
test_a_slow_display_brings_no_short_gap (void)
{
  PierreGtkPacer pacer = { .max_fps = 30 };

  for (gint64 frame = 0; frame < 1000; frame++)
    {
      gboolean due = (double) frame * 17100 >= pierre_gtk_pacer_get_due_us (&pacer);

      g_assert_cmpint (due, ==, frame % 2 == 0);

      if (due)
        pierre_gtk_pacer_take_tick (&pacer, frame * 17100, 16667);
    }
}

/* GDK says 60 Hz when it does not know. */
static void
test_a_cap_holds_if_the_refresh_rate_is_misreported (void)
{
  PierreGtkPacer pacer = { .max_fps = 30 };
  guint ticks = 0;

  for (gint64 frame_us = 0; frame_us < SECONDS * G_TIME_SPAN_SECOND; frame_us += 6944)
    if ((double) frame_us >= pierre_gtk_pacer_get_due_us (&pacer))
      {
        pierre_gtk_pacer_take_tick (&pacer, frame_us, 16667);
        ticks++;
      }

  g_assert_cmpfloat_with_epsilon (ticks, 30 * SECONDS, 0.01 * 30 * SECONDS);
}

static void
test_no_burst_follows_a_stall (void)
{
  PierreGtkPacer pacer = { .max_fps = 5 };

  pierre_gtk_pacer_take_tick (&pacer, 1000000, 16667);
  assert_ms (pierre_gtk_pacer_take_tick (&pacer, 1990000, 16667), 990);
  g_assert_cmpfloat (pierre_gtk_pacer_get_due_us (&pacer), ==, 2182000);
}

static void
test_a_minimum_delta_is_never_cut_short (void)
{
  PierreGtkPacer pacer = { .max_fps = 5 };

  pierre_gtk_pacer_take_tick (&pacer, 1000000, 16667);
  pierre_gtk_pacer_start (&pacer);
  pierre_gtk_pacer_set_min_delta_ms (&pacer, 600.0001, 5000000);
  g_assert_cmpfloat (pierre_gtk_pacer_get_due_us (&pacer), ==, 5600001);
  assert_ms (pierre_gtk_pacer_take_tick (&pacer, 5600001, 16667), 600.001);
}

static void
test_a_clock_that_is_behind_counts_nothing_twice (void)
{
  PierreGtkPacer pacer = { 0 };

  pierre_gtk_pacer_take_tick (&pacer, 1000000, 16667);
  assert_ms (pierre_gtk_pacer_take_tick (&pacer, 995000, 16667), 0);
  assert_ms (pierre_gtk_pacer_take_tick (&pacer, 1010000, 16667), 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pacer/a-cap-holds-on-any-display", test_a_cap_holds_on_any_display);
  g_test_add_func ("/pacer/a-cap-from-the-display-rate-up-costs-no-frame",
                   test_a_cap_from_the_display_rate_up_costs_no_frame);
  g_test_add_func ("/pacer/a-cap-near-a-fraction-takes-every-nth-frame",
                   test_a_cap_near_a_fraction_takes_every_nth_frame);
  g_test_add_func ("/pacer/any-other-cap-keeps-its-own-rate",
                   test_any_other_cap_keeps_its_own_rate);
  g_test_add_func ("/pacer/a-slow-display-brings-no-short-gap",
                   test_a_slow_display_brings_no_short_gap);
  g_test_add_func ("/pacer/a-cap-holds-if-the-refresh-rate-is-misreported",
                   test_a_cap_holds_if_the_refresh_rate_is_misreported);
  g_test_add_func ("/pacer/no-burst-follows-a-stall", test_no_burst_follows_a_stall);
  g_test_add_func ("/pacer/a-minimum-delta-is-never-cut-short",
                   test_a_minimum_delta_is_never_cut_short);
  g_test_add_func ("/pacer/a-clock-that-is-behind-counts-nothing-twice",
                   test_a_clock_that_is_behind_counts_nothing_twice);

  return g_test_run ();
}

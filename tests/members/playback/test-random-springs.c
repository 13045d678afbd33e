/* SPDX-License-Identifier: MIT */

/* Springs against a numerical integration of their equation, which shares no formula with them. */

#include "dot-tests.h"

#define ROUNDS short_or_long (200, 10000)

typedef struct
{
  double x, v; /* the velocity is by the millisecond */
  double to, omega, zeta;
} Model;

static double
accelerate (const Model *m, double x, double v)
{
  return -m->omega * m->omega * (x - m->to) - 2 * m->zeta * m->omega * v;
}

static double
get_longest_step_ms (const Model *m)
{
  return 0.03 / (m->omega * MAX (1, 2 * m->zeta));
}

/* By the classic method of Runge and Kutta. */
static void
integrate (Model *m, double ms)
{
  guint count = (guint) ceil (ms / get_longest_step_ms (m));

  for (guint i = 0; i < count; i++)
    {
      double h = ms / count;
      double v1 = m->v, a1 = accelerate (m, m->x, v1);
      double v2 = m->v + h / 2 * a1, a2 = accelerate (m, m->x + h / 2 * v1, v2);
      double v3 = m->v + h / 2 * a2, a3 = accelerate (m, m->x + h / 2 * v2, v3);
      double v4 = m->v + h * a3, a4 = accelerate (m, m->x + h * v3, v4);

      m->x += h / 6 * (v1 + 2 * v2 + 2 * v3 + v4);
      m->v += h / 6 * (a1 + 2 * a2 + 2 * a3 + a4);
    }
}

static double
draw_damping_ratio (void)
{
  double near = pow (10, -g_test_rand_int_range (1, 16));
  const double ratios[] = { g_test_rand_double_range (0.01, 1), 1 - near, 1, 1 + near,
                            g_test_rand_double_range (1, 8) };

  return ratios[g_test_rand_int_range (0, G_N_ELEMENTS (ratios))];
}

static void
build (void)
{
  named (spring ("x", 1), "spring");
}

static void
change (Model *m)
{
  gpointer moving = pierre_timeline_lookup (root, "spring");
  double number = g_test_rand_double_range (-100, 100);

  switch (g_test_rand_int_range (0, 10))
    {
    case 0:
      named (spring ("x", m->to = number), "spring");
      break;
    case 1:
      pierre_spring_set_value (moving, m->x = number);
      break;
    case 2:
      pierre_spring_set_velocity (moving, 1000 * (m->v = number / 50));
      break;
    case 3:
      pierre_spring_set_damping_ratio (moving, m->zeta = draw_damping_ratio ());
      break;
    case 4:
      pierre_spring_set_response_ms (moving, 700 + 6 * number);
      m->omega = 2 * G_PI / (700 + 6 * number);
      break;
    case 5:
      move_house (build);
      break;
    default:
      break;
    }
}

static void
test_it_obeys_its_equation (void)
{
  for (guint round = 0; round < ROUNDS; round++)
    {
      Model m = { dot->x = 0, 0, 1, 2 * G_PI / 400, 1 };

      build ();

      for (guint i = 0; i < 100; i++)
        {
          double ms = g_test_rand_double_range (0, g_test_rand_bit () ? 3 : 60);
          gpointer moving;

          change (&m);
          moving = pierre_timeline_lookup (root, "spring");
          advance (ms);
          integrate (&m, ms);

          if (pierre_playback_get_finished (moving))
            break;

          g_assert_cmpfloat_with_epsilon (dot->x, m.x, 1e-4);
          g_assert_cmpfloat_with_epsilon (pierre_spring_get_velocity (moving), 1000 * m.v, 1e-2);
        }

      pierre_timeline_clear (root);
    }
}

/* The farthest that it gets from its rest in the next @ms. */
static double
find_farthest (Model *m, double ms)
{
  guint count = (guint) ceil (ms / get_longest_step_ms (m));
  double farthest = fabs (m->x - m->to);

  for (guint i = 0; i < count; i++)
    {
      integrate (m, ms / count);
      farthest = MAX (farthest, fabs (m->x - m->to));
    }

  return farthest;
}

/* It ends neither early nor late. The duration goes by an upper bound on the distance, which leaves a
 * slow decay nine tenths of the limit, and a fast one a tenth that may be of the other sign. */
static void
assert_ends_at_rest (Model m)
{
  g_autoptr (PierrePlayback) moving =
      g_object_new (PIERRE_TYPE_SPRING, "value", m.x, "velocity", 1000 * m.v, "value-to", 0.0,
                    "damping-ratio", m.zeta, NULL);
  double duration_ms = pierre_playback_get_duration_ms (moving);
  double farthest = find_farthest (&m, duration_ms / 2);

  g_assert_cmpfloat (find_farthest (&m, duration_ms / 2), >, 0.8e-4 * farthest);
  g_assert_cmpfloat (find_farthest (&m, duration_ms), <, 1.05e-4 * farthest);
}

/* The bound is loosest for a spring that only just crosses its rest, and for one whose slow decay
 * starts near the limit. */
static void
test_it_ends_at_rest_where_the_bound_is_loosest (void)
{
  const double omega = 2 * G_PI / 400;

  assert_ends_at_rest ((Model){ 1, -1.17343 * omega, 0, omega, 1.003 });
  assert_ends_at_rest ((Model){ 1, -15.93888 * omega, 0, omega, 8 });
}

/* Some have just the velocity that leaves out their slow decay. */
static void
test_it_ends_once_it_stays_at_rest (void)
{
  for (guint round = 0; round < ROUNDS; round++)
    {
      Model m = { round % 7 == 0 ? 0 : g_test_rand_double_range (-100, 100),
                  round % 7 == 1 ? 0 : g_test_rand_double_range (-5, 5), 0, 2 * G_PI / 400,
                  draw_damping_ratio () };

      if (round % 7 == 2 && m.zeta >= 1)
        m.v = -m.x * m.omega * (m.zeta + sqrt (m.zeta * m.zeta - 1));

      assert_ends_at_rest (m);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_dot_test ("/random-springs/it-obeys-its-equation", test_it_obeys_its_equation);
  add_dot_test ("/random-springs/it-ends-once-it-stays-at-rest",
                test_it_ends_once_it_stays_at_rest);
  add_dot_test ("/random-springs/it-ends-at-rest-where-the-bound-is-loosest",
                test_it_ends_at_rest_where_the_bound_is_loosest);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* Random orders for two properties, each given from a timer. A script is played twice: in slices so
 * short that a jump would show, and in a few long advances, which must give the same values. */

#include "dot-tests.h"

#define N_ORDERS 12
#define N_CHECKS 8
#define CHECK_MS 250
#define SLICE_MS 0.25

/* No move is shorter than 50 ms, or goes beyond 100 either way but for a spring's overshoot. */
#define MAX_SPEED 10

static const char *const names[] = { "x", "y" };

typedef struct
{
  GRand *rand;
  gboolean replays; /* it gives old sequences new orders, which may jump to their positions */
  GPtrArray *sequences;
  double ends[2]; /* what the newest order for each property ends on */
} Script;

static double
get (guint property)
{
  return property == 0 ? dot->x : dot->y;
}

static void
add_clips (Script *self, gpointer sequence, guint property)
{
  double *ends = g_object_get_data (sequence, "ends");
  double start_ms = pierre_playback_get_duration_ms (sequence);

  for (int count = g_rand_int_range (self->rand, 1, 3); count > 0; count--)
    {
      start_ms += g_rand_boolean (self->rand) ? 0 : g_rand_double_range (self->rand, 0, 100);
      self->ends[property] = ends[property] = g_rand_double_range (self->rand, -100, 100);
      insert (sequence, start_ms, names[property], ends[property], 50);
      start_ms += 20;
    }
}

static void
begin_sequence (Script *self, guint property)
{
  gpointer sequence = pierre_timeline_sequence (root);

  g_object_set_data_full (sequence, "ends", g_memdup2 ((double[]){ NAN, NAN }, sizeof self->ends),
                          g_free);
  g_ptr_array_add (self->sequences, g_object_ref (sequence));
  add_clips (self, sequence, property);

  if (g_rand_boolean (self->rand))
    add_clips (self, sequence, !property);
}

static void
replay (Script *self, guint property)
{
  gpointer sequence =
      self->sequences->pdata[g_rand_int_range (self->rand, 0, (int) self->sequences->len)];
  const double *ends = g_object_get_data (sequence, "ends");

  if (g_rand_boolean (self->rand))
    {
      add_clips (self, sequence, property);
      return;
    }

  pierre_playback_set_position_ms (sequence, g_rand_double_range (self->rand, 0, 200));

  for (guint i = 0; i < 2; i++)
    self->ends[i] = isnan (ends[i]) ? self->ends[i] : ends[i];
}

static void
give_order (Script *self)
{
  guint property = g_rand_boolean (self->rand);
  double to = g_rand_double_range (self->rand, -100, 100);

  switch (g_rand_int_range (self->rand, 0, self->replays && self->sequences->len > 0 ? 7 : 5))
    {
    case 0:
      animate (names[property], self->ends[property] = to,
               g_rand_double_range (self->rand, 50, 300));
      break;
    case 1:
      spring (names[property], self->ends[property] = to);
      break;
    case 2:
      pierre_stop_animating (G_OBJECT (dot), names[property]);
      self->ends[property] = get (property);
      break;
    case 3:
    case 4:
      begin_sequence (self, property);
      break;
    default:
      replay (self, property);
    }
}

static void
play_script (guint32 seed, double slice_ms, double values[N_CHECKS][2])
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) sequences = g_ptr_array_new_with_free_func (g_object_unref);
  Script self = { rand, seed % 2 == 1, sequences };

  dot->x = dot->y = 0;

  for (guint i = 0; i < N_ORDERS; i++)
    on (pierre_timeline_after (root, g_rand_double_range (rand, 0, 1000)), "timeout", give_order,
        &self);

  for (guint check = 0; check < N_CHECKS; check++)
    for (guint slice = 0; slice < CHECK_MS / slice_ms; slice++)
      {
        double before[] = { dot->x, dot->y };

        advance (slice_ms);

        for (guint i = 0; i < 2; i++)
          {
            values[check][i] = get (i);
            g_assert_true (self.replays || fabs (get (i) - before[i]) <= MAX_SPEED * slice_ms);
          }
      }

  advance (10000);
  g_assert_cmpfloat (dot->x, ==, self.ends[0]);
  g_assert_cmpfloat (dot->y, ==, self.ends[1]);
  pierre_timeline_clear (root);
}

static void
test_the_newest_wins_with_no_jump (void)
{
  for (guint round = 0; round < short_or_long (200, 10000); round++)
    {
      guint32 seed = g_test_rand_int ();
      double sliced[N_CHECKS][2], whole[N_CHECKS][2];

      play_script (seed, SLICE_MS, sliced);
      play_script (seed, CHECK_MS, whole);

      for (guint i = 0; i < 2 * N_CHECKS; i++)
        g_assert_cmpfloat_with_epsilon (whole[i / 2][i % 2], sliced[i / 2][i % 2], 1e-6);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_dot_test ("/random-orders/the-newest-wins-with-no-jump", test_the_newest_wins_with_no_jump);

  return g_test_run ();
}

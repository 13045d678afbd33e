/* SPDX-License-Identifier: MIT */

#include "smoothing.h"

#include "support.h"

#define N_FRAMES 10000

/* A trace holds real frame deltas in microseconds, one to a line. */
GArray *
read_trace (const char *name)
{
  g_autofree char *file = g_strdup_printf ("traces/%s.txt", name);
  g_autofree char *text = read_data_file (file);
  g_auto (GStrv) lines = g_strsplit (g_strstrip (text), "\n", -1);
  GArray *deltas = g_array_new (FALSE, FALSE, sizeof (double));

  for (char **line = lines; *line != NULL; line++)
    {
      double delta_ms = g_ascii_strtod (*line, NULL) / 1000;

      g_array_append_val (deltas, delta_ms);
    }

  return deltas;
}

/* A steady display, seen through timestamps that are off by up to @noise_ms either way. */
GArray *
make_deltas (double hertz, double noise_ms, gboolean whole_ms, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  GArray *deltas = g_array_new (FALSE, FALSE, sizeof (double));
  double origin_ms = g_rand_double (rand);
  double last_ms = 0;

  for (guint i = 0; i <= N_FRAMES; i++)
    {
      double stamp_ms =
          origin_ms + i * 1000.0 / hertz + noise_ms * g_rand_double_range (rand, -1, 1);
      double delta_ms = (whole_ms ? floor (stamp_ms) : stamp_ms) - last_ms;

      last_ms += delta_ms;

      if (i > 0)
        g_array_append_val (deltas, delta_ms);
    }

  return deltas;
}

/* Feeds a 60 Hz accumulator. A frame is irregular if it does not bring the usual number of steps;
 * on a display of 90 Hz or more, if it and the frame before do not bring one between them. */
double
measure_irregular_share (GArray *deltas, gboolean smoothing)
{
  g_autoptr (PierreFixedAccumulatorTickSource) source =
      g_object_new (PIERRE_TYPE_FIXED_ACCUMULATOR_TICK_SOURCE, "smoothing", smoothing, NULL);
  double steps_per_frame = 0;
  guint irregular = 0, last_steps = 0;

  for (guint i = 0; i < deltas->len; i++)
    steps_per_frame += g_array_index (deltas, double, i) / FRAME_MS / deltas->len;

  for (guint i = 0; i < deltas->len; i++)
    {
      guint steps =
          pierre_fixed_accumulator_tick_source_advance (source, g_array_index (deltas, double, i));

      if (steps_per_frame > 2.0 / 3)
        irregular += steps != round (steps_per_frame);
      else
        irregular += i > 0 && steps + last_steps != 1;

      last_steps = steps;
    }

  return (double) irregular / deltas->len;
}

/* SPDX-License-Identifier: MIT */

/* The backdrop: stars that drift at three depths, and the edge of a planet. */

#include "meteors-sky.h"

#include <math.h>

#include "rules/meteors-world.h"

#define N_STARS 120
#define PLANET_RADIUS 1500
#define PLANET_HEIGHT 140

static void
snapshot_space (GtkSnapshot *snapshot)
{
  static const GskColorStop stops[] = {
    { 0, { 0.03F, 0.03F, 0.1F, 1 } },
    { 0.55F, { 0.09F, 0.06F, 0.22F, 1 } },
    { 1, { 0.22F, 0.11F, 0.36F, 1 } },
  };

  gtk_snapshot_append_linear_gradient (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, METEORS_WIDTH, METEORS_HEIGHT),
      &GRAPHENE_POINT_INIT (0, 0), &GRAPHENE_POINT_INIT (0, METEORS_HEIGHT), stops,
      G_N_ELEMENTS (stops));
}

static void
snapshot_stars (GtkSnapshot *snapshot, double time_ms)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_STARS; i++)
    {
      double nearness = 1 + i % 3;
      double x = g_rand_double_range (dice, 0, METEORS_WIDTH);
      double y = g_rand_double_range (dice, 0, METEORS_HEIGHT) + time_ms * nearness / 140;
      double size = 0.7 + nearness / 2.4;
      GdkRGBA color = { 0.85F, 0.88F, 1, (float) (0.14 + nearness / 5.5) };

      gtk_snapshot_append_color (snapshot, &color,
                                 &GRAPHENE_RECT_INIT (x, fmod (y, METEORS_HEIGHT), size, size));
    }
}

static void
snapshot_planet (GtkSnapshot *snapshot)
{
  static const GskColorStop stops[] = {
    { 0.88F, { 0.02F, 0.04F, 0.13F, 1 } }, { 0.927F, { 0.07F, 0.22F, 0.52F, 1 } },
    { 0.934F, { 0.55F, 0.82F, 1, 1 } },    { 0.94F, { 0.25F, 0.45F, 0.95F, 0.45F } },
    { 1, { 0.4F, 0.25F, 0.8F, 0 } },
  };
  double top = METEORS_HEIGHT - PLANET_HEIGHT;

  gtk_snapshot_append_radial_gradient (
      snapshot, &GRAPHENE_RECT_INIT (0, top, METEORS_WIDTH, PLANET_HEIGHT),
      &GRAPHENE_POINT_INIT (METEORS_WIDTH / 2, top + PLANET_RADIUS), PLANET_RADIUS, PLANET_RADIUS,
      0, 1, stops, G_N_ELEMENTS (stops));
}

void
meteors_snapshot_sky (GtkSnapshot *snapshot, double time_ms)
{
  snapshot_space (snapshot);
  snapshot_stars (snapshot, time_ms);
  snapshot_planet (snapshot);
}

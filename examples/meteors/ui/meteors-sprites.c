/* SPDX-License-Identifier: MIT */

/* The artwork. Each picture is painted in a square from (-1, -1) to (1, 1). */

#include "meteors-sprites.h"

#include <math.h>

#define SIZE 192
#define ROCK_CORNERS 10

static cairo_t *
begin_sprite (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SIZE, SIZE);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  cairo_scale (cr, SIZE / 2.0, SIZE / 2.0);
  cairo_translate (cr, 1, 1);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);

  return cr;
}

static GdkTexture *
end_sprite (cairo_t *cr)
{
  cairo_surface_t *surface = cairo_get_target (cr);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels = NULL;

  cairo_surface_flush (surface);
  pixels = g_bytes_new (cairo_image_surface_get_data (surface), stride * SIZE);
  cairo_destroy (cr);

  return gdk_memory_texture_new (SIZE, SIZE, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
set_color (cairo_t *cr, guint rgb, double brightness)
{
  cairo_set_source_rgb (cr, brightness * (rgb >> 16) / 255, brightness * (rgb >> 8 & 0xff) / 255,
                        brightness * (rgb & 0xff) / 255);
}

/* The stroke rounds the corners, and closes the seams between neighbors. */
static void
fill_polygon (cairo_t *cr, const graphene_point_t *corners, guint n_corners)
{
  for (guint i = 0; i < n_corners; i++)
    cairo_line_to (cr, corners[i].x, corners[i].y);

  cairo_close_path (cr);
  cairo_fill_preserve (cr);
  cairo_set_line_width (cr, 0.03);
  cairo_stroke (cr);
}

static GdkTexture *
paint_ship (void)
{
  static const struct
  {
    guint rgb;
    graphene_point_t corners[4];
  } parts[] = {
    { 0x3584e4, { { 0.1F, -0.3F }, { 0.86F, 0.42F }, { 0.86F, 0.72F }, { 0.1F, 0.5F } } },
    { 0xff7800, { { 0.76F, 0.3F }, { 0.86F, -0.08F }, { 0.94F, 0.8F }, { 0.76F, 0.7F } } },
    { 0xf6f5f4, { { 0, -0.96F }, { 0.33F, 0.1F }, { 0.26F, 0.68F }, { 0, 0.6F } } },
    { 0x1a5fb4, { { 0, -0.42F }, { 0.14F, 0.02F }, { 0.1F, 0.2F }, { 0, 0.24F } } },
  };
  cairo_t *cr = begin_sprite ();

  for (guint i = 0; i < 2 * G_N_ELEMENTS (parts); i++)
    {
      set_color (cr, parts[i / 2].rgb, i % 2 == 0 ? 0.78 : 1);
      fill_polygon (cr, parts[i / 2].corners, G_N_ELEMENTS (parts[i / 2].corners));
      cairo_scale (cr, -1, 1);
    }

  return end_sprite (cr);
}

static GdkTexture *
paint_rock (guint32 seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  guint rgb = seed % 2 == 0 ? 0xb5917a : 0xa5919b;
  graphene_point_t rim[ROCK_CORNERS];
  graphene_point_t top[ROCK_CORNERS];
  cairo_t *cr = begin_sprite ();

  for (guint i = 0; i < ROCK_CORNERS; i++)
    {
      double angle = 2 * G_PI * (i + g_rand_double_range (dice, -0.25, 0.25)) / ROCK_CORNERS;
      double outer = g_rand_double_range (dice, 0.8, 0.98);
      double inner = g_rand_double_range (dice, 0.5, 0.68);

      rim[i] = GRAPHENE_POINT_INIT (outer * cos (angle), outer * sin (angle));
      top[i] = GRAPHENE_POINT_INIT (inner * cos (angle), inner * sin (angle));
    }

  for (guint i = 0; i < ROCK_CORNERS; i++)
    {
      guint next = (i + 1) % ROCK_CORNERS;
      graphene_point_t facet[] = { rim[i], rim[next], top[next], top[i] };

      set_color (cr, rgb, 0.74 + 0.26 * rim[i].y + g_rand_double_range (dice, -0.06, 0.06));
      fill_polygon (cr, facet, G_N_ELEMENTS (facet));
    }

  set_color (cr, rgb, 0.84);
  fill_polygon (cr, top, ROCK_CORNERS);

  for (guint i = 0; i < ROCK_CORNERS - 1; i += 3)
    {
      set_color (cr, rgb, 0.62);
      cairo_arc (cr, top[i].x / 2, top[i].y / 2, g_rand_double_range (dice, 0.07, 0.18), 0,
                 2 * G_PI);
      cairo_fill (cr);
    }

  return end_sprite (cr);
}

/* Flames, one inside the other, that fade towards the top. */
static GdkTexture *
paint_tail (void)
{
  cairo_t *cr = begin_sprite ();

  for (int i = 0; i < 12; i++)
    {
      double width = 1 - i / 24.0;
      double tip = -1 + i / 16.0;
      cairo_pattern_t *heat = cairo_pattern_create_linear (0, tip, 0, 1);

      cairo_pattern_add_color_stop_rgba (heat, 0, 0.85, 0.1, 0.4, 0);
      cairo_pattern_add_color_stop_rgba (heat, 1, 1, 0.4 + i / 28.0, 0.1, 0.05 + i / 50.0);
      cairo_set_source (cr, heat);
      cairo_pattern_destroy (heat);

      cairo_move_to (cr, 0, tip);
      cairo_curve_to (cr, width / 2, tip + 0.5, width, 0.1, width, 0.5);
      cairo_curve_to (cr, width, 0.5 + width / 1.5, -width, 0.5 + width / 1.5, -width, 0.5);
      cairo_curve_to (cr, -width, 0.1, -width / 2, tip + 0.5, 0, tip);
      cairo_fill (cr);
    }

  return end_sprite (cr);
}

static GdkTexture *
paint_badge (guint rgb, const graphene_point_t *emblem, guint n_corners)
{
  cairo_t *cr = begin_sprite ();

  cairo_arc (cr, 0, 0, 0.9, 0, 2 * G_PI);
  set_color (cr, rgb, 0.4);
  cairo_fill_preserve (cr);
  set_color (cr, rgb, 1);
  cairo_set_line_width (cr, 0.14);
  cairo_stroke (cr);

  set_color (cr, 0xffffff, 1);
  fill_polygon (cr, emblem, n_corners);

  return end_sprite (cr);
}

void
meteors_sprites_init (MeteorsSprites *self)
{
  static const graphene_point_t shield[] = {
    { 0, -0.5F }, { 0.4F, -0.34F }, { 0.34F, 0.2F },
    { 0, 0.54F }, { -0.34F, 0.2F }, { -0.4F, -0.34F },
  };
  static const graphene_point_t hourglass[] = {
    { -0.34F, -0.46F },
    { 0.34F, -0.46F },
    { -0.34F, 0.46F },
    { 0.34F, 0.46F },
  };

  self->ship = paint_ship ();
  self->tail = paint_tail ();
  self->shield = paint_badge (0x57e389, shield, G_N_ELEMENTS (shield));
  self->slow_motion = paint_badge (0xdc8add, hourglass, G_N_ELEMENTS (hourglass));

  for (guint i = 0; i < METEORS_N_ROCKS; i++)
    self->rocks[i] = paint_rock (i);
}

void
meteors_sprites_clear (MeteorsSprites *self)
{
  g_clear_object (&self->ship);
  g_clear_object (&self->tail);
  g_clear_object (&self->shield);
  g_clear_object (&self->slow_motion);

  for (guint i = 0; i < METEORS_N_ROCKS; i++)
    g_clear_object (&self->rocks[i]);
}

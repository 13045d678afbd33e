/* SPDX-License-Identifier: MIT */

/* Draws a game. A frame seldom falls on a step, so each thing is drawn part of the way from its
 * previous position to its present one. The loop's alpha says how far. */

#include "meteors-view.h"

#include <math.h>

#include "meteors-sky.h"
#include "meteors-sprites.h"

#define DEGREES (180 / G_PI)

struct _MeteorsView
{
  GtkWidget parent_instance;

  MeteorsGame *game;
  MeteorsSprites sprites;
};

static const GdkRGBA laser_blue = { 0.4F, 0.8F, 1, 1 };
static const GdkRGBA ember_orange = { 1, 0.55F, 0.15F, 1 };
static const GdkRGBA ember_yellow = { 1, 0.9F, 0.45F, 1 };
static const GdkRGBA shield_green = { 0.34F, 0.89F, 0.54F, 1 };
static const GdkRGBA slow_purple = { 0.86F, 0.54F, 0.87F, 1 };
static const GdkRGBA impact_red = { 0.93F, 0.2F, 0.23F, 1 };
static const GdkRGBA white = { 1, 1, 1, 1 };

G_DEFINE_FINAL_TYPE (MeteorsView, meteors_view, GTK_TYPE_WIDGET)

static double
get_fade (MeteorsView *self, MeteorsFade which)
{
  return pierre_tween_get_frame_value (meteors_game_get_fade (self->game, which));
}

static GdkRGBA
fade (GdkRGBA color, double opacity)
{
  color.alpha = (float) CLAMP (opacity, 0, 1);

  return color;
}

static graphene_rect_t
around (double x, double y, double x_radius, double y_radius)
{
  return GRAPHENE_RECT_INIT (x - x_radius, y - y_radius, 2 * x_radius, 2 * y_radius);
}

static void
append_sprite (GtkSnapshot *snapshot, GdkTexture *sprite, graphene_rect_t bounds)
{
  gtk_snapshot_append_texture (snapshot, sprite, &bounds);
}

static void
append_color (GtkSnapshot *snapshot, GdkRGBA color, graphene_rect_t bounds)
{
  gtk_snapshot_append_color (snapshot, &color, &bounds);
}

static void
append_oval (GtkSnapshot *snapshot, const GskColorStop *stops, gsize n_stops, graphene_rect_t box)
{
  graphene_point_t center;

  graphene_rect_get_center (&box, &center);
  gtk_snapshot_append_radial_gradient (snapshot, &box, &center, box.size.width / 2,
                                       box.size.height / 2, 0, 1, stops, n_stops);
}

static void
append_glow (GtkSnapshot *snapshot, GdkRGBA color, graphene_rect_t bounds)
{
  GskColorStop stops[] = {
    { 0.12F, white },
    { 0.3F, color },
    { 0.55F, fade (color, 0.25) },
    { 1, fade (color, 0) },
  };

  append_oval (snapshot, stops, G_N_ELEMENTS (stops), bounds);
}

static void
snapshot_meteor (MeteorsView *self, GtkSnapshot *snapshot, const MeteorsThing *meteor, double y)
{
  double radius = meteor->radius;
  double heading = atan2 (-meteor->velocity.x, meteor->velocity.y) * DEGREES;
  double spin = (meteor->look >> 24) / 128.0 - 1;

  gtk_snapshot_rotate (snapshot, (float) heading);
  append_sprite (snapshot, self->sprites.tail,
                 around (0, -1.4 * radius, 1.35 * radius, 2.8 * radius));

  gtk_snapshot_rotate (snapshot, (float) (spin * y));
  append_sprite (snapshot, self->sprites.rocks[meteor->look % METEORS_N_ROCKS],
                 around (0, 0, 1.1 * radius, 1.1 * radius));
}

static void
snapshot_pickup (GtkSnapshot *snapshot, GdkTexture *sprite, GdkRGBA color, double radius)
{
  append_glow (snapshot, color, around (0, 0, 2.2 * radius, 2.2 * radius));
  append_sprite (snapshot, sprite, around (0, 0, radius, radius));
}

static void
snapshot_ship (MeteorsView *self, GtkSnapshot *snapshot, const MeteorsThing *ship, double time_ms)
{
  double shield = 5 * get_fade (self, METEORS_FADE_SHIELD);
  GskColorStop bubble[] = {
    { 0.5F, fade (shield_green, 0) },
    { 0.86F, fade (shield_green, MIN (shield, 0.25)) },
    { 0.92F, fade (shield_green, shield) },
    { 1, fade (shield_green, 0) },
  };

  gtk_snapshot_rotate (snapshot, (float) (24 * ship->velocity.x));
  append_glow (snapshot, ember_orange, around (0, 22, 13, 27 + 3 * sin (time_ms / 25)));
  append_sprite (snapshot, self->sprites.ship, around (0, 0, 29, 29));

  if (shield > 0)
    append_oval (snapshot, bubble, G_N_ELEMENTS (bubble), around (0, 0, 44, 44));
}

static void
snapshot_thing (MeteorsView *self, GtkSnapshot *snapshot, const MeteorsThing *thing, double time_ms)
{
  double alpha = pierre_game_loop_get_alpha (meteors_game_get_loop (self->game));
  double x = thing->previous.x + alpha * (thing->position.x - thing->previous.x);
  double y = thing->previous.y + alpha * (thing->position.y - thing->previous.y);
  double radius = thing->radius;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));

  switch (thing->kind)
    {
    case METEORS_KIND_METEOR:
      snapshot_meteor (self, snapshot, thing, y);
      break;
    case METEORS_KIND_BULLET:
      append_glow (snapshot, laser_blue, around (0, 0, 2.2 * radius, 7 * radius));
      break;
    case METEORS_KIND_SPARK:
      append_glow (snapshot, thing->look >> 31 ? ember_orange : ember_yellow,
                   around (0, 0, 1 + 2.5 * radius, 1 + 2.5 * radius));
      break;
    case METEORS_KIND_SHIELD:
      snapshot_pickup (snapshot, self->sprites.shield, shield_green, radius);
      break;
    case METEORS_KIND_SLOW_MOTION:
      snapshot_pickup (snapshot, self->sprites.slow_motion, slow_purple, radius);
      break;
    case METEORS_KIND_SHIP:
      snapshot_ship (self, snapshot, thing, time_ms);
      break;
    }

  gtk_snapshot_restore (snapshot);
}

static void
snapshot_gauge (GtkSnapshot *snapshot, GdkTexture *sprite, GdkRGBA color, double y, double share)
{
  if (share <= 0)
    return;

  append_sprite (snapshot, sprite, around (32, y, 11, 11));
  append_color (snapshot, fade (color, 0.2), GRAPHENE_RECT_INIT (50, y - 2, 100, 4));
  append_color (snapshot, color, GRAPHENE_RECT_INIT (50, y - 2, 100 * share, 4));
}

/* These go with the window's labels, so they keep their size when the field is scaled. */
static void
snapshot_gauges (MeteorsView *self, GtkSnapshot *snapshot)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self));

  if (meteors_game_is_over (self->game))
    return;

  for (guint i = 0; i < meteors_game_get_world (self->game)->lives; i++)
    append_sprite (snapshot, self->sprites.ship, around (width - 34 - 30.0 * i, 58, 12, 12));

  snapshot_gauge (snapshot, self->sprites.shield, shield_green, 100,
                  get_fade (self, METEORS_FADE_SHIELD));
  snapshot_gauge (snapshot, self->sprites.slow_motion, slow_purple, 128,
                  get_fade (self, METEORS_FADE_SLOW_MOTION));
}

static void
snapshot_game (MeteorsView *self, GtkSnapshot *snapshot)
{
  PierreGameLoop *loop = meteors_game_get_loop (self->game);
  const MeteorsWorld *world = meteors_game_get_world (self->game);
  double impact = get_fade (self, METEORS_FADE_IMPACT);
  double time_ms = pierre_game_loop_get_game_time_ms (loop) +
                   pierre_game_loop_get_alpha (loop) * METEORS_STEP_MS;

  meteors_snapshot_sky (snapshot, time_ms);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (10 * impact * sin (time_ms / 14), 0));

  for (guint i = 0; i < world->things->len; i++)
    snapshot_thing (self, snapshot, meteors_world_get_thing (world, i), time_ms);

  if (!meteors_game_is_over (self->game))
    snapshot_thing (self, snapshot, &world->ship, time_ms);

  gtk_snapshot_restore (snapshot);

  if (impact > 0)
    append_color (snapshot, fade (impact_red, impact / 4),
                  GRAPHENE_RECT_INIT (0, 0, METEORS_WIDTH, METEORS_HEIGHT));
}

static void
meteors_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MeteorsView *self = METEORS_VIEW (widget);

  if (self->game == NULL)
    return;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, (float) (gtk_widget_get_width (widget) / METEORS_WIDTH),
                      (float) (gtk_widget_get_height (widget) / METEORS_HEIGHT));
  snapshot_game (self, snapshot);
  gtk_snapshot_restore (snapshot);

  snapshot_gauges (self, snapshot);
}

static void
meteors_view_dispose (GObject *object)
{
  MeteorsView *self = METEORS_VIEW (object);

  g_clear_object (&self->game);
  meteors_sprites_clear (&self->sprites);

  G_OBJECT_CLASS (meteors_view_parent_class)->dispose (object);
}

static void
meteors_view_class_init (MeteorsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = meteors_view_dispose;
  GTK_WIDGET_CLASS (klass)->snapshot = meteors_view_snapshot;

  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
meteors_view_init (MeteorsView *self)
{
  meteors_sprites_init (&self->sprites);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
meteors_view_set_game (MeteorsView *self, MeteorsGame *game)
{
  if (g_set_object (&self->game, game))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* SPDX-License-Identifier: MIT */

/* Motion and collisions. They use no trigonometry, whose results differ between C libraries, so
 * that a seed gives the same game everywhere. */

#include "meteors-world.h"

#include <math.h>

#define MARGIN 80.0
#define SHIP_Y (METEORS_HEIGHT - 70)
#define SHIP_SPEED 0.45
#define SHIP_ACCELERATION 0.004
#define SHIELD_RADIUS 38.0
#define SPLITTING_RADIUS 26.0
#define SPARK_SHRINKAGE 0.007
#define PICKUP_CHANCE 0.09
#define FASTEST_WAVE 20

/* The state of a GRand cannot be saved, so this is Knuth's 64-bit congruential generator. */
static guint32
random_bits (MeteorsWorld *self)
{
  self->random = self->random * 6364136223846793005U + 1442695040888963407U;

  return (guint32) (self->random >> 32);
}

static double
random_range (MeteorsWorld *self, double low, double high)
{
  return low + (high - low) * random_bits (self) / 0x1p32;
}

static MeteorsVector
random_in_circle (MeteorsWorld *self, double radius)
{
  MeteorsVector point;

  do
    {
      point.x = random_range (self, -radius, radius);
      point.y = random_range (self, -radius, radius);
    }
  while (point.x * point.x + point.y * point.y > radius * radius);

  return point;
}

static void
move_thing (MeteorsThing *thing, double dt_ms)
{
  thing->previous = thing->position;
  thing->position.x += thing->velocity.x * dt_ms;
  thing->position.y += thing->velocity.y * dt_ms;
}

static void
append (MeteorsWorld *self, GArray *array, MeteorsThing thing, double late_ms)
{
  thing.look = random_bits (self);
  move_thing (&thing, late_ms);

  if (self->things->len + self->debris->len < METEORS_MAX_THINGS)
    g_array_append_val (array, thing);
}

void
meteors_world_init (MeteorsWorld *self)
{
  *self = (MeteorsWorld){
    .things = g_array_new (FALSE, FALSE, sizeof (MeteorsThing)),
    .debris = g_array_new (FALSE, FALSE, sizeof (MeteorsThing)),
  };
}

void
meteors_world_clear (MeteorsWorld *self)
{
  g_clear_pointer (&self->things, g_array_unref);
  g_clear_pointer (&self->debris, g_array_unref);
}

/* Only the best score stays. */
void
meteors_world_reset (MeteorsWorld *self, guint32 seed)
{
  g_array_set_size (self->things, 0);
  g_array_set_size (self->debris, 0);

  self->ship = (MeteorsThing){
    .kind = METEORS_KIND_SHIP,
    .position = { METEORS_WIDTH / 2, SHIP_Y },
    .previous = { METEORS_WIDTH / 2, SHIP_Y },
    .radius = METEORS_SHIP_RADIUS,
  };
  self->random = seed;
  self->score = 0;
  self->lives = METEORS_MAX_LIVES;
  self->wave = 1;
}

guint
meteors_world_count (const MeteorsWorld *self, MeteorsKind kind)
{
  guint count = 0;

  for (guint i = 0; i < self->things->len; i++)
    count += meteors_world_get_thing (self, i)->kind == kind;

  return count;
}

/* What fell due @late_ms ago starts that far along its way. */
void
meteors_world_add_meteor (MeteorsWorld *self, double late_ms)
{
  MeteorsThing meteor = { .kind = METEORS_KIND_METEOR };
  double target_x = random_range (self, 0, METEORS_WIDTH);
  double pace = 1 + 0.12 * MIN (self->wave, FASTEST_WAVE);

  meteor.radius = random_range (self, 15, 42);
  meteor.position = (MeteorsVector){ random_range (self, 0, METEORS_WIDTH), -meteor.radius };
  meteor.velocity.y = pace * random_range (self, 0.07, 0.13);
  meteor.velocity.x = meteor.velocity.y * (target_x - meteor.position.x) / (2 * METEORS_HEIGHT);

  append (self, self->things, meteor, late_ms);
}

/* Without @late_ms, the gaps between bullets would be rounded to whole steps, and look uneven. */
void
meteors_world_add_bullet (MeteorsWorld *self, double late_ms)
{
  MeteorsThing bullet = {
    .kind = METEORS_KIND_BULLET,
    .position = { self->ship.position.x, self->ship.position.y - METEORS_SHIP_RADIUS },
    .velocity = { 0, -METEORS_BULLET_SPEED },
    .radius = 4,
  };

  append (self, self->things, bullet, late_ms);
}

void
meteors_world_steer (MeteorsWorld *self, int direction, double dt_ms)
{
  double wanted = direction * SHIP_SPEED - self->ship.velocity.x;
  double possible = SHIP_ACCELERATION * dt_ms;

  self->ship.velocity.x += CLAMP (wanted, -possible, possible);
}

static gboolean
has_left_field (const MeteorsThing *thing)
{
  double margin = thing->kind == METEORS_KIND_BULLET ? 0 : MARGIN;

  /* The bottom is further away, so that a meteor's tail is out of sight too. */
  return thing->position.x < -margin || thing->position.x > METEORS_WIDTH + margin ||
         thing->position.y < -margin || thing->position.y > METEORS_HEIGHT + 2 * margin;
}

/* All but the ship and its bullets belong to the sky, whose time runs @sky_scale times as fast. */
void
meteors_world_move (MeteorsWorld *self, double dt_ms, double sky_scale)
{
  MeteorsThing *ship = &self->ship;

  move_thing (ship, dt_ms);
  ship->position.x = CLAMP (ship->position.x, ship->radius, METEORS_WIDTH - ship->radius);

  for (guint i = 0; i < self->things->len; i++)
    {
      MeteorsThing *thing = meteors_world_get_thing (self, i);
      double own_ms = thing->kind == METEORS_KIND_BULLET ? dt_ms : dt_ms * sky_scale;

      move_thing (thing, own_ms);

      if (thing->kind == METEORS_KIND_SPARK)
        thing->radius = MAX (thing->radius - SPARK_SHRINKAGE * own_ms, 0);

      if (has_left_field (thing))
        thing->radius = 0;
    }
}

static void
add_sparks (MeteorsWorld *self, MeteorsVector position, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      MeteorsThing spark = { .kind = METEORS_KIND_SPARK, .position = position };

      spark.velocity = random_in_circle (self, 0.24);
      spark.radius = random_range (self, 1.5, 5);
      append (self, self->debris, spark, 0);
    }
}

static void
add_fragments (MeteorsWorld *self, const MeteorsThing *meteor)
{
  for (int side = -1; side <= 1; side += 2)
    {
      MeteorsThing fragment = *meteor;

      fragment.radius *= 0.6;
      fragment.velocity.x = side * random_range (self, 0.03, 0.07);
      append (self, self->debris, fragment, 0);
    }
}

static void
add_pickup (MeteorsWorld *self, MeteorsVector position)
{
  MeteorsThing pickup = {
    .kind = random_range (self, 0, 1) < 0.5 ? METEORS_KIND_SHIELD : METEORS_KIND_SLOW_MOTION,
    .position = { CLAMP (position.x, 20, METEORS_WIDTH - 20), position.y },
    .velocity = { 0, 0.12 },
    .radius = 16,
  };

  append (self, self->debris, pickup, 0);
}

static void
destroy_meteor (MeteorsWorld *self, MeteorsThing *meteor)
{
  guint points = meteor->radius >= SPLITTING_RADIUS ? 10 : 25;

  self->score = MIN (self->score + points, METEORS_MAX_SCORE);
  self->best = MAX (self->best, self->score);

  add_sparks (self, meteor->position, (guint) meteor->radius);
  meteor->radius = 0;
}

static gboolean
is_within (const MeteorsThing *thing, MeteorsVector center, double radius)
{
  double dx = thing->position.x - center.x;
  double dy = thing->position.y - center.y;

  return thing->radius > 0 && sqrt (dx * dx + dy * dy) < thing->radius + radius;
}

static MeteorsEvents
collide_bullet (MeteorsWorld *self, MeteorsThing *bullet)
{
  for (guint i = 0; i < self->things->len; i++)
    {
      MeteorsThing *thing = meteors_world_get_thing (self, i);

      if (thing->kind != METEORS_KIND_METEOR ||
          !is_within (thing, bullet->position, bullet->radius))
        continue;

      if (thing->radius >= SPLITTING_RADIUS)
        add_fragments (self, thing);
      else if (random_range (self, 0, 1) < PICKUP_CHANCE)
        add_pickup (self, thing->position);

      destroy_meteor (self, thing);
      bullet->radius = 0;

      return METEORS_EVENT_SCORED;
    }

  return 0;
}

static MeteorsEvents
collide_meteor (MeteorsWorld *self, MeteorsThing *meteor, gboolean shielded)
{
  if (!is_within (meteor, self->ship.position, shielded ? SHIELD_RADIUS : self->ship.radius))
    return 0;

  destroy_meteor (self, meteor);

  if (shielded)
    return METEORS_EVENT_SCORED;

  add_sparks (self, self->ship.position, 60);
  self->lives--;

  return METEORS_EVENT_SCORED | METEORS_EVENT_SHIP_LOST;
}

static MeteorsEvents
collide_pickup (MeteorsWorld *self, MeteorsThing *pickup)
{
  if (!is_within (pickup, self->ship.position, self->ship.radius))
    return 0;

  pickup->radius = 0;

  return pickup->kind == METEORS_KIND_SHIELD ? METEORS_EVENT_SHIELD : METEORS_EVENT_SLOW_MOTION;
}

MeteorsEvents
meteors_world_collide (MeteorsWorld *self, gboolean shielded)
{
  MeteorsEvents events = 0;

  for (guint i = 0; i < self->things->len && self->lives > 0; i++)
    {
      MeteorsThing *thing = meteors_world_get_thing (self, i);

      if (thing->kind == METEORS_KIND_BULLET && thing->radius > 0)
        events |= collide_bullet (self, thing);
      else if (thing->kind == METEORS_KIND_METEOR)
        events |= collide_meteor (self, thing, shielded || (events & METEORS_EVENT_SHIP_LOST));
      else if (thing->kind == METEORS_KIND_SHIELD || thing->kind == METEORS_KIND_SLOW_MOTION)
        events |= collide_pickup (self, thing);
    }

  return events;
}

/* Removes what is gone and adds the debris, now that nothing is walking the array. */
void
meteors_world_flush (MeteorsWorld *self)
{
  guint kept = 0;

  for (guint i = 0; i < self->things->len; i++)
    if (meteors_world_get_thing (self, i)->radius > 0)
      *meteors_world_get_thing (self, kept++) = *meteors_world_get_thing (self, i);

  g_array_set_size (self->things, kept);
  g_array_append_vals (self->things, self->debris->data, self->debris->len);
  g_array_set_size (self->debris, 0);
}

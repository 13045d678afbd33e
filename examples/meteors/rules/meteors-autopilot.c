/* SPDX-License-Identifier: MIT */

/* A system that works the controls. It remembers nothing, so it needs no saving. */

#include "meteors-autopilot.h"

#include <math.h>

#define CLOSE_ENOUGH 14

/* Whatever is nearest to the ground and worth flying to. */
static const MeteorsThing *
choose_target (const MeteorsWorld *world)
{
  const MeteorsThing *target = NULL;

  for (guint i = 0; i < world->things->len; i++)
    {
      const MeteorsThing *thing = meteors_world_get_thing (world, i);

      if (thing->kind == METEORS_KIND_BULLET || thing->kind == METEORS_KIND_SPARK ||
          thing->position.y > world->ship.position.y - 2 * thing->radius)
        continue;

      if (target == NULL || thing->position.y > target->position.y)
        target = thing;
    }

  return target;
}

/* Where @target will be when a bullet that is fired now reaches it. */
static double
aim_at (const MeteorsThing *target, const MeteorsThing *ship)
{
  double distance = ship->position.y - target->position.y;

  return target->position.x +
         target->velocity.x * distance / (METEORS_BULLET_SPEED + fabs (target->velocity.y));
}

static void
fly (MeteorsGame *game)
{
  const MeteorsWorld *world = meteors_game_get_world (game);
  const MeteorsThing *target = choose_target (world);
  double goal = target != NULL ? aim_at (target, &world->ship) : METEORS_WIDTH / 2;
  double offset = goal - world->ship.position.x;

  meteors_game_set_steering (game, (offset > CLOSE_ENOUGH) - (offset < -CLOSE_ENOUGH));
  meteors_game_set_firing (game, target != NULL);
}

void
meteors_autopilot_engage (MeteorsGame *game)
{
  const char *run_before[] = { "steer", NULL };
  g_autoptr (PierreSystem) system =
      g_object_new (PIERRE_TYPE_SYSTEM, "name", "autopilot", "run-before", run_before, NULL);

  g_signal_connect_object (system, "run", G_CALLBACK (fly), game, G_CONNECT_SWAPPED);
  meteors_game_add_system (game, system);
}

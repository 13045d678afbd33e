/* SPDX-License-Identifier: MIT */

/* A game as a GVariant. README.md describes the format, and every version must stay readable. */

#include "meteors-state.h"

#include <glib/gi18n.h>
#include <math.h>

#include "meteors-game-private.h"

#define VERSION 1

#define THING_TYPE "(s(dd)(dd)(dd)du)"
#define MAX_COORDINATE 2000
#define MAX_SPEED 2
#define MAX_RADIUS 64
#define MAX_WAIT_MS 60000

static const char *const kind_names[] = {
  [METEORS_KIND_METEOR] = "meteor",
  [METEORS_KIND_BULLET] = "bullet",
  [METEORS_KIND_SPARK] = "spark",
  [METEORS_KIND_SHIELD] = "shield",
  [METEORS_KIND_SLOW_MOTION] = "slow-motion",
  [METEORS_KIND_SHIP] = "ship",
};

static const char *const timer_keys[METEORS_N_TIMERS] = {
  [METEORS_TIMER_INTERMISSION] = "intermission",
  [METEORS_TIMER_SHIELD] = "shield",
  [METEORS_TIMER_SLOW_MOTION] = "slow-motion",
  [METEORS_TIMER_IMPACT] = "impact",
};

static GVariant *
write_thing (const MeteorsThing *thing)
{
  return g_variant_new (THING_TYPE, kind_names[thing->kind], thing->position.x, thing->position.y,
                        thing->previous.x, thing->previous.y, thing->velocity.x, thing->velocity.y,
                        thing->radius, thing->look);
}

static GVariant *
write_things (const MeteorsWorld *world)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a" THING_TYPE));

  for (guint i = 0; i < world->things->len; i++)
    g_variant_builder_add_value (&builder, write_thing (meteors_world_get_thing (world, i)));

  return g_variant_builder_end (&builder);
}

/* Consumes @value, whether it is floating or not. */
static void
put (GVariantBuilder *builder, const char *key, GVariant *value)
{
  g_autoptr (GVariant) owned = g_variant_take_ref (value);

  g_variant_builder_add (builder, "{sv}", key, owned);
}

/* Call it between steps. It returns a full reference. */
GVariant *
meteors_game_save_state (MeteorsGame *self)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);

  put (&builder, "version", g_variant_new_uint32 (VERSION));
  put (&builder, "score", g_variant_new_uint32 (self->world.score));
  put (&builder, "best", g_variant_new_uint32 (self->world.best));
  put (&builder, "lives", g_variant_new_uint32 (self->world.lives));
  put (&builder, "wave", g_variant_new_uint32 (self->world.wave));
  put (&builder, "random", g_variant_new_uint64 (self->world.random));
  put (&builder, "ship", write_thing (&self->world.ship));
  put (&builder, "things", write_things (&self->world));

  put (&builder, "loop", pierre_game_loop_save_state (self->loop));
  put (&builder, "shower", pierre_spawner_save_state (self->shower));
  put (&builder, "gun", pierre_spawner_save_state (self->gun));

  for (MeteorsTimer i = 0; i < METEORS_N_TIMERS; i++)
    put (&builder, timer_keys[i], pierre_timer_save_state (self->timers[i]));

  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

static gboolean
check (gboolean in_range, const char *key, GError **error)
{
  if (!in_range)
    g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_OUT_OF_RANGE,
                 _("The value of “%s” in the saved state is out of range"), key);

  return in_range;
}

static GVariant *
lookup (GVariant *state, const char *key, const char *type, GError **error)
{
  g_autoptr (GVariant) value = g_variant_lookup_value (state, key, NULL);

  if (value == NULL)
    g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY,
                 _("The saved state lacks the key “%s”"), key);
  else if (!g_variant_is_of_type (value, G_VARIANT_TYPE (type)))
    g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE,
                 _("The value of “%s” in the saved state has type “%s” instead of “%s”"), key,
                    g_variant_get_type_string (value), type);
  else
    return g_steal_pointer (&value);

  return NULL;
}

static gboolean
read_count (GVariant *state, const char *key, guint min, guint max, guint *count, GError **error)
{
  g_autoptr (GVariant) value = lookup (state, key, "u", error);

  if (value == NULL)
    return FALSE;

  *count = g_variant_get_uint32 (value);

  return check (*count >= min && *count <= max, key, error);
}

static gboolean
read_version (GVariant *state, GError **error)
{
  guint version;

  if (!read_count (state, "version", 1, G_MAXUINT, &version, error))
    return FALSE;

  if (version > VERSION)
    g_set_error_literal (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_NEWER_VERSION,
                         _("The game was saved by a newer version of Meteors"));

  return version <= VERSION;
}

static gboolean
read_random (MeteorsWorld *world, GVariant *state, GError **error)
{
  g_autoptr (GVariant) value = lookup (state, "random", "t", error);

  if (value != NULL)
    world->random = g_variant_get_uint64 (value);

  return value != NULL;
}

/* NaN fails too. */
static gboolean
is_within (MeteorsVector vector, double limit)
{
  return fabs (vector.x) <= limit && fabs (vector.y) <= limit;
}

static gboolean
read_thing (GVariant *value, MeteorsThing *thing)
{
  const char *kind;

  g_variant_get (value, "(&s(dd)(dd)(dd)du)", &kind, &thing->position.x, &thing->position.y,
                 &thing->previous.x, &thing->previous.y, &thing->velocity.x, &thing->velocity.y,
                 &thing->radius, &thing->look);

  for (thing->kind = 0; thing->kind < G_N_ELEMENTS (kind_names); thing->kind++)
    if (g_str_equal (kind, kind_names[thing->kind]))
      return is_within (thing->position, MAX_COORDINATE) &&
             is_within (thing->previous, MAX_COORDINATE) &&
             is_within (thing->velocity, MAX_SPEED) && thing->radius > 0 &&
             thing->radius <= MAX_RADIUS;

  return FALSE;
}

static gboolean
read_ship (MeteorsThing *ship, GVariant *state, GError **error)
{
  g_autoptr (GVariant) value = lookup (state, "ship", THING_TYPE, error);

  return value != NULL && check (read_thing (value, ship) && ship->kind == METEORS_KIND_SHIP &&
                                     ship->position.y > 0 && ship->position.y < METEORS_HEIGHT &&
                                     ship->velocity.y == 0,
                                 "ship", error);
}

static gboolean
read_things (MeteorsWorld *world, GVariant *state, GError **error)
{
  g_autoptr (GVariant) things = lookup (state, "things", "a" THING_TYPE, error);

  if (things == NULL ||
      !check (g_variant_n_children (things) <= METEORS_MAX_THINGS, "things", error))
    return FALSE;

  g_array_set_size (world->things, g_variant_n_children (things));

  for (guint i = 0; i < world->things->len; i++)
    {
      g_autoptr (GVariant) value = g_variant_get_child_value (things, i);
      MeteorsThing *thing = meteors_world_get_thing (world, i);

      if (!check (read_thing (value, thing) && thing->kind != METEORS_KIND_SHIP, "things", error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
read_world (MeteorsWorld *world, GVariant *state, GError **error)
{
  return read_count (state, "score", 0, METEORS_MAX_SCORE, &world->score, error) &&
         read_count (state, "best", world->score, METEORS_MAX_SCORE, &world->best, error) &&
         read_count (state, "lives", 0, METEORS_MAX_LIVES, &world->lives, error) &&
         read_count (state, "wave", 1, METEORS_MAX_WAVE, &world->wave, error) &&
         read_random (world, state, error) && read_ship (&world->ship, state, error) &&
         read_things (world, state, error);
}

/* The library refuses what no loop, spawner or timer can hold. These three add what would freeze
 * or flood this game. */

static gboolean
read_loop (PierreGameLoop *loop, GVariant *state, GError **error)
{
  g_autoptr (GVariant) value = lookup (state, "loop", "a{sv}", error);

  return value != NULL && pierre_game_loop_restore_state (loop, value, error) &&
         check (pierre_game_loop_get_fixed_dt_ms (loop) == METEORS_STEP_MS &&
                    pierre_game_loop_get_time_scale (loop) >= 0.1 &&
                    pierre_game_loop_get_time_scale (loop) <= 1,
                "loop", error);
}

static gboolean
read_spawner (PierreSpawner *spawner, GVariant *state, const char *key, GError **error)
{
  g_autoptr (GVariant) value = lookup (state, key, "a{sv}", error);

  return value != NULL && pierre_spawner_restore_state (spawner, value, error) &&
         check (pierre_spawner_get_interval_ms (spawner) >= METEORS_STEP_MS &&
                    pierre_spawner_get_interval_ms (spawner) <= MAX_WAIT_MS &&
                    fabs (pierre_spawner_get_remaining_ms (spawner)) <= MAX_WAIT_MS,
                key, error);
}

static gboolean
read_timer (PierreTimer *timer, GVariant *state, const char *key, GError **error)
{
  g_autoptr (GVariant) value = lookup (state, key, "a{sv}", error);

  return value != NULL && pierre_timer_restore_state (timer, value, error) &&
         check (pierre_timer_get_mode (timer) == PIERRE_TIMER_MODE_ONCE &&
                    !pierre_timer_get_paused (timer) &&
                    pierre_timer_get_remaining_ms (timer) <= MAX_WAIT_MS,
                key, error);
}

static gboolean
read_game (MeteorsGame *self, GVariant *state, GError **error)
{
  if (!read_version (state, error) || !read_world (&self->world, state, error) ||
      !read_loop (self->loop, state, error) ||
      !read_spawner (self->shower, state, "shower", error) ||
      !read_spawner (self->gun, state, "gun", error))
    return FALSE;

  for (MeteorsTimer i = 0; i < METEORS_N_TIMERS; i++)
    if (!read_timer (self->timers[i], state, timer_keys[i], error))
      return FALSE;

  /* Either a wave is under way, or one is about to begin. */
  return check (pierre_spawner_get_active (self->shower) ==
                    pierre_timer_get_finished (self->timers[METEORS_TIMER_INTERMISSION]),
                "shower", error);
}

/* Goes on exactly where @state, an a{sv}, was saved. On failure nothing changes. */
gboolean
meteors_game_restore_state (MeteorsGame *self, GVariant *state, GError **error)
{
  g_autoptr (PierreGameLoop) trial_loop = pierre_game_loop_new (NULL, METEORS_STEP_MS);
  g_autoptr (MeteorsGame) trial = meteors_game_new (trial_loop, 0);

  /* A game is read part by part, so a spare one finds out first whether all of it is sound. */
  if (!read_game (trial, state, error) || !read_game (self, state, error))
    return FALSE;

  meteors_game_announce (self, METEORS_EVENT_LOADED);

  return TRUE;
}

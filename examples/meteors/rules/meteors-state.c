/* SPDX-License-Identifier: MIT */

/* A game as a GVariant. README.md describes the format, and every version must stay readable. */

#include "meteors-state.h"

#include <glib/gi18n.h>
#include <math.h>

#include "meteors-game-private.h"

#define VERSION 2

#define THING_TYPE "(s(dd)(dd)(dd)du)"
#define MAX_COORDINATE 2000
#define MAX_SPEED 2
#define MAX_RADIUS 64
#define MAX_WAIT_MS 60000
#define MAX_STEPS_PER_FRAME 8
#define N_MEMBERS (3 + METEORS_N_FADES)

static const char *const kind_names[] = {
  [METEORS_KIND_METEOR] = "meteor",
  [METEORS_KIND_BULLET] = "bullet",
  [METEORS_KIND_SPARK] = "spark",
  [METEORS_KIND_SHIELD] = "shield",
  [METEORS_KIND_SLOW_MOTION] = "slow-motion",
  [METEORS_KIND_SHIP] = "ship",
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

/* Call it between steps. It returns a full reference. */
GVariant *
meteors_game_save_state (MeteorsGame *self)
{
  const MeteorsWorld *world = &self->world;
  g_autoptr (GVariant) loop = pierre_game_loop_save_state (self->loop);

  return g_variant_ref_sink (g_variant_new_parsed (
      "{'version': <%u>, 'score': <%u>, 'best': <%u>, 'lives': <%u>, 'wave': <%u>, "
      "'random': <%t>, 'ship': %v, 'things': %v, 'loop': %v}",
      VERSION, world->score, world->best, world->lives, world->wave, world->random,
      write_thing (&world->ship), write_things (world), loop));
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
read_version (GVariant *state, guint *version, GError **error)
{
  if (!read_count (state, "version", 1, G_MAXUINT, version, error))
    return FALSE;

  if (*version > VERSION)
    g_set_error_literal (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_NEWER_VERSION,
                         _("The game was saved by a newer version of Meteors"));

  return *version <= VERSION;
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

static gboolean
read_member (gpointer member, GVariant *state, const char *key, GError **error)
{
  g_autoptr (GVariant) value = lookup (state, key, "a{sv}", error);

  return value != NULL && pierre_member_restore_state (member, value, error);
}

/* Version 1 slowed the whole loop, and kept each member under its name, with timers for fades. */
static gboolean
read_members_of_version_1 (MeteorsGame *self, GVariant *state, GError **error)
{
  pierre_timeline_set_time_scale (self->sky, pierre_game_loop_get_time_scale (self->loop));
  pierre_game_loop_set_time_scale (self->loop, 1);

  for (MeteorsFade i = 0; i < METEORS_N_FADES; i++)
    {
      PierreMember *member = PIERRE_MEMBER (self->fades[i]);
      const char *name = pierre_member_get_member_name (member);
      g_autoptr (PierreTimer) timer = pierre_timer_new (0, PIERRE_TIMER_MODE_ONCE);
      g_autoptr (PierrePlayback) fade = NULL;
      g_autoptr (GVariant) fade_state = NULL;

      if (!read_member (timer, state, name, error) ||
          !check (!pierre_member_get_paused (PIERRE_MEMBER (timer)), name, error))
        return FALSE;

      fade = meteors_fade_new (i, pierre_timer_get_remaining_ms (timer));
      fade_state = pierre_member_save_state (PIERRE_MEMBER (fade));
      pierre_member_restore_state (member, fade_state, NULL);
    }

  return read_member (self->shower, state, "shower", error) &&
         read_member (self->gun, state, "gun", error);
}

/* A member that the state does not list would keep what it had, and so mix two games. */
static gboolean
has_every_member (GVariant *loop, GError **error)
{
  g_autoptr (GVariant) members = lookup (loop, "members", "a(ussa{sv})", error);

  return members != NULL && check (g_variant_n_children (members) == N_MEMBERS, "members", error);
}

/* The library refuses what no member can hold. This adds what would freeze or flood the game. */
static gboolean
is_playable (gpointer member)
{
  if (PIERRE_IS_TIMELINE (member))
    return pierre_timeline_get_time_scale (member) >= 0.1 &&
           pierre_timeline_get_time_scale (member) <= 1;

  if (PIERRE_IS_SPAWNER (member))
    return pierre_spawner_get_interval_ms (member) >= METEORS_STEP_MS &&
           pierre_spawner_get_interval_ms (member) <= MAX_WAIT_MS &&
           pierre_spawner_get_first_interval_ms (member) <= MAX_WAIT_MS &&
           fabs (pierre_spawner_get_remaining_ms (member)) <= MAX_WAIT_MS;

  return pierre_playback_get_repeat_mode (member) == PIERRE_REPEAT_MODE_ONCE &&
         pierre_playback_get_speed (member) == 1 &&
         pierre_playback_get_duration_ms (member) <= MAX_WAIT_MS &&
         pierre_tween_get_value_from (member) == 1 && pierre_tween_get_value_to (member) == 0;
}

static gboolean
check_members (PierreTimeline *timeline, GError **error)
{
  g_autoptr (GPtrArray) members = pierre_timeline_list_members (timeline);

  for (guint i = 0; i < members->len; i++)
    if (!check (!pierre_member_get_paused (members->pdata[i]) && is_playable (members->pdata[i]),
                pierre_member_get_member_name (members->pdata[i]), error))
      return FALSE;

  return TRUE;
}

/* A loop's state can ask for billions of steps, or for one that lasts for years. */
static gboolean
has_ordinary_frames (PierreGameLoop *loop)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (loop);
  g_autoptr (GVariantDict) keys = g_variant_dict_new (state);
  double rest_ms = 0;

  g_variant_dict_lookup (keys, "rest-of-step-ms", "(dd)", &rest_ms, NULL);

  return pierre_game_loop_get_fixed_dt_ms (loop) == METEORS_STEP_MS &&
         pierre_game_loop_get_time_scale (loop) == 1 &&
         pierre_game_loop_get_max_steps_per_frame (loop) <= MAX_STEPS_PER_FRAME &&
         rest_ms <= METEORS_STEP_MS && !g_variant_dict_contains (keys, "owed-step-ms") &&
         !g_variant_dict_contains (keys, "owed-beyond-cap") &&
         !g_variant_dict_contains (keys, "frames-owed");
}

static gboolean
check_game (MeteorsGame *self, GError **error)
{
  gboolean between_waves = !pierre_playback_get_finished (self->fades[METEORS_FADE_INTERMISSION]);

  return check (has_ordinary_frames (self->loop), "loop", error) &&
         check_members (pierre_game_loop_get_timeline (self->loop), error) &&
         check_members (self->sky, error) &&
         check (pierre_spawner_get_active (self->shower) != between_waves, "shower", error);
}

static gboolean
read_game (MeteorsGame *self, GVariant *state, GError **error)
{
  g_autoptr (GVariant) loop = NULL;
  guint version;

  if (!read_version (state, &version, error) || !read_world (&self->world, state, error))
    return FALSE;

  loop = lookup (state, "loop", "a{sv}", error);

  return loop != NULL && pierre_game_loop_restore_state (self->loop, loop, error) &&
         (version == 1 ? read_members_of_version_1 (self, state, error)
                       : has_every_member (loop, error));
}

/* Goes on exactly where @state, an a{sv}, was saved. On failure nothing changes. */
gboolean
meteors_game_restore_state (MeteorsGame *self, GVariant *state, GError **error)
{
  g_autoptr (PierreGameLoop) trial_loop = pierre_game_loop_new (NULL, METEORS_STEP_MS);
  g_autoptr (MeteorsGame) trial = meteors_game_new (trial_loop, 0);

  /* A game is read part by part, so a spare one finds out first whether all of it is sound. */
  if (!read_game (trial, state, error) || !check_game (trial, error) ||
      !read_game (self, state, error))
    return FALSE;

  meteors_game_announce (self, METEORS_EVENT_LOADED);

  return TRUE;
}

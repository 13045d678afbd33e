/* SPDX-License-Identifier: MIT */

/* Sets up a game for a test the way a player could: by editing its saved state. */

#pragma once

#include "rules/meteors-autopilot.h"
#include "rules/meteors-state.h"

static inline MeteorsGame *
new_game (guint32 seed)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, METEORS_STEP_MS);

  return meteors_game_new (loop, seed);
}

static inline void
run_steps (MeteorsGame *game, guint steps)
{
  for (guint i = 0; i < steps; i++)
    pierre_game_loop_step_once (meteors_game_get_loop (game));
}

static inline PierreTimeline *
get_sky (MeteorsGame *game)
{
  PierreTimeline *root = pierre_game_loop_get_timeline (meteors_game_get_loop (game));

  return PIERRE_TIMELINE (pierre_timeline_lookup (root, "sky"));
}

static inline GVariant *
replace_key (GVariant *state, const char *key, GVariant *value)
{
  g_auto (GVariantDict) dict = G_VARIANT_DICT_INIT (state);

  g_variant_dict_remove (&dict, key);

  if (value != NULL)
    g_variant_dict_insert_value (&dict, key, value);

  return g_variant_dict_end (&dict);
}

static inline GVariant *
replace_member_key (GVariant *loop, const char *member, const char *key, GVariant *value)
{
  g_autoptr (GVariant) members = g_variant_lookup_value (loop, "members", NULL);
  const char *name, *kind;
  GVariantBuilder edited;
  GVariantIter iter;
  GVariant *state;
  guint depth;

  g_variant_builder_init (&edited, g_variant_get_type (members));
  g_variant_iter_init (&iter, members);

  while (g_variant_iter_loop (&iter, "(u&s&s@a{sv})", &depth, &name, &kind, &state))
    if (!g_str_equal (name, member))
      g_variant_builder_add (&edited, "(uss@a{sv})", depth, name, kind, state);
    else if (key != NULL)
      g_variant_builder_add (&edited, "(uss@a{sv})", depth, name, kind,
                             replace_key (state, key, value));

  return replace_key (loop, "members", g_variant_builder_end (&edited));
}

/* Sets the value at @path from its text. NULL removes it. The path is "key" or "key/key", or for a
 * member of the loop, "@name" or "@name/key". */
static inline GVariant *
edit_state (GVariant *state, const char *path, const char *text)
{
  g_auto (GStrv) keys = g_strsplit (path, "/", 2);
  const char *key = path[0] == '@' ? "loop" : keys[0];
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) part = g_variant_lookup_value (state, key, NULL);
  g_autoptr (GVariant) value = text ? g_variant_parse (NULL, text, NULL, NULL, &error) : NULL;
  GVariant *edited = value;

  g_assert_no_error (error);

  if (path[0] == '@')
    edited = replace_member_key (part, keys[0] + 1, keys[1], value);
  else if (keys[1] != NULL)
    edited = replace_key (part, keys[1], value);

  return g_variant_ref_sink (replace_key (state, key, edited));
}

static inline void
edit_game (MeteorsGame *game, const char *path, const char *text)
{
  g_autoptr (GVariant) state = meteors_game_save_state (game);
  g_autoptr (GVariant) edited = edit_state (state, path, text);
  g_autoptr (GError) error = NULL;

  meteors_game_restore_state (game, edited, &error);
  g_assert_no_error (error);
}

/* A thing at rest, as text for "things". The ship starts at (400, 530). */
#define THING(kind, x, y, radius) \
  "('" kind "', (" #x ", " #y "), (" #x ", " #y "), (0.0, 0.0), " #radius ", uint32 0)"

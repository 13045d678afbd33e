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

/* Sets the value at @path, which is "key" or "key/key", from its text. NULL removes it. */
static inline GVariant *
edit_state (GVariant *state, const char *path, const char *text)
{
  g_auto (GStrv) keys = g_strsplit (path, "/", 2);
  g_auto (GVariantDict) dict = G_VARIANT_DICT_INIT (state);
  g_autoptr (GVariant) old = g_variant_dict_lookup_value (&dict, keys[0], NULL);
  g_autoptr (GVariant) value = NULL;
  g_autoptr (GError) error = NULL;

  if (keys[1] != NULL)
    value = edit_state (old, keys[1], text);
  else if (text != NULL)
    value = g_variant_parse (NULL, text, NULL, NULL, &error);

  g_assert_no_error (error);

  if (value != NULL)
    g_variant_dict_insert_value (&dict, keys[0], value);
  else
    g_variant_dict_remove (&dict, keys[0]);

  return g_variant_ref_sink (g_variant_dict_end (&dict));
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

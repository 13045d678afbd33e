/* SPDX-License-Identifier: MIT */

/* Turns a state of version 1 into one of version 2. No other file knows version 1.
 *
 * The two differ only for a spawner, so any other state is read as it is. Version 1 had no "auto". It
 * saved the mode in effect, with "catch-up" as the default, and noted if the loop had chosen that. */

#include "pierre-state-private.h"

typedef struct
{
  guint mode;
  guint chooser;
} OldMode;

static const char *const modes[] = { "catch-up", "skip", "delay", NULL };
static const char *const choosers[] = { "unsaid", "app", "loop", NULL };

static const PierreField fields[] = {
  PIERRE_OPTIONAL_CHOICE_FIELD ("missed-mode", OldMode, mode, modes),
  PIERRE_OPTIONAL_CHOICE_FIELD ("missed-mode-by", OldMode, chooser, choosers),
  { NULL },
};

/* For a state that has been opened. It does not tell whether the app had asked for "catch-up", so
 * @catches_up says whether the spawner that is to get it has. Returns a full reference, or NULL. */
GVariant *
pierre_state_migrate_spawner (GVariant *state, gboolean catches_up, GError **error)
{
  g_autoptr (GVariantDict) dict = NULL;
  gboolean is_auto;
  guint version;
  OldMode old;

  if (!g_variant_lookup (state, "version", "u", &version) || version != 1)
    return g_variant_ref (state);

  if (!pierre_state_read (state, fields, &old, error))
    return NULL;

  is_auto = g_str_equal (choosers[old.chooser], "loop") ||
            (g_str_equal (modes[old.mode], "catch-up") && !catches_up);

  dict = g_variant_dict_new (state);
  g_variant_dict_insert (dict, "version", "u", 2);
  g_variant_dict_insert (dict, "missed-mode", "s", is_auto ? "auto" : modes[old.mode]);
  g_variant_dict_remove (dict, "missed-mode-by");

  return g_variant_ref_sink (g_variant_dict_end (dict));
}

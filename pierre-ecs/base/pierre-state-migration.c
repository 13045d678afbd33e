/* SPDX-License-Identifier: MIT */

/* Turns a state of version 1 into one of version 2. No other file knows version 1.
 *
 * The two differ only for a spawner, so any other state is read as it is. Version 1 had no "auto". It
 * saved the mode in effect, with "catch-up" as the default, and noted if the loop had chosen that. And
 * it saved the two phases that follow an emit as "between", with a second key to tell which. */

#include "pierre-state-private.h"

typedef struct
{
  guint mode;
  guint chooser;
  guint after_emit;
} OldKeys;

static const char *const modes[] = { "catch-up", "skip", "delay", NULL };
static const char *const choosers[] = { "unsaid", "app", "loop", NULL };
static const char *const after_emits[] = { "no", "gate-open", "gate-closed", NULL };
static const char *const new_phases[] = { "between", "emitted", "let-through" };

static const PierreField fields[] = {
  PIERRE_OPTIONAL_CHOICE_FIELD ("missed-mode", OldKeys, mode, modes),
  PIERRE_OPTIONAL_CHOICE_FIELD ("missed-mode-by", OldKeys, chooser, choosers),
  PIERRE_OPTIONAL_CHOICE_FIELD ("after-emit", OldKeys, after_emit, after_emits),
  { NULL },
};

/* For a state that has been opened. It does not tell whether the app had asked for "catch-up", so
 * @catches_up says whether the spawner that is to get it has. Returns a full reference, or NULL.
 * The keys that version 2 has no use for stay in it, and are ignored as any unknown key is. */
GVariant *
pierre_state_migrate_spawner (GVariant *state, gboolean catches_up, GError **error)
{
  GVariantBuilder builder;
  const char *phase;
  gboolean is_auto;
  guint version;
  OldKeys old;

  if (!g_variant_lookup (state, "version", "u", &version) || version != 1)
    return g_variant_ref (state);

  if (!pierre_state_read (state, fields, &old, error))
    return NULL;

  is_auto = g_str_equal (choosers[old.chooser], "loop") ||
            (g_str_equal (modes[old.mode], "catch-up") && !catches_up);

  g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);
  g_variant_builder_add (&builder, "{sv}", "version", g_variant_new_uint32 (2));
  g_variant_builder_add (&builder, "{sv}", "missed-mode",
                         g_variant_new_string (is_auto ? "auto" : modes[old.mode]));

  if (g_variant_lookup (state, "phase", "&s", &phase) && g_str_equal (phase, "between"))
    g_variant_builder_add (&builder, "{sv}", "phase",
                           g_variant_new_string (new_phases[old.after_emit]));

  /* If a key comes twice the first is read, so the old keys must follow the new ones that were
   * added above. */
  for (gsize i = 0; i < g_variant_n_children (state); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (state, i);

      g_variant_builder_add_value (&builder, entry);
    }

  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

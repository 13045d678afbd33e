/* SPDX-License-Identifier: MIT */

/* What becomes of a state of version 1, where that differs from today's. */

#include "running-loop.h"

static gpointer
add_spawner (const char *name, PierreMissedMode mode)
{
  return added (g_object_new (PIERRE_TYPE_SPAWNER, "member-name", name, "missed-mode", mode, NULL));
}

static void
note_mode (gpointer spawner)
{
  static const char *const words[] = { "catch-up", "skip", "delay", "auto" };

  note ("%s", words[pierre_spawner_get_missed_mode (spawner)]);
}

/* Restores a spawner with those keys into one of each mode. */
static void
note_migrated_modes (const char *mode, const char *chooser)
{
  g_autoptr (GVariant) sample = read_state_file ("spawner-1.txt");
  g_autoptr (GVariantDict) dict = g_variant_dict_new (sample);
  g_autoptr (GVariant) state = NULL;

  if (mode != NULL)
    g_variant_dict_insert (dict, "missed-mode", "s", mode);

  if (chooser != NULL)
    g_variant_dict_insert (dict, "missed-mode-by", "s", chooser);

  state = g_variant_ref_sink (g_variant_dict_end (dict));

  for (PierreMissedMode own = PIERRE_MISSED_MODE_CATCH_UP; own <= PIERRE_MISSED_MODE_AUTO; own++)
    {
      gpointer spawner = add_spawner (NULL, own);
      g_autoptr (GError) error = NULL;

      if (pierre_member_restore_state (spawner, state, &error))
        note_mode (spawner);
      else
        note ("%s", strstr (error->message, "“missed-mode") != NULL ? "refused" : error->message);
    }
}

static void
test_each_old_mode (void)
{
  note_migrated_modes ("skip", "loop");
  assert_notes ("auto auto auto auto");
  note_migrated_modes (NULL, NULL);
  assert_notes ("catch-up auto auto auto");
  note_migrated_modes ("catch-up", "app");
  assert_notes ("catch-up auto auto auto");
  note_migrated_modes ("skip", NULL);
  assert_notes ("skip skip skip skip");
  note_migrated_modes ("delay", NULL);
  assert_notes ("delay delay delay delay");

  note_migrated_modes ("auto", NULL);
  assert_notes ("refused refused refused refused");
  note_migrated_modes ("skip", "nobody");
  assert_notes ("refused refused refused refused");
}

static void
test_of_a_key_that_comes_twice_the_first_is_read (void)
{
  g_autoptr (GVariant) sample = read_state_file ("spawner-1.txt");
  g_autofree char *entries = g_variant_print (sample, TRUE);
  g_autofree char *text = g_strconcat ("{'emit-count': <uint32 77>, ", entries + 1, NULL);
  g_autoptr (GVariant) state = g_variant_parse (NULL, text, NULL, NULL, NULL);
  gpointer spawner = add_spawner (NULL, PIERRE_MISSED_MODE_AUTO);

  g_assert_true (pierre_member_restore_state (spawner, state, NULL));
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 77);
}

static void
note_migrated_phase (const char *phase, const char *after_emit)
{
  g_autoptr (GVariant) sample = read_state_file ("spawner-in-emit-1.txt");
  g_autoptr (GVariantDict) dict = g_variant_dict_new (sample);
  g_autoptr (PierreMember) spawner = g_object_new (PIERRE_TYPE_SPAWNER, NULL);
  g_autoptr (GVariant) saved = NULL;

  g_variant_dict_insert (dict, "phase", "s", phase);
  g_variant_dict_insert (dict, "after-emit", "s", after_emit);

  if (pierre_member_restore_state (spawner, g_variant_dict_end (dict), NULL))
    saved = pierre_member_save_state (spawner);

  note ("%s", saved != NULL && g_variant_lookup (saved, "phase", "&s", &phase) ? phase : "refused");
}

static void
test_each_old_phase (void)
{
  note_migrated_phase ("between", "no");
  note_migrated_phase ("between", "gate-open");
  note_migrated_phase ("between", "gate-closed");
  note_migrated_phase ("counting", "gate-open");
  note_migrated_phase ("between", "ajar");
  assert_notes ("between emitted let-through counting refused");
}

static void
test_an_unset_mode_goes_on (void)
{
  g_autoptr (GVariant) sample = read_state_file ("spawner-unset-mode-1.txt");

  g_assert_true (pierre_member_restore_state (every (1000, "S"), sample, NULL));
  run_for (70);
  fake_clock_spend (1000);
  run_for (10);
  assert_notes ("S20 S60 S1070");
}

/* In 1.2, "every" was from every(), "plain" had the default, and the others the modes given here. */
static void
test_a_loop_of_1_2_goes_on (void)
{
  g_autoptr (GVariant) sample = read_state_file ("real-time-loop-modes-1.txt");
  g_autoptr (GVariant) saved = NULL;
  g_autofree char *text = NULL;
  gpointer sway = named (added (pierre_playback_new (1)), "sway");
  gpointer spawners[] = {
    named (pierre_timeline_every (timeline, 1), "every"),
    named (added (pierre_spawner_new (1)), "plain"),
    add_spawner ("income", PIERRE_MISSED_MODE_CATCH_UP),
    add_spawner ("pulse", PIERRE_MISSED_MODE_DELAY),
  };

  g_assert_true (pierre_real_time_loop_restore_state (PIERRE_REAL_TIME_LOOP (loop), sample, NULL));
  fake_clock_suspend (10000);
  run_for (100);

  for (guint i = 0; i < G_N_ELEMENTS (spawners); i++)
    {
      note_mode (spawners[i]);
      note ("%u", pierre_spawner_get_emit_count (spawners[i]));
    }

  assert_notes ("auto 2 auto 2 catch-up 11 delay 2");
  g_assert_cmpfloat_with_epsilon (pierre_playback_get_position_ms (sway), 650, 1);
  g_assert_cmpfloat (pierre_playback_get_speed (sway), ==, -1);

  saved = pierre_real_time_loop_save_state (PIERRE_REAL_TIME_LOOP (loop));
  text = g_variant_print (saved, TRUE);
  g_assert_null (strstr (text, "'version': <uint32 1>"));
  g_assert_null (strstr (text, "missed-mode-by"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/migration/each-old-mode", test_each_old_mode);
  add_test ("/migration/of-a-key-that-comes-twice-the-first-is-read",
            test_of_a_key_that_comes_twice_the_first_is_read);
  add_test ("/migration/each-old-phase", test_each_old_phase);
  add_test ("/migration/an-unset-mode-goes-on", test_an_unset_mode_goes_on);
  add_test ("/migration/a-loop-of-1.2-goes-on", test_a_loop_of_1_2_goes_on);

  return g_test_run ();
}

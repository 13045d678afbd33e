/* SPDX-License-Identifier: MIT */

/* The limits of the list of members in saved state. */

#include "samples.h"

#define MAX_DEPTH 64

/* Returns a root with a chain of groups under it, and a named sequence and timer in the last. */
static PierreTimeline *
make_deepest_tree (PierreTimer **timer)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimeline *group = root;

  for (guint depth = 0; depth < MAX_DEPTH; depth++)
    {
      group = pierre_timeline_group (group);
      pierre_member_set_member_name (PIERRE_MEMBER (group), "group");
    }

  named (give_clips (pierre_timeline_sequence (group)), "sequence");
  *timer = pierre_timeline_after (group, 100);
  pierre_member_set_member_name (PIERRE_MEMBER (*timer), "timer");

  return root;
}

static GVariant *
pass_through_text (GVariant *state)
{
  g_autofree char *text = g_variant_print (state, TRUE);

  return g_variant_parse (NULL, text, NULL, NULL, NULL);
}

static GVariant *
pass_through_bytes (GVariant *state)
{
  g_autoptr (GBytes) bytes = g_bytes_new (g_variant_get_data (state), g_variant_get_size (state));

  return g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE_VARDICT, bytes, FALSE));
}

/* GVariant limits how deep a value goes, and dictionaries nested group by group would exceed it. */
static void
check_passage (GVariant *(*pass) (GVariant *state))
{
  PierreTimer *timer, *twin;
  g_autoptr (PierreTimeline) original = make_deepest_tree (&timer);
  g_autoptr (PierreTimeline) restored = make_deepest_tree (&twin);
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariant) passed = NULL;

  pierre_timeline_set_time_scale (pierre_member_get_parent_timeline (PIERRE_MEMBER (timer)), 0.5);
  pierre_timeline_advance (original, 60);
  state = save_any (original);
  passed = pass (state);

  g_assert_cmpvariant (passed, state);
  g_assert_true (restore_any (restored, passed, NULL));
  assert_ms (pierre_tween_get_value_to (get_target (pierre_timeline_lookup (
                 pierre_member_get_parent_timeline (PIERRE_MEMBER (twin)), "sequence"))),
             40);
  pierre_timeline_advance (restored, 40);
  g_assert_cmpfloat (pierre_timer_get_remaining_ms (twin), ==, 50);
}

static void
test_the_deepest_tree_survives_text_and_bytes (void)
{
  check_passage (pass_through_text);
  check_passage (pass_through_bytes);
}

/* @members may be floating. */
static void
assert_members_refused (gpointer root, GVariant *members, PierreStateError code, const char *name)
{
  g_autoptr (GVariant) before = save_any (root);
  g_autoptr (GVariantDict) dict = g_variant_dict_new (before);
  g_autofree char *pattern = g_strdup_printf ("*%s*", name);

  g_variant_dict_insert (dict, "time-scale", "d", 3.0);
  g_variant_dict_insert_value (dict, "members", members);
  assert_restore_fails (root, g_variant_dict_end (dict), code, pattern);
}

#define GROUP_STATE "{'version': <uint32 1>, 'now-ms': <(5.0, 0.0)>, 'time-scale': <2.0>}"

/* A list of groups, each at the depth that is @step more than the last. */
static GVariant *
list_groups (guint length, guint first_depth, guint step)
{
  g_autoptr (GVariant) state = g_variant_parse (NULL, GROUP_STATE, NULL, NULL, NULL);
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a(ussa{sv})"));

  for (guint i = 0; i < length; i++)
    g_variant_builder_add (&list, "(uss@a{sv})", first_depth + i * step, "group", "timeline",
                           state);

  return g_variant_builder_end (&list);
}

static void
test_a_list_that_is_no_possible_tree_is_refused (void)
{
  PierreTimer *timer;
  g_autoptr (PierreTimeline) root = make_deepest_tree (&timer);

  /* Reading ends at the first group that the tree lacks, however deep the list goes on. */
  assert_members_refused (root, list_groups (MAX_DEPTH + 1, 0, 1), PIERRE_STATE_ERROR_MISSING_KEY,
                          "group");
  assert_members_refused (root, list_groups (100000, 0, 1), PIERRE_STATE_ERROR_MISSING_KEY,
                          "group");

  assert_members_refused (root, list_groups (1, 1, 0), PIERRE_STATE_ERROR_OUT_OF_RANGE, "members");
  assert_members_refused (root, list_groups (1, MAX_DEPTH + 1, 0), PIERRE_STATE_ERROR_OUT_OF_RANGE,
                          "members");
  assert_members_refused (root, list_groups (1, G_MAXUINT, 0), PIERRE_STATE_ERROR_OUT_OF_RANGE,
                          "members");
  assert_members_refused (root, list_groups (2, 0, 2), PIERRE_STATE_ERROR_OUT_OF_RANGE, "members");
  assert_members_refused (root, list_groups (2, 0, 0), PIERRE_STATE_ERROR_OUT_OF_RANGE, "members");
}

static void
test_a_fault_in_the_last_member_changes_no_other (void)
{
  static const struct
  {
    const char *entry;
    PierreStateError code;
    const char *name;
  } faults[] = {
    { "(0, 'other', 'timeline', " GROUP_STATE ")", PIERRE_STATE_ERROR_MISSING_KEY, "other" },
    { "(1, 'fuse', 'timeline', " GROUP_STATE ")", PIERRE_STATE_ERROR_WRONG_TYPE, "fuse" },
    { "(1, 'fuse', 'timer', " GROUP_STATE ")", PIERRE_STATE_ERROR_MISSING_KEY, "fuse" },
    { "(1, 'fuse', 'timer', {'version': <uint32 3>})", PIERRE_STATE_ERROR_NEWER_VERSION, "fuse" },
    { "(0, 'level', 'tween', " GROUP_STATE ")", PIERRE_STATE_ERROR_WRONG_TYPE, "level" },
    { "(0, 'level', 'sequence', " GROUP_STATE ")", PIERRE_STATE_ERROR_WRONG_TYPE, "level" },
  };
  g_autoptr (PierreGameLoop) loop = sample_new_restored (SAMPLE_GAME_LOOP_IN_FRAME);

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "[(uint32 0, 'world', 'timeline', " GROUP_STATE "), %s]", faults[i].entry);
      g_autoptr (GVariant) members = g_variant_parse (NULL, text, NULL, NULL, NULL);

      assert_members_refused (loop, members, faults[i].code, faults[i].name);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/saved-trees/the-deepest-tree-survives-text-and-bytes",
                   test_the_deepest_tree_survives_text_and_bytes);
  g_test_add_func ("/saved-trees/a-list-that-is-no-possible-tree-is-refused",
                   test_a_list_that_is_no_possible_tree_is_refused);
  g_test_add_func ("/saved-trees/a-fault-in-the-last-member-changes-no-other",
                   test_a_fault_in_the_last_member_changes_no_other);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* What a save holds of the named members of unnamed groups, and of those that were cancelled. */

#include "member-tree.h"
#include "samples.h"

#define MAX_MARKS 1000
#define MAX_DEPTH 64

#define get_parent(member) pierre_member_get_parent_timeline (member)
#define remaining(timer) pierre_timer_get_remaining_ms (timer)

/* Both return a borrowed pointer. */
static gpointer
add_timer (gpointer timeline, const char *name)
{
  return named (after (timeline, 1000, name), name);
}

static gpointer
add_named_group (gpointer timeline, const char *name)
{
  return named (pierre_timeline_group (timeline), name);
}

static void
restore (gpointer object, GVariant *state)
{
  g_autoptr (GError) error = NULL;

  restore_any (object, state, &error);
  g_assert_no_error (error);
}

/* Saves the root, and replaces it with an empty one. */
static GVariant *
save_and_quit (void)
{
  GVariant *state = save_any (root);

  g_assert_finalize_object (root);
  root = pierre_timeline_new (NULL);

  return state;
}

/* Unnamed groups */

static void
test_a_member_of_an_unnamed_group_is_saved (void)
{
  g_autoptr (GVariant) state = NULL;

  add_timer (pierre_timeline_group (root), "fuse");
  advance (600);
  state = save_and_quit ();

  for (guint depth = 0; depth < 3; depth++)
    {
      PierreTimeline *home = root;
      PierreTimer *fuse;

      for (guint i = 0; i < depth; i++)
        home = pierre_timeline_group (home);

      fuse = add_timer (home, "fuse");
      restore (root, state);
      g_assert_cmpfloat (remaining (fuse), ==, 400);
      advance (400);
      assert_notes ("fuse1000");
      pierre_timeline_clear (root);
    }
}

static void
test_it_counts_as_on_the_nearest_named_timeline (void)
{
  PierreTimeline *level = pierre_timeline_group (root);
  PierreTimeline *foes = add_named_group (level, "foes");

  add_timer (pierre_timeline_group (foes), "fuse");
  add_timer (level, "fuse");
  add_timer (root, "last");
  assert_saved (root, "foes >fuse fuse last");
  assert_saved (level, "foes >fuse fuse");
}

static void
test_an_unnamed_group_keeps_its_own_settings (void)
{
  g_autoptr (GVariant) state = NULL;
  gpointer group = add_group (root, 0.5);
  PierreTimer *fuse;

  add_timer (group, "fuse");
  advance (600);
  pause_member (group);
  state = save_and_quit ();

  fuse = add_timer (add_group (root, 2), "fuse");
  restore (root, state);
  g_assert_cmpfloat (remaining (fuse), ==, 700);
  advance (350);
  assert_notes ("fuse950");
}

static void
test_members_that_share_a_name_are_not_saved (void)
{
  gpointer first = add_timer (root, "gun");
  gpointer second = add_timer (pierre_timeline_group (root), "gun");

  add_timer (add_named_group (pierre_timeline_group (root), "gun"), "inner");
  add_timer (root, "fuse");
  g_test_expect_message ("Pierre", G_LOG_LEVEL_WARNING, "*“gun”*neither is saved*");
  assert_saved (root, "fuse");
  g_test_assert_expected_messages ();

  pierre_member_cancel (first);
  pierre_member_cancel (second);
  assert_saved (root, "gun >inner fuse");
}

static void
test_a_restore_does_not_guess_between_two (void)
{
  g_autoptr (GVariant) state = NULL;
  PierreTimer *inner, *direct;

  add_timer (root, "gun");
  advance (600);
  state = save_and_quit ();

  inner = add_timer (pierre_timeline_group (root), "gun");
  add_timer (pierre_timeline_group (root), "gun");

  for (guint i = 0; i < 2; i++)
    g_test_expect_message ("Pierre", G_LOG_LEVEL_WARNING, "*“gun”*");

  assert_restore_fails (root, state, PIERRE_STATE_ERROR_MISSING_KEY, "*“gun”*several*");

  /* This is the one that a save of version 1 holds. */
  direct = add_timer (root, "gun");
  restore (root, state);
  g_assert_cmpfloat (remaining (direct), ==, 400);
  g_assert_cmpfloat (remaining (inner), ==, 1000);
}

static void
test_an_old_save_leaves_them_as_they_are (void)
{
  g_autoptr (PierreTimeline) timeline = sample_new_blank (SAMPLE_TIMELINE);
  g_autoptr (GVariant) state = sample_read (SAMPLE_TIMELINE);
  PierreTimer *bonus = add_timer (pierre_timeline_group (timeline), "bonus");

  restore (timeline, state);
  g_assert_cmpfloat (remaining (bonus), ==, 1000);
}

/* Marks */

static void
test_a_cancelled_member_fires_in_no_later_game (void)
{
  gpointer bomb = add_timer (root, "bomb");

  advance (500);
  pierre_member_cancel (bomb);

  for (guint game = 0; game < 2; game++)
    {
      g_autoptr (GVariant) state = save_and_quit ();

      bomb = add_timer (root, "bomb");
      add_timer (root, game == 0 ? "second" : "third");
      pierre_timer_stop (game == 0 ? bomb : add_timer (root, "second"));
      note_signal (bomb, "notify::parent-timeline", "cancelled");
      restore (root, state);
      assert_notes ("cancelled");
      g_assert_null (get_parent (bomb));
      g_assert_null (pierre_timeline_lookup (root, "bomb"));

      pierre_timer_restart (bomb);
      advance (1000);
      assert_notes (game == 0 ? "second1500" : "third2500");
    }
}

static void
test_cancelling_a_group_marks_it_or_what_it_holds (void)
{
  gpointer level = pierre_timeline_group (root);
  gpointer foes = add_named_group (root, "foes");

  add_timer (level, "a");
  add_timer (pierre_timeline_group (level), "b");
  add_timer (add_named_group (level, "c"), "inner");
  pierre_member_cancel (add_timer (level, "d"));
  pierre_member_cancel (add_timer (pierre_timeline_group (foes), "e"));
  assert_saved (level, "a b c >inner !d");
  assert_saved (root, "a b c >inner foes >!e !d");

  pierre_member_cancel (level);
  assert_saved (root, "foes >!e !a !b !c !d");
  pierre_member_cancel (foes);
  assert_saved (root, "!foes !a !b !c !d");
}

static void
test_only_cancel_leaves_a_mark (void)
{
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);
  gpointer group = pierre_timeline_group (root);

  pierre_timeline_remove (root, add_timer (root, "removed"));
  pierre_member_set_lifetime_owner (add_timer (root, "owned"), owner);
  pierre_member_set_lifetime_owner (group, owner);
  add_timer (group, "inner");
  pierre_member_cancel (add_timer (group, "bomb"));
  g_object_unref (owner);
  assert_saved (root, "!bomb");
}

static void
test_a_mark_goes_when_its_name_is_used_again (void)
{
  gpointer homes[] = { root, pierre_timeline_group (root), pierre_timeline_group (root) };

  for (guint i = 0; i < 2 * 9; i++)
    {
      g_autoptr (PierreTimeline) built = pierre_timeline_new (NULL);
      gpointer to = homes[i / 3 % 3];

      pierre_member_cancel (add_timer (homes[i % 3], "bomb"));
      assert_saved (root, "!bomb");
      add_timer (built, "bomb");

      if (i < 9)
        pierre_timeline_remove (to, add_timer (to, "bomb"));
      else
        pierre_timeline_add (to, PIERRE_MEMBER (built));

      pierre_timeline_clear (built);
      assert_saved (root, "");
    }

  pierre_member_cancel (add_timer (root, "bomb"));
  add_timer (add_named_group (root, "other"), "bomb");
  assert_saved (root, "other >bomb !bomb");
}

static void
test_all_marks_go_with_the_game (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  gpointer timeline = pierre_game_loop_get_timeline (loop);
  gpointer group = pierre_timeline_group (timeline);

  pierre_member_cancel (add_timer (timeline, "outer"));
  pierre_member_cancel (add_timer (group, "inner"));
  assert_saved (loop, "!outer !inner");
  pierre_timeline_clear (group);
  assert_saved (loop, "!outer");
  pierre_game_loop_reset (loop);
  assert_saved (loop, "");

  pierre_member_cancel (add_timer (timeline, "outer"));
  add_timer (timeline, "other");
  pierre_member_cancel (timeline);
  assert_saved (loop, "");
}

static void
test_marks_follow_an_unnamed_group (void)
{
  g_autoptr (PierreMember) group = g_object_ref (add_group (root, 1));

  pierre_member_cancel (add_timer (group, "bomb"));
  named (group, "level");
  assert_saved (root, "level >!bomb");
  named (group, NULL);
  assert_saved (root, "!bomb");
  pierre_timeline_remove (root, group);
  assert_saved (root, "");
  pierre_timeline_add (add_named_group (root, "world"), group);
  assert_saved (root, "world >!bomb");
}

static void
test_a_restore_replaces_the_marks (void)
{
  g_autoptr (GVariant) empty = save_any (root);
  g_autoptr (GVariant) marked = NULL;
  gpointer group = pierre_timeline_group (root);

  pierre_member_cancel (add_timer (root, "old"));
  marked = save_any (root);
  pierre_member_cancel (add_timer (group, "new"));
  restore (root, marked);
  assert_saved (root, "!old");
  assert_saved (group, "");
  restore (root, empty);
  assert_saved (root, "");
}

static void
cancel_crowd (gpointer timeline, guint first, guint count)
{
  g_autoptr (GPtrArray) crowd = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", first + i);

      g_ptr_array_add (crowd, named (pierre_timeline_after (timeline, 1000), name));
    }

  while (crowd->len > 0)
    pierre_member_cancel (g_ptr_array_steal_index (crowd, crowd->len - 1));
}

static void
assert_marks_run (const char *first, const char *second, const char *last)
{
  g_autoptr (GVariant) state = save_any (root);
  g_auto (GStrv) marks = NULL;

  g_assert_true (g_variant_lookup (state, "cancelled", "^as", &marks));
  g_assert_cmpuint (g_strv_length (marks), ==, MAX_MARKS);
  g_assert_cmpstr (marks[0], ==, first);
  g_assert_cmpstr (marks[1], ==, second);
  g_assert_cmpstr (marks[MAX_MARKS - 1], ==, last);
}

static void
test_the_first_members_keep_their_marks (void)
{
  gpointer foes = pierre_timeline_group (root);
  gpointer bomb = add_timer (root, "bomb");

  cancel_crowd (foes, 1, 700);
  cancel_crowd (root, 701, 700);
  assert_marks_run ("1", "2", "1000");
  pierre_member_cancel (bomb);
  assert_marks_run ("bomb", "1", "999");

  /* So they do from game to game, even against members that were there before the restore. */
  for (guint game = 0; game < 3; game++)
    {
      g_autoptr (GVariant) state = save_and_quit ();

      add_timer (root, "bomb");
      foes = pierre_timeline_group (root);

      for (guint i = 0; i < 600; i++)
        {
          g_autofree char *name = g_strdup_printf ("%u.%u", game, i);

          named (pierre_timeline_after (foes, 1000), name);
        }

      restore (root, state);
      cancel_crowd (root, 2000, 10);
      pierre_member_cancel (foes);
    }

  assert_marks_run ("bomb", "2.0", "1.398");
}

static void
test_marks_that_no_save_has_are_refused (void)
{
  static const struct
  {
    const char *marks;
    PierreStateError code;
    const char *pattern;
  } faults[] = {
    { "'bomb'", PIERRE_STATE_ERROR_WRONG_TYPE, "*“cancelled”*" },
    { "['bomb', 'bomb']", PIERRE_STATE_ERROR_OUT_OF_RANGE, "*“cancelled”*" },
    { "['bomb', 'fuse']", PIERRE_STATE_ERROR_OUT_OF_RANGE, "*“fuse”*“members”*" },
    { NULL, PIERRE_STATE_ERROR_OUT_OF_RANGE, "*“cancelled”*" },
  };
  g_autoptr (GString) too_many = g_string_new ("['bomb'");
  g_autoptr (GVariant) state = NULL;

  add_timer (root, "fuse");
  state = save_any (root);
  add_timer (root, "bomb");

  for (guint i = 0; i < MAX_MARKS; i++)
    g_string_append_printf (too_many, ", '%u'%s", i, i == MAX_MARKS - 1 ? "]" : "");

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (GVariantDict) dict = g_variant_dict_new (state);

      g_variant_dict_insert_value (
          dict, "cancelled",
          g_variant_new_parsed (faults[i].marks != NULL ? faults[i].marks : too_many->str));
      assert_restore_fails (root, g_variant_dict_end (dict), faults[i].code, faults[i].pattern);
    }
}

/* The members that a restore cancels */

static void
test_a_later_restore_revives_them (void)
{
  g_autoptr (GVariant) ignorant = save_any (root);
  g_autoptr (GVariant) armed = NULL;
  g_autoptr (GVariant) defused = NULL;
  gpointer home, bomb, foes, gun;

  bomb = add_timer (root, "bomb");
  foes = add_named_group (root, "foes");
  add_timer (foes, "gun");
  advance (600);
  armed = save_any (root);
  pierre_member_cancel (bomb);
  pierre_member_cancel (foes);
  defused = save_and_quit ();

  foes = add_named_group (root, "foes");
  gun = add_timer (foes, "gun");
  home = pierre_timeline_group (root);
  bomb = add_timer (home, "bomb");
  pierre_timeline_wait_async (foes, 10, NULL, note_wait, NULL);

  for (guint round = 0; round < 2; round++)
    {
      restore (root, defused);
      assert_after_idle (round == 0 ? "cancelled" : "");
      restore (root, round == 0 ? defused : ignorant);
      assert_saved (root, round == 0 ? "!bomb !foes" : "");
      advance (5000);
      assert_notes ("");

      restore (root, armed);
      g_assert_true (get_parent (bomb) == home && get_parent (gun) == foes);
      assert_saved (root, "bomb foes >gun");
      advance (400);
      assert_notes ("bomb1000 gun1000");
    }
}

/* Returns a member that a restore has cancelled, and in @holding a state that would revive it. */
static gpointer
set_aside (gpointer member, GVariant **holding)
{
  g_autoptr (GVariant) marked = NULL;
  g_autoptr (PierreTimeline) other = pierre_timeline_new (NULL);

  *holding = save_any (root);
  pierre_member_cancel (add_timer (other, pierre_member_get_member_name (member)));
  marked = save_any (other);
  restore (root, marked);
  g_assert_null (get_parent (member));

  return member;
}

static void
use_its_name (gpointer member)
{
  pierre_timeline_remove (root, add_timer (root, "foes"));
}

static void
take_its_name (gpointer member)
{
  named (member, NULL);
}

static void
move_it (gpointer member)
{
  g_autoptr (PierreTimeline) other = pierre_timeline_new (NULL);

  pierre_timeline_add (other, member);
}

static void
give_it_a_source (gpointer member)
{
  g_autoptr (PierreTickSource) source = test_source_new ();

  pierre_timeline_set_source (member, source);
}

static void
end_its_owner (gpointer member)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);

  pierre_member_set_lifetime_owner (member, owner);
}

static void
cancel_it (gpointer member)
{
  pierre_member_cancel (member);
}

static void
clear_the_root (gpointer member)
{
  pierre_timeline_clear (root);
}

static void
cancel_the_root (gpointer member)
{
  pierre_member_cancel (PIERRE_MEMBER (root));
}

static void
drop_the_root (gpointer member)
{
  g_variant_unref (save_and_quit ());
}

static void
test_their_timeline_lets_go_of_them (void)
{
  static void (*const ways[]) (gpointer member) = {
    use_its_name, take_its_name,  move_it,         give_it_a_source, end_its_owner,
    cancel_it,    clear_the_root, cancel_the_root, drop_the_root,
  };

  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autoptr (GVariant) holding = NULL;
      gpointer foes = NULL;

      g_set_weak_pointer (&foes, add_named_group (root, "foes"));
      add_timer (foes, "gun");
      set_aside (foes, &holding);
      ways[i](foes);
      g_assert_null (foes);
      assert_restore_fails (root, holding, PIERRE_STATE_ERROR_MISSING_KEY, "*“foes”*lacks*");
    }
}

static void
test_a_group_that_may_come_back_still_nests (void)
{
  g_autoptr (GVariant) holding = NULL;
  g_autoptr (PierreTimeline) outer = pierre_timeline_new (NULL);
  PierreTimeline *foes = set_aside (add_named_group (root, "foes"), &holding);
  PierreTimeline *deepest = foes;

  assert_critical ("*cycle*", pierre_timeline_add (foes, PIERRE_MEMBER (root)));

  for (guint depth = 1; depth < MAX_DEPTH; depth++)
    deepest = pierre_timeline_group (deepest);

  assert_critical ("*depth*", pierre_timeline_group (deepest));
  assert_critical ("*depth*", pierre_timeline_add (outer, PIERRE_MEMBER (root)));
  restore (root, holding);
  g_assert_true (get_parent (PIERRE_MEMBER (foes)) == root);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_tree_test ("/saved-names/a-member-of-an-unnamed-group-is-saved",
                 test_a_member_of_an_unnamed_group_is_saved);
  add_tree_test ("/saved-names/it-counts-as-on-the-nearest-named-timeline",
                 test_it_counts_as_on_the_nearest_named_timeline);
  add_tree_test ("/saved-names/an-unnamed-group-keeps-its-own-settings",
                 test_an_unnamed_group_keeps_its_own_settings);
  add_tree_test ("/saved-names/members-that-share-a-name-are-not-saved",
                 test_members_that_share_a_name_are_not_saved);
  add_tree_test ("/saved-names/a-restore-does-not-guess-between-two",
                 test_a_restore_does_not_guess_between_two);
  add_tree_test ("/saved-names/an-old-save-leaves-them-as-they-are",
                 test_an_old_save_leaves_them_as_they_are);
  add_tree_test ("/saved-names/a-cancelled-member-fires-in-no-later-game",
                 test_a_cancelled_member_fires_in_no_later_game);
  add_tree_test ("/saved-names/cancelling-a-group-marks-it-or-what-it-holds",
                 test_cancelling_a_group_marks_it_or_what_it_holds);
  add_tree_test ("/saved-names/only-cancel-leaves-a-mark", test_only_cancel_leaves_a_mark);
  add_tree_test ("/saved-names/a-mark-goes-when-its-name-is-used-again",
                 test_a_mark_goes_when_its_name_is_used_again);
  add_tree_test ("/saved-names/all-marks-go-with-the-game", test_all_marks_go_with_the_game);
  add_tree_test ("/saved-names/marks-follow-an-unnamed-group", test_marks_follow_an_unnamed_group);
  add_tree_test ("/saved-names/a-restore-replaces-the-marks", test_a_restore_replaces_the_marks);
  add_tree_test ("/saved-names/the-first-members-keep-their-marks",
                 test_the_first_members_keep_their_marks);
  add_tree_test ("/saved-names/marks-that-no-save-has-are-refused",
                 test_marks_that_no_save_has_are_refused);
  add_tree_test ("/saved-names/a-later-restore-revives-them", test_a_later_restore_revives_them);
  add_tree_test ("/saved-names/their-timeline-lets-go-of-them",
                 test_their_timeline_lets_go_of_them);
  add_tree_test ("/saved-names/a-group-that-may-come-back-still-nests",
                 test_a_group_that_may_come_back_still_nests);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "member-tree.h"

static void
note_due (PierreSpawner *spawner)
{
  note ("%g", pierre_spawner_get_elapsed_ms (spawner));
}

static gpointer
new_spawner (double interval_ms, PierreMissedMode mode)
{
  gpointer spawner = pierre_spawner_new (interval_ms);

  pierre_spawner_set_missed_mode (spawner, mode);
  on (spawner, "emit", note_due, spawner);

  return spawner;
}

static void
test_missed_emits (void)
{
  static const struct
  {
    PierreMissedMode mode;
    double dt_ms;
    const char *emits;
    double remaining_ms;
  } cases[] = {
    { PIERRE_MISSED_MODE_CATCH_UP, 135, "40 80 120", 25 },
    { PIERRE_MISSED_MODE_SKIP, 135, "40", 25 },
    { PIERRE_MISSED_MODE_SKIP, 80, "40", 40 },
    { PIERRE_MISSED_MODE_DELAY, 135, "40", 40 },
    { PIERRE_MISSED_MODE_DELAY, 60, "40", 20 },
    { PIERRE_MISSED_MODE_DELAY, 61, "40", 40 },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PierreSpawner) spawner = new_spawner (40, cases[i / 2].mode);

      if (i % 2 == 0)
        {
          pierre_spawner_tick (spawner, cases[i / 2].dt_ms);
        }
      else
        {
          pierre_timeline_clear (root);
          pierre_timeline_add (root, PIERRE_MEMBER (spawner));
          advance (cases[i / 2].dt_ms);
        }

      assert_notes (cases[i / 2].emits);
      g_assert_cmpfloat (pierre_spawner_get_remaining_ms (spawner), ==, cases[i / 2].remaining_ms);
      g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, i < 2 ? 3 : 1);
    }
}

static void
close_gate (PierreSpawner *spawner)
{
  pierre_spawner_set_active (spawner, FALSE);
}

static void
open_gate (PierreSpawner *spawner)
{
  pierre_spawner_set_active (spawner, TRUE);
}

/* By hand and on a timeline, with the gate closed by a handler, and closed all along. */
static void
test_a_missed_mode_holds_behind_a_closed_gate (void)
{
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (PierreSpawner) spawner = new_spawner (10, PIERRE_MISSED_MODE_SKIP);

      g_object_set (spawner, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "active", i < 2, NULL);
      on (spawner, "emit", close_gate, spawner);

      if (i >= 2)
        pierre_spawner_trigger (spawner);

      if (i % 2 == 0)
        {
          pierre_spawner_tick (spawner, 35);
        }
      else
        {
          pierre_timeline_add (root, PIERRE_MEMBER (spawner));
          advance (35);
        }

      assert_notes ("0");
      g_assert_cmpfloat (pierre_spawner_get_remaining_ms (spawner), ==, 5);
    }
}

static void
test_a_gate_that_reopens_waits_for_the_next_advance (void)
{
  g_autoptr (PierreSpawner) spawner = new_spawner (10, PIERRE_MISSED_MODE_SKIP);

  on (spawner, "emit", close_gate, spawner);
  on (pierre_timeline_every (root, 4), "emit", open_gate, spawner);
  pierre_timeline_add (root, PIERRE_MEMBER (spawner));

  advance (35);
  assert_notes ("10");
  advance (35);
  assert_notes ("35");
}

static void
test_only_time_that_passes_is_missed (void)
{
  g_autoptr (PierreSpawner) spawner = new_spawner (4, PIERRE_MISSED_MODE_SKIP);
  gpointer group = add_group (root, 1);

  pierre_timeline_add (group, PIERRE_MEMBER (spawner));
  on (pierre_timeline_after (root, 15), "timeout", pause_member, group);
  advance (1000);
  assert_notes ("4");
  g_assert_cmpfloat (pierre_spawner_get_remaining_ms (spawner), ==, 1);

  resume_member (group);
  advance (10);
  assert_notes ("16");
  g_assert_cmpfloat (pierre_spawner_get_remaining_ms (spawner), ==, 3);
}

static void
test_a_raised_limit_misses_nothing (void)
{
  g_autoptr (PierreSpawner) spawner = new_spawner (40, PIERRE_MISSED_MODE_SKIP);

  pierre_spawner_set_emit_limit (spawner, 1);
  pierre_timeline_add (root, PIERRE_MEMBER (spawner));
  advance (100);
  pierre_spawner_set_emit_limit (spawner, 2);
  advance (100);
  assert_notes ("40 140");
}

static void
test_the_first_interval (void)
{
  g_autoptr (PierreSpawner) spawner = new_spawner (40, PIERRE_MISSED_MODE_CATCH_UP);

  pierre_spawner_set_first_interval_ms (spawner, 200);
  pierre_spawner_tick (spawner, 280);
  assert_notes ("200 240 280");

  g_object_set (spawner, "first-interval-ms", 0.0, "jitter", 0.5, NULL);
  pierre_spawner_restart (spawner);
  pierre_spawner_tick (spawner, 10);
  assert_notes ("0");

  g_object_set (spawner, "first-interval-ms", 15.0, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN,
                NULL);
  pierre_spawner_restart (spawner);
  pierre_spawner_tick (spawner, 20);
  assert_notes ("15");

  assert_critical ("*first_interval_ms is -0.5*",
                   pierre_spawner_set_first_interval_ms (spawner, -0.5));
}

static void
test_a_paused_spawner_asks_nothing_and_keeps_its_trigger (void)
{
  PierreSpawner *gun = every (root, 100, "G");
  gboolean open = FALSE;

  on (gun, "query-active", answer_gate, &open);
  pause_member (gun);
  pierre_spawner_trigger (gun);
  advance (50);
  advance (50);
  assert_notes ("");
  g_assert_cmpfloat (pierre_spawner_get_elapsed_ms (gun), ==, 0);

  resume_member (gun);
  advance (10);
  assert_notes ("gate G100");
}

static void
test_a_pause_in_a_tick_by_hand_ends_in_no_burst (void)
{
  g_autoptr (PierreSpawner) spawner = new_spawner (40, PIERRE_MISSED_MODE_CATCH_UP);
  gulong handler = on (spawner, "emit", pause_member, spawner);

  g_assert_cmpuint (pierre_spawner_tick (spawner, 500), ==, 1);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 500), ==, 0);
  g_signal_handler_disconnect (spawner, handler);
  resume_member (spawner);
  pierre_spawner_tick (spawner, 50);
  assert_notes ("40 80");
}

static void
test_a_pause_in_a_triggered_emit_keeps_the_cooldown (void)
{
  g_autoptr (PierreSpawner) gun = pierre_spawner_new (100);

  g_object_set (gun, "active", FALSE, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, NULL);
  on (gun, "emit", pause_member, gun);
  pierre_spawner_trigger (gun);
  g_assert_cmpuint (pierre_spawner_tick (gun, 135), ==, 1);
  assert_ms (pierre_spawner_get_remaining_ms (gun), 100);
}

static void
test_a_stopped_timer_is_finished_until_rearmed (void)
{
  g_autoptr (PierreTimer) timer = g_object_ref (after (root, 100, "T"));

  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  note_signal (timer, "notify::finished", "finished");
  advance (150);
  pierre_timer_stop (timer);
  advance (500);
  assert_notes ("T100 finished");
  g_assert_true (pierre_timer_get_finished (timer));
  g_assert_cmpfloat (pierre_timer_get_remaining_ms (timer), ==, 0);

  pierre_timer_restart (timer);
  advance (100);
  assert_notes ("finished T750");
}

static void
test_cancel_acts_at_once (void)
{
  gpointer first = after (root, 10, "A");
  g_autoptr (PierreMember) second = g_object_ref (after (root, 10, "B"));

  note_signal (second, "notify::parent-timeline", "left");
  on (first, "timeout", pierre_member_cancel, second);
  g_assert_true (pierre_member_get_parent_timeline (second) == root);
  advance (20);
  pierre_member_cancel (second);

  assert_notes ("A10 left");
  g_assert_null (pierre_member_get_parent_timeline (second));
}

static void
test_members_end_with_their_owner (void)
{
  GObject *enemy = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (PierreMember) gun = g_object_ref (every (root, 10, "G"));
  gpointer group = add_group (root, 1), spared = after (root, 30, "S");

  after (group, 25, "T");
  pierre_member_set_lifetime_owner (gun, enemy);
  pierre_member_set_lifetime_owner (group, enemy);
  pierre_member_set_lifetime_owner (spared, enemy);
  pierre_member_set_lifetime_owner (spared, NULL);
  pierre_member_set_lifetime_owner (after (root, 5, "D"), enemy);
  g_assert_true (pierre_member_get_lifetime_owner (gun) == enemy);

  note_notifications (gun);
  on (pierre_timeline_after (root, 15), "timeout", g_object_unref, enemy);
  advance (50);

  assert_notes ("D5 G10 emit-count S30");
  g_assert_null (pierre_member_get_lifetime_owner (gun));
}

static void
assert_names (PierreTimeline *timeline, const char *expected)
{
  g_autoptr (GPtrArray) members = pierre_timeline_list_members (timeline);

  for (guint i = 0; i < members->len; i++)
    {
      const char *name = pierre_member_get_member_name (members->pdata[i]);

      note ("%s", name != NULL ? name : "-");
    }

  assert_notes (expected);
}

static void
test_a_name_is_unique_until_its_member_finishes (void)
{
  g_autoptr (PierreMember) rival = named (pierre_timer_new (5, PIERRE_TIMER_MODE_ONCE), "fuse");
  gpointer fuse = named (pierre_timeline_after (root, 10), "fuse");
  gpointer other = pierre_timeline_after (root, 500);

  named (pierre_timeline_after (add_group (root, 1), 500), "fuse");
  pierre_timeline_after (root, 10);
  assert_critical ("*add*“fuse” is taken*", pierre_timeline_add (root, rival));
  assert_critical ("*set_member_name*“fuse” is taken*", named (other, "fuse"));
  assert_names (root, "fuse - - -");

  advance (20);
  assert_names (root, "fuse - -");
  g_assert_true (pierre_timeline_lookup (root, "fuse") == fuse);
  g_assert_null (pierre_timeline_lookup (root, "other"));

  pierre_timeline_add (root, rival);
  assert_names (root, "- - fuse");
  g_assert_true (pierre_timeline_lookup (root, "fuse") == rival);
}

/* Saving a whole tree */

static GVariant *
save_as_text (void)
{
  g_autoptr (GVariant) state = pierre_member_save_state (PIERRE_MEMBER (root));
  g_autofree char *text = g_variant_print (state, TRUE);

  return g_variant_parse (NULL, text, NULL, NULL, NULL);
}

static void
begin_again (void)
{
  g_assert_finalize_object (root);
  root = pierre_timeline_new (NULL);
}

#define restore(state, error) pierre_member_restore_state (PIERRE_MEMBER (root), state, error)

static void
test_a_save_remembers_what_has_finished (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  g_autoptr (PierreGameLoop) copy = pierre_game_loop_new (NULL, 10);
  g_autoptr (GVariant) state = NULL;
  guint timeouts = 0;

  for (guint i = 0; i < 2; i++)
    count_signal (
        named (pierre_timeline_after (pierre_game_loop_get_timeline (i ? copy : loop), 50), "boss"),
        "timeout", &timeouts);

  pierre_game_loop_advance (loop, 60);
  state = pierre_game_loop_save_state (loop);
  g_assert_true (pierre_game_loop_restore_state (copy, state, NULL));
  pierre_game_loop_advance (copy, 60);
  g_assert_cmpuint (timeouts, ==, 1);
}

static void
test_a_restore_brings_back_the_order (void)
{
  g_autoptr (GVariant) state = NULL;
  gpointer group;

  named (every (root, 20, "A"), "a");
  named (every (named (add_group (root, 0.5), "slow"), 10, "B"), "b");
  named (every (add_group (add_group (root, 1), 1), 20, "D"), "d");
  named (every (root, 20, "C"), "c");
  advance (15);
  state = save_as_text ();

  begin_again ();
  after (root, 5, "X");
  named (every (root, 1, "C"), "c");
  named (every (add_group (add_group (root, 1), 1), 1, "D"), "d");
  group = named (add_group (root, 1), "slow");
  pause_member (group);
  named (every (group, 1, "B"), "b");
  named (every (root, 1, "A"), "a");
  g_assert_true (restore (state, NULL));

  assert_names (root, "a slow - c -");
  advance (5);
  assert_notes ("A20 B20 D20 C20 X20");
  g_assert_cmpfloat (pierre_timeline_get_now_ms (group), ==, 10);
}

static void
test_a_missing_or_different_member_changes_nothing (void)
{
  g_autoptr (GVariant) state = NULL;
  GError *error = NULL;
  gpointer first;

  named (pierre_timeline_after (root, 100), "first");
  named (pierre_timeline_after (root, 100), "second");
  advance (30);
  state = save_as_text ();

  begin_again ();
  first = named (pierre_timeline_after (root, 100), "first");

  for (guint i = 0; i < 2; i++)
    {
      g_assert_false (restore (state, &error));
      g_assert_error (error, PIERRE_STATE_ERROR,
                      (i == 0 ? PIERRE_STATE_ERROR_MISSING_KEY : PIERRE_STATE_ERROR_WRONG_TYPE));
      g_assert_nonnull (strstr (error->message, "“second”"));
      g_clear_error (&error);
      g_assert_cmpfloat (pierre_timer_get_remaining_ms (first), ==, 100);
      g_assert_cmpfloat (pierre_timeline_get_now_ms (root), ==, 0);

      if (i == 0)
        named (pierre_timeline_every (root, 100), "second");
    }
}

static void
test_an_error_names_the_groups (void)
{
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;
  gpointer foes = named (add_group (root, 1), "foes");
  gpointer timer = named (pierre_timeline_after (named (add_group (foes, 1), "7"), 100), "fuse");

  state = save_as_text ();
  pierre_member_cancel (timer);
  g_assert_false (restore (state, &error));
  g_assert_true (g_pattern_match_simple ("*“foes”*“7”*“fuse”*", error->message));
}

/* The key of the list loses its final zero, and so reads as an empty string. */
static void
test_damaged_bytes_are_not_an_empty_list (void)
{
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *bytes = NULL;
  gsize size, at = 0;

  named (pierre_timeline_after (root, 100), "first");
  state = save_as_text ();
  size = g_variant_get_size (state);
  bytes = g_memdup2 (g_variant_get_data (state), size);

  while (strcmp (bytes + at, "members") != 0)
    at++;

  bytes[at + strlen ("members")] = '!';
  g_assert_false (restore (
      g_variant_new_from_data (G_VARIANT_TYPE_VARDICT, bytes, size, FALSE, NULL, NULL), &error));
  g_assert_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE);
}

static void
save_once (GVariant **state)
{
  if (*state == NULL)
    *state = save_as_text ();
}

static void
test_a_save_from_a_handler_holds_the_rest_of_the_advance (void)
{
  static const char *const signals[] = { "notify::finished", "timeout" };

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    {
      g_autoptr (GVariant) state = NULL;

      for (guint run = 0; run < 2; run++)
        {
          begin_again ();
          named (every (root, 0, "Z"), "z");
          named (every (root, 8, "S"), "s");
          on (named (after (root, 10, "T"), "t"), signals[i], save_once, &state);

          if (run == 0)
            advance (20);
          else
            g_assert_true (restore (state, NULL));

          advance (5);
          assert_notes (run == 0 ? "Z0 S8 T10 S16 Z20 S24"
                        : i == 0 ? "T10 S16 Z20 S24"
                                 : "S16 Z20 S24");
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_tree_test ("/member/missed-emits", test_missed_emits);
  add_tree_test ("/member/a-missed-mode-holds-behind-a-closed-gate",
                 test_a_missed_mode_holds_behind_a_closed_gate);
  add_tree_test ("/member/a-gate-that-reopens-waits-for-the-next-advance",
                 test_a_gate_that_reopens_waits_for_the_next_advance);
  add_tree_test ("/member/only-time-that-passes-is-missed", test_only_time_that_passes_is_missed);
  add_tree_test ("/member/a-raised-limit-misses-nothing", test_a_raised_limit_misses_nothing);
  add_tree_test ("/member/the-first-interval", test_the_first_interval);
  add_tree_test ("/member/a-paused-spawner-asks-nothing-and-keeps-its-trigger",
                 test_a_paused_spawner_asks_nothing_and_keeps_its_trigger);
  add_tree_test ("/member/a-pause-in-a-tick-by-hand-ends-in-no-burst",
                 test_a_pause_in_a_tick_by_hand_ends_in_no_burst);
  add_tree_test ("/member/a-pause-in-a-triggered-emit-keeps-the-cooldown",
                 test_a_pause_in_a_triggered_emit_keeps_the_cooldown);
  add_tree_test ("/member/a-stopped-timer-is-finished-until-rearmed",
                 test_a_stopped_timer_is_finished_until_rearmed);
  add_tree_test ("/member/cancel-acts-at-once", test_cancel_acts_at_once);
  add_tree_test ("/member/members-end-with-their-owner", test_members_end_with_their_owner);
  add_tree_test ("/member/a-name-is-unique-until-its-member-finishes",
                 test_a_name_is_unique_until_its_member_finishes);
  add_tree_test ("/member/a-save-remembers-what-has-finished",
                 test_a_save_remembers_what_has_finished);
  add_tree_test ("/member/a-restore-brings-back-the-order", test_a_restore_brings_back_the_order);
  add_tree_test ("/member/a-missing-or-different-member-changes-nothing",
                 test_a_missing_or_different_member_changes_nothing);
  add_tree_test ("/member/an-error-names-the-groups", test_an_error_names_the_groups);
  add_tree_test ("/member/damaged-bytes-are-not-an-empty-list",
                 test_damaged_bytes_are_not_an_empty_list);
  add_tree_test ("/member/a-save-from-a-handler-holds-the-rest-of-the-advance",
                 test_a_save_from_a_handler_holds_the_rest_of_the_advance);

  return g_test_run ();
}

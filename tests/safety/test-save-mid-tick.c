/* SPDX-License-Identifier: MIT */

/* Saves from the corners of a tick that random games seldom reach. A case states one log, which
 * both the original and a restored twin must write from the save on. */

#include "samples.h"

typedef struct
{
  gpointer (*make) (void); /* with a handler that saves in the first tick, of 10 ms */
  void (*go_on) (gpointer top);
  const char *expected;
} Case;

static gpointer top;
static GVariant *saved;
static gboolean gate_open;

static void
save_once (void)
{
  if (saved != NULL)
    return;

  saved = save_any (top);
  g_free (take_notes ());
}

static void
run_case (gconstpointer data)
{
  const Case *test = data;

  top = test->make ();
  tick_any (top, 10);
  g_assert_nonnull (saved);
  test->go_on (top);
  assert_notes (test->expected);
  g_assert_finalize_object (top);

  top = test->make ();
  g_assert_true (restore_any (top, saved, NULL));
  test->go_on (top);
  assert_notes (test->expected);
  g_assert_finalize_object (top);
  g_clear_pointer (&saved, g_variant_unref);
}

static void
note_time (PierreMember *member)
{
  note ("%s@%g", pierre_member_get_member_name (member), pierre_timeline_get_now_ms (top));
}

static void
note_elapsed (PierreSpawner *spawner)
{
  note ("%g", pierre_spawner_get_elapsed_ms (spawner));
}

/* Names a member, and has it note each @signal. */
static gpointer
watch (gpointer member, const char *name, const char *signal)
{
  pierre_member_set_member_name (member, name);

  if (signal != NULL)
    on (member, signal, note_time, member);

  return member;
}

/* Has a timer on @timeline call @act with @data, @ms from now. */
static void
plan (PierreTimeline *timeline, double ms, void (*act) (gpointer), gpointer data)
{
  g_autofree char *name = g_strdup_printf ("at %g", ms);

  on (watch (pierre_timeline_after (timeline, ms), name, NULL), "timeout", act, data);
}

static PierreTimerSet *
add_set (PierreTimeline *timeline, const char *name, double due_ms)
{
  g_autoptr (PierreTimerSet) set = watch (pierre_timer_set_new (), name, "due");

  pierre_timer_set_start (set, 1, due_ms);
  pierre_timeline_add (timeline, PIERRE_MEMBER (set));

  return set;
}

static void
pause_member (gpointer member)
{
  pierre_member_set_paused (member, TRUE);
}

static void
resume_member (gpointer member)
{
  pierre_member_set_paused (member, FALSE);
}

static void
pause_and_save (gpointer member)
{
  pause_member (member);
  save_once ();
}

static void
tick_10 (gpointer object)
{
  tick_any (object, 10);
}

/* A spawner of interval 0 emits once in each advance, however its group is paused. */
static gpointer
make_pause (double resume_ms)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimeline *group = watch (pierre_timeline_group (root), "group", NULL);

  watch (pierre_timeline_every (group, 0), "zero", "emit");
  plan (root, 2, pause_and_save, group);
  plan (root, resume_ms, resume_member, group);

  return root;
}

static gpointer
make_short_pause (void)
{
  return make_pause (4);
}

static gpointer
make_long_pause (void)
{
  return make_pause (14);
}

static void
restart_and_save (gpointer timer)
{
  pierre_timer_set_remaining_ms (timer, 0);
  save_once ();
}

static void
note_lateness (PierreTimer *timer)
{
  note ("late=%g", pierre_timer_get_late_ms (timer));
}

/* What a due handler makes due at once is for the next advance, and so is late by all of that. */
static gpointer
make_due_at_once (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimer *timer = watch (pierre_timeline_after (root, 100), "timer", "timeout");

  on (timer, "timeout", note_lateness, timer);
  on (add_set (root, "first", 5), "due", restart_and_save, timer);
  add_set (root, "second", 3);

  return root;
}

/* What is left of a visit comes before what its handler has made due. */
static gpointer
make_last_emit (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimer *timer = watch (pierre_timeline_after (root, 100), "timer", "timeout");
  PierreSpawner *once = watch (pierre_timeline_every (root, 5), "once", "exhausted");

  pierre_spawner_set_emit_limit (once, 1);
  on (once, "emit", restart_and_save, timer);

  return root;
}

/* A paused group emits nothing, not even the end of a spawner that has just had its last emit. */
static gpointer
make_last_emit_that_pauses (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimeline *group = watch (pierre_timeline_group (root), "group", NULL);
  PierreSpawner *once = watch (pierre_timeline_every (group, 5), "once", "exhausted");

  pierre_spawner_set_emit_limit (once, 1);
  on (once, "emit", pause_and_save, group);
  plan (root, 14, resume_member, group);

  return root;
}

static void
resume_and_save (gpointer member)
{
  resume_member (member);
  save_once ();
}

/* A set that was paused with a timer run out takes its turn as soon as it is resumed. */
static gpointer
make_set_resumed_by_due (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimerSet *first = add_set (root, "first", 1);

  on (add_set (root, "second", 5), "due", resume_and_save, first);
  add_set (root, "third", 3);
  plan (root, 2, pause_member, first);

  return root;
}

static void
deactivate_and_save (gpointer spawner)
{
  pierre_spawner_set_active (spawner, FALSE);
  save_once ();
}

static void
activate (gpointer spawner)
{
  pierre_spawner_set_active (spawner, TRUE);
}

/* A gate that is shut and opened again at one instant does not zero the countdown. */
static gpointer
make_gate_shut_for_no_time (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreSpawner *wave = watch (pierre_timeline_every (root, 15), "wave", "emit");

  plan (root, 5, deactivate_and_save, wave);
  on (watch (pierre_timeline_after (root, 5), "open", NULL), "timeout", activate, wave);

  return root;
}

static void
reset_spawner (gpointer spawner)
{
  pierre_spawner_reset (spawner);
}

/* Nor does a gate that is shut already, if the countdown is set and the gate opened at one instant.
 * Here that is the start of the next advance, with the spawner's place between the two. */
static gpointer
make_reset_behind_shut_gate (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimer *reset = watch (pierre_timeline_after (root, 100), "reset", NULL);
  PierreSpawner *wave = watch (pierre_timeline_every (root, 5), "wave", "emit");
  PierreTimer *open = watch (pierre_timeline_after (root, 100), "open", NULL);

  pierre_spawner_set_active (wave, FALSE);
  on (reset, "timeout", reset_spawner, wave);
  on (open, "timeout", activate, wave);
  plan (root, 5, (void (*) (gpointer)) save_once, NULL);
  on (add_set (root, "first", 5), "due", restart_and_save, reset);
  on (add_set (root, "second", 5), "due", restart_and_save, open);

  return root;
}

/* An inactive spawner that is triggered, and has 5 ms to cool down. */
static PierreSpawner *
add_gun (PierreTimeline *timeline)
{
  PierreSpawner *gun = watch (pierre_timeline_every (timeline, 100), "gun", "emit");

  g_object_set (gun, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "active", FALSE,
                "remaining-ms", 5.0, NULL);
  pierre_spawner_trigger (gun);

  return gun;
}

/* A trigger waits through the pause of a group, as it does through that of the spawner. */
static gpointer
make_trigger_in_paused_group (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimeline *group = watch (pierre_timeline_group (root), "group", NULL);

  add_gun (group);
  plan (root, 2, pause_and_save, group);
  plan (root, 14, resume_member, group);

  return root;
}

static gpointer
make_trigger_resumed_by_due (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreSpawner *gun = add_gun (root);

  pause_member (gun);
  on (add_set (root, "set", 5), "due", resume_and_save, gun);

  return root;
}

static void
postpone_and_save (gpointer spawner)
{
  pierre_spawner_set_remaining_ms (spawner, 15);
  save_once ();
}

/* A trigger is used up by its advance, even if a handler changes the spawner before its turn. */
static gpointer
make_change_before_trigger (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimer *timer = watch (pierre_timeline_after (root, 100), "timer", NULL);
  PierreSpawner *gun = add_gun (root);

  pierre_timeline_advance (root, 0);
  pierre_spawner_trigger (gun);
  pierre_timer_set_remaining_ms (timer, 0);
  on (timer, "timeout", postpone_and_save, gun);

  return root;
}

static void
pause_and_postpone (gpointer spawner)
{
  pause_member (spawner);
  postpone_and_save (spawner);
}

static void
note_remaining (gpointer spawner)
{
  note ("%g", pierre_spawner_get_remaining_ms (spawner));
}

/* What the handler of a last emit sets is kept only if "exhausted" follows at once. */
static gpointer
make_rescheduled_last_emit_that_pauses (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreSpawner *once = watch (pierre_timeline_every (root, 5), "once", NULL);

  pierre_spawner_set_emit_limit (once, 1);
  on (once, "emit", pause_and_postpone, once);
  on (once, "exhausted", note_remaining, once);
  plan (root, 14, resume_member, once);

  return root;
}

static gpointer
make_saving_spawner (double interval_ms)
{
  PierreSpawner *spawner = pierre_spawner_new (interval_ms);

  gate_open = TRUE;
  on (spawner, "query-active", answer_gate, &gate_open);
  on (spawner, "emit", note_elapsed, spawner);
  on (spawner, "emit", save_once, NULL);

  return spawner;
}

/* The rest of a tick by hand goes by the gate of that tick. */
static gpointer
make_backlog (void)
{
  return make_saving_spawner (3);
}

static void
close_gate_and_tick (gpointer spawner)
{
  gate_open = FALSE;
  tick_10 (spawner);
}

/* A closed gate zeroes the countdown after an emit that a trigger let through. */
static gpointer
make_triggered (void)
{
  PierreSpawner *spawner = make_saving_spawner (100);

  gate_open = FALSE;
  pierre_spawner_trigger (spawner);

  return spawner;
}

static void
trigger_and_tick (gpointer spawner)
{
  pierre_spawner_trigger (spawner);
  tick_10 (spawner);
}

static void
rearm_once (gpointer timer)
{
  if (pierre_timeline_get_now_ms (top) == 0)
    pierre_timer_set_remaining_ms (timer, 5);
}

/* A timer of no duration has had its timeout in this advance, but has been given time for another. */
static gpointer
make_rearmed_zero_timer (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  PierreTimer *timer;

  plan (root, 5, (void (*) (gpointer)) save_once, NULL);
  timer = watch (pierre_timeline_after (root, 0), "zero", "timeout");
  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  on (timer, "timeout", rearm_once, timer);

  return root;
}

static void
note_target (gpointer sequence)
{
  note ("=%g", pierre_tween_get_value_to (get_target (sequence)));
}

/* It has a marker at 4, and goes to and fro between 0 and 8. */
static gpointer
add_sequence (PierreTimeline *timeline, guint repeat_count)
{
  gpointer sequence = watch (give_clips (pierre_timeline_sequence (timeline)), "end", "ended");

  g_object_set (sequence, "duration-ms", 8.0, "repeat-mode", PIERRE_REPEAT_MODE_ALTERNATE,
                "repeat-count", repeat_count, NULL);
  pierre_playback_add_marker (sequence, "half", 4);
  on (sequence, "marker", note_target, sequence);
  on (sequence, "ended", note_target, sequence);

  return sequence;
}

/* A property is set before the signal, which a save from its handler therefore still owes. */
static gpointer
make_value_before_marker (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);

  on (get_target (add_sequence (root, 1)), "notify::value-to", save_once, NULL);

  return root;
}

static void
save_at_last_value (gpointer target)
{
  if (pierre_tween_get_value_to (target) == 80)
    save_once ();
}

static gpointer
make_value_before_end (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  gpointer target = get_target (add_sequence (root, 1));

  on (target, "notify::value-to", save_at_last_value, target);

  return root;
}

static gpointer
make_frame_value_before_wrap (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  g_autoptr (PierreMember) tween = watch (pierre_tween_new (0, 1, 8), "tween", "ended");

  g_object_set (tween, "repeat-mode", PIERRE_REPEAT_MODE_LOOP, "repeat-count", 2, "position-ms",
                4.0, NULL);
  on (tween, "notify::frame-value", save_once, NULL);
  pierre_timeline_add (root, tween);

  return root;
}

static void
skip (gpointer playback)
{
  pierre_playback_skip (playback);
}

static gpointer
make_skip (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  gpointer sequence = add_sequence (root, 2);

  plan (root, 2, skip, sequence);
  on (sequence, "marker", save_once, NULL);

  return root;
}

static void
skip_and_save (gpointer playback)
{
  skip (playback);
  save_once ();
}

static gpointer
make_skip_from_own_handler (void)
{
  PierreTimeline *root = pierre_timeline_new (NULL);
  gpointer sequence = add_sequence (root, 2);

  on (sequence, "marker", skip_and_save, sequence);

  return root;
}

/* A skip ignores a pause, but what is left of a restored one waits for the resume. */
static void
test_a_skip_that_is_saved_in_a_pause (void)
{
  g_autoptr (PierreTimeline) root = top = pierre_timeline_new (NULL);
  gpointer sequence = add_sequence (root, 1);

  on (sequence, "marker", save_once, NULL);
  pause_member (sequence);
  skip (sequence);
  assert_notes ("end@0 =80");

  g_assert_true (restore_any (root, saved, NULL));
  tick_10 (root);
  assert_notes ("");
  resume_member (sequence);
  tick_any (root, 0);
  assert_notes ("end@10 =80");
  g_clear_pointer (&saved, g_variant_unref);
}

/* It has never played, but the seek has set its properties, so the restore has to as well. */
static void
test_a_sought_scene_is_restored_to_its_start (void)
{
  g_autoptr (PierreTimeline) root = pierre_timeline_new (NULL);
  g_autoptr (PierrePlayback) sequence = give_clips (pierre_tween_sequence_new ());
  g_autoptr (GVariant) state = NULL;

  pause_member (sequence);
  pierre_timeline_add (root, PIERRE_MEMBER (sequence));
  state = save_any (sequence);
  pierre_playback_set_position_ms (sequence, 4);
  note_target (sequence);
  g_assert_true (restore_any (sequence, state, NULL));
  note_target (sequence);
  assert_notes ("=40 =0");
}

static void
seek_to_40 (gpointer playback)
{
  pierre_playback_set_position_ms (playback, 40);
}

static void
test_a_skip_that_is_cut_short_is_drawn_as_its_twin_is (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  g_autoptr (PierrePlayback) playback = pierre_playback_new (100);
  g_autoptr (GVariant) state = NULL;

  pierre_timeline_add (pierre_game_loop_get_timeline (loop), PIERRE_MEMBER (playback));
  pierre_playback_add_marker (playback, "stop", 30);
  on (playback, "marker", seek_to_40, playback);
  skip (playback);
  state = save_any (playback);

  pierre_game_loop_advance (loop, 5);
  assert_ms (pierre_playback_get_frame_position_ms (playback), 45);
  g_assert_true (restore_any (playback, state, NULL));
  assert_ms (pierre_playback_get_frame_position_ms (playback), 45);
}

static void
save_set (gpointer set)
{
  saved = save_any (set);
}

static void
put_back_restored (gpointer set)
{
  g_autoptr (PierreMember) held = g_object_ref (set);

  pierre_member_cancel (held);
  g_assert_true (restore_any (held, saved, NULL));
  pierre_timeline_add (top, held);
}

/* Each due handler gives a set, its own or the other, a state in which a report is owed. */
static void
test_restoring_a_report_ends (gconstpointer each_other)
{
  g_autoptr (PierreTimeline) root = top = pierre_timeline_new (NULL);
  PierreTimerSet *a = add_set (root, "a", 5);
  PierreTimerSet *b = add_set (root, "b", 500);

  plan (root, 8, save_set, a);
  on (a, "due", put_back_restored, each_other != NULL ? b : a);
  on (b, "due", put_back_restored, a);

  tick_10 (root);
  assert_notes ("a@10");
  tick_10 (root);
  assert_notes (each_other != NULL ? "b@20" : "a@20");
  g_clear_pointer (&saved, g_variant_unref);
}

static void
restore_top (gpointer unused)
{
  g_assert_true (restore_any (top, saved, NULL));
}

static void
test_missed_emits_are_overdue_until_the_advance_ends (void)
{
  g_autoptr (PierreTimeline) root = top = pierre_timeline_new (NULL);
  PierreSpawner *spawner = watch (pierre_timeline_every (root, 20), "wave", NULL);

  pierre_spawner_set_missed_mode (spawner, PIERRE_MISSED_MODE_SKIP);
  on (pierre_timeline_after (root, 57), "timeout", save_once, NULL);
  pierre_timeline_advance (root, 57);
  assert_ms (pierre_spawner_get_remaining_ms (spawner), 3);

  g_assert_true (restore_any (root, saved, NULL));
  pause_member (root);
  assert_ms (pierre_spawner_get_remaining_ms (spawner), -17);

  resume_member (root);
  pierre_timeline_advance (root, 0);
  assert_ms (pierre_spawner_get_remaining_ms (spawner), 3);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 1);
  g_clear_pointer (&saved, g_variant_unref);
}

/* The rest of the saved advance stays apart from the next, even if the restore comes in that rest. */
static void
test_a_restore_in_the_rest_of_an_advance (void)
{
  g_autoptr (PierreTimeline) root = top = pierre_timeline_new (NULL);
  PierreTimerSet *set = add_set (root, "set", 8);

  plan (root, 5, (void (*) (gpointer)) save_once, NULL);
  on (set, "due", restore_top, NULL);
  tick_10 (root);
  assert_notes ("set@10");

  tick_any (root, 100);
  assert_notes ("set@10");
  assert_ms (pierre_timeline_get_now_ms (root), 5);

  g_signal_handlers_disconnect_by_func (set, restore_top, NULL);
  tick_any (root, 100);
  assert_notes ("set@10");
  assert_ms (pierre_timeline_get_now_ms (root), 110);
  g_clear_pointer (&saved, g_variant_unref);
}

static void
start_more_and_save (gpointer set)
{
  pierre_timer_set_start (set, 2, 0);
  saved = save_any (set);
}

/* Restored alone, it resumes an advance that has time left, and so may report again. */
static void
test_a_set_that_has_reported_does_again_after_more_time (void)
{
  g_autoptr (PierreTimeline) root = top = pierre_timeline_new (NULL);
  PierreTimerSet *set = add_set (root, "set", 8);

  on (set, "due", start_more_and_save, set);
  tick_10 (root);
  assert_notes ("set@10");
  g_signal_handlers_disconnect_by_func (set, start_more_and_save, set);

  g_assert_true (restore_any (set, saved, NULL));
  tick_10 (root);
  assert_notes ("set@20");

  g_assert_true (restore_any (set, saved, NULL));
  tick_any (root, 0);
  assert_notes ("");
  tick_any (root, 0);
  assert_notes ("set@20");
  g_clear_pointer (&saved, g_variant_unref);
}

/* The format allows for a rest just below zero, which a time scale multiplies. */
static void
test_the_rest_of_an_advance_goes_back_no_nanosecond (void)
{
  g_autoptr (PierreTimeline) root = top = pierre_timeline_new (NULL);
  g_autoptr (GVariantDict) dict = NULL;
  g_autoptr (GVariant) edited = NULL;
  g_autoptr (GVariant) later = NULL;

  pierre_timeline_set_time_scale (root, 2);
  on (watch (pierre_timeline_every (root, 20), "wave", NULL), "emit", save_once, NULL);
  tick_10 (root);

  dict = g_variant_dict_new (saved);
  g_variant_dict_insert (dict, "rest-of-advance-ms", "(dd)", -1e-6, 0.0);
  edited = g_variant_ref_sink (g_variant_dict_end (dict));
  g_assert_true (restore_any (root, edited, NULL));
  tick_any (root, 0);
  g_assert_cmpfloat (pierre_timeline_get_now_ms (root), ==, 20);

  later = save_any (root);
  g_assert_true (restore_any (root, later, NULL));
  g_clear_pointer (&saved, g_variant_unref);
}

static void
add_case (const char *name, Case test)
{
  g_autofree char *path = g_strconcat ("/save-mid-tick/", name, NULL);

  g_test_add_data_func_full (path, g_memdup2 (&test, sizeof test), run_case, g_free);
}

static void
delay_from_the_second_step (PierreSpawner *spawner)
{
  if (pierre_tick_source_get_tick_number (top) > 0)
    pierre_spawner_set_missed_mode (spawner, PIERRE_MISSED_MODE_DELAY);
}

/* The emits of the first step are skipped as it ends, so the next one stays on the grid. */
static gpointer
make_mode_changed_after_due (void)
{
  PierreGameLoop *loop = pierre_game_loop_new (NULL, 10);
  PierreTimeline *timeline = pierre_game_loop_get_timeline (loop);
  g_autoptr (PierreTimerSet) set = watch (pierre_timer_set_new (), "set", NULL);
  PierreSpawner *spawner;

  on (set, "due", save_once, NULL);
  pierre_timer_set_start (set, 1, 5);
  pierre_timeline_add (timeline, PIERRE_MEMBER (set));
  spawner = watch (pierre_timeline_every (timeline, 3), "wave", NULL);
  pierre_spawner_set_missed_mode (spawner, PIERRE_MISSED_MODE_SKIP);
  on (spawner, "emit", note_elapsed, spawner);
  on (loop, "tick", delay_from_the_second_step, spawner);

  return loop;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_case ("a-pause-that-ends-in-the-advance", (Case){ make_short_pause, tick_10, "zero@10" });
  add_case ("a-pause-that-outlasts-the-advance", (Case){ make_long_pause, tick_10, "zero@14" });
  add_case ("what-a-due-handler-makes-due-waits",
            (Case){ make_due_at_once, tick_10, "second@10 timer@10 late=10" });
  add_case ("the-rest-of-a-visit-comes-first", (Case){ make_last_emit, tick_10, "once@5 timer@5" });
  add_case ("a-last-emit-that-pauses-its-group",
            (Case){ make_last_emit_that_pauses, tick_10, "once@14" });
  add_case ("a-set-that-a-due-handler-resumes",
            (Case){ make_set_resumed_by_due, tick_10, "first@10 third@10" });
  add_case ("a-gate-that-is-shut-for-no-time",
            (Case){ make_gate_shut_for_no_time, tick_10, "wave@15" });
  add_case ("a-reset-behind-a-shut-gate",
            (Case){ make_reset_behind_shut_gate, tick_10, "first@10 second@10 wave@15 wave@20" });
  add_case ("a-trigger-in-a-paused-group",
            (Case){ make_trigger_in_paused_group, tick_10, "gun@17" });
  add_case ("a-trigger-that-a-due-handler-resumes",
            (Case){ make_trigger_resumed_by_due, tick_10, "gun@15" });
  add_case ("a-change-before-the-turn-of-a-trigger",
            (Case){ make_change_before_trigger, tick_10, "" });
  add_case ("a-rescheduled-last-emit-that-pauses",
            (Case){ make_rescheduled_last_emit_that_pauses, tick_10, "0" });
  add_case ("a-backlog-before-a-closed-gate",
            (Case){ make_backlog, close_gate_and_tick, "6 9 gate" });
  add_case ("a-mode-that-changes-after-due", (Case){ make_mode_changed_after_due, tick_10, "12" });
  add_case ("a-trigger-after-a-trigger", (Case){ make_triggered, trigger_and_tick, "gate 10" });
  add_case ("a-zero-timer-that-is-due-again",
            (Case){ make_rearmed_zero_timer, tick_10, "zero@5 zero@10" });
  add_case ("a-value-before-its-marker",
            (Case){ make_value_before_marker, tick_10, "=40 end@8 =80" });
  add_case ("a-value-before-its-end", (Case){ make_value_before_end, tick_10, "end@8 =80" });
  add_case ("a-frame-value-before-a-wrap",
            (Case){ make_frame_value_before_wrap, tick_10, "tween@4 tween@12" });
  add_case ("the-middle-of-a-skip", (Case){ make_skip, tick_10, "end@2 =80 =40 end@2 =0" });
  add_case ("a-skip-that-has-yet-to-begin",
            (Case){ make_skip_from_own_handler, tick_10, "end@4 =80 =40 end@4 =0" });

  g_test_add_func ("/save-mid-tick/a-skip-that-is-saved-in-a-pause",
                   test_a_skip_that_is_saved_in_a_pause);
  g_test_add_func ("/save-mid-tick/a-sought-scene-is-restored-to-its-start",
                   test_a_sought_scene_is_restored_to_its_start);
  g_test_add_func ("/save-mid-tick/a-skip-that-is-cut-short-is-drawn-as-its-twin-is",
                   test_a_skip_that_is_cut_short_is_drawn_as_its_twin_is);
  g_test_add_func ("/save-mid-tick/missed-emits-are-overdue-until-the-advance-ends",
                   test_missed_emits_are_overdue_until_the_advance_ends);
  g_test_add_func ("/save-mid-tick/a-restore-in-the-rest-of-an-advance",
                   test_a_restore_in_the_rest_of_an_advance);
  g_test_add_func ("/save-mid-tick/a-set-that-has-reported-does-again-after-more-time",
                   test_a_set_that_has_reported_does_again_after_more_time);
  g_test_add_func ("/save-mid-tick/the-rest-of-an-advance-goes-back-no-nanosecond",
                   test_the_rest_of_an_advance_goes_back_no_nanosecond);
  g_test_add_data_func ("/save-mid-tick/a-set-that-restores-its-report", NULL,
                        test_restoring_a_report_ends);
  g_test_add_data_func ("/save-mid-tick/sets-that-restore-each-others-reports", "",
                        test_restoring_a_report_ends);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* Saving a real-time loop, and the time that passes until it is restored. */

#include "running-loop.h"
#include "samples.h"

#define real_loop PIERRE_REAL_TIME_LOOP (loop)

static GVariant *state;

static gpointer
lookup (const char *name)
{
  return pierre_timeline_lookup (timeline, name);
}

static void
save (void)
{
  g_clear_pointer (&state, g_variant_unref);
  state = pierre_real_time_loop_save_state (real_loop);
}

static void
restore (void)
{
  g_autoptr (GError) error = NULL;

  pierre_real_time_loop_restore_state (real_loop, state, &error);
  g_assert_no_error (error);
}

/* As when the app is closed, and opened @ms later. Only the time of day links the two. */
static void
reopen (double ms)
{
  pierre_tick_source_stop (loop);
  g_assert_finalize_object (loop);
  fake_clock_set_wall (g_get_real_time () + (gint64) (ms * 1000));

  loop = PIERRE_TICK_SOURCE (pierre_real_time_loop_new ());
  timeline = pierre_real_time_loop_get_timeline (real_loop);
  started_ms = fake_clock_get_ms ();
}

static gpointer
add_tea (void)
{
  gpointer timer = named (after (600000, "T"), "tea");

  on (timer, "timeout", note_late, timer);

  return timer;
}

static void
save_tea (void)
{
  add_tea ();
  fake_clock_spend (60000);
  save ();
}

static void
test_it_counts_for_the_restored_members_alone (void)
{
  gpointer other;

  save_tea ();
  reopen (300000);
  add_tea ();
  other = after (5000, "U");
  pierre_tick_source_start (loop);
  restore ();

  assert_ms (pierre_timer_get_remaining_ms (lookup ("tea")), 240000);
  assert_ms (pierre_timer_get_remaining_ms (other), 5000);
  assert_ms (pierre_timeline_get_now_ms (timeline), 360000);
  run_for (250000);
  assert_notes ("U5000 T240000 late0");
}

static void
test_what_fell_due_comes_with_its_lateness (void)
{
  save_tea ();
  reopen (900000);
  add_tea ();
  restore ();
  assert_ms (pierre_timer_get_remaining_ms (lookup ("tea")), 0);
  run_for (1000);
  assert_notes ("");

  pierre_tick_source_start (loop);
  run_for (1000);
  assert_notes ("T1000 late360000");
}

static void
add_new_spawners (void)
{
  named (every (1000, "S"), "every");
  named (noted (added (g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 1000.0, "gate-mode",
                                     PIERRE_SPAWNER_GATE_MODE_COOLDOWN, NULL)),
                "G"),
         "gun");
}

static void
test_it_counts_for_a_spawner_that_had_yet_to_begin (void)
{
  add_new_spawners ();
  save ();
  reopen (2300);
  add_new_spawners ();
  restore ();
  pierre_tick_source_start (loop);
  run_for (800);
  assert_notes ("S0 G0 S700 G700");
}

static void
test_a_spawner_keeps_the_time_that_a_slack_had_it_wait (void)
{
  align_with_slack (60000);
  fake_clock_spend (10);
  named (every (50000, "S"), "every");
  fake_clock_spend (40000);
  save ();

  reopen (3000);
  named (every (50000, "S"), "every");
  restore ();
  pierre_tick_source_start (loop);
  run_for (8000);
  assert_notes ("S7000");
}

static void
reopen_with_saving_spawner (double ms, PierreMissedMode missed_mode)
{
  gpointer spawner;

  reopen (ms);
  spawner = named (every (1000, "S"), "every");
  pierre_spawner_set_missed_mode (spawner, missed_mode);
  on (spawner, "emit", save, NULL);
  pierre_tick_source_start (loop);
}

/* The emit that it was saved in stands for the periods before it, and for none after. */
static void
test_a_spawner_that_saves_in_its_emit (void)
{
  for (PierreMissedMode mode = PIERRE_MISSED_MODE_SKIP; mode <= PIERRE_MISSED_MODE_DELAY; mode++)
    {
      reopen_with_saving_spawner (0, mode);
      run_for (1100);
      assert_notes ("S1000");

      reopen_with_saving_spawner (60100, mode);
      restore ();
      run_for (100);
      assert_notes ("S0");

      reopen_with_saving_spawner (95, mode);
      restore ();
      run_for (900);
      assert_notes (mode == PIERRE_MISSED_MODE_SKIP ? "S600" : "S800");
    }
}

static void
assert_none_counts (double away_ms, gboolean count_sleep)
{
  reopen (away_ms);
  g_object_set (loop, "count-sleep", count_sleep, NULL);
  add_tea ();
  restore ();
  assert_ms (pierre_timer_get_remaining_ms (lookup ("tea")), 540000);

  g_object_set (loop, "count-sleep", TRUE, NULL);
  pierre_tick_source_start (loop);
}

static void
test_when_it_does_not_count (void)
{
  save_tea ();
  assert_none_counts (-300000, TRUE);

  save ();
  assert_none_counts (300000, FALSE);

  g_object_set (loop, "count-sleep", FALSE, NULL);
  save ();
  assert_none_counts (300000, TRUE);

  pierre_tick_source_stop (loop);
  save ();
  assert_none_counts (300000, TRUE);

  g_variant_unref (state);
  state = pierre_member_save_state (PIERRE_MEMBER (timeline));
  assert_none_counts (300000, TRUE);

  pierre_member_set_paused (lookup ("tea"), TRUE);
  save ();
  assert_none_counts (300000, TRUE);

  pierre_member_set_paused (lookup ("tea"), FALSE);
  pierre_member_set_paused (PIERRE_MEMBER (timeline), TRUE);
  save ();
  assert_none_counts (300000, TRUE);
}

static void
test_a_timeline_takes_the_state_without_it (void)
{
  save_tea ();
  reopen (300000);
  add_tea ();
  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (timeline), state, NULL));
  assert_ms (pierre_timer_get_remaining_ms (lookup ("tea")), 540000);
}

static gpointer
add_in_group (const char *name)
{
  return named (pierre_timeline_after (named (pierre_timeline_group (timeline), name), 9000), "t");
}

static void
test_groups_scale_and_pause_it (void)
{
  gpointer fast, paused, unnamed;

  add_in_group ("fast");
  add_in_group ("paused");
  pierre_timeline_set_time_scale (timeline, 0.5);
  pierre_timeline_set_time_scale (lookup ("fast"), 3);
  pierre_member_set_paused (lookup ("paused"), TRUE);
  save ();

  reopen (2000);
  fast = add_in_group ("fast");
  paused = add_in_group ("paused");
  unnamed = pierre_timeline_after (lookup ("fast"), 100);
  restore ();

  assert_ms (pierre_timer_get_remaining_ms (fast), 6000);
  assert_ms (pierre_timer_get_remaining_ms (paused), 9000);
  assert_ms (pierre_timer_get_remaining_ms (unnamed), 100);
  assert_ms (pierre_timeline_get_now_ms (lookup ("fast")), 3000);
  assert_ms (pierre_timeline_get_now_ms (lookup ("paused")), 0);
}

static void
note_remaining (void)
{
  note ("%.0f", pierre_timer_get_remaining_ms (lookup ("tea")));
}

static void
test_no_handler_sees_the_state_without_it (void)
{
  save_tea ();
  reopen (300000);
  on (add_tea (), "notify::remaining-ms", note_remaining, NULL);
  on (timeline, "notify::now-ms", note_remaining, NULL);
  restore ();
  assert_notes ("240000 240000");
}

/* Under a slack a handler's calls count from long before the clock, which these two must not. */
static void
test_from_a_handler_it_is_neither_lost_nor_doubled (void)
{
  align_with_slack (10000);
  on (pierre_timeline_after (timeline, 1000), "timeout", save, NULL);
  add_tea ();
  run_for (10100);

  on (pierre_timeline_after (timeline, 1000), "timeout", restore, NULL);
  run_for (19900);
  g_assert_cmpfloat_with_epsilon (pierre_timer_get_remaining_ms (lookup ("tea")),
                                  600000 - (fake_clock_get_ms () - started_ms), 1e-6);
}

static void
restore_and_pause (PierreMember *member)
{
  restore ();
  pierre_member_set_paused (member, TRUE);
}

static void
test_a_playback_that_pauses_in_its_handler_keeps_it (void)
{
  gpointer playback = named (added (pierre_playback_new (1000)), "track");

  pierre_playback_add_marker (playback, "cue", 300);
  on (playback, "marker", restore_and_pause, playback);
  fake_clock_spend (100);
  save ();
  fake_clock_spend (250);
  run_for (100);
  assert_ms (pierre_playback_get_position_ms (playback), 300);
}

static void
start_id_slowly (PierreTimerSet *set)
{
  fake_clock_spend (30);
  pierre_timer_set_start (set, 1, 100);
}

/* A save reads the present, and a timer set dates even a reading. */
static void
test_handlers_count_from_their_due_times_after_a_save (void)
{
  gpointer set = named (added (pierre_timer_set_new ()), "set");

  on (set, "due", note_time, (gpointer) "D");
  on (pierre_timeline_after (timeline, 50), "timeout", save, NULL);
  on (pierre_timeline_after (timeline, 200), "timeout", start_id_slowly, set);
  run_for (400);
  assert_notes ("D300");
}

static void
test_a_bad_date_changes_nothing (void)
{
  g_autoptr (GVariantDict) dict = NULL;
  g_autoptr (GError) error = NULL;

  save_tea ();
  fake_clock_spend (1000);
  pierre_timer_restart (lookup ("tea"));

  dict = g_variant_dict_new (state);
  g_variant_dict_insert (dict, "saved-at-us", "x", (gint64) -1);
  g_assert_false (
      pierre_real_time_loop_restore_state (real_loop, g_variant_dict_end (dict), &error));
  g_assert_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_OUT_OF_RANGE);
  g_assert_nonnull (strstr (error->message, "saved-at-us"));
  assert_ms (pierre_timer_get_remaining_ms (lookup ("tea")), 600000);

  g_clear_error (&error);
  reopen (1000);
  g_assert_false (pierre_real_time_loop_restore_state (real_loop, state, &error));
  g_assert_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY);
}

static void
read_state (const char *file)
{
  g_clear_pointer (&state, g_variant_unref);
  state = read_state_file (file);
}

static void
test_the_samples_open (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 1000);

  read_state ("spawner-waiting-1.txt");
  g_assert_true (pierre_member_restore_state (spawner, state, NULL));
  run_for (5);
  g_assert_cmpfloat_with_epsilon (pierre_spawner_get_remaining_ms (spawner), 40 - 15 - 5, 1);

  read_state ("real-time-loop-1.txt");
  fake_clock_set_wall (G_GINT64_CONSTANT (1800000300) * G_USEC_PER_SEC);
  add_tea ();
  restore ();
  assert_ms (pierre_timer_get_remaining_ms (lookup ("tea")), 240000);
}

/* Each sample of a member, under two scales of 1,000, away since 1970. */
static void
test_the_longest_absence_still_saves (void)
{
  for (Sample sample = 0; sample < N_SAMPLES; sample++)
    {
      g_autoptr (GObject) member = sample_new_restored (sample);
      g_autoptr (GVariantDict) dict = NULL;

      if (!PIERRE_IS_MEMBER (member))
        continue;

      pierre_timeline_set_time_scale (timeline, 1000);
      pierre_timeline_set_time_scale (named (pierre_timeline_group (timeline), "fast"), 1000);
      pierre_timeline_add (lookup ("fast"), named (member, "member"));
      save ();
      dict = g_variant_dict_new (state);
      g_variant_dict_insert (dict, "saved-at-us", "x", (gint64) 1);
      g_assert_true (
          pierre_real_time_loop_restore_state (real_loop, g_variant_dict_end (dict), NULL));

      for (guint i = 0; i < 2; i++)
        {
          save ();
          restore ();
          run_for (2);
        }

      pierre_timeline_clear (timeline);
    }
}

/* The rest holds time away against a real suspend, in random trees of every kind of member. */

/* Times are in tens of milliseconds, which leaves out the lateness of a wake-up. */
static void
note_event (gpointer member)
{
  const char *name = pierre_member_get_member_name (member);
  const double *late_ms;
  gsize n_due;

  note_time (name);

  if (PIERRE_IS_TIMER (member))
    note ("%ux%.0f %.0f", pierre_timer_get_times_finished (member),
          pierre_timer_get_late_ms (member) / 10,
          ceil (pierre_timer_get_remaining_ms (member) / 500));
  else if (PIERRE_IS_SPAWNER (member))
    note ("%.0f", pierre_spawner_get_late_ms (member) / 10);
  else if (PIERRE_IS_TIMER_SET (member))
    for (late_ms = pierre_timer_set_get_due_late_ms (member, &n_due); n_due > 0; n_due--)
      note ("%.0f", *late_ms++ / 10);
}

static gpointer
make_member (GRand *dice)
{
  double ms = g_rand_int_range (dice, 10, 400) * 10 + 3;
  int choice = g_rand_int_range (dice, 0, 6);
  gpointer member;

  switch (g_rand_int_range (dice, 0, 4))
    {
    case 0:
      member = g_object_new (PIERRE_TYPE_TIMER, "duration-ms", ms, "mode", choice % 2,
                             "notify-every-ms", choice < 3 ? 500.0 : 0.0, NULL);
      on (member, "timeout", note_event, member);
      on (member, "notify::remaining-ms", note_event, member);
      return member;
    case 1:
      member = g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", ms, "missed-mode", choice % 3,
                             "emit-limit", choice < 3 ? 5 : 0, NULL);
      on (member, "emit", note_event, member);
      return member;
    case 2:
      member = pierre_timer_set_new ();
      pierre_timer_set_start (member, 0, 3 * ms);
      pierre_timer_set_start_repeating (member, 1, ms);
      on (member, "due", note_event, member);
      return member;
    default:
      member =
          g_object_new (PIERRE_TYPE_PLAYBACK, "duration-ms", ms, "repeat-mode", choice % 3, NULL);
      pierre_playback_add_marker (member, "cue", 50);
      on (member, "marker", note_event, member);
      on (member, "ended", note_event, member);
      return member;
    }
}

static void
plant (guint seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  PierreTimeline *parent = timeline;

  for (char name[] = "a"; name[0] < 'i'; name[0]++)
    {
      g_autoptr (PierreMember) member = named (make_member (dice), name);

      pierre_timeline_add (parent, member);
      pierre_member_set_paused (member, g_rand_int_range (dice, 0, 8) == 0);

      if (g_rand_int_range (dice, 0, 4) == 0)
        {
          parent = named (pierre_timeline_group (parent), "group");
          pierre_timeline_set_time_scale (parent, g_rand_boolean (dice) ? 0.5 : 2);
        }
    }
}

static char *
play (guint seed, gboolean closes)
{
  double away_ms = seed % 2 == 0 ? 1000 + 37 * seed : 100000;

  reopen (0);
  plant (seed);
  pierre_tick_source_start (loop);
  run_for (10 * seed + 5);

  if (closes)
    {
      save ();
      reopen (away_ms);
      plant (seed);
      restore ();
      pierre_tick_source_start (loop);
    }
  else
    {
      fake_clock_suspend (away_ms);
      started_ms = fake_clock_get_ms ();
    }

  g_free (take_notes ());
  run_for (5000);

  return take_notes ();
}

static void
test_it_counts_as_a_suspend_does (void)
{
  for (guint seed = 0; seed < 200; seed++)
    {
      g_autofree char *suspended = play (seed, FALSE);
      g_autofree char *closed = play (seed, TRUE);

      g_assert_cmpstr (suspended, !=, "");
      g_assert_cmpstr (closed, ==, suspended);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/time-away/it-counts-for-the-restored-members-alone",
            test_it_counts_for_the_restored_members_alone);
  add_test ("/time-away/what-fell-due-comes-with-its-lateness",
            test_what_fell_due_comes_with_its_lateness);
  add_test ("/time-away/it-counts-for-a-spawner-that-had-yet-to-begin",
            test_it_counts_for_a_spawner_that_had_yet_to_begin);
  add_test ("/time-away/a-spawner-keeps-the-time-that-a-slack-had-it-wait",
            test_a_spawner_keeps_the_time_that_a_slack_had_it_wait);
  add_test ("/time-away/a-spawner-that-saves-in-its-emit", test_a_spawner_that_saves_in_its_emit);
  add_test ("/time-away/when-it-does-not-count", test_when_it_does_not_count);
  add_test ("/time-away/a-timeline-takes-the-state-without-it",
            test_a_timeline_takes_the_state_without_it);
  add_test ("/time-away/groups-scale-and-pause-it", test_groups_scale_and_pause_it);
  add_test ("/time-away/no-handler-sees-the-state-without-it",
            test_no_handler_sees_the_state_without_it);
  add_test ("/time-away/from-a-handler-it-is-neither-lost-nor-doubled",
            test_from_a_handler_it_is_neither_lost_nor_doubled);
  add_test ("/time-away/a-playback-that-pauses-in-its-handler-keeps-it",
            test_a_playback_that_pauses_in_its_handler_keeps_it);
  add_test ("/time-away/handlers-count-from-their-due-times-after-a-save",
            test_handlers_count_from_their_due_times_after_a_save);
  add_test ("/time-away/a-bad-date-changes-nothing", test_a_bad_date_changes_nothing);
  add_test ("/time-away/the-samples-open", test_the_samples_open);
  add_test ("/time-away/the-longest-absence-still-saves", test_the_longest_absence_still_saves);
  add_test ("/time-away/it-counts-as-a-suspend-does", test_it_counts_as_a_suspend_does);

  return g_test_run ();
}

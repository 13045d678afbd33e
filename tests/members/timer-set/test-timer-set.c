/* SPDX-License-Identifier: MIT */

#include "fake-clock.h"
#include "support.h"

/* Notes "id@lateness" for each that fell due, and a bar for the end of the signal. */
static void
note_due (PierreTimerSet *set)
{
  gsize n_ids, n_late;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_ids);
  const double *late_ms = pierre_timer_set_get_due_late_ms (set, &n_late);

  g_assert_cmpuint (n_ids, ==, n_late);

  for (gsize i = 0; i < n_ids; i++)
    note ("%u@%g", ids[i], round (late_ms[i] * 1000) / 1000);

  note ("|");
}

static PierreTimerSet *
noted_set_new (void)
{
  PierreTimerSet *set = pierre_timer_set_new ();

  on (set, "due", note_due, set);

  return set;
}

static void
add_up_due (PierreTimerSet *set, gpointer total)
{
  gsize n_due;

  pierre_timer_set_get_due (set, &n_due);
  *(gsize *) total += n_due;
}

/* Returns the set borrowed. */
static PierreTimerSet *
add_set (PierreTimeline *timeline, PierreTimerSet *new_set)
{
  g_autoptr (PierreTimerSet) set = new_set;

  pierre_timeline_add (timeline, PIERRE_MEMBER (set));

  return new_set;
}

static char *
save_as_text (gpointer member)
{
  g_autoptr (GVariant) state = pierre_member_save_state (member);

  return g_variant_print (state, TRUE);
}

static gboolean
try_restore (gpointer member, const char *text, GError **error)
{
  g_autoptr (GVariant) state = g_variant_parse (NULL, text, NULL, NULL, NULL);

  g_assert_nonnull (state);

  return pierre_member_restore_state (member, state, error);
}

static void
restore (gpointer member, const char *text)
{
  g_autoptr (GError) error = NULL;

  try_restore (member, text, &error);
  g_assert_no_error (error);
}

static void
test_one_signal_in_order (void)
{
  g_autoptr (PierreTimerSet) set = noted_set_new ();
  gsize n_due = 1;

  pierre_timer_set_start (set, 7, 30);
  pierre_timer_set_start_repeating (set, 2, 20);
  g_assert_cmpuint (pierre_timer_set_tick (set, 60), ==, 4);
  assert_notes ("2@40 7@30 2@20 2@0 |");

  g_assert_false (pierre_timer_set_contains (set, 7));
  assert_ms (pierre_timer_set_get_remaining_ms (set, 7), 0);
  assert_ms (pierre_timer_set_get_remaining_ms (set, 2), 20);
  pierre_timer_set_get_due (set, &n_due);
  g_assert_cmpuint (n_due, ==, 0);

  g_assert_cmpuint (pierre_timer_set_tick (set, 19), ==, 0);
  assert_notes ("");
}

static void
test_start_stop_and_count (void)
{
  g_autoptr (PierreTimerSet) set = noted_set_new ();

  note_notifications (set);
  pierre_timer_set_start (set, 0, 10);
  pierre_timer_set_start_repeating (set, G_MAXUINT32, 10);
  pierre_timer_set_start (set, 5, 10);
  assert_notes ("count count count");

  pierre_timer_set_start (set, G_MAXUINT32, 15);
  pierre_timer_set_stop (set, 6);
  assert_notes ("");

  pierre_timer_set_stop (set, 5);
  g_assert_cmpuint (pierre_timer_set_get_count (set), ==, 2);
  pierre_timer_set_tick (set, 40);
  assert_notes ("count 0@30 4294967295@25 | count");

  pierre_timer_set_start (set, 1, 10);
  pierre_timer_set_clear (set);
  pierre_timer_set_clear (set);
  pierre_timer_set_tick (set, 40);
  assert_notes ("count count");
}

static void
test_bad_values (void)
{
  g_autoptr (PierreTimerSet) set = noted_set_new ();

  pierre_timer_set_start (set, 1, 10);
  assert_critical ("*ms is -1*", pierre_timer_set_start (set, 1, -1));
  assert_critical ("*ms is *nan*", pierre_timer_set_start_repeating (set, 1, NAN));
  assert_critical ("*ms is 2000000000000*", pierre_timer_set_start (set, 1, 2e12));
  assert_critical ("*dt_ms*", pierre_timer_set_tick (set, INFINITY));
  assert_ms (pierre_timer_set_get_remaining_ms (set, 1), 10);
}

static void
test_ties (void)
{
  g_autoptr (PierreTimerSet) set = noted_set_new ();

  /* Three frames are a hair more than 50 ms. */
  pierre_timer_set_start_repeating (set, 9, FRAME_MS);
  pierre_timer_set_start (set, 8, 50 + 5e-7);
  pierre_timer_set_start (set, 7, 50);
  pierre_timer_set_start (set, 6, 50 - 2e-6);
  pierre_timer_set_tick (set, 50);
  assert_notes ("9@33.333 9@16.667 6@0 9@0 8@0 7@0 |");

  /* A restart goes to the back, and a repeat does not. */
  pierre_timer_set_clear (set);
  pierre_timer_set_start_repeating (set, 1, 10);
  pierre_timer_set_start_repeating (set, 2, 10);
  pierre_timer_set_start (set, 3, 20);
  pierre_timer_set_start_repeating (set, 1, 10);
  pierre_timer_set_tick (set, 20);
  assert_notes ("2@10 1@10 2@0 3@0 1@0 |");
}

static void
keep_due (PierreTimerSet *set, GArray *kept)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_due);

  g_array_append_vals (kept, ids, n_due);
}

/* Each timer is due a hundredth of a nanosecond and a bit before the one started before it. A tie
 * is measured from its earliest, so they come in ties of a hundred, each in the order started. */
static void
test_crowded_ties (void)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_signal_connect (set, "due", G_CALLBACK (keep_due), kept);
  pierre_timer_set_start (set, 1000, 500);

  for (guint32 id = 0; id < 1000; id++)
    pierre_timer_set_start (set, id, 10 - id * 1.005e-8);

  g_assert_cmpuint (pierre_timer_set_tick (set, 500), ==, 1001);

  for (guint32 i = 0; i < 1000; i++)
    g_assert_cmpuint (g_array_index (kept, guint32, i), ==, 900 - i / 100 * 100 + i % 100);
}

static void
test_counts_are_exact (void)
{
  for (guint fps = 7; fps < 400; fps += 53)
    {
      g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
      guint total = 0;

      pierre_timer_set_start_repeating (set, 1, FRAME_MS);
      pierre_timer_set_start_repeating (set, 2, 0.1);

      for (guint frame = 0; frame < 30 * fps; frame++)
        total += pierre_timer_set_tick (set, 1000.0 / fps);

      g_assert_cmpuint (total, ==, 1800 + 300000);
    }
}

static void
test_zero (void)
{
  g_autoptr (PierreTimerSet) set = noted_set_new ();

  pierre_timer_set_start_repeating (set, 1, 0);
  pierre_timer_set_start (set, 2, 0);
  pierre_timer_set_start (set, 3, 0);
  g_assert_true (pierre_timer_set_contains (set, 3));
  pierre_timer_set_stop (set, 3);

  pierre_timer_set_tick (set, 5);
  pierre_timer_set_tick (set, 0);
  pierre_timer_set_tick (set, 7);
  assert_notes ("1@5 2@5 | 1@0 | 1@7 |");
}

static void
test_backlog (void)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();

  pierre_timer_set_start_repeating (set, 1, 1);
  pierre_timer_set_start_repeating (set, 2, 2);
  g_assert_cmpuint (pierre_timer_set_tick (set, 25000), ==, 20000);
  assert_ms (pierre_timer_set_get_remaining_ms (set, 1), 0);
  g_assert_cmpuint (pierre_timer_set_tick (set, 0), ==, 12500);

  pierre_timer_set_stop (set, 1);
  g_assert_cmpuint (pierre_timer_set_tick (set, 2), ==, 1);

  pierre_timer_set_start_repeating (set, 2, 5e-324);
  g_assert_cmpuint (pierre_timer_set_tick (set, PIERRE_MAX_DURATION_MS), ==, 10000);
}

static void
meddle (PierreTimerSet *set)
{
  g_autofree char *state = save_as_text (set);

  for (guint32 id = 0; id < 1000; id++)
    pierre_timer_set_start (set, id, 0);

  restore (set, state);
  pierre_timer_set_clear (set);
  pierre_timer_set_start (set, 3, 10);
  assert_critical ("*from one of its own handlers*", pierre_timer_set_tick (set, 1));
}

static void
test_handlers_leave_the_arrays (void)
{
  g_autoptr (PierreTimerSet) set = noted_set_new ();

  on (set, "due", meddle, set);
  on (set, "due", note_due, set);
  pierre_timer_set_start (set, 1, 10);
  pierre_timer_set_start_repeating (set, 2, 20);

  g_assert_cmpuint (pierre_timer_set_tick (set, 25), ==, 2);
  assert_notes ("1@15 2@5 | 1@15 2@5 |");
  assert_ms (pierre_timer_set_get_remaining_ms (set, 3), 10);
}

static void
note_now (PierreTimeline *timeline)
{
  note ("now=%g", pierre_timeline_get_now_ms (timeline));
}

static void
start_at_once (PierreTimerSet *set)
{
  pierre_timer_set_start (set, 9, 0);
}

static void
test_due_ends_the_advance (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  PierreTimerSet *set = add_set (timeline, noted_set_new ());

  on (set, "due", note_now, timeline);
  on (set, "due", start_at_once, set);
  note_signal (pierre_timeline_after (timeline, 50), "timeout", "timeout");

  pierre_timeline_advance (timeline, 5);
  pierre_timer_set_start (set, 1, 10);
  pierre_timeline_advance (timeline, 45);
  assert_notes ("timeout 1@35 | now=50");

  pierre_timeline_advance (timeline, 4);
  assert_notes ("9@4 | now=54");
  assert_critical ("*by hand*", pierre_timer_set_tick (set, 1));
}

static void
test_own_time (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  PierreTimeline *group = pierre_timeline_group (timeline);
  g_autoptr (PierreTimerSet) set = g_object_ref (add_set (group, noted_set_new ()));

  pierre_timeline_set_time_scale (group, 0.5);
  pierre_timer_set_start_repeating (set, 1, 20);
  pierre_timeline_advance (timeline, 50);
  assert_notes ("1@5 |");

  pierre_member_set_paused (PIERRE_MEMBER (set), TRUE);
  pierre_timeline_advance (timeline, 500);
  pierre_member_set_paused (PIERRE_MEMBER (set), FALSE);
  pierre_timeline_advance (timeline, 10);
  pierre_member_cancel (PIERRE_MEMBER (set));
  pierre_timeline_advance (timeline, 500);

  pierre_timer_set_tick (set, 11);
  assert_notes ("1@1 |");
}

static void
stop_and_restart (PierreTimerSet *set)
{
  note ("has=%d,%d count=%u left=%g", pierre_timer_set_contains (set, 1),
        pierre_timer_set_contains (set, 4), pierre_timer_set_get_count (set),
        pierre_timer_set_get_remaining_ms (set, 2));
  pierre_timer_set_start (set, 1, 20);
  pierre_timer_set_stop (set, 2);
  pierre_timer_set_stop (set, 4);
}

static void
test_calls_in_mid_advance (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  PierreTimerSet *set = add_set (timeline, noted_set_new ());

  on (pierre_timeline_after (timeline, 25), "timeout", stop_and_restart, set);
  pierre_timer_set_start (set, 1, 15);
  pierre_timer_set_start_repeating (set, 2, 10);
  pierre_timer_set_start_repeating (set, 3, 60);
  pierre_timer_set_start (set, 4, 26);

  pierre_timeline_advance (timeline, 70);
  assert_notes ("has=0,1 count=3 left=5 1@55 1@25 3@10 |");
}

static void
stop_id_7 (PierreTimerSet *set)
{
  pierre_timer_set_stop (set, 7);
}

static void
test_what_is_stopped_is_not_reported (void)
{
  for (guint clears = 0; clears < 2; clears++)
    {
      g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
      PierreTimerSet *set = add_set (timeline, noted_set_new ());

      on (pierre_timeline_after (timeline, 10), "timeout",
          clears ? pierre_timer_set_clear : stop_id_7, set);
      pierre_timer_set_start (set, 7, 5);
      pierre_timeline_advance (timeline, 16);
      assert_notes ("");

      pierre_timer_set_start (set, 7, 5);
      pierre_timeline_advance (timeline, 16);
      assert_notes ("7@11 |");
    }
}

static void
reuse_id_7_and_reload (PierreTimerSet *set)
{
  g_autoptr (GVariant) state = NULL;

  stop_id_7 (set);
  state = pierre_member_save_state (PIERRE_MEMBER (set));
  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (set), state, NULL));
  stop_id_7 (set);
  pierre_timer_set_start (set, 7, 2);
}

static void
test_a_stop_withdraws_only_what_came_before_it (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  PierreTimerSet *set = add_set (timeline, noted_set_new ());

  on (pierre_timeline_after (timeline, 10), "timeout", reuse_id_7_and_reload, set);
  pierre_timer_set_start_repeating (set, 7, 3);
  pierre_timer_set_start (set, 8, 5);
  pierre_timeline_advance (timeline, 16);
  assert_notes ("8@11 7@4 |");
}

static void
start_id_7_again (PierreTimerSet *set)
{
  pierre_timer_set_start (set, 7, 5);
}

static void
test_zero_is_due_as_the_advance_begins (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  PierreTimer *first = pierre_timeline_after (timeline, 0);
  PierreTimerSet *set = add_set (timeline, noted_set_new ());

  on (first, "timeout", start_id_7_again, set);
  pierre_timer_set_start (set, 7, 0);

  pierre_timeline_advance (timeline, 20);
  assert_notes ("7@20 7@15 |");
}

static void
test_limit_spans_the_advance (void)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  PierreTimerSet *set = add_set (timeline, pierre_timer_set_new ());
  gsize total = 0;

  g_signal_connect (set, "due", G_CALLBACK (add_up_due), &total);
  on (pierre_timeline_every (timeline, 1000), "emit", pierre_timer_set_get_count, set);
  pierre_timer_set_start_repeating (set, 1, 1);
  pierre_timer_set_start_repeating (set, 2, 0);

  pierre_timeline_advance (timeline, 15000);
  g_assert_cmpuint (total, ==, 10001);
  pierre_timeline_advance (timeline, 0);
  g_assert_cmpuint (total, ==, 15002);
}

static void
count_last_id (PierreTimerSet *set, guint *count)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_due);

  for (gsize i = 0; i < n_due; i++)
    *count += ids[i] == 999;
}

/* The ids share the repeats evenly, once the one that has few has had them all. */
static void
test_the_whole_set_has_a_limit (void)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  guint last_id = 0;

  g_signal_connect (set, "due", G_CALLBACK (count_last_id), &last_id);

  for (guint32 id = 0; id < 1000; id++)
    pierre_timer_set_start_repeating (set, id, id > 0 ? 1 : 1000);

  g_assert_cmpuint (pierre_timer_set_tick (set, 4100), ==, 4 + 999 * 4005);
  g_assert_cmpuint (last_id, ==, 4005);
  g_assert_cmpuint (pierre_timer_set_tick (set, 0), ==, 999 * 95UL);
  g_assert_cmpuint (pierre_timer_set_tick (set, 0), ==, 0);
}

static void
pause_member (PierreMember *member)
{
  pierre_member_set_paused (member, TRUE);
}

static void
test_pause_keeps_what_fell_due (void)
{
  for (guint pause_group = 0; pause_group < 2; pause_group++)
    {
      g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
      PierreTimeline *group = pierre_timeline_group (timeline);
      PierreTimerSet *set = add_set (group, noted_set_new ());
      PierreMember *paused = pause_group ? PIERRE_MEMBER (group) : PIERRE_MEMBER (set);

      on (pierre_timeline_after (timeline, 15), "timeout", pause_member, paused);
      pierre_timer_set_start_repeating (set, 1, 10);
      pierre_timeline_advance (timeline, 100);
      pierre_timeline_advance (timeline, 100);
      assert_notes ("");

      pierre_member_set_paused (paused, FALSE);
      pierre_timeline_advance (timeline, 1);
      assert_notes ("1@6 |");
    }
}

static void
run_until_ms (double ms)
{
  while (fake_clock_get_ms () < ms)
    g_main_context_iteration (NULL, TRUE);
}

static void
note_whole_ms (PierreTimerSet *set, gpointer began_ms)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_due);

  for (gsize i = 0; i < n_due; i++)
    note ("%u@%g", ids[i], floor (fake_clock_get_ms () - *(double *) began_ms));
}

static void
test_real_time (void)
{
  g_autoptr (PierreRealTimeLoop) loop = pierre_real_time_loop_new ();
  PierreTimeline *group = pierre_timeline_group (pierre_real_time_loop_get_timeline (loop));
  PierreTimerSet *set = add_set (group, pierre_timer_set_new ());
  double began_ms;
  guint wake_ups;

  fake_clock_install (g_main_context_default ());
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
  fake_clock_spend (900);
  began_ms = fake_clock_get_ms ();
  g_signal_connect (set, "due", G_CALLBACK (note_whole_ms), &began_ms);

  /* Enough for the wheel. The loop must not wake for any that is stopped or started again. */
  for (guint32 id = 0; id < 1000; id++)
    pierre_timer_set_start (set, id, 100 + id);
  for (guint32 id = 3; id < 1000; id++)
    pierre_timer_set_stop (set, id);

  pierre_timer_set_start (set, 0, 60000);
  pierre_timer_set_start (set, 1, 700);
  pierre_timer_set_start (set, 2, 50);
  g_main_context_iteration (NULL, FALSE);
  wake_ups = fake_clock_get_wake_ups ();
  run_until_ms (began_ms + 60000);
  assert_notes ("2@50 1@700 0@60000");
  g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 3);

  /* It falls due while the loop is kept from waking, and a call notices that first. */
  pierre_timer_set_start (set, 4, 10);
  fake_clock_spend (30);
  pierre_timer_set_start (set, 4, 20);
  run_until_ms (began_ms + 60050);
  assert_notes ("4@60030 4@60050");

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
}

static void
test_state_format (void)
{
  const char *expected =
      "{'version': <uint32 2>, 'ids': <[uint32 7, 2]>, "
      "'remaining-ms': <[(5.0, 0.0), (15.0, 0.0)]>, 'periods-ms': <[-1.0, 20.0]>}";
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  g_autoptr (PierreTimerSet) copy = noted_set_new ();
  g_autofree char *empty = save_as_text (set);
  g_autofree char *text = NULL;

  pierre_timer_set_start (set, 2, 1);
  pierre_timer_set_start (set, 7, 30);
  pierre_timer_set_start_repeating (set, 2, 20);
  pierre_timer_set_tick (set, 25);
  text = save_as_text (set);
  g_assert_cmpstr (text, ==, expected);

  pierre_timer_set_start (copy, 1, 2000);
  pierre_timer_set_tick (copy, 1000);
  note_notifications (copy);
  restore (copy, text);
  pierre_timer_set_tick (copy, 15);
  restore (copy, empty);
  assert_notes ("count 7@10 2@0 | count count");
}

static void
test_state_travels (void)
{
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  g_autoptr (PierreTimerSet) copy = pierre_timer_set_new ();
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariant) swapped = NULL;
  g_autoptr (GVariant) swapped_back = NULL;
  g_autofree char *text = NULL;
  g_autofree char *again = NULL;

  pierre_timer_set_start_repeating (set, 1, 5e-324);
  pierre_timer_set_start_repeating (set, 2, PIERRE_MAX_DURATION_MS);
  pierre_timer_set_tick (set, 0.001);
  pierre_timer_set_start (set, 3, 5e-324);
  pierre_member_set_paused (PIERRE_MEMBER (set), TRUE);

  text = save_as_text (set);
  restore (copy, text);
  g_assert_true (pierre_member_get_paused (PIERRE_MEMBER (copy)));

  state = pierre_member_save_state (PIERRE_MEMBER (copy));
  swapped = g_variant_byteswap (state);
  swapped_back = g_variant_byteswap (swapped);
  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (copy), swapped_back, NULL));
  again = save_as_text (copy);
  g_assert_cmpstr (again, ==, text);
}

static void
test_bad_state (void)
{
  static const struct
  {
    const char *entries; /* which hide those of a good state */
    const char *key;
  } cases[] = {
    { "'ids': <[uint32 1, 1]>", "ids" },
    { "'ids': <[1, 2]>", "ids" },
    { "'remaining-ms': <[(1.0, 0.0)]>", "remaining-ms" },
    { "'remaining-ms': <[(nan, 0.0), (1.0, 0.0)]>", "remaining-ms" },
    { "'remaining-ms': <[(1e12, 1.0), (1.0, 0.0)]>", "remaining-ms" },
    { "'remaining-ms': <[(1.0, 0.0), (21.0, 0.0)]>", "remaining-ms" },
    { "'periods-ms': <@ad []>", "periods-ms" },
    { "'periods-ms': <[-2.0, 20.0]>", "periods-ms" },
    { "'periods-ms': <[-1.0, inf]>", "periods-ms" },
    { "'times-due': <[uint16 0]>", "times-due" },
    { "'times-due': <[uint16 2, 0]>", "times-due" },
    { "'times-due': <[uint16 0, 1]>", "times-due" },
    { "'times-due': <[uint16 1, 0]>", "remaining-ms" },
    { "'stage': <1>", "stage" },
  };
  g_autoptr (PierreTimerSet) set = pierre_timer_set_new ();
  g_autoptr (GError) error = NULL;

  pierre_timer_set_start (set, 5, 10);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{%s, 'version': <uint32 1>, 'ids': <[uint32 1, 2]>, 'periods-ms': <[-1.0, 20.0]>, "
          "'remaining-ms': <[(5.0, 0.0), (15.0, 0.0)]>}",
          cases[i].entries);

      g_assert_false (try_restore (set, text, &error));
      g_assert_nonnull (strstr (error->message, cases[i].key));
      g_clear_error (&error);
    }

  try_restore (set, "{'version': <uint32 1>}", &error);
  g_assert_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY);
  g_assert_cmpuint (pierre_timer_set_get_count (set), ==, 1);
  assert_ms (pierre_timer_set_get_remaining_ms (set, 5), 10);
}

typedef struct
{
  PierreGameLoop *loop;
  PierreTimerSet *set;
  char *saved;
} Game;

static Game
game_new (void)
{
  PierreGameLoop *loop = g_object_new (PIERRE_TYPE_GAME_LOOP, "fixed-dt-ms", 30.0, NULL);
  PierreTimerSet *set = add_set (pierre_game_loop_get_timeline (loop), noted_set_new ());

  pierre_member_set_member_name (PIERRE_MEMBER (set), "set");

  return (Game){ loop, set, NULL };
}

/* Saves the first time, and forgets the notes from before. */
static void
save_game (Game *game)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (game->loop);

  if (game->saved != NULL)
    return;

  game->saved = g_variant_print (state, TRUE);
  g_free (take_notes ());
}

static void
assert_game_resumes (Game *game, const char *expected)
{
  g_autoptr (GVariant) state = NULL;
  Game copy = game_new ();

  pierre_timer_set_start_repeating (game->set, 1, 0);
  pierre_timer_set_start (game->set, 2, 10);
  pierre_timer_set_start_repeating (game->set, 3, 10);
  pierre_game_loop_advance (game->loop, 60);
  assert_notes (expected);

  state = g_variant_parse (NULL, game->saved, NULL, NULL, NULL);
  g_assert_true (pierre_game_loop_restore_state (copy.loop, state, NULL));
  pierre_game_loop_advance (copy.loop, 0);
  assert_notes (expected);

  g_object_unref (copy.loop);
  g_object_unref (game->loop);
  g_free (game->saved);
}

static void
test_save_in_mid_advance (void)
{
  Game game = game_new ();

  on (pierre_timeline_after (pierre_game_loop_get_timeline (game.loop), 15), "timeout", save_game,
      &game);
  assert_game_resumes (&game, "1@30 2@20 3@20 3@10 3@0 | 1@30 3@20 3@10 3@0 |");
}

static void
test_save_from_due (void)
{
  Game game = game_new ();

  on (game.set, "due", save_game, &game);
  assert_game_resumes (&game, "1@30 3@20 3@10 3@0 |");
}

/* A plain list of timers, in the order started. Times are multiples of 1/64 ms, so doubles are
 * exact. */

typedef struct
{
  guint32 id;
  double due_ms;
  double period_ms; /* negative for none */
  guint order;
} Listed;

typedef struct
{
  GRand *rand;
  guint n_ids;
  double longest_ms;

  PierreTimeline *timeline;
  PierreTimerSet *set;

  GArray *running;
  GArray *fallen;
  guint n_started;
  guint n_compared;
} Trial;

static void
run_list (Trial *trial)
{
  double now_ms = pierre_timeline_get_now_ms (trial->timeline);

  for (guint i = trial->running->len; i-- > 0;)
    {
      Listed *timer = &g_array_index (trial->running, Listed, i);

      while (timer->due_ms <= now_ms)
        {
          g_array_append_val (trial->fallen, *timer);
          timer->due_ms += timer->period_ms < 0 ? INFINITY : timer->period_ms;
        }

      if (isinf (timer->due_ms))
        g_array_remove_index (trial->running, i);
    }
}

static int
compare_listed (gconstpointer first, gconstpointer second)
{
  const Listed *a = first, *b = second;

  if (a->due_ms != b->due_ms)
    return a->due_ms < b->due_ms ? -1 : 1;

  return (int) a->order - (int) b->order;
}

/* Half of them are on a coarse grid, which makes ties. */
static double
draw_ms (Trial *trial, double longest_ms)
{
  double grain_ms = g_rand_boolean (trial->rand) ? 1.0 / 64 : trial->longest_ms / 16;

  return grain_ms * ceil (g_rand_double_range (trial->rand, 0.001, 1) * longest_ms / grain_ms);
}

/* Takes the timer of @id off the list, and checks what the set says about it. */
static void
unlist (Trial *trial, guint32 id)
{
  double remaining_ms = 0;

  for (guint i = 0; i < trial->running->len; i++)
    if (g_array_index (trial->running, Listed, i).id == id)
      {
        remaining_ms = g_array_index (trial->running, Listed, i).due_ms -
                       pierre_timeline_get_now_ms (trial->timeline);
        g_array_remove_index (trial->running, i);
      }

  g_assert_cmpfloat (pierre_timer_set_get_remaining_ms (trial->set, id), ==, remaining_ms);
  g_assert_cmpint (pierre_timer_set_contains (trial->set, id), ==, remaining_ms > 0);
}

static void
change_one (Trial *trial, double share_of_stops)
{
  guint32 id = (guint32) g_rand_int_range (trial->rand, -1, (gint32) trial->n_ids) * 0x10001;
  double ms = draw_ms (trial, trial->longest_ms) + trial->longest_ms / 16;
  gboolean repeats = g_rand_boolean (trial->rand);
  Listed timer = { id, pierre_timeline_get_now_ms (trial->timeline) + ms, repeats ? ms : -1,
                   trial->n_started++ };

  unlist (trial, id);

  if (g_rand_double (trial->rand) < share_of_stops)
    {
      pierre_timer_set_stop (trial->set, id);

      for (guint i = trial->fallen->len; i-- > 0;)
        if (g_array_index (trial->fallen, Listed, i).id == id)
          g_array_remove_index (trial->fallen, i);

      return;
    }

  (repeats ? pierre_timer_set_start_repeating : pierre_timer_set_start) (trial->set, id, ms);
  g_array_append_val (trial->running, timer);
}

/* Mostly a few changes, and now and then enough to fill the set or nearly to empty it. */
static void
change_some (Trial *trial)
{
  int choice = g_rand_int_range (trial->rand, 0, 60);
  guint n_changes = choice < 2 ? 2 * trial->n_ids : 3;

  run_list (trial);

  for (guint i = 0; i < n_changes; i++)
    change_one (trial, choice == 0 ? 0.95 : 0.1);

  if (choice == 2)
    {
      g_autoptr (GVariant) state = pierre_member_save_state (PIERRE_MEMBER (trial->set));

      g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (trial->set), state, NULL));
    }

  g_assert_cmpuint (pierre_timer_set_get_count (trial->set), ==, trial->running->len);
}

static void
compare_due (Trial *trial)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (trial->set, &n_due);
  const double *late_ms = pierre_timer_set_get_due_late_ms (trial->set, &n_due);

  run_list (trial);
  g_array_sort (trial->fallen, compare_listed);
  g_assert_cmpuint (n_due, ==, trial->fallen->len);

  for (gsize i = 0; i < n_due; i++, trial->n_compared++)
    {
      const Listed *timer = &g_array_index (trial->fallen, Listed, i);

      g_assert_cmpuint (ids[i], ==, timer->id);
      g_assert_cmpfloat (late_ms[i], ==,
                         pierre_timeline_get_now_ms (trial->timeline) - timer->due_ms);
    }

  g_array_set_size (trial->fallen, 0);
  change_some (trial);
}

static void
run_trial (guint32 seed, guint n_ids, double longest_ms)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (GArray) running = g_array_new (FALSE, FALSE, sizeof (Listed));
  g_autoptr (GArray) fallen = g_array_new (FALSE, FALSE, sizeof (Listed));
  Trial trial = { rand, n_ids, longest_ms, timeline, NULL, running, fallen, 0, 0 };

  trial.set = add_set (timeline, pierre_timer_set_new ());
  on (trial.set, "due", compare_due, &trial);
  on (pierre_timeline_every (timeline, longest_ms / 4), "emit", change_some, &trial);

  for (guint frame = 0; frame < 150; frame++)
    {
      change_some (&trial);
      pierre_timeline_advance (timeline,
                               draw_ms (&trial, frame % 30 ? longest_ms / 50 : 3 * longest_ms));
      run_list (&trial);
      g_assert_cmpuint (fallen->len, ==, 0);
    }

  g_assert_cmpuint (trial.n_compared, >, 0);
}

static void
test_against_a_list (void)
{
  static const double longest_ms[] = { 2, 64, 4096, 32768, 1 << 26 };
  static const guint n_ids[] = { 3, 60, 1200 };
  guint32 n_rounds = short_or_long (1, 30);
  guint32 seed = 0;

  for (guint round = 0; round < n_rounds; round++)
    for (guint i = 0; i < G_N_ELEMENTS (longest_ms); i++)
      for (guint j = 0; j < G_N_ELEMENTS (n_ids); j++)
        run_trial (seed++, n_ids[j], longest_ms[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/timer-set/one-signal-in-order", test_one_signal_in_order);
  g_test_add_func ("/timer-set/start-stop-and-count", test_start_stop_and_count);
  g_test_add_func ("/timer-set/bad-values", test_bad_values);
  g_test_add_func ("/timer-set/ties", test_ties);
  g_test_add_func ("/timer-set/crowded-ties", test_crowded_ties);
  g_test_add_func ("/timer-set/counts-are-exact", test_counts_are_exact);
  g_test_add_func ("/timer-set/zero", test_zero);
  g_test_add_func ("/timer-set/backlog", test_backlog);
  g_test_add_func ("/timer-set/handlers-leave-the-arrays", test_handlers_leave_the_arrays);
  g_test_add_func ("/timer-set/timeline/due-ends-the-advance", test_due_ends_the_advance);
  g_test_add_func ("/timer-set/timeline/own-time", test_own_time);
  g_test_add_func ("/timer-set/timeline/calls-in-mid-advance", test_calls_in_mid_advance);
  g_test_add_func ("/timer-set/timeline/what-is-stopped-is-not-reported",
                   test_what_is_stopped_is_not_reported);
  g_test_add_func ("/timer-set/timeline/a-stop-withdraws-only-what-came-before-it",
                   test_a_stop_withdraws_only_what_came_before_it);
  g_test_add_func ("/timer-set/timeline/zero-is-due-as-the-advance-begins",
                   test_zero_is_due_as_the_advance_begins);
  g_test_add_func ("/timer-set/timeline/limit-spans-the-advance", test_limit_spans_the_advance);
  g_test_add_func ("/timer-set/timeline/pause-keeps-what-fell-due", test_pause_keeps_what_fell_due);
  g_test_add_func ("/timer-set/timeline/real-time", test_real_time);
  g_test_add_func ("/timer-set/the-whole-set-has-a-limit", test_the_whole_set_has_a_limit);
  g_test_add_func ("/timer-set/state/format", test_state_format);
  g_test_add_func ("/timer-set/state/travels", test_state_travels);
  g_test_add_func ("/timer-set/state/bad", test_bad_state);
  g_test_add_func ("/timer-set/state/in-mid-advance", test_save_in_mid_advance);
  g_test_add_func ("/timer-set/state/from-due", test_save_from_due);
  g_test_add_func ("/timer-set/against-a-list", test_against_a_list);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "support.h"

/* The timeline under test, for handlers. */
static PierreTimeline *timeline;

#define advance(dt_ms) pierre_timeline_advance (timeline, dt_ms)

static void
note_now (const char *name)
{
  note ("%s%g", name, pierre_timeline_get_now_ms (timeline));
}

static PierreSpawner *
every (double ms, const char *name)
{
  PierreSpawner *spawner = pierre_timeline_every (timeline, ms);

  on (spawner, "emit", note_now, (gpointer) name);

  return spawner;
}

static PierreTimer *
after (double ms, const char *name)
{
  PierreTimer *timer = pierre_timeline_after (timeline, ms);

  on (timer, "timeout", note_now, (gpointer) name);

  return timer;
}

static void
test_emits_come_in_order_of_due_time (void)
{
  every (30, "A");
  every (20, "B");
  advance (60);
  assert_notes ("B20 A30 B40 A60 B60");
}

static void
test_rounding_does_not_break_a_tie (void)
{
  every (0.1, "A");
  after (0.3, "B");
  advance (0.3);
  assert_notes ("A0.1 A0.2 A0.3 B0.3");
}

typedef struct
{
  double last_ms;
  guint last_index;
  guint emits;
} Order;

static void
check_order (Order *order, GObject *spawner)
{
  double now_ms = pierre_timeline_get_now_ms (timeline);
  guint index = GPOINTER_TO_UINT (g_object_get_data (spawner, "index"));

  g_assert_cmpfloat (now_ms, >, order->last_ms - 1e-6);
  g_assert_true (now_ms > order->last_ms + 1e-6 || index > order->last_index);
  *order = (Order){ now_ms, index, order->emits + 1 };
}

static void
test_a_crowd_keeps_its_order (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  Order order = { 0 };
  guint expected = 0;

  /* Thirds of a millisecond, from well within the wheel to well beyond it. */
  for (guint i = 0; i < 3000; i++)
    {
      guint thirds = 50 * g_rand_int_range (rand, 1, 1200);
      PierreSpawner *spawner = pierre_timeline_every (timeline, thirds / 3.0);

      g_object_set_data (G_OBJECT (spawner), "index", GUINT_TO_POINTER (i));
      on (spawner, "emit", check_order, &order);
      g_ptr_array_add (members, spawner);
      expected += (i % 3 == 0 ? 30000 : 180000) / thirds;
    }

  for (guint i = 0; i < 600; i++)
    advance (FRAME_MS);

  for (guint i = 0; i < members->len; i += 3)
    pierre_timeline_remove (timeline, members->pdata[i]);

  advance (20000);
  advance (30000);
  g_assert_cmpuint (order.emits, ==, expected);
}

static void
chain (void)
{
  on (after (100.0 / 7, "T"), "timeout", chain, NULL);
}

static void
test_a_chain_is_the_same_at_any_rate (void)
{
  static const guint rates[] = { 1, 24, 60, 144, 1000 };
  g_autofree char *expected = NULL;

  for (guint r = 0; r < G_N_ELEMENTS (rates); r++)
    {
      g_clear_object (&timeline);
      timeline = pierre_timeline_new (NULL);
      chain ();

      for (guint i = 0; i < rates[r]; i++)
        advance (1000.0 / rates[r]);

      if (r == 0)
        expected = take_notes ();
      else
        assert_notes (expected);
    }

  g_assert_true (g_str_has_suffix (expected, " T1000"));
}

static void
add_link (guint *links)
{
  ++*links;
  on (pierre_timeline_after (timeline, 0), "timeout", add_link, links);
}

static void
test_a_chain_that_never_advances_is_cut (void)
{
  guint links = 0;

  on (pierre_timeline_after (timeline, 5), "timeout", add_link, &links);
  after (7, "T");
  advance (10);
  g_assert_cmpuint (links, ==, 10000);
  assert_notes ("T7");
  advance (10);
  g_assert_cmpuint (links, ==, 20000);
}

static void
add_two_links (guint *links)
{
  ++*links;
  on (pierre_timeline_after (timeline, 0), "timeout", add_two_links, links);
  on (pierre_timeline_after (timeline, 0), "timeout", add_two_links, links);
}

static void
test_a_chain_that_branches_is_cut (void)
{
  guint links = 0;

  on (pierre_timeline_after (timeline, 0), "timeout", add_two_links, &links);
  advance (1);
  advance (1);
  g_assert_cmpuint (links, ==, 20000);
}

static void
add_one (guint *count)
{
  count_signal (pierre_timeline_after (timeline, 0), "timeout", count);
}

static void
add_many (guint *count)
{
  for (guint i = 0; i < 15000; i++)
    on (pierre_timeline_after (timeline, 0), "timeout", add_one, count);
}

static void
test_many_short_chains_are_not_cut (void)
{
  guint count = 0;

  add_many (&count);
  advance (1);
  g_assert_cmpuint (count, ==, 15000);
}

static void
add_wave (guint *count)
{
  for (guint i = 0; i < 15000; i++)
    count_signal (pierre_timeline_every (timeline, 10), "emit", count);
}

static void
test_a_wave_added_by_one_handler_is_not_cut (void)
{
  guint count = 0;

  on (pierre_timeline_after (timeline, 5), "timeout", add_wave, &count);
  advance (15);
  g_assert_cmpuint (count, ==, 15000);
}

static void
test_the_cap_counts_per_advance (void)
{
  PierreTimer *timer = pierre_timeline_after (timeline, 2);
  guint emits = 0, timeouts = 0;

  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  count_signal (timer, "timeout", &timeouts);
  count_signal (pierre_timeline_every (timeline, 2), "emit", &emits);

  advance (30000);
  g_assert_cmpuint (emits, ==, 10000);
  g_assert_cmpuint (timeouts, ==, 10000);
  advance (0);
  g_assert_cmpuint (emits, ==, 15000);
  g_assert_cmpuint (timeouts, ==, 15000);
}

static void
test_a_zero_interval_emits_once_per_advance (void)
{
  every (0, "S");
  pierre_timer_set_mode (after (0, "T"), PIERRE_TIMER_MODE_REPEATING);
  every (4, "A");
  advance (10);
  advance (1);
  assert_notes ("S0 T0 A4 A8 S10 T10");
}

static void
test_a_stalled_spawner_can_be_restarted (void)
{
  PierreSpawner *gun = every (0, "G");

  pierre_spawner_set_gate_mode (gun, PIERRE_SPAWNER_GATE_MODE_COOLDOWN);
  on (pierre_timeline_after (timeline, 20), "timeout", pierre_spawner_restart, gun);
  advance (50);
  assert_notes ("G0 G20");
}

static void
become_a_gun (PierreSpawner *spawner)
{
  pierre_spawner_set_gate_mode (spawner, PIERRE_SPAWNER_GATE_MODE_COOLDOWN);
}

static void
test_a_member_touched_before_its_turn_keeps_it (void)
{
  g_autoptr (PierreTimer) timer = g_object_ref (after (10, "T"));
  PierreSpawner *spawner = every (0, "S");

  advance (10);
  on (timer, "timeout", become_a_gun, spawner);
  pierre_timer_set_remaining_ms (timer, 0);
  advance (10);
  assert_notes ("S0 T10 T10 S10");
}

static void
shorten (PierreTimer *timer)
{
  pierre_timer_set_duration_ms (timer, 90);
}

static void
test_a_tied_member_made_overdue_goes_first (void)
{
  PierreTimer *first = after (100, "A");

  after (100, "B");
  on (first, "timeout", shorten, after (100, "C"));
  advance (100);
  assert_notes ("A100 C100 B100");
}

static void
test_a_finished_spawner_uses_up_its_trigger (void)
{
  g_autoptr (PierreSpawner) spawner = g_object_ref (every (50, "S"));

  pierre_spawner_set_emit_limit (spawner, 1);
  advance (100);
  pierre_spawner_trigger (spawner);
  advance (10);
  g_object_set (spawner, "active", FALSE, "emit-limit", 2, NULL);
  advance (100);
  assert_notes ("S50");
}

static void
remove_spawner (PierreSpawner *spawner)
{
  pierre_timeline_remove (timeline, PIERRE_MEMBER (spawner));
}

static void
test_a_removed_spawner_uses_up_its_trigger (void)
{
  PierreTimer *timer = pierre_timeline_after (timeline, 0);
  g_autoptr (PierreSpawner) spawner = g_object_ref (every (50, "S"));

  pierre_spawner_set_active (spawner, FALSE);
  pierre_spawner_trigger (spawner);
  on (timer, "timeout", remove_spawner, spawner);
  advance (10);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 10), ==, 0);
}

static void
note_timeout (PierreTimer *timer)
{
  note ("%ux%g", pierre_timer_get_times_finished (timer), pierre_timer_get_late_ms (timer));
}

static void
note_emit (PierreSpawner *spawner)
{
  note ("%g+%g", pierre_spawner_get_elapsed_ms (spawner), pierre_spawner_get_late_ms (spawner));
}

static void
test_lateness_is_from_the_end_of_the_advance (void)
{
  PierreTimer *timer = pierre_timeline_after (timeline, 40);
  PierreSpawner *spawner = pierre_timeline_every (timeline, 50);

  pierre_timer_set_mode (timer, PIERRE_TIMER_MODE_REPEATING);
  on (timer, "timeout", note_timeout, timer);
  on (spawner, "emit", note_emit, spawner);
  advance (95);
  assert_notes ("1x55 50+45 1x15");
}

static void
test_members_live_until_they_finish (void)
{
  PierreTimer *timer = after (10, "T");
  PierreSpawner *spawner = every (10, "S");

  g_object_add_weak_pointer (G_OBJECT (timer), (gpointer *) &timer);
  g_object_add_weak_pointer (G_OBJECT (spawner), (gpointer *) &spawner);
  pierre_spawner_set_emit_limit (spawner, 2);

  advance (10);
  g_assert_null (timer);
  g_assert_nonnull (spawner);
  advance (100);
  g_assert_null (spawner);
  assert_notes ("T10 S10 S20");
}

static void
test_a_finished_member_can_be_restarted (void)
{
  PierreTimer *timer = g_object_ref (after (10, "T"));
  PierreSpawner *spawner = g_object_ref (every (15, "S"));

  pierre_spawner_set_emit_limit (spawner, 1);
  advance (100);
  pierre_timer_restart (timer);
  pierre_spawner_restart (spawner);
  g_object_unref (timer);
  g_object_unref (spawner);
  advance (100);
  assert_notes ("T10 S15 T110 S115");
}

static void
test_a_member_has_one_timeline (void)
{
  g_autoptr (PierreTimeline) other = pierre_timeline_new (NULL);
  g_autoptr (PierreSpawner) spawner = g_object_ref (every (100, "S"));
  PierreTimer *timer = after (100, "T");

  advance (30);
  assert_critical ("*timeline_add*already*", pierre_timeline_add (other, PIERRE_MEMBER (spawner)));
  assert_critical ("*timeline_add*already*", pierre_timeline_add (timeline, PIERRE_MEMBER (timer)));
  assert_critical ("*timeline_remove*not on*",
                   pierre_timeline_remove (other, PIERRE_MEMBER (timer)));
  assert_critical ("*spawner_tick*timeline*", pierre_spawner_tick (spawner, 500));
  assert_critical ("*timer_tick*timeline*", pierre_timer_tick (timer, 500));

  pierre_timeline_remove (timeline, PIERRE_MEMBER (spawner));
  pierre_spawner_tick (spawner, 20);
  pierre_timeline_advance (other, 1000);
  pierre_timeline_add (other, PIERRE_MEMBER (spawner));
  pierre_timeline_advance (other, 10);
  g_assert_cmpfloat (pierre_spawner_get_remaining_ms (spawner), ==, 40);
  g_assert_cmpfloat (pierre_spawner_get_elapsed_ms (spawner), ==, 60);
}

static void
test_clear_keeps_the_time (void)
{
  g_autoptr (PierreTimer) timer = g_object_ref (after (100, "T"));

  every (10, "S");
  advance (5);
  pierre_timeline_clear (timeline);
  advance (200);

  assert_notes ("");
  g_assert_cmpfloat (pierre_timeline_get_now_ms (timeline), ==, 205);
  g_assert_cmpfloat (pierre_timer_get_remaining_ms (timer), ==, 95);
}

static void
test_moving_values_are_read_and_not_notified (void)
{
  PierreSpawner *spawner = pierre_timeline_every (timeline, 100);
  PierreTimer *timer = pierre_timeline_after (timeline, 100);

  note_notifications (spawner);
  note_notifications (timer);
  advance (25);
  assert_notes ("");
  g_assert_cmpfloat (pierre_spawner_get_remaining_ms (spawner), ==, 75);
  g_assert_cmpfloat (pierre_timer_get_fraction (timer), ==, 0.25);

  pierre_timer_restart (timer);
  assert_notes ("remaining-ms fraction");
}

static void
note_fraction (PierreTimer *timer)
{
  note ("%g", pierre_timer_get_fraction (timer));
}

static void
test_notify_progress (void)
{
  PierreTimer *timer = pierre_timeline_after (timeline, 100);

  on (timer, "notify::fraction", note_fraction, timer);
  pierre_timer_set_notify_progress (timer, TRUE);
  pierre_timeline_every (timeline, 10);

  for (guint i = 0; i < 5; i++)
    {
      advance (30);
      advance (0);
    }

  assert_notes ("0.3 0.6 0.9 1");
}

static void
test_a_gate_is_noticed_and_then_asked_every_advance (void)
{
  PierreSpawner *spawner = every (100, "S");
  gboolean open = TRUE;

  advance (10);
  on (spawner, "query-active", answer_gate, &open);
  advance (10);
  assert_notes ("");
  advance (200);
  assert_notes ("gate S100 S200");

  open = FALSE;
  advance (10);
  open = TRUE;
  advance (10);
  assert_notes ("gate gate S230");
}

static void
test_a_gate_is_noticed_on_the_first_tick (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (100);
  gboolean open = FALSE;

  pierre_spawner_tick (spawner, 10);
  on (spawner, "query-active", answer_gate, &open);
  pierre_timeline_add (timeline, PIERRE_MEMBER (spawner));
  advance (1);
  assert_notes ("gate");
  g_assert_cmpfloat (pierre_spawner_get_remaining_ms (spawner), ==, 0);
}

static void
toggle (PierreSpawner *spawner)
{
  pierre_spawner_set_active (spawner, !pierre_spawner_get_active (spawner));
}

static void
test_active_takes_effect_at_once (void)
{
  PierreSpawner *wave = every (20, "W");
  PierreSpawner *gun = every (20, "G");

  pierre_spawner_set_gate_mode (gun, PIERRE_SPAWNER_GATE_MODE_COOLDOWN);

  for (guint ms = 25; ms <= 33; ms += 8)
    {
      PierreTimer *timer = pierre_timeline_after (timeline, ms);

      on (timer, "timeout", toggle, wave);
      on (timer, "timeout", toggle, gun);
    }

  advance (55);
  assert_notes ("G0 W20 G20 W33 G40 W53");
}

static void
test_a_trigger_is_for_the_next_advance (void)
{
  PierreSpawner *gun = every (10, "G");

  g_object_set (gun, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "active", FALSE, NULL);
  on (pierre_timeline_after (timeline, 5), "timeout", pierre_spawner_trigger, gun);
  advance (50);
  assert_notes ("");
  advance (50);
  advance (50);
  assert_notes ("G50");
}

static void
test_a_source_advances_it_after_its_handlers (void)
{
  g_autoptr (PierreTickSource) source = test_source_new ();

  pierre_timeline_set_source (timeline, source);
  every (10, "S");
  every (0, "Z");
  note_signal (source, "tick", "tick");

  emit_frame (source, 10);
  pierre_tick_source_emit_tick (source, PIERRE_TICK_KIND_DISCRETE, 10);
  assert_notes ("tick Z0 S10 tick");

  pierre_timeline_set_source (timeline, NULL);
  emit_frame (source, 10);
  assert_notes ("tick");
}

static void
test_a_source_keeps_it_alive_and_is_held_weakly (void)
{
  PierreTickSource *source = test_source_new ();
  PierreTimeline *attached = pierre_timeline_new (source);

  g_object_add_weak_pointer (G_OBJECT (attached), (gpointer *) &attached);
  g_object_unref (attached);
  emit_frame (source, 10);
  g_assert_cmpfloat (pierre_timeline_get_now_ms (attached), ==, 10);

  pierre_timeline_set_source (timeline, source);
  g_assert_finalize_object (source);
  g_assert_null (attached);
  g_assert_null (pierre_timeline_get_source (timeline));
}

static void
test_time_saturates (void)
{
  guint timeouts = 0;

  for (guint i = 0; i < 2400000; i++)
    advance (PIERRE_MAX_DURATION_MS);

  g_assert_cmpfloat (pierre_timeline_get_now_ms (timeline), ==, 0x1p61);
  add_one (&timeouts);
  advance (1);
  g_assert_cmpuint (timeouts, ==, 1);
}

#define add_test(path, test) add_timeline_test (path, test, &timeline)

static void
move_spawner (PierreSpawner *spawner, PierreTimeline *to)
{
  pierre_member_cancel (PIERRE_MEMBER (spawner));
  pierre_timeline_add (to, PIERRE_MEMBER (spawner));
}

static void
test_a_spawner_that_moves_in_its_last_emit_is_exhausted (void)
{
  g_autoptr (PierreTimeline) from = pierre_timeline_new (NULL);
  g_autoptr (PierreTimeline) to = pierre_timeline_new (NULL);
  PierreSpawner *spawner = pierre_timeline_every (from, 5);

  pierre_spawner_set_emit_limit (spawner, 1);
  g_signal_connect (spawner, "emit", G_CALLBACK (move_spawner), to);
  note_signal (spawner, "exhausted", "exhausted");

  pierre_timeline_advance (from, 10);
  assert_notes ("exhausted");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/timeline/emits-come-in-order-of-due-time", test_emits_come_in_order_of_due_time);
  add_test ("/timeline/rounding-does-not-break-a-tie", test_rounding_does_not_break_a_tie);
  add_test ("/timeline/a-crowd-keeps-its-order", test_a_crowd_keeps_its_order);
  add_test ("/timeline/a-chain-is-the-same-at-any-rate", test_a_chain_is_the_same_at_any_rate);
  add_test ("/timeline/a-chain-that-never-advances-is-cut",
            test_a_chain_that_never_advances_is_cut);
  add_test ("/timeline/a-chain-that-branches-is-cut", test_a_chain_that_branches_is_cut);
  add_test ("/timeline/many-short-chains-are-not-cut", test_many_short_chains_are_not_cut);
  add_test ("/timeline/a-wave-added-by-one-handler-is-not-cut",
            test_a_wave_added_by_one_handler_is_not_cut);
  add_test ("/timeline/the-cap-counts-per-advance", test_the_cap_counts_per_advance);
  add_test ("/timeline/a-zero-interval-emits-once-per-advance",
            test_a_zero_interval_emits_once_per_advance);
  add_test ("/timeline/a-stalled-spawner-can-be-restarted",
            test_a_stalled_spawner_can_be_restarted);
  add_test ("/timeline/a-member-touched-before-its-turn-keeps-it",
            test_a_member_touched_before_its_turn_keeps_it);
  add_test ("/timeline/a-tied-member-made-overdue-goes-first",
            test_a_tied_member_made_overdue_goes_first);
  add_test ("/timeline/a-finished-spawner-uses-up-its-trigger",
            test_a_finished_spawner_uses_up_its_trigger);
  add_test ("/timeline/a-removed-spawner-uses-up-its-trigger",
            test_a_removed_spawner_uses_up_its_trigger);
  add_test ("/timeline/lateness-is-from-the-end-of-the-advance",
            test_lateness_is_from_the_end_of_the_advance);
  add_test ("/timeline/members-live-until-they-finish", test_members_live_until_they_finish);
  add_test ("/timeline/a-finished-member-can-be-restarted",
            test_a_finished_member_can_be_restarted);
  add_test ("/timeline/a-member-has-one-timeline", test_a_member_has_one_timeline);
  add_test ("/timeline/clear-keeps-the-time", test_clear_keeps_the_time);
  add_test ("/timeline/moving-values-are-read-and-not-notified",
            test_moving_values_are_read_and_not_notified);
  add_test ("/timeline/notify-progress", test_notify_progress);
  add_test ("/timeline/a-gate-is-noticed-and-then-asked-every-advance",
            test_a_gate_is_noticed_and_then_asked_every_advance);
  add_test ("/timeline/a-gate-is-noticed-on-the-first-tick",
            test_a_gate_is_noticed_on_the_first_tick);
  add_test ("/timeline/active-takes-effect-at-once", test_active_takes_effect_at_once);
  add_test ("/timeline/a-trigger-is-for-the-next-advance", test_a_trigger_is_for_the_next_advance);
  add_test ("/timeline/a-source-advances-it-after-its-handlers",
            test_a_source_advances_it_after_its_handlers);
  add_test ("/timeline/a-source-keeps-it-alive-and-is-held-weakly",
            test_a_source_keeps_it_alive_and_is_held_weakly);
  add_test ("/timeline/time-saturates", test_time_saturates);
  g_test_add_func ("/timeline/a-spawner-that-moves-in-its-last-emit-is-exhausted",
                   test_a_spawner_that_moves_in_its_last_emit_is_exhausted);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* What a timer and a spawner read and notify on a timeline, in game time. */

#include "support.h"

#define timer_remaining_ms pierre_timer_get_remaining_ms
#define spawner_remaining_ms pierre_spawner_get_remaining_ms
#define advance(ms) pierre_timeline_advance (timeline, ms)

static PierreTimeline *timeline;

/* A repeating timer */

static void
note_timeout (PierreTimer *timer)
{
  note ("%ux%g", pierre_timer_get_times_finished (timer), pierre_timer_get_late_ms (timer));
}

static gpointer
add_timer (double duration_ms, PierreTimerMode mode)
{
  gpointer timer = pierre_timeline_after (timeline, duration_ms);

  pierre_timer_set_mode (timer, mode);
  on (timer, "timeout", note_timeout, timer);

  return timer;
}

static void
test_shortening_leaves_one_timeout (void)
{
  gpointer timer = add_timer (10000, PIERRE_TIMER_MODE_REPEATING);

  advance (9000);
  pierre_timer_set_duration_ms (timer, 100);
  assert_ms (timer_remaining_ms (timer), 100);
  advance (10);
  assert_notes ("1x10");
  assert_ms (timer_remaining_ms (timer), 90);

  /* As a slider would. */
  advance (80);

  for (int ms = 80; ms >= 20; ms -= 20)
    pierre_timer_set_duration_ms (timer, ms);

  advance (5);
  assert_notes ("1x5");
  assert_ms (timer_remaining_ms (timer), 15);
}

static void
test_so_does_shortening_it_before_it_repeats (void)
{
  gpointer timer = add_timer (10000, PIERRE_TIMER_MODE_ONCE);

  advance (9000);
  g_object_set (timer, "duration-ms", 100.0, "mode", PIERRE_TIMER_MODE_REPEATING, NULL);
  advance (10);
  assert_notes ("1x10");
  assert_ms (timer_remaining_ms (timer), 90);
}

static void
note_reading (PierreTimer *timer)
{
  note ("%g/%g", timer_remaining_ms (timer), pierre_timer_get_fraction (timer));
}

static void
test_a_period_does_not_end_on_0 (void)
{
  gpointer earlier = pierre_timeline_after (timeline, 100);
  gpointer timer = add_timer (100, PIERRE_TIMER_MODE_REPEATING);

  on (earlier, "timeout", note_reading, timer);
  on (timer, "notify::remaining-ms", note_reading, timer);
  advance (200);
  assert_notes ("100/0 1x100 100/0 1x0 100/0");

  pierre_timer_set_duration_ms (timer, 0);
  assert_notes ("0/1");
}

static void
test_nor_by_hand (void)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (100, PIERRE_TIMER_MODE_REPEATING);

  pierre_timer_set_notify_every_ms (timer, 50);
  on (timer, "notify::remaining-ms", note_reading, timer);
  note_signal (timer, "timeout", "timeout");
  pierre_timer_tick (timer, 100);
  pierre_timer_tick (timer, 125);
  assert_notes ("timeout 100/0 timeout 75/0.25");
}

static void
give_a_period (PierreTimer *timer)
{
  pierre_timer_set_duration_ms (timer, 30);
  pierre_timer_set_remaining_ms (timer, 0);
}

static void
test_nor_after_a_duration_of_0 (void)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (0, PIERRE_TIMER_MODE_REPEATING);

  on (timer, "timeout", give_a_period, timer);
  g_assert_cmpuint (pierre_timer_tick (timer, 100), ==, 1);
  assert_ms (timer_remaining_ms (timer), 30);
  g_assert_cmpuint (pierre_timer_tick (timer, 0), ==, 1);
}

/* The two ticks add up to a little less than the duration. */
static void
test_a_countdown_ends_on_exactly_0 (void)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (1, PIERRE_TIMER_MODE_ONCE);

  pierre_timer_set_notify_every_ms (timer, 1);
  pierre_timer_tick (timer, 0.3);
  on (timer, "notify::remaining-ms", note_reading, timer);
  pierre_timer_tick (timer, 0.7);
  assert_notes ("0/1");
}

/* Notifications */

static void
test_a_timeout_and_an_emit_are_notified (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 40);

  note_notifications (add_timer (100, PIERRE_TIMER_MODE_ONCE));
  note_signal (spawner, "emit", "emit");
  note_notifications (spawner);
  advance (50);
  assert_notes ("emit emit-count");
  advance (50);
  assert_notes ("emit emit-count finished 1x0 remaining-ms fraction");
}

static void
note_spawner (PierreSpawner *spawner)
{
  note ("%u:%g", pierre_spawner_get_emit_count (spawner), spawner_remaining_ms (spawner));
}

static void
test_the_count_comes_with_the_next_interval (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 40);

  on (spawner, "notify::emit-count", note_spawner, spawner);
  advance (100);
  assert_notes ("1:40 2:40");
}

static GBinding *
bind_bar (gpointer timer, PierreTween *bar)
{
  return g_object_bind_property (timer, "fraction", bar, "value-from", G_BINDING_DEFAULT);
}

#define assert_bar(expected) assert_ms (pierre_tween_get_value_from (bar), expected)

static void
test_a_bound_fraction_moves (void)
{
  g_autoptr (PierreTween) bar = pierre_tween_new (0, 1, 1);

  bind_bar (pierre_timeline_after (timeline, 200), bar);
  advance (50);
  assert_bar (0.25);
  advance (150);
  assert_bar (1);
}

static void
test_so_it_does_in_a_group_that_is_added_later (void)
{
  g_autoptr (PierreTween) bar = pierre_tween_new (0, 1, 1);
  g_autoptr (PierreTimeline) group = pierre_timeline_new (NULL);
  gpointer timer = pierre_timeline_after (pierre_timeline_group (group), 200);

  advance (10);
  pierre_timeline_add (timeline, PIERRE_MEMBER (group));
  bind_bar (timer, bar);
  advance (50);
  assert_bar (0.25);
}

static void
add_again (gpointer timer)
{
  pierre_timeline_remove (timeline, g_object_ref (timer));
  pierre_timeline_add (timeline, timer);
  g_object_unref (timer);
}

static void
pause_and_resume (gpointer timer)
{
  pierre_member_set_paused (timer, TRUE);
  pierre_member_set_paused (timer, FALSE);
}

static void
save_and_restore (gpointer timer)
{
  g_autoptr (GVariant) state = pierre_member_save_state (timer);

  g_assert_true (pierre_member_restore_state (timer, state, NULL));
}

static void
test_it_looks_again_whenever_it_is_set_going (void)
{
  void (*const acts[]) (gpointer) = { add_again, pause_and_resume, save_and_restore,
                                      (void (*) (gpointer)) pierre_timer_restart };

  for (guint i = 0; i < G_N_ELEMENTS (acts); i++)
    {
      g_autoptr (PierreTween) bar = pierre_tween_new (0, 1, 1);
      gpointer timer = pierre_timeline_after (timeline, 200);

      advance (0);
      acts[i](timer);
      bind_bar (timer, bar);
      advance (50);
      assert_bar (0.25);
    }
}

static void
test_only_a_handler_of_the_fraction_counts (void)
{
  gpointer timer = pierre_timeline_after (timeline, 200);
  GBinding *binding;
  g_autoptr (PierreTween) bar = pierre_tween_new (0, 1, 1);

  note_notifications (timer);
  advance (10);
  assert_notes ("");

  binding = bind_bar (timer, bar);
  pierre_timer_restart (timer);
  advance (10);
  assert_notes ("remaining-ms fraction remaining-ms fraction");

  g_binding_unbind (binding);
  advance (10);
  assert_notes ("");
}

static void
test_notify_every_ms_rules_a_binding (void)
{
  g_autoptr (PierreTween) bar = pierre_tween_new (0, 1, 1);
  gpointer timer = pierre_timeline_after (timeline, 200);

  bind_bar (timer, bar);
  pierre_timer_set_notify_every_ms (timer, 100);
  advance (150);
  assert_bar (0.5);

  pierre_timer_set_notify_every_ms (timer, 0);
  advance (10);
  assert_bar (0.8);
}

/* A new spawner */

static void
test_it_reads_the_first_interval_and_chooses_nothing (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 5000);
  double foreseen_ms;

  assert_ms (spawner_remaining_ms (spawner), 5000);
  pierre_spawner_set_first_interval_ms (spawner, 30);
  assert_ms (spawner_remaining_ms (spawner), 30);

  g_object_set (spawner, "first-interval-ms", -1.0, "interval-ms", 100.0, "jitter", 0.5, "seed", 1,
                NULL);
  foreseen_ms = spawner_remaining_ms (spawner);
  g_assert_cmpfloat_with_epsilon (foreseen_ms, 106.656, 0.001);
  advance (10);
  assert_ms (spawner_remaining_ms (spawner), foreseen_ms - 10);

  advance (500);
  pierre_spawner_restart (spawner);
  assert_ms (spawner_remaining_ms (spawner), foreseen_ms);
}

static double
provide (void)
{
  note ("asked");

  return 70;
}

static void
test_a_provider_is_not_asked_early (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 5000);

  on (spawner, "next-interval", provide, NULL);
  assert_ms (spawner_remaining_ms (spawner), 0);
  assert_notes ("");
  advance (10);
  assert_ms (spawner_remaining_ms (spawner), 60);
  assert_notes ("asked");
}

static void
test_a_gun_starts_ready (void)
{
  gpointer spawner = pierre_timeline_every (timeline, 5000);

  pierre_spawner_set_gate_mode (spawner, PIERRE_SPAWNER_GATE_MODE_COOLDOWN);
  assert_ms (spawner_remaining_ms (spawner), 0);
}

#define add_test(name, test) add_timeline_test ("/readings/" name, test, &timeline)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("shortening-leaves-one-timeout", test_shortening_leaves_one_timeout);
  add_test ("so-does-shortening-it-before-it-repeats",
            test_so_does_shortening_it_before_it_repeats);
  add_test ("a-period-does-not-end-on-0", test_a_period_does_not_end_on_0);
  add_test ("nor-by-hand", test_nor_by_hand);
  add_test ("nor-after-a-duration-of-0", test_nor_after_a_duration_of_0);
  add_test ("a-countdown-ends-on-exactly-0", test_a_countdown_ends_on_exactly_0);
  add_test ("a-timeout-and-an-emit-are-notified", test_a_timeout_and_an_emit_are_notified);
  add_test ("the-count-comes-with-the-next-interval", test_the_count_comes_with_the_next_interval);
  add_test ("a-bound-fraction-moves", test_a_bound_fraction_moves);
  add_test ("so-it-does-in-a-group-that-is-added-later",
            test_so_it_does_in_a_group_that_is_added_later);
  add_test ("it-looks-again-whenever-it-is-set-going",
            test_it_looks_again_whenever_it_is_set_going);
  add_test ("only-a-handler-of-the-fraction-counts", test_only_a_handler_of_the_fraction_counts);
  add_test ("notify-every-ms-rules-a-binding", test_notify_every_ms_rules_a_binding);
  add_test ("it-reads-the-first-interval-and-chooses-nothing",
            test_it_reads_the_first_interval_and_chooses_nothing);
  add_test ("a-provider-is-not-asked-early", test_a_provider_is_not_asked_early);
  add_test ("a-gun-starts-ready", test_a_gun_starts_ready);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "support.h"

#define get_remaining_ms pierre_spawner_get_remaining_ms

static guint
tick_often (PierreSpawner *spawner, guint times, double dt_ms)
{
  guint emits = 0;

  for (guint i = 0; i < times; i++)
    emits += pierre_spawner_tick (spawner, dt_ms);

  return emits;
}

static void
note_due (PierreSpawner *spawner)
{
  note ("%g", pierre_spawner_get_elapsed_ms (spawner));
}

static void
note_late (PierreSpawner *spawner)
{
  note ("%g", pierre_spawner_get_late_ms (spawner));
}

static double
provide (const double *interval_ms)
{
  note ("asked");

  return *interval_ms;
}

static void
deactivate (PierreSpawner *spawner)
{
  pierre_spawner_set_active (spawner, FALSE);
}

static void
set_remaining_to_5 (PierreSpawner *spawner)
{
  pierre_spawner_set_remaining_ms (spawner, 5);
}

static PierreSpawner *
new_gun (double interval_ms)
{
  return g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", interval_ms, "gate-mode",
                       PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "active", FALSE, NULL);
}

static void
test_overshoot_carries (void)
{
  PierreSpawner *spawner = pierre_spawner_new (40);

  on (spawner, "emit", note_late, spawner);
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, 0);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 95), ==, 2);
  assert_notes ("55 15");
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, 25);
  g_assert_cmpfloat (pierre_spawner_get_elapsed_ms (spawner), ==, 95);
  g_assert_cmpfloat (pierre_spawner_get_late_ms (spawner), ==, 0);
  g_assert_finalize_object (spawner);
}

static void
test_a_boundary_is_not_a_tick_late (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (250);

  g_assert_cmpuint (tick_often (spawner, 14, FRAME_MS), ==, 0);
  g_assert_cmpuint (pierre_spawner_tick (spawner, FRAME_MS), ==, 1);
}

static void
test_every_boundary_at_every_rate (void)
{
  for (guint hertz = 1; hertz <= 360; hertz++)
    for (guint seconds = 1; seconds <= 3; seconds++)
      {
        g_autoptr (PierreSpawner) spawner = pierre_spawner_new (seconds * 1000);

        g_assert_cmpuint (tick_often (spawner, seconds * hertz - 1, 1000.0 / hertz), ==, 0);
        g_assert_cmpuint (pierre_spawner_tick (spawner, 1000.0 / hertz), ==, 1);
      }
}

static void
test_the_tolerance_is_a_nanosecond (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (10);

  g_assert_cmpuint (pierre_spawner_tick (spawner, 10 - 1.1e-6), ==, 0);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 0.2e-6), ==, 1);
}

static void
test_the_count_is_the_same_at_any_rate (void)
{
  g_autoptr (PierreSpawner) slow = pierre_spawner_new (10);
  g_autoptr (PierreSpawner) fast = pierre_spawner_new (10);

  g_assert_cmpuint (tick_often (slow, 25, 200), ==, 500);
  g_assert_cmpuint (tick_often (fast, 720, 1000.0 / 144), ==, 500);
}

static void
test_the_cap_keeps_the_backlog (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (2);

  g_assert_cmpuint (pierre_spawner_tick (spawner, 30000), ==, 10000);
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, -9998);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 0), ==, 5000);
}

static void
test_the_provider_is_lazy (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (1);
  double first_ms = 30, second_ms = 1;

  on (spawner, "next-interval", provide, &first_ms);
  on (spawner, "next-interval", provide, &second_ms);
  pierre_spawner_set_jitter (spawner, 0.5);
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, 0);
  assert_notes ("");

  note_signal (spawner, "emit", "emit");
  pierre_spawner_tick (spawner, 10);
  pierre_spawner_tick (spawner, 10);
  assert_notes ("asked");
  pierre_spawner_tick (spawner, 45);
  assert_notes ("emit asked emit asked");

  pierre_spawner_reset (spawner);
  assert_notes ("asked");
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, 30);
}

static void
test_a_zero_interval_emits_once_per_tick (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (0);

  g_assert_cmpuint (tick_often (spawner, 5, 100), ==, 5);
  g_assert_cmpuint (tick_often (spawner, 5, 0), ==, 5);
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, 0);
}

static void
test_a_new_interval_applies_from_the_next_cycle (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (100);

  on (spawner, "emit", note_due, spawner);
  pierre_spawner_tick (spawner, 50);
  pierre_spawner_set_interval_ms (spawner, 10);
  pierre_spawner_tick (spawner, 70);
  assert_notes ("100 110 120");
}

static void
test_reopening_fires_at_the_start_of_the_tick (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (1);
  double interval_ms = 100;

  on (spawner, "next-interval", provide, &interval_ms);
  deactivate (spawner);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 500), ==, 0);
  assert_notes ("");

  on (spawner, "emit", note_due, spawner);
  pierre_spawner_set_active (spawner, TRUE);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 300), ==, 4);
  assert_notes ("500 asked 600 asked 700 asked 800 asked");

  deactivate (spawner);
  pierre_spawner_tick (spawner, 1);
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, 0);
}

static void
test_the_gate_is_asked_once_per_tick (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (10);
  gboolean first = TRUE, second = FALSE;
  gulong handler;

  on (spawner, "query-active", answer_gate, &first);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 35), ==, 3);
  assert_notes ("gate");

  handler = on (spawner, "query-active", answer_gate, &second);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 35), ==, 0);
  assert_notes ("gate gate");

  g_signal_handler_block (spawner, handler);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 0), ==, 1);
  assert_notes ("gate");
}

static void
test_clearing_active_ends_the_tick (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (10);

  on (spawner, "emit", deactivate, spawner);
  g_assert_cmpuint (pierre_spawner_tick (spawner, 50), ==, 1);
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, 0);
}

static guint
mash (PierreSpawner *spawner)
{
  guint emits = 0;

  for (guint i = 0; i < 200; i++)
    {
      pierre_spawner_set_active (spawner, i / 5 % 2 == 0);
      emits += pierre_spawner_tick (spawner, 10);
    }

  return emits;
}

static void
test_mashing_cannot_outshoot_holding (void)
{
  g_autoptr (PierreSpawner) gun = new_gun (250);
  g_autoptr (PierreSpawner) wave = pierre_spawner_new (250);

  on (gun, "emit", note_due, gun);
  g_assert_cmpuint (mash (gun), ==, 8);
  assert_notes ("0 250 500 750 1000 1250 1500 1750");
  g_assert_cmpuint (mash (wave), ==, 19);
}

static void
test_a_trigger_lets_one_through (void)
{
  g_autoptr (PierreSpawner) gun = new_gun (100);

  pierre_spawner_trigger (gun);
  pierre_spawner_trigger (gun);
  g_assert_cmpuint (pierre_spawner_tick (gun, 300), ==, 1);
  g_assert_cmpuint (pierre_spawner_tick (gun, 300), ==, 0);
}

static void
test_a_trigger_lasts_one_tick (void)
{
  g_autoptr (PierreSpawner) gun = new_gun (100);

  on (gun, "emit", note_due, gun);
  pierre_spawner_reset (gun);
  pierre_spawner_trigger (gun);
  tick_often (gun, 3, 30);
  assert_notes ("");

  pierre_spawner_trigger (gun);
  pierre_spawner_tick (gun, 30);
  assert_notes ("100");
  g_assert_cmpfloat (get_remaining_ms (gun), ==, 80);
}

static void
test_a_ramp_is_the_same_at_any_rate (void)
{
  for (guint ticks = 1; ticks <= 300; ticks += 299)
    {
      g_autoptr (PierreSpawner) spawner =
          g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 100.0, "ramp-to-ms", 50.0,
                        "ramp-duration-ms", 200.0, NULL);

      on (spawner, "emit", note_due, spawner);
      tick_often (spawner, ticks, 300.0 / ticks);
      assert_notes ("100 175 231.25 281.25");
    }
}

static void
test_jitter_follows_splitmix64 (void)
{
  /* The first outputs of the generator from a state of 0. */
  static const guint64 outputs[] = { 0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f };
  g_autoptr (PierreSpawner) spawner = g_object_new (PIERRE_TYPE_SPAWNER, "seed", 0, NULL);

  pierre_spawner_reset (spawner);
  pierre_spawner_set_jitter (spawner, 0.25);

  for (guint round = 0; round < 3; round++)
    {
      for (guint i = 0; i < G_N_ELEMENTS (outputs); i++)
        {
          pierre_spawner_reset (spawner);
          g_assert_cmpfloat (get_remaining_ms (spawner), ==,
                             1000 *
                                 (1 + 0.25 * (2 * ldexp ((double) (outputs[i] >> 11), -53) - 1)));
        }

      if (round == 0)
        pierre_spawner_set_seed (spawner, 0);
      else
        pierre_spawner_restart (spawner);
    }
}

static void
test_seeds_start_random (void)
{
  g_autoptr (GHashTable) seeds = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < 10; i++)
    {
      g_autoptr (PierreSpawner) spawner = pierre_spawner_new (1);

      g_hash_table_add (seeds, GUINT_TO_POINTER (pierre_spawner_get_seed (spawner)));
    }

  g_assert_cmpuint (g_hash_table_size (seeds), >, 5);
}

static void
test_the_limit_finishes_it_once (void)
{
  g_autoptr (PierreSpawner) spawner =
      g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 10.0, "emit-limit", 2, NULL);

  on (spawner, "emit", note_due, spawner);
  note_signal (spawner, "exhausted", "exhausted");
  note_signal (spawner, "notify::finished", "finished");
  tick_often (spawner, 2, 100);
  assert_notes ("10 20 finished exhausted");
  g_assert_true (pierre_spawner_get_finished (spawner));
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 2);

  pierre_spawner_set_emit_limit (spawner, 9);
  pierre_spawner_tick (spawner, 15);
  assert_notes ("finished 210");

  pierre_spawner_set_emit_limit (spawner, 1);
  tick_often (spawner, 2, 100);
  assert_notes ("finished exhausted");
  g_assert_cmpfloat (get_remaining_ms (spawner), ==, 0);

  pierre_spawner_restart (spawner);
  pierre_spawner_tick (spawner, 100);
  assert_notes ("finished 10 finished exhausted");
}

static void
test_a_handler_has_the_last_word (void)
{
  static const char *const signals[] = { "emit", "next-interval", "query-active" };
  static const struct
  {
    void (*act) (PierreSpawner *spawner);
    double remaining_ms;
    double elapsed_ms;
  } cases[] = {
    { set_remaining_to_5, 5, 100 },
    { pierre_spawner_reset, 10, 100 },
    { pierre_spawner_restart, 0, 0 },
  };

  for (guint s = 0; s < G_N_ELEMENTS (signals); s++)
    for (guint c = 0; c < G_N_ELEMENTS (cases); c++)
      {
        g_autoptr (PierreSpawner) spawner = pierre_spawner_new (10);

        act_and_answer (spawner, signals[s], (void (*) (gpointer)) cases[c].act, spawner, 10);
        g_assert_cmpuint (pierre_spawner_tick (spawner, 100), ==, s == 0);
        g_assert_cmpfloat (get_remaining_ms (spawner), ==, cases[c].remaining_ms);
        g_assert_cmpfloat (pierre_spawner_get_elapsed_ms (spawner), ==, cases[c].elapsed_ms);
      }
}

static void
test_a_tick_notifies_what_it_changed (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (10);

  note_notifications (spawner);
  pierre_spawner_tick (spawner, 4);
  assert_notes ("remaining-ms elapsed-ms");
  pierre_spawner_tick (spawner, 0);
  assert_notes ("");
  pierre_spawner_tick (spawner, 30);
  assert_notes ("elapsed-ms emit-count");
}

static double
note_lateness_and_answer (PierreSpawner *spawner)
{
  note ("%g", pierre_spawner_get_late_ms (spawner));

  return 10;
}

static void
test_the_provider_is_not_late_after_a_raised_limit (void)
{
  g_autoptr (PierreSpawner) spawner = g_object_new (PIERRE_TYPE_SPAWNER, "emit-limit", 1, NULL);

  on (spawner, "next-interval", note_lateness_and_answer, spawner);
  pierre_spawner_tick (spawner, 10);
  pierre_spawner_set_emit_limit (spawner, 5);
  pierre_spawner_tick (spawner, 7);
  assert_notes ("0 0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/spawner/overshoot-carries", test_overshoot_carries);
  g_test_add_func ("/spawner/a-boundary-is-not-a-tick-late", test_a_boundary_is_not_a_tick_late);
  g_test_add_func ("/spawner/every-boundary-at-every-rate", test_every_boundary_at_every_rate);
  g_test_add_func ("/spawner/the-tolerance-is-a-nanosecond", test_the_tolerance_is_a_nanosecond);
  g_test_add_func ("/spawner/the-count-is-the-same-at-any-rate",
                   test_the_count_is_the_same_at_any_rate);
  g_test_add_func ("/spawner/the-cap-keeps-the-backlog", test_the_cap_keeps_the_backlog);
  g_test_add_func ("/spawner/the-provider-is-lazy", test_the_provider_is_lazy);
  g_test_add_func ("/spawner/a-zero-interval-emits-once-per-tick",
                   test_a_zero_interval_emits_once_per_tick);
  g_test_add_func ("/spawner/a-new-interval-applies-from-the-next-cycle",
                   test_a_new_interval_applies_from_the_next_cycle);
  g_test_add_func ("/spawner/reopening-fires-at-the-start-of-the-tick",
                   test_reopening_fires_at_the_start_of_the_tick);
  g_test_add_func ("/spawner/the-gate-is-asked-once-per-tick",
                   test_the_gate_is_asked_once_per_tick);
  g_test_add_func ("/spawner/clearing-active-ends-the-tick", test_clearing_active_ends_the_tick);
  g_test_add_func ("/spawner/mashing-cannot-outshoot-holding",
                   test_mashing_cannot_outshoot_holding);
  g_test_add_func ("/spawner/a-trigger-lets-one-through", test_a_trigger_lets_one_through);
  g_test_add_func ("/spawner/a-trigger-lasts-one-tick", test_a_trigger_lasts_one_tick);
  g_test_add_func ("/spawner/a-ramp-is-the-same-at-any-rate", test_a_ramp_is_the_same_at_any_rate);
  g_test_add_func ("/spawner/jitter-follows-splitmix64", test_jitter_follows_splitmix64);
  g_test_add_func ("/spawner/seeds-start-random", test_seeds_start_random);
  g_test_add_func ("/spawner/the-limit-finishes-it-once", test_the_limit_finishes_it_once);
  g_test_add_func ("/spawner/a-handler-has-the-last-word", test_a_handler_has_the_last_word);
  g_test_add_func ("/spawner/a-tick-notifies-what-it-changed",
                   test_a_tick_notifies_what_it_changed);
  g_test_add_func ("/spawner/the-provider-is-not-late-after-a-raised-limit",
                   test_the_provider_is_not_late_after_a_raised_limit);

  return g_test_run ();
}

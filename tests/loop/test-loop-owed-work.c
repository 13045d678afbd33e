/* SPDX-License-Identifier: MIT */

/* The work that a restored loop owes, under a step budget and by hand. */

#include "fake-clock.h"
#include "loops.h"

#define STEP_MS 10

/* A step takes 2 ms, so this many fit. */
#define BUDGET_MS 6
#define STEPS_IN_BUDGET 3

#define MAX_RESTORED_STEPS 10000

static PierreTickSource *source;
static PierreGameLoop *loop;
static guint steps;

static void
spend_on_step (void)
{
  fake_clock_spend (2);
  steps++;
}

/* Restores the loop's own state with the keys of @changes, which is floating. */
static void
restore_with_variant (GVariant *changes)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (loop);
  g_autoptr (GVariantDict) dict = g_variant_dict_new (state);
  g_autoptr (GVariantIter) iter = g_variant_iter_new (changes);
  GVariant *value;
  const char *key;

  while (g_variant_iter_loop (iter, "{&sv}", &key, &value))
    g_variant_dict_insert_value (dict, key, value);

  g_assert_true (pierre_game_loop_restore_state (loop, g_variant_dict_end (dict), NULL));
  g_variant_unref (changes);
}

#define restore_with(...) restore_with_variant (g_variant_new_parsed (__VA_ARGS__))

/* Returns the number of steps. */
static guint
run_frame (double delta_ms)
{
  steps = 0;
  emit_frame (source, delta_ms);

  return steps;
}

static gsize
count_frames_owed (void)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (loop);
  g_autoptr (GVariant) list = g_variant_lookup_value (state, "frames-owed", NULL);

  return list != NULL ? g_variant_n_children (list) : 0;
}

static void
assert_pays_off (guint owed)
{
  for (; owed > 0; owed -= steps)
    g_assert_cmpuint (run_frame (0), ==, MIN (owed, STEPS_IN_BUDGET));

  g_assert_cmpuint (run_frame (0), ==, 0);
}

static void
test_what_does_not_fit_stays_owed (void)
{
  static const char *const twenty_steps[] = {
    "{'steps-owed': <uint32 20>, 'owed-beyond-cap': <true>}",
    "{'steps-owed': <uint32 4>, 'frames-owed': <[('run-for', 150.0), ('step-once', 0.0)]>}",
    "{'frames-owed': <[('source', 70.0), ('advance', 70.0), ('source', 60.0)]>}",
    "{'steps-owed': <uint32 20>, 'max-steps-per-frame': <uint32 20>}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (twenty_steps); i++)
    {
      restore_with (twenty_steps[i]);
      assert_pays_off (20);
      g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, 0);
    }
}

static void
test_a_save_meanwhile_holds_the_rest (void)
{
  restore_with ("{'steps-owed': <uint32 20>, 'owed-beyond-cap': <true>, 'owed-step-ms': <1.0>,"
                " 'frames-owed': <[('run-for', 200.0), ('run-for', 200.0)]>}");

  for (guint i = 0; i < 20; i++)
    {
      g_assert_cmpuint (run_frame (0), ==, STEPS_IN_BUDGET);
      restore_with ("@a{sv} {}");
    }

  assert_pays_off (0);
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 420);
}

static void
test_new_frames_do_not_pile_up_behind_it (void)
{
  restore_with ("{'steps-owed': <uint32 301>, 'max-steps-per-frame': <uint32 1000>}");

  for (guint i = 0; i < 100; i++)
    {
      g_assert_cmpuint (run_frame (25), ==, STEPS_IN_BUDGET);
      g_assert_cmpuint (count_frames_owed (), ==, 0);
    }

  assert_ms (pierre_game_loop_get_dropped_ms (loop), 100 * 25);

  /* The last step that is owed leaves room for two of the frame's own. */
  g_assert_cmpuint (run_frame (50), ==, STEPS_IN_BUDGET);
  assert_pays_off (0);
  assert_ms (get_accounted_ms (loop), 301 * STEP_MS + 100 * 25 + 50);
}

static void
test_a_frame_by_hand_has_no_budget (void)
{
  restore_with ("{'frames-owed': <[('run-for', 500.0), ('run-for', 500.0)]>}");
  run_frame (0);
  g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, 100 - STEPS_IN_BUDGET);
}

static void
test_a_reset_forgets_it (void)
{
  restore_with ("{'frames-owed': <[('run-for', 500.0), ('run-for', 500.0)]>}");
  run_frame (0);
  pierre_game_loop_reset (loop);
  g_assert_cmpuint (run_frame (STEP_MS), ==, 1);
  assert_pays_off (0);
}

static void
test_billions_of_steps_hold_up_no_frame (void)
{
  static const char *const billions[] = {
    "{'frames-owed': <[('run-for', 1e12)]>}",
    "{'steps-owed': <uint32 4000000000>, 'owed-beyond-cap': <true>}",
    "{'steps-owed': <uint32 4000000000>, 'max-steps-per-frame': <uint32 4000000000>}",
    "{'frames-owed': <[('source', 1e12)]>, 'time-scale': <1000.0>, 'fixed-dt-ms': <0.001>}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (billions); i++)
    {
      pierre_game_loop_reset (loop);
      restore_with (billions[i]);
      g_assert_cmpuint (pierre_game_loop_advance (loop, 10), ==, MAX_RESTORED_STEPS);
      g_assert_cmpuint (pierre_game_loop_run_for (loop, 10), ==, MAX_RESTORED_STEPS);
      g_assert_cmpuint (run_frame (20), ==, STEPS_IN_BUDGET);
      g_assert_cmpuint (run_frame (0), ==, STEPS_IN_BUDGET);

      pierre_game_loop_set_step_budget_ms (loop, 0);
      g_assert_cmpuint (run_frame (20), ==, MAX_RESTORED_STEPS);
      pierre_game_loop_set_step_budget_ms (loop, BUDGET_MS);
    }
}

static void
test_steps_beyond_the_limit_stay_owed (void)
{
  restore_with ("{'steps-owed': <uint32 7000>, 'owed-beyond-cap': <true>,"
                " 'frames-owed': <[('run-for', 30000.0), ('run-for', 250000.0)]>}");

  /* Real time is dropped meanwhile, and game time waits. */
  g_assert_cmpuint (pierre_game_loop_advance (loop, 30), ==, MAX_RESTORED_STEPS);
  g_assert_cmpuint (count_frames_owed (), ==, 0);
  g_assert_cmpuint (pierre_game_loop_run_for (loop, 50), ==, MAX_RESTORED_STEPS);
  restore_with ("@a{sv} {}");
  g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, MAX_RESTORED_STEPS);
  g_assert_cmpuint (pierre_game_loop_advance (loop, 20), ==, 5000 + 5 + 2);

  assert_pays_off (0);
  assert_ms (pierre_game_loop_get_game_time_ms (loop), (35000 + 5 + 2) * STEP_MS);
  assert_ms (pierre_game_loop_get_dropped_ms (loop), 30);
}

static void
test_the_limit_is_not_for_a_frames_own_steps (void)
{
  restore_with ("{'frames-owed': <[('run-for', 100000.0), ('advance', 0.0)]>}");
  g_assert_cmpuint (pierre_game_loop_run_for (loop, 300000), ==, MAX_RESTORED_STEPS + 30000);
}

static void
spend_the_budget (void)
{
  fake_clock_spend (BUDGET_MS);
}

/* The rest of the saved step takes the whole budget, since only handlers move the fake clock. */
static void
test_frames_too_short_for_a_step_obey_it_too (void)
{
  g_autoptr (GVariantBuilder) list = g_variant_builder_new (G_VARIANT_TYPE ("a(sd)"));

  for (guint i = 0; i < 1000; i++)
    g_variant_builder_add (list, "(sd)", "advance", 0.125);

  restore_with ("{'in-step': <true>, 'rest-of-step-ms': <(5.0, 0.0)>, 'frames-owed': %v}",
                g_variant_builder_end (list));
  on (pierre_timeline_after (pierre_game_loop_get_timeline (loop), 1), "timeout", spend_the_budget,
      NULL);

  g_assert_cmpuint (run_frame (0), ==, 0);
  g_assert_cmpuint (count_frames_owed (), ==, 999);
  assert_pays_off (12);
  assert_ms (get_accounted_ms (loop), 5 + 125);
}

/* A timer of 1 ms, whose handler starts the next. No limit on emits ends such a chain. */
static void
extend_chain (guint *links)
{
  g_assert_cmpuint (++*links, <, 1000);
  on (pierre_timeline_after (pierre_game_loop_get_timeline (loop), 1), "timeout", extend_chain,
      links);
}

/* The manual's advice on saves that you do not trust leaves these keys unchecked. */
static void
test_a_save_that_passes_the_manuals_checks_needs_no_budget (void)
{
  guint links = 0;

  extend_chain (&links);
  restore_with ("{'in-step': <true>, 'rest-of-step-ms': <(10.0, 0.0)>,"
                " 'steps-owed': <uint32 4294967295>, 'partial-step-ms': <(10.0, 0.0)>,"
                " 'smoothing': <true>, 'smoothing-bank-ms': <(2.5, 0.0)>,"
                " 'smoothing-mean-ms': <2e12>, 'smoothing-frames': <uint32 32>}");

  /* The rest of a step, a capped frame of steps owed, and the step that had gathered. */
  g_assert_cmpuint (pierre_game_loop_advance (loop, 1), ==, 8 + 1);
  g_assert_cmpuint (links, ==, 1 + (1 + 8 + 1) * STEP_MS);
}

/* Which is why the manual has an app check these keys. */
static void
test_the_budget_shortens_no_step (void)
{
  static const char *const long_steps[] = {
    "{'in-step': <true>, 'rest-of-step-ms': <(900.0, 0.0)>}",
    "{'steps-owed': <uint32 1>, 'owed-step-ms': <900.0>}",
    "{'steps-owed': <uint32 1>, 'fixed-dt-ms': <900.0>}",
  };
  guint links = 0;

  extend_chain (&links);
  on (pierre_timeline_every (pierre_game_loop_get_timeline (loop), 100), "emit", spend_the_budget,
      NULL);

  for (guint i = 0; i < G_N_ELEMENTS (long_steps); i++)
    {
      links = 0;
      restore_with (long_steps[i]);
      run_frame (0);
      g_assert_cmpuint (links, ==, 900);
    }
}

static void
run_and_clean_up (gconstpointer test)
{
  source = test_source_new ();
  loop = pierre_game_loop_new (source, STEP_MS);
  pierre_game_loop_set_step_budget_ms (loop, BUDGET_MS);
  on (loop, "tick", spend_on_step, NULL);
  start (loop);

  ((GTestFunc) test) ();

  stop (loop);
  g_assert_finalize_object (loop);
  g_assert_finalize_object (source);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/loop-owed-work/what-does-not-fit-stays-owed", test_what_does_not_fit_stays_owed);
  add_test ("/loop-owed-work/a-save-meanwhile-holds-the-rest",
            test_a_save_meanwhile_holds_the_rest);
  add_test ("/loop-owed-work/new-frames-do-not-pile-up-behind-it",
            test_new_frames_do_not_pile_up_behind_it);
  add_test ("/loop-owed-work/a-frame-by-hand-has-no-budget", test_a_frame_by_hand_has_no_budget);
  add_test ("/loop-owed-work/a-reset-forgets-it", test_a_reset_forgets_it);
  add_test ("/loop-owed-work/billions-of-steps-hold-up-no-frame",
            test_billions_of_steps_hold_up_no_frame);
  add_test ("/loop-owed-work/steps-beyond-the-limit-stay-owed",
            test_steps_beyond_the_limit_stay_owed);
  add_test ("/loop-owed-work/the-limit-is-not-for-a-frames-own-steps",
            test_the_limit_is_not_for_a_frames_own_steps);
  add_test ("/loop-owed-work/frames-too-short-for-a-step-obey-it-too",
            test_frames_too_short_for_a_step_obey_it_too);
  add_test ("/loop-owed-work/a-save-that-passes-the-manuals-checks-needs-no-budget",
            test_a_save_that_passes_the_manuals_checks_needs_no_budget);
  add_test ("/loop-owed-work/the-budget-shortens-no-step", test_the_budget_shortens_no_step);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* Plays random rigs on the fake clock. Its long form plays more of them, and with
 * `-p /rigs/seed-N` only that one. */

#include "fake-clock.h"
#include "rig.h"

#define ROUNDS 3

/* The fake main loop oversleeps, and takes time for each iteration. */
#define SLACK_MS 1.5
#define ROUNDING_MS 1e-4

/* How far an interval source may be behind, as the manual has it. */
#define MAX_OVERDUE_MS 100

/* How long idle work may wait, besides the handlers that cannot be interrupted. */
#define MAX_IDLE_WAIT_MS 250

/* How long handlers may run after a turn that was offered to idle work in vain. */
#define MAX_CREDIT_MS 200

static Rig rig;

static struct
{
  gboolean calls_from_handlers;
  double prompt_since_ms; /* from then on, nothing holds up a tick */
} weather;

static struct
{
  guint id;
  double added_ms;
  double longest_iteration_ms;
} idle;

static gboolean
chance (double probability)
{
  return g_rand_double (rig.rand) < probability;
}

static void
make_a_call (void)
{
  Part *part = rig_pick_part (&rig);

  if (part->role == PART_LOOP && chance (0.75))
    rig_set_paused (&rig, part, !part->paused);
  else if (part->role != PART_SOURCE || chance (0.3))
    rig_set_started (&rig, part, part->has_users || chance (0.7));
}

/* What is not carried or dropped is how late this tick is, and what a stop made it forget. */
static void
check_source_accounts (Part *source, double late_ms)
{
  double dropped_ms = 0;
  double lag_ms;

  if (PIERRE_IS_FIXED_INTERVAL_TICK_SOURCE (source->object))
    dropped_ms = pierre_fixed_interval_tick_source_get_dropped_ms (source->object);

  lag_ms = source->active_ms - source->ticks_ms - dropped_ms;
  g_assert_cmpfloat (lag_ms, >, -ROUNDING_MS);

  if (source->kind->keeps_time)
    g_assert_cmpfloat (lag_ms, <, late_ms);
}

/* Whatever its users do, a source that goes on running keeps its beat. */
static void
check_source_tick (Part *source, double delta_ms)
{
  double gap_ms = fake_clock_get_ms () - source->last_tick_ms;
  gboolean prompt = source->last_tick_ms > weather.prompt_since_ms;

  g_assert_true (source->running);
  rig_update (&rig);
  source->ticks_ms += delta_ms;
  check_source_accounts (source, prompt ? SLACK_MS : MAX_OVERDUE_MS + source->period_ms);

  /* A tick that comes with the start may have been overdue since before the stop. */
  if (prompt && source->last_tick_ms > source->started_ms + SLACK_MS)
    g_assert_cmpfloat_with_epsilon (gap_ms, source->period_ms, SLACK_MS);

  source->last_tick_ms = fake_clock_get_ms ();
}

/* It is connected before any user's handler. */
static void
on_tick (Part *part, PierreTickInfo *info)
{
  double delta_ms = pierre_tick_info_get_delta_ms (info);

  if (part->role == PART_SOURCE)
    check_source_tick (part, delta_ms);

  for (Part *user = rig.parts; user->object != NULL; user++)
    if (user->source == part && part_is_active (user))
      {
        user->ticks++;
        user->ticks_ms += delta_ms;
      }

  fake_clock_spend (part->cost_ms);
}

/* A loop is paused or resumed before the tick reaches it. */
static void
pause_in_handler (void)
{
  Part *part = rig_pick_part (&rig);

  if (weather.calls_from_handlers && part->role == PART_LOOP && chance (0.1))
    rig_set_paused (&rig, part, !part->paused);
}

static void
call_in_handler (void)
{
  if (weather.calls_from_handlers && chance (0.05))
    make_a_call ();
}

/* A loop never has time that it was not active for, and lacks only what its source still holds. */
static void
check_loop_on_source (Part *loop)
{
  Part *source = loop->source;
  double lag_ms = loop->active_ms - get_accounted_ms (loop->object);
  double late_ms = fake_clock_get_ms () - source->last_tick_ms + MAX_OVERDUE_MS + source->period_ms;

  if (source->last_tick_ms > weather.prompt_since_ms + source->period_ms)
    late_ms = SLACK_MS;

  g_assert_cmpfloat (lag_ms, >, -ROUNDING_MS);
  g_assert_cmpfloat (lag_ms, <, late_ms + loop->forgiven_ms);
}

static void
on_frame (Part *loop)
{
  g_assert_true (part_is_active (loop));
  rig_update (&rig);
  loop->last_frame_ms = fake_clock_get_ms ();

  if (loop->source->role == PART_SOURCE)
    check_loop_on_source (loop);
}

static void
on_run (Part *runner)
{
  runner->runs++;
  fake_clock_spend (runner->cost_ms);
}

static void
connect_handlers (Part *part)
{
  if (part->role == PART_RUNNER)
    on (part->object, "flush", on_run, part);
  else
    on (part->object, "tick", on_tick, part);

  if (part->role == PART_LOOP)
    on (part->object, "frame", on_frame, part);

  if (part->role == PART_SOURCE)
    {
      on (part->object, "tick", pause_in_handler, NULL);
      g_signal_connect_after (part->object, "tick", call_in_handler, NULL);
    }
}

/* Runners, and loops on loops, get exactly the ticks that come while they are active. */
static void
check_ticks_received (void)
{
  for (Part *part = rig.parts; part->object != NULL; part++)
    if (part->role == PART_RUNNER)
      g_assert_cmpuint (part->runs, ==, part->ticks);
    else if (part->role == PART_LOOP && part->source->role == PART_LOOP)
      g_assert_cmpfloat_with_epsilon (get_accounted_ms (part->object), part->ticks_ms, ROUNDING_MS);
}

static void
clear_id (gpointer id)
{
  *(guint *) id = 0;
}

/* Runs the main loop, and checks that idle work gets its turn. */
static void
pass_time (int ms)
{
  guint timeout_id = g_timeout_add_once ((guint) ms, clear_id, &timeout_id);

  if (idle.id == 0)
    {
      idle.id = g_idle_add_once (clear_id, &idle.id);
      idle.added_ms = fake_clock_get_ms ();
      idle.longest_iteration_ms = 0;
    }

  while (timeout_id != 0)
    {
      double began_ms = fake_clock_get_ms ();

      if (idle.id != 0)
        g_assert_cmpfloat (began_ms - idle.added_ms, <,
                           MAX_IDLE_WAIT_MS + 2 * idle.longest_iteration_ms);

      g_main_context_iteration (NULL, TRUE);
      idle.longest_iteration_ms = MAX (idle.longest_iteration_ms, fake_clock_get_ms () - began_ms);
    }

  check_ticks_received ();
}

/* The app itself is then keeping the idle work waiting, and may use up one turn of it. */
static void
stall (double ms)
{
  fake_clock_spend (ms);
  idle.added_ms += ms + MAX_CREDIT_MS;
}

static void
check_asleep_if_nothing_runs (void)
{
  guint wake_ups;

  for (Part *part = rig.parts; part->object != NULL; part++)
    if (part->role == PART_SOURCE && part->running)
      return;

  pass_time (1);
  wake_ups = fake_clock_get_wake_ups ();
  pass_time (1000);
  g_assert_cmpuint (fake_clock_get_wake_ups (), ==, wake_ups + 1);
}

static void
make_calls (guint n_calls, double stall_probability)
{
  for (guint i = 0; i < n_calls; i++)
    {
      make_a_call ();
      check_asleep_if_nothing_runs ();

      if (chance (stall_probability))
        stall (g_rand_double_range (rig.rand, 0, chance (0.5) ? 200 : 3000));

      pass_time (g_rand_int_range (rig.rand, 0, 60));
    }
}

/* Calls, stalls and slow handlers. */
static void
play_storm (void)
{
  weather.prompt_since_ms = G_MAXDOUBLE;

  for (Part *part = rig.parts; part->object != NULL; part++)
    if (chance (0.4))
      part->cost_ms = g_rand_double_range (rig.rand, 0, 2 * part->period_ms);

  make_calls (60, 0.05);

  for (Part *part = rig.parts; part->object != NULL; part++)
    part->cost_ms = 0;
}

/* Calls alone, once the sources have caught up. One that is stopped would do so only later. */
static void
play_breeze (void)
{
  weather.calls_from_handlers = FALSE;

  for (Part *part = rig.parts; part->object != NULL; part++)
    if (part->role == PART_SOURCE && !part->running)
      rig_set_started (&rig, part, TRUE);

  pass_time (500);
  weather.prompt_since_ms = fake_clock_get_ms ();
  weather.calls_from_handlers = TRUE;
  make_calls (60, 0);
}

/* No calls: every loop that is active on a source must be getting frames. */
static void
play_calm (void)
{
  weather.calls_from_handlers = FALSE;
  pass_time (500);
  weather.calls_from_handlers = TRUE;

  for (Part *part = rig.parts; part->object != NULL; part++)
    if (part->role == PART_LOOP && part->source->role == PART_SOURCE && part_is_active (part))
      g_assert_cmpfloat (fake_clock_get_ms () - part->last_frame_ms, <,
                         part->source->period_ms + SLACK_MS);
}

static void
stop_all (void)
{
  for (guint i = rig.n_parts; i > 0; i--)
    rig_set_started (&rig, &rig.parts[i - 1], FALSE);

  check_asleep_if_nothing_runs ();
  g_assert_false (has_timeout (NULL));
}

static void
test_rig (gconstpointer seed)
{
  /* A wall-clock source must tick at the same moments, whichever rigs were played before. */
  fake_clock_set_wall (G_TIME_SPAN_DAY + G_TIME_SPAN_HOUR);
  rig_init (&rig, GPOINTER_TO_UINT (seed));

  for (Part *part = rig.parts; part->object != NULL; part++)
    connect_handlers (part);

  for (guint round = 0; round < ROUNDS; round++)
    {
      play_storm ();
      play_breeze ();
      play_calm ();
    }

  stop_all ();
  rig_clear (&rig);
  weather.calls_from_handlers = FALSE;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  for (guint seed = 0; seed < short_or_long (100, 3000); seed++)
    {
      g_autofree char *path = g_strdup_printf ("/rigs/seed-%u", seed);

      g_test_add_data_func (path, GUINT_TO_POINTER (seed), test_rig);
    }

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* The handlers of sources, loops, runners and systems may do anything. */

#include "fake-clock.h"
#include "handlers.h"

#define N_MEDLEYS 30

/* What drives the subject, where that is another object. */
static PierreTickSource *frames;

static void
drive_by_frames (gpointer object)
{
  emit_frame (frames, 45);
}

static void
emit_a_tick (gpointer source)
{
  emit_frame (source, 1);
}

/* Sources */

static gpointer
make_interval (void)
{
  gpointer source = pierre_fixed_interval_tick_source_new (1);

  start_source (source);

  return source;
}

static void
drive_interval (gpointer source)
{
  run_for (50);
}

static void
revive_interval (gpointer source)
{
  pierre_fixed_interval_tick_source_set_paused (source, FALSE);
  start_source (source);
}

static gpointer
make_accumulator (void)
{
  return pierre_fixed_accumulator_tick_source_new (10);
}

static void
drive_accumulator (gpointer source)
{
  pierre_fixed_accumulator_tick_source_advance (source, 105);
}

static gpointer
make_loop (void)
{
  gpointer loop = pierre_game_loop_new (frames, 10);

  start_source (loop);

  return loop;
}

static void
take_time (void)
{
  fake_clock_spend (2);
}

static gpointer
make_loop_with_budget (void)
{
  gpointer loop = make_loop ();

  pierre_game_loop_set_step_budget_ms (loop, 3);
  on (loop, "tick", take_time, NULL);

  return loop;
}

/* Long enough to be measured, and for steps to be dropped. */
static void
drive_by_long_frame (gpointer loop)
{
  emit_frame (frames, 600);
}

static void
drive_by_run_for (gpointer loop)
{
  pierre_game_loop_run_for (loop, 45);
}

/* Sources on the real clock */

static gpointer
make_wall_clock (void)
{
  gpointer source = pierre_wall_clock_tick_source_new (5);

  start_source (source);

  return source;
}

/* Each is due at once. */
static void
revive_daily (gpointer source)
{
  g_autoptr (GDateTime) long_ago = g_date_time_new_from_unix_utc (0);

  stop_source (source);
  g_object_set (source, "date-time", NULL, "weekdays", PIERRE_WEEKDAYS_ALL, "last-due", long_ago,
                NULL);
  start_source (source);
}

static void
revive_once (gpointer source)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();

  g_object_set (source, "date-time", now, "last-due", NULL, NULL);
  start_source (source);
}

static gpointer
make_daily (void)
{
  gpointer source = pierre_calendar_tick_source_new_daily (7, 30, PIERRE_WEEKDAYS_ALL);

  revive_daily (source);

  return source;
}

static gpointer
make_once (void)
{
  gpointer source = make_daily ();

  revive_once (source);

  return source;
}

static void
revive_real_time_loop (gpointer loop)
{
  PierreTimeline *timeline = pierre_real_time_loop_get_timeline (loop);

  pierre_member_set_paused (PIERRE_MEMBER (timeline), FALSE);
  pierre_timeline_every (timeline, 10);
  pierre_real_time_loop_set_slack_ms (loop, 0);
  start_source (loop);
}

static gpointer
make_real_time_loop (void)
{
  gpointer loop = pierre_real_time_loop_new ();

  revive_real_time_loop (loop);

  return loop;
}

static void
clear_real_time_loop (gpointer loop)
{
  pierre_timeline_clear (pierre_real_time_loop_get_timeline (loop));
}

static void
pause_real_time_loop (gpointer loop)
{
  pierre_member_set_paused (PIERRE_MEMBER (pierre_real_time_loop_get_timeline (loop)), TRUE);
}

static void
stop_and_advance_by_hand (gpointer loop)
{
  stop_source (loop);
  pierre_timeline_advance (pierre_real_time_loop_get_timeline (loop), 30);
}

static void
save_and_restore_loop (gpointer loop)
{
  g_autoptr (GVariant) state = pierre_real_time_loop_save_state (loop);

  fake_clock_spend (30);
  g_assert_true (pierre_real_time_loop_restore_state (loop, state, NULL));
}

static void
stall (gpointer source)
{
  fake_clock_spend (500);
}

static void
suspend (gpointer source)
{
  fake_clock_suspend (60000);
}

static void
set_clock_back (gpointer source)
{
  fake_clock_set_wall (g_get_real_time () - G_TIME_SPAN_HOUR);
}

static void
drive_after_suspend (gpointer source)
{
  suspend (source);
  drive_interval (source);
}

/* Late enough for the source to drop some time. */
static void
drive_interval_late (gpointer source)
{
  stall (source);
  drive_interval (source);
}

#define CLOCK_ACTIONS                                                            \
  ACTION (start_source), ACTION (stop_source), ACTION (stall), ACTION (suspend), \
      ACTION (set_clock_back)

/* Runners and systems */

static PierreTickRunner *runner;

static void
start_runner (gpointer subject)
{
  g_assert_true (pierre_tick_runner_start (subject, NULL));
}

static void
replace_system (gpointer subject)
{
  g_autoptr (PierreSystem) system = pierre_system_new ("subject");

  pierre_tick_runner_remove_system (subject, "subject");
  g_assert_true (pierre_tick_runner_add_system (subject, system, NULL));
  g_strfreev (pierre_tick_runner_get_order (subject));
}

static gpointer
make_runner (void)
{
  PierreTickRunner *subject = pierre_tick_runner_new (frames);

  replace_system (subject);
  start_runner (subject);

  return subject;
}

static void
release_system (gpointer system)
{
  pierre_tick_runner_stop (runner);
  g_clear_object (&runner);
}

static void
revive_system (gpointer system)
{
  pierre_system_set_enabled (system, TRUE);
  pierre_tick_runner_remove_system (runner, "subject");
  g_assert_true (pierre_tick_runner_add_system (runner, system, NULL));
}

static void
replace_self (gpointer system)
{
  replace_system (runner);
}

static gpointer
make_system (void)
{
  PierreSystem *system = pierre_system_new ("subject");

  runner = make_runner ();
  revive_system (system);

  return system;
}

int
main (int argc, char **argv)
{
  const Action *source_methods = ACTIONS (ACTION (start_source), ACTION (stop_source));
  const Action *interval_methods =
      ACTIONS (CLOCK_ACTIONS, ACTION (pierre_fixed_interval_tick_source_restart));
  const Action *real_time_methods =
      ACTIONS (CLOCK_ACTIONS, ACTION (revive_real_time_loop), ACTION (clear_real_time_loop),
               ACTION (pause_real_time_loop), ACTION (stop_and_advance_by_hand),
               ACTION (save_and_restore_loop));
  const Action *calendar_methods =
      ACTIONS (CLOCK_ACTIONS, ACTION (revive_daily), ACTION (revive_once));
  const Subject subjects[] = {
    { "custom", (gpointer (*) (void)) test_source_new, emit_a_tick, do_nothing, stop_source,
      SIGNALS ("tick", "notify::tick-number"), source_methods, ACTIONS (ACTION (emit_a_tick)) },
    { "manual", (gpointer (*) (void)) pierre_manual_tick_source_new,
      (void (*) (gpointer)) pierre_manual_tick_source_tick, do_nothing, stop_source,
      SIGNALS ("tick"), source_methods,
      ACTIONS (ACTION (pierre_manual_tick_source_tick), ACTION (emit_a_tick)) },
    { "interval", make_interval, drive_interval, revive_interval, stop_source, SIGNALS ("tick"),
      interval_methods, ACTIONS (ACTION (emit_a_tick)), N_MEDLEYS },
    { "late-interval", make_interval, drive_interval_late, revive_interval, stop_source,
      SIGNALS ("tick", "notify::dropped-ms"), interval_methods, NULL, N_MEDLEYS },
    { "wall-clock", make_wall_clock, drive_interval, start_source, stop_source,
      SIGNALS ("tick", "notify::tick-number"), ACTIONS (CLOCK_ACTIONS),
      ACTIONS (ACTION (emit_a_tick)), N_MEDLEYS },
    { "daily-calendar", make_daily, drive_interval, revive_daily, stop_source,
      SIGNALS ("tick", "notify::last-due", "notify::next-due"), calendar_methods, NULL, N_MEDLEYS },
    { "one-date-calendar", make_once, drive_interval, revive_once, stop_source,
      SIGNALS ("tick", "notify::last-due", "notify::next-due", "notify::running"), calendar_methods,
      NULL, N_MEDLEYS },
    { "real-time-loop", make_real_time_loop, drive_interval, revive_real_time_loop, stop_source,
      SIGNALS ("tick", "notify::tick-number"), real_time_methods, ACTIONS (ACTION (emit_a_tick)),
      N_MEDLEYS },
    { "suspended-real-time-loop", make_real_time_loop, drive_after_suspend, revive_real_time_loop,
      stop_source, SIGNALS ("slept"), real_time_methods, NULL, N_MEDLEYS },
    { "accumulator", make_accumulator, drive_accumulator, do_nothing, stop_source,
      SIGNALS ("tick", "notify::alpha", "notify::dropped-ms"),
      ACTIONS (ACTION (start_source), ACTION (stop_source),
               ACTION (pierre_fixed_accumulator_tick_source_reset)),
      ACTIONS (ACTION (drive_accumulator)) },
    { "game-loop", make_loop, drive_by_frames, revive_game_loop, stop_source,
      SIGNALS ("tick", "frame", "notify::alpha", "notify::game-time-ms"), game_loop_methods,
      game_loop_reentries },
    { "game-loop-on-a-budget", make_loop_with_budget, drive_by_long_frame, revive_game_loop,
      stop_source,
      SIGNALS ("tick", "notify::dropped-ms", "notify::measured-fps", "notify::longest-frame-ms"),
      game_loop_methods, NULL, N_MEDLEYS },
    { "game-loop-run-for", make_loop, drive_by_run_for, revive_game_loop, stop_source,
      SIGNALS ("tick", "frame", "notify::alpha", "notify::game-time-ms"), game_loop_methods,
      game_loop_reentries, N_MEDLEYS },
    { "runner", make_runner, drive_by_frames, start_runner,
      (void (*) (gpointer)) pierre_tick_runner_stop,
      SIGNALS ("tick-begin", "flush", "tick-complete"),
      ACTIONS (ACTION (start_runner), ACTION (pierre_tick_runner_stop), ACTION (replace_system)),
      NULL },
    { "system", make_system, drive_by_frames, revive_system, release_system, SIGNALS ("run"),
      ACTIONS (ACTION (replace_self)), NULL },
  };

  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  frames = test_source_new ();

  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    add_handler_tests (&subjects[i]);

  return g_test_run ();
}

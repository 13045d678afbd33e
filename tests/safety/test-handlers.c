/* SPDX-License-Identifier: MIT */

#include "fake-clock.h"
#include "handlers.h"

/* What drives the subject, where that is another object. */
static PierreTickSource *frames;
static PierreTimeline *timeline;
static PierreTimeline *other_timeline;

static void
do_nothing (gpointer object)
{
}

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

/* Spawners and timers */

static gpointer
make_spawner (void)
{
  return g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 10.0, "emit-limit", 4, NULL);
}

static void
drive_spawner (gpointer spawner)
{
  pierre_spawner_tick (spawner, 45);
}

static void
revive_spawner (gpointer spawner)
{
  pierre_spawner_set_active (spawner, TRUE);
  pierre_spawner_restart (spawner);
}

static void
save_and_restore_spawner (gpointer spawner)
{
  g_autoptr (GVariant) state = pierre_spawner_save_state (spawner);

  g_assert_true (pierre_spawner_restore_state (spawner, state, NULL));
}

static gpointer
make_timer (void)
{
  return g_object_new (PIERRE_TYPE_TIMER, "duration-ms", 10.0, "notify-progress", TRUE, NULL);
}

static void
drive_timer (gpointer timer)
{
  pierre_timer_tick (timer, 45);
}

static void
revive_timer (gpointer timer)
{
  pierre_timer_set_paused (timer, FALSE);
  pierre_timer_restart (timer);
}

static void
save_and_restore_timer (gpointer timer)
{
  g_autoptr (GVariant) state = pierre_timer_save_state (timer);

  g_assert_true (pierre_timer_restore_state (timer, state, NULL));
}

/* The same as members, with a rival that is due at the same times */

static PierreSpawner *rival;
static PierreTickSource *member_source;

static void
join (PierreTimeline *to, gpointer member)
{
  if (PIERRE_IS_SPAWNER (member))
    pierre_timeline_add_spawner (to, member);
  else
    pierre_timeline_add_timer (to, member);
}

/* Where the subject is, if it is on a timeline. */
static PierreTimeline *home;

static void
leave (gpointer member)
{
  PierreTimeline *from = g_steal_pointer (&home);

  if (from != NULL && PIERRE_IS_SPAWNER (member))
    pierre_timeline_remove_spawner (from, member);
  else if (from != NULL)
    pierre_timeline_remove_timer (from, member);
}

static void
clear_timelines (gpointer member)
{
  home = NULL;
  rival = NULL;
  pierre_timeline_clear (timeline);
  pierre_timeline_clear (other_timeline);
}

static void
leave_and_rejoin (gpointer member)
{
  leave (member);
  join (home = timeline, member);
}

static void
move_and_advance (gpointer member)
{
  gboolean arrived = home == other_timeline;

  leave (member);
  join (home = other_timeline, member);

  if (!arrived)
    pierre_timeline_advance (other_timeline, 45);
}

static void
remove_rival (gpointer member)
{
  if (rival == NULL)
    return;

  on (rival, "emit", abort, NULL);
  pierre_timeline_remove_spawner (timeline, g_steal_pointer (&rival));
}

static void
add_members (gpointer member)
{
  pierre_timeline_after (timeline, 0);
  pierre_timeline_every (timeline, 3);
}

static void
destroy_source (gpointer member)
{
  g_clear_object (&member_source);
}

static void
dispose_timeline (gpointer member)
{
  home = NULL;
  rival = NULL;
  g_object_run_dispose (G_OBJECT (timeline));
}

static void
advance_timeline (gpointer unused)
{
  pierre_timeline_advance (timeline, 1);
}

static gpointer
enrol (gpointer member)
{
  g_clear_object (&member_source);
  member_source = test_source_new ();
  pierre_timeline_set_source (timeline, member_source);
  pierre_timeline_clear (timeline);

  join (home = timeline, member);
  rival = pierre_timeline_every (timeline, 10);

  return member;
}

static gpointer
make_member_spawner (void)
{
  return enrol (make_spawner ());
}

static gpointer
make_member_timer (void)
{
  return enrol (make_timer ());
}

static void
drive_member (gpointer member)
{
  emit_frame (member_source, 45);
}

static void
revive_member (gpointer member)
{
  leave (member);
  enrol (member);
  (PIERRE_IS_SPAWNER (member) ? revive_spawner : revive_timer) (member);
}

#define MEMBER_ACTIONS                                                                         \
  ACTION (leave), ACTION (leave_and_rejoin), ACTION (move_and_advance), ACTION (remove_rival), \
      ACTION (clear_timelines), ACTION (add_members), ACTION (destroy_source),                 \
      ACTION (dispose_timeline)
#define SPAWNER_ACTIONS                                                                            \
  ACTION (pierre_spawner_reset), ACTION (pierre_spawner_restart), ACTION (pierre_spawner_trigger), \
      ACTION (save_and_restore_spawner)
#define SPAWNER_SIGNALS "emit", "exhausted", "next-interval", "query-active", "notify::finished"
#define TIMER_SIGNALS "timeout", "notify::remaining-ms", "notify::finished"

/* A timeline itself */

static gpointer
make_timeline (void)
{
  return pierre_timeline_new (NULL);
}

static void
drive_timeline (gpointer subject)
{
  pierre_timeline_advance (subject, 45);
}

static void
fill_timeline (gpointer subject)
{
  pierre_timeline_after (subject, 0);
  pierre_timeline_every (subject, 0);
}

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
  const Subject subjects[] = {
    { "custom", (gpointer (*) (void)) test_source_new, emit_a_tick, do_nothing, stop_source,
      SIGNALS ("tick", "notify::tick-number"), source_methods, ACTIONS (ACTION (emit_a_tick)) },
    { "manual", (gpointer (*) (void)) pierre_manual_tick_source_new,
      (void (*) (gpointer)) pierre_manual_tick_source_tick, do_nothing, stop_source,
      SIGNALS ("tick"), source_methods,
      ACTIONS (ACTION (pierre_manual_tick_source_tick), ACTION (emit_a_tick)) },
    { "interval", make_interval, drive_interval, revive_interval, stop_source, SIGNALS ("tick"),
      source_methods, ACTIONS (ACTION (emit_a_tick)) },
    { "accumulator", make_accumulator, drive_accumulator, do_nothing, stop_source,
      SIGNALS ("tick", "notify::alpha", "notify::dropped-ms"),
      ACTIONS (ACTION (start_source), ACTION (stop_source),
               ACTION (pierre_fixed_accumulator_tick_source_reset)),
      ACTIONS (ACTION (drive_accumulator)) },
    { "game-loop", make_loop, drive_by_frames, revive_game_loop, stop_source,
      SIGNALS ("tick", "frame", "notify::alpha", "notify::game-time-ms"), game_loop_methods,
      game_loop_reentries },
    { "spawner", make_spawner, drive_spawner, revive_spawner, do_nothing,
      SIGNALS (SPAWNER_SIGNALS, "notify::emit-count"), ACTIONS (SPAWNER_ACTIONS),
      ACTIONS (ACTION (drive_spawner)) },
    { "timer", make_timer, drive_timer, revive_timer, do_nothing, SIGNALS (TIMER_SIGNALS),
      ACTIONS (ACTION (pierre_timer_restart), ACTION (save_and_restore_timer)),
      ACTIONS (ACTION (drive_timer)) },
    { "member-spawner", make_member_spawner, drive_member, revive_member, clear_timelines,
      SIGNALS (SPAWNER_SIGNALS), ACTIONS (SPAWNER_ACTIONS, MEMBER_ACTIONS),
      ACTIONS (ACTION (advance_timeline)) },
    { "member-timer", make_member_timer, drive_member, revive_member, clear_timelines,
      SIGNALS (TIMER_SIGNALS),
      ACTIONS (ACTION (pierre_timer_restart), ACTION (save_and_restore_timer), MEMBER_ACTIONS),
      ACTIONS (ACTION (advance_timeline)) },
    { "timeline", make_timeline, drive_timeline, do_nothing, do_nothing, SIGNALS ("notify::now-ms"),
      ACTIONS (ACTION (fill_timeline), ACTION (pierre_timeline_clear)),
      ACTIONS (ACTION (drive_timeline)) },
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
  timeline = pierre_timeline_new (NULL);
  other_timeline = pierre_timeline_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    add_handler_tests (&subjects[i]);

  return g_test_run ();
}

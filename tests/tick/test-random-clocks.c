/* SPDX-License-Identifier: MIT */

/* Runs a random script twice: on a test clock, and with a real main loop on the fake system clock,
 * which for this is never late. The same events must come, in the same order and at the same times. */

#include "fake-clock.h"
#include "support.h"

#define N_STEPS 60
#define N_LOOPS 3
#define PARIS "CET-1CEST,M3.5.0,M10.5.0/3"

/* Every slack divides this. */
#define SLACK_GRID_MS 60000

typedef enum
{
  ONCE,
  REPEATING,
  SPAWNER,
  TIMER_SET,
  PLAYBACK,
  N_KINDS
} Kind;

static const char *const names[N_KINDS] = { "once", "repeating", "spawner", "set", "playback" };

static struct
{
  PierreTestClock *clock; /* or NULL, on the system's */
  GRand *rand;
  GTimeZone *zone;
  guint unit_ms;
  gboolean woke; /* a loop has, at this instant */

  PierreRealTimeLoop *loops[N_LOOPS];
  GVariant *saves[N_LOOPS];
  PierreTickSource *interval, *wall, *daily, *dated;
  PierreGameLoop *game;
} run;

static guint n_events;

static guint
draw (guint end)
{
  return (guint) g_rand_int_range (run.rand, 0, (int) end);
}

static guint
draw_ms (void)
{
  return (5 + draw (200)) * run.unit_ms;
}

static void
note_event (const char *what, double detail)
{
  g_autoptr (GDateTime) now = pierre_now ();
  g_autofree char *date = g_date_time_format_iso8601 (now);

  note ("%s(%.3f)@%s", what, detail, date);
  n_events++;
}

/* The clock */

static void
advance (guint ms)
{
  if (run.clock != NULL)
    {
      pierre_test_clock_advance (run.clock, ms);
      return;
    }

  run_for (ms);
  run_idles ();
}

static void
stall (void)
{
  guint ms = draw_ms ();

  if (run.clock != NULL)
    pierre_test_clock_stall (run.clock, ms);
  else
    fake_clock_spend (ms);
}

static void
suspend (void)
{
  guint ms = draw_ms () * (1 + draw (3) * 100);

  if (run.clock != NULL)
    pierre_test_clock_suspend (run.clock, ms);
  else
    fake_clock_suspend (ms);
}

static void
set_time_to (GDateTime *time)
{
  if (run.clock != NULL)
    pierre_test_clock_set_time (run.clock, time);
  else
    fake_clock_set_wall (g_date_time_to_unix (time) * G_USEC_PER_SEC +
                         g_date_time_get_microsecond (time));
}

/* A time near the present, and more often after it. */
static GDateTime *
draw_date (void)
{
  g_autoptr (GDateTime) now = pierre_now ();
  gint64 ms = draw_ms ();

  return g_date_time_add (now, (draw (4) == 0 ? -ms : ms) * G_TIME_SPAN_MILLISECOND);
}

static void
set_time (void)
{
  g_autoptr (GDateTime) near = draw_date ();
  g_autoptr (GDateTime) time = g_date_time_add_days (near, draw (3) == 0 ? (int) draw (5) - 2 : 0);

  set_time_to (time);
}

/* The app */

static void
on_timeout (PierreTimer *timer)
{
  note_event (pierre_member_get_member_name (PIERRE_MEMBER (timer)),
              pierre_timer_get_late_ms (timer));

  if (pierre_timer_get_mode (timer) == PIERRE_TIMER_MODE_ONCE && draw (2) == 0)
    pierre_timer_restart (timer);
}

static void
on_emit (PierreSpawner *spawner)
{
  note_event ("emit", pierre_spawner_get_late_ms (spawner));
}

static void
on_due (PierreTimerSet *set)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_due);

  for (gsize i = 0; i < n_due; i++)
    note_event ("due", ids[i]);
}

static void
on_cue (PierrePlayback *playback)
{
  note_event ("cue", pierre_playback_get_position_ms (playback));
}

static void
on_slept (PierreRealTimeLoop *loop, double ms)
{
  note_event ("slept", ms);
}

static void
on_tick (PierreTickSource *source, PierreTickInfo *info)
{
  if (PIERRE_IS_REAL_TIME_LOOP (source))
    run.woke = TRUE;
  else if (PIERRE_IS_CALENDAR_TICK_SOURCE (source))
    note_event ("alarm", pierre_calendar_tick_source_get_late_ms ((gpointer) source));
  else
    note_event (G_OBJECT_TYPE_NAME (source), pierre_tick_info_get_delta_ms (info));
}

static gpointer
start (gpointer source)
{
  g_signal_connect (source, "tick", G_CALLBACK (on_tick), NULL);
  pierre_tick_source_start (source);

  return source;
}

static gpointer
add (PierreRealTimeLoop *loop, Kind kind, gpointer member, const char *signal, GCallback handler)
{
  g_signal_connect (named (member, names[kind]), signal, handler, NULL);
  pierre_timeline_add (pierre_real_time_loop_get_timeline (loop), member);
  g_object_unref (member);

  return member;
}

/* The first has a slack, and the second does not count sleep. */
static void
open_loop (guint index)
{
  PierreRealTimeLoop *loop = run.loops[index] = pierre_real_time_loop_new ();
  gpointer playback = pierre_playback_new (draw_ms ());

  pierre_real_time_loop_set_slack_ms (loop, index == 0 ? MIN (10 * run.unit_ms, SLACK_GRID_MS) : 0);
  pierre_real_time_loop_set_count_sleep (loop, index != 1);
  g_signal_connect (loop, "slept", G_CALLBACK (on_slept), NULL);

  add (loop, ONCE, pierre_timer_new (draw_ms (), PIERRE_TIMER_MODE_ONCE), "timeout",
       G_CALLBACK (on_timeout));
  add (loop, REPEATING, pierre_timer_new (draw_ms (), PIERRE_TIMER_MODE_REPEATING), "timeout",
       G_CALLBACK (on_timeout));
  pierre_spawner_set_seed (
      add (loop, SPAWNER, pierre_spawner_new (draw_ms ()), "emit", G_CALLBACK (on_emit)), 1);
  add (loop, TIMER_SET, pierre_timer_set_new (), "due", G_CALLBACK (on_due));

  pierre_playback_set_repeat_mode (playback, PIERRE_REPEAT_MODE_LOOP);
  pierre_playback_add_marker (playback, "marker", 3 * run.unit_ms);
  g_signal_connect (playback, "marker", G_CALLBACK (on_cue), NULL);
  add (loop, PLAYBACK, playback, "ended", G_CALLBACK (on_cue));

  if (run.saves[index] != NULL)
    g_assert_true (pierre_real_time_loop_restore_state (loop, run.saves[index], NULL));

  start (loop);
}

static gpointer
draw_member (Kind kind)
{
  return pierre_timeline_lookup (pierre_real_time_loop_get_timeline (run.loops[draw (N_LOOPS)]),
                                 names[kind]);
}

static void
save (void)
{
  guint index = draw (N_LOOPS);
  g_autofree char *text = NULL;

  g_clear_pointer (&run.saves[index], g_variant_unref);
  run.saves[index] = pierre_real_time_loop_save_state (run.loops[index]);
  text = g_variant_print (run.saves[index], FALSE);
  note_word (text);
}

static void
reopen (void)
{
  guint index = draw (N_LOOPS);

  stop_and_unref (run.loops[index]);
  open_loop (index);
}

static void
restart_timer (void)
{
  pierre_timer_restart (draw_member (draw (2) == 0 ? ONCE : REPEATING));
}

static void
toggle_pause (void)
{
  PierreMember *member = draw_member (draw (N_KINDS));

  if (draw (4) == 0)
    member = PIERRE_MEMBER (pierre_member_get_parent_timeline (member));

  pierre_member_set_paused (member, !pierre_member_get_paused (member));
}

static void
start_id (void)
{
  PierreTimerSet *set = draw_member (TIMER_SET);
  guint id = draw (4);

  (id == 0 ? pierre_timer_set_start_repeating : pierre_timer_set_start) (set, id, draw_ms ());
}

static void
start_in_new_group (void)
{
  g_autoptr (PierreTimeline) group = pierre_real_time_group ();
  PierreSpawner *spawner = pierre_timeline_every (group, draw_ms ());

  pierre_spawner_set_emit_limit (spawner, 2);
  g_signal_connect (spawner, "emit", G_CALLBACK (on_emit), NULL);
  pierre_member_set_lifetime_owner (PIERRE_MEMBER (group), G_OBJECT (run.game));
}

static void
change_interval (void)
{
  guint mode = draw (PIERRE_MISSED_MODE_AUTO + 1);

  g_object_set (run.interval, "interval-ms", (double) draw_ms (), "missed-mode", mode, NULL);
}

static void
toggle_game (void)
{
  (pierre_game_loop_get_paused (run.game) ? pierre_game_loop_resume
                                          : pierre_game_loop_pause) (run.game, "menu");
}

static void
set_alarm (void)
{
  g_autoptr (GDateTime) time = draw_date ();

  if (draw (2) == 0)
    g_object_set (run.dated, "date-time", time, NULL);
  else
    g_object_set (run.daily, "hour", g_date_time_get_hour (time), "minute",
                  g_date_time_get_minute (time), "second", g_date_time_get_second (time), NULL);

  pierre_tick_source_start (run.dated);
}

/* The script */

static void
take_step (void)
{
  static void (*const steps[]) (void) = {
    stall,
    suspend,
    set_time,
    save,
    reopen,
    restart_timer,
    toggle_pause,
    start_id,
    start_in_new_group,
    change_interval,
    toggle_game,
    set_alarm,
  };

  advance (draw (2) * draw_ms ());

  /* On the system's clock a loop does not wake twice in a millisecond, and on a test clock it does. */
  do
    {
      run.woke = FALSE;
      advance (1);
    }
  while (run.woke);

  steps[draw (G_N_ELEMENTS (steps))]();
  advance (0);
}

/* Returns what each step brought. */
static GPtrArray *
play (guint32 seed, gboolean on_test_clock)
{
  static const guint units_ms[] = { 1, 20, 1000, 60000 };
  GPtrArray *log = g_ptr_array_new_with_free_func (g_free);
  gboolean spring = seed % 2 == 0; /* either way, the clocks change that night */
  g_autoptr (GDateTime) began =
      g_date_time_new (run.zone, 2027, spring ? 3 : 10, spring ? 28 : 31, 1, 59, 0);

  run.rand = g_rand_new_with_seed (seed);
  run.unit_ms = units_ms[draw (G_N_ELEMENTS (units_ms))];
  run.clock = on_test_clock ? pierre_test_clock_install (began) : NULL;
  g_setenv ("TZ", on_test_clock ? "JST-9" : PARIS, TRUE);
  fake_clock_align_boot (SLACK_GRID_MS);
  set_time_to (began);

  for (guint i = 0; i < N_LOOPS; i++)
    open_loop (i);

  run.interval = start (pierre_fixed_interval_tick_source_new (draw_ms ()));
  run.wall = start (pierre_wall_clock_tick_source_new (draw_ms ()));
  run.daily = start (pierre_calendar_tick_source_new_daily (2, 30, PIERRE_WEEKDAYS_ALL));
  run.dated = start (g_object_new (PIERRE_TYPE_CALENDAR_TICK_SOURCE, "date-time", began, NULL));
  run.game = start (pierre_game_loop_new (run.interval, 50 * run.unit_ms));

  for (guint step = 0; step < N_STEPS; step++)
    {
      take_step ();
      g_ptr_array_add (log, take_notes ());
    }

  for (guint i = 0; i < N_LOOPS; i++)
    {
      stop_and_unref (run.loops[i]);
      g_clear_pointer (&run.saves[i], g_variant_unref);
    }

  stop_and_unref (run.game);
  stop_and_unref (run.interval);
  stop_and_unref (run.wall);
  stop_and_unref (run.daily);
  stop_and_unref (run.dated);
  g_clear_pointer (&run.clock, pierre_test_clock_uninstall);
  g_rand_free (run.rand);
  g_assert_false (has_timeout (NULL));

  return log;
}

static void
test_both_clocks_bring_the_same_events (void)
{
  guint n_scripts = short_or_long (100, 10000);

  for (guint i = 0; i < n_scripts; i++)
    {
      guint32 seed = (guint32) g_test_rand_int ();
      g_autoptr (GPtrArray) expected = play (seed, FALSE);
      g_autoptr (GPtrArray) actual = play (seed, TRUE);

      for (guint step = 0; step < N_STEPS; step++)
        g_assert_cmpstr (actual->pdata[step], ==, expected->pdata[step]);
    }

  g_assert_cmpuint (n_events, >=, (guint64) (N_STEPS + 1) * n_scripts);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);
  fake_clock_set_punctual ();
  run.zone = g_time_zone_new_identifier (PARIS);

  g_test_add_func ("/random-clocks/both-bring-the-same-events",
                   test_both_clocks_bring_the_same_events);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* When things happen. Systems do the work of every step, and the loop's timeline runs the spawners
 * and timers after them. All of it is on game time, so it pauses and slows down with the loop. */

#include "meteors-game-private.h"

#define SLOW_MOTION_SCALE 0.45
#define GRACE_MS 2000

static const double durations_ms[METEORS_N_TIMERS] = {
  [METEORS_TIMER_INTERMISSION] = 1800,
  [METEORS_TIMER_SHIELD] = 7000,
  [METEORS_TIMER_SLOW_MOTION] = 2500,
  [METEORS_TIMER_IMPACT] = 450,
};

static guint happened_signal;

G_DEFINE_FINAL_TYPE (MeteorsGame, meteors_game, G_TYPE_OBJECT)

void
meteors_game_announce (MeteorsGame *self, MeteorsEvents events)
{
  if (events != 0)
    g_signal_emit (self, happened_signal, 0, events);
}

static void
run_steer (MeteorsGame *self, PierreTickInfo *info)
{
  meteors_world_steer (&self->world, self->steering, pierre_tick_info_get_delta_ms (info));
}

static void
run_move (MeteorsGame *self, PierreTickInfo *info)
{
  meteors_world_move (&self->world, pierre_tick_info_get_delta_ms (info));
}

static void
run_collide (MeteorsGame *self, PierreTickInfo *info)
{
  PierreTimer *shield = self->timers[METEORS_TIMER_SHIELD];
  gboolean shielded = pierre_timer_get_remaining_ms (shield) > 0;
  MeteorsEvents events = meteors_world_collide (&self->world, shielded);

  if (events & METEORS_EVENT_SHIP_LOST)
    {
      pierre_timer_restart (self->timers[METEORS_TIMER_IMPACT]);
      pierre_timer_set_remaining_ms (shield, GRACE_MS);
    }

  if (events & METEORS_EVENT_SHIELD)
    pierre_timer_restart (shield);

  if (events & METEORS_EVENT_SLOW_MOTION)
    {
      pierre_game_loop_set_time_scale (self->loop, SLOW_MOTION_SCALE);
      pierre_timer_restart (self->timers[METEORS_TIMER_SLOW_MOTION]);
    }

  meteors_game_announce (self, events);
}

/* A wave ends once its last meteor has been sent, and the sky is clear. */
static void
run_waves (MeteorsGame *self, PierreTickInfo *info)
{
  if (!pierre_spawner_get_finished (self->shower) || meteors_game_is_over (self) ||
      meteors_world_count (&self->world, METEORS_KIND_METEOR) > 0)
    return;

  self->world.wave = MIN (self->world.wave + 1, METEORS_MAX_WAVE);
  pierre_spawner_set_active (self->shower, FALSE);
  pierre_spawner_restart (self->shower);
  pierre_timer_restart (self->timers[METEORS_TIMER_INTERMISSION]);

  meteors_game_announce (self, METEORS_EVENT_NEXT_WAVE);
}

static void
on_flush (MeteorsGame *self)
{
  meteors_world_flush (&self->world);
}

/* Each wave is longer and denser than the last, and thickens as it goes. */
static void
on_intermission_over (MeteorsGame *self)
{
  guint wave = self->world.wave;
  double interval_ms = MAX (3200.0 / (wave + 3), 150);

  pierre_spawner_set_interval_ms (self->shower, interval_ms);
  pierre_spawner_set_ramp_to_ms (self->shower, interval_ms / 2);
  pierre_spawner_set_emit_limit (self->shower, 10 + 6 * wave);
  pierre_spawner_set_seed (self->shower, (guint32) (self->world.random >> 32));
  pierre_spawner_set_active (self->shower, TRUE);
}

static void
on_slow_motion_over (MeteorsGame *self)
{
  pierre_game_loop_set_time_scale (self->loop, 1);
}

static void
on_meteor_due (MeteorsGame *self, PierreSpawner *shower)
{
  meteors_world_add_meteor (&self->world, pierre_spawner_get_late_ms (shower));
}

static void
on_bullet_due (MeteorsGame *self, PierreSpawner *gun)
{
  if (!meteors_game_is_over (self))
    meteors_world_add_bullet (&self->world, pierre_spawner_get_late_ms (gun));
}

static void
connect_handler (MeteorsGame *self, gpointer object, const char *signal, GCallback handler)
{
  g_signal_connect_object (object, signal, handler, self, G_CONNECT_SWAPPED);
}

static void
add_rule (MeteorsGame *self, const char *name, const char *after, GCallback run)
{
  const char *run_after[] = { after, NULL };
  g_autoptr (PierreSystem) system =
      g_object_new (PIERRE_TYPE_SYSTEM, "name", name, "run-after", run_after, NULL);

  connect_handler (self, system, "run", run);
  meteors_game_add_system (self, system);
}

static void
add_spawners (MeteorsGame *self, PierreTimeline *timeline)
{
  self->shower = g_object_new (PIERRE_TYPE_SPAWNER, "active", FALSE, "jitter", 0.5, "seed", 0U,
                               "ramp-duration-ms", 10000.0, NULL);
  connect_handler (self, self->shower, "emit", G_CALLBACK (on_meteor_due));
  pierre_timeline_add_spawner (timeline, self->shower);

  self->gun = g_object_new (PIERRE_TYPE_SPAWNER, "active", FALSE, "interval-ms", METEORS_RELOAD_MS,
                            "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "seed", 0U, NULL);
  connect_handler (self, self->gun, "emit", G_CALLBACK (on_bullet_due));
  pierre_timeline_add_spawner (timeline, self->gun);
}

static void
add_timers (MeteorsGame *self, PierreTimeline *timeline)
{
  for (MeteorsTimer i = 0; i < METEORS_N_TIMERS; i++)
    {
      self->timers[i] = pierre_timer_new (durations_ms[i], PIERRE_TIMER_MODE_ONCE);
      pierre_timer_set_remaining_ms (self->timers[i], 0);
      pierre_timeline_add_timer (timeline, self->timers[i]);
    }

  connect_handler (self, self->timers[METEORS_TIMER_INTERMISSION], "timeout",
                   G_CALLBACK (on_intermission_over));
  connect_handler (self, self->timers[METEORS_TIMER_SLOW_MOTION], "timeout",
                   G_CALLBACK (on_slow_motion_over));
}

static void
clear_spawners_and_timers (MeteorsGame *self)
{
  g_clear_object (&self->shower);
  g_clear_object (&self->gun);

  for (MeteorsTimer i = 0; i < METEORS_N_TIMERS; i++)
    g_clear_object (&self->timers[i]);
}

static void
meteors_game_dispose (GObject *object)
{
  MeteorsGame *self = METEORS_GAME (object);

  /* A runner keeps itself and its loop alive until it is stopped. */
  if (self->runner != NULL)
    pierre_tick_runner_stop (self->runner);

  clear_spawners_and_timers (self);
  g_clear_object (&self->runner);
  g_clear_object (&self->loop);

  G_OBJECT_CLASS (meteors_game_parent_class)->dispose (object);
}

static void
meteors_game_finalize (GObject *object)
{
  meteors_world_clear (&METEORS_GAME (object)->world);

  G_OBJECT_CLASS (meteors_game_parent_class)->finalize (object);
}

static void
meteors_game_class_init (MeteorsGameClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = meteors_game_dispose;
  object_class->finalize = meteors_game_finalize;

  happened_signal = g_signal_new ("happened", METEORS_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
meteors_game_init (MeteorsGame *self)
{
  meteors_world_init (&self->world);
}

/* The game runs @loop, whose step must be METEORS_STEP_MS, for as long as it lives. */
MeteorsGame *
meteors_game_new (PierreGameLoop *loop, guint32 seed)
{
  MeteorsGame *self = g_object_new (METEORS_TYPE_GAME, NULL);
  g_autoptr (GError) error = NULL;

  self->loop = g_object_ref (loop);
  self->runner = pierre_tick_runner_new (PIERRE_TICK_SOURCE (loop));

  add_rule (self, "waves", NULL, G_CALLBACK (run_waves));
  add_rule (self, "steer", NULL, G_CALLBACK (run_steer));
  add_rule (self, "move", "steer", G_CALLBACK (run_move));
  add_rule (self, "collide", "move", G_CALLBACK (run_collide));
  connect_handler (self, self->runner, "flush", G_CALLBACK (on_flush));

  meteors_game_restart (self, seed);

  pierre_tick_runner_start (self->runner, &error);
  g_assert_no_error (error);

  return self;
}

/* Begins a new game. Resetting the loop empties its timeline, which gets new members. */
void
meteors_game_restart (MeteorsGame *self, guint32 seed)
{
  PierreTimeline *timeline = pierre_game_loop_get_timeline (self->loop);

  pierre_game_loop_reset (self->loop);
  pierre_game_loop_set_time_scale (self->loop, 1);

  meteors_world_reset (&self->world, seed);
  self->steering = 0;

  clear_spawners_and_timers (self);
  add_spawners (self, timeline);
  add_timers (self, timeline);
  pierre_timer_restart (self->timers[METEORS_TIMER_INTERMISSION]);

  meteors_game_announce (self, METEORS_EVENT_LOADED);
}

/* The game's own systems are "waves", "steer", "move" and "collide". */
void
meteors_game_add_system (MeteorsGame *self, PierreSystem *system)
{
  g_autoptr (GError) error = NULL;

  pierre_tick_runner_add_system (self->runner, system, &error);
  g_assert_no_error (error);
}

/* @direction is -1 for left, 1 for right, or 0. */
void
meteors_game_set_steering (MeteorsGame *self, int direction)
{
  self->steering = direction;
}

void
meteors_game_set_firing (MeteorsGame *self, gboolean firing)
{
  /* A key can go down and up again between two steps. The trigger remembers that. */
  if (firing && !pierre_spawner_get_active (self->gun))
    pierre_spawner_trigger (self->gun);

  pierre_spawner_set_active (self->gun, firing);
}

PierreGameLoop *
meteors_game_get_loop (MeteorsGame *self)
{
  return self->loop;
}

const MeteorsWorld *
meteors_game_get_world (MeteorsGame *self)
{
  return &self->world;
}

/* Falls from 1 when @timer starts to 0 when it has run out. */
double
meteors_game_get_share_left (MeteorsGame *self, MeteorsTimer timer)
{
  return 1 - pierre_timer_get_fraction (self->timers[timer]);
}

gboolean
meteors_game_is_over (MeteorsGame *self)
{
  return self->world.lives == 0;
}

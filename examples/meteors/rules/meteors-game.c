/* SPDX-License-Identifier: MIT */

/* When things happen. Systems do the work of every step, and the loop's timeline runs its members
 * after them. Slow motion scales one group, the sky, so the ship and its gun keep their speed. */

#include "meteors-game-private.h"

#define SLOW_MOTION_SCALE 0.45
#define GRACE_MS 2000

static const struct
{
  const char *name;
  double duration_ms;
  PierreEasing easing;
} fade_kinds[METEORS_N_FADES] = {
  [METEORS_FADE_INTERMISSION] = { "intermission", 1800, PIERRE_EASING_IN_EXPO },
  [METEORS_FADE_SLOW_MOTION] = { "slow-motion", 2500 },
  [METEORS_FADE_SHIELD] = { "shield", 7000 },
  [METEORS_FADE_IMPACT] = { "impact", 450 },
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
  meteors_world_move (&self->world, pierre_tick_info_get_delta_ms (info),
                      pierre_timeline_get_time_scale (self->sky));
}

static void
run_collide (MeteorsGame *self, PierreTickInfo *info)
{
  PierrePlayback *shield = self->fades[METEORS_FADE_SHIELD];
  MeteorsEvents events =
      meteors_world_collide (&self->world, !pierre_playback_get_finished (shield));

  if (events & METEORS_EVENT_SHIP_LOST)
    {
      pierre_playback_restart (self->fades[METEORS_FADE_IMPACT]);
      pierre_playback_set_position_ms (shield, pierre_playback_get_duration_ms (shield) - GRACE_MS);
    }

  if (events & METEORS_EVENT_SHIELD)
    pierre_playback_restart (shield);

  if (events & METEORS_EVENT_SLOW_MOTION)
    {
      pierre_timeline_set_time_scale (self->sky, SLOW_MOTION_SCALE);
      pierre_playback_restart (self->fades[METEORS_FADE_SLOW_MOTION]);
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
  pierre_playback_restart (self->fades[METEORS_FADE_INTERMISSION]);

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
  pierre_timeline_set_time_scale (self->sky, 1);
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

/* With no time left it has finished. */
PierrePlayback *
meteors_fade_new (MeteorsFade fade, double left_ms)
{
  PierrePlayback *tween = PIERRE_PLAYBACK (pierre_tween_new (1, 0, fade_kinds[fade].duration_ms));

  pierre_tween_set_easing (PIERRE_TWEEN (tween), fade_kinds[fade].easing);
  pierre_playback_tick (tween, MAX (fade_kinds[fade].duration_ms - left_ms, 0));

  return tween;
}

/* With a name, @member is part of the loop's saved state. */
static gpointer
add_member (PierreTimeline *timeline, const char *name, gpointer member)
{
  pierre_member_set_member_name (member, name);
  pierre_timeline_add (timeline, member);

  return member;
}

static void
add_members (MeteorsGame *self, PierreTimeline *root)
{
  self->sky = add_member (root, "sky", pierre_timeline_new (NULL));

  self->shower = add_member (self->sky, "shower", pierre_spawner_new (1000));
  g_object_set (self->shower, "active", FALSE, "jitter", 0.5, "seed", 0U, "ramp-duration-ms",
                10000.0, NULL);
  connect_handler (self, self->shower, "emit", G_CALLBACK (on_meteor_due));

  self->gun = add_member (root, "gun", pierre_spawner_new (METEORS_RELOAD_MS));
  g_object_set (self->gun, "active", FALSE, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, "seed",
                0U, NULL);
  connect_handler (self, self->gun, "emit", G_CALLBACK (on_bullet_due));

  for (MeteorsFade i = 0; i < METEORS_N_FADES; i++)
    self->fades[i] = add_member (i <= METEORS_FADE_SLOW_MOTION ? self->sky : root,
                                 fade_kinds[i].name, meteors_fade_new (i, 0));

  connect_handler (self, self->fades[METEORS_FADE_INTERMISSION], "ended",
                   G_CALLBACK (on_intermission_over));
  connect_handler (self, self->fades[METEORS_FADE_SLOW_MOTION], "ended",
                   G_CALLBACK (on_slow_motion_over));
}

static void
meteors_game_dispose (GObject *object)
{
  MeteorsGame *self = METEORS_GAME (object);

  /* A runner keeps itself and its loop alive until it is stopped. */
  if (self->runner != NULL)
    pierre_tick_runner_stop (self->runner);

  g_clear_pointer (&self->beginning, g_variant_unref);
  g_clear_object (&self->runner);
  g_clear_object (&self->loop);
  g_clear_object (&self->sky);
  g_clear_object (&self->shower);
  g_clear_object (&self->gun);

  for (MeteorsFade i = 0; i < METEORS_N_FADES; i++)
    g_clear_object (&self->fades[i]);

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

  add_members (self, pierre_game_loop_get_timeline (loop));
  self->beginning = pierre_game_loop_save_state (loop);
  meteors_game_restart (self, seed);

  pierre_tick_runner_start (self->runner, &error);
  g_assert_no_error (error);

  return self;
}

void
meteors_game_restart (MeteorsGame *self, guint32 seed)
{
  pierre_game_loop_restore_state (self->loop, self->beginning, NULL);
  pierre_playback_restart (self->fades[METEORS_FADE_INTERMISSION]);
  meteors_world_reset (&self->world, seed);
  self->steering = 0;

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

PierreTween *
meteors_game_get_fade (MeteorsGame *self, MeteorsFade fade)
{
  return PIERRE_TWEEN (self->fades[fade]);
}

gboolean
meteors_game_is_over (MeteorsGame *self)
{
  return self->world.lives == 0;
}

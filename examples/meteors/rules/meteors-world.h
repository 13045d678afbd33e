/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Lengths are in units of this field, with y pointing down. Speeds are per millisecond. */
#define METEORS_WIDTH 800.0
#define METEORS_HEIGHT 600.0

#define METEORS_MAX_LIVES 3
#define METEORS_MAX_SCORE 999999999
#define METEORS_MAX_WAVE 9999
#define METEORS_MAX_THINGS 1000

#define METEORS_SHIP_RADIUS 18.0
#define METEORS_BULLET_SPEED 0.8

typedef enum
{
  METEORS_KIND_METEOR,
  METEORS_KIND_BULLET,
  METEORS_KIND_SPARK,
  METEORS_KIND_SHIELD,
  METEORS_KIND_SLOW_MOTION,
  METEORS_KIND_SHIP,
} MeteorsKind;

typedef enum
{
  METEORS_EVENT_LOADED = 1 << 0,
  METEORS_EVENT_NEXT_WAVE = 1 << 1,
  METEORS_EVENT_SCORED = 1 << 2,
  METEORS_EVENT_SHIELD = 1 << 3,
  METEORS_EVENT_SLOW_MOTION = 1 << 4,
  METEORS_EVENT_SHIP_LOST = 1 << 5,
} MeteorsEvents;

typedef struct
{
  double x;
  double y;
} MeteorsVector;

typedef struct
{
  MeteorsKind kind;
  MeteorsVector position;
  MeteorsVector previous; /* the position a step ago, to interpolate from */
  MeteorsVector velocity;
  double radius; /* 0 once it is gone */
  guint32 look;  /* random bits that choose its shape and spin */
} MeteorsThing;

/* What is where. The world knows nothing of clocks: MeteorsGame says when things happen. */
typedef struct
{
  MeteorsThing ship;
  GArray *things;
  GArray *debris; /* made during this step, and not yet among the things */
  guint64 random;
  guint score;
  guint best;
  guint lives;
  guint wave;
} MeteorsWorld;

void meteors_world_init (MeteorsWorld *self);
void meteors_world_clear (MeteorsWorld *self);
void meteors_world_reset (MeteorsWorld *self, guint32 seed);

guint meteors_world_count (const MeteorsWorld *self, MeteorsKind kind);

void meteors_world_add_meteor (MeteorsWorld *self, double late_ms);
void meteors_world_add_bullet (MeteorsWorld *self, double late_ms);

void meteors_world_steer (MeteorsWorld *self, int direction, double dt_ms);
void meteors_world_move (MeteorsWorld *self, double dt_ms, double sky_scale);
MeteorsEvents meteors_world_collide (MeteorsWorld *self, gboolean shielded);
void meteors_world_flush (MeteorsWorld *self);

static inline MeteorsThing *
meteors_world_get_thing (const MeteorsWorld *self, guint index)
{
  return &g_array_index (self->things, MeteorsThing, index);
}

G_END_DECLS

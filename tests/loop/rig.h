/* SPDX-License-Identifier: MIT */

#pragma once

#include "source-kinds.h"

G_BEGIN_DECLS

/* A rig is a random set of sources, of loops on those and on each other, and of runners on any of
 * them. Beside each part it keeps what the manual says that part should be doing. */

#define MAX_PARTS 10

typedef enum
{
  PART_SOURCE,
  PART_LOOP,
  PART_RUNNER,
} Role;

typedef struct _Part Part;

struct _Part
{
  Role role;
  gpointer object;
  Part *source;           /* of a loop or a runner */
  const SourceKind *kind; /* of a source */
  double period_ms;       /* the interval or the step */
  double cost_ms;         /* of each tick */

  /* What the app has asked for. */
  gboolean started;
  gboolean paused;

  /* What follows from that. A part is engaged while it runs, or waits for paused users. */
  gboolean running;
  gboolean engaged;
  gboolean has_users;

  /* The time that it has been running and not paused, as of the last call of rig_update(). */
  double active_ms;
  double forgiven_ms; /* how much of that it may have lost when its source was stopped */
  double started_ms;  /* when it last began to run */

  /* Of a source: its own ticks. Of any other part: those of its source while it was active. */
  guint ticks;
  double ticks_ms;
  double last_tick_ms; /* when a source last ticked */

  guint runs;           /* of a runner */
  double last_frame_ms; /* when a loop last had a frame */
};

typedef struct
{
  GRand *rand;
  Part parts[MAX_PARTS + 1]; /* each after its source, and then one with no object */
  guint n_parts;
  double updated_ms;
} Rig;

void rig_init (Rig *self, guint32 seed);
void rig_clear (Rig *self);

Part *rig_pick_part (Rig *self);
void rig_update (Rig *self);

void rig_set_started (Rig *self, Part *part, gboolean started);
void rig_set_paused (Rig *self, Part *loop, gboolean paused);

gboolean part_is_active (const Part *part);

G_END_DECLS

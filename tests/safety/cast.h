/* SPDX-License-Identifier: MIT */

#pragma once

#include "samples.h"

G_BEGIN_DECLS

/* A cast is a small random game: some objects that have saved state, and handlers that change them.
 * All that it does follows from its seed. */

#define MAX_ACTORS 12

typedef enum
{
  STAGE_BY_HAND,   /* one member that is on no timeline */
  STAGE_TIMELINE,  /* members on one timeline */
  STAGE_GROUPS,    /* members in nested groups, some with no name */
  STAGE_GAME_LOOP, /* the same, under a game loop */
} Stage;

typedef struct _Cast Cast;

/* Called last in the handler of every signal. @occasion is interned, and reads like
 * "PierreTimer::timeout" or "PierreTimer::notify::paused". */
typedef void (*CastHook) (Cast *cast, const char *occasion, gpointer data);

typedef struct
{
  guint actor;
  const char *what;
  double value; /* NaN if it is not known */
} Record;

struct _Cast
{
  Stage stage;
  guint seed;

  /* The first is the one that is ticked. Under a game loop, the second is the loop's timeline. */
  gpointer actors[MAX_ACTORS];
  guint n_actors;

  /* The index of the timeline on which each was cancelled under its present name, or -1. */
  int cancelled_on[MAX_ACTORS];

  guint64 dice;
  guint turn; /* the caller counts these, and gates follow them */
  gboolean ticking;
  gpointer emitter; /* whose handler is making a change */
  GArray *log;      /* of Record: what has been emitted, and when */

  /* Of a loaded cast: the length of the log when a change first came too early for a spawner, after
   * which it may differ from the original. Until then, G_MAXUINT. */
  guint early_change_at;

  GCancellable *cancellable; /* of the waits */

  CastHook hook;
  gpointer hook_data;
};

/* Every type that has saved state, ending with 0. */
const GType *get_saved_types (void);
GPtrArray *list_occasions (GType type);

Cast *cast_new (Stage stage, guint seed);
void cast_free (Cast *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Cast, cast_free)

void cast_meddle (Cast *self);
void cast_tick (Cast *self);
void cast_tick_by (Cast *self, double dt_ms);
void cast_log_properties (Cast *self);

/* The text holds the saved state, and what a game has to remember itself: the dice, and the name
 * and the timeline of each member. A loaded cast sets up the cancelled members too. */
char *cast_save (Cast *self);
Cast *cast_load (Stage stage, guint seed, const char *text);

G_END_DECLS

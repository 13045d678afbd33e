/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-heap-private.h"
#include "pierre-player-private.h"

#define PIERRE_NOWHERE G_MAXUINT

/* How a sequence's order for a property compares with the orders of other playbacks. An order is a
 * call that says who is to move a property: see docs/motion.md. */
typedef enum
{
  PIERRE_RANK_PENDING, /* it will count once the sequence plays */
  PIERRE_RANK_NEWEST,
  PIERRE_RANK_OLDER,
  PIERRE_N_RANKS
} PierreRank;

enum
{
  PIERRE_BY_END,
  PIERRE_BY_START,
};

/* All the clips of a sequence, sorted into one part for each property. A part that is moving is
 * awake, and is updated in every frame. Any other sleeps until the position leaves the stretch in
 * which its value stays the same. So a frame costs only what moves in it. */
typedef struct
{
  PierrePlayer *player;

  GPtrArray *awake;    /* with NULL for each that has left since the last round */
  GArray *sleeping[2]; /* heaps, by the end of the stretch and by its start */
  GArray *waiting;     /* a heap, by first clip, of those that have yet to take their property */
  GQueue ranks[PIERRE_N_RANKS];
  GHashTable *parts; /* by their PierreProperty */
  GArray *undos;     /* of a restore that is under way, or NULL */
  guint n_lost;
  guint n_made;
  guint round; /* counts the calls of pierre_clip_set_apply(), and may wrap */
} PierreClipSet;

/* The clips of one property in a sequence. The fields that a frame reads come first. */
typedef struct
{
  PierreStretch stretch; /* that the position was last in */
  guint8 unchecked : 1;  /* the app may have set the property since it was last read or set */
  guint8 sets : 1;       /* it sets its property now, or will as soon as it is updated */
  guint8 rank : 2;
  guint index; /* among those awake, or PIERRE_NOWHERE */
  PierreTarget target;

  PierreClipSet *clip_set;
  PierreTrack track;
  guint serial;
  guint sleeping_indexes[2];
  guint waiting_index; /* or PIERRE_NOWHERE */
  GList rank_link;
} PierrePart;

#define PIERRE_PART_OF(pointer, field) \
  ((PierrePart *) G_STRUCT_MEMBER_P (pointer, -G_STRUCT_OFFSET (PierrePart, field)))

PierrePart *pierre_part_new (PierreClipSet *clip_set,
                             PierreProperty *property,
                             const PierreValue *value);
void pierre_part_free (PierrePart *self);
int pierre_part_compare (gconstpointer a, gconstpointer b);

void pierre_part_wake (PierrePart *self);
void pierre_part_put_to_sleep (PierrePart *self);
void pierre_part_set_standing (PierrePart *self, PierreRank rank, gboolean sets);

/* These may do anything. The caller holds the sequence. */
void pierre_part_take (PierrePart *self);
void pierre_clip_set_end_if_empty (PierreClipSet *self);

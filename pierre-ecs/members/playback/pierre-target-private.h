/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-value-private.h"

typedef struct _PierrePlayer PierrePlayer;
typedef struct _PierreProperty PierreProperty;
typedef struct _PierreTarget PierreTarget;

/* Where a property is at one instant, and how fast it is going. */
typedef struct
{
  PierreValue value;
  double velocity; /* of a number, in units a second, as seen from outside the tree */
} PierreMotion;

typedef struct
{
  /* Says what the holder would set at this very instant, or returns FALSE. Runs no handler. */
  gboolean (*get_motion) (PierreTarget *self, PierreMotion *motion);
  /* Another has taken the property, or else the object is being disposed. Runs no handler. */
  void (*lost) (PierreTarget *self, gboolean taken_over);

  /* For a sequence, which takes a property only when it reaches a clip; otherwise NULL. catch_up()
   * has it take the property if it has reached one by now. The other tells it that another playback
   * has a newer order. */
  void (*catch_up) (PierreTarget *self);
  void (*outranked) (PierreTarget *self);
} PierreTargetFuncs;

/* One property of one object, with the playbacks that may move it. It lasts as long as the object. */
struct _PierreProperty
{
  GObject *object;
  GParamSpec *pspec;
  PierreProperty *next; /* of the same object */

  PierreTarget *newest; /* which was given the newest order for it; or NULL */
  PierreTarget *holder; /* which alone sets it; or NULL */
  GQueue targets;
  gboolean watched; /* it has a weak reference to the object */

  PierreValue reading; /* when it was last read */
};

/* A playback's hold on a property. What a frame reads comes first. */
struct _PierreTarget
{
  GObject *object; /* held weakly, so NULL once it is disposed */
  GParamSpec *pspec;
  double value;       /* that a number is known to have, or NaN */
  guint16 holds;      /* it is the holder */
  guint16 read_backs; /* how many more times the property is to be read back after it is set */

  PierreProperty *property;
  const PierreTargetFuncs *funcs;
  GList link; /* among the targets of the property; the data is the player */
};

static inline PierrePlayer *
pierre_target_get_player (const PierreTarget *self)
{
  return self->link.data;
}

/* Except for the first, these may run a getter or free a playback, and so may do anything. */
PierreProperty *pierre_property_get (GObject *object, GParamSpec *pspec);
void pierre_property_catch_up (PierreProperty *self);
gboolean pierre_property_reread (PierreProperty *self);
PierreMotion pierre_property_get_motion (PierreProperty *self);
void pierre_property_write (PierreProperty *self, const PierreValue *value);
void pierre_property_stop (GObject *object, GParamSpec *pspec);

void pierre_target_bind (PierreTarget *self,
                         PierreProperty *property,
                         PierrePlayer *player,
                         const PierreTargetFuncs *funcs);
void pierre_target_unbind (PierreTarget *self);
gboolean pierre_target_has_rival (const PierreTarget *self);
void pierre_target_order (PierreTarget *self);
void pierre_target_withdraw (PierreTarget *self);
void pierre_target_let_go (PierreTarget *self);

/* These may do anything too. */
void pierre_target_take (PierreTarget *self);
void pierre_target_set (PierreTarget *self, const PierreValue *value);

static inline void
pierre_target_set_number (PierreTarget *self, double number)
{
  if (G_LIKELY (self->read_backs == 0))
    pierre_value_write_number (self->object, self->pspec, number, &self->value);
  else
    pierre_target_set (self, &PIERRE_NUMBER (number));
}

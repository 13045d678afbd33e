/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* The right of less urgent work on a main context to run between our handlers. Only the thread
 * that runs the context uses a turn, but any may make or free it. */
typedef struct _PierreTurn PierreTurn;

typedef enum
{
  PIERRE_TURN_DRAWING,
  PIERRE_TURN_IDLE,
} PierreTurnKind;

#define PIERRE_N_TURNS (PIERRE_TURN_IDLE + 1)

PierreTurn *pierre_turn_new (GMainContext *context, PierreTurnKind kind);
void pierre_turn_free (PierreTurn *self);

void pierre_turn_charge (PierreTurn *self, gint64 spent_us, gint64 blocked_us);
gboolean pierre_turn_is_owed (PierreTurn *self);
void pierre_turn_prepare (PierreTurn *self);
void pierre_turn_reset (PierreTurn *self);

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

#define PIERRE_NO_INDEX G_MAXUINT32

typedef struct
{
  guint32 id;
  guint32 index; /* PIERRE_NO_INDEX if the cell is empty */
} PierreIdCell;

/* Maps ids, which may be any 32-bit numbers, to indices. All zeroes is an empty map. */
typedef struct
{
  PierreIdCell *cells;
  gsize n_cells; /* a power of two */
  guint count;
  guintptr salt;
} PierreIdMap;

/* These two return PIERRE_NO_INDEX for an id that is not there. */
guint32 pierre_id_map_lookup (const PierreIdMap *self, guint32 id);
guint32 pierre_id_map_remove (PierreIdMap *self, guint32 id);

void pierre_id_map_insert (PierreIdMap *self, guint32 id, guint32 index);
void pierre_id_map_clear (PierreIdMap *self);

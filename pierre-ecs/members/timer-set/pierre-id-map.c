/* SPDX-License-Identifier: MIT */

#include "pierre-id-map-private.h"

/* A hash table with linear probing. A GHashTable keeps hashes, keys and values in three arrays,
 * so a lookup among many ids waits for memory three times, where this waits once. */

#define MIN_CELLS 8

/* The cell where the search for @id begins. Cells are in the order of their hashes, so that growing
 * the table goes through memory in order. */
static inline gsize
get_home (const PierreIdMap *self, guint32 id)
{
  const guint64 golden_ratio = G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  guint64 hash = (id ^ (guint64) self->salt) * golden_ratio;

  hash = (hash ^ hash >> 32) * golden_ratio;

  return (gsize) ((hash >> 32) * self->n_cells >> 32);
}

static inline gsize
get_next (const PierreIdMap *self, gsize cell)
{
  return (cell + 1) & (self->n_cells - 1);
}

static inline gsize
get_distance (const PierreIdMap *self, gsize from, gsize to)
{
  return (to - from) & (self->n_cells - 1);
}

/* Returns the cell that holds @id, or else the empty one where it belongs. */
static inline gsize
find_cell (const PierreIdMap *self, guint32 id)
{
  gsize cell = get_home (self, id);

  while (self->cells[cell].index != PIERRE_NO_INDEX && self->cells[cell].id != id)
    cell = get_next (self, cell);

  return cell;
}

static void
grow (PierreIdMap *self)
{
  g_autofree PierreIdCell *old_cells = self->cells;
  gsize n_old_cells = self->n_cells;

  self->n_cells = MAX (2 * n_old_cells, MIN_CELLS);
  self->cells = g_new (PierreIdCell, self->n_cells);

  /* An address differs from run to run, so no list of ids can be made to collide. */
  if (old_cells == NULL)
    self->salt = (guintptr) self->cells;

  for (gsize i = 0; i < self->n_cells; i++)
    self->cells[i] = (PierreIdCell){ 0, PIERRE_NO_INDEX };

  for (gsize i = 0; i < n_old_cells; i++)
    if (old_cells[i].index != PIERRE_NO_INDEX)
      self->cells[find_cell (self, old_cells[i].id)] = old_cells[i];
}

guint32
pierre_id_map_lookup (const PierreIdMap *self, guint32 id)
{
  return self->count > 0 ? self->cells[find_cell (self, id)].index : PIERRE_NO_INDEX;
}

/* For an @id that is not there. */
void
pierre_id_map_insert (PierreIdMap *self, guint32 id, guint32 index)
{
  if (G_UNLIKELY (self->count >= self->n_cells / 4 * 3))
    grow (self);

  self->cells[find_cell (self, id)] = (PierreIdCell){ id, index };
  self->count++;
}

/* A search stops at an empty cell, so each id that was pushed past @gap moves back into it. */
static void
close_gap (PierreIdMap *self, gsize gap)
{
  for (gsize cell = get_next (self, gap); self->cells[cell].index != PIERRE_NO_INDEX;
       cell = get_next (self, cell))
    {
      gsize home = get_home (self, self->cells[cell].id);

      if (get_distance (self, home, cell) >= get_distance (self, gap, cell))
        {
          self->cells[gap] = self->cells[cell];
          gap = cell;
        }
    }

  self->cells[gap].index = PIERRE_NO_INDEX;
}

guint32
pierre_id_map_remove (PierreIdMap *self, guint32 id)
{
  gsize cell;
  guint32 index;

  if (self->count == 0)
    return PIERRE_NO_INDEX;

  cell = find_cell (self, id);
  index = self->cells[cell].index;

  if (index != PIERRE_NO_INDEX)
    {
      close_gap (self, cell);
      self->count--;
    }

  return index;
}

void
pierre_id_map_clear (PierreIdMap *self)
{
  g_free (self->cells);
  *self = (PierreIdMap){ 0 };
}

/* SPDX-License-Identifier: MIT */

/* One sorted array would move half of itself for each marker that is added, and a tree waits for
 * memory at every level. An array of short arrays does neither. */

#include "pierre-markers-private.h"

#define MAX_BLOCK_LENGTH 64

/* Where a marker is, or would go. The index may be the length of the block. */
typedef struct
{
  guint block;
  guint index;
} Place;

static inline GArray *
get_block (const PierreMarkers *self, guint block)
{
  return g_ptr_array_index (self->blocks, block);
}

static inline PierreMarker *
get_marker (GArray *markers, guint index)
{
  return &g_array_index (markers, PierreMarker, index);
}

static inline gboolean
comes_before (const PierreMarker *marker, PierreTime position, guint64 serial)
{
  return pierre_time_equal (marker->position, position)
             ? marker->serial < serial
             : pierre_time_less (marker->position, position);
}

/* The place just after the last marker that comes before that position and serial. */
static Place
find_place (const PierreMarkers *self, PierreTime position, guint64 serial)
{
  Place place = { 0, 0 };
  GArray *block;

  for (guint end = self->blocks->len; end - place.block > 1;)
    {
      guint middle = place.block + (end - place.block) / 2;

      if (comes_before (get_marker (get_block (self, middle), 0), position, serial))
        place.block = middle;
      else
        end = middle;
    }

  block = get_block (self, place.block);

  for (guint end = block->len; place.index < end;)
    {
      guint middle = place.index + (end - place.index) / 2;

      if (comes_before (get_marker (block, middle), position, serial))
        place.index = middle + 1;
      else
        end = middle;
    }

  return place;
}

/* Moves @place on by @count markers, and returns the one there, if any. */
static const PierreMarker *
step (const PierreMarkers *self, Place *place, guint count)
{
  for (guint64 index = (guint64) place->index + count; place->block < self->blocks->len;
       index -= get_block (self, place->block++)->len)
    if (index < get_block (self, place->block)->len)
      {
        place->index = (guint) index;
        return get_marker (get_block (self, place->block), place->index);
      }

  return NULL;
}

/* The marker at @position that has @count before it there, if there are so many. */
static const PierreMarker *
find_at (const PierreMarkers *self, PierreTime position, guint count)
{
  Place place = find_place (self, position, 0);
  const PierreMarker *marker = step (self, &place, count);

  return marker != NULL && pierre_time_equal (marker->position, position) ? marker : NULL;
}

/* For markers that are not empty. Finds the one that comes after @n_passed of those at @position:
 * the next there, or else the first added at the nearest position further on. */
const PierreMarker *
pierre_markers_find_next (const PierreMarkers *self,
                          PierreTime position,
                          guint n_passed,
                          gboolean backwards)
{
  const PierreMarker *here = find_at (self, position, n_passed);
  Place place;

  if (here != NULL)
    return here;

  place = find_place (self, position, backwards ? 0 : G_MAXUINT64);

  if (!backwards)
    return step (self, &place, 0);

  return place.index > 0
             ? find_at (self, get_marker (get_block (self, place.block), place.index - 1)->position,
                        0)
             : NULL;
}

/* Whether the name of any marker up to that position passes @test. */
gboolean
pierre_markers_find_name (const PierreMarkers *self,
                          PierreTime up_to,
                          gboolean (*test) (const char *name, gpointer data),
                          gpointer data)
{
  Place place = { 0, 0 };

  for (const PierreMarker *marker = pierre_markers_is_empty (self) ? NULL : step (self, &place, 0);
       marker != NULL && !pierre_time_less (up_to, marker->position);
       marker = step (self, &place, 1))
    if (test (marker->name, data))
      return TRUE;

  return FALSE;
}

void
pierre_markers_clear (PierreMarkers *self)
{
  g_clear_pointer (&self->blocks, g_ptr_array_unref);
  g_clear_pointer (&self->by_name, g_hash_table_unref);
}

static GArray *
new_array (void)
{
  return g_array_new (FALSE, FALSE, sizeof (PierreMarker));
}

static void
insert (PierreMarkers *self, const PierreMarker *marker)
{
  Place place = find_place (self, marker->position, marker->serial);
  GArray *block = g_array_insert_vals (get_block (self, place.block), place.index, marker, 1);
  const guint half = MAX_BLOCK_LENGTH / 2;

  if (block->len < MAX_BLOCK_LENGTH)
    return;

  g_ptr_array_insert (self->blocks, (int) place.block + 1,
                      g_array_append_vals (new_array (), get_marker (block, half), half));
  g_array_set_size (block, half);
}

void
pierre_markers_add (PierreMarkers *self, const char *name, PierreTime position)
{
  PierreMarker marker = { position, self->next_serial++ };
  GArray *namesakes;

  if (pierre_markers_is_empty (self))
    {
      self->blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
      self->by_name =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
      g_ptr_array_add (self->blocks, new_array ());
    }

  namesakes = g_hash_table_lookup (self->by_name, name);
  marker.name = namesakes != NULL ? get_marker (namesakes, 0)->name : g_strdup (name);

  if (namesakes == NULL)
    g_hash_table_insert (self->by_name, (char *) marker.name, namesakes = new_array ());

  g_array_append_val (namesakes, marker);
  insert (self, &marker);
}

/* Removes all of that name. Returns how many of them were among the @n_first at @position. */
guint
pierre_markers_remove (PierreMarkers *self, const char *name, PierreTime position, guint n_first)
{
  GArray *doomed =
      pierre_markers_is_empty (self) ? NULL : g_hash_table_lookup (self->by_name, name);
  const PierreMarker *beyond;
  guint64 end_serial;
  guint count = 0;

  if (doomed == NULL)
    return 0;

  beyond = find_at (self, position, n_first);
  end_serial = beyond != NULL ? beyond->serial : G_MAXUINT64;

  for (guint i = 0; i < doomed->len; i++)
    {
      const PierreMarker *marker = get_marker (doomed, i);
      Place place = find_place (self, marker->position, marker->serial + 1);

      count += pierre_time_equal (marker->position, position) && marker->serial < end_serial;

      if (g_array_remove_index (get_block (self, place.block), place.index - 1)->len == 0)
        g_ptr_array_remove_index (self->blocks, place.block);
    }

  g_hash_table_remove (self->by_name, name);

  if (self->blocks->len == 0)
    pierre_markers_clear (self);

  return count;
}

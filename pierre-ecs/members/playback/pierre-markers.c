/* SPDX-License-Identifier: MIT */

/* One sorted array would move half of itself for each marker that is added, and a tree waits for
 * memory at every level. An array of short arrays does neither. */

#include "pierre-markers-private.h"

#include <string.h>

#define MAX_BLOCK_LENGTH 64

typedef struct
{
  PierreMarker floor; /* comes after the earlier blocks, and not after any marker of this one */
  PierreMarker *markers;
  guint length;
} Block;

/* The markers of one name, most often just one. A marker's name is the text here. */
typedef struct
{
  PierreMarker first;
  GArray *others; /* or NULL */
  char text[];
} Name;

/* Where a marker is, or would go. The index may be the length of the block. */
typedef struct
{
  guint block;
  guint index;
} Place;

static inline Block *
get_block (const PierreMarkers *self, guint block)
{
  return &g_array_index (self->blocks, Block, block);
}

static inline gboolean
comes_before (const PierreMarker *marker, PierreTime position, guint64 serial)
{
  return pierre_time_equal (marker->position, position)
             ? marker->serial < serial
             : pierre_time_less (marker->position, position);
}

/* The last block whose floor comes before that position and serial, or else the first. */
static guint
find_block (const PierreMarkers *self, PierreTime position, guint64 serial)
{
  guint block = 0;

  for (guint end = self->blocks->len; end - block > 1;)
    {
      guint middle = block + (end - block) / 2;

      if (comes_before (&get_block (self, middle)->floor, position, serial))
        block = middle;
      else
        end = middle;
    }

  return block;
}

static Place
find_place (const PierreMarkers *self, PierreTime position, guint64 serial)
{
  Place place = { find_block (self, position, serial), 0 };
  const Block *block = get_block (self, place.block);

  for (guint end = block->length; place.index < end;)
    {
      guint middle = place.index + (end - place.index) / 2;

      if (comes_before (&block->markers[middle], position, serial))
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
       index -= get_block (self, place->block++)->length)
    if (index < get_block (self, place->block)->length)
      {
        place->index = (guint) index;
        return &get_block (self, place->block)->markers[index];
      }

  return NULL;
}

static const PierreMarker *
get_previous (const PierreMarkers *self, Place place)
{
  if (place.index == 0 && place.block > 0)
    place.index = get_block (self, --place.block)->length;

  return place.index > 0 ? &get_block (self, place.block)->markers[place.index - 1] : NULL;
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
  const PierreMarker *marker = find_at (self, position, n_passed);
  Place place;

  if (marker != NULL)
    return marker;

  place = find_place (self, position, backwards ? 0 : G_MAXUINT64);

  if (!backwards)
    return step (self, &place, 0);

  marker = get_previous (self, place);

  return marker != NULL ? find_at (self, marker->position, 0) : NULL;
}

void
pierre_markers_clear (PierreMarkers *self)
{
  g_clear_pointer (&self->blocks, g_array_unref);
  g_clear_pointer (&self->names, g_hash_table_unref);
}

static void
clear_block (gpointer block)
{
  g_free (((Block *) block)->markers);
}

static Name *
name_of_text (gpointer text)
{
  return text != NULL ? G_STRUCT_MEMBER_P (text, -G_STRUCT_OFFSET (Name, text)) : NULL;
}

static void
free_name (gpointer text)
{
  g_clear_pointer (&name_of_text (text)->others, g_array_unref);
  g_free (name_of_text (text));
}

static void
insert (PierreMarkers *self, const PierreMarker *marker)
{
  const guint half = MAX_BLOCK_LENGTH / 2;
  Place place = find_place (self, marker->position, marker->serial);
  Block *block = get_block (self, place.block);
  Block upper;

  block->markers = g_renew (PierreMarker, block->markers, block->length + 1);
  memmove (&block->markers[place.index + 1], &block->markers[place.index],
           (block->length++ - place.index) * sizeof *marker);
  block->markers[place.index] = *marker;

  if (block->length < MAX_BLOCK_LENGTH)
    return;

  block->length = half;
  upper = (Block){ block->markers[half], g_memdup2 (&block->markers[half], half * sizeof *marker),
                   half };
  g_array_insert_val (self->blocks, place.block + 1, upper);
}

/* The block is seldom in the cache, so to read it in order is quicker than to search it. */
static void
take_out (PierreMarkers *self, const PierreMarker *marker)
{
  guint index = find_block (self, marker->position, marker->serial + 1);
  Block *block = get_block (self, index);
  guint n_kept = 0;

  for (guint i = 0; i < block->length; i++)
    {
      block->markers[n_kept] = block->markers[i];
      n_kept += block->markers[i].serial != marker->serial;
    }

  block->length = n_kept;

  if (n_kept == 0)
    g_array_remove_index (self->blocks, index);
}

/* Lists @marker under its name, and gives it the lasting copy of that. */
static void
add_to_name (PierreMarkers *self, PierreMarker *marker)
{
  Name *name = name_of_text (g_hash_table_lookup (self->names, marker->name));
  gsize size = strlen (marker->name) + 1;

  if (name == NULL)
    {
      name = g_malloc0 (sizeof (Name) + size);
      marker->name = memcpy (name->text, marker->name, size);
      name->first = *marker;
      g_hash_table_add (self->names, name->text);
      return;
    }

  if (name->others == NULL)
    name->others = g_array_new (FALSE, FALSE, sizeof *marker);

  marker->name = name->text;
  g_array_append_vals (name->others, marker, 1);
}

void
pierre_markers_add (PierreMarkers *self, const char *name, PierreTime position)
{
  PierreMarker marker = { position, self->next_serial++, name };

  if (pierre_markers_is_empty (self))
    {
      self->names = g_hash_table_new_full (g_str_hash, g_str_equal, free_name, NULL);
      self->blocks = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Block)), 1);
      g_array_set_clear_func (self->blocks, clear_block);
    }

  add_to_name (self, &marker);
  insert (self, &marker);
}

/* Removes all of that name. Returns how many of them were among the @n_first at @position. */
guint
pierre_markers_remove (PierreMarkers *self, const char *name, PierreTime position, guint n_first)
{
  const Name *doomed =
      name_of_text (self->names != NULL ? g_hash_table_lookup (self->names, name) : NULL);
  const PierreMarker *beyond;
  guint64 end_serial;
  guint count = 0;

  if (doomed == NULL)
    return 0;

  beyond = find_at (self, position, n_first);
  end_serial = beyond != NULL ? beyond->serial : G_MAXUINT64;

  for (guint i = 0; i <= (doomed->others != NULL ? doomed->others->len : 0); i++)
    {
      const PierreMarker *marker =
          i == 0 ? &doomed->first : &g_array_index (doomed->others, PierreMarker, i - 1);

      count += pierre_time_equal (marker->position, position) && marker->serial < end_serial;
      take_out (self, marker);
    }

  g_hash_table_remove (self->names, name);

  if (self->blocks->len == 0)
    pierre_markers_clear (self);

  return count;
}

/* SPDX-License-Identifier: MIT */

#include "pierre-markers-private.h"

static void
clear_marker (gpointer marker)
{
  g_free (((PierreMarker *) marker)->name);
}

GArray *
pierre_markers_new (void)
{
  GArray *markers = g_array_new (FALSE, FALSE, sizeof (PierreMarker));

  g_array_set_clear_func (markers, clear_marker);

  return markers;
}

guint
pierre_markers_count_before (GArray *markers, PierreTime position)
{
  guint low = 0, high = markers->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (pierre_time_less (g_array_index (markers, PierreMarker, middle).position, position))
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

/* Counts those at @position too. */
guint
pierre_markers_count_through (GArray *markers, PierreTime position)
{
  return pierre_markers_count_before (markers, pierre_time_add (position, (PierreTime){ 0, 1 }));
}

void
pierre_markers_add (GArray *markers, const char *name, PierreTime position)
{
  PierreMarker marker = { position, g_strdup (name) };

  g_array_insert_val (markers, pierre_markers_count_through (markers, position), marker);
}

/* Removes all of that name. Returns how many of them had an index from @from and below @to. */
guint
pierre_markers_remove (GArray *markers, const char *name, guint from, guint to)
{
  guint n_kept = 0, n_in_range = 0;

  for (guint i = 0; i < markers->len; i++)
    {
      PierreMarker marker = g_array_index (markers, PierreMarker, i);

      if (g_str_equal (marker.name, name))
        {
          n_in_range += i >= from && i < to;
          continue;
        }

      /* The doomed ones gather at the end. */
      g_array_index (markers, PierreMarker, i) = g_array_index (markers, PierreMarker, n_kept);
      g_array_index (markers, PierreMarker, n_kept++) = marker;
    }

  g_array_set_size (markers, n_kept);

  return n_in_range;
}

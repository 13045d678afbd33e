/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"

typedef struct
{
  PierreTime position;
  guint64 serial; /* counts the markers added */
  const char *name;
} PierreMarker;

/* The markers of a playback, by position and then in the order added. All zeroes is none. */
typedef struct
{
  GArray *blocks; /* short arrays of markers, one after the other, and none empty */
  GHashTable *names;
  guint64 next_serial;
} PierreMarkers;

static inline gboolean
pierre_markers_is_empty (const PierreMarkers *self)
{
  return self->blocks == NULL;
}

void pierre_markers_clear (PierreMarkers *self);
void pierre_markers_add (PierreMarkers *self, const char *name, PierreTime position);
guint pierre_markers_remove (PierreMarkers *self,
                             const char *name,
                             PierreTime position,
                             guint n_first);

const PierreMarker *pierre_markers_find_next (const PierreMarkers *self,
                                              PierreTime position,
                                              guint n_passed,
                                              gboolean backwards);

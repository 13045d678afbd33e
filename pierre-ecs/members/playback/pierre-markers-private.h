/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"

typedef struct
{
  PierreTime position;
  char *name;
} PierreMarker;

/* The markers of a playback are an array of these, by position and then in the order added. */

GArray *pierre_markers_new (void);
void pierre_markers_add (GArray *markers, const char *name, PierreTime position);
guint pierre_markers_remove (GArray *markers, const char *name, guint from, guint to);

guint pierre_markers_count_before (GArray *markers, PierreTime position);
guint pierre_markers_count_through (GArray *markers, PierreTime position);

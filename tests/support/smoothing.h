/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Frame deltas are arrays of doubles, in milliseconds. */

GArray *read_trace (const char *name);
GArray *make_deltas (double hertz, double noise_ms, gboolean whole_ms, guint32 seed);

double measure_irregular_share (GArray *deltas, gboolean smoothing);

G_END_DECLS

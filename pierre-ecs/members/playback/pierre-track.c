/* SPDX-License-Identifier: MIT */

#include "pierre-track-private.h"

#include <math.h>

static inline PierreClip *
get_clip (const PierreTrack *self, guint index)
{
  return &g_array_index (self->clips, PierreClip, index);
}

void
pierre_track_init (PierreTrack *self, const PierreValue *guess)
{
  *self =
      (PierreTrack){ g_array_new (FALSE, FALSE, sizeof (PierreClip)), INFINITY, .start = *guess };
}

void
pierre_track_clear (PierreTrack *self)
{
  for (guint i = 0; i < self->clips->len; i++)
    g_free (get_clip (self, i)->blend);

  g_clear_pointer (&self->clips, g_array_unref);
}

/* A clip starts from the value that the one before it gives there. With nothing to start from, it
 * jumps to its own. */
static void
work_out_from (PierreTrack *self, guint index)
{
  PierreClip *clip = get_clip (self, index);
  PierreValue from = index > 0 ? pierre_clip_apply_at (clip - 1, clip->start_ms) : self->start;

  if (clip->blend != NULL)
    clip->blend->from = from;
  else
    clip->from = from.length > 0 ? from.components[0] : clip->to;
}

void
pierre_track_set_start (PierreTrack *self, const PierreValue *start)
{
  self->has_start = TRUE;
  self->start = pierre_value_is_finite (start) ? *start : (PierreValue){ 0 };
  self->sorted = FALSE;
}

/* It takes over the blend of @clip. Clips that come out of order are sorted once, when a value is next wanted. */
void
pierre_track_add (PierreTrack *self, PierreClip clip)
{
  guint index = self->clips->len;

  g_array_append_val (self->clips, clip);
  self->first_ms = MIN (self->first_ms, clip.start_ms);
  self->sorted &= index == 0 || get_clip (self, index - 1)->start_ms <= clip.start_ms;

  if (self->sorted)
    work_out_from (self, index);
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  double first = ((const PierreClip *) a)->start_ms, second = ((const PierreClip *) b)->start_ms;

  return (first > second) - (first < second);
}

static void
sort (PierreTrack *self)
{
  g_array_sort (self->clips, compare_starts); /* which is stable */
  self->sorted = TRUE;

  for (guint i = 0; i < self->clips->len; i++)
    work_out_from (self, i);
}

static guint
count_started (const PierreTrack *self, double reach_ms)
{
  guint low = 0, high = self->clips->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (get_clip (self, middle)->start_ms <= reach_ms)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

/* The clip that started last rules. */
PierreStretch
pierre_track_find_stretch (PierreTrack *self, double position_ms)
{
  const PierreClip *clip;
  double end_ms, next_ms;
  guint n_started;

  if (!self->sorted)
    sort (self);

  n_started = count_started (self, PIERRE_REACH (position_ms));
  next_ms = n_started < self->clips->len ? get_clip (self, n_started)->start_ms : INFINITY;

  if (n_started == 0)
    return (PierreStretch){ -INFINITY, next_ms, .kind = PIERRE_STRETCH_BEFORE };

  clip = get_clip (self, n_started - 1);
  end_ms = clip->start_ms + clip->duration_ms;

  if (PIERRE_REACH (position_ms) >= end_ms)
    return (PierreStretch){ end_ms, next_ms, *clip, PIERRE_STRETCH_RESTING };

  return (PierreStretch){ clip->start_ms, MIN (end_ms, next_ms), *clip, PIERRE_STRETCH_MOVING };
}

/* For a position in @stretch. */
PierreValue
pierre_track_get_value (const PierreTrack *self, const PierreStretch *stretch, double position_ms)
{
  if (stretch->kind == PIERRE_STRETCH_BEFORE)
    return self->start;

  return pierre_clip_apply_at (&stretch->clip, position_ms);
}

gboolean
pierre_stretch_changes (const PierreStretch *self)
{
  PierreValue from = pierre_clip_apply (&self->clip, self->clip.from);
  PierreValue to = pierre_clip_apply (&self->clip, self->clip.to);

  return self->kind == PIERRE_STRETCH_MOVING && !pierre_value_equal (&from, &to);
}

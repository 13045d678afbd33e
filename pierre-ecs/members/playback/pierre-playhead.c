/* SPDX-License-Identifier: MIT */

#include "pierre-playhead-private.h"

#include <math.h>

#include "base/pierre-state-private.h"

static inline PierreMarker *
get_marker (const PierrePlayhead *self, guint index)
{
  return &g_array_index (self->markers, PierreMarker, index);
}

/* The end that it is heading for. */
static PierreTime
get_end (const PierrePlayhead *self)
{
  return self->speed < 0 ? PIERRE_TIME_ZERO : pierre_time_from_ms (self->duration_ms);
}

gboolean
pierre_playhead_is_moving (const PierrePlayhead *self)
{
  return self->ending == PIERRE_PLAYHEAD_PLAYING && self->speed != 0;
}

/* Finds the nearest marker ahead, and of several at one position, the first added. */
static PierreMarker *
find_marker_ahead (const PierrePlayhead *self, guint first_here, guint first_beyond)
{
  if (self->speed > 0)
    return first_beyond < self->markers->len &&
                   !pierre_time_less (get_end (self), get_marker (self, first_beyond)->position)
               ? get_marker (self, first_beyond)
               : NULL;

  if (first_here == 0)
    return NULL;

  return get_marker (self, pierre_markers_count_before (
                               self->markers, get_marker (self, first_here - 1)->position));
}

/* Finds the next cue. Returns FALSE if it stands still, and has none. */
gboolean
pierre_playhead_find_cue (const PierrePlayhead *self, PierreCue *cue)
{
  guint first_here, first_beyond;
  PierreMarker *marker;
  PierreTime way;

  if (!pierre_playhead_is_moving (self) || self->capped)
    return FALSE;

  first_here = pierre_markers_count_before (self->markers, self->position);
  first_beyond = pierre_markers_count_through (self->markers, self->position);
  marker = self->markers_passed < first_beyond - first_here
               ? get_marker (self, first_here + self->markers_passed)
               : find_marker_ahead (self, first_here, first_beyond);

  cue->marker = marker != NULL ? marker->name : NULL;
  cue->position = marker != NULL ? marker->position : get_end (self);

  way = pierre_time_subtract (cue->position, self->position);
  cue->due = pierre_time_add (self->time, pierre_time_divide (way, self->speed));
  cue->waits_for_time =
      self->placed && self->duration_ms > 0 && pierre_time_equal (way, PIERRE_TIME_ZERO);

  return TRUE;
}

static void
move (PierrePlayhead *self, PierreTime position, PierreTime time)
{
  if (!pierre_time_equal (self->position, position))
    {
      self->markers_passed = 0;
      self->placed = FALSE;
    }

  self->position = position;
  self->time = time;
}

static void
place (PierrePlayhead *self, PierreTime position)
{
  self->position = position;
  self->markers_passed = 0;
  self->placed = TRUE;
}

static void
reach_end (PierrePlayhead *self)
{
  self->capped = self->duration_ms == 0;

  switch (self->repeat_mode)
    {
    case PIERRE_REPEAT_MODE_LOOP:
      place (self, pierre_time_subtract (pierre_time_from_ms (self->duration_ms), self->position));
      break;
    case PIERRE_REPEAT_MODE_ALTERNATE:
      self->speed = -self->speed;
      break;
    default:
      self->ending =
          self->speed > 0 ? PIERRE_PLAYHEAD_FINISHED_FORWARDS : PIERRE_PLAYHEAD_FINISHED_BACKWARDS;
    }
}

/* Goes to @cue and stays there, so that its handlers act at that very place. */
void
pierre_playhead_take_cue (PierrePlayhead *self, const PierreCue *cue)
{
  move (self, cue->position, cue->due);
  self->placed = FALSE;
  self->behind = TRUE;

  if (cue->marker != NULL)
    self->markers_passed++;
  else
    reach_end (self);
}

/* For a playhead that repeats, and has just taken an end. Passes over the laps that are complete by
 * @now, in pairs if it alternates, which leaves it just as it is. Returns whether there were any. */
gboolean
pierre_playhead_pass_laps (PierrePlayhead *self, PierreTime now)
{
  PierreTime lap = pierre_time_divide (pierre_time_from_ms (self->duration_ms), fabs (self->speed));
  PierreTime unplayed = pierre_time_subtract (now, self->time);

  if (self->repeat_mode == PIERRE_REPEAT_MODE_ALTERNATE)
    lap = pierre_time_add (lap, lap);

  if (pierre_time_equal (lap, PIERRE_TIME_ZERO) || pierre_time_take_periods (&unplayed, lap) == 0)
    return FALSE;

  self->time = pierre_time_subtract (now, unplayed);

  return TRUE;
}

/* Gives up whatever time it has yet to play. */
void
pierre_playhead_skip_to (PierrePlayhead *self, PierreTime now)
{
  self->time = now;
  self->behind = FALSE;
}

/* Lets it move on from a cue, unless the next is due as well. */
void
pierre_playhead_leave_cue (PierrePlayhead *self, PierreTime now)
{
  PierreCue cue;

  self->time = pierre_time_max (self->time, pierre_time_subtract (now, PIERRE_TIME_MAX_DURATION));

  if (!pierre_playhead_find_cue (self, &cue))
    pierre_playhead_skip_to (self, now);
  else if (!pierre_time_is_reached_by (cue.due, now) || pierre_time_is_reached_by (now, self->time))
    self->behind = FALSE;
}

/* Moves to where it is at @now, but never past a cue that has yet to come. */
void
pierre_playhead_settle (PierrePlayhead *self, PierreTime now)
{
  PierreTime passed = pierre_time_subtract (now, self->time);
  PierreTime position;
  PierreCue cue;

  if (self->behind)
    return;

  if (!pierre_playhead_find_cue (self, &cue))
    {
      self->time = now;
      return;
    }

  /* A move by a rounding error would have it arrive again at the marker that it is on. */
  if (pierre_time_is_reached (passed))
    return;

  if (pierre_time_is_reached_by (cue.due, now))
    {
      move (self, cue.position, cue.due);
      self->behind = !pierre_time_is_reached_by (now, cue.due);
      return;
    }

  position = pierre_time_add (self->position, pierre_time_multiply (passed, self->speed));
  move (self, (self->speed > 0 ? pierre_time_min : pierre_time_max) (position, cue.position), now);
}

PierreTime
pierre_playhead_get_position (const PierrePlayhead *self, PierreTime now)
{
  PierrePlayhead settled = *self;

  pierre_playhead_settle (&settled, now);

  return settled.position;
}

/* With no duration it is always at the end that it is heading for. */
double
pierre_playhead_get_fraction (const PierrePlayhead *self, PierreTime position)
{
  if (self->duration_ms == 0)
    return self->speed >= 0;

  if (pierre_time_equal (position, pierre_time_from_ms (self->duration_ms)))
    return 1;

  return MIN (pierre_time_to_ms (position) / self->duration_ms, 1);
}

void
pierre_playhead_seek (PierrePlayhead *self, double position_ms)
{
  place (self, pierre_time_from_ms (CLAMP (position_ms, 0, self->duration_ms)));
  self->ending = PIERRE_PLAYHEAD_PLAYING;
}

void
pierre_playhead_set_duration (PierrePlayhead *self, double duration_ms)
{
  self->duration_ms = duration_ms;
  self->capped &= duration_ms == 0;

  if (pierre_time_less (pierre_time_from_ms (duration_ms), self->position))
    place (self, pierre_time_from_ms (duration_ms));
}

void
pierre_playhead_set_speed (PierrePlayhead *self, double speed)
{
  self->speed = speed;

  if ((speed < 0 && self->ending == PIERRE_PLAYHEAD_FINISHED_FORWARDS) ||
      (speed > 0 && self->ending == PIERRE_PLAYHEAD_FINISHED_BACKWARDS))
    self->ending = PIERRE_PLAYHEAD_PLAYING;
}

void
pierre_playhead_remove_markers (PierrePlayhead *self, const char *name)
{
  guint first_here = pierre_markers_count_before (self->markers, self->position);
  guint n_here = pierre_markers_count_through (self->markers, self->position) - first_here;

  self->markers_passed -= pierre_markers_remove (self->markers, name, first_here,
                                                 first_here + MIN (self->markers_passed, n_here));
}

/* The time is saved as how long ago it was. A cue can be met a nanosecond early, so that may be
 * slightly less than nothing. */

#define MAX_MS PIERRE_MAX_DURATION_MS

static const char *const repeat_modes[] = { "once", "loop", "alternate", NULL };
static const char *const endings[] = { "no", "forwards", "backwards", NULL };

static const PierreField fields[] = {
  PIERRE_FIELD ("duration-ms", DOUBLE, PierrePlayhead, duration_ms, 0, MAX_MS),
  PIERRE_FIELD ("speed", DOUBLE, PierrePlayhead, speed, -PIERRE_MAX_SPEED, PIERRE_MAX_SPEED),
  PIERRE_CHOICE_FIELD ("repeat-mode", PierrePlayhead, repeat_mode, repeat_modes),
  PIERRE_FIELD ("position-ms", TIME, PierrePlayhead, position, 0, MAX_MS),
  PIERRE_FIELD ("unplayed-ms", TIME, PierrePlayhead, time, -2e-6, MAX_MS),
  PIERRE_FIELD ("markers-passed", UINT, PierrePlayhead, markers_passed, 0, G_MAXUINT),
  PIERRE_CHOICE_FIELD ("finished", PierrePlayhead, ending, endings),
  PIERRE_FLAG_FIELD ("placed", PierrePlayhead, placed),
  PIERRE_FLAG_FIELD ("stalled", PierrePlayhead, capped),
  { NULL },
};

/* For a playhead that is settled at @now. */
void
pierre_playhead_save (const PierrePlayhead *self, PierreTime now, GVariantBuilder *builder)
{
  PierrePlayhead record = *self;

  record.time = pierre_time_max (pierre_time_limit (pierre_time_subtract (now, self->time)),
                                 pierre_time_negate (PIERRE_TIME_NANOSECOND));
  pierre_state_write (builder, fields, &record);
}

/* Replaces all but the markers. On failure @self is partly filled. */
gboolean
pierre_playhead_read (PierrePlayhead *self, PierreTime now, GVariant *state, GError **error)
{
  if (!pierre_state_read (state, fields, self, error))
    return FALSE;

  self->behind = !pierre_time_is_reached (self->time);
  self->time = pierre_time_subtract (now, self->time);

  return pierre_state_check (
             !pierre_time_less (pierre_time_from_ms (self->duration_ms), self->position),
             "position-ms", error) &&
         pierre_state_check (!self->capped || self->duration_ms == 0, "stalled", error);
}

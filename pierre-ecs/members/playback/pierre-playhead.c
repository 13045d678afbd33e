/* SPDX-License-Identifier: MIT */

#include "pierre-playhead-private.h"

#include <math.h>

#include "base/pierre-state-private.h"

/* Which way it is going. At a speed of 0 that is forwards, unless ALTERNATE has turned it round. */
static inline PierreWay
get_way (const PierrePlayhead *self)
{
  if (G_UNLIKELY (self->speed == 0) && self->turned != PIERRE_WAY_NONE)
    return self->turned;

  return self->speed < 0 ? PIERRE_WAY_BACKWARDS : PIERRE_WAY_FORWARDS;
}

gboolean
pierre_playhead_faces_backwards (const PierrePlayhead *self)
{
  return get_way (self) == PIERRE_WAY_BACKWARDS;
}

/* Whether it will come to a last end, if it is left to play. */
gboolean
pierre_playhead_would_finish (const PierrePlayhead *self)
{
  return self->repeat_mode == PIERRE_REPEAT_MODE_ONCE || self->repeat_count > 0;
}

/* For a playhead that is moving: the next marker, or else the end that it is heading for. */
static inline PierreTime
find_stop (const PierrePlayhead *self, const char **name)
{
  gboolean backwards = get_way (self) == PIERRE_WAY_BACKWARDS;
  PierreTime duration = pierre_time_from_ms (self->duration_ms);
  const PierreMarker *marker = pierre_markers_is_empty (&self->markers)
                                   ? NULL
                                   : pierre_markers_find_next (&self->markers, self->position,
                                                               self->markers_passed, backwards);

  if (marker == NULL || pierre_time_less (duration, marker->position))
    return backwards ? PIERRE_TIME_ZERO : duration;

  *name = marker->name;

  return marker->position;
}

/* Finds the next cue. Returns FALSE if it stands still, and has none. */
inline gboolean
pierre_playhead_find_cue (const PierrePlayhead *self, PierreCue *cue)
{
  PierreTime way;

  *cue = (PierreCue){ .position = self->position, .due = self->time };

  if (G_UNLIKELY (self->owed == PIERRE_OWED_END))
    return TRUE;

  if (!pierre_playhead_is_moving (self) || (self->done_for_tick && !self->skipping))
    return FALSE;

  cue->position = find_stop (self, &cue->marker);

  if (G_UNLIKELY (self->skipping))
    return TRUE;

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
turn_round (PierrePlayhead *self)
{
  PierreWay way = get_way (self);

  self->speed = 0 - self->speed; /* which leaves no minus sign on a zero */

  if (self->turned == way)
    self->turned = PIERRE_WAY_NONE;
  else
    self->turned = way == PIERRE_WAY_FORWARDS ? PIERRE_WAY_BACKWARDS : PIERRE_WAY_FORWARDS;
}

static void
count_ends (PierrePlayhead *self, guint64 count)
{
  self->ends_reached += (guint) MIN (count, G_MAXUINT - self->ends_reached);
}

static gboolean
is_last_end (const PierrePlayhead *self)
{
  return self->repeat_mode == PIERRE_REPEAT_MODE_ONCE ||
         (self->repeat_count > 0 ? self->ends_reached >= self->repeat_count : self->skipping);
}

static void
reach_end (PierrePlayhead *self)
{
  self->done_for_tick = self->duration_ms == 0;
  count_ends (self, 1);

  if (is_last_end (self))
    {
      self->finished = get_way (self);
      self->skipping = FALSE;
    }
  else if (self->repeat_mode == PIERRE_REPEAT_MODE_LOOP)
    {
      place (self, pierre_time_subtract (pierre_time_from_ms (self->duration_ms), self->position));
    }
  else
    {
      turn_round (self);
    }
}

/* Goes to @cue and stays there, so that its handlers act at that very place. */
void
pierre_playhead_take_cue (PierrePlayhead *self, const PierreCue *cue)
{
  self->behind = TRUE;

  /* It was restored at an end that it had taken. */
  if (G_UNLIKELY (self->owed == PIERRE_OWED_END))
    return;

  move (self, cue->position, cue->due);
  self->placed = FALSE;
  self->owed = cue->marker != NULL ? PIERRE_OWED_MARKER : PIERRE_OWED_END;

  if (cue->marker != NULL)
    self->markers_passed++;
  else
    reach_end (self);
}

/* Whether it has wrapped or turned round, and has yet to move on. */
static gboolean
is_between_laps (const PierrePlayhead *self)
{
  double start_ms = get_way (self) == PIERRE_WAY_BACKWARDS ? self->duration_ms : 0;

  return self->behind && self->ends_reached > 0 && self->owed == PIERRE_OWED_NOTHING &&
         pierre_playhead_is_moving (self) &&
         pierre_time_equal (self->position, pierre_time_from_ms (start_ms)) &&
         (self->repeat_mode == PIERRE_REPEAT_MODE_LOOP
              ? self->placed
              : self->repeat_mode == PIERRE_REPEAT_MODE_ALTERNATE);
}

/* Goes to the end that it is heading for, past all the markers up to there. */
static void
cross_lap (PierrePlayhead *self)
{
  PierreCue cue;

  move (self, pierre_time_subtract (pierre_time_from_ms (self->duration_ms), self->position),
        self->time);

  while (pierre_playhead_find_cue (self, &cue) && cue.marker != NULL)
    self->markers_passed++;
}

/* If it is between two laps, passes over those that are complete by @now, or that a skip covers. Of
 * all their cues it leaves only a last end. Returns whether there were any. */
gboolean
pierre_playhead_pass_laps (PierrePlayhead *self, PierreTime now)
{
  guint left = self->repeat_count - MIN (self->ends_reached, self->repeat_count - 1);
  PierreTime unplayed = pierre_time_subtract (now, self->time);
  PierreTime lap = PIERRE_TIME_ZERO;
  guint64 count;
  gboolean is_last;

  if (!is_between_laps (self))
    return FALSE;

  if (!self->skipping)
    lap = pierre_time_divide (pierre_time_from_ms (self->duration_ms), fabs (self->speed));

  count = pierre_time_less (PIERRE_TIME_ZERO, lap) ? pierre_time_take_periods (&unplayed, lap) : 0;
  is_last = self->repeat_count > 0 && (self->skipping || count >= left);
  count = is_last ? left - 1 : count;
  self->time = is_last ? pierre_time_add (self->time, pierre_time_multiply (lap, left))
                       : pierre_time_subtract (now, unplayed);
  count_ends (self, count);

  if (self->repeat_mode == PIERRE_REPEAT_MODE_ALTERNATE && count % 2 == 1)
    {
      cross_lap (self);
      turn_round (self);
    }

  if (is_last)
    cross_lap (self);

  return count > 0 || is_last;
}

/* Gives up whatever time it has yet to play. */
void
pierre_playhead_drop_time (PierrePlayhead *self, PierreTime now)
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
    pierre_playhead_drop_time (self, now);
  else if (!pierre_time_is_reached_by (cue.due, now) || pierre_time_is_reached_by (now, self->time))
    self->behind = FALSE;
}

/* Where it is at @now, which is never past a cue that has yet to come. Sets @time to when it was
 * first there, or to @now if it stands still. */
static inline PierreTime
locate (const PierrePlayhead *self, PierreTime now, PierreTime *time)
{
  PierreTime passed = pierre_time_subtract (now, self->time);
  PierreTime position;
  PierreCue cue;

  *time = self->time;

  if (self->behind)
    return self->position;

  if (!pierre_playhead_find_cue (self, &cue))
    {
      *time = now;
      return self->position;
    }

  /* Do not move it by a mere rounding error, or it would arrive a second time at the marker that it
   * is on. */
  if (pierre_time_is_reached (passed) || self->skipping)
    return self->position;

  if (pierre_time_is_reached_by (cue.due, now))
    {
      *time = cue.due;
      return cue.position;
    }

  *time = now;
  position = pierre_time_add (self->position, pierre_time_multiply (passed, self->speed));

  return self->speed > 0 ? pierre_time_min (position, cue.position)
                         : pierre_time_max (position, cue.position);
}

/* Moves to where it is at @now. */
void
pierre_playhead_settle (PierrePlayhead *self, PierreTime now)
{
  PierreTime arrived;
  PierreTime position = locate (self, now, &arrived);

  move (self, position, arrived);
  self->behind |= !pierre_time_is_reached (pierre_time_subtract (now, arrived));
}

PierreTime
pierre_playhead_get_position (const PierrePlayhead *self, PierreTime now)
{
  PierreTime time;

  return locate (self, now, &time);
}

/* Finds when it would be at a position, if no cue came first. It does not move in less than a
 * nanosecond, so a position that is ahead takes at least that. */
gboolean
pierre_playhead_find_time_at (const PierrePlayhead *self, double position_ms, PierreTime *time)
{
  PierreTime wait;

  if (self->speed == 0 || !(position_ms >= 0 && position_ms <= self->duration_ms))
    return FALSE;

  wait = pierre_time_divide (
      pierre_time_subtract (pierre_time_from_ms (position_ms), self->position), self->speed);
  *time = pierre_time_less (PIERRE_TIME_ZERO, wait)
              ? pierre_time_add (self->time, pierre_time_max (wait, PIERRE_TIME_TWO_NANOSECONDS))
              : self->time;

  return TRUE;
}

/* With no duration it is always at the end that it is heading for. */
double
pierre_playhead_get_fraction (const PierrePlayhead *self, PierreTime position)
{
  if (self->duration_ms == 0)
    return self->speed >= 0;

  /* So short a duration is not held exactly as a time. */
  if (G_UNLIKELY (self->duration_ms < PIERRE_MIN_STEP_MS) &&
      pierre_time_equal (position, pierre_time_from_ms (self->duration_ms)))
    return 1;

  return MIN (pierre_time_to_ms (position) / self->duration_ms, 1);
}

void
pierre_playhead_seek (PierrePlayhead *self, double position_ms)
{
  place (self, pierre_time_from_ms (CLAMP (position_ms, 0, self->duration_ms)));
  self->finished = PIERRE_WAY_NONE;
  self->skipping = FALSE;
}

/* For a position that is short of the next cue. */
void
pierre_playhead_skip_to (PierrePlayhead *self, double position_ms)
{
  move (self, pierre_time_from_ms (position_ms), self->time);
}

/* Forgets its ends and turns, ahead of a seek to the start. */
void
pierre_playhead_restart (PierrePlayhead *self)
{
  if (self->turned == get_way (self))
    turn_round (self);

  self->turned = PIERRE_WAY_NONE;
  self->ends_reached = 0;
}

void
pierre_playhead_set_duration (PierrePlayhead *self, double duration_ms)
{
  self->duration_ms = duration_ms;
  self->done_for_tick &= duration_ms == 0;

  if (pierre_time_less (pierre_time_from_ms (duration_ms), self->position))
    place (self, pierre_time_from_ms (duration_ms));
}

void
pierre_playhead_set_speed (PierrePlayhead *self, double speed)
{
  self->speed = speed;

  if (speed != 0 && self->finished != get_way (self))
    self->finished = PIERRE_WAY_NONE;
}

void
pierre_playhead_remove_markers (PierrePlayhead *self, const char *name)
{
  self->markers_passed -=
      pierre_markers_remove (&self->markers, name, self->position, self->markers_passed);
}

/* The time is saved as how long ago it was. A cue can be met a nanosecond early, so that may be
 * slightly less than nothing. */

#define MAX_MS PIERRE_MAX_DURATION_MS

static const char *const repeat_modes[] = { "once", "loop", "alternate", NULL };
static const char *const ways[] = { "no", "forwards", "backwards", NULL };
static const char *const owed_signals[] = { "none", "ended", NULL };

static const PierreField fields[] = {
  PIERRE_FIELD ("duration-ms", DOUBLE, PierrePlayhead, duration_ms, 0, MAX_MS),
  PIERRE_FIELD ("speed", DOUBLE, PierrePlayhead, speed, -PIERRE_MAX_SPEED, PIERRE_MAX_SPEED),
  PIERRE_CHOICE_FIELD ("repeat-mode", PierrePlayhead, repeat_mode, repeat_modes),
  PIERRE_FIELD ("position-ms", TIME, PierrePlayhead, position, 0, MAX_MS),
  PIERRE_FIELD ("unplayed-ms", TIME, PierrePlayhead, time, -2e-6, MAX_MS),
  PIERRE_FIELD ("markers-passed", UINT, PierrePlayhead, markers_passed, 0, G_MAXUINT),
  PIERRE_CHOICE_FIELD ("finished", PierrePlayhead, finished, ways),
  PIERRE_FLAG_FIELD ("placed", PierrePlayhead, placed),
  PIERRE_FLAG_FIELD ("stalled", PierrePlayhead, done_for_tick),
  PIERRE_OPTIONAL_FIELD ("repeat-count", UINT, PierrePlayhead, repeat_count, 0, G_MAXUINT, 0),
  PIERRE_OPTIONAL_FIELD ("ends-reached", UINT, PierrePlayhead, ends_reached, 0, G_MAXUINT, 0),
  PIERRE_OPTIONAL_CHOICE_FIELD ("turned", PierrePlayhead, turned, ways),
  PIERRE_OPTIONAL_FLAG_FIELD ("in-steps", PierrePlayhead, in_steps),
  PIERRE_OPTIONAL_FLAG_FIELD ("essential", PierrePlayhead, essential),
  PIERRE_OPTIONAL_FLAG_FIELD ("skipping", PierrePlayhead, skipping),
  PIERRE_OPTIONAL_CHOICE_FIELD ("owed-signal", PierrePlayhead, owed, owed_signals),
  { NULL },
};

/* For a playhead that is settled at @now. */
void
pierre_playhead_save (const PierrePlayhead *self, PierreTime now, GVariantBuilder *builder)
{
  PierrePlayhead record = *self;

  record.time = pierre_time_max (pierre_time_limit (pierre_time_subtract (now, self->time)),
                                 pierre_time_negate (PIERRE_TIME_NANOSECOND));

  /* A marker that has yet to be emitted is simply saved as not passed. */
  if (self->owed == PIERRE_OWED_MARKER)
    {
      record.markers_passed -= record.markers_passed > 0;
      record.owed = PIERRE_OWED_NOTHING;
    }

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
         pierre_state_check (!self->done_for_tick || self->duration_ms == 0, "stalled", error) &&
         pierre_state_check (!self->skipping || self->finished == PIERRE_WAY_NONE, "skipping",
                             error);
}

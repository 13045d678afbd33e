/* SPDX-License-Identifier: MIT */

/* The rounds that follow an advance and move no time: showing the members that move, or having them
 * skip to their ends. A member that goes on moving keeps its plan, so a frame costs no queueing. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-engine-private.h"

#define LINES_BEFORE 3
#define LINES_AFTER 5
#define FETCH_DISTANCE 8 /* members */

/* The times of a schedule, which are worked out once for all its members, unless one is changed. */
typedef struct
{
  gboolean known;
  guint placings;
  PierreFrame frame;
} Times;

static inline PierreFrame
get_frame (const PierreSeat *seat, const PierreSchedule *root, Times *times)
{
  const PierreSchedule *schedule = seat->schedule;

  if (G_UNLIKELY (seat->paused ||
                  (root->as_root->frame_us != 0 && seat->changed_us > root->as_root->frame_us)))
    return (PierreFrame){ pierre_seat_get_now (seat), pierre_seat_get_frame_time (seat) };

  if (G_UNLIKELY (!times->known || times->placings != schedule->placings))
    {
      times->known = TRUE;
      times->placings = schedule->placings;
      times->frame.now = pierre_schedule_get_now (schedule, 0);
      times->frame.time = pierre_schedule_get_frame_time (schedule, 0);
    }

  return (PierreFrame){ pierre_time_subtract (times->frame.now, seat->origin),
                        pierre_time_subtract (times->frame.time, seat->origin) };
}

/* Returns whether the plan of the member still holds. */
static inline gboolean
show_member (PierreSeat *seat, Times *times)
{
  const PierreSchedule *root = pierre_schedule_get_root (seat->schedule);
  PierreFrame frame;

  if (G_UNLIKELY (root->as_root->animations_off) &&
      (seat->rosters & PIERRE_ROSTER_BIT (SKIPPABLE)) != 0)
    return TRUE;

  frame = get_frame (seat, root, times);

  return pierre_seat_get_class (seat)->show_frame (pierre_seat_get_member (seat), &frame) &&
         !seat->paused;
}

/* Drawing leaves the processor's cache cold, and waiting for a member then costs more than showing
 * it. GObject puts the seat in the middle of a playback. */
static inline void
fetch_ahead (PierreLineupEntry entry)
{
#ifdef __GNUC__
  if (entry.item == NULL)
    return;

  for (int line = -LINES_BEFORE; line <= LINES_AFTER; line++)
    __builtin_prefetch ((const char *) entry.item + (gssize) line * PIERRE_CACHE_LINE);

  __builtin_prefetch (entry.extra);
  __builtin_prefetch ((const char *) entry.extra + PIERRE_CACHE_LINE - 1);
#endif
}

/* As in a visit, the call takes over the schedule's reference, which is cheaper than one of its own. A
 * handler that brings a new plan makes the schedule take another. */
static inline void
show_and_replan (PierreSchedule *self, PierreSeat *seat, PierreRoster roster, Times *times)
{
  gboolean was_kept = seat->kept_alive;
  gboolean plan_holds;

  /* An outer call has it. */
  if (G_UNLIKELY (!was_kept))
    g_object_ref (pierre_seat_get_member (seat));

  seat->kept_alive = FALSE;
  plan_holds = show_member (seat, times) || roster != PIERRE_ROSTER_FRAME;

  if (!plan_holds && seat->schedule == self)
    pierre_seat_replan_unchanged (seat);

  if (G_LIKELY (was_kept && !seat->kept_alive && (seat->rosters & PIERRE_ROSTER_BIT (FRAME)) != 0))
    seat->kept_alive = TRUE;
  else
    pierre_seat_unref (seat);
}

/* All that is on @roster is on the frame roster too. The members that handlers add are left for
 * the next round. */
static void
go_round (PierreSchedule *self, PierreRoster roster)
{
  const PierreLineup *lineup = pierre_schedule_line_up (self);
  Times times = { 0 };

  for (guint i = 0, count = pierre_lineup_get_length (lineup); i < count; i++)
    {
      PierreSeat *seat = pierre_lineup_get (lineup, i).item;

      fetch_ahead (pierre_lineup_get (lineup, i + FETCH_DISTANCE));

      if (seat == NULL || (seat->rosters & 1U << roster) == 0)
        continue;

      if (seat->inner == NULL && roster != PIERRE_ROSTER_SKIPPABLE)
        {
          show_and_replan (self, seat, roster, &times);
          continue;
        }

      g_object_ref (pierre_seat_get_member (seat));

      if (seat->inner != NULL)
        go_round (seat->inner, roster);
      else
        pierre_seat_tell (seat, PIERRE_NEWS_SKIP);

      if (roster == PIERRE_ROSTER_FRAME && seat->schedule == self)
        pierre_seat_replan_unchanged (seat);

      pierre_seat_unref (seat);
    }
}

void
pierre_schedule_show_frame (PierreSchedule *self)
{
  if (pierre_schedule_has_roster (self, PIERRE_ROSTER_FRAME))
    go_round (self, PIERRE_ROSTER_FRAME);
}

void
pierre_schedule_show_step (PierreSchedule *self)
{
  if (pierre_schedule_has_roster (self, PIERRE_ROSTER_STEP))
    go_round (self, PIERRE_ROSTER_STEP);
}

gboolean
pierre_schedule_wants_frames (const PierreSchedule *self)
{
  return self->rate > 0 && pierre_schedule_has_roster (self, PIERRE_ROSTER_FRAME);
}

/* For a root that is in no advance. Returns whether there was anything to skip. */
gboolean
pierre_schedule_skip_animations (PierreSchedule *self)
{
  if (self->rate == 0 || !pierre_schedule_has_roster (self, PIERRE_ROSTER_SKIPPABLE))
    return FALSE;

  self->owner->busy = TRUE;
  go_round (self, PIERRE_ROSTER_SKIPPABLE);
  self->owner->busy = FALSE;

  return TRUE;
}

/* NOLINTEND(misc-no-recursion) */

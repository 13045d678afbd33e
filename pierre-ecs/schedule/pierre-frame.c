/* SPDX-License-Identifier: MIT */

/* The passes over a tree that follow an advance, and move no time: they show the members that are
 * moving, or have them skip to their ends. A member that goes on moving keeps its plan, so a frame
 * costs no queueing. */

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
      (seat->call_lists & PIERRE_CALL_BIT (SKIPPABLE)) != 0)
    return TRUE;

  frame = get_frame (seat, root, times);

  return pierre_seat_get_class (seat)->show_frame (pierre_seat_get_member (seat), &frame) &&
         !seat->paused;
}

/* Drawing leaves the processor's cache cold, and waiting for a member then costs more than showing
 * it. GObject puts the seat in the middle of a playback. */
static inline void
fetch_ahead (PierreOrderedArrayEntry entry)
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
show_and_replan (PierreSchedule *self, PierreSeat *seat, PierreCallList call_list, Times *times)
{
  gboolean was_kept = seat->kept_alive;
  gboolean plan_holds;

  /* A call further out on the stack has taken that reference already. */
  if (G_UNLIKELY (!was_kept))
    g_object_ref (pierre_seat_get_member (seat));

  seat->kept_alive = FALSE;
  plan_holds = show_member (seat, times) || call_list != PIERRE_CALL_FRAME;

  if (!plan_holds && seat->schedule == self)
    pierre_seat_replan_unchanged (seat);

  if (G_LIKELY (was_kept && !seat->kept_alive && (seat->call_lists & PIERRE_CALL_BIT (FRAME)) != 0))
    seat->kept_alive = TRUE;
  else
    pierre_seat_unref (seat);
}

/* Calls the members on @call_list, which are all on the list for frames too. Members that handlers
 * add meanwhile wait for the next pass. */
static void
go_round (PierreSchedule *self, PierreCallList call_list)
{
  const PierreOrderedArray *frame_array = pierre_schedule_get_frame_array (self);
  Times times = { 0 };

  for (guint i = 0, count = pierre_ordered_array_get_length (frame_array); i < count; i++)
    {
      PierreSeat *seat = pierre_ordered_array_get (frame_array, i).item;

      fetch_ahead (pierre_ordered_array_get (frame_array, i + FETCH_DISTANCE));

      if (seat == NULL || (seat->call_lists & 1U << call_list) == 0)
        continue;

      if (seat->inner == NULL && call_list != PIERRE_CALL_SKIPPABLE)
        {
          show_and_replan (self, seat, call_list, &times);
          continue;
        }

      g_object_ref (pierre_seat_get_member (seat));

      if (seat->inner != NULL)
        go_round (seat->inner, call_list);
      else
        pierre_seat_send_event (seat, PIERRE_EVENT_SKIP);

      if (call_list == PIERRE_CALL_FRAME && seat->schedule == self)
        pierre_seat_replan_unchanged (seat);

      pierre_seat_unref (seat);
    }
}

void
pierre_schedule_show_frame (PierreSchedule *self)
{
  if (pierre_schedule_has_call_list (self, PIERRE_CALL_FRAME))
    go_round (self, PIERRE_CALL_FRAME);
}

void
pierre_schedule_show_step (PierreSchedule *self)
{
  if (pierre_schedule_has_call_list (self, PIERRE_CALL_STEP))
    go_round (self, PIERRE_CALL_STEP);
}

gboolean
pierre_schedule_wants_frames (const PierreSchedule *self)
{
  return self->rate > 0 && pierre_schedule_has_call_list (self, PIERRE_CALL_FRAME);
}

/* For a root that is in no advance. Returns whether there was anything to skip. */
gboolean
pierre_schedule_skip_animations (PierreSchedule *self)
{
  if (self->rate == 0 || !pierre_schedule_has_call_list (self, PIERRE_CALL_SKIPPABLE))
    return FALSE;

  self->owner->in_handler = TRUE;
  go_round (self, PIERRE_CALL_SKIPPABLE);
  self->owner->in_handler = FALSE;

  return TRUE;
}

/* NOLINTEND(misc-no-recursion) */

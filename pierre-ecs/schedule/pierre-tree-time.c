/* SPDX-License-Identifier: MIT */

/* What time it is anywhere in a tree of timelines. Times are worked out from the root downwards
 * when they are asked for, so an advance need not touch a group that has nothing due. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-tree-time-private.h"

#include "base/pierre-clock-private.h"

/* A handler of a real-time loop that is later than this counts from its calls, or a chain of timers
 * would race through a stall. */
#define MAX_LATE ((PierreTime){ 100, 0 })

/* In place of a reading of the boot clock: whatever it reads at the time. */
#define THE_PRESENT G_MAXINT64

/* The root whose real-time advance this thread is running, if any. */
static GPrivate running_root;

static inline gboolean
has_real_time (const PierreSchedule *self)
{
  return self->driver != NULL && self->driver->get_real_time != NULL;
}

static inline PierreTime
from_outer (const PierreSchedule *self, PierreTime outer)
{
  PierreTime passed =
      pierre_time_multiply (pierre_time_subtract (outer, self->outer_base), self->rate);

  return pierre_time_min (pierre_time_add (self->base, passed), PIERRE_TIME_MAX_TOTAL);
}

static PierreTime
to_outer (const PierreSchedule *self, PierreTime time)
{
  if (self->rate == 0)
    return self->outer_base;

  return pierre_time_add (self->outer_base,
                          pierre_time_divide (pierre_time_subtract (time, self->base), self->rate));
}

static inline PierreTime
get_outer_instant (const PierreSchedule *self)
{
  PierreTime own = pierre_seat_get_instant (self->owner);

  return has_real_time (self) ? pierre_time_add (own, self->driver->get_real_time (self->loop))
                              : own;
}

PierreTime
pierre_schedule_work_out_instant (const PierreSchedule *self)
{
  return from_outer (self, get_outer_instant (self));
}

static PierreTime seat_time_at (const PierreSeat *self, PierreTime root_time);

/* These two tell what time it is further down when the root is at @root_time. */
static inline PierreTime
schedule_time_at (const PierreSchedule *self, PierreTime root_time)
{
  return self->owner->schedule == NULL ? root_time
                                       : from_outer (self, seat_time_at (self->owner, root_time));
}

static PierreTime
seat_time_at (const PierreSeat *self, PierreTime root_time)
{
  if (self->paused)
    return pierre_time_negate (self->origin);

  return pierre_time_subtract (schedule_time_at (self->schedule, root_time), self->origin);
}

/* Whether @self is the root of a real-time loop, and in no advance by hand. */
gboolean
pierre_schedule_follows_clock (const PierreSchedule *self)
{
  return has_real_time (self) && (self->stage == PIERRE_STAGE_IDLE || self->by_real_time);
}

/* What a call counts from. The @root of these functions follows the clock. */

static gboolean
is_outside_handlers (const PierreSchedule *root)
{
  return root->stage == PIERRE_STAGE_IDLE || g_main_depth () > root->main_depth;
}

static gboolean
counts_from_the_call (const PierreSchedule *root)
{
  return is_outside_handlers (root) ||
         pierre_time_less (pierre_time_add (to_outer (root, root->now), MAX_LATE),
                           get_outer_instant (root));
}

/* The latest of @changed_us and the changes to the timelines from @self upwards. */
static gint64
find_last_change_us (const PierreSchedule *self, gint64 changed_us)
{
  for (; self != NULL; self = self->owner->schedule)
    changed_us = MAX (changed_us, self->changed_us);

  return changed_us;
}

static PierreTime
get_outer_at (const PierreSchedule *root, gint64 boot_us)
{
  PierreTime present = get_outer_instant (root);
  PierreTime real_time;

  if (boot_us == THE_PRESENT)
    return present;

  real_time = pierre_time_from_us (MAX (boot_us - root->boot_origin_us, 0));

  return pierre_time_min (pierre_time_add (pierre_seat_get_instant (root->owner), real_time),
                          present);
}

/* The instant of @self, or its time when the boot clock read @boot_us if that is later. */
static PierreTime
get_time_not_before (const PierreSchedule *self, const PierreSchedule *root, gint64 boot_us)
{
  PierreTime time = schedule_time_at (self, from_outer (root, get_outer_at (root, boot_us)));

  return root->stage == PIERRE_STAGE_IDLE
             ? time
             : pierre_time_max (time, pierre_schedule_get_instant (self));
}

static inline PierreTime
get_time_of_call (PierreSchedule *self,
                  gint64 changed_us,
                  gboolean (*is_at_present) (const PierreSchedule *root))
{
  PierreSchedule *root = pierre_schedule_get_root (self);

  if (G_LIKELY (!pierre_schedule_follows_clock (root)))
    return pierre_schedule_get_instant (self);

  return get_time_not_before (
      self, root, is_at_present (root) ? THE_PRESENT : find_last_change_us (self, changed_us));
}

/* "Now", for a member of @self that was last changed at @changed_us. */
PierreTime
pierre_schedule_get_now (PierreSchedule *self, gint64 changed_us)
{
  return get_time_of_call (self, changed_us, counts_from_the_call);
}

/* The same, but a handler gets its due time however late it is. */
PierreTime
pierre_schedule_get_due_time (PierreSchedule *self, gint64 changed_us)
{
  return get_time_of_call (self, changed_us, is_outside_handlers);
}

/* To pause, scale or move a timeline changes the time of all that is in it, so that must not count
 * from before a change to any of them. Hence the timelines above hear of each. */
static void
record_change (PierreSeat *self, gint64 boot_us)
{
  if (self->is_timeline)
    pierre_seat_get_inner (self)->changed_us = boot_us;

  for (; self != NULL; self = self->schedule != NULL ? self->schedule->owner : NULL)
    self->changed_us = MAX (self->changed_us, boot_us);
}

void
pierre_seat_note_present (PierreSeat *self)
{
  record_change (self, pierre_clock_read_us (PIERRE_CLOCK_BOOT));
}

void
pierre_seat_note_change (PierreSeat *self)
{
  PierreSchedule *schedule = self->schedule != NULL ? self->schedule : pierre_seat_get_inner (self);
  PierreSchedule *root = schedule != NULL ? pierre_schedule_get_root (schedule) : NULL;

  gboolean at_present;

  /* What has left the clock may be put back by a late handler, so its changes need a date too. */
  if ((root != NULL ? root->owner : self)->left_clock)
    {
      root = g_private_get (&running_root);
      at_present = root == NULL || counts_from_the_call (root);
    }
  else
    {
      at_present =
          root != NULL && pierre_schedule_follows_clock (root) && counts_from_the_call (root);
    }

  if (at_present)
    pierre_seat_note_present (self);
  else
    record_change (self, find_last_change_us (schedule, self->changed_us));
}

/* The time up to which a member that repeats passes over the periods that it has missed. That is the
 * end of the advance, but the real clock is beyond it if a handler has held the advance up. A
 * member that uses up any of that time must call pierre_seat_note_present(). */
PierreTime
pierre_seat_get_present (const PierreSeat *self)
{
  if (!pierre_seat_follows_schedule (self) ||
      pierre_seat_get_pacing (self) != PIERRE_PACING_REAL_TIME)
    return pierre_seat_get_end (self);

  return pierre_time_subtract (pierre_schedule_get_now (self->schedule, THE_PRESENT), self->origin);
}

PierreTime
pierre_schedule_work_out_end (PierreSchedule *self)
{
  return schedule_time_at (self, pierre_schedule_get_root (self)->end);
}

PierreTime
pierre_seat_get_frame_time (const PierreSeat *self)
{
  PierreSchedule *root = self->schedule != NULL ? pierre_schedule_get_root (self->schedule) : NULL;

  if (root == NULL || root->driver == NULL || root->driver->get_partial_step == NULL)
    return pierre_seat_get_now (self);

  return seat_time_at (self, pierre_time_add (pierre_schedule_get_instant (root),
                                              root->driver->get_partial_step (root->loop)));
}

/* Whether the tree of @self belongs to a real-time loop. */
gboolean
pierre_schedule_has_real_time (PierreSchedule *self)
{
  return has_real_time (pierre_schedule_get_root (self));
}

gboolean
pierre_seat_has_real_time (const PierreSeat *self)
{
  return self->schedule != NULL && pierre_schedule_has_real_time (self->schedule);
}

PierrePacing
pierre_seat_get_pacing (const PierreSeat *self)
{
  PierreSchedule *root = self->schedule != NULL ? pierre_schedule_get_root (self->schedule) : NULL;

  if (root == NULL || !has_real_time (root))
    return (root != NULL ? root->owner : self)->left_clock ? PIERRE_PACING_REAL_TIME
                                                           : PIERRE_PACING_AS_SET;

  return pierre_schedule_follows_clock (root) ? PIERRE_PACING_REAL_TIME : PIERRE_PACING_EXACT;
}

/* Finds the outer time at which @self reaches @due, and returns FALSE if it never will. */
gboolean
pierre_schedule_to_outer (const PierreSchedule *self, PierreTime due, PierreTime *outer)
{
  if (!pierre_time_is_reached_by (due, PIERRE_TIME_MAX_TOTAL))
    return FALSE;

  *outer = to_outer (self, due);

  if (self->rate == 1)
    return TRUE;

  /* What is due already must not wait for a slow group to cover the last bit of rounding. */
  if (!pierre_time_is_reached_by (due, pierre_schedule_get_instant (self)))
    return self->rate > 0;

  *outer = self->rate > 0 ? pierre_time_min (*outer, get_outer_instant (self))
                          : get_outer_instant (self);

  return TRUE;
}

static gboolean
is_root_in_advance (const PierreSchedule *self)
{
  return self->stage != PIERRE_STAGE_IDLE && self->stage != PIERRE_STAGE_VISITED;
}

/* For a root that follows the clock: has a new rate count from where any other change would. */
static void
rebase_on_clock (PierreSchedule *self)
{
  gboolean from_the_call = counts_from_the_call (self);
  PierreTime outer = get_outer_at (self, from_the_call ? THE_PRESENT : self->owner->changed_us);

  /* At a tiny rate, rounding can put the instant far beyond the clock. */
  if (!from_the_call)
    outer = pierre_time_min (pierre_time_max (outer, to_outer (self, self->now)),
                             get_outer_instant (self));

  self->base = from_outer (self, outer);
  self->outer_base = outer;

  /* Under the new rate, the instant will no longer tell how late this was. */
  if (from_the_call)
    pierre_seat_note_present (self->owner);
}

/* In the middle of an advance, the rest of it passes at the new rate. */
void
pierre_schedule_set_rate (PierreSchedule *self, double rate)
{
  if (pierre_schedule_follows_clock (self))
    {
      rebase_on_clock (self);
    }
  else if (is_root_in_advance (self))
    {
      self->outer_base = to_outer (self, self->now);
      self->base = self->now;
    }
  else
    {
      PierreTime outer = pierre_seat_get_now (self->owner);

      self->base = from_outer (self, outer);
      self->outer_base = outer;
    }

  self->rate = rate;

  if (is_root_in_advance (self))
    self->end = from_outer (self, self->outer_end);
}

void
pierre_schedule_set_driver (PierreSchedule *self, const PierreDriver *driver, gpointer loop)
{
  PierreTime before = get_outer_instant (self);

  self->driver = driver;
  self->loop = loop;
  self->outer_base =
      pierre_time_add (self->outer_base, pierre_time_subtract (get_outer_instant (self), before));
}

/* The dates of earlier changes no longer fit the new origin, so the present stands in for them. */
void
pierre_schedule_set_boot_origin (PierreSchedule *self, gint64 boot_origin_us)
{
  self->boot_origin_us = boot_origin_us;
  pierre_seat_note_present (self->owner);
}

PierreAdvance
pierre_schedule_get_advance (const PierreSchedule *self)
{
  if (!is_root_in_advance (self))
    return (PierreAdvance){ 0 };

  if (self->stage == PIERRE_STAGE_ENDING || self->stage == PIERRE_STAGE_ANNOUNCED_END)
    return (PierreAdvance){ .under_way = TRUE, .ending = TRUE };

  /* The members are saved as of now, which may be anywhere in the rest of a real-time advance. */
  if (pierre_schedule_follows_clock (self))
    return (PierreAdvance){ .under_way = TRUE };

  return (PierreAdvance){
    .under_way = TRUE,
    .rest = pierre_time_max (pierre_time_subtract (self->outer_end, to_outer (self, self->now)),
                             pierre_time_negate (PIERRE_TIME_NANOSECOND)),
  };
}

/* Announces the next advance of a root. From a visit, it sets how much further the current one
 * goes. */
void
pierre_schedule_set_advance (PierreSchedule *self, PierreAdvance advance)
{
  self->outer_end = get_outer_instant (self);

  if (self->stage == PIERRE_STAGE_IDLE)
    self->now = from_outer (self, self->outer_end);

  self->base = self->now;
  self->outer_base =
      pierre_time_subtract (self->outer_end, advance.under_way ? advance.rest : PIERRE_TIME_ZERO);
  self->end = from_outer (self, self->outer_end);

  if (self->stage == PIERRE_STAGE_RUNNING)
    return;

  self->by_real_time = FALSE;

  if (!advance.under_way)
    self->stage = PIERRE_STAGE_IDLE;
  else
    self->stage = advance.ending ? PIERRE_STAGE_ANNOUNCED_END : PIERRE_STAGE_ANNOUNCED;
}

/* Announces an advance from where the last one ended to the real time of the driver, and has @run
 * run it, with the timeline for its argument. */
void
pierre_schedule_advance_to_real_time (PierreSchedule *self, void (*run) (PierreTimeline *timeline))
{
  PierreSchedule *outer_root = g_private_get (&running_root);

  self->main_depth = g_main_depth ();
  self->outer_end = get_outer_instant (self);
  self->end = from_outer (self, self->outer_end);
  self->stage = PIERRE_STAGE_ANNOUNCED;
  self->by_real_time = TRUE;

  g_private_set (&running_root, self);
  run ((PierreTimeline *) pierre_seat_get_member (self->owner));
  g_private_set (&running_root, outer_root);
}

/* Passes the last of an advance, so that no new rate can apply to any of it. */
void
pierre_schedule_reach_end (PierreSchedule *self)
{
  self->base = self->now = self->end;
  self->outer_base = self->outer_end;
  self->stage = PIERRE_STAGE_ENDING;
}

/* NOLINTEND(misc-no-recursion) */

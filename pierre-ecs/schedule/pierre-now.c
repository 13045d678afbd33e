/* SPDX-License-Identifier: MIT */

/* What time a call counts from. In game time that is the instant.
 *
 * On the real clock a visit still acts at its due time, however late it comes, and a handler's calls
 * count from there, so that a chain of timers does not drift. But a call counts from the present if
 * it is very late, or comes from a nested main loop. And it never counts from before the last change
 * to the member or to a timeline above it, or the member would be early. */

#include "base/pierre-clock-private.h"
#include "pierre-engine-private.h"

#define MAX_LATE ((PierreTime){ PIERRE_MAX_LATE_US / 1000, 0 })

GPrivate pierre_running_root;

/* The @root of these functions is on the clock. */

static gboolean
is_outside_handlers (const PierreSchedule *root)
{
  return root->stage == PIERRE_STAGE_IDLE || g_main_depth () > root->as_root->main_depth;
}

static gboolean
is_late (const PierreSchedule *root)
{
  PierreTime due = pierre_schedule_to_outer (root, root->instant);

  return pierre_time_less (pierre_time_add (pierre_schedule_get_wake_up_time (root, due), MAX_LATE),
                           pierre_schedule_get_outer_instant (root));
}

static gboolean
counts_from_the_call (const PierreSchedule *root)
{
  return is_outside_handlers (root) || is_late (root);
}

static PierreTime
get_outer_at (const PierreSchedule *root, gint64 boot_us)
{
  PierreTime present = pierre_schedule_get_outer_instant (root);

  if (boot_us == PIERRE_THE_PRESENT)
    return present;

  return pierre_time_min (
      pierre_schedule_from_real_us (root, boot_us - root->as_root->boot_origin_us), present);
}

/* The latest of @changed_us and the changes to the timelines from @self upwards. */
static gint64
find_last_change_us (const PierreSchedule *self, gint64 changed_us)
{
  for (; self != NULL; self = self->owner->schedule)
    changed_us = MAX (changed_us, self->changed_us);

  return changed_us;
}

static inline PierreTime
get_time_of_call (const PierreSchedule *self,
                  gint64 changed_us,
                  gboolean (*is_at_present) (const PierreSchedule *root))
{
  PierreSchedule *root = pierre_schedule_get_root (self);
  PierreTime outer, time;

  if (G_LIKELY (!pierre_schedule_is_on_clock (root)))
    return pierre_schedule_get_instant (self);

  outer = get_outer_at (root, is_at_present (root) ? PIERRE_THE_PRESENT
                                                   : find_last_change_us (self, changed_us));
  time = pierre_schedule_get_time_at (self, pierre_schedule_from_outer (root, outer));

  return root->stage == PIERRE_STAGE_IDLE
             ? time
             : pierre_time_max (time, pierre_schedule_get_instant (self));
}

/* "Now", for a member of @self that was last changed at @changed_us. */
PierreTime
pierre_schedule_get_now (const PierreSchedule *self, gint64 changed_us)
{
  return get_time_of_call (self, changed_us, counts_from_the_call);
}

/* The same, but a handler gets its due time however late it is. */
PierreTime
pierre_schedule_get_due_time (const PierreSchedule *self, gint64 changed_us)
{
  return get_time_of_call (self, changed_us, is_outside_handlers);
}

PierreTime
pierre_seat_get_now (const PierreSeat *self)
{
  if (self->schedule == NULL || self->paused)
    return pierre_time_negate (self->origin);

  return pierre_time_subtract (pierre_schedule_get_now (self->schedule, self->changed_us),
                               self->origin);
}

double
pierre_seat_get_ms_until (const PierreSeat *self, PierreTime due)
{
  return pierre_time_to_ms (pierre_time_subtract (due, pierre_seat_get_now (self)));
}

/* Changes what the member's own time reads, from here on. */
void
pierre_seat_set_now (PierreSeat *self, PierreTime now)
{
  self->origin = PIERRE_TIME_ZERO;
  self->origin = pierre_time_subtract (pierre_seat_get_now (self), now);
}

/* Whether @self is in an advance that has gone as far as its slack allows. */
static gboolean
is_within_slack (const PierreSeat *self)
{
  const PierreSchedule *root = pierre_schedule_get_root (self->schedule);

  return root->as_root->applied_slack_us > 0 && pierre_seat_is_advancing (self) &&
         pierre_time_equal (pierre_schedule_get_outer_reach (root), root->as_root->outer_end);
}

/* A member that repeats passes over the periods that it has missed up to this time. If it uses any
 * up, it must call pierre_seat_note_present(). */
PierreTime
pierre_seat_get_present (const PierreSeat *self)
{
  if (self->schedule == NULL || self->paused || !pierre_seat_is_on_clock (self) ||
      is_within_slack (self))
    return pierre_seat_get_end (self);

  return pierre_time_subtract (pierre_schedule_get_now (self->schedule, PIERRE_THE_PRESENT),
                               self->origin);
}

/* The frame time, for a member of @self that was last changed at @changed_us. */
PierreTime
pierre_schedule_get_frame_time (const PierreSchedule *self, gint64 changed_us)
{
  const PierreSchedule *root = pierre_schedule_get_root (self);
  PierreTime time;

  if (root->as_root->driver != NULL && root->as_root->driver->get_partial_step != NULL)
    time = pierre_time_add (pierre_schedule_get_instant (root),
                            root->as_root->driver->get_partial_step (root->as_root->loop));
  else if (root->as_root->frame_us != 0 && root->stage == PIERRE_STAGE_IDLE)
    time = pierre_schedule_from_outer (
        root,
        get_outer_at (root, find_last_change_us (self, MAX (changed_us, root->as_root->frame_us))));
  else
    return pierre_schedule_get_now (self, changed_us);

  return pierre_schedule_get_time_at (self, time);
}

PierreTime
pierre_seat_get_frame_time (const PierreSeat *self)
{
  if (self->schedule == NULL || self->paused)
    return pierre_time_negate (self->origin);

  return pierre_time_subtract (pierre_schedule_get_frame_time (self->schedule, self->changed_us),
                               self->origin);
}

/* Notes the date of a change in the seat, and in every timeline above it. To pause, scale or move a
 * timeline changes the time of all that is in it, so such a call must not count from before a
 * change to any of them. */
static void
record_change (PierreSeat *self, gint64 boot_us)
{
  if (self->inner != NULL)
    self->inner->changed_us = boot_us;

  for (; self != NULL; self = self->schedule != NULL ? self->schedule->owner : NULL)
    self->changed_us = MAX (self->changed_us, boot_us);
}

/* Keeps later calls from counting from before the real clock's present. */
void
pierre_seat_note_present (PierreSeat *self)
{
  const PierreSchedule *root = pierre_seat_get_top (self)->inner;

  record_change (
      self, pierre_clock_read_us (root != NULL ? root->as_root->context : NULL, PIERRE_CLOCK_BOOT));
}

static gboolean
is_change_at_present (const PierreSeat *top)
{
  const PierreSchedule *root;

  if (!top->left_clock)
    return top->inner != NULL && pierre_schedule_is_on_clock (top->inner) &&
           counts_from_the_call (top->inner);

  /* A member that was taken off the real clock may be put back by a late handler, so its changes
   * need a date too. */
  root = g_private_get (&pierre_running_root);

  return root == NULL || counts_from_the_call (root);
}

/* Keeps later calls from counting from before this one. pierre_seat_replan() does that too. */
void
pierre_seat_note_change (PierreSeat *self)
{
  PierreSchedule *schedule = self->schedule != NULL ? self->schedule : self->inner;
  gint64 last_us = find_last_change_us (schedule, self->changed_us);

  if (last_us == PIERRE_THE_PRESENT || is_change_at_present (pierre_seat_get_top (self)))
    pierre_seat_note_present (self);
  else
    record_change (self, last_us);
}

/* The dates of earlier changes no longer fit the new origin, so the present stands in for them. */
void
pierre_schedule_set_boot_origin (PierreSchedule *self, gint64 boot_origin_us)
{
  pierre_schedule_edit_root (self)->boot_origin_us = boot_origin_us;
  pierre_seat_note_present (self->owner);
}

void
pierre_schedule_set_driver (PierreSchedule *self, const PierreDriver *driver, gpointer loop)
{
  PierreRoot *root = pierre_schedule_edit_root (self);
  PierreTime passed =
      pierre_time_subtract (pierre_schedule_get_outer_instant (self), self->outer_base);

  root->driver = driver;
  root->loop = loop;
  root->context = NULL;
  self->outer_base = pierre_time_subtract (pierre_schedule_get_outer_instant (self), passed);
}

/* For a root on the clock: the outer time that a new rate counts from, like any other change. */
static PierreTime
date_new_rate (PierreSchedule *self)
{
  PierreTime outer;

  /* Note the present now: once the rate has changed, the instant no longer tells how late this
   * handler is. */
  if (counts_from_the_call (self))
    {
      outer = pierre_schedule_get_outer_instant (self);
      pierre_seat_note_present (self->owner);
      return outer;
    }

  outer = pierre_time_max (get_outer_at (self, self->owner->changed_us),
                           pierre_schedule_to_outer (self, self->instant));

  /* At a tiny rate, rounding can put the instant far beyond the clock. */
  return pierre_time_min (outer, pierre_schedule_get_outer_instant (self));
}

/* In the middle of an advance, the rest of it passes at the new rate. */
void
pierre_schedule_set_rate (PierreSchedule *self, double rate)
{
  gboolean on_clock = pierre_schedule_is_on_clock (self);

  if (pierre_schedule_knows_end (self) && !on_clock)
    {
      self->outer_base = pierre_schedule_to_outer (self, self->instant);
      self->base = self->instant;
    }
  else
    {
      PierreTime outer = on_clock ? date_new_rate (self) : pierre_seat_get_now (self->owner);

      self->base = pierre_schedule_from_outer (self, outer);
      self->outer_base = outer;
    }

  self->rate = rate;

  if (pierre_schedule_knows_end (self))
    pierre_schedule_edit_root (self)->end =
        pierre_schedule_from_outer (self, self->as_root->outer_end);
}

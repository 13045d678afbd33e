/* SPDX-License-Identifier: MIT */

#include "pierre-delay-private.h"

#include "schedule/pierre-member-private.h"

struct _PierreDelay
{
  PierreMember parent_instance;

  PierreTime deadline;
  PierreWait *wait; /* for as long as this is on its timeline */
};

G_DEFINE_FINAL_TYPE (PierreDelay, pierre_delay, PIERRE_TYPE_MEMBER)

static void
forget (gpointer self, PierreWait *wait)
{
  g_clear_object (&PIERRE_DELAY (self)->wait);
  pierre_member_cancel_quietly (self);
}

static gboolean
is_hopeless (gpointer self)
{
  return pierre_seat_is_cut_off (pierre_member_get_seat (self));
}

static void
pierre_delay_plan (const PierreMember *member, PierrePlan *plan)
{
  plan->timed = TRUE;
  plan->due = ((const PierreDelay *) member)->deadline;
}

static void
pierre_delay_describe (PierreMember *member, PierreDescription *description)
{
  description->due_ms =
      pierre_seat_get_ms_until (pierre_member_get_seat (member), PIERRE_DELAY (member)->deadline);
}

static void
pierre_delay_visit (PierreMember *member)
{
  PierreDelay *self = (PierreDelay *) member;
  PierreSeat *seat = pierre_member_get_seat (member);
  PierreWait *wait;

  if (!pierre_time_is_reached_by (self->deadline, pierre_seat_get_instant (seat)))
    return;

  wait = g_steal_pointer (&self->wait);
  pierre_wait_release (wait);
  pierre_seat_note_emit (seat);
  pierre_member_cancel_quietly (member);
  pierre_wait_end (wait);
}

static void
pierre_delay_handle_event (PierreMember *member, guint event)
{
  PierreDelay *self = (PierreDelay *) member;

  if (event == PIERRE_EVENT_CANCEL && self->wait != NULL)
    pierre_wait_end_from_idle (g_steal_pointer (&self->wait), PIERRE_WAIT_CANCELLED);
}

static void
pierre_delay_class_init (PierreDelayClass *klass)
{
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  member_class->plan = pierre_delay_plan;
  member_class->describe = pierre_delay_describe;
  member_class->visit = pierre_delay_visit;
  member_class->handle_event = pierre_delay_handle_event;
}

static void
pierre_delay_init (PierreDelay *self)
{
}

/* Takes over the reference to @wait. */
PierreDelay *
pierre_delay_new (double ms, PierreWait *wait)
{
  PierreDelay *self = g_object_new (PIERRE_TYPE_DELAY, NULL);

  self->deadline = pierre_time_from_ms (ms);
  self->wait = wait;

  return self;
}

/* To be called once its timeline has taken it, or turned it away. */
void
pierre_delay_begin (PierreDelay *self)
{
  static const PierreWaitHolder funcs = { forget, is_hopeless };

  if (pierre_seat_is_on_timeline (pierre_member_get_seat (self)))
    pierre_wait_begin (self->wait, &funcs, self);
  else
    pierre_delay_handle_event (PIERRE_MEMBER (self), PIERRE_EVENT_CANCEL);
}

/* SPDX-License-Identifier: MIT */

/* What the other folders may ask of a seat, and the few things that they may tell it. */

#include "pierre-engine-private.h"

gboolean
pierre_seat_is_paused (const PierreSeat *self)
{
  return self->paused;
}

gboolean
pierre_seat_is_on_timeline (const PierreSeat *self)
{
  return self->schedule != NULL;
}

gboolean
pierre_seat_is_under_pause (const PierreSeat *self)
{
  while (!self->paused && self->schedule != NULL)
    self = self->schedule->owner;

  return self->paused;
}

double
pierre_seat_get_rate (const PierreSeat *self)
{
  double rate = self->inner != NULL ? self->inner->rate : !self->paused;

  for (; self->schedule != NULL; self = self->schedule->owner)
    rate *= self->schedule->rate;

  return rate;
}

gboolean
pierre_seat_has_real_time (const PierreSeat *self)
{
  const PierreSchedule *root = pierre_seat_get_top (self)->inner;

  return root != NULL && pierre_schedule_has_real_time (root);
}

gboolean
pierre_seat_is_on_clock (const PierreSeat *self)
{
  const PierreSeat *top = pierre_seat_get_top (self);

  return pierre_seat_has_real_time (top) ? pierre_schedule_is_on_clock (top->inner)
                                         : top->left_clock;
}

gboolean
pierre_seat_is_advancing (const PierreSeat *self)
{
  const PierreSchedule *top = NULL;

  for (; self->schedule != NULL && !self->paused; self = top->owner)
    top = self->schedule;

  return top != NULL && !self->paused && pierre_schedule_is_running (top);
}

gboolean
pierre_seat_is_tree_running (const PierreSeat *self)
{
  const PierreSchedule *root = pierre_seat_get_top (self)->inner;

  return root != NULL && pierre_schedule_is_running (root);
}

gboolean
pierre_seat_is_interrupted (const PierreSeat *self)
{
  return self->schedule != NULL && self->schedule->visited == self &&
         !pierre_seat_is_advancing (self);
}

gboolean
pierre_seat_is_cut_off (const PierreSeat *self)
{
  return pierre_seat_get_top (self)->cut_off;
}

/* Its type and its name, for a person. */
char *
pierre_seat_dup_label (const PierreSeat *self)
{
  const char *type = pierre_seat_get_class (self)->kind != NULL
                         ? G_OBJECT_TYPE_NAME (pierre_seat_get_member (self))
                         : "A wait";

  return self->name != NULL ? g_strdup_printf ("%s “%s”", type, self->name) : g_strdup (type);
}

/* For a timeline that has been given a source, and so can be no group. The caller holds it. */
void
pierre_schedule_expect_time (PierreSchedule *self)
{
  G_GNUC_UNUSED g_autoptr (PierreMember) released = pierre_seat_release (self->owner);

  self->owner->cut_off = FALSE;
}

/* Tells that the app is about to hear from the member, and so may have something new to draw. */
void
pierre_seat_note_emit (PierreSeat *self)
{
  if (self->schedule != NULL)
    pierre_schedule_edit_root (pierre_schedule_get_root (self->schedule))->emitted = TRUE;
}

/* The same, for an emit that counts towards the limit of the tick. */
void
pierre_seat_count_emit (PierreSeat *self)
{
  self->emits++;
  pierre_seat_note_emit (self);
}

guint
pierre_seat_get_emits (const PierreSeat *self)
{
  return self->emits;
}

/* Whether one of its handlers may be running, so that it must not be ticked or visited. */
gboolean
pierre_seat_is_in_handler (const PierreSeat *self)
{
  return self->in_handler;
}

/* For a member that runs a handler outside a tick or a visit. */
void
pierre_seat_set_in_handler (PierreSeat *self, gboolean in_handler)
{
  self->in_handler = in_handler;
}

/* Whether its next tick is the rest of the advance that it was saved in. */
gboolean
pierre_seat_is_in_saved_advance (const PierreSeat *self)
{
  return self->in_saved_advance;
}

gboolean
pierre_schedule_must_find_bindings (const PierreSchedule *self)
{
  return self->binding_seekers != NULL;
}

gboolean
pierre_schedule_is_in_handler (const PierreSchedule *self)
{
  return self->owner->in_handler;
}

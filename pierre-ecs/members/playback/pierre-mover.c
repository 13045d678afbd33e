/* SPDX-License-Identifier: MIT */

/* What tweens and springs share. Each may move one property, and only while it is on a timeline. */

#include "pierre-mover-private.h"

/* The class handler of "notify". is_frame_heard() in pierre-player-show.c explains the probe that
 * it answers. */
static void
on_notify (PierrePlayback *playback, GParamSpec *pspec)
{
  PierrePlayer *self = pierre_playback_get_player (playback);

  if (self->listeners == PIERRE_LISTENERS_PROBED)
    g_signal_stop_emission (playback, pierre_playback_notify_signal,
                            g_param_spec_get_name_quark (pspec));

  self->listeners = PIERRE_LISTENERS_UNKNOWN;
}

void
pierre_mover_class_init (gpointer klass)
{
  g_signal_override_class_handler ("notify", G_TYPE_FROM_CLASS (klass), G_CALLBACK (on_notify));
}

void
pierre_mover_init (PierrePlayer *self, const PierreOutput *output, PierreTarget *target)
{
  self->output = output;
  self->target = target;
  self->listeners = PIERRE_LISTENERS_NONE;
}

/* It takes the property over when it joins a timeline. */
void
pierre_mover_bind (PierrePlayer *self, PierreProperty *property, const PierreTargetFuncs *funcs)
{
  pierre_member_set_lifetime_owner ((PierreMember *) self->playback, property->object);
  pierre_target_bind (self->target, property, self, funcs);
}

void
pierre_mover_order (PierrePlayback *playback, gboolean is_seek)
{
  const PierrePlayer *self = pierre_playback_get_player (playback);
  PierreTarget *target = self->target;

  if (target->holds && target->property->newest == target)
    return;

  if (target->object != NULL && pierre_seat_is_on_timeline (self->seat))
    pierre_property_catch_up (target->property);

  if (target->object != NULL && pierre_seat_is_on_timeline (self->seat))
    {
      pierre_target_order (target);
      pierre_target_take (target);
    }
}

/* Cancels a playback whose property was taken over. It notifies nothing, since a handler could
 * destroy the timeline of the playback that is taking over. One that a restore has cancelled
 * already is left where the restore put it. */
void
pierre_mover_on_lost (PierreTarget *target, gboolean taken_over)
{
  const PierrePlayer *self = pierre_target_get_player (target);

  if (taken_over &&
      (pierre_seat_is_on_timeline (self->seat) || !pierre_seat_is_cut_off (self->seat)))
    pierre_member_supersede ((PierreMember *) self->playback);
}

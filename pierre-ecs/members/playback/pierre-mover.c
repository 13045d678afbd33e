/* SPDX-License-Identifier: MIT */

/* What tweens and springs share. Each may move one property, and only while it is on a timeline. */

#include "pierre-mover-private.h"

/* Movers come by the thousand, so their players probe for listeners instead of asking. */
static void
on_notify (PierrePlayback *playback, GParamSpec *pspec)
{
  PierrePlayer *self = pierre_playback_get_player (playback);

  if (self->audience == PIERRE_AUDIENCE_PROBED)
    g_signal_stop_emission (playback, pierre_playback_notify_signal,
                            g_param_spec_get_name_quark (pspec));

  self->audience = PIERRE_AUDIENCE_UNKNOWN;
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
  self->audience = PIERRE_AUDIENCE_NONE;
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

/* It goes quietly, since a handler could destroy the timeline of its successor. One that a restore has
 * cancelled already must stay where it has been put. */
void
pierre_mover_on_lost (PierreTarget *target, gboolean taken_over)
{
  const PierrePlayer *self = pierre_target_get_player (target);

  if (taken_over &&
      (pierre_seat_is_on_timeline (self->seat) || !pierre_seat_is_cut_off (self->seat)))
    pierre_member_supersede ((PierreMember *) self->playback);
}

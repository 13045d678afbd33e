/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-player-private.h"

void pierre_mover_class_init (gpointer klass);
void pierre_mover_init (PierrePlayer *self, const PierreOutput *output, PierreTarget *target);
void pierre_mover_bind (PierrePlayer *self,
                        PierreProperty *property,
                        const PierreTargetFuncs *funcs);

/* For the functions of its output, and of its target. */
void pierre_mover_order (PierrePlayback *playback, gboolean is_seek);
void pierre_mover_on_lost (PierreTarget *target, gboolean taken_over);

/* Returns whether the tween or spring is to set its property now. @why is the reason for showing
 * it. If it has @moved, it writes over whatever else has set the property meanwhile. */
static inline gboolean
pierre_mover_prepare (PierreTarget *target, PierreShow why, gboolean moved)
{
  /* In a frame that nobody listens to, no handler can have taken it off its timeline. */
  if (G_UNLIKELY (why != PIERRE_SHOW_UNHEARD_FRAME))
    {
      if (target->object == NULL ||
          !pierre_seat_is_on_timeline (pierre_target_get_player (target)->seat))
        return FALSE;

      if (why == PIERRE_SHOW_RESTORE)
        pierre_target_take (target);
    }

  if (moved || why == PIERRE_SHOW_END)
    target->value = NAN;

  return target->holds;
}

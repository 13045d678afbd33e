/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-playback.h"

G_BEGIN_DECLS

/* The fraction of the duration that frame-position-ms stands at. */
double pierre_playback_get_frame_fraction (PierrePlayback *self);

/* Sets what to call ahead of the handlers of "ended". Unlike them, it may miss the end of a lap. */
void pierre_playback_set_end_func (PierrePlayback *self,
                                   void (*func) (gpointer data),
                                   gpointer data);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-tween.h"

/* The fraction of the duration that frame-position-ms stands at. */
double pierre_playback_get_frame_fraction (PierrePlayback *self);

/* Sets what to call ahead of the handlers of "ended". Unlike them, it may miss the end of a lap. */
void pierre_playback_set_end_func (PierrePlayback *self,
                                   void (*func) (gpointer data),
                                   gpointer data);

/* pierre-easing.c */

#define PIERRE_LAST_EASING PIERRE_EASING_IN_OUT_BOUNCE

double pierre_easing_interpolate (PierreEasing easing, double from, double to, double fraction);

/* pierre-animation.c */

PierreTween *pierre_animation_new (GObject *object,
                                   const char *property,
                                   double value_to,
                                   double duration_ms,
                                   const char *function);

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-gtk-animation-frame-tick-source.h"
#include "pierre-gtk-watch-private.h"

PierreGtkWatch *pierre_gtk_animation_frame_tick_source_get_watch (
    PierreGtkAnimationFrameTickSource *self);

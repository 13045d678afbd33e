/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-playback.h"

G_BEGIN_DECLS

/* The fraction of the duration that frame-position-ms stands at. */
double pierre_playback_get_frame_fraction (PierrePlayback *self);

G_END_DECLS

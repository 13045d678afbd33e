/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

void meteors_play_headless (guint32 seed, guint seconds);

G_END_DECLS

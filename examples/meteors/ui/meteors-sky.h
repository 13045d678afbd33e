/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void meteors_snapshot_sky (GtkSnapshot *snapshot, double time_ms);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-gtk-watch-private.h"

/* The two ways in which the timeline of a loop ends with a widget. Either makes it hold the watch. */

/* As by pierre_gtk_cancel_with_widget(), each time. It admits no member while the widget has ended. */
void pierre_gtk_end_timeline_at_once (PierreTimeline *timeline, PierreGtkWatch *watch);

/* At each idle that finds the widget ended. */
void pierre_gtk_end_timeline_when_idle (PierreTimeline *timeline, PierreGtkWatch *watch);

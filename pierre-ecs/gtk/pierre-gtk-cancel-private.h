/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-gtk-watch-private.h"

/* Two ways for the timeline of a loop to end with a widget. With either, the timeline holds a
 * reference to the watch. */

/* Cancels its members as pierre_gtk_cancel_with_widget() would, every time that the widget ends.
 * Until the widget is in a living window again, it refuses new members. */
void pierre_gtk_end_timeline_at_once (PierreTimeline *timeline, PierreGtkWatch *watch);

/* Cancels its members at each idle at which the widget has ended. */
void pierre_gtk_end_timeline_when_idle (PierreTimeline *timeline, PierreGtkWatch *watch);

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* What shows the timeline of a real-time loop on a display. The loop then shows its members in the
 * display's frames, and does not poll for them. */
typedef struct _PierreView PierreView;
struct _PierreView
{
  /* The view writes these. Neither function may run a handler of the app's. */
  void (*ask_for_frames) (PierreView *self, gboolean wanted);
  void (*redraw) (PierreView *self);
  gboolean visible;
  gboolean animations_off;

  /* The loop writes the rest. The times are in its real time. */
  gboolean has_asked;
  gint64 last_frame_us; /* or when it asked, if that was later */
  gint64 lead_us;       /* the most that the frames since then were dated ahead of the clock */
  gint64 next_skip_us;
};

void pierre_view_want_frames (PierreView *self, gboolean wanted, gint64 now_us);
gint64 pierre_view_take_frame (PierreView *self, gint64 frame_us, gint64 now_us);
gboolean pierre_view_expects_frame (const PierreView *self, gint64 now_us);
gint64 pierre_view_get_poll_us (const PierreView *self, gint64 next_poll_us);
gint64 pierre_view_get_skip_us (const PierreView *self);
void pierre_view_count_skip (PierreView *self, gint64 now_us);

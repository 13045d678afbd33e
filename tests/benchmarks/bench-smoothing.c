/* SPDX-License-Identifier: MIT */

/* The share of frames with an irregular step count. The tests assert the same targets. */

#include "bench.h"
#include "smoothing.h"

/* A negative limit asks only that smoothing does no harm. */
static void
report_share (const char *what, GArray *deltas, double limit)
{
  double plain = 100 * measure_irregular_share (deltas, FALSE);
  double smoothed = 100 * measure_irregular_share (deltas, TRUE);
  g_autofree char *target = limit < 0 ? g_strdup ("no worse") : g_strdup_printf ("≤ %g%%", limit);

  report (target, smoothed <= (limit < 0 ? plain : limit),
          "Irregular frames, %s | without smoothing: %.2f%% | %.2f%%", what, plain, smoothed);
  g_array_unref (deltas);
}

int
main (void)
{
  report_share ("X11 wall-clock trace", read_trace ("x11-wall-clock"), 0);
  report_share ("60 Hz ± 2 ms", make_deltas (60, 2, FALSE, 0), 0);
  report_share ("60 Hz in whole ms", make_deltas (60, 0, TRUE, 0), 0);
  report_share ("120 Hz ± 1 ms", make_deltas (120, 1, FALSE, 0), 0);
  report_share ("59.94 Hz ± 1 ms", make_deltas (59.94, 1, FALSE, 0), 0.11);
  report_share ("Wayland 40 Hz trace", read_trace ("wayland-40hz-frame-time"), -1);
  report_share ("Wayland 58 Hz trace", read_trace ("wayland-58hz-frame-time"), -1);
  report_share ("144 Hz ± 1 ms", make_deltas (144, 1, FALSE, 0), -1);

  return 0;
}

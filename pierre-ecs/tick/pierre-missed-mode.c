/* SPDX-License-Identifier: MIT */

#include "pierre-missed-mode-private.h"

G_DEFINE_ENUM_TYPE (PierreMissedMode,
                    pierre_missed_mode,
                    G_DEFINE_ENUM_VALUE (PIERRE_MISSED_MODE_CATCH_UP, "catch-up"),
                    G_DEFINE_ENUM_VALUE (PIERRE_MISSED_MODE_SKIP, "skip"),
                    G_DEFINE_ENUM_VALUE (PIERRE_MISSED_MODE_DELAY, "delay"),
                    G_DEFINE_ENUM_VALUE (PIERRE_MISSED_MODE_AUTO, "auto"))

/* After a tick or an emit that came @late, how much longer than @interval the next must wait,
 * counting from when the late one was due. The interval is positive. Here AUTO skips. */
PierreTime
pierre_missed_mode_get_dropped (PierreMissedMode mode, PierreTime late, PierreTime interval)
{
  PierreTime off_grid = late;

  if (mode == PIERRE_MISSED_MODE_CATCH_UP)
    return PIERRE_TIME_ZERO;

  if (mode == PIERRE_MISSED_MODE_DELAY &&
      !pierre_time_is_reached_by (pierre_time_add (late, late), interval))
    return late;

  pierre_time_take_periods (&off_grid, interval);

  return pierre_time_subtract (late, off_grid);
}

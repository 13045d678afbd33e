/* SPDX-License-Identifier: MIT */

#include "pierre-check-private.h"

#include <math.h>

#include "tick/pierre-tick-info.h"

gboolean
pierre_check_range (const char *function, const char *name, double value, double min, double max)
{
  if (value >= min && value <= max)
    return TRUE;

  g_critical ("%s: %s is %.16g, but must be from %.16g to %.16g", function, name, value, min, max);
  return FALSE;
}

/* Returns whether to act on the delta, which it limits to the maximum. */
gboolean
pierre_check_delta (const char *function, const char *name, double *delta_ms)
{
  if (G_UNLIKELY (!isfinite (*delta_ms)))
    {
      g_critical ("%s: ignoring a %s of %g, which is not finite", function, name, *delta_ms);
      return FALSE;
    }

  *delta_ms = MIN (*delta_ms, PIERRE_MAX_DURATION_MS);

  /* Clocks do step back, so a negative delta is no mistake of the caller's. */
  return *delta_ms >= 0;
}

gboolean
pierre_refuse_reentry (const char *function)
{
  g_critical ("%s: cannot tick or advance an object from one of its own handlers", function);
  return FALSE;
}

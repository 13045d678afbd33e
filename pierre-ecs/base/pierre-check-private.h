/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>
#include <math.h>

#include "pierre-time.h"

/* For a function that the GTK library needs from the core. No installed header declares it, and
 * any release may change it: the two libraries are built and shipped together. */
#define PIERRE_INTERNAL PIERRE_AVAILABLE_IN_ALL

#define PIERRE_PARAM_READABLE (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)
#define PIERRE_PARAM_READWRITE (PIERRE_PARAM_READABLE | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY)
#define PIERRE_PARAM_CONSTRUCT_ONLY (PIERRE_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY)

/* Guards on what callers pass in. Unlike g_return_if_fail() they print the value, and
 * G_DISABLE_CHECKS leaves them in: a NaN from a script must never reach the arithmetic. */

#define PIERRE_CHECK_RANGE(value, min, max) pierre_check_range (G_STRFUNC, #value, value, min, max)
#define PIERRE_CHECK_DELTA(delta) pierre_check_delta (G_STRFUNC, #delta, &(delta))
#define PIERRE_CHECK_NOT_TICKING(ticking) \
  (G_LIKELY (!(ticking)) || pierre_refuse_reentry (G_STRFUNC))

PIERRE_INTERNAL
gboolean pierre_refuse_range (const char *log_domain,
                              const char *function,
                              const char *name,
                              double value,
                              double min,
                              double max);
gboolean pierre_refuse_delta (const char *function, const char *name, double delta_ms);
gboolean pierre_refuse_reentry (const char *function);
gboolean pierre_check_main_thread (const char *function);

/* It is inline so that each library logs under its own domain. */
static inline gboolean
pierre_check_range (const char *function, const char *name, double value, double min, double max)
{
  return (value >= min && value <= max) ||
         pierre_refuse_range (G_LOG_DOMAIN, function, name, value, min, max);
}

/* Returns whether to act on the delta, which it limits to the maximum. */
static inline gboolean
pierre_check_delta (const char *function, const char *name, double *delta_ms)
{
  if (G_UNLIKELY (!isfinite (*delta_ms)))
    return pierre_refuse_delta (function, name, *delta_ms);

  *delta_ms = MIN (*delta_ms, PIERRE_MAX_DURATION_MS);

  /* Clocks do step back, so a negative delta is no mistake of the caller's. */
  return *delta_ms >= 0;
}

/* SPDX-License-Identifier: MIT */

#define _POSIX_C_SOURCE 200809L /* NOLINT: it is reserved for this use */

#include "pierre-profiler-private.h"

#include <sysprof-capture.h>

int pierre_profiler_is_off;

gint64
pierre_profiler_read_clock (void)
{
  if (sysprof_collector_is_active ())
    return SYSPROF_CAPTURE_CURRENT_TIME;

  /* Sysprof collects marks only from a program that it started, so the answer will not change. */
  g_atomic_int_set (&pierre_profiler_is_off, TRUE);

  return 0;
}

void
pierre_profiler_add_mark (gint64 began, const char *what, const char *name)
{
  sysprof_collector_mark (began, SYSPROF_CAPTURE_CURRENT_TIME - began, "Pierre", what, name);
}

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* Marks a stretch of work in a Sysprof recording:
 *
 *   gint64 began = pierre_profiler_begin ();
 *   ...
 *   pierre_profiler_end (began, "system", name);
 *
 * The first returns 0 when nobody records, and the second then does nothing. The name may be NULL.
 * Without the sysprof build option, both compile to nothing. */

#ifdef HAVE_SYSPROF

/* Set, atomically, once the process is known not to be recorded. */
G_GNUC_INTERNAL extern int pierre_profiler_is_off;

gint64 pierre_profiler_read_clock (void);
void pierre_profiler_add_mark (gint64 began, const char *what, const char *name);

#endif

static inline gint64
pierre_profiler_begin (void)
{
#ifdef HAVE_SYSPROF
  if (G_UNLIKELY (!g_atomic_int_get (&pierre_profiler_is_off)))
    return pierre_profiler_read_clock ();
#endif

  return 0;
}

static inline void
pierre_profiler_end (gint64 began, const char *what, const char *name)
{
#ifdef HAVE_SYSPROF
  if (G_UNLIKELY (began != 0))
    pierre_profiler_add_mark (began, what, name);
#endif
}

/* SPDX-License-Identifier: MIT */

#include "pierre-timeout-private.h"

#include "pierre-clock-private.h"

GSource *
pierre_timeout_add (GMainContext *context,
                    gint64 at_us,
                    GSourceFunc func,
                    gpointer data,
                    GDestroyNotify notify)
{
  gint64 wait_us = at_us - pierre_clock_read_us (NULL, PIERRE_CLOCK_GLIB);
  guint wait_ms = (guint) CLAMP ((wait_us + 999) / 1000, 0, G_MAXUINT);
  GSource *timeout;

  if (context == g_main_context_default ())
    {
      guint id = g_timeout_add_full (G_PRIORITY_DEFAULT, wait_ms, func, data, notify);

      timeout = g_source_ref (g_main_context_find_source_by_id (context, id));
    }
  else
    {
      timeout = g_timeout_source_new (wait_ms);
      g_source_set_callback (timeout, func, data, notify);
      g_source_attach (timeout, context);
    }

  /* An interval is in whole milliseconds, but from 2.82 on GLib can sleep by the microsecond. This
   * call costs the main loop one turn that does not sleep. */
  g_source_set_ready_time (timeout, at_us);
  g_source_set_static_name (timeout, "[pierre] timeout");

  return timeout;
}

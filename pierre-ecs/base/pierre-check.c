/* SPDX-License-Identifier: MIT */

#include "pierre-check-private.h"

gboolean
pierre_refuse_range (const char *log_domain,
                     const char *function,
                     const char *name,
                     double value,
                     double min,
                     double max)
{
  g_log (log_domain, G_LOG_LEVEL_CRITICAL, "%s: %s is %.16g, but must be from %.16g to %.16g",
         function, name, value, min, max);
  return FALSE;
}

gboolean
pierre_refuse_delta (const char *function, const char *name, double delta_ms)
{
  g_critical ("%s: ignoring a %s of %g, which is not finite", function, name, delta_ms);
  return FALSE;
}

gboolean
pierre_refuse_reentry (const char *function)
{
  g_critical ("%s: cannot tick or advance an object from one of its own handlers", function);
  return FALSE;
}

/* Whether the global default main context is this thread's, or nobody's. */
gboolean
pierre_check_main_thread (const char *function)
{
  if (!g_main_context_acquire (NULL))
    {
      g_critical ("%s: another thread runs the global default main context; make the call there, "
                  "as with g_idle_add()",
                  function);
      return FALSE;
    }

  g_main_context_release (NULL);

  return TRUE;
}

/* SPDX-License-Identifier: MIT */

#include "pierre-real-time-loop-private.h"

#include "timeline/pierre-timeline-private.h"

static void
end_loop (gpointer loop)
{
  pierre_tick_source_stop (loop);
  g_object_unref (loop);
}

/**
 * pierre_real_time_group:
 *
 * Makes a timeline on the real clock that is running already. It is the short way to do what
 * `g_timeout_add()` does.
 *
 * ```python
 * def on_timeout(_):
 *     print("Giving up")
 *     timers.cancel()
 *
 * timers = Pierre.real_time_group()
 * timers.every(5000).connect("emit", lambda _: status.refresh())
 * timers.after(60_000).connect("timeout", on_timeout)
 * ```
 *
 * [method@Member.cancel] ends all its members, and the group with them: what is added afterwards
 * does not run. For timers that are to end with a window or another widget, use that widget's own
 * timeline, from `PierreGtk.get_timeline()`.
 *
 * You need not hold the group. It works for as long as anything in it is pending, or you hold it or
 * anything in it. A member is pending until it has finished, and a [class@TimerSet] while it has a
 * timer. But hold the group itself from the start if you bind to it, connect to it, or look up or
 * save members that have finished. In a script, a handler that refers to the group holds it too.
 *
 * Each group is on a [class@RealTimeLoop] of its own, so a main loop that is nested in one of its
 * handlers holds up no other. For a slack or a save, make a loop yourself.
 *
 * It runs on the global default main context, and is for the thread that runs that context. While
 * another thread does, making a group or adding to one is refused, with a critical.
 *
 * Returns: (transfer full): the new group
 *
 * Since: 1.2
 */
PierreTimeline *
pierre_real_time_group (void)
{
  PierreRealTimeLoop *loop;
  PierreTimeline *group;

  if (!pierre_check_main_thread (G_STRFUNC))
    return NULL;

  loop = pierre_real_time_loop_new_running (NULL);
  group = pierre_timeline_new (NULL);
  g_object_set_data_full (G_OBJECT (group), "pierre-loop", loop, end_loop);

  pierre_schedule_free_when_unused (pierre_timeline_get_schedule (group));
  pierre_timeline_add (pierre_real_time_loop_get_timeline (loop), PIERRE_MEMBER (group));

  return group;
}

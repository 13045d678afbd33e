/* SPDX-License-Identifier: MIT */

#include "pierre-real-time-loop.h"

#include "tick/pierre-tick-source-private.h"
#include "timeline/pierre-timeline-private.h"

static PierreRealTimeLoop *
get_shared_loop (void)
{
  static PierreRealTimeLoop *loop;
  static PierreSourceNeed need;

  if (loop == NULL)
    {
      loop = pierre_real_time_loop_new ();
      pierre_tick_source_set_need (PIERRE_TICK_SOURCE (loop), &need, PIERRE_SOURCE_NEEDED_NOW,
                                   g_main_context_default ());
    }

  return loop;
}

/**
 * pierre_real_time_group:
 *
 * Makes a timeline on the real clock that is running already. It is the short way to do what
 * `g_timeout_add()` does.
 *
 * ```python
 * timers = Pierre.real_time_group()
 * timers.every(5000).connect("emit", lambda _: status.refresh())
 * window.connect("destroy", lambda _: timers.cancel())
 * ```
 *
 * It is a group on a [class@RealTimeLoop] that the library keeps running on the global default main
 * context. Call this, and use the group, only from the thread that runs that context. The whole
 * process shares the loop, so leave it as it is. For a slack or a save, make a loop of your own.
 *
 * You need not hold the group. It lasts until all the members in it and in its own groups have
 * finished, and for as long as you hold one that has no name, to restart it. Holding an empty group
 * inside it does not keep it. A [class@TimerSet] in it, or a [property@Member:member-name] of its
 * own, keeps it until it is cancelled.
 *
 * [method@Member.cancel] ends all its members, and the group with them: what is added afterwards
 * does not run.
 *
 * Returns: (transfer full): the new group
 *
 * Since: 1.2
 */
PierreTimeline *
pierre_real_time_group (void)
{
  PierreTimeline *group = pierre_timeline_new (NULL);

  pierre_schedule_make_transient (pierre_timeline_get_schedule (group));
  pierre_timeline_add (pierre_real_time_loop_get_timeline (get_shared_loop ()),
                       PIERRE_MEMBER (group));

  return group;
}

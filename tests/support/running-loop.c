/* SPDX-License-Identifier: MIT */

#include "running-loop.h"

PierreTickSource *loop;
PierreTimeline *timeline;
double started_ms;

/* To the 10 ms before, which leaves out the lateness of the wake-up. */
void
note_time (const char *name)
{
  note ("%s%g", name, floor ((fake_clock_get_ms () - started_ms) / 10) * 10);
}

gpointer
noted (gpointer member, const char *name)
{
  on (member, PIERRE_IS_TIMER (member) ? "timeout" : "emit", note_time, (gpointer) name);

  return member;
}

/* Leaves out the wake-up that ends the run. */
guint
count_wake_ups (guint ms)
{
  guint before = fake_clock_get_wake_ups ();

  run_for (ms);

  return fake_clock_get_wake_ups () - before - 1;
}

void
align_with_slack (guint slack_ms)
{
  fake_clock_align_boot (slack_ms);
  started_ms = fake_clock_get_ms ();
  g_object_set (loop, "slack-ms", (double) slack_ms, NULL);
}

gpointer
added (gpointer member)
{
  pierre_timeline_add (timeline, member);
  g_object_unref (member);

  return member;
}

void
note_late (PierreTimer *timer)
{
  note ("late%.0f", pierre_timer_get_late_ms (timer));
}

void
note_times_finished (PierreTimer *timer)
{
  note ("x%u", pierre_timer_get_times_finished (timer));
}

void
run_with_loop (gconstpointer test)
{
  loop = PIERRE_TICK_SOURCE (pierre_real_time_loop_new ());
  timeline = pierre_real_time_loop_get_timeline (PIERRE_REAL_TIME_LOOP (loop));
  started_ms = fake_clock_get_ms ();
  pierre_tick_source_start (loop);

  ((GTestFunc) test) ();

  pierre_tick_source_stop (loop);
  g_assert_false (has_timeout (NULL));
  g_assert_finalize_object (loop);
}

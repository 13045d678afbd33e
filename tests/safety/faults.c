/* SPDX-License-Identifier: MIT */

/* Commits one fault on purpose, to show that the sanitizers are set up to fail on it. */

#include <pierre-ecs/pierre-ecs.h>

static gpointer
set_often (gpointer timer)
{
  for (guint i = 0; i < 1000; i++)
    pierre_timer_set_remaining_ms (timer, i);

  return NULL;
}

static void
race (void)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (1, PIERRE_TIMER_MODE_ONCE);
  GThread *thread = g_thread_new ("rival", set_often, timer);

  set_often (timer);
  g_thread_join (thread);
}

/* Several, since a stale pointer on the stack may hide the last. */
static void
leak (void)
{
  for (guint i = 0; i < 10; i++)
    pierre_timeline_every (pierre_timeline_new (NULL), 1);
}

int
main (int argc, char **argv)
{
  if (g_strcmp0 (argv[1], "leak") == 0)
    leak ();
  else if (g_strcmp0 (argv[1], "race") == 0)
    race ();
  else
    g_print ("%d\n", G_MAXINT - 1 + argc);

  return 0;
}

/* SPDX-License-Identifier: MIT */

#include "member-tree.h"

PierreTimeline *root;

static void
run_with_root (gconstpointer test)
{
  root = pierre_timeline_new (NULL);
  ((GTestFunc) test) ();
  assert_notes ("");

  if (root != NULL)
    g_assert_finalize_object (g_steal_pointer (&root));
}

void
add_tree_test (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_with_root);
}

void
note_now (const char *name)
{
  note ("%s%g", name, pierre_timeline_get_now_ms (root));
}

gpointer
every (PierreTimeline *timeline, double ms, const char *name)
{
  PierreSpawner *spawner = pierre_timeline_every (timeline, ms);

  on (spawner, "emit", note_now, (gpointer) name);

  return spawner;
}

gpointer
after (PierreTimeline *timeline, double ms, const char *name)
{
  PierreTimer *timer = pierre_timeline_after (timeline, ms);

  on (timer, "timeout", note_now, (gpointer) name);

  return timer;
}

gpointer
add_group (PierreTimeline *timeline, double time_scale)
{
  PierreTimeline *group = pierre_timeline_group (timeline);

  pierre_timeline_set_time_scale (group, time_scale);

  return group;
}

void
assert_after_idle (const char *expected)
{
  assert_notes ("");
  run_idles ();
  assert_notes (expected);
}

void
pause_member (gpointer member)
{
  pierre_member_set_paused (member, TRUE);
}

void
resume_member (gpointer member)
{
  pierre_member_set_paused (member, FALSE);
}

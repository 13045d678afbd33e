/* SPDX-License-Identifier: MIT */

#include "dot-tests.h"

#include "samples.h"

TestDot *dot;

static void
run_with_dot (gconstpointer test)
{
  root = pierre_timeline_new (NULL);
  dot = test_dot_new ();
  ((GTestFunc) test) ();
  assert_notes ("");
  g_assert_finalize_object (root);
  g_assert_finalize_object (dot);
}

void
add_dot_test (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_with_dot);
}

gpointer
spring (const char *property, double to)
{
  return pierre_timeline_spring (root, G_OBJECT (dot), property, to);
}

gpointer
animate (const char *property, double to, double ms)
{
  return pierre_timeline_animate (root, G_OBJECT (dot), property, to, ms);
}

gpointer
insert (gpointer sequence, double start_ms, const char *property, double to, double ms)
{
  pierre_tween_sequence_insert (sequence, start_ms, G_OBJECT (dot), property, to, ms,
                                PIERRE_EASING_LINEAR);

  return sequence;
}

gpointer
play (double start_ms, const char *property, double to, double ms)
{
  return insert (pierre_timeline_sequence (root), start_ms, property, to, ms);
}

void
move_house (void (*build) (void))
{
  g_autoptr (GVariant) state = save_any (root);

  g_object_unref (root);
  g_object_unref (dot);
  root = pierre_timeline_new (NULL);
  dot = test_dot_new ();
  build ();
  g_assert_true (restore_any (root, state, NULL));
}

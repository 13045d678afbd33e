/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Something to move: the doubles "x" and "y", and "level", a whole number from 0 to 10. */
#define TEST_TYPE_DOT (test_dot_get_type ())
G_DECLARE_FINAL_TYPE (TestDot, test_dot, TEST, DOT, GObject)

struct _TestDot
{
  GObject parent_instance;

  double x;
  double y;
  int level;
  guint sets; /* of any of them */
};

TestDot *test_dot_new (void);
GPtrArray *test_dot_new_many (guint count);

G_END_DECLS

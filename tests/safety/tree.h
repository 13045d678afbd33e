/* SPDX-License-Identifier: MIT */

#pragma once

#include "members.h"

G_BEGIN_DECLS

/* One tree of timelines for a test program, and all that a handler can do to it. */

typedef struct
{
  const char *name;
  GType (*get_driver_type) (void); /* a timeline, or the loop that has one */
  guint depth;                     /* how many groups are between the root and the member */
} Place;

/* Returns the innermost timeline, which is called the home. */
PierreTimeline *tree_build (const Place *place);
PierreTimeline *tree_get_home (void);
void tree_drive (void);
void tree_tear_down (void);
void assert_tree_is_gone (void);

/* These end with NULL. The first ignore their argument, and the second take a member. */
extern const Action tree_actions[];
extern const Action move_actions[];

void tick_tree_again (gpointer unused);

G_END_DECLS

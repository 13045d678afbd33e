/* SPDX-License-Identifier: MIT */

#pragma once

#include "dot.h"
#include "member-tree.h"

G_BEGIN_DECLS

/* Each test gets a root, and a dot at (0, 0) for these to move. All that they make is linear. */
extern TestDot *dot;

void add_dot_test (const char *path, GTestFunc test);

gpointer animate (const char *property, double to, double ms);
gpointer spring (const char *property, double to);
gpointer insert (gpointer sequence, double start_ms, const char *property, double to, double ms);
gpointer play (double start_ms, const char *property, double to, double ms);

/* Goes on, by way of a save, with a new dot at 0 and a new root, which @build fills. */
void move_house (void (*build) (void));

G_END_DECLS

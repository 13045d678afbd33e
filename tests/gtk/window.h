/* SPDX-License-Identifier: MIT */

#pragma once

#include <pierre-ecs/pierre-ecs-gtk.h>

#include "support.h"

G_BEGIN_DECLS

/* A window with a stack of two pages, of which the canvas is the first. Each test gets a new one,
 * not yet shown. The pointers are weak. */
extern GtkWindow *window;
extern GtkStack *stack;
extern GtkWidget *canvas;

extern guint draws;
extern gulong draw_ms; /* how long each draw takes */

/* A way to take the canvas out of sight, and to bring it back. */
typedef struct
{
  const char *name;
  void (*hide) (void);
  void (*show) (void);
} Hiding;

void open_window (void);
void close_window (void);

void add_window_test (const char *path, GTestFunc test);
void add_hiding_tests (const char *prefix, void (*test) (const Hiding *hiding));
void add_ending_tests (const char *prefix, void (*test) (void (*end) (void)));

gboolean has_window_manager (void);
GtkWindow *move_canvas_to_new_window (void);
void set_animations (gboolean enabled);
void assert_asleep (guint ms);
void assert_quiet (void);

void begin_counting_wake_ups (void);
guint end_counting_wake_ups (void);
guint count_wake_ups (guint ms);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/schedule/pierre-member.h>

G_BEGIN_DECLS

/**
 * PierreTimerMode:
 * @PIERRE_TIMER_MODE_ONCE: It stops at zero, and stays finished.
 * @PIERRE_TIMER_MODE_REPEATING: It starts again, from the instant at which it ran out.
 *
 * What a [class@Timer] does when it runs out.
 */
typedef enum
{
  PIERRE_TIMER_MODE_ONCE,
  PIERRE_TIMER_MODE_REPEATING,
} PierreTimerMode;

#define PIERRE_TYPE_TIMER_MODE (pierre_timer_mode_get_type ())
#define PIERRE_TYPE_TIMER (pierre_timer_get_type ())

PIERRE_AVAILABLE_IN_ALL
GType pierre_timer_mode_get_type (void);

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (PierreTimer, pierre_timer, PIERRE, TIMER, PierreMember)

PIERRE_AVAILABLE_IN_ALL
PierreTimer *pierre_timer_new (double duration_ms, PierreTimerMode mode);

PIERRE_AVAILABLE_IN_ALL
guint pierre_timer_tick (PierreTimer *self, double dt_ms);
PIERRE_AVAILABLE_IN_ALL
void pierre_timer_restart (PierreTimer *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_timer_stop (PierreTimer *self);
PIERRE_AVAILABLE_IN_ALL
guint pierre_timer_get_times_finished (PierreTimer *self);
PIERRE_AVAILABLE_IN_ALL
double pierre_timer_get_late_ms (PierreTimer *self);

PIERRE_AVAILABLE_IN_ALL
double pierre_timer_get_duration_ms (PierreTimer *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_timer_set_duration_ms (PierreTimer *self, double duration_ms);

PIERRE_AVAILABLE_IN_ALL
PierreTimerMode pierre_timer_get_mode (PierreTimer *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_timer_set_mode (PierreTimer *self, PierreTimerMode mode);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_timer_get_notify_progress (PierreTimer *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_timer_set_notify_progress (PierreTimer *self, gboolean notify_progress);

PIERRE_AVAILABLE_IN_1_2
double pierre_timer_get_notify_every_ms (PierreTimer *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_timer_set_notify_every_ms (PierreTimer *self, double notify_every_ms);

PIERRE_AVAILABLE_IN_ALL
double pierre_timer_get_remaining_ms (PierreTimer *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_timer_set_remaining_ms (PierreTimer *self, double remaining_ms);

PIERRE_AVAILABLE_IN_ALL
double pierre_timer_get_fraction (PierreTimer *self);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_timer_get_finished (PierreTimer *self);

G_END_DECLS

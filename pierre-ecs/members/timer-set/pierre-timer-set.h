/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/schedule/pierre-member.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_TIMER_SET (pierre_timer_set_get_type ())

PIERRE_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (PierreTimerSet, pierre_timer_set, PIERRE, TIMER_SET, PierreMember)

PIERRE_AVAILABLE_IN_1_1
PierreTimerSet *pierre_timer_set_new (void);

PIERRE_AVAILABLE_IN_1_1
void pierre_timer_set_start (PierreTimerSet *self, guint32 id, double ms);
PIERRE_AVAILABLE_IN_1_1
void pierre_timer_set_start_repeating (PierreTimerSet *self, guint32 id, double ms);
PIERRE_AVAILABLE_IN_1_1
void pierre_timer_set_stop (PierreTimerSet *self, guint32 id);
PIERRE_AVAILABLE_IN_1_1
void pierre_timer_set_clear (PierreTimerSet *self);

PIERRE_AVAILABLE_IN_1_1
guint pierre_timer_set_tick (PierreTimerSet *self, double dt_ms);
PIERRE_AVAILABLE_IN_1_1
const guint32 *pierre_timer_set_get_due (PierreTimerSet *self, gsize *n_due);
PIERRE_AVAILABLE_IN_1_1
const double *pierre_timer_set_get_due_late_ms (PierreTimerSet *self, gsize *n_due);

PIERRE_AVAILABLE_IN_1_1
gboolean pierre_timer_set_contains (PierreTimerSet *self, guint32 id);
PIERRE_AVAILABLE_IN_1_1
double pierre_timer_set_get_remaining_ms (PierreTimerSet *self, guint32 id);
PIERRE_AVAILABLE_IN_1_1
guint pierre_timer_set_get_count (PierreTimerSet *self);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <glib-object.h>
#include <pierre-ecs/pierre-version.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_TEST_CLOCK (pierre_test_clock_get_type ())

PIERRE_AVAILABLE_IN_1_3
G_DECLARE_FINAL_TYPE (PierreTestClock, pierre_test_clock, PIERRE, TEST_CLOCK, GObject)

PIERRE_AVAILABLE_IN_1_3
PierreTestClock *pierre_test_clock_install (GDateTime *date_time);
PIERRE_AVAILABLE_IN_1_3
void pierre_test_clock_uninstall (PierreTestClock *self);

PIERRE_AVAILABLE_IN_1_3
void pierre_test_clock_advance (PierreTestClock *self, double ms);
PIERRE_AVAILABLE_IN_1_3
void pierre_test_clock_stall (PierreTestClock *self, double ms);
PIERRE_AVAILABLE_IN_1_3
void pierre_test_clock_suspend (PierreTestClock *self, double ms);
PIERRE_AVAILABLE_IN_1_3
void pierre_test_clock_set_time (PierreTestClock *self, GDateTime *date_time);

G_END_DECLS

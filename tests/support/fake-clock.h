/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Takes over the clocks of the program, and its timerfds. The main loop then jumps over its waits,
 * so a test of timeouts is exact and quick however busy the machine is. */
void fake_clock_install (GMainContext *context);
void fake_clock_spend (double ms);

/* The boot and wall clocks move on, while the monotonic one stands still. */
void fake_clock_suspend (double ms);
void fake_clock_set_wall (gint64 unix_us);

/* As above, but once the monotonic clock has gone on by @after_ms, in the middle of the main loop's
 * sleep. Only a timerfd can notice that. One such change can be pending. */
void fake_clock_suspend_later (double after_ms, double ms);
void fake_clock_step_wall_later (double after_ms, double by_ms);

/* Makes timerfd_create() fail, or work again. */
void fake_clock_refuse_timerfds (gboolean refuse);

/* Reads the monotonic clock. */
double fake_clock_get_ms (void);
guint fake_clock_get_wake_ups (void);
guint fake_clock_get_timerfd_settings (void);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Takes over the clocks of the program, and its timerfds. The main loop then jumps over its waits,
 * so a test of timeouts is exact and quick however busy the machine is. */
void fake_clock_install (GMainContext *context);
void fake_clock_spend (double ms);

/* Spends the time until the boot clock next reads a multiple of @ms. */
void fake_clock_align_boot (guint ms);

/* The boot and wall clocks move on, while the monotonic one stands still. */
void fake_clock_suspend (double ms);
void fake_clock_set_wall (gint64 unix_us);

/* As above, but once the monotonic clock has gone on by @after_ms, in the middle of the main loop's
 * sleep. Only a timerfd can notice that. One such change can be pending. */
void fake_clock_suspend_later (double after_ms, double ms);
void fake_clock_step_wall_later (double after_ms, double by_ms);

/* Lets each poll sleep longer by this share of its timeout, up to 100 ms, as Linux does. That goes
 * for the timeout of run_for() too, so the share is 0 at first. */
#define FAKE_CLOCK_USUAL_SLACK 0.001
#define FAKE_CLOCK_NICED_SLACK 0.005
void fake_clock_set_poll_slack (double share);

/* From now on a wake-up is on time, and a turn of the main loop takes none. */
void fake_clock_set_punctual (void);

/* From now on the wall clock moves in steps of @grain_ms, and gains @drift_ppm millionths on the
 * monotonic one. Both are 0 at first. */
void fake_clock_set_wall_flaws (double grain_ms, double drift_ppm);

/* Makes timerfd_create() fail, or work again. */
void fake_clock_refuse_timerfds (gboolean refuse);

/* Reads the monotonic clock. */
double fake_clock_get_ms (void);
guint fake_clock_get_wake_ups (void);
guint fake_clock_get_timerfd_settings (void);

G_END_DECLS

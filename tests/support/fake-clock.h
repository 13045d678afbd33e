/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Takes over the monotonic clock of the program. The main loop then jumps over its waits, so a test
 * of timeouts is exact and quick however busy the machine is. */
void fake_clock_install (GMainContext *context);
void fake_clock_spend (double ms);

double fake_clock_get_ms (void);
guint fake_clock_get_wake_ups (void);

G_END_DECLS

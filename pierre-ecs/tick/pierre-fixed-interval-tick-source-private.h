/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"
#include "pierre-fixed-interval-tick-source.h"

/* The time that a source has run unpaused is what its ticks carried, plus what it dropped, plus
 * what it has waited. That also holds in a handler of a tick, which counts as carried. */

PierreTime pierre_fixed_interval_tick_source_get_dropped (PierreFixedIntervalTickSource *self);
PierreTime pierre_fixed_interval_tick_source_get_waited (PierreFixedIntervalTickSource *self);
void pierre_fixed_interval_tick_source_keep_waited (PierreFixedIntervalTickSource *self);

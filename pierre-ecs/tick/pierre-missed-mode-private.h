/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"
#include "pierre-missed-mode.h"

PierreTime pierre_missed_mode_get_dropped (PierreMissedMode mode,
                                           PierreTime late,
                                           PierreTime interval);

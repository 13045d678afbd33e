/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-time-private.h"
#include "pierre-missed-mode.h"

G_BEGIN_DECLS

PierreTime pierre_missed_mode_get_dropped (PierreMissedMode mode,
                                           PierreTime late,
                                           PierreTime interval);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-easing.h"

G_BEGIN_DECLS

#define PIERRE_LAST_EASING PIERRE_EASING_IN_OUT_BOUNCE

double pierre_easing_interpolate (PierreEasing easing, double from, double to, double fraction);

G_END_DECLS

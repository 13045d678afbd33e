/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-easing.h"

#define PIERRE_LAST_EASING PIERRE_EASING_EASE_IN_OUT

double pierre_easing_interpolate (PierreEasing easing, double from, double to, double fraction);

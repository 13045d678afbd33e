/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-tween.h"

PierreTween *pierre_tween_new_for_property (GObject *object,
                                            const char *property,
                                            const GValue *value_to,
                                            double number_to,
                                            double duration_ms,
                                            const char *function);

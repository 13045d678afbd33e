/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-tween.h"

G_BEGIN_DECLS

PierreTween *pierre_animation_new (GObject *object,
                                   const char *property,
                                   double value_to,
                                   double duration_ms,
                                   const char *function);

G_END_DECLS

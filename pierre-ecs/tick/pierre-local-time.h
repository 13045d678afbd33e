/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <glib.h>
#include <pierre-ecs/pierre-version.h>

G_BEGIN_DECLS

PIERRE_AVAILABLE_IN_1_3
GDateTime *pierre_now (void);

G_END_DECLS

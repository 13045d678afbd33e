/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <glib-object.h>
#include <pierre-ecs/base/pierre-time.h>

G_BEGIN_DECLS

/**
 * PierreTickKind:
 * @PIERRE_TICK_KIND_DISCRETE: A turn or a lockstep frame. It carries no time.
 * @PIERRE_TICK_KIND_FIXED: A step of nominal length, whatever the clock measured.
 * @PIERRE_TICK_KIND_VARIABLE: A frame. It carries the time measured since the one before.
 *
 * What the delta of a tick means.
 */
typedef enum
{
  PIERRE_TICK_KIND_DISCRETE,
  PIERRE_TICK_KIND_FIXED,
  PIERRE_TICK_KIND_VARIABLE,
} PierreTickKind;

#define PIERRE_TYPE_TICK_KIND (pierre_tick_kind_get_type ())
#define PIERRE_TYPE_TICK_INFO (pierre_tick_info_get_type ())

typedef struct _PierreTickInfo PierreTickInfo;

PIERRE_AVAILABLE_IN_ALL
GType pierre_tick_kind_get_type (void);
PIERRE_AVAILABLE_IN_ALL
GType pierre_tick_info_get_type (void);

PIERRE_AVAILABLE_IN_ALL
PierreTickInfo *pierre_tick_info_ref (PierreTickInfo *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_tick_info_unref (PierreTickInfo *self);

PIERRE_AVAILABLE_IN_ALL
PierreTickKind pierre_tick_info_get_kind (PierreTickInfo *self);
PIERRE_AVAILABLE_IN_ALL
double pierre_tick_info_get_delta_ms (PierreTickInfo *self);
PIERRE_AVAILABLE_IN_ALL
gint64 pierre_tick_info_get_tick_number (PierreTickInfo *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PierreTickInfo, pierre_tick_info_unref)

G_END_DECLS

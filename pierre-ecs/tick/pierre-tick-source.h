/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <pierre-ecs/tick/pierre-tick-info.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_TICK_SOURCE (pierre_tick_source_get_type ())

PIERRE_AVAILABLE_IN_ALL
G_DECLARE_DERIVABLE_TYPE (PierreTickSource, pierre_tick_source, PIERRE, TICK_SOURCE, GObject)

/**
 * PierreTickSourceClass:
 * @parent_class: The parent class.
 * @start: Begins to produce ticks. Called once the source is marked as running.
 * @stop: Ceases to produce ticks. Called once the source is marked as stopped.
 *
 * What a subclass of [class@TickSource] can override. Both functions are optional.
 */
struct _PierreTickSourceClass
{
  GObjectClass parent_class;

  void (*start) (PierreTickSource *self);
  void (*stop) (PierreTickSource *self);

  /*< private >*/
  gpointer padding[8];
};

PIERRE_AVAILABLE_IN_ALL
void pierre_tick_source_start (PierreTickSource *self);
PIERRE_AVAILABLE_IN_ALL
void pierre_tick_source_stop (PierreTickSource *self);

PIERRE_AVAILABLE_IN_ALL
gboolean pierre_tick_source_get_running (PierreTickSource *self);
PIERRE_AVAILABLE_IN_ALL
gint64 pierre_tick_source_get_tick_number (PierreTickSource *self);

PIERRE_AVAILABLE_IN_ALL
void pierre_tick_source_emit_tick (PierreTickSource *self, PierreTickKind kind, double delta_ms);

G_END_DECLS

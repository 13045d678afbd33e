/* SPDX-License-Identifier: MIT */

#include "pierre-manual-tick-source.h"

#include "base/pierre-check-private.h"
#include "pierre-tick-source-private.h"

/**
 * PierreManualTickSource:
 *
 * A source that ticks when it is told to: for turns, tests and lockstep.
 *
 * Its ticks are discrete, so they carry no time. Starting or stopping it has no effect on them.
 *
 * ```python
 * turns = Pierre.ManualTickSource.new()
 * turns.connect("tick", lambda _, info: print("turn", info.get_tick_number()))
 * turns.tick()
 * ```
 */
struct _PierreManualTickSource
{
  PierreTickSource parent_instance;
};

G_DEFINE_FINAL_TYPE (PierreManualTickSource, pierre_manual_tick_source, PIERRE_TYPE_TICK_SOURCE)

static void
pierre_manual_tick_source_class_init (PierreManualTickSourceClass *klass)
{
}

static void
pierre_manual_tick_source_init (PierreManualTickSource *self)
{
}

/**
 * pierre_manual_tick_source_new:
 *
 * Creates a manual source.
 *
 * Returns: (transfer full): the new source
 */
PierreManualTickSource *
pierre_manual_tick_source_new (void)
{
  return g_object_new (PIERRE_TYPE_MANUAL_TICK_SOURCE, NULL);
}

/**
 * pierre_manual_tick_source_tick:
 * @self: a manual source
 *
 * Emits one discrete tick.
 *
 * In Vala this method is `step()`, because `tick` is the signal.
 */
void
pierre_manual_tick_source_tick (PierreManualTickSource *self)
{
  PierreTickSource *source = (PierreTickSource *) self;

  g_return_if_fail (PIERRE_IS_MANUAL_TICK_SOURCE (self));

  if (!PIERRE_CHECK_NOT_TICKING (pierre_tick_source_is_emitting (source)))
    return;

  g_object_ref (self);
  pierre_tick_source_emit_unchecked (source, PIERRE_TICK_KIND_DISCRETE, 0);
  g_object_unref (self);
}

/* SPDX-License-Identifier: MIT */

/* What one tick costs beside a bare signal: the same signal, with the same handler, on a GObject
 * that does nothing else. The figure is the median ratio of processor time over rounds in turn. */

#include "bench.h"

#define CALLS 200000
#define ROUNDS 31

typedef struct
{
  gpointer object;
  PierreTickInfo *info;
  guint64 emits;
} Emitter;

static guint64
tick_source (gpointer data)
{
  Emitter *emitter = data;

  for (guint i = 0; i < CALLS; i++)
    pierre_tick_source_emit_tick (emitter->object, PIERRE_TICK_KIND_FIXED, FRAME_MS);

  return emitter->emits;
}

static guint64
emit_bare_tick (gpointer data)
{
  Emitter *emitter = data;

  for (guint i = 0; i < CALLS; i++)
    g_signal_emit (emitter->object, bare_tick_signal, 0, emitter->info);

  return emitter->emits;
}

/* Nothing falls due, so this counts the ticks that emitted nothing. */
static guint64
tick_spawner (gpointer data)
{
  Emitter *emitter = data;

  for (guint i = 0; i < CALLS; i++)
    emitter->emits += pierre_spawner_tick (emitter->object, FRAME_MS) == 0;

  return emitter->emits;
}

static guint64
emit_bare (gpointer data)
{
  Emitter *emitter = data;

  for (guint i = 0; i < CALLS; i++)
    g_signal_emit (emitter->object, bare_emit_signal, 0);

  return emitter->emits;
}

/* What GObject charges for the duties of a tick: to look for a gate, to hold a reference and to
 * notify two properties. */
static guint64
do_only_the_duties (gpointer data)
{
  Emitter *emitter = data;
  GParamSpec *pspec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (emitter->object), "elapsed-ms");
  guint gate = g_signal_lookup ("query-active", PIERRE_TYPE_SPAWNER);

  for (guint i = 0; i < CALLS; i++)
    {
      g_object_ref (emitter->object);
      emitter->emits += !g_signal_has_handler_pending (emitter->object, gate, 0, TRUE);
      g_object_notify_by_pspec (emitter->object, pspec);
      g_object_notify_by_pspec (emitter->object, pspec);
      g_object_unref (emitter->object);
    }

  return emitter->emits;
}

static void
report_tick (void)
{
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_autoptr (PierreTickSource) keeper = test_source_new ();
  g_autoptr (GPtrArray) kept = keep_ticks (keeper, "tick");
  g_autoptr (GObject) bare = bare_new ();
  Emitter ours = { .object = source }, theirs = { .object = bare };
  Comparison result;

  /* A tick that is kept does allocate, which shows that the counter works. */
  allocations = 0;
  emit_frame (keeper, 1);
  g_assert_cmpuint (allocations, >, 0);
  theirs.info = kept->pdata[0];

  count_emits (source, "tick", &ours.emits);
  count_emits (bare, "tick", &theirs.emits);
  result = compare ((Side){ tick_source, &ours }, (Side){ emit_bare_tick, &theirs }, ROUNDS);

  allocations = 0;
  tick_source (&ours);

  report ("≤ 1.3×; no allocation", result.ratio <= 1.3 && allocations == 0,
          "One tick to one C handler | a bare emit: %.0f ns | %.2f×; %" G_GUINT64_FORMAT
          " allocations",
          result.baseline_ns / CALLS, result.ratio, allocations);
}

static void
report_idle_spawner (void)
{
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (PIERRE_MAX_DURATION_MS);
  g_autoptr (GObject) bare = bare_new ();
  Emitter ours = { .object = spawner }, theirs = { .object = bare };
  Comparison result, duties;

  count_emits (spawner, "emit", &ours.emits);
  count_emits (bare, "emit", &theirs.emits);
  result = compare ((Side){ tick_spawner, &ours }, (Side){ emit_bare, &theirs }, ROUNDS);
  duties = compare ((Side){ do_only_the_duties, &ours }, (Side){ emit_bare, &theirs }, ROUNDS);

  report (
      "≤ 0.6×", result.ratio <= 0.6,
      "`Spawner.tick` with nothing due | a bare emit: %.0f ns | %.2f×, of which GObject's calls are %.2f×",
      result.baseline_ns / CALLS, result.ratio, duties.ratio);
}

int
main (void)
{
  report_tick ();
  report_idle_spawner ();

  return 0;
}

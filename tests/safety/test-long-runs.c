/* SPDX-License-Identifier: MIT */

#include <malloc.h>

#include "support.h"

/* An hour, or in the long form a day. */
static void
check_counts (gconstpointer data)
{
  guint hertz = GPOINTER_TO_UINT (data);
  guint seconds = short_or_long (3600, 24 * 3600);
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, FRAME_MS);
  g_autoptr (PierreSpawner) spawner = pierre_spawner_new (250);
  g_autoptr (PierreTimer) timer = pierre_timer_new (1000, PIERRE_TIMER_MODE_REPEATING);
  PierreSpawner *member = pierre_timeline_every (pierre_game_loop_get_timeline (loop), 100);
  guint64 steps = 0, emits = 0, timeouts = 0;

  for (guint64 frame = 1; frame <= (guint64) seconds * hertz; frame++)
    {
      steps += pierre_game_loop_advance (loop, 1000.0 / hertz);
      emits += pierre_spawner_tick (spawner, 1000.0 / hertz);
      timeouts += pierre_timer_tick (timer, 1000.0 / hertz);

      g_assert_cmpuint (steps, ==, frame * 60 / hertz);
      g_assert_cmpuint (emits, ==, frame * 4 / hertz);
      g_assert_cmpuint (timeouts, ==, frame / hertz);
      g_assert_cmpuint (pierre_spawner_get_emit_count (member), ==, steps / 6);
    }
}

/* Each cycle adds to @leak, unless that is NULL. */
static void
create_run_and_drop (guint cycles, GArray *leak)
{
  for (guint i = 0; i < cycles; i++)
    {
      g_autoptr (PierreFixedIntervalTickSource) frames =
          pierre_fixed_interval_tick_source_new (1000);
      g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (PIERRE_TICK_SOURCE (frames), 10);
      g_autoptr (PierreTickRunner) runner = pierre_tick_runner_new (PIERRE_TICK_SOURCE (loop));
      g_autoptr (PierreSystem) system = pierre_system_new ("system");
      g_autoptr (GPtrArray) ticks = keep_ticks (system, "run");

      pierre_timeline_every (pierre_game_loop_get_timeline (loop), 7);
      pierre_timeline_after (pierre_game_loop_get_timeline (loop), 15);
      pierre_tick_runner_add_system (runner, system, NULL);
      pierre_tick_runner_start (runner, NULL);
      pierre_game_loop_advance (loop, 25);
      pierre_tick_runner_stop (runner);
      g_assert_cmpuint (ticks->len, ==, 2);

      if (leak != NULL)
        g_array_append_val (leak, i);
    }
}

#ifdef __SANITIZE_ADDRESS__
/* NOLINTNEXTLINE(bugprone-reserved-identifier): it has an allocator of its own */
size_t __sanitizer_get_current_allocated_bytes (void);
#define measure_heap __sanitizer_get_current_allocated_bytes
#else
/* glibc maps a large block on its own, and counts it apart from the rest. */
static gsize
measure_heap (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return info.uordblks + info.hblkhd;
}
#endif

/* Whether the heap grows by less than a byte a cycle. */
static gboolean
stays_flat (GArray *leak)
{
  const guint cycles = 100000;
  gsize before;

  create_run_and_drop (1000, leak);
  before = measure_heap ();
  create_run_and_drop (cycles, leak);

  return measure_heap () < before + cycles;
}

static void
test_memory_stays_flat (void)
{
  g_assert_true (stays_flat (NULL));
}

static void
test_a_leaking_array_is_seen (void)
{
  g_autoptr (GArray) leak = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean is_flat = stays_flat (leak);

  /* It has been skipped if the heap cannot be measured. */
  if (!g_test_failed ())
    g_assert_false (is_flat);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/long-runs/no-tick-lost-at-60-hertz", GUINT_TO_POINTER (60), check_counts);
  g_test_add_data_func ("/long-runs/no-tick-lost-at-144-hertz", GUINT_TO_POINTER (144),
                        check_counts);
  g_test_add_func ("/long-runs/memory-stays-flat", test_memory_stays_flat);
  g_test_add_func ("/long-runs/a-leaking-array-is-seen", test_a_leaking_array_is_seen);

  return g_test_run ();
}

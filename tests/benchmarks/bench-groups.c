/* SPDX-License-Identifier: MIT */

/* Whether groups and saved names cost in proportion to how many there are.
 *
 * - A group is an enemy's: a spawner of 0.5 to 5 seconds, a repeating timer of as long, and a timer
 *   a minute away, each with a handler. All groups are made, run for a second at 60 Hz, and
 *   cancelled one by one. Memory is the growth of the heap before they are cancelled, in a new
 *   process for each figure.
 * - For paused and idle groups, a timeline emits once in each advance, beside those groups or
 *   alone. A paused group has a spawner that would emit in each advance, and an idle one a slow
 *   spawner.
 * - A save has named timers. It is turned into bytes and back, and restored into the same timeline.
 *
 * Times are the median ratio of processor time over rounds in turn, with equal counts checked. The
 * target for "in proportion" leaves room for the caches, which hold more of the smaller size. */

#include "bench.h"

#define SIZE 100000
#define TENTH (SIZE / 10)
#define IN_PROPORTION 15
#define ADVANCES 100000

typedef struct
{
  guint size;
  PierreTimeline *timeline;
  guint64 count;
} Run;

/* Returns the groups. Every TENTH of them have the same intervals. */
static GPtrArray *
make_and_run_groups (PierreTimeline *timeline, guint size, guint64 *emits)
{
  g_autoptr (GRand) rand = g_rand_new ();
  GPtrArray *groups = g_ptr_array_sized_new (size);

  for (guint i = 0; i < size; i++)
    {
      PierreTimeline *group = pierre_timeline_group (timeline);
      PierreTimer *repeating;

      if (i % TENTH == 0)
        g_rand_set_seed (rand, 1);

      count_emits (pierre_timeline_every (group, draw_interval_ms (rand)), "emit", emits);
      repeating = pierre_timeline_after (group, draw_interval_ms (rand));
      pierre_timer_set_mode (repeating, PIERRE_TIMER_MODE_REPEATING);
      count_emits (repeating, "timeout", emits);
      count_emits (pierre_timeline_after (group, 60000), "timeout", emits);
      g_ptr_array_add (groups, group);
    }

  for (guint frame = 0; frame < 60; frame++)
    pierre_timeline_advance (timeline, FRAME_MS);

  return groups;
}

static guint64
live_and_die (gpointer data)
{
  Run *run = data;

  for (guint done = 0; done < SIZE; done += run->size)
    {
      g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
      g_autoptr (GPtrArray) groups = make_and_run_groups (timeline, run->size, &run->count);

      for (guint i = 0; i < groups->len; i++)
        pierre_member_cancel (groups->pdata[i]);
    }

  return run->count;
}

static double
count_bytes (guint size)
{
  PierreTimeline *timeline = pierre_timeline_new (NULL);
  double before = get_heap_bytes ();
  guint64 emits = 0;

  g_ptr_array_unref (make_and_run_groups (timeline, size, &emits));

  return get_heap_bytes () - before;
}

static void
report_in_proportion (const char *what, guint64 (*function) (gpointer), Run *whole, Run *tenth)
{
  Comparison result = compare ((Side){ function, whole }, (Side){ function, tenth }, 3);

  g_assert_cmpuint (whole->count, >, 0);
  report ("in proportion: ≤ " G_STRINGIFY (IN_PROPORTION) "×", 10 * result.ratio <= IN_PROPORTION,
          "%s %s | %s: %.0f ms | %.1f×", spell (SIZE), what, spell (TENTH),
          result.baseline_ns / 10 / 1e6, 10 * result.ratio);
}

static void
report_groups (void)
{
  double whole = measure_in_new_process (count_bytes, SIZE);
  double tenth = measure_in_new_process (count_bytes, TENTH);

  report ("in proportion: ≤ 11×", whole <= 11 * tenth,
          "Memory of %s groups of three members | of %s: %.0f bytes a group | %.1f×", spell (SIZE),
          spell (TENTH), tenth / SIZE * 10, whole / tenth);
  report_in_proportion ("groups of three members, made, run and cancelled", live_and_die,
                        &(Run){ .size = SIZE }, &(Run){ .size = TENTH });
}

static guint64
advance (gpointer data)
{
  Run *run = data;

  for (guint i = 0; i < ADVANCES; i++)
    pierre_timeline_advance (run->timeline, FRAME_MS);

  return run->count;
}

static void
report_resting_groups (gboolean paused)
{
  g_autoptr (PierreTimeline) crowded = pierre_timeline_new (NULL);
  g_autoptr (PierreTimeline) empty = pierre_timeline_new (NULL);
  Run beside = { .timeline = crowded }, alone = { .timeline = empty };
  Comparison result;

  for (guint i = 0; i < SIZE; i++)
    {
      PierreTimeline *group = pierre_timeline_group (crowded);

      count_emits (pierre_timeline_every (group, paused ? FRAME_MS : 1e9 + i), "emit",
                   &beside.count);
      pierre_member_set_paused (PIERRE_MEMBER (group), paused);
    }

  count_emits (pierre_timeline_every (crowded, FRAME_MS), "emit", &beside.count);
  count_emits (pierre_timeline_every (empty, FRAME_MS), "emit", &alone.count);
  result = compare ((Side){ advance, &beside }, (Side){ advance, &alone }, 11);

  report ("nothing for each: ≤ 1.5×", result.ratio <= 1.5,
          "An advance with one emit, beside %s %s groups | with no groups: %.0f ns | %.2f×",
          spell (SIZE), paused ? "paused" : "idle", result.baseline_ns / ADVANCES, result.ratio);
}

static PierreTimeline *
named_timers_new (guint size)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  PierreTimeline *timeline = pierre_timeline_new (NULL);

  for (guint i = 0; i < size; i++)
    {
      g_autofree char *name = g_strdup_printf ("fuse-%u", i);

      pierre_member_set_member_name (
          PIERRE_MEMBER (pierre_timeline_after (timeline, draw_interval_ms (rand))), name);
    }

  return timeline;
}

static guint64
save_and_restore (gpointer data)
{
  Run *run = data;

  for (guint done = 0; done < SIZE; done += run->size)
    {
      g_autoptr (GVariant) state = pierre_member_save_state (PIERRE_MEMBER (run->timeline));
      g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (state);

      g_assert_true (pierre_member_restore_state (
          PIERRE_MEMBER (run->timeline),
          g_variant_new_from_bytes (G_VARIANT_TYPE_VARDICT, bytes, FALSE), NULL));
      run->count += run->size;
    }

  return run->count;
}

static void
report_saving (void)
{
  g_autoptr (PierreTimeline) whole = named_timers_new (SIZE);
  g_autoptr (PierreTimeline) tenth = named_timers_new (TENTH);

  report_in_proportion ("named members, saved and restored", save_and_restore,
                        &(Run){ SIZE, whole, 0 }, &(Run){ TENTH, tenth, 0 });
}

int
main (void)
{
  report_groups ();
  report_resting_groups (TRUE);
  report_resting_groups (FALSE);
  report_saving ();

  return 0;
}

/* SPDX-License-Identifier: MIT */

/* What it costs to move a property for one frame, and to add and remove markers and clips.
 *
 * Each property is a double of a plain object, and eases out along a cubic curve. The frames are those
 * of a game loop, and are a little longer than its step, so that there is a partial step to draw.
 * With an argument, only the rows of that kind are run: frames or growth. */

#include "bench.h"
#include "dot.h"

#define BENCH_FRAME_MS 17.0
#define LONG_MS 1e7
#define SETS_IN_A_ROUND 1000000
#define ROUNDS 11

typedef struct
{
  PierreGameLoop *loop;
  GPtrArray *dots;
  guint n_playing;
  guint frame;
} Scene;

static Scene
scene_new (guint n_dots, guint n_playing)
{
  return (Scene){ pierre_game_loop_new (NULL, FRAME_MS), test_dot_new_many (n_dots), n_playing };
}

static void
scene_clear (Scene *scene)
{
  g_object_unref (scene->loop);
  g_ptr_array_unref (scene->dots);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

/* Every property has a new value in every frame, so any one of them tells how many were set. */
static guint64
count_sets (const Scene *scene)
{
  return TEST_DOT (scene->dots->pdata[scene->n_playing - 1])->sets;
}

static guint64
run_frames (gpointer data)
{
  Scene *scene = data;

  for (guint i = 0; i < SETS_IN_A_ROUND / scene->n_playing; i++)
    pierre_game_loop_advance (scene->loop, BENCH_FRAME_MS);

  return count_sets (scene);
}

static guint64
set_by_hand (gpointer data)
{
  Scene *scene = data;

  for (guint i = 0; i < SETS_IN_A_ROUND / scene->n_playing; i++)
    {
      scene->frame++;

      for (guint d = 0; d < scene->n_playing; d++)
        {
          double rest = 1 - scene->frame * BENCH_FRAME_MS / (LONG_MS + d);

          g_object_set (scene->dots->pdata[d], "x", 100 * (1 - rest * rest * rest), NULL);
        }
    }

  return count_sets (scene);
}

static void
report_frames (const char *what, Scene *scene, double limit)
{
  g_auto (Scene) plain = scene_new (scene->n_playing, scene->n_playing);
  g_autofree char *target = g_strdup_printf ("≤ %g×", limit);
  Comparison result = compare ((Side){ run_frames, scene }, (Side){ set_by_hand, &plain }, ROUNDS);

  report (
      target, result.ratio <= limit,
      "%s, for each property and frame | `g_object_set()` with an eased number: %.0f ns | %.2f×",
      what, result.baseline_ns / SETS_IN_A_ROUND, result.ratio);
}

static void
report_tweens (const char *what, guint count, double limit)
{
  g_auto (Scene) scene = scene_new (count, count);

  for (guint i = 0; i < count; i++)
    pierre_tween_set_easing (pierre_timeline_animate (pierre_game_loop_get_timeline (scene.loop),
                                                      scene.dots->pdata[i], "x", 100, LONG_MS + i),
                             PIERRE_EASING_OUT_CUBIC);

  report_frames (what, &scene, limit);
}

/* Half of the clips that do not play are over, and half are yet to come. Each has its own object. */
static Scene
make_sequence_scene (guint n_clips, guint n_playing)
{
  Scene scene = scene_new (n_clips, n_playing);
  PierreTweenSequence *sequence =
      pierre_timeline_sequence (pierre_game_loop_get_timeline (scene.loop));

  for (guint i = 0; i < n_clips; i++)
    pierre_tween_sequence_insert (sequence, i >= n_playing && i % 2 ? LONG_MS + i : 0,
                                  scene.dots->pdata[i], "x", 100, i < n_playing ? LONG_MS + i : 1,
                                  PIERRE_EASING_OUT_CUBIC);

  return scene;
}

static void
report_sequences (void)
{
  g_auto (Scene) full = make_sequence_scene (10000, 10000);
  g_auto (Scene) sparse = make_sequence_scene (100000, 100);
  g_auto (Scene) alone = make_sequence_scene (100, 100);
  Comparison result;

  report_frames ("A sequence of 10,000 clips that all play", &full, 1.5);
  result = compare ((Side){ run_frames, &sparse }, (Side){ run_frames, &alone }, ROUNDS);
  report ("≤ 2×", result.ratio <= 2,
          "A sequence of 100,000 clips, of which 100 play | those 100 alone: %.0f ns each | %.2f×",
          result.baseline_ns / SETS_IN_A_ROUND, result.ratio);
}

/* Growth. Each job adds or removes so many, in some order, and ends with a frame, so that no work
 * that was put off is left out. It returns the time that it took. */

typedef enum
{
  ASCENDING,
  DESCENDING,
  SHUFFLED,
} Order;

typedef enum
{
  ADD_MARKERS,
  REMOVE_MARKERS,
  ADD_CLIPS_TO_ONE,
  ADD_CLIPS,
  REMOVE_CLIPS,
  DISPOSE_BARE,
} Job;

static guint *
make_order (guint count, Order order, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  guint *indexes = g_new0 (guint, count);

  for (guint i = 0; i < count; i++)
    {
      guint other = order == SHUFFLED ? (guint) g_rand_int_range (rand, 0, (int) i + 1) : i;

      indexes[i] = indexes[other];
      indexes[other] = order == DESCENDING ? count - 1 - i : i;
    }

  return indexes;
}

static double
time_markers (Job job, guint count, Order order)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (PierrePlayback) playback = pierre_playback_new (LONG_MS);
  g_autofree guint *added = make_order (count, order, 1);
  g_autofree guint *removed = make_order (count, order, 2);
  double began_ns = get_cpu_ns ();
  char name[16];

  pierre_timeline_add (timeline, PIERRE_MEMBER (playback));

  for (guint i = 0; i < count; i++)
    {
      g_snprintf (name, sizeof name, "m%u", added[i]);
      pierre_playback_add_marker (playback, name, 100 + added[i]);
    }

  if (job == REMOVE_MARKERS)
    began_ns = get_cpu_ns ();

  for (guint i = 0; i < count && job == REMOVE_MARKERS; i++)
    {
      g_snprintf (name, sizeof name, "m%u", removed[i]);
      pierre_playback_remove_markers (playback, name);
    }

  pierre_timeline_advance (timeline, FRAME_MS);

  return get_cpu_ns () - began_ns;
}

/* Clips are removed by disposing of their objects. */
static double
time_clips (Job job, guint count, Order order)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  g_autoptr (GPtrArray) dots = test_dot_new_many (count);
  g_autofree guint *added = make_order (count, order, 1);
  g_autofree guint *removed = make_order (count, order, 2);
  PierreTweenSequence *sequence = pierre_timeline_sequence (timeline);
  double began_ns = get_cpu_ns ();

  for (guint i = 0; i < count && job != DISPOSE_BARE; i++)
    pierre_tween_sequence_insert (sequence, 100 + added[i],
                                  dots->pdata[job == ADD_CLIPS_TO_ONE ? 0 : i], "x", i, 10,
                                  PIERRE_EASING_OUT_CUBIC);

  pierre_timeline_advance (timeline, FRAME_MS);

  if (job < REMOVE_CLIPS)
    return get_cpu_ns () - began_ns;

  began_ns = get_cpu_ns ();

  for (guint i = 0; i < count; i++)
    g_object_run_dispose (dots->pdata[removed[i]]);

  pierre_timeline_advance (timeline, FRAME_MS);

  return get_cpu_ns () - began_ns;
}

static void
report_growth (const char *what, Job job)
{
  double (*time_job) (Job, guint, Order) = job <= REMOVE_MARKERS ? time_markers : time_clips;
  double ratios[SHUFFLED + 1], each_ns = 0, worst = 0;

  for (Order order = ASCENDING; order <= SHUFFLED; order++)
    {
      g_autoptr (GArray) rounds = g_array_new (FALSE, FALSE, sizeof (double));

      while (rounds->len < 7)
        {
          double small_ns = time_job (job, 10000, order);
          double ratio = time_job (job, 100000, order) / small_ns;

          each_ns = small_ns / 10000;
          g_array_append_val (rounds, ratio);
        }

      ratios[order] = get_median (rounds);
      worst = MAX (worst, ratios[order]);
    }

  report (job == DISPOSE_BARE ? NULL : "≤ 15×", worst <= 15,
          "%s: ascending / descending / shuffled | 10,000 of them, shuffled: %.0f ns each | "
          "%.1f / %.1f / %.1f×",
          what, each_ns, ratios[ASCENDING], ratios[DESCENDING], ratios[SHUFFLED]);
}

int
main (int argc, char **argv)
{
  if (argc < 2 || g_str_equal (argv[1], "frames"))
    {
      report_tweens ("`animate()` under a game loop, 100", 100, 4);
      report_tweens ("`animate()` under a game loop, 10,000", 10000, 6);
      report_sequences ();
    }

  if (argc < 2 || g_str_equal (argv[1], "growth"))
    {
      report_growth ("Adding 100,000 markers", ADD_MARKERS);
      report_growth ("Removing 100,000 markers", REMOVE_MARKERS);
      report_growth ("Adding 100,000 clips of one property", ADD_CLIPS_TO_ONE);
      report_growth ("Adding 100,000 clips, each of its own object", ADD_CLIPS);
      report_growth ("Removing those, by disposing of the objects", REMOVE_CLIPS);
      report_growth ("Disposing of 100,000 objects that have no clips", DISPOSE_BARE);
    }

  return 0;
}

/* SPDX-License-Identifier: MIT */

/* A random sequence has the same values at a position however it got there. They are compared with
 * those of a plain reading of the rules, which knows nothing of how it got there. */

#include "dot.h"
#include "member-tree.h"

#define N_DOTS 4
#define MAX_CLIPS 30

typedef struct
{
  guint slot; /* the x or the y of one of the dots */
  double start_ms;
  double duration_ms;
  double to;
  PierreEasing easing;
} Clip;

typedef struct
{
  Clip clips[MAX_CLIPS];
  guint n_clips;
} Script;

typedef struct
{
  const Script *script;
  TestDot *dots[N_DOTS];
  PierreGameLoop *loop;
  gpointer sequence;
} Stage;

/* Often on a grid, so that clips tie with each other and with positions. */
static double
draw_ms (double most)
{
  double ms = g_test_rand_double_range (0, most);

  return g_test_rand_bit () ? floor (ms / 50) * 50 : ms;
}

static double
get_start_value (guint slot)
{
  return slot * 3.0 - 5;
}

static double *
get_slot (Stage *stage, guint slot)
{
  return slot % 2 == 0 ? &stage->dots[slot / 2]->x : &stage->dots[slot / 2]->y;
}

static gboolean
comes_before (const Clip *a, const Clip *b)
{
  return a->start_ms < b->start_ms || (a->start_ms == b->start_ms && a < b);
}

/* The value that the clips before @limit give, or all of them if that is NULL. */
static double /* NOLINTNEXTLINE(misc-no-recursion): once for each clip at most */
get_value (const Script *script, guint slot, double position_ms, const Clip *limit)
{
  g_autoptr (PierreTween) tween = NULL;
  const Clip *ruler = NULL;

  for (const Clip *clip = script->clips; clip < script->clips + script->n_clips; clip++)
    if (clip->slot == slot && clip->start_ms <= position_ms + 1e-6 &&
        (limit == NULL || comes_before (clip, limit)) &&
        (ruler == NULL || comes_before (ruler, clip)))
      ruler = clip;

  if (ruler == NULL)
    return get_start_value (slot);

  if (position_ms + 1e-6 >= ruler->start_ms + ruler->duration_ms)
    return ruler->to;

  tween = pierre_tween_new (get_value (script, slot, ruler->start_ms, ruler), ruler->to,
                            ruler->duration_ms);
  g_object_set (tween, "easing", ruler->easing, "position-ms", position_ms - ruler->start_ms, NULL);

  return pierre_tween_get_value (tween);
}

static void
check (Stage *stage)
{
  double position_ms = pierre_playback_get_frame_position_ms (stage->sequence);

  for (guint slot = 0; slot < 2 * N_DOTS; slot++)
    g_assert_cmpfloat_with_epsilon (*get_slot (stage, slot),
                                    get_value (stage->script, slot, position_ms, NULL), 1e-6);
}

static void
add_clip (Stage *stage, const Clip *clip)
{
  pierre_tween_sequence_insert (
      stage->sequence, clip->start_ms, G_OBJECT (stage->dots[clip->slot / 2]),
      clip->slot % 2 == 0 ? "x" : "y", clip->to, clip->duration_ms, clip->easing);
}

static void
set_stage (Stage *stage, const Script *script)
{
  *stage = (Stage){ .script = script, .loop = pierre_game_loop_new (NULL, FRAME_MS) };
  stage->sequence =
      named (pierre_timeline_sequence (pierre_game_loop_get_timeline (stage->loop)), "sequence");

  for (guint i = 0; i < N_DOTS; i++)
    stage->dots[i] = test_dot_new ();

  for (guint slot = 0; slot < 2 * N_DOTS; slot++)
    *get_slot (stage, slot) = get_start_value (slot);

  for (guint i = 0; i < script->n_clips; i++)
    add_clip (stage, &script->clips[i]);

  pierre_playback_add_marker (stage->sequence, "m", 200);
  on (stage->sequence, "marker", check, stage);
  on (stage->sequence, "ended", check, stage);
}

static void
clear_stage (Stage *stage)
{
  g_object_unref (stage->loop);

  for (guint i = 0; i < N_DOTS; i++)
    g_object_unref (stage->dots[i]);
}

static const Clip *
draw_clip (Script *script)
{
  script->clips[script->n_clips] = (Clip){
    g_test_rand_int_range (0, 2 * N_DOTS),
    draw_ms (1000),
    draw_ms (300),
    g_test_rand_double_range (-100, 100),
    g_test_rand_int_range (0, PIERRE_EASING_EASE_IN_OUT + 1),
  };

  return &script->clips[script->n_clips++];
}

/* Goes on with another sequence and other dots, by way of a save. */
static void
move_house (Stage *stage)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (stage->loop);

  clear_stage (stage);
  set_stage (stage, stage->script);
  g_assert_true (pierre_game_loop_restore_state (stage->loop, state, NULL));
}

static void
act (Stage *stage, Script *script)
{
  static const double speeds[] = { 1, -1, 0.3, -7, 20 };

  switch (g_test_rand_int_range (0, 12))
    {
    case 0:
      pierre_playback_set_position_ms (stage->sequence, draw_ms (1400));
      return;
    case 1:
      move_house (stage);
      return;
    case 2:
      pierre_playback_skip (stage->sequence);
      return;
    case 3:
      pierre_playback_restart (stage->sequence);
      return;
    case 4:
      pierre_playback_set_speed (stage->sequence,
                                 speeds[g_test_rand_int_range (0, G_N_ELEMENTS (speeds))]);
      break;
    case 5:
      g_object_set (stage->sequence, "repeat-mode", g_test_rand_int_range (0, 3), "repeat-count",
                    g_test_rand_int_range (0, 4), "in-steps", g_test_rand_bit (), NULL);
      break;
    case 6:
      if (script->n_clips < MAX_CLIPS && !pierre_playback_get_finished (stage->sequence))
        add_clip (stage, draw_clip (script));
      break;
    default:
      break;
    }

  pierre_game_loop_advance (stage->loop, draw_ms (120));
}

static void
test_values_depend_on_the_position_alone (void)
{
  for (guint round = 0; round < short_or_long (400, 20000); round++)
    {
      Script script = { 0 };
      Stage stage;

      for (int count = g_test_rand_int_range (1, MAX_CLIPS - 5); count > 0; count--)
        draw_clip (&script);

      set_stage (&stage, &script);

      for (guint i = 0; i < 60; i++)
        {
          act (&stage, &script);
          check (&stage);
        }

      clear_stage (&stage);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/random-sequences/values-depend-on-the-position-alone",
                   test_values_depend_on_the_position_alone);

  return g_test_run ();
}

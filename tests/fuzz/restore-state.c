/* SPDX-License-Identifier: MIT */

/* The libFuzzer target for restore_state(). */

#include <signal.h>
#include <stdlib.h>

#include "input.h"
#include "refusals.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* A state may allow four billion steps in a frame, which is legal and takes minutes. */
#define STEP_CAP 2U
#define MAX_UNCAPPED_STEPS 8

/* A skip goes no further in one call. */
#define MAX_EMITS 10000

static const double deltas_ms[] = { 0, 1000.0 / 60, 300, PIERRE_MAX_DURATION_MS };

/* The last delta takes most of the time, so only some inputs get it. */
static gsize n_deltas;

static struct
{
  guint accepted[N_SAMPLES];
  guint damaged;
  guint refused;
} tally;

static void
count (guint *counter)
{
  ++*counter;
}

/* Variants tell 0 from -0, which are the same time. */
static gboolean
same_value (GVariant *a, GVariant *b) /* NOLINT(misc-no-recursion): saved state is shallow */
{
  if (!g_variant_is_of_type (a, g_variant_get_type (b)))
    return FALSE;

  if (g_variant_is_of_type (a, G_VARIANT_TYPE_DOUBLE))
    return g_variant_get_double (a) == g_variant_get_double (b);

  if (!g_variant_is_container (a))
    return g_variant_equal (a, b);

  if (g_variant_n_children (a) != g_variant_n_children (b))
    return FALSE;

  for (gsize i = 0; i < g_variant_n_children (a); i++)
    {
      g_autoptr (GVariant) child_of_a = g_variant_get_child_value (a, i);
      g_autoptr (GVariant) child_of_b = g_variant_get_child_value (b, i);

      if (!same_value (child_of_a, child_of_b))
        return FALSE;
    }

  return TRUE;
}

static void
assert_state_is (GObject *subject, GVariant *expected)
{
  g_autoptr (GVariant) state = save_any (subject);

  if (!same_value (state, expected))
    g_error ("These differ:\n%s\n%s", g_variant_print (state, FALSE),
             g_variant_print (expected, FALSE));
}

static void
assert_properties_in_range (GObject *subject)
{
  guint n_specs;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (subject), &n_specs);

  for (guint i = 0; i < n_specs; i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (subject, specs[i]->name, &value);

      if (g_param_value_validate (specs[i], &value))
        g_error ("%s is out of range", specs[i]->name);
    }

  if (PIERRE_IS_GAME_LOOP (subject))
    g_assert_cmpfloat (pierre_game_loop_get_alpha (PIERRE_GAME_LOOP (subject)), <, 1);
}

/* Checks @subject, and returns a fresh object that is restored from it. */
static GObject *
check_and_copy (Sample kind, GObject *subject)
{
  g_autoptr (GVariant) state = save_any (subject);
  g_autoptr (GError) error = NULL;
  GObject *copy = sample_new_blank (kind);

  assert_properties_in_range (subject);
  restore_any (copy, state, &error);
  g_assert_no_error (error);
  assert_state_is (copy, state);

  return copy;
}

static void
check (Sample kind, GObject *subject)
{
  g_object_unref (check_and_copy (kind, subject));
}

static void
tick_by_hand (Sample kind, GObject *subject)
{
  for (gsize i = 0; i < n_deltas; i++)
    {
      tick_any (subject, deltas_ms[i]);
      check (kind, subject);
    }
}

static void
tick_on_timeline (Sample kind, GObject *subject)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);
  PierreTimeline *group = pierre_timeline_group (timeline);

  pierre_timeline_set_time_scale (group, 0.7);
  pierre_timeline_advance (timeline, 1000.0 / 144);
  pierre_timeline_add (kind % 2 == 0 ? timeline : group, PIERRE_MEMBER (subject));

  for (gsize i = 0; i < n_deltas; i++)
    {
      pierre_timeline_advance (timeline, deltas_ms[i]);
      check (kind, subject);
    }
}

static void
cut_frame_short (PierreGameLoop *loop, PierreTickInfo *info, guint *steps)
{
  if (++*steps % MAX_UNCAPPED_STEPS != 0)
    return;

  pierre_game_loop_pause (loop, "enough");
  pierre_game_loop_resume (loop, "enough");
}

/* With these keys the cap does not bound the work of a frame: steps can be owed beyond it, as in
 * run_for(), and each member can emit 10,000 times in each step. */
static gboolean
can_take_long (PierreGameLoop *loop)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (loop);
  g_autoptr (GVariantDict) dict = g_variant_dict_new (state);

  return g_variant_dict_contains (dict, "owed-beyond-cap") ||
         g_variant_dict_contains (dict, "frames-owed") || g_variant_dict_contains (dict, "members");
}

static void
tick_loop (Sample kind, PierreGameLoop *loop)
{
  guint cap = pierre_game_loop_get_max_steps_per_frame (loop);
  static guint steps;

  steps = 0;

  if (can_take_long (loop))
    g_signal_connect (loop, "tick", G_CALLBACK (cut_frame_short), &steps);

  pierre_game_loop_set_max_steps_per_frame (loop, MIN (cap, STEP_CAP));
  pierre_timeline_after (pierre_game_loop_get_timeline (loop), 25);
  pierre_timeline_every (pierre_game_loop_get_timeline (loop), 1e10);
  tick_by_hand (kind, G_OBJECT (loop));

  pierre_game_loop_step_once (loop);
  check (kind, G_OBJECT (loop));
}

static void
use (Sample kind, GObject *subject)
{
  g_autoptr (GObject) copy = check_and_copy (kind, subject);

  if (PIERRE_IS_GAME_LOOP (subject))
    {
      tick_loop (kind, PIERRE_GAME_LOOP (subject));
      return;
    }

  tick_by_hand (kind, subject);
  tick_on_timeline (kind, copy);

  if (PIERRE_IS_PLAYBACK (subject))
    {
      pierre_playback_skip (PIERRE_PLAYBACK (subject));
      g_assert_true (pierre_playback_get_finished (PIERRE_PLAYBACK (subject)) ||
                     pierre_playback_get_repeat_count (PIERRE_PLAYBACK (subject)) >= MAX_EMITS);
      check (kind, subject);
    }
}

static gboolean
try_state (Sample kind, GVariant *state)
{
  g_autoptr (GObject) subject = sample_new_restored (kind);
  g_autoptr (GVariant) before = save_any (subject);
  g_autoptr (GError) error = NULL;
  guint notifications = 0;

  g_signal_connect_swapped (subject, "notify", G_CALLBACK (count), &notifications);

  if (restore_any (subject, state, &error))
    {
      g_assert_no_error (error);
      g_assert_true (g_variant_is_normal_form (state));
      use (kind, subject);
      return TRUE;
    }

  assert_names_cause (error, G_OBJECT_TYPE (subject), state);
  assert_state_is (subject, before);
  g_assert_cmpuint (notifications, ==, 0);

  return FALSE;
}

/* A run that never got past the checks has tested next to nothing. ./run looks for a 0 here. */
static void
print_tally (void)
{
  g_printerr ("Tally:");

  for (Sample kind = 0; kind < N_SAMPLES; kind++)
    g_printerr (" %u %s,", tally.accepted[kind], sample_get_name (kind));

  g_printerr (" %u damaged, %u refusals\n", tally.damaged, tally.refused);
}

/* GLib ends a fatal message with a trap, for which libFuzzer would not keep the input. */
static void
on_trap (int number)
{
  abort ();
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_assert_true (signal (SIGTRAP, on_trap) != SIG_ERR);
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

  return atexit (print_tally);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GBytes) bytes = NULL;
  Sample kind;

  if (size == 0)
    return 0;

  /* The top bit of the first byte asks for a variant that is no state at all. */
  kind = data[0] % N_SAMPLES;
  state = input_read_state (data, size, G_VARIANT_TYPE (data[0] & 0x80 ? "a{ss}" : "a{sv}"));
  bytes = g_bytes_new_static (data, size);
  n_deltas = G_N_ELEMENTS (deltas_ms) - (g_bytes_hash (bytes) % 5 != 0);

  if (try_state (kind, state))
    tally.accepted[kind]++;
  else if (g_variant_is_normal_form (state))
    tally.refused++;
  else
    tally.damaged++;

  return 0;
}

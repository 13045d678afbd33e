/* SPDX-License-Identifier: MIT */

/* The libFuzzer target for restore_state(). */

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "subjects.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* A state may allow four billion steps in a frame, which is legal and takes minutes. */
#define STEP_CAP 2U

static const double deltas_ms[] = { 0, 1000.0 / 60, 300, PIERRE_MAX_DURATION_MS };

static struct
{
  guint accepted[N_KINDS];
  guint accepted_non_normal;
  guint refused;
} tally;

static void
count (guint *counter)
{
  ++*counter;
}

/* Variants tell 0 from -0, which are the same time. */
static gboolean
same_value (GVariant *a, GVariant *b)
{
  if (g_variant_is_of_type (a, G_VARIANT_TYPE_DOUBLE))
    return g_variant_get_double (a) == g_variant_get_double (b);

  return g_variant_equal (a, b);
}

static void
assert_state_is (GObject *subject, GVariant *expected)
{
  g_autoptr (GVariant) state = subject_save (subject);

  g_assert_cmpuint (g_variant_n_children (state), ==, g_variant_n_children (expected));

  for (gsize i = 0; i < g_variant_n_children (state); i++)
    {
      const char *key;
      g_autoptr (GVariant) value = NULL;
      g_autoptr (GVariant) wanted = NULL;

      g_variant_get_child (state, i, "{&sv}", &key, &value);
      g_variant_get_child (expected, i, "{&sv}", NULL, &wanted);

      if (!same_value (value, wanted))
        g_error ("%s differs in %s and %s", key, g_variant_print (state, FALSE),
                 g_variant_print (expected, FALSE));
    }
}

/* Tells whether the error is true of this key, whose valid values are of the type of @sample. */
static gboolean
is_cause (const GError *error, GVariant *state, const char *key, GVariant *sample)
{
  g_autofree char *quoted = g_strdup_printf ("“%s”", key);
  g_autoptr (GVariant) value = NULL;

  if (strstr (error->message, quoted) == NULL)
    return FALSE;

  value = g_variant_lookup_value (state, key, NULL);

  if (value == NULL)
    return error->code == PIERRE_STATE_ERROR_MISSING_KEY;

  if (!g_variant_is_of_type (value, g_variant_get_type (sample)))
    return error->code == PIERRE_STATE_ERROR_WRONG_TYPE;

  if (g_str_equal (key, "version") && g_variant_get_uint32 (value) > 1)
    return error->code == PIERRE_STATE_ERROR_NEWER_VERSION;

  return error->code == PIERRE_STATE_ERROR_OUT_OF_RANGE;
}

static void
assert_names_cause (const GError *error, GVariant *state, GVariant *valid_state)
{
  g_assert_nonnull (error);
  g_assert_cmpuint (error->domain, ==, PIERRE_STATE_ERROR);
  g_assert_true (g_utf8_validate (error->message, -1, NULL));

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE_VARDICT))
    {
      g_assert_cmpint (error->code, ==, PIERRE_STATE_ERROR_WRONG_TYPE);
      g_assert_nonnull (strstr (error->message, g_variant_get_type_string (state)));
      return;
    }

  for (gsize i = 0; i < g_variant_n_children (valid_state); i++)
    {
      const char *key;
      g_autoptr (GVariant) sample = NULL;

      g_variant_get_child (valid_state, i, "{&sv}", &key, &sample);

      if (is_cause (error, state, key, sample))
        return;
    }

  g_error ("This refusal names no true cause: %s", error->message);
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
check_and_copy (Kind kind, GObject *subject)
{
  g_autoptr (GVariant) state = subject_save (subject);
  g_autoptr (GError) error = NULL;
  GObject *copy = subject_new (kind);

  assert_properties_in_range (subject);
  subject_restore (copy, state, &error);
  g_assert_no_error (error);
  assert_state_is (copy, state);

  return copy;
}

static void
check (Kind kind, GObject *subject)
{
  g_object_unref (check_and_copy (kind, subject));
}

static void
tick_by_hand (Kind kind, GObject *subject)
{
  for (gsize i = 0; i < G_N_ELEMENTS (deltas_ms); i++)
    {
      subject_tick (subject, deltas_ms[i]);
      check (kind, subject);
    }
}

static void
tick_on_timeline (Kind kind, GObject *subject)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);

  pierre_timeline_advance (timeline, 1000.0 / 144);

  if (kind == KIND_SPAWNER)
    pierre_timeline_add_spawner (timeline, PIERRE_SPAWNER (subject));
  else
    pierre_timeline_add_timer (timeline, PIERRE_TIMER (subject));

  for (gsize i = 0; i < G_N_ELEMENTS (deltas_ms); i++)
    {
      pierre_timeline_advance (timeline, deltas_ms[i]);
      check (kind, subject);
    }
}

static void
tick_loop (PierreGameLoop *loop)
{
  guint cap = pierre_game_loop_get_max_steps_per_frame (loop);

  pierre_game_loop_set_max_steps_per_frame (loop, MIN (cap, STEP_CAP));
  pierre_timeline_after (pierre_game_loop_get_timeline (loop), 25);
  pierre_timeline_every (pierre_game_loop_get_timeline (loop), 1e10);
  tick_by_hand (KIND_GAME_LOOP, G_OBJECT (loop));

  pierre_game_loop_step_once (loop);
  check (KIND_GAME_LOOP, G_OBJECT (loop));
}

static void
use (Kind kind, GObject *subject)
{
  g_autoptr (GObject) copy = check_and_copy (kind, subject);

  if (kind == KIND_GAME_LOOP)
    {
      tick_loop (PIERRE_GAME_LOOP (subject));
      return;
    }

  tick_by_hand (kind, subject);
  tick_on_timeline (kind, copy);
}

static gboolean
try_state (Kind kind, GVariant *state)
{
  g_autoptr (GObject) subject = subject_new_used (kind);
  g_autoptr (GVariant) before = subject_save (subject);
  g_autoptr (GError) error = NULL;
  guint notifications = 0;

  g_signal_connect_swapped (subject, "notify", G_CALLBACK (count), &notifications);

  if (subject_restore (subject, state, &error))
    {
      g_assert_no_error (error);
      use (kind, subject);
      return TRUE;
    }

  assert_names_cause (error, state, before);
  assert_state_is (subject, before);
  g_assert_cmpuint (notifications, ==, 0);

  return FALSE;
}

/* A run that never got past the checks has tested next to nothing. ./run looks for a 0 here. */
static void
print_tally (void)
{
  g_printerr ("Tally: %u spawners, %u timers, %u loops, %u in non-normal form, %u refusals\n",
              tally.accepted[KIND_SPAWNER], tally.accepted[KIND_TIMER],
              tally.accepted[KIND_GAME_LOOP], tally.accepted_non_normal, tally.refused);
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
  Kind kind;

  if (size == 0)
    return 0;

  /* The top bit of the first byte asks for a variant that is no state at all. */
  kind = data[0] % N_KINDS;
  state = input_read_state (data, size, G_VARIANT_TYPE (data[0] & 0x80 ? "a{ss}" : "a{sv}"));

  if (try_state (kind, state))
    {
      tally.accepted[kind]++;
      tally.accepted_non_normal += !g_variant_is_normal_form (state);
    }
  else
    {
      tally.refused++;
    }

  return 0;
}

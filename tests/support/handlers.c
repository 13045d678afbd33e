/* SPDX-License-Identifier: MIT */

#include "handlers.h"

/* More than one, to meet the state that the action itself left. */
#define TIMES_TO_ACT 3
#define METHODS_PER_MEDLEY 3

typedef struct
{
  const Subject *subject;
  const char *signal;
} Case;

static struct
{
  const Subject *subject;
  const Action *action;
  GParamSpec *pspec;
  gpointer object; /* weak */
  guint calls;
  gboolean refused;
  gboolean dropped;
  gboolean waited;
} trial;

static GRand *medley_rand;
static guint pending_waits;

static void
set_another_value (gpointer object)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (object, trial.pspec->name, &value);

  if (G_VALUE_HOLDS_BOOLEAN (&value))
    g_value_set_boolean (&value, !g_value_get_boolean (&value));
  else if (G_VALUE_HOLDS_ENUM (&value))
    g_value_set_enum (&value, (g_value_get_enum (&value) + 1) %
                                  (int) G_PARAM_SPEC_ENUM (trial.pspec)->enum_class->n_values);
  else if (G_VALUE_HOLDS_UINT (&value))
    g_value_set_uint (&value, g_value_get_uint (&value) % 3 + 1);
  else if (G_VALUE_HOLDS_DOUBLE (&value))
    g_value_set_double (&value, trial.calls * 0.25);
  else if (G_VALUE_HOLDS_STRING (&value))
    g_value_take_string (&value, g_strdup_printf ("name-%u", trial.calls));
  else
    g_value_reset (&value);

  g_param_value_validate (trial.pspec, &value);

  if (!is_refused_by_spring (object, trial.pspec, &value))
    g_object_set_property (object, trial.pspec->name, &value);
}

static void
read_everything (gpointer object)
{
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n_pspecs);

  for (guint i = 0; i < n_pspecs; i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (object, pspecs[i]->name, &value);
      g_assert_false (g_param_value_validate (pspecs[i], &value));
    }
}

static void
drop_last_reference (gpointer object)
{
  trial.dropped = TRUE;
  trial.calls = TIMES_TO_ACT;
  trial.subject->release (object);
  g_object_unref (object);
}

static void
disconnect (gpointer object)
{
  g_signal_handlers_disconnect_by_data (object, &trial);
}

static void
nest_main_loop (gpointer object)
{
  run_for (5);
}

static void
play_medley (gpointer object)
{
  const Action *methods = trial.subject->methods;
  int n_methods = 0;

  while (methods[n_methods].name != NULL)
    n_methods++;

  for (guint i = 0; i < METHODS_PER_MEDLEY; i++)
    {
      const Action *method = &methods[g_rand_int_range (medley_rand, 0, n_methods)];

      g_test_message ("  %s", method->name);
      method->run (object);
    }
}

static void
act (gpointer unused)
{
  if (trial.calls >= TIMES_TO_ACT)
    return;

  trial.calls++;

  if (trial.refused)
    assert_critical ("*own handlers*", trial.action->run (trial.object));
  else
    trial.action->run (trial.object);
}

static void
forget_object (gpointer data)
{
  trial.object = NULL;
}

static void
try_action (const Case *c, const Action *action, GParamSpec *pspec, gboolean refused)
{
  const Subject *subject = c->subject;
  guint emissions = 0;

  g_test_message ("%s %s", action->name, pspec != NULL ? pspec->name : "");
  memset (&trial, 0, sizeof trial);
  trial.subject = subject;
  trial.action = action;
  trial.pspec = pspec;
  trial.refused = refused;
  trial.object = subject->make ();

  /* Unlike a weak reference, this waits for finalization. */
  g_object_set_data_full (trial.object, "trial", &trial, forget_object);
  act_and_answer (trial.object, c->signal, act, &trial, 10);
  subject->drive (trial.object);
  g_assert_cmpuint (trial.calls, >, 0);
  trial.calls = TIMES_TO_ACT;

  if (!trial.dropped)
    {
      read_everything (trial.object);

      if (action->run != (void (*) (gpointer)) g_object_run_dispose)
        {
          subject->revive (trial.object);
          count_signal (trial.object, subject->signals[0], &emissions);
          subject->drive (trial.object);
          g_assert_cmpuint (emissions, >, 0);
        }
      else if (PIERRE_IS_TICK_SOURCE (trial.object))
        {
          g_assert_false (pierre_tick_source_get_running (trial.object));
        }

      subject->release (trial.object);
      g_object_unref (trial.object);
    }

  /* The idle of a wait holds its playback. */
  while (trial.waited && g_main_context_iteration (NULL, FALSE))
    continue;

  g_assert_cmpuint (pending_waits, ==, 0);
  g_assert_null (trial.object);
}

static void
test_signal (gconstpointer data)
{
  static const Action setter = ACTION (set_another_value);
  static const Action common[] = { ACTION (read_everything), ACTION (disconnect),
                                   ACTION (nest_main_loop), ACTION (g_object_run_dispose),
                                   ACTION (drop_last_reference) };
  static const Action medley = ACTION (play_medley);
  const Case *c = data;
  g_autofree GParamSpec **pspecs = NULL;
  gpointer sample;
  guint n_pspecs;

  trial.subject = c->subject;
  sample = c->subject->make ();
  pspecs = g_object_class_list_properties (G_OBJECT_GET_CLASS (sample), &n_pspecs);
  c->subject->release (sample);
  g_assert_finalize_object (sample);

  for (guint i = 0; i < n_pspecs; i++)
    if ((pspecs[i]->flags & (G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY)) == G_PARAM_WRITABLE)
      try_action (c, &setter, pspecs[i], FALSE);

  for (guint i = 0; i < G_N_ELEMENTS (common); i++)
    try_action (c, &common[i], NULL, FALSE);

  for (const Action *method = c->subject->methods; method != NULL && method->name != NULL; method++)
    try_action (c, method, NULL, FALSE);

  for (const Action *method = c->subject->reentries; method != NULL && method->name != NULL;
       method++)
    try_action (c, method, NULL, TRUE);

  medley_rand = g_rand_new_with_seed (g_str_hash (g_test_get_path ()));

  for (guint i = 0; i < c->subject->n_medleys * short_or_long (1, 20); i++)
    try_action (c, &medley, NULL, FALSE);

  g_rand_free (medley_rand);
}

void
add_handler_tests (const Subject *subject)
{
  for (const char *const *signal = subject->signals; *signal != NULL; signal++)
    {
      g_autofree char *path = g_strdup_printf ("/handlers/%s/%s", subject->name, *signal);
      Case c = { subject, *signal };

      g_test_add_data_func_full (path, g_memdup2 (&c, sizeof c), test_signal, g_free);
    }
}

gconstpointer
get_subject_variant (void)
{
  return trial.subject->variant;
}

static void
on_playback_over (GObject *playback, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (pending_waits--, >, 0);

  if (!pierre_playback_wait_finish (PIERRE_PLAYBACK (playback), result, &error))
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

void
wait_for_playback (gpointer playback)
{
  pending_waits++;
  trial.waited = TRUE;
  pierre_playback_wait_async (playback, NULL, on_playback_over, NULL);
}

void
do_nothing (gpointer object)
{
}

void
start_source (gpointer source)
{
  pierre_tick_source_start (source);
}

void
stop_source (gpointer source)
{
  pierre_tick_source_stop (source);
}

static void
pause_loop (gpointer loop)
{
  pierre_game_loop_pause (loop, "test");
}

static void
pause_and_resume_loop (gpointer loop)
{
  pause_loop (loop);
  pierre_game_loop_resume (loop, "test");
}

static void
stop_and_start (gpointer source)
{
  stop_source (source);
  start_source (source);
}

static void
save_and_restore_loop (gpointer loop)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (loop);

  g_assert_true (pierre_game_loop_restore_state (loop, state, NULL));
}

static void
advance_loop (gpointer loop)
{
  g_assert_cmpuint (pierre_game_loop_advance (loop, 100), ==, 0);
}

static void
run_loop_for (gpointer loop)
{
  g_assert_cmpuint (pierre_game_loop_run_for (loop, 100), ==, 0);
}

const Action game_loop_methods[] = {
  ACTION (start_source),          ACTION (stop_source),
  ACTION (stop_and_start),        ACTION (pause_loop),
  ACTION (pause_and_resume_loop), ACTION (pierre_game_loop_reset),
  ACTION (save_and_restore_loop), { NULL },
};

const Action game_loop_reentries[] = { ACTION (advance_loop),
                                       ACTION (run_loop_for),
                                       ACTION (pierre_game_loop_step_once),
                                       { NULL } };

void
revive_game_loop (gpointer loop)
{
  g_object_set (loop, "time-scale", 1.0, "fixed-dt-ms", 1.0, NULL);
  pierre_game_loop_resume (loop, "test");
  start_source (loop);
}

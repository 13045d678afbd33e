/* SPDX-License-Identifier: MIT */

#include "support.h"

typedef struct
{
  const char *sample;
  GType (*get_type) (void);
  GVariant *(*save) (gpointer object);
  gboolean (*restore) (gpointer object, GVariant *state, GError **error);
} Kind;

#define KIND(sample, prefix)                                                    \
  {                                                                             \
    sample, prefix##_get_type, (GVariant * (*) (gpointer)) prefix##_save_state, \
        (gboolean (*) (gpointer, GVariant *, GError **)) prefix##_restore_state \
  }

static const Kind spawner_kind = KIND ("state/spawner-1.txt", pierre_spawner);
static const Kind timer_kind = KIND ("state/timer-1.txt", pierre_timer);
static const Kind loop_kind = KIND ("state/game-loop-1.txt", pierre_game_loop);
static const Kind *const kinds[] = { &spawner_kind, &timer_kind, &loop_kind };

static GVariant *
read_sample (const Kind *kind)
{
  g_autofree char *text = read_data_file (kind->sample);

  return g_variant_parse (G_VARIANT_TYPE_VARDICT, text, NULL, NULL, NULL);
}

static gpointer
new_from_state (const Kind *kind, GVariant *state)
{
  gpointer object = g_object_new (kind->get_type (), NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (kind->restore (object, state, &error));
  g_assert_no_error (error);

  return object;
}

static gpointer
new_from_sample (const Kind *kind)
{
  g_autoptr (GVariant) sample = read_sample (kind);

  return new_from_state (kind, sample);
}

/* The sample with one key replaced, or removed if @text is NULL. It is floating. */
static GVariant *
change_sample (const Kind *kind, const char *key, const char *text)
{
  g_autoptr (GVariant) sample = read_sample (kind);
  g_autoptr (GVariantDict) dict = g_variant_dict_new (sample);
  g_autoptr (GVariant) value = text != NULL ? g_variant_parse (NULL, text, NULL, NULL, NULL) : NULL;

  if (text != NULL)
    g_variant_dict_insert_value (dict, key, value);
  else
    g_variant_dict_remove (dict, key);

  return g_variant_dict_end (dict);
}

static void
assert_refused (const Kind *kind, GVariant *state, PierreStateError code, const char *name)
{
  g_autoptr (GObject) object = g_object_new (kind->get_type (), NULL);
  g_autoptr (GVariant) before = kind->save (object);
  g_autoptr (GVariant) after = NULL;
  g_autoptr (GError) error = NULL;

  note_notifications (object);
  g_assert_false (kind->restore (object, state, &error));
  g_assert_error (error, PIERRE_STATE_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, name));

  after = kind->save (object);
  g_assert_cmpvariant (before, after);
  assert_notes ("");
}

static void
assert_out_of_range (const Kind *kind, const char *key, const char *text)
{
  assert_refused (kind, change_sample (kind, key, text), PIERRE_STATE_ERROR_OUT_OF_RANGE, key);
}

static void
test_the_samples_open_whole (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (GVariant) sample = read_sample (kinds[i]);
      g_autoptr (GObject) object = new_from_state (kinds[i], sample);
      g_autoptr (GVariant) saved = kinds[i]->save (object);

      g_assert_false (g_variant_is_floating (saved));
      g_assert_cmpvariant (saved, sample);
    }
}

static void
test_the_spawner_sample_goes_on (void)
{
  g_autoptr (PierreSpawner) spawner = new_from_sample (&spawner_kind);
  double third_draw = ldexp ((double) 0x06c45d188009454f, -64);

  g_assert_cmpuint (pierre_spawner_tick (spawner, 40), ==, 1);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 3);
  assert_ms (pierre_spawner_get_remaining_ms (spawner), 90 * (1 + 0.25 * (2 * third_draw - 1)));
}

static void
test_the_timer_sample_goes_on (void)
{
  g_autoptr (PierreTimer) timer = new_from_sample (&timer_kind);

  g_assert_cmpuint (pierre_timer_tick (timer, 1000), ==, 0);
  assert_ms (pierre_timer_get_fraction (timer), 0.75);
  pierre_timer_set_paused (timer, FALSE);
  g_assert_cmpuint (pierre_timer_tick (timer, 625), ==, 2);
}

static void
test_the_loop_sample_goes_on (void)
{
  g_autoptr (PierreGameLoop) loop = new_from_sample (&loop_kind);

  g_assert_cmpuint (pierre_game_loop_advance (loop, 21), ==, 1);
  g_assert_cmpint (pierre_tick_source_get_tick_number (PIERRE_TICK_SOURCE (loop)), ==, 100);
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 1010);
  g_assert_cmpfloat (pierre_game_loop_get_alpha (loop), ==, 0.25);
}

static void
test_every_key_is_checked (void)
{
  static const char *const bad_values[] = { "nan",          "inf",          "-1e300",
                                            "(nan, 0.0)",   "(0.0, inf)",   "(1e300, -1e300)",
                                            "(-1e13, 0.0)", "(2e18, 2e18)", "'other'",
                                            "int64 -2" };

  for (guint k = 0; k < G_N_ELEMENTS (kinds); k++)
    {
      const Kind *kind = kinds[k];
      g_autoptr (GVariant) sample = read_sample (kind);
      GVariantIter iter;
      const char *key;
      GVariant *value;

      g_variant_iter_init (&iter, sample);

      while (g_variant_iter_loop (&iter, "{&sv}", &key, &value))
        {
          assert_refused (kind, change_sample (kind, key, NULL), PIERRE_STATE_ERROR_MISSING_KEY,
                          key);

          for (guint i = 0; i < G_N_ELEMENTS (bad_values); i++)
            {
              g_autoptr (GVariant) bad = g_variant_parse (NULL, bad_values[i], NULL, NULL, NULL);
              gboolean same_type = g_variant_is_of_type (bad, g_variant_get_type (value));

              assert_refused (
                  kind, change_sample (kind, key, bad_values[i]),
                  same_type ? PIERRE_STATE_ERROR_OUT_OF_RANGE : PIERRE_STATE_ERROR_WRONG_TYPE, key);
            }
        }

      assert_out_of_range (kind, "version", "uint32 0");
      assert_refused (kind, change_sample (kind, "version", "uint32 2"),
                      PIERRE_STATE_ERROR_NEWER_VERSION, "version");
      assert_refused (kind, g_variant_new_int32 (1), PIERRE_STATE_ERROR_WRONG_TYPE, "a{sv}");
      g_object_unref (new_from_state (kind, change_sample (kind, "unknown", "42")));
    }
}

static void
test_keys_are_checked_against_each_other (void)
{
  assert_out_of_range (&spawner_kind, "jitter", "1.0");
  assert_out_of_range (&loop_kind, "max-steps-per-frame", "uint32 0");
  assert_out_of_range (&loop_kind, "partial-step-ms", "(11.0, 0.0)");
  assert_out_of_range (&loop_kind, "smoothing-bank-ms", "(3.0, 0.0)");
  assert_out_of_range (&loop_kind, "rest-of-step-ms", "(3.0, 0.0)");
  assert_refused (&spawner_kind, change_sample (&spawner_kind, "phase", "'new'"),
                  PIERRE_STATE_ERROR_OUT_OF_RANGE, "remaining-ms");
  assert_refused (&spawner_kind, change_sample (&spawner_kind, "phase", "'between'"),
                  PIERRE_STATE_ERROR_OUT_OF_RANGE, "remaining-ms");
  assert_refused (&timer_kind, change_sample (&timer_kind, "finished", "true"),
                  PIERRE_STATE_ERROR_OUT_OF_RANGE, "remaining-ms");
}

static void
test_a_paused_backlog_has_the_same_limit (void)
{
  g_autoptr (PierreTimer) timer =
      new_from_state (&timer_kind, change_sample (&timer_kind, "remaining-ms", "(-1e12, -1e-9)"));
  g_autoptr (GVariant) state = pierre_timer_save_state (timer);
  double nearest, rest;

  g_assert_true (g_variant_lookup (state, "remaining-ms", "(dd)", &nearest, &rest));
  g_assert_cmpfloat (nearest, ==, -1e12);
  g_assert_cmpfloat (rest, ==, 0);
}

static void
test_members_keep_their_time_across_a_restore (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  g_autoptr (GVariant) sample = read_sample (&loop_kind);
  PierreTimer *timer = pierre_timeline_after (pierre_game_loop_get_timeline (loop), 100);

  pierre_game_loop_advance (loop, 30);
  pierre_game_loop_pause (loop, "menu");
  g_assert_true (pierre_game_loop_restore_state (loop, sample, NULL));

  g_assert_cmpfloat (pierre_timeline_get_now_ms (pierre_game_loop_get_timeline (loop)), ==, 1000);
  g_assert_cmpfloat (pierre_timer_get_remaining_ms (timer), ==, 70);
  g_assert_true (pierre_game_loop_is_paused_for (loop, "menu"));
}

/* A loop, and its members: a jittered wave, a gun that is only ever triggered, and a spawner and a
 * timer of zero length. */
#define N_PARTS 5

static const Kind *const part_kinds[N_PARTS] = { &loop_kind, &spawner_kind, &spawner_kind,
                                                 &spawner_kind, &timer_kind };
static gpointer parts[N_PARTS];
static GVariant *autosaved[N_PARTS];
static guint calls_until_autosave;

static void
note_game_time (const char *name)
{
  note ("%s%a", name, pierre_game_loop_get_game_time_ms (parts[0]));
}

static void
wire (void)
{
  static const char *const names[N_PARTS] = { "tick", "wave", "gun", "zero", "timer" };
  PierreTimeline *timeline = pierre_game_loop_get_timeline (parts[0]);

  for (guint i = 1; i < N_PARTS - 1; i++)
    {
      pierre_timeline_add_spawner (timeline, parts[i]);
      on (parts[i], "emit", note_game_time, (gpointer) names[i]);
    }

  pierre_timeline_add_timer (timeline, parts[4]);
  on (parts[4], "timeout", note_game_time, (gpointer) names[4]);
  on (parts[0], "tick", note_game_time, (gpointer) names[0]);
  on (parts[1], "emit", pierre_spawner_trigger, parts[2]);
  note_signal (parts[1], "exhausted", "exhausted");
}

/* Frames of three steps each. */
static char *
play_out (void)
{
  while (pierre_tick_source_get_tick_number (parts[0]) < 30)
    pierre_game_loop_advance (parts[0], 50);

  for (guint i = 0; i < N_PARTS; i++)
    g_assert_finalize_object (parts[i]);

  return take_notes ();
}

static void
autosave (void)
{
  if (--calls_until_autosave != 0)
    return;

  for (guint i = 0; i < N_PARTS; i++)
    autosaved[i] = part_kinds[i]->save (parts[i]);

  g_free (take_notes ());
}

static void
test_saving_in_a_handler_loses_nothing (void)
{
  for (guint round = 0; round < 60; round++)
    {
      g_autofree char *expected = NULL;
      g_autofree char *actual = NULL;

      parts[0] = pierre_game_loop_new (NULL, FRAME_MS);
      parts[1] = g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 12.0, "jitter", 0.9, "seed",
                               round, "emit-limit", 30, NULL);
      parts[2] = g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 29.0, "active", FALSE,
                               "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN, NULL);
      parts[3] = pierre_spawner_new (0);
      parts[4] = pierre_timer_new (0, PIERRE_TIMER_MODE_REPEATING);

      wire ();
      calls_until_autosave = round / 2 + 1;
      on (parts[round % 2], round % 2 == 0 ? "tick" : "emit", autosave, NULL);
      expected = play_out ();

      for (guint i = 0; i < N_PARTS; i++)
        {
          parts[i] = new_from_state (part_kinds[i], autosaved[i]);
          g_variant_unref (autosaved[i]);
        }

      wire ();
      actual = play_out ();
      g_assert_cmpstr (actual, ==, expected);
    }
}

static void
save_once (PierreGameLoop *loop)
{
  if (autosaved[0] == NULL)
    autosaved[0] = pierre_game_loop_save_state (loop);
}

static void
restore_once (PierreGameLoop *loop)
{
  g_signal_handlers_disconnect_by_func (loop, restore_once, loop);
  g_assert_true (pierre_game_loop_restore_state (loop, autosaved[0], NULL));
}

static void
test_restoring_an_unfinished_step_as_one_ends (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  g_autoptr (GVariant) state = NULL;

  autosaved[0] = NULL;
  on (loop, "tick", save_once, loop);
  on (loop, "notify::game-time-ms", restore_once, loop);
  pierre_game_loop_advance (loop, 10);

  state = pierre_game_loop_save_state (loop);
  g_assert_true (pierre_game_loop_restore_state (loop, state, NULL));
  pierre_game_loop_advance (loop, 0);
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 10);
  g_variant_unref (autosaved[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/state/the-samples-open-whole", test_the_samples_open_whole);
  g_test_add_func ("/state/the-spawner-sample-goes-on", test_the_spawner_sample_goes_on);
  g_test_add_func ("/state/the-timer-sample-goes-on", test_the_timer_sample_goes_on);
  g_test_add_func ("/state/the-loop-sample-goes-on", test_the_loop_sample_goes_on);
  g_test_add_func ("/state/every-key-is-checked", test_every_key_is_checked);
  g_test_add_func ("/state/keys-are-checked-against-each-other",
                   test_keys_are_checked_against_each_other);
  g_test_add_func ("/state/members-keep-their-time-across-a-restore",
                   test_members_keep_their_time_across_a_restore);
  g_test_add_func ("/state/saving-in-a-handler-loses-nothing",
                   test_saving_in_a_handler_loses_nothing);
  g_test_add_func ("/state/restoring-an-unfinished-step-as-one-ends",
                   test_restoring_an_unfinished_step_as_one_ends);
  g_test_add_func ("/state/a-paused-backlog-has-the-same-limit",
                   test_a_paused_backlog_has_the_same_limit);

  return g_test_run ();
}

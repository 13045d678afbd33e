/* SPDX-License-Identifier: MIT */

#include "samples.h"

static gpointer
new_from_state (Sample kind, GVariant *state)
{
  gpointer object = sample_new_blank (kind);
  g_autoptr (GError) error = NULL;

  g_assert_true (restore_any (object, state, &error));
  g_assert_no_error (error);

  return object;
}

/* The sample with one key replaced, or removed if @text is NULL. It is floating. */
static GVariant *
change_sample (Sample kind, const char *key, const char *text)
{
  g_autoptr (GVariant) sample = sample_read (kind);
  g_autoptr (GVariantDict) dict = g_variant_dict_new (sample);
  g_autoptr (GVariant) value = text != NULL ? g_variant_parse (NULL, text, NULL, NULL, NULL) : NULL;

  if (text != NULL)
    g_variant_dict_insert_value (dict, key, value);
  else
    g_variant_dict_remove (dict, key);

  return g_variant_dict_end (dict);
}

static void
assert_refused (Sample kind, GVariant *state, PierreStateError code, const char *name)
{
  g_autoptr (GObject) object = sample_new_blank (kind);
  g_autofree char *pattern = g_strdup_printf ("*%s*", name);

  note_notifications (object);
  assert_restore_fails (object, state, code, pattern);
  assert_notes ("");
}

static void
assert_out_of_range (Sample kind, const char *key, const char *text)
{
  assert_refused (kind, change_sample (kind, key, text), PIERRE_STATE_ERROR_OUT_OF_RANGE, key);
}

static void
test_the_samples_open_whole (void)
{
  for (Sample kind = 0; kind < N_SAMPLES; kind++)
    {
      g_autoptr (GVariant) sample = sample_read_as_current (kind);
      g_autoptr (GObject) object = sample_new_restored (kind);
      g_autoptr (GVariant) saved = save_any (object);

      g_assert_false (g_variant_is_floating (saved));
      g_assert_cmpvariant (saved, sample);
    }
}

static void
test_the_spawner_sample_goes_on (void)
{
  g_autoptr (PierreSpawner) spawner = sample_new_restored (SAMPLE_SPAWNER);
  double third_draw = ldexp ((double) 0x06c45d188009454f, -64);

  g_assert_cmpuint (pierre_spawner_tick (spawner, 40), ==, 1);
  g_assert_cmpuint (pierre_spawner_get_emit_count (spawner), ==, 3);
  assert_ms (pierre_spawner_get_remaining_ms (spawner), 90 * (1 + 0.25 * (2 * third_draw - 1)));
}

static void
test_the_timer_sample_goes_on (void)
{
  g_autoptr (PierreTimer) timer = sample_new_restored (SAMPLE_TIMER);

  g_assert_cmpuint (pierre_timer_tick (timer, 1000), ==, 0);
  assert_ms (pierre_timer_get_fraction (timer), 0.75);
  pierre_member_set_paused (PIERRE_MEMBER (timer), FALSE);
  g_assert_cmpuint (pierre_timer_tick (timer, 625), ==, 2);
}

static void
test_the_loop_sample_goes_on (void)
{
  g_autoptr (PierreGameLoop) loop = sample_new_restored (SAMPLE_GAME_LOOP);

  g_assert_cmpuint (pierre_game_loop_advance (loop, 21), ==, 1);
  g_assert_cmpint (pierre_tick_source_get_tick_number (PIERRE_TICK_SOURCE (loop)), ==, 100);
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 1010);
  g_assert_cmpfloat (pierre_game_loop_get_alpha (loop), ==, 0.25);
}

static void
test_the_spawner_samples_with_optional_keys_go_on (void)
{
  g_autoptr (PierreSpawner) in_gate = sample_new_restored (SAMPLE_SPAWNER_IN_GATE);
  g_autoptr (PierreSpawner) in_emit = sample_new_restored (SAMPLE_SPAWNER_IN_EMIT);
  g_autoptr (PierreSpawner) at_limit = sample_new_restored (SAMPLE_SPAWNER_AT_LIMIT);

  /* With the unspent time, the first emit is 30 late, which delays the next. */
  g_assert_cmpuint (pierre_spawner_tick (in_gate, 80), ==, 1);
  g_assert_cmpfloat (pierre_spawner_get_remaining_ms (in_gate), ==, 40);

  /* The emit was 95 late, so two more are skipped. */
  g_assert_cmpuint (pierre_spawner_tick (in_emit, 0), ==, 0);
  g_assert_cmpfloat (pierre_spawner_get_remaining_ms (in_emit), ==, 25);

  note_signal (at_limit, "exhausted", "exhausted");
  pierre_spawner_tick (at_limit, 100);
  assert_notes ("");
  pierre_member_set_paused (PIERRE_MEMBER (at_limit), FALSE);
  pierre_spawner_tick (at_limit, 100);
  assert_notes ("exhausted");
  g_assert_cmpfloat (pierre_spawner_get_remaining_ms (at_limit), ==, 15);
}

static void
note_lateness (PierreTimer *timer)
{
  note ("%g", pierre_timer_get_late_ms (timer));
}

static void
test_the_owed_timer_sample_goes_on (void)
{
  g_autoptr (PierreTimer) timer = sample_new_restored (SAMPLE_TIMER_OWED);

  g_signal_connect (timer, "timeout", G_CALLBACK (note_lateness), NULL);
  pierre_timer_tick (timer, 0);
  pierre_timer_tick (timer, 1000);
  assert_notes ("12");
}

static void
test_the_overdue_timer_sample_goes_on (void)
{
  g_autoptr (PierreTimer) timer = sample_new_restored (SAMPLE_TIMER_OVERDUE);

  g_signal_connect (timer, "timeout", G_CALLBACK (note_lateness), NULL);
  g_assert_cmpuint (pierre_timer_tick (timer, 10), ==, 3);
  g_assert_cmpuint (pierre_timer_tick (timer, 35), ==, 1);
  assert_notes ("260 5");
}

static void
note_name_and_time (PierreMember *member, PierreTimeline *root)
{
  note ("%s@%g", pierre_member_get_member_name (member), pierre_timeline_get_now_ms (root));
}

/* @path holds names, from the root downwards. */
static gpointer
watch_member (PierreTimeline *root, const char *path, const char *signal)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  gpointer member = root;

  for (guint i = 0; names[i] != NULL; i++)
    member = pierre_timeline_lookup (member, names[i]);

  g_signal_connect (member, signal, G_CALLBACK (note_name_and_time), root);

  return member;
}

static void
test_the_loop_sample_with_optional_keys_goes_on (void)
{
  g_autoptr (PierreGameLoop) loop = sample_new_restored (SAMPLE_GAME_LOOP_IN_FRAME);

  watch_member (pierre_game_loop_get_timeline (loop), "world/fuse", "timeout");
  watch_member (pierre_game_loop_get_timeline (loop), "level", "ended");

  /* The rest of a step, three steps of 10, and one of 20 for the frame that is owed. */
  g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, 4);
  assert_notes ("fuse@120 level@150");
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 160);
  g_assert_cmpfloat (pierre_game_loop_get_alpha (loop), ==, 0.25);
}

static void
test_the_playback_sample_goes_on (void)
{
  g_autoptr (PierrePlayback) playback = sample_new_restored (SAMPLE_PLAYBACK);

  pierre_playback_add_marker (playback, "passed", 100);
  pierre_playback_add_marker (playback, "next", 100);
  note_signal (playback, "marker::passed", "passed");
  note_signal (playback, "marker::next", "next");
  note_signal (playback, "ended", "ended");

  pierre_playback_tick (playback, 55);
  assert_notes ("next ended");
  g_assert_cmpfloat (pierre_playback_get_position_ms (playback), ==, 20);
  g_assert_cmpfloat (pierre_playback_get_speed (playback), ==, 2);
}

static void
test_the_tween_sample_goes_on (void)
{
  g_autoptr (PierreTween) tween = sample_new_restored (SAMPLE_TWEEN);

  pierre_playback_tick (PIERRE_PLAYBACK (tween), 1000);
  assert_ms (pierre_tween_get_value (tween), 20);
  pierre_member_set_paused (PIERRE_MEMBER (tween), FALSE);
  pierre_playback_tick (PIERRE_PLAYBACK (tween), 50);
  assert_ms (pierre_tween_get_value (tween), 32.5);
}

/* It was saved as it turned for the first time, just before that end was emitted. */
static void
test_the_skipping_playback_sample_goes_on (void)
{
  g_autoptr (PierrePlayback) playback = sample_new_restored (SAMPLE_PLAYBACK_SKIPPING);

  pierre_playback_add_marker (playback, "half", 200);
  note_signal (playback, "marker", "half");
  note_signal (playback, "ended", "ended");

  pierre_playback_tick (playback, 0);
  assert_notes ("ended half ended half ended");
  g_assert_true (pierre_playback_get_finished (playback));
  g_assert_true (pierre_playback_get_in_steps (playback));
  g_assert_cmpuint (pierre_playback_get_ends_reached (playback), ==, 3);
  g_assert_cmpfloat (pierre_playback_get_position_ms (playback), ==, 400);
}

static void
test_the_sequence_sample_goes_on (void)
{
  g_autoptr (PierrePlayback) sequence = sample_new_restored (SAMPLE_SEQUENCE);

  assert_ms (pierre_tween_get_value_to (get_target (sequence)), 60);
  assert_ms (pierre_tween_get_value_from (get_target (sequence)), 2);
  pierre_playback_tick (sequence, 36);
  assert_ms (pierre_tween_get_value_to (get_target (sequence)), 20);
  assert_ms (pierre_tween_get_value_from (get_target (sequence)), 0);
}

static void
note_due (PierreTimerSet *set)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_due);

  for (gsize i = 0; i < n_due; i++)
    note ("%u+%g", ids[i], pierre_timer_set_get_due_late_ms (set, NULL)[i]);
}

static void
test_the_timer_set_sample_goes_on (void)
{
  g_autoptr (PierreTimerSet) set = sample_new_restored (SAMPLE_TIMER_SET);

  g_signal_connect (set, "due", G_CALLBACK (note_due), NULL);
  pierre_timer_set_tick (set, 35);
  assert_notes ("2+25 7+5 2+5");
  g_assert_cmpfloat (pierre_timer_set_get_remaining_ms (set, G_MAXUINT32), ==, 465);
}

static void
test_the_timeline_sample_goes_on (void)
{
  g_autoptr (PierreTimeline) root = sample_new_restored (SAMPLE_TIMELINE);
  PierreMember *fade = watch_member (root, "enemies/boss/fade", "ended");

  watch_member (root, "intro", "timeout");
  watch_member (root, "wave", "emit");
  watch_member (root, "enemies/fuse", "timeout");
  g_signal_connect (pierre_timeline_lookup (root, "sparks"), "due", G_CALLBACK (note_due), NULL);

  /* The saved advance goes on to 150, and the wave skips what falls due in it. */
  pierre_timeline_advance (root, 5);
  assert_notes ("fuse@110 3+60 wave@160");

  pierre_member_set_paused (PIERRE_MEMBER (pierre_member_get_parent_timeline (fade)), FALSE);
  pierre_timeline_advance (root, 10);
  assert_notes ("wave@180 fade@180");
}

static void
test_the_ending_timeline_sample_goes_on (void)
{
  g_autoptr (PierreTimeline) root = sample_new_restored (SAMPLE_TIMELINE_ENDING);

  g_signal_connect (pierre_timeline_lookup (root, "sparks"), "due", G_CALLBACK (note_due), NULL);
  g_signal_connect (pierre_timeline_lookup (root, "smoke"), "due", G_CALLBACK (note_due), NULL);

  pierre_timeline_advance (root, 505);
  assert_notes ("3+10 8+5");
}

static void
test_the_ending_loop_sample_goes_on (void)
{
  g_autoptr (PierreGameLoop) loop = sample_new_restored (SAMPLE_GAME_LOOP_ENDING);
  PierreTimeline *root = pierre_game_loop_get_timeline (loop);

  g_signal_connect (pierre_timeline_lookup (root, "sparks"), "due", G_CALLBACK (note_due), NULL);
  g_signal_connect (pierre_timeline_lookup (root, "smoke"), "due", G_CALLBACK (note_due), NULL);

  g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, 0);
  assert_notes ("3+10");
  g_assert_cmpfloat (pierre_game_loop_get_game_time_ms (loop), ==, 40);
}

static gboolean
has_key (GVariant *state, const char *key)
{
  g_autoptr (GVariant) value = g_variant_lookup_value (state, key, NULL);

  return value != NULL;
}

/* For a type that has gained keys, it is every key that its oldest sample lacks. */
static gboolean
is_optional (Sample kind, const char *key)
{
  const char *const of_newer_types[] = { "paused",    "in-advance", "rest-of-advance-ms",
                                         "members",   "ending",     "stage",
                                         "cancelled", "properties", "essential",
                                         NULL };
  g_autoptr (GObject) object = sample_new_blank (kind);
  g_autoptr (GVariant) oldest = NULL;

  if (kind >= SAMPLE_PLAYBACK && kind != SAMPLE_PLAYBACK_SKIPPING)
    return g_strv_contains (of_newer_types, key);

  oldest = sample_read (PIERRE_IS_PLAYBACK (object)  ? SAMPLE_PLAYBACK
                        : PIERRE_IS_SPAWNER (object) ? SAMPLE_SPAWNER
                        : PIERRE_IS_TIMER (object)   ? SAMPLE_TIMER
                                                     : SAMPLE_GAME_LOOP);

  return !has_key (oldest, key) || g_str_equal (key, "paused");
}

static void
assert_optional_keys (Sample kind, gpointer object, const char *expected)
{
  g_autoptr (GVariant) state = save_any (object);
  GVariantIter iter;
  const char *key;

  g_variant_iter_init (&iter, state);

  while (g_variant_iter_next (&iter, "{&sv}", &key, NULL))
    if (is_optional (kind, key))
      note ("%s", key);

  assert_notes (expected);
}

static void
test_a_newer_key_is_written_only_when_not_at_its_default (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  PierreTimeline *timeline = pierre_game_loop_get_timeline (loop);
  g_autoptr (PierreTimer) timer = g_object_ref (pierre_timeline_after (timeline, 25));
  gpointer spawner = pierre_timeline_every (timeline, 15);

  pierre_timeline_group (timeline);
  pierre_game_loop_set_step_budget_ms (loop, 5);

  for (guint i = 0; i < 5; i++)
    {
      assert_optional_keys (SAMPLE_GAME_LOOP, loop, "");
      assert_optional_keys (SAMPLE_SPAWNER, spawner, "");
      assert_optional_keys (SAMPLE_TIMER, timer, "");
      pierre_game_loop_advance (loop, 15);
    }

  g_object_set (spawner, "first-interval-ms", 0.0, "missed-mode", PIERRE_MISSED_MODE_SKIP, "paused",
                TRUE, "member-name", "wave", NULL);
  assert_optional_keys (SAMPLE_SPAWNER, spawner, "first-interval-ms missed-mode paused");
  assert_optional_keys (SAMPLE_GAME_LOOP, loop, "members");

  g_object_set (spawner, "first-interval-ms", -1.0, "missed-mode", PIERRE_MISSED_MODE_AUTO,
                "paused", FALSE, "member-name", NULL, NULL);
  assert_optional_keys (SAMPLE_SPAWNER, spawner, "");
  assert_optional_keys (SAMPLE_GAME_LOOP, loop, "");
}

static void
test_a_negative_zero_is_a_default_of_zero (void)
{
  g_autoptr (PierreTimer) timer = pierre_timer_new (100, PIERRE_TIMER_MODE_ONCE);

  pierre_timer_set_notify_every_ms (timer, 10);
  assert_optional_keys (SAMPLE_TIMER, timer, "notify-every-ms");

  pierre_timer_set_notify_every_ms (timer, -0.0);
  assert_optional_keys (SAMPLE_TIMER, timer, "");
}

static void
test_a_playback_writes_its_newer_keys_only_when_it_needs_them (void)
{
  g_autoptr (PierrePlayback) playback = sample_new_restored (SAMPLE_PLAYBACK);

  assert_optional_keys (SAMPLE_PLAYBACK_SKIPPING, playback, "");
  pierre_playback_tick (playback, 100);
  assert_optional_keys (SAMPLE_PLAYBACK_SKIPPING, playback, "ends-reached turned");

  g_object_set (playback, "repeat-count", 5, "in-steps", TRUE, NULL);
  assert_optional_keys (SAMPLE_PLAYBACK_SKIPPING, playback,
                        "repeat-count ends-reached turned in-steps");

  pierre_playback_restart (playback);
  g_object_set (playback, "repeat-count", 0, "in-steps", FALSE, NULL);
  assert_optional_keys (SAMPLE_PLAYBACK_SKIPPING, playback, "");
}

static void
assert_absent_means_default (Sample newer, Sample oldest)
{
  g_autoptr (GObject) object = sample_new_restored (newer);
  g_autoptr (GVariant) sample = sample_read_as_current (oldest);
  g_autoptr (GVariant) saved = NULL;

  g_assert_true (restore_any (object, sample, NULL));

  if (PIERRE_IS_GAME_LOOP (object))
    pierre_timeline_clear (pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (object)));

  saved = save_any (object);
  g_assert_cmpvariant (saved, sample);
}

static void
test_an_absent_key_restores_its_default (void)
{
  assert_absent_means_default (SAMPLE_SPAWNER_IN_GATE, SAMPLE_SPAWNER);
  assert_absent_means_default (SAMPLE_SPAWNER_IN_EMIT, SAMPLE_SPAWNER);
  assert_absent_means_default (SAMPLE_SPAWNER_AT_LIMIT, SAMPLE_SPAWNER);
  assert_absent_means_default (SAMPLE_TIMER_OWED, SAMPLE_TIMER);
  assert_absent_means_default (SAMPLE_TIMER_NOTIFYING, SAMPLE_TIMER);
  assert_absent_means_default (SAMPLE_TIMER_OVERDUE, SAMPLE_TIMER);
  assert_absent_means_default (SAMPLE_SPAWNER_CATCH_UP, SAMPLE_SPAWNER);
  assert_absent_means_default (SAMPLE_GAME_LOOP_IN_FRAME, SAMPLE_GAME_LOOP);
  assert_absent_means_default (SAMPLE_PLAYBACK_SKIPPING, SAMPLE_PLAYBACK);
}

static void
test_every_key_is_checked (void)
{
  static const char *const bad_values[] = { "nan",          "inf",          "-1e300",
                                            "(nan, 0.0)",   "(0.0, inf)",   "(1e300, -1e300)",
                                            "(-1e13, 0.0)", "(2e18, 2e18)", "'other'",
                                            "int64 -2" };

  for (Sample kind = 0; kind < N_SAMPLES; kind++)
    {
      g_autoptr (GVariant) sample = sample_read (kind);
      GVariantIter iter;
      const char *key;
      GVariant *value;

      g_variant_iter_init (&iter, sample);

      while (g_variant_iter_loop (&iter, "{&sv}", &key, &value))
        {
          if (is_optional (kind, key))
            g_object_unref (new_from_state (kind, change_sample (kind, key, NULL)));
          else
            assert_refused (kind, change_sample (kind, key, NULL), PIERRE_STATE_ERROR_MISSING_KEY,
                            key);

          for (guint i = 0; i < G_N_ELEMENTS (bad_values); i++)
            {
              g_autoptr (GVariant) bad = g_variant_parse (NULL, bad_values[i], NULL, NULL, NULL);
              gboolean same_type = g_variant_is_of_type (bad, g_variant_get_type (value));

              /* The values of a tween can be any finite number. */
              if (g_str_has_prefix (key, "value-") && g_str_equal (bad_values[i], "-1e300"))
                continue;

              assert_refused (
                  kind, change_sample (kind, key, bad_values[i]),
                  same_type ? PIERRE_STATE_ERROR_OUT_OF_RANGE : PIERRE_STATE_ERROR_WRONG_TYPE, key);
            }
        }

      assert_out_of_range (kind, "version", "uint32 0");
      assert_refused (kind, change_sample (kind, "version", "uint32 3"),
                      PIERRE_STATE_ERROR_NEWER_VERSION, "version");
      assert_refused (kind, g_variant_new_int32 (1), PIERRE_STATE_ERROR_WRONG_TYPE, "a{sv}");
      g_object_unref (new_from_state (kind, change_sample (kind, "unknown", "42")));
    }
}

static void
test_keys_are_checked_against_each_other (void)
{
  assert_out_of_range (SAMPLE_SPAWNER, "jitter", "1.0");
  assert_out_of_range (SAMPLE_GAME_LOOP, "max-steps-per-frame", "uint32 0");
  assert_out_of_range (SAMPLE_GAME_LOOP, "partial-step-ms", "(11.0, 0.0)");
  assert_out_of_range (SAMPLE_GAME_LOOP, "smoothing-bank-ms", "(3.0, 0.0)");
  assert_out_of_range (SAMPLE_GAME_LOOP, "rest-of-step-ms", "(3.0, 0.0)");
  assert_out_of_range (SAMPLE_SPAWNER_IN_GATE, "first-interval-ms", "-0.5");
  assert_out_of_range (SAMPLE_SPAWNER_IN_GATE, "unjudged-ms", "5.0");
  assert_out_of_range (SAMPLE_GAME_LOOP_IN_FRAME, "frames-owed", "[('other', 1.0)]");
  assert_out_of_range (SAMPLE_GAME_LOOP_IN_FRAME, "frames-owed", "[('advance', nan)]");
  assert_out_of_range (SAMPLE_GAME_LOOP_IN_FRAME, "ending", "true");
  assert_out_of_range (SAMPLE_TIMELINE, "ending", "true");
  assert_out_of_range (SAMPLE_PLAYBACK, "position-ms", "(401.0, 0.0)");
  assert_out_of_range (SAMPLE_PLAYBACK, "stalled", "true");
  assert_out_of_range (SAMPLE_TIMER_OWED, "overdue-periods", "uint32 1");
  assert_refused (SAMPLE_PLAYBACK_SKIPPING,
                  change_sample (SAMPLE_PLAYBACK_SKIPPING, "finished", "'forwards'"),
                  PIERRE_STATE_ERROR_OUT_OF_RANGE, "skipping");
  assert_out_of_range (SAMPLE_TIMER_SET, "ids", "[uint32 7, 7, 2]");
  assert_out_of_range (SAMPLE_TIMER_SET, "periods-ms", "[-1.0, 20.0]");
  assert_out_of_range (SAMPLE_TIMER_SET, "remaining-ms", "[(1.0, 0.0), (1.0, 0.0), (21.0, 0.0)]");
  assert_refused (SAMPLE_SPAWNER, change_sample (SAMPLE_SPAWNER, "phase", "'new'"),
                  PIERRE_STATE_ERROR_OUT_OF_RANGE, "remaining-ms");
  assert_refused (SAMPLE_SPAWNER, change_sample (SAMPLE_SPAWNER, "phase", "'between'"),
                  PIERRE_STATE_ERROR_OUT_OF_RANGE, "remaining-ms");
  assert_refused (SAMPLE_TIMER, change_sample (SAMPLE_TIMER, "finished", "true"),
                  PIERRE_STATE_ERROR_OUT_OF_RANGE, "remaining-ms");
}

static GVariant *
new_zeroes (const char *type)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_malloc0 (1 << 20), 1 << 20);

  return g_variant_new_from_bytes (G_VARIANT_TYPE (type), bytes, FALSE);
}

/* No key is looked for in damaged bytes, not even the version: that takes quadratic time. */
static void
test_damaged_bytes_are_refused_as_damaged (void)
{
  for (Sample kind = 0; kind < N_SAMPLES; kind++)
    {
      assert_refused (kind, new_zeroes ("a{sv}"), PIERRE_STATE_ERROR_WRONG_TYPE, "damaged");
      assert_refused (kind,
                      g_variant_new_parsed ("{'version': <uint32 3>, 'members': %v}",
                                            new_zeroes ("a(ussa{sv})")),
                      PIERRE_STATE_ERROR_WRONG_TYPE, "damaged");
    }
}

static void
test_a_paused_backlog_has_the_same_limit (void)
{
  g_autoptr (PierreTimer) timer =
      new_from_state (SAMPLE_TIMER, change_sample (SAMPLE_TIMER, "remaining-ms", "(-1e12, -1e-9)"));
  g_autoptr (GVariant) state = pierre_member_save_state (PIERRE_MEMBER (timer));
  double nearest, rest;

  g_assert_true (g_variant_lookup (state, "remaining-ms", "(dd)", &nearest, &rest));
  g_assert_cmpfloat (nearest, ==, -1e12);
  g_assert_cmpfloat (rest, ==, 0);
}

/* The steps that are dropped come to more than a time can hold. */
static void
test_the_longest_steps_owed_are_dropped (void)
{
  g_autoptr (GVariant) state =
      g_variant_ref_sink (change_sample (SAMPLE_GAME_LOOP, "steps-owed", "uint32 4294967295"));
  g_autoptr (GVariantDict) dict = g_variant_dict_new (state);
  g_autoptr (PierreGameLoop) loop = NULL;

  g_variant_dict_insert (dict, "fixed-dt-ms", "d", PIERRE_MAX_DURATION_MS);
  loop = new_from_state (SAMPLE_GAME_LOOP, g_variant_dict_end (dict));

  g_assert_cmpuint (pierre_game_loop_advance (loop, 0), ==, 4);
  g_assert_cmpfloat (pierre_game_loop_get_dropped_ms (loop), ==, 0x1p61);
}

static void
test_members_keep_their_time_across_a_restore (void)
{
  g_autoptr (PierreGameLoop) loop = pierre_game_loop_new (NULL, 10);
  g_autoptr (GVariant) sample = sample_read (SAMPLE_GAME_LOOP);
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

static const Sample part_kinds[N_PARTS] = { SAMPLE_GAME_LOOP, SAMPLE_SPAWNER, SAMPLE_SPAWNER,
                                            SAMPLE_SPAWNER, SAMPLE_TIMER };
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
      pierre_timeline_add (timeline, parts[i]);
      on (parts[i], "emit", note_game_time, (gpointer) names[i]);
    }

  pierre_timeline_add (timeline, parts[4]);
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
    autosaved[i] = save_any (parts[i]);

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
  g_test_add_func ("/state/the-spawner-samples-with-optional-keys-go-on",
                   test_the_spawner_samples_with_optional_keys_go_on);
  g_test_add_func ("/state/the-overdue-timer-sample-goes-on",
                   test_the_overdue_timer_sample_goes_on);
  g_test_add_func ("/state/the-owed-timer-sample-goes-on", test_the_owed_timer_sample_goes_on);
  g_test_add_func ("/state/the-loop-sample-with-optional-keys-goes-on",
                   test_the_loop_sample_with_optional_keys_goes_on);
  g_test_add_func ("/state/the-playback-sample-goes-on", test_the_playback_sample_goes_on);
  g_test_add_func ("/state/the-tween-sample-goes-on", test_the_tween_sample_goes_on);
  g_test_add_func ("/state/the-skipping-playback-sample-goes-on",
                   test_the_skipping_playback_sample_goes_on);
  g_test_add_func ("/state/the-sequence-sample-goes-on", test_the_sequence_sample_goes_on);
  g_test_add_func ("/state/the-timer-set-sample-goes-on", test_the_timer_set_sample_goes_on);
  g_test_add_func ("/state/the-timeline-sample-goes-on", test_the_timeline_sample_goes_on);
  g_test_add_func ("/state/the-ending-timeline-sample-goes-on",
                   test_the_ending_timeline_sample_goes_on);
  g_test_add_func ("/state/the-ending-loop-sample-goes-on", test_the_ending_loop_sample_goes_on);
  g_test_add_func ("/state/a-newer-key-is-written-only-when-not-at-its-default",
                   test_a_newer_key_is_written_only_when_not_at_its_default);
  g_test_add_func ("/state/a-negative-zero-is-a-default-of-zero",
                   test_a_negative_zero_is_a_default_of_zero);
  g_test_add_func ("/state/a-playback-writes-its-newer-keys-only-when-it-needs-them",
                   test_a_playback_writes_its_newer_keys_only_when_it_needs_them);
  g_test_add_func ("/state/an-absent-key-restores-its-default",
                   test_an_absent_key_restores_its_default);
  g_test_add_func ("/state/every-key-is-checked", test_every_key_is_checked);
  g_test_add_func ("/state/keys-are-checked-against-each-other",
                   test_keys_are_checked_against_each_other);
  g_test_add_func ("/state/damaged-bytes-are-refused-as-damaged",
                   test_damaged_bytes_are_refused_as_damaged);
  g_test_add_func ("/state/members-keep-their-time-across-a-restore",
                   test_members_keep_their_time_across_a_restore);
  g_test_add_func ("/state/saving-in-a-handler-loses-nothing",
                   test_saving_in_a_handler_loses_nothing);
  g_test_add_func ("/state/restoring-an-unfinished-step-as-one-ends",
                   test_restoring_an_unfinished_step_as_one_ends);
  g_test_add_func ("/state/a-paused-backlog-has-the-same-limit",
                   test_a_paused_backlog_has_the_same_limit);
  g_test_add_func ("/state/the-longest-steps-owed-are-dropped",
                   test_the_longest_steps_owed_are_dropped);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "samples.h"

static const struct
{
  const char *name;
  GType (*get_type) (void);
  guint version;
} samples[N_SAMPLES] = {
  [SAMPLE_SPAWNER] = { "spawner", pierre_spawner_get_type, 1 },
  [SAMPLE_TIMER] = { "timer", pierre_timer_get_type, 1 },
  [SAMPLE_GAME_LOOP] = { "game-loop", pierre_game_loop_get_type, 1 },
  [SAMPLE_SPAWNER_IN_GATE] = { "spawner-in-gate", pierre_spawner_get_type, 1 },
  [SAMPLE_SPAWNER_IN_EMIT] = { "spawner-in-emit", pierre_spawner_get_type, 1 },
  [SAMPLE_SPAWNER_AT_LIMIT] = { "spawner-at-limit", pierre_spawner_get_type, 1 },
  [SAMPLE_TIMER_OWED] = { "timer-owed", pierre_timer_get_type, 1 },
  [SAMPLE_TIMER_NOTIFYING] = { "timer-notifying", pierre_timer_get_type, 1 },
  [SAMPLE_TIMER_OVERDUE] = { "timer-overdue", pierre_timer_get_type, 2 },
  [SAMPLE_SPAWNER_CATCH_UP] = { "spawner-catch-up", pierre_spawner_get_type, 2 },
  [SAMPLE_GAME_LOOP_IN_FRAME] = { "game-loop-in-frame", pierre_game_loop_get_type, 1 },
  [SAMPLE_GAME_LOOP_ENDING] = { "game-loop-ending", pierre_game_loop_get_type, 1 },
  [SAMPLE_PLAYBACK] = { "playback", pierre_playback_get_type, 1 },
  [SAMPLE_TWEEN] = { "tween", pierre_tween_get_type, 1 },
  [SAMPLE_TIMER_SET] = { "timer-set", pierre_timer_set_get_type, 1 },
  [SAMPLE_TIMELINE] = { "timeline", pierre_timeline_get_type, 1 },
  [SAMPLE_TIMELINE_ENDING] = { "timeline-ending", pierre_timeline_get_type, 1 },
  [SAMPLE_PLAYBACK_SKIPPING] = { "playback-skipping", pierre_playback_get_type, 1 },
  [SAMPLE_PLAYBACK_ESSENTIAL] = { "playback-essential", pierre_playback_get_type, 2 },
  [SAMPLE_SEQUENCE] = { "sequence", pierre_tween_sequence_get_type, 1 },
  [SAMPLE_SEQUENCE_INTERRUPTED] = { "sequence-interrupted", pierre_tween_sequence_get_type, 2 },
  [SAMPLE_SPRING] = { "spring", pierre_spring_get_type, 2 },
  [SAMPLE_TIMELINE_CANCELLED] = { "timeline-cancelled", pierre_timeline_get_type, 2 },
  [SAMPLE_GAME_LOOP_CANCELLED] = { "game-loop-cancelled", pierre_game_loop_get_type, 2 },
};

const char *
sample_get_name (Sample sample)
{
  return samples[sample].name;
}

GVariant *
sample_read (Sample sample)
{
  static GVariant *states[N_SAMPLES];

  if (states[sample] == NULL)
    {
      g_autofree char *file =
          g_strdup_printf ("%s-%u.txt", samples[sample].name, samples[sample].version);

      states[sample] = read_state_file (file);
    }

  return g_variant_ref (states[sample]);
}

GVariant *
sample_read_as_current (Sample sample)
{
  g_autoptr (GVariant) state = sample_read (sample);
  g_autoptr (GString) text = g_variant_print_string (state, NULL, TRUE);
  g_autoptr (GRegex) early_pause = g_regex_new ("('paused': <true>), ([^{}]*)}", 0, 0, NULL);
  g_autofree char *current = NULL;

  g_string_replace (text, "'version': <uint32 1>", "'version': <uint32 2>", 0);
  g_string_replace (text, "'paused': <false>, ", "", 0);

  if (g_string_replace (text, ", 'after-emit': <'gate-open'>", "", 0) > 0)
    g_string_replace (text, "'between'", "'emitted'", 0);

  if (sample == SAMPLE_SEQUENCE)
    g_string_replace (text, "}",
                      ", 'properties': <[(uint32 0, 'newest', true, just [0.0]), "
                      "(1, 'newest', true, just [0.0])]>}",
                      0);

  current = g_regex_replace (early_pause, text->str, -1, 0, "\\2, \\1}", 0, NULL);

  return g_variant_parse (G_VARIANT_TYPE_VARDICT, current, NULL, NULL, NULL);
}

/* The plain sample of each type has that very name. */
GType
find_member_type (const char *kind)
{
  for (Sample sample = 0; sample < N_SAMPLES; sample++)
    if (g_str_equal (kind, samples[sample].name))
      return samples[sample].get_type ();

  return 0;
}

/* Returns NULL if the state has no members. */
static GVariantIter *
iterate_members (GVariant *state)
{
  GVariantIter *members = NULL;

  g_variant_lookup (state, "members", "a(ussa{sv})", &members);

  return members;
}

gpointer
sample_new_blank (Sample sample)
{
  g_autoptr (GVariant) state = sample_read (sample);
  g_autoptr (GVariantIter) members = iterate_members (state);
  gpointer object = g_object_new (samples[sample].get_type (), NULL);
  gpointer path[8] = { PIERRE_IS_GAME_LOOP (object) ? pierre_game_loop_get_timeline (object)
                                                    : object };
  const char *name, *kind;
  guint depth;

  if (PIERRE_IS_TWEEN_SEQUENCE (object))
    give_clips (object);

  while (members != NULL &&
         g_variant_iter_next (members, "(u&s&sa{sv})", &depth, &name, &kind, NULL))
    {
      g_assert_cmpuint (depth + 1, <, G_N_ELEMENTS (path));
      path[depth + 1] = g_object_new (find_member_type (kind), "member-name", name, NULL);
      pierre_timeline_add (path[depth], path[depth + 1]);
      g_object_unref (path[depth + 1]);
    }

  return object;
}

gpointer
sample_new_restored (Sample sample)
{
  g_autoptr (GVariant) state = sample_read (sample);
  g_autoptr (GError) error = NULL;
  gpointer object = sample_new_blank (sample);

  restore_any (object, state, &error);
  g_assert_no_error (error);

  return object;
}

static void
add_entries (GArray *entries, GType type, GVariant *state)
{
  SampleEntry entry = { .type = type };
  GVariantIter iter;

  g_variant_iter_init (&iter, state);

  while (g_variant_iter_next (&iter, "{sv}", &entry.key, &entry.value))
    g_array_append_val (entries, entry);
}

/* In order of name, so that the fuzzer picks the same keys on every file system. */
static GSList *
list_files (void)
{
  g_autoptr (GDir) folder = g_dir_open (TEST_DATA_DIR "/state", 0, NULL);
  GSList *files = NULL;
  const char *file;

  while ((file = g_dir_read_name (folder)) != NULL)
    files = g_slist_insert_sorted (files, (gpointer) g_intern_string (file), (GCompareFunc) strcmp);

  return files;
}

/* The name of a file begins with its type. The last match counts, for "timer-set" after "timer". */
static GType
find_file_type (const char *file)
{
  GType type = 0;

  for (Sample sample = 0; sample < N_SAMPLES; sample++)
    if (g_str_has_prefix (file, samples[sample].name))
      type = samples[sample].get_type ();

  return type;
}

const GArray *
get_sample_entries (void)
{
  static GArray *entries;
  g_autoptr (GSList) files = NULL;

  if (entries != NULL)
    return entries;

  entries = g_array_new (FALSE, FALSE, sizeof (SampleEntry));
  files = list_files ();

  for (GSList *file = files; file != NULL; file = file->next)
    {
      g_autoptr (GVariant) state = read_state_file (file->data);
      g_autoptr (GVariantIter) members = iterate_members (state);
      GVariant *member_state;
      const char *kind;

      add_entries (entries, find_file_type (file->data), state);

      while (members != NULL &&
             g_variant_iter_loop (members, "(us&s@a{sv})", NULL, NULL, &kind, &member_state))
        add_entries (entries, find_member_type (kind), member_state);
    }

  return entries;
}

GVariant *
save_any (gpointer object)
{
  if (PIERRE_IS_GAME_LOOP (object))
    return pierre_game_loop_save_state (object);

  return pierre_member_save_state (object);
}

gboolean
restore_any (gpointer object, GVariant *state, GError **error)
{
  if (PIERRE_IS_GAME_LOOP (object))
    return pierre_game_loop_restore_state (object, state, error);

  return pierre_member_restore_state (object, state, error);
}

void
tick_any (gpointer object, double dt_ms)
{
  if (PIERRE_IS_GAME_LOOP (object))
    pierre_game_loop_advance (object, dt_ms);
  else if (PIERRE_IS_TIMELINE (object))
    pierre_timeline_advance (object, dt_ms);
  else if (PIERRE_IS_SPAWNER (object))
    pierre_spawner_tick (object, dt_ms);
  else if (PIERRE_IS_TIMER (object))
    pierre_timer_tick (object, dt_ms);
  else if (PIERRE_IS_TIMER_SET (object))
    pierre_timer_set_tick (object, dt_ms);
  else
    pierre_playback_tick (object, dt_ms);
}

void
assert_restore_fails (gpointer object, GVariant *state, PierreStateError code, const char *pattern)
{
  g_autoptr (GVariant) before = save_any (object);
  g_autoptr (GVariant) after = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_false (restore_any (object, state, &error));
  g_assert_error (error, PIERRE_STATE_ERROR, (int) code);
  g_assert_true (g_pattern_match_simple (pattern, error->message));

  after = save_any (object);
  g_assert_cmpvariant (after, before);
}

static void
list_name (GString *list, guint depth, const char *sign, const char *name)
{
  g_string_append_printf (list, "%s%.*s%s%s", list->len > 0 ? " " : "", (int) depth, ">>>>>>>>",
                          sign, name);
}

static void
list_marks (GString *list, guint depth, GVariant *state)
{
  g_autofree const char **marks = NULL;

  g_variant_lookup (state, "cancelled", "^a&s", &marks);

  for (guint i = 0; marks != NULL && marks[i] != NULL; i++)
    list_name (list, depth, "!", marks[i]);
}

char *
list_saved (gpointer object)
{
  g_autoptr (GVariant) state = save_any (object);
  g_autoptr (GVariantIter) members = iterate_members (state);
  GString *list = g_string_new (NULL);
  GVariant *member_state;
  const char *name;
  guint depth;

  while (members != NULL &&
         g_variant_iter_loop (members, "(u&ss@a{sv})", &depth, &name, NULL, &member_state))
    {
      list_name (list, depth, "", name);
      list_marks (list, depth + 1, member_state);
    }

  list_marks (list, 0, state);

  return g_string_free (list, FALSE);
}

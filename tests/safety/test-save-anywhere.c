/* SPDX-License-Identifier: MIT */

/* Saves a random game from one of its handlers, loads that into a new game, and expects the new one
 * to do just what the old one went on to do. With -m slow it tries many more games. */

#include "cast.h"

#define N_TURNS 10
#define SAVES_PER_GAME 4

/* A deadline can be met a nanosecond early, which a scale of 3 in each of three groups multiplies. */
#define TOLERANCE 3e-5

typedef struct
{
  Stage stage;
  guint seed;
  guint save_at; /* counts the calls of handlers */

  guint calls;
  char *text;
  gboolean saved_in_tick;
  guint early_change_at; /* in the restored game */
} Trial;

/* How many saves each occasion has had. */
static GHashTable *saves;
static guint saves_with_marks;

static guint
count_saves (const char *occasion)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (saves, occasion));
}

static void
play_turns (Cast *cast, Trial *until_saved)
{
  for (; cast->turn < N_TURNS; cast->turn++)
    {
      cast_meddle (cast);

      if (until_saved == NULL || until_saved->text == NULL)
        cast_tick (cast);

      if (until_saved != NULL && until_saved->text != NULL)
        return;
    }
}

/* The next call after a save is always a tick: a restored game has yet to finish the tick that it
 * was saved in, so a change before that would come earlier than in the original.
 *
 * A timeline and a loop keep the rest of that tick apart from the next. A member that is ticked by
 * hand keeps it as a backlog, which a tick of no time brings out. */
static void
play_to_the_end (Cast *cast, gboolean tick_of_no_time)
{
  cast->hook = NULL;

  if (tick_of_no_time)
    cast_tick_by (cast, 0);

  cast->turn++;
  cast_tick (cast);
  cast->turn++;
  play_turns (cast, NULL);
  cast_log_properties (cast);
}

static gboolean
leaves_backlog (const Trial *trial)
{
  return trial->stage == STAGE_BY_HAND && trial->saved_in_tick;
}

static void
save_if_it_is_time (Cast *cast, const char *occasion, gpointer data)
{
  Trial *trial = data;

  if (trial->calls++ != trial->save_at)
    return;

  g_free (trial->text);
  trial->text = cast_save (cast);
  trial->saved_in_tick = cast->ticking;
  g_array_set_size (cast->log, 0);
}

/* These two return the log from the save on. */
static GArray *
play_original (Trial *trial, gboolean tick_of_no_time)
{
  g_autoptr (Cast) cast = cast_new (trial->stage, trial->seed);

  g_clear_pointer (&trial->text, g_free);
  *trial = (Trial){ trial->stage, trial->seed, trial->save_at };
  cast->hook = save_if_it_is_time;
  cast->hook_data = trial;

  play_turns (cast, trial);
  g_assert_nonnull (trial->text);
  play_to_the_end (cast, tick_of_no_time);

  return g_array_ref (cast->log);
}

static GArray *
play_restored (Trial *trial)
{
  g_autoptr (Cast) cast = cast_load (trial->stage, trial->seed, trial->text);

  play_to_the_end (cast, leaves_backlog (trial));
  trial->early_change_at = cast->early_change_at;

  return g_array_ref (cast->log);
}

static guint
count_equal_records (GArray *first, GArray *second)
{
  guint n = 0;

  for (; n < first->len && n < second->len; n++)
    {
      const Record *a = &g_array_index (first, Record, n);
      const Record *b = &g_array_index (second, Record, n);

      if (a->actor != b->actor || a->what != b->what || fabs (a->value - b->value) > TOLERANCE)
        break;
    }

  return n;
}

static gboolean
logs_are_equal (GArray *first, GArray *second)
{
  return first->len == second->len && count_equal_records (first, second) == first->len;
}

static void
print_log (const char *title, GArray *log, guint first_difference)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = MAX (first_difference, 9) - 9; i < MIN (first_difference + 6, log->len); i++)
    {
      const Record *record = &g_array_index (log, Record, i);

      g_string_append_printf (line, "%s %u:%s=%.9g", i == first_difference ? " !" : "",
                              record->actor, record->what, record->value);
    }

  g_test_message ("%s:%s", title, line->str);
}

static gboolean
is_in_a_sample (const char *key)
{
  const GArray *entries = get_sample_entries ();

  for (guint i = 0; i < entries->len; i++)
    if (g_str_equal (key, g_array_index (entries, SampleEntry, i).key))
      return TRUE;

  return FALSE;
}

/* The manual and the fuzzer are held against the samples, so those must lack no key. */
static void
assert_keys_have_samples (const char *text)
{
  for (const char *end = strstr (text, "': "); end != NULL; end = strstr (end + 1, "': "))
    {
      const char *start = end;
      g_autofree char *key = NULL;

      while (start[-1] != '\'')
        start--;

      key = g_strndup (start, end - start);

      if (!is_in_a_sample (key))
        g_test_fail_printf ("No sample has the key %s", key);
    }
}

static void
run_trial (Stage stage, guint seed, guint save_at, const char *occasion)
{
  Trial trial = { stage, seed, save_at };
  g_autoptr (GArray) original = play_original (&trial, FALSE);
  g_autoptr (GArray) restored = play_restored (&trial);
  guint n_equal = count_equal_records (original, restored);
  gboolean equal = logs_are_equal (original, restored) || n_equal >= trial.early_change_at;

  /* What comes once in each tick, such as a zero interval, comes in a tick of no time as well. */
  if (!equal && leaves_backlog (&trial))
    {
      g_autoptr (GArray) with_that_tick = play_original (&trial, TRUE);

      equal = logs_are_equal (with_that_tick, restored);
    }

  if (!equal)
    {
      g_test_message ("Seed %u, saved in call %u, from %s; %u records agree", seed, save_at,
                      occasion, n_equal);
      g_test_message ("The save: %s", trial.text);
      print_log ("The original", original, n_equal);
      print_log ("The restored", restored, n_equal);
      g_test_fail ();
    }

  g_hash_table_insert (saves, (gpointer) occasion, GUINT_TO_POINTER (count_saves (occasion) + 1));
  saves_with_marks += strstr (trial.text, "'cancelled'") != NULL;
  assert_keys_have_samples (trial.text);
  g_free (trial.text);
}

static void
list_call (Cast *cast, const char *occasion, gpointer calls)
{
  g_ptr_array_add (calls, (gpointer) occasion);
}

/* Every other save is from the occasion that has had the fewest, so that the rare get their share. */
static void
try_game (Stage stage, guint seed)
{
  g_autoptr (Cast) cast = cast_new (stage, seed);
  g_autoptr (GPtrArray) calls = g_ptr_array_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  cast->hook = list_call;
  cast->hook_data = calls;
  play_turns (cast, NULL);
  cast->hook = NULL;

  for (guint n = 0; n < MIN (SAVES_PER_GAME, calls->len); n++)
    {
      guint start = g_rand_int_range (rand, 0, (int) calls->len);
      guint chosen = start;

      for (guint i = 0; n % 2 == 0 && i < calls->len; i++)
        if (count_saves (calls->pdata[(start + i) % calls->len]) <
            count_saves (calls->pdata[chosen]))
          chosen = (start + i) % calls->len;

      run_trial (stage, seed, chosen, calls->pdata[chosen]);
    }
}

static gboolean
can_come (Stage stage, GType type, const char *occasion)
{
  /* These two are set once, as the loop is made. */
  if (g_str_has_suffix (occasion, "::frame-source") || g_str_has_suffix (occasion, "::timeline"))
    return FALSE;

  if (type == PIERRE_TYPE_SPRING && strstr (occasion, "::repeat-") != NULL)
    return FALSE;

  if (type == PIERRE_TYPE_GAME_LOOP)
    return stage == STAGE_GAME_LOOP;

  if (g_str_has_suffix (occasion, "::source"))
    return stage == STAGE_TIMELINE || stage == STAGE_GROUPS;

  if (stage == STAGE_BY_HAND)
    return type != PIERRE_TYPE_TIMELINE && !g_str_has_suffix (occasion, "::parent-timeline");

  return stage != STAGE_TIMELINE ||
         !g_str_equal (occasion, "PierreTimeline::notify::parent-timeline");
}

static void
assert_every_occasion_had_a_save (Stage stage)
{
  for (const GType *type = get_saved_types (); *type != 0; type++)
    {
      g_autoptr (GPtrArray) occasions = list_occasions (*type);

      for (guint i = 0; i < occasions->len; i++)
        if (can_come (stage, *type, occasions->pdata[i]) && count_saves (occasions->pdata[i]) == 0)
          g_test_fail_printf ("No game was saved from %s", (char *) occasions->pdata[i]);
    }
}

static void
test_stage (gconstpointer data)
{
  Stage stage = GPOINTER_TO_UINT (data);
  guint n_games = (stage == STAGE_BY_HAND ? 1000 : 500) * short_or_long (1, 20);

  saves = g_hash_table_new (NULL, NULL);
  saves_with_marks = 0;

  for (guint seed = 0; seed < n_games; seed++)
    try_game (stage, seed);

  assert_every_occasion_had_a_save (stage);
  g_assert_true (stage == STAGE_BY_HAND || saves_with_marks > n_games / 10);
  g_hash_table_unref (saves);
}

int
main (int argc, char **argv)
{
  static const char *const paths[] = {
    [STAGE_BY_HAND] = "/save-anywhere/by-hand",
    [STAGE_TIMELINE] = "/save-anywhere/on-a-timeline",
    [STAGE_GROUPS] = "/save-anywhere/in-groups",
    [STAGE_GAME_LOOP] = "/save-anywhere/under-a-game-loop",
  };

  g_test_init (&argc, &argv, NULL);

  for (guint stage = 0; stage < G_N_ELEMENTS (paths); stage++)
    g_test_add_data_func (paths[stage], GUINT_TO_POINTER (stage), test_stage);

  return g_test_run ();
}

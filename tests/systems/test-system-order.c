/* SPDX-License-Identifier: MIT */

/* Holds a runner's order and errors against a model that works everything out afresh each time. */

#include "support.h"

#define N_NAMES 9
#define LONG_CHAIN 4000

typedef struct
{
  GPtrArray *systems; /* in the order added */
  GHashTable *lapsed; /* "system name", for a name that was removed while the system was there */
  gboolean running;
} Model;

static PierreSystem *
model_find (Model *model, const char *name)
{
  for (guint i = 0; i < model->systems->len; i++)
    if (g_str_equal (pierre_system_get_name (model->systems->pdata[i]), name))
      return model->systems->pdata[i];

  return NULL;
}

static gboolean
is_waiting (PierreSystem *system, GPtrArray *placed)
{
  return system != NULL && !g_ptr_array_find (placed, system, NULL);
}

/* The first system that must run before this one and has not, by the earliest constraint. */
static PierreSystem *
model_find_blocker (Model *model, PierreSystem *system, GPtrArray *placed)
{
  for (guint i = 0; i < model->systems->len; i++)
    {
      PierreSystem *other = model->systems->pdata[i];

      for (const char *const *name = pierre_system_get_run_after (system);
           other == system && *name != NULL; name++)
        if (is_waiting (model_find (model, *name), placed))
          return model_find (model, *name);

      if (is_waiting (other, placed) &&
          g_strv_contains (pierre_system_get_run_before (other), pierre_system_get_name (system)))
        return other;
    }

  return NULL;
}

static GPtrArray *
model_sort (Model *model)
{
  GPtrArray *placed = g_ptr_array_new ();
  guint i = 0;

  while (i < model->systems->len)
    {
      PierreSystem *system = model->systems->pdata[i++];

      if (is_waiting (system, placed) && model_find_blocker (model, system, placed) == NULL)
        {
          g_ptr_array_add (placed, system);
          i = 0;
        }
    }

  return placed;
}

/* The functions that find a fault return a pattern for its message, or NULL. */

static char *
model_find_cycle (Model *model)
{
  g_autoptr (GPtrArray) placed = model_sort (model);
  PierreSystem *start = NULL, *system;
  GString *path;

  for (guint i = model->systems->len; i > 0; i--)
    if (is_waiting (model->systems->pdata[i - 1], placed))
      start = model->systems->pdata[i - 1];

  if (start == NULL)
    return NULL;

  for (guint i = 0; i < model->systems->len; i++)
    start = model_find_blocker (model, start, placed);

  path = g_string_new (pierre_system_get_name (start));
  system = start;

  do
    {
      system = model_find_blocker (model, system, placed);
      g_string_prepend (g_string_prepend (path, " → "), pierre_system_get_name (system));
    }
  while (system != start);

  return g_string_free (g_string_prepend (path, "*before the next: "), FALSE);
}

static char *
model_find_unknown_name (Model *model)
{
  for (guint i = 0; i < 2 * model->systems->len; i++)
    {
      PierreSystem *system = model->systems->pdata[i / 2];
      const char *const *name =
          i % 2 == 0 ? pierre_system_get_run_after (system) : pierre_system_get_run_before (system);

      for (; *name != NULL; name++)
        {
          g_autofree char *pair = g_strjoin (" ", pierre_system_get_name (system), *name, NULL);

          if (model_find (model, *name) == NULL && !g_hash_table_contains (model->lapsed, pair))
            return g_strdup_printf ("*“%s” is ordered against “%s”*",
                                    pierre_system_get_name (system), *name);
        }
    }

  return NULL;
}

static char *
model_add (Model *model, PierreSystem *system)
{
  char *fault = NULL;

  if (model_find (model, pierre_system_get_name (system)) != NULL)
    return g_strdup_printf ("*already*“%s”", pierre_system_get_name (system));

  g_ptr_array_add (model->systems, g_object_ref (system));

  if (model->running)
    fault = model_find_unknown_name (model);
  if (fault == NULL)
    fault = model_find_cycle (model);
  if (fault != NULL)
    g_ptr_array_remove (model->systems, system);

  return fault;
}

static gboolean
pair_belongs_to (gpointer pair, gpointer unused, gpointer name)
{
  return *(char *) pair == *(char *) name;
}

static gboolean
model_remove (Model *model, const char *name)
{
  if (!g_ptr_array_remove (model->systems, model_find (model, name)))
    return FALSE;

  g_hash_table_foreach_remove (model->lapsed, pair_belongs_to, (gpointer) name);

  for (guint i = 0; i < model->systems->len; i++)
    g_hash_table_add (
        model->lapsed,
        g_strjoin (" ", pierre_system_get_name (model->systems->pdata[i]), name, NULL));

  return TRUE;
}

static char *
pick_name (GRand *rand)
{
  return g_strdup_printf ("%c", 'a' + g_rand_int_range (rand, 0, N_NAMES));
}

static GStrv
pick_names (GRand *rand)
{
  GStrv names = g_new0 (char *, 4);

  for (int i = 0; i < 3 && g_rand_boolean (rand); i++)
    names[i] = pick_name (rand);

  return names;
}

static void
assert_same_fault (gboolean succeeded, GError *error, char *fault)
{
  g_assert_cmpint (succeeded, ==, fault == NULL);

  if (fault != NULL && !g_pattern_match_simple (fault, error->message))
    g_error ("“%s” does not match “%s”", error->message, fault);

  g_free (fault);
}

static void
play_a_move (PierreTickRunner *runner, Model *model, GRand *rand)
{
  g_autofree char *name = pick_name (rand);
  g_auto (GStrv) after = pick_names (rand);
  g_auto (GStrv) before = pick_names (rand);
  g_autoptr (PierreSystem) system = g_object_new (PIERRE_TYPE_SYSTEM, "name", name, "run-after",
                                                  after, "run-before", before, NULL);
  g_autoptr (GError) error = NULL;
  int move = g_rand_int_range (rand, 0, 12);

  if (move == 0)
    {
      model->running = pierre_tick_runner_start (runner, &error);
      assert_same_fault (model->running, error, model_find_unknown_name (model));
    }
  else if (move == 1)
    {
      model->running = FALSE;
      pierre_tick_runner_stop (runner);
    }
  else if (move <= 3)
    {
      g_assert_cmpint (pierre_tick_runner_remove_system (runner, name), ==,
                       model_remove (model, name));
    }
  else
    {
      gboolean added = pierre_tick_runner_add_system (runner, system, &error);

      assert_same_fault (added, error, model_add (model, system));
    }
}

static void
assert_same_order (PierreTickRunner *runner, Model *model)
{
  g_auto (GStrv) order = pierre_tick_runner_get_order (runner);
  g_autoptr (GPtrArray) expected = model_sort (model);

  g_assert_cmpuint (g_strv_length (order), ==, expected->len);

  for (guint i = 0; i < expected->len; i++)
    g_assert_cmpstr (order[i], ==, pierre_system_get_name (expected->pdata[i]));
}

static void
test_random_moves_match_the_model (void)
{
  for (guint32 seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GPtrArray) systems = g_ptr_array_new_with_free_func (g_object_unref);
      g_autoptr (GHashTable) lapsed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      PierreTickRunner *runner = g_object_new (PIERRE_TYPE_TICK_RUNNER, NULL);
      Model model = { systems, lapsed, FALSE };

      for (int i = 0; i < 100; i++)
        {
          play_a_move (runner, &model, rand);

          /* Several changes may come between two looks at the order. */
          if (g_rand_boolean (rand))
            assert_same_order (runner, &model);
        }

      pierre_tick_runner_stop (runner);
      g_assert_finalize_object (runner);
    }
}

static gboolean
add_link (PierreTickRunner *runner, int number, const char *constraint, int neighbor)
{
  g_autofree char *name = g_strdup_printf ("%d", number);
  g_autofree char *other = g_strdup_printf ("%d", neighbor);
  const char *names[] = { other, NULL };
  g_autoptr (PierreSystem) system =
      g_object_new (PIERRE_TYPE_SYSTEM, "name", name, constraint, names, NULL);

  return pierre_tick_runner_add_system (runner, system, NULL);
}

/* Each system names the one added before it, and the first names the one that would close a ring. */
static void
test_a_long_chain (gconstpointer constraint)
{
  g_autoptr (PierreTickRunner) runner = g_object_new (PIERRE_TYPE_TICK_RUNNER, NULL);
  gboolean reversed = g_str_equal (constraint, "run-before");
  g_auto (GStrv) order = NULL;

  for (int i = 0; i < LONG_CHAIN; i++)
    g_assert_true (add_link (runner, i, constraint, i > 0 ? i - 1 : LONG_CHAIN));

  g_assert_false (add_link (runner, LONG_CHAIN, constraint, LONG_CHAIN - 1));
  order = pierre_tick_runner_get_order (runner);

  for (int i = 0; i < LONG_CHAIN; i++)
    {
      g_assert_cmpint (g_ascii_strtoll (order[i], NULL, 10), ==, reversed ? LONG_CHAIN - 1 - i : i);
      g_assert_true (pierre_tick_runner_remove_system (runner, order[i]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/system-order/random-moves-match-the-model", test_random_moves_match_the_model);
  g_test_add_data_func ("/system-order/a-long-chain", "run-after", test_a_long_chain);
  g_test_add_data_func ("/system-order/a-long-reverse-chain", "run-before", test_a_long_chain);

  return g_test_run ();
}

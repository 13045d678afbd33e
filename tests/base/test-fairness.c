/* SPDX-License-Identifier: MIT */

/* How interval sources share a main loop with other work, on a fake clock. */

#include "fake-clock.h"
#include "support.h"

#define REDRAW_PRIORITY (G_PRIORITY_HIGH_IDLE + 20)

/* A handler or a callback that takes a set time. */
typedef struct
{
  double cost_ms;
  guint calls;
  double last_ms;
  double longest_gap_ms;
} Work;

static GPtrArray *sources;
static GArray *other_ids;

static double
get_longest_gap_ms (const Work *work)
{
  return MAX (work->longest_gap_ms, fake_clock_get_ms () - work->last_ms);
}

static gboolean
do_work (gpointer data)
{
  Work *work = data;

  work->calls++;
  work->longest_gap_ms = get_longest_gap_ms (work);
  work->last_ms = fake_clock_get_ms ();
  fake_clock_spend (work->cost_ms);

  return G_SOURCE_CONTINUE;
}

static PierreFixedIntervalTickSource *
add_source (double interval_ms, Work *work, double cost_ms)
{
  PierreFixedIntervalTickSource *source = pierre_fixed_interval_tick_source_new (interval_ms);

  *work = (Work){ .cost_ms = cost_ms, .last_ms = fake_clock_get_ms () };
  on (source, "tick", do_work, work);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  g_ptr_array_add (sources, source);

  return source;
}

/* With an interval of 0, it is always ready. */
static void
add_other (int priority, guint interval_ms, Work *work, double cost_ms)
{
  guint id = g_timeout_add_full (priority, interval_ms, do_work, work, NULL);

  *work = (Work){ .cost_ms = cost_ms, .last_ms = fake_clock_get_ms () };
  g_array_append_val (other_ids, id);
}

static void
remove_all (void)
{
  for (guint i = 0; i < other_ids->len; i++)
    g_source_remove (g_array_index (other_ids, guint, i));

  for (guint i = 0; i < sources->len; i++)
    pierre_tick_source_stop (sources->pdata[i]);

  g_array_set_size (other_ids, 0);
  g_ptr_array_set_size (sources, 0);
  g_assert_false (has_timeout (NULL));
}

static void
test_many_slow_sources_starve_nobody (void)
{
  static const struct
  {
    guint count;
    double interval_ms;
    double cost_ms;
  } loads[] = {
    { 2, 200, 110 }, { 5, 16, 30 },    { 20, 100, 6 },
    { 100, 10, 40 }, { 500, 50, 0.2 }, { 1, 0.001, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (loads); i++)
    {
      g_autofree Work *ticks = g_new (Work, loads[i].count);
      Work draws, idles;

      for (guint j = 0; j < loads[i].count; j++)
        add_source (loads[i].interval_ms, &ticks[j], loads[i].cost_ms);

      add_other (REDRAW_PRIORITY, 16, &draws, 2);
      add_other (G_PRIORITY_DEFAULT_IDLE, 0, &idles, 0.1);
      run_for (5000);

      g_assert_cmpfloat (get_longest_gap_ms (&draws), <, loads[i].cost_ms + 25);
      g_assert_cmpfloat (get_longest_gap_ms (&idles), <, loads[i].cost_ms + 25);

      for (guint j = 0; j < loads[i].count; j++)
        {
          g_assert_cmpuint (ticks[j].calls, >, 0);
          g_assert_cmpuint (ticks[0].calls - ticks[j].calls, <=, 1);
        }

      remove_all ();
    }
}

static void
test_a_slow_timeout_does_not_use_up_the_turn (void)
{
  Work ticks, timeouts, draws;

  add_source (16, &ticks, 110);
  add_other (G_PRIORITY_DEFAULT, 50, &timeouts, 30);
  add_other (REDRAW_PRIORITY, 0, &draws, 2);
  run_for (5000);

  g_assert_cmpfloat (get_longest_gap_ms (&draws), <, 250);
  remove_all ();
}

/* The app's own work is always due again by the time that such a handler returns. */
static void
test_very_slow_handlers_beside_slow_work_starve_nobody (void)
{
  static const int priorities[] = { G_PRIORITY_DEFAULT, G_PRIORITY_HIGH_IDLE, REDRAW_PRIORITY };

  for (guint n_others = 1; n_others <= G_N_ELEMENTS (priorities); n_others++)
    {
      Work ticks, others[G_N_ELEMENTS (priorities)], draws, idles;

      for (guint i = 0; i < n_others; i++)
        add_other (priorities[i], 1000, &others[i], 30);

      add_source (16, &ticks, 1500);
      add_other (REDRAW_PRIORITY, 100, &draws, 2);
      add_other (G_PRIORITY_DEFAULT_IDLE, 0, &idles, 0.1);
      run_for (30000);

      g_assert_cmpfloat (get_longest_gap_ms (&draws), <, 1650);
      g_assert_cmpfloat (get_longest_gap_ms (&idles), <, 1650);
      remove_all ();
    }
}

static double input_handled_to_ms;

/* An event comes every 20 ms. As GDK does, this handles one in each iteration of the main loop. */
static gboolean
has_event (GSource *source)
{
  return fake_clock_get_ms () >= input_handled_to_ms + 20;
}

static gboolean
handle_event (GSource *source, GSourceFunc callback, gpointer data)
{
  input_handled_to_ms += 20;
  fake_clock_spend (1);

  return G_SOURCE_CONTINUE;
}

static void
test_the_input_behind_a_very_slow_handler_does_not_use_up_the_turn (void)
{
  static GSourceFuncs funcs = { .check = has_event, .dispatch = handle_event };
  g_autoptr (GSource) events = g_source_new (&funcs, sizeof (GSource));
  guint id = g_source_attach (events, NULL);
  Work ticks, draws, idles;

  g_array_append_val (other_ids, id);
  input_handled_to_ms = fake_clock_get_ms ();
  add_source (16, &ticks, 1500);
  add_other (REDRAW_PRIORITY, 16, &draws, 2);
  add_other (G_PRIORITY_DEFAULT_IDLE, 0, &idles, 0.1);
  run_for (30000);

  g_assert_cmpfloat (get_longest_gap_ms (&draws), <, 1650);
  g_assert_cmpfloat (get_longest_gap_ms (&idles), <, 1650);
  remove_all ();
}

static void
test_a_slow_draw_does_not_use_up_the_idle_turn (void)
{
  Work ticks, draws, idles;

  add_source (16, &ticks, 20);
  add_other (REDRAW_PRIORITY, 40, &draws, 30);
  add_other (G_PRIORITY_DEFAULT_IDLE, 0, &idles, 0.1);
  run_for (5000);

  g_assert_cmpfloat (get_longest_gap_ms (&idles), <, 150);
  remove_all ();
}

static void
test_drawing_resumes_after_a_flood (void)
{
  Work ticks, flood, draws;

  add_source (16, &ticks, 30);
  add_other (G_PRIORITY_DEFAULT, 0, &flood, 0);
  run_for (3000);
  g_source_remove (g_array_index (other_ids, guint, 0));
  g_array_set_size (other_ids, 0);

  add_other (REDRAW_PRIORITY, 0, &draws, 2);
  run_for (3000);

  g_assert_cmpfloat (get_longest_gap_ms (&draws), <, 250);
  remove_all ();
}

static void
test_slow_drawing_leaves_the_handlers_half (void)
{
  Work ticks, draws;

  add_source (12, &ticks, 5);
  add_other (REDRAW_PRIORITY, 0, &draws, 25);
  run_for (3000);

  g_assert_cmpuint (ticks.calls, >=, 245);
  g_assert_cmpfloat (get_longest_gap_ms (&draws), <, 100);
  remove_all ();
}

static void
test_one_slow_call_beside_a_ready_source (void)
{
  Work ticks, flood;

  add_source (50, &ticks, 60);
  add_other (G_PRIORITY_DEFAULT, 0, &flood, 0);
  run_for (60);
  ticks.cost_ms = 0;
  run_for (1890);

  g_assert_cmpuint (ticks.calls, >=, 39);
  g_assert_cmpuint (ticks.calls, <=, 40);
  remove_all ();
}

static void
test_the_full_rate_returns_beside_any_ready_source (void)
{
  static const int priorities[] = { G_PRIORITY_DEFAULT, G_PRIORITY_HIGH_IDLE, REDRAW_PRIORITY,
                                    G_PRIORITY_DEFAULT_IDLE };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (priorities); i++)
    {
      Work ticks, flood;

      add_source (10, &ticks, 300);
      add_other (priorities[i / 2], 0, &flood, i % 2 == 0 ? 0 : 0.5);
      run_for (1000);

      ticks.cost_ms = 7;
      run_for (2000);
      ticks.calls = 0;
      run_for (5000);

      g_assert_cmpfloat_with_epsilon (ticks.calls, 500, 4);
      remove_all ();
    }
}

static void
test_another_context_owes_nothing (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  Work slow, quick, flood;

  /* This leaves the default context owing a turn. */
  add_source (10, &slow, 100);
  add_other (G_PRIORITY_DEFAULT, 0, &flood, 0);
  run_for (50);

  fake_clock_install (context);
  g_main_context_push_thread_default (context);
  add_source (10, &quick, 0);
  run_for (105);
  g_main_context_pop_thread_default (context);

  g_assert_cmpuint (quick.calls, ==, 10);
  g_assert_cmpfloat (quick.longest_gap_ms, <, 11);
  remove_all ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);
  sources = g_ptr_array_new_with_free_func (g_object_unref);
  other_ids = g_array_new (FALSE, FALSE, sizeof (guint));

  g_test_add_func ("/fairness/many-slow-sources-starve-nobody",
                   test_many_slow_sources_starve_nobody);
  g_test_add_func ("/fairness/a-slow-timeout-does-not-use-up-the-turn",
                   test_a_slow_timeout_does_not_use_up_the_turn);
  g_test_add_func ("/fairness/very-slow-handlers-beside-slow-work-starve-nobody",
                   test_very_slow_handlers_beside_slow_work_starve_nobody);
  g_test_add_func ("/fairness/the-input-behind-a-very-slow-handler-does-not-use-up-the-turn",
                   test_the_input_behind_a_very_slow_handler_does_not_use_up_the_turn);
  g_test_add_func ("/fairness/a-slow-draw-does-not-use-up-the-idle-turn",
                   test_a_slow_draw_does_not_use_up_the_idle_turn);
  g_test_add_func ("/fairness/drawing-resumes-after-a-flood", test_drawing_resumes_after_a_flood);
  g_test_add_func ("/fairness/slow-drawing-leaves-the-handlers-half",
                   test_slow_drawing_leaves_the_handlers_half);
  g_test_add_func ("/fairness/one-slow-call-beside-a-ready-source",
                   test_one_slow_call_beside_a_ready_source);
  g_test_add_func ("/fairness/the-full-rate-returns-beside-any-ready-source",
                   test_the_full_rate_returns_beside_any_ready_source);
  g_test_add_func ("/fairness/another-context-owes-nothing", test_another_context_owes_nothing);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

/* The library hides the alarm, so this program has its own copy of the sources. */

#include "fake-clock.h"
#include "pierre-ecs/base/pierre-alarm-private.h"
#include "support.h"

static guint rings;

static void
count_ring (gpointer unused)
{
  rings++;
}

static PierreAlarm *
new_alarm (PierreClock clock, PierreAlarmFunc ring, gpointer data)
{
  rings = 0;

  return pierre_alarm_new (g_main_context_default (), clock, ring, data);
}

static gint64
from_now (PierreClock clock, double ms)
{
  return pierre_clock_read_us (NULL, clock) + (gint64) (ms * 1000);
}

/* Returns how long that took by the monotonic clock. */
static double
run_to_ring (void)
{
  double began_ms = fake_clock_get_ms ();

  for (guint before = rings; rings == before;)
    g_main_context_iteration (NULL, TRUE);

  return fake_clock_get_ms () - began_ms;
}

static void
test_one_ring_and_one_wake_up_and_never_early (void)
{
  static const double waits_ms[] = { 0.2, 1, 16.667, 1000, 1e9 };

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      PierreAlarm *alarm = new_alarm (clock, count_ring, NULL);
      gboolean has_timerfd = clock == PIERRE_CLOCK_BOOT || clock == PIERRE_CLOCK_WALL;

      for (guint i = 0; i < G_N_ELEMENTS (waits_ms); i++)
        {
          guint wake_ups = fake_clock_get_wake_ups ();
          gint64 at_us = from_now (clock, waits_ms[i]);

          pierre_alarm_set (alarm, at_us);
          run_to_ring ();

          g_assert_cmpint (pierre_clock_read_us (NULL, clock), >=, at_us);
          g_assert_cmpint (pierre_clock_read_us (NULL, clock), <,
                           at_us + (has_timerfd ? 100 : 1100));
          g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 1);
          g_assert_false (has_timeout (NULL));
        }

      pierre_alarm_free (alarm);
    }
}

static void
test_an_unset_alarm_wakes_nothing (void)
{
  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      PierreAlarm *alarm = new_alarm (clock, count_ring, NULL);
      guint wake_ups;

      pierre_alarm_set (alarm, from_now (clock, 100));
      run_for (10);
      pierre_alarm_unset (alarm);
      wake_ups = fake_clock_get_wake_ups ();
      fake_clock_suspend_later (500, 1000);
      run_for (1000);

      g_assert_cmpuint (fake_clock_get_wake_ups () - wake_ups, ==, 1);
      g_assert_cmpuint (rings, ==, 0);
      pierre_alarm_free (alarm);
    }
}

static void
test_moving_the_deadline_arms_one_timerfd_once (void)
{
  PierreAlarm *alarm = new_alarm (PIERRE_CLOCK_BOOT, count_ring, NULL);
  guint settings = fake_clock_get_timerfd_settings ();

  for (guint ms = 1; ms <= 1000; ms++)
    pierre_alarm_set (alarm, from_now (PIERRE_CLOCK_BOOT, ms));

  g_assert_cmpfloat_with_epsilon (run_to_ring (), 1000, 0.1);
  g_assert_cmpuint (fake_clock_get_timerfd_settings () - settings, ==, 1);
  pierre_alarm_free (alarm);
}

/* The alarm is set for 10 s, and the change comes after 2.5 s. */
static double
wait_through (PierreClock clock, void (*change_later) (double, double), double by_ms)
{
  PierreAlarm *alarm = new_alarm (clock, count_ring, NULL);
  double waited_ms;

  pierre_alarm_set (alarm, from_now (clock, 10000));
  change_later (2500, by_ms);
  waited_ms = run_to_ring ();
  pierre_alarm_free (alarm);

  return round (waited_ms / 10) * 10;
}

static void
test_what_each_clock_notices (void)
{
  assert_ms (wait_through (PIERRE_CLOCK_MONOTONIC, fake_clock_suspend_later, 60000), 10000);
  assert_ms (wait_through (PIERRE_CLOCK_BOOT, fake_clock_suspend_later, 60000), 2500);
  assert_ms (wait_through (PIERRE_CLOCK_BOOT, fake_clock_suspend_later, 3000), 7000);
  assert_ms (wait_through (PIERRE_CLOCK_BOOT, fake_clock_step_wall_later, 60000), 10000);
  assert_ms (wait_through (PIERRE_CLOCK_WALL, fake_clock_suspend_later, 3000), 2500);
  assert_ms (wait_through (PIERRE_CLOCK_WALL, fake_clock_step_wall_later, -60000), 2500);
}

static void
test_without_a_timerfd_it_looks_once_a_second (void)
{
  fake_clock_refuse_timerfds (TRUE);
  assert_ms (wait_through (PIERRE_CLOCK_BOOT, fake_clock_suspend_later, 60000), 3000);
  assert_ms (wait_through (PIERRE_CLOCK_BOOT, fake_clock_suspend_later, 3000), 7000);
  assert_ms (wait_through (PIERRE_CLOCK_WALL, fake_clock_step_wall_later, -60000), 3000);
  fake_clock_refuse_timerfds (FALSE);
}

static void
set_again_and_nest (gpointer data)
{
  PierreAlarm **alarms = data;

  pierre_alarm_set (alarms[0], 0);
  pierre_alarm_set (alarms[1], from_now (PIERRE_CLOCK_MONOTONIC, 10));
  note ("in");
  run_for (50);
  note ("out");
}

static void
test_only_others_ring_in_a_nested_loop (void)
{
  PierreAlarm *alarms[2];

  alarms[0] = new_alarm (PIERRE_CLOCK_MONOTONIC, set_again_and_nest, alarms);
  alarms[1] = new_alarm (PIERRE_CLOCK_MONOTONIC, note_word, (gpointer) "other");
  pierre_alarm_set (alarms[0], 0);
  run_for (80);

  assert_notes ("in other out in other out");
  pierre_alarm_free (alarms[0]);
  pierre_alarm_free (alarms[1]);
}

/* On each clock in turn. The first rings from timeouts. */
static PierreAlarm *
new_varied_alarm (guint index, PierreAlarmFunc ring, gpointer data)
{
  return index == 0 ? pierre_alarm_new_on_timeouts (g_main_context_default (), ring, data)
                    : new_alarm (index % PIERRE_N_CLOCKS, ring, data);
}

typedef struct _Hog Hog;
struct _Hog
{
  PierreAlarm *alarm;
  PierreClock clock;
  Hog *meddled; /* another, whose alarm each ring sets anew */
  guint rings;
};

static void
hog_the_loop (gpointer data)
{
  Hog *hog = data;

  hog->rings++;
  pierre_alarm_set (hog->alarm, from_now (hog->clock, 1));
  fake_clock_spend (20);
  pierre_alarm_set (hog->meddled->alarm, from_now (hog->meddled->clock, 0));
}

static void
check_hogs_take_turns (guint n_hogs)
{
  g_autofree Hog *hogs = g_new0 (Hog, n_hogs);

  for (guint i = 0; i < n_hogs; i++)
    {
      hogs[i].clock = i % PIERRE_N_CLOCKS;
      hogs[i].alarm = new_varied_alarm (i, hog_the_loop, &hogs[i]);
      hogs[i].meddled = &hogs[i == 0 ? 1 : 0];
      pierre_alarm_set (hogs[i].alarm, 0);
    }

  run_for (20 * 10 * n_hogs);

  for (guint i = 0; i < n_hogs; i++)
    {
      g_assert_cmpfloat_with_epsilon (hogs[i].rings, 10, 1.5);
      pierre_alarm_free (hogs[i].alarm);
    }
}

static void
test_slow_alarms_on_any_clocks_take_turns (void)
{
  for (guint n_hogs = 2; n_hogs <= 2 * PIERRE_N_CLOCKS; n_hogs++)
    check_hogs_take_turns (n_hogs);
}

static void
test_after_a_stall_the_most_overdue_is_first (void)
{
  static const char *const words[] = { "1", "2", "3", "4", "5", "6" };
  PierreAlarm *alarms[G_N_ELEMENTS (words)];

  for (guint i = G_N_ELEMENTS (words); i-- > 0;)
    {
      alarms[i] = new_varied_alarm (i, note_word, (gpointer) words[i]);
      pierre_alarm_set (alarms[i], from_now (i % PIERRE_N_CLOCKS, 10.0 * i));
    }

  fake_clock_spend (100);
  run_for (10);
  assert_notes ("1 2 3 4 5 6");

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    pierre_alarm_free (alarms[i]);
}

static void
test_a_jump_rings_those_that_were_there (void)
{
  PierreAlarm *unset = new_alarm (PIERRE_CLOCK_WALL, note_word, (gpointer) "other");
  PierreAlarm *newer;

  fake_clock_suspend (5000);
  newer = new_alarm (PIERRE_CLOCK_WALL, count_ring, NULL);
  pierre_alarm_set (newer, PIERRE_CLOCK_AT_JUMP);
  run_for (10);
  assert_notes ("");

  pierre_alarm_set (unset, PIERRE_CLOCK_AT_JUMP);
  run_for (10);
  assert_notes ("other");
  g_assert_cmpuint (rings, ==, 0);

  pierre_alarm_free (unset);
  pierre_alarm_free (newer);
}

static guint
count_fds (void)
{
  g_autoptr (GDir) dir = g_dir_open ("/proc/self/fd", 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir) != NULL)
    count++;

  return count;
}

static guint
get_next_source_id (void)
{
  guint id = g_idle_add (count_and_repeat, &rings);

  g_source_remove (id);

  return id + 1;
}

static void
free_all (gpointer data)
{
  PierreAlarm **alarms = data;

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    pierre_alarm_free (alarms[clock]);

  rings++;
}

static void
test_freeing_leaves_no_source_and_no_fd (void)
{
  for (guint from_a_ring = 0; from_a_ring < 2; from_a_ring++)
    {
      PierreAlarm *alarms[PIERRE_N_CLOCKS];
      guint first_id = get_next_source_id ();
      guint fds = count_fds ();

      for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
        {
          alarms[clock] = new_alarm (clock, free_all, alarms);
          pierre_alarm_set (alarms[clock], 0);
        }

      g_assert_cmpuint (count_fds (), ==, fds + 2);

      if (from_a_ring)
        run_to_ring ();
      else
        free_all (alarms);

      g_assert_cmpuint (rings, ==, 1);
      g_assert_cmpuint (count_fds (), ==, fds);

      for (guint id = get_next_source_id (); id >= first_id; id--)
        g_assert_null (g_main_context_find_source_by_id (NULL, id));
    }
}

static GAsyncQueue *sleeps;

/* Really sleeps, and says when it is about to with nothing pending. */
static int
announce_sleep (GPollFD *fds, guint n_fds, int timeout_ms)
{
  int n_ready = g_poll (fds, n_fds, 0);

  if (n_ready > 0 || timeout_ms == 0)
    return n_ready;

  g_async_queue_push (sleeps, fds);
  n_ready = g_poll (fds, n_fds, 60000);
  g_assert_cmpint (n_ready, >, 0);

  return n_ready;
}

static gpointer
run_worker (gpointer context)
{
  while (rings == 0)
    g_main_context_iteration (context, TRUE);

  return NULL;
}

static void
test_another_thread_wakes_the_context (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  PierreAlarm *alarm = pierre_alarm_new (context, PIERRE_CLOCK_MONOTONIC, count_ring, NULL);
  GThread *worker;

  rings = 0;
  sleeps = g_async_queue_new ();
  g_main_context_set_poll_func (context, announce_sleep);
  worker = g_thread_new ("worker", run_worker, context);

  g_async_queue_pop (sleeps);
  pierre_alarm_set (alarm, from_now (PIERRE_CLOCK_MONOTONIC, 1e6));
  g_async_queue_pop (sleeps);
  pierre_alarm_set (alarm, 0);
  g_thread_join (worker);

  g_assert_cmpuint (rings, ==, 1);
  pierre_alarm_free (alarm);
  g_async_queue_unref (sleeps);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  g_test_add_func ("/alarm/one-ring-and-one-wake-up-and-never-early",
                   test_one_ring_and_one_wake_up_and_never_early);
  g_test_add_func ("/alarm/an-unset-alarm-wakes-nothing", test_an_unset_alarm_wakes_nothing);
  g_test_add_func ("/alarm/moving-the-deadline-arms-one-timerfd-once",
                   test_moving_the_deadline_arms_one_timerfd_once);
  g_test_add_func ("/alarm/what-each-clock-notices", test_what_each_clock_notices);
  g_test_add_func ("/alarm/without-a-timerfd-it-looks-once-a-second",
                   test_without_a_timerfd_it_looks_once_a_second);
  g_test_add_func ("/alarm/only-others-ring-in-a-nested-loop",
                   test_only_others_ring_in_a_nested_loop);
  g_test_add_func ("/alarm/slow-alarms-on-any-clocks-take-turns",
                   test_slow_alarms_on_any_clocks_take_turns);
  g_test_add_func ("/alarm/after-a-stall-the-most-overdue-is-first",
                   test_after_a_stall_the_most_overdue_is_first);
  g_test_add_func ("/alarm/a-jump-rings-those-that-were-there",
                   test_a_jump_rings_those_that_were_there);
  g_test_add_func ("/alarm/freeing-leaves-no-source-and-no-fd",
                   test_freeing_leaves_no_source_and_no_fd);
  g_test_add_func ("/alarm/another-thread-wakes-the-context",
                   test_another_thread_wakes_the_context);

  return g_test_run ();
}

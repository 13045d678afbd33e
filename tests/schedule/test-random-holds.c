/* SPDX-License-Identifier: MIT */

/* Fills a real_time_group() at random, and takes and drops references to it and to what is in it. The
 * group must live exactly as long as something is held or pending, and every timer must fire. */

#include "fake-clock.h"
#include "support.h"

#define N_SLOTS 8
#define N_STEPS 60

static PierreTimeline *group;       /* weak */
static PierreMember *held[N_SLOTS]; /* the test's references */
static guint n_pending;
static guint n_names;

static void
count_done (void)
{
  n_pending--;
}

static void
drop (PierreMember **slot)
{
  g_clear_object (slot);
}

static gboolean
toss (void)
{
  return g_test_rand_bit ();
}

static PierreMember **
pick_slot (void)
{
  return &held[g_test_rand_int_range (0, N_SLOTS)];
}

static double
pick_ms (void)
{
  return g_test_rand_int_range (0, 100);
}

static void
maybe_hold (gpointer member)
{
  if (toss ())
    g_set_object (pick_slot (), member);
}

static void
start_set (PierreTimerSet *set)
{
  n_pending += !pierre_timer_set_contains (set, 1);
  pierre_timer_set_start (set, 1, 1 + pick_ms ());
}

static gpointer
add_member (PierreTimeline *timeline)
{
  g_autoptr (PierreTimerSet) set = NULL;
  PierreTimer *timer;

  if (toss ())
    return pierre_timeline_group (timeline);

  if (toss ())
    {
      set = pierre_timer_set_new ();
      on (set, "due", count_done, NULL);
      pierre_timeline_add (timeline, PIERRE_MEMBER (set));
      return set;
    }

  timer = pierre_timeline_after (timeline, pick_ms ());
  on (timer, "timeout", count_done, NULL);
  n_pending++;

  if (toss ())
    on (timer, "timeout", drop, pick_slot ());

  return timer;
}

static void
use (PierreMember *member)
{
  if (PIERRE_IS_TIMELINE (member))
    {
      g_autofree char *name = toss () ? g_strdup_printf ("%u", n_names++) : NULL;

      maybe_hold (named (add_member (PIERRE_TIMELINE (member)), name));
    }
  else if (PIERRE_IS_TIMER_SET (member))
    {
      start_set (PIERRE_TIMER_SET (member));
    }
  else
    {
      n_pending += pierre_timer_get_finished (PIERRE_TIMER (member));
      pierre_timer_restart (PIERRE_TIMER (member));
    }
}

static void
take_step (void)
{
  PierreMember **slot = pick_slot ();

  if (*slot == NULL)
    run_for ((guint) pick_ms ());
  else if (g_test_rand_int_range (0, 5) == 0)
    drop (slot);
  else if (toss () || *slot == PIERRE_MEMBER (group))
    use (*slot);
  else
    maybe_hold (pierre_member_get_parent_timeline (*slot));
}

static void
assert_alive_if_in_use (void)
{
  gboolean in_use = n_pending > 0;

  for (guint i = 0; i < N_SLOTS; i++)
    in_use |= held[i] != NULL;

  g_assert_cmpint (group != NULL, ==, in_use);
}

static void
play (void)
{
  g_set_weak_pointer (&group, pierre_real_time_group ());
  held[0] = PIERRE_MEMBER (group);

  for (guint i = 0; i < N_SLOTS; i++)
    {
      g_autoptr (PierreMember) first = g_object_ref (held[0]);

      use (first);
    }

  for (guint step = 0; step < N_STEPS; step++)
    {
      take_step ();
      assert_alive_if_in_use ();
    }

  for (guint i = 0; i < N_SLOTS; i++)
    {
      drop (&held[i]);
      assert_alive_if_in_use ();
    }

  run_for (200);
  g_assert_cmpuint (n_pending, ==, 0);
  g_assert_null (group);
  g_assert_false (has_timeout (NULL));
}

static void
test_it_lives_while_it_is_in_use (void)
{
  guint n_games = short_or_long (2000, 100000);

  for (guint i = 0; i < n_games; i++)
    play ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  g_test_add_func ("/random-holds/it-lives-while-it-is-in-use", test_it_lives_while_it_is_in_use);

  return g_test_run ();
}

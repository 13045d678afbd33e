/* SPDX-License-Identifier: MIT */

#include "ledger.h"

#include "fake-clock.h"

#define MAX_LATE_MS 100

/* The clocks count whole microseconds, and a group multiplies that. */
#define TOLERANCE_MS 0.05

Node nodes[N_NODES];

static PierreTickSource *loop;
static double slept_ms;
static double slack_ms;
static double most_slack_ms; /* since the latest wake-up */

/* A wake-up that is on time goes only as far as its multiple of the slack. This is how far beyond
 * that the clock may have been, under any slack so far. */
static double grace_ms;

static double settled_at_ms;
static double wake_ups_ms[2]; /* the one before, and the latest */
static double change_from_ms; /* the earliest that the change under way may count from */

static double
read_clock_ms (void)
{
  return fake_clock_get_ms () + slept_ms;
}

gboolean
node_is_one_shot (Node *node)
{
  return node->kind == KIND_TIMER || node->kind == KIND_COUNTDOWN || node->kind == KIND_BOUND;
}

Node *
node_get_parent (Node *node)
{
  gpointer parent = pierre_member_get_parent_timeline (node->member);

  for (guint i = 0; i < N_GROUPS; i++)
    if (parent != NULL && nodes[i].member == parent)
      return &nodes[i];

  return NULL;
}

gboolean
node_is_within (Node *node, Node *group)
{
  while (node != NULL && node != group)
    node = node_get_parent (node);

  return node != NULL;
}

/* The rate of its own time while the loop is running. */
double
node_get_scale (Node *node)
{
  double rate = node_is_within (node, &nodes[0]);

  for (; node != NULL; node = node_get_parent (node))
    if (pierre_member_get_paused (node->member))
      rate = 0;
    else if (PIERRE_IS_TIMELINE (node->member))
      rate *= pierre_timeline_get_time_scale (node->member);

  return rate;
}

static void
give_time (Node *node, double ms)
{
  for (guint id = 0; id < N_IDS; id++)
    node->accounts[id].left_ms -= ms;
}

/* Brings every account up to the clock. */
void
ledger_settle (void)
{
  for (Node *node = nodes; node < nodes + N_NODES; node++)
    give_time (node, node->rate * (read_clock_ms () - settled_at_ms));

  settled_at_ms = read_clock_ms ();
}

/* How long before the clock the change under way may count from, for @node. */
static double
get_head_start_ms (Node *node)
{
  double from_ms = change_from_ms;

  for (; node != NULL; node = node_get_parent (node))
    from_ms = MAX (from_ms, node->changed_at_ms);

  return read_clock_ms () - from_ms;
}

/* Returns NAN if no getter tells it. */
static double
read_own_ms (Node *node)
{
  if (node->member == NULL)
    return NAN;

  if (PIERRE_IS_TIMELINE (node->member))
    return pierre_timeline_get_now_ms (node->member);

  if (PIERRE_IS_SPAWNER (node->member) && !node->emitting)
    return pierre_spawner_get_elapsed_ms (node->member);

  if (node_is_one_shot (node))
    return -pierre_timer_get_remaining_ms (node->member);

  return node->kind == KIND_TWEEN || node->kind == KIND_SEQUENCE
             ? pierre_playback_get_position_ms (node->member)
             : NAN;
}

void
ledger_open (PierreTickSource *new_loop)
{
  loop = new_loop;
  slack_ms = most_slack_ms = grace_ms = 0;
  settled_at_ms = wake_ups_ms[0] = wake_ups_ms[1] = read_clock_ms ();

  for (Node *node = nodes; node < nodes + N_NODES; node++)
    *node = (Node){ .least_own_ms = NAN, .last_multiple = INFINITY };
}

void
ledger_suspend (double ms)
{
  fake_clock_suspend (ms);
  slept_ms += pierre_real_time_loop_get_count_sleep (PIERRE_REAL_TIME_LOOP (loop)) ? ms : 0;
}

void
ledger_set_slack (double ms)
{
  slack_ms = ms;
  most_slack_ms = MAX (most_slack_ms, ms);
  grace_ms = CLAMP (ms, grace_ms, MAX_LATE_MS);
  pierre_real_time_loop_set_slack_ms (PIERRE_REAL_TIME_LOOP (loop), ms);
}

/* Returns whether a slack may have put it off. */
gboolean
ledger_note_wake_up (void)
{
  wake_ups_ms[0] = wake_ups_ms[1];
  wake_ups_ms[1] = read_clock_ms () - grace_ms;
  most_slack_ms = slack_ms;

  return slack_ms > 0;
}

/* A handler counts from its due time, which is after the wake-up before its own. */
void
ledger_begin_change (Node *node, gboolean in_handler)
{
  ledger_settle ();
  change_from_ms = in_handler ? MAX (read_clock_ms () - MAX_LATE_MS - most_slack_ms, wake_ups_ms[0])
                              : read_clock_ms ();
  change_from_ms = node->changed_at_ms = read_clock_ms () - get_head_start_ms (node);
}

void
ledger_set_left (Node *node, guint id, double left_ms)
{
  node->accounts[id].left_ms = left_ms - node->rate * get_head_start_ms (node);
}

/* Whatever speeds a member up may count from early, and whatever slows it down from the clock. */
void
ledger_end_change (Node *changed, gboolean rewinds)
{
  if (!rewinds)
    ledger_check_own_times ();

  for (Node *node = nodes; node < nodes + N_NODES; node++)
    if (node->member != NULL && node_is_within (node, changed))
      {
        double rate = pierre_tick_source_get_running (loop) * node_get_scale (node);

        give_time (node, MAX (rate - node->rate, 0) * get_head_start_ms (node));
        node->rate = rate;
        node->least_own_ms = read_own_ms (node);

        for (guint id = 0; id < N_IDS; id++)
          node->emitted_at_ms[id] = NAN;
      }
}

/* Never early: the member has had all of its period but @from_end_ms. */
void
ledger_check_due (Node *node, guint id, double from_end_ms)
{
  ledger_settle ();
  g_assert_cmpfloat (node->accounts[id].left_ms, <=, from_end_ms + TOLERANCE_MS);
}

/* No burst: what it emits now fell due after its last emit. */
void
ledger_check_no_repeat (Node *node, guint id, double late_ms)
{
  double since_ms = read_clock_ms () - node->emitted_at_ms[id];

  if (!isnan (since_ms))
    {
      g_assert_cmpfloat (since_ms, >, 0);
      g_assert_cmpfloat (late_ms, <=, (since_ms + grace_ms) * node->rate + TOLERANCE_MS);
    }

  node->emitted_at_ms[id] = read_clock_ms ();
}

void
ledger_add_periods (Node *node, guint id, guint periods, double at_least_ms)
{
  Account *account = &node->accounts[id];

  account->left_ms =
      MAX (account->left_ms + periods * node->period_ms, at_least_ms - grace_ms * node->rate);
}

/* Never backwards: no member is at a time before its last change. And a repeating timer is always in
 * a period, however overdue it is. */
void
ledger_check_own_times (void)
{
  for (Node *node = nodes; node < nodes + N_NODES; node++)
    if (!isnan (read_own_ms (node) + node->least_own_ms))
      g_assert_cmpfloat (read_own_ms (node), >=, node->least_own_ms - 1e-6);
    else if (node->kind == KIND_REPEATING_TIMER && node->member != NULL)
      g_assert_cmpfloat (pierre_timer_get_remaining_ms (node->member), >, 0);
}

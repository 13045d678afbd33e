/* SPDX-License-Identifier: MIT */

/* Random trees of every kind of member on a real-time loop and a fake clock. They are changed,
 * saved and restored from outside, from handlers and from nested main loops, between stalls and
 * suspends. Every other tree has a slack that keeps changing, and the loop's own saves bring time
 * away. PIERRE_SOAK asks for many more of them, and PIERRE_TREE for the one of that number. */

#include <stdio.h>

#include "fake-clock.h"
#include "ledger.h"

#define N_TURNS 40
#define MAX_HANDLER_CALLS 60
#define N_PASSES 2

#define real_loop PIERRE_REAL_TIME_LOOP (loop)

typedef void (*Change) (Node *node);

static GRand *dice;
static PierreTickSource *loop;
static guint tree_number;
static guint handler_calls;
static guint n_checked[N_KINDS];
static guint n_put_off, n_slept, n_times_away, n_skips, n_laps_passed;

static double unreported_sleep_ms;
static double naps_ms; /* suspends of under a second, which may add up before the loop can look */
static gboolean changing;
static gboolean skipping;

static gboolean waiting[N_NODES];
static guint property_sets[N_NODES]; /* since the last wake-up or change */
static guint unshown_polls[N_NODES]; /* since a bound fraction was last notified, or changed */

/* Wake-ups that may pass without an emit: a change or a closed gate can need one. */
static int excuses;

static struct
{
  Node *node;
  GVariant *state;
  gint64 dated_us; /* the time of day that the loop has saved with it, or 0 */
  gboolean holds[N_NODES];
  Account accounts[N_NODES][N_IDS];
} save;

static void act (gboolean in_handler);

static guint
roll (guint sides)
{
  return g_rand_int_range (dice, 0, (gint32) sides);
}

static gboolean
counts_sleep (void)
{
  return pierre_real_time_loop_get_count_sleep (real_loop);
}

static gboolean
is_gun (Node *node)
{
  return node->kind == KIND_SKIP_GUN || node->kind == KIND_DELAY_GUN;
}

static gboolean
has_last_end (Node *node)
{
  return node->kind == KIND_COUNTED || node->kind == KIND_TWEEN || node->kind == KIND_SEQUENCE;
}

static void
excuse (int wake_ups)
{
  excuses = MIN (excuses + wake_ups, 2 * N_NODES);
}

/* Handlers */

static void
maybe_act (guint odds, gboolean in_handler)
{
  while (handler_calls < MAX_HANDLER_CALLS && roll (odds) == 0)
    {
      handler_calls++;
      act (in_handler);
    }
}

static void
act_in_handler (Node *node)
{
  n_checked[node->kind]++;
  excuse (1 + is_gun (node));
  ledger_check_own_times ();
  maybe_act (3, TRUE);
}

static void
on_slept (gpointer unused, double ms)
{
  g_assert_cmpfloat (ms, >=, MAX (unreported_sleep_ms, 1000));
  g_assert_cmpfloat (ms, <=, unreported_sleep_ms + naps_ms);
  unreported_sleep_ms = naps_ms = 0;
  n_slept++;
  maybe_act (3, FALSE);
}

/* Each notification is for a lower multiple than the last, and that has been reached. */
static void
on_counted (Node *node)
{
  double every_ms = pierre_timer_get_notify_every_ms (node->member);
  double remaining_ms = pierre_timer_get_remaining_ms (node->member);
  double multiple = ceil (remaining_ms / every_ms - 1e-9);

  if (changing)
    return;

  /* A handler may have restored a finished timer, whose account is for a second timeout. */
  if (!node->may_echo || !pierre_timer_get_finished (node->member))
    ledger_check_due (node, 0, remaining_ms);

  g_assert_cmpfloat (multiple, <, node->last_multiple);
  node->last_multiple = node->may_echo ? G_MAXDOUBLE : multiple;
  act_in_handler (node);

  /* GLib emits the notification of a change that was made in this handler once it has returned. */
  node->may_echo = isinf (node->last_multiple);
}

static void
on_timeout (Node *node)
{
  guint times = pierre_timer_get_times_finished (node->member);

  if (node->accounts[0].unreported == 0)
    {
      ledger_check_due (node, 0, -(times - 1.0) * node->period_ms);
      ledger_check_no_repeat (node, 0, pierre_timer_get_late_ms (node->member));
      ledger_add_periods (node, 0, times, 0);
    }

  node->accounts[0].unreported = 0;
  g_assert_true (node->kind != KIND_COUNTDOWN || node->last_multiple == 0 ||
                 node->last_multiple >= G_MAXDOUBLE);
  act_in_handler (node);
}

static void
on_fraction (Node *node)
{
  unshown_polls[node - nodes] = 0;
}

static void
on_waited (GObject *timeline, GAsyncResult *result, gpointer data)
{
  Node *node = data;

  waiting[node - nodes] = FALSE;

  if (!pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, NULL))
    return;

  ledger_check_due (node, 0, 0);
  act_in_handler (node);
}

static void
on_emit (Node *node)
{
  gboolean catches_up = node->kind == KIND_CATCH_UP;
  double least_gap_ms = node->kind == KIND_DELAY_GUN ? node->period_ms / 2 : 0;

  ledger_check_due (node, 0, 0);
  ledger_add_periods (node, 0, 1, catches_up ? -INFINITY : least_gap_ms);

  if (!catches_up)
    ledger_check_no_repeat (node, 0, pierre_spawner_get_late_ms (node->member));

  if (is_gun (node) && roll (2) == 0)
    pierre_spawner_set_active (node->member, FALSE);

  node->emitting = TRUE;
  act_in_handler (node);
  node->emitting = FALSE;
}

static void
on_due (Node *node)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (node->member, &n_due);
  const double *late_ms = pierre_timer_set_get_due_late_ms (node->member, NULL);

  for (gsize i = 0; i < n_due; i++)
    if (node->accounts[ids[i]].unreported > 0)
      {
        node->accounts[ids[i]].unreported--;
      }
    else
      {
        ledger_check_due (node, ids[i], 0);
        ledger_check_no_repeat (node, ids[i], late_ms[i]);
        ledger_add_periods (node, ids[i], 1, 0);
      }

  act_in_handler (node);
}

/* The property of a sequence follows its position, one for one. */
static void
check_target (Node *node)
{
  if (node->kind == KIND_SEQUENCE)
    g_assert_cmpfloat_with_epsilon (pierre_tween_get_value_to (get_target (node->member)),
                                    pierre_playback_get_position_ms (node->member), 1e-6);
}

static void
act_at_cue (Node *node)
{
  node->emitting = TRUE;
  act_in_handler (node);
  node->emitting = FALSE;
}

/* The laps that it has passed over must have been due as well. */
static void
count_laps (Node *node, guint ends)
{
  guint passed = ends - node->accounts[0].ends;

  n_laps_passed += passed > 0;
  ledger_add_periods (node, 0, passed, -INFINITY);
  node->accounts[0].ends = ends;
}

static void
on_marker (Node *node)
{
  check_target (node);

  if (skipping)
    return;

  count_laps (node, pierre_playback_get_ends_reached (node->member));
  ledger_check_due (node, 0, node->period_ms / 2);
  act_at_cue (node);
}

static void
on_ended (Node *node)
{
  check_target (node);

  if (node->kind == KIND_COUNTED)
    g_assert_cmpint (pierre_playback_get_finished (node->member), ==,
                     pierre_playback_get_ends_reached (node->member) == N_PASSES);

  if (skipping)
    return;

  count_laps (node, pierre_playback_get_ends_reached (node->member) - 1);
  ledger_check_due (node, 0, 0);
  ledger_add_periods (node, 0, 1, -INFINITY);
  node->accounts[0].ends++;

  if (!pierre_playback_get_finished (node->member))
    ledger_check_no_repeat (node, 0, 0);

  act_at_cue (node);
}

static void
on_played (GObject *playback, GAsyncResult *result, gpointer data)
{
  g_assert_true (pierre_playback_wait_finish (PIERRE_PLAYBACK (playback), result, NULL));
  waiting[(Node *) data - nodes] = FALSE;
}

static void
on_property_set (Node *node)
{
  n_checked[node->kind]++;
  property_sets[node - nodes]++;
}

static gboolean
is_polling (Node *node)
{
  if (node->kind == KIND_BOUND)
    return node->rate > 0 && !pierre_timer_get_finished (node->member);

  return node->rate > 0 && (node->kind == KIND_POLLER || node->kind == KIND_ANIMATION ||
                            ((node->kind == KIND_TWEEN || node->kind == KIND_SEQUENCE) &&
                             !pierre_playback_get_finished (node->member)));
}

static void
on_wake_up (void)
{
  gboolean polls = FALSE;

  g_assert_cmpfloat (unreported_sleep_ms, ==, 0);
  n_put_off += ledger_note_wake_up ();

  for (guint i = 0; i < N_NODES; i++)
    {
      g_assert_cmpuint (property_sets[i], <=, 1);
      property_sets[i] = 0;
      polls |= is_polling (&nodes[i]);

      /* Under a slack, several wake-ups can go as far as the same multiple. */
      unshown_polls[i] += nodes[i].kind == KIND_BOUND && is_polling (&nodes[i]) &&
                          pierre_real_time_loop_get_slack_ms (real_loop) == 0;
      g_assert_cmpuint (unshown_polls[i], <=, 2);
    }

  excuses -= !polls;
  g_assert_cmpint (excuses, >=, -1);

  maybe_act (30, FALSE);
}

/* Changes */

static void
start_id (Node *node, guint id)
{
  node->accounts[id].unreported += node->accounts[id].left_ms <= 1;
  (id == 0 ? pierre_timer_set_start : pierre_timer_set_start_repeating) (node->member, id,
                                                                         node->period_ms);
  ledger_set_left (node, id, node->period_ms);
}

/* What has run out is never reported after this. */
static void
stop_id (Node *node)
{
  guint id = roll (N_IDS);

  pierre_timer_set_stop (node->member, id);
  node->accounts[id] = (Account){ .left_ms = INFINITY };
}

/* These two keep a timeout that is overdue, and make at most one more due. */
static void
set_remaining (Node *node)
{
  double ms = 1 + roll (300);

  node->accounts[0].unreported |= node->accounts[0].left_ms <= 1;
  pierre_timer_set_remaining_ms (node->member, ms);
  ledger_set_left (node, 0, ms);
}

static void
change_period (Node *node)
{
  double ms = 20 + roll (280);
  Account *account = &node->accounts[0];

  if (ms == node->period_ms)
    ms++;

  account->unreported |= account->left_ms <= 1;
  pierre_timer_set_duration_ms (node->member, ms);
  ledger_set_left (node, 0,
                   account->unreported ? 0 : MAX (account->left_ms + ms - node->period_ms, 0));
  node->period_ms = ms;
}

static void
restart (Node *node)
{
  node->accounts[0].ends = 0;

  if (PIERRE_IS_TIMER (node->member))
    pierre_timer_restart (node->member);
  else if (PIERRE_IS_SPAWNER (node->member))
    pierre_spawner_restart (node->member);
  else if (PIERRE_IS_PLAYBACK (node->member))
    pierre_playback_restart (node->member);

  if (node->kind == KIND_TIMER_SET)
    start_id (node, roll (N_IDS));
  else
    ledger_set_left (node, 0, is_gun (node) ? 0 : node->period_ms);

  if (node->kind == KIND_SEQUENCE && !waiting[node - nodes])
    {
      waiting[node - nodes] = TRUE;
      pierre_playback_wait_async (node->member, NULL, on_played, node);
    }
}

static void
skip (Node *node)
{
  n_skips += !pierre_playback_get_finished (node->member);
  skipping = TRUE;
  pierre_playback_skip (node->member);
  skipping = FALSE;

  g_assert_true (pierre_playback_get_finished (node->member));
  check_target (node);
}

static void
toggle_pause (Node *node)
{
  pierre_member_set_paused (node->member, !pierre_member_get_paused (node->member));
}

static void
change_scale (Node *node)
{
  static const double scales[] = { 0, 0.5, 1, 1, 2 };
  double scale;

  do
    scale = scales[roll (G_N_ELEMENTS (scales))];
  while (scale == pierre_timeline_get_time_scale (node->member));

  pierre_timeline_set_time_scale (node->member, scale);
}

static void
toggle_gate (Node *node)
{
  pierre_spawner_set_active (node->member, !pierre_spawner_get_active (node->member));
}

/* A group is only ever on an earlier one, so there are no cycles. */
static PierreTimeline *
choose_parent (Node *node)
{
  return nodes[roll (MIN (node - nodes, N_GROUPS))].member;
}

static void
toggle_membership (Node *node)
{
  PierreTimeline *parent = pierre_member_get_parent_timeline (node->member);

  if (parent != NULL)
    pierre_timeline_remove (parent, node->member);
  else
    pierre_timeline_add (choose_parent (node), node->member);
}

static void
toggle_running (Node *root)
{
  (pierre_tick_source_get_running (loop) ? pierre_tick_source_stop
                                         : pierre_tick_source_start) (loop);
  unreported_sleep_ms = 0;
}

static void
toggle_count_sleep (Node *root)
{
  pierre_real_time_loop_set_count_sleep (real_loop, !counts_sleep ());
}

static void
change_slack (void)
{
  static const double slacks_ms[] = { 0, 1, 16.5, 50, 250, 1000 };

  ledger_set_slack (slacks_ms[roll (G_N_ELEMENTS (slacks_ms))]);
  excuse (2);
}

static void
suspend (double ms)
{
  ledger_suspend (ms);
  unreported_sleep_ms += ms >= 1000 && pierre_tick_source_get_running (loop) ? ms : 0;
  naps_ms += ms < 1000 ? ms : 0;
  excuse (1);
}

/* Time away is given in full and as of the present, so a handler gets no head start with it. */
static void
restore (Node *node)
{
  g_autoptr (GError) error = NULL;
  double away_ms = 0;

  if (save.dated_us != 0 && counts_sleep ())
    {
      away_ms = (double) MAX (g_get_real_time () - save.dated_us, 0) / 1000;
      n_times_away += away_ms > 0;
      ledger_begin_change (node, FALSE);
    }

  if (node == nodes)
    pierre_real_time_loop_restore_state (real_loop, save.state, &error);
  else
    pierre_member_restore_state (node->member, save.state, &error);

  g_assert_no_error (error);

  for (guint i = 0; i < N_NODES; i++)
    for (guint id = 0; id < N_IDS && save.holds[i]; id++)
      {
        if (nodes[i].kind == KIND_REPEATING_TIMER)
          nodes[i].period_ms = pierre_timer_get_duration_ms (nodes[i].member);

        nodes[i].accounts[id] = save.accounts[i][id];
        ledger_set_left (&nodes[i], id,
                         save.accounts[i][id].left_ms - away_ms * node_get_scale (&nodes[i]));
      }
}

static void
apply (Node *node, Change change, gboolean in_handler)
{
  ledger_begin_change (node, in_handler);
  changing = TRUE;
  change (node);
  changing = FALSE;
  ledger_end_change (node, change == restart || change == restore);

  for (guint i = 0; i < N_NODES; i++)
    if (node_is_within (&nodes[i], node))
      nodes[i].last_multiple = INFINITY;

  excuse (2 * N_NODES);
  memset (property_sets, 0, sizeof property_sets);
  memset (unshown_polls, 0, sizeof unshown_polls);

  /* The save may name a member that is no longer there. */
  if (change == toggle_membership)
    g_clear_pointer (&save.state, g_variant_unref);
}

/* Skipping what has finished is no change, so a later call may count from before it. */
static void
skip_or_change_nothing (Node *node, gboolean in_handler)
{
  if (pierre_playback_get_finished (node->member))
    skip (node);
  else
    apply (node, skip, in_handler);
}

/* A wait is a new member, so its group's last change is all that it counts from. */
static void
begin_wait (Node *node, gboolean in_handler)
{
  double changed_at_ms = node->changed_at_ms;

  ledger_begin_change (node, in_handler);
  pierre_timeline_wait_async (node->member, node->period_ms, NULL, on_waited, node);
  ledger_set_left (node, 0, node->period_ms);
  node->changed_at_ms = changed_at_ms;
  waiting[node - nodes] = TRUE;
}

/* Saves */

/* Makes new members of the same types and names. */
static gpointer
copy_shape (gpointer member) /* NOLINT(misc-no-recursion) */
{
  gpointer copy = g_object_new (G_OBJECT_TYPE (member), "member-name",
                                pierre_member_get_member_name (member), NULL);
  g_autoptr (GPtrArray) members =
      PIERRE_IS_TIMELINE (member) ? pierre_timeline_list_members (member) : NULL;

  for (guint i = 0; members != NULL && i < members->len; i++)
    {
      g_autoptr (PierreMember) inner = copy_shape (members->pdata[i]);

      pierre_timeline_add (copy, inner);
    }

  return copy;
}

static void
make_save (Node *node)
{
  g_autoptr (PierreMember) copy = copy_shape (node->member);
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&save.state, g_variant_unref);
  save.node = node;
  save.state = node == nodes ? pierre_real_time_loop_save_state (real_loop)
                             : pierre_member_save_state (node->member);
  save.dated_us = node == nodes && pierre_tick_source_get_running (loop) && counts_sleep ()
                      ? g_get_real_time ()
                      : 0;

  pierre_member_restore_state (copy, save.state, &error);
  g_assert_no_error (error);

  ledger_settle ();

  for (guint i = 0; i < N_NODES; i++)
    {
      save.holds[i] = nodes[i].kind != KIND_WAIT && node_is_within (&nodes[i], node) &&
                      (&nodes[i] == node || pierre_member_get_member_name (nodes[i].member));
      memcpy (save.accounts[i], nodes[i].accounts, sizeof save.accounts[i]);
    }
}

/* One random act */

static void
act_from_outside (gpointer unused)
{
  act (FALSE);
}

static void
run_nested_loop (void)
{
  guint ms = 1 + roll (150);

  g_timeout_add_once (roll (ms), act_from_outside, NULL);
  run_for (ms + 1);
}

static void
disturb_time (guint choice)
{
  if (choice < 15)
    fake_clock_spend (roll (4) > 0 ? roll (100) : roll (1500));
  else if (choice < 18)
    suspend (roll (2) > 0 ? roll (100) : roll (5000));
  else if (choice < 22 && g_main_depth () == 1)
    run_nested_loop ();
  else if (choice < 23)
    fake_clock_set_wall (g_get_real_time () + ((gint64) roll (4000) - 2000) * 1000);
  else if (tree_number % 2 == 1)
    change_slack ();
}

/* @choice is from 74 to 99. */
static void
act_by_kind (Node *node, guint choice, gboolean in_handler)
{
  if (is_gun (node) && choice < 95)
    apply (node, toggle_gate, in_handler);
  else if (node->kind == KIND_REPEATING_TIMER && choice < 92)
    apply (node, roll (2) > 0 ? set_remaining : change_period, in_handler);
  else if (node->kind == KIND_TIMER_SET && choice < 82)
    apply (node, stop_id, in_handler);
  else if (node->kind == KIND_WAIT && !waiting[node - nodes])
    begin_wait (node, in_handler);
  else if (has_last_end (node) && !node->emitting && choice < 82)
    skip_or_change_nothing (node, in_handler);
  else if (!PIERRE_IS_TIMELINE (node->member))
    apply (node, restart, in_handler);
}

static void
act (gboolean in_handler) /* NOLINT(misc-no-recursion) */
{
  Node *node = &nodes[roll (N_NODES)];
  Node *group = &nodes[roll (N_GROUPS)];
  guint choice = roll (100);
  gboolean is_root = node == nodes;

  if (choice < 25)
    disturb_time (choice);
  else if (choice < 27)
    make_save (nodes);
  else if (choice < 31)
    make_save (roll (2) > 0 ? node : group);
  else if (choice < 38 && save.state != NULL)
    apply (save.node, restore, in_handler);
  else if (choice < 46)
    apply (group, change_scale, in_handler);
  else if (choice < 48)
    apply (nodes, roll (2) > 0 ? toggle_running : toggle_count_sleep, in_handler);
  else if (choice < 58 && !is_root)
    apply (node, toggle_membership, in_handler);
  else if (choice < 74)
    apply (node, toggle_pause, in_handler);
  else
    act_by_kind (node, choice, in_handler);
}

/* Undoes what holds @node up, or most of a tree would soon stand still. */
static void
revive (Node *node, gboolean in_handler)
{
  if (node == nodes && !pierre_tick_source_get_running (loop))
    apply (node, toggle_running, in_handler);

  if (node != nodes && node_get_parent (node) == NULL)
    apply (node, toggle_membership, in_handler);

  if (pierre_member_get_paused (node->member))
    apply (node, toggle_pause, in_handler);

  if (node->kind == KIND_GROUP && pierre_timeline_get_time_scale (node->member) == 0)
    apply (node, change_scale, in_handler);
}

/* A tree */

static gboolean
agree (void)
{
  return TRUE;
}

static gpointer
make_member (Node *node, PierreTimeline *parent)
{
  double ms = node->period_ms;
  g_autoptr (GObject) target = NULL;
  gpointer tween, sequence;

  switch (node->kind)
    {
    case KIND_TIMER:
    case KIND_BOUND:
      return pierre_timer_new (ms, PIERRE_TIMER_MODE_ONCE);
    case KIND_REPEATING_TIMER:
      return pierre_timer_new (ms, PIERRE_TIMER_MODE_REPEATING);
    case KIND_COUNTDOWN:
      return g_object_new (PIERRE_TYPE_TIMER, "duration-ms", ms, "notify-every-ms",
                           10.0 + roll (90), NULL);
    case KIND_EVERY:
      return g_object_ref (pierre_timeline_every (parent, ms));
    case KIND_CATCH_UP:
      return g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", ms, "missed-mode",
                           PIERRE_MISSED_MODE_CATCH_UP, NULL);
    case KIND_POLLER:
      return pierre_spawner_new (ms);
    case KIND_SKIP_GUN:
    case KIND_DELAY_GUN:
      return g_object_new (
          PIERRE_TYPE_SPAWNER, "interval-ms", ms, "gate-mode", PIERRE_SPAWNER_GATE_MODE_COOLDOWN,
          "missed-mode",
          node->kind == KIND_SKIP_GUN ? PIERRE_MISSED_MODE_SKIP : PIERRE_MISSED_MODE_DELAY, NULL);
    case KIND_TIMER_SET:
      return pierre_timer_set_new ();
    case KIND_PLAYBACK:
    case KIND_COUNTED:
      return g_object_new (PIERRE_TYPE_PLAYBACK, "duration-ms", ms, "repeat-mode",
                           PIERRE_REPEAT_MODE_LOOP, "repeat-count",
                           node->kind == KIND_COUNTED ? N_PASSES : 0, NULL);
    case KIND_SEQUENCE:
      target = G_OBJECT (pierre_tween_new (0, 0, 1));
      sequence = g_object_new (PIERRE_TYPE_TWEEN_SEQUENCE, "in-steps", roll (2), NULL);
      pierre_tween_sequence_append (sequence, target, "value-to", ms / 4, ms / 4,
                                    PIERRE_EASING_LINEAR);
      pierre_tween_sequence_append (sequence, target, "value-to", ms, ms - ms / 4,
                                    PIERRE_EASING_LINEAR);
      g_object_set_data_full (sequence, "target", g_steal_pointer (&target), g_object_unref);
      return sequence;
    case KIND_TWEEN:
      return pierre_tween_new (0, 1, ms);
    case KIND_ANIMATION:
      target = G_OBJECT (pierre_spawner_new (0));
      tween = pierre_timeline_animate (parent, target, "interval-ms", 100, ms);
      pierre_playback_set_repeat_mode (tween, PIERRE_REPEAT_MODE_ALTERNATE);
      on (target, "notify::interval-ms", on_property_set, node);
      g_object_set_data_full (tween, "target", g_steal_pointer (&target), g_object_unref);
      return g_object_ref (tween);
    default:
      return pierre_timeline_new (NULL);
    }
}

static void
connect_handlers (Node *node)
{
  if (PIERRE_IS_TIMER (node->member))
    on (node->member, "timeout", on_timeout, node);
  else if (PIERRE_IS_SPAWNER (node->member))
    on (node->member, "emit", on_emit, node);
  else if (node->kind == KIND_TIMER_SET)
    on (node->member, "due", on_due, node);
  else if (node->kind == KIND_PLAYBACK || has_last_end (node))
    on (node->member, "ended", on_ended, node);

  if (node->kind == KIND_COUNTDOWN)
    on (node->member, "notify::remaining-ms", on_counted, node);

  if (node->kind == KIND_BOUND)
    on (node->member, "notify::fraction", on_fraction, node);

  if (node->kind == KIND_POLLER)
    on (node->member, "query-active", agree, NULL);

  if (node->kind == KIND_PLAYBACK || node->kind == KIND_COUNTED || node->kind == KIND_SEQUENCE)
    {
      pierre_playback_add_marker (node->member, "half", node->period_ms / 2);
      on (node->member, "marker", on_marker, node);
    }
}

/* The first group joins the root last, so some members are made off the real clock. */
static void
plant (Node *node, guint index)
{
  g_autofree char *name = g_strdup_printf ("%u", index);
  PierreTimeline *parent = choose_parent (node);

  node->kind = index < N_GROUPS ? KIND_GROUP : 1 + roll (N_KINDS - 1);
  node->period_ms = 20 + roll (280);
  node->member = make_member (node, parent);
  connect_handlers (node);

  if (node->kind == KIND_GROUP || roll (4) > 0)
    pierre_member_set_member_name (node->member, name);

  if (index != 1 && node_get_parent (node) == NULL)
    pierre_timeline_add (parent, node->member);

  ledger_begin_change (node, FALSE);
  ledger_set_left (node, 0, is_gun (node) ? 0 : node->period_ms);

  for (guint id = 0; id < N_IDS && node->kind == KIND_TIMER_SET; id++)
    {
      node->accounts[id].left_ms = INFINITY;
      start_id (node, id);
    }

  ledger_end_change (node, TRUE);
}

/* Nothing is lost: left in peace, every one-shot ends. */
static void
run_out (void)
{
  handler_calls = MAX_HANDLER_CALLS;

  for (Node *node = nodes; node < nodes + N_NODES; node++)
    revive (node, FALSE);

  /* Two passes of 300 ms under four scales of a half, and a slack. */
  run_for (11000);
  g_assert_cmpfloat (unreported_sleep_ms, ==, 0);

  for (Node *node = nodes; node < nodes + N_NODES; node++)
    {
      g_assert_false (waiting[node - nodes]);
      g_assert_true (!node_is_one_shot (node) || pierre_timer_get_finished (node->member));
      g_assert_true (!has_last_end (node) || pierre_playback_get_finished (node->member));
      check_target (node);
      g_assert_false (node->kind == KIND_TIMER_SET && pierre_timer_set_contains (node->member, 0));
    }
}

static void
run_tree (void)
{
  g_rand_set_seed (dice, tree_number);
  handler_calls = 0;
  naps_ms = 0;
  memset (unshown_polls, 0, sizeof unshown_polls);

  /* On a multiple of every slack, so that a tree runs the same way when it is run alone. */
  fake_clock_align_boot (33000);
  excuse (2 * N_NODES);

  loop = PIERRE_TICK_SOURCE (pierre_real_time_loop_new ());
  on (loop, "tick", on_wake_up, NULL);
  on (loop, "slept", on_slept, NULL);
  ledger_open (loop);

  if (tree_number % 2 == 1)
    change_slack ();

  g_object_get (loop, "timeline", &nodes[0].member, NULL);

  for (guint i = 1; i < N_NODES; i++)
    plant (&nodes[i], i);

  revive (&nodes[0], FALSE);
  revive (&nodes[1], FALSE);

  for (guint turn = 0; turn < N_TURNS; turn++)
    {
      for (guint n = roll (6); n > 0; n--)
        act (FALSE);

      revive (&nodes[roll (2) > 0 ? roll (N_GROUPS) : roll (N_NODES)], FALSE);
      ledger_check_own_times ();
      run_for (roll (8) > 0 ? roll (120) : 1000);
    }

  run_out ();
  pierre_member_cancel (nodes[0].member);
  g_assert_false (has_timeout (NULL));

  pierre_tick_source_stop (loop);
  g_clear_pointer (&save.state, g_variant_unref);

  for (Node *node = nodes; node < nodes + N_NODES; node++)
    g_clear_object (&node->member);

  g_assert_finalize_object (loop);
}

/* A failed assertion prints through this. */
static void
print_with_tree_number (const char *message)
{
  (void) fprintf (stderr, "With PIERRE_TREE=%u: %s", tree_number, message);
}

static void
test_random_trees (void)
{
  const char *only = g_getenv ("PIERRE_TREE");
  guint n_trees = short_or_long (250, 50000);

  dice = g_rand_new ();
  g_set_printerr_handler (print_with_tree_number);

  for (guint i = 0; i < (only != NULL ? 1 : n_trees); i++)
    {
      tree_number = only != NULL ? g_ascii_strtoull (only, NULL, 10) : i;
      run_tree ();
    }

  for (Kind kind = KIND_GROUP + 1; kind < N_KINDS && only == NULL; kind++)
    g_assert_cmpuint (n_checked[kind], >, n_trees / 4);

  g_assert_true (only != NULL ||
                 MIN (MIN (n_put_off, n_skips), MIN (n_slept, n_times_away)) > n_trees / 4);
  g_assert_true (only != NULL || n_laps_passed > n_trees / 4);
  g_rand_free (dice);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  g_test_add_func ("/real-time/random-trees", test_random_trees);

  return g_test_run ();
}

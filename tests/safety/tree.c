/* SPDX-License-Identifier: MIT */

/* Any action may follow any other, so each first looks whether its objects are still there. */

#include "tree.h"

static struct
{
  /* Only these are held, so that an action can make anything else go. */
  gpointer driver;
  PierreTimeline *other_root;
  GObject *owner; /* the lifetime owner of the home and the rival */
  GCancellable *cancellable;
  GVariant *first_save;

  PierreTimeline *root;
  PierreTimeline *top_group;
  PierreTimeline *home;
  PierreSpawner *rival; /* due at the same times as the member */

  gboolean other_is_advancing;
  guint pending_waits;
} tree;

static PierreTimeline *
get_parent (gpointer member)
{
  return member != NULL ? pierre_member_get_parent_timeline (member) : NULL;
}

/* The timeline of a game loop refuses a pause and a scale. */
static gboolean
has_settings (PierreTimeline *timeline)
{
  return timeline != NULL && !PIERRE_IS_GAME_LOOP (pierre_timeline_get_source (timeline));
}

static void
on_wait_over (GObject *timeline, GAsyncResult *result, gpointer data)
{
  g_assert_cmpuint (tree.pending_waits--, >, 0);
  pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, NULL);
}

static void
begin_wait (PierreTimeline *timeline, double ms)
{
  tree.pending_waits++;
  pierre_timeline_wait_async (timeline, ms, tree.cancellable, on_wait_over, NULL);
}

static gpointer
name (gpointer member, const char *member_name)
{
  pierre_member_set_member_name (member, member_name);

  return member;
}

PierreTimeline *
tree_build (const Place *place)
{
  PierreTimeline *timeline;

  tree.driver = g_object_new (place->get_driver_type (), NULL);
  tree.other_root = pierre_timeline_new (NULL);
  tree.owner = g_object_new (G_TYPE_OBJECT, NULL);
  tree.cancellable = g_cancellable_new ();

  timeline = PIERRE_IS_GAME_LOOP (tree.driver) ? pierre_game_loop_get_timeline (tree.driver)
             : PIERRE_IS_REAL_TIME_LOOP (tree.driver)
                 ? pierre_real_time_loop_get_timeline (tree.driver)
                 : tree.driver;
  g_set_weak_pointer (&tree.root, timeline);

  for (guint depth = 0; depth < place->depth; depth++)
    {
      pierre_timeline_every (timeline, 10);
      timeline = name (pierre_timeline_group (timeline), "group");

      if (depth == 0)
        g_set_weak_pointer (&tree.top_group, timeline);
    }

  g_set_weak_pointer (&tree.home, timeline);
  g_set_weak_pointer (&tree.rival, name (pierre_timeline_every (timeline, 10), "rival"));
  pierre_member_set_lifetime_owner (PIERRE_MEMBER (tree.rival), tree.owner);
  pierre_member_set_lifetime_owner (PIERRE_MEMBER (timeline), tree.owner);
  begin_wait (timeline, 10);
  begin_wait (timeline, 1000);

  /* The two trees are at different times, as they would be in an app. */
  pierre_timeline_advance (tree.other_root, 1234.5);

  if (PIERRE_IS_TICK_SOURCE (tree.driver))
    start_source (tree.driver);

  return timeline;
}

PierreTimeline *
tree_get_home (void)
{
  return tree.home;
}

void
tree_drive (void)
{
  if (tree.first_save == NULL)
    tree.first_save = pierre_member_save_state (PIERRE_MEMBER (tree.root));

  if (PIERRE_IS_GAME_LOOP (tree.driver))
    pierre_game_loop_advance (tree.driver, 55);
  else if (PIERRE_IS_REAL_TIME_LOOP (tree.driver))
    run_for (45);
  else
    pierre_timeline_advance (tree.driver, 45);
}

void
tick_tree_again (gpointer unused)
{
  if (PIERRE_IS_GAME_LOOP (tree.driver))
    pierre_game_loop_run_for (tree.driver, 45);
  else
    pierre_timeline_advance (tree.driver, 45);
}

static void
drop_driver (gpointer unused)
{
  if (PIERRE_IS_TICK_SOURCE (tree.driver))
    stop_source (tree.driver);

  g_clear_object (&tree.driver);
}

static void
advance_other_tree (gpointer unused)
{
  if (tree.other_is_advancing || tree.other_root == NULL)
    return;

  tree.other_is_advancing = TRUE;
  pierre_timeline_advance (tree.other_root, 45);
  tree.other_is_advancing = FALSE;
}

void
tree_tear_down (void)
{
  drop_driver (NULL);
  g_clear_object (&tree.other_root);
  g_clear_object (&tree.owner);
  g_clear_object (&tree.cancellable);
  g_clear_pointer (&tree.first_save, g_variant_unref);
}

void
assert_tree_is_gone (void)
{
  run_idles ();

  g_assert_cmpuint (tree.pending_waits, ==, 0);
  g_assert_null (tree.root);
  g_assert_null (tree.top_group);
  g_assert_null (tree.home);
  g_assert_null (tree.rival);
}

/* Ending parts of the tree */

static void
cancel (gpointer member)
{
  if (member != NULL)
    pierre_member_cancel (member);
}

static void
cancel_rival (gpointer unused)
{
  if (tree.rival != NULL)
    on (tree.rival, "emit", abort, NULL);

  cancel (tree.rival);
}

static void
cancel_home (gpointer unused)
{
  cancel (tree.home);
}

static void
cancel_top_group (gpointer unused)
{
  cancel (tree.top_group);
}

static void
cancel_root (gpointer unused)
{
  cancel (tree.root);
}

static void
clear_home (gpointer unused)
{
  if (tree.home != NULL)
    pierre_timeline_clear (tree.home);
}

static void
clear_root (gpointer unused)
{
  if (tree.root != NULL)
    pierre_timeline_clear (tree.root);
}

static void
dispose_home (gpointer unused)
{
  if (tree.home != NULL)
    g_object_run_dispose (G_OBJECT (tree.home));
}

static void
drop_owner (gpointer unused)
{
  g_clear_object (&tree.owner);
}

static void
cancel_waits (gpointer unused)
{
  g_cancellable_cancel (tree.cancellable);
}

static void
interrupt_driver (gpointer unused)
{
  if (PIERRE_IS_GAME_LOOP (tree.driver))
    pierre_game_loop_reset (tree.driver);
  else if (PIERRE_IS_REAL_TIME_LOOP (tree.driver))
    stop_source (tree.driver);

  if (PIERRE_IS_TICK_SOURCE (tree.driver))
    start_source (tree.driver);
}

/* Changing its time */

static void
pause_home (gpointer unused)
{
  if (has_settings (tree.home))
    pierre_member_set_paused (PIERRE_MEMBER (tree.home), TRUE);
}

static void
pause_and_resume_root (gpointer unused)
{
  g_autoptr (PierreTimeline) root = has_settings (tree.root) ? g_object_ref (tree.root) : NULL;

  if (root != NULL)
    pause_and_resume (root);
}

static void
freeze_home (gpointer unused)
{
  if (has_settings (tree.home))
    pierre_timeline_set_time_scale (tree.home, 0);
}

static void
speed_up_top_group (gpointer unused)
{
  if (tree.top_group != NULL)
    pierre_timeline_set_time_scale (tree.top_group, 7);
}

static void
save_and_restore_root (gpointer unused)
{
  if (tree.root != NULL)
    save_and_restore (tree.root);
}

static void
go_back_to_first_save (gpointer unused)
{
  g_autoptr (GError) error = NULL;

  /* Other actions take members away. */
  if (tree.root != NULL && tree.first_save != NULL &&
      !pierre_member_restore_state (PIERRE_MEMBER (tree.root), tree.first_save, &error))
    g_assert_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY);
}

static void
cancel_by_a_restore (gpointer unused)
{
  g_autoptr (PierreTimeline) other = pierre_timeline_new (NULL);
  g_autoptr (GVariant) state = NULL;

  pierre_member_cancel (name (pierre_timeline_after (other, 1), "rival"));
  pierre_member_cancel (name (pierre_timeline_after (other, 1), "group"));
  state = pierre_member_save_state (PIERRE_MEMBER (other));

  if (tree.home != NULL)
    g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (tree.home), state, NULL));

  if (tree.root != NULL)
    g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (tree.root), state, NULL));
}

static void
cancel_and_revive_by_restores (gpointer unused)
{
  cancel_by_a_restore (NULL);
  go_back_to_first_save (NULL);
}

/* Adding to it */

static void
fill_home (gpointer unused)
{
  const GType types[] = { PIERRE_TYPE_SPAWNER, PIERRE_TYPE_TIMER,          PIERRE_TYPE_TIMER_SET,
                          PIERRE_TYPE_TWEEN,   PIERRE_TYPE_TWEEN_SEQUENCE, PIERRE_TYPE_SPRING };
  PierreTimeline *group = tree.home != NULL ? pierre_timeline_group (tree.home) : NULL;

  if (group == NULL)
    return;

  pierre_timeline_after (tree.home, 0);
  pierre_timeline_every (group, 0);
  begin_wait (group, 0);

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (PierreMember) member = make_member (types[i]);

      pierre_timeline_add (group, member);
    }
}

static void
animate_rival (gpointer unused)
{
  if (tree.home != NULL && tree.rival != NULL)
    pierre_timeline_animate (tree.home, G_OBJECT (tree.rival), "interval-ms", 3, 20);
}

static void
pass_name_on (gpointer unused)
{
  PierreTimer *finished = tree.home != NULL ? pierre_timeline_after (tree.home, 10) : NULL;

  if (finished == NULL)
    return;

  pierre_timer_stop (name (finished, "baton"));
  g_assert_true (pierre_timeline_lookup (tree.home, "baton") == PIERRE_MEMBER (finished));
}

/* Moving members and groups */

static void
leave (gpointer member)
{
  if (get_parent (member) != NULL)
    pierre_timeline_remove (get_parent (member), member);
}

/* @to is the address of a weak pointer, since the handlers of leaving may do anything too. */
static void
move (gpointer member, PierreTimeline *const *to)
{
  g_autoptr (GObject) kept = member != NULL ? g_object_ref (member) : NULL;
  const char *member_name;

  leave (kept);

  if (kept == NULL || *to == NULL || get_parent (member) != NULL)
    return;

  for (PierreTimeline *above = *to; above != NULL; above = get_parent (above))
    if (above == member)
      return;

  member_name = pierre_member_get_member_name (member);

  if (member_name == NULL || pierre_timeline_lookup (*to, member_name) == NULL)
    pierre_timeline_add (*to, member);
}

static void
move_home (gpointer member)
{
  move (member, &tree.home);
}

static void
move_to_root (gpointer member)
{
  move (member, &tree.root);
}

static void
move_to_other_tree (gpointer member)
{
  move (member, &tree.other_root);
  advance_other_tree (NULL);
}

static void
remove_top_group (gpointer unused)
{
  leave (tree.top_group);
}

static void
move_top_group_to_the_back (gpointer unused)
{
  move (tree.top_group, &tree.root);
}

static void
move_top_group_to_other_tree (gpointer unused)
{
  move_to_other_tree (tree.top_group);
}

static void
turn_tree_inside_out (gpointer unused)
{
  if (tree.home == tree.root)
    return;

  move (tree.home, &tree.root);
  move (tree.top_group, &tree.home);
}

static void
put_root_in_other_tree (gpointer unused)
{
  if (tree.root != NULL && pierre_timeline_get_source (tree.root) == NULL)
    move_to_other_tree (tree.root);
}

static void
take_root_out_again (gpointer unused)
{
  put_root_in_other_tree (NULL);
  leave (tree.root);
}

const Action tree_actions[] = {
  ACTION (cancel_rival),
  ACTION (cancel_home),
  ACTION (cancel_top_group),
  ACTION (cancel_root),
  ACTION (clear_home),
  ACTION (clear_root),
  ACTION (dispose_home),
  ACTION (drop_owner),
  ACTION (drop_driver),
  ACTION (cancel_waits),
  ACTION (interrupt_driver),
  ACTION (pause_home),
  ACTION (pause_and_resume_root),
  ACTION (freeze_home),
  ACTION (speed_up_top_group),
  ACTION (save_and_restore_root),
  ACTION (go_back_to_first_save),
  ACTION (cancel_by_a_restore),
  ACTION (cancel_and_revive_by_restores),
  ACTION (fill_home),
  ACTION (animate_rival),
  ACTION (pass_name_on),
  ACTION (remove_top_group),
  ACTION (move_top_group_to_the_back),
  ACTION (move_top_group_to_other_tree),
  ACTION (turn_tree_inside_out),
  ACTION (put_root_in_other_tree),
  ACTION (take_root_out_again),
  { NULL },
};

const Action move_actions[] = {
  ACTION (leave), ACTION (move_home), ACTION (move_to_root), ACTION (move_to_other_tree), { NULL },
};

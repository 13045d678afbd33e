/* SPDX-License-Identifier: MIT */

/* A runaway is a handler that, without end, makes something due at this very instant. An advance
 * has to cut it short and let time pass, and the next advance has to take it up again. */

#include "fake-clock.h"
#include "support.h"

/* The limit is 10,000, for each of the members that take turns. */
#define MAX_CALLS 20010

typedef struct
{
  const char *name;
  /* Starts the runaway, and is its handler. */
  void (*link) (void);
} Runaway;

static struct
{
  void (*link) (void);
  guint calls;
  guint n_links;

  PierreTimeline *root;
  PierreTimeline *groups[2];
  gpointer kept[2];
  GVariant *save;
} run;

static void
on_due (void)
{
  g_assert_cmpuint (++run.calls, <=, MAX_CALLS);
  run.n_links++;
  run.link ();
}

static gpointer
follow (gpointer member, const char *signal)
{
  on (member, signal, on_due, NULL);

  return member;
}

static PierreTimeline *
next_group (void)
{
  return run.groups[run.n_links % 2];
}

/* Takes over the reference to @member. */
static void
replace_kept (gpointer member, PierreTimeline *timeline)
{
  g_autoptr (PierreMember) old = run.kept[0];

  run.kept[0] = member;
  pierre_timeline_add (timeline, member);

  if (old != NULL)
    pierre_member_cancel (old);
}

static void
hop_between_groups (void)
{
  follow (pierre_timeline_after (next_group (), 0), "timeout");
}

static void
fork_in_two (void)
{
  follow (pierre_timeline_after (run.groups[0], 0), "timeout");
  follow (pierre_timeline_after (run.groups[1], 0), "timeout");
}

static void
add_a_group_and_fill_it (void)
{
  replace_kept (pierre_timeline_new (NULL), next_group ());
  follow (pierre_timeline_after (run.kept[0], 0), "timeout");
}

static void
fill_a_group_and_add_it (void)
{
  PierreTimeline *group = pierre_timeline_new (NULL);

  follow (pierre_timeline_after (pierre_timeline_group (group), 0), "timeout");
  replace_kept (group, next_group ());
}

static void
fill_a_paused_group_and_resume_it (void)
{
  replace_kept (g_object_new (PIERRE_TYPE_TIMELINE, "paused", TRUE, NULL), next_group ());
  follow (pierre_timeline_after (run.kept[0], 0), "timeout");
  pierre_member_set_paused (run.kept[0], FALSE);
}

static void
fill_a_frozen_group (void)
{
  replace_kept (g_object_new (PIERRE_TYPE_TIMELINE, "time-scale", 0.0, NULL), next_group ());
  follow (pierre_timeline_after (run.kept[0], 0), "timeout");
}

static void
make_a_spawner (void)
{
  replace_kept (follow (pierre_spawner_new (0), "emit"), next_group ());
}

static void
make_a_playback (void)
{
  replace_kept (follow (pierre_playback_new (0), "ended"), next_group ());
}

static void
make_a_playback_with_a_marker (void)
{
  PierrePlayback *playback = pierre_playback_new (100);

  pierre_playback_add_marker (playback, "start", 0);
  replace_kept (follow (playback, "marker"), next_group ());
}

static void
make_a_timer_set (void)
{
  replace_kept (follow (pierre_timer_set_new (), "due"), next_group ());
  pierre_timer_set_start (run.kept[0], 1, 0);
}

static void
animate_again (void)
{
  if (run.kept[0] == NULL)
    run.kept[0] = pierre_tween_new (0, 0, 1);

  follow (pierre_timeline_animate (next_group (), run.kept[0], "value-to", run.n_links, 0),
          "ended");
}

static void
on_wait_over (GObject *timeline, GAsyncResult *result, gpointer data)
{
  if (pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, NULL))
    on_due ();
}

static void
wait_again (void)
{
  pierre_timeline_wait_async (next_group (), 0, NULL, on_wait_over, NULL);
}

/* Returns one of two members by turns, and makes it if need be. */
static gpointer
get_next_kept (GType type, const char *signal)
{
  gpointer *member = &run.kept[run.n_links % 2];

  if (*member == NULL)
    {
      *member = follow (g_object_new (type, NULL), signal);
      pierre_timeline_add (next_group (), *member);
    }

  return *member;
}

static void
make_each_other_due (void)
{
  pierre_timer_set_remaining_ms (get_next_kept (PIERRE_TYPE_TIMER, "timeout"), 0);
}

static void
move_each_other (void)
{
  gpointer timer = get_next_kept (PIERRE_TYPE_TIMER, "timeout");

  pierre_member_cancel (timer);
  pierre_timer_set_remaining_ms (timer, 0);
  pierre_timeline_add (run.groups[run.n_links / 2 % 2], timer);
}

static void
move_each_others_groups (void)
{
  PierreMember *group = PIERRE_MEMBER (g_object_ref (next_group ()));

  pierre_timeline_remove (pierre_member_get_parent_timeline (group), group);
  make_each_other_due ();
  pierre_timeline_add (run.root, group);
  g_object_unref (group);
}

static void
seek_each_other_to_the_end (void)
{
  pierre_playback_set_position_ms (get_next_kept (PIERRE_TYPE_PLAYBACK, "ended"), G_MAXDOUBLE);
}

static void
make_a_sequence (void)
{
  if (run.kept[1] == NULL)
    run.kept[1] = pierre_tween_new (0, 0, 1);

  replace_kept (follow (pierre_tween_sequence_new (), "ended"), next_group ());
  pierre_tween_sequence_append (run.kept[0], run.kept[1], "value-to", run.n_links, 0,
                                PIERRE_EASING_LINEAR);
}

static void
on_playback_over (GObject *playback, GAsyncResult *result, gpointer data)
{
  if (pierre_playback_wait_finish (PIERRE_PLAYBACK (playback), result, NULL))
    on_due ();
}

static void
wait_for_a_new_playback (void)
{
  replace_kept (pierre_playback_new (0), next_group ());
  pierre_playback_wait_async (run.kept[0], NULL, on_playback_over, NULL);
}

/* The first call leaves it to the advance to begin. */
static void
restart_and_skip (gpointer playback)
{
  if (run.calls == 0)
    {
      pierre_playback_set_position_ms (playback, G_MAXDOUBLE);
      return;
    }

  pierre_playback_restart (playback);
  pierre_playback_skip (playback);
}

static void
skip_each_other (void)
{
  restart_and_skip (get_next_kept (PIERRE_TYPE_PLAYBACK, "ended"));
}

static void
skip_again (void)
{
  run.n_links = 0;
  skip_each_other ();
}

/* The handler is that of the property, which is set just before each end. */
static void
skip_again_from_the_property (void)
{
  if (run.kept[0] == NULL)
    {
      run.kept[0] = follow (pierre_tween_new (0, 0, 1), "notify::value-to");
      run.kept[1] =
          g_object_ref (pierre_timeline_animate (run.groups[0], run.kept[0], "value-to", 1, 1));
      return;
    }

  g_signal_handlers_block_by_func (run.kept[0], on_due, NULL);
  restart_and_skip (run.kept[1]);
  g_signal_handlers_unblock_by_func (run.kept[0], on_due, NULL);
}

static void
start_each_others_timers (void)
{
  pierre_timer_set_start (get_next_kept (PIERRE_TYPE_TIMER_SET, "due"), 1, 0);
}

static void
add_a_marker_here (void)
{
  gpointer playback;

  run.n_links = 0;
  playback = get_next_kept (PIERRE_TYPE_PLAYBACK, "marker");
  pierre_playback_remove_markers (playback, "here");
  pierre_playback_add_marker (playback, "here", pierre_playback_get_position_ms (playback));
}

static void
restore_the_moment_before (void)
{
  if (run.save == NULL)
    {
      pierre_member_set_member_name (follow (pierre_timeline_after (run.groups[0], 0), "timeout"),
                                     "timer");
      run.save = pierre_member_save_state (PIERRE_MEMBER (run.groups[0]));
    }

  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (run.groups[0]), run.save, NULL));
}

/* Runs one advance that passes some time. */
static void
advance (gpointer driver)
{
  run.calls = 0;

  if (PIERRE_IS_TIMELINE (driver))
    pierre_timeline_advance (driver, 20);
  else if (PIERRE_IS_GAME_LOOP (driver))
    pierre_game_loop_step_once (driver);
  else
    {
      gint64 last_tick = pierre_tick_source_get_tick_number (driver);

      fake_clock_spend (20);

      while (pierre_tick_source_get_tick_number (driver) == last_tick)
        g_main_context_iteration (NULL, TRUE);
    }
}

static void
try_runaway (const Runaway *runaway, GType driver_type)
{
  gpointer driver = g_object_new (driver_type, NULL);
  guint bystander_timeouts = 0;

  g_test_message ("under a %s", g_type_name (driver_type));
  memset (&run, 0, sizeof run);
  run.link = runaway->link;

  if (PIERRE_IS_TIMELINE (driver))
    run.root = g_object_ref (driver);
  else
    g_object_get (driver, "timeline", &run.root, NULL);

  if (PIERRE_IS_TICK_SOURCE (driver))
    pierre_tick_source_start (driver);

  run.groups[0] = pierre_timeline_group (run.root);
  run.groups[1] = pierre_timeline_group (pierre_timeline_group (run.root));
  pierre_timeline_set_time_scale (run.groups[1], 0.3);
  count_signal (pierre_timeline_after (run.root, 5), "timeout", &bystander_timeouts);
  run.link ();

  for (guint i = 0; i < 2; i++)
    {
      advance (driver);
      g_assert_cmpuint (run.calls, >, 0);
      g_assert_cmpuint (bystander_timeouts, ==, 1);
    }

  if (PIERRE_IS_TICK_SOURCE (driver))
    pierre_tick_source_stop (driver);

  g_clear_object (&run.kept[0]);
  g_clear_object (&run.kept[1]);
  g_clear_pointer (&run.save, g_variant_unref);
  g_object_unref (run.root);
  g_object_unref (driver);

  run_idles ();
}

static void
test_runaway (gconstpointer runaway)
{
  try_runaway (runaway, PIERRE_TYPE_TIMELINE);
  try_runaway (runaway, PIERRE_TYPE_GAME_LOOP);
  try_runaway (runaway, PIERRE_TYPE_REAL_TIME_LOOP);
}

int
main (int argc, char **argv)
{
  static const Runaway runaways[] = {
    { "/runaways/hop-between-groups", hop_between_groups },
    { "/runaways/fork-in-two", fork_in_two },
    { "/runaways/add-a-group-and-fill-it", add_a_group_and_fill_it },
    { "/runaways/fill-a-group-and-add-it", fill_a_group_and_add_it },
    { "/runaways/fill-a-paused-group-and-resume-it", fill_a_paused_group_and_resume_it },
    { "/runaways/fill-a-frozen-group", fill_a_frozen_group },
    { "/runaways/make-a-spawner", make_a_spawner },
    { "/runaways/make-a-playback", make_a_playback },
    { "/runaways/make-a-playback-with-a-marker", make_a_playback_with_a_marker },
    { "/runaways/make-a-timer-set", make_a_timer_set },
    { "/runaways/animate-again", animate_again },
    { "/runaways/wait-again", wait_again },
    { "/runaways/make-each-other-due", make_each_other_due },
    { "/runaways/move-each-other", move_each_other },
    { "/runaways/move-each-others-groups", move_each_others_groups },
    { "/runaways/seek-each-other-to-the-end", seek_each_other_to_the_end },
    { "/runaways/make-a-sequence", make_a_sequence },
    { "/runaways/wait-for-a-new-playback", wait_for_a_new_playback },
    { "/runaways/skip-each-other", skip_each_other },
    { "/runaways/skip-again", skip_again },
    { "/runaways/skip-again-from-the-property", skip_again_from_the_property },
    { "/runaways/start-each-others-timers", start_each_others_timers },
    { "/runaways/add-a-marker-here", add_a_marker_here },
    { "/runaways/restore-the-moment-before", restore_the_moment_before },
  };

  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (runaways); i++)
    g_test_add_data_func (runaways[i].name, &runaways[i], test_runaway);

  return g_test_run ();
}

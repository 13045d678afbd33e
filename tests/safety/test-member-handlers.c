/* SPDX-License-Identifier: MIT */

/* The handlers of a member may do anything, by hand and on a timeline that has no groups. */

#include "fake-clock.h"
#include "members.h"

static PierreTimeline *timeline;
static PierreTimeline *other_timeline;

/* Spawners and timers */

static gpointer
make_spawner (void)
{
  return make_member (PIERRE_TYPE_SPAWNER);
}

static void
drive_spawner (gpointer spawner)
{
  pierre_spawner_tick (spawner, 45);
}

static void
save_and_restore_spawner (gpointer spawner)
{
  g_autoptr (GVariant) state = pierre_member_save_state (PIERRE_MEMBER (spawner));

  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (spawner), state, NULL));
}

static gpointer
make_timer (void)
{
  return make_member (PIERRE_TYPE_TIMER);
}

static void
drive_timer (gpointer timer)
{
  pierre_timer_tick (timer, 45);
}

static void
save_and_restore_timer (gpointer timer)
{
  g_autoptr (GVariant) state = pierre_member_save_state (PIERRE_MEMBER (timer));

  g_assert_true (pierre_member_restore_state (PIERRE_MEMBER (timer), state, NULL));
}

/* The same as members, with a rival that is due at the same times */

static PierreSpawner *rival;
static PierreTickSource *member_source;

/* Where the subject is, if it is on a timeline. */
static PierreTimeline *home;

static void
leave (gpointer member)
{
  PierreTimeline *from = g_steal_pointer (&home);

  if (from != NULL)
    pierre_timeline_remove (from, member);
}

static void
clear_timelines (gpointer member)
{
  home = NULL;
  rival = NULL;
  pierre_timeline_clear (timeline);
  pierre_timeline_clear (other_timeline);
}

static void
leave_and_rejoin (gpointer member)
{
  leave (member);
  pierre_timeline_add (home = timeline, member);
}

static void
move_and_advance (gpointer member)
{
  gboolean arrived = home == other_timeline;

  leave (member);
  pierre_timeline_add (home = other_timeline, member);

  if (!arrived)
    pierre_timeline_advance (other_timeline, 45);
}

static void
remove_rival (gpointer member)
{
  if (rival == NULL)
    return;

  on (rival, "emit", abort, NULL);
  pierre_timeline_remove (timeline, PIERRE_MEMBER (g_steal_pointer (&rival)));
}

static void
add_members (gpointer member)
{
  pierre_timeline_after (timeline, 0);
  pierre_timeline_every (timeline, 3);
}

static void
destroy_source (gpointer member)
{
  g_clear_object (&member_source);
}

static void
dispose_timeline (gpointer member)
{
  home = NULL;
  rival = NULL;
  g_object_run_dispose (G_OBJECT (timeline));
}

static void
advance_timeline (gpointer unused)
{
  pierre_timeline_advance (timeline, 1);
}

static gpointer
enrol (gpointer member)
{
  g_clear_object (&member_source);
  member_source = test_source_new ();
  pierre_timeline_set_source (timeline, member_source);
  pierre_timeline_clear (timeline);

  pierre_timeline_add (home = timeline, member);
  rival = pierre_timeline_every (timeline, 10);

  return member;
}

static gpointer
make_member_spawner (void)
{
  return enrol (make_spawner ());
}

static gpointer
make_member_timer (void)
{
  return enrol (make_timer ());
}

static void
drive_member (gpointer member)
{
  emit_frame (member_source, 45);
}

static void
revive_member (gpointer member)
{
  leave (member);
  enrol (member);
  revive (member);
}

#define MEMBER_ACTIONS                                                                         \
  ACTION (leave), ACTION (leave_and_rejoin), ACTION (move_and_advance), ACTION (remove_rival), \
      ACTION (clear_timelines), ACTION (add_members), ACTION (destroy_source),                 \
      ACTION (dispose_timeline)
#define SPAWNER_ACTIONS SPAWNER_METHODS, ACTION (save_and_restore_spawner)

/* A timeline itself */

static gpointer
make_timeline (void)
{
  return pierre_timeline_new (NULL);
}

static void
drive_timeline (gpointer subject)
{
  pierre_timeline_advance (subject, 45);
}

static void
revive_timeline (gpointer subject)
{
  pierre_member_set_paused (subject, FALSE);
}

static void
fill_timeline (gpointer subject)
{
  pierre_timeline_after (subject, 0);
  pierre_timeline_every (subject, 0);
}

/* Playbacks and timer sets by hand */

static gpointer
make_playback (void)
{
  return make_member (PIERRE_TYPE_PLAYBACK);
}

static gpointer
make_tween (void)
{
  return make_member (PIERRE_TYPE_TWEEN);
}

static gpointer
make_sequence (void)
{
  return make_member (PIERRE_TYPE_TWEEN_SEQUENCE);
}

static gpointer
make_spring (void)
{
  return make_member (PIERRE_TYPE_SPRING);
}

static void
drive_playback (gpointer playback)
{
  pierre_playback_tick (playback, 45);
}

static void
skip_playback (gpointer playback)
{
  pierre_playback_skip (playback);
}

static gpointer
make_timer_set (void)
{
  return make_member (PIERRE_TYPE_TIMER_SET);
}

static void
drive_timer_set (gpointer set)
{
  pierre_timer_set_tick (set, 45);
}

static void
join_and_advance (gpointer member)
{
  if (pierre_member_get_parent_timeline (member) != NULL)
    return;

  pierre_timeline_add (other_timeline, member);
  pierre_timeline_advance (other_timeline, 45);
}

static void
revive_by_hand (gpointer member)
{
  pierre_member_cancel (member);
  revive (member);
}

int
main (int argc, char **argv)
{
  const Action *playback_methods =
      ACTIONS (PLAYBACK_METHODS, MEMBER_METHODS, ACTION (join_and_advance));
  const Action *sequence_methods =
      ACTIONS (SEQUENCE_METHODS, MEMBER_METHODS, ACTION (join_and_advance));
  const Subject subjects[] = {
    { "spawner", make_spawner, drive_spawner, revive, do_nothing,
      SIGNALS (SPAWNER_SIGNALS, "notify::emit-count"), ACTIONS (SPAWNER_ACTIONS),
      ACTIONS (ACTION (drive_spawner)) },
    { "timer", make_timer, drive_timer, revive, do_nothing, SIGNALS (TIMER_SIGNALS),
      ACTIONS (TIMER_METHODS, ACTION (save_and_restore_timer)), ACTIONS (ACTION (drive_timer)) },
    { "member-spawner", make_member_spawner, drive_member, revive_member, clear_timelines,
      SIGNALS (SPAWNER_SIGNALS), ACTIONS (SPAWNER_ACTIONS, MEMBER_ACTIONS),
      ACTIONS (ACTION (advance_timeline)) },
    { "member-timer", make_member_timer, drive_member, revive_member, clear_timelines,
      SIGNALS (TIMER_SIGNALS),
      ACTIONS (TIMER_METHODS, ACTION (save_and_restore_timer), MEMBER_ACTIONS),
      ACTIONS (ACTION (advance_timeline)) },
    { "timeline", make_timeline, drive_timeline, revive_timeline, do_nothing,
      SIGNALS ("notify::now-ms"), ACTIONS (ACTION (fill_timeline), ACTION (pierre_timeline_clear)),
      ACTIONS (ACTION (drive_timeline)) },
    { "playback", make_playback, drive_playback, revive_by_hand, clear_timelines,
      SIGNALS (PLAYBACK_SIGNALS), playback_methods, ACTIONS (ACTION (drive_playback)), 30 },
    { "tween", make_tween, drive_playback, revive_by_hand, clear_timelines, SIGNALS (TWEEN_SIGNALS),
      playback_methods, ACTIONS (ACTION (drive_playback)), 30 },
    { "sequence", make_sequence, drive_playback, revive_by_hand, clear_timelines,
      SIGNALS (SEQUENCE_SIGNALS), sequence_methods, ACTIONS (ACTION (drive_playback)), 30 },
    { "spring", make_spring, drive_playback, revive_by_hand, clear_timelines,
      SIGNALS (SPRING_SIGNALS), ACTIONS (SPRING_METHODS, MEMBER_METHODS, ACTION (join_and_advance)),
      ACTIONS (ACTION (drive_playback)), 30 },
    { "skipped-tween", make_tween, skip_playback, revive_by_hand, clear_timelines,
      SIGNALS (TWEEN_SIGNALS), playback_methods, ACTIONS (ACTION (drive_playback)), 30 },
    { "timer-set", make_timer_set, drive_timer_set, revive_by_hand, clear_timelines,
      SIGNALS (TIMER_SET_SIGNALS),
      ACTIONS (TIMER_SET_METHODS, MEMBER_METHODS, ACTION (join_and_advance)),
      ACTIONS (ACTION (drive_timer_set)), 30 },
  };

  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  timeline = pierre_timeline_new (NULL);
  other_timeline = pierre_timeline_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    add_handler_tests (&subjects[i]);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "members.h"

/* It turns round at its first end, and finishes at its second. */
static void
revive_playback (PierrePlayback *playback)
{
  g_object_set (playback, "duration-ms", 12.0, "speed", 1.0, "position-ms", 1.0, "repeat-mode",
                PIERRE_REPEAT_MODE_ALTERNATE, "repeat-count", 0, NULL);
}

static void
finish_at_next_end (PierrePlayback *playback)
{
  pierre_playback_set_repeat_mode (playback, PIERRE_REPEAT_MODE_ONCE);
}

static void
revive_timer_set (PierreTimerSet *set)
{
  pierre_timer_set_start (set, 1, 10);
  pierre_timer_set_start_repeating (set, 2, 10);
  pierre_timer_set_start (set, 3, 1000);
}

void
revive (gpointer member)
{
  pierre_member_set_paused (member, FALSE);

  if (PIERRE_IS_SPAWNER (member))
    {
      pierre_spawner_set_active (member, TRUE);
      pierre_spawner_restart (member);
    }
  else if (PIERRE_IS_TIMER (member))
    pierre_timer_restart (member);
  else if (PIERRE_IS_TIMER_SET (member))
    revive_timer_set (member);
  else if (PIERRE_IS_SPRING (member))
    g_object_set (member, "speed", 1.0, "response-ms", 12.0, "damping-ratio", 1.0, "value", 0.0,
                  "velocity", 5.0, "value-to", 1.0, NULL);
  else if (PIERRE_IS_PLAYBACK (member))
    revive_playback (member);
}

gpointer
make_member (GType type)
{
  gpointer member = g_object_new (type, NULL);

  if (PIERRE_IS_SPAWNER (member))
    g_object_set (member, "interval-ms", 10.0, "emit-limit", 4, NULL);

  if (PIERRE_IS_TIMER (member))
    g_object_set (member, "duration-ms", 10.0, "notify-progress", TRUE, "notify-every-ms", 4.0,
                  NULL);

  if (PIERRE_IS_TWEEN_SEQUENCE (member))
    give_clips (member);

  if (PIERRE_IS_PLAYBACK (member))
    {
      pierre_playback_add_marker (member, "cue", 10);
      pierre_playback_add_marker (member, "cue", 10);
      on (member, "ended", finish_at_next_end, member);
    }

  revive (member);

  return member;
}

void
save_and_restore (gpointer member)
{
  g_autoptr (GVariant) state = pierre_member_save_state (member);
  g_autoptr (GError) error = NULL;

  pierre_member_restore_state (member, state, &error);
  g_assert_no_error (error);
}

void
pause_and_resume (gpointer member)
{
  pierre_member_set_paused (member, TRUE);
  pierre_member_set_paused (member, FALSE);
}

/* Describes the member, and each timeline above it. */
void
describe_tree (gpointer member)
{
  for (; member != NULL; member = pierre_member_get_parent_timeline (member))
    g_assert_true (is_described_with (member, G_OBJECT_TYPE_NAME (member)));
}

void
tie_to_dying_owner (gpointer member)
{
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);

  pierre_member_set_lifetime_owner (member, owner);
  g_assert_finalize_object (owner);
  g_assert_null (pierre_member_get_parent_timeline (member));
  g_assert_null (pierre_member_get_lifetime_owner (member));
}

/* Enough for the list of markers to move in memory. */
void
add_markers_here (gpointer playback)
{
  for (guint i = 0; i < 20; i++)
    pierre_playback_add_marker (playback, "cue", pierre_playback_get_position_ms (playback));
}

void
remove_markers (gpointer playback)
{
  pierre_playback_remove_markers (playback, "cue");
}

void
reverse (gpointer playback)
{
  pierre_playback_set_speed (playback, -pierre_playback_get_speed (playback));
}

void
seek_to_end (gpointer playback)
{
  pierre_playback_set_position_ms (playback, G_MAXDOUBLE);
}

void
shrink_to_nothing (gpointer playback)
{
  pierre_playback_set_duration_ms (playback, 0);
}

void
skip_three_passes (gpointer playback)
{
  g_object_ref (playback);
  g_object_set (playback, "repeat-mode", PIERRE_REPEAT_MODE_LOOP, "repeat-count", 3, NULL);
  pierre_playback_restart (playback);
  pierre_playback_skip (playback);
  g_object_unref (playback);
}

void
aim_elsewhere (gpointer spring)
{
  pierre_spring_set_value_to (spring, pierre_spring_get_value_to (spring) + 1);
}

/* Enough for the lists of clips to move in memory, and out of order. */
void
add_clips (gpointer sequence)
{
  g_object_ref (sequence);

  for (guint i = 0; i < 20; i++)
    pierre_tween_sequence_insert (sequence, 20 - i, get_target (sequence),
                                  i % 2 ? "value-to" : "speed", i, i % 3, PIERRE_EASING_EASE);

  pierre_tween_sequence_append (sequence, get_target (sequence), "value-from", 7, 2,
                                PIERRE_EASING_LINEAR);
  g_object_unref (sequence);
}

void
replace_target (gpointer sequence)
{
  g_object_ref (sequence);
  give_clips (sequence);
  g_object_unref (sequence);
}

void
take_target_over (gpointer sequence)
{
  g_autoptr (PierreTimeline) timeline = pierre_timeline_new (NULL);

  pierre_timeline_animate (timeline, get_target (sequence), "value-to", -1, 5);
  pierre_tween_sequence_append (pierre_timeline_sequence (timeline), get_target (sequence),
                                "value-from", -1, 5, PIERRE_EASING_LINEAR);
  pierre_timeline_advance (timeline, 3);
}

void
stop_target (gpointer sequence)
{
  pierre_stop_animating (get_target (sequence), NULL);
}

/* Makes a change, and checks that the arrays that a handler has fetched stay as they are. */
static void
change_set (PierreTimerSet *set, void (*change) (PierreTimerSet *set))
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_due);
  const double *late_ms = pierre_timer_set_get_due_late_ms (set, NULL);
  g_autofree guint32 *ids_before = g_memdup2 (ids, n_due * sizeof *ids);
  g_autofree double *late_before_ms = g_memdup2 (late_ms, n_due * sizeof *late_ms);

  change (set);

  for (gsize i = 0; i < n_due; i++)
    {
      g_assert_cmpuint (ids[i], ==, ids_before[i]);
      g_assert_cmpfloat (late_ms[i], ==, late_before_ms[i]);
    }
}

/* Enough for the tables of the set to grow. */
static void
start_100 (PierreTimerSet *set)
{
  for (guint32 id = 0; id < 100; id++)
    (id % 4 == 0 ? pierre_timer_set_start_repeating : pierre_timer_set_start) (set, id, id % 20);
}

static void
stop_due (PierreTimerSet *set)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (set, &n_due);

  for (gsize i = 0; i < n_due; i++)
    pierre_timer_set_stop (set, ids[i]);
}

void
start_many (gpointer set)
{
  change_set (set, start_100);
}

void
stop_the_due (gpointer set)
{
  change_set (set, stop_due);
}

void
clear_set (gpointer set)
{
  change_set (set, pierre_timer_set_clear);
}

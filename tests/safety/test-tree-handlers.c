/* SPDX-License-Identifier: MIT */

/* Whatever calls the app from inside a tree of timelines, the app may do anything to that tree.
 * With -m slow it tries many more series of actions. */

#include "fake-clock.h"
#include "tree.h"

#define N_MEDLEYS 15

/* Something that calls the app from a tree. */
typedef struct
{
  const char *name;
  GType (*get_type) (void);
  /* Ties the subject to a new tree. */
  void (*enrol) (gpointer subject, PierreTimeline *home);
  /* Takes the place of an advance, unless it is NULL. */
  void (*drive) (gpointer subject);
  const char *const *signals;
  const Action *methods;
} Caller;

typedef struct
{
  const Caller *caller;
  const Place *place;
} Variant;

static const Variant *
get_variant (void)
{
  return get_subject_variant ();
}

/* Members */

static void
enrol_member (gpointer member, PierreTimeline *home)
{
  pierre_member_cancel (member);
  pierre_member_set_member_name (member, "subject");
  pierre_timeline_add (home, member);
  revive (member);
}

/* Its timeline lets go of a member with no name when that finishes. */
static void
enrol_unnamed (gpointer member, PierreTimeline *home)
{
  enrol_member (member, home);
  pierre_member_set_member_name (member, NULL);
}

static void
enrol_group (gpointer group, PierreTimeline *home)
{
  enrol_member (group, home);
  pierre_timeline_every (group, 10);
}

static void
stay_out (gpointer member, PierreTimeline *home)
{
  pierre_member_cancel (member);
  pierre_member_set_member_name (member, NULL);
}

static void
join_home (gpointer member)
{
  pierre_timeline_add (tree_get_home (), member);
}

static void
cancel_home (gpointer member)
{
  pierre_member_cancel (PIERRE_MEMBER (tree_get_home ()));
}

static void
lose_name (gpointer timer)
{
  PierreTimer *heir = pierre_timeline_after (tree_get_home (), 10);

  pierre_timer_stop (timer);
  pierre_member_set_member_name (PIERRE_MEMBER (heir), "subject");
}

static void
enrol_paused (gpointer member, PierreTimeline *home)
{
  enrol_member (member, home);
  g_object_set_data_full (G_OBJECT (home), "save", pierre_member_save_state (PIERRE_MEMBER (home)),
                          (GDestroyNotify) g_variant_unref);
  pierre_member_set_paused (member, TRUE);
}

static void
be_restored (gpointer member)
{
  gpointer home = tree_get_home ();

  g_assert_true (pierre_member_restore_state (home, g_object_get_data (home, "save"), NULL));
}

static void
be_skipped (gpointer playback)
{
  pierre_playback_skip (playback);
}

/* Animated objects. Any object will do, and this one is a tween that never plays. */

/* The tween or sequence that was last given the object, or that is waited for. It is weak. */
static gpointer mover;

/* A marker that is heard has the values set early. */
static void
set_mover (gpointer playback)
{
  g_set_weak_pointer (&mover, playback);
  pierre_playback_add_marker (playback, "cue", 1);
  on (playback, "marker", do_nothing, NULL);
  wait_for_playback (playback);
}

#define DEFINE_ON_MOVER(name, action) \
  static void name (gpointer unused)  \
  {                                   \
    if (mover != NULL)                \
      action (mover);                 \
  }

DEFINE_ON_MOVER (skip_mover, pierre_playback_skip)
DEFINE_ON_MOVER (restart_mover, pierre_playback_restart)
DEFINE_ON_MOVER (seek_mover_to_end, seek_to_end)
DEFINE_ON_MOVER (remove_markers_of_mover, remove_markers)
DEFINE_ON_MOVER (wait_for_mover, wait_for_playback)
DEFINE_ON_MOVER (cancel_mover, pierre_member_cancel)
DEFINE_ON_MOVER (dispose_mover, g_object_run_dispose)
DEFINE_ON_MOVER (save_and_restore_mover, save_and_restore)

static void
skip_three_passes_of_mover (gpointer unused)
{
  if (mover != NULL && !PIERRE_IS_SPRING (mover))
    skip_three_passes (mover);
}

static void
shrink_mover (gpointer unused)
{
  if (mover != NULL && !PIERRE_IS_SPRING (mover))
    shrink_to_nothing (mover);
}

#define MOVER_METHODS                                                                      \
  ACTION (skip_mover), ACTION (skip_three_passes_of_mover), ACTION (restart_mover),        \
      ACTION (seek_mover_to_end), ACTION (shrink_mover), ACTION (remove_markers_of_mover), \
      ACTION (wait_for_mover), ACTION (cancel_mover), ACTION (dispose_mover),              \
      ACTION (save_and_restore_mover)

static void
animate (gpointer object)
{
  double value = pierre_tween_get_value_to (object);

  if (tree_get_home () != NULL)
    set_mover (pierre_timeline_animate (tree_get_home (), object, "value-to", value + 100, 30));
}

static void
animate_at_once (gpointer object)
{
  GValue value = G_VALUE_INIT;

  g_value_set_double (g_value_init (&value, G_TYPE_DOUBLE), pierre_tween_get_value_to (object) + 1);

  if (tree_get_home () != NULL)
    set_mover (pierre_timeline_animate_value (tree_get_home (), object, "value-to", &value, 0));
}

static void
spring (gpointer object)
{
  double value = pierre_tween_get_value_to (object);

  if (tree_get_home () != NULL)
    set_mover (pierre_timeline_spring (tree_get_home (), object, "value-to", value + 100));
}

static void
stop_animating (gpointer object)
{
  pierre_stop_animating (object, NULL);
}

static void
enrol_sprung (gpointer object, PierreTimeline *home)
{
  spring (object);
}

static void
add_clips_to_mover (gpointer object)
{
  g_autoptr (PierreTweenSequence) sequence =
      PIERRE_IS_TWEEN_SEQUENCE (mover) ? g_object_ref (mover) : NULL;
  double value = pierre_tween_get_value_to (object);

  for (guint i = 0; sequence != NULL && i < 20; i++)
    pierre_tween_sequence_insert (sequence, 19 - i, object, i % 2 ? "value-to" : "value-from",
                                  value + 100 + i, 4, PIERRE_EASING_LINEAR);
}

static void
begin_sequence (gpointer object)
{
  if (tree_get_home () == NULL)
    return;

  set_mover (pierre_timeline_sequence (tree_get_home ()));
  add_clips_to_mover (object);
}

static void
enrol_sequenced (gpointer object, PierreTimeline *home)
{
  begin_sequence (object);
}

static void
enrol_animated (gpointer object, PierreTimeline *home)
{
  animate (object);
}

/* Waits. The callback makes a source tick, which gives it a signal to be tested through. */

static void
on_wait_over (GObject *awaited, GAsyncResult *result, gpointer data)
{
  g_autofree GWeakRef *ref = data;
  g_autoptr (PierreTickSource) source = g_weak_ref_get (ref);
  g_autoptr (GObject) source_object = g_async_result_get_source_object (result);
  static gboolean relaying;

  g_weak_ref_clear (ref);

  if (source != NULL && !relaying)
    {
      relaying = TRUE;
      emit_frame (source, 1);
      relaying = FALSE;
    }

  g_assert_true (source_object == awaited);

  if (PIERRE_IS_TIMELINE (awaited))
    pierre_timeline_wait_finish (PIERRE_TIMELINE (awaited), result, NULL);
  else
    pierre_playback_wait_finish (PIERRE_PLAYBACK (awaited), result, NULL);
}

static GWeakRef *
refer_to (gpointer source)
{
  GWeakRef *ref = g_new (GWeakRef, 1);

  g_weak_ref_init (ref, source);

  return ref;
}

static void
begin_wait (gpointer source, double ms, GCancellable *cancellable)
{
  pierre_timeline_wait_async (tree_get_home (), ms, cancellable, on_wait_over, refer_to (source));
}

static void
enrol_playback_waiter (gpointer source, PierreTimeline *home)
{
  set_mover (give_clips (pierre_timeline_sequence (home)));

  for (guint i = 0; i < 2; i++)
    pierre_playback_wait_async (mover, NULL, on_wait_over, refer_to (source));
}

static void
wait_again (gpointer source)
{
  if (tree_get_home () != NULL)
    begin_wait (source, 0, NULL);
}

static void
enrol_waiter (gpointer source, PierreTimeline *home)
{
  begin_wait (source, 10, NULL);
  begin_wait (source, 20, NULL);
}

static void
be_cancelled (gpointer source)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  begin_wait (source, 10, cancellable);
  g_cancellable_cancel (cancellable);
  run_for (1);
}

/* The subject that these make */

static void
enrol (gpointer subject)
{
  assert_tree_is_gone ();
  get_variant ()->caller->enrol (subject, tree_build (get_variant ()->place));
}

static gpointer
make (void)
{
  GType type = get_variant ()->caller->get_type ();
  gpointer subject = type == TEST_TYPE_SOURCE ? test_source_new () : make_member (type);

  enrol (subject);

  return subject;
}

static void
drive (gpointer subject)
{
  if (get_variant ()->caller->drive != NULL)
    get_variant ()->caller->drive (subject);
  else
    tree_drive ();
}

static void
release (gpointer subject)
{
  tree_tear_down ();
}

static void
enrol_again (gpointer subject)
{
  tree_tear_down ();
  enrol (subject);
}

static void
append_actions (GArray *all, const Action *actions)
{
  for (; actions->name != NULL; actions++)
    g_array_append_vals (all, actions, 1);
}

static void
assert_signals_are_listed (const Caller *caller)
{
  g_autoptr (GTypeClass) klass = g_type_class_ref (caller->get_type ());
  guint n_ids;
  g_autofree guint *ids = g_signal_list_ids (G_TYPE_FROM_CLASS (klass), &n_ids);

  for (guint i = 0; i < n_ids; i++)
    g_assert_true (g_strv_contains (caller->signals, g_signal_name (ids[i])));
}

/* @memory keeps what the tests point to. */
static void
add_tests (const Caller *caller, const Place *place, GPtrArray *memory)
{
  static const Action reentries[] = { ACTION (tick_tree_again), { NULL } };
  const Action *member_methods = ACTIONS (MEMBER_METHODS);
  GArray *methods = g_array_new (TRUE, FALSE, sizeof (Action));
  Variant *variant = g_memdup2 (&(Variant){ caller, place }, sizeof *variant);
  char *name = g_strdup_printf ("%s-%s", caller->name, place->name);
  Subject *subject = g_new (Subject, 1);
  gboolean can_reenter =
      caller->drive == NULL && place->get_driver_type != pierre_real_time_loop_get_type;

  append_actions (methods, tree_actions);
  append_actions (methods, caller->methods);

  if (caller->enrol != enrol_animated && caller->enrol != enrol_sequenced &&
      caller->enrol != enrol_sprung && caller->get_type != test_source_get_type)
    {
      append_actions (methods, move_actions);
      append_actions (methods, member_methods);
    }

  if (caller->enrol == enrol_member && caller->drive == NULL)
    assert_signals_are_listed (caller);

  *subject = (Subject){ name,
                        make,
                        drive,
                        enrol_again,
                        release,
                        caller->signals,
                        (Action *) g_array_free (methods, FALSE),
                        can_reenter ? reentries : NULL,
                        N_MEDLEYS,
                        variant };
  add_handler_tests (subject);

  g_ptr_array_add (memory, (gpointer) subject->methods);
  g_ptr_array_add (memory, subject);
  g_ptr_array_add (memory, variant);
  g_ptr_array_add (memory, name);
}

int
main (int argc, char **argv)
{
  static const Place places[] = {
    { "on-a-root", pierre_timeline_get_type, 0 },
    { "in-a-group", pierre_timeline_get_type, 1 },
    { "three-deep", pierre_timeline_get_type, 3 },
    { "under-a-game-loop", pierre_game_loop_get_type, 2 },
    { "under-a-real-time-loop", pierre_real_time_loop_get_type, 2 },
  };
  const Action *timer_methods = ACTIONS (TIMER_METHODS);
  const Action *playback_methods = ACTIONS (PLAYBACK_METHODS);
  const Action *group_methods = ACTIONS (ACTION (pierre_timeline_clear));
  const Action *waiter_methods = ACTIONS (ACTION (wait_again));
  const Action *animated_methods =
      ACTIONS (ACTION (animate), ACTION (animate_at_once), ACTION (spring), ACTION (stop_animating),
               ACTION (begin_sequence), ACTION (add_clips_to_mover), MOVER_METHODS);
  const Caller callers[] = {
    { "spawner", pierre_spawner_get_type, enrol_member, NULL, SIGNALS (SPAWNER_SIGNALS),
      ACTIONS (SPAWNER_METHODS) },
    { "timer", pierre_timer_get_type, enrol_member, NULL, SIGNALS (TIMER_SIGNALS), timer_methods },
    { "unnamed-timer", pierre_timer_get_type, enrol_unnamed, NULL, SIGNALS ("timeout"),
      timer_methods },
    { "timer-set", pierre_timer_set_get_type, enrol_member, NULL, SIGNALS (TIMER_SET_SIGNALS),
      ACTIONS (TIMER_SET_METHODS) },
    { "playback", pierre_playback_get_type, enrol_member, NULL, SIGNALS (PLAYBACK_SIGNALS),
      playback_methods },
    { "unnamed-tween", pierre_tween_get_type, enrol_unnamed, NULL, SIGNALS (TWEEN_SIGNALS),
      playback_methods },
    { "sequence", pierre_tween_sequence_get_type, enrol_member, NULL, SIGNALS ("ended", "marker"),
      ACTIONS (SEQUENCE_METHODS) },
    { "spring", pierre_spring_get_type, enrol_unnamed, NULL,
      SIGNALS ("ended", "marker", "notify::frame-value"), ACTIONS (SPRING_METHODS) },
    { "skipped-tween", pierre_tween_get_type, enrol_unnamed, be_skipped,
      SIGNALS ("ended", "marker", "notify::frame-value"), playback_methods },
    { "joining-group", pierre_timeline_get_type, stay_out, join_home,
      SIGNALS ("notify::parent-timeline"), group_methods },
    { "cancelled-group", pierre_timeline_get_type, enrol_group, cancel_home,
      SIGNALS ("notify::parent-timeline"), group_methods },
    { "displaced-timer", pierre_timer_get_type, enrol_member, lose_name,
      SIGNALS ("notify::member-name"), timer_methods },
    { "restored-timer", pierre_timer_get_type, enrol_paused, be_restored,
      SIGNALS ("notify::paused"), timer_methods },
    { "animated", pierre_tween_get_type, enrol_animated, NULL, SIGNALS ("notify::value-to"),
      animated_methods },
    { "sprung", pierre_tween_get_type, enrol_sprung, NULL, SIGNALS ("notify::value-to"),
      animated_methods },
    { "sequenced", pierre_tween_get_type, enrol_sequenced, NULL, SIGNALS ("notify::value-to"),
      animated_methods },
    { "sequenced-in-a-skip", pierre_tween_get_type, enrol_sequenced, skip_mover,
      SIGNALS ("notify::value-to"), animated_methods },
    { "playback-wait", test_source_get_type, enrol_playback_waiter, NULL, SIGNALS ("tick"),
      ACTIONS (MOVER_METHODS) },
    { "wait", test_source_get_type, enrol_waiter, NULL, SIGNALS ("tick"), waiter_methods },
    { "cancelled-wait", test_source_get_type, enrol_waiter, be_cancelled, SIGNALS ("tick"),
      waiter_methods },
  };
  g_autoptr (GPtrArray) memory = g_ptr_array_new_with_free_func (g_free);

  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  for (guint c = 0; c < G_N_ELEMENTS (callers); c++)
    for (guint p = 0; p < G_N_ELEMENTS (places); p++)
      add_tests (&callers[c], &places[p], memory);

  return g_test_run ();
}

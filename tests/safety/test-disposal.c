/* SPDX-License-Identifier: MIT */

/* Dispose and finalize must run none of the app's code: a garbage collector may be the caller, and
 * GJS refuses calls into JavaScript from there. */

#include "fake-clock.h"
#include "members.h"

typedef struct
{
  gpointer driver;
  GObject *owner;
  GObject *animated;
  GPtrArray *members; /* all of them, groups included */
  guint waits_ended;
} Scene;

static gboolean disposing;

static void
assert_not_disposing (gpointer unused)
{
  g_assert_false (disposing);
}

static gpointer
watch (gpointer object)
{
  for (GType type = G_OBJECT_TYPE (object); type != 0; type = g_type_parent (type))
    {
      guint n_ids;
      g_autofree guint *ids = g_signal_list_ids (type, &n_ids);

      for (guint i = 0; i < n_ids; i++)
        act_and_answer (object, g_signal_name (ids[i]), assert_not_disposing, NULL, 10);
    }

  return object;
}

static void
on_wait_over (GObject *awaited, GAsyncResult *result, gpointer scene)
{
  assert_not_disposing (NULL);
  ((Scene *) scene)->waits_ended++;
}

static gpointer
keep (Scene *scene, gpointer member)
{
  g_ptr_array_add (scene->members, g_object_ref (watch (member)));

  return member;
}

static void
fill (Scene *scene, PierreTimeline *timeline)
{
  const GType types[] = { PIERRE_TYPE_SPAWNER,  PIERRE_TYPE_TIMER, PIERRE_TYPE_TIMER_SET,
                          PIERRE_TYPE_PLAYBACK, PIERRE_TYPE_TWEEN, PIERRE_TYPE_TWEEN_SEQUENCE,
                          PIERRE_TYPE_SPRING };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (PierreMember) member = keep (scene, make_member (types[i]));

      pierre_member_set_member_name (member, g_type_name (types[i]));
      pierre_member_set_lifetime_owner (member, i % 2 == 0 ? scene->owner : NULL);
      pierre_timeline_add (timeline, member);

      if (PIERRE_IS_TWEEN_SEQUENCE (member))
        watch (get_target (member));
    }

  pierre_timeline_wait_async (timeline, 1000, NULL, on_wait_over, scene);
}

/* A root, a group and a group in that, each with one member of every type, all under way. */
static void
set_scene (Scene *scene, GType driver_type)
{
  g_autoptr (PierreTimeline) root = NULL;
  PierreTimeline *group, *inner;
  gpointer tween, sequence;

  *scene = (Scene){ watch (g_object_new (driver_type, NULL)), g_object_new (G_TYPE_OBJECT, NULL),
                    watch (pierre_tween_new (0, 0, 1)), g_ptr_array_new () };

  if (PIERRE_IS_TIMELINE (scene->driver))
    root = g_object_ref (scene->driver);
  else
    g_object_get (scene->driver, "timeline", &root, NULL);

  group = keep (scene, pierre_timeline_group (watch (root)));
  inner = keep (scene, pierre_timeline_group (group));
  pierre_member_set_lifetime_owner (PIERRE_MEMBER (inner), scene->owner);
  keep (scene, pierre_timeline_animate (group, scene->animated, "value-to", 1, 100));
  keep (scene, pierre_timeline_animate (group, scene->animated, "value-to", 2, 100));
  keep (scene, pierre_timeline_spring (inner, scene->animated, "value-to", 5));
  tween = keep (scene, pierre_timeline_animate (group, scene->animated, "value-from", 3, 100));
  sequence = keep (scene, pierre_timeline_sequence (inner));
  pierre_tween_sequence_append (sequence, scene->animated, "speed", 4, 100, PIERRE_EASING_LINEAR);
  pierre_playback_wait_async (tween, NULL, on_wait_over, scene);
  pierre_playback_wait_async (sequence, NULL, on_wait_over, scene);
  fill (scene, root);
  fill (scene, group);
  fill (scene, inner);

  if (PIERRE_IS_GAME_LOOP (scene->driver))
    pierre_game_loop_advance (scene->driver, 20);
  else
    pierre_timeline_advance (root, 5);
}

/* Lets go of everything, beginning with the object at @first. Returns whether there is one. */
static gboolean
try_order (GType driver_type, guint first, gboolean run_dispose)
{
  g_autoptr (GPtrArray) objects = NULL;
  Scene scene;

  set_scene (&scene, driver_type);
  objects = scene.members;
  g_ptr_array_add (objects, scene.owner);
  g_ptr_array_add (objects, scene.animated);
  g_ptr_array_add (objects, scene.driver);

  disposing = TRUE;

  for (guint i = 0; i < objects->len; i++)
    {
      gpointer *object = &objects->pdata[(first + i) % objects->len];

      if (run_dispose)
        g_object_run_dispose (*object);

      g_object_add_weak_pointer (*object, object);
      g_object_unref (*object);
    }

  disposing = FALSE;

  run_idles ();

  g_assert_cmpuint (scene.waits_ended, ==, 5);

  for (guint i = 0; i < objects->len; i++)
    g_assert_null (objects->pdata[i]);

  return first < objects->len;
}

static void
test_tree (gconstpointer data)
{
  GType driver_type = GPOINTER_TO_SIZE (data);

  for (guint first = 0; try_order (driver_type, first, FALSE); first++)
    try_order (driver_type, first, TRUE);
}

static void
test_running_source (gconstpointer data)
{
  PierreTickSource *source = watch (g_object_new (GPOINTER_TO_SIZE (data), NULL));

  if (PIERRE_IS_REAL_TIME_LOOP (source))
    watch (pierre_timeline_every (
        watch (pierre_real_time_loop_get_timeline (PIERRE_REAL_TIME_LOOP (source))), 10));

  /* It has a tick to catch up with. */
  if (PIERRE_IS_CALENDAR_TICK_SOURCE (source))
    {
      g_autoptr (GDateTime) long_ago = g_date_time_new_from_unix_utc (0);

      g_object_set (source, "last-due", long_ago, NULL);
    }

  pierre_tick_source_start (source);
  run_for (1500);
  g_assert_cmpint (pierre_tick_source_get_tick_number (source), >=, 0);

  disposing = TRUE;
  g_object_run_dispose (G_OBJECT (source));
  run_for (1500);
  g_assert_finalize_object (source);
  disposing = FALSE;
}

static void
add_test (const char *prefix, GType type, GTestDataFunc test)
{
  g_autofree char *path = g_strconcat (prefix, g_type_name (type), NULL);

  g_test_add_data_func (path, GSIZE_TO_POINTER (type), test);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fake_clock_install (NULL);

  add_test ("/disposal/tree/", PIERRE_TYPE_TIMELINE, test_tree);
  add_test ("/disposal/tree/", PIERRE_TYPE_GAME_LOOP, test_tree);
  add_test ("/disposal/tree/", PIERRE_TYPE_REAL_TIME_LOOP, test_tree);
  add_test ("/disposal/running/", PIERRE_TYPE_FIXED_INTERVAL_TICK_SOURCE, test_running_source);
  add_test ("/disposal/running/", PIERRE_TYPE_WALL_CLOCK_TICK_SOURCE, test_running_source);
  add_test ("/disposal/running/", PIERRE_TYPE_CALENDAR_TICK_SOURCE, test_running_source);
  add_test ("/disposal/running/", PIERRE_TYPE_REAL_TIME_LOOP, test_running_source);

  return g_test_run ();
}

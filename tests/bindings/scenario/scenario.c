/* SPDX-License-Identifier: MIT */

/* See test_scenario.py. */

#include <pierre-ecs/pierre-ecs.h>
#include <stdlib.h>

static PierreGameLoop *loop;
static PierreTimeline *root;
static PierreSpawner *gun, *key, *burst;
static PierreTimerSet *sparks;
static PierreMember *level, *attacks, *glow;
static GObject *enemy;

static void
log_event (const char *name)
{
  g_print ("%s %.9f\n", name, pierre_game_loop_get_game_time_ms (loop));
}

static void
log_signal (gpointer member, const char *signal, const char *name)
{
  g_signal_connect_swapped (member, signal, G_CALLBACK (log_event), (gpointer) name);
}

/* Consumes @member, and returns it borrowed from @timeline. */
static gpointer
add (gpointer timeline, const char *name, gpointer member)
{
  g_autoptr (PierreMember) owned = member;

  pierre_member_set_member_name (owned, name);
  pierre_timeline_add (timeline, owned);

  return member;
}

static void light_fuse (double ms);

static void
on_fuse (PierreTimer *fuse)
{
  log_event ("fuse");
  light_fuse (pierre_timer_get_duration_ms (fuse) + 100.0 / 3);
}

static void
light_fuse (double ms)
{
  PierreTimer *fuse = add (root, "fuse", pierre_timer_new (ms, PIERRE_TIMER_MODE_ONCE));

  g_signal_connect (fuse, "timeout", G_CALLBACK (on_fuse), NULL);
}

static void
on_marker (PierrePlayback *playback, const char *name)
{
  log_event (name);
}

static void
on_wave (void)
{
  pierre_member_set_paused (level, TRUE);
  pierre_member_set_paused (attacks, FALSE);
}

static void
on_hit (void)
{
  guint hits = pierre_spawner_get_emit_count (burst);

  log_event ("hit");
  pierre_timer_set_start (sparks, 4000000000U + hits, 400 - 47 * hits);
}

static void
on_cleared (void)
{
  log_event ("cleared");
  g_clear_object (&enemy);
  pierre_member_set_paused (level, FALSE);
}

static void
on_sparks (void)
{
  gsize n_due;
  const guint32 *due = pierre_timer_set_get_due (sparks, &n_due);
  const double *late_ms = pierre_timer_set_get_due_late_ms (sparks, NULL);

  for (gsize i = 0; i < n_due; i++)
    {
      g_autofree char *name = g_strdup_printf ("spark %u late %.3f", due[i], late_ms[i]);

      log_event (name);
    }
}

static void
on_boss (void)
{
  pierre_member_set_paused (glow, FALSE);
}

static void
on_glow (PierreTween *tween)
{
  g_autofree char *name = g_strdup_printf ("glow %.3f", pierre_tween_get_value (tween));

  log_event (name);
}

static void
on_tick (PierreGameLoop *self, PierreTickInfo *info)
{
  gint64 number = pierre_tick_info_get_tick_number (info);
  gboolean key_down = (number >= 120 && number < 150) || (number >= 162 && number < 171);

  pierre_spawner_set_active (gun, number % 90 < 40);

  if (number % 37 == 0)
    pierre_spawner_trigger (gun);

  if (number == 120 || number == 162)
    {
      log_event ("key");
      pierre_spawner_restart (key);
    }

  pierre_member_set_paused (PIERRE_MEMBER (key), !key_down);

  if (number == 190)
    pierre_member_set_paused (PIERRE_MEMBER (burst), FALSE);

  if (number == 100 || number == 359)
    pierre_game_loop_pause (loop, number == 100 ? "menu" : "over");
}

static void
add_spawners (void)
{
  PierreSpawner *meteors = add (root, "meteors", pierre_spawner_new (400));

  g_object_set (meteors, "ramp-to-ms", 80.0, "ramp-duration-ms", 5000.0, "jitter", 0.4, "seed", 7,
                NULL);
  log_signal (meteors, "emit", "meteor");

  gun = add (root, "gun", pierre_spawner_new (130));
  pierre_spawner_set_gate_mode (gun, PIERRE_SPAWNER_GATE_MODE_COOLDOWN);
  log_signal (gun, "emit", "shot");

  key = add (root, "key", pierre_spawner_new (70));
  g_object_set (key, "first-interval-ms", 250.0, "paused", TRUE, NULL);
  log_signal (key, "emit", "key");

  burst = add (root, "burst", pierre_spawner_new (45));
  g_object_set (burst, "first-interval-ms", 0.0, "emit-limit", 3, "paused", TRUE, NULL);
  g_signal_connect (burst, "emit", on_hit, NULL);
  g_signal_connect (burst, "exhausted", on_cleared, NULL);

  sparks = add (root, "sparks", pierre_timer_set_new ());
  g_signal_connect (sparks, "due", on_sparks, NULL);
}

static void
add_level (void)
{
  PierreTimeline *slow = add (root, "slow", pierre_timeline_new (NULL));

  pierre_timeline_set_time_scale (slow, 0.5);

  enemy = g_object_new (G_TYPE_OBJECT, NULL);
  attacks = add (slow, "enemy", pierre_timeline_new (NULL));
  g_object_set (attacks, "lifetime-owner", enemy, "paused", TRUE, NULL);
  log_signal (add (attacks, "gun", pierre_spawner_new (330)), "emit", "enemy");
  log_signal (add (attacks, "bomb", pierre_timer_new (1500, PIERRE_TIMER_MODE_ONCE)), "timeout",
              "bomb");

  glow = add (slow, "glow", pierre_tween_new (0, 100, 600));
  g_object_set (glow, "easing", PIERRE_EASING_OUT_QUAD, "paused", TRUE, NULL);
  pierre_playback_add_marker (PIERRE_PLAYBACK (glow), "half", 300);
  g_signal_connect (glow, "marker", G_CALLBACK (on_glow), NULL);
  g_signal_connect (glow, "ended", G_CALLBACK (on_glow), NULL);

  level = add (root, "level", pierre_playback_new (2000));
  pierre_playback_add_marker (PIERRE_PLAYBACK (level), "wave", 500);
  pierre_playback_add_marker (PIERRE_PLAYBACK (level), "boss", 1000);
  g_signal_connect (level, "marker", G_CALLBACK (on_marker), NULL);
  g_signal_connect (level, "marker::wave", on_wave, NULL);
  g_signal_connect (level, "marker::boss", on_boss, NULL);
  log_signal (level, "ended", "level-end");
}

static void
save (const char *path)
{
  g_autoptr (GVariant) state = pierre_game_loop_save_state (loop);
  g_autofree char *text = g_variant_print (state, TRUE);

  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
restore (const char *path)
{
  g_autoptr (GVariant) state = NULL;
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  state = g_variant_parse (NULL, text, NULL, NULL, NULL);
  g_assert_true (pierre_game_loop_restore_state (loop, state, NULL));
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) rates = g_strsplit (argv[1], ",", -1);
  const char *mode = argv[2], *path = argv[3];
  double save_time = g_ascii_strtod (argv[4], NULL);

  loop = pierre_game_loop_new (NULL, 1000.0 / 60);
  root = pierre_game_loop_get_timeline (loop);
  g_signal_connect (loop, "tick", G_CALLBACK (on_tick), NULL);
  add_spawners ();
  light_fuse (100);
  add_level ();

  if (g_str_equal (mode, "restore"))
    restore (path);

  for (guint frame = 0; !pierre_game_loop_is_paused_for (loop, "over"); frame++)
    {
      pierre_game_loop_advance (loop,
                                1000 / g_ascii_strtod (rates[frame % g_strv_length (rates)], NULL));

      if (frame % 50 == 0)
        pierre_game_loop_resume (loop, "menu");

      if (g_str_equal (mode, "save") && pierre_game_loop_get_game_time_ms (loop) > save_time)
        {
          save (path);
          break;
        }
    }

  g_object_unref (loop);
  g_clear_object (&enemy);

  return EXIT_SUCCESS;
}

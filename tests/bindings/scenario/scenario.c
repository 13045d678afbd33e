/* SPDX-License-Identifier: MIT */

/* See test_scenario.py. */

#include <pierre-ecs/pierre-ecs.h>
#include <stdlib.h>

static PierreGameLoop *loop;
static PierreSpawner *meteors, *gun;
static PierreTimer *fuse;
static guint links;

static void
log_emit (const char *name)
{
  g_print ("%s %.9f\n", name, pierre_game_loop_get_game_time_ms (loop));
}

static void light_fuse (void);

static void
on_fuse (void)
{
  log_emit ("fuse");
  links++;
  light_fuse ();
}

static void
light_fuse (void)
{
  fuse = pierre_timeline_after (pierre_game_loop_get_timeline (loop), 100 + links * 100.0 / 3);
  g_signal_connect (fuse, "timeout", on_fuse, NULL);
}

static void
on_tick (PierreGameLoop *self, PierreTickInfo *info)
{
  gint64 number = pierre_tick_info_get_tick_number (info);

  pierre_spawner_set_active (gun, number % 90 < 40);

  if (number % 37 == 0)
    pierre_spawner_trigger (gun);

  if (number == 100 || number == 359)
    pierre_game_loop_pause (loop, number == 100 ? "menu" : "over");
}

static void
save (const char *path)
{
  g_autoptr (GVariant) loop_state = pierre_game_loop_save_state (loop);
  g_autoptr (GVariant) meteors_state = pierre_spawner_save_state (meteors);
  g_autoptr (GVariant) gun_state = pierre_spawner_save_state (gun);
  g_autoptr (GVariant) fuse_state = pierre_timer_save_state (fuse);
  g_autoptr (GVariant) all =
      g_variant_new ("(****u)", loop_state, meteors_state, gun_state, fuse_state, links);
  g_autofree char *text = g_variant_print (all, TRUE);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
restore (const char *path)
{
  g_autoptr (GVariant) all = NULL;
  g_autoptr (GVariant) loop_state = NULL;
  g_autoptr (GVariant) meteors_state = NULL;
  g_autoptr (GVariant) gun_state = NULL;
  g_autoptr (GVariant) fuse_state = NULL;
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  all = g_variant_parse (NULL, text, NULL, NULL, NULL);
  g_variant_get (all, "(****u)", &loop_state, &meteors_state, &gun_state, &fuse_state, &links);

  g_assert_true (pierre_game_loop_restore_state (loop, loop_state, NULL));
  g_assert_true (pierre_spawner_restore_state (meteors, meteors_state, NULL));
  g_assert_true (pierre_spawner_restore_state (gun, gun_state, NULL));
  g_assert_true (pierre_timer_restore_state (fuse, fuse_state, NULL));
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) rates = g_strsplit (argv[1], ",", -1);
  const char *mode = argv[2], *path = argv[3];

  loop = pierre_game_loop_new (NULL, 1000.0 / 60);
  meteors = pierre_timeline_every (pierre_game_loop_get_timeline (loop), 400);
  gun = pierre_timeline_every (pierre_game_loop_get_timeline (loop), 130);
  g_object_set (meteors, "ramp-to-ms", 80.0, "ramp-duration-ms", 5000.0, "jitter", 0.4, "seed", 7,
                NULL);
  pierre_spawner_set_gate_mode (gun, PIERRE_SPAWNER_GATE_MODE_COOLDOWN);
  light_fuse ();

  g_signal_connect_swapped (meteors, "emit", G_CALLBACK (log_emit), (gpointer) "meteor");
  g_signal_connect_swapped (gun, "emit", G_CALLBACK (log_emit), (gpointer) "shot");
  g_signal_connect (loop, "tick", G_CALLBACK (on_tick), NULL);

  if (g_str_equal (mode, "restore"))
    restore (path);

  for (guint frame = 0; !pierre_game_loop_is_paused_for (loop, "over"); frame++)
    {
      pierre_game_loop_advance (loop,
                                1000 / g_ascii_strtod (rates[frame % g_strv_length (rates)], NULL));

      if (frame % 50 == 0)
        pierre_game_loop_resume (loop, "menu");

      if (g_str_equal (mode, "save") && pierre_game_loop_get_game_time_ms (loop) > 3000)
        {
          save (path);
          break;
        }
    }

  g_object_unref (loop);

  return EXIT_SUCCESS;
}

/* SPDX-License-Identifier: MIT */

#include <glib/gi18n.h>
#include <locale.h>
#include <stdlib.h>

#include "meteors-headless.h"
#include "ui/meteors-window.h"

#ifdef G_OS_UNIX
#include <glib-unix.h>
#endif

#define APP_ID "org.example.Meteors"

static const GOptionEntry options[] = {
  { "headless", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_("Let the autopilot play without a window, and print what happens"), NULL },
    { "seed", 0, 0, G_OPTION_ARG_INT64, NULL,
      N_("Which game the autopilot plays (default: 1)"), "N" },
      { "seconds", 0, 0, G_OPTION_ARG_INT, NULL,
        N_("For how much game time the autopilot plays (default: 60)"), "N" },
        { NULL },
    };

static int
on_handle_local_options (GApplication *app, GVariantDict *given)
{
  gint64 seed = 1;
  int seconds = 60;
  gboolean has_seed = g_variant_dict_lookup (given, "seed", "x", &seed);
  gboolean has_seconds = g_variant_dict_lookup (given, "seconds", "i", &seconds);
  gboolean headless = g_variant_dict_contains (given, "headless");

  if (!headless && (has_seed || has_seconds))
    {
      g_printerr ("%s\n", _("--seed and --seconds need --headless"));
      return EXIT_FAILURE;
    }

  if (seed < 0 || seed > G_MAXUINT32 || seconds < 0)
    {
      g_printerr ("%s\n", _("--seed must be from 0 to 4294967295, and --seconds at least 0"));
      return EXIT_FAILURE;
    }

  if (!headless)
    return -1;

  meteors_play_headless ((guint32) seed, (guint) seconds);

  return EXIT_SUCCESS;
}

static void
on_startup (GtkApplication *app)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (style, "/org/example/Meteors/meteors.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_object_set (gtk_settings_get_default (), "gtk-application-prefer-dark-theme", TRUE, NULL);
  gtk_window_set_default_icon_name (APP_ID);
}

static void
on_activate (GtkApplication *app)
{
  GtkWindow *window = gtk_application_get_active_window (app);
  g_autofree char *save_path = g_build_filename (g_get_user_data_dir (), APP_ID, "game", NULL);

  if (window == NULL)
    window = GTK_WINDOW (meteors_window_new (app, save_path));

  gtk_window_present (window);
}

#ifdef G_OS_UNIX
/* Ctrl+C, closing the terminal and logging out save the game too. */
static gboolean
on_terminated (gpointer app)
{
  GtkWindow *window = gtk_application_get_active_window (app);

  if (window != NULL)
    gtk_window_close (window);

  return G_SOURCE_CONTINUE;
}

static void
close_on_signals (GtkApplication *app)
{
  /* Under nohup the game is meant to outlive its terminal. */
  if (signal (SIGHUP, SIG_IGN) != SIG_IGN)
    g_unix_signal_add (SIGHUP, on_terminated, app);

  g_unix_signal_add (SIGINT, on_terminated, app);
  g_unix_signal_add (SIGTERM, on_terminated, app);
}
#endif

int
main (int argc, char **argv)
{
  g_autoptr (GtkApplication) app = NULL;

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_("Meteors"));

  app = gtk_application_new (APP_ID, G_APPLICATION_DEFAULT_FLAGS);
  g_application_add_main_option_entries (G_APPLICATION (app), options);
  g_signal_connect (app, "handle-local-options", G_CALLBACK (on_handle_local_options), NULL);
  g_signal_connect (app, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (app, "activate", G_CALLBACK (on_activate), NULL);
#ifdef G_OS_UNIX
  g_signal_connect (app, "startup", G_CALLBACK (close_on_signals), NULL);
#endif

  return g_application_run (G_APPLICATION (app), argc, argv);
}

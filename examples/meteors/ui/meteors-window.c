/* SPDX-License-Identifier: MIT */

/* Joins the game to a view and a keyboard, and says in words how it stands. */

#include "meteors-window.h"

#include <glib/gi18n.h>
#include <pierre-ecs/pierre-ecs-gtk.h>

#include "meteors-keyboard.h"
#include "meteors-view.h"
#include "rules/meteors-save.h"

/* Our reasons to pause. The loop adds "hidden" and "unfocused", and none of them undoes another. */
#define PAUSE_READY "ready"
#define PAUSE_PLAYER "player"

struct _MeteorsWindow
{
  GtkApplicationWindow parent_instance;

  PierreGameLoop *loop;
  MeteorsGame *game;
  MeteorsKeyboard *keyboard;
  MeteorsSave save; /* no path if saving would destroy a file that could not be set aside */
  gboolean save_failed;

  MeteorsView *view;
  GtkButton *pause_button;
  GtkLabel *score;
  GtkLabel *best;
  GtkLabel *wave;
  GtkWidget *wave_banner;
  GtkWidget *card;
  GtkLabel *heading;
  GtkLabel *hint;
  GtkLabel *notice;
};

G_DEFINE_FINAL_TYPE (MeteorsWindow, meteors_window, GTK_TYPE_APPLICATION_WINDOW)

static gboolean
is_waiting_for_player (MeteorsWindow *self)
{
  return pierre_game_loop_is_paused_for (self->loop, PAUSE_READY) ||
         pierre_game_loop_is_paused_for (self->loop, PAUSE_PLAYER);
}

static void
show_card (MeteorsWindow *self, const char *heading, const char *hint)
{
  /* Translators: The window's title. %s is how the game stands, such as “Paused”. */
  g_autofree char *title = g_strdup_printf (_("%s — Meteors"), heading);

  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->hint, hint);
  gtk_widget_set_visible (self->card, TRUE);
}

static void
hide_card (MeteorsWindow *self)
{
  gtk_window_set_title (GTK_WINDOW (self), _("Meteors"));
  gtk_widget_set_visible (self->card, FALSE);
}

static void
on_step (MeteorsWindow *self)
{
  self->save.played_at = g_get_real_time ();
}

static void
update_card (MeteorsWindow *self)
{
  gboolean waiting = is_waiting_for_player (self);

  if (meteors_game_is_over (self->game))
    show_card (self, _("Game Over"), _("Press Enter to play again"));
  else if (pierre_game_loop_is_paused_for (self->loop, PAUSE_READY))
    show_card (self, _("Ready"), _("Press Space to start"));
  else if (pierre_game_loop_get_paused (self->loop))
    show_card (self, _("Paused"),
                        waiting ? _("Press Space to go on") : _("Click here to go on"));
  else
    hide_card (self);

  gtk_button_set_icon_name (self->pause_button, waiting ? "media-playback-start-symbolic"
                                                        : "media-playback-pause-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->pause_button), waiting ? _("Play") : _("Pause"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "game.pause",
                                 !meteors_game_is_over (self->game));
}

static void
on_happened (MeteorsWindow *self, MeteorsEvents events)
{
  const MeteorsWorld *world = meteors_game_get_world (self->game);
  g_autofree char *score = g_strdup_printf ("%u", world->score);
  /* Translators: %u is the highest score so far. */
  g_autofree char *best = g_strdup_printf (_("Best %u"), world->best);
  g_autofree char *wave = g_strdup_printf (_("Wave %u"), world->wave);

  gtk_label_set_text (self->score, score);
  gtk_label_set_text (self->best, best);
  gtk_label_set_text (self->wave, wave);

  if (events & (METEORS_EVENT_LOADED | METEORS_EVENT_SHIP_LOST))
    update_card (self);
}

static void
update_controls (MeteorsWindow *self)
{
  gboolean left = meteors_keyboard_is_held (self->keyboard, METEORS_CONTROL_LEFT);
  gboolean right = meteors_keyboard_is_held (self->keyboard, METEORS_CONTROL_RIGHT);
  gboolean fire = meteors_keyboard_is_held (self->keyboard, METEORS_CONTROL_FIRE);

  meteors_game_set_steering (self->game, right - left);
  meteors_game_set_firing (self->game, fire);
}

static void
play (MeteorsWindow *self)
{
  self->save_failed = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->notice), FALSE);

  pierre_game_loop_resume (self->loop, PAUSE_READY);
  pierre_game_loop_resume (self->loop, PAUSE_PLAYER);
  update_card (self);
}

static void
hold (MeteorsWindow *self, const char *reason)
{
  pierre_game_loop_pause (self->loop, reason);
  update_card (self);
}

static void
toggle_pause (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MeteorsWindow *self = METEORS_WINDOW (widget);

  if (is_waiting_for_player (self))
    play (self);
  else
    hold (self, PAUSE_PLAYER);
}

static void
new_game (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MeteorsWindow *self = METEORS_WINDOW (widget);

  meteors_game_restart (self->game, g_random_int ());
  update_controls (self);
  play (self);
}

static void
on_pressed (MeteorsWindow *self, MeteorsControl control)
{
  gboolean over = meteors_game_is_over (self->game);

  if (over && control == METEORS_CONTROL_CONFIRM)
    gtk_widget_activate_action (GTK_WIDGET (self), "game.new", NULL);
  else if (!over && control == METEORS_CONTROL_PAUSE)
    gtk_widget_activate_action (GTK_WIDGET (self), "game.pause", NULL);
  else if (is_waiting_for_player (self) &&
           (control == METEORS_CONTROL_FIRE || control == METEORS_CONTROL_CONFIRM))
    play (self);
}

static void
show_notice (MeteorsWindow *self, const char *problem, const GError *cause, const char *outcome)
{
  g_autofree char *text = g_strjoin ("\n", problem, cause->message, outcome, NULL);

  g_printerr ("%s\n", text);
  gtk_label_set_text (self->notice, text);
  gtk_widget_set_visible (GTK_WIDGET (self->notice), TRUE);
}

static void
give_up_on_save (MeteorsWindow *self, const GError *cause)
{
  g_autofree char *aside = meteors_save_set_aside (&self->save, "damaged", NULL);
  g_autofree char *name = g_filename_display_name (aside != NULL ? aside : self->save.path);
  g_autofree char *outcome = NULL;

  if (aside != NULL)
    {
      outcome = g_strdup_printf (_("The file has been kept as “%s”."), name);
    }
  else
    {
      outcome = g_strdup_printf (_("“%s” is in the way, so this game will not be saved."), name);
      g_clear_pointer (&self->save.path, g_free);
    }

  show_notice (self, _("The saved game could not be loaded, so this is a new one."), cause,
                        outcome);
}

static void
load (MeteorsWindow *self)
{
  g_autoptr (GError) error = NULL;
  gboolean loaded = meteors_save_read (&self->save, self->game, &error);

  if (!loaded && g_file_test (self->save.path, G_FILE_TEST_EXISTS))
    give_up_on_save (self, error);

  if (loaded && !meteors_game_is_over (self->game))
    {
      hold (self, PAUSE_PLAYER);
    }
  else
    {
      meteors_game_restart (self->game, g_random_int ());
      hold (self, PAUSE_READY);
    }

  /* The fire key may have been down when the game was saved. */
  update_controls (self);
}

static gboolean
meteors_window_close_request (GtkWindow *window)
{
  MeteorsWindow *self = METEORS_WINDOW (window);
  g_autoptr (GError) error = NULL;

  if (self->save.path != NULL && !meteors_save_write (&self->save, self->game, &error) &&
      !self->save_failed)
    {
      self->save_failed = TRUE;
      hold (self, PAUSE_PLAYER);
      show_notice (self, _("The game could not be saved."), error,
                            _("Close the window again to quit without saving."));

      return GDK_EVENT_STOP;
    }

  return GTK_WINDOW_CLASS (meteors_window_parent_class)->close_request (window);
}

static void
meteors_window_dispose (GObject *object)
{
  MeteorsWindow *self = METEORS_WINDOW (object);

  /* The loop pauses as the view is unmapped, when there is no card left to update. */
  if (self->loop != NULL)
    g_signal_handlers_disconnect_by_data (self->loop, self);

  g_clear_object (&self->keyboard);
  g_clear_object (&self->game);
  g_clear_object (&self->loop);
  g_clear_pointer (&self->save.path, g_free);

  G_OBJECT_CLASS (meteors_window_parent_class)->dispose (object);
}

static void
meteors_window_class_init (MeteorsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = meteors_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = meteors_window_close_request;

  gtk_widget_class_install_action (widget_class, "game.new", NULL, new_game);
  gtk_widget_class_install_action (widget_class, "game.pause", NULL, toggle_pause);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, GDK_CONTROL_MASK, "game.new", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "window.close",
                                       NULL);

  g_type_ensure (METEORS_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Meteors/meteors-window.ui");
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, view);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, pause_button);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, score);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, best);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, wave);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, wave_banner);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, card);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, hint);
  gtk_widget_class_bind_template_child (widget_class, MeteorsWindow, notice);
}

static void
connect_handler (MeteorsWindow *self, gpointer object, const char *signal, GCallback handler)
{
  g_signal_connect_object (object, signal, handler, self, G_CONNECT_SWAPPED);
}

static void
meteors_window_init (MeteorsWindow *self)
{
  PierreGtkWidgetLoop *loop;

  gtk_widget_init_template (GTK_WIDGET (self));

  loop = pierre_gtk_widget_loop_new (GTK_WIDGET (self->view), METEORS_STEP_MS);
  pierre_gtk_widget_loop_set_pause_when_unfocused (loop, TRUE);

  self->loop = PIERRE_GAME_LOOP (loop);
  self->game = meteors_game_new (self->loop, g_random_int ());
  self->keyboard = meteors_keyboard_new (GTK_WINDOW (self));
  meteors_view_set_game (self->view, self->game);
  g_object_bind_property (meteors_game_get_fade (self->game, METEORS_FADE_INTERMISSION),
                          "frame-value", self->wave_banner, "opacity", G_BINDING_SYNC_CREATE);

  connect_handler (self, self->loop, "notify::paused", G_CALLBACK (update_card));
  connect_handler (self, self->loop, "tick", G_CALLBACK (on_step));
  connect_handler (self, self->game, "happened", G_CALLBACK (on_happened));
  connect_handler (self, self->keyboard, "pressed", G_CALLBACK (on_pressed));
  connect_handler (self, self->keyboard, "changed", G_CALLBACK (update_controls));
}

/* The window resumes the game at @save_path, and saves there when it is closed. */
MeteorsWindow *
meteors_window_new (GtkApplication *app, const char *save_path)
{
  MeteorsWindow *self = g_object_new (METEORS_TYPE_WINDOW, "application", app, NULL);

  self->save.path = g_strdup (save_path);
  load (self);

  return self;
}

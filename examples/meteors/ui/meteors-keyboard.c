/* SPDX-License-Identifier: MIT */

#include "meteors-keyboard.h"

struct _MeteorsKeyboard
{
  GObject parent_instance;

  /* By key code, since Shift or the layout can change a key's value while it is down. */
  GHashTable *held;
};

static guint pressed_signal;
static guint changed_signal;

G_DEFINE_FINAL_TYPE (MeteorsKeyboard, meteors_keyboard, G_TYPE_OBJECT)

static MeteorsControl
get_control (guint keyval)
{
  switch (gdk_keyval_to_lower (keyval))
    {
    case GDK_KEY_Left:
    case GDK_KEY_a:
      return METEORS_CONTROL_LEFT;
    case GDK_KEY_Right:
    case GDK_KEY_d:
      return METEORS_CONTROL_RIGHT;
    case GDK_KEY_space:
      return METEORS_CONTROL_FIRE;
    case GDK_KEY_p:
    case GDK_KEY_Escape:
    case GDK_KEY_Pause:
      return METEORS_CONTROL_PAUSE;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      return METEORS_CONTROL_CONFIRM;
    default:
      return METEORS_CONTROL_NONE;
    }
}

static gboolean
on_key_pressed (MeteorsKeyboard *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  MeteorsControl control = get_control (keyval);

  if (control == METEORS_CONTROL_NONE || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;

  /* A press of a key that is down already is key repeat. */
  if (g_hash_table_insert (self->held, GUINT_TO_POINTER (keycode), GUINT_TO_POINTER (control)))
    {
      g_signal_emit (self, pressed_signal, 0, control);
      g_signal_emit (self, changed_signal, 0);
    }

  return GDK_EVENT_STOP;
}

static void
on_key_released (MeteorsKeyboard *self, guint keyval, guint keycode)
{
  if (g_hash_table_remove (self->held, GUINT_TO_POINTER (keycode)))
    g_signal_emit (self, changed_signal, 0);
}

/* A key that goes up while another window has the focus is never reported, and would stick. */
static void
on_active_changed (MeteorsKeyboard *self, GParamSpec *pspec, GtkWindow *window)
{
  if (gtk_window_is_active (window))
    return;

  g_hash_table_remove_all (self->held);
  g_signal_emit (self, changed_signal, 0);
}

static void
meteors_keyboard_finalize (GObject *object)
{
  g_hash_table_unref (METEORS_KEYBOARD (object)->held);

  G_OBJECT_CLASS (meteors_keyboard_parent_class)->finalize (object);
}

static void
meteors_keyboard_class_init (MeteorsKeyboardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = meteors_keyboard_finalize;

  pressed_signal = g_signal_new ("pressed", METEORS_TYPE_KEYBOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  changed_signal = g_signal_new ("changed", METEORS_TYPE_KEYBOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
meteors_keyboard_init (MeteorsKeyboard *self)
{
  self->held = g_hash_table_new (NULL, NULL);
}

MeteorsKeyboard *
meteors_keyboard_new (GtkWindow *window)
{
  MeteorsKeyboard *self = g_object_new (METEORS_TYPE_KEYBOARD, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key_pressed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (keys, "key-released", G_CALLBACK (on_key_released), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (on_active_changed), self,
                           G_CONNECT_SWAPPED);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);

  return self;
}

static gboolean
has_value (gpointer key, gpointer value, gpointer wanted)
{
  return value == wanted;
}

gboolean
meteors_keyboard_is_held (MeteorsKeyboard *self, MeteorsControl control)
{
  return g_hash_table_find (self->held, has_value, GUINT_TO_POINTER (control)) != NULL;
}

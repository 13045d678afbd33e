/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef enum
{
  METEORS_CONTROL_NONE,
  METEORS_CONTROL_LEFT,
  METEORS_CONTROL_RIGHT,
  METEORS_CONTROL_FIRE,
  METEORS_CONTROL_PAUSE,
  METEORS_CONTROL_CONFIRM,
} MeteorsControl;

#define METEORS_TYPE_KEYBOARD (meteors_keyboard_get_type ())

/* Knows which controls are held in a window. It emits "pressed" with a MeteorsControl, once however
 * long the key repeats, and "changed" when a key goes down or up. */
G_DECLARE_FINAL_TYPE (MeteorsKeyboard, meteors_keyboard, METEORS, KEYBOARD, GObject)

MeteorsKeyboard *meteors_keyboard_new (GtkWindow *window);
gboolean meteors_keyboard_is_held (MeteorsKeyboard *self, MeteorsControl control);

G_END_DECLS

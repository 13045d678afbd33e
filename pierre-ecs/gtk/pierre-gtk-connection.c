/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-connection-private.h"

void
pierre_gtk_connection_move (PierreGtkConnection *self,
                            gpointer object,
                            const char *signal,
                            GCallback callback,
                            gpointer data,
                            GConnectFlags flags)
{
  if (self->object == object)
    return;

  pierre_gtk_connection_clear (self);

  if (object == NULL)
    return;

  self->object = g_object_ref (object);
  self->handler =
      g_signal_connect_data (object, signal, callback, data, NULL, G_CONNECT_SWAPPED | flags);
}

void
pierre_gtk_connection_clear (PierreGtkConnection *self)
{
  /* GDK disposes of the objects of a surface or a display that it closes, which drops their handlers. */
  if (self->object != NULL && g_signal_handler_is_connected (self->object, self->handler))
    g_signal_handler_disconnect (self->object, self->handler);

  g_clear_object (&self->object);
}

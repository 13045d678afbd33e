/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>

/* One handler on an object that all the widgets of a window share, such as its frame clock. To end a
 * weak pointer, or to disconnect by data, would search those of all the other widgets. So this holds
 * a reference and the handler's ID. All zeroes is no connection. */
typedef struct
{
  gpointer object;
  gulong handler;
} PierreGtkConnection;

/* Moves the handler to @object, which may be NULL. The handler gets @data first. */
void pierre_gtk_connection_move (PierreGtkConnection *self,
                                 gpointer object,
                                 const char *signal,
                                 GCallback callback,
                                 gpointer data,
                                 GConnectFlags flags);
void pierre_gtk_connection_clear (PierreGtkConnection *self);

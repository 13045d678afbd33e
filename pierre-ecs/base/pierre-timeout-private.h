/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

/* Adds a GLib timeout for when GLib's clock reaches @at_us, and returns a reference to it.
 * The calling thread owns @context. */
GSource *pierre_timeout_add (GMainContext *context,
                             gint64 at_us,
                             GSourceFunc func,
                             gpointer data,
                             GDestroyNotify notify);

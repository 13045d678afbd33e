/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Ties an object to the lifetime of an owner, which it holds weakly. When the owner is disposed the
 * tie is undone, and @expire is called. The object must untie itself before it is finalized. */
void pierre_lifetime_tie (gpointer object, GObject *owner, void (*expire) (gpointer object));
void pierre_lifetime_untie (gpointer object);
GObject *pierre_lifetime_get_owner (gpointer object);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include <gio/gio.h>

#include "schedule/pierre-member.h"

#define PIERRE_TYPE_WAIT (pierre_wait_get_type ())

/* One call of wait_async(): a member that no list shows, and then the result of the call. */
G_DECLARE_FINAL_TYPE (PierreWait, pierre_wait, PIERRE, WAIT, PierreMember)

PierreWait *pierre_wait_new (double ms,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
void pierre_wait_begin (PierreWait *self);
gboolean pierre_wait_finish (PierreWait *self, GError **error);

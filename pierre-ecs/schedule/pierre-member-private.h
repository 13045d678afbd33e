/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-check-private.h"
#include "pierre-visit-private.h"

G_BEGIN_DECLS

/* A kind of member fills in the vfuncs of PierreMemberClass. It reads its time from its seat, and
 * calls pierre_seat_replan() after each change. */

#define PIERRE_DEFAULT_DURATION_MS 1000.0

PierreSeat *pierre_member_get_seat (PierreMember *self);

/* These take the name of the public function that they serve, for their criticals. */
guint pierre_member_tick (PierreMember *self, const char *function, double dt_ms);
gboolean pierre_member_join (PierreMember *self, PierreSchedule *schedule, const char *function);

void pierre_member_leave (PierreMember *self);
void pierre_member_clear (PierreMember *self);

/* Cancels without a notification, for a dispose, which must run no handler. */
PIERRE_INTERNAL
void pierre_member_cancel_quietly (PierreMember *self);

G_END_DECLS

/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-seat-private.h"

G_BEGIN_DECLS

/* The named members of a timeline and of its named groups, each group followed by its own: a depth,
 * a name, a kind and a state. The list is flat because GVariant refuses values that nest as deeply
 * as timelines may. */
#define PIERRE_MEMBERS_KEY "members"
#define PIERRE_MEMBERS_TYPE "a(ussa{sv})"

GVariant *pierre_schedule_save_members (PierreSchedule *self);
gboolean pierre_schedule_check_members (PierreSchedule *self, GVariant *members, GError **error);
void pierre_schedule_restore_members (PierreSchedule *self, GVariant *members, GPtrArray *frozen);

/* Objects whose notifications are held back until the array is freed, so that no handler sees a
 * restore that is half done. */
GPtrArray *pierre_frozen_objects_new (void);
void pierre_frozen_objects_add (GPtrArray *frozen, gpointer object);

G_END_DECLS

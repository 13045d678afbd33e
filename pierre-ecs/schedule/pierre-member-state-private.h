/* SPDX-License-Identifier: MIT */

/* What saving and restoring share: the keys that the engine adds to the state of a member. */

#pragma once

#include "base/pierre-state-private.h"
#include "pierre-engine-private.h"

/* The named members of a timeline and of its groups, each named group followed by its own: a depth,
 * a name, a kind and a state. The list is flat because GVariant refuses values that nest as deeply
 * as timelines may. */
#define PIERRE_LIST_KEY "members"
#define PIERRE_LIST_TYPE "a(ussa{sv})"

/* The names that a timeline has marked. A group has this key in its own state. */
#define PIERRE_MARKS_KEY "cancelled"

static const PierreField pause_fields[] = {
  { .key = "paused", .kind = PIERRE_FIELD_BOOLEAN, .max = TRUE, .optional = TRUE },
  { NULL },
};

/* pierre-member-match.c */

/* An entry of the list, and the member that it is for. */
typedef struct
{
  PierreSeat *seat;
  GVariant *state;
} PierreMatch;

typedef gboolean (*PierreCheckFunc) (PierreSeat *seat, GVariant *state, GError **error);

/* Returns an array of PierreMatch, or NULL. Each state must also pass @check, if there is one. */
GArray *pierre_schedule_match_members (PierreSchedule *self,
                                       GVariant *dict,
                                       PierreCheckFunc check,
                                       GError **error);

/* Maps each name in a timeline and its unnamed groups to a GPtrArray of the seats that have it,
 * including those that are set aside. */
GHashTable *pierre_schedule_index_names (PierreSchedule *self);

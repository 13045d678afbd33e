/* SPDX-License-Identifier: MIT */

#pragma once

#include <pierre-ecs/pierre-ecs.h>

G_BEGIN_DECLS

/* The types that have saved state. An input is one byte that names the kind, and then a
 * serialized variant. */
typedef enum
{
  KIND_SPAWNER,
  KIND_TIMER,
  KIND_GAME_LOOP,
  N_KINDS
} Kind;

GObject *subject_new (Kind kind);
GObject *subject_new_used (Kind kind);
GVariant *subject_save (GObject *subject);
gboolean subject_restore (GObject *subject, GVariant *state, GError **error);
void subject_tick (GObject *subject, double dt_ms);

GVariant *input_read_state (const guint8 *data, gsize size, const GVariantType *type);
GByteArray *input_new (Kind kind, GVariant *state);

G_END_DECLS

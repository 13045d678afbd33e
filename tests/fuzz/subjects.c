/* SPDX-License-Identifier: MIT */

#include "subjects.h"

GObject *
subject_new (Kind kind)
{
  const GType types[N_KINDS] = { PIERRE_TYPE_SPAWNER, PIERRE_TYPE_TIMER, PIERRE_TYPE_GAME_LOOP };

  return g_object_new (types[kind], NULL);
}

/* Makes one that is away from its defaults, so that a half-done restore would show. */
GObject *
subject_new_used (Kind kind)
{
  GObject *subject = subject_new (kind);

  if (kind == KIND_SPAWNER)
    g_object_set (subject, "interval-ms", 40.0, "ramp-to-ms", 15.0, "ramp-duration-ms", 900.0,
                  "jitter", 0.25, "seed", 7, "emit-limit", 12, NULL);
  else if (kind == KIND_TIMER)
    g_object_set (subject, "duration-ms", 250.0, "notify-progress", TRUE, NULL);
  else
    g_object_set (subject, "fixed-dt-ms", 20.0, "time-scale", 1.5, "smoothing", TRUE, NULL);

  subject_tick (subject, 95);

  return subject;
}

GVariant *
subject_save (GObject *subject)
{
  if (PIERRE_IS_SPAWNER (subject))
    return pierre_spawner_save_state (PIERRE_SPAWNER (subject));

  if (PIERRE_IS_TIMER (subject))
    return pierre_timer_save_state (PIERRE_TIMER (subject));

  return pierre_game_loop_save_state (PIERRE_GAME_LOOP (subject));
}

gboolean
subject_restore (GObject *subject, GVariant *state, GError **error)
{
  if (PIERRE_IS_SPAWNER (subject))
    return pierre_spawner_restore_state (PIERRE_SPAWNER (subject), state, error);

  if (PIERRE_IS_TIMER (subject))
    return pierre_timer_restore_state (PIERRE_TIMER (subject), state, error);

  return pierre_game_loop_restore_state (PIERRE_GAME_LOOP (subject), state, error);
}

void
subject_tick (GObject *subject, double dt_ms)
{
  if (PIERRE_IS_SPAWNER (subject))
    pierre_spawner_tick (PIERRE_SPAWNER (subject), dt_ms);
  else if (PIERRE_IS_TIMER (subject))
    pierre_timer_tick (PIERRE_TIMER (subject), dt_ms);
  else
    pierre_game_loop_advance (PIERRE_GAME_LOOP (subject), dt_ms);
}

/* The variant is untrusted and is not normalized, like one that is read from a file. */
GVariant *
input_read_state (const guint8 *data, gsize size, const GVariantType *type)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data + 1, size - 1);

  return g_variant_ref_sink (g_variant_new_from_bytes (type, bytes, FALSE));
}

GByteArray *
input_new (Kind kind, GVariant *state)
{
  GByteArray *input = g_byte_array_new ();
  guint8 first = kind;

  g_byte_array_append (input, &first, 1);

  if (g_variant_get_size (state) > 0)
    g_byte_array_append (input, g_variant_get_data (state), g_variant_get_size (state));

  return input;
}

/* SPDX-License-Identifier: MIT */

#pragma once

#include "support.h"

G_BEGIN_DECLS

/* The saved states in data/state/, which every release must open. */

typedef enum
{
  /* As 1.0 wrote them */
  SAMPLE_SPAWNER,
  SAMPLE_TIMER,
  SAMPLE_GAME_LOOP,

  /* The same types, with optional keys */
  SAMPLE_SPAWNER_IN_GATE,
  SAMPLE_SPAWNER_IN_EMIT,
  SAMPLE_SPAWNER_AT_LIMIT,
  SAMPLE_TIMER_OWED,
  SAMPLE_TIMER_NOTIFYING,
  SAMPLE_TIMER_OVERDUE,
  SAMPLE_SPAWNER_CATCH_UP,
  SAMPLE_GAME_LOOP_IN_FRAME,
  SAMPLE_GAME_LOOP_ENDING,

  SAMPLE_PLAYBACK,
  SAMPLE_TWEEN,
  SAMPLE_TIMER_SET,
  SAMPLE_TIMELINE,
  SAMPLE_TIMELINE_ENDING,
  SAMPLE_PLAYBACK_SKIPPING,
  SAMPLE_PLAYBACK_ESSENTIAL,
  SAMPLE_SEQUENCE,
  SAMPLE_SEQUENCE_INTERRUPTED,
  SAMPLE_SPRING,
  SAMPLE_TIMELINE_CANCELLED,
  SAMPLE_GAME_LOOP_CANCELLED,
  N_SAMPLES
} Sample;

const char *sample_get_name (Sample sample);
GVariant *sample_read (Sample sample);

/* The same as today's version would have saved it. */
GVariant *sample_read_as_current (Sample sample);

/* Makes what the sample can be restored into: an object and its named members, at their defaults.
 * A sequence has the clips of give_clips(). */
gpointer sample_new_blank (Sample sample);
gpointer sample_new_restored (Sample sample);

/* The type of a member, by what saved state calls it, or 0. */
GType find_member_type (const char *kind);

/* One for each key of each file in data/state/, and of each member in it. */
typedef struct
{
  GType type;
  const char *key;
  GVariant *value;
} SampleEntry;

const GArray *get_sample_entries (void);

/* For a member or a game loop. */
GVariant *save_any (gpointer object);
gboolean restore_any (gpointer object, GVariant *state, GError **error);
void tick_any (gpointer object, double dt_ms);

/* The error has that code, and a message that matches a glob. The object's state stays as it was. */
void assert_restore_fails (gpointer object,
                           GVariant *state,
                           PierreStateError code,
                           const char *pattern);

/* The names in the save of a timeline or a game loop, such as "foes >!orc >gun !bomb". Each has a ">"
 * for each group that it is in, and a "!" if it is marked as cancelled. */
char *list_saved (gpointer object);

#define assert_saved(object, expected)             \
  G_STMT_START                                     \
  {                                                \
    g_autofree char *saved_ = list_saved (object); \
                                                   \
    g_assert_cmpstr (saved_, ==, expected);        \
  }                                                \
  G_STMT_END

G_END_DECLS

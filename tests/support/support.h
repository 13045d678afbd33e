/* SPDX-License-Identifier: MIT */

#pragma once

#include <math.h>
#include <pierre-ecs/pierre-ecs.h>

G_BEGIN_DECLS

#define FRAME_MS (1000.0 / 60)

#define assert_ms(actual, expected) g_assert_cmpfloat_with_epsilon (actual, expected, 1e-9)

/* Runs a statement that must log one critical, matching a glob. */
#define assert_critical(pattern, statement)                            \
  G_STMT_START                                                         \
  {                                                                    \
    g_test_expect_message ("Pierre", G_LOG_LEVEL_CRITICAL, (pattern)); \
    statement;                                                         \
    g_test_assert_expected_messages ();                                \
  }                                                                    \
  G_STMT_END

/* Iterates the thread's main context until a condition holds. It has a minute. */
#define run_until(condition)                                          \
  G_STMT_START                                                        \
  {                                                                   \
    gint64 give_up_us = g_get_monotonic_time () + G_TIME_SPAN_MINUTE; \
                                                                      \
    while (!(condition))                                              \
      {                                                               \
        g_assert_cmpint (g_get_monotonic_time (), <, give_up_us);     \
        run_for (2);                                                  \
      }                                                               \
  }                                                                   \
  G_STMT_END

/* Connects a function whose first argument is the data. */
#define on(object, signal, function, data) \
  g_signal_connect_swapped (object, signal, G_CALLBACK (function), data)

void act_and_answer (gpointer object,
                     const char *signal,
                     void (*act) (gpointer),
                     gpointer data,
                     double interval_ms);
void count_signal (gpointer object, const char *signal, guint *count);
gpointer named (gpointer member, const char *name);
void stop_and_unref (gpointer source);
gboolean is_described_with (gpointer member, const char *words);
gboolean count_and_repeat (gpointer count);
gboolean answer_gate (const gboolean *open);
GPtrArray *keep_ticks (gpointer object, const char *signal);
double sum_deltas (GPtrArray *ticks);

/* Gives a sequence a target that it owns, which is a tween that never plays, and returns the sequence.
 * The value-to goes from 0 to 80 by 8 ms, and back to 0 from 20 to 40. The value-from goes from 0 to
 * 60 between 5 and 35. */
gpointer give_clips (gpointer sequence);
gpointer get_target (gpointer sequence);

/* Whether it is a spring, and this would give it a duration, a repeat or a negative speed. */
gboolean is_refused_by_spring (gpointer object, GParamSpec *pspec, const GValue *value);

/* One log of words per test program. Asserting on it empties it. */
void note (const char *format, ...) G_GNUC_PRINTF (1, 2);
void note_word (gpointer word);
void note_signal (gpointer object, const char *signal, const char *word);
void note_notifications (gpointer object);
char *take_notes (void);

/* The callback for a wait on a timeline or a playback. It notes "over" or "cancelled". */
void note_wait (GObject *source, GAsyncResult *result, gpointer unused);

#define assert_notes(expected)              \
  G_STMT_START                              \
  {                                         \
    g_autofree char *notes = take_notes (); \
    g_assert_cmpstr (notes, ==, expected);  \
  }                                         \
  G_STMT_END

/* Switches G_MESSAGES_DEBUG=Pierre on, and keeps the lines. Call it before anything is logged. */
void collect_debug_lines (void);
char *take_debug_lines (void);

#define assert_debug_lines(expected)              \
  G_STMT_START                                    \
  {                                               \
    g_autofree char *lines = take_debug_lines (); \
    g_assert_cmpstr (lines, ==, expected);        \
  }                                               \
  G_STMT_END

/* The size of a test: that of its long form if PIERRE_SOAK is 1. */
guint short_or_long (guint short_size, guint long_size);

void run_for (guint ms);
void run_idles (void);
gboolean has_timeout (GMainContext *context);

char *read_data_file (const char *name);

/* Parses a file of tests/data/state. */
GVariant *read_state_file (const char *name);

/* Adds a test that finds a new timeline in @timeline, and must leave no reference to it. */
void add_timeline_test (const char *path, GTestFunc test, PierreTimeline **timeline);

/* A tick source that emits what it is told to, and counts the calls of its vfuncs. */
#define TEST_TYPE_SOURCE (test_source_get_type ())
G_DECLARE_FINAL_TYPE (TestSource, test_source, TEST, SOURCE, PierreTickSource)

struct _TestSource
{
  PierreTickSource parent_instance;

  guint starts;
  guint stops;
};

PierreTickSource *test_source_new (void);
void emit_frame (PierreTickSource *source, double delta_ms);

G_END_DECLS

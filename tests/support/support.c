/* SPDX-License-Identifier: MIT */

#include "support.h"

static GString *notes;
static GString *debug_lines;

typedef struct
{
  GClosure closure;
  void (*act) (gpointer);
  double interval_ms;
} Actor;

static void
marshal_actor (GClosure *closure,
               GValue *result,
               guint n_args,
               const GValue *args,
               gpointer hint,
               gpointer data)
{
  Actor *actor = (Actor *) closure;

  actor->act (closure->data);

  if (result != NULL && G_VALUE_HOLDS_DOUBLE (result))
    g_value_set_double (result, actor->interval_ms);
  else if (result != NULL && G_VALUE_HOLDS_BOOLEAN (result))
    g_value_set_boolean (result, TRUE);
}

/* Connects @act to a signal of any shape. It agrees to a gate, and answers a provider. */
void
act_and_answer (gpointer object,
                const char *signal,
                void (*act) (gpointer),
                gpointer data,
                double interval_ms)
{
  Actor *actor = (Actor *) g_closure_new_simple (sizeof (Actor), data);

  actor->act = act;
  actor->interval_ms = interval_ms;
  g_closure_set_marshal (&actor->closure, marshal_actor);
  g_signal_connect_closure (object, signal, &actor->closure, FALSE);
}

static void
increment (guint *count)
{
  ++*count;
}

void
count_signal (gpointer object, const char *signal, guint *count)
{
  on (object, signal, increment, count);
}

gpointer
named (gpointer member, const char *name)
{
  pierre_member_set_member_name (member, name);

  return member;
}

void
stop_and_unref (gpointer source)
{
  pierre_tick_source_stop (source);
  g_object_unref (source);
}

gboolean
is_described_with (gpointer member, const char *words)
{
  g_autofree char *text = pierre_member_describe (member);

  return strstr (text, words) != NULL;
}

gpointer
give_clips (gpointer sequence)
{
  GObject *target = G_OBJECT (pierre_tween_new (0, 0, 1));

  g_object_set_data_full (sequence, "target", target, g_object_unref);
  pierre_tween_sequence_append (sequence, target, "value-to", 80, 8, PIERRE_EASING_LINEAR);
  pierre_tween_sequence_insert (sequence, 20, target, "value-to", 0, 20, PIERRE_EASING_LINEAR);
  pierre_tween_sequence_insert (sequence, 5, target, "value-from", 60, 30, PIERRE_EASING_LINEAR);

  return sequence;
}

gpointer
get_target (gpointer sequence)
{
  return g_object_get_data (sequence, "target");
}

gboolean
is_refused_by_spring (gpointer object, GParamSpec *pspec, const GValue *value)
{
  return PIERRE_IS_SPRING (object) &&
         (g_str_equal (pspec->name, "duration-ms") || g_str_has_prefix (pspec->name, "repeat-") ||
          (g_str_equal (pspec->name, "speed") && g_value_get_double (value) < 0));
}

gboolean
count_and_repeat (gpointer count)
{
  increment (count);

  return G_SOURCE_CONTINUE;
}

/* A query-active handler that notes having been asked. */
gboolean
answer_gate (const gboolean *open)
{
  note ("gate");

  return *open;
}

static void
keep_tick (GPtrArray *ticks, PierreTickInfo *info)
{
  g_ptr_array_add (ticks, pierre_tick_info_ref (info));
}

GPtrArray *
keep_ticks (gpointer object, const char *signal)
{
  GPtrArray *ticks = g_ptr_array_new_with_free_func ((GDestroyNotify) pierre_tick_info_unref);

  on (object, signal, keep_tick, ticks);

  return ticks;
}

double
sum_deltas (GPtrArray *ticks)
{
  double sum = 0;

  for (guint i = 0; i < ticks->len; i++)
    sum += pierre_tick_info_get_delta_ms (ticks->pdata[i]);

  return sum;
}

void
note (const char *format, ...)
{
  va_list args;

  notes = notes == NULL ? g_string_new (NULL) : g_string_append_c (notes, ' ');

  va_start (args, format);
  g_string_append_vprintf (notes, format, args);
  va_end (args);
}

void
note_word (gpointer word)
{
  note ("%s", (const char *) word);
}

void
note_signal (gpointer object, const char *signal, const char *word)
{
  on (object, signal, note_word, (gpointer) word);
}

static void
note_property (gpointer unused, GParamSpec *pspec)
{
  note ("%s", pspec->name);
}

void
note_notifications (gpointer object)
{
  on (object, "notify", note_property, NULL);
}

void
note_wait (GObject *source, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GError) error = NULL;

  if (PIERRE_IS_TIMELINE (source)
          ? pierre_timeline_wait_finish (PIERRE_TIMELINE (source), result, &error)
          : pierre_playback_wait_finish (PIERRE_PLAYBACK (source), result, &error))
    note ("over");
  else
    note ("%s", g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? "cancelled" : "?");
}

char *
take_notes (void)
{
  return notes != NULL ? g_string_free (g_steal_pointer (&notes), FALSE) : g_strdup ("");
}

static void
keep_debug_line (const char *domain, GLogLevelFlags level, const char *line, gpointer unused)
{
  g_string_append_printf (debug_lines, "%s\n", line);
}

void
collect_debug_lines (void)
{
  debug_lines = g_string_new (NULL);
  g_setenv ("G_MESSAGES_DEBUG", "Pierre", TRUE);
  g_log_set_handler ("Pierre", G_LOG_LEVEL_DEBUG, keep_debug_line, NULL);
}

char *
take_debug_lines (void)
{
  char *lines = g_strdup (debug_lines->str);

  g_string_truncate (debug_lines, 0);

  return lines;
}

static gboolean
set_true (gpointer flag)
{
  *(gboolean *) flag = TRUE;

  return G_SOURCE_REMOVE;
}

guint
short_or_long (guint short_size, guint long_size)
{
  return g_strcmp0 (g_getenv ("PIERRE_SOAK"), "1") == 0 ? long_size : short_size;
}

void
run_for (guint ms)
{
  GMainContext *context = g_main_context_get_thread_default ();
  g_autoptr (GSource) timeout = g_timeout_source_new (ms);
  gboolean done = FALSE;

  g_source_set_callback (timeout, set_true, &done, NULL);
  g_source_attach (timeout, context);

  while (!done)
    g_main_context_iteration (context, TRUE);
}

/* Runs the global default main context until nothing is ready. */
void
run_idles (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

/* Whether anything on @context would wake it up without outside input. */
gboolean
has_timeout (GMainContext *context)
{
  GPollFD fds[32];
  int priority, timeout_ms, n_fds;

  context = context != NULL ? context : g_main_context_default ();
  g_assert_true (g_main_context_acquire (context));
  g_main_context_prepare (context, &priority);
  n_fds = g_main_context_query (context, priority, &timeout_ms, fds, G_N_ELEMENTS (fds));
  g_assert_cmpint (n_fds, <=, G_N_ELEMENTS (fds));
  g_main_context_check (context, priority, fds, n_fds);
  g_main_context_release (context);

  return timeout_ms >= 0;
}

char *
read_data_file (const char *name)
{
  g_autofree char *path = g_build_filename (TEST_DATA_DIR, name, NULL);
  g_autoptr (GError) error = NULL;
  char *contents = NULL;

  g_file_get_contents (path, &contents, NULL, &error);
  g_assert_no_error (error);

  return contents;
}

GVariant *
read_state_file (const char *name)
{
  g_autofree char *path = g_build_filename ("state", name, NULL);
  g_autofree char *text = read_data_file (path);
  g_autoptr (GError) error = NULL;
  GVariant *state = g_variant_parse (G_VARIANT_TYPE_VARDICT, text, NULL, NULL, &error);

  g_assert_no_error (error);

  return state;
}

typedef struct
{
  GTestFunc run;
  PierreTimeline **timeline;
} TimelineTest;

static void
run_with_timeline (gconstpointer data)
{
  const TimelineTest *test = data;

  *test->timeline = pierre_timeline_new (NULL);
  test->run ();
  g_assert_finalize_object (g_steal_pointer (test->timeline));
}

void
add_timeline_test (const char *path, GTestFunc test, PierreTimeline **timeline)
{
  TimelineTest data = { test, timeline };

  g_test_add_data_func_full (path, g_memdup2 (&data, sizeof data), run_with_timeline, g_free);
}

G_DEFINE_FINAL_TYPE (TestSource, test_source, PIERRE_TYPE_TICK_SOURCE)

static void
test_source_start (PierreTickSource *source)
{
  TEST_SOURCE (source)->starts++;
  PIERRE_TICK_SOURCE_CLASS (test_source_parent_class)->start (source);
}

static void
test_source_stop (PierreTickSource *source)
{
  TEST_SOURCE (source)->stops++;
  PIERRE_TICK_SOURCE_CLASS (test_source_parent_class)->stop (source);
}

static void
test_source_class_init (TestSourceClass *klass)
{
  PIERRE_TICK_SOURCE_CLASS (klass)->start = test_source_start;
  PIERRE_TICK_SOURCE_CLASS (klass)->stop = test_source_stop;
}

static void
test_source_init (TestSource *self)
{
}

PierreTickSource *
test_source_new (void)
{
  return g_object_new (TEST_TYPE_SOURCE, NULL);
}

void
emit_frame (PierreTickSource *source, double delta_ms)
{
  pierre_tick_source_emit_tick (source, PIERRE_TICK_KIND_VARIABLE, delta_ms);
}

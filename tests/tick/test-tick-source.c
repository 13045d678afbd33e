/* SPDX-License-Identifier: MIT */

#include "support.h"

static void
test_start_and_stop_are_idempotent (void)
{
  PierreTickSource *source = test_source_new ();

  note_notifications (source);
  pierre_tick_source_stop (source);
  pierre_tick_source_start (source);
  pierre_tick_source_start (source);
  g_assert_true (pierre_tick_source_get_running (source));
  pierre_tick_source_stop (source);
  pierre_tick_source_stop (source);
  g_assert_false (pierre_tick_source_get_running (source));

  g_assert_cmpuint (TEST_SOURCE (source)->starts, ==, 1);
  g_assert_cmpuint (TEST_SOURCE (source)->stops, ==, 1);
  assert_notes ("running running");
  g_assert_finalize_object (source);
}

static void
test_numbers_are_per_source_and_survive_stop (void)
{
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_autoptr (PierreTickSource) other = test_source_new ();

  g_assert_cmpint (pierre_tick_source_get_tick_number (source), ==, -1);
  pierre_tick_source_start (source);
  emit_frame (source, 1);
  g_assert_cmpint (pierre_tick_source_get_tick_number (source), ==, 0);
  pierre_tick_source_stop (source);
  pierre_tick_source_start (source);

  note_notifications (source);
  emit_frame (source, 1);
  assert_notes ("tick-number");
  g_assert_cmpint (pierre_tick_source_get_tick_number (source), ==, 1);
  g_assert_cmpint (pierre_tick_source_get_tick_number (other), ==, -1);
}

static void
test_a_kept_tick_never_changes (void)
{
  PierreTickSource *source = test_source_new ();
  g_autoptr (GPtrArray) ticks = keep_ticks (source, "tick");

  pierre_tick_source_emit_tick (source, PIERRE_TICK_KIND_FIXED, 5);
  pierre_tick_source_emit_tick (source, PIERRE_TICK_KIND_VARIABLE, 7.5);
  pierre_tick_source_emit_tick (source, PIERRE_TICK_KIND_DISCRETE, 9);
  g_assert_finalize_object (source);

  for (guint i = 0; i < ticks->len; i++)
    note ("%d:%d:%g", (int) pierre_tick_info_get_tick_number (ticks->pdata[i]),
          pierre_tick_info_get_kind (ticks->pdata[i]),
          pierre_tick_info_get_delta_ms (ticks->pdata[i]));

  assert_notes ("0:1:5 1:2:7.5 2:0:0");
}

static void
assert_same_info (PierreTickInfo **first, PierreTickInfo *info)
{
  *first = *first != NULL ? *first : info;
  g_assert_true (*first == info);
}

static void
test_an_unkept_tick_is_reused (void)
{
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_autoptr (GPtrArray) litter = g_ptr_array_new_with_free_func (g_free);
  PierreTickInfo *first = NULL;

  on (source, "tick", assert_same_info, &first);

  /* The litter keeps the allocator from handing out one address again. */
  for (guint size = 8; size < 64; size++)
    {
      emit_frame (source, 1);
      g_ptr_array_add (litter, g_malloc (size));
    }

  g_assert_nonnull (first);
}

static void
test_dispose_calls_no_vfunc (void)
{
  g_autoptr (PierreTickSource) source = test_source_new ();

  pierre_tick_source_start (source);
  note_notifications (source);
  g_object_run_dispose (G_OBJECT (source));

  g_assert_false (pierre_tick_source_get_running (source));
  g_assert_cmpuint (TEST_SOURCE (source)->stops, ==, 0);
  assert_notes ("");
}

static void
test_manual_ticks_only_when_told (void)
{
  PierreManualTickSource *source = pierre_manual_tick_source_new ();
  g_autoptr (GPtrArray) ticks = keep_ticks (source, "tick");

  pierre_manual_tick_source_tick (source);
  pierre_tick_source_start (PIERRE_TICK_SOURCE (source));
  g_assert_false (has_timeout (NULL));
  pierre_manual_tick_source_tick (source);
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (source));
  pierre_manual_tick_source_tick (source);

  g_assert_cmpuint (ticks->len, ==, 3);
  g_assert_cmpint (pierre_tick_info_get_kind (ticks->pdata[2]), ==, PIERRE_TICK_KIND_DISCRETE);
  g_assert_cmpint (pierre_tick_info_get_tick_number (ticks->pdata[2]), ==, 2);
  g_assert_cmpfloat (sum_deltas (ticks), ==, 0);
  g_assert_finalize_object (source);
}

static void
test_version (void)
{
  g_autofree char *version = g_strdup_printf ("%d.%d.%d", PIERRE_MAJOR_VERSION,
                                              PIERRE_MINOR_VERSION, PIERRE_MICRO_VERSION);

  g_assert_cmpstr (version, ==, PIERRE_VERSION_S);
  g_assert_true (PIERRE_CHECK_VERSION (1, 0, 0));
  g_assert_true (PIERRE_CHECK_VERSION (0, 99, 99));
  g_assert_false (
      PIERRE_CHECK_VERSION (PIERRE_MAJOR_VERSION, PIERRE_MINOR_VERSION, PIERRE_MICRO_VERSION + 1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/tick-source/start-and-stop-are-idempotent",
                   test_start_and_stop_are_idempotent);
  g_test_add_func ("/tick-source/numbers-are-per-source-and-survive-stop",
                   test_numbers_are_per_source_and_survive_stop);
  g_test_add_func ("/tick-source/a-kept-tick-never-changes", test_a_kept_tick_never_changes);
  g_test_add_func ("/tick-source/an-unkept-tick-is-reused", test_an_unkept_tick_is_reused);
  g_test_add_func ("/tick-source/dispose-calls-no-vfunc", test_dispose_calls_no_vfunc);
  g_test_add_func ("/tick-source/manual-ticks-only-when-told", test_manual_ticks_only_when_told);
  g_test_add_func ("/tick-source/version", test_version);

  return g_test_run ();
}

/* SPDX-License-Identifier: MIT */

#include "played-loop.h"

#define TRIES 8

PierreGameLoop *loop;
GPtrArray *frames;
guint steps;

void
make_loop_on_canvas (double fixed_dt_ms)
{
  loop = PIERRE_GAME_LOOP (pierre_gtk_widget_loop_new (canvas, fixed_dt_ms));
  frames = keep_ticks (loop, "frame");
  steps = 0;
  count_signal (loop, "tick", &steps);
}

/* The loop starts once the window has settled, so that every draw from here on is the loop's. */
void
show_and_start_loop (void)
{
  gtk_window_present (window);
  run_until (draws > 0 && (!has_window_manager () || gtk_window_is_active (window)));
  assert_asleep (50);
  draws = 0;
  pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));
}

void
finish_loop (void)
{
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));
  g_assert_finalize_object (g_steal_pointer (&loop));
  g_clear_pointer (&frames, g_ptr_array_unref);
}

void
await_more_frames (guint count)
{
  guint goal = frames->len + count;

  run_until (frames->len >= goal);
}

double
get_frame_delta_ms (guint index)
{
  g_assert_cmpuint (index, <, frames->len);

  return pierre_tick_info_get_delta_ms (frames->pdata[index]);
}

double
get_now_ms (void)
{
  return (double) g_get_monotonic_time () / 1000;
}

static void
run_timed (gconstpointer test)
{
  gboolean on_time = FALSE;

  for (guint i = 0; i < TRIES && !on_time; i++)
    {
      open_window ();
      on_time = ((gboolean (*) (void)) test) ();
      finish_loop ();
      close_window ();

      if (!on_time)
        g_test_message ("It was late.");
    }

  g_assert_true (on_time);
}

void
add_timed_test (const char *path, gboolean (*test) (void))
{
  g_test_add_data_func (path, (gconstpointer) test, run_timed);
}

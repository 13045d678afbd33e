/* SPDX-License-Identifier: MIT */

/* A thousand properties that move in a real window, beside libadwaita's timed and spring animations.
 *
 * The cost is the processor time of the frame clock's update phase, in which either side does all its
 * work. The drawing that follows is the same for both, and is left out. */

#include <adwaita.h>

#include "bench.h"
#include "dot.h"
#include "window.h"

#define COUNT 1000
#define FRAMES 25
#define ROUNDS 11
#define LONG_MS 100000

typedef enum
{
  ADWAITA,
  WIDGET_TIMELINE,
  WIDGET_LOOP,
  TICK_CALLBACK,
} Mover;

/* Either side moves by springs that are slow, and swing a little, as libadwaita's own do. */
#define DAMPING_RATIO 0.8
#define RESPONSE_MS 20000.0

static gboolean by_springs;
static double began_ns, spent_ns;

static void
begin_update (void)
{
  began_ns = get_cpu_ns ();
}

static void
end_update (void)
{
  spent_ns += get_cpu_ns () - began_ns;
}

static gboolean
set_by_hand (GtkWidget *widget, GdkFrameClock *clock, gpointer dots)
{
  double frame = (double) gdk_frame_clock_get_frame_counter (clock);

  for (guint i = 0; i < COUNT; i++)
    {
      double rest = 1 - frame / (LONG_MS + i);

      g_object_set (((TestDot **) dots)[i], "x", 100 * (1 - rest * rest * rest), NULL);
    }

  gtk_widget_queue_draw (widget);

  return G_SOURCE_CONTINUE;
}

static gpointer
move_by_spring (TestDot *dot, PierreTimeline *timeline)
{
  double omega = 2 * G_PI * 1000 / RESPONSE_MS;
  AdwAnimation *animation;

  if (timeline != NULL)
    {
      PierreSpring *spring = pierre_timeline_spring (timeline, G_OBJECT (dot), "x", 100);

      g_object_set (spring, "response-ms", RESPONSE_MS, "damping-ratio", DAMPING_RATIO, NULL);
      return g_object_ref (spring);
    }

  animation = adw_spring_animation_new (canvas, 0, 100,
                                        adw_spring_params_new (DAMPING_RATIO, 1, omega * omega),
                                        adw_property_animation_target_new (G_OBJECT (dot), "x"));
  adw_animation_play (animation);

  return animation;
}

/* Returns what keeps it moving. */
static gpointer
move (TestDot *dot, PierreTimeline *timeline)
{
  AdwAnimation *animation;
  PierreTween *tween;

  if (by_springs)
    return move_by_spring (dot, timeline);

  if (timeline != NULL)
    {
      tween = pierre_timeline_animate (timeline, G_OBJECT (dot), "x", 100, LONG_MS);
      pierre_tween_set_easing (tween, PIERRE_EASING_OUT_CUBIC);
      return g_object_ref (tween);
    }

  animation = adw_timed_animation_new (canvas, 0, 100, LONG_MS,
                                       adw_property_animation_target_new (G_OBJECT (dot), "x"));
  adw_timed_animation_set_easing (ADW_TIMED_ANIMATION (animation), ADW_EASE_OUT_CUBIC);
  adw_animation_play (animation);

  return animation;
}

static double
measure_ns (Mover mover)
{
  g_autoptr (PierreGtkWidgetLoop) loop = pierre_gtk_widget_loop_new (canvas, FRAME_MS);
  PierreTimeline *timelines[] = {
    [WIDGET_TIMELINE] = pierre_gtk_get_timeline (canvas),
    [WIDGET_LOOP] = pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (loop)),
    [TICK_CALLBACK] = NULL,
  };
  gpointer moves[COUNT];
  TestDot *dots[COUNT];
  guint callback_id = 0;
  double each_ns;

  for (guint i = 0; i < COUNT; i++)
    {
      dots[i] = test_dot_new ();
      moves[i] = mover != TICK_CALLBACK ? move (dots[i], timelines[mover]) : NULL;
    }

  if (mover == TICK_CALLBACK)
    callback_id = gtk_widget_add_tick_callback (canvas, set_by_hand, dots, NULL);
  else if (mover == WIDGET_LOOP)
    pierre_tick_source_start (PIERRE_TICK_SOURCE (loop));

  run_until (dots[0]->sets >= 5);
  dots[0]->sets = 0;
  spent_ns = 0;
  run_until (dots[0]->sets >= FRAMES);
  each_ns = spent_ns / dots[0]->sets / COUNT;
  pierre_tick_source_stop (PIERRE_TICK_SOURCE (loop));

  if (callback_id != 0)
    gtk_widget_remove_tick_callback (canvas, callback_id);

  for (guint i = 0; i < COUNT; i++)
    {
      if (mover == ADWAITA)
        adw_animation_skip (moves[i]);

      g_clear_object (&moves[i]);
      g_object_unref (dots[i]);
    }

  return each_ns;
}

static void
report_mover (const char *what, Mover mover, double limit)
{
  g_autofree char *target = g_strdup_printf ("≤ %g×", limit);
  g_autoptr (GArray) baselines = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (double));

  while (ratios->len < ROUNDS)
    {
      double baseline_ns = measure_ns (ADWAITA);
      double ratio = measure_ns (mover) / baseline_ns;

      g_array_append_val (baselines, baseline_ns);
      g_array_append_val (ratios, ratio);
    }

  report (limit > 0 ? target : NULL, get_median (ratios) <= limit,
          "%s, 1,000, for each property and frame | libadwaita's %s animation "
          "with a property target: %.0f ns | %.2f×",
          what, by_springs ? "spring" : "timed", get_median (baselines), get_median (ratios));
}

int
main (void)
{
  GdkFrameClock *clock;

  adw_init ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  open_window ();
  gtk_window_present (window);
  run_until (draws > 0);

  clock = gtk_widget_get_frame_clock (canvas);
  g_signal_connect_after (clock, "before-paint", G_CALLBACK (begin_update), NULL);
  g_signal_connect_after (clock, "update", G_CALLBACK (end_update), NULL);

  report_mover ("`animate()` on a widget's timeline", WIDGET_TIMELINE, 0.7);
  report_mover ("`animate()` on a `WidgetLoop`", WIDGET_LOOP, 0.7);
  report_mover ("No library: `g_object_set()` and a redraw in one tick callback", TICK_CALLBACK, 0);

  by_springs = TRUE;
  report_mover ("`spring()` on a widget's timeline", WIDGET_TIMELINE, 0.5);
  report_mover ("`spring()` on a `WidgetLoop`", WIDGET_LOOP, 0.5);
  close_window ();

  return 0;
}

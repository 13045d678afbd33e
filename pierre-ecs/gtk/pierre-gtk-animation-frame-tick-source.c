/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-animation-frame-tick-source-private.h"

#include <math.h>

#include "base/pierre-alarm-private.h"
#include "base/pierre-check-private.h"
#include "pierre-gtk-pacer-private.h"
#include "tick/pierre-tick-source-private.h"

/**
 * PierreGtkAnimationFrameTickSource:
 *
 * A source that ticks once for each frame of a widget.
 *
 * Its ticks are variable, and carry the time between frames as the [class@Gdk.FrameClock] tells
 * it. The first tick after a start carries 0. To tick less often than the display refreshes, set
 * [property@AnimationFrameTickSource:max-fps].
 *
 * While the widget cannot be seen the source is [property@AnimationFrameTickSource:suspended], and
 * the next tick carries the whole gap. To leave that time out, use a [class@WidgetLoop].
 *
 * It can be started before the widget is realized, and follows it to another window. It holds a
 * reference to itself until it is stopped, and stops by itself when the widget is disposed or its
 * window is destroyed. For a widget that stays out of any window, that is the last one it was in.
 *
 * ```python
 * frames = PierreGtk.AnimationFrameTickSource.new(canvas)
 * frames.connect("tick", lambda _, info: plot.scroll(info.get_delta_ms()))
 * frames.start()
 * ```
 */
struct _PierreGtkAnimationFrameTickSource
{
  PierreTickSource parent_instance;

  PierreGtkWatch *watch;
  PierreGtkPacer pacer;
  gboolean suspended;

  /* It waits for a frame with a tick callback, and for a longer time with an alarm. */
  guint callback_id;
  PierreAlarm *alarm;
  gint64 next_refresh_us;
};

enum
{
  PROP_WIDGET = 1,
  PROP_SUSPENDED,
  PROP_MAX_FPS,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (PierreGtkAnimationFrameTickSource,
                     pierre_gtk_animation_frame_tick_source,
                     PIERRE_TYPE_TICK_SOURCE)

static void update_wait (PierreTickSource *source);

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  g_autoptr (PierreGtkAnimationFrameTickSource) self = g_object_ref (data);
  gint64 frame_us = gdk_frame_clock_get_frame_time (clock);
  gint64 refresh_us;

  /* A handler has moved the widget to another window, and runs a main loop of its own. The next
   * tick carries the time of these frames. */
  if (pierre_tick_source_is_emitting (data))
    return G_SOURCE_CONTINUE;

  gdk_frame_clock_get_refresh_info (clock, frame_us, &refresh_us, NULL);
  self->next_refresh_us = frame_us + refresh_us;

  if ((double) frame_us >= pierre_gtk_pacer_get_due_us (&self->pacer))
    pierre_tick_source_emit_tick (data, PIERRE_TICK_KIND_VARIABLE,
                                  pierre_gtk_pacer_take_tick (&self->pacer, frame_us, refresh_us));

  update_wait (PIERRE_TICK_SOURCE (self));

  return G_SOURCE_CONTINUE;
}

static void
on_alarm (gpointer source)
{
  update_wait (source);
}

/* A tick callback follows its widget from clock to clock, but keeps firing while the widget is
 * hidden, so there is one only while a frame is wanted. That is from @at_us on: minus infinity for
 * now, and infinity for never. */
static void
wait_for_frame (PierreGtkAnimationFrameTickSource *self, double at_us)
{
  GtkWidget *widget = pierre_gtk_watch_get_widget (self->watch);

  if (at_us == -INFINITY)
    {
      if (self->alarm != NULL)
        pierre_alarm_set (self->alarm, PIERRE_CLOCK_NEVER);

      if (self->callback_id == 0)
        self->callback_id = gtk_widget_add_tick_callback (widget, on_frame, self, NULL);

      return;
    }

  if (self->callback_id != 0 && widget != NULL)
    gtk_widget_remove_tick_callback (widget, self->callback_id);

  self->callback_id = 0;

  if (at_us >= (double) PIERRE_CLOCK_NEVER)
    {
      g_clear_pointer (&self->alarm, pierre_alarm_free);
      return;
    }

  if (self->alarm == NULL)
    self->alarm = pierre_alarm_new (g_main_context_default (), PIERRE_CLOCK_GLIB, on_alarm, self);

  pierre_alarm_set (self->alarm, (gint64) ceil (at_us));
}

/* Follows any change to when the next tick is due. */
static void
update_wait (PierreTickSource *source)
{
  PierreGtkAnimationFrameTickSource *self = PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (source);
  gint64 now_us = pierre_clock_read_us (NULL, PIERRE_CLOCK_GLIB);
  double due_us;

  pierre_gtk_pacer_set_min_delta_ms (&self->pacer, pierre_tick_source_get_min_delta_ms (source),
                                     now_us);
  due_us = pierre_gtk_pacer_get_due_us (&self->pacer);

  if (!pierre_tick_source_get_running (source) || !pierre_gtk_watch_is_shown (self->watch))
    wait_for_frame (self, INFINITY);
  else if (pierre_tick_source_is_emitting (source) && self->callback_id != 0)
    return; /* on_frame() comes back here when the handlers are done */
  else if (due_us <= (double) MAX (now_us, self->next_refresh_us) ||
           pierre_gtk_pacer_wants_every_frame (&self->pacer))
    wait_for_frame (self, -INFINITY); /* GDK evens out frame times only while a callback stays on */
  else
    wait_for_frame (self, due_us);
}

static void
on_widget_changed (PierreGtkAnimationFrameTickSource *self)
{
  gboolean suspended;

  update_wait (PIERRE_TICK_SOURCE (self));

  if (pierre_gtk_watch_has_ended (self->watch))
    pierre_tick_source_stop (PIERRE_TICK_SOURCE (self));

  suspended = !pierre_gtk_watch_is_shown (self->watch);

  if (self->suspended == suspended)
    return;

  self->suspended = suspended;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_SUSPENDED]);
}

static void
explain (PierreTickSource *source, PierreDescription *description)
{
  if (PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (source)->suspended)
    pierre_description_add_cause (description, "has a widget that is not shown");
}

static void
set_widget (PierreGtkAnimationFrameTickSource *self, GtkWidget *widget)
{
  self->watch = pierre_gtk_watch_ref_for_widget (widget);
  self->suspended = !pierre_gtk_watch_is_shown (self->watch);
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_widget_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
pierre_gtk_animation_frame_tick_source_start (PierreTickSource *source)
{
  PierreGtkAnimationFrameTickSource *self = PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (source);

  pierre_gtk_pacer_start (&self->pacer);
  update_wait (PIERRE_TICK_SOURCE (self));
  pierre_gtk_watch_check_start (self->watch, source);
}

static void
pierre_gtk_animation_frame_tick_source_stop (PierreTickSource *source)
{
  wait_for_frame (PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (source), INFINITY);
}

static void
pierre_gtk_animation_frame_tick_source_get_property (GObject *object,
                                                     guint prop_id,
                                                     GValue *value,
                                                     GParamSpec *pspec)
{
  PierreGtkAnimationFrameTickSource *self = PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_WIDGET:
      g_value_set_object (value, pierre_gtk_animation_frame_tick_source_get_widget (self));
      break;
    case PROP_SUSPENDED:
      g_value_set_boolean (value, pierre_gtk_animation_frame_tick_source_get_suspended (self));
      break;
    case PROP_MAX_FPS:
      g_value_set_double (value, pierre_gtk_animation_frame_tick_source_get_max_fps (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_gtk_animation_frame_tick_source_set_property (GObject *object,
                                                     guint prop_id,
                                                     const GValue *value,
                                                     GParamSpec *pspec)
{
  PierreGtkAnimationFrameTickSource *self = PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (object);

  switch (prop_id)
    {
    case PROP_WIDGET:
      set_widget (self, g_value_get_object (value));
      break;
    case PROP_MAX_FPS:
      pierre_gtk_animation_frame_tick_source_set_max_fps (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_gtk_animation_frame_tick_source_dispose (GObject *object)
{
  PierreGtkAnimationFrameTickSource *self = PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (object);

  wait_for_frame (self, INFINITY);

  /* A watch of no widget never changes, so taking one lets go of the widget. */
  g_signal_handlers_disconnect_by_data (self->watch, self);
  g_object_unref (self->watch);
  self->watch = pierre_gtk_watch_ref_for_widget (NULL);
  self->suspended = TRUE;

  G_OBJECT_CLASS (pierre_gtk_animation_frame_tick_source_parent_class)->dispose (object);
}

static void
pierre_gtk_animation_frame_tick_source_finalize (GObject *object)
{
  g_clear_object (&PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (object)->watch);

  G_OBJECT_CLASS (pierre_gtk_animation_frame_tick_source_parent_class)->finalize (object);
}

static void
pierre_gtk_animation_frame_tick_source_class_init (PierreGtkAnimationFrameTickSourceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);

  object_class->get_property = pierre_gtk_animation_frame_tick_source_get_property;
  object_class->set_property = pierre_gtk_animation_frame_tick_source_set_property;
  object_class->dispose = pierre_gtk_animation_frame_tick_source_dispose;
  object_class->finalize = pierre_gtk_animation_frame_tick_source_finalize;

  source_class->start = pierre_gtk_animation_frame_tick_source_start;
  source_class->stop = pierre_gtk_animation_frame_tick_source_stop;

  /**
   * PierreGtkAnimationFrameTickSource:widget:
   *
   * The widget whose frames are the ticks. It is held weakly.
   */
  props[PROP_WIDGET] =
      g_param_spec_object ("widget", NULL, NULL, GTK_TYPE_WIDGET, PIERRE_PARAM_CONSTRUCT_ONLY);

  /**
   * PierreGtkAnimationFrameTickSource:suspended:
   *
   * Whether the widget is unmapped, or its window is minimized or (from GTK 4.12) suspended. There
   * are then no ticks and no wake-ups. It is kept up to date whether or not the source is running.
   */
  props[PROP_SUSPENDED] =
      g_param_spec_boolean ("suspended", NULL, NULL, TRUE, PIERRE_PARAM_READABLE);

  /**
   * PierreGtkAnimationFrameTickSource:max-fps:
   *
   * The most ticks in a second, or 0 for a tick at each frame of the display.
   *
   * The source sleeps between ticks, and each tick carries the true time since the last. The cap
   * holds on average, because a tick comes with the display's frame that is nearest to its due time.
   * A cap above the display's rate changes nothing.
   *
   * A cap of 20 or more that is within 0.5% of a half, a third or another whole fraction of the
   * display's rate takes exactly every second, third or n-th frame: 60 on a display of 119.88 Hz
   * gives 59.94 evenly spaced ticks a second. To stay in step with the display, the source then
   * wakes for the frames in between too.
   *
   * Since: 1.1
   */
  props[PROP_MAX_FPS] =
      g_param_spec_double ("max-fps", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_gtk_animation_frame_tick_source_init (PierreGtkAnimationFrameTickSource *self)
{
  pierre_tick_source_init_self_ticking (PIERRE_TICK_SOURCE (self),
                                        (PierreSourceHooks){ .min_delta_changed = update_wait,
                                                             .explain = explain,
                                                             .clock = PIERRE_CLOCK_GLIB });
}

PierreGtkWatch *
pierre_gtk_animation_frame_tick_source_get_watch (PierreGtkAnimationFrameTickSource *self)
{
  return self->watch;
}

/**
 * pierre_gtk_animation_frame_tick_source_new:
 * @widget: the widget whose frames are the ticks
 *
 * Creates a source that is not yet running.
 *
 * Returns: (transfer full): the new source
 */
PierreGtkAnimationFrameTickSource *
pierre_gtk_animation_frame_tick_source_new (GtkWidget *widget)
{
  g_return_val_if_fail (GTK_IS_WIDGET (widget), NULL);

  return g_object_new (PIERRE_GTK_TYPE_ANIMATION_FRAME_TICK_SOURCE, "widget", widget, NULL);
}

/**
 * pierre_gtk_animation_frame_tick_source_get_widget:
 * @self: a frame source
 *
 * Gets [property@AnimationFrameTickSource:widget].
 *
 * Returns: (transfer none) (nullable): the widget, while it lives
 */
GtkWidget *
pierre_gtk_animation_frame_tick_source_get_widget (PierreGtkAnimationFrameTickSource *self)
{
  g_return_val_if_fail (PIERRE_GTK_IS_ANIMATION_FRAME_TICK_SOURCE (self), NULL);

  return pierre_gtk_watch_get_widget (self->watch);
}

/**
 * pierre_gtk_animation_frame_tick_source_get_suspended:
 * @self: a frame source
 *
 * Gets [property@AnimationFrameTickSource:suspended].
 *
 * Returns: whether the widget cannot be seen
 */
gboolean
pierre_gtk_animation_frame_tick_source_get_suspended (PierreGtkAnimationFrameTickSource *self)
{
  g_return_val_if_fail (PIERRE_GTK_IS_ANIMATION_FRAME_TICK_SOURCE (self), FALSE);

  return self->suspended;
}

/**
 * pierre_gtk_animation_frame_tick_source_get_max_fps:
 * @self: a frame source
 *
 * Gets [property@AnimationFrameTickSource:max-fps].
 *
 * Returns: the most ticks in a second, or 0
 *
 * Since: 1.1
 */
double
pierre_gtk_animation_frame_tick_source_get_max_fps (PierreGtkAnimationFrameTickSource *self)
{
  g_return_val_if_fail (PIERRE_GTK_IS_ANIMATION_FRAME_TICK_SOURCE (self), 0);

  return self->pacer.max_fps;
}

/**
 * pierre_gtk_animation_frame_tick_source_set_max_fps:
 * @self: a frame source
 * @max_fps: the most ticks in a second, or 0 for no cap
 *
 * Sets [property@AnimationFrameTickSource:max-fps]. The wait that is under way follows the new cap.
 *
 * Since: 1.1
 */
void
pierre_gtk_animation_frame_tick_source_set_max_fps (PierreGtkAnimationFrameTickSource *self,
                                                    double max_fps)
{
  g_return_if_fail (PIERRE_GTK_IS_ANIMATION_FRAME_TICK_SOURCE (self));

  if (!PIERRE_CHECK_RANGE (max_fps, 0, G_MAXDOUBLE) || self->pacer.max_fps == max_fps)
    return;

  self->pacer.max_fps = max_fps;
  update_wait (PIERRE_TICK_SOURCE (self));
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MAX_FPS]);
}

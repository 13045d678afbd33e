/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-animation-frame-tick-source.h"

#include "pierre-check-private.h"
#include "pierre-gtk-watch-private.h"

/**
 * PierreGtkAnimationFrameTickSource:
 *
 * A source that ticks once for each frame of a widget.
 *
 * Its ticks are variable, and carry the time between frames as the [class@Gdk.FrameClock] tells
 * it. The first tick after a start carries 0.
 *
 * While the widget cannot be seen the source is [property@AnimationFrameTickSource:suspended], and
 * the next tick carries the whole gap. To leave that time out, use a [class@WidgetLoop].
 *
 * It can be started before the widget is realized, and follows it to another window. It holds a
 * reference to itself until it is stopped, and stops by itself when the widget is disposed or its
 * window is destroyed around it.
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

  PierreGtkWatch watch;
  gboolean suspended;

  PierreTickSource *keep_alive; /* set while running */
  guint callback_id;

  gboolean has_baseline;
  gint64 baseline_us;
};

enum
{
  PROP_WIDGET = 1,
  PROP_SUSPENDED,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (PierreGtkAnimationFrameTickSource,
                     pierre_gtk_animation_frame_tick_source,
                     PIERRE_TYPE_TICK_SOURCE)

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PierreGtkAnimationFrameTickSource *self = data;
  gint64 now_us = gdk_frame_clock_get_frame_time (clock);

  /* The clock of another window can be behind. The baseline waits, so no time counts twice. */
  gint64 delta_us = self->has_baseline ? MAX (now_us - self->baseline_us, 0) : 0;

  self->baseline_us = self->has_baseline ? self->baseline_us + delta_us : now_us;
  self->has_baseline = TRUE;
  pierre_tick_source_emit_tick (data, PIERRE_TICK_KIND_VARIABLE, (double) delta_us / 1000);

  return G_SOURCE_CONTINUE;
}

/* A tick callback follows its widget from clock to clock, but keeps firing while the widget is
 * hidden, so there is one only while frames are wanted. */
static void
update_callback (PierreGtkAnimationFrameTickSource *self)
{
  GtkWidget *widget = self->watch.widget;
  gboolean wanted = self->keep_alive != NULL && !self->suspended && widget != NULL;

  if (wanted && self->callback_id == 0)
    self->callback_id = gtk_widget_add_tick_callback (widget, on_frame, self, NULL);

  if (!wanted && self->callback_id != 0 && widget != NULL)
    gtk_widget_remove_tick_callback (widget, self->callback_id);

  if (!wanted)
    self->callback_id = 0;
}

static void
on_widget_changed (gpointer owner)
{
  PierreGtkAnimationFrameTickSource *self = owner;
  gboolean suspended = !pierre_gtk_watch_is_shown (&self->watch);

  if (self->suspended == suspended)
    return;

  self->suspended = suspended;
  update_callback (self);
  g_object_notify_by_pspec (owner, props[PROP_SUSPENDED]);
}

static void
pierre_gtk_animation_frame_tick_source_start (PierreTickSource *source)
{
  PierreGtkAnimationFrameTickSource *self = PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (source);

  self->keep_alive = g_object_ref (source);
  self->has_baseline = FALSE;
  update_callback (self);
  pierre_gtk_watch_stop_if_ended (&self->watch);
}

static void
pierre_gtk_animation_frame_tick_source_stop (PierreTickSource *source)
{
  PierreGtkAnimationFrameTickSource *self = PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (source);

  g_clear_object (&self->keep_alive);
  update_callback (self);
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
      pierre_gtk_watch_begin (&self->watch, g_value_get_object (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_gtk_animation_frame_tick_source_dispose (GObject *object)
{
  PierreGtkAnimationFrameTickSource *self = PIERRE_GTK_ANIMATION_FRAME_TICK_SOURCE (object);

  pierre_gtk_animation_frame_tick_source_stop (PIERRE_TICK_SOURCE (self));
  pierre_gtk_watch_clear (&self->watch);
  self->suspended = TRUE;

  G_OBJECT_CLASS (pierre_gtk_animation_frame_tick_source_parent_class)->dispose (object);
}

static void
pierre_gtk_animation_frame_tick_source_class_init (PierreGtkAnimationFrameTickSourceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreTickSourceClass *source_class = PIERRE_TICK_SOURCE_CLASS (klass);

  object_class->get_property = pierre_gtk_animation_frame_tick_source_get_property;
  object_class->set_property = pierre_gtk_animation_frame_tick_source_set_property;
  object_class->dispose = pierre_gtk_animation_frame_tick_source_dispose;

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

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_gtk_animation_frame_tick_source_init (PierreGtkAnimationFrameTickSource *self)
{
  self->suspended = TRUE;
  self->watch.changed = on_widget_changed;
  self->watch.owner = PIERRE_TICK_SOURCE (self);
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

  return self->watch.widget;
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

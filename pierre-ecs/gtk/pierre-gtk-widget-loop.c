/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-widget-loop.h"

#include "pierre-check-private.h"
#include "pierre-gtk-animation-frame-tick-source.h"
#include "pierre-gtk-watch-private.h"

/**
 * PierreGtkWidgetLoop:
 *
 * The game loop that most apps want: it runs on the frames of a widget, and redraws it.
 *
 * It queues a redraw after each [signal@Pierre.GameLoop::frame], and when it pauses or resumes. It
 * pauses for the reason `"hidden"` while the widget cannot be seen, and if asked to, for
 * `"unfocused"`. It makes its own frame source, and stops when the widget is disposed or its window
 * is destroyed around it.
 *
 * ```python
 * loop = PierreGtk.WidgetLoop.new(canvas, 1000 / 60)
 * loop.connect("tick", lambda _, info: world.step(info.get_delta_ms()))
 * loop.get_timeline().every(800).connect("emit", lambda _: world.add_enemy())
 * loop.start()  # the canvas draws with loop.get_alpha()
 * ```
 */
struct _PierreGtkWidgetLoop
{
  PierreGameLoop parent_instance;

  PierreGtkWatch watch;
  gboolean pause_when_unfocused;
  gboolean unfocused; /* it has paused for that reason itself */
};

enum
{
  PROP_WIDGET = 1,
  PROP_PAUSE_WHEN_UNFOCUSED,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (PierreGtkWidgetLoop, pierre_gtk_widget_loop, PIERRE_TYPE_GAME_LOOP)

static void
set_paused_for (PierreGtkWidgetLoop *self, const char *reason, gboolean paused)
{
  if (paused)
    pierre_game_loop_pause (PIERRE_GAME_LOOP (self), reason);
  else
    pierre_game_loop_resume (PIERRE_GAME_LOOP (self), reason);
}

static void
update_focus (PierreGtkWidgetLoop *self)
{
  gboolean unfocused = self->pause_when_unfocused && !pierre_gtk_watch_is_focused (&self->watch);

  if (self->unfocused == unfocused)
    return;

  self->unfocused = unfocused;
  set_paused_for (self, "unfocused", unfocused);
}

static void
on_widget_changed (gpointer owner)
{
  g_autoptr (PierreGtkWidgetLoop) self = g_object_ref (owner);

  update_focus (self);
  set_paused_for (self, "hidden", !pierre_gtk_watch_is_shown (&self->watch));
}

static void
queue_draw (PierreGtkWidgetLoop *self)
{
  if (self->watch.widget != NULL)
    gtk_widget_queue_draw (self->watch.widget);
}

static void
pierre_gtk_widget_loop_start (PierreTickSource *source)
{
  PIERRE_TICK_SOURCE_CLASS (pierre_gtk_widget_loop_parent_class)->start (source);
  pierre_gtk_watch_stop_if_ended (&PIERRE_GTK_WIDGET_LOOP (source)->watch);
}

static GObjectConstructParam *
find_param (GObjectConstructParam *params, guint n_params, const char *name)
{
  for (guint i = 0; i < n_params; i++)
    if (g_str_equal (params[i].pspec->name, name))
      return &params[i];

  g_assert_not_reached ();
}

/* The frame source is a construct-only property of the parent, so it is put among the arguments. */
static GObject *
pierre_gtk_widget_loop_constructor (GType type, guint n_params, GObjectConstructParam *params)
{
  g_autofree GObjectConstructParam *own_params = g_memdup2 (params, n_params * sizeof *params);
  g_auto (GValue) frame_source = G_VALUE_INIT;
  GtkWidget *widget = g_value_get_object (find_param (params, n_params, "widget")->value);
  GObjectConstructParam *source_param = find_param (own_params, n_params, "frame-source");

  if (g_value_get_object (source_param->value) != NULL)
    g_critical ("%s: ignoring the frame-source, since a widget loop makes its own", G_STRFUNC);

  g_value_init (&frame_source, PIERRE_TYPE_TICK_SOURCE);
  g_value_take_object (&frame_source, g_object_new (PIERRE_GTK_TYPE_ANIMATION_FRAME_TICK_SOURCE,
                                                    "widget", widget, NULL));
  source_param->value = &frame_source;

  return G_OBJECT_CLASS (pierre_gtk_widget_loop_parent_class)
      ->constructor (type, n_params, own_params);
}

static void
pierre_gtk_widget_loop_get_property (GObject *object,
                                     guint prop_id,
                                     GValue *value,
                                     GParamSpec *pspec)
{
  PierreGtkWidgetLoop *self = PIERRE_GTK_WIDGET_LOOP (object);

  switch (prop_id)
    {
    case PROP_WIDGET:
      g_value_set_object (value, pierre_gtk_widget_loop_get_widget (self));
      break;
    case PROP_PAUSE_WHEN_UNFOCUSED:
      g_value_set_boolean (value, pierre_gtk_widget_loop_get_pause_when_unfocused (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_gtk_widget_loop_set_property (GObject *object,
                                     guint prop_id,
                                     const GValue *value,
                                     GParamSpec *pspec)
{
  PierreGtkWidgetLoop *self = PIERRE_GTK_WIDGET_LOOP (object);

  switch (prop_id)
    {
    case PROP_WIDGET:
      pierre_gtk_watch_begin (&self->watch, g_value_get_object (value));
      break;
    case PROP_PAUSE_WHEN_UNFOCUSED:
      pierre_gtk_widget_loop_set_pause_when_unfocused (self, g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_gtk_widget_loop_dispose (GObject *object)
{
  pierre_gtk_watch_clear (&PIERRE_GTK_WIDGET_LOOP (object)->watch);

  G_OBJECT_CLASS (pierre_gtk_widget_loop_parent_class)->dispose (object);
}

static void
pierre_gtk_widget_loop_class_init (PierreGtkWidgetLoopClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->constructor = pierre_gtk_widget_loop_constructor;
  object_class->get_property = pierre_gtk_widget_loop_get_property;
  object_class->set_property = pierre_gtk_widget_loop_set_property;
  object_class->dispose = pierre_gtk_widget_loop_dispose;

  PIERRE_TICK_SOURCE_CLASS (klass)->start = pierre_gtk_widget_loop_start;

  /**
   * PierreGtkWidgetLoop:widget:
   *
   * The widget that the loop runs on and redraws. It is held weakly.
   */
  props[PROP_WIDGET] =
      g_param_spec_object ("widget", NULL, NULL, GTK_TYPE_WIDGET, PIERRE_PARAM_CONSTRUCT_ONLY);

  /**
   * PierreGtkWidgetLoop:pause-when-unfocused:
   *
   * Whether to pause, for the reason `"unfocused"`, while the widget's window is not the active one.
   */
  props[PROP_PAUSE_WHEN_UNFOCUSED] =
      g_param_spec_boolean ("pause-when-unfocused", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_gtk_widget_loop_init (PierreGtkWidgetLoop *self)
{
  self->watch.changed = on_widget_changed;
  self->watch.owner = PIERRE_TICK_SOURCE (self);

  /* A handler that pauses cancels the frame, but the steps before it still need drawing. */
  g_signal_connect (self, "notify::paused", G_CALLBACK (queue_draw), NULL);
  g_signal_connect_after (self, "frame", G_CALLBACK (queue_draw), NULL);
}

/**
 * pierre_gtk_widget_loop_new:
 * @widget: the widget to run on and to redraw
 * @fixed_dt_ms: the length of a step
 *
 * Creates a loop that is not yet running.
 *
 * Returns: (transfer full): the new loop
 */
PierreGtkWidgetLoop *
pierre_gtk_widget_loop_new (GtkWidget *widget, double fixed_dt_ms)
{
  PierreGtkWidgetLoop *self;

  g_return_val_if_fail (GTK_IS_WIDGET (widget), NULL);

  self = g_object_new (PIERRE_GTK_TYPE_WIDGET_LOOP, "widget", widget, NULL);
  pierre_game_loop_set_fixed_dt_ms (PIERRE_GAME_LOOP (self), fixed_dt_ms);

  return self;
}

/**
 * pierre_gtk_widget_loop_get_widget:
 * @self: a widget loop
 *
 * Gets [property@WidgetLoop:widget].
 *
 * Returns: (transfer none) (nullable): the widget, while it lives
 */
GtkWidget *
pierre_gtk_widget_loop_get_widget (PierreGtkWidgetLoop *self)
{
  g_return_val_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self), NULL);

  return self->watch.widget;
}

/**
 * pierre_gtk_widget_loop_get_pause_when_unfocused:
 * @self: a widget loop
 *
 * Gets [property@WidgetLoop:pause-when-unfocused].
 *
 * Returns: whether to pause while the window is not active
 */
gboolean
pierre_gtk_widget_loop_get_pause_when_unfocused (PierreGtkWidgetLoop *self)
{
  g_return_val_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self), FALSE);

  return self->pause_when_unfocused;
}

/**
 * pierre_gtk_widget_loop_set_pause_when_unfocused:
 * @self: a widget loop
 * @pause_when_unfocused: whether to pause while the window is not active
 *
 * Sets [property@WidgetLoop:pause-when-unfocused].
 */
void
pierre_gtk_widget_loop_set_pause_when_unfocused (PierreGtkWidgetLoop *self,
                                                 gboolean pause_when_unfocused)
{
  g_return_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self));

  if (self->pause_when_unfocused == !!pause_when_unfocused)
    return;

  g_object_ref (self);
  self->pause_when_unfocused = !!pause_when_unfocused;
  update_focus (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PAUSE_WHEN_UNFOCUSED]);
  g_object_unref (self);
}

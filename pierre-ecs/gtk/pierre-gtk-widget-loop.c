/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-widget-loop.h"

#include "base/pierre-check-private.h"
#include "loop/pierre-game-loop-private.h"
#include "pierre-gtk-animation-frame-tick-source-private.h"
#include "pierre-gtk-cancel-private.h"
#include "pierre-gtk-connection-private.h"
#include "pierre-gtk-pacer-private.h"

#define DEFAULT_STEP_BUDGET_MS 50

/* A reason to pause that the app can ask for. */
typedef struct
{
  gboolean enabled;
  gboolean in_force; /* the loop has paused for it itself, and so may take it back */
} OptionalPause;

/**
 * PierreGtkWidgetLoop:
 *
 * The game loop that most apps want: it runs on the frames of a widget, and redraws it.
 *
 * It queues a redraw after each [signal@Pierre.GameLoop::frame], and when it is paused, resumed, reset
 * or restored. To draw less often, set [property@WidgetLoop:max-fps] or
 * [property@WidgetLoop:redraw-mode].
 *
 * It pauses for the reason `"hidden"` while the widget cannot be seen, so it is paused until the
 * widget is first shown. If asked to, it also pauses for `"unfocused"` and `"offscreen"`. It makes its
 * own frame source.
 *
 * It stops when the widget is disposed or its window is destroyed. Unless the widget is in a living
 * window again before the main loop idles, the members of its timeline are then cancelled, so that
 * their handlers keep nothing alive. A later save still holds those that have a name, as they last
 * were. A widget that is moved, or is out of any window while its last one lives, loses nothing.
 *
 * Its [property@Pierre.GameLoop:step-budget-ms] starts at 50, so that the window keeps answering
 * when the steps take longer than the time that they stand for.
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

  PierreGtkAnimationFrameTickSource *source; /* the parent class holds it */
  PierreGtkRedrawMode redraw_mode;

  OptionalPause unfocused;
  OptionalPause offscreen;
  PierreGtkConnection layouts; /* to the frame clock */
};

enum
{
  PROP_WIDGET = 1,
  PROP_PAUSE_WHEN_UNFOCUSED,
  PROP_PAUSE_WHEN_OFFSCREEN,
  PROP_MAX_FPS,
  PROP_REDRAW_MODE,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_ENUM_TYPE (PierreGtkRedrawMode,
                    pierre_gtk_redraw_mode,
                    G_DEFINE_ENUM_VALUE (PIERRE_GTK_REDRAW_MODE_FRAME, "frame"),
                    G_DEFINE_ENUM_VALUE (PIERRE_GTK_REDRAW_MODE_STEP, "step"))

G_DEFINE_FINAL_TYPE (PierreGtkWidgetLoop, pierre_gtk_widget_loop, PIERRE_TYPE_GAME_LOOP)

static PierreGtkWatch *
get_watch (PierreGtkWidgetLoop *self)
{
  return pierre_gtk_animation_frame_tick_source_get_watch (self->source);
}

static gboolean
is_shown (PierreGtkWidgetLoop *self)
{
  return pierre_gtk_watch_is_shown (get_watch (self));
}

static void
set_paused_for (PierreGtkWidgetLoop *self,
                const char *reason,
                OptionalPause *pause,
                gboolean applies)
{
  gboolean in_force = pause->enabled && applies;

  if (pause->in_force == in_force)
    return;

  pause->in_force = in_force;
  (in_force ? pierre_game_loop_pause : pierre_game_loop_resume) (PIERRE_GAME_LOOP (self), reason);
}

static void
update_focus (PierreGtkWidgetLoop *self)
{
  set_paused_for (self, "unfocused", &self->unfocused,
                  !pierre_gtk_watch_is_focused (get_watch (self)));
}

static gboolean
clips_children (GtkWidget *widget)
{
  return gtk_widget_get_overflow (widget) == GTK_OVERFLOW_HIDDEN || GTK_IS_SCROLLED_WINDOW (widget);
}

/* Whether any of a mapped widget is left once each of its ancestors has clipped it. A popover has a
 * surface of its own, which the widgets around it do not clip. */
static gboolean
is_in_view (GtkWidget *widget)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  graphene_rect_t visible, clip;

  if (!gtk_widget_compute_bounds (widget, native, &visible))
    return TRUE;

  /* An empty rectangle intersects nothing, yet a widget of no size has a place. */
  visible.size.width = MAX (visible.size.width, 1);
  visible.size.height = MAX (visible.size.height, 1);

  for (GtkWidget *ancestor = widget; ancestor != native;)
    {
      ancestor = gtk_widget_get_parent (ancestor);

      if (clips_children (ancestor) && gtk_widget_compute_bounds (ancestor, native, &clip) &&
          !graphene_rect_intersection (&visible, &clip, &visible))
        return FALSE;
    }

  return TRUE;
}

static void
on_layout (PierreGtkWidgetLoop *self)
{
  set_paused_for (self, "offscreen", &self->offscreen,
                  self->layouts.object != NULL &&
                      !is_in_view (pierre_gtk_widget_loop_get_widget (self)));
}

/* Whatever scrolls, resizes or moves, a widget changes its place only in its window's layout phase.
 * Listening to that phase asks for no frames. */
static void
update_offscreen (PierreGtkWidgetLoop *self)
{
  GdkFrameClock *clock = self->offscreen.enabled && is_shown (self)
                             ? gtk_widget_get_frame_clock (pierre_gtk_widget_loop_get_widget (self))
                             : NULL;

  pierre_gtk_connection_move (&self->layouts, clock, "layout", G_CALLBACK (on_layout), self,
                              G_CONNECT_AFTER);
  on_layout (self);
}

/* "hidden" is taken first and given back last, so that the loop does not resume for a moment
 * between two reasons. */
static void
update_pauses (PierreGtkWidgetLoop *self)
{
  if (!is_shown (self))
    pierre_game_loop_pause (PIERRE_GAME_LOOP (self), "hidden");

  update_focus (self);
  update_offscreen (self);

  if (is_shown (self))
    pierre_game_loop_resume (PIERRE_GAME_LOOP (self), "hidden");
}

/* A move is no cause to pause, unless it leaves the widget hidden. */
static void
on_widget_changed (PierreGtkWidgetLoop *self)
{
  if (pierre_gtk_watch_has_ended (get_watch (self)))
    pierre_tick_source_stop (PIERRE_TICK_SOURCE (self));

  if (pierre_gtk_watch_may_be_moving (get_watch (self)) && !is_shown (self))
    pierre_gtk_connection_clear (&self->layouts);
  else
    update_pauses (self);
}

static void
redraw (PierreGameLoop *loop)
{
  GtkWidget *widget = pierre_gtk_widget_loop_get_widget (PIERRE_GTK_WIDGET_LOOP (loop));

  if (widget != NULL)
    gtk_widget_queue_draw (widget);
}

static void
update_sleep (PierreGtkWidgetLoop *self)
{
  pierre_game_loop_set_sleep (
      PIERRE_GAME_LOOP (self),
      pierre_gtk_get_capped_frame_ms (pierre_gtk_widget_loop_get_max_fps (self)),
      self->redraw_mode == PIERRE_GTK_REDRAW_MODE_STEP);
}

static void
on_max_fps_changed (PierreGtkWidgetLoop *self)
{
  update_sleep (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MAX_FPS]);
}

static void
connect_handlers (PierreGtkWidgetLoop *self)
{
  pierre_game_loop_set_new_game_func (PIERRE_GAME_LOOP (self), redraw);
  g_signal_connect_after (self, "frame", G_CALLBACK (redraw), NULL);

  /* A handler that pauses cancels the frame, but the steps before it still need drawing. */
  g_signal_connect (self, "notify::paused", G_CALLBACK (redraw), NULL);

  g_signal_connect_object (self->source, "notify::max-fps", G_CALLBACK (on_max_fps_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_watch (self), "changed", G_CALLBACK (on_widget_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
enable_pause (PierreGtkWidgetLoop *self, OptionalPause *pause, gboolean enabled, guint prop_id)
{
  if (pause->enabled == !!enabled)
    return;

  g_object_ref (self);
  pause->enabled = !!enabled;
  update_focus (self);
  update_offscreen (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[prop_id]);
  g_object_unref (self);
}

static void
pierre_gtk_widget_loop_start (PierreTickSource *source)
{
  PIERRE_TICK_SOURCE_CLASS (pierre_gtk_widget_loop_parent_class)->start (source);
  pierre_gtk_watch_check_start (get_watch (PIERRE_GTK_WIDGET_LOOP (source)), source);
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
  PierreGtkWidgetLoop *self;

  if (g_value_get_object (source_param->value) != NULL)
    g_critical ("%s: ignoring the frame-source, since a widget loop makes its own", G_STRFUNC);

  g_value_init (&frame_source, PIERRE_TYPE_TICK_SOURCE);
  g_value_take_object (&frame_source, g_object_new (PIERRE_GTK_TYPE_ANIMATION_FRAME_TICK_SOURCE,
                                                    "widget", widget, NULL));
  source_param->value = &frame_source;

  self = PIERRE_GTK_WIDGET_LOOP (G_OBJECT_CLASS (pierre_gtk_widget_loop_parent_class)
                                     ->constructor (type, n_params, own_params));
  self->source = g_value_get_object (&frame_source);

  pierre_gtk_end_timeline_when_idle (pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (self)),
                                     get_watch (self));
  connect_handlers (self);
  update_pauses (self);

  return G_OBJECT (self);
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
    case PROP_PAUSE_WHEN_OFFSCREEN:
      g_value_set_boolean (value, pierre_gtk_widget_loop_get_pause_when_offscreen (self));
      break;
    case PROP_MAX_FPS:
      g_value_set_double (value, pierre_gtk_widget_loop_get_max_fps (self));
      break;
    case PROP_REDRAW_MODE:
      g_value_set_enum (value, pierre_gtk_widget_loop_get_redraw_mode (self));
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
      /* The constructor has given it to the frame source. */
      break;
    case PROP_PAUSE_WHEN_UNFOCUSED:
      pierre_gtk_widget_loop_set_pause_when_unfocused (self, g_value_get_boolean (value));
      break;
    case PROP_PAUSE_WHEN_OFFSCREEN:
      pierre_gtk_widget_loop_set_pause_when_offscreen (self, g_value_get_boolean (value));
      break;
    case PROP_MAX_FPS:
      pierre_gtk_widget_loop_set_max_fps (self, g_value_get_double (value));
      break;
    case PROP_REDRAW_MODE:
      pierre_gtk_widget_loop_set_redraw_mode (self, g_value_get_enum (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_gtk_widget_loop_dispose (GObject *object)
{
  pierre_gtk_connection_clear (&PIERRE_GTK_WIDGET_LOOP (object)->layouts);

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

  /**
   * PierreGtkWidgetLoop:pause-when-offscreen:
   *
   * Whether to pause, for the reason `"offscreen"`, while the widget is scrolled wholly out of view.
   *
   * The widget is out of view when the scrolled windows and other clipping widgets around it leave
   * none of it. Being covered by another widget or window does not count.
   *
   * Since: 1.1
   */
  props[PROP_PAUSE_WHEN_OFFSCREEN] =
      g_param_spec_boolean ("pause-when-offscreen", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreGtkWidgetLoop:max-fps:
   *
   * The most frames in a second, or 0 for no cap. It is the frame source's
   * [property@AnimationFrameTickSource:max-fps], so whatever shares that source shares the cap.
   *
   * The loop sleeps between frames, and a pause or a saved state keeps the time already slept. The
   * game keeps its speed: the steps that one capped frame needs do not count against
   * [property@Pierre.GameLoop:max-steps-per-frame], and a [property@Pierre.GameLoop:step-budget-ms]
   * is at least one capped frame long.
   *
   * Since: 1.1
   */
  props[PROP_MAX_FPS] =
      g_param_spec_double ("max-fps", NULL, NULL, 0, G_MAXDOUBLE, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreGtkWidgetLoop:redraw-mode:
   *
   * Whether to have a frame at each refresh of the display, or only when a step is owed.
   *
   * In `STEP` mode the loop sleeps until the next step, or for longer if
   * [property@WidgetLoop:max-fps] says so. Members of the timeline run in steps, so they do not wake
   * it, and [property@Pierre.GameLoop:smoothing] has no effect. Its frame source sleeps too, unless
   * another loop or a runner is using it, or you have started it yourself.
   *
   * The game runs as if the loop were awake. A pause, a stop and a saved state keep the time already
   * slept, and a new time scale applies from when it is set. A lower one also applies to the time in
   * which the loop was only waiting for a frame, so it runs no more steps than in `FRAME` mode. Only
   * [property@Pierre.GameLoop:alpha] waits for the next frame.
   *
   * A new [property@Pierre.GameLoop:fixed-dt-ms] keeps the share of a step that the loop has slept.
   * But if a step is already due, or steps came faster than frames, a longer step keeps the
   * milliseconds instead, and alpha falls to match. So a change brings no burst of steps.
   *
   * Since: 1.1
   */
  props[PROP_REDRAW_MODE] =
      g_param_spec_enum ("redraw-mode", NULL, NULL, PIERRE_GTK_TYPE_REDRAW_MODE,
                         PIERRE_GTK_REDRAW_MODE_FRAME, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
pierre_gtk_widget_loop_init (PierreGtkWidgetLoop *self)
{
  pierre_game_loop_set_step_budget_ms (PIERRE_GAME_LOOP (self), DEFAULT_STEP_BUDGET_MS);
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

  return pierre_gtk_watch_get_widget (get_watch (self));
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

  return self->unfocused.enabled;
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

  enable_pause (self, &self->unfocused, pause_when_unfocused, PROP_PAUSE_WHEN_UNFOCUSED);
}

/**
 * pierre_gtk_widget_loop_get_pause_when_offscreen:
 * @self: a widget loop
 *
 * Gets [property@WidgetLoop:pause-when-offscreen].
 *
 * Returns: whether to pause while the widget is scrolled out of view
 *
 * Since: 1.1
 */
gboolean
pierre_gtk_widget_loop_get_pause_when_offscreen (PierreGtkWidgetLoop *self)
{
  g_return_val_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self), FALSE);

  return self->offscreen.enabled;
}

/**
 * pierre_gtk_widget_loop_set_pause_when_offscreen:
 * @self: a widget loop
 * @pause_when_offscreen: whether to pause while the widget is scrolled out of view
 *
 * Sets [property@WidgetLoop:pause-when-offscreen].
 *
 * Since: 1.1
 */
void
pierre_gtk_widget_loop_set_pause_when_offscreen (PierreGtkWidgetLoop *self,
                                                 gboolean pause_when_offscreen)
{
  g_return_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self));

  enable_pause (self, &self->offscreen, pause_when_offscreen, PROP_PAUSE_WHEN_OFFSCREEN);
}

/**
 * pierre_gtk_widget_loop_get_max_fps:
 * @self: a widget loop
 *
 * Gets [property@WidgetLoop:max-fps].
 *
 * Returns: the most frames in a second, or 0 for no cap
 *
 * Since: 1.1
 */
double
pierre_gtk_widget_loop_get_max_fps (PierreGtkWidgetLoop *self)
{
  g_return_val_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self), 0);

  return pierre_gtk_animation_frame_tick_source_get_max_fps (self->source);
}

/**
 * pierre_gtk_widget_loop_set_max_fps:
 * @self: a widget loop
 * @max_fps: the most frames in a second, or 0 for no cap
 *
 * Sets [property@WidgetLoop:max-fps].
 *
 * Since: 1.1
 */
void
pierre_gtk_widget_loop_set_max_fps (PierreGtkWidgetLoop *self, double max_fps)
{
  g_return_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self));

  if (PIERRE_CHECK_RANGE (max_fps, 0, G_MAXDOUBLE))
    pierre_gtk_animation_frame_tick_source_set_max_fps (self->source, max_fps);
}

/**
 * pierre_gtk_widget_loop_get_redraw_mode:
 * @self: a widget loop
 *
 * Gets [property@WidgetLoop:redraw-mode].
 *
 * Returns: when to have a frame and redraw
 *
 * Since: 1.1
 */
PierreGtkRedrawMode
pierre_gtk_widget_loop_get_redraw_mode (PierreGtkWidgetLoop *self)
{
  g_return_val_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self), PIERRE_GTK_REDRAW_MODE_FRAME);

  return self->redraw_mode;
}

/**
 * pierre_gtk_widget_loop_set_redraw_mode:
 * @self: a widget loop
 * @redraw_mode: when to have a frame and redraw
 *
 * Sets [property@WidgetLoop:redraw-mode].
 *
 * Since: 1.1
 */
void
pierre_gtk_widget_loop_set_redraw_mode (PierreGtkWidgetLoop *self, PierreGtkRedrawMode redraw_mode)
{
  g_return_if_fail (PIERRE_GTK_IS_WIDGET_LOOP (self));

  if (!PIERRE_CHECK_RANGE (redraw_mode, PIERRE_GTK_REDRAW_MODE_FRAME,
                           PIERRE_GTK_REDRAW_MODE_STEP) ||
      self->redraw_mode == redraw_mode)
    return;

  self->redraw_mode = redraw_mode;
  update_sleep (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_REDRAW_MODE]);
}

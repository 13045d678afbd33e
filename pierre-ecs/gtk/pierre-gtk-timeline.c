/* SPDX-License-Identifier: MIT */

#include "pierre-gtk-timeline.h"

#include "loop/pierre-real-time-loop-private.h"
#include "pierre-gtk-cancel-private.h"
#include "pierre-gtk-connection-private.h"

#define VIEW_KEY "pierre-gtk-view"

/* It came with GTK 4.22, and is looked up at run time. Its value of 0 means no preference. */
#define REDUCED_MOTION "gtk-interface-reduced-motion"

/* The view of a widget's own loop. It is kept on the widget. */
typedef struct
{
  PierreView parent;

  PierreRealTimeLoop *loop;
  PierreGtkWatch *watch;        /* until the widget is disposed */
  PierreGtkConnection settings; /* of its display */

  /* To the frame clock, while frames are wanted. */
  PierreGtkConnection update;
  PierreGtkConnection after_paint;
} View;

static void
on_update (View *self, GdkFrameClock *clock)
{
  pierre_real_time_loop_begin_frame (self->loop, gdk_frame_clock_get_frame_time (clock));
}

static void
on_after_paint (View *self)
{
  pierre_real_time_loop_end_frame (self->loop);
}

/* A tick callback would not tell when the frame has been drawn. */
static void
ask_for_frames (PierreView *view, gboolean wanted)
{
  View *self = (View *) view;

  if (wanted)
    {
      GdkFrameClock *clock = gtk_widget_get_frame_clock (pierre_gtk_watch_get_widget (self->watch));

      pierre_gtk_connection_move (&self->update, clock, "update", G_CALLBACK (on_update), self,
                                  G_CONNECT_DEFAULT);
      pierre_gtk_connection_move (&self->after_paint, clock, "after-paint",
                                  G_CALLBACK (on_after_paint), self, G_CONNECT_DEFAULT);
      gdk_frame_clock_begin_updating (clock);
      return;
    }

  gdk_frame_clock_end_updating (self->update.object);
  pierre_gtk_connection_clear (&self->update);
  pierre_gtk_connection_clear (&self->after_paint);
  on_after_paint (self);
}

static void
redraw (PierreView *view)
{
  GtkWidget *widget = pierre_gtk_watch_get_widget (((View *) view)->watch);

  if (widget != NULL)
    gtk_widget_queue_draw (widget);
}

static void
on_settings_changed (View *self)
{
  GObject *settings = self->settings.object;
  gboolean enabled;
  int reduced = 0;

  g_object_get (settings, "gtk-enable-animations", &enabled, NULL);

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (settings), REDUCED_MOTION) != NULL)
    g_object_get (settings, REDUCED_MOTION, &reduced, NULL);

  self->parent.animations_off = !enabled || reduced != 0;
  pierre_real_time_loop_follow_view (self->loop);
}

/* The timeline stays on the widget, in case the app asks for it again, but gets no more time. */
static void
close_view (View *self)
{
  g_autoptr (PierreGtkWatch) watch = g_steal_pointer (&self->watch);

  if (watch == NULL)
    return;

  g_signal_handlers_disconnect_by_data (watch, self);
  pierre_gtk_connection_clear (&self->settings);
  pierre_real_time_loop_close (self->loop);
}

static void
free_view (gpointer data)
{
  View *self = data;

  close_view (self);
  g_object_unref (self->loop);
  g_free (self);
}

/* This comes before the timeline is cancelled, whose handlers may start a playback. */
static void
follow_widget (View *self)
{
  GtkWidget *widget = pierre_gtk_watch_get_widget (self->watch);

  self->parent.visible = pierre_gtk_watch_is_shown (self->watch);

  if (widget == NULL)
    {
      close_view (self);
      return;
    }

  pierre_gtk_connection_move (&self->settings, gtk_widget_get_settings (widget), "notify",
                              G_CALLBACK (on_settings_changed), self, G_CONNECT_DEFAULT);
  on_settings_changed (self);
}

static View *
make_view (GtkWidget *widget)
{
  View *self = g_new0 (View, 1);

  self->parent.ask_for_frames = ask_for_frames;
  self->parent.redraw = redraw;
  self->watch = pierre_gtk_watch_ref_for_widget (widget);
  self->loop = pierre_real_time_loop_new_running (&self->parent);
  g_object_set_data_full (G_OBJECT (widget), VIEW_KEY, self, free_view);

  g_signal_connect_swapped (self->watch, "changed", G_CALLBACK (follow_widget), self);
  pierre_gtk_end_timeline_at_once (pierre_real_time_loop_get_timeline (self->loop), self->watch);
  follow_widget (self);

  return self;
}

/**
 * pierre_gtk_get_timeline:
 * @widget: any widget
 *
 * Gets the widget's own timeline, which is made on first use and is running already. It is for board
 * games, puzzles, plots and any other widget that is mostly still.
 *
 * ```python
 * timeline = PierreGtk.get_timeline(board)
 * timeline.animate(piece, "x", 120, 200)
 * timeline.after(5000).connect("timeout", lambda _: board.show_hint())
 * ```
 *
 * It is on the real clock. Timers on it behave as under a [class@Pierre.RealTimeLoop], and with
 * nothing due it makes no wake-ups. While any [class@Pierre.Playback] in it plays, it moves with the
 * frame clock of @widget. @widget is redrawn after each such frame, and after each wake-up in which a
 * member emitted.
 *
 * While @widget is unmapped, or its window is minimized, the timeline neither asks for frames nor
 * polls. Markers, ends and timers come on time whether or not frames do.
 *
 * If the user has turned animations off, by [property@Gtk.Settings:gtk-enable-animations] or by asking
 * for reduced motion, the motion is taken out and the pauses are kept. A tween or a spring gets
 * [method@Pierre.Playback.skip]. A sequence skips each stretch in which a clip changes its value, and
 * plays each in which none does. Skips come at once, but at most 60 times a second. What repeats for
 * ever or is [property@Pierre.Playback:essential] plays on, and so does a plain playback.
 *
 * To move @widget, even to another window, changes nothing. The members are cancelled as by
 * [func@cancel_with_widget]: when its window is destroyed, or when it stays out of any. A later save
 * still holds those that have a name. What is added after the window was destroyed is cancelled at
 * once, until @widget is in a living window again.
 *
 * To abort all that is under way, call [method@Pierre.Member.cancel] on the timeline, which goes on
 * running.
 *
 * Returns: (transfer none): the timeline
 *
 * Since: 1.2
 */
PierreTimeline *
pierre_gtk_get_timeline (GtkWidget *widget)
{
  View *view;

  g_return_val_if_fail (GTK_IS_WIDGET (widget), NULL);

  view = g_object_get_data (G_OBJECT (widget), VIEW_KEY);

  return pierre_real_time_loop_get_timeline ((view != NULL ? view : make_view (widget))->loop);
}

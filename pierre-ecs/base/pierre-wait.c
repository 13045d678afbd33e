/* SPDX-License-Identifier: MIT */

/* A GTask would not do. It calls back only by way of a main loop, which is not the due time, and it
 * keeps its source object alive, so a timeline that was dropped would never end its waits. */

#include "pierre-wait-private.h"

#include "pierre-i18n-private.h"

typedef enum
{
  HELD,
  RELEASED, /* from here on it has a reference to its source object */
  CALLED_BACK,
} Stage;

struct _PierreWait
{
  GObject parent_instance;

  Stage stage;
  PierreWaitOutcome outcome;
  GObject *source_object;
  const PierreWaitHolder *funcs;
  gpointer holder;

  GAsyncReadyCallback callback;
  gpointer user_data;
  GThread *thread;
  GMainContext *context;
  GCancellable *cancellable;
  gulong cancelled_handler;
};

static void pierre_wait_result_init (GAsyncResultIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PierreWait,
                               pierre_wait,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_ASYNC_RESULT, pierre_wait_result_init))

/* Lets the wait outlive its holder, which is to end it later. */
void
pierre_wait_release (PierreWait *self)
{
  if (self->stage != HELD)
    return;

  self->stage = RELEASED;
  g_object_ref (self->source_object);
}

/* The caller holds a reference. */
static gboolean
call_back (gpointer data)
{
  PierreWait *self = data;
  gboolean held = self->stage == HELD;

  if (self->stage == CALLED_BACK)
    return G_SOURCE_REMOVE;

  if (held || (self->outcome == PIERRE_WAIT_OVER && g_cancellable_is_cancelled (self->cancellable)))
    self->outcome = PIERRE_WAIT_CANCELLED;

  pierre_wait_release (self);
  self->stage = CALLED_BACK;

  if (self->cancelled_handler != 0)
    g_signal_handler_disconnect (self->cancellable, self->cancelled_handler);

  if (held)
    self->funcs->forget (self->holder, self);

  if (self->callback != NULL)
    self->callback (self->source_object, G_ASYNC_RESULT (self), self->user_data);

  return G_SOURCE_REMOVE;
}

static gboolean
call_back_if_hopeless (gpointer data)
{
  PierreWait *self = data;

  return self->stage == HELD && self->funcs->is_hopeless (self->holder) ? call_back (self)
                                                                        : G_SOURCE_REMOVE;
}

/* Takes over a reference. Any thread may call this, and so may a dispose. */
static void
call_from_idle (PierreWait *self, GSourceFunc func)
{
  g_autoptr (GSource) idle = g_idle_source_new ();

  g_source_set_priority (idle, G_PRIORITY_DEFAULT);
  g_source_set_static_name (idle, "[pierre] end of a wait");
  g_source_set_callback (idle, func, self, g_object_unref);
  g_source_attach (idle, self->context);
}

static void
on_cancelled (GCancellable *cancellable, gpointer self)
{
  call_from_idle (g_object_ref (self), call_back);
}

/* A thread that is still in the handler when the wait ends is left with its reference. It must not
 * drop that, since the source object could go with it. */
static void
drop_handler (gpointer data, GClosure *closure)
{
  PierreWait *self = data;

  if (g_thread_self () == self->thread)
    g_object_unref (self);
  else
    call_from_idle (self, call_back);
}

static gpointer
pierre_wait_get_user_data (GAsyncResult *result)
{
  return PIERRE_WAIT (result)->user_data;
}

static GObject *
pierre_wait_get_source_object (GAsyncResult *result)
{
  return g_object_ref (PIERRE_WAIT (result)->source_object);
}

static void
pierre_wait_result_init (GAsyncResultIface *iface)
{
  iface->get_user_data = pierre_wait_get_user_data;
  iface->get_source_object = pierre_wait_get_source_object;
}

static void
pierre_wait_finalize (GObject *object)
{
  PierreWait *self = PIERRE_WAIT (object);

  g_object_unref (self->source_object);
  g_clear_object (&self->cancellable);
  g_main_context_unref (self->context);

  G_OBJECT_CLASS (pierre_wait_parent_class)->finalize (object);
}

static void
pierre_wait_class_init (PierreWaitClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pierre_wait_finalize;
}

static void
pierre_wait_init (PierreWait *self)
{
  self->thread = g_thread_self ();
  self->context = g_main_context_ref_thread_default ();
}

PierreWait *
pierre_wait_new (gpointer source_object,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  PierreWait *self = g_object_new (PIERRE_TYPE_WAIT, NULL);

  self->source_object = source_object;
  self->callback = callback;
  self->user_data = user_data;
  g_set_object (&self->cancellable, cancellable);

  return self;
}

void
pierre_wait_begin (PierreWait *self, const PierreWaitHolder *funcs, gpointer holder)
{
  self->funcs = funcs;
  self->holder = holder;

  /* g_cancellable_disconnect() would hang if another handler ran the main loop, and our idle. */
  if (self->cancellable != NULL)
    self->cancelled_handler =
        g_signal_connect_data (self->cancellable, "cancelled", G_CALLBACK (on_cancelled),
                               g_object_ref (self), drop_handler, G_CONNECT_DEFAULT);

  if (g_cancellable_is_cancelled (self->cancellable))
    call_from_idle (g_object_ref (self), call_back);
  else if (funcs->is_hopeless (holder))
    call_from_idle (g_object_ref (self), call_back_if_hopeless);
}

/* Calls back now. If its cancellable is cancelled, an idle is on its way to do that. */
void
pierre_wait_end (PierreWait *self)
{
  pierre_wait_release (self);

  if (!g_cancellable_is_cancelled (self->cancellable))
    call_back (self);

  g_object_unref (self);
}

void
pierre_wait_end_from_idle (PierreWait *self, PierreWaitOutcome outcome)
{
  pierre_wait_release (self);
  self->outcome = outcome;
  call_from_idle (self, call_back);
}

gboolean
pierre_wait_finish (PierreWait *self, GError **error)
{
  if (self->outcome == PIERRE_WAIT_CANCELLED)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The wait was cancelled"));
  else if (self->outcome == PIERRE_WAIT_REFUSED)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                         _("The time to wait is out of range"));

  return self->outcome == PIERRE_WAIT_OVER;
}
